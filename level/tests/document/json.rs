//! Tiled's JSON reads as its XML does.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use jumpline_level::document::Map;
use jumpline_level::edit::{Documents, Edit, MapEdit, ObjectRef};
use jumpline_level::files::{Disk, Memory};
use jumpline_level::level::{Level, Role};
use jumpline_level::text::Encoding;

use crate::common::corpus_files;
use crate::support::png;

const EVERYTHING: &str = include_str!("fixtures/everything.tmj");
const HEAD: &str = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,"#;

fn as_xml(json: impl AsRef<[u8]>) -> Result<String, String> {
    let map = Map::parse(json.as_ref(), "a.tmj".as_ref()).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(map.to_bytes()).unwrap())
}

#[test]
fn a_map_is_the_xml_that_tiled_would_write_however_it_was_saved() {
    let expected = include_str!("fixtures/everything_from_json.tmx");
    for encoding in [Encoding::Utf8, Encoding::Utf8Bom, Encoding::Utf16Le] {
        for text in [EVERYTHING.into(), EVERYTHING.replace('\n', "\r\n")] {
            assert_eq!(as_xml(encoding.encode(&text)).unwrap(), expected);
        }
    }
}

#[test]
fn the_forms_of_older_releases_and_other_writers_are_read() {
    for (members, expected) in [
        (
            r#""layers": [], "properties": {"n": 2, "s": "x"}, "propertytypes": {"n": "float"}"#,
            r#"<property name="n" type="float" value="2"/>"#,
        ),
        (
            r#""layers": [], "tilesets": [{"firstgid": 1, "tiles": {"10": {"type": "a"}},
                "tileproperties": {"10": {"solid": true}, "9": {"k": "v"}}}]"#,
            "<tile id=\"10\" type=\"a\">\n   <properties>\n    <property name=\"solid\" type=\"bool\"",
        ),
        (
            r#""infinite": true, "layers": [{"type": "tilelayer", "chunks":
                [{"x": -16, "y": 0, "width": 2, "height": 1, "data": [1.0, 2]}]}]"#,
            "<chunk x=\"-16\" y=\"0\" width=\"2\" height=\"1\">\n1,2\n</chunk>",
        ),
        (
            r#""infinite": true, "layers": [{"type": "tilelayer", "startx": -2, "starty": 0,
                "width": 2, "height": 1, "data": [1, 2]}]"#,
            r#"<chunk x="-2" y="0" width="2" height="1">"#,
        ),
        (
            r#""layers": [], "class": null, "mine": [1], "mine": {"a": 1}"#,
            r#" mine="{&quot;a&quot;: 1}""#,
        ),
    ] {
        let xml = as_xml(format!("{HEAD}{members}}}")).unwrap();
        assert!(xml.contains(expected), "{xml}");
    }
}

#[test]
fn a_fault_is_shown_at_its_place_in_the_json() {
    let with = |layer: &str| format!("{HEAD}\n\"layers\": [\n{layer}]}}");
    let nested = r#"{"type": "group", "layers": ["#.repeat(5000) + &"]}".repeat(5000);
    let crowd = vec!["{}"; 500_001].join(",");
    let deep = format!("{}1{}", r#"{"a":"#.repeat(5000), "}".repeat(5000));
    for (json, expected) in [
        (with("{\"type\": }"), "3:10: this is not JSON"),
        (
            with("{\"type\": \"sprites\"}"),
            "3:1: a layer's `type` must be",
        ),
        (with("7"), "3:1: expected an object"),
        (
            with(r#"{"type": "tilelayer", "data": [1, -2]}"#),
            "3:35: a cell must be",
        ),
        (with(r#"{"type": "tilelayer", "data": [1]}"#), "3:31: "),
        (
            with(r#"{"type": "group", "opacity": "x"}"#),
            "3:30: <group> has opacity=\"x\"",
        ),
        (
            with(r#"{"type": "group", "name": "\u0001"}"#),
            "3:27: XML cannot hold",
        ),
        (
            with(r#"{"type": "tilelayer", "width": 1000000, "height": 1000000}"#),
            "number of cells is over",
        ),
        (with(&nested), "nesting of groups is over"),
        (
            with(&format!(
                r#"{{"type": "objectgroup", "objects": [{crowd}]}}"#
            )),
            "number of objects is over",
        ),
        (
            with(&format!(r#"{{"type": "group", "properties": {deep}}}"#)),
            "nesting of elements is over",
        ),
        (
            format!("{HEAD}\n<<<<<<< HEAD"),
            "2:1: this is not JSON: the file has an unresolved merge",
        ),
        (
            r#"{"type": "tileset"}"#.into(),
            "not a Tiled map: its type is \"tileset\"",
        ),
        (r#"{"defs": {}}"#.into(), "jumpline import"),
        ("[]".into(), "not a JSON object"),
    ] {
        let error = as_xml(json).unwrap_err();
        assert!(
            error.starts_with("a.tmj:") && error.contains(expected),
            "{error}"
        );
    }
}

#[test]
fn an_xml_map_can_use_json_tilesets_and_templates() {
    let tmx = r#"<map width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.json"/>
        <layer><data encoding="csv">2</data></layer>
        <objectgroup><object id="1" template="coin.tj" x="3" y="20"/></objectgroup></map>"#;
    let tileset = r#"{"tilewidth": 16, "tileheight": 16, "image": "t.png", "tiles": [{"id": 1, "type": "solid"}]}"#;
    let template = r#"{"type": "template", "tileset": {"firstgid": 1, "source": "t.json"},
        "object": {"type": "coin", "gid": 1}}"#;
    let mut files = Memory::from_iter([("a.tmx", tmx), ("t.json", tileset), ("coin.tj", template)]);
    files.insert("t.png", png(32, 32));
    let level = Level::load(Arc::new(files), "a.tmx".as_ref(), None).unwrap();
    assert_eq!(
        Vec::from_iter(level.counts()),
        [(Role::Solid, 1), (Role::Coin, 1)]
    );
    assert!(level.object_by_id(1).unwrap().tile.is_some());
}

#[test]
fn json_is_never_edited() {
    let mut documents = Documents::new(Arc::new(Memory::from_iter([("a.tmj", EVERYTHING)])));
    let nudge = MapEdit::MoveObject {
        object: ObjectRef::Id(1),
        dx: 1.0,
        dy: 0.0,
    };
    let refusal = documents.apply(&[Edit::new("a.tmj", nudge)]).unwrap_err();
    assert!(refusal.error.cause().contains("never written"));
}

/// All that a level is drawn and played by. Tiled sorts properties, rounds to six digits, and with
/// no project drops the members of a class from its XML.
fn essence(level: &Level) -> Vec<String> {
    let sorted = |properties: &jumpline_level::document::Properties| {
        let all = properties
            .iter()
            .filter(|it| !["file", "class"].contains(&it.value.type_name()));
        std::collections::BTreeMap::from_iter(all.map(|it| (it.name.clone(), it.value.to_string())))
    };
    let mut lines = vec![format!(
        "{:?} {:.1?} {:?}",
        level.counts(),
        level.spawn(),
        sorted(&level.properties())
    )];
    for layer in level.layers() {
        let image = layer.image.as_ref().map(|it| it.size());
        let name = &layer.source().name;
        lines.push(format!(
            "{name} {:.2?} {image:?}",
            (
                layer.offset,
                layer.opacity,
                layer.parallax,
                layer.tint,
                layer.visible
            )
        ));
        for (cell, gid) in layer.tiles().into_iter().flat_map(|grid| grid.cells()) {
            let tile = level.tile(gid);
            let tile = tile.as_ref().map(|it| {
                (
                    it.picture().map(|it| it.rect),
                    it.class(),
                    it.frames().len(),
                    it.shapes().len(),
                )
            });
            lines.push(format!(
                "{cell:?} {} {tile:?} {:?}",
                gid.0 >> 28,
                level.painted_role(layer.key, gid)
            ));
        }
    }
    lines.extend(level.objects().map(|it| {
        format!(
            "{} {} {} {} {:.1?} {:?}",
            it.id,
            it.name,
            it.class,
            it.role,
            it.outline,
            sorted(&it.properties)
        )
    }));
    lines
}

#[test]
#[ignore = "needs Tiled and the corpus"]
fn every_corpus_map_is_the_same_level_once_tiled_has_made_json_of_it() {
    let (folder, mut compared, mut wrong) = (tempfile::tempdir().unwrap(), 0, Vec::new());
    let load = |path: &Path| Level::load(Arc::new(Disk), path, None);
    for path in corpus_files("tmx") {
        // Both come from Tiled, so that what this release of it drops is missing from both.
        let exports = ["tmx", "json"].map(|format| {
            let out = folder.path().join("map").with_extension(format);
            let mut tiled = Command::new("tiled");
            tiled.args(["--export-map", format]).args([&path, &out]);
            let ending = tiled
                .env("QT_QPA_PLATFORM", "offscreen")
                .env("HOME", folder.path())
                .output();
            ending
                .expect("Tiled is installed")
                .status
                .success()
                .then_some(out)
        });
        let ([Some(tmx), Some(json)], Ok(_)) = (exports, load(&path)) else {
            continue;
        };
        let [tmx, json] = [tmx, json].map(|it| essence(&load(&it).unwrap()));
        let difference = tmx.iter().zip(&json).find(|(a, b)| a != b);
        if difference.is_some() || tmx.len() != json.len() {
            wrong.push(format!("{}: {difference:?}", path.display()));
        }
        compared += 1;
    }
    println!("{compared} maps");
    assert!(
        compared > 50 && wrong.is_empty(),
        "{compared} maps: {wrong:#?}"
    );
}
