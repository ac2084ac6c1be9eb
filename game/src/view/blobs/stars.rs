//! An endless starfield. It is far behind the level, so it scrolls slowly and does not zoom.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::draw::{Color, DrawList};

const STAR: Color = Color::rgb(0xc8_d8_ff);

/// Lengths are shares of the picture's height.
struct StarField {
    /// There is one star in each square of this size.
    spacing: f64,
    radius: f64,
    /// How far it scrolls for each map pixel that the camera moves.
    drift: f64,
    brightness: f32,
}

const LAYERS: [StarField; 3] = [
    StarField {
        spacing: 0.085,
        radius: 0.0013,
        drift: 0.00015,
        brightness: 0.4,
    },
    StarField {
        spacing: 0.16,
        radius: 0.0018,
        drift: 0.0004,
        brightness: 0.6,
    },
    StarField {
        spacing: 0.33,
        radius: 0.0026,
        drift: 0.0008,
        brightness: 0.8,
    },
];

/// However wide and flat the picture is.
const MOST_COLUMNS: i64 = 200;

pub(super) fn draw(list: &mut DrawList) {
    let sight = list.viewport().area();
    let (height, center) = (sight.height(), sight.center());
    for (depth, layer) in LAYERS.iter().enumerate() {
        let scroll = center.map(|along| along * layer.drift / layer.spacing);
        let size = height * layer.spacing;
        let squares = |axis: usize| {
            let half = (((sight.max[axis] - center[axis]) / size) as i64 + 1).min(MOST_COLUMNS / 2);
            let middle = scroll[axis].floor() as i64;
            middle - half..=middle + half
        };
        for square in squares(1).flat_map(|y| squares(0).map(move |x| [x, y])) {
            let mut rng = fastrand::Rng::with_seed(FxBuildHasher.hash_one((depth, square)));
            let at = [0, 1]
                .map(|axis| center[axis] + (square[axis] as f64 + rng.f64() - scroll[axis]) * size);
            list.disc(
                at,
                height * layer.radius,
                STAR.faded(layer.brightness * (0.4 + 0.6 * rng.f32())),
            );
        }
    }
}
