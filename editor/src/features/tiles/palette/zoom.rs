//! How large the sheet is shown, and which part of it.

use egui::{Key, PointerButton, Rect, Response, Ui, Vec2};

use crate::theme::Icon;
use crate::widgets::{icon_button, icon_toggle};

/// The least and the most width of a tile, in points.
const LIMITS: (f32, f32) = (6.0, 256.0);
const BUTTON_FACTOR: f32 = std::f32::consts::SQRT_2;

#[derive(Default)]
pub(super) struct SheetZoom {
    /// The width of a tile, in points. With none, the sheet fits the panel.
    pub(super) tile_width: Option<f32>,
    /// The factor that a button has asked for.
    asked: Option<f32>,
    /// The place that zooming or panning wants kept under a point of the panel.
    pin: Option<Pin>,
}

#[derive(Clone, Copy)]
struct Pin {
    /// From 0 to 1 across the sheet.
    on_sheet: Vec2,
    /// From the corner of the view.
    in_view: Vec2,
}

impl SheetZoom {
    /// Laid out from the right.
    pub(super) fn buttons(&mut self, ui: &mut Ui) {
        let fits = self.tile_width.is_none();
        if icon_toggle(ui, Icon::Maximize, "Fit tileset to panel", fits).clicked() {
            self.tile_width = None;
        }
        for (icon, label, factor) in [
            (Icon::ZoomIn, "Zoom tileset in", BUTTON_FACTOR),
            (Icon::ZoomOut, "Zoom tileset out", BUTTON_FACTOR.recip()),
        ] {
            if icon_button(ui, icon, label).clicked() {
                self.asked = Some(factor);
            }
        }
    }

    /// Where a sheet of this size must now be scrolled to, if it was just zoomed or panned.
    pub(super) fn take_offset(&mut self, sheet: Vec2, view: Vec2) -> Option<Vec2> {
        let Pin { on_sheet, in_view } = self.pin.take()?;
        Some(
            (on_sheet * sheet - in_view)
                .min(sheet - view)
                .max(Vec2::ZERO),
        )
    }

    /// Zooms about the pointer, and pans as the canvas does. Gives true while the pointer pans.
    pub(super) fn navigate(
        &mut self,
        ui: &Ui,
        sheet: &Response,
        view: Rect,
        shown_width: f32,
    ) -> bool {
        let pointer = ui
            .ctx()
            .pointer_latest_pos()
            .filter(|_| ui.rect_contains_pointer(view));
        let (pinch, is_grabbing) =
            ui.input(|input| (input.zoom_delta(), input.key_down(Key::Space)));
        let pinch = pointer.filter(|_| pinch != 1.0).map(|at| (at, pinch));
        let asked = self
            .asked
            .take()
            .map(|factor| (view.intersect(sheet.rect).center(), factor));
        let is_panning = is_grabbing || sheet.dragged_by(PointerButton::Middle);
        let (from, to) = if let Some((at, factor)) = asked.or(pinch) {
            let width = self.tile_width.unwrap_or(shown_width) * factor;
            self.tile_width = Some(width.clamp(LIMITS.0, LIMITS.1));
            (at, at)
        } else if is_panning && sheet.dragged() {
            (view.min, view.min + sheet.drag_delta())
        } else {
            return is_panning;
        };
        self.pin = Some(Pin {
            on_sheet: (from - sheet.rect.min) / sheet.rect.size().max(Vec2::splat(1.0)),
            in_view: to - view.min,
        });
        ui.ctx().request_repaint();
        is_panning
    }
}

/// The width of a tile at which a sheet, whose size is in tile widths, fits its room.
pub(super) fn fitting_width(sheet: Vec2, room: Vec2) -> f32 {
    const LEGIBLE: f32 = 12.0;
    let fitting = room / sheet;
    // A tall sheet scrolls, if the whole of it would be too small to use.
    let width = if fitting.y >= LEGIBLE {
        fitting.min_elem()
    } else {
        fitting.x
    };
    width.clamp(8.0, 56.0).floor()
}
