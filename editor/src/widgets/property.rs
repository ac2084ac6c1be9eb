//! The field for any row of the property table.

use egui::{Ui, vec2};
use jumpline_level::document::Value;
use jumpline_level::vocabulary::{Definition, Role, Takes, Unit};

use super::inputs::{self, Changed, Shared};
use super::{icon_button, styled_number};
use crate::theme::{Icon, ROW_HEIGHT};

const NOT_SET: &str = "Not set";

/// Shows the value that is in force, and gives a new one, or `None` to remove the property.
/// `is_set` says whether there is one to remove, or only a default.
pub(crate) fn property_field(
    ui: &mut Ui,
    definition: &Definition,
    shared: Shared<Option<Value>>,
    is_set: bool,
) -> Changed<Option<Value>> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let room = vec2(ui.available_width() - ROW_HEIGHT - 2.0, ROW_HEIGHT);
        let shown = ui.allocate_ui(room, |ui| {
            ui.set_min_width(room.x);
            control(ui, &definition.takes, &shared)
        });
        if is_set {
            let widget = icon_button(ui, Icon::X, &format!("Unset {}", definition.label));
            if widget.clicked() {
                return Changed {
                    widget,
                    value: Some(None),
                };
            }
        }
        shown.inner
    };
    let field = ui.push_id(definition.name, |ui| {
        inputs::labelled(ui, definition.label, row)
    });
    // The help comes after the label, or egui would make it the control's name.
    let Definition {
        help, name, takes, ..
    } = definition;
    let help = format!("{help}\n\n{name} takes {takes}.").replace('`', "");
    let Changed { widget, value } = field.inner;
    Changed {
        widget: widget.on_hover_text(help),
        value,
    }
}

fn control(ui: &mut Ui, takes: &Takes, shared: &Shared<Option<Value>>) -> Changed<Option<Value>> {
    let (value, mixed) = (shared.first.as_ref(), shared.mixed);
    let text = value.map(Value::to_string).unwrap_or_default();
    let number = |ui: &mut Ui, first: Option<f64>, range, unit| match first {
        None if !mixed => {
            // Typing 0 must count as a change, so start a hair away from it.
            let mut value = 0_f64.next_up();
            let size = vec2(ui.available_width().min(200.0), ROW_HEIGHT);
            let widget = styled_number(ui, &mut value, size, |number| {
                number.range(range).custom_formatter(|_, _| NOT_SET.into())
            });
            Changed::by(widget, value)
        }
        _ => inputs::number(
            ui,
            Shared {
                first: first.unwrap_or(0.0),
                mixed,
            },
            range,
            unit,
        ),
    };
    let choice = |ui: &mut Ui, words: Vec<(&str, &str)>| {
        let known = words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(&text));
        let current = match known {
            _ if mixed => "Mixed",
            Some((_, label)) => label,
            None if text.is_empty() => NOT_SET,
            None => &text,
        };
        inputs::choice(ui, "choice", current, words.clone()).map(|word| Some(word.into()))
    };
    let line = |ui: &mut Ui, wrap: fn(String) -> Value| {
        let typed = inputs::text(
            ui,
            "text",
            Shared {
                first: &text,
                mixed,
            },
        );
        typed.map(|text| (!text.is_empty()).then(|| wrap(text)))
    };
    match takes {
        Takes::Bool => {
            let first = value.and_then(Value::as_bool).unwrap_or(false);
            inputs::flag(ui, Shared { first, mixed }).map(|flag| Some(flag.into()))
        }
        Takes::Number(unit, range) => {
            let typed = number(
                ui,
                value.and_then(Value::as_f64),
                range.clone(),
                unit.symbol(),
            );
            typed.map(|number| match unit {
                Unit::Count => Some(Value::Int(number.round() as i64)),
                _ => Some(Value::Float(number)),
            })
        }
        Takes::Object => {
            let id = value.and_then(Value::as_object).map(f64::from);
            number(ui, id, 0.0..=u32::MAX.into(), "")
                .map(|id| Some(Value::Object(id.round() as u32)))
        }
        Takes::Choice(words) => choice(ui, words.iter().map(|&word| (word, word)).collect()),
        Takes::Role => choice(
            ui,
            Role::ALL
                .iter()
                .map(|role| (role.name(), role.label()))
                .collect(),
        ),
        Takes::File => line(ui, Value::File),
        Takes::Text
        | Takes::Choices(_)
        | Takes::Condition
        | Takes::Assignments
        | Takes::Tuning
        | Takes::Flag
        | Takes::Kind
        | Takes::Target => line(ui, Value::String),
    }
}
