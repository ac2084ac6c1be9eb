//! Shows notices over the bottom of the canvas.

use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Label, Margin, Order, RichText, Ui, vec2};

use crate::theme::{self, Icon};
use crate::widgets::icon_button;
use crate::workspace::{Notice, Tone, Workspace};

const TEXT_WIDTH: f32 = 400.0;

pub(crate) fn toasts(ctx: &Context, workspace: &mut Workspace) {
    let room = if workspace.tab().is_some() {
        workspace.layout.canvas
    } else {
        ctx.content_rect().shrink(24.0)
    };
    let now = ctx.time();
    let notices = &mut workspace.notices.showing;
    notices.retain_mut(|notice| {
        let age = now - *notice.since.get_or_insert(now);
        let Some(lifetime) = lifetime(notice.tone) else {
            return true;
        };
        let left = Duration::try_from_secs_f64(lifetime - age);
        left.map(|left| ctx.request_repaint_after(left)).is_ok()
    });
    if notices.is_empty() {
        return;
    }
    Area::new(Id::unique("notices"))
        // Below dialogs, whose buttons a notice must not cover.
        .order(Order::Middle)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(room.center_bottom() - vec2(0.0, 14.0))
        // A passing remark must not swallow a click that is meant for the canvas.
        .interactable(notices.iter().any(|notice| notice.tone != Tone::Info))
        .show(ctx, |ui| notices.retain(|notice| !toast(ui, notice)));
}

/// How many seconds a notice stays, unless it stays until it is dismissed.
fn lifetime(tone: Tone) -> Option<f64> {
    match tone {
        Tone::Info => Some(3.5),
        Tone::Warning => Some(9.0),
        Tone::Error => None,
    }
}

/// Gives true if it was dismissed.
fn toast(ui: &mut Ui, notice: &Notice) -> bool {
    let (icon, color) = match notice.tone {
        Tone::Info => (Icon::Info, theme::ACCENT),
        Tone::Warning => (Icon::TriangleAlert, theme::WARNING),
        Tone::Error => (Icon::CircleAlert, theme::DANGER),
    };
    let frame = Frame::popup(ui.style())
        .fill(theme::RAISED)
        .stroke((1.0, color.gamma_multiply(0.5)))
        .inner_margin(Margin::symmetric(10, 6));
    let shown = frame.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(icon.unicode()).size(15.0).color(color));
            let font = egui::TextStyle::Body.resolve(ui.style());
            ui.add(Label::new(ui.painter().layout(
                notice.text.clone(),
                font,
                theme::TEXT,
                TEXT_WIDTH,
            )));
            notice.tone != Tone::Info && icon_button(ui, Icon::X, "Dismiss").clicked()
        })
    });
    shown.inner.inner
}
