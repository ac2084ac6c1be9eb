//! What is remembered of a player: progress, best times and settings.
//!
//! Other builds of the game and other windows share the save. So it is changed as the JSON that it
//! is, only where this player did something, and whatever else it holds stays.

mod bookmark;
mod matching;
mod profile;
mod progress;
mod settings;
mod store;
mod stored;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use jumpline_level::Error;
use serde::Serialize;

pub(super) use self::bookmark::Bookmark;
use self::bookmark::Bookmarks;
pub(super) use self::profile::Profile;
pub(super) use self::progress::Score;
pub(super) use self::store::Store;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use self::store::folder_name;
use self::stored::Stored;
use super::settings::Settings;

/// What this build understands of a player's save file.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Save {
    pub(super) settings: Settings,
    /// The levels that were won, by their paths in `game.toml`.
    pub(super) levels: BTreeMap<String, Score>,
    /// The levels that may be played.
    pub(super) open: BTreeSet<String>,
    /// Where to continue in each world that was begun.
    #[serde(skip)]
    pub(super) bookmarks: Bookmarks,
}

impl Save {
    /// Reads a save of any version. `path` is for errors.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let stored = Stored::parse(bytes, path)?;
        Ok(Self::of(&stored, stored.settings()))
    }

    fn of(stored: &Stored, settings: Settings) -> Self {
        Self {
            settings,
            levels: stored.scores(),
            open: stored.open_levels(),
            bookmarks: stored.bookmarks(),
        }
    }
}
