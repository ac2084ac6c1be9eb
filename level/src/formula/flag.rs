//! Flags, and the other numbers that a formula can read.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Mistake;
use super::reader::{Reader, is_letter};
use crate::Digest;

/// The name of a whole number that things set and read. Letter case makes no difference.
#[derive(Clone, Debug)]
pub struct Flag {
    /// Flags are compared on every tick, so their names are compared once.
    id: u64,
    name: Arc<str>,
}

impl Flag {
    /// The flag that `text` names.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        Self::parse_with(text, None)
    }

    /// As [`parse`](Self::parse), where `$flag` stands for `own_flag`.
    pub fn parse_with(text: &str, own_flag: Option<&str>) -> Result<Self, Mistake> {
        let mut reader = Reader::new(text, own_flag).within_limit()?;
        let flag = reader.flag()?;
        reader.end("nothing more: a flag's name is one word")?;
        Ok(flag)
    }

    pub(super) fn new(name: &str) -> Self {
        Self {
            id: Digest::of(name.to_lowercase().as_bytes()).into(),
            name: name.into(),
        }
    }

    /// Its name, as it was written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A number that only this flag has, the same on every platform.
    pub fn id(&self) -> u64 {
        self.id
    }
}

impl PartialEq for Flag {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Flag {}

impl PartialOrd for Flag {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Flag {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id.cmp(&other.id)
    }
}

impl Hash for Flag {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

/// A formula with `to` wherever it names `from`, and all else as it was. Nothing if it does not name it.
pub fn rename_flag(formula: &str, from: &Flag, to: &Flag) -> Option<String> {
    let (mut renamed, mut is_named) = (String::new(), false);
    for piece in formula.split_inclusive(|letter| !is_letter(letter)) {
        let word = piece.trim_end_matches(|letter| !is_letter(letter));
        let is_flag = Flag::new(word) == *from;
        renamed.extend([if is_flag { to.name() } else { word }, &piece[word.len()..]]);
        is_named |= is_flag;
    }
    is_named.then_some(renamed)
}

/// A number that the game keeps, which can be read but not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// The coins that have been taken.
    Coins,
    /// The player's health.
    Health,
    /// The enemies that are left.
    Enemies,
    /// The dashes and air jumps that have been used since the last footing.
    Spent,
}

impl Reading {
    /// Every reading.
    pub const ALL: [Self; 4] = [Self::Coins, Self::Health, Self::Enemies, Self::Spent];

    /// How it is written.
    pub fn name(self) -> &'static str {
        ["coins", "health", "enemies", "spent"][self as usize]
    }
}

/// What stands for a number in a formula.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// The number itself.
    Number(u32),
    /// A flag's value.
    Flag(Flag),
    /// One of the game's own numbers.
    Reading(Reading),
}

impl Operand {
    /// The number that it stands for. `value` is asked for all but a plain number.
    #[inline]
    pub fn value(&self, value: &impl Fn(&Self) -> u32) -> u32 {
        match self {
            Self::Number(number) => *number,
            other => value(other),
        }
    }
}
