//! Fields that stand for one value or for many, and say when they were changed.

use std::ops::RangeInclusive;

use egui::{Checkbox, Response, Ui, vec2};
use jumpline_level::document::Color;
use jumpline_level::document::limits::MAX_COORDINATE;

use crate::theme;
use crate::widgets::{self, Entered};

pub(crate) const COORDINATE: RangeInclusive<f64> = -MAX_COORDINATE..=MAX_COORDINATE;
pub(crate) const LENGTH: RangeInclusive<f64> = 0.0..=MAX_COORDINATE;

/// One field's value across everything that is inspected.
pub(crate) struct Shared<T> {
    pub(crate) first: T,
    pub(crate) mixed: bool,
}

impl<T: PartialEq + Default> Shared<T> {
    pub(crate) fn of(mut values: impl Iterator<Item = T>) -> Self {
        let first = values.next().unwrap_or_default();
        Self {
            mixed: values.any(|value| value != first),
            first,
        }
    }
}

impl<T> From<T> for Shared<T> {
    fn from(first: T) -> Self {
        Self {
            first,
            mixed: false,
        }
    }
}

/// A control, and the value that it was just given.
pub(crate) struct Changed<T> {
    pub(crate) widget: Response,
    pub(crate) value: Option<T>,
}

impl<T> Changed<T> {
    /// The value counts if the widget says that it changed.
    pub(crate) fn by(widget: Response, value: T) -> Self {
        Self {
            value: widget.changed().then_some(value),
            widget,
        }
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Changed<U> {
        Changed {
            widget: self.widget,
            value: self.value.map(convert),
        }
    }

    pub(crate) fn get(self) -> Option<(Response, T)> {
        Some((self.widget, self.value?))
    }
}

impl<T> From<Entered<T>> for Changed<T> {
    fn from(entered: Entered<T>) -> Self {
        Self {
            widget: entered.response,
            value: entered.value,
        }
    }
}

/// A control beside its label.
pub(crate) fn labelled<T>(
    ui: &mut Ui,
    label: &str,
    control: impl FnOnce(&mut Ui) -> Changed<T>,
) -> Changed<T> {
    let mut value = None;
    let widget = widgets::field(ui, label, |ui| {
        let changed = control(ui);
        value = changed.value;
        changed.widget
    });
    Changed { widget, value }
}

pub(crate) fn number(
    ui: &mut Ui,
    shared: Shared<f64>,
    range: RangeInclusive<f64>,
    unit: &str,
) -> Changed<f64> {
    let mut value = shared.first;
    let widget = widgets::mixed_number(ui, &mut value, shared.mixed, range, unit);
    Changed::by(widget, value)
}

/// Two numbers side by side, each with its own accessible name. Gives the axis that changed.
pub(crate) fn pair(
    ui: &mut Ui,
    names: [&str; 2],
    shared: [Shared<f64>; 2],
    range: RangeInclusive<f64>,
    unit: &str,
) -> Changed<(usize, f64)> {
    let half = vec2(
        (ui.available_width() - ui.spacing().item_spacing.x) / 2.0,
        theme::ROW_HEIGHT,
    );
    let mut axis = 0;
    let [first, second] = shared.map(|shared| {
        let mut changed = ui
            .allocate_ui(half, |ui| number(ui, shared, range.clone(), unit))
            .inner;
        changed.widget = changed
            .widget
            .accessible_name(names[axis])
            .on_hover_text(names[axis]);
        axis += 1;
        changed.map(|value| (axis - 1, value))
    });
    if second.value.is_some() {
        second
    } else {
        first
    }
}

pub(crate) fn flag(ui: &mut Ui, shared: Shared<bool>) -> Changed<bool> {
    let mut value = shared.first && !shared.mixed;
    let widget = ui.add(Checkbox::without_text(&mut value).indeterminate(shared.mixed));
    Changed::by(widget, value)
}

pub(crate) fn text(ui: &mut Ui, id_salt: &str, shared: Shared<&str>) -> Changed<String> {
    let (current, hint) = if shared.mixed {
        ("", "Mixed")
    } else {
        (shared.first, "")
    };
    widgets::hinted_text(ui, id_salt, current, hint).into()
}

pub(crate) fn color(ui: &mut Ui, color: Color) -> Changed<Color> {
    let mut rgba = color.to_rgba();
    let widget = ui.color_edit_button_srgba_unmultiplied(&mut rgba);
    Changed::by(widget, Color::from_rgba(rgba))
}

/// A colour that may be unset. Its picker starts from `usual`.
pub(crate) fn optional_color(
    ui: &mut Ui,
    current: Option<Color>,
    usual: Color,
) -> Changed<Option<Color>> {
    let picked = color(ui, current.unwrap_or(usual)).map(Some);
    if current.is_none() {
        ui.weak("Not set");
    } else {
        let clear = widgets::icon_button(ui, theme::Icon::X, "Unset the colour");
        if clear.clicked() {
            return Changed {
                widget: clear,
                value: Some(None),
            };
        }
    }
    picked
}

/// One of a few named choices, from a list that drops down.
pub(crate) fn choice<T, S: AsRef<str>>(
    ui: &mut Ui,
    id_salt: &str,
    current: &str,
    options: impl IntoIterator<Item = (T, S)>,
) -> Changed<T> {
    let mut value = None;
    let combo = egui::ComboBox::from_id_salt(id_salt)
        .selected_text(current)
        .truncate()
        .width(ui.available_width());
    let shown = combo.show_ui(ui, |ui| {
        for (option, label) in options {
            if ui
                .selectable_label(label.as_ref() == current, label.as_ref())
                .clicked()
            {
                value = Some(option);
            }
        }
    });
    Changed {
        widget: shown.response,
        value,
    }
}
