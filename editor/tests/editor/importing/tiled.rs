//! Tiled's JSON maps.

use std::fs;

use jumpline_level::level::Role;
use serde_json::json;
use tempfile::TempDir;

use super::load;
use crate::support::{Session, jumpline, png_from_fn, write};

/// A map that uses a tileset, a template and the defaults of a class, each from another folder.
fn project() -> TempDir {
    let dir = TempDir::new().unwrap();
    let objects = json!([
        {"id": 1, "type": "spawn", "x": 8, "y": 32, "point": true},
        {"id": 2, "template": "../kit/end.tj", "x": 64, "y": 16},
        {"id": 3, "type": "Shelf", "x": 0, "y": 0, "width": 8, "height": 2},
    ]);
    let cells = Vec::from_iter((0..18).map(|cell| i32::from(cell >= 12)));
    let map = json!({"width": 6, "height": 3, "tilewidth": 16, "tileheight": 16,
        "properties": [{"name": "notes", "type": "file", "value": "../secret.txt"}],
        "tilesets": [{"firstgid": 1, "source": "../kit/t.tsj"}],
        "layers": [{"type": "tilelayer", "name": "a", "data": cells}, {"type": "objectgroup", "objects": objects},
            {"type": "imagelayer", "image": "../secret.txt"}]});
    let tileset = json!({"name": "t", "tilewidth": 16, "tileheight": 16, "image": "T.PNG", "tiles": [{"id": 0, "type": "solid"}]});
    let shelf = json!({"name": "Shelf", "useAs": ["object"], "members": [{"name": "role", "value": "one_way"}]});
    write(&dir, "maps/cave.tmj", map.to_string());
    write(&dir, "kit/t.tsj", tileset.to_string());
    write(
        &dir,
        "kit/end.tj",
        json!({"object": {"type": "goal", "width": 16, "height": 16}}).to_string(),
    );
    write(
        &dir,
        "kit/t.png",
        png_from_fn(16, 16, |_, _| [9, 9, 9, 255]),
    );
    write(
        &dir,
        "p.tiled-project",
        json!({"propertyTypes": [shelf]}).to_string(),
    );
    write(&dir, "secret.txt", "secret");
    dir
}

#[test]
fn a_json_map_is_checked_as_it_is_and_imported_with_all_that_it_uses() {
    let dir = project();
    assert_eq!(
        jumpline(&dir, "check maps/cave.tmj --json").json()[0]["verdict"],
        "solved"
    );
    let (before, out) = (
        fs::read(dir.path().join("maps/cave.tmj")).unwrap(),
        TempDir::new().unwrap(),
    );
    let ending = jumpline(
        &dir,
        &format!("import maps/cave.tmj --out {}", out.path().display()),
    );
    for told in [
        "There is no T.PNG",
        "secret.txt: this is not a PNG",
        "secret.txt, which a property names",
    ] {
        assert!(ending.out.contains(told), "{}{}", ending.out, ending.errors);
    }
    assert_eq!(fs::read(dir.path().join("maps/cave.tmj")).unwrap(), before);
    drop(dir);

    let level = load(out.path().join("levels/cave.tmx"));
    let roles = [
        (Role::Solid, 6),
        (Role::OneWay, 1),
        (Role::Spawn, 1),
        (Role::Goal, 1),
    ];
    assert_eq!(Vec::from_iter(level.counts()), roles);
    assert!(!level.tilesets()[0].tileset.image().unwrap().is_missing());
    assert!(!out.path().join("art/secret.txt").exists());
}

#[test]
fn a_broken_tileset_stops_the_import_with_nothing_written() {
    let dir = project();
    write(&dir, "kit/t.tsj", "{\n \"tilewidth\": 16,,");
    let ending = jumpline(&dir, "import maps/cave.tmj --out out");
    assert!(
        ending.errors.contains("t.tsj:2:18: this is not JSON"),
        "{}",
        ending.errors
    );
    assert!(ending.code == Some(2) && !dir.path().join("out").exists());
}

#[test]
fn opening_a_json_map_offers_to_import_it() {
    let mut s = Session::in_dir(project(), Some("maps/cave.tmj"));
    s.wait_for_label("Import as a new game");
    s.click_label("Import");
    s.wait_until(|it| it.workspace().tab().is_some());
    assert!(s.tab().path().ends_with("maps/cave game/levels/cave.tmx"));
}
