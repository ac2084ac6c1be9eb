//! What `docs/tutorial.md` says to do, up to the export. Its pictures are made from these steps too.

use egui::{Key, Modifiers};
use jumpline::{ActionId, Point};

use super::{Session, write};

const TILES: &[u8] = include_bytes!("../../../../docs/tutorial-art/tiles.png");
const HERO: &[u8] = include_bytes!("../../../../docs/tutorial-art/hero.png");

/// The middle of a cell of the current room.
fn cell(column: i32, row: i32) -> Point {
    [column, row].map(|it| f64::from(it) * 16.0 + 8.0)
}

fn place(s: &mut Session, kind: &str, at: Point) {
    s.type_into("Search objects", kind);
    s.click_label(&format!("Place {kind}"));
    s.click(at);
}

pub fn new_game(s: &mut Session) {
    s.action(ActionId::NEW_GAME);
    s.type_text("Miner");
    for button in ["Empty", "16", "Create"] {
        s.frames(5);
        s.click_label(button);
    }
    s.wait_until(|it| it.workspace().tab().is_some());
    s.frames(3);
}

/// `look` is called with the name of each of the tutorial's pictures, when the editor shows it.
pub fn follow(s: &mut Session, mut look: impl FnMut(&mut Session, &str)) {
    write(s.dir(), "tiles.png", TILES);
    write(s.dir(), "hero.png", HERO);
    new_game(s);

    s.drop_files(&["tiles.png"]);
    for button in ["Add", "Import", "New Terrain…", "3×3 with inner corners"] {
        s.wait_for_label(button);
        s.click_label(button);
    }
    look(s, "new-terrain");
    s.click_label("Make Terrain");
    s.key(Key::S);
    s.click(cell(5, 14));
    s.chord(Modifiers::SHIFT, Key::T);
    s.wait_until(|it| it.steps().contains(&"Turn Solids into Terrain"));
    s.key(Key::T);
    s.drag(cell(8, 10), cell(11, 10));
    s.drag(cell(17, 0), cell(17, 10));

    s.drop_files(&["hero.png"]);
    for button in ["Add", "Use", "Close the sprite editor"] {
        s.wait_for_label(button);
        s.click_label(button);
    }

    place(s, "Lock", cell(17, 12));
    s.wait_for_label("No route found");
    place(s, "Key", cell(10, 9));
    s.wait_for_label("Solved");
    look(s, "tutorial-lock");

    s.action(ActionId::MAKE_WORLD_FROM_LEVEL);
    s.wait_for_label("World solved");
    s.drag([-396.0, 4.0], [-8.0, 236.0]);
    s.key(Key::Enter);
    s.frames(30);
    s.key(Key::U);
    s.drag(cell(0, 13), cell(24, 14));
    s.drag(cell(8, 0), cell(8, 10));
    place(s, "Lock", cell(8, 12));
    place(s, "Coin", cell(5, 12));
    s.wait_for_label("World solved, 1 softlock");
    s.click_label("World solved, 1 softlock");
    look(s, "tutorial-softlock");

    place(s, "Key", cell(3, 12));
    s.wait_for_label("World solved");
    s.key(Key::F8);
    s.wait_for_label("Keep as clear run");
    s.chord(Modifiers::COMMAND, Key::K);
    s.key(Key::Escape);
    s.chord(Modifiers::COMMAND | Modifiers::ALT, Key::S);
    s.wait_until(|it| it.dir().join("Miner/levels/01.world").exists());
}
