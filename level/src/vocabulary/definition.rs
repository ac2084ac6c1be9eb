//! What is known about a property, and how its value is read.

use std::fmt;
use std::ops::RangeInclusive;

use super::{FLAG, Part, Role};
use crate::document::{Properties, Property, Value};
use crate::formula::{Assignment, Condition, Flag, Mistake, TuningChange};
use crate::spelling;

/// A property that has a meaning.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Definition {
    /// What it is called in files, in any letter case.
    pub name: &'static str,
    /// What it is called in the editor.
    pub label: &'static str,
    /// The values that it can have.
    pub takes: Takes,
    /// What it can be on.
    pub on: &'static [Owner],
    /// The part that it belongs to, if it is a word for mechanics.
    pub part: Option<Part>,
    /// Whether it can decide if the level is won.
    pub changes_play: bool,
    /// A sentence or two on what it does.
    pub help: &'static str,
}

/// The values that a property can have. It prints as the manual says it.
#[derive(Clone, Debug, PartialEq)]
pub enum Takes {
    /// True or false.
    Bool,
    /// A number within a range.
    Number(Unit, RangeInclusive<f64>),
    /// One of a few words.
    Choice(&'static [&'static str]),
    /// Any of a few words, with commas between them.
    Choices(&'static [&'static str]),
    /// A [`Condition`].
    Condition,
    /// A list of [`Assignment`]s.
    Assignments,
    /// A list of [`TuningChange`]s.
    Tuning,
    /// The name of a [`Flag`].
    Flag,
    /// The name of a kind. Whether there is one is the level's to say.
    Kind,
    /// `#` and the name of an object. Whether there is one is the stage's to say.
    Target,
    /// The name of a [`Role`] or, where there are mechanics, of a kind.
    Role,
    /// An object's id. Whether it leads anywhere shows when its owner is resolved.
    Object,
    /// A path, from the file that has the property.
    File,
    /// Any text.
    Text,
}

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Pixels a second.
    Speed,
    /// A time, which is rounded to whole ticks.
    Seconds,
    /// An angle: 0 is to the right, and 90 is down.
    Degrees,
    /// Nothing: it is a whole number.
    Count,
}

/// What a property can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The map.
    Map,
    /// A layer or a group.
    Layer,
    /// Any tile or object.
    Thing,
    /// An object that can follow a path.
    Mover,
    /// A tile or an object with this role.
    Is(Role),
}

impl Definition {
    /// Whether it means something on one that is each of `owners`.
    pub fn is_on(&self, owners: &[Owner]) -> bool {
        self.on.iter().any(|owner| owners.contains(owner))
    }

    /// This property with a value, to be set.
    pub fn with(&self, value: impl Into<Value>) -> Property {
        Property::new(self.name, value)
    }

    /// Its value among `properties`, usable or not. One that is left blank is not set.
    pub fn get<'a>(&self, properties: &'a Properties) -> Option<&'a Value> {
        let value = properties.get(self.name)?;
        let is_blank = value.as_str().is_some_and(|text| text.trim().is_empty());
        (!is_blank).then_some(value)
    }

    /// Its value, if that is true or false.
    pub fn bool(&self, properties: &Properties) -> Option<bool> {
        self.get(properties)?.as_bool()
    }

    /// Its value, if that is a number within its range.
    pub fn number(&self, properties: &Properties) -> Option<f64> {
        self.takes.number(self.get(properties)?)
    }

    /// Its value, if that is text or a path.
    pub fn text<'a>(&self, properties: &'a Properties) -> Option<&'a str> {
        self.get(properties)?.as_str()
    }

    /// Its value, if that is one of its choices.
    pub fn choice(&self, properties: &Properties) -> Option<&'static str> {
        self.takes.choice(self.text(properties)?)
    }

    /// Those of its choices that its value lists.
    pub fn choices(&self, properties: &Properties) -> Vec<&'static str> {
        let text = self
            .get(properties)
            .map(Value::to_string)
            .unwrap_or_default();
        listed(&text)
            .filter_map(|word| self.takes.choice(word))
            .collect()
    }

    /// Its value, if that is a condition.
    pub fn condition(&self, properties: &Properties) -> Option<Condition> {
        Condition::parse(&self.get(properties)?.to_string(), FLAG.text(properties)).ok()
    }

    /// Its changes to flags, unless one is malformed.
    pub fn assignments(&self, properties: &Properties) -> Vec<Assignment> {
        let text = self.text(properties).unwrap_or_default();
        Assignment::parse_list(text, FLAG.text(properties)).unwrap_or_default()
    }

    /// Its changes to tuning, unless one is malformed.
    pub fn tuning(&self, properties: &Properties) -> Vec<TuningChange> {
        TuningChange::parse_list(self.text(properties).unwrap_or_default()).unwrap_or_default()
    }

    /// The flag that it names.
    pub fn flag(&self, properties: &Properties) -> Option<Flag> {
        Flag::parse_with(self.text(properties)?, FLAG.text(properties)).ok()
    }
}

impl Takes {
    /// Accepts `value`, or says why it means nothing.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        self.check_with(value, Some("flag"))
    }

    /// As [`check`](Self::check), where `$flag` stands for `own_flag`.
    pub fn check_with(&self, value: &Value, own_flag: Option<&str>) -> Result<(), String> {
        let text = value.to_string();
        let formula = |mistake: Option<Mistake>| {
            mistake.map_or(Ok(()), |mistake| {
                Err(format!("in \"{text:.80}\", {mistake}"))
            })
        };
        let is_usable = match self {
            Self::Role => return text.parse::<Role>().map(drop),
            Self::Condition => return formula(Condition::parse(&text, own_flag).err()),
            Self::Assignments => return formula(Assignment::parse_list(&text, own_flag).err()),
            Self::Tuning => return formula(TuningChange::parse_list(&text).err()),
            Self::Flag => return formula(Flag::parse_with(&text, own_flag).err()),
            Self::Choices(words) => {
                return listed(&text).try_for_each(|word| Self::Choice(words).check(&word.into()));
            }
            Self::Bool => value.as_bool().is_some(),
            Self::Number(..) => self.number(value).is_some(),
            Self::Choice(_) => self.choice(&text).is_some(),
            Self::Object => value.as_object().is_some(),
            Self::File | Self::Text | Self::Kind | Self::Target => true,
        };
        if is_usable {
            return Ok(());
        }
        let advice = match self {
            Self::Choice(words) => spelling::suggestion(&text, words.iter().copied()),
            _ => None,
        };
        let advice = advice.map(|advice| format!("; {advice}"));
        Err(format!(
            "\"{text}\" is not {self}{}",
            advice.unwrap_or_default()
        ))
    }

    fn number(&self, value: &Value) -> Option<f64> {
        let Self::Number(unit, range) = self else {
            return None;
        };
        let is_whole = |number: &f64| *unit != Unit::Count || number.fract() == 0.0;
        (value.as_f64()).filter(|number| range.contains(number) && is_whole(number))
    }

    fn choice(&self, text: &str) -> Option<&'static str> {
        let (Self::Choice(words) | Self::Choices(words)) = self else {
            return None;
        };
        (words.iter().copied()).find(|word| word.eq_ignore_ascii_case(text.trim()))
    }
}

/// The words of a list, however it is punctuated.
fn listed(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;|[]".contains(letter);
    text.split(is_gap).filter(|word| !word.is_empty())
}

impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("true or false"),
            Self::Number(Unit::Count, range) => {
                write!(
                    f,
                    "a whole number from {} to {}",
                    range.start(),
                    range.end()
                )
            }
            Self::Number(unit, range) => {
                let (min, max) = (range.start(), range.end());
                write!(f, "a number from {min} to {max} {}", unit.symbol())
            }
            Self::Choice(words) => write!(f, "`{}`", words.join("` or `")),
            Self::Choices(words) => write!(f, "any of `{}`", words.join("`, `")),
            Self::Condition => f.write_str("a condition"),
            Self::Assignments => f.write_str("changes to flags"),
            Self::Tuning => f.write_str("changes to tuning"),
            Self::Flag => f.write_str("a flag"),
            Self::Kind => f.write_str("a kind"),
            Self::Target => f.write_str("`#` and an object's name"),
            Self::Role => f.write_str("a role"),
            Self::Object => f.write_str("an object"),
            Self::File => f.write_str("a file"),
            Self::Text => f.write_str("text"),
        }
    }
}

impl Unit {
    /// What is written after a number. Empty for a plain number.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Speed => "px/s",
            Self::Seconds => "s",
            Self::Degrees => "degrees",
            Self::Count => "",
        }
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Map => f.write_str("the map"),
            Self::Layer => f.write_str("a layer"),
            Self::Thing => f.write_str("a tile or an object"),
            Self::Mover => f.write_str("an object that is touched or stood on"),
            Self::Is(role) => write!(f, "a {role}"),
        }
    }
}
