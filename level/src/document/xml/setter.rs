//! Typed values written as attributes, the way Tiled does: a default is left out.

use std::fmt::Display;

use super::{Element, Fault, parse_bool};
use crate::document::Color;

/// Sets the attributes of one element. A value of `None` leaves its attribute alone, and so does
/// a value that the attribute has already.
pub(crate) struct Setter<'a> {
    element: &'a mut Element,
    omits_defaults: bool,
}

impl Element {
    pub fn setter(&mut self) -> Setter<'_> {
        // An instance of a template needs to say a default aloud to override the template.
        Setter {
            omits_defaults: !self.has("template"),
            element: self,
        }
    }
}

impl Setter<'_> {
    pub fn text(&mut self, name: &str, value: Option<&str>, default: &str) -> Result<(), Fault> {
        match value {
            Some(value) if self.element.get(name).as_deref() == Some(value) => {}
            Some(value) if value == default && self.omits_defaults => self.element.unset(name),
            Some(value) => self.element.set_text(name, value)?,
            None => {}
        }
        Ok(())
    }

    /// Sets the class under whichever name the element has it, or else under `usual`.
    pub fn class(&mut self, usual: &str, value: Option<&str>) -> Result<(), Fault> {
        let mut names = vec!["class", "type"];
        names.retain(|name| self.element.has(name));
        names.extend(names.is_empty().then_some(usual));
        names
            .into_iter()
            .try_for_each(|name| self.text(name, value, ""))
    }

    pub fn measure(&mut self, name: &str, value: Option<f64>, default: f64) {
        let old = self
            .element
            .get(name)
            .and_then(|old| old.trim().parse().ok());
        match value {
            Some(value) if old == Some(value) => {}
            Some(value) if value == default && self.omits_defaults => self.element.unset(name),
            Some(value) => self.element.set_measure(name, value),
            None => {}
        }
    }

    /// Sets both halves or neither, since Tiled 1.8 drops an offset that has only one.
    pub fn pair(&mut self, names: [&str; 2], value: Option<[f64; 2]>, default: f64) {
        if value == Some([default; 2]) && self.omits_defaults {
            return names.into_iter().for_each(|name| self.element.unset(name));
        }
        let mut aloud = Setter {
            omits_defaults: false,
            element: self.element,
        };
        aloud.measure(names[0], value.map(|[x, _]| x), default);
        aloud.measure(names[1], value.map(|[_, y]| y), default);
    }

    pub fn opacity(&mut self, value: Option<f64>) -> Result<(), Fault> {
        if let Some(value) = value.filter(|value| !(0.0..=1.0).contains(value)) {
            return Err(format!("opacity is {value}, but must be from 0 to 1").into());
        }
        self.measure("opacity", value, 1.0);
        Ok(())
    }

    pub fn flag(&mut self, name: &str, value: Option<bool>, default: bool) {
        let old = self.element.get(name).and_then(|old| parse_bool(&old));
        self.word(
            name,
            value.filter(|&value| old != Some(value)).map(u8::from),
            default.into(),
        );
    }

    /// Sets or, for `Some(None)`, removes a colour.
    pub fn color(&mut self, name: &str, value: Option<Option<Color>>) {
        let old = self.element.get(name).filter(|old| old.starts_with('#'));
        let old = old.and_then(|old| old.parse().ok());
        match value {
            Some(Some(color)) if Some(color) == old => {}
            Some(Some(color)) => self.element.set(name, color),
            Some(None) => self.element.unset(name),
            None => {}
        }
    }

    /// Sets a value that needs no escaping.
    pub fn word<T: Display + PartialEq>(&mut self, name: &str, value: Option<T>, default: T) {
        let old = self.element.get(name);
        match value {
            Some(value) if old.is_some_and(|old| old == value.to_string()) => {}
            Some(value) if value == default && self.omits_defaults => self.element.unset(name),
            Some(value) => self.element.set(name, value),
            None => {}
        }
    }
}
