//! Stand-ins for doors, portals and those who talk.

use std::f64::consts::{PI, TAU};

use jumpline_level::level::Point;

use super::Thing;
use crate::draw::{Color, DrawList, palette};

pub(super) fn door(list: &mut DrawList, thing: &Thing) {
    let rise = (thing.area.width() / thing.area.height() / 2.0).min(0.4);
    let curve = (0..=12).map(|step| {
        let (sin, cos) = (f64::from(step) / 12.0 * PI).sin_cos();
        [0.5 - cos * 0.5, rise * (1.0 - sin)]
    });
    let arch = Vec::from_iter(curve.chain([[1.0, 1.0], [0.0, 1.0]]));
    thing.polygon(list, &arch, palette::STEEL);
    let mut leaf = thing.inset(3.0);
    leaf.area.max[1] = thing.area.max[1];
    leaf.polygon(list, &arch, thing.dark(0.2));
    for seam in [0.33, 0.66] {
        leaf.rect(
            list,
            [seam - 0.02, rise * 0.1, seam + 0.02, 1.0],
            thing.dark(0.5),
        );
    }
    for hinge in [0.42, 0.8] {
        leaf.rect(list, [0.0, hinge, 0.5, hinge + 0.05], thing.dark(0.68));
    }
    leaf.disc(list, [0.82, 0.62], 0.09, palette::COIN);
}

/// Rings that sink into the dark, with sparks in orbit.
pub(super) fn portal(list: &mut DrawList, thing: &Thing) {
    let seconds = thing.moment.seconds();
    let at = |turn: f64, reach: f64| -> Point {
        let (sin, cos) = (turn * TAU).sin_cos();
        [0.5 + cos * reach / 2.0, 0.5 + sin * reach / 2.0]
    };
    let oval = |reach| Vec::from_iter((0..28).map(|step| at(f64::from(step) / 28.0, reach)));
    thing.polygon(list, &oval(1.0), thing.light(0.35));
    thing.polygon(list, &oval(0.9), thing.color);
    for ring in 0..4 {
        let depth = (f64::from(ring) + (seconds * 1.2).fract()) / 4.0;
        thing.polygon(list, &oval(0.9 * (1.0 - depth)), thing.dark(depth as f32));
    }
    for spark in 0..3 {
        let turn = seconds * 0.45 + f64::from(spark) / 3.0;
        thing.disc(list, at(turn, 0.92), 0.06, Color::WHITE);
    }
}

/// Someone in a cloak and a hat, who looks at the player.
pub(super) fn npc(list: &mut DrawList, thing: &Thing) {
    let player = thing
        .moment
        .play()
        .map(|play| play.current.position().x.px());
    let gaze = player.map_or(0.0, |x| 0.06 * (x - thing.area.center()[0]).signum());
    let breath = (thing.moment.seconds() * 2.2).sin() * 0.015;
    let figure = thing.standing(0.75).within([0.0, breath, 1.0, 1.0]);
    figure.polygon(
        list,
        &[[0.28, 0.5], [0.72, 0.5], [0.92, 1.0], [0.08, 1.0]],
        thing.color,
    );
    figure.rect(list, [0.46, 0.62, 0.54, 1.0], thing.dark(0.35));
    figure.disc(
        list,
        [0.5, 0.4],
        0.3,
        palette::SAND.mixed(Color::WHITE, 0.5),
    );
    figure.polygon(
        list,
        &[[0.04, 0.28], [0.5, 0.0], [0.96, 0.28]],
        thing.dark(0.2),
    );
    for eye in [0.38 + gaze, 0.62 + gaze] {
        figure.rect(
            list,
            [eye - 0.04, 0.35, eye + 0.04, 0.46],
            palette::BACKGROUND,
        );
    }
}

/// A board on a post, at the foot of a thing of any size.
pub(super) fn sign(list: &mut DrawList, thing: &Thing) {
    let sign = thing.bottom(32.0).standing(1.0);
    sign.rect(list, [0.43, 0.5, 0.57, 1.0], thing.dark(0.35));
    sign.rect(list, [0.05, 0.08, 0.95, 0.66], thing.color);
    sign.rect(list, [0.18, 0.23, 0.82, 0.3], thing.dark(0.6));
    sign.rect(list, [0.18, 0.43, 0.64, 0.5], thing.dark(0.6));
}
