//! The built-in look of things that have no art.
//!
//! Each look differs from the others in shape as well as in colour.

mod blocks;
mod dangers;
mod layout;
mod pickups;
mod places;
mod scenery;
mod sketch;
mod thing;
mod things;
mod wiring;
mod zones;

use jumpline_level::document::Properties;

pub(super) use self::thing::Thing;
use super::{Color, DrawList, palette};
use crate::look::{Look, flag_of};

/// When a tile is fewer screen pixels high than this, an object is only a patch of its colour.
const SMALLEST_DETAIL: f64 = 7.0;

type Painter = fn(&mut DrawList, &Thing);

fn style(look: Look) -> (Color, Painter) {
    match look {
        Look::Solid => (palette::SOLID, scenery::solid),
        Look::OneWay => (palette::ONE_WAY, scenery::one_way),
        Look::Ladder => (palette::LADDER, scenery::ladder),
        Look::Hazard => (palette::HAZARD, scenery::hazard),
        Look::Coin => (palette::COIN, things::coin),
        Look::Spring => (palette::SPRING, things::spring),
        Look::Checkpoint => (palette::CHECKPOINT, things::checkpoint),
        Look::Goal => (palette::GOAL, things::goal),
        Look::Enemy => (palette::ENEMY, things::enemy),
        Look::Walker => (palette::WALKER, dangers::walker),
        Look::Cannon => (palette::STEEL, dangers::cannon),
        Look::Shot => (palette::HAZARD, dangers::shot),
        Look::Key => (palette::COIN, wiring::key),
        Look::Lock => (palette::COIN, wiring::lock),
        Look::Switch => (palette::CHECKPOINT, wiring::switch),
        Look::Plate => (palette::CHECKPOINT, wiring::plate),
        Look::Gate => (palette::CHECKPOINT, wiring::gate),
        Look::Crumble => (palette::SAND, blocks::crumble),
        Look::Breakable => (palette::BRICK, blocks::breakable),
        Look::Blink => (palette::BLINK, blocks::blink),
        Look::Crate => (palette::LADDER, blocks::wooden_crate),
        Look::Conveyor => (palette::STEEL, blocks::conveyor),
        Look::Ice => (palette::ICE, blocks::ice),
        Look::Water => (palette::WATER.faded(0.45), zones::water),
        Look::Wind => (palette::PALE.faded(0.15), zones::wind),
        Look::Field => (palette::MAGIC.faded(0.2), zones::field),
        Look::Camera => (palette::PALE.faded(0.0), zones::camera),
        Look::Secret => (palette::SOLID, zones::secret),
        Look::Refill => (palette::REFILL, pickups::refill),
        Look::Ability => (palette::MAGIC, pickups::ability),
        Look::Heart => (palette::HEART, pickups::heart),
        Look::Door => (palette::LADDER, places::door),
        Look::Portal => (palette::MAGIC, places::portal),
        Look::Npc => (palette::NPC, places::npc),
        Look::Sign => (palette::LADDER, places::sign),
    }
}

/// The colour that a look is known by, which for the wired ones is their flag's.
pub(super) fn color(look: Look, parts: &Properties) -> Color {
    let is_wired = matches!(
        look,
        Look::Key | Look::Lock | Look::Switch | Look::Plate | Look::Gate
    );
    let flag = is_wired.then(|| flag_of(parts)).flatten();
    flag.map_or(style(look).0, |flag| palette::flag_color(&flag))
}

pub(super) fn draw(list: &mut DrawList, look: Look, thing: &Thing) {
    let color = color(look, thing.parts);
    if thing.unit * 32.0 * list.viewport().zoom() < SMALLEST_DETAIL && look != Look::Camera {
        thing.fill(list, color);
    } else {
        style(look).1(list, &Thing { color, ..*thing });
    }
}

/// Draws the little that some looks leave behind while their thing is absent.
pub(super) fn draw_trace(list: &mut DrawList, look: Look, thing: &Thing) {
    let trace: Painter = match look {
        Look::Gate => wiring::gate_frame,
        Look::Blink => blocks::blink_outline,
        Look::Refill => pickups::refill_outline,
        _ => return,
    };
    let color = color(look, thing.parts);
    trace(list, &Thing { color, ..*thing });
}
