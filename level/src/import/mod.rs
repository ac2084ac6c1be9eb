//! Makes a game of Tiled's maps, in either format, or of an LDtk project.
//!
//! An import only reads. It gives every file of the new game, for the caller to write all or none.
//!
//! ```
//! use std::sync::Arc;
//! use jumpline_level::files::Memory;
//! use jumpline_level::import::Import;
//!
//! let json = r#"{"width": 20, "height": 10, "tilewidth": 16, "tileheight": 16, "layers": []}"#;
//! let files = Arc::new(Memory::from_iter([("cave.tmj", json)]));
//! let import = Import::read(files, &["cave.tmj".into()], "new".as_ref(), &[])?;
//! assert_eq!(import.game.levels(), ["levels/cave.tmx"]);
//! # Ok::<(), jumpline_level::Error>(())
//! ```

mod draft;
mod ldtk;
mod tiled;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Error;
use crate::files::{Files, Memory, has_extension};
use crate::game_file::GameFile;
use draft::Draft;

/// The extensions of the files that can be imported.
pub const EXTENSIONS: &[&str] = &["ldtk", "tmj", "json", "tmx", "world"];

/// A game that has been made of other editors' files, and has not been written yet.
#[derive(Debug)]
#[non_exhaustive]
pub struct Import {
    /// Its `game.toml`.
    pub game: GameFile,
    /// All its other files.
    pub files: Memory,
    /// How many of those are maps.
    pub maps: usize,
    /// What could not be carried over, a sentence each.
    pub left_out: Vec<String>,
    /// What was carried over in another form, a sentence each.
    pub changed: Vec<String>,
}

impl Import {
    /// The game in `folder` that `sources` make: one LDtk project, or any number of Tiled's maps and
    /// worlds. An LDtk level's field gets another name if its own is among `tuning_keys`.
    pub fn read(
        files: Arc<dyn Files>,
        sources: &[PathBuf],
        folder: &Path,
        tuning_keys: &[&str],
    ) -> Result<Self, Error> {
        let project = sources.iter().find(|source| is_ldtk(&*files, source));
        let mut draft = Draft::new(files, folder);
        let game = match (project, sources) {
            (_, []) => Err(Error::new(folder, "there is nothing to import")),
            (Some(project), [_]) => ldtk::import(project, &mut draft, tuning_keys),
            (Some(project), _) => Err(Error::new(project, "import an LDtk project by itself")),
            (None, _) => tiled::import(sources, &mut draft),
        }?;
        Ok(draft.finish(game))
    }
}

/// Whether `path` is an LDtk project. Before release 0.6, LDtk named those `.json`.
pub fn is_ldtk(files: &dyn Files, path: &Path) -> bool {
    #[derive(serde::Deserialize)]
    struct Outline {
        defs: Option<serde::de::IgnoredAny>,
    }
    let has_definitions = || {
        let bytes = files.read(path).ok()?;
        let (text, _) = crate::text::decode(&bytes, path).ok()?;
        serde_json::from_str::<Outline>(&text).ok()?.defs
    };
    has_extension(path, "ldtk") || has_extension(path, "json") && has_definitions().is_some()
}
