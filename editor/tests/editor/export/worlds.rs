//! A world ships with all its rooms, and under the rules that a level has.

use std::fs;
use std::sync::Arc;

use jumpline_game::{Run, Stage, StageOptions, Status, replay};
use jumpline_level::files::Files;

use super::{CAGE, DESKTOP, Desk, GAME, LEVEL, WEB};

const GOAL: &str = r#"<object id="3" type="goal" x="500" y="340" width="32" height="60"/>"#;

/// A pattern's two rooms side by side, and from the second a portal to the goal in `room`, which
/// the world calls `name` and the portal calls `to`.
fn desk(room: &str, name: &str, to: &str) -> Desk {
    let desk = Desk::new();
    let home = desk.path("").display().to_string().replace('\\', "/");
    let [name, to] = [name, to].map(|path| path.replace("HOME/", &home));
    let game = format!("jumpline = 2\n{}", GAME.replace("a.tmx", "w.world"));
    desk.write("game/game.toml", game);
    let world = format!(
        r#"{{"note": "secret", "maps": [{{"fileName": "{name}", "y": 2000}}],
        "patterns": [{{"regexp": "^(?!(?:.*/)?(?:secret_9_9\\.tmx)$).*?(?:(\\d)_(\\d))", "multiplierX": 800}}]}}"#
    );
    desk.write("game/levels/w.world", world);
    desk.write("game/levels/secret_9_9.tmx", LEVEL);
    desk.write("game/levels/0_0.tmx", LEVEL.replace(GOAL, ""));
    let portal = format!(
        r#"<object id="3" type="portal" x="60" y="340" width="32" height="60">
        <properties><property name="to" value="{to}#in"/></properties></object>"#
    );
    desk.write("game/levels/1_0.tmx", LEVEL.replace(GOAL, &portal));
    let last = LEVEL.replace(r#"type="spawn""#, r#"name="in""#);
    desk.write(
        room,
        last.replace("../../shared/", &format!("{home}shared/")),
    );
    desk
}

fn usual_desk() -> Desk {
    desk("game/deep/end.tmx", "../deep/end.tmx", "end.tmx")
}

#[test]
fn every_room_ships_and_plays_and_nothing_tells_of_the_disk() {
    for (room, name, to) in [
        ("game/deep/end.tmx", "../deep/end.tmx", "end.tmx"),
        ("game/deep/end.tmx", r"..\\deep\\end.tmx", "../deep/end.tmx"),
        (
            "game/deep/end.tmx",
            "../../game/deep/end.tmx",
            "../../game/deep/end.tmx",
        ),
        (
            "shared/end.tmx",
            "../../shared/end.tmx",
            "../../shared/end.tmx",
        ),
        (
            "shared/end.tmx",
            "HOME/shared/end.tmx",
            "HOME/shared/end.tmx",
        ),
    ] {
        let desk = desk(room, name, to);
        desk.write("game/levels/w.run", "900 right");
        assert_eq!(desk.export(DESKTOP), "", "{name}");
        let pack = desk.pack();
        let home = desk.path("").file_name().unwrap().display().to_string();
        for path in pack.paths() {
            let bytes = pack.read(path.as_ref()).unwrap();
            let text = format!("{path} {}", String::from_utf8_lossy(&bytes));
            let words = ["secret", "game/", &home, ".run"];
            assert!(!words.iter().any(|word| text.contains(word)), "{text}");
        }
        let (world, options) = ("levels/w.world".as_ref(), StageOptions::default());
        let stage = Stage::load(Arc::new(pack), world, None, &options).unwrap();
        let run = Run::parse(b"900 right", "w.run".as_ref()).unwrap();
        let end = replay(&stage, &run);
        assert_eq!(end.status(), Status::Won, "{name}");
        assert!(stage.room_name(end.room()).unwrap().ends_with("end.tmx"));
    }
}

#[test]
fn a_world_is_proved_by_the_search_and_refused_if_nothing_wins_it() {
    let desk = usual_desk();
    assert_eq!(desk.export(WEB), "");
    let caged = LEVEL.replace(
        GOAL,
        &format!(r#"{CAGE}<object type="solid" x="300" width="32" height="400"/>"#),
    );
    desk.write("game/levels/0_0.tmx", caged);
    let output = desk.try_export(DESKTOP);
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{errors}");
    assert!(errors.contains("w.world: There is no proof"), "{errors}");
}

#[test]
fn a_fault_in_any_room_refuses_the_world() {
    let lost = usual_desk();
    fs::remove_file(lost.path("game/deep/end.tmx")).unwrap();
    let errors = lost.refused(DESKTOP);
    assert_eq!(
        errors.matches("end.tmx: file not found").count(),
        1,
        "{errors}"
    );

    let outside = desk("private/end.tmx", "../../private/end.tmx", "end.tmx");
    let errors = outside.refused(DESKTOP);
    assert!(errors.contains("would ship from ../private"), "{errors}");

    let coded = usual_desk();
    let boss = r#"<object id="9" type="boss" width="9" height="9"/>"#;
    coded.write("game/levels/2_0.tmx", LEVEL.replace(GOAL, boss));
    let errors = coded.refused(DESKTOP);
    assert!(
        errors.contains("2_0.tmx: Object 9 has the class"),
        "{errors}"
    );
}
