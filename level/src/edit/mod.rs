//! Changes to documents, as values, and the one path that applies and undoes them.
//!
//! ```
//! use std::path::Path;
//! use std::sync::Arc;
//!
//! use jumpline_level::document::{Map, Properties};
//! use jumpline_level::edit::{Documents, Edit, History, MapEdit, ObjectFields};
//! use jumpline_level::files::Memory;
//!
//! let path = Path::new("level.tmx");
//! let mut documents = Documents::new(Arc::new(Memory::default()));
//! documents.insert_saved(Map::new(path, [40, 20], [32, 32])?);
//!
//! let fields = ObjectFields { class: Some("coin".into()), x: Some(64.0), ..Default::default() };
//! let add = MapEdit::AddObject { layer: None, fields, properties: Properties::default() };
//! let mut history = History::default();
//! history.apply(&mut documents, "Add a coin", &[Edit::new(path, add)])?;
//! assert!(documents.is_modified(path));
//!
//! history.undo(&mut documents);
//! assert!(!documents.is_modified(path));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod automap;
mod disk_step;
mod document;
mod documents;
mod fitting;
mod folder;
mod frames;
mod history;
mod json;
mod layers;
mod map;
mod map_tilesets;
mod names;
mod new_ids;
mod objects;
mod parallax;
mod paste;
mod plain;
mod properties;
mod recutting;
mod resize;
mod shared;
mod target;
mod tile_shapes;
mod tiles;
mod tileset;
mod wang;
mod whole_files;

use std::path::PathBuf;

pub use disk_step::{DiskStep, Rename};
pub use document::Document;
pub use documents::Documents;
pub use frames::{FrameSheet, MAX_FRAMES};
pub use history::{History, Passed};
pub use json::EditList;
pub(crate) use json::{RoomOp, Rooms, Source};
pub use layers::{LayerFields, NewLayer};
pub use map::{MapEdit, MapFields};
pub use objects::{ObjectFields, Stacking};
pub use plain::PlainFile;
pub use target::{LayerRef, ObjectRef, Owner};
pub use tileset::{NewTileset, TilesetEdit};
pub use wang::WangKind;

use crate::Error;
use crate::document::keyword::from_variants;
use crate::document::{Gid, LayerKey, Map, ObjectKey, Property, TilesetSource};
use crate::files::{Files, resolve};
use crate::game_file::GameEdit;
use crate::world_file::WorldEdit;

/// One change to one file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// The file to change.
    pub file: PathBuf,
    /// What to do to it.
    pub change: Change,
}

impl Edit {
    /// `change`, aimed at `file`.
    pub fn new(file: impl Into<PathBuf>, change: impl Into<Change>) -> Self {
        Self {
            file: file.into(),
            change: change.into(),
        }
    }

    /// The edit that makes the file of `document`.
    pub fn create(document: impl Into<Document>) -> Self {
        let document = document.into();
        Self::new(document.path().to_owned(), Change::Create(document))
    }

    /// The edit that puts `document` in the place of what its file holds, if anything.
    pub fn replace(document: impl Into<Document>) -> Self {
        let document = document.into();
        Self::new(document.path().to_owned(), Change::Replace(document))
    }

    /// `edit`, aimed at the map's tileset at `index`, whether that is a file or embedded.
    pub fn tileset(map: &Map, index: usize, files: &dyn Files, edit: TilesetEdit) -> Option<Self> {
        Some(match &map.tilesets().get(index)?.source {
            TilesetSource::External(source) => Self::new(resolve(files, map.path(), source), edit),
            TilesetSource::Embedded(_) => {
                Self::new(map.path(), MapEdit::EditTileset { index, edit })
            }
        })
    }
}

/// What an [`Edit`] does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Changes a `.tmx` file.
    Map(MapEdit),
    /// Changes a `.tsx` file.
    Tileset(TilesetEdit),
    /// Makes a `.tsx` file that does not exist yet.
    NewTileset(NewTileset),
    /// Changes a `game.toml`.
    Game(GameEdit),
    /// Changes a `.world` file.
    World(WorldEdit),
    /// Gives the object of a `.tx` file a property.
    TemplateProperty(Property),
    /// Makes a file that does not exist yet, and holds this.
    Create(Document),
    /// Gives the file this content, and makes it if need be.
    Replace(Document),
    /// Renames the file, and changes nothing that refers to it.
    Rename {
        /// Its new path.
        to: PathBuf,
    },
    /// Removes the file.
    Remove,
}

from_variants!(Change: Map(MapEdit), Tileset(TilesetEdit), NewTileset(NewTileset), Game(GameEdit), World(WorldEdit));

/// What some edits added to their maps, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Created {
    /// The new objects.
    pub objects: Vec<ObjectKey>,
    /// The new layers.
    pub layers: Vec<LayerKey>,
    /// The gids that the tiles of [`MapEdit::PasteTiles`] have in their new map.
    pub tiles: Vec<Gid>,
    /// What was ignored in the rules of a [`MapEdit::Automap`].
    pub warnings: Vec<String>,
}

/// Why a list of edits was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct EditError {
    /// Which edit of the list, counted from 0.
    pub index: usize,
    /// What is wrong with it.
    pub error: Error,
}

impl From<EditError> for Error {
    fn from(refusal: EditError) -> Self {
        refusal.error
    }
}
