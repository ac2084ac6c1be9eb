//! The sample game in `assets/`: its levels can be won, and show all that Jumpline can do.

mod art;
mod cookbook;
mod levels;
mod runs;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::{Stage, StageOptions};
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::GameFile;

fn asset(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../assets")
        .join(name)
}

fn disk() -> Arc<dyn Files> {
    Arc::new(Disk)
}

fn game() -> GameFile {
    GameFile::load(&Disk, &asset("game.toml")).expect("game.toml loads")
}

/// Every level, in the game's order.
fn stages() -> Vec<Stage> {
    let stage = |path: &PathBuf| {
        Stage::load(disk(), path, None, &StageOptions::default()).expect("the level plays")
    };
    game().level_paths(&Disk).iter().map(stage).collect()
}

fn name(stage: &Stage) -> String {
    stage.path().display().to_string()
}
