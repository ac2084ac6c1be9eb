//! The plot of speed, height and keys over time. Dragging in it scrubs.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rangef, Rect, Response, Sense, Shape, Ui,
    Vec2, WidgetInfo, pos2, vec2,
};
use jumpline_game::{EventKind, TrailPoint};
use jumpline_physics::Buttons;

use super::axis::{TimeAxis, Window};
use super::tallies::Lane;
use super::visits;
use crate::features::playtest::playthrough::Playthrough;
use crate::features::playtest::words::Tightness;
use crate::theme;

/// The margin at the left, where the curves and the lanes are named.
const GUTTER: f32 = 66.0;
const HEADER: f32 = 16.0;
const LEAST_CURVES: f32 = 24.0;
const LANE: f32 = 10.0;
const LANES: [(&str, Buttons); 3] = [
    ("left", Buttons::LEFT),
    ("right", Buttons::RIGHT),
    ("jump", Buttons::JUMP),
];

/// Gives the tick that the pointer asks for.
pub(super) fn show(playthrough: &mut Playthrough, ui: &mut Ui, size: Vec2) -> Option<u32> {
    let (rect, response) =
        ui.allocate_exact_size(size.max(vec2(80.0, 60.0)), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Scrubber"));
    let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    let track = rect
        .with_min_x(rect.left() + GUTTER)
        .with_max_x(rect.right() - 6.0);
    let axis = navigate(playthrough, ui, &response, track);
    let sought = scrub(playthrough, ui, &response, axis);

    ui.painter()
        .rect_filled(rect, theme::RADIUS, theme::BACKDROP);
    let painter = ui.painter_at(track.expand2(vec2(5.0, 0.0)));
    let is_world = playthrough.stage().rooms().is_some();
    let header = HEADER + if is_world { visits::HEIGHT } else { 0.0 };
    let room = ((rect.height() - header - LEAST_CURVES) / LANE) as usize;
    let tallies = Lane::all(playthrough.recording(), room.saturating_sub(LANES.len()));
    let lanes_top = rect.bottom() - LANE * (LANES.len() + tallies.len()) as f32 - 3.0;
    let curves = Rangef::new(rect.top() + header + 3.0, lanes_top - 4.0);
    let name = |text: &str, y: f32, color: Color32| {
        let at = pos2(track.left() - 7.0, y);
        ui.painter().text(
            at,
            Align2::RIGHT_CENTER,
            text,
            FontId::proportional(10.5),
            color,
        );
    };
    axis.draw(&painter);
    if is_world {
        let lane = Rangef::new(rect.top() + HEADER, rect.top() + header);
        name("room", lane.center(), theme::TEXT_DIM);
        visits::draw(&painter, playthrough, axis, lane);
    }
    if let Some(stretch) = &playthrough.stretch {
        let band = Rect::from_x_y_ranges(
            axis.x(*stretch.start())..=axis.x(*stretch.end()),
            rect.y_range(),
        );
        painter.rect_filled(band, 0, theme::ACCENT.gamma_multiply(0.18));
    }
    let speed = |point: &TrailPoint| point.velocity.x.px().hypot(point.velocity.y.px());
    curve(
        &painter,
        playthrough,
        axis,
        curves,
        theme::ACCENT.gamma_multiply(0.75),
        speed,
    );
    curve(&painter, playthrough, axis, curves, theme::TEXT, |point| {
        let stage = playthrough.stage();
        -(point.position + stage.between(point.room, stage.room_id()))
            .y
            .px()
    });
    name("height", curves.center() - 7.0, theme::TEXT);
    name("speed", curves.center() + 7.0, theme::ACCENT);
    for (index, (label, button)) in LANES.into_iter().enumerate() {
        let y = lanes_top + LANE * (index as f32 + 0.5);
        name(label, y, theme::TEXT_DIM);
        lane(&painter, playthrough, axis, y, button);
    }
    for (index, lane) in (LANES.len()..).zip(&tallies) {
        let y = lanes_top + LANE * (index as f32 + 0.5);
        name(&format!("{:.11}", lane.name()), y, lane.color());
        lane.draw(&painter, playthrough.recording(), axis, y);
    }
    events(&painter, playthrough, axis, rect.top() + header);
    playhead(&painter, axis.x(playthrough.playhead()), rect.y_range());
    sought
}

/// The wheel zooms in on part of a long recording, and the view follows a playhead that moves.
fn navigate(playthrough: &Playthrough, ui: &Ui, response: &Response, track: Rect) -> TimeAxis {
    let remembered = ui.data(|data| data.get_temp::<(Option<Window>, u32)>(response.id));
    let (window, playhead) = remembered.unwrap_or((None, 0));
    let mut axis = TimeAxis::new(track, window, playthrough.recording().ticks());
    if let Some(pointer) = response.hover_pos() {
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        axis = axis.moved(pointer.x, pinch * (scroll.y / 150.0).exp(), scroll.x);
    }
    if playhead != playthrough.playhead() {
        axis = axis.showing(playthrough.playhead());
    }
    ui.data_mut(|data| data.insert_temp(response.id, (axis.window(), playthrough.playhead())));
    axis
}

/// A drag scrubs; with Shift it chooses a stretch.
fn scrub(
    playthrough: &mut Playthrough,
    ui: &Ui,
    response: &Response,
    axis: TimeAxis,
) -> Option<u32> {
    let tick = axis.tick(response.interact_pointer_pos()?.x);
    let (shift, origin) = ui.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
    match origin.map(|origin| axis.tick(origin.x)) {
        Some(from) if shift => {
            playthrough.stretch = (from != tick).then(|| from.min(tick)..=from.max(tick))
        }
        None if shift => {}
        _ => {
            playthrough.stretch = None;
            return Some(tick);
        }
    }
    None
}

/// The visible ticks, thinned to about one for each point of width.
fn samples(axis: TimeAxis) -> impl Iterator<Item = u32> + Clone {
    let ticks = axis.visible();
    let stride = ticks
        .clone()
        .count()
        .div_ceil(axis.rect.width().max(1.0) as usize)
        .max(1);
    ticks.clone().step_by(stride).chain([*ticks.end()])
}

/// A curve scaled to fill `band`.
fn curve(
    painter: &Painter,
    playthrough: &Playthrough,
    axis: TimeAxis,
    band: Rangef,
    color: Color32,
    value: impl Fn(&TrailPoint) -> f64,
) {
    let values =
        samples(axis).map(|tick| (tick, value(&playthrough.recording().trail()[tick as usize])));
    let (low, high) = values
        .clone()
        .fold((f64::MAX, f64::MIN), |(low, high), (_, value)| {
            (low.min(value), high.max(value))
        });
    let at = |(tick, value): (u32, f64)| {
        let share = (value - low) / (high - low).max(1e-3);
        pos2(axis.x(tick), band.max - share as f32 * band.span())
    };
    let mut points: Vec<Pos2> = values.map(at).collect();
    points.dedup();
    painter.line(points, (1.3, color));
}

/// A bar for each hold of a key. A jump's has the colour of its forgiveness.
fn lane(painter: &Painter, playthrough: &Playthrough, axis: TimeAxis, y: f32, button: Buttons) {
    let inputs = playthrough.recording().inputs();
    let is_held = |tick: u32| {
        inputs
            .get(tick as usize)
            .is_some_and(|input| input.buttons.contains(button))
    };
    let mut since = None;
    for tick in samples(axis) {
        let is_last = tick == *axis.visible().end();
        if is_held(tick) && !is_last {
            since.get_or_insert(tick);
        } else if let Some(from) = since.take() {
            let jump = playthrough
                .jump_at(from.midpoint(tick))
                .filter(|_| button == Buttons::JUMP);
            let tightness = jump.and_then(|jump| jump.leeway).map(Tightness::of);
            let color = tightness.map_or(theme::TEXT_DIM.gamma_multiply(0.6), Tightness::color);
            let left = axis.x(from);
            let bar = Rect::from_x_y_ranges(left..=axis.x(tick).max(left + 1.5), y - 3.0..=y + 3.0);
            painter.rect_filled(bar, 2, color);
        }
    }
}

/// Lines run from top to bottom, and dots lie at `y`.
fn events(painter: &Painter, playthrough: &Playthrough, axis: TimeAxis, y: f32) {
    let (span, mut last_x) = (axis.rect.y_range(), f32::MIN);
    for mark in playthrough
        .recording()
        .marks()
        .iter()
        .filter(|mark| axis.visible().contains(&mark.tick))
    {
        let x = axis.x(mark.tick);
        match mark.event.kind {
            EventKind::Died(_) => drop(painter.vline(x, span, (1.5, theme::DANGER))),
            EventKind::Won => drop(painter.vline(x, span, (1.5, theme::GOOD))),
            EventKind::Checkpoint(_) => drop(painter.vline(x, span, (1.0, theme::CYAN))),
            EventKind::Hurt(_) => {
                _ = painter.vline(x, span, (1.0, theme::DANGER.gamma_multiply(0.5)));
            }
            EventKind::Travelled { .. } => drop(painter.vline(x, span, (1.0, theme::ACCENT))),
            kind if x > last_x + 3.0 => {
                let color = match kind {
                    EventKind::Coin(_) => theme::WARNING,
                    EventKind::Fired(_) | EventKind::Held(_) => theme::TEXT,
                    EventKind::Swam => theme::CYAN,
                    _ => continue,
                };
                painter.circle_filled(pos2(x, y), 2.0, color);
                last_x = x;
            }
            _ => {}
        }
    }
    if let Some(former) = playthrough.former() {
        let x = axis.x(former.parting);
        let ends = [pos2(x, y), pos2(x, span.max)];
        painter.extend(Shape::dashed_line(&ends, (1.5, theme::VIOLET), 4.0, 3.0));
        painter.circle(ends[0], 3.5, theme::BACKDROP, (2.0, theme::VIOLET));
    }
}

fn playhead(painter: &Painter, x: f32, span: Rangef) {
    painter.vline(x, span, (1.5, theme::WARNING));
    let flag =
        [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, 8.0)].map(|corner| pos2(x, span.min) + corner);
    painter.add(Shape::convex_polygon(
        flag.into(),
        theme::WARNING,
        egui::Stroke::NONE,
    ));
}
