//! The options that every command which reads a level has in common.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::files::Disk;
use jumpline_physics::Length;

use crate::{Stage, StageOptions};

/// `--game FILE`, to flatten into a command.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct GameArg {
    /// Use this game.toml, in place of the one that lists the level
    #[arg(long, value_name = "FILE")]
    pub game: Option<PathBuf>,
}

/// `--room FILE`, `--at X,Y`, `--set KEY=VALUE` and `--game FILE`, to flatten into a command that simulates.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct StageArgs {
    /// Start in this room of a world, at its own spawn or where --at says
    #[arg(long, value_name = "FILE")]
    room: Option<String>,
    /// Start with the middle of the player's feet here, in pixels
    #[arg(long, value_name = "X,Y", value_parser = position, allow_hyphen_values = true)]
    at: Option<[f64; 2]>,
    /// Override a tuning key, as in gravity=1200 or preset=classic; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    game: GameArg,
}

impl StageArgs {
    /// The `game.toml` that was asked for.
    pub fn game(&self) -> Option<&Path> {
        self.game.game.as_deref()
    }

    /// Whether levels are played just as they are saved.
    pub fn changes_nothing(&self) -> bool {
        self.room.is_none() && self.at.is_none() && self.set.is_empty() && self.game().is_none()
    }

    /// What `--room`, `--at` and `--set` ask for.
    pub fn options(&self) -> StageOptions {
        self.added_to(StageOptions::default())
    }

    pub(super) fn added_to(&self, mut options: StageOptions) -> StageOptions {
        options.room.clone_from(&self.room);
        options.at = self.at;
        options.set.clone_from(&self.set);
        options
    }

    /// Reads a level or a world from the disk and sets its stage as these options say.
    pub fn load(&self, level: &Path) -> Result<Stage, Error> {
        Stage::load(Arc::new(Disk), level, self.game(), &self.options())
    }
}

fn position(text: &str) -> Result<[f64; 2], String> {
    let limit = Length::LIMIT.px();
    let coordinate = |text: &str| match text.trim().parse::<f64>() {
        Ok(px) if px.abs() <= limit => Ok(px),
        _ => Err(format!("{text:?} is not a number from -{limit} to {limit}")),
    };
    let (x, y) = (text.split_once(',')).ok_or("expected two numbers, as in 96,420")?;
    Ok([coordinate(x)?, coordinate(y)?])
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let parts = text.split_once('=');
    let (key, value) = parts.ok_or("expected a key and a value, as in gravity=1200")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}
