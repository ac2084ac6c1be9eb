//! The files that are open for editing.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Change, Created, Document, Edit, EditError};
use crate::Error;
use crate::document::xml::{Envelope, Fault};
use crate::document::{Map, TilesetFile, require_xml};
use crate::files::{Files, normalize, resolve};
use crate::game_file::GameFile;
use crate::world_file::WorldFile;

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

    /// Every open world, in order of path.
    pub fn worlds(&self) -> impl Iterator<Item = &WorldFile> {
        self.iter().filter_map(|document| match document {
            Document::World(world) => Some(world),
            _ => None,
        })
    }

    /// The documents whose files saving will make or remove.
    pub(crate) fn coming_and_going(&self) -> impl Iterator<Item = &Document> {
        self.iter().filter(|document| {
            let has_file = (self.saved.get(document.path())).is_some_and(|it| !it.is_removed());
            has_file == document.is_removed()
        })
    }

    /// The world at `path`: as edited if it is open, or else as its file has it.
    pub fn current_world(&self, path: &Path) -> Result<WorldFile, Error> {
        let open = self.world(path).cloned();
        open.map_or_else(|| WorldFile::load(&*self.files, path), Ok)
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
        let bytes = files.read(&path)?;
        #[cfg(not(target_arch = "wasm32"))]
        if crate::aseprite::is_aseprite(&bytes) {
            let file = crate::aseprite::Aseprite::parse(&bytes);
            return file.map(|it| it.size()).map_err(|it| Error::new(path, it));
        }
        let reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format();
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
        if !matches!(change, Change::Remove) {
            require_xml(file)?;
        }
        if let Change::NewTileset(tileset) = change {
            if self.get(file).is_some() || self.files.exists(file) {
                return Err(Error::new(file, "there is a file of this name already"));
            }
            let read = |element| TilesetFile::read(file, Envelope::default(), element);
            self.insert_unsaved(tileset.element().and_then(read).map_err(refusal)?);
            return Ok(());
        }
        match change {
            Change::Create(document) => return self.create(file, document),
            Change::Replace(document) => return self.replace(file, document),
            Change::Rename { to } => return self.rename_file(file, to),
            Change::Remove => return self.open(file).map(drop).map(|()| self.remove_file(file)),
            _ => self.open(file)?,
        };
        // Taken out, a map that only this draft holds is changed in place by each further edit.
        let path = normalize(file);
        let edited = match (Arc::make_mut(&mut self.current).remove(&path), change) {
            (Some(Document::Map(mut map)), Change::Map(edit)) => {
                let size = map.size_in_pixels();
                edit.apply(&mut map, self, created).map_err(refusal)?;
                if map.size_in_pixels() != size {
                    self.follow_size(&map)?;
                }
                Document::Map(map)
            }
            (Some(Document::Tileset(old)), Change::Tileset(edit)) => Document::Tileset(
                old.changed(&path, |element| edit.apply(element))
                    .map_err(refusal)?,
            ),
            (Some(Document::Game(game)), Change::Game(edit)) => Document::Game(game.apply(edit)?),
            (Some(Document::World(world)), Change::World(edit)) => world.apply(edit)?.into(),
            (Some(Document::Plain(template)), Change::TemplateProperty(property)) => {
                template.with_template_property(property)?.into()
            }
            (Some(Document::Removed(_)), _) => {
                return Err(Error::new(file, "this file has been renamed or removed"));
            }
            _ => return Err(Error::new(file, "this edit is for another kind of file")),
        };
        Arc::make_mut(&mut self.current).insert(path, edited);
        Ok(())
    }
}

/// The files as they will be once all is saved.
impl Files for Documents {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        match self.get(path) {
            Some(Document::Removed(_)) => Err(Error::new(path, "file not found")),
            Some(open) => Ok(open.to_bytes()),
            None => self.files.read(path),
        }
    }

    fn exists(&self, path: &Path) -> bool {
        self.will_exist(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        self.files.names_in(folder)
    }
}
