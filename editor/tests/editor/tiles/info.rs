//! `jumpline info`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::map_with;

/// The exit code, the output and the errors, from a folder below the one with `game.toml`.
fn info(objects: &str, game: &str, arguments: &[&str]) -> (Option<i32>, String, String) {
    let dir = tempfile::tempdir().unwrap();
    let levels = dir.path().join("my lévels");
    fs::create_dir(&levels).unwrap();
    fs::write(levels.join("a.tmx"), map_with(objects)).unwrap();
    fs::write(
        levels.join("other.toml"),
        "[[rule]]\nname = 'x'\nrole = 'coin'",
    )
    .unwrap();
    fs::write(dir.path().join("game.toml"), game).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_jumpline"));
    let output = command
        .current_dir(levels)
        .arg("info")
        .args(arguments)
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), out, err)
}

const OBJECTS: &str = r#"<object id="1" type="solid" y="600" width="900" height="40"/>
    <object id="2" type="spawn" x="80.5" y="600"><point/></object>
    <object id="3" name="x" x="300" y="560" width="32" height="32"/>"#;
const RULE: &str = "[[rule]]\nname = 'X'\nrole = 'goal'";

#[test]
fn json_has_the_size_the_spawn_the_counts_and_the_problems() {
    for (arguments, role, game) in [
        (&["a.tmx", "--json"][..], "goal", "../game.toml"),
        (
            &["a.tmx", "--json", "--game", "other.toml"],
            "coin",
            "other.toml",
        ),
    ] {
        let (code, out, _) = info(OBJECTS, RULE, arguments);
        let counts = json!({"solid": 1, "spawn": 1, role: 1});
        let expected = json!({"width": 1280, "height": 640, "spawn": [80.5, 600], "counts": counts, "game": std::path::PathBuf::from_iter(game.split('/')), "whole": true, "problems": []});
        assert_eq!(
            (code, serde_json::from_str::<Value>(&out).unwrap()),
            (Some(0), expected)
        );
    }
}

#[test]
fn the_levels_problems_and_the_stages_are_both_listed() {
    let (_, out, _) = info("", "", &["a.tmx", "--json"]);
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        (&report["spawn"], &report["problems"][0]["severity"]),
        (&Value::Null, &json!("warning"))
    );

    let buried = OBJECTS.replace(
        r#"y="600" width="900" height="40""#,
        r#"width="900" height="640""#,
    );
    let (code, out, _) = info(&buried, RULE, &["a.tmx"]);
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
        let (code, out, err) = info(OBJECTS, game, &[level]);
        assert!(
            code == Some(2) && out.is_empty() && err.contains(place),
            "{err}"
        );
    }
}
