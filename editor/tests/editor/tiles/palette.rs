//! Importing tilesets, and describing their tiles.

use egui::{Key, Modifiers};
use jumpline_level::level::{Frame, Outline, Role, Tile};

use super::*;

fn tile(s: &Session, id: u32) -> Tile {
    s.level().tilesets()[0].tileset.tile(id).unwrap()
}

fn tsx(s: &Session) -> String {
    String::from_utf8(
        s.workspace()
            .documents()
            .tileset(&s.dir().join("t.tsx"))
            .unwrap()
            .to_bytes(),
    )
    .unwrap()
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
    s.action("Import Tileset…");
    s.harness.get_by_label("Image or .tsx").focus();
    s.frames(2);
    s.chord(Modifiers::COMMAND, Key::A);
    s.type_text(name);
    s.frames(2);
    s
}

#[test]
fn an_image_is_cut_with_margin_and_spacing_into_a_tsx_that_overwrites_nothing() {
    let mut s = importing("art/t.png");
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
    assert!(
        String::from_utf8(s.bytes())
            .unwrap()
            .contains(r#"source="art/t.tsx""#)
    );

    let mut s = importing("art/t.png");
    s.click_label("Embed in this level, with no .tsx");
    s.click_label("Import");
    assert!(
        String::from_utf8(s.bytes())
            .unwrap()
            .contains(r#"<image source="art/t.png""#)
    );
}

#[test]
fn enter_after_an_images_path_leaves_time_to_say_how_it_is_cut() {
    let mut s = importing("art/t.png");
    s.key(Key::Enter);
    assert!(s.has_label("Margin") && s.steps().is_empty());
    s.key(Key::Enter);
    assert_eq!(s.steps(), ["Import Tileset"]);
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
    s.action("Edit Tile");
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
    let mut s = with_rows(&[]);
    s.action("Edit Tile");
    s.click_label("Add Terrain Set");
    s.click_label("Edges");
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
    s.action("Edit Tile");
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
