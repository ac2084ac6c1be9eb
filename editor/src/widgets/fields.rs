//! Labelled fields for numbers and text.

use std::ops::RangeInclusive;

use egui::accesskit::Role;
use egui::response::Flags;
use egui::text::CCursorRange;
use egui::{
    Align, AsIdSalt, DragValue, Label, Layout, Response, RichText, TextEdit, Ui, Vec2, vec2,
};

use super::entry::{Entered, Escape, enter};
use crate::geometry::tidy;
use crate::theme;

/// A label and, beside it, a control that may fill the rest of the row. The label names it for
/// screen readers.
pub(crate) fn field(
    ui: &mut Ui,
    label: &str,
    control: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let label_size = vec2((ui.available_width() * 0.36).min(130.0), theme::ROW_HEIGHT);
    let row = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(label_size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(label_size);
            ui.add(Label::new(RichText::new(label).weak()).truncate());
        });
        let rest = ui.available_width();
        let spacing = ui.spacing_mut();
        spacing.combo_width = rest;
        spacing.text_edit_width = rest;
        spacing.slider_width = (rest - 64.0).max(40.0);
        ui.name_inputs(label, control)
    });
    // egui names a number after its unit, which does not say what the number is.
    ui.ctx().accesskit_node_builder(row.inner.id, |node| {
        let is_unit = node
            .label()
            .is_some_and(|own| !own.starts_with(char::is_uppercase));
        if is_unit && matches!(node.role(), Role::SpinButton | Role::Slider) {
            node.set_label(label);
        }
    });
    row.inner
}

/// A number to drag or type, as wide as there is room for. A value that is already out of range
/// is left alone until it is changed.
pub(crate) fn number(
    ui: &mut Ui,
    value: &mut f64,
    range: RangeInclusive<f64>,
    unit: &str,
) -> Response {
    mixed_number(ui, value, false, range, unit)
}

/// A [`number`] that stands for several. If they differ it says so, and a drag starts from `value`.
pub(crate) fn mixed_number(
    ui: &mut Ui,
    value: &mut f64,
    mixed: bool,
    range: RangeInclusive<f64>,
    unit: &str,
) -> Response {
    if mixed {
        // Typing the first of several values must count as a change, so start a hair away from it.
        *value = value.next_up();
    }
    let speed = ((range.end() - range.start()) / 200.0).clamp(0.001, 1.0);
    let suffix = match unit {
        _ if mixed => String::new(),
        "" | "°" | "%" => unit.to_owned(),
        _ => format!(" {unit}"),
    };
    let size = vec2(ui.available_width().min(200.0), theme::ROW_HEIGHT);
    let format = move |value, _| match mixed {
        true => "Mixed".to_owned(),
        false => tidy(value),
    };
    styled_number(ui, value, size, |number| {
        let number = number.range(range).speed(speed);
        number.suffix(suffix).custom_formatter(format)
    })
}

/// A [`number`] whose range and look are up to `style`. Text that is no number changes nothing.
pub(crate) fn styled_number(
    ui: &mut Ui,
    value: &mut f64,
    size: Vec2,
    style: impl FnOnce(DragValue<'_>) -> DragValue<'_>,
) -> Response {
    let current = *value;
    let widget = |ui: &mut Ui, draft: &mut f64| {
        let number = style(DragValue::new(draft))
            .clamp_existing_to_range(false)
            .custom_parser(move |text| Some(parse(text).unwrap_or(current)))
            .clip_text(true);
        ui.add(number)
    };
    ui.add_sized(size, |ui: &mut Ui| {
        let mut entered = enter(ui, ui.next_auto_id(), &current, Escape::Abandons, widget);
        *value = entered.value.unwrap_or(current);
        let flags = &mut entered.response.flags;
        flags.set(Flags::CHANGED, entered.value.is_some());
        entered.response
    })
}

fn parse(text: &str) -> Option<f64> {
    let number = text.trim().replace(',', ".").parse().ok();
    number.filter(|number: &f64| number.is_finite())
}

/// A line of text. Esc abandons what was typed.
pub(crate) fn text(ui: &mut Ui, id_salt: impl AsIdSalt, current: &str) -> Entered<String> {
    hinted_text(ui, id_salt, current, "")
}

/// A [`text`] field that shows `hint` while it is empty. Text with line breaks keeps them.
pub(crate) fn hinted_text(
    ui: &mut Ui,
    id_salt: impl AsIdSalt,
    current: &str,
    hint: &str,
) -> Entered<String> {
    text_field(ui, id_salt, current, hint, current.contains('\n'))
}

/// Several lines of text. Enter begins another line, so Esc leaves the field and keeps the text.
pub(crate) fn paragraph(ui: &mut Ui, id_salt: impl AsIdSalt, current: &str) -> Entered<String> {
    hinted_paragraph(ui, id_salt, current, "")
}

/// A [`paragraph`] that shows `hint` while it is empty.
pub(crate) fn hinted_paragraph(
    ui: &mut Ui,
    id_salt: impl AsIdSalt,
    current: &str,
    hint: &str,
) -> Entered<String> {
    text_field(ui, id_salt, current, hint, true)
}

fn text_field(
    ui: &mut Ui,
    id_salt: impl AsIdSalt,
    current: &str,
    hint: &str,
    is_multiline: bool,
) -> Entered<String> {
    let id = ui.make_persistent_id(id_salt);
    let escape = match is_multiline {
        true => Escape::Keeps,
        false => Escape::Abandons,
    };
    enter(ui, id, &current.to_owned(), escape, |ui, draft| {
        let edit = match is_multiline {
            true => TextEdit::multiline(draft).desired_rows(3),
            false => TextEdit::singleline(draft),
        };
        let edit = edit.id(id).hint_text(hint).margin(vec2(6.0, 3.0));
        ui.add(edit.desired_width(ui.available_width()))
    })
}

/// Gives the keyboard to a field that holds `text`, which the first letter typed will replace.
pub(crate) fn start_typing(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let all = CCursorRange::select_all_str(text);
    state.cursor.set_char_range(Some(all));
    state.store(&field.ctx, field.id);
    field.request_focus();
    field.scroll_to_me(None);
}
