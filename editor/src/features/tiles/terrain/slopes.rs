//! Ground that is placed by hand, such as a slope, and how terrain runs into it.

use image::imageops::crop_imm;
use image::{GenericImageView, Pixel};
use jumpline_level::level::{Outline, Picture, Role, Tile};

use super::marks::{self, AROUND};
use crate::features::tiles::roles;

/// Whether a tile that is in no terrain is ground all the same.
pub fn is_ground(tile: &Tile) -> bool {
    match roles::stated(tile.properties()) {
        Some(role) => role == Role::Solid,
        None => tile.shapes().iter().any(|shape| !shape.one_way),
    }
}

pub fn is_slope(tile: &Tile) -> bool {
    let mut shapes = tile.shapes().iter();
    is_ground(tile) && shapes.any(|shape| matches!(shape.outline, Outline::Polygon(_)))
}

/// The edges and corners that a tile's shapes reach. An edge counts if they cover its middle.
pub fn reach(tile: &Tile) -> [bool; 8] {
    /// Shapes that are drawn by hand miss the edge of their tile by this share of it.
    const SLACK: f64 = 1.0 / 16.0;
    let size = tile.size();
    AROUND.map(|way| {
        let point = [0, 1].map(|axis| f64::from(way[axis] + 1) / 2.0 * size[axis]);
        let mut shapes = tile.shapes().iter();
        tile.shapes().is_empty() || shapes.any(|it| it.outline.contains(point, SLACK * size[0]))
    })
}

/// The tile below a slope in its sheet, if the slope's picture carries on into it.
pub fn base_of(slope: &Tile) -> Option<Tile> {
    let tileset = slope.tileset();
    let is_floor = is_slope(slope) && reach(slope)[marks::BOTTOM] && tileset.columns() > 0;
    let base = tileset.tile(slope.id().checked_add(tileset.columns())?)?;
    let is_plain = base.shapes().is_empty()
        && roles::stated(base.properties()).is_none_or(|role| role == Role::Solid);
    (is_floor && is_plain && is_seamless(slope.picture()?, base.picture()?)?).then_some(base)
}

/// The slope that `base` is the [base of](base_of).
pub fn slope_on(base: &Tile) -> Option<Tile> {
    let tileset = base.tileset();
    let slope = tileset.tile(base.id().checked_sub(tileset.columns())?)?;
    base_of(&slope).map(|_| slope)
}

/// Whether a picture has no holes.
pub fn is_opaque(picture: Picture<'_>) -> bool {
    let [x, y, width, height] = picture.rect;
    picture.image.pixels().is_some_and(|pixels| {
        let part = crop_imm(pixels, x, y, width, height);
        part.pixels().all(|(_, _, pixel)| pixel.alpha() == u8::MAX)
    })
}

/// The mean red, green and blue of one row of a picture.
fn mean_color(picture: Picture<'_>, row: u32) -> Option<[u64; 3]> {
    let [x, y, width, _] = picture.rect;
    let row = crop_imm(picture.image.pixels()?, x, y + row, width, 1);
    Some([0, 1, 2].map(|channel| {
        let sum: u64 = row.pixels().map(|(_, _, it)| u64::from(it[channel])).sum();
        sum / u64::from(width.max(1))
    }))
}

/// Whether the lower picture has no holes, and begins in about the colour that the upper ends in.
fn is_seamless(upper: Picture<'_>, lower: Picture<'_>) -> Option<bool> {
    const MOST_APART: u64 = 32;
    let [end, start] = [
        mean_color(upper, upper.rect[3].checked_sub(1)?)?,
        mean_color(lower, 0)?,
    ];
    let is_near = (0..3).all(|channel| end[channel].abs_diff(start[channel]) <= MOST_APART);
    Some(is_near && is_opaque(lower))
}
