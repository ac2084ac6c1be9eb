//! A game's own rules for reading maps that were made for another engine.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::vocabulary::Role;

/// Gives a role to every tile and object that matches all of its keys. Names ignore letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rule {
    /// The name of its layer, or of a group that the layer is in.
    pub layer: Option<String>,
    /// Its class.
    pub class: Option<String>,
    /// The name of an object.
    pub name: Option<String>,
    /// A property on it or on its layer. With no `value`, one that is not false, zero or empty.
    pub property: Option<String>,
    /// What `property` must be.
    pub value: Option<String>,
    /// The name of its tileset, or of the tileset's file.
    pub tileset: Option<String>,
    /// The ids of tiles in `tileset`.
    pub tiles: Option<TileIds>,
    /// What it then is.
    pub role: Role,
    /// The kind that it then is of, in place of `role`. A file writes it as its `role`.
    pub kind: Option<String>,
    /// Whether it stands in for a built-in rule, and so gives way to what else those know of a thing.
    #[serde(default)]
    pub foreign: bool,
}

impl Rule {
    /// A rule with no keys yet, which matches everything.
    pub fn new(role: Role) -> Self {
        Self {
            role,
            ..Self::default()
        }
    }

    /// Makes it give the role or the kind called `name`.
    #[must_use]
    pub fn giving(self, name: &str) -> Self {
        let (role, kind) = match name.parse() {
            Ok(role) => (role, None),
            Err(_) => (Role::default(), Some(name.to_owned())),
        };
        Self { role, kind, ..self }
    }

    /// The name of the kind or the role that it gives.
    pub fn meaning(&self) -> &str {
        self.kind.as_deref().unwrap_or(self.role.name())
    }

    /// Refuses a key that means nothing without another.
    pub(super) fn check(&self) -> Result<(), &'static str> {
        if self.value.is_some() && self.property.is_none() {
            return Err("this rule has a `value` but no `property`");
        }
        if self.tiles.is_some() && self.tileset.is_none() {
            return Err("this rule has `tiles` but no `tileset` that they are in");
        }
        Ok(())
    }

    /// The keys that must match, in the order in which they are written.
    pub(crate) fn conditions(&self) -> [(&'static str, Option<String>); 7] {
        [
            ("layer", self.layer.clone()),
            ("class", self.class.clone()),
            ("name", self.name.clone()),
            ("property", self.property.clone()),
            ("value", self.value.clone()),
            ("tileset", self.tileset.clone()),
            ("tiles", self.tiles.as_ref().map(TileIds::to_string)),
        ]
    }
}

/// The rule's conditions: `layer "Ground", class "Ice"`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions = self.conditions().into_iter();
        let conditions: Vec<_> = conditions
            .filter_map(|(key, value)| Some(format!("{key} \"{}\"", value?)))
            .collect();
        if conditions.is_empty() {
            return f.write_str("everything");
        }
        f.write_str(&conditions.join(", "))
    }
}

/// Tile ids within a tileset, counted from 0, written like `3, 26-51`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TileIds(Vec<RangeInclusive<u32>>);

impl TileIds {
    /// Whether `id` is among them.
    pub fn contains(&self, id: u32) -> bool {
        self.0.iter().any(|range| range.contains(&id))
    }
}

/// From ids in rising order.
impl FromIterator<u32> for TileIds {
    fn from_iter<I: IntoIterator<Item = u32>>(ids: I) -> Self {
        let ids = Vec::from_iter(ids);
        let runs = ids.chunk_by(|id, next| id + 1 == *next);
        Self(runs.map(|run| run[0]..=run[run.len() - 1]).collect())
    }
}

impl FromStr for TileIds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (first <= last).then_some(first..=last)
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or_else(|| {
            format!("\"{text}\" is not a list of tile ids and rising ranges, such as \"3, 26-51\"")
        })
    }
}

impl fmt::Display for TileIds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, range) in self.0.iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            write!(f, "{separator}{}", range.start())?;
            if range.start() != range.end() {
                write!(f, "-{}", range.end())?;
            }
        }
        Ok(())
    }
}

impl TryFrom<String> for TileIds {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<TileIds> for String {
    fn from(ids: TileIds) -> Self {
        ids.to_string()
    }
}
