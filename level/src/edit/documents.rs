//! The files that are open for editing.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Change, Created, Edit, EditError};
use crate::Error;
use crate::document::keyword::from_variants;
use crate::document::xml::{Element, Envelope, Fault};
use crate::document::{Map, TilesetFile, paths};
use crate::files::{Files, has_extension, normalize, resolve};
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
}

impl Document {
    /// Reads a `.tsx` as a tileset, a `.toml` as a game, a `.world` as a world, and any other file
    /// as a map.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        match path {
            _ if has_extension(path, "tsx") => TilesetFile::parse(bytes, path).map(Self::Tileset),
            _ if has_extension(path, "toml") => GameFile::parse(bytes, path).map(Self::Game),
            _ if is_world(path) => WorldFile::parse(bytes, path).map(Self::World),
            _ => Map::parse(bytes, path).map(Self::Map),
        }
    }

    /// The file that it belongs in.
    pub fn path(&self) -> &Path {
        match self {
            Self::Map(map) => map.path(),
            Self::Tileset(tileset) => tileset.path(),
            Self::Game(game) => game.path(),
            Self::World(world) => world.path(),
        }
    }

    /// The bytes of that file.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Map(map) => map.to_bytes(),
            Self::Tileset(tileset) => tileset.to_bytes(),
            Self::Game(game) => game.to_bytes(),
            Self::World(world) => world.to_bytes(),
        }
    }

    /// Whether this is `other` or an unchanged copy of it.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Map(a), Self::Map(b)) => a.is_same(b),
            (Self::Tileset(a), Self::Tileset(b)) => a.is_same(b),
            (Self::Game(a), Self::Game(b)) => a.is_same(b),
            (Self::World(a), Self::World(b)) => a.is_same(b),
            _ => false,
        }
    }

    /// The document as it must read in the file at `path`. The relative paths in a map or a
    /// tileset keep their meaning. A game's stay as they are, since it moves with its folder.
    pub fn moved_to(&self, path: &Path) -> Result<Self, Error> {
        if normalize(path) == normalize(self.path()) {
            return Ok(self.clone());
        }
        self.relocated(path, paths::rebase(self.path(), path))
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
        self.relocated(&path, |element| paths::rewrite(element, &outward))
    }

    fn relocated(
        &self,
        path: &Path,
        rebase: impl Fn(&mut Element) -> Result<(), Fault>,
    ) -> Result<Self, Error> {
        match self {
            Self::Map(map) => map.relocated(path, rebase).map(Self::Map),
            Self::Game(game) => Ok(Self::Game(game.with_path(path))),
            Self::World(world) => WorldFile::parse(&world.to_bytes(), path).map(Self::World),
            Self::Tileset(tileset) => tileset
                .changed(path, rebase)
                .map(Self::Tileset)
                .map_err(|fault| Error::new(path, fault.cause)),
        }
    }
}

from_variants!(Document: Map(Map), Tileset(TilesetFile), Game(GameFile), World(WorldFile));

/// Open documents by path, each beside the version that its file holds. Cloning this is cheap.
#[derive(Clone, Debug)]
pub struct Documents {
    files: Arc<dyn Files>,
    current: Arc<BTreeMap<PathBuf, Document>>,
    pub(super) saved: Arc<BTreeMap<PathBuf, Document>>,
    /// Files that have gone from the disk since they held their saved version.
    missing: Arc<BTreeSet<PathBuf>>,
}

impl Documents {
    /// No documents yet. They will be read from `files`.
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self {
            files,
            current: Arc::default(),
            saved: Arc::default(),
            missing: Arc::default(),
        }
    }

    /// Where documents are read from.
    pub fn files(&self) -> &Arc<dyn Files> {
        &self.files
    }

    /// The document at `path`, which is read unless it is open already.
    pub fn open(&mut self, path: &Path) -> Result<&Document, Error> {
        self.open_as(path, |files, path| {
            Document::parse(&files.read(path)?, path)
        })
    }

    /// [`Self::open`] for a map, whatever its file is called.
    pub fn open_map(&mut self, path: &Path) -> Result<&Map, Error> {
        match self.open_as(path, |files, path| {
            Map::load(files, path).map(Document::Map)
        })? {
            Document::Map(map) => Ok(map),
            _ => Err(Error::new(path, "this is not a map")),
        }
    }

    fn open_as(
        &mut self,
        path: &Path,
        load: fn(&dyn Files, &Path) -> Result<Document, Error>,
    ) -> Result<&Document, Error> {
        if self.get(path).is_none() {
            self.insert_saved(load(&*self.files, path)?);
        }
        self.get(path)
            .ok_or_else(|| Error::new(path, "the file is not open"))
    }

    /// Adds or replaces a document that is just as its file has it.
    pub fn insert_saved(&mut self, document: impl Into<Document>) {
        let document = document.into();
        self.mark_saved(document.clone());
        self.insert_unsaved(document);
    }

    /// Adds or replaces a document, and leaves what is known of its file alone.
    pub fn insert_unsaved(&mut self, document: impl Into<Document>) {
        let document = document.into();
        Arc::make_mut(&mut self.current).insert(normalize(document.path()), document);
    }

    /// Notes that `document` is what its file now holds.
    pub fn mark_saved(&mut self, document: Document) {
        let path = normalize(document.path());
        Arc::make_mut(&mut self.missing).remove(&path);
        Arc::make_mut(&mut self.saved).insert(path, document);
    }

    /// Notes that the file at `path` is gone, so that its document is unsaved until it is back.
    pub fn mark_missing(&mut self, path: &Path) {
        Arc::make_mut(&mut self.missing).insert(normalize(path));
    }

    /// Whether the file at `path` has been [found gone](Self::mark_missing).
    pub fn is_missing(&self, path: &Path) -> bool {
        self.missing.contains(&normalize(path))
    }

    /// Takes a document away, but remembers what its file holds, in case it comes back.
    pub(super) fn withdraw(&mut self, path: &Path) {
        Arc::make_mut(&mut self.current).remove(&normalize(path));
    }

    /// Forgets a document, with any unsaved changes.
    pub fn close(&mut self, path: &Path) {
        self.withdraw(path);
        Arc::make_mut(&mut self.saved).remove(&normalize(path));
        Arc::make_mut(&mut self.missing).remove(&normalize(path));
    }

    /// Gives a document another path, as [`Document::moved_to`] does. It is unsaved there.
    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<(), Error> {
        if let Some(moved) = self
            .get(from)
            .map(|document| document.moved_to(to))
            .transpose()?
        {
            self.close(from);
            self.insert_unsaved(moved);
        }
        Ok(())
    }

    /// The open document at `path`.
    pub fn get(&self, path: &Path) -> Option<&Document> {
        self.current.get(&normalize(path))
    }

    /// The open map at `path`.
    pub fn map(&self, path: &Path) -> Option<&Map> {
        match self.get(path)? {
            Document::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The open tileset at `path`.
    pub fn tileset(&self, path: &Path) -> Option<&TilesetFile> {
        match self.get(path)? {
            Document::Tileset(tileset) => Some(tileset),
            _ => None,
        }
    }

    /// The open game at `path`.
    pub fn game(&self, path: &Path) -> Option<&GameFile> {
        match self.get(path)? {
            Document::Game(game) => Some(game),
            _ => None,
        }
    }

    /// The open world at `path`.
    pub fn world(&self, path: &Path) -> Option<&WorldFile> {
        match self.get(path)? {
            Document::World(world) => Some(world),
            _ => None,
        }
    }

    /// Every open map, in order of path.
    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        self.iter().filter_map(|document| match document {
            Document::Map(map) => Some(map),
            _ => None,
        })
    }

    /// The paths of the documents that have no file yet.
    pub(crate) fn never_saved(&self) -> impl Iterator<Item = &Path> {
        let paths = self.current.keys().map(PathBuf::as_path);
        paths.filter(|path| !self.saved.contains_key(*path))
    }

    /// The tileset at `path`: as edited if it is open, or else as its file has it.
    pub fn current_tileset(&self, path: &Path) -> Result<TilesetFile, Error> {
        let open = self.tileset(path).cloned();
        open.map_or_else(|| TilesetFile::load(&*self.files, path), Ok)
    }

    /// The game at `path`: as edited if it is open, or else as its file has it.
    pub fn current_game(&self, path: &Path) -> Result<GameFile, Error> {
        let open = self.game(path).cloned();
        open.map_or_else(|| GameFile::load(&*self.files, path), Ok)
    }

    /// Every open document, in order of path.
    pub fn iter(&self) -> impl Iterator<Item = &Document> {
        self.current.values()
    }

    /// What the file at `path` held when it was last read or written.
    pub fn saved(&self, path: &Path) -> Option<&Document> {
        self.saved.get(&normalize(path))
    }

    /// The saved version if that has the same bytes as `version`, so that it counts as saved.
    pub fn as_saved_if_equal(&self, version: Document) -> Document {
        let saved = self.saved(version.path());
        let equal = saved.filter(|saved| saved.has_same_bytes(&version));
        equal.cloned().unwrap_or(version)
    }

    /// Whether the document at `path` is not as its file has it: it is edited, or the file is gone.
    pub fn is_modified(&self, path: &Path) -> bool {
        self.is_edited(path) || self.is_missing(path) && self.get(path).is_some()
    }

    /// Whether the document at `path` has unsaved changes. Undoing them all makes it clean again.
    pub fn is_edited(&self, path: &Path) -> bool {
        self.get(path).is_some_and(|document| {
            !self
                .saved(path)
                .is_some_and(|saved| saved.is_same(document))
        })
    }

    /// The documents with unsaved changes.
    pub fn modified(&self) -> impl Iterator<Item = &Document> {
        self.iter()
            .filter(|document| self.is_modified(document.path()))
    }

    /// The size of the image that the file `referrer` names as `source`.
    pub(super) fn image_size(&self, referrer: &Path, source: &str) -> Result<[u32; 2], Error> {
        let files = &*self.files;
        let path = resolve(files, referrer, source);
        let reader = image::ImageReader::new(Cursor::new(files.read(&path)?)).with_guessed_format();
        let size = reader
            .map_err(image::ImageError::from)
            .and_then(image::ImageReader::into_dimensions);
        size.map(Into::into)
            .map_err(|error| Error::new(path, error))
    }

    /// Applies all of `edits`, or if one is refused, none. Files are opened as they are needed.
    pub fn apply(&mut self, edits: &[Edit]) -> Result<Created, EditError> {
        let (mut draft, mut created) = (self.clone(), Created::default());
        for (index, edit) in edits.iter().enumerate() {
            draft
                .apply_one(edit, &mut created)
                .map_err(|error| EditError { index, error })?;
        }
        *self = draft;
        Ok(created)
    }

    /// After an error, the documents may be half changed and must be dropped.
    pub(super) fn apply_one(
        &mut self,
        Edit { file, change }: &Edit,
        created: &mut Created,
    ) -> Result<(), Error> {
        let refusal = |fault: Fault| Error::new(file, fault.cause);
        if let Change::NewTileset(tileset) = change {
            if self.get(file).is_some() || self.files.exists(file) {
                return Err(Error::new(file, "there is a file of this name already"));
            }
            let read = |element| TilesetFile::read(file, Envelope::default(), element);
            self.insert_unsaved(tileset.element().and_then(read).map_err(refusal)?);
            return Ok(());
        }
        self.open(file)?;
        // Taken out, a map that only this draft holds is changed in place by each further edit.
        let path = normalize(file);
        let edited = match (Arc::make_mut(&mut self.current).remove(&path), change) {
            (Some(Document::Map(mut map)), Change::Map(edit)) => {
                edit.apply(&mut map, self, created).map_err(refusal)?;
                Document::Map(map)
            }
            (Some(Document::Tileset(old)), Change::Tileset(edit)) => Document::Tileset(
                old.changed(&path, |element| edit.apply(element))
                    .map_err(refusal)?,
            ),
            (Some(Document::Game(game)), Change::Game(edit)) => Document::Game(game.apply(edit)?),
            _ => return Err(Error::new(file, "this edit is for another kind of file")),
        };
        Arc::make_mut(&mut self.current).insert(path, edited);
        Ok(())
    }
}
