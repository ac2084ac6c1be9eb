//! A field for a property of any type, classes and lists included.

use egui::{Button, Key, Popup, PopupCloseBehavior, Response, TextEdit, Ui, vec2};
use jumpline_level::document::{Color, Properties, Property, Value};

use crate::theme::{self, Icon};
use crate::widgets;
use crate::widgets::inputs::{self, Changed, Shared, labelled};

/// The whole numbers that a field can hold exactly.
const WHOLE: std::ops::RangeInclusive<f64> = -9e15..=9e15;

/// What the designer asked of a property.
pub(crate) enum Request {
    Set(Response, Property),
    Rename(Response, String),
    Remove(Response),
    Browse,
}

/// Each type's name, and the value that a new property of it has.
fn types() -> [(&'static str, Value); 9] {
    [
        ("Text", Value::String(String::new())),
        ("Integer", Value::Int(0)),
        ("Number", Value::Float(0.0)),
        ("Switch", Value::Bool(false)),
        ("Colour", Value::Color(None)),
        ("File", Value::File(String::new())),
        ("Object", Value::Object(0)),
        ("Class", Value::Class(Properties::default())),
        ("List", Value::List(Vec::new())),
    ]
}

/// A property's row, with its members below it. Only one that is `outermost` can browse for a file.
pub(crate) fn property_row(
    ui: &mut Ui,
    label: &str,
    row: &Shared<&Property>,
    outermost: bool,
) -> Option<Request> {
    let property = row.first;
    let with_value = |value| {
        let mut changed = property.clone();
        changed.value = value;
        changed
    };
    let mut request = None;
    let field = labelled(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let room = vec2(
            ui.available_width() - theme::ROW_HEIGHT - 2.0,
            theme::ROW_HEIGHT,
        );
        let control = ui.allocate_ui(room, |ui| {
            ui.set_min_width(room.x);
            control(ui, property, row.mixed)
        });
        let more = widgets::icon_button(ui, Icon::EllipsisVertical, &format!("More for {label}"));
        request = menu(&more, property, outermost);
        control.inner
    });
    let members = match &property.value {
        Value::Class(members) => nested(ui, members.iter().cloned().collect(), true)
            .map(|(widget, members)| (widget, Value::Class(members.into_iter().collect()))),
        Value::List(items) => {
            nested(ui, items.clone(), false).map(|(widget, items)| (widget, Value::List(items)))
        }
        _ => None,
    };
    request.or(field
        .get()
        .or(members)
        .map(|(widget, value)| Request::Set(widget, with_value(value))))
}

fn control(ui: &mut Ui, property: &Property, mixed: bool) -> Changed<Value> {
    match &property.value {
        Value::String(text) => {
            inputs::text(ui, "text", Shared { first: text, mixed }).map(Value::String)
        }
        Value::File(path) => {
            inputs::text(ui, "file", Shared { first: path, mixed }).map(Value::File)
        }
        &Value::Bool(first) => inputs::flag(ui, Shared { first, mixed }).map(Value::Bool),
        &Value::Float(first) => {
            inputs::number(ui, Shared { first, mixed }, f64::MIN..=f64::MAX, "").map(Value::Float)
        }
        &Value::Int(int) => inputs::number(
            ui,
            Shared {
                first: int as f64,
                mixed,
            },
            WHOLE,
            "",
        )
        .map(|int| Value::Int(int.round() as i64)),
        &Value::Object(id) => {
            ui.weak("id");
            inputs::number(
                ui,
                Shared {
                    first: id.into(),
                    mixed,
                },
                0.0..=u32::MAX.into(),
                "",
            )
            .map(|id| Value::Object(id.round() as u32))
        }
        &Value::Color(color) => {
            inputs::optional_color(ui, color, Color::rgb(0xff, 0xff, 0xff)).map(Value::Color)
        }
        other => {
            let kind = property.custom_type.as_deref().unwrap_or(other.type_name());
            Changed {
                widget: ui.add(egui::Label::new(egui::RichText::new(kind).weak()).truncate()),
                value: None,
            }
        }
    }
}

fn menu(button: &Response, property: &Property, outermost: bool) -> Option<Request> {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_width(220.0);
        let mut request = None;
        if !property.name.is_empty() {
            let name = labelled(ui, "Property name", |ui| {
                inputs::text(ui, "name", property.name.as_str().into())
            });
            let name = name.get().filter(|(_, name)| !name.trim().is_empty());
            request = name.map(|(widget, name)| Request::Rename(widget, name));
        }
        let custom = property.custom_type.as_deref().unwrap_or_default();
        if let Some((widget, custom)) = labelled(ui, "Custom type", |ui| {
            inputs::text(ui, "type", custom.into())
        })
        .get()
        {
            let mut typed = property.clone();
            typed.custom_type = Some(custom).filter(|name| !name.is_empty());
            request = Some(Request::Set(widget, typed));
        }
        ui.separator();
        if outermost
            && matches!(property.value, Value::File(_))
            && ui.button("Choose a file…").clicked()
        {
            request = Some(Request::Browse);
        }
        let remove = ui.button("Remove");
        if remove.clicked() {
            request = Some(Request::Remove(remove));
        }
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered || matches!(request, Some(Request::Browse | Request::Remove(_))) {
            ui.close();
        }
        request
    });
    shown?.inner
}

/// The members of a class, which are `named`, or the items of a list. Gives them all if one changed.
fn nested(
    ui: &mut Ui,
    mut members: Vec<Property>,
    named: bool,
) -> Option<(Response, Vec<Property>)> {
    let shown = ui.indent("members", |ui| {
        let mut asked = None;
        for (index, member) in members.iter().enumerate() {
            let label = if named {
                member.name.clone()
            } else {
                format!("Item {}", index + 1)
            };
            let request = ui
                .push_id(index, |ui| property_row(ui, &label, &member.into(), false))
                .inner;
            asked = asked.or(request.map(|request| (index, request)));
        }
        let taken: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
        let added = if named {
            add_row(ui, "Add member", Some(&taken))
        } else {
            add_row(ui, "Add item", None)
        };
        (asked, added)
    });
    let mut widget = shown.response;
    match shown.inner {
        (Some((index, Request::Set(own, member))), _) => (widget, members[index]) = (own, member),
        (Some((index, Request::Rename(own, name))), _) => {
            (widget, members[index].name) = (own, name)
        }
        (Some((index, Request::Remove(_))), _) => _ = members.remove(index),
        (_, added) => members.push(added?),
    }
    Some((widget, members))
}

/// A button whose menu makes a property. It asks for a name unless `taken`, the names in use, is `None`.
pub(crate) fn add_row(ui: &mut Ui, label: &str, taken: Option<&[&str]>) -> Option<Property> {
    let button = ui
        .add(Button::new(format!("{}  {label}", Icon::Plus.unicode())))
        .accessible_name(label);
    let draft = button.id.with("name");
    let mut name: String = ui
        .data_mut(|data| data.remove_temp(draft))
        .unwrap_or_default();
    let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_width(210.0);
        let mut entered = false;
        if taken.is_some() {
            let field = TextEdit::singleline(&mut name)
                .hint_text("Name, then pick a type")
                .margin(vec2(6.0, 3.0));
            let field = ui.add(field).accessible_name("New property's name");
            entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if name.is_empty() {
                field.request_focus();
            }
        }
        let wanted = name.trim();
        let is_free = taken.is_none_or(|taken| {
            !wanted.is_empty() && !taken.iter().any(|own| own.eq_ignore_ascii_case(wanted))
        });
        let mut made = None;
        for (kind, value) in types() {
            // Enter takes the first type.
            if ui.add_enabled(is_free, Button::new(kind)).clicked()
                || (std::mem::take(&mut entered) && is_free)
            {
                made = Some(Property::new(wanted, value));
                ui.close();
            }
        }
        made
    })?;
    if shown.inner.is_none() {
        ui.data_mut(|data| data.insert_temp(draft, name));
    }
    shown.inner
}
