//! Buttons that carry an icon, and still have a name.

use egui::accesskit::Role;
use egui::{Align2, Button, Color32, FontId, Response, RichText, Sense, Ui, Vec2, WidgetInfo};

use crate::ids::ActionId;
use crate::theme::{self, Icon};
use crate::workspace::Workspace;

/// A square button that shows only an icon. `label` is its tooltip and its accessible name.
pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    square(ui, icon, label, None).on_hover_text(label)
}

/// An [`icon_button`] that stays lit while it is `on`.
pub(crate) fn icon_toggle(ui: &mut Ui, icon: Icon, label: &str, on: bool) -> Response {
    square(ui, icon, label, Some(on)).on_hover_text(label)
}

/// The button of an action, which runs it when clicked.
pub(crate) fn action_button(ui: &mut Ui, workspace: &mut Workspace, id: ActionId) -> Response {
    let Some(action) = workspace.actions.find(id) else {
        return ui.response();
    };
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(action.id.label);
            ui.weak(action.shortcut_text(ui.ctx()));
        });
    };
    let response = ui
        .add_enabled(action.enabled, |ui: &mut Ui| {
            square(ui, action.id.icon, id.label, action.checked)
        })
        .on_hover_ui(tooltip)
        .on_disabled_hover_ui(tooltip);
    if response.clicked() {
        workspace.invoke(action.id);
    }
    response
}

/// As tall as the row that it is in asks, so that toolbars get larger buttons than lists.
fn square(ui: &mut Ui, icon: Icon, label: &str, on: Option<bool>) -> Response {
    let side = ui.spacing().interact_size.y;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| match on {
        Some(on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), on, label),
        None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), label),
    });
    let (fill, color) = if on == Some(true) {
        (theme::SELECTED, theme::ACCENT)
    } else if response.hovered() || response.has_focus() {
        (theme::HOVERED, theme::TEXT)
    } else {
        (Color32::TRANSPARENT, theme::TEXT_DIM)
    };
    let painter = ui.painter();
    painter.rect_filled(rect, theme::RADIUS, fill);
    let font = FontId::proportional((side * 0.6).round().max(14.0));
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon.unicode(),
        font,
        color,
    );
    response
}

/// The one button of a dialog or panel that most people want.
pub(crate) fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let fill = Color32::from_rgb(0x2f, 0x6f, 0xc4);
    ui.add(Button::new(RichText::new(text).color(Color32::WHITE)).fill(fill))
}

/// A tinted pill that shows a state, and can be clicked for more.
pub(crate) fn badge(ui: &mut Ui, icon: Icon, text: &str, color: Color32) -> Response {
    let caption = RichText::new(format!("{}  {text}", icon.unicode())).color(color);
    let pill = Button::new(caption)
        .fill(color.gamma_multiply(0.13))
        .corner_radius(u8::MAX);
    ui.add(pill).accessible_name(text)
}
