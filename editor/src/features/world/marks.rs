//! The frames and names of rooms, and the boxes of those that cannot be read.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Rect, Stroke, StrokeKind, vec2};
use jumpline_level::level::Outline;
use jumpline_level::world::Room;

use crate::canvas::Canvas;
use crate::names::short_name;
use crate::theme::{self, Icon};
use crate::workspace::Tab;

/// A room smaller than this, in points, shows its name only while it is current or pointed at.
const ROOM_FOR_A_NAME: egui::Vec2 = vec2(72.0, 36.0);
/// With more rooms than this in view, their names would hide the world.
const MOST_NAMED: usize = 150;

pub(super) fn draw(canvas: &Canvas<'_>, tab: &Tab, rooms: &[&Room]) {
    let rect_of = |room: &Room| canvas.screen_rect(tab.on_canvas(room.bounds));
    let frames = (rooms.iter()).map(|room| Outline::Rect(tab.on_canvas(room.bounds)));
    canvas.outlines(
        frames,
        Stroke::new(1.0, theme::TEXT_DIM.gamma_multiply(0.45)),
    );
    let pointed_at = canvas.pointer.and_then(|at| tab.neighbour_at(at, 0.0));
    for &room in rooms {
        let rect = rect_of(room);
        if room.level.is_none() {
            unreadable(canvas, tab, room, rect);
        }
        let is_current = room.id == tab.room_id();
        let is_pointed_at = pointed_at.is_some_and(|it| it.id == room.id);
        if is_current || is_pointed_at {
            let stroke = match is_current {
                true => Stroke::new(2.0, theme::ACCENT),
                false => Stroke::new(1.5, theme::TEXT),
            };
            let frame = rect.intersect(canvas.rect.expand(4.0));
            canvas
                .painter
                .rect_stroke(frame, 0, stroke, StrokeKind::Middle);
        }
        let seen = rect.intersect(canvas.rect);
        if (seen.size() - ROOM_FOR_A_NAME).min_elem() >= 0.0 && rooms.len() <= MOST_NAMED {
            name(canvas, tab, room, seen);
        } else if is_pointed_at || is_current && seen == rect {
            canvas.tag_above(seen.center_top() - vec2(0.0, 6.0), short_name(&room.path));
        }
    }
    if tab.room().is_none() && rooms.is_empty() {
        let advice = "There is no room here yet. Press Shift+R and drag to draw one.";
        canvas.tag(canvas.rect.center(), advice);
    }
}

/// Puts a room's name in the corner of the part of it that is `seen`.
fn name(canvas: &Canvas<'_>, tab: &Tab, room: &Room, seen: Rect) {
    let mut text = short_name(&room.path);
    if tab.world().and_then(|world| world.start()) == Some(room.id) {
        text = format!("{} {text}", Icon::Flag.unicode());
    }
    let (ink, plate) = match room.id == tab.room_id() {
        true => (theme::TEXT, theme::SELECTED),
        false => (theme::TEXT_DIM, Color32::from_black_alpha(190)),
    };
    let mut job = LayoutJob::simple_singleline(text, FontId::proportional(11.5), ink);
    // In steps, so that a zoom does not lay every name out anew in every frame.
    job.wrap =
        TextWrapping::truncate_at_width(((seen.width() - 16.0) / 24.0).floor().min(12.0) * 24.0);
    let (galley, padding) = (canvas.painter.layout_job(job), vec2(5.0, 2.0));
    let chip = Rect::from_min_size(seen.min + vec2(3.0, 3.0), galley.size() + 2.0 * padding);
    canvas.painter.rect_filled(chip, 0, plate);
    canvas.painter.galley(chip.min + padding, galley, ink);
}

fn unreadable(canvas: &Canvas<'_>, tab: &Tab, room: &Room, rect: Rect) {
    let (painter, seen) = (canvas.painter, rect.intersect(canvas.rect));
    let fill = theme::BACKDROP.lerp_to_gamma(theme::DANGER, 0.12);
    painter.rect(seen, 0, fill, (1.5, theme::DANGER), StrokeKind::Inside);
    let error = tab.world().and_then(|world| world.error_of(room.id));
    let cause = error.map_or("it cannot be read", |error| error.cause());
    let text = format!("{}: {cause}", room.name);
    let font = FontId::proportional(12.0);
    let galley = painter.layout(
        text.clone(),
        font,
        theme::DANGER,
        (seen.width() - 16.0).max(80.0),
    );
    if (galley.size() + vec2(8.0, 72.0) - seen.size()).max_elem() < 0.0 {
        let at = Align2::CENTER_TOP.anchor_size(seen.center() + vec2(0.0, 4.0), galley.size());
        painter.galley(at.min, galley, theme::DANGER);
        theme::paint_icon(
            painter,
            seen.center() - vec2(0.0, 12.0),
            Icon::FileX,
            20.0,
            theme::DANGER,
        );
        return;
    }
    let size = (seen.size().min_elem() * 0.5).round().clamp(6.0, 20.0);
    theme::paint_icon(painter, seen.center(), Icon::FileX, size, theme::DANGER);
    if canvas
        .pointer
        .is_some_and(|at| seen.contains(canvas.to_screen(at)))
    {
        canvas.tag_below(seen.center_bottom() + vec2(0.0, 6.0), text);
    }
}
