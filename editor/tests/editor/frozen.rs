//! Files of each released format still open, and their runs end as they did.
//!
//! The frozen recovery copy is opened in `files::recovery`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::player::Save;
use jumpline_game::{Run, Stage, StageOptions, replay, report};
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;
use serde_json::Value;

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/frozen")
        .join(name)
}

/// Checks that `now` says all that `then` did. A later release may add fields.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(name, then)| assert_keeps(&now[name], then)),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{now}");
            items
                .iter()
                .enumerate()
                .for_each(|(index, then)| assert_keeps(&now[index], then));
        }
        _ => assert_eq!(now, then),
    }
}

#[test]
fn every_run_ends_as_it_did() {
    let games = ["game/game.toml", "mechanics/game.toml"];
    let games = games.map(|game| GameFile::load(&Disk, &frozen(game)).unwrap());
    let levels = games.map(|game| game.level_paths(&Disk)).concat();
    assert_eq!(levels.len(), 16);
    for path in levels {
        let level = Level::load(Arc::new(Disk), &path, None).unwrap();
        assert_eq!(level.problems(), []);
        let stage = Stage::new(&level, &StageOptions::default()).unwrap();
        let now = report(&replay(
            &stage,
            &Run::load(&Disk, &Run::path_beside(&path)).unwrap(),
        ));
        println!("{}: {now}", path.display());
        let then = fs::read(path.with_extension("result.json")).unwrap();
        let mut then: Value = serde_json::from_slice(&then).unwrap();
        // A hash is for comparing two runs of one release.
        then.as_object_mut().unwrap().remove("hash");
        assert_keeps(&serde_json::from_str(&now).unwrap(), &then);
    }
}

#[test]
fn a_players_save_keeps_its_progress_and_settings() {
    let path = frozen("save.json");
    let bytes = fs::read(&path).unwrap();
    let now = serde_json::to_value(Save::parse(&bytes, &path).unwrap()).unwrap();
    let then: Value = serde_json::from_slice(&bytes).unwrap();
    for part in ["levels", "settings"] {
        assert_keeps(&now[part], &then[part]);
    }
}
