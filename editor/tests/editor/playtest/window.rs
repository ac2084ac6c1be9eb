//! The main job, end to end, in a real window.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::support::{Session, Window, as_tiled_exports_it, map_with};

/// The goal is too high for a jump from the floor.
const LEVEL: &str = r#"<object id="1" type="solid" x="0" y="480" width="1280" height="160"/>
    <object id="2" type="spawn" x="320" y="480"><point/></object>
    <object id="3" type="goal" x="288" y="256" width="64" height="32"/>"#;

#[test]
#[ignore = "needs Xvfb, xdotool, Tiled and a build of the whole workspace"]
fn draw_a_one_way_play_it_save_it_and_play_the_file_in_the_game() {
    let session = Session::like_a_window(&map_with(LEVEL));
    let [from, to] = [[256.0, 384.0], [384.0, 416.0]].map(|corner| {
        let at = session.editor().to_screen(corner);
        [at.x as i32, at.y as i32]
    });
    let dir = session.into_dir();
    let (level, clear_run) = (dir.path().join("level.tmx"), dir.path().join("level.run"));

    let window = Window::open(&[&level], dir.path());
    window.wait_for(|| window.title().starts_with("level"));
    window.key("r");
    window.drag(from, to);
    window.wait_for(|| window.title().contains('*'));
    window.key("o");
    window.key("F5");
    // A run can be kept only once it has won, which takes a jump through the new ledge and one from it.
    // On a busy machine the game runs slowly, so each try holds the key for longer.
    let mut hold = Duration::from_millis(500);
    window.wait_for(|| {
        window.hold("space");
        hold += Duration::from_millis(400);
        std::thread::sleep(hold);
        window.let_go("space");
        window.key("ctrl+k");
        clear_run.exists()
    });
    window.key("Escape");
    window.key("ctrl+s");
    window.wait_for(|| !window.title().contains('*'));
    drop(window);

    assert_eq!(replay(&level, &clear_run)["status"], "won");
    let jump = dir.path().join("jump.run");
    fs::write(&jump, "5\n40 jump\n60\n").unwrap();
    let end = replay(&level, &jump);
    assert_eq!(
        (end["y"].as_f64(), end["grounded"].as_bool()),
        (Some(384.0 - 32.0), Some(true))
    );

    let map = tiled::Loader::new().load_tmx_map(&level).unwrap();
    let objects = map.get_layer(0).unwrap().as_object_layer().unwrap();
    let ledge = objects.objects().last().unwrap();
    assert_eq!(
        ledge.properties["one_way"],
        tiled::PropertyValue::BoolValue(true)
    );
    assert!(as_tiled_exports_it(&level).contains("one_way"));
}

fn replay(level: &Path, run: &Path) -> serde_json::Value {
    let game = Path::new(env!("CARGO_BIN_EXE_jumpline")).with_file_name("jumpline-game");
    let output = Command::new(game).arg("replay").args([level, run]).output();
    serde_json::from_slice(&output.expect("jumpline-game is built").stdout).expect("a line of JSON")
}
