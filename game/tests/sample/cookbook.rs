//! The recipes in `cookbook/`: each is won by its clear run, and only thanks to its mechanic.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

use std::fs;

use jumpline_game::{Run, Stage, StageOptions, Status, replay};
use jumpline_level::document::Map;
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;

use crate::{asset, disk};

/// Each level, with a change to its text that spoils the mechanic.
const RECIPES: [(&str, &str, &str); 16] = [
    ("key-and-lock", r#"type="key""#, r#"type="none""#),
    ("two-locks", r#""key" x="452""#, r#""none" x="452""#),
    ("timed-door", r#"value="2.6""#, r#"value="1""#),
    ("crate-on-a-plate", r#"type="crate""#, r#"type="none""#),
    ("all-the-gems", r#"type="gem""#, r#"type="coin""#),
    ("all-the-enemies", "enemies &gt; 0", "enemies &gt;= 0"),
    ("crumbling-bridge", r#"type="crumble""#, r#"type="none""#),
    ("red-and-blue", r#"type="switch""#, r#"type="none""#),
    ("cannon", r#"type="switch""#, r#"type="none""#),
    ("lift", r#"value="stand""#, r#"value="bump""#),
    ("dash", r#"type="ability""#, r#"type="none""#),
    ("swim", r#"type="water""#, r#"type="none""#),
    ("wind", r#"value="180""#, r#"value="0""#),
    ("portals", r##"value="#east""##, r##"value="#west""##),
    ("thorns", r#"type="heart""#, r#"type="none""#),
    ("painted", r#"type="key""#, r#"type="none""#),
];

fn stage(level: &Level) -> Stage {
    Stage::new(level, &StageOptions::default()).unwrap()
}

fn load(name: &str) -> Level {
    Level::load(disk(), &asset(&format!("../cookbook/{name}.tmx")), None).unwrap()
}

#[test]
fn each_clear_run_wins_and_needs_its_mechanic() {
    for (name, from, to) in RECIPES {
        let level = load(name);
        let (whole, path) = (stage(&level), level.path());
        assert_eq!(whole.all_problems().next(), None, "{name}");
        let run = Run::load(&Disk, &Run::path_beside(path)).unwrap();
        assert_eq!(replay(&whole, &run).status(), Status::Won, "{name}");

        let spoilt = fs::read_to_string(path).unwrap().replace(from, to);
        let spoilt = stage(&level.with_map(Map::parse(spoilt.as_bytes(), path).unwrap()));
        assert_ne!(replay(&spoilt, &run).status(), Status::Won, "{name}");
    }
}

#[test]
fn the_wrong_key_and_a_rest_on_the_bridge_do_not_win() {
    for (name, run, status, flags) in [
        ("two-locks", "49 right jump\n300 right", Status::Playing, 1),
        ("crumbling-bridge", "35 right\n120", Status::Dead, 0),
    ] {
        let run = Run::parse(run.as_bytes(), name.as_ref()).unwrap();
        let end = replay(&stage(&load(name)), &run);
        let held = end.platformer().unwrap().flags().len();
        assert_eq!((end.status(), held), (status, flags), "{name}");
    }
}

#[test]
fn the_game_and_the_manual_have_every_recipe() {
    let game = GameFile::load(&Disk, &asset("../cookbook/game.toml")).unwrap();
    assert_eq!(
        game.levels(),
        RECIPES.map(|(name, ..)| format!("{name}.tmx"))
    );
    let manual = include_str!("../../../docs/cookbook.md");
    for level in game.levels() {
        assert!(
            manual.contains(&format!("(../cookbook/{level})")),
            "{level}"
        );
    }
}
