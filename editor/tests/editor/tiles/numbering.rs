//! Tiles that move between levels, tilesets whose images were resized, and blank tiles.

use egui::{Key, Modifiers};

use super::*;

const SECOND: &str = r#"<tileset firstgid="13" name="u" tilewidth="32" tileheight="32" tilecount="4" columns="2"><image source="u.png" width="64" height="64"/></tileset>"#;

/// The name of the tileset in a cell of the top row, and the column and row of its picture.
fn look(s: &Session, x: i32) -> (String, [u32; 2]) {
    let tile = s.level().tile(s.gid(x, 0)).unwrap();
    let [left, top, ..] = tile.picture().unwrap().rect;
    (tile.tileset().name().into(), [left / 32, top / 32])
}

#[test]
fn painting_a_tile_of_a_new_row_makes_room_for_it() {
    let three_rows = tileset("").replace(r#"height="128""#, r#"height="96""#);
    let tmx = map(&(SECOND.to_owned() + &layer("Ground", &["bn"])));
    let mut s = open_with(&tmx, &three_rows, &png(128, 128));
    assert!(s.steps().is_empty());
    s.choose('n', 'n');
    s.click(at(2, 0));
    let expected = [("t", [1, 0]), ("u", [1, 0]), ("t", [1, 3])];
    assert_eq!(
        [0, 1, 2].map(|x| look(&s, x)),
        expected.map(|(name, at)| (name.into(), at))
    );
}

#[test]
fn the_stamp_keeps_its_tile_when_an_embedded_tileset_is_renumbered() {
    let embedded = tileset("").replace("<tileset", r#"<tileset firstgid="1""#);
    let tmx = map(&layer("Ground", &["f"]))
        .replace(r#"<tileset firstgid="1" source="t.tsx"/>"#, &embedded);
    let mut s = open_with(&tmx, "", &png(192, 128));
    s.choose('k', 'k');
    s.drag(at(1, 0), at(2, 0));
    assert_eq!([0, 1, 2].map(|x| look(&s, x).1), [[1, 1], [2, 2], [2, 2]]);
    assert_eq!(s.level().tilesets()[0].tileset.columns(), 6);
}

#[test]
fn the_new_columns_of_a_shared_tileset_are_one_click_away() {
    let mut s = open_with(&map(&layer("Ground", &["f"])), &tileset(""), &png(192, 128));
    s.click_label("Add the New Columns");
    s.frames(2);
    assert!(s.has_label("Tiles of t (6 wide)"));
    assert_eq!(look(&s, 0), ("t".into(), [1, 1]));
}

#[test]
fn an_embedded_tileset_comes_along_with_a_stamp_and_with_a_section() {
    let tmx = map(&(SECOND.to_owned() + &layer("Ground", &["p"])));
    for modifiers in [Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT] {
        let mut s = open_with(&tmx, &tileset(""), &png(128, 128));
        s.key(Key::M);
        s.drag(at(0, 0), at(1, 0));
        s.chord(modifiers, Key::C);

        let mut other = with_rows(&["p"]);
        other.paste_from(&s, at(4, 0));
        assert_eq!(
            [look(&other, 0), look(&other, 3)],
            [("t".into(), [3, 3]), ("u".into(), [1, 1])]
        );
    }
}

#[test]
fn blank_tiles_are_skipped_unless_one_is_chosen_alone() {
    let image = png_from_fn(128, 128, |x, _| {
        [9, 9, 9, if x / 32 == 1 { 0 } else { 255 }]
    });
    let mut s = open_with(&map(&layer("Ground", &[])), &tileset(""), &image);
    s.choose('a', 'c');
    s.click(at(1, 0));
    s.choose('b', 'b');
    s.click(at(0, 1));
    assert_eq!(s.rows(), ["a.c", "b"]);
}
