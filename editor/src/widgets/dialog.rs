//! Modal dialogs.

use egui::{
    Align, Color32, Context, Frame, Id, Key, Layout, Modal, Modifiers, ScrollArea, Ui, vec2,
};

use super::primary_button;

const WIDTH: f32 = 420.0;

/// Shows a modal dialog. Gives `None` once Esc dismisses it; a stray click outside does not.
pub(crate) fn dialog<R>(
    ctx: &Context,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    wide_dialog(ctx, title, WIDTH, contents)
}

/// A [`dialog`] of another width.
pub(crate) fn wide_dialog<R>(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let shown = Modal::new(Id::unique(("dialog", title)))
        .frame(Frame::window(&ctx.global_style()))
        .backdrop_color(Color32::from_black_alpha(130))
        .show(ctx, |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.heading(title);
            ui.add_space(4.0);
            // On a small screen it scrolls, so that its buttons can be reached.
            let room = (ctx.content_rect().height() - 80.0).max(80.0);
            let body = ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room);
            body.show(ui, contents).inner
        });
    let dismissed = shown.is_top_modal
        && !shown.any_popup_open
        && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    (!dismissed).then_some(shown.inner)
}

/// A dialog's last row. Gives the index of the button that was pressed; Enter presses the first.
pub(crate) fn dialog_buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let mut pressed = None;
    let size = vec2(ui.available_width(), 26.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 5.0);
        for (index, label) in labels.iter().enumerate() {
            let button = match index {
                0 => primary_button(ui, label),
                _ => ui.button(*label),
            };
            if button.clicked() {
                pressed = Some(index);
            }
        }
    });
    // Enter is the focused widget's, if there is one: a one-line field has let go by now.
    let enter = ui.is_enabled()
        && !ui.ctx().egui_wants_keyboard_input()
        && ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id())
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    pressed.or(enter.then_some(0))
}
