//! Labelled fields for numbers and text.

use std::ops::RangeInclusive;

use egui::accesskit::Role;
use egui::{
    Align, AsIdSalt, DragValue, Key, Label, Layout, Response, RichText, TextEdit, Ui, vec2,
};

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
    let number = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .suffix(suffix)
        .update_while_editing(false)
        .custom_formatter(move |value, _| {
            if mixed {
                "Mixed".to_owned()
            } else {
                tidy(value)
            }
        })
        .custom_parser(|text| parse(text).filter(|value| value.is_finite()))
        .clip_text(true);
    ui.add_sized(
        vec2(ui.available_width().min(200.0), theme::ROW_HEIGHT),
        number,
    )
}

/// A number with at most three decimals, and no trailing zeros.
pub(crate) fn tidy(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}

fn parse(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok()
}

/// What came of a [`text`] field this frame.
pub(crate) struct Entered {
    pub(crate) response: Response,
    /// The new text, once Enter is pressed or the field is left.
    pub(crate) value: Option<String>,
}

/// A line of text that changes only when its entry is finished. Esc abandons the entry.
pub(crate) fn text(ui: &mut Ui, id_salt: impl AsIdSalt, current: &str) -> Entered {
    hinted_text(ui, id_salt, current, "")
}

/// A [`text`] field that shows `hint` while it is empty. Text with line breaks keeps them.
pub(crate) fn hinted_text(
    ui: &mut Ui,
    id_salt: impl AsIdSalt,
    current: &str,
    hint: &str,
) -> Entered {
    let id = ui.make_persistent_id(id_salt);
    let editing = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let draft = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut draft = draft
        .filter(|_| editing)
        .unwrap_or_else(|| current.to_owned());
    let edit = match current.contains('\n') {
        true => TextEdit::multiline(&mut draft).desired_rows(2),
        false => TextEdit::singleline(&mut draft),
    };
    let edit = edit
        .id(id)
        .hint_text(hint)
        .margin(vec2(6.0, 3.0))
        .desired_width(ui.available_width());
    let response = ui.add(edit);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    let finished = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    Entered {
        response,
        value: (finished && draft != current).then_some(draft),
    }
}
