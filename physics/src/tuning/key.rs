//! What is known about each number that a designer can set.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Length, Ratio, SlopeLimit, TICKS_PER_SECOND};

/// A complete set of values to start from. Its lengths suit tiles of [`Preset::TILE_HEIGHT`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Instant speed and one height of jump, with no fall cap, forgiveness or step-up.
    Classic,
    /// The same base, with acceleration and forgiveness.
    #[default]
    Modern,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::Classic, Self::Modern];
    /// The height of tile, in pixels, that the presets are made for.
    pub const TILE_HEIGHT: f64 = 32.0;

    /// Its name, as it is written in a file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Modern => "modern",
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Preset {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        let found = Self::ALL
            .iter()
            .copied()
            .find(|preset| preset.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| KeyError {
            key: "preset",
            expected: Vec::from_iter(Self::ALL.iter().map(|preset| preset.name())).join(" or "),
            found: text.to_owned(),
        })
    }
}

/// What a key's number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// A length in pixels.
    Pixels,
    /// Pixels a second.
    Speed,
    /// Pixels a second, gained each second.
    Acceleration,
    /// A time, which is rounded to whole ticks.
    Seconds,
    /// A factor.
    Ratio,
    /// An angle from the horizontal.
    Degrees,
    /// A whole number.
    Count,
    /// On or off: 1 or 0, written `true` or `false`.
    Switch,
}

impl Unit {
    /// What is written after a number. Empty for a plain number.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Pixels => "px",
            Self::Speed => "px/s",
            Self::Acceleration => "px/s²",
            Self::Seconds => "s",
            Self::Degrees => "degrees",
            Self::Ratio | Self::Count | Self::Switch => "",
        }
    }

    /// Whether a value grows with the size of a level's tiles.
    pub const fn scales(self) -> bool {
        matches!(self, Self::Pixels | Self::Speed | Self::Acceleration)
    }
}

/// A number that a designer can set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    /// What it is called in files.
    pub name: &'static str,
    /// The heading that it is listed under.
    pub group: &'static str,
    /// A sentence on what it does.
    pub help: &'static str,
    /// What it measures.
    pub unit: Unit,
    /// The least that it may be.
    pub min: f64,
    /// The most that it may be.
    pub max: f64,
    classic: f64,
    modern: f64,
}

impl Key {
    /// A key, with its values in the classic and in the modern preset.
    pub const fn new(
        group: &'static str,
        name: &'static str,
        unit: Unit,
        range: RangeInclusive<f64>,
        [classic, modern]: [f64; 2],
        help: &'static str,
    ) -> Self {
        Self {
            name,
            group,
            help: help.trim_ascii(),
            unit,
            min: *range.start(),
            max: *range.end(),
            classic,
            modern,
        }
    }

    /// Its value in `preset`, for tiles of `tile_height` pixels.
    pub fn default_in(&self, preset: Preset, tile_height: f64) -> f64 {
        let value = match preset {
            Preset::Classic => self.classic,
            Preset::Modern => self.modern,
        };
        let scale = if self.unit.scales() {
            tile_height / Preset::TILE_HEIGHT
        } else {
            1.0
        };
        (value * scale).clamp(self.min, self.max)
    }

    /// Reads a value as a designer writes it.
    ///
    /// # Errors
    /// If it is not of the key's kind, or is out of its range.
    pub fn parse(&self, text: &str) -> Result<f64, KeyError> {
        let value = match (self.unit, text.trim().to_ascii_lowercase().as_str()) {
            (Unit::Switch, "true") => Some(1.0),
            (Unit::Switch, "false") => Some(0.0),
            (_, number) => number.parse::<f64>().ok(),
        };
        let is_whole = matches!(self.unit, Unit::Count | Unit::Switch);
        value
            .filter(|value| {
                (self.min..=self.max).contains(value) && (!is_whole || value.fract() == 0.0)
            })
            .filter(|value| self.choices().is_empty() || self.choices().contains(value))
            .ok_or_else(|| KeyError {
                key: self.name,
                expected: self.expected(),
                found: text.to_owned(),
            })
    }

    /// Writes a value so that [`Self::parse`] reads it.
    pub fn format(&self, value: f64) -> String {
        match self.unit {
            Unit::Switch => (value != 0.0).to_string(),
            _ => value.to_string(),
        }
    }

    /// The key that says the same thing another way, so that only one of the two can have its say.
    pub fn rival(&self) -> Option<&'static str> {
        [["jump_height", "jump_speed"], ["jump_time", "gravity"]]
            .into_iter()
            .find_map(|[a, b]| match self.name {
                name if name == a => Some(b),
                name if name == b => Some(a),
                _ => None,
            })
    }

    /// The only values in its range that it can have, if it cannot have them all.
    pub fn choices(&self) -> &'static [f64] {
        match self.name {
            "dash_directions" => &[2.0, 4.0, 8.0],
            _ => &[],
        }
    }

    fn expected(&self) -> String {
        let Self { min, max, unit, .. } = self;
        match unit {
            _ if !self.choices().is_empty() => {
                format!("one of {:?}", self.choices()).replace(".0", "")
            }
            Unit::Switch => "true or false".to_owned(),
            Unit::Count => format!("a whole number from {min} to {max}"),
            _ => format!("a number from {min} to {max} {}", unit.symbol())
                .trim_end()
                .to_owned(),
        }
    }
}

/// A value that its key does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}` must be {expected}, not `{found}`")]
pub struct KeyError {
    key: &'static str,
    expected: String,
    found: String,
}

/// A field's type, which is made from a key's number and gives it back.
pub(crate) trait Field {
    fn from_value(value: f64, unit: Unit) -> Self;
    fn to_value(self, unit: Unit) -> f64;
}

impl Field for Length {
    fn from_value(value: f64, unit: Unit) -> Self {
        match unit {
            Unit::Speed => Self::from_speed(value),
            Unit::Acceleration => Self::from_acceleration(value),
            _ => Self::from_px(value),
        }
    }

    fn to_value(self, unit: Unit) -> f64 {
        match unit {
            Unit::Speed => self.speed(),
            Unit::Acceleration => self.acceleration(),
            _ => self.px(),
        }
    }
}

/// How many a count has for each 1 of `unit`.
fn steps(unit: Unit) -> f64 {
    match unit {
        Unit::Seconds => TICKS_PER_SECOND.into(),
        _ => 1.0,
    }
}

impl Field for u16 {
    fn from_value(value: f64, unit: Unit) -> Self {
        (value * steps(unit)).round() as Self
    }

    fn to_value(self, unit: Unit) -> f64 {
        f64::from(self) / steps(unit)
    }
}

impl Field for bool {
    fn from_value(value: f64, _: Unit) -> Self {
        value != 0.0
    }

    fn to_value(self, _: Unit) -> f64 {
        u8::from(self).into()
    }
}

impl Field for Ratio {
    fn from_value(value: f64, _: Unit) -> Self {
        Self::new(value)
    }

    fn to_value(self, _: Unit) -> f64 {
        self.get()
    }
}

impl Field for SlopeLimit {
    fn from_value(value: f64, _: Unit) -> Self {
        Self::from_degrees(value)
    }

    fn to_value(self, _: Unit) -> f64 {
        self.degrees()
    }
}

/// Declares a struct and its table of keys together, so that a new key is one row:
/// `name: Type = Unit(min..=max), classic, modern;` under a line of help.
macro_rules! tuning_table {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $group:literal {$(
                #[doc = $help:literal]
                $field:ident: $type:ty = $unit:ident($min:literal..=$max:literal), $classic:literal, $modern:literal;
            )+}
        )+}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $help] pub $field: $type,)+)+
        }

        impl $name {
            /// A key for each field, under the same name.
            pub const KEYS: &[$crate::Key] = &[$($(
                $crate::Key::new(
                    $group,
                    stringify!($field),
                    $crate::Unit::$unit,
                    $min as f64..=$max as f64,
                    [$classic as f64, $modern as f64],
                    $help,
                ),
            )+)+];

            /// Asks `value` for each of [`Self::KEYS`], in the key's own unit.
            pub fn from_values(mut value: impl FnMut(&'static $crate::Key) -> f64) -> Self {
                let mut values = Self::KEYS.iter().map(|key| value(key).clamp(key.min, key.max));
                Self {$($(
                    $field: $crate::tuning::Field::from_value(values.next().unwrap_or_default(), $crate::Unit::$unit),
                )+)+}
            }

            /// Changes the value of the key at `index` in [`Self::KEYS`], in its unit and within its range.
            pub fn change(&mut self, index: usize, change: impl Fn(f64) -> f64) {
                use $crate::tuning::Field;
                const FIELDS: &[fn(&mut $name, &dyn Fn(f64) -> f64)] = &[$($(
                    |all, change| {
                        let value = change(all.$field.to_value($crate::Unit::$unit));
                        all.$field = Field::from_value(value.clamp($min as f64, $max as f64), $crate::Unit::$unit);
                    },
                )+)+];
                FIELDS[index](self, &change);
            }
        }

        impl Default for $name {
            /// The modern preset.
            fn default() -> Self {
                Self::from_values(|key| key.default_in($crate::Preset::Modern, $crate::Preset::TILE_HEIGHT))
            }
        }
    };
}
pub(crate) use tuning_table;
