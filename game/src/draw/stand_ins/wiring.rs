//! Stand-ins in the colour of their flag: keys, locks, switches, plates and gates.

use super::Thing;
use crate::draw::{DrawList, palette};

pub(super) fn key(list: &mut DrawList, thing: &Thing) {
    let key = thing.floating();
    key.halo(list);
    for (color, drop) in [(thing.dark(0.5), 0.06), (thing.color, 0.0)] {
        let key = key.within([0.0, drop, 1.0, 1.0 + drop]);
        key.ring(list, [0.23, 0.47], 0.17, 0.13, color);
        key.rect(list, [0.4, 0.4, 1.0, 0.54], color);
        key.rect(list, [0.66, 0.5, 0.77, 0.7], color);
        key.rect(list, [0.87, 0.5, 1.0, 0.76], color);
    }
    key.rect(list, [0.46, 0.4, 0.96, 0.44], thing.light(0.55));
}

pub(super) fn lock(list: &mut DrawList, thing: &Thing) {
    let block = thing.slab();
    block.block(list, thing.dark(0.35));
    if block.is_upright() {
        block.inset(4.0).frame(list, 1.5, thing.dark(0.58));
    }
    let hole = block.badge(26.0);
    hole.disc(list, [0.5, 0.5], 0.42, thing.color);
    hole.disc(list, [0.5, 0.41], 0.14, palette::BACKGROUND);
    hole.polygon(
        list,
        &[[0.5, 0.36], [0.63, 0.74], [0.37, 0.74]],
        palette::BACKGROUND,
    );
}

/// A lever that leans left while it is off, and right and lit while it is on.
pub(super) fn switch(list: &mut DrawList, thing: &Thing) {
    let (lever, is_on) = (thing.standing(0.75), thing.showing.is_active);
    let knob = [if is_on { 0.8 } else { 0.2 }, 0.26];
    let lamp = if is_on {
        thing.light(0.3)
    } else {
        thing.dark(0.3)
    };
    if is_on {
        lever.glow(list, knob, 0.6, thing.color.faded(0.5));
    }
    lever.line(list, &[[0.5, 0.84], knob], 0.12, palette::PALE);
    lever.disc(list, knob, 0.2, lamp);
    lever.polygon(
        list,
        &[[0.0, 1.0], [0.16, 0.72], [0.84, 0.72], [1.0, 1.0]],
        palette::STEEL,
    );
    lever.rect(list, [0.28, 0.81, 0.72, 0.92], lamp);
}

/// A button that sinks and lights while it is held.
pub(super) fn plate(list: &mut DrawList, thing: &Thing) {
    let is_held = thing.showing.is_active;
    let face = if is_held {
        thing.light(0.45)
    } else {
        thing.color
    };
    if thing.blocks() {
        thing.block(list, palette::STEEL);
        return thing.top(6.0).cover(list, face);
    }
    let plate = thing.bottom(10.0);
    if plate.area != thing.area {
        thing.fill(list, thing.color.faded(0.08));
    }
    let margin = (3.0 * thing.unit / plate.area.width()).min(0.2);
    let top = if is_held { 0.45 } else { 0.0 };
    plate.rect(list, [margin, top, 1.0 - margin, 0.7], face);
    plate.rect(
        list,
        [0.0, 0.7, 1.0, 1.0],
        if is_held { thing.color } else { palette::STEEL },
    );
}

/// Bars, which run the long way.
pub(super) fn gate(list: &mut DrawList, thing: &Thing) {
    if !thing.is_upright() {
        thing.fill(list, thing.dark(0.45));
        return thing.frame(list, 2.5, thing.color);
    }
    let gate = thing.turned_if(thing.area.width() > thing.area.height());
    thing.cover(list, thing.dark(0.8).faded(0.85));
    for brace in gate.rows(list, 22.0) {
        brace.band(3.0).cover(list, thing.dark(0.45));
    }
    for bar in gate.columns(list, 10.0) {
        bar.rect(list, [0.28, 0.0, 0.72, 1.0], thing.color);
        bar.rect(list, [0.28, 0.0, 0.42, 1.0], thing.light(0.45));
    }
    gate_frame(list, thing);
}

/// The sockets at each end, which stay when the gate is open.
pub(super) fn gate_frame(list: &mut DrawList, thing: &Thing) {
    thing.frame(list, 1.0, thing.color.faded(0.22));
    if thing.is_upright() {
        let gate = thing.turned_if(thing.area.width() > thing.area.height());
        for socket in [gate.top(4.0), gate.bottom(4.0)] {
            socket.cover(list, thing.dark(0.35));
        }
    }
}
