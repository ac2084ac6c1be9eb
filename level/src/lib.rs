//! Tiled maps as lossless, editable documents, and as levels ready to draw and play.
//!
//! | Module | What it holds |
//! |---|---|
//! | [`document`] | A map, tileset or template just as its file has it. |
//! | [`game_file`] | A game's `game.toml`, with its comments. |
//! | [`edit`] | Changes to those as values, their JSON form, and undo. |
//! | [`automap`] | Tiled's automapping rules, which dress a map. |
//! | [`level`] | A map with its tilesets, templates and images resolved, and the role of each cell and object. |
//! | [`world`] | A Tiled `.world`, and the levels that are its rooms. |
//! | [`vocabulary`] | The roles, modes and properties that mean something to a level. |
//! | [`kinds`], [`formula`] | Named sets of parts, and the conditions and changes that parts are written in. |
//! | [`class_defaults`] | What a Tiled project says that its classes have. |
//! | [`files`], [`text`] | Where bytes come from, and how they are encoded. |
//! | [`spelling`] | The known word that a misspelt one was meant to be. |
//! | `aseprite` | The frames and tags of Aseprite's files. Not on the web. |
//! | `import` | A game made of Tiled's maps or of an LDtk project. Not on the web. |
//! | `save` | The one way that a file is written. Not on the web. |
//! | `tiled_project` | The file that makes Tiled offer a game's classes. Not on the web. |
//!
//! Documents and levels never change, and are cheap to clone. An edit derives new ones that share
//! all that it left alone. Input that cannot be used is an [`Error`], which names the file and the
//! place; what is odd but loads is a [`Problem`].
//!
//! ```
//! use std::sync::Arc;
//!
//! use jumpline_level::edit::{MapEdit, ObjectRef};
//! use jumpline_level::files::Memory;
//! use jumpline_level::level::Level;
//!
//! let tmx = r#"<map width="20" height="10" tilewidth="32" tileheight="32">
//!   <!-- the way in -->
//!   <objectgroup><object id="1" type="spawn" x="48" y="288"><point/></object></objectgroup>
//! </map>"#;
//! let files = Arc::new(Memory::from_iter([("cave.tmx", tmx)]));
//! let level = Level::load(files, "cave.tmx".as_ref(), None)?;
//! assert_eq!(level.spawn(), Some([48.0, 288.0]));
//!
//! let nudge = MapEdit::MoveObject { object: ObjectRef::Id(1), dx: 16.0, dy: 0.0 };
//! let edited = level.with_map(level.map().apply(&nudge)?);
//! assert_eq!(edited.spawn(), Some([64.0, 288.0]));
//!
//! // Saving changes only what was edited.
//! assert_eq!(edited.map().to_bytes(), tmx.replace("48", "64").as_bytes());
//! # Ok::<(), jumpline_level::Error>(())
//! ```

#[cfg(not(target_arch = "wasm32"))]
pub mod aseprite;
pub mod automap;
pub mod class_defaults;
mod digest;
pub mod document;
pub mod edit;
mod error;
pub mod files;
pub mod formula;
pub mod game_file;
#[cfg(not(target_arch = "wasm32"))]
pub mod import;
mod json;
mod key;
pub mod kinds;
pub mod level;
mod problem;
#[cfg(not(target_arch = "wasm32"))]
pub mod save;
pub mod spelling;
pub mod text;
#[cfg(not(target_arch = "wasm32"))]
pub mod tiled_project;
pub mod vocabulary;
pub mod world;
mod world_file;

pub use digest::Digest;
pub use error::{Error, Place};
pub use problem::{Problem, ProblemKind, Severity};
