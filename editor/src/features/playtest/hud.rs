//! What the canvas says while a playtest runs.

use egui::{Color32, FontId, Key, KeyboardShortcut, Modifiers, Pos2, Rect, StrokeKind, vec2};
use jumpline_game::Status;
use jumpline_game::view::{Shown, debug_overlay, hud};

use super::playthrough::Playthrough;
use super::transport::Transport;
use super::{Playtest, words};
use crate::canvas::Canvas;
use crate::names::room_name;
use crate::theme::{self, Icon};
use crate::workspace::spell;

pub(super) fn draw(canvas: &Canvas<'_>, playthrough: &Playthrough, playtest: &Playtest) {
    let mut seen = canvas.rect;
    if canvas.playing {
        let frame = playthrough
            .shot(playtest.real_time.alpha())
            .frame(playthrough.stage());
        seen = seen.intersect(canvas.screen_rect(frame));
        dim_around(canvas, seen);
    }
    let has_won = playthrough.state().status() == Status::Won;
    let (icon, color, name, keys) = match playtest.transport {
        _ if has_won => (
            Icon::Trophy,
            theme::GOOD,
            "Won",
            "F5 play again    Esc edit",
        ),
        Transport::Playing => (
            Icon::Play,
            theme::GOOD,
            "Playing",
            "F6 pause and rewind    Esc edit",
        ),
        Transport::Ready => (
            Icon::Gamepad2,
            theme::GOOD,
            "Ready",
            "Press a game key to play on    Esc edit",
        ),
        Transport::Watching => (
            Icon::Eye,
            theme::ACCENT,
            "Watching",
            "F6 pause    F7 take over    Esc edit",
        ),
        _ => (
            Icon::Pause,
            theme::WARNING,
            "Paused",
            "F6 resume    F7 take over    Esc edit",
        ),
    };
    let status = format!(
        "{}  {name}   {}",
        icon.unicode(),
        readings(playthrough, playtest)
    );
    let border = (2.0, color.gamma_multiply(0.8));
    canvas
        .painter
        .rect_stroke(canvas.rect, 0, border, StrokeKind::Inside);
    let inside = canvas.rect.shrink(10.0);
    let status = chip(canvas, inside.min, status, color);
    // Below, where it keeps still as the time grows, and clear of the minimap.
    let mut last = chip(
        canvas,
        status.left_bottom() + vec2(0.0, 4.0),
        keys.into(),
        theme::TEXT_DIM,
    );
    let advantage = playthrough.start().advantage();
    let remarks = [
        (first_room(canvas, playthrough), theme::TEXT_DIM),
        (
            advantage.map(|it| format!("Head start: {it:.80}")),
            theme::WARNING,
        ),
        (playthrough.caption.clone(), theme::TEXT),
    ];
    for (text, color) in remarks {
        if let Some(text) = text {
            last = chip(canvas, last.left_bottom() + vec2(0.0, 4.0), text, color);
        }
    }
    let seen = seen.with_min_y(seen.top().max(last.bottom()));
    if seen.is_positive() {
        hud(
            canvas.painter,
            seen,
            playthrough.stage(),
            playthrough.director(),
        );
    }
    if playtest.shows_debug {
        let shown = Shown::new(canvas.rect, canvas.camera.center, canvas.camera.zoom);
        let rate = playtest.real_time.frames_per_second();
        debug_overlay(
            canvas.painter,
            &shown,
            playthrough.stage(),
            playthrough.state(),
            rate,
        );
    }
}

/// Where a playtest of a part of a world began, and how to play all of it.
fn first_room(canvas: &Canvas<'_>, playthrough: &Playthrough) -> Option<String> {
    let stage = Some(playthrough.stage()).filter(|_| !playthrough.starts_at_spawn())?;
    let room = room_name(stage.rooms(), stage.room_id())?;
    let keys = KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::F5);
    let keys = spell(&keys, canvas.painter.ctx().os().is_mac());
    Some(format!("From {room:.40}    {keys} whole world"))
}

/// The time, the speed, the coins and the room.
fn readings(playthrough: &Playthrough, playtest: &Playtest) -> String {
    let mut text = words::seconds(playthrough.playhead());
    if playtest.real_time.speed() != 1.0 {
        text += &format!("   {}×", playtest.real_time.speed());
    }
    if let all @ 1.. = playthrough.stage().coin_count() {
        text += &format!(
            "    {} {}/{all}",
            Icon::Coins.unicode(),
            playthrough.state().coins()
        );
    }
    if let Some(room) = room_name(playthrough.stage().rooms(), playthrough.state().room()) {
        text += &format!("    {room:.40}");
    }
    text
}

/// The canvas can show more than the player would see.
fn dim_around(canvas: &Canvas<'_>, seen: Rect) {
    let all = canvas.rect;
    let sides = [
        all.with_max_y(seen.top()),
        all.with_min_y(seen.bottom()),
        Rect::from_x_y_ranges(all.left()..=seen.left(), seen.y_range()),
        Rect::from_x_y_ranges(seen.right()..=all.right(), seen.y_range()),
    ];
    for side in sides
        .into_iter()
        .filter(|side| side.size().min_elem() >= 1.0)
    {
        canvas
            .painter
            .rect_filled(side, 0, Color32::from_black_alpha(150));
    }
}

fn chip(canvas: &Canvas<'_>, corner: Pos2, text: String, color: Color32) -> Rect {
    let widest = (canvas.rect.width() - 40.0).clamp(80.0, 560.0);
    let galley = (canvas.painter).layout(text, FontId::proportional(13.0), color, widest);
    let padding = vec2(9.0, 5.0);
    let rect = Rect::from_min_size(corner, galley.size() + 2.0 * padding);
    canvas
        .painter
        .rect_filled(rect, theme::RADIUS, Color32::from_black_alpha(205));
    canvas.painter.galley(rect.min + padding, galley, color);
    rect
}
