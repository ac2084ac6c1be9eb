//! Custom properties.

use std::fmt;
use std::sync::Arc;

use super::Color;
use super::keyword::from_variants;
use super::limits::{MAX_NESTING, exceeded};
use super::xml::{Element, Fault, parse_bool};

/// The custom properties of a map, layer, object or tile, in file order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Arc<[Property]>);

/// A named value, or an item of a list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Property {
    /// Its name. An item of a list has none.
    pub name: String,
    /// Its value.
    pub value: Value,
    /// The name of the enum or class that the value belongs to.
    pub custom_type: Option<String>,
}

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Text. A value that is not of the type it claims is read as text too.
    String(String),
    /// A whole number.
    Int(i64),
    /// A finite number.
    Float(f64),
    /// True or false.
    Bool(bool),
    /// A colour, which may be unset.
    Color(Option<Color>),
    /// A path, relative to the file that holds the property.
    File(String),
    /// The id of an object, or 0 for none.
    Object(u32),
    /// The members of a class that differ from their defaults.
    Class(Properties),
    /// A list of values.
    List(Vec<Property>),
}

impl Properties {
    /// The value called `name`, or failing that, one called so in another letter case.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.find(name).map(|property| &property.value)
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Property> {
        let exact = self.iter().rfind(|property| property.name == name);
        exact.or_else(|| self.iter().rfind(|other| same_name(&other.name, name)))
    }

    /// Every property.
    pub fn iter(&self) -> std::slice::Iter<'_, Property> {
        self.0.iter()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// These properties, and those of `base` that they do not override. Class members merge.
    #[must_use]
    pub fn over(&self, base: &Self) -> Self {
        if self.is_empty() || base.is_empty() {
            return if self.is_empty() { base } else { self }.clone();
        }
        let mut merged = base.0.to_vec();
        let mut inherited: rustc_hash::FxHashMap<String, usize> = base
            .iter()
            .map(|property| property.name.to_ascii_lowercase())
            .zip(0..)
            .collect();
        for mut own in self.iter().cloned() {
            let Some(index) = inherited.remove(&own.name.to_ascii_lowercase()) else {
                merged.push(own);
                continue;
            };
            if let (Value::Class(members), Value::Class(base)) =
                (&mut own.value, &merged[index].value)
            {
                *members = members.over(base);
            }
            merged[index] = own;
        }
        Self(merged.into())
    }

    /// Reads the properties of `owner`. Malformed values are added to `warnings`.
    pub(crate) fn read(owner: &Element, warnings: &mut Vec<Fault>) -> Result<Self, Fault> {
        Self::read_nested(owner, 0, warnings)
    }

    fn read_nested(
        owner: &Element,
        depth: usize,
        warnings: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        if owner.nodes().is_empty() {
            return Ok(Self::default());
        }
        let lists = owner.children_named("properties");
        let elements = lists.flat_map(|list| list.children_named("property"));
        elements
            .map(|element| Property::read(element, depth, warnings))
            .collect()
    }
}

/// Whether two names differ only in letter case.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

impl<'a> IntoIterator for &'a Properties {
    type Item = &'a Property;
    type IntoIter = std::slice::Iter<'a, Property>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl FromIterator<Property> for Properties {
    fn from_iter<I: IntoIterator<Item = Property>>(properties: I) -> Self {
        Self(properties.into_iter().collect())
    }
}

impl<Name: Into<String>> FromIterator<(Name, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(pairs: I) -> Self {
        pairs
            .into_iter()
            .map(|(name, value)| Property::new(name, value))
            .collect()
    }
}

impl Property {
    /// A property of no custom type.
    pub fn new(name: impl Into<String>, value: impl Into<Value>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
            custom_type: None,
        }
    }

    pub(crate) fn read(
        element: &Element,
        depth: usize,
        warnings: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        if depth > MAX_NESTING {
            return Err(element.fault(exceeded("the nesting of properties", MAX_NESTING)));
        }
        let attributes = element.attributes();
        let name = attributes.text("name").unwrap_or_default();
        let type_name = attributes
            .text("type")
            .unwrap_or_default()
            .to_ascii_lowercase();
        let value = match &*type_name {
            "class" => Value::Class(Properties::read_nested(element, depth + 1, warnings)?),
            "list" => {
                let items = element.children_named("item");
                let items = items.map(|item| Self::read(item, depth + 1, warnings));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            _ => {
                let text = attributes
                    .text("value")
                    .unwrap_or_else(|| element.content());
                Value::parse(&type_name, &text).unwrap_or_else(|| {
                    let cause = format!(
                        "property {name:?} is not a valid {type_name}, so it is read as text"
                    );
                    warnings.push(element.fault(cause));
                    Value::String(text)
                })
            }
        };
        let custom_type = attributes
            .text("propertytype")
            .filter(|name| !name.is_empty());
        Ok(Self {
            name,
            value,
            custom_type,
        })
    }
}

impl Value {
    /// The value of type `type_name` that `text` spells.
    pub(crate) fn parse(type_name: &str, text: &str) -> Option<Self> {
        let trimmed = text.trim();
        let or_zero = if trimmed.is_empty() { "0" } else { trimmed };
        Some(match type_name {
            "" | "string" => Self::String(text.into()),
            "file" => Self::File(text.into()),
            "int" => Self::Int(or_zero.parse().ok()?),
            "float" => Self::Float(parse_finite(or_zero)?),
            "bool" => Self::Bool(parse_bool(or_zero)?),
            "object" => Self::Object(or_zero.parse().ok()?),
            "color" if trimmed.is_empty() => Self::Color(None),
            "color" => Self::Color(Some(trimmed.parse().ok().or(Color::named(trimmed))?)),
            _ => return None,
        })
    }

    /// The name of its type in TMX.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::String(_) => "string",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::Bool(_) => "bool",
            Self::Color(_) => "color",
            Self::File(_) => "file",
            Self::Object(_) => "object",
            Self::Class(_) => "class",
            Self::List(_) => "list",
        }
    }

    /// The value as true or false. Old files have only strings, so `"true"` and `1` count.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            Self::Int(value @ (0 | 1)) => Some(*value == 1),
            Self::String(text) => parse_bool(text.trim()),
            _ => None,
        }
    }

    /// The value as a finite number. Old files have only strings, so `"1.5"` counts.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(value) => Some(*value as f64),
            Self::Float(value) => Some(*value),
            Self::String(text) => parse_finite(text.trim()),
            _ => None,
        }
    }

    /// The text of a string or a path.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) | Self::File(text) => Some(text),
            _ => None,
        }
    }

    /// The id of the object that the value refers to. A plain whole number counts.
    pub fn as_object(&self) -> Option<u32> {
        let id = match self {
            Self::Object(id) => Some(*id),
            Self::Int(id) => u32::try_from(*id).ok(),
            Self::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        id.filter(|&id| id != 0)
    }
}

fn parse_finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A simple value prints as TMX writes it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::String(text) | Self::File(text) => text.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
            Self::Color(None) => Ok(()),
            Self::Color(Some(color)) => write!(f, "#{:02x}{}", color.alpha, color.rgb_digits()),
            Self::Object(id) => id.fmt(f),
            Self::Class(members) => {
                let members = members
                    .iter()
                    .map(|member| format!("{}: {}", member.name, member.value));
                write!(f, "{{{}}}", Vec::from_iter(members).join(", "))
            }
            Self::List(items) => {
                let items = items.iter().map(|item| item.value.to_string());
                write!(f, "[{}]", Vec::from_iter(items).join(", "))
            }
        }
    }
}

from_variants!(Value: Bool(bool), Int(i64), Float(f64), String(&str), String(String), Color(Color));
