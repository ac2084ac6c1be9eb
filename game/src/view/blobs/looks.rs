//! One blob: its colour says how near it is to the player's size, and its outline who eats whom.

use std::cmp::Ordering;
use std::f64::consts::TAU;

use jumpline_level::level::Point;
use jumpline_physics::blobs::Blob;

use crate::draw::{Color, DrawList};

/// How far a blob's glow reaches, in radii.
pub(super) const REACH: f64 = 1.7;

const SAFE: Color = Color::rgb(0x3f_a9_ff);
const CLOSE: Color = Color::rgb(0xb0_64_ff);
const DEADLY: Color = Color::rgb(0xff_46_50);
const NEUTRAL: Color = Color::rgb(0x8c_9a_b8);
const VOID: Color = Color::rgb(0x08_0a_18);
/// A blob this many times smaller or larger than the player has no purple left in it.
const FULL_TINT_RATIO: f64 = 1.8;
/// With a radius under this many screen pixels, a blob is a plain dot.
const SMALLEST_DETAILED: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Look {
    color: Color,
    rim: Rim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rim {
    /// Food.
    Smooth,
    /// Exactly the player's size, so neither eats.
    Double,
    /// It eats the player.
    Toothed,
    /// The player, which also has a nucleus.
    Player,
}

impl Look {
    pub fn of(blob: &Blob, player: Option<&Blob>) -> Self {
        let Some(player) = player else {
            return Self {
                color: NEUTRAL,
                rim: Rim::Smooth,
            };
        };
        let apart = (blob.mass().get() / player.mass().get())
            .log(FULL_TINT_RATIO)
            .abs()
            .min(1.0) as f32;
        let (color, rim) = match blob.mass().cmp(&player.mass()) {
            _ if blob.id() == player.id() => (Color::WHITE, Rim::Player),
            Ordering::Less => (CLOSE.mixed(SAFE, apart), Rim::Smooth),
            Ordering::Equal => (CLOSE, Rim::Double),
            Ordering::Greater => (CLOSE.mixed(DEADLY, apart), Rim::Toothed),
        };
        Self { color, rim }
    }

    pub fn draw(self, list: &mut DrawList, center: Point, radius: f64) {
        let Self { color, rim } = self;
        let pixel = 1.0 / list.viewport().zoom();
        if radius < SMALLEST_DETAILED * pixel {
            return list.disc(center, radius.max(pixel), color);
        }
        let pen = (radius * 0.05).clamp(pixel, 3.0 * pixel);
        let bright = color.mixed(Color::WHITE, 0.35);
        list.glow(center, radius * REACH, color.faded(0.5), color.faded(0.0));
        if rim == Rim::Player {
            list.glow(center, radius, color, color.mixed(SAFE, 0.22));
        } else {
            list.glow(
                center,
                radius,
                color.mixed(VOID, 0.72),
                color.mixed(VOID, 0.18),
            );
        }
        list.ring(center, radius - pen / 2.0, pen, bright);
        match rim {
            Rim::Smooth => {}
            Rim::Double => list.ring(center, radius * 0.72, pen, bright),
            Rim::Toothed => draw_teeth(list, center, radius, bright),
            Rim::Player => list.ring(center, radius * 0.3, pen * 1.5, VOID.faded(0.45)),
        }
    }
}

/// Teeth point inwards, so that the outline stays where the blob really ends.
fn draw_teeth(list: &mut DrawList, center: Point, radius: f64, color: Color) {
    const TEETH: u8 = 14;
    let at = |turn: f64, share: f64| {
        let (sin, cos) = (turn * TAU / f64::from(TEETH)).sin_cos();
        [
            center[0] + cos * radius * share,
            center[1] + sin * radius * share,
        ]
    };
    for tooth in (0..TEETH).map(f64::from) {
        list.polygon(
            &[
                at(tooth - 0.27, 0.985),
                at(tooth + 0.27, 0.985),
                at(tooth, 0.72),
            ],
            color,
        );
    }
}

#[cfg(test)]
mod tests {
    use jumpline_physics::Vec2;
    use jumpline_physics::blobs::{BlobId, Mass};

    use super::*;

    #[test]
    fn colour_shades_with_size_and_the_rim_turns_exactly_where_the_danger_does() {
        let blob = |id, mass| Blob::new(BlobId(id), Mass::new(mass), Vec2::ZERO, [0.0; 2]);
        let player = blob(0, 100.0);
        let looks =
            [10.0, 99.99, 100.0, 100.01, 900.0].map(|mass| Look::of(&blob(1, mass), Some(&player)));
        assert_eq!(
            looks.map(|look| look.color),
            [SAFE, CLOSE, CLOSE, CLOSE, DEADLY]
        );
        assert_eq!(
            looks.map(|look| look.rim),
            [
                Rim::Smooth,
                Rim::Smooth,
                Rim::Double,
                Rim::Toothed,
                Rim::Toothed
            ]
        );
        assert_eq!(Look::of(&player, Some(&player)).color, Color::WHITE);
    }
}
