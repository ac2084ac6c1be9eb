//! Ways to drive the editor: with no display, and in a real window.

mod session;
mod window;

pub use session::{Session, map_with};
pub use window::Window;
