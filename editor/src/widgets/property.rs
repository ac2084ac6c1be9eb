//! The field for any row of the property table.

use egui::{Align, Button, Label, Layout, Response, RichText, Ui, UiBuilder, vec2};
use jumpline_level::document::Value;
use jumpline_level::level::Level;
use jumpline_level::vocabulary::{Definition, Role, SAY, Takes, Unit};
use jumpline_level::world::World;

use super::formula::Formula;
use super::inputs::{self, Changed, Shared};
use super::thing::Provenance;
use super::{Offer, icon_button, kind_offers, picker, styled_number};
use crate::theme::{Icon, ROW_HEIGHT};

const NOT_SET: &str = "Not set";

/// Shows the value that is in force, and gives a new one, or `None` to remove the property.
pub(crate) fn property_field(
    ui: &mut Ui,
    level: &Level,
    definition: &Definition,
    shared: &Shared<Option<Value>>,
    provenance: &Provenance<'_>,
) -> Changed<Option<Value>> {
    property_row(ui, definition, provenance, |ui| {
        control(ui, level, None, definition, shared, None)
    })
}

/// A property's label, its control, and where its value comes from.
pub(super) fn property_row(
    ui: &mut Ui,
    definition: &Definition,
    provenance: &Provenance<'_>,
    control: impl FnOnce(&mut Ui) -> Changed<Option<Value>>,
) -> Changed<Option<Value>> {
    let Definition {
        help,
        name,
        takes,
        label,
        ..
    } = definition;
    let needs_a_line = *definition == SAY
        || matches!(
            takes,
            Takes::Condition | Takes::Assignments | Takes::Tuning | Takes::Choices(_)
        );
    let mut unset = None;
    let mut row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let end = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            unset = origin(ui, label, provenance);
            ui.available_width()
        });
        end.inner
    };
    let field = ui.push_id(name, |ui| {
        if needs_a_line {
            ui.horizontal(|ui| {
                ui.weak(*label);
                row(ui)
            });
            return control(ui);
        }
        inputs::labelled(ui, label, |ui| {
            let mut room = ui.available_rect_before_wrap();
            room.set_width(row(ui) - 2.0);
            room.set_height(ROW_HEIGHT);
            ui.scope_builder(UiBuilder::new().max_rect(room), control)
                .inner
        })
    });
    let Changed { mut widget, value } = field.inner;
    if !matches!(takes, Takes::Choices(_)) {
        widget = widget.accessible_name(*label);
    }
    match unset.filter(Response::clicked) {
        Some(widget) => Changed {
            widget,
            value: Some((!provenance.is_own).then(|| "".into())),
        },
        // It would cover the suggestions.
        None if widget.has_focus() => Changed { widget, value },
        None => Changed {
            widget: widget
                .on_hover_text(format!("{help}\n\n{name} takes {takes}.").replace('`', "")),
            value,
        },
    }
}

/// Says where a value comes from. Gives the button that takes it away, if it can go.
fn origin(ui: &mut Ui, label: &str, provenance: &Provenance<'_>) -> Option<Response> {
    match (provenance.is_own, provenance.inherited) {
        (true, None) => return Some(icon_button(ui, Icon::X, &format!("Unset {label}"))),
        (true, Some((source, value))) => {
            let name = format!("Reset {label} to {value}, from {}", source.phrase());
            return Some(icon_button(ui, Icon::RotateCcw, &name));
        }
        (false, Some((source, _))) => {
            let phrase = format!("{label} comes from {}", source.phrase());
            let name = format!("Do without {label}");
            let button = (provenance.is_removable).then(|| icon_button(ui, Icon::X, &name));
            ui.add_space(4.0);
            let tag = ui.add(Label::new(RichText::new(source.noun()).small().weak()));
            tag.on_hover_text(phrase);
            return button;
        }
        (false, None) => ui.add_space(ROW_HEIGHT),
    }
    None
}

/// `own_flag` is what `$flag` stands for.
pub(super) fn control(
    ui: &mut Ui,
    level: &Level,
    world: Option<&World>,
    definition: &Definition,
    shared: &Shared<Option<Value>>,
    own_flag: Option<&str>,
) -> Changed<Option<Value>> {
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
    let menu = |ui: &mut Ui, offers: &dyn Fn() -> Vec<Offer<String>>| {
        let current = match text.parse::<Role>() {
            _ if mixed => "Mixed",
            _ if text.is_empty() => NOT_SET,
            Ok(role) => role.label(),
            Err(_) => &text,
        };
        picker(ui, current, offers).map(|name| Some(name.into()))
    };
    let unless_blank = |text: String| (!text.trim().is_empty()).then(|| text.into());
    match &definition.takes {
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
        Takes::Choices(words) => toggles(ui, words, &text),
        Takes::Role => menu(ui, &|| role_offers(level)),
        Takes::Kind => menu(ui, &|| kind_offers(level)),
        Takes::Condition | Takes::Assignments | Takes::Tuning | Takes::Flag => {
            let formula = Formula {
                definition,
                level,
                world,
                own_flag,
            };
            let first = &text;
            formula.field(ui, Shared { first, mixed }).map(unless_blank)
        }
        Takes::Text if *definition == SAY => {
            Changed::from(super::paragraph(ui, "text", &text)).map(unless_blank)
        }
        Takes::File => line(ui, Value::File),
        Takes::Text | Takes::Target => line(ui, Value::String),
    }
}

/// The roles, and then the kinds that are not roles too.
fn role_offers(level: &Level) -> Vec<Offer<String>> {
    let roles = Role::ALL.iter().map(|role| Offer {
        value: role.name().to_owned(),
        label: role.label().to_owned(),
        group: String::new(),
        help: String::new(),
    });
    let kinds = kind_offers(level).into_iter();
    (roles.chain(kinds.filter(|kind| kind.value.parse::<Role>().is_err()))).collect()
}

/// A button for each of the `words`, which is lit if `text` lists it.
fn toggles(ui: &mut Ui, words: &[&str], text: &str) -> Changed<Option<Value>> {
    let is_on = |word: &str| {
        let mut listed = text.split(|letter: char| !letter.is_alphanumeric());
        listed.any(|other| other.eq_ignore_ascii_case(word))
    };
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let mut clicked = None;
        for &word in words {
            let button = Button::selectable(is_on(word), word).frame_when_inactive(true);
            clicked = clicked.or(ui.add(button).clicked().then_some(word));
        }
        clicked
    });
    let value = row.inner.map(|clicked| {
        let chosen = words
            .iter()
            .filter(|&&word| is_on(word) != (word == clicked));
        let text = Vec::from_iter(chosen.copied()).join(", ");
        (!text.is_empty()).then(|| text.into())
    });
    Changed {
        widget: row.response,
        value,
    }
}
