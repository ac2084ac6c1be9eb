//! Draws the wires, and a dot of its flag's colour on each thing.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use jumpline_game::Source;
use jumpline_level::formula::Flag;
use jumpline_level::level::{Bounds, User};

use super::wiring::{Net, Wire, Wiring, reads};
use crate::canvas::Canvas;
use crate::geometry::{distance, world_rect};
use crate::workspace::Tab;
use crate::{Point, theme};

/// A flag with more wires than this shows them only for what is selected or pointed at.
const MOST_OF_A_FLAG: usize = 12;
/// With more wires than this in view, the same goes for them all.
const MOST_IN_VIEW: usize = 48;
/// A thing that is selected or pointed at shows its wires to this many of the nearest.
const MOST_OF_A_THING: usize = 24;
const MOST_IN_FOCUS: usize = 8;
/// How far a wire arches at most, in points on the screen.
const ARCH: f64 = 70.0;

/// A wire on the canvas.
pub(super) struct Drawn {
    pub wire: Wire,
    pub line: Vec<Point>,
}

pub(super) fn draw(canvas: &Canvas<'_>, tab: &Tab, wiring: &Wiring) -> Vec<Drawn> {
    if wiring.nets.is_empty() && wiring.links.is_empty() {
        return Vec::new();
    }
    let place = |user| wiring.place(tab, user);
    let in_view = |wire: Wire| {
        let [from, to] = [place(wire.from)?, place(wire.to)?];
        let reach = Bounds::between(from, to).expanded(ARCH / canvas.camera.zoom);
        reach
            .intersects(canvas.visible())
            .then_some((wire, [from, to]))
    };
    let focused = Vec::from_iter(
        focused(canvas, tab, wiring, &place)
            .into_iter()
            .filter_map(in_view),
    );
    let mut others = Vec::from_iter(plain(wiring).filter_map(in_view).take(MOST_IN_VIEW + 1));
    if others.len() > MOST_IN_VIEW {
        others.clear();
    }
    others.retain(|wire| !focused.contains(wire));

    let all =
        (others.into_iter().map(|it| (it, 0.6))).chain(focused.into_iter().map(|it| (it, 1.0)));
    let drawn = all.map(|((wire, ends), strength)| {
        let line = curve(ends.map(|end| canvas.to_screen(end)));
        let color = wire.flag.as_ref().map_or(theme::VIOLET, theme::flag_color);
        draw_wire(canvas, &line, color, strength);
        let line = line.into_iter().map(|at| canvas.to_world(at)).collect();
        Drawn { wire, line }
    });
    let drawn = drawn.collect();
    if !canvas.shows_specks(tab.level()) {
        draw_dots(canvas, tab, wiring);
    }
    drawn
}

/// The `to` links, and the wires of the flags that have few.
fn plain(wiring: &Wiring) -> impl Iterator<Item = Wire> {
    let is_small = |net: &&Net| net.setters.len() * net.readers.len() <= MOST_OF_A_FLAG;
    let wires = wiring.nets.iter().filter(is_small).flat_map(|net| {
        let from = move |&from| net.readers.iter().map(move |&to| wire(net, from, to));
        net.setters.iter().flat_map(from)
    });
    wires.chain(links(wiring))
}

fn links(wiring: &Wiring) -> impl Iterator<Item = Wire> {
    wiring.links.iter().map(|&[from, to]| Wire {
        flag: None,
        from: User::Object(from),
        to: User::Object(to),
    })
}

fn wire(net: &Net, from: User, to: User) -> Wire {
    let flag = Some(net.flag.clone());
    Wire { flag, from, to }
}

/// The wires of what is pointed at, and of a small selection.
fn focused(
    canvas: &Canvas<'_>,
    tab: &Tab,
    wiring: &Wiring,
    place: &impl Fn(User) -> Option<Point>,
) -> Vec<Wire> {
    let pointed =
        (canvas.pointer).and_then(|at| super::tool::object_at(tab, at, canvas.camera.zoom));
    let selected = tab
        .selected()
        .take_while(|_| tab.selection.len() <= MOST_IN_FOCUS);
    let mut wires = Vec::new();
    for object in selected.chain(pointed) {
        let (user, here) = (User::Object(object.key), object.bounds.center());
        let mut own = Vec::from_iter(links(wiring).filter(|it| it.from == user || it.to == user));
        for net in object
            .flag_uses
            .iter()
            .filter_map(|it| wiring.net(&it.flag))
        {
            let is_reader = reads(&object.flag_uses, &net.flag);
            let others = if is_reader {
                &net.setters
            } else {
                &net.readers
            };
            let far = |&other| Some((distance(here, place(other)?), other));
            let mut others = Vec::from_iter(others.iter().filter_map(far));
            if others.len() > MOST_OF_A_THING {
                others.select_nth_unstable_by(MOST_OF_A_THING, |a, b| a.0.total_cmp(&b.0));
                others.truncate(MOST_OF_A_THING);
            }
            own.extend(others.into_iter().map(|(_, other)| match is_reader {
                true => wire(net, other, user),
                false => wire(net, user, other),
            }));
        }
        for wire in own {
            wires.extend((!wires.contains(&wire)).then_some(wire));
        }
    }
    wires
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
            let (color, painter) = (theme::flag_color(flag), canvas.painter);
            painter.circle_filled(at, 5.0, theme::BACKDROP);
            match is_read {
                true => painter.circle_stroke(at, 2.5, (1.5, color)),
                false => painter.circle_filled(at, 3.8, color),
            };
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
    let Some(stage) = tab.stage().filter(|_| wiring.has_cells()) else {
        return;
    };
    stage.entities_in(world_rect(canvas.visible()), |entity| {
        if let Source::Cell { layer, x, y, .. } = entity.source
            && let Some(grid) = level
                .layer(layer)
                .filter(|it| it.visible)
                .and_then(|it| it.tiles())
            && entity.line_of_fire().is_none()
        {
            let flags = wiring.flags_of_cells(layer, grid.get(x, y));
            let (min, max) = (entity.bounds.min.px(), entity.bounds.max.px());
            dots(
                canvas.screen_rect(Bounds { min, max }),
                &mut flags.iter().map(|(flag, is_read)| (flag, *is_read)),
            );
        }
    });
}
