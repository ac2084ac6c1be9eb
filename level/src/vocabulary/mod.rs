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
mod part;
mod role;
mod table;

pub use definition::{Definition, Owner, Takes, Unit};
pub use mode::Mode;
pub use part::Part;
pub use role::Role;
pub(crate) use role::same_name;
pub use table::*;

/// The value of the mark `jumpline` that gives a map the words for mechanics.
pub const FORMAT: u32 = 2;

/// The property called `name`, in any letter case.
pub fn definition(name: &str) -> Option<&'static Definition> {
    (PROPERTIES.iter().copied()).find(|known| known.name.eq_ignore_ascii_case(name))
}

/// The name of the object that a `to` leads to.
pub fn target_name(to: &str) -> &str {
    to.split_once('#').map_or(to, |(_, name)| name).trim()
}

/// The room that a `to` leads to, as written, unless it stays in its own.
pub fn target_file(to: &str) -> Option<&str> {
    Some(to.split_once('#')?.0.trim()).filter(|file| !file.is_empty())
}

/// Refuses a mark that only a later release knows.
pub(crate) fn check_format(format: f64) -> Result<(), String> {
    if format > FORMAT.into() {
        return Err(format!(
            "`jumpline = {format}` needs a later release of Jumpline; this one reads up to {FORMAT}"
        ));
    }
    Ok(())
}
