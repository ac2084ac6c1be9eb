//! Stand-ins for walkers, cannons and shots.

use std::f64::consts::PI;

use jumpline_level::vocabulary::{EMIT_ANGLE, FACING};

use super::Thing;
use crate::draw::{Color, DrawList, palette};

/// A beetle, with its head the way that it goes.
pub(super) fn walker(list: &mut DrawList, thing: &Thing) {
    let heading = thing.showing.heading;
    let faces_right =
        heading > 0.0 || heading == 0.0 && FACING.choice(thing.parts) == Some("right");
    let x = |ahead: f64| if faces_right { ahead } else { 1.0 - ahead };
    for (leg, hip) in [0.18, 0.42, 0.66].into_iter().enumerate() {
        let stride = (thing.showing.offset[0] / (2.5 * thing.unit) + leg as f64 * PI).sin() * 0.09;
        thing.line(
            list,
            &[[x(hip), 0.7], [x(hip + stride), 1.0]],
            0.11,
            thing.dark(0.45),
        );
    }
    let shell = (0..=12).map(|step| {
        let (sin, cos) = (f64::from(step) / 12.0 * PI).sin_cos();
        [x(0.41 - cos * 0.41), 0.72 - sin * 0.72]
    });
    thing.polygon(list, &Vec::from_iter(shell), thing.color);
    thing.rect(list, [x(0.0), 0.68, x(0.8), 0.8], thing.dark(0.3));
    thing.disc(list, [x(0.24), 0.44], 0.08, thing.dark(0.35));
    thing.disc(list, [x(0.44), 0.24], 0.07, thing.dark(0.35));
    thing.disc(list, [x(0.76), 0.58], 0.25, thing.dark(0.45));
    thing.disc(list, [x(0.8), 0.54], 0.14, Color::WHITE);
    thing.disc(list, [x(0.85), 0.56], 0.07, palette::BACKGROUND);
    thing.line(
        list,
        &[[x(0.66), 0.36], [x(0.96), 0.47]],
        0.08,
        palette::BACKGROUND,
    );
}

/// A barrel that points where it shoots, and kicks when it does.
pub(super) fn cannon(list: &mut DrawList, thing: &Thing) {
    if thing.blocks() {
        thing.block(list, thing.dark(0.5));
    }
    let (sin, cos) = EMIT_ANGLE
        .number(thing.parts)
        .unwrap_or(0.0)
        .to_radians()
        .sin_cos();
    let gun = thing.emblem(f64::INFINITY);
    let at = |along: f64| {
        let along = along - 0.14 * thing.showing.recoil;
        [0.5 + cos * along, 0.5 + sin * along]
    };
    gun.line(list, &[at(-0.08), at(0.5)], 0.42, thing.light(0.35));
    gun.line(list, &[at(0.42), at(0.58)], 0.56, palette::HAZARD);
    gun.disc(list, at(-0.08), 0.31, thing.light(0.35));
    gun.disc(list, at(-0.08), 0.13, thing.dark(0.6));
}

/// A ball of fire with a tail.
pub(super) fn shot(list: &mut DrawList, thing: &Thing) {
    let (ball, [x, y]) = (thing.emblem(f64::INFINITY), thing.velocity);
    let speed = x.hypot(y).max(f64::EPSILON);
    for (back, radius, opacity) in [(0.95, 0.2, 0.25), (0.5, 0.36, 0.45)] {
        let at = [0.5 - x / speed * back, 0.5 - y / speed * back];
        ball.disc(list, at, radius, thing.color.faded(opacity));
    }
    ball.disc(list, [0.5; 2], 0.5, thing.color);
    ball.disc(list, [0.5; 2], 0.32, palette::SPRING);
    ball.disc(list, [0.5; 2], 0.16, palette::GOAL);
}
