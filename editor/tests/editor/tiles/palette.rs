//! Importing tilesets, and describing their tiles.

use egui::{Key, Modifiers};
use jumpline_level::level::{Frame, Outline, Role, Tile};

use super::*;
use jumpline::ActionId;

pub(super) fn tile(s: &Session, id: u32) -> Tile {
    s.level().tilesets()[0].tileset.tile(id).unwrap()
}

pub(super) fn tsx(s: &Session) -> String {
    let tileset = s.workspace().documents().tileset(&s.dir().join("t.tsx"));
    String::from_utf8(tileset.unwrap().to_bytes()).unwrap()
}

fn marking_edges() -> Session {
    let mut s = with_rows(&[]);
    s.action(ActionId::EDIT_TILE);
    s.click_label("Add Terrain Set");
    s.click_label("Edges");
    s
}

fn importing(name: &str) -> Session {
    let tmx = crate::support::map_with("");
    let tsx = tileset("");
    let files = [
        ("level.tmx", tmx.as_bytes()),
        ("art/t.png", &png(104, 70)),
        ("art/t.tsx", tsx.as_bytes()),
        ("bad.png", b"text"),
    ];
    let mut s = Session::with_files(&files, "level.tmx");
    s.action(ActionId::IMPORT_TILESET);
    s.select_field("Image or .tsx");
    s.type_text(name);
    s.frames(2);
    s
}

#[test]
fn an_image_is_cut_with_margin_and_spacing_into_a_tsx_that_overwrites_nothing() {
    let mut s = importing("art/t.png");
    s.click_label("Make another tileset of it");
    for (field, value) in [("Margin", "1"), ("Spacing", "2")] {
        s.harness.get_by_label(field).focus();
        s.frames(2);
        s.type_text(value);
        s.key(Key::Tab);
    }
    s.click_label("Import");
    assert_eq!(tile(&s, 4).picture().unwrap().rect, [35, 35, 32, 32]);
    assert_eq!(s.steps(), ["Import Tileset"]);
    s.chord(Modifiers::COMMAND, Key::S);
    s.wait_until(|s| s.dir().join("art/t-2.tsx").exists());
    let saved = tiled::Loader::new()
        .load_tmx_map(s.dir().join("level.tmx"))
        .unwrap();
    assert_eq!(
        (saved.tilesets()[0].tilecount, saved.tilesets()[0].spacing),
        (6, 2)
    );
}

#[test]
fn a_tsx_is_linked_and_an_image_can_be_embedded() {
    let mut s = importing("art/t.tsx");
    s.click_label("Import");
    assert!(s.text().contains(r#"source="art/t.tsx""#));

    let mut s = importing("art/t.png");
    s.click_label("Make another tileset of it");
    s.click_label("Embed in this level, with no .tsx");
    s.click_label("Import");
    assert!(s.text().contains(r#"<image source="art/t.png""#));
}

#[test]
fn enter_confirms_the_import_from_any_field() {
    for (field, text) in [("Image or .tsx", "art/t.png"), ("Margin", "1")] {
        let mut s = importing("art/t.png");
        s.click_label("Make another tileset of it");
        s.fill(field, text);
        assert_eq!(s.steps(), ["Import Tileset"], "{field}");
    }
}

#[test]
fn a_file_that_is_no_image_is_refused_in_the_dialog() {
    let mut s = importing("bad.png");
    s.click_label("Import");
    assert!(s.harness.query_by_label_contains("not a PNG").is_some() && s.steps().is_empty());
}

#[test]
fn tiles_get_a_role_and_a_slope_and_the_level_follows() {
    let mut s = with_rows(&["abc"]);
    s.choose('a', 'b');
    s.action(ActionId::EDIT_TILE);
    s.click_label("Tile role");
    s.click_label("Hazard");
    assert_eq!(
        Vec::from_iter(s.level().counts()),
        [(Role::Solid, 1), (Role::Hazard, 2)]
    );
    s.click_label("Slope up");
    assert_eq!(
        tile(&s, 1).shapes()[0].outline,
        Outline::Polygon(vec![[0.0, 32.0], [32.0, 0.0], [32.0, 32.0]])
    );
    s.fill("Left height", "8");
    assert!(
        tile(&s, 0).shapes()[0]
            .outline
            .points()
            .contains(&[0.0, 24.0])
    );
    assert!(tsx(&s).contains("<!-- kept -->"));
    (0..3).for_each(|_| s.undo());
    assert_eq!(
        (tsx(&s), s.level().counts()[&Role::Solid]),
        (tileset(""), 3)
    );
}

#[test]
fn terrain_is_marked_on_the_palette_and_then_painted() {
    let mut s = marking_edges();
    let (right_of_a, left_of_b) = (
        s.in_palette('a', [0.85, 0.5]),
        s.in_palette('b', [0.15, 0.5]),
    );
    s.drag_in_window(right_of_a, left_of_b, PointerButton::Primary);
    let marks = s.level().tilesets()[0].tileset.terrains()[0].tiles.clone();
    assert_eq!(
        Vec::from_iter(marks),
        [(0, [0, 0, 1, 0, 0, 0, 0, 0]), (1, [0, 0, 0, 0, 0, 0, 1, 0])]
    );
    assert_eq!(s.steps(), ["Add Terrain Set", "Mark Terrain"]);
    s.key(Key::T);
    s.drag(at(2, 1), at(3, 1));
    assert_eq!(s.rows(), ["", "..ab"]);
}

#[test]
fn frames_are_added_timed_and_removed() {
    let mut s = with_rows(&[]);
    s.choose('a', 'b');
    s.action(ActionId::EDIT_TILE);
    s.click_label("Use Chosen Tiles");
    s.fill("Duration of frame 2", "250");
    s.click_label("Add Frames");
    s.choose('e', 'e');
    s.click_label("Remove frame 1");
    assert_eq!(
        tile(&s, 0).frames(),
        [1, 4].map(|tile| Frame { tile, millis: 250 })
    );
}

#[test]
fn an_image_that_has_a_tileset_gets_no_second_one() {
    let homes = [
        ("game/art/sheet.tsx", "t.png"),
        ("game/sets/cave/sheet.tsx", "../../art/t.png"),
        ("shared/used.tsx", "../game/art/t.png"),
    ];
    for (home, image) in homes {
        let tsx = tileset(r#"<tile id="1" type="hazard"/>"#).replace("t.png", image);
        let (empty, other) = (crate::support::map_with(""), map(""));
        let other = other.replace("t.tsx", "../shared/used.tsx");
        let decoy = tileset("").replace("t.png", "other.png");
        let files = [
            ("game/game.toml", &br#"levels = ["a.tmx", "b.tmx"]"#[..]),
            ("game/a.tmx", empty.as_bytes()),
            ("game/b.tmx", other.as_bytes()),
            ("game/art/t.png", &png(128, 128)),
            ("game/art/t.tsx", decoy.as_bytes()),
            (home, tsx.as_bytes()),
        ];
        let mut s = Session::with_files(&files, "game/a.tmx");
        for _ in 0..2 {
            s.action(ActionId::IMPORT_TILESET);
            s.fill("Image or .tsx", "game/art/t.png");
            s.frames(2);
            assert!(!s.has_label("Import"), "Enter confirms");
            assert_eq!(s.level().tilesets().len(), 1, "{home}");
            assert_eq!(tile(&s, 1).class(), "hazard", "{home}");
        }
    }
}

#[test]
fn a_quick_drag_marks_every_edge_on_its_way() {
    let mut s = marking_edges();
    let [from, to] = ['a', 'd'].map(|tile| s.in_palette(tile, [0.5; 2]));
    s.point_at(from);
    s.button(PointerButton::Primary, true);
    s.point_at(to);
    s.release();
    let marks = &s.level().tilesets()[0].tileset.terrains()[0].tiles;
    let left_and_right = Vec::from_iter(marks.values().map(|sides| [sides[6], sides[2]]));
    assert_eq!(left_and_right, [[0, 1], [1, 1], [1, 1], [1, 0]]);
    assert_eq!(s.steps(), ["Add Terrain Set", "Mark Terrain"]);
}

#[test]
fn a_new_level_takes_no_tileset_that_was_made_for_another_grid() {
    let large = tileset("");
    let small = large
        .replace(r#""32""#, r#""16""#)
        .replace(r#""t""#, r#""s""#);
    let tmx = map(r#"<tileset firstgid="100" source="s.tsx"/>"#);
    for (side, taken) in [("16", &["s"][..]), ("8", &[]), ("32", &["t", "s"])] {
        let files = [
            ("game.toml", &br#"levels = ["a.tmx"]"#[..]),
            ("a.tmx", tmx.as_bytes()),
            ("t.tsx", large.as_bytes()),
            ("s.tsx", small.as_bytes()),
            ("t.png", &png(128, 128)),
        ];
        let mut s = Session::with_files(&files, "a.tmx");
        // The inspector has fields of the same names.
        s.action(ActionId::SHOW_SIDE_PANELS);
        s.action(ActionId::NEW_LEVEL);
        s.type_into("Tile width", side);
        s.type_into("Tile height", side);
        s.click_label("Take the backdrop and layers of a.tmx");
        s.click_label("Create");
        s.wait_until(|s| s.workspace().tabs().len() == 2);
        let names = s.level().tilesets().iter().map(|slot| slot.tileset.name());
        assert_eq!(Vec::from_iter(names), taken);
    }
}
