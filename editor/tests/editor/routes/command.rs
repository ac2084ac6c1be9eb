//! `jumpline check`.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::level::{BURIED_COIN, PIT_FLOOR, SEAL, banks};

struct Folder(TempDir);

struct Ending {
    code: Option<i32>,
    out: String,
    errors: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            let path = folder.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    fn check(&self, args: &str) -> Ending {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jumpline"));
        command
            .current_dir(&self.0)
            .arg("check")
            .args(args.split(' '));
        let output = command.output().unwrap();
        Ending {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            errors: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

impl Ending {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

#[test]
fn traps_and_missed_coins_are_reported_and_do_not_fail_the_check() {
    let folder = Folder::with(&[("a.tmx", &banks(96, &[PIT_FLOOR, BURIED_COIN].concat()))]);
    let ending = folder.check("a.tmx --json");
    assert_eq!((ending.code, &*ending.errors), (Some(0), ""));
    let entry = &ending.json()[0];
    assert_eq!(
        (&entry["level"], &entry["verdict"]),
        (&json!("a.tmx"), &json!("solved"))
    );
    assert_eq!(entry["coins_missed"], json!([{"x": 72.0, "y": 264.0}]));
    assert_eq!(entry["traps"][0]["y"], json!(320.0));
    assert_eq!(entry["problems"][0]["severity"], "warning");
    assert_eq!(folder.check("a.tmx --json").out, ending.out);

    let text = folder.check("a.tmx").out;
    assert!(
        text.starts_with("a.tmx: solved\n") && text.contains("Suspected trap"),
        "{text}"
    );
}

#[test]
fn a_game_gets_an_entry_for_each_level_in_order() {
    let no_goal = banks(0, "").replace("goal", "scenery");
    let folder = Folder::with(&[
        (
            "game/game.toml",
            r#"levels = ["sealed.tmx", "open.tmx", "endless.tmx"]"#,
        ),
        ("game/sealed.tmx", &banks(0, SEAL)),
        ("game/open.tmx", &banks(96, "")),
        ("game/endless.tmx", &no_goal),
    ]);
    let ending = folder.check("game --json");
    let verdicts = [0, 1, 2].map(|index| ending.json()[index]["verdict"].clone());
    assert_eq!(verdicts, ["unreachable", "solved", "no_goal"]);
    assert_eq!(
        (ending.code, &ending.json()[0]["route"]),
        (Some(1), &Value::Null)
    );
    assert!(
        folder
            .check("game/game.toml")
            .out
            .ends_with("1 of 3 levels fails.\n")
    );
    assert_eq!(folder.check("game/endless.tmx").code, Some(0));
}

#[test]
fn written_routes_are_clear_runs_that_catch_a_change() {
    let folder = Folder::with(&[("a.tmx", &banks(128, ""))]);
    let route = folder.check("a.tmx --json --routes .").json()[0]["route"].clone();
    assert_eq!(folder.read("a.run"), route);

    let commented = format!("# ours\n{}", folder.read("a.run"));
    fs::write(folder.0.path().join("a.run"), &commented).unwrap();
    assert!(
        folder
            .check("a.tmx --routes .")
            .out
            .contains("The clear run wins.")
    );
    assert_eq!(folder.read("a.run"), commented);

    let ending = folder.check("a.tmx --json --set run_speed=180");
    let entry = &ending.json()[0];
    assert_eq!(
        (ending.code, &entry["verdict"]),
        (Some(1), &json!("solved"))
    );
    assert!(
        entry["problems"][0]["message"]
            .as_str()
            .unwrap()
            .contains("a.run no longer wins")
    );
    assert_eq!(folder.check("a.tmx --at 500,160").code, Some(0));
}

#[test]
fn levels_of_one_name_get_a_route_each() {
    let folder = Folder::with(&[
        ("game.toml", r#"levels = ["x/a.tmx", "y/a.tmx"]"#),
        ("x/a.tmx", &banks(0, "")),
        ("y/a.tmx", &banks(96, "")),
    ]);
    assert_eq!(folder.check(". --routes out/deep").code, Some(0));
    assert!(!folder.read("out/deep/a.run").contains("jump"));
    assert!(folder.read("out/deep/a-2.run").contains("jump"));
}

#[test]
fn a_malformed_clear_run_is_an_error_that_names_its_line() {
    let folder = Folder::with(&[("a.tmx", &banks(0, "")), ("a.run", "5 right\nright 5")]);
    let ending = folder.check("a.tmx");
    assert_eq!(ending.code, Some(1));
    assert!(ending.out.contains("error: a.run:2"), "{}", ending.out);
}

#[test]
fn a_spent_budget_is_named() {
    let folder = Folder::with(&[("a.tmx", &banks(400, ""))]);
    let ending = folder.check("a.tmx --json --seconds 0.05");
    let entry = &ending.json()[0];
    assert_eq!(
        (ending.code, &entry["verdict"]),
        (Some(1), &json!("no_route_found"))
    );
    assert_eq!(entry["closest_approach"]["seconds"], 0.05);
}

#[test]
fn bad_input_exits_2_and_a_game_is_still_reported() {
    let folder = Folder::with(&[
        ("game.toml", r#"levels = ["a.tmx", "gone.tmx"]"#),
        ("a.tmx", &banks(0, "")),
    ]);
    let cases = [
        ("gone.tmx", "gone.tmx"),
        (".", "gone.tmx"),
        ("a.tmx --seconds NaN", "seconds"),
        ("a.tmx --set gravvity=1", "gravvity"),
        ("a.tmx --routes a.tmx", "folder"),
    ];
    for (args, cause) in cases {
        let ending = folder.check(args);
        assert_eq!(ending.code, Some(2), "{args}");
        assert!(ending.errors.contains(cause), "{args}: {}", ending.errors);
    }
    assert_eq!(folder.check(". --json").json()[0]["verdict"], "solved");
}
