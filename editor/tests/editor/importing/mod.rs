//! Games made of other editors' files.

mod corpus;
mod ldtk;
mod project;
mod tiled;

use std::path::Path;
use std::sync::Arc;

use jumpline_level::files::Disk;
use jumpline_level::level::Level;

fn load(path: impl AsRef<Path>) -> Level {
    Level::load(Arc::new(Disk), path.as_ref(), None).unwrap()
}
