//! Save As for a world, which copies its rooms with it.
//!
//! They keep their names, so every `to` and every pattern means in the copy what it did.

use std::path::{Path, PathBuf};

use jumpline_level::Error;
use jumpline_level::edit::{Document, Documents};
use jumpline_level::files::{Disk, Files, folder_of};
use jumpline_level::game_file::GameFile;
use jumpline_level::save::{Batch, Replace};
use jumpline_level::world::{World, WorldFile};

use crate::names::{short_name, unused_path};
use crate::workspace::Loaded;

/// Where a copy of the world at `path` could go.
pub(super) fn suggestion(path: &Path) -> PathBuf {
    let stem = format!("{} copy", short_name(path));
    let folder = unused_path(folder_of(path), &stem, "", |_| false);
    folder.join(path.file_name().unwrap_or_default())
}

/// Writes `world` as it is edited to `path`, with the rooms in its folder: all of that or none.
/// A room outside that folder stays where it is, and both worlds have it.
pub(super) fn write(
    world: &World,
    path: &Path,
    game: Option<GameFile>,
    open: &Documents,
) -> Result<Loaded, Error> {
    let (from, to) = (folder_of(world.path()), folder_of(path));
    if from == to {
        let cause = "the rooms are copied with the world, so choose another folder. \
                     To change only its name, use Rename Level";
        return Err(Error::new(path, cause));
    }
    let mut batch = Batch::making_folders();
    for room in world.rooms() {
        let Ok(within) = room.path.strip_prefix(from) else {
            continue;
        };
        let copy = to.join(within);
        if let Some(level) = &room.level {
            batch.document(&level.map().moved_to(&copy)?.into(), Replace::Nothing);
        } else if let Ok(bytes) = Disk.read(&room.path) {
            batch.file(&copy, bytes, Replace::Nothing);
        }
    }
    let moved = Document::from(world.file().clone()).with_folder_moved(&Disk, from, to)?;
    let file = WorldFile::parse(&moved.to_bytes(), path)?;
    batch
        .document(&file.clone().into(), Replace::Nothing)
        .commit()?;
    Ok(Loaded::open_world(file, game, open)?.warmed())
}
