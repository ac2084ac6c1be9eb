//! Lengths, points, rectangles and shapes, all in whole units. Y points down.

mod length;
mod polygon;
mod rect;
mod shape;
mod trapezoid;
mod vec2;

pub use length::{Length, Ratio, TICKS_PER_SECOND};
pub use rect::Rect;
pub(crate) use rect::Span;
pub(crate) use shape::Pieces;
pub use shape::Shape;
pub use trapezoid::SlopeLimit;
pub(crate) use trapezoid::{Face, Trapezoid, WHOLE_MOVE};
pub(crate) use vec2::{Axis, Direction};
pub use vec2::{Side, Vec2};
