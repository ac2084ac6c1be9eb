//! Steps that were made on the disk at once, and not to an open document.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::game_file::GameFile;

/// A change to files. A [`History`](super::History) only keeps it in its place among the other
/// steps: whoever made it must also take it back.
#[derive(Clone, Debug)]
pub enum DiskStep {
    /// A small file got other bytes.
    Write {
        /// The file.
        path: PathBuf,
        /// What it held, unless it did not exist.
        old: Option<Arc<[u8]>>,
        /// What it got, unless it was removed.
        new: Option<Arc<[u8]>>,
    },
    /// A level got another name.
    Rename(Rename),
}

/// The renaming of a level.
#[derive(Clone, Debug)]
pub struct Rename {
    /// The level's file before.
    pub from: PathBuf,
    /// The level's file after.
    pub to: PathBuf,
    /// Its game, before and after.
    pub game: Option<[GameFile; 2]>,
}

impl DiskStep {
    /// The step that takes this one back.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        match &mut self {
            Self::Write { old, new, .. } => std::mem::swap(old, new),
            Self::Rename(Rename { from, to, game }) => {
                std::mem::swap(from, to);
                game.iter_mut().for_each(|versions| versions.reverse());
            }
        }
        self
    }

    /// Follows the files to wherever `moved` says that they are now.
    pub(super) fn follow(&mut self, moved: impl Fn(&Path) -> PathBuf) {
        match self {
            Self::Write { path, .. } => *path = moved(path),
            Self::Rename(Rename { from, to, game }) => {
                (*from, *to) = (moved(from), moved(to));
                for version in game.iter_mut().flatten() {
                    *version = version.with_path(moved(version.path()));
                }
            }
        }
    }
}
