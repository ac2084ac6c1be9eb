//! `jumpline info`.

use serde_json::{Value, json};

use crate::support::{Ending, jumpline, map_with, write};

/// Runs the command from a folder below the one with `game.toml`.
fn info(objects: &str, game: &str, arguments: &str) -> Ending {
    let dir = tempfile::tempdir().unwrap();
    let levels = dir.path().join("my lévels");
    write(&levels, "a.tmx", map_with(objects));
    write(&levels, "other.toml", "[[rule]]\nname = 'x'\nrole = 'coin'");
    write(&dir, "game.toml", game);
    jumpline(levels, &format!("info {arguments}"))
}

const OBJECTS: &str = r#"<object id="1" type="solid" y="600" width="900" height="40"/>
    <object id="2" type="spawn" x="80.5" y="600"><point/></object>
    <object id="3" name="x" x="300" y="560" width="32" height="32"/>"#;
const RULE: &str = "[[rule]]\nname = 'X'\nrole = 'goal'";

#[test]
fn json_has_the_size_the_spawn_the_counts_and_the_problems() {
    for (arguments, role, game) in [
        ("a.tmx --json", "goal", "../game.toml"),
        ("a.tmx --json --game other.toml", "coin", "other.toml"),
    ] {
        let ending = info(OBJECTS, RULE, arguments);
        let counts = json!({"solid": 1, "spawn": 1, role: 1});
        let expected = json!({"width": 1280, "height": 640, "spawn": [80.5, 600], "counts": counts, "game": std::path::PathBuf::from_iter(game.split('/')), "whole": true, "problems": []});
        assert_eq!((ending.code, ending.json()), (Some(0), expected));
    }
}

#[test]
fn the_levels_problems_and_the_stages_are_both_listed() {
    let report = info("", "", "a.tmx --json").json();
    assert_eq!(
        (&report["spawn"], &report["problems"][0]["severity"]),
        (&Value::Null, &json!("warning"))
    );

    let buried = OBJECTS.replace(
        r#"y="600" width="900" height="40""#,
        r#"width="900" height="640""#,
    );
    let Ending { code, out, .. } = info(&buried, RULE, "a.tmx");
    assert!(
        code == Some(0) && out.contains("1280 x 640 px") && out.contains("inside"),
        "{out}"
    );
}

#[test]
fn bad_input_exits_with_2_and_names_the_place() {
    for (game, level, place) in [
        ("", "b.tmx", "b.tmx: file not found"),
        ("\n[[rule]]\nrole = 'x'", "a.tmx", "game.toml:3"),
    ] {
        let Ending { code, out, errors } = info(OBJECTS, game, level);
        assert_eq!((code, &*out), (Some(2), ""));
        assert!(errors.contains(place), "{errors}");
    }
}
