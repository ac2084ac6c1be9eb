//! Undoing the import of a tileset whose file has been saved since.

use std::fs;

use egui::Key;

use super::*;
use jumpline::ActionId;

#[test]
fn our_own_write_is_no_conflict_and_every_step_comes_back() {
    let mut s = with_rows(&["abc"]);
    fs::write(s.dir().join("cave.png"), png(128, 128)).unwrap();
    s.action(ActionId::IMPORT_TILESET);
    s.select_field("Image or .tsx");
    s.type_text("cave.png");
    s.frames(2);
    s.click_label("Import");
    s.frames(3);
    let tile = s.harness.get_by_label("Tiles of cave").rect().min + vec2(4.0, 4.0);
    s.drag_in_window(tile, tile, PointerButton::Primary);
    s.key(Key::B);
    s.click([176.0, 112.0]);
    s.action(ActionId::EDIT_TILE);
    s.click_label("Tile role");
    s.click_label("Hazard");
    s.action(ActionId::SAVE);
    let files = |s: &Session| {
        ["cave.tsx", "level.tmx"].map(|it| fs::read_to_string(s.dir().join(it)).unwrap())
    };
    let saved = files(&s);
    assert!(
        saved[0].contains("hazard") && s.steps().len() == 3,
        "{:?}",
        s.steps()
    );

    (0..3).for_each(|_| s.action(ActionId::UNDO));
    s.action(ActionId::REDO);
    s.action(ActionId::SAVE);
    assert!(!s.has_label("Reload") && !files(&s)[0].contains("hazard"));
    (0..2).for_each(|_| s.action(ActionId::REDO));
    s.action(ActionId::SAVE);
    assert_eq!(files(&s), saved);
}
