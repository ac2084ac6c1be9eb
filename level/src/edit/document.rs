//! A file that can be edited, of whatever kind.

use std::path::Path;
use std::sync::Arc;

use super::PlainFile;
use crate::Error;
use crate::document::keyword::from_variants;
use crate::document::xml::Element;
use crate::document::{Map, TilesetFile, paths};
use crate::files::{Files, absolute, has_extension, normalize};
use crate::game_file::GameFile;
use crate::world_file::{WorldFile, is_world};

/// A file that can be edited. Cloning one is cheap.
#[derive(Clone, Debug)]
pub enum Document {
    /// A `.tmx` file.
    Map(Map),
    /// A `.tsx` file.
    Tileset(TilesetFile),
    /// A `game.toml`.
    Game(GameFile),
    /// A `.world` file.
    World(WorldFile),
    /// A `.tx`, a `.run` or a `.txt` file.
    Plain(PlainFile),
    /// The lack of a file at this path. Saving it removes the file, and it has no bytes.
    Removed(Arc<Path>),
}

impl Document {
    /// Reads the file as what its extension says, and as a map if that says nothing.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        match path {
            _ if has_extension(path, "tsx") || has_extension(path, "tsj") => {
                TilesetFile::parse(bytes, path).map(Self::Tileset)
            }
            _ if has_extension(path, "toml") => GameFile::parse(bytes, path).map(Self::Game),
            _ if is_world(path) => WorldFile::parse(bytes, path).map(Self::World),
            _ if ["tx", "tj", "run", "txt"]
                .iter()
                .any(|it| has_extension(path, it)) =>
            {
                Ok(PlainFile::new(path, bytes).into())
            }
            _ if has_extension(path, "json") => (TilesetFile::parse(bytes, path)
                .map(Self::Tileset))
            .or_else(|_| Map::parse(bytes, path).map(Self::Map)),
            _ => Map::parse(bytes, path).map(Self::Map),
        }
    }

    /// The [lack](Self::Removed) of a file at `path`.
    pub fn removed(path: &Path) -> Self {
        Self::Removed(normalize(path).into())
    }

    /// Whether it is the [lack](Self::Removed) of a file.
    pub fn is_removed(&self) -> bool {
        matches!(self, Self::Removed(_))
    }

    /// The file that it belongs in.
    pub fn path(&self) -> &Path {
        match self {
            Self::Map(map) => map.path(),
            Self::Tileset(tileset) => tileset.path(),
            Self::Game(game) => game.path(),
            Self::World(world) => world.path(),
            Self::Plain(file) => file.path(),
            Self::Removed(path) => path,
        }
    }

    /// The bytes of that file.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Map(map) => map.to_bytes(),
            Self::Tileset(tileset) => tileset.to_bytes(),
            Self::Game(game) => game.to_bytes(),
            Self::World(world) => world.to_bytes(),
            Self::Plain(file) => file.bytes().to_vec(),
            Self::Removed(_) => Vec::new(),
        }
    }

    /// Whether this is `other` or an unchanged copy of it.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Map(a), Self::Map(b)) => a.is_same(b),
            (Self::Tileset(a), Self::Tileset(b)) => a.is_same(b),
            (Self::Game(a), Self::Game(b)) => a.is_same(b),
            (Self::World(a), Self::World(b)) => a.is_same(b),
            (Self::Plain(a), Self::Plain(b)) => a.is_same(b),
            (Self::Removed(a), Self::Removed(b)) => a == b,
            _ => false,
        }
    }

    /// The document as it must read in the file at `path`. The relative paths in a map, a
    /// tileset or a world keep their meaning. A game's stay as they are, since it moves with its folder.
    pub fn moved_to(&self, path: &Path) -> Result<Self, Error> {
        if normalize(path) == normalize(self.path()) {
            return Ok(self.clone());
        }
        let has_left =
            absolute(&paths::folder_of(path)) != absolute(&paths::folder_of(self.path()));
        if has_left && matches!(self, Self::World(world) if world.has_patterns()) {
            let cause = "a world with patterns must stay in the folder of its rooms";
            return Err(Error::new(path, cause));
        }
        match self {
            Self::Map(map) => map.moved_to(path).map(Self::Map),
            other => other.relocated(path, paths::rebased(self.path(), path)),
        }
    }

    /// The document as it must read once the folder `from`, with all in it, has moved to `to`.
    /// Only the paths that lead out of that folder, to a file that is still there, change.
    pub fn with_folder_moved(
        &self,
        files: &dyn Files,
        from: &Path,
        to: &Path,
    ) -> Result<Self, Error> {
        let Ok(within) = self.path().strip_prefix(from) else {
            return Ok(self.clone());
        };
        let path = to.join(within);
        let outward = |written: &str| {
            let target = paths::target(self.path(), written)?;
            let has_stayed = !target.starts_with(from) && files.exists(&target);
            has_stayed.then(|| paths::reference(&path, &target))
        };
        self.relocated(&path, outward)
    }

    fn relocated(
        &self,
        path: &Path,
        replacement: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let rebase = |element: &mut Element| paths::rewrite(element, &replacement);
        match self {
            Self::Map(map) => map.relocated(path, rebase).map(Self::Map),
            Self::Game(game) => Ok(Self::Game(game.with_path(path))),
            Self::World(world) => Ok(world.relocated(path, replacement).into()),
            Self::Plain(file) => Ok(PlainFile::new(path, file.bytes()).into()),
            Self::Removed(_) => Ok(Self::removed(path)),
            Self::Tileset(tileset) => tileset
                .changed(path, rebase)
                .map(Self::Tileset)
                .map_err(|fault| Error::new(path, fault.cause)),
        }
    }
}

from_variants!(Document: Map(Map), Tileset(TilesetFile), Game(GameFile), World(WorldFile), Plain(PlainFile));

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.path() == other.path() && self.has_same_bytes(other)
    }
}
