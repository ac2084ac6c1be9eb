use std::fs;

use crate::Folder;
use crate::screen::{Screen, wait_for};

/// Holds a direction and chooses the first row of every menu, until the save has `level` as won.
fn win(screen: &Screen, folder: &Folder, direction: &str, level: &str) {
    let save = folder.0.path().join("jumpline-walk/save.json");
    wait_for(level, || {
        screen.keys(&format!("key Return keydown {direction}"));
        fs::read_to_string(&save).is_ok_and(|text| text.contains(level))
    });
    screen.keys(&format!("keyup {direction}"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn from_the_title_through_the_results_and_on_after_a_restart() {
    let (screen, folder) = (Screen::new(), Folder::new());
    let game = screen.open(&mut folder.command("."), "^Walk$");
    win(&screen, &folder, "Right", "a.tmx");
    // The only way into the second level is the results' first row.
    win(&screen, &folder, "Left", "b.tmx");
    drop(game);

    // Had the progress been lost, walking left would never get past the first level.
    let _game = screen.open(&mut folder.command("."), "^Walk$");
    win(&screen, &folder, "Left", "c.tmx");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_lone_level_plays_at_once_and_quits_from_its_pause_menu() {
    let (screen, folder) = (Screen::new(), Folder::new());
    let mut game = screen.open(&mut folder.command("a.tmx"), "^A$");
    screen.keys("key Escape Up Return");
    wait_for("the exit", || game.0.try_wait().unwrap().is_some());
    assert!(game.0.wait().unwrap().success());
}
