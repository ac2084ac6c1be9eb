//! The sample game that is built in, and the new games that are made from it.

use std::fs;
use std::io;
use std::path::Path;

use include_dir::{Dir, DirEntry, File, include_dir};
use jumpline_game::Run;
use jumpline_level::Error;
use jumpline_level::files::normalize;
use jumpline_level::game_file::{FILE_NAME, GameEdit, GameFile};

use super::name_of;
use super::saving::write_with_folder;

static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../assets");

const GAME_FILE: &str = include_str!("starter.toml");

/// Every file of the sample game.
pub(super) fn sample_files() -> Vec<&'static File<'static>> {
    let (mut pending, mut files) = (Vec::from_iter(SAMPLE.entries()), Vec::new());
    while let Some(entry) = pending.pop() {
        files.extend(entry.as_file());
        pending.extend(DirEntry::children(entry));
    }
    files
}

/// Makes a game of one level in `folder`, with the sample's art and music.
pub(crate) fn create(folder: &Path) -> Result<(), Error> {
    require_empty(folder)?;
    let absolute = std::path::absolute(folder).map_err(|cause| Error::new(folder, cause))?;
    let game = GameFile::parse(GAME_FILE.as_bytes(), &folder.join(FILE_NAME))?;
    let game = game.apply(&GameEdit::SetTitle {
        title: name_of(&normalize(&absolute)),
    })?;
    let is_wanted = |path: &Path| {
        let mut levels = game.levels().iter().map(Path::new);
        let is_level = levels.any(|level| path == level || path == Run::path_beside(level));
        is_level
            || ["art", "music", "icon.png"]
                .iter()
                .any(|part| path.starts_with(part))
    };
    for file in sample_files()
        .into_iter()
        .filter(|file| is_wanted(file.path()))
    {
        write_with_folder(&folder.join(file.path()), file.contents())?;
    }
    // Last, so that a folder with a game file has all of its game.
    write_with_folder(game.path(), &game.to_bytes())
}

/// Refuses a folder that has anything in it but hidden files, such as a repository's.
pub(super) fn require_empty(folder: &Path) -> Result<(), Error> {
    let is_visible = |entry: fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    match fs::read_dir(folder).map(|entries| entries.flatten().any(is_visible)) {
        Ok(true) => Err(Error::new(
            folder,
            "this folder is not empty; choose a new or empty one",
        )),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::new(folder, cause)),
        _ => Ok(()),
    }
}
