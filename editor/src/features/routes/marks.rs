//! Softlocks and skips on the canvas.

use egui::{Color32, Pos2, StrokeKind, Vec2, vec2};

use super::flaws::{Flaw, FlawKind};
use super::overlay::Overlay;
use super::way::HALO;
use crate::theme::{self, Icon};

/// In points on the screen.
const RADIUS: f32 = 10.0;

pub(super) fn look(kind: FlawKind) -> (Icon, Color32) {
    match kind {
        FlawKind::Softlock => (Icon::Lock, theme::DANGER),
        FlawKind::Trap => (Icon::TriangleAlert, theme::DANGER),
        FlawKind::Skip => (Icon::SkipForward, theme::WARNING),
    }
}

/// The marks of one frame.
pub(super) struct Marks<'a> {
    overlay: &'a Overlay<'a>,
    spots: Vec<(&'a Flaw, Pos2)>,
    pointed: Option<(&'a Flaw, Pos2)>,
    /// The one that shows its route and the things at fault.
    lit: Option<&'a Flaw>,
}

impl<'a> Marks<'a> {
    /// `in_panel` is the flaw whose row is pointed at.
    pub(super) fn new(overlay: &'a Overlay<'a>, in_panel: Option<usize>) -> Self {
        let (canvas, flaws) = (overlay.canvas, &overlay.answer.flaws);
        let spots = spots(overlay);
        let pointer = canvas.pointer.map(|at| canvas.to_screen(at));
        let is_pointed = |spot| pointer.is_some_and(|it| it.distance(spot) <= RADIUS);
        let pointed = spots.iter().copied().find(|&(_, spot)| is_pointed(spot));
        let otherwise = || flaws.get(in_panel.or(overlay.search.chosen)?);
        Self {
            overlay,
            lit: pointed.map(|(flaw, _)| flaw).or_else(otherwise),
            spots,
            pointed,
        }
    }

    pub(super) fn is_pointed_at(&self) -> bool {
        self.pointed.is_some()
    }

    /// Draws the route of the one that is lit, and gives whether there is one.
    pub(super) fn draw_trail(&self) -> bool {
        let overlay = self.overlay;
        if let Some(flaw) = self.lit {
            let color = overlay.tint(look(flaw.kind).1);
            flaw.way.draw(overlay.canvas, &overlay.offsets, color);
        }
        self.lit.is_some()
    }

    pub(super) fn draw(&self) {
        let (overlay, canvas) = (self.overlay, self.overlay.canvas);
        if let Some(flaw) = self.lit {
            culprits(overlay, flaw, overlay.tint(look(flaw.kind).1));
        }
        for &(flaw, spot) in &self.spots {
            let (at, color) = (
                place(overlay, flaw).unwrap_or(spot),
                overlay.tint(look(flaw.kind).1),
            );
            canvas.painter.line_segment([at, spot], (1.5, color));
            canvas.painter.circle(at, 3.0, color, (1.0, HALO));
        }
        for &(flaw, spot) in &self.spots {
            let (icon, color) = look(flaw.kind);
            let color = overlay.tint(color);
            let (fill, ink) = match self.lit.is_some_and(|lit| std::ptr::eq(lit, flaw)) {
                true => (color, theme::BACKDROP),
                false => (theme::BACKDROP, color),
            };
            canvas.painter.circle(spot, RADIUS, fill, (2.0, color));
            theme::paint_icon(canvas.painter, spot, icon, 12.0, ink);
            canvas.tag_beside(spot + vec2(RADIUS + 4.0, 0.0), flaw.title());
        }
        if let Some((flaw, spot)) = self.pointed {
            canvas.tag_below(spot + vec2(0.0, RADIUS + 6.0), &flaw.cause);
        }
    }
}

/// Where each mark in view goes: clear of its place, and below any mark that is in its way.
fn spots<'a>(overlay: &Overlay<'a>) -> Vec<(&'a Flaw, Pos2)> {
    const ROOM: Vec2 = vec2(96.0, 2.0 * RADIUS + 4.0);
    let mut spots: Vec<(&Flaw, Pos2)> = Vec::new();
    let (canvas, flaws) = (overlay.canvas, overlay.answer.flaws.iter());
    for (flaw, at) in flaws.filter_map(|flaw| Some((flaw, place(overlay, flaw)?))) {
        let mut spot = at + vec2(0.0, RADIUS + 12.0);
        if !canvas.rect.expand(ROOM.y).contains(spot) {
            continue;
        }
        spot.y = spot.y.min(canvas.rect.bottom() - ROOM.y / 2.0);
        let is_near = |a: Pos2, b: Pos2| (a.x - b.x).abs() < ROOM.x && (a.y - b.y).abs() < ROOM.y;
        while let Some((_, other)) = spots.iter().find(|(_, other)| is_near(*other, spot)) {
            spot.y = other.y + ROOM.y + 1.0;
        }
        spots.push((flaw, spot));
    }
    spots
}

/// The feet of the player who is stuck, or the foot of the thing that is skipped.
fn place(overlay: &Overlay<'_>, flaw: &Flaw) -> Option<Pos2> {
    let thing = (flaw.culprits.first()).filter(|_| flaw.kind == FlawKind::Skip);
    let place = thing.map_or(flaw.at, |it| it.map(|area| area.feet()));
    overlay.place(place.room, place.at)
}

fn culprits(overlay: &Overlay<'_>, flaw: &Flaw, color: Color32) {
    for area in flaw.culprits.iter().filter_map(|&it| overlay.area(it)) {
        let frame = area.expand(3.0);
        let (painter, fill) = (overlay.canvas.painter, color.gamma_multiply(0.2));
        painter.rect(frame, 4, fill, (5.0, HALO), StrokeKind::Middle);
        painter.rect_stroke(frame, 4, (2.5, color), StrokeKind::Middle);
    }
}
