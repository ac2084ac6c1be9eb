//! The `.tiled-project` beside a game's `game.toml`, which makes Tiled offer the game's classes.
//!
//! The file is the designer's. Only the types that Jumpline put there are ever changed.

mod merge;
mod types;

use std::path::Path;

use serde::Serialize;
use serde_json::ser::PrettyFormatter;
use serde_json::{Serializer, Value as Json, json};

use crate::edit::Documents;
use crate::files::{Disk, Files, folder_of, tiled_project_in};
use crate::game_file::{self, GameFile};
use crate::kinds::{Kinds, STOCK_TILE};
use crate::save::{self, Batch, Replace};
use crate::vocabulary::FORMAT;
use crate::{Digest, Error, text};

/// The name of the project in a folder that has none yet.
pub const FILE_NAME: &str = "game.tiled-project";

/// Brings the project of `game` up to date, if the game has the mark. Its first level is taken from
/// `documents`, and a map is offered the keys in `tuning`. A project that is up to date, or
/// malformed, is not touched.
pub fn update(game: &GameFile, documents: &Documents, tuning: &[&str]) -> Result<(), Error> {
    save::taking_turns(|| {
        let mut batch = Batch::default();
        add_to(&mut batch, game, documents, tuning)?;
        batch.commit()
    })
}

/// As [`update`], as part of a larger save.
pub fn add_to(
    batch: &mut Batch<'_>,
    game: &GameFile,
    documents: &Documents,
    tuning: &[&str],
) -> Result<(), Error> {
    if game.format() < FORMAT || !game.path().ends_with(game_file::FILE_NAME) {
        return Ok(());
    }
    let folder = folder_of(game.path());
    let path = tiled_project_in(&Disk, folder).unwrap_or_else(|| folder.join(FILE_NAME));
    let (old, replace) = if Disk.exists(&path) {
        let bytes = Disk.read(&path)?;
        (parse(&bytes, &path)?, Replace::Seen(Digest::of(&bytes)))
    } else {
        (json!({ "folders": ["."] }), Replace::Nothing)
    };
    let kinds = Kinds::new(Some(game), true, tile_height(game, documents));
    let new =
        merge::merged(&old, types::all(&kinds, tuning)).map_err(|cause| malformed(&path, cause))?;
    if new != old {
        let bytes = to_bytes(&new).map_err(|cause| Error::new(&path, cause))?;
        batch.file(&path, bytes, replace);
    }
    Ok(())
}

/// The stock kinds' speeds scale with the tile, and a project has one set of defaults.
fn tile_height(game: &GameFile, documents: &Documents) -> f64 {
    let mut levels = game.map_paths(documents).into_iter();
    let mut documents = documents.clone();
    let height = levels.find_map(|path| Some(documents.open_map(&path).ok()?.header().tile_height));
    height.map_or(STOCK_TILE, f64::from)
}

fn parse(bytes: &[u8], path: &Path) -> Result<Json, Error> {
    serde_json::from_str(&text::decode(bytes, path)?.0).map_err(|cause| malformed(path, cause))
}

fn malformed(path: &Path, cause: impl std::fmt::Display) -> Error {
    let cause = format!("this is not a Tiled project, so it was left as it is: {cause}");
    Error::new(path, cause)
}

/// Laid out as Tiled does, so that little changes when they take turns.
fn to_bytes(project: &Json) -> serde_json::Result<Vec<u8>> {
    let (mut bytes, layout) = (Vec::new(), PrettyFormatter::with_indent(b"    "));
    project.serialize(&mut Serializer::with_formatter(&mut bytes, layout))?;
    bytes.push(b'\n');
    Ok(bytes)
}
