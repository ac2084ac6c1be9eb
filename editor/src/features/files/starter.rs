//! The sample game that is built in, and the new games that are made from it.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry, File, include_dir};
use jumpline_level::edit::Documents;
use jumpline_level::files::{Disk, normalize};
use jumpline_level::game_file::{FILE_NAME, GameEdit, GameFile};
use jumpline_level::save::{Batch, Replace};
use jumpline_level::{Error, tiled_project};

use super::name_of;

static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../assets");

const GAME_FILE: &str = include_str!("starter.toml");
/// The level and clear run that a new game starts with, and the name that [`GAME_FILE`] gives them.
const STARTER_LEVEL: &str = "levels/starter";
const FIRST_LEVEL: &str = "levels/01";

/// Every file of the sample game.
pub(super) fn sample_files() -> Vec<&'static File<'static>> {
    let (mut pending, mut files) = (Vec::from_iter(SAMPLE.entries()), Vec::new());
    while let Some(entry) = pending.pop() {
        files.extend(entry.as_file());
        pending.extend(DirEntry::children(entry));
    }
    files
}

/// Makes a game of one level in `folder`, with the sample's art and music: all of it or none.
pub(crate) fn create(folder: &Path) -> Result<(), Error> {
    require_empty(folder)?;
    let absolute = std::path::absolute(folder).map_err(|cause| Error::new(folder, cause))?;
    let game = GameFile::parse(GAME_FILE.as_bytes(), &folder.join(FILE_NAME))?;
    let game = game.apply(&GameEdit::SetTitle {
        title: name_of(&normalize(&absolute)),
    })?;
    let game = game.apply(&GameEdit::SetId { id: new_id() })?;
    let mut batch = Batch::making_folders();
    for file in sample_files() {
        if let Some(place) = place_in_new_game(file.path()) {
            batch.file(&folder.join(place), file.contents(), Replace::Nothing);
        }
    }
    let ignored = folder.join(".gitignore");
    if !ignored.exists() {
        batch.file(&ignored, "/export/\n", Replace::Nothing);
    }
    let documents = Documents::new(Arc::new(Disk));
    tiled_project::add_to(
        &mut batch,
        &game,
        &documents,
        &super::projects::tuning_keys(),
    )?;
    batch.file(&folder.join(FILE_NAME), game.to_bytes(), Replace::Nothing);
    Ok(batch.commit()?)
}

/// An id that no other game has, so that no other shares its players' saves.
pub(super) fn new_id() -> String {
    // The system's own randomness seeds this hasher.
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// Where a file of the sample goes in a new game, if it is wanted there.
fn place_in_new_game(path: &Path) -> Option<PathBuf> {
    if path.with_extension("") == Path::new(STARTER_LEVEL) {
        return Some(Path::new(FIRST_LEVEL).with_extension(path.extension()?));
    }
    let is_shared = ["art", "music", "icon.png"]
        .iter()
        .any(|part| path.starts_with(part));
    is_shared.then(|| path.to_owned())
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
