//! Stand-ins for the places that the player passes through.

use jumpline_level::level::Point;
use jumpline_level::vocabulary::{PUSH_X, PUSH_Y};

use super::Thing;
use crate::draw::{Color, DrawList, moved, palette};

/// It is drawn over whoever swims in it.
pub(super) fn water(list: &mut DrawList, thing: &Thing) {
    let seconds = thing.moment.seconds();
    let foam = palette::WATER.mixed(palette::GOAL, 0.65);
    list.in_front(thing.moment.play().is_some(), |list| {
        thing.fill(list, thing.color);
        for (spot, chance) in specks(list, thing, 44.0) {
            let life = (seconds * 0.3 + chance).fract();
            let color = foam.faded(0.5 * swell(life));
            spot.ring(
                list,
                [0.2 + 0.6 * chance, 0.95 - 0.8 * life],
                0.05,
                0.025,
                color,
            );
        }
        if !thing.is_upright() {
            return thing.frame(list, 1.5, foam.faded(0.6));
        }
        for stretch in open_stretches(thing) {
            surface(list, &stretch, foam);
        }
    });
}

/// The parts of a body of water, side by side, that have no more water on top.
fn open_stretches<'a>(thing: &Thing<'a>) -> Vec<Thing<'a>> {
    let (mut stretches, mut area) = (Vec::new(), thing.area);
    let end = area.max[0];
    for &[from, to] in thing.covered.iter().chain([&[end, end]]) {
        area.max[0] = from.min(end);
        if area.max[0] > area.min[0] {
            stretches.push(Thing { area, ..*thing });
        }
        area.min[0] = area.min[0].max(to);
    }
    stretches
}

fn surface(list: &mut DrawList, thing: &Thing, foam: Color) {
    let (seconds, unit) = (thing.moment.seconds(), thing.unit);
    thing.top(6.0).cover(list, foam.faded(0.18));
    let crest = |x: f64| -> Point {
        let wave = (x / unit / 7.0 + seconds * 2.6).sin();
        [x, thing.area.min[1] + wave * 1.1 * unit]
    };
    let strips = thing.columns(list, 5.0);
    let edges = strips.iter().map(|it| it.area.min[0]);
    let edges = edges.chain(strips.last().map(|it| it.area.max[0]));
    let line = Vec::from_iter(edges.map(crest));
    list.line(&line, 2.4 * unit, thing.shade(foam));
}

/// Arrows that drift the way it blows.
pub(super) fn wind(list: &mut DrawList, thing: &Thing) {
    let [x, y] = [&PUSH_X, &PUSH_Y].map(|part| part.number(thing.parts).unwrap_or(0.0));
    let (sin, cos) = y.atan2(x).sin_cos();
    let rate = (x.hypot(y) / thing.unit / 90.0).min(3.0);
    thing.fill(list, palette::PALE.faded(0.05));
    for (spot, chance) in specks(list, thing, 34.0) {
        let life = (thing.moment.seconds() * rate + chance).fract();
        let color = palette::PALE.faded(0.7 * swell(life));
        let at = |along: f64, across: f64| {
            let (along, across) = (along + (life - 0.5) * 0.5, across + (chance - 0.5) * 0.4);
            moved(
                [0.5; 2],
                [along * cos - across * sin, along * sin + across * cos],
            )
        };
        let spot = spot.emblem(48.0);
        spot.line(list, &[at(-0.3, 0.0), at(0.25, 0.0)], 0.05, color);
        spot.line(
            list,
            &[at(0.12, -0.11), at(0.26, 0.0), at(0.12, 0.11)],
            0.05,
            color,
        );
    }
}

/// A shimmer.
pub(super) fn field(list: &mut DrawList, thing: &Thing) {
    thing.fill(list, thing.color.faded(0.6));
    thing.frame(list, 1.0, palette::MAGIC.faded(0.45));
    for (spot, chance) in specks(list, thing, 24.0) {
        let glow = swell((thing.moment.seconds() * 0.5 + chance).fract());
        let at = [0.2 + 0.6 * chance, 0.2 + 0.6 * (chance * 7.0).fract()];
        spot.disc(list, at, 0.06, palette::MAGIC.faded(glow));
    }
}

/// Only the designer sees it.
pub(super) fn camera(list: &mut DrawList, thing: &Thing) {
    if thing.moment.is_for_editing() {
        let (color, icon) = (palette::PALE.faded(0.55), thing.inset(8.0).top(40.0));
        thing.frame(list, 1.5, color);
        let icon = icon.turned_if(true).top(40.0).turned_if(false).emblem(40.0);
        icon.rect(list, [0.05, 0.25, 0.65, 0.75], color);
        icon.polygon(list, &[[0.65, 0.5], [0.95, 0.28], [0.95, 0.72]], color);
    }
}

/// A wall, but for a few hairline cracks. The designer sees through it.
pub(super) fn secret(list: &mut DrawList, thing: &Thing) {
    if thing.moment.is_for_editing() {
        thing.fill(list, thing.color.faded(0.6));
        thing.frame(list, 1.5, palette::ONE_WAY.faded(0.6));
    } else {
        thing.fill(list, thing.color);
    }
    for (spot, chance) in specks(list, thing, 48.0) {
        let crack = [[0.3, 0.3], [0.42, 0.42], [0.38, 0.54], [0.5, 0.66]];
        spot.line(
            list,
            &crack.map(|[x, y]| [x + chance * 0.25, y]),
            0.025,
            thing.dark(0.22),
        );
    }
}

/// Squares all over a zone, each with a number from 0 to 1 that is its own.
fn specks<'a>(list: &DrawList, thing: &Thing<'a>, pitch: f64) -> Vec<(Thing<'a>, f64)> {
    let back = thing.shift.map(|length| -length);
    let spots = thing.boxed().tiles(list, pitch).into_iter();
    let inside = spots.filter(|spot| {
        thing.is_upright() || thing.outline.contains(moved(spot.area.center(), back), 0.0)
    });
    let with_chance = |spot: Thing<'a>| {
        let [x, y] = moved(spot.area.center(), back).map(|it| (it / thing.unit).round());
        (
            spot,
            ((x * 12.9898 + y * 78.233).sin() * 437.585).rem_euclid(1.0),
        )
    };
    inside.map(with_chance).collect()
}

/// Rises from 0 to 1 and falls back, as `life` goes from 0 to 1.
fn swell(life: f64) -> f32 {
    (life * std::f64::consts::PI).sin() as f32
}
