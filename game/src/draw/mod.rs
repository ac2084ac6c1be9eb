//! What a level looks like, as a [`DrawList`] that the editor, the game and a PNG all paint.
//!
//! Nothing here knows about windows, and nothing here changes the game's state.

mod artist;
mod bursts;
mod cast;
mod cell_range;
mod color;
mod effects;
mod image_layer;
mod kind;
mod layer_pass;
mod lettering;
mod list;
mod moment;
mod objects;
mod pages;
pub mod palette;
mod player;
mod pose;
mod prompt;
mod raster;
mod render;
mod shots;
mod showing;
mod sprites;
mod stand_ins;
mod swatch;
mod texture;
mod tile_layer;
mod tile_look;
mod viewport;

use jumpline_level::level::{Bounds, Point};
use jumpline_physics::Rect;

pub(crate) use artist::{Artist, has_blended_layers, needs_pixels};
pub use color::Color;
pub use effects::Effects;
pub(crate) use kind::{draw_kind, lone_frame};
pub(crate) use lettering::Label;
pub(crate) use list::{Block, Circle, Item, Pen, Sprite};
pub use list::{Depth, DrawList};
pub use moment::Moment;
pub(crate) use moment::Play;
pub(crate) use objects::signs;
pub(crate) use player::draw_player;
pub(crate) use raster::Rasterizer;
pub use render::{MAX_RENDER_PIXELS, RenderOptions, picture_frame, render, thumbnail};
pub(crate) use texture::{Texels, Texture, TextureKey};
pub(crate) use tile_look::{TileLook, TileLooks};
pub use viewport::{Pixel, Viewport};

/// A rectangle of the physics, in map pixels.
pub(crate) fn area(rect: Rect) -> Bounds {
    let [x, y, width, height] = rect.px();
    Bounds::new(x, y, width, height)
}

/// An area in map pixels, as a rectangle of the physics.
pub(crate) fn rect(area: Bounds) -> Rect {
    Rect::from_px(area.min[0], area.min[1], area.width(), area.height())
}

/// The point a `share` of the way from one to another.
pub(crate) fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

pub(crate) fn moved(point: Point, by: Point) -> Point {
    [point[0] + by[0], point[1] + by[1]]
}
