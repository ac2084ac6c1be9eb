//! Files of each released format still open, and their runs end as they did.
//!
//! The frozen recovery copies are opened in `files::recovery`, and the save in mid-world by the game's own tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::pack::Pack;
use jumpline_game::player::Save;
use jumpline_game::{Run, Stage, StageOptions, replay, report_on};
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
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

/// Plays the run that is beside `path`, and compares the end with the result that is there too.
fn assert_ends_as_it_did(stage: &Stage, path: &Path) {
    for room in stage.each_room() {
        assert_eq!(room.level().problems(), []);
    }
    let run = Run::load(&Disk, &Run::path_beside(path)).unwrap();
    let now = report_on(stage, &replay(stage, &run));
    println!("{}: {now}", path.display());
    let then = fs::read(path.with_extension("result.json")).unwrap();
    let mut then: Value = serde_json::from_slice(&then).unwrap();
    // A hash is for comparing two runs of one release.
    then.as_object_mut().unwrap().remove("hash");
    assert_keeps(&serde_json::from_str(&now).unwrap(), &then);
}

#[test]
fn every_run_ends_as_it_did() {
    let games = [
        "game/game.toml",
        "mechanics/game.toml",
        "format-2/game/game.toml",
    ];
    let games = games.map(|game| GameFile::load(&Disk, &frozen(game)).unwrap());
    let levels = games.map(|game| game.level_paths(&Disk)).concat();
    assert_eq!(levels.len(), 17);
    for path in levels {
        let stage = Stage::load(Arc::new(Disk), &path, None, &StageOptions::default()).unwrap();
        assert_ends_as_it_did(&stage, &path);
    }
}

#[test]
fn a_pack_plays_as_the_game_that_it_was_made_of() {
    let path = frozen("format-2/vault.pack");
    let pack = Arc::new(Pack::parse(&fs::read(&path).unwrap(), &path).unwrap());
    let [world, game] = ["vault.world", "game.toml"].map(Path::new);
    let stage = Stage::load(pack, world, Some(game), &StageOptions::default()).unwrap();
    assert_ends_as_it_did(&stage, &frozen("format-2/game/vault.world"));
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
