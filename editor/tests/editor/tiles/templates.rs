//! Making a terrain from a template, and the flips that it may use.

use egui::Key;
use jumpline::ActionId;

use super::*;

/// A level whose 4x4 sheet has a picture in just these tiles, with the dialog open.
fn with_sheet(rows: [&'static str; 4]) -> Session {
    let image = png_from_fn(128, 128, |x, y| {
        let is_drawn = rows[y as usize / 32].as_bytes()[x as usize / 32] == b'#';
        [90, 120, 60, 255 * u8::from(is_drawn)]
    });
    let mut s = open_with(&map(&layer("Ground", &[])), &tileset(""), &image);
    s.click_label("New Terrain…");
    s
}

impl Session {
    fn in_sheet(&self, x: u8, y: u8) -> Pos2 {
        let sheet = self.harness.get_by_label("Sheet").rect();
        sheet.min + vec2(f32::from(x) + 0.5, f32::from(y) + 0.5) * sheet.size() / 4.0
    }

    fn lay_at(&mut self, x: u8, y: u8) {
        self.drag_in_window(
            self.in_sheet(x, y),
            self.in_sheet(x, y),
            PointerButton::Primary,
        );
    }

    fn paint_block(&mut self, right: i32, bottom: i32) {
        self.key(Key::U);
        self.drag(at(1, 1), at(right, bottom));
    }
}

#[test]
fn a_template_is_laid_with_one_click_and_the_terrain_is_in_hand() {
    let mut s = with_sheet(["####"; 4]);
    s.lay_at(1, 1);
    assert!(s.has_label("Sample") && s.steps().is_empty());
    s.click_label("Make Terrain");
    s.paint_block(4, 3);
    assert_eq!(s.rows(), ["", ".fggh", ".jkkl", ".noop"]);
    assert_eq!(s.steps(), ["New Terrain", "Paint Terrain"]);
}

#[test]
fn sixteen_tiles_are_a_set_that_another_reader_takes_and_that_has_its_lone_tile() {
    let mut s = with_sheet(["####"; 4]);
    s.click_label("16 tiles");
    s.click_label("Make Terrain");
    s.drag(at(1, 1), at(3, 1));
    s.drag(at(5, 1), at(5, 2));
    s.click(at(7, 1));
    assert_eq!(s.rows(), ["", ".mno.d.p", ".....l"]);
    s.action(ActionId::SAVE);
    let tileset = tiled::Loader::new()
        .load_tsx_tileset(s.dir().join("t.tsx"))
        .unwrap();
    let set = &tileset.wang_sets[0];
    assert_eq!(
        (set.wang_set_type, set.wang_tiles.len()),
        (tiled::WangSetType::Edge, 15)
    );
    assert_eq!(set.wang_tiles[&0].wang_id.0, [0, 0, 1, 0, 1, 0, 0, 0]);
}

#[test]
fn flips_stand_in_for_what_the_sheet_lacks_only_if_they_are_allowed() {
    let mut s = with_sheet(["##..", "##..", "##..", "...."]);
    s.click_label("Mirrored");
    s.click_label("Make Terrain");
    s.paint_block(8, 3);
    assert_eq!(s.rows(), ["", ".abbbbbba", ".effffffe", ".ijjjjjji"]);
    let flags = |s: &Session| [1, 2, 3, 4, 5, 6, 7, 8].map(|x| s.gid(x, 1).flags());
    assert_eq!(flags(&s), [0, 0, 0, 0, 0, 0, 0, Gid::FLIP_X]);

    s.undo();
    s.action(ActionId::EDIT_TILE);
    s.scroll_to("Mirrored");
    s.click_label("Mirrored");
    s.paint_block(8, 3);
    assert_eq!(flags(&s), [0; 8]);
}

#[test]
fn rotation_makes_a_block_of_a_corner_an_edge_and_a_middle() {
    let mut s = with_sheet(["##..", ".#..", "....", "...."]);
    s.click_label("Rotated");
    s.click_label("Make Terrain");
    s.paint_block(3, 3);
    assert_eq!(s.rows(), ["", ".aba", ".bfb", ".aba"]);
    let (x, y, diagonal) = (Gid::FLIP_X, Gid::FLIP_Y, Gid::FLIP_DIAGONAL);
    let clockwise = [(2, 1), (3, 2), (2, 3), (1, 2)].map(|(x, y)| s.gid(x, y).flags());
    assert_eq!(clockwise, [0, x | diagonal, x | y, y | diagonal]);
}

#[test]
fn a_platform_can_join_a_terrain_and_a_piece_can_be_moved_on_its_own() {
    let mut s = with_sheet(["####"; 4]);
    s.click_label("Make Terrain");
    s.click_label("New Terrain…");
    s.click_label("Platform");
    s.lay_at(0, 3);
    s.with(Modifiers::SHIFT, |s| {
        s.drag_in_window(s.in_sheet(2, 3), s.in_sheet(3, 0), PointerButton::Primary)
    });
    s.click_label("Add to");
    s.click_label("Ground");
    s.click_label("Add Tiles");
    s.drag(at(1, 1), at(4, 1));
    assert_eq!(s.rows(), ["", ".mnnd"]);
    assert_eq!(s.level().tilesets()[0].tileset.terrains().len(), 1);
}

#[test]
fn a_template_over_nothing_is_refused() {
    let mut s = with_sheet(["#...", "....", "....", "...."]);
    s.lay_at(1, 1);
    s.click_label("Make Terrain");
    assert!(s.steps().is_empty() && s.has_label("There are no tiles under the template."));
}
