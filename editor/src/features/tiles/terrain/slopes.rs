//! Ground that is placed by hand, such as a slope, and how terrain runs into it.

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

/// Whether the lower picture has no holes, and begins in about the colour that the upper ends in.
fn is_seamless(upper: Picture<'_>, lower: Picture<'_>) -> Option<bool> {
    const MOST_APART: u64 = 32;
    let pixels = lower.image.pixels()?;
    let part = |[x, y, width, height]: [u32; 4]| {
        let part = image::imageops::crop_imm(pixels, x, y, width, height);
        Vec::from_iter(part.pixels().map(|(_, _, pixel)| pixel))
    };
    let row = |[x, y, width, _]: [u32; 4], down: u32| part([x, y + down, width, 1]);
    let rows = [
        row(upper.rect, upper.rect[3].checked_sub(1)?),
        row(lower.rect, 0),
    ];
    let is_near = |channel: usize| {
        let [a, b] = rows.each_ref().map(|row| {
            let sum: u64 = row.iter().map(|pixel| u64::from(pixel[channel])).sum();
            sum / row.len().max(1) as u64
        });
        a.abs_diff(b) <= MOST_APART
    };
    let is_whole = part(lower.rect).iter().all(|it| it.alpha() == u8::MAX);
    Some(is_whole && (0..3).all(is_near))
}
