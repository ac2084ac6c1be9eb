//! Attributes read as typed values, with faults that point at them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::attributes::Attribute;
use super::{Element, Fault};
use crate::document::Color;
use crate::document::limits::{MAX_COORDINATE, exceeded};

/// The attributes of one element. An absent attribute reads as `None`, a malformed one as a fault.
pub(crate) struct Attributes<'a> {
    element: &'a Element,
    list: Vec<Attribute<'a>>,
}

impl Element {
    pub fn attributes(&self) -> Attributes<'_> {
        let mut list = Vec::with_capacity(12);
        list.extend(self.scan());
        Attributes {
            element: self,
            list,
        }
    }
}

impl Attributes<'_> {
    fn find(&self, name: &str) -> Option<&Attribute<'_>> {
        self.list.iter().find(|attribute| attribute.name == name)
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn text(&self, name: &str) -> Option<String> {
        Some(self.find(name)?.text(&self.element.tag).into_owned())
    }

    /// The class, which Tiled 1.9 wrote as `class` and other releases write as `type`.
    pub fn class(&self) -> Option<String> {
        let class = self.text("class");
        class
            .clone()
            .filter(|class| !class.is_empty())
            .or_else(|| self.text("type"))
            .or(class)
    }

    pub fn parse<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Fault> {
        let Some(attribute) = self.find(name) else {
            return Ok(None);
        };
        let text = attribute.text(&self.element.tag);
        parse(text.trim_ascii()).map(Some).map_err(|cause| {
            let shown = &text[..text.floor_char_boundary(40)];
            let cut = if shown.len() < text.len() { "..." } else { "" };
            let cause = format!(
                "<{}> has {name}=\"{shown}{cut}\": {cause}",
                self.element.name()
            );
            self.element.tag.fault(attribute.value.start, cause)
        })
    }

    /// Turns the absence of the attribute `name` into a fault.
    pub fn require<T>(&self, name: &str, value: Option<T>) -> Result<T, Fault> {
        value.ok_or_else(|| {
            self.element
                .fault(format!("<{}> has no {name}", self.element.name()))
        })
    }

    pub fn keyword<T: FromStr<Err = String> + Default>(&self, name: &str) -> Result<T, Fault> {
        Ok(self.parse(name, str::parse)?.unwrap_or_default())
    }

    pub fn measure(&self, name: &str) -> Result<Option<f64>, Fault> {
        self.parse(name, parse_measure)
    }

    pub fn size(&self, name: &str) -> Result<Option<f64>, Fault> {
        self.parse(name, |text| match parse_measure(text)? {
            ..0.0 => Err("a size cannot be negative".into()),
            size => Ok(size),
        })
    }

    pub fn pair(&self, names: [&str; 2], default: f64) -> Result<[f64; 2], Fault> {
        let read = |name| Ok::<_, Fault>(self.measure(name)?.unwrap_or(default));
        Ok([read(names[0])?, read(names[1])?])
    }

    pub fn whole<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, Fault>
    where
        T: TryFrom<i64> + Into<i64> + Copy + Display,
    {
        let (least, most) = range.into_inner();
        self.parse(name, |text| {
            // Some writers spell whole numbers as `16.0`.
            let number = text
                .parse::<f64>()
                .ok()
                .filter(|number| number.fract() == 0.0);
            match number.ok_or("expected a whole number")? as i64 {
                ..0 if least.into() >= 0 => Err("it cannot be negative".into()),
                number if number < least.into() => Err(format!("it is under the limit of {least}")),
                number => T::try_from(number)
                    .ok()
                    .filter(|_| number <= most.into())
                    .ok_or_else(|| exceeded("it", most)),
            }
        })
    }

    pub fn required_whole<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, Fault>
    where
        T: TryFrom<i64> + Into<i64> + Copy + Display,
    {
        self.require(name, self.whole(name, range)?)
    }

    pub fn id(&self, name: &str) -> Result<Option<u32>, Fault> {
        self.whole(name, 0..=u32::MAX)
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Fault> {
        self.parse(name, |text| {
            parse_bool(text).ok_or_else(|| "expected 0 or 1".into())
        })
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>, Fault> {
        let color = |text: &str| {
            text.parse()
                .or_else(|cause| Color::named(text).ok_or(cause))
        };
        let parse = |text: &str| (!text.is_empty()).then(|| color(text)).transpose();
        Ok(self.parse(name, parse)?.flatten())
    }
}

/// Reads a finite number within the limit for coordinates.
pub(crate) fn parse_measure(text: &str) -> Result<f64, String> {
    match text.parse::<f64>() {
        Ok(number) if number.abs() <= MAX_COORDINATE => Ok(number),
        Ok(number) if number.is_finite() => Err(exceeded("its magnitude", MAX_COORDINATE)),
        Ok(_) => Err("expected a finite number".into()),
        Err(_) if text.contains(',') => Err("expected a number, with a point and no comma".into()),
        Err(_) => Err("expected a number".into()),
    }
}

/// Writes a number without the noise that adding floats leaves in the last digits.
pub(crate) fn format_measure(value: f64) -> String {
    const STEPS: f64 = 1e6;
    // Adding zero turns a negative zero positive.
    ((value * STEPS).round() / STEPS + 0.0).to_string()
}

pub(crate) fn parse_bool(text: &str) -> Option<bool> {
    let is = |digit, word| text == digit || text.eq_ignore_ascii_case(word);
    is("1", "true")
        .then_some(true)
        .or(is("0", "false").then_some(false))
}
