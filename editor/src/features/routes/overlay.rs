//! The search's findings on the canvas.

use egui::{Color32, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use jumpline_game::search::Reach;
use jumpline_level::level::Bounds;

use super::flaws::Way;
use super::live_search::{LiveSearch, Question};
use super::summary::Summary;
use crate::canvas::Canvas;
use crate::theme;

/// The most marks of one kind that a frame draws, however far out the view is.
pub(super) const MOST_MARKS: usize = 3000;
/// The distance between the stripes of a trap, in points.
const STRIPES: f32 = 10.0;
/// Keeps a line readable over any art.
pub(super) const HALO: Color32 = Color32::from_black_alpha(150);

/// What an edit has made out of date is drawn faintly until the new answer comes.
pub(super) fn tint(search: &LiveSearch, color: Color32) -> Color32 {
    color.gamma_multiply(if search.is_current { 1.0 } else { 0.4 })
}

fn reach_of(search: &LiveSearch) -> Option<&Reach> {
    search.answer.as_ref().map(|answer| &answer.report.reach)
}

/// The path of the player's feet along the route, or as far as the search came.
pub(super) fn way(canvas: &Canvas<'_>, search: &LiveSearch) {
    let Some(answer) = &search.answer else {
        return;
    };
    let color = match answer.report.verdict.route() {
        Some(_) => theme::VIOLET,
        None => theme::WARNING,
    };
    if let Some(way) = &answer.way {
        trail(canvas, way, tint(search, color));
    }
}

pub(super) fn trail(canvas: &Canvas<'_>, way: &Way, color: Color32) {
    for stretch in &way.trail {
        let mut points = Vec::from_iter(stretch.iter().map(|&feet| canvas.to_screen(feet)));
        points.dedup_by(|next, kept| next.distance(*kept) < 2.0);
        let in_view = |a: &Pos2, b: &Pos2| canvas.rect.intersects(Rect::from_two_pos(*a, *b));
        for seen in points.chunk_by(in_view).filter(|seen| seen.len() > 1) {
            canvas.painter.line(seen.to_vec(), (4.0, HALO));
            canvas.painter.line(seen.to_vec(), (2.0, color));
        }
    }
}

/// Traps, missed coins and the closest approach: what a designer must see without asking.
pub(super) fn faults(canvas: &Canvas<'_>, check: &LiveSearch) {
    let Some(reach) = reach_of(check) else { return };
    let color = tint(check, theme::DANGER);
    let flaws = check.answer.as_ref().map_or(&[][..], |it| &it.flaws);
    let areas = reach.traps.iter().map(|it| &it.at).map(|place| {
        let [x, y, width, height] = place.px();
        (place, canvas.screen_rect(Bounds::new(x, y, width, height)))
    });
    let in_view = areas.filter(|(_, area)| canvas.rect.intersects(*area));
    for (place, area) in in_view.take(MOST_MARKS) {
        trap(canvas, area, color);
        let seen = area.intersect(canvas.rect);
        // One that has a route has a mark, which names it.
        if seen.width() > 20.0 && !flaws.iter().any(|flaw| flaw.is_trap_in(*place)) {
            canvas.tag(seen.center_bottom() + vec2(0.0, 13.0), "Trap");
        }
    }
    // Until the map is complete, a coin may only be waiting its turn.
    let coins = (reach.coins_missed.iter().map(|it| &it.at)).filter(|_| reach.resolution.is_some());
    let centres = coins.map(|coin| canvas.to_screen(coin.px()));
    for centre in centres
        .filter(|&centre| canvas.rect.contains(centre))
        .take(MOST_MARKS)
    {
        missed_coin(canvas, centre, color);
    }
    closest_approach(canvas, check);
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

/// A ring with a stroke through it.
fn missed_coin(canvas: &Canvas<'_>, centre: Pos2, color: Color32) {
    let radius = (14.0 * canvas.camera.zoom as f32).clamp(5.0, 16.0);
    let half = Vec2::splat(radius * std::f32::consts::FRAC_1_SQRT_2);
    for stroke in [Stroke::new(4.0, HALO), Stroke::new(2.0, color)] {
        canvas.painter.circle_stroke(centre, radius, stroke);
        canvas
            .painter
            .line_segment([centre - half, centre + half], stroke);
    }
}

fn closest_approach(canvas: &Canvas<'_>, search: &LiveSearch) {
    let Some(attempt) = search
        .current()
        .and_then(|answer| answer.closest_approach())
    else {
        return;
    };
    let feet = canvas.to_screen(attempt.closest.px());
    if canvas.rect.contains(feet) {
        canvas
            .painter
            .circle(feet, 5.0, theme::WARNING, (2.0, HALO));
        let text = format!("Closest approach: {:.0} px short", attempt.distance.px());
        canvas.tag(feet + vec2(0.0, 20.0), text);
    }
}

/// The point of "Route to Here", with its verdict.
pub(super) fn pin(canvas: &Canvas<'_>, probe: &LiveSearch) {
    closest_approach(canvas, probe);
    let Question::Point(point) = probe.question else {
        return;
    };
    let (at, summary) = (canvas.to_screen(point), Summary::of(probe));
    if canvas.rect.contains(at) {
        canvas.painter.circle(at, 6.0, HALO, (2.0, summary.color));
        canvas.painter.circle_filled(at, 2.0, summary.color);
        canvas.tag(
            at - vec2(0.0, 22.0),
            format!("{} {}", summary.icon.unicode(), summary.title),
        );
    }
}
