//! The search's findings on the canvas.

use egui::{Color32, FontId, Pos2, Rect, Shape, StrokeKind, Vec2, vec2};
use jumpline_game::InRoom;
use jumpline_level::level::Bounds;
use jumpline_level::world::RoomId;
use rustc_hash::FxHashSet;

use super::live_search::{LiveSearch, Question, SearchResult};
use super::summary::Summary;
use super::way::HALO;
use crate::canvas::Canvas;
use crate::geometry::sum;
use crate::theme::{self, Icon};
use crate::workspace::{Offsets, Tab, same_room};

/// The most marks of one kind that a frame draws, however far out the view is.
pub(super) const MOST_MARKS: usize = 3000;
/// The distance between the stripes of a trap, in points.
const STRIPES: f32 = 10.0;

/// No mark is smaller than this, in points, however far out the view is.
const SMALLEST_MARK: f32 = 8.0;

/// A search's latest answer, on the canvas of one frame.
pub(super) struct Overlay<'a> {
    pub(super) canvas: &'a Canvas<'a>,
    pub(super) search: &'a LiveSearch,
    pub(super) answer: &'a SearchResult,
    pub(super) offsets: Offsets,
}

impl<'a> Overlay<'a> {
    pub(super) fn of(canvas: &'a Canvas<'a>, tab: &Tab, search: &'a LiveSearch) -> Option<Self> {
        let answer = search.answer.as_ref()?;
        Some(Self {
            canvas,
            search,
            answer,
            offsets: Offsets::of(&answer.stage, tab),
        })
    }

    /// What an edit has made out of date is drawn faintly until the new answer comes.
    pub(super) fn tint(&self, color: Color32) -> Color32 {
        color.gamma_multiply(if self.search.is_current { 1.0 } else { 0.4 })
    }

    /// A point of a room on the screen, unless that room is gone.
    pub(super) fn place(&self, room: RoomId, at: jumpline_physics::Vec2) -> Option<Pos2> {
        Some(self.canvas.to_screen(self.offsets.place(room, at)?))
    }

    /// As [`Self::place`], for an area.
    pub(super) fn area(&self, InRoom { room, at }: InRoom<jumpline_physics::Rect>) -> Option<Rect> {
        let (min, max) = (at.min.px(), at.max.px());
        Some((self.canvas).screen_rect(Bounds { min, max }.translated(self.offsets.get(room)?)))
    }

    /// The path of the player's feet along the route, or as far as the search came.
    pub(super) fn way(&self) {
        let color = match self.answer.report.verdict.route() {
            Some(_) => theme::VIOLET,
            None => theme::WARNING,
        };
        if let Some(way) = &self.answer.way {
            way.draw(self.canvas, &self.offsets, self.tint(color));
        }
    }

    /// Traps, missed coins and the closest approach: what a designer must see without asking.
    pub(super) fn faults(&self) {
        let (canvas, reach) = (self.canvas, &self.answer.report.reach);
        let color = self.tint(theme::DANGER);
        let areas = (reach.traps.iter()).filter_map(|&place| Some((place, self.area(place)?)));
        let in_view = areas.filter(|(_, area)| canvas.rect.intersects(*area));
        for (place, area) in in_view.take(MOST_MARKS) {
            let size = area.size().max(Vec2::splat(SMALLEST_MARK));
            trap(canvas, Rect::from_center_size(area.center(), size), color);
            let seen = area.intersect(canvas.rect);
            // One that has a route has a mark, which names it.
            if seen.width() > 20.0 && !self.answer.flaws.iter().any(|flaw| flaw.is_trap_in(place)) {
                canvas.tag(seen.center_bottom() + vec2(0.0, 13.0), "Trap");
            }
        }
        // Until the map is complete, a coin may only be waiting its turn.
        if reach.resolution.is_some() {
            self.missed_coins(color);
        }
        self.closest_approach();
    }

    /// One mark stands for all that it would cover, and from afar for all in its room.
    fn missed_coins(&self, color: Color32) {
        let (canvas, coins) = (self.canvas, &self.answer.report.reach.coins_missed);
        let in_view = |coin: &InRoom<_>| {
            (self.place(coin.room, coin.at)).filter(|&at| canvas.rect.contains(at))
        };
        let centres = coins.chunk_by(|a, b| a.room == b.room).flat_map(|coins| {
            let level = self.answer.stage.room(coins[0].room).level();
            let is_far = level.is_room() && canvas.shows_specks(level);
            (coins.iter().filter_map(in_view)).take(if is_far { 1 } else { MOST_MARKS })
        });
        let radius = (14.0 * canvas.camera.zoom as f32).clamp(5.0, 16.0).round();
        let mut taken = FxHashSet::default();
        let is_clear = |at: &Pos2| taken.insert([at.x, at.y].map(|it| (it / radius / 2.0) as i32));
        // A disc and a glyph are two quads, where a ring would be a hundred triangles.
        let (icon, font) = (Icon::Ban.unicode(), FontId::proportional(2.2 * radius));
        let sign = canvas.painter.layout_no_wrap(icon.into(), font, color);
        let marks = centres.filter(is_clear).take(MOST_MARKS).flat_map(|at| {
            let corner = at - sign.size() / 2.0;
            [
                Shape::circle_filled(at, radius + 1.0, HALO.gamma_multiply(0.6)),
                Shape::galley(corner, sign.clone(), color),
            ]
        });
        canvas.painter.extend(Vec::from_iter(marks));
    }

    pub(super) fn closest_approach(&self) {
        let Some(attempt) = self
            .search
            .current()
            .and_then(SearchResult::closest_approach)
        else {
            return;
        };
        let (canvas, feet) = (self.canvas, self.place(attempt.room, attempt.closest));
        if let Some(feet) = feet.filter(|&feet| canvas.rect.contains(feet)) {
            (canvas.painter).circle(feet, 5.0, theme::WARNING, (2.0, HALO));
            let text = format!("Closest approach: {:.0} px short", attempt.distance.px());
            canvas.tag(feet + vec2(0.0, 20.0), text);
        }
    }
}

fn trap(canvas: &Canvas<'_>, area: Rect, color: Color32) {
    let seen = area.intersect(canvas.rect);
    let painter = canvas.painter.with_clip_rect(seen);
    painter.rect_filled(seen, 0, color.gamma_multiply(0.15));
    let slant = vec2(seen.height(), -seen.height());
    let count = ((seen.width() + seen.height()) / STRIPES) as u16;
    for stripe in 0..=count {
        let foot = seen.left_bottom() + vec2(f32::from(stripe) * STRIPES - seen.height(), 0.0);
        painter.line_segment([foot, foot + slant], (1.5, color.gamma_multiply(0.6)));
    }
    canvas
        .painter
        .rect_stroke(area, 2, (1.5, color), StrokeKind::Inside);
}

/// The point of "Route to Here", with its verdict.
pub(super) fn pin(canvas: &Canvas<'_>, tab: &Tab, probe: &LiveSearch) {
    let Question::Point(point) = probe.question else {
        return;
    };
    let Some(room) = same_room(&probe.stage, point.room, tab.world()) else {
        return;
    };
    let at = canvas.to_screen(sum(point.at.px(), tab.offset_of(room)));
    let summary = Summary::of(probe);
    if canvas.rect.contains(at) {
        canvas.painter.circle(at, 6.0, HALO, (2.0, summary.color));
        canvas.painter.circle_filled(at, 2.0, summary.color);
        canvas.tag(
            at - vec2(0.0, 22.0),
            format!("{} {}", summary.icon.unicode(), summary.title),
        );
    }
}
