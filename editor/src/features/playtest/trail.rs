//! The recorded run on the canvas: its path, ghosts, take-offs, landings and deaths.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use jumpline_game::analysis::Jump;
use jumpline_game::{Death, EventKind, Mark, Recording, Status};
use jumpline_level::world::RoomId;
use jumpline_physics::{TICKS_PER_SECOND, Vec2};

use super::playthrough::{Former, Playthrough};
use super::transport::Transport;
use super::words::{self, Tightness};
use crate::canvas::Canvas;
use crate::theme::{self, Icon};
use crate::workspace::{Offsets, Tab};

/// Of a long recording, this many ticks either side of the playhead are drawn.
const TICKS_SHOWN: u32 = 120 * TICKS_PER_SECOND;
/// Ticks between ghosts. Their spacing shows the speed.
const GHOST_INTERVAL: usize = 12;
const PLAIN: Color32 = Color32::from_rgb(0xdd, 0xe6, 0xf2);

/// A recording, and where the canvas shows its rooms.
struct Trail<'a> {
    canvas: &'a Canvas<'a>,
    recording: &'a Recording,
    offsets: Offsets,
}

pub(super) fn draw(
    canvas: &Canvas<'_>,
    tab: &Tab,
    playthrough: &Playthrough,
    transport: Transport,
) {
    let (recording, playhead) = (playthrough.recording(), playthrough.playhead());
    let end = match transport {
        Transport::Watching => playhead,
        _ => playhead.saturating_add(TICKS_SHOWN).min(recording.ticks()),
    };
    let ticks = playhead.saturating_sub(TICKS_SHOWN)..=end;
    let trail_of = |stage, recording| Trail {
        canvas,
        recording,
        offsets: Offsets::of(stage, tab),
    };
    let trail = trail_of(playthrough.stage(), recording);
    if let Some(former) = playthrough.former() {
        let rest = former.parting.saturating_sub(1).max(*ticks.start())
            ..=playhead.saturating_add(TICKS_SHOWN);
        for line in trail_of(former.stage, former.recording).lines(rest) {
            let stroke = Stroke::new(1.5, theme::VIOLET.gamma_multiply(0.8));
            canvas
                .painter
                .extend(Shape::dashed_line(&line, stroke, 4.0, 4.0));
        }
    }
    if let Some(stretch) = playthrough.stretch.clone() {
        let stroke = Stroke::new(12.0, theme::ACCENT.gamma_multiply(0.35));
        let lines = trail.lines(stretch);
        canvas
            .painter
            .extend(lines.into_iter().map(|line| Shape::line(line, stroke)));
    }
    // From afar, single jumps would only be clutter.
    let is_far = canvas.shows_specks(tab.level());
    let jumps = if is_far { &[] } else { playthrough.jumps() };
    trail.ghosts(playthrough, &ticks);
    trail.path(jumps, &ticks);
    trail.marks(&ticks, is_far);
    if !canvas.playing {
        trail.tight_jumps(jumps, &ticks);
        (playthrough.former().iter()).for_each(|former| trail.parting(former));
    }
}

/// A line that reads against any art.
pub(super) fn cased_line(canvas: &Canvas<'_>, line: Vec<Pos2>, stroke: Stroke) {
    let casing = Color32::from_black_alpha(stroke.color.a() / 2);
    canvas
        .painter
        .line(line.clone(), (stroke.width + 2.0, casing));
    canvas.painter.line(line, stroke);
}

/// The player's box, with its feet at a point on the screen.
pub(super) fn body(canvas: &Canvas<'_>, feet: Pos2, size: [f64; 2]) -> Rect {
    let size = size.map(|side| (side * canvas.camera.zoom) as f32);
    Align2::CENTER_BOTTOM.anchor_size(feet, size.into())
}

pub(super) fn cross(canvas: &Canvas<'_>, at: Pos2) {
    for slant in [-5.0, 5.0] {
        let arm = vec2(5.0, slant);
        cased_line(
            canvas,
            vec![at - arm, at + arm],
            Stroke::new(2.0, theme::DANGER),
        );
    }
}

impl Trail<'_> {
    /// A point of a room on the screen, unless that room is gone.
    fn place(&self, room: RoomId, at: Vec2) -> Option<Pos2> {
        Some(self.canvas.to_screen(self.offsets.place(room, at)?))
    }

    /// The marks from the first of `ticks` to the last.
    fn marks_in(&self, ticks: &RangeInclusive<u32>) -> impl Iterator<Item = &Mark> {
        let (marks, last) = (self.recording.marks(), *ticks.end());
        let first = marks.partition_point(|mark| mark.tick < *ticks.start());
        marks[first..]
            .iter()
            .take_while(move |mark| mark.tick <= last)
    }

    /// The path on the screen, broken at each death and door, and wherever it leaves the view.
    fn lines(&self, ticks: RangeInclusive<u32>) -> Vec<Vec<Pos2>> {
        let last = (*ticks.end()).min(self.recording.ticks()) as usize;
        let points = self.recording.trail().get(*ticks.start() as usize..=last);
        let is_trip = |mark: &&Mark| matches!(mark.event.kind, EventKind::Travelled { .. });
        let trips = Vec::from_iter(self.marks_in(&ticks).filter(is_trip).map(|mark| mark.tick));
        let (mut lines, mut line) = (Vec::new(), Vec::<Pos2>::new());
        for (pair, tick) in points
            .unwrap_or_default()
            .windows(2)
            .zip(ticks.start() + 1..)
        {
            let [from, to] = [pair[0], pair[1]].map(|point| self.place(point.room, point.position));
            let is_unbroken = pair[0].status != Status::Dead && trips.binary_search(&tick).is_err();
            let is_shown = |&(from, to): &(Pos2, Pos2)| {
                is_unbroken && self.canvas.rect.intersects(Rect::from_two_pos(from, to))
            };
            let Some((from, to)) = from.zip(to).filter(is_shown) else {
                lines.extend((line.len() > 1).then(|| std::mem::take(&mut line)));
                line.clear();
                continue;
            };
            if line.is_empty() {
                line.push(from);
            }
            // Points that crowd together cost time, and make a wide line's corners spike.
            if line.last().is_some_and(|last| last.distance_sq(to) >= 4.0) {
                line.push(to);
            }
        }
        lines.extend((line.len() > 1).then_some(line));
        lines
    }

    /// Each jump is coloured by how forgiving it is, and the tightest are thickest.
    fn path(&self, jumps: &[Jump], ticks: &RangeInclusive<u32>) {
        let draw = |from: u32, to: u32, stroke: Stroke| {
            let part = from.max(*ticks.start())..=to.min(*ticks.end());
            for line in self.lines(part) {
                cased_line(self.canvas, line, stroke);
            }
        };
        let plain = Stroke::new(1.5, PLAIN);
        let mut drawn_to = 0;
        for jump in jumps {
            if let Some(tightness) = jump.leeway.map(Tightness::of) {
                let width = if tightness == Tightness::Brutal {
                    4.0
                } else {
                    2.5
                };
                draw(drawn_to, jump.flight.start, plain);
                draw(
                    jump.flight.start,
                    jump.flight.end,
                    Stroke::new(width, tightness.color()),
                );
                drawn_to = jump.flight.end;
            }
        }
        draw(drawn_to, *ticks.end(), plain);
    }

    fn ghosts(&self, playthrough: &Playthrough, ticks: &RangeInclusive<u32>) {
        let canvas = self.canvas;
        let Some(rules) = playthrough.state().platformer() else {
            return;
        };
        let size = rules.controller().rect().size().px();
        let first = (*ticks.start() as usize).next_multiple_of(GHOST_INTERVAL);
        let points = playthrough
            .recording()
            .trail()
            .get(first..=*ticks.end() as usize)
            .unwrap_or_default();
        let mut last = Rect::NOTHING;
        for feet in points
            .iter()
            .step_by(GHOST_INTERVAL)
            .filter(|point| point.status != Status::Dead)
            .filter_map(|point| self.place(point.room, point.position))
        {
            let ghost = body(canvas, feet, size);
            if ghost.height() >= 5.0 && canvas.rect.intersects(ghost) && !ghost.intersects(last) {
                let (fill, edge) = (PLAIN.gamma_multiply(0.09), PLAIN.gamma_multiply(0.3));
                canvas
                    .painter
                    .rect(ghost, 2, fill, (1.0, edge), StrokeKind::Inside);
                last = ghost;
            }
        }
    }

    fn marks(&self, ticks: &RangeInclusive<u32>, is_far: bool) {
        let (canvas, outline) = (
            self.canvas,
            Stroke::new(1.0, Color32::from_black_alpha(190)),
        );
        for mark in self.marks_in(ticks) {
            let Some(mut at) = self.place(mark.event.room, mark.event.at) else {
                continue;
            };
            // A fall ends below the map, which is often just below the canvas.
            if matches!(mark.event.kind, EventKind::Died(Death::Fell))
                && at.y < canvas.rect.bottom() + 120.0
            {
                at.y = at.y.min(canvas.rect.bottom() - 12.0);
            }
            let has_two_ends = matches!(mark.event.kind, EventKind::Travelled { .. });
            if !(has_two_ends || canvas.rect.expand(8.0).contains(at)) {
                continue;
            }
            match mark.event.kind {
                EventKind::Jumped | EventKind::AirJumped | EventKind::WallJumped if !is_far => {
                    let arrow = [vec2(0.0, -6.0), vec2(5.0, 3.0), vec2(-5.0, 3.0)]
                        .map(|corner| at + corner);
                    canvas
                        .painter
                        .add(Shape::convex_polygon(arrow.into(), PLAIN, outline));
                }
                EventKind::Landed { .. } if !is_far => {
                    canvas.painter.circle(at, 3.5, PLAIN, outline);
                }
                EventKind::Travelled { from } => {
                    for end in self.place(mark.event.room, from).into_iter().chain([at]) {
                        canvas
                            .painter
                            .circle(end, 4.0, theme::BACKDROP, (2.0, theme::ACCENT));
                    }
                }
                EventKind::Died(_) => cross(canvas, at),
                EventKind::Won => {
                    canvas
                        .painter
                        .circle(at, 10.0, theme::BACKDROP, (1.5, theme::GOOD));
                    let (icon, font) = (Icon::Trophy.unicode(), FontId::proportional(12.0));
                    canvas
                        .painter
                        .text(at, Align2::CENTER_CENTER, icon, font, theme::GOOD);
                }
                _ => {}
            }
        }
    }

    /// Names the window of each tight jump, and spells out that of the jump under the pointer.
    fn tight_jumps(&self, jumps: &[Jump], ticks: &RangeInclusive<u32>) {
        let canvas = self.canvas;
        let pointer = canvas
            .free_pointer()
            .map(|pointer| canvas.to_screen(pointer));
        for jump in jumps
            .iter()
            .filter(|jump| ticks.contains(&jump.flight.start))
        {
            let Some(leeway) = jump.leeway else { continue };
            let flight = self.lines(jump.flight.start..=jump.flight.end).concat();
            let Some(&top) = flight.iter().min_by(|a, b| a.y.total_cmp(&b.y)) else {
                continue;
            };
            let is_pointed =
                pointer.is_some_and(|pointer| flight.iter().any(|at| at.distance(pointer) < 9.0));
            let is_legible = Rect::from_points(&flight).size().max_elem() > 24.0;
            let above = top - vec2(0.0, 15.0);
            if is_pointed {
                canvas.tag(
                    above,
                    format!(
                        "Time to press jump: {} ({})",
                        words::window(leeway),
                        words::leeway(leeway)
                    ),
                );
            } else if is_legible && Tightness::of(leeway) != Tightness::Easy {
                canvas.tag(above, format!("Window: {}", words::window(leeway)));
            }
        }
    }

    fn parting(&self, former: &Former) {
        let (canvas, point) = (
            self.canvas,
            self.recording.trail().get(former.parting as usize),
        );
        let at = point.and_then(|point| self.place(point.room, point.position));
        if let Some(at) = at.filter(|&at| canvas.rect.contains(at)) {
            canvas
                .painter
                .circle_stroke(at, 7.0, (4.5, Color32::from_black_alpha(130)));
            canvas.painter.circle_stroke(at, 8.0, (2.5, theme::VIOLET));
            canvas.tag(
                at - vec2(0.0, 48.0),
                format!("Changes at tick {}", former.parting),
            );
        }
    }
}
