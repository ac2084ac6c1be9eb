//! Stand-ins for things that give the player something.

use std::f64::consts::TAU;

use jumpline_level::level::Point;

use super::Thing;
use crate::draw::{Color, DrawList, palette};

const GEM: [Point; 4] = [[0.5, 0.0], [0.9, 0.5], [0.5, 1.0], [0.1, 0.5]];

pub(super) fn refill(list: &mut DrawList, thing: &Thing) {
    let (gem, [top, right, bottom, left]) = (thing.floating(), GEM);
    gem.halo(list);
    gem.polygon(list, &GEM, thing.color);
    gem.polygon(list, &[top, [0.5, 0.5], left], thing.light(0.6));
    gem.polygon(list, &[bottom, [0.5, 0.5], right], thing.dark(0.35));
}

/// It marks the place that a refill will come back to.
pub(super) fn refill_outline(list: &mut DrawList, thing: &Thing) {
    if thing.showing.decay.is_some() {
        let around = [0, 1, 2, 3, 0].map(|corner| GEM[corner]);
        (thing.emblem(f64::INFINITY)).line(list, &around, 0.05, thing.color.faded(0.35));
    }
}

/// A star in an orb.
pub(super) fn ability(list: &mut DrawList, thing: &Thing) {
    let (orb, turn) = (
        thing.floating(),
        (thing.moment.seconds() * 2.0).sin() * 0.05,
    );
    orb.halo(list);
    orb.disc(list, [0.5; 2], 0.5, thing.color);
    orb.disc(list, [0.5; 2], 0.42, thing.dark(0.5));
    let star: [Point; 10] = std::array::from_fn(|corner| {
        let (sin, cos) = ((corner as f64 / 10.0 + turn) * TAU).sin_cos();
        let reach = [0.38, 0.17][corner % 2];
        [0.5 + sin * reach, 0.5 - cos * reach]
    });
    orb.polygon(list, &star, palette::GOAL);
}

pub(super) fn heart(list: &mut DrawList, thing: &Thing) {
    let rest = 0.05 - 0.05 * (thing.moment.seconds() * 5.0).cos().max(0.0);
    let heart = thing
        .floating()
        .within([rest, rest, 1.0 - rest, 1.0 - rest]);
    heart.halo(list);
    for lobe in [0.28, 0.72] {
        heart.disc(list, [lobe, 0.34], 0.27, thing.color);
    }
    heart.polygon(
        list,
        &[[0.07, 0.51], [0.5, 0.3], [0.93, 0.51], [0.5, 0.96]],
        thing.color,
    );
    heart.disc(list, [0.24, 0.28], 0.08, Color::WHITE.faded(0.75));
}
