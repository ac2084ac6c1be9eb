//! Softlocks and skips in `jumpline check`.

use jumpline_game::{Run, Stage, StageOptions, State, Status, replay};
use jumpline_level::files::Disk;
use jumpline_level::level::Level;
use serde_json::{Value, json};

use super::command::Folder;
use super::level::{BURIED_COIN, LEFT_LOCK, PIT_FLOOR, RIGHT_LOCK, SKIPPED_COIN, banks, hall};

fn played(folder: &Folder, run: &str) -> State {
    let level = Level::load(
        std::sync::Arc::new(Disk),
        &folder.0.path().join("a.tmx"),
        None,
    );
    let stage = Stage::new(&level.unwrap(), &StageOptions::default()).unwrap();
    replay(
        &stage,
        &Run::parse(run.as_bytes(), "a.run".as_ref()).unwrap(),
    )
}

#[test]
fn strict_fails_on_any_warning_and_a_skip_fails_without_it() {
    for (level, codes) in [
        (hall(&[RIGHT_LOCK]), [0, 0]),
        (banks(96, BURIED_COIN), [0, 1]),
        (hall(&[RIGHT_LOCK, SKIPPED_COIN]), [1, 1]),
        (hall(&[LEFT_LOCK, RIGHT_LOCK]), [0, 1]),
    ] {
        let folder = Folder::with(&[("a.tmx", &level)]);
        let found = ["a.tmx", "a.tmx --strict"].map(|args| folder.check(args).code);
        assert_eq!(found, codes.map(Some), "{level}");
    }
}

#[test]
fn each_softlock_has_a_route_that_ends_in_it_and_so_has_a_trap() {
    for (level, word) in [
        (hall(&[LEFT_LOCK, RIGHT_LOCK]), "lock"),
        (banks(96, PIT_FLOOR), ""),
    ] {
        let folder = Folder::with(&[("a.tmx", &level)]);
        let found = folder.check("a.tmx --json").json()[0]["softlocks"].take();
        assert_eq!(found.as_array().map(Vec::len), Some(1), "{found}");
        let softlock = &found[0];
        assert_eq!(softlock.get("room"), Some(&Value::Null));
        assert!(softlock["cause"].as_str().unwrap().contains(word));
        let feet = played(&folder, softlock["route"].as_str().unwrap())
            .position()
            .px();
        for (at, axis) in feet.into_iter().zip(["x", "y"]) {
            assert!((softlock[axis].as_f64().unwrap() - at).abs() < 0.01);
        }
        folder.assert_says("a.tmx", "    The way in takes");
    }
}

#[test]
fn a_skip_is_told_in_steps_and_its_route_never_replaces_another_file() {
    let folder = Folder::with(&[
        ("a.tmx", &hall(&[RIGHT_LOCK, SKIPPED_COIN])),
        ("mine/a.skip-1.run", "5 right"),
    ]);
    let skip = folder.check("a.tmx --json").json()[0]["skips"][0].take();
    assert_eq!(
        (&skip["id"], skip.get("room")),
        (&json!(8), Some(&Value::Null))
    );
    folder.assert_says("a.tmx", " s  Take the key");
    for _ in 0..2 {
        let ending = folder.check("a.tmx --findings out");
        assert!(ending.out.contains("a.skip-1.run") && ending.errors.is_empty());
        let end = played(&folder, &folder.read("out/a.skip-1.run"));
        assert_eq!((end.status(), end.coins()), (Status::Won, 0));
    }
    let ending = folder.check("a.tmx --findings mine");
    assert!(ending.code == Some(2) && ending.errors.contains("is not replaced"));
    assert_eq!(folder.read("mine/a.skip-1.run"), "5 right");
}

#[test]
fn a_bad_grant_is_an_error_though_no_level_uses_its_kind() {
    let game = "jumpline = 2\nlevels = ['a.tmx']\n[kind.boots]\ngrant = 'air_jmps += 1'";
    let folder = Folder::with(&[("game.toml", game), ("a.tmx", &banks(0, ""))]);
    let ending = folder.check(".");
    assert_eq!(ending.code, Some(1));
    for words in ["game.toml:4", "`grant` of the kind `boots`", "air_jumps"] {
        assert!(ending.out.contains(words), "{}", ending.out);
    }
}
