//! `jumpline check`.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::level::{BURIED_COIN, PIT_FLOOR, SEAL, banks};
use crate::support::{Ending, jumpline, write};

pub(super) struct Folder(pub(super) TempDir);

impl Folder {
    pub(super) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            write(&folder.0, name, text);
        }
        folder
    }

    pub(super) fn check(&self, args: &str) -> Ending {
        self.check_in(".", args)
    }

    fn check_in(&self, folder: &str, args: &str) -> Ending {
        jumpline(self.0.path().join(folder), &format!("check {args}"))
    }

    /// Checks that a check prints these words.
    #[track_caller]
    pub(super) fn assert_says(&self, args: &str, words: &str) {
        let out = self.check(args).out;
        assert!(out.contains(words), "{out}");
    }

    #[cfg(unix)]
    fn link(&self, name: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.0.path().join(name)).unwrap();
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    pub(super) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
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
            .ends_with("2 of 3 levels fail.\n")
    );
    assert_eq!(folder.check("game/endless.tmx").code, Some(1));
    assert_eq!(
        Folder::with(&[("a.tmx", &no_goal)]).check("a.tmx").code,
        Some(0)
    );
}

#[test]
fn written_routes_are_clear_runs_that_catch_a_change() {
    let folder = Folder::with(&[("a.tmx", &banks(128, ""))]);
    let route = folder.check("a.tmx --json --routes .").json()[0]["route"].clone();
    assert_eq!(folder.read("a.run"), route);

    let commented = format!("# ours\n{}", folder.read("a.run"));
    fs::write(folder.0.path().join("a.run"), &commented).unwrap();
    folder.assert_says("a.tmx --routes .", "The clear run wins.");
    assert_eq!(folder.read("a.run"), commented);

    let ending = folder.check("a.tmx --json --set run_speed=180");
    let entry = &ending.json()[0];
    assert_eq!(ending.code, Some(1));
    assert_eq!(entry["verdict"], "solved");
    let message = entry["problems"][0]["message"].as_str().unwrap();
    assert!(message.contains("a.run no longer wins"));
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
fn a_dead_end_at_a_checkpoint_names_the_budget_that_was_asked_for() {
    let deadly = r#"<object id="5" type="checkpoint" x="0" y="128" width="16" height="32"/>
     <object id="6" type="enemy" x="0" y="128" width="16" height="32"/>"#;
    let folder = Folder::with(&[("a.tmx", &banks(0, deadly))]);
    folder.assert_says("a.tmx --seconds 20", "(budget 20 s,");
}

#[test]
fn a_spent_budget_is_named() {
    let folder = Folder::with(&[("a.tmx", &banks(400, ""))]);
    let ending = folder.check("a.tmx --json --seconds 0.05");
    let entry = &ending.json()[0];
    assert_eq!(ending.code, Some(1));
    assert_eq!(entry["verdict"], "no_route_found");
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

/// Wins `banks(0, "")`, but not at a lower speed.
const WALK: &str = "# by hand\n200 right\n";

#[test]
fn no_option_replaces_a_clear_run_that_wins() {
    let folder = Folder::with(&[
        ("game.toml", "levels = ['x/a.tmx', 'y/a.tmx']"),
        ("slow.toml", "[tuning]\nrun_speed = 100"),
        ("x/a.tmx", &banks(96, "")),
        ("y/a.tmx", &banks(0, "")),
        ("y/a.run", WALK),
        ("unlisted/A.tmx", &banks(0, "")),
        ("unlisted/A.RUN", WALK),
    ]);
    let mut cases = vec![
        ". --routes y",
        "x/a.tmx --routes y",
        "x/a.tmx --routes unlisted",
        "unlisted/A.tmx --routes unlisted --set run_speed=100",
        "y/a.tmx --routes y --at 500,160",
        "y/a.tmx --routes y --game slow.toml",
    ];
    #[cfg(unix)]
    {
        folder.link("alias", "y");
        fs::create_dir(folder.0.path().join("links")).unwrap();
        folder.link("links/a.run", "../unlisted/A.RUN");
        cases.extend(["x/a.tmx --routes alias", "x/a.tmx --routes links"]);
    }
    for args in cases {
        let ending = folder.check(args);
        assert!(ending.out.contains(": solved"), "{args}: {}", ending.errors);
        assert_eq!(
            [folder.read("y/a.run"), folder.read("unlisted/A.RUN")],
            [WALK; 2],
            "{args}"
        );
    }
    assert!(folder.read("y/a-2.run").contains("jump"));
    assert!(!folder.has("unlisted/A.run") || cfg!(not(target_os = "linux")));
    folder.assert_says("unlisted/A.tmx", "The clear run wins.");
}

#[test]
fn a_route_replaces_a_broken_clear_run_but_no_other_kind_of_file() {
    let folder = Folder::with(&[
        ("game.toml", "levels = ['x/a.tmx', 'y/a.tmx', 'y/b.tmx']"),
        ("x/a.tmx", &banks(0, "")),
        ("y/a.tmx", &banks(96, "")),
        ("y/a.run", WALK),
        ("y/b.tmx", &banks(0, "")),
        ("y/b.run", "#!/bin/sh\necho hello"),
    ]);
    let ending = folder.check(". --routes y");
    assert_eq!(ending.code, Some(2));
    assert!(
        ending.errors.contains("b.run: this is not a run"),
        "{}",
        ending.errors
    );
    assert!(folder.read("y/b.run").ends_with("hello"));
    folder.assert_says("y/a.tmx", "The clear run wins.");
}

#[test]
fn part_of_a_level_gets_no_verdict_and_no_route() {
    let whole = banks(0, "");
    let spikes = whole
        .replace(
            "<objectgroup",
            r#"<tileset firstgid="1" source="spikes.tsx"/><objectgroup"#,
        )
        .replace(
            "</objectgroup>",
            r#"<object id="9" gid="1" x="300" y="160"/></objectgroup>"#,
        );
    let tuned = whole.replace(
        "<objectgroup",
        r#"<properties><property name="gravty" value="9000"/></properties><objectgroup"#,
    );
    for (level, keys, cause) in [
        (&spikes, "", "spikes.tsx"),
        (
            &banks(0, r#"<object id="9" template="acid.tx"/>"#),
            "",
            "acid.tx",
        ),
        (&tuned, "", "did you mean `gravity`?"),
        (
            &whole,
            "[tunning]\ngravity = 9000",
            "did you mean `tuning`?",
        ),
    ] {
        let game = format!("levels = ['a.tmx', 'b.tmx']\n{keys}");
        let folder = Folder::with(&[
            ("game.toml", &game),
            ("a.tmx", level),
            ("a.run", "5 left"),
            ("b.tmx", &whole),
        ]);
        for args in [". --json --routes .", "a.tmx --json --routes out"] {
            let ending = folder.check(args);
            let entry = &ending.json()[0];
            assert_eq!(
                (ending.code, &entry["whole"], &entry["route"]),
                (Some(2), &json!(false), &Value::Null)
            );
            assert_ne!(entry["verdict"], "solved");
            assert!(ending.errors.contains(cause), "{}", ending.errors);
        }
        assert_eq!(folder.read("a.run"), "5 left");
        assert!(!folder.has("b.run") && !folder.has("out"));
    }
}

#[test]
fn what_is_wrong_with_a_game_fails_its_check() {
    let listed = "levels = ['a.tmx']\n";
    for (game, code, cause) in [
        ("title = 'T'".to_owned(), 1, "the game has no levels"),
        (format!("[player]\n{listed}"), 2, "game.toml:2:1: `levels`"),
        (format!("{listed}backdrop = 'sky.tmx'"), 1, "sky.tmx"),
        (format!("{listed}icon = 'a.tmx'"), 1, "the game's icon"),
        (format!("{listed}[sounds]\njump = 'hop.ogg'"), 1, "hop.ogg"),
        (
            format!("{listed}[player]\ntileset = 'hero.tsx'"),
            1,
            "hero.tsx",
        ),
    ] {
        let folder = Folder::with(&[("game.toml", &game), ("a.tmx", &banks(0, ""))]);
        for args in [".", ". --json"] {
            let ending = folder.check(args);
            assert_eq!(ending.code, Some(code), "{game}");
            assert!((ending.out + &ending.errors).contains(cause), "{game}");
        }
    }
}

#[test]
fn the_game_that_lists_a_level_gives_its_tuning_however_it_is_named() {
    let wide = banks(352, "");
    let folder = Folder::with(&[
        (
            "game/game.toml",
            "levels = ['deep/a.tmx', '../shared/b.tmx', 'linked/c.tmx']\n[tuning]\nair_jumps = 5",
        ),
        ("game/deep/game.toml", ""),
        ("game/deep/a.tmx", &wide),
        ("shared/b.tmx", &wide),
        ("store/c.tmx", &wide),
    ]);
    let mut cases = vec![
        (".", "game/deep/a.tmx"),
        ("game/deep", "a.tmx"),
        ("game", "../shared/b.tmx"),
        ("shared", "b.tmx"),
    ];
    #[cfg(unix)]
    {
        folder.link("game/linked", "../store");
        cases.extend([(".", "game/linked/c.tmx"), ("game/linked", "c.tmx")]);
    }
    let root = folder.0.path();
    let game = root.join("game/game.toml").canonicalize().unwrap();
    for (from, level) in cases {
        let entry = &folder.check_in(from, &format!("{level} --json")).json()[0];
        let used = root.join(from).join(entry["game"].as_str().unwrap());
        assert_eq!(
            (&entry["verdict"], &used.canonicalize().unwrap()),
            (&json!("solved"), &game),
            "{level}"
        );
    }
    folder.assert_says("game/deep/a.tmx", "rules of game/game.toml");
}

#[test]
fn a_clear_run_that_outlasts_the_budget_is_neither_judged_nor_replaced() {
    let day = format!("{}\n", jumpline_game::Run::MAX_TICKS);
    let folder = Folder::with(&[("a.tmx", &banks(0, "")), ("a.run", &day)]);
    let out = folder.check("a.tmx --seconds 0.001 --routes .").out;
    assert!(
        out.contains("before the clear run ended") && !out.contains("no longer wins"),
        "{out}"
    );
    assert_eq!(folder.read("a.run"), day);
}
