//! The files that a level uses, each read once and shared by all versions of the level. The rooms
//! of a world take theirs from one more library, which is their shelf.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{FontFile, Image, Tileset};
use crate::class_defaults::ClassDefaults;
use crate::document::{Color, ImageRef, Template, TilesetFile, TilesetRef, TilesetSource};
use crate::edit::{Document, Documents, PlainFile};
use crate::files::{self, Files};
use crate::game_file::GameFile;
use crate::kinds::Kinds;
use crate::{Digest, Error, Problem};

/// A file's last good contents, and why it could not be read the last time, if so.
#[derive(Clone, Debug)]
pub(super) struct Loaded<T> {
    pub value: Option<T>,
    error: Option<Error>,
    /// Whether the file is there but cannot be used.
    refused: bool,
}

impl<T> Loaded<T> {
    fn new(
        files: &dyn Files,
        path: &Path,
        load: impl FnOnce(&dyn Files, &Path) -> Result<T, Error>,
    ) -> Self {
        let (value, error) = match load(files, path) {
            Ok(value) => (Some(value), None),
            Err(error) => (None, Some(error)),
        };
        Self {
            refused: error.is_some() && files.exists(path),
            value,
            error,
        }
    }

    fn reload(&mut self, fresh: Self) {
        let last_good = self.value.take();
        *self = fresh;
        self.value = self.value.take().or(last_good);
    }

    pub fn problem(&self, noun: &str) -> Option<Problem> {
        let message = unreadable(noun, self.error.as_ref()?, self.value.is_some());
        Some(Problem::gap(message).shared())
    }
}

pub(super) fn unreadable(noun: &str, error: &Error, has_last_good: bool) -> String {
    let stand_in = if has_last_good {
        "its last good version"
    } else {
        "a placeholder"
    };
    format!("{error}; {stand_in} stands in for this {noun}")
}

/// A file and its colour key.
type ImageName = (PathBuf, Option<[u8; 4]>);

/// Kinds, and all that they were worked out from.
#[derive(Clone, Debug)]
struct KnownKinds {
    game: Option<GameFile>,
    tile_height: f64,
    kinds: Arc<Kinds>,
}

/// Clones share everything until one of them reads a new file.
#[derive(Clone, Debug)]
pub(super) struct Library {
    pub files: Arc<dyn Files>,
    images: Arc<BTreeMap<ImageName, Image>>,
    fonts: Arc<BTreeMap<PathBuf, Option<FontFile>>>,
    templates: Arc<BTreeMap<PathBuf, Loaded<Template>>>,
    tileset_files: Arc<BTreeMap<PathBuf, Loaded<TilesetFile>>>,
    /// Tilesets that are open for editing, which stand in for their files.
    open: Vec<TilesetFile>,
    /// Likewise, the templates that an edit has changed.
    open_templates: Vec<PlainFile>,
    tilesets: Arc<BTreeMap<PathBuf, Tileset>>,
    /// The tileset embedded in each template that has one, and those embedded in the map.
    embedded: Vec<Tileset>,
    kinds: Vec<KnownKinds>,
    pub class_defaults: Arc<ClassDefaults>,
    /// Where a room gets what it lacks, for as long as it is being built.
    pub shelf: Option<Arc<Mutex<Self>>>,
    /// Grows whenever something that was already handed out may have changed.
    pub generation: u64,
}

impl Library {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self {
            files,
            images: Arc::default(),
            fonts: Arc::default(),
            templates: Arc::default(),
            tileset_files: Arc::default(),
            open: Vec::new(),
            open_templates: Vec::new(),
            tilesets: Arc::default(),
            embedded: Vec::new(),
            kinds: Vec::new(),
            class_defaults: Arc::default(),
            shelf: None,
            generation: 0,
        }
    }

    /// The library of the map or the world at `level`.
    pub fn for_level(files: Arc<dyn Files>, level: &Path) -> Self {
        Self {
            class_defaults: Arc::new(ClassDefaults::find(&*files, level)),
            ..Self::new(files)
        }
    }

    pub fn resolve(&self, referrer: &Path, reference: &str) -> PathBuf {
        files::resolve(&*self.files, referrer, reference)
    }

    fn ask_shelf<T>(&self, question: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let shelf = self.shelf.as_ref()?.lock();
        Some(question(&mut shelf.unwrap_or_else(PoisonError::into_inner)))
    }

    pub fn kinds(
        &mut self,
        game: Option<&GameFile>,
        has_mechanics: bool,
        tile_height: f64,
    ) -> Arc<Kinds> {
        if let Some(kinds) = self.ask_shelf(|shelf| shelf.kinds(game, has_mechanics, tile_height)) {
            return kinds;
        }
        (self.kinds).retain(|known| GameFile::are_same(known.game.as_ref(), game));
        let fits = |known: &&KnownKinds| {
            (known.tile_height, known.kinds.has_mechanics()) == (tile_height, has_mechanics)
        };
        if let Some(known) = self.kinds.iter().find(fits) {
            return known.kinds.clone();
        }
        let kinds = Arc::new(Kinds::new(game, has_mechanics, tile_height));
        self.kinds.push(KnownKinds {
            game: game.cloned(),
            tile_height,
            kinds: kinds.clone(),
        });
        kinds
    }

    /// The image that the file at `referrer` names or holds.
    pub fn image(&mut self, referrer: &Path, named: &ImageRef) -> Image {
        let path = match &named.embedded {
            Some(bytes) => format!("{} (image {})", referrer.display(), Digest::of(bytes)).into(),
            None => self.resolve(referrer, &named.source),
        };
        let name = (path, named.transparent.map(Color::to_rgba));
        if let Some(image) = self.images.get(&name) {
            return image.clone();
        }
        let image = self.ask_shelf(|shelf| shelf.image(referrer, named));
        let image = image.unwrap_or_else(|| match &named.embedded {
            Some(bytes) => Image::embedded(bytes, &name.0, named.transparent),
            None => Image::load_keyed(&*self.files, &name.0, named.transparent),
        });
        Arc::make_mut(&mut self.images).insert(name, image.clone());
        image
    }

    pub fn font(&mut self, path: &Path) -> Option<FontFile> {
        if let Some(font) = self.fonts.get(path) {
            return font.clone();
        }
        let font = self.ask_shelf(|shelf| shelf.font(path));
        let font = font.unwrap_or_else(|| FontFile::load(&*self.files, path).ok());
        Arc::make_mut(&mut self.fonts).insert(path.to_owned(), font.clone());
        font
    }

    pub fn template(&mut self, referrer: &Path, reference: &str) -> Loaded<Template> {
        self.template_at(&self.resolve(referrer, reference))
    }

    fn template_at(&mut self, path: &Path) -> Loaded<Template> {
        if let Some(template) = self.templates.get(path) {
            return template.clone();
        }
        let template = self.ask_shelf(|shelf| shelf.template_at(path));
        let template = template.unwrap_or_else(|| self.read_template(path));
        Arc::make_mut(&mut self.templates).insert(path.to_owned(), template.clone());
        template
    }

    fn read_template(&self, path: &Path) -> Loaded<Template> {
        let open = self.open_templates.iter().find(|open| open.path() == path);
        Loaded::new(&*self.files, path, |files, path| match open {
            Some(open) => Template::parse(open.bytes(), path),
            None => Template::load(files, path),
        })
    }

    /// The tileset that the map or template at `referrer` names or holds.
    pub fn tileset(&mut self, referrer: &Path, reference: &TilesetRef) -> Tileset {
        match &reference.source {
            TilesetSource::External(source) => {
                self.external_tileset(self.resolve(referrer, source))
            }
            TilesetSource::Embedded(file) => {
                if let Some(known) = self.embedded.iter().find(|known| known.is_from(file)) {
                    return known.clone();
                }
                let tileset = Tileset::interpret(file, None, self);
                self.embedded.push(tileset.clone());
                tileset
            }
        }
    }

    pub fn external_tileset(&mut self, path: PathBuf) -> Tileset {
        if let Some(tileset) = self.tilesets.get(&path) {
            return tileset.clone();
        }
        let shared = self.ask_shelf(|shelf| {
            let tileset = shelf.external_tileset(path.clone());
            (tileset, shelf.tileset_files.get(&path).cloned())
        });
        let tileset = if let Some((tileset, file)) = shared {
            Arc::make_mut(&mut self.tileset_files).extend(file.map(|file| (path.clone(), file)));
            for template in tileset.templates() {
                self.template_at(template);
            }
            tileset
        } else if let Some(open) = self.open.iter().find(|open| open.path() == path) {
            Tileset::interpret(&open.clone(), Some(path.clone()), self)
        } else {
            let load = || Loaded::new(&*self.files, &path, TilesetFile::load);
            let known = Arc::make_mut(&mut self.tileset_files).entry(path.clone());
            let file = known.or_insert_with(load).clone();
            let tileset = match &file.value {
                Some(file) => Tileset::interpret(file, Some(path.clone()), self),
                None => Tileset::placeholder(Some(path.clone())),
            };
            tileset.with_problem(file.problem("tileset"))
        };
        Arc::make_mut(&mut self.tilesets).insert(path, tileset.clone());
        tileset
    }

    /// Drops embedded tilesets but for `in_use`, since every edit of one makes another.
    pub fn keep_embedded(&mut self, in_use: impl Fn(&Tileset) -> bool) {
        self.embedded.retain(in_use);
    }

    /// Takes the tilesets and templates that are open in `documents` in place of their files.
    pub fn follow(&mut self, documents: &Documents) {
        self.follow_tilesets(documents);
        let open = Vec::from_iter(documents.iter().filter_map(|document| match document {
            Document::Plain(file) => Some(file.clone()),
            _ => None,
        }));
        let before = std::mem::replace(&mut self.open_templates, open.clone());
        for (these, those) in [(&before, &open), (&open, &before)] {
            for file in these {
                if self.templates.contains_key(file.path())
                    && !those.iter().any(|other| other.is_same(file))
                {
                    Arc::make_mut(&mut self.templates).remove(file.path());
                    self.generation += 1;
                }
            }
        }
    }

    fn follow_tilesets(&mut self, documents: &Documents) {
        let open = documents.iter().filter_map(|document| match document {
            Document::Tileset(tileset) => Some(tileset),
            _ => None,
        });
        let open: Vec<_> = open.cloned().collect();
        let before = std::mem::replace(&mut self.open, open.clone());
        for (these, those) in [(&before, &open), (&open, &before)] {
            for file in these
                .iter()
                .filter(|file| !those.iter().any(|other| other.is_same(file)))
            {
                if self.tilesets.contains_key(file.path()) {
                    Arc::make_mut(&mut self.tilesets).remove(file.path());
                    Arc::make_mut(&mut self.tileset_files).remove(file.path());
                    self.generation += 1;
                }
            }
        }
    }

    /// Forgets all that it has, if any of that is no longer what `shelf` has.
    pub fn keep_up_with(&mut self, shelf: &mut Self) {
        let is_current = Arc::ptr_eq(&self.class_defaults, &shelf.class_defaults)
            && (self.tilesets.iter())
                .all(|(path, own)| shelf.external_tileset(path.clone()).is_same(own))
            && (self.images.iter())
                .all(|(name, own)| shelf.images.get(name).is_some_and(|it| it.is_same(own)))
            && (self.fonts.iter()).all(|(path, own)| {
                shelf.font(path).map(|it| it.digest()) == own.as_ref().map(FontFile::digest)
            })
            && self.templates.iter().all(|(path, own)| {
                let Loaded { value, error, .. } = shelf.template_at(path);
                let values = value.zip(own.value.as_ref());
                error == own.error && values.is_none_or(|(new, old)| new.is_same(old))
            });
        if !is_current {
            *self = Self {
                generation: self.generation + 1,
                class_defaults: shelf.class_defaults.clone(),
                ..Self::new(self.files.clone())
            };
        }
        self.open.clone_from(&shelf.open);
        self.open_templates.clone_from(&shelf.open_templates);
    }

    /// Reads the `changed` files again.
    pub fn reload(&mut self, changed: &[PathBuf]) {
        let changed = BTreeSet::from_iter(changed.iter().map(|path| files::normalize(path)));
        let files = &*self.files;
        // A room has not read its tilesets' images itself.
        let mut used = (self.tilesets.values().flat_map(Tileset::images))
            .any(|image| changed.contains(image.path()));
        for ((path, _), image) in Arc::make_mut(&mut self.images) {
            if changed.contains(path) {
                *image = image.reloaded(files);
                used = true;
            }
        }
        if let Some(project) = (self.class_defaults.project()).filter(|it| changed.contains(*it)) {
            let fresh = ClassDefaults::load(files, project.to_owned());
            if fresh != *self.class_defaults {
                (self.class_defaults, used) = (Arc::new(fresh), true);
            }
        }
        for path in &changed {
            if self.fonts.contains_key(path) {
                Arc::make_mut(&mut self.fonts).remove(path);
                used = true;
            }
            if let Some(mut template) = self.templates.get(path).cloned() {
                template.reload(self.read_template(path));
                Arc::make_mut(&mut self.templates).insert(path.clone(), template);
                used = true;
            }
            if let Some(tileset) = Arc::make_mut(&mut self.tileset_files).get_mut(path) {
                tileset.reload(Loaded::new(files, path, TilesetFile::load));
                used = true;
            }
        }
        if used {
            self.tilesets = Arc::default();
            self.embedded.clear();
            self.generation += 1;
        }
    }

    pub fn templates(&self) -> impl Iterator<Item = (&PathBuf, Option<&Template>)> {
        let templates = self.templates.iter();
        templates.map(|(path, template)| (path, template.value.as_ref()))
    }

    /// The first template or tileset that is there but cannot be read.
    pub fn refusal(&self) -> Option<&Error> {
        let templates = self
            .templates
            .values()
            .map(|file| (file.refused, &file.error));
        let tilesets = self
            .tileset_files
            .values()
            .map(|file| (file.refused, &file.error));
        let mut files = templates.chain(tilesets);
        files.find(|(refused, _)| *refused)?.1.as_ref()
    }

    /// Why the tileset at `path` could not be read.
    pub fn tileset_error(&self, path: &Path) -> Option<&Error> {
        self.tileset_files.get(path)?.error.as_ref()
    }
}
