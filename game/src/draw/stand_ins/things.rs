//! Stand-ins for things about the size of the player.

use std::f64::consts::{PI, TAU};

use jumpline_level::level::{Bounds, Point};

use super::Thing;
use crate::draw::{Color, DrawList, moved, palette};

pub(super) fn coin(list: &mut DrawList, thing: &Thing) {
    let center = thing.area.center();
    let radius = thing.area.width().min(thing.area.height()) / 2.0;
    let dark = thing.shade(palette::COIN.mixed(Color::rgb(0xa8_5c_10), 0.6));
    if radius * list.viewport().zoom() < 4.0 {
        return list.disc(center, radius, thing.shade(palette::COIN));
    }
    // In play a row of coins turns as a wave.
    let turn = thing.moment.play().map_or(0.0, |_| {
        thing.moment.seconds() * 3.5 + center[0] / (thing.unit * 70.0)
    });
    let face = turn.cos().abs().max(0.22);
    list.polygon(&oval(center, [radius * face, radius]), dark);
    let inner = [radius * (face - 0.17), radius * 0.83];
    list.polygon(&oval(center, inner), thing.shade(palette::COIN));
    let slot = [
        [center[0], center[1] - radius * 0.42],
        [center[0], center[1] + radius * 0.42],
    ];
    list.line(&slot, radius * 0.26 * face, dark);
}

fn oval(center: Point, radii: [f64; 2]) -> [Point; 20] {
    std::array::from_fn(|index| {
        let (sin, cos) = (index as f64 / 20.0 * TAU).sin_cos();
        moved(center, [cos * radii[0], sin * radii[1]])
    })
}

pub(super) fn spring(list: &mut DrawList, thing: &Thing) {
    const TURNS: u32 = 4;
    let plate = (5.0 * thing.unit / thing.area.height()).min(0.3);
    let top = if thing.showing.is_active { -0.6 } else { 0.0 };
    let (from, to) = (top + plate, 1.0 - plate * 0.6);
    let coil: Vec<Point> = (0..=TURNS)
        .map(|turn| {
            let across = if turn % 2 == 0 { 0.28 } else { 0.72 };
            thing.at(
                across,
                from + (to - from) * f64::from(turn) / f64::from(TURNS),
            )
        })
        .collect();
    for turn in coil.windows(2) {
        list.line(turn, 2.0 * thing.unit, thing.shade(palette::PALE));
    }
    let base = palette::SPRING.mixed(palette::BACKGROUND, 0.45);
    list.rect(thing.part([0.12, to], [0.88, 1.0]), thing.shade(base));
    list.rect(
        thing.part([0.0, top], [1.0, from]),
        thing.shade(palette::SPRING),
    );
}

/// A pennant, which is raised and lit once the player has touched it.
pub(super) fn checkpoint(list: &mut DrawList, thing: &Thing) {
    let ([x, y], unit) = (thing.at(0.5, 1.0), thing.unit);
    let is_lit = thing.showing.is_active || thing.moment.play().is_none();
    let (color, hoist) = match is_lit {
        true => (palette::CHECKPOINT, y - 44.0 * unit),
        false => (
            palette::CHECKPOINT.mixed(palette::BACKGROUND, 0.55),
            y - 26.0 * unit,
        ),
    };
    let flutter = (thing.moment.seconds() * 6.0).sin() * 1.5 * unit;
    let tip = [x + 22.0 * unit, hoist + 7.5 * unit + flutter];
    list.polygon(
        &[[x, hoist], tip, [x, hoist + 15.0 * unit]],
        thing.shade(color),
    );
    let pole = thing.shade(palette::PALE);
    list.rect(
        Bounds::new(x - unit, y - 46.0 * unit, 2.0 * unit, 46.0 * unit),
        pole,
    );
    list.rect(
        Bounds::new(x - 5.0 * unit, y - 3.0 * unit, 10.0 * unit, 3.0 * unit),
        pole,
    );
    list.disc([x, y - 47.0 * unit], 2.5 * unit, pole);
}

/// A lit gate under a chequered banner.
pub(super) fn goal(list: &mut DrawList, thing: &Thing) {
    let (Bounds { min, max }, unit) = (thing.area, thing.unit);
    let (color, height) = (thing.shade(palette::GOAL), thing.area.height());
    let pulse = 1.0 + 0.25 * (thing.moment.seconds() * 2.5).sin() as f32;
    for band in 0..6 {
        let light = thing.part([0.0, f64::from(band) / 6.0], [1.0, 1.0]);
        list.rect(light, thing.shade(palette::COIN.faded(0.045 * pulse)));
    }
    let (middles, square) = thing.marks(list, 0, 6.0 * unit);
    let banner = (2.0 * square).min(height / 2.0);
    let ground = Bounds::new(min[0], min[1], max[0] - min[0], banner);
    list.rect(ground, thing.shade(palette::BACKGROUND));
    for x in middles {
        let row = ((x - min[0]) / square).floor() % 2.0;
        let check = Bounds::new(
            x - square / 2.0,
            min[1] + row * banner / 2.0,
            square,
            banner / 2.0,
        );
        list.rect(check, color);
    }
    for x in [min[0] - unit, max[0] - unit] {
        list.rect(
            Bounds::new(x, min[1] - 2.0 * unit, 2.0 * unit, height + 2.0 * unit),
            color,
        );
    }
}

/// A scowling dome on two feet.
pub(super) fn enemy(list: &mut DrawList, thing: &Thing) {
    let facing = if thing.showing.heading < 0.0 {
        -1.0
    } else {
        1.0
    };
    let stride = (thing.area.min[0] / (4.0 * thing.unit)).sin() * 0.07;
    let dark = thing.shade(palette::ENEMY.mixed(palette::BACKGROUND, 0.45));
    for foot in [0.28 + stride, 0.72 - stride] {
        list.rect(thing.part([foot - 0.14, 0.8], [foot + 0.14, 1.0]), dark);
    }
    let arch = (0..=12).map(|step| {
        let (sin, cos) = (f64::from(step) / 12.0 * PI).sin_cos();
        thing.at(0.5 - cos * 0.5, 0.55 - sin * 0.55)
    });
    let body: Vec<Point> = arch
        .chain([thing.at(1.0, 0.86), thing.at(0.0, 0.86)])
        .collect();
    list.polygon(&body, thing.shade(palette::ENEMY));
    let eye = thing.area.width().min(thing.area.height()) * 0.14;
    let ink = thing.shade(palette::BACKGROUND);
    for side in [-1.0, 1.0] {
        let center = thing.at(0.5 + facing * 0.08 + side * 0.18, 0.5);
        list.disc(center, eye, thing.shade(Color::WHITE));
        list.disc(
            moved(center, [facing * eye * 0.35, eye * 0.1]),
            eye * 0.52,
            ink,
        );
        let brow = [[-side * eye, -eye * 0.6], [side * eye * 1.1, -eye * 1.4]];
        list.line(&brow.map(|end| moved(center, end)), eye * 0.6, ink);
    }
}
