//! A game's `game.toml`: its title, levels, tuning and rules.
//!
//! ```
//! use jumpline_level::game_file::{GameEdit, GameFile};
//!
//! let game = GameFile::parse(b"title = 'Caves' # for now\n", "game.toml".as_ref())?;
//! let game = game.apply(&GameEdit::SetTitle { title: "Deep".into() })?;
//! assert_eq!(game.to_bytes(), b"title = \"Deep\" # for now\n");
//! # Ok::<(), jumpline_level::Error>(())
//! ```

mod edit;
mod find;
pub mod keys;
mod layout;
mod mechanics;
mod merge;
mod read;
mod renaming;
mod rule;
mod spelling;
mod values;
mod words;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use edit::{GameEdit, Scalar};
pub use keys::{Key, KeyGroup, KeyType, KeyValue};
pub use mechanics::{FlagTable, KindTable, Lasts};
pub use rule::{Rule, TileIds};
pub use words::Word;

use crate::files::{self, Files};
use crate::text::{self, Encoding};
use crate::{Error, Problem};
use read::Contents;

/// The name of the file that makes a folder a game.
pub const FILE_NAME: &str = "game.toml";

/// A `game.toml` that keeps its comments, line ends and encoding. Clones share everything.
#[derive(Clone, Debug)]
pub struct GameFile(Arc<Inner>);

#[derive(Clone, Debug)]
struct Inner {
    path: PathBuf,
    text: String,
    encoding: Encoding,
    contents: Contents,
}

/// One line of the `[tuning]` or `[sounds]` table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The key, in lower case.
    pub key: String,
    /// The value as text, without quotes: `1500`, `true`, `classic`.
    pub value: String,
    /// The line that it is on, counted from 1.
    pub line: usize,
}

impl GameFile {
    /// A game with no levels, to be saved at `path`.
    pub fn new(path: impl Into<PathBuf>, title: &str) -> Self {
        Self(Arc::new(Inner {
            path: path.into(),
            text: format!("title = {}\nlevels = []\n", toml_edit::Value::from(title)),
            encoding: Encoding::default(),
            contents: Contents {
                title: Some(title.to_owned()),
                values: [("title".to_owned(), KeyValue::Text(title.to_owned()))].into(),
                ..Contents::default()
            },
        }))
    }

    /// Reads the bytes of the file at `path`. Keys may be in any letter case.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let (text, encoding) = text::decode(bytes, path)?;
        Self::from_text(text.into_owned(), encoding, path)
    }

    /// Reads the file at `path`.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        Self::parse(&files.read(path)?, path)
    }

    fn from_text(text: String, encoding: Encoding, path: &Path) -> Result<Self, Error> {
        Ok(Self(Arc::new(Inner {
            contents: read::contents(&text, path)?,
            path: files::normalize(path),
            text,
            encoding,
        })))
    }

    /// The file after one change. Every other line stays byte for byte.
    pub fn apply(&self, edit: &GameEdit) -> Result<Self, Error> {
        let text = edit
            .applied_to(&self.0.text)
            .map_err(|cause| Error::new(self.path(), cause))?;
        if text == self.0.text {
            return Ok(self.clone());
        }
        Self::from_text(text, self.0.encoding, self.path())
    }

    /// The same text, to be saved somewhere else.
    #[must_use]
    pub(crate) fn with_path(&self, path: impl Into<PathBuf>) -> Self {
        Self(Arc::new(Inner {
            path: path.into(),
            ..(*self.0).clone()
        }))
    }

    /// The bytes to save.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.encoding.encode(&self.0.text)
    }

    /// Whether both are clones of one value.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// As [`is_same`](Self::is_same), where there may be no game.
    pub(crate) fn are_same(one: Option<&Self>, other: Option<&Self>) -> bool {
        one.map(|game| Arc::as_ptr(&game.0)) == other.map(|game| Arc::as_ptr(&game.0))
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The file that a path written in this one means.
    pub fn resolve(&self, files: &dyn Files, reference: &str) -> PathBuf {
        files::resolve(files, self.path(), reference)
    }

    /// The game's name, as players see it.
    pub fn title(&self) -> Option<&str> {
        self.0.contents.title.as_deref()
    }

    /// The name under which progress is saved, where that is not the title.
    pub fn id(&self) -> Option<&str> {
        self.0.contents.id.as_deref()
    }

    /// The text on the last screen.
    pub fn ending(&self) -> Option<&str> {
        self.0.contents.ending.as_deref()
    }

    /// The window's icon, as written.
    pub fn icon(&self) -> Option<&str> {
        self.0.contents.icon.as_deref()
    }

    /// The music of menus, and of levels that have none of their own, as written.
    pub fn music(&self) -> Option<&str> {
        self.0.contents.music.as_deref()
    }

    /// The map that is drawn behind menus, as written.
    pub fn backdrop(&self) -> Option<&str> {
        self.0.contents.backdrop.as_deref()
    }

    /// The tileset with the player's animations, as written.
    pub fn player_tileset(&self) -> Option<&str> {
        self.0.contents.player_tileset.as_deref()
    }

    /// The levels in playing order, as written.
    pub fn levels(&self) -> &[String] {
        &self.0.contents.levels
    }

    /// The files of the levels, in playing order.
    pub fn level_paths(&self, files: &dyn Files) -> Vec<PathBuf> {
        let paths = self.levels().iter();
        paths.map(|level| self.resolve(files, level)).collect()
    }

    /// The paths that `level`, as it is written in the list, had before it was renamed.
    /// Another level may have taken one of them since.
    pub fn former_paths<'a>(&'a self, level: &'a str) -> impl Iterator<Item = &'a str> {
        let renames = self.0.contents.renamed.iter();
        renames.filter_map(move |(former, present)| (present == level).then_some(&**former))
    }

    /// Each former path in `[renamed]`, with the present one, as they are written.
    pub fn renames(&self) -> &[(String, String)] {
        &self.0.contents.renamed
    }

    /// The folders outside the game's own from which an export may ship files, as written.
    pub fn allowed_folders(&self) -> &[String] {
        &self.0.contents.allowed_folders
    }

    /// The `[tuning]` table.
    pub fn tuning(&self) -> &[Setting] {
        &self.0.contents.tuning
    }

    /// The `[sounds]` table: a path for each event.
    pub fn sounds(&self) -> &[Setting] {
        &self.0.contents.sounds
    }

    /// The `[sprites]` table: the path of a tileset for each kind that has one.
    pub fn sprites(&self) -> &[Setting] {
        &self.0.contents.sprites
    }

    /// The sound for one event, as written.
    pub fn sound(&self, event: &str) -> Option<&str> {
        let mut sounds = self.sounds().iter();
        let sound = sounds.find(|sound| sound.key.eq_ignore_ascii_case(event))?;
        Some(&sound.value)
    }

    /// The value of the mark `jumpline`, which is 1 where there is none.
    pub fn format(&self) -> u32 {
        self.0.contents.format.max(1)
    }

    /// The game's own kinds.
    pub fn kinds(&self) -> &[KindTable] {
        &self.0.contents.kinds
    }

    /// The flags that it says something of.
    pub fn flags(&self) -> &[FlagTable] {
        &self.0.contents.flags
    }

    /// The rules for roles. The first that matches wins.
    pub fn rules(&self) -> &[Rule] {
        &self.0.contents.rules
    }

    /// Errors about keys that mean nothing to the game.
    pub fn problems(&self) -> &[Problem] {
        &self.0.contents.problems
    }
}
