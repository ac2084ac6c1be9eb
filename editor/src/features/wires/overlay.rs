//! Draws the wires, and a dot of its flag's colour on each thing.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use jumpline_game::Source;
use jumpline_level::formula::Flag;
use jumpline_level::level::Bounds;
use jumpline_level::world::RoomId;

use super::choice::{ARCH, Choice, Chosen};
use super::wiring::{Wire, Wiring, reads};
use crate::canvas::Canvas;
use crate::geometry::world_rect;
use crate::names::room_name;
use crate::workspace::Tab;
use crate::{Point, theme};

/// A wire to a room that is out of view ends this far inside the canvas, at that room's name.
const RIM: f32 = 16.0;

/// A wire on the canvas.
pub(super) struct Drawn {
    pub wire: Wire,
    pub line: Vec<Point>,
}

pub(super) fn draw(canvas: &Canvas<'_>, tab: &Tab, wiring: &Wiring) -> Vec<Drawn> {
    if wiring.nets.is_empty() && wiring.links.is_empty() {
        return Vec::new();
    }
    let choice = Choice {
        canvas,
        tab,
        wiring,
    };
    let (mut others, focused) = (choice.plain(), choice.focused());
    others.retain(|wire| !focused.contains(wire));

    let all =
        (others.into_iter().map(|it| (it, 0.6))).chain(focused.into_iter().map(|it| (it, 1.0)));
    let (mut drawn, mut exits) = (Vec::new(), Vec::new());
    for (Chosen { wire, ends }, strength) in all {
        let mut ends = ends.map(|end| canvas.to_screen(end));
        let beyond = ends.iter().position(|&end| !canvas.rect.contains(end));
        let beyond = beyond.filter(|_| wire.crosses_rooms());
        if let Some(far) = beyond {
            ends[far] = exit(ends[1 - far], ends[far], canvas.rect.shrink(RIM));
        }
        let line = curve(ends);
        let color = wire.flag.as_ref().map_or(theme::VIOLET, theme::flag_color);
        // From afar, doors are many, and must not be taken for the route, whose colour they share.
        let is_faint = wire.flag.is_none() && strength < 1.0 && canvas.shows_specks(tab.level());
        draw_wire(
            canvas,
            &line,
            color.gamma_multiply(if is_faint { 0.5 } else { 1.0 }),
            strength,
        );
        let terminals = [wire.from, wire.to];
        for (index, (end, terminal)) in ends.into_iter().zip(terminals).enumerate() {
            if beyond == Some(index) {
                let is_asked = strength == 1.0 || terminals[1 - index].room == tab.room_id();
                exits.extend(is_asked.then_some((end, terminal.room, index == 1)));
            } else if terminal.room != tab.room_id()
                || canvas.shows_specks(tab.level()) && wire.crosses_rooms()
            {
                draw_dot(canvas, end, color, index == 1);
            }
        }
        let line = line.into_iter().map(|at| canvas.to_world(at)).collect();
        drawn.push(Drawn { wire, line });
    }
    if !canvas.shows_specks(tab.level()) {
        draw_dots(canvas, tab, wiring);
    }
    name_exits(canvas, tab, &exits);
    drawn
}

/// Where the straight way from `near` to `far` leaves `rect`.
fn exit(near: Pos2, far: Pos2, rect: Rect) -> Pos2 {
    let (rect, along) = (rect.union(Rect::from_pos(near)), far - near);
    let share = |axis: usize| match along[axis] {
        0.0 => 1.0,
        length if length < 0.0 => (rect.min[axis] - near[axis]) / length,
        length => (rect.max[axis] - near[axis]) / length,
    };
    near + along * share(0).min(share(1)).min(1.0)
}

/// Names the room that each wire runs off to, or else comes in from. Ends that are close share a label.
fn name_exits(canvas: &Canvas<'_>, tab: &Tab, exits: &[(Pos2, RoomId, bool)]) {
    const ROOM: Vec2 = vec2(110.0, 24.0);
    const MOST_LINES: usize = 3;
    let mut labels: Vec<(Pos2, Vec<String>)> = Vec::new();
    for &(at, room, is_outward) in exits {
        let way = if is_outward { "to" } else { "from" };
        let line = format!("{way} {}", room_name(tab.world(), room).unwrap_or_default());
        let is_near = |other: Pos2| ((other - at).abs() - ROOM).max_elem() < 0.0;
        match labels.iter_mut().find(|(other, _)| is_near(*other)) {
            Some((_, lines)) if lines.contains(&line) => {}
            Some((_, lines)) => lines.push(line),
            None => labels.push((at, vec![line])),
        }
    }
    for (at, mut lines) in labels {
        if lines.len() > MOST_LINES {
            let more = format!("and {} more", lines.len() + 1 - MOST_LINES);
            lines.splice(MOST_LINES - 1.., [more]);
        }
        canvas.tag(at, lines.join("\n"));
    }
}

/// A disc where a flag is set or a door is entered, and a ring at the other end.
fn draw_dot(canvas: &Canvas<'_>, at: Pos2, color: Color32, is_read: bool) {
    canvas.painter.circle_filled(at, 5.0, theme::BACKDROP);
    match is_read {
        true => canvas.painter.circle_stroke(at, 2.5, (1.5, color)),
        false => canvas.painter.circle_filled(at, 3.8, color),
    };
}

/// An arch, so that wires between things on one floor do not lie on each other.
pub(super) fn curve([from, to]: [Pos2; 2]) -> Vec<Pos2> {
    const SEGMENTS: u8 = 24;
    let along = to - from;
    let rise = vec2(along.y, -along.x).normalized() * (along.length() * 0.25).min(ARCH as f32);
    // Two wires that run opposite ways arch by different amounts.
    let rise = if rise.y > 0.0 { rise * -0.6 } else { rise };
    let points = [
        from,
        from + along * 0.25 + rise,
        to - along * 0.25 + rise,
        to,
    ];
    let arch =
        CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE);
    (0..=SEGMENTS)
        .map(|step| arch.sample(f32::from(step) / f32::from(SEGMENTS)))
        .collect()
}

/// A cased line, with an arrow at its middle.
pub(super) fn draw_wire(canvas: &Canvas<'_>, line: &[Pos2], color: Color32, strength: f32) {
    let (painter, color) = (canvas.painter, color.gamma_multiply(strength));
    let casing = Color32::from_black_alpha(110).gamma_multiply(strength);
    painter.line(line.to_vec(), (2.0 + 2.5 * strength, casing));
    painter.line(line.to_vec(), (2.5 * strength, color));
    let middle = line.len() / 2;
    let (at, way) = (
        line[middle],
        (line[middle + 1] - line[middle - 1]).normalized() * 5.0,
    );
    let arrow = vec![at + way, at - way - way.rot90(), at - way + way.rot90()];
    painter.add(Shape::convex_polygon(arrow, color, Stroke::NONE));
}

/// A disc for each flag that a thing sets, and a ring for each that it reads.
fn draw_dots(canvas: &Canvas<'_>, tab: &Tab, wiring: &Wiring) {
    let dots = |rect: Rect, flags: &mut dyn Iterator<Item = (&Flag, bool)>| {
        let mut at = rect.center_top();
        for (flag, is_read) in flags {
            draw_dot(canvas, at, theme::flag_color(flag), is_read);
            at += Vec2::X * 10.0;
        }
    };
    let level = tab.level();
    let is_visible = |layer| level.layer(layer).is_some_and(|it| it.visible);
    for object in tab.objects_shown_in(canvas.visible()) {
        if !object.flag_uses.is_empty() && is_visible(object.layer) {
            let uses = &object.flag_uses;
            let is_first =
                |&(index, flag): &(usize, &Flag)| uses[..index].iter().all(|it| it.flag != *flag);
            let flags = uses.iter().map(|it| &it.flag).enumerate().filter(is_first);
            let rect = canvas.screen_rect(object.bounds.translated(tab.displacement(object.key)));
            dots(rect, &mut flags.map(|(_, flag)| (flag, reads(uses, flag))));
        }
    }
    let Some(stage) = tab.stage().filter(|_| wiring.has_cells(tab.room_id())) else {
        return;
    };
    stage.entities_in(world_rect(canvas.visible()), |entity| {
        if let Source::Cell { room, layer, x, y } = entity.source
            && room == tab.room_id()
            && let Some(grid) = level
                .layer(layer)
                .filter(|it| it.visible)
                .and_then(|it| it.tiles())
            && entity.line_of_fire().is_none()
        {
            let flags = wiring.flags_of_cells(room, layer, grid.get(x, y));
            let (min, max) = (entity.bounds.min.px(), entity.bounds.max.px());
            dots(
                canvas.screen_rect(Bounds { min, max }),
                &mut flags.iter().map(|(flag, is_read)| (flag, *is_read)),
            );
        }
    });
}
