//! The game's tilesets: the `.tsx` files in its folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jumpline_level::files::has_extension;
use jumpline_level::game_file::FILE_NAME;
use jumpline_level::level::Level;
use walkdir::{DirEntry, WalkDir};

use crate::workspace::Workspace;

/// A `game.toml` may lie in a folder as vast as a home, so the search stops at these.
const DEPTH: usize = 5;
const MOST_ENTRIES: usize = 20_000;

#[derive(Default)]
pub(super) struct Library {
    /// The folder that was last searched.
    folder: Option<PathBuf>,
    on_disk: Vec<PathBuf>,
}

impl Library {
    /// Has the next question search the disk again.
    pub(super) fn forget(&mut self) {
        self.folder = None;
    }

    /// The game's tilesets that the current level lacks, by name. Sprites are not for painting.
    pub(super) fn others(&mut self, workspace: &Workspace) -> Vec<PathBuf> {
        let game_folder = workspace.game_folder();
        let (Some(folder), Some(level)) = (game_folder.path(), workspace.level()) else {
            return Vec::new();
        };
        if self.folder.as_deref() != Some(folder) {
            (self.folder, self.on_disk) = (Some(folder.to_owned()), search(folder));
        }
        let open = workspace.documents().iter().filter(|it| !it.is_removed());
        let open = open
            .map(|it| it.path())
            .filter(|it| it.starts_with(folder) && has_extension(it, "tsx"));
        let mut all = BTreeSet::from_iter(self.on_disk.iter().map(PathBuf::as_path).chain(open));
        let (own, sprites) = (level.tilesets().iter(), sprites(level));
        for path in own
            .filter_map(|it| it.tileset.path())
            .chain(sprites.iter().map(PathBuf::as_path))
        {
            all.remove(path);
        }
        let mut all = Vec::from_iter(all.into_iter().map(Path::to_owned));
        all.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
        all
    }
}

fn sprites(level: &Level) -> Vec<PathBuf> {
    let paths = level.sprites().filter_map(|it| it.path());
    paths.map(Path::to_owned).collect()
}

fn search(folder: &Path) -> Vec<PathBuf> {
    let is_own = |entry: &DirEntry| {
        let is_other_game = || entry.file_type().is_dir() && entry.path().join(FILE_NAME).is_file();
        entry.depth() == 0
            || !entry.file_name().to_string_lossy().starts_with('.') && !is_other_game()
    };
    let entries = WalkDir::new(folder)
        .max_depth(DEPTH)
        .into_iter()
        .filter_entry(is_own);
    let paths = entries
        .take(MOST_ENTRIES)
        .flatten()
        .map(DirEntry::into_path);
    paths.filter(|path| has_extension(path, "tsx")).collect()
}
