//! Saving changes only what was edited.

use std::path::Path;

use jumpline_level::document::{Gid, Map, TileEncoding, TilesetSource, Value};
use jumpline_level::edit::{Document, Edit, MapEdit};

use crate::support::*;

/// An edit, the lines that it takes out of `EVERYTHING`, and those that it puts in.
const SPLICES: &[(&str, &str, &str)] = &[
    (
        r#"{"op":"move_object","id":1,"dx":0,"dy":0.1},{"op":"move_object","id":1,"dx":0,"dy":0.2}"#,
        "  <object id=\"1\" type=\"solid\" x=\"0.50\" y=\"16\" width=\"48\" height=\"1e1\">\n",
        "  <object id=\"1\" type=\"solid\" x=\"0.50\" y=\"16.3\" width=\"48\" height=\"1e1\">\n",
    ),
    (
        r#"{"op":"set_object","id":2,"class":"gem","name":"it's \"x\"\n"}"#,
        "  <object id='2' class='coin' gid='6' x='8' y='16' width='16' height='16'/>\n",
        "  <object id='2' name='it&apos;s \"x\"&#10;' class='gem' gid='6' x='8' y='16' width='16' height='16'/>\n",
    ),
    (
        r#"{"op":"set_tile","layer":"ground","x":1,"y":1,"gid":3}"#,
        "1,2,5\n",
        "1,3,5\n",
    ),
    (
        r#"{"op":"remove_object","id":2}"#,
        "  <object id='2' class='coin' gid='6' x='8' y='16' width='16' height='16'/>\n",
        "",
    ),
    (
        r#"{"op":"set_object","id":5,"visible":true}"#,
        "  <object id=\"5\" template=\"coin.tx\" x=\"20\" y=\"20\"/>\n",
        "  <object id=\"5\" template=\"coin.tx\" x=\"20\" y=\"20\" visible=\"1\"/>\n",
    ),
    (
        r#"{"op":"set_property","layer":"Inner","name":"role","value":"solid"}"#,
        "  <objectgroup id=\"4\" name=\"Inner\" draworder=\"index\"/>\n",
        concat!(
            "  <objectgroup id=\"4\" name=\"Inner\" draworder=\"index\">\n",
            "   <properties>\n",
            "    <property name=\"role\" value=\"solid\"/>\n",
            "   </properties>\n",
            "  </objectgroup>\n",
        ),
    ),
    (
        r#"{"op":"set_property","name":"story","value":"one\n2"}"#,
        "two</property>\n",
        "2</property>\n",
    ),
    (
        r#"{"op":"set_property","name":"SPEED","value":1.5}"#,
        "",
        "",
    ),
    (
        r#"{"op":"set_property","id":2,"name":"a","value":1},{"op":"remove_property","id":2,"name":"a"}"#,
        "",
        "",
    ),
    (
        r#"{"op":"set_tile","layer":3,"x":0,"y":0,"gid":1},{"op":"set_tile","layer":3,"x":0,"y":0,"gid":0}"#,
        "",
        "",
    ),
];

#[test]
fn an_edit_changes_its_own_lines_in_the_files_own_style() {
    let as_is: fn(&str) -> String = str::to_owned;
    let windows: fn(&str) -> String = |text| text.replace('\n', "\r\n");
    let tabs: fn(&str) -> String = |text| {
        let line = |line: &str| {
            "\t".repeat(line.len() - line.trim_start_matches(' ').len())
                + line.trim_start_matches(' ')
        };
        text.split_inclusive('\n').map(line).collect()
    };
    for style in [as_is, windows, tabs] {
        for (edit, removed, added) in SPLICES {
            let old = style(EVERYTHING);
            let new = text(&edited(&old, &format!("[{edit}]")));
            let (gone, come) = difference(&old, &new);
            assert_eq!(
                (gone.concat(), come.concat()),
                (style(removed), style(added)),
                "{edit}"
            );
        }
    }
}

#[test]
fn a_layer_keeps_its_encoding_in_finite_and_infinite_maps() {
    for (infinite, [x, y]) in [(false, [2, 0]), (true, [2, 0]), (true, [-17, 40])] {
        for encoding in TileEncoding::ALL.iter().map(|encoding| encoding.name()) {
            let convert = format!(
                r#"[{{"op":"set_map","infinite":{infinite}}},{{"op":"set_layer","layer":3,"encoding":"{encoding}"}}]"#
            );
            let old = text(&edited(EVERYTHING, &convert));
            let map = edited(
                &old,
                &format!(r#"[{{"op":"set_tile","layer":3,"x":{x},"y":{y},"gid":4}}]"#),
            );
            let new = text(&map);
            assert_eq!(meaning(&parse(&new).unwrap()), meaning(&map));
            assert!(meaning(&map).to_lowercase().contains(encoding));
            let (removed, added) = difference(&old, &new);
            match x {
                2 => assert_eq!((removed.len(), added.len()), (1, 1), "{new}"),
                _ => assert!(
                    removed.is_empty()
                        && new.contains(r#"<chunk x="-32" y="32" width="16" height="16">"#),
                    "{new}"
                ),
            }
        }
    }
}

#[test]
fn missing_tilesets_and_other_orientations_do_no_harm() {
    let children = r#"<tileset firstgid="1" source="s\gone.tsx"/><tileset firstgid="101" source="lost.tsx"/>
<layer><data encoding="csv">1,101,0,0,0,2147483790</data></layer>
<objectgroup><object id="1" gid="150" x="0" y="0"/></objectgroup>"#;
    let old = map_with("orientation='isometric'", children);
    let new = text(&edited(
        &old,
        r#"[{"op":"move_object","id":1,"dx":5,"dy":0}]"#,
    ));
    assert_eq!(new, old.replace("x=\"0\"", "x=\"5\""));
    let added = edited(&old, r#"[{"op":"add_tileset","source":"tiles.tsx"}]"#);
    assert_eq!(added.tilesets()[2].first_gid, 151);
}

#[test]
fn a_new_tileset_starts_after_the_gaps_in_a_collection() {
    let collection =
        r#"<tileset firstgid="1" name="c" tilecount="2"><tile id="2"/><tile id="10"/></tileset>"#;
    let map = edited(
        &map_with("", collection),
        r#"[{"op":"add_tileset","source":"tiles.tsx"},{"op":"add_tileset","source":"./tiles.tsx"}]"#,
    );
    assert_eq!(
        Vec::from_iter(map.tilesets().iter().map(|tileset| tileset.first_gid)),
        [1, 12]
    );
}

#[test]
fn new_text_stays_ascii_under_a_legacy_declaration() {
    let old = "<?xml version='1.0' encoding='ISO-8859-1'?>".to_owned() + &map_with("", "");
    let new = text(&edited(
        &old,
        r#"[{"op":"set_property","name":"a","value":"é"}]"#,
    ));
    assert!(new.contains("value=\"&#233;\""), "{new}");
}

#[test]
fn saving_elsewhere_rewrites_relative_paths_and_nothing_else() {
    let map = parse(EVERYTHING).unwrap();
    let moved = |to| text(&map.moved_to(Path::new(to)).unwrap());
    assert_eq!(moved("game/other.tmx"), EVERYTHING);
    let names = ["tune.ogg", "tiles.tsx", "tiles.png", "coin.tx"];
    let expected = names.iter().fold(EVERYTHING.to_owned(), |text, name| {
        text.replace(name, &format!("../game/{name}"))
    });
    assert_eq!(moved("my levels é/a.tmx"), expected);

    let links = "<tileset firstgid='1' source='/abs/t.tsx'/><tileset firstgid='9' source='../out.tsx'/><tileset firstgid='20' source='in.tsx'/>";
    let document = Document::from(parse(map_with("", links)).unwrap());
    let carried = document
        .with_folder_moved(
            &jumpline_level::files::Memory::from_iter([("out.tsx", "")]),
            Path::new("game"),
            Path::new("far/away"),
        )
        .unwrap();
    assert_eq!(
        carried.to_bytes(),
        map_with("", &links.replace("../", "../../")).as_bytes()
    );
}

#[test]
fn resizing_keeps_everything_in_place() {
    let map = edited(EVERYTHING, r#"[{"op":"resize_map","left":20,"top":-1}]"#);
    assert_eq!((map.header().width, map.header().height), (23, 1));
    let grid = map.all_layers().find_map(|layer| layer.tiles()).unwrap();
    assert_eq!(
        Vec::from_iter(grid.cells()),
        [([20, 0], Gid(1)), ([21, 0], Gid(2)), ([22, 0], Gid(5))]
    );
    let coin = map.object_by_id(2).unwrap();
    assert_eq!(
        [
            [coin.x, coin.y],
            map.layers()[0].offset,
            map.header().parallax_origin
        ],
        [[328.0, 0.0], [160.0, -16.0], [0.0, 0.0]]
    );
}

#[test]
fn pasting_into_another_map_translates_ids_gids_and_paths() {
    let source = parse(EVERYTHING).unwrap();
    let copy = |ids: &[u32]| {
        source.copy_objects(&Vec::from_iter(
            ids.iter().map(|&id| source.object_by_id(id).unwrap().key),
        ))
    };
    let paste = |tmx| MapEdit::PasteObjects {
        layer: None,
        tmx,
        dx: 100.0,
        dy: 0.0,
    };
    let path = Path::new("game/levels/other.tmx");
    let mut documents = documents(EVERYTHING);
    documents.insert_unsaved(Map::new(path, [9, 9], [16, 16]).unwrap());
    let edits = [copy(&[1, 2, 3, 5]), copy(&[1, 2])].map(|tmx| Edit::new(path, paste(tmx)));
    let created = documents.apply(&edits).unwrap();

    let map = documents.map(path).unwrap();
    let pasted = Vec::from_iter(created.objects.iter().map(|&key| map.object(key).unwrap()));
    assert_eq!(
        (pasted[0].x, pasted[0].properties.get("path")),
        (100.5, Some(&Value::Object(pasted[2].id)))
    );
    assert_eq!(pasted[3].template.as_deref(), Some("../coin.tx"));
    assert_eq!(
        pasted[4].properties.get("path"),
        Some(&Value::Object(0)),
        "its path was left behind"
    );
    assert_eq!([pasted[1].gid, pasted[5].gid], [Some(Gid(2)); 2]);
    let [only] = map.tilesets() else {
        panic!("the tileset is added once")
    };
    assert!(
        matches!(&only.source, TilesetSource::Embedded(inner) if inner.references() == ["../tiles.png"])
    );

    let twin = source.apply(&paste(copy(&[1]))).unwrap();
    assert_eq!(
        twin.object_by_id(10).unwrap().properties.get("path"),
        Some(&Value::Object(3))
    );
}
