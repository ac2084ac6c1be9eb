//! Each tile tool, by pointer and keys.

use egui::{Key, Modifiers, PointerButton};
use jumpline_level::document::Gid;

use super::*;
use jumpline::ActionId;

fn right_drag(s: &mut Session, from: Point, to: Point) {
    let [from, to] = [from, to].map(|point| s.editor().to_screen(point));
    s.drag_in_window(from, to, PointerButton::Secondary);
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_step() {
    let mut s = with_rows(&[]);
    let before = s.bytes();
    s.choose('b', 'b');
    s.drag(at(1, 0), at(6, 0));
    assert_eq!(
        (s.rows(), s.steps()),
        (vec![".bbbbbb".to_owned()], vec!["Paint Tiles"])
    );
    s.with(Modifiers::SHIFT, |s| s.click(at(6, 2)));
    assert_eq!(s.rows(), [".bbbbbb", "......b", "......b"]);
    s.undo();
    s.undo();
    assert_eq!(s.bytes(), before);
}

#[test]
fn escape_cancels_any_stroke() {
    let mut s = with_rows(&["aaaa"]);
    s.choose('b', 'b');
    for key in [Key::B, Key::L, Key::U, Key::E] {
        s.key(key);
        s.press(at(0, 0));
        s.move_to(at(3, 0));
        s.key(Key::Escape);
        s.release();
        assert_eq!(
            (s.rows(), s.steps()),
            (vec!["aaaa".to_owned()], vec![]),
            "{key:?}"
        );
    }
}

#[test]
fn a_stamp_of_several_tiles_flips_and_rotates_as_one_picture() {
    let (none, shift) = (Modifiers::NONE, Modifiers::SHIFT);
    let (x, y, diagonal) = (Gid::FLIP_X, Gid::FLIP_Y, Gid::FLIP_DIAGONAL);
    for (modifiers, key, rows, flags) in [
        (none, Key::X, ["ba", "fe"], x),
        (none, Key::Y, ["ef", "ab"], y),
        (none, Key::Z, ["ea", "fb"], x | diagonal),
        (shift, Key::Z, ["bf", "ae"], y | diagonal),
    ] {
        let mut s = with_rows(&[]);
        s.choose('a', 'f');
        s.chord(modifiers, key);
        s.click(at(1, 1));
        assert_eq!(
            (s.rows(), s.gid(0, 0).flags()),
            (rows.map(String::from).into(), flags),
            "{key:?}"
        );
    }
}

#[test]
fn a_captured_stamps_gaps_leave_the_map_alone_and_its_overhang_is_clipped() {
    let mut s = with_rows(&["a.c", "", "ppp"]);
    s.key(Key::B);
    right_drag(&mut s, at(0, 0), at(2, 0));
    s.click(at(1, 2));
    s.click(at(0, 3));
    assert_eq!(s.rows(), ["a.c", "", "apc", ".c"]);
    assert_eq!(s.editor().notices().next(), None);
}

#[test]
fn the_picker_looks_through_to_the_layer_that_has_a_tile() {
    let mut s = with_layers(&(layer("Ground", &["d"]) + &layer("Front", &[])));
    s.key(Key::K);
    s.click(at(0, 0));
    s.click(at(2, 0));
    assert_eq!(s.rows(), ["d.d"]);
}

#[test]
fn a_line_goes_from_the_press_to_the_release_only() {
    let mut s = with_rows(&[]);
    s.choose('a', 'a');
    s.key(Key::L);
    s.press(at(0, 0));
    s.move_to(at(9, 0));
    s.move_to(at(2, 2));
    s.release();
    s.with(Modifiers::SHIFT, |s| s.drag(at(0, 3), at(5, 4)));
    assert_eq!(s.rows(), ["a", ".a", "..a", "aaaaaa"]);
}

#[test]
fn a_rectangle_repeats_the_stamp() {
    let mut s = with_rows(&[]);
    s.choose('a', 'b');
    s.key(Key::U);
    s.drag(at(5, 1), at(1, 0));
    assert_eq!(s.rows(), [".ababa", ".ababa"]);
}

#[test]
fn a_fill_stops_at_other_tiles_and_does_not_leak_through_corners() {
    let mut s = with_rows(&["..a..a", "a...a", "..aa", "aa"]);
    s.choose('c', 'c');
    s.key(Key::F);
    s.click(at(0, 0));
    assert_eq!(s.rows(), ["ccacca", "accca", "ccaa", "aa"]);
}

#[test]
fn the_eraser_takes_a_stroke_or_a_rectangle() {
    let mut s = with_rows(&["aaaaa"; 3]);
    s.key(Key::E);
    s.drag(at(0, 0), at(2, 0));
    right_drag(&mut s, at(2, 1), at(3, 2));
    assert_eq!(s.rows(), ["...aa", "aa..a", "aa..a"]);
}

#[test]
fn a_selection_moves_copies_flips_and_is_deleted() {
    let mut s = with_rows(&["abc"]);
    s.key(Key::M);
    s.drag(at(0, 0), at(1, 0));
    s.drag(at(0, 0), at(1, 1));
    assert_eq!(s.rows(), ["..c", ".ab"]);
    s.with(Modifiers::COMMAND, |s| s.drag(at(1, 1), at(4, 1)));
    s.key(Key::X);
    assert_eq!(s.rows(), ["..c", ".ab.ba"]);
    s.key(Key::Delete);
    assert_eq!(s.rows(), ["..c", ".ab"]);
    assert_eq!(
        s.steps(),
        ["Move Tiles", "Copy Tiles", "Turn Tiles", "Erase Tiles"]
    );
}

#[test]
fn painting_stays_inside_the_selection_until_escape() {
    let mut s = with_rows(&[]);
    s.key(Key::M);
    s.drag(at(1, 0), at(2, 1));
    s.choose('a', 'a');
    s.drag(at(0, 0), at(5, 0));
    s.key(Key::Escape);
    s.click(at(5, 1));
    assert_eq!(s.rows(), [".aa", ".....a"]);
}

#[test]
fn tiles_paste_into_a_level_that_numbers_them_differently() {
    let mut s = with_rows(&["ab"]);
    s.key(Key::M);
    s.drag(at(0, 0), at(1, 0));
    s.chord(Modifiers::COMMAND, Key::X);
    assert!(s.rows().is_empty());

    let own = r#"<tileset firstgid="1" name="own" tilewidth="32" tileheight="32" tilecount="16" columns="4"><image source="t.png" width="128" height="128"/></tileset>"#;
    let mut other = open(
        &map(&(own.to_owned() + &layer("Ground", &[]))).replace(
            r#"<tileset firstgid="1" source="t.tsx"/>"#,
            r#"<tileset firstgid="900" source="t.tsx"/>"#,
        ),
        &tileset(""),
    );
    other.paste_from(&s, at(1, 0));
    let pasted = other.level().tile(other.gid(1, 0)).unwrap();
    assert_eq!(
        (pasted.id(), pasted.tileset().path()),
        (1, Some(&*s.dir().join("t.tsx")))
    );
}

#[test]
fn a_section_takes_every_layer_and_its_objects_to_another_level() {
    let objects = r#"<objectgroup name="Things"><object id="1" type="coin" x="40" y="8" width="16" height="16"/>
        <object id="2" type="coin" x="200" y="8" width="16" height="16"/></objectgroup>"#;
    let layers = [layer("Ground", &["", "abc"]), layer("Scenery", &["d"])].concat();
    let mut s = with_layers(&(layers + objects));
    s.key(Key::M);
    s.drag(at(0, 0), at(1, 1));
    s.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::C);

    let mut other = with_rows(&["p"]);
    other.paste_from(&s, at(5, 3));
    let level = other.level();
    let tile = |layer: usize, x, y| {
        let gid = level.layers()[layer].tiles().unwrap().get(x, y);
        level.tile(gid).map(|tile| tile.id())
    };
    assert_eq!([4, 5, 6].map(|x| tile(0, x, 3)), [Some(0), Some(1), None]);
    assert_eq!(
        (&*level.layers()[1].source().name, tile(1, 4, 2)),
        ("Scenery", Some(3))
    );
    assert_eq!(
        Vec::from_iter(level.objects().map(|coin| coin.position)),
        [[168.0, 72.0]]
    );
    assert_eq!(other.steps().last(), Some(&"Paste Section"));
}

#[test]
fn a_section_keeps_layers_of_one_name_apart() {
    let twins = [layer("Tiles", &["a"]), layer("Tiles", &["b"])].concat();
    let mut s = with_layers(&twins);
    s.key(Key::M);
    s.drag(at(0, 0), at(1, 0));
    s.action(ActionId::COPY_SECTION);
    let mut other = with_layers(&layer("Tiles", &[]));
    other.paste_from(&s, at(5, 3));
    let level = other.level();
    let grids = level.layers().iter().filter_map(|layer| layer.tiles());
    let ids = grids.map(|grid| level.tile(grid.get(4, 3)).map(|tile| tile.id()));
    assert_eq!(Vec::from_iter(ids), [Some(0), Some(1)]);
}

#[test]
fn an_infinite_map_takes_tiles_anywhere_and_bounds_a_fill_by_its_contents() {
    let layer = r#"<layer name="Ground"><data encoding="csv"><chunk x="0" y="0" width="4" height="2">1,0,0,0,0,0,0,1</chunk></data></layer>"#;
    let mut s = infinite_with(layer);
    s.tab_mut().camera.zoom = 1.0;
    s.choose('b', 'b');
    s.key(Key::F);
    s.click(at(1, 0));
    assert_eq!(s.rows(), ["abbb", "bbba"]);
    s.key(Key::B);
    s.click(at(-3, -2));
    assert_eq!(s.gid(-3, -2), Gid(2));
}

#[test]
fn a_layers_offset_is_allowed_for() {
    let mut s = with_layers(&layer("Ground", &[]).replace("<layer", r#"<layer offsetx="64""#));
    s.choose('a', 'a');
    s.click(at(3, 0));
    assert_eq!(s.rows(), [".a"]);
}

#[test]
fn a_locked_layer_says_so_and_stays_as_it_is() {
    let mut s = with_rows(&[]);
    s.click_label("Lock Ground");
    s.choose('a', 'a');
    s.click(at(0, 0));
    assert!(s.rows().is_empty());
    assert!(s.has_notice("locked"));
}

#[test]
fn painting_on_a_map_with_no_tile_layer_adds_one_to_stand_on() {
    let mut s = open(&map(r#"<objectgroup name="Objects"/>"#), &tileset(""));
    s.choose('a', 'a');
    s.drag(at(0, 7), at(3, 7));
    assert_eq!(
        s.level().counts().get(&jumpline_level::level::Role::Solid),
        Some(&4)
    );
}

#[test]
fn a_long_stroke_with_a_huge_stamp_is_refused() {
    let empty = r#"<layer name="Ground" width="16" height="8"><data encoding="csv"/></layer>"#;
    let mut s = infinite_with(empty);
    s.choose('a', 'a');
    s.click(at(0, 0));
    s.tab_mut().camera.zoom = 0.02;
    s.frames(1);
    right_drag(&mut s, at(-150, -150), at(150, 150));
    s.key(Key::L);
    s.press(at(-200, 0));
    s.move_to(at(200, 0));
    s.release();
    assert!(s.has_notice("over the limit"));
    assert_eq!(s.steps(), ["Paint Tiles"]);
}
