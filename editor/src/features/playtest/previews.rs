//! What things do by themselves: a walker's beat, a cannon's line and a cycle's timing.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Stroke, Vec2};
use jumpline_game::{Cycle, Entity, Source, State};
use jumpline_level::level::Bounds;
use jumpline_level::vocabulary::WALK;
use jumpline_physics::{Length, TICKS_PER_SECOND};
use rustc_hash::FxHashSet;

use crate::canvas::Canvas;
use crate::geometry::{sum, world_rect};
use crate::theme;
use crate::workspace::Tab;

/// With more than this many in view, only those of the selection are drawn.
const MOST_IN_VIEW: usize = 150;

pub(super) fn draw(canvas: &Canvas<'_>, tab: &Tab) {
    let level = tab.level();
    let is_wanted = level.has_mechanics() && !canvas.shows_specks(level);
    let Some(stage) = tab.stage().filter(|_| is_wanted) else {
        return;
    };
    let is_visible = |source| {
        let layer = match source {
            Source::Object { key, .. } => level.object(key).map(|object| object.layer),
            Source::Cell { layer, .. } => Some(layer),
        };
        layer
            .and_then(|key| level.layer(key))
            .is_some_and(|layer| layer.visible)
    };
    let (mut entities, mut seen) = (Vec::new(), FxHashSet::default());
    stage.entities_in(world_rect(canvas.visible()), |entity| {
        let fires = entity.line_of_fire().is_some();
        if (fires || walks(entity) || entity.parts.cycle().is_some())
            && entity.source.room() == tab.room_id()
            && is_visible(entity.source)
            && seen.insert((entity.source, fires))
        {
            entities.push(entity);
        }
    });
    if entities.len() > MOST_IN_VIEW {
        entities.retain(
            |it| matches!(it.source, Source::Object { key, .. } if tab.selection.contains(key)),
        );
    }
    let view = tab.state_here().and_then(|state| state.view(stage));
    let clock = tab.state_here().map_or(0, State::clock);
    for entity in entities.into_iter().take(MOST_IN_VIEW) {
        let offset = view.map(|view| view.offset_of(entity.source));
        let middle = (entity.bounds.center() + offset.unwrap_or_default()).px();
        if let Some(flight) = entity.line_of_fire() {
            let (end, color) = (sum(middle, flight.px()), theme::DANGER.gamma_multiply(0.8));
            canvas.dashed(&[middle, end], Stroke::new(1.5, color));
            canvas
                .painter
                .circle_stroke(canvas.to_screen(end), 3.0, (1.5, color));
            continue;
        }
        if walks(entity) {
            draw_beat(canvas, entity);
        }
        if let Some(cycle) = entity.parts.cycle() {
            draw_dial(canvas, canvas.to_screen(middle), cycle, clock);
        }
    }
}

fn walks(entity: &Entity) -> bool {
    WALK.get(&entity.parts.properties).is_some() && entity.motion().is_some()
}

/// The way of its feet, until they have been everywhere that they go, and a box where it turns.
fn draw_beat(canvas: &Canvas<'_>, walker: &Entity) {
    const STRIDE: usize = 4;
    const LONGEST: u32 = 120 * TICKS_PER_SECOND;
    let (reach, stroke) = (walker.reach(), Stroke::new(1.5, theme::VIOLET));
    let (mut way, mut covered) = (Vec::new(), walker.bounds);
    for tick in (0..LONGEST).step_by(STRIDE) {
        let bounds = walker.bounds_at(tick);
        let stride = way
            .last()
            .map(|last: &jumpline_physics::Rect| (bounds.min.x - last.min.x).abs());
        covered = covered.union(bounds);
        way.push(bounds);
        let slack = stride.unwrap_or_default() * 2 + Length::PIXEL;
        if reach.width() - covered.width() <= slack && reach.height() - covered.height() <= slack {
            break;
        }
    }
    let lift = walker.bounds.height().px() / 8.0;
    let feet = Vec::from_iter(way.iter().map(|it| sum(it.feet().px(), [0.0, -lift])));
    canvas.line(&feet, stroke);
    let across = |it: &&jumpline_physics::Rect| it.min.x;
    for turn in [way.iter().min_by_key(across), way.iter().max_by_key(across)]
        .into_iter()
        .flatten()
    {
        let corners = Bounds::between(turn.min.px(), turn.max.px()).corners();
        let faint = Stroke::new(1.0, theme::VIOLET.gamma_multiply(0.7));
        canvas.dashed(&[&corners[..], &corners[..1]].concat(), faint);
    }
}

/// A clock face: the bright arc is when it is there, and the hand is now.
fn draw_dial(canvas: &Canvas<'_>, center: Pos2, cycle: Cycle, tick: u32) {
    const RADIUS: f32 = 6.0;
    let at =
        |ticks: f32| center + Vec2::angled(TAU * (ticks / cycle.period as f32 - 0.25)) * RADIUS;
    let painter = canvas.painter;
    painter.circle_filled(center, RADIUS + 2.5, Color32::from_black_alpha(190));
    painter.circle_stroke(
        center,
        RADIUS - 0.5,
        (1.0, theme::TEXT_DIM.gamma_multiply(0.5)),
    );
    let on = cycle.on.min(cycle.period) as f32;
    let arc = (0..=16_u8).map(|step| at(on * f32::from(step) / 16.0));
    painter.line(arc.collect(), (2.0, theme::GOOD));
    painter.line_segment([center, at(cycle.at(tick) as f32)], (1.5, theme::WARNING));
}
