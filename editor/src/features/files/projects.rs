//! Keeps each game's Tiled project in step with what is saved.

use std::path::PathBuf;

use jumpline_game::tuning;
use jumpline_level::edit::{Document, Documents};
use jumpline_level::files::{Disk, folder_of};
use jumpline_level::game_file::GameFile;
use jumpline_level::{Error, tiled_project};

/// Updates the project of each open game that holds one of the `saved` files, and says what failed.
pub(super) fn update(open: &Documents, saved: &[PathBuf]) -> Vec<Error> {
    let games = open.iter().filter(|it| matches!(it, Document::Game(_)));
    let paths = games.map(Document::path);
    let concerned = paths.filter(|game| saved.iter().any(|it| it.starts_with(folder_of(game))));
    // Tiled goes by the files, so edits that are not saved yet do not count.
    let on_disk = concerned.filter_map(|path| GameFile::load(&Disk, path).ok());
    let results = on_disk.map(|game| tiled_project::update(&game, open, &tuning_keys()));
    results.filter_map(Result::err).collect()
}

/// The tuning that a map can have as properties.
pub(crate) fn tuning_keys() -> Vec<&'static str> {
    let keys = tuning::keys().map(|key| key.name);
    ["preset"].into_iter().chain(keys).collect()
}
