//! Ways to drive the editor: with no display, and in a real window.

#[path = "../../../../level/tests/common/mod.rs"]
mod common;
pub mod keep;
mod memory;
mod program;
#[path = "../../../../game/tests/player/screen.rs"]
pub mod screen;
mod session;
mod window;

pub use common::{import_corpus, png_from_fn};
pub use memory::Memory;
pub use program::{Ending, as_tiled_exports_it, jumpline, make_read_only, program, write};
pub use session::{Session, map_with};
pub use window::Window;

/// A picture of one colour.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    png_from_fn(width, height, |_, _| [90, 120, 60, 255])
}
