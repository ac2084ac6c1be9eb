//! Stand-ins for solids that do something. Each repeats its pattern to fill any size.

use jumpline_level::vocabulary::PUSH_X;

use super::Thing;
use crate::draw::{Color, DrawList, palette};

/// Cracked sandstone, whose cracks open as it is about to fall.
pub(super) fn crumble(list: &mut DrawList, thing: &Thing) {
    let (block, decay) = (thing.slab(), thing.showing.decay.unwrap_or(0.0));
    block.block(list, thing.color);
    let (crack, width) = (thing.dark(0.6), 0.045 + 0.08 * decay);
    for stone in block.tiles(list, 32.0) {
        stone.line(
            list,
            &[[0.42, 0.02], [0.32, 0.3], [0.52, 0.52], [0.42, 0.98]],
            width,
            crack,
        );
        stone.line(
            list,
            &[[0.52, 0.52], [0.76, 0.42], [0.98, 0.56]],
            width,
            crack,
        );
        stone.line(
            list,
            &[[0.32, 0.3], [0.16, 0.5], [0.02, 0.46]],
            width * 0.8,
            crack,
        );
        stone.rect(list, [0.7, 0.72, 0.79, 0.79], thing.dark(0.25));
        stone.rect(list, [0.14, 0.7, 0.21, 0.77], thing.dark(0.25));
    }
}

/// Bricks, whose mortar is drawn last so that it shows however small they are.
pub(super) fn breakable(list: &mut DrawList, thing: &Thing) {
    const JOINTS: [[f64; 2]; 3] = [[0.0, 0.5], [0.25, 0.75], [0.0, 0.5]];
    let (block, mortar) = (thing.slab(), thing.dark(0.55));
    block.fill(list, thing.color);
    for tile in block.tiles(list, 32.0) {
        for (top, joints) in [0.0, 1.0 / 3.0, 2.0 / 3.0].into_iter().zip(JOINTS) {
            let row = tile.within([0.0, top, 1.0, top + 1.0 / 3.0]);
            row.rect(list, [0.0, 0.14, 1.0, 0.3], thing.light(0.25));
            row.rect(list, [0.0, 0.0, 1.0, 0.14], mortar);
            for joint in joints {
                row.rect(list, [joint, 0.0, joint + 0.05, 1.0], mortar);
            }
        }
    }
}

/// A lit panel. Like all that is on a cycle, it flickers before it goes.
pub(super) fn blink(list: &mut DrawList, thing: &Thing) {
    let block = thing.slab();
    block.fill(list, thing.dark(0.5));
    block.frame(list, 2.5, thing.color);
    for tile in block.tiles(list, 32.0) {
        let diamond = [[0.5, 0.24], [0.76, 0.5], [0.5, 0.76], [0.24, 0.5]];
        tile.emblem(32.0).polygon(list, &diamond, thing.light(0.3));
    }
}

/// It shows where it is about to be.
pub(super) fn blink_outline(list: &mut DrawList, thing: &Thing) {
    if let Some(warning) = thing.showing.warning {
        let color = thing.color.faded(0.15 + 0.5 * warning as f32);
        thing.slab().frame(list, 1.5, color);
    }
}

pub(super) fn wooden_crate(list: &mut DrawList, thing: &Thing) {
    thing.cover(list, thing.dark(0.42));
    let inner = thing.inset(4.0);
    for plank in inner.columns(list, 8.0) {
        plank.rect(list, [0.08, 0.0, 0.92, 1.0], thing.dark(0.24));
    }
    let brace = 4.0 * thing.unit / inner.side().max(4.0 * thing.unit);
    inner.line(list, &[[0.0, 1.0], [1.0, 0.0]], brace, thing.color);
    inner.line(list, &[[0.0, 0.0], [1.0, 1.0]], brace, thing.color);
    thing.boxed().frame(list, 4.5, thing.color);
    thing.boxed().frame(list, 1.0, thing.dark(0.55));
}

/// A belt with arrows, which run at the speed that it carries.
pub(super) fn conveyor(list: &mut DrawList, thing: &Thing) {
    let (block, speed) = (thing.slab(), PUSH_X.number(thing.parts).unwrap_or(0.0));
    let (way, travel) = (speed.signum(), speed * thing.moment.seconds());
    let arrow = [
        [0.5 - 0.16 * way, 0.2],
        [0.5 + 0.16 * way, 0.5],
        [0.5 - 0.16 * way, 0.8],
    ];
    block.fill(list, thing.dark(0.5));
    if !block.is_upright() {
        block.frame(list, 3.0, thing.color);
        block.badge(16.0).line(list, &arrow, 0.18, palette::COIN);
        return;
    }
    let belt = block.top(6.0);
    belt.cover(list, thing.color);
    for tread in belt.sliding(list, 12.0, travel) {
        tread
            .within([0.0, 0.0, 0.5, 1.0])
            .cropped(&belt)
            .cover(list, thing.light(0.5));
    }
    block.bottom(2.0).cover(list, thing.color);
    let body = block.top(32.0).within([0.0, 0.25, 1.0, 0.9]);
    for mark in body.sliding(list, 24.0, travel) {
        let color = palette::COIN.faded(mark.depth_in(&body));
        mark.emblem(20.0).line(list, &arrow, 0.17, color);
    }
}

pub(super) fn ice(list: &mut DrawList, thing: &Thing) {
    let (block, glint) = (thing.slab(), Color::WHITE.faded(0.6));
    block.block(list, thing.color);
    for tile in block.tiles(list, 32.0) {
        tile.line(list, &[[0.2, 0.62], [0.5, 0.3]], 0.08, glint);
        tile.line(list, &[[0.42, 0.7], [0.66, 0.44]], 0.04, glint);
    }
    if block.is_upright() {
        block.top(3.0).cover(list, Color::WHITE);
    }
}
