//! The defaults that a Tiled project gives to classes.

use std::path::PathBuf;

use jumpline_level::class_defaults::ClassDefaults;
use jumpline_level::files::Memory;
use jumpline_level::level::Level;
use serde_json::json;

use crate::support::*;

fn project(uses: &[&str]) -> String {
    let members = json!([
        {"name": "role", "type": "string", "value": "one_way"},
        {"name": "weight", "type": "int", "value": 1},
        {"name": "path", "type": "object", "value": 0},
    ]);
    json!({"propertyTypes": [
        {"id": 1, "name": "Size", "type": "enum", "values": ["S"]},
        {"id": 2, "name": "Shelf", "type": "class", "useAs": uses, "members": members},
    ]})
    .to_string()
}

fn in_project(body: &str, project: &str) -> Level {
    let template = format!(
        "<template><object>{}</object></template>",
        properties("weight=3")
    );
    load_with(
        body,
        &[
            ("p.tiled-project", project.as_bytes()),
            ("heavy.tx", template.as_bytes()),
        ],
    )
}

#[test]
fn a_value_comes_from_the_object_its_template_its_tile_and_then_its_class() {
    let tiles = tileset_with_tile("", "weight=2");
    for (attributes, own, expected) in [
        ("", "", "1"),
        (r#"gid="1""#, "", "2"),
        (r#"gid="1" template="heavy.tx""#, "", "3"),
        (r#"gid="1" template="heavy.tx""#, "weight=4", "4"),
    ] {
        let object = format!(
            r#"<object id="1" type="Shelf" {attributes}>{}</object>"#,
            properties(own)
        );
        let level = in_project(
            &(tiles.clone() + &objects("o", &object)),
            &project(&["object"]),
        );
        let weight = level.object_by_id(1).unwrap().property("weight").unwrap();
        assert_eq!(
            (&*weight.to_string(), &*counts(&level)),
            (expected, "one_way=1")
        );
    }
}

#[test]
fn a_class_counts_where_its_project_lets_it_be_used() {
    let of_tile = tileset_with_tile("Shelf", "") + &layer(r#"name="Ground""#, "", &[1]);
    let of_layer = tileset("") + &layer(r#"name="Ground" class="Shelf""#, "", &[1]);
    for (body, usage) in [(of_tile, "tile"), (of_layer, "layer")] {
        assert_eq!(counts(&in_project(&body, &project(&[usage]))), "one_way=1");
        assert_eq!(counts(&in_project(&body, &project(&["object"]))), "solid=1");
    }
    let tmx = map("").replace("<map ", r#"<map class="Shelf" "#);
    let level = try_load(&tmx, &[("p.tiled-project", project(&["map"]).as_bytes())]).unwrap();
    assert!(level.properties().get("weight").is_some());
    assert_eq!(level.dependencies(), [PathBuf::from("p.tiled-project")]);
}

#[test]
fn a_broken_project_stops_a_verdict_only_where_it_could_matter() {
    for (class, is_gap) in [("Shelf", true), ("solid", false)] {
        let level = in_project(
            &objects("o", &format!(r#"<object type="{class}"/>"#)),
            "{\n  oops",
        );
        assert_problem(&level, &["p.tiled-project:2:3", "not JSON"]);
        assert_eq!(level.problems().iter().any(|it| it.is_gap()), is_gap);
    }
}

#[test]
fn the_defaults_alone_make_a_project_that_reads_the_same() {
    let read = |bytes: &[u8]| {
        let files = Memory::from_iter([("p.tiled-project", bytes)]);
        ClassDefaults::find(&files, "maps/a.tmx".as_ref())
    };
    let defaults = read(project(&["object", "tile"]).as_bytes());
    assert!(!defaults.is_empty());
    assert_eq!(read(&defaults.to_bytes()), defaults);
}
