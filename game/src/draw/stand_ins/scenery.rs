//! Stand-ins that stretch to any size: solids, one-ways, hazards and ladders.

use std::f64::consts::TAU;

use jumpline_level::level::{Bounds, Outline};
use jumpline_level::vocabulary::FACING;

use super::Thing;
use crate::draw::{Color, DrawList, between, palette};

pub(super) fn solid(list: &mut DrawList, thing: &Thing) {
    thing.fill(list, palette::SOLID);
    if thing.has_path {
        rivets(list, thing, thing.area.center()[1]);
    }
}

/// Three dots mark whatever moves.
fn rivets(list: &mut DrawList, thing: &Thing, y: f64) {
    let (x, unit) = (thing.area.center()[0], thing.unit);
    if thing.area.width() >= 24.0 * unit {
        for step in [-7.0, 0.0, 7.0] {
            let color = thing.shade(palette::BACKGROUND.faded(0.55));
            list.disc([x + step * unit, y], 1.7 * unit, color);
        }
    }
}

/// A thin plank over an open, pointed truss.
pub(super) fn one_way(list: &mut DrawList, thing: &Thing) {
    let (Bounds { min, max }, unit) = (thing.area, thing.unit);
    let color = thing.shade(palette::ONE_WAY);
    match thing.outline {
        Outline::Polygon(_) => {
            thing.fill(list, palette::ONE_WAY.faded(0.12));
            return top_edges(list, thing, color);
        }
        Outline::Polyline(_) => return thing.fill(list, palette::ONE_WAY),
        _ => {}
    }
    let plank = 5.0 * unit;
    let (top, bottom) = (min[1] + plank, max[1].min(min[1] + 15.0 * unit));
    list.rect(thing.area, color.faded(0.08));
    if bottom - top > 2.0 * unit {
        let (middles, pitch) = thing.marks(list, 0, 16.0 * unit);
        for x in middles {
            let strut = [
                [x - pitch * 0.36, bottom - unit],
                [x, top],
                [x + pitch * 0.36, bottom - unit],
            ];
            list.line(&strut, 1.6 * unit, color.faded(0.55));
        }
    }
    // A shadowed underside keeps the plank visible against a light sky.
    let board = |height| Bounds::new(min[0], min[1], max[0] - min[0], height);
    let shadow = thing.shade(palette::SOLID.mixed(palette::BACKGROUND, 0.2));
    list.rect(board(plank + 2.0 * unit), shadow);
    list.rect(board(plank), color);
    if thing.has_path {
        rivets(list, thing, min[1] + plank / 2.0);
    }
}

/// The edges of a polygon that can be stood on.
fn top_edges(list: &mut DrawList, thing: &Thing, color: Color) {
    let points = thing.points();
    let edges = || points.iter().zip(points.iter().cycle().skip(1));
    let winding: f64 = edges().map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum();
    for (&from, &to) in edges().filter(|(from, to)| (to[0] - from[0]) * winding > 0.0) {
        list.line(&[from, to], 4.0 * thing.unit, color);
    }
}

pub(super) fn hazard(list: &mut DrawList, thing: &Thing) {
    let (width, height) = (thing.area.width(), thing.area.height());
    let is_squat = width < height * 1.3 && height < width * 1.3;
    let is_upright = thing.is_upright();
    if let Some(facing) = FACING
        .choice(thing.parts)
        .filter(|_| is_upright && thing.side() > 0.0)
    {
        facing_spikes(list, thing, facing);
    } else if is_squat && (thing.is_round || is_upright && thing.has_path) {
        saw(list, thing);
    } else if is_upright && width > 0.0 && height > 0.0 {
        spikes(list, thing, height > width * 1.5);
    } else {
        thing.fill(list, palette::HAZARD);
    }
}

/// Teeth along the top; or, on a tall hazard, along both sides.
fn spikes(list: &mut DrawList, thing: &Thing, sideways: bool) {
    let (Bounds { min, max }, unit) = (thing.area, thing.unit);
    let color = thing.shade(palette::HAZARD);
    let dark = thing.shade(palette::HAZARD.mixed(palette::BACKGROUND, 0.3));
    let (middles, pitch) = thing.marks(list, usize::from(sideways), 16.0 * unit);
    let mut tooth = |base: [[f64; 2]; 2], tip: [f64; 2]| {
        list.polygon(&[base[0], tip, base[1]], color);
        list.polygon(&[between(base[0], base[1], 0.5), tip, base[1]], dark);
    };
    let body = if sideways {
        let length = (thing.area.width() * 0.42).min(18.0 * unit);
        for y in middles {
            for (tip, base) in [(min[0], min[0] + length), (max[0], max[0] - length)] {
                tooth([[base, y - pitch / 2.0], [base, y + pitch / 2.0]], [tip, y]);
            }
        }
        Bounds {
            min: [min[0] + length, min[1]],
            max: [max[0] - length, max[1]],
        }
    } else {
        let base = min[1] + (thing.area.height() * 0.88).min(24.0 * unit);
        for x in middles {
            tooth(
                [[x - pitch / 2.0, base], [x + pitch / 2.0, base]],
                [x, min[1]],
            );
        }
        Bounds {
            min: [min[0], base],
            max,
        }
    };
    list.rect(body, dark);
}

/// Teeth along the side that the hazard faces.
fn facing_spikes(list: &mut DrawList, thing: &Thing, facing: &str) {
    let spikes = thing.turned_if(matches!(facing, "left" | "right"));
    let down = |share: f64| {
        if matches!(facing, "up" | "left") {
            share
        } else {
            1.0 - share
        }
    };
    let base = down(spikes.share(24.0).min(0.88));
    for tooth in spikes.columns(list, 16.0) {
        let tip = [0.5, down(0.0)];
        tooth.polygon(list, &[[0.0, base], tip, [1.0, base]], thing.color);
        tooth.polygon(list, &[[0.5, base], tip, [1.0, base]], thing.dark(0.3));
    }
    spikes.rect(list, [0.0, base, 1.0, down(1.0)], thing.dark(0.3));
}

fn saw(list: &mut DrawList, thing: &Thing) {
    const TEETH: u32 = 10;
    let (center, radius) = (thing.area.center(), thing.area.width() / 2.0);
    let turn = thing.moment.seconds() * 0.8;
    let rim = |teeth: f64, reach: f64| {
        let (sin, cos) = ((turn + teeth / f64::from(TEETH)) * TAU).sin_cos();
        [
            center[0] + cos * radius * reach,
            center[1] + sin * radius * reach,
        ]
    };
    let color = thing.shade(palette::HAZARD);
    for tooth in (0..TEETH).map(f64::from) {
        list.polygon(
            &[
                rim(tooth - 0.1, 0.7),
                rim(tooth + 0.8, 1.08),
                rim(tooth + 0.9, 0.7),
            ],
            color,
        );
    }
    list.disc(center, radius * 0.76, color);
    let dark = palette::HAZARD.mixed(palette::BACKGROUND, 0.4);
    list.disc(center, radius * 0.46, thing.shade(dark));
    list.disc(center, radius * 0.16, thing.shade(palette::PALE));
}

pub(super) fn ladder(list: &mut DrawList, thing: &Thing) {
    let (Bounds { min, max }, unit) = (thing.area, thing.unit);
    let inset = (4.0 * unit).min(thing.area.width() * 0.125);
    let (left, right, rail) = (min[0] + inset, max[0] - inset, 3.0 * unit);
    let rung = thing.shade(palette::LADDER.mixed(palette::BACKGROUND, 0.25));
    for y in thing.marks(list, 1, 11.0 * unit).0 {
        list.rect(Bounds::new(left, y - rail / 2.0, right - left, rail), rung);
    }
    for x in [left, right - rail] {
        let side = Bounds::new(x, min[1], rail, thing.area.height());
        list.rect(side, thing.shade(palette::LADDER));
    }
}
