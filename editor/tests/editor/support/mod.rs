//! Ways to drive the editor: with no display, and in a real window.

#[path = "../../../../game/tests/player/screen.rs"]
mod screen;
mod session;
mod window;

pub use session::{Session, map_with};
pub use window::Window;
