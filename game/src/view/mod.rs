//! Shows a level in an egui window: the editor's canvas and the game share all of it.

mod blobs;
mod camera;
pub(crate) mod canvas;
mod debug;
mod director;
mod expansion;
mod focus;
pub(crate) mod hud;
mod level_view;
mod mode;
mod nearby;
mod painter;
mod passage;
mod playtest_hud;
mod scene;
mod speech;
pub(crate) mod text_box;
mod zone;

pub use blobs::draw_blobs;
pub use camera::{Camera, Shot};
pub use debug::debug_overlay;
pub use director::Director;
pub use level_view::{LevelView, viewport};
pub use mode::describe_contacts;
pub(crate) use painter::color32;
pub use playtest_hud::hud;
pub use scene::{Scaling, Scene, Shown};
pub use speech::Speech;
pub(crate) use speech::fits_line;
