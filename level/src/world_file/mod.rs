//! Tiled's `.world` file, kept over its own text.

mod edit;
mod entry;
mod json;
mod listing;
mod pattern;
mod style;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::value::RawValue;

pub use edit::WorldEdit;
pub(crate) use listing::may_be_a_map;
pub use listing::{Listed, Mention};

use crate::document::limits::exceeded;
use crate::files::{self, Files};
use crate::text::{self, Encoding};
use crate::{Error, Place};
use entry::{Entry, Flaw};
use json::Json;
use pattern::Pattern;

/// The most rooms in a world.
pub const MAX_ROOMS: usize = 10_000;
/// The most patterns in a world.
pub const MAX_PATTERNS: usize = 64;
/// The size of the largest `.world` file.
pub const MAX_WORLD_BYTES: usize = 8 << 20;

const MAPS: &str = "maps";
const PATTERNS: &str = "patterns";
/// What Tiled writes for a world with no maps yet.
const EMPTY: &str = r#"{
    "maps": [
    ],
    "onlyShowAdjacentMaps": false,
    "type": "world"
}
"#;

/// Whether `path` is that of a world, by its extension in any letter case.
pub fn is_world(path: &Path) -> bool {
    files::has_extension(path, "world")
}

/// A `.world` file that keeps its layout, line ends and encoding. Clones share everything.
#[derive(Clone, Debug)]
pub struct WorldFile(Arc<Inner>);

#[derive(Clone, Debug)]
struct Inner {
    path: PathBuf,
    encoding: Encoding,
    /// The white space before and after the root.
    margins: [String; 2],
    root: Json,
    /// One for each element of `maps`.
    entries: Vec<Arc<Entry>>,
    /// One for each element of `patterns`.
    patterns: Arc<Vec<Result<Pattern, Flaw>>>,
}

impl WorldFile {
    /// A world with no rooms, to be saved at `path`.
    pub fn new(path: &Path) -> Self {
        Self::parse(EMPTY.as_bytes(), path).expect("a test reads the empty world")
    }

    /// Reads the file at `path`. No other file is read.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        Self::parse(&files.read(path)?, path)
    }

    /// Reads the bytes of the file at `path`. An entry or a pattern that cannot be used is kept,
    /// and is one of its world's problems.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        if bytes.len() > MAX_WORLD_BYTES {
            let limit = format!("{} MiB", MAX_WORLD_BYTES >> 20);
            return Err(Error::new(path, exceeded("a world's file size", limit)));
        }
        let (text, encoding) = text::decode(bytes, path)?;
        let not_json = |error| crate::json::located(&error, &text, path);
        let own: &RawValue = serde_json::from_str(&text).map_err(not_json)?;
        let margins = [
            &text[..text.len() - text.trim_start().len()],
            &text[text.trim_end().len()..],
        ];
        check_outline(own.get(), path, Place::START.after(margins[0]))?;
        let root = Json::parse(own.get(), 3).map_err(not_json)?;
        let path = files::normalize(path);
        let entries = root.get(MAPS).into_iter().flat_map(Json::items);
        let entries = entries.map(|item| Arc::new(Entry::read(&item.value, &path)));
        Ok(Self(Arc::new(Inner {
            entries: entries.collect(),
            patterns: read_patterns(&root),
            margins: margins.map(String::from),
            path,
            encoding,
            root,
        })))
    }

    /// The bytes to save. Whatever no edit has touched is as it was read.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [before, after] = &self.0.margins;
        let text = format!("{before}{}{after}", self.0.root.text());
        self.0.encoding.encode(&text)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The folder that its rooms' names start from.
    pub fn folder(&self) -> &Path {
        self.path().parent().unwrap_or(Path::new(""))
    }

    /// Whether both are clones of one value.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

fn read_patterns(root: &Json) -> Arc<Vec<Result<Pattern, Flaw>>> {
    let patterns = root.get(PATTERNS).into_iter().flat_map(Json::items);
    Arc::new(patterns.map(|item| Pattern::read(&item.value)).collect())
}

/// Refuses what is not a world, or is past a limit, before any work is spent on its rooms.
fn check_outline(text: &str, path: &Path, start: Place) -> Result<(), Error> {
    let root = Json::parse(text, 1).map_err(|error| Error::new(path, error))?;
    let refuse = |key, cause: &str| Err(Error::new(path, cause).at(root.place_of(key, start)));
    if !matches!(root, Json::Object(_)) {
        return refuse(
            "type",
            "a world must be a JSON object with a list of `maps`",
        );
    }
    let kind = root.get("type").and_then(Json::as_string);
    if let Some(kind) = kind.filter(|kind| !kind.eq_ignore_ascii_case("world")) {
        return refuse(
            "type",
            &format!("its type is \"{kind:.40}\", so this is not a world"),
        );
    }
    for (key, limit) in [(MAPS, MAX_ROOMS), (PATTERNS, MAX_PATTERNS)] {
        let Some(list) = root.get(key) else { continue };
        match serde_json::from_str::<Vec<&RawValue>>(&list.text()) {
            Err(_) => return refuse(key, &format!("`{key}` must be a list")),
            Ok(items) if items.len() <= limit => {}
            Ok(_) if key == MAPS => return refuse(key, too_many_rooms(path).cause()),
            Ok(_) => return refuse(key, &exceeded("the number of patterns", limit)),
        }
    }
    Ok(())
}

fn too_many_rooms(path: &Path) -> Error {
    Error::new(path, exceeded("the number of rooms", MAX_ROOMS))
}
