//! The words that mean something to a level: its roles, its modes and its properties.
//!
//! One table describes each property. Reading it, the problems about it, its field in the editor and
//! its row in the manual all come from there. Tuning keys have a table of their own, in the physics.
//!
//! ```
//! use jumpline_level::document::Map;
//! use jumpline_level::vocabulary::TITLE;
//!
//! let tmx = br#"<map width="1" height="1" tilewidth="8" tileheight="8">
//!   <properties><property name="Title" value="Moss"/></properties></map>"#;
//! let map = Map::parse(tmx, "a.tmx".as_ref())?;
//! assert_eq!(TITLE.text(map.properties()), Some("Moss"));
//! # Ok::<(), jumpline_level::Error>(())
//! ```

mod definition;
mod mode;
mod role;
mod table;

pub use definition::{Definition, Owner, Takes, Unit};
pub use mode::Mode;
pub use role::Role;
pub(crate) use role::same_name;
pub use table::*;
