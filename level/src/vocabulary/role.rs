//! What a tile or an object is to the game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::spelling;

/// What a tile or an object is to the game.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[non_exhaustive]
pub enum Role {
    /// Blocks from every side.
    Solid,
    /// Blocks only from above.
    OneWay,
    /// Kills on touch.
    Hazard,
    /// Can be climbed.
    Ladder,
    /// Where the player starts.
    Spawn,
    /// Wins the level on touch.
    Goal,
    /// Is collected on touch.
    Coin,
    /// Where the player comes back after a death.
    Checkpoint,
    /// Throws the player up.
    Spring,
    /// Kills on touch, unless it is stomped.
    Enemy,
    /// A body in a map whose mode is `blobs`.
    Blob,
    /// Text to read.
    Sign,
    /// The line that a mover follows. It never collides.
    Path,
    /// Is passed through, and does what its parts say.
    Sensor,
    /// Only art.
    #[default]
    None,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = &[
        Self::Solid,
        Self::OneWay,
        Self::Hazard,
        Self::Ladder,
        Self::Spawn,
        Self::Goal,
        Self::Coin,
        Self::Checkpoint,
        Self::Spring,
        Self::Enemy,
        Self::Blob,
        Self::Sign,
        Self::Path,
        Self::Sensor,
        Self::None,
    ];

    /// How it is written in files: `one_way`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// How it is shown to people: `One-way`.
    pub fn label(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Solid => ("solid", "Solid"),
            Self::OneWay => ("one_way", "One-way"),
            Self::Hazard => ("hazard", "Hazard"),
            Self::Ladder => ("ladder", "Ladder"),
            Self::Spawn => ("spawn", "Spawn"),
            Self::Goal => ("goal", "Goal"),
            Self::Coin => ("coin", "Coin"),
            Self::Checkpoint => ("checkpoint", "Checkpoint"),
            Self::Spring => ("spring", "Spring"),
            Self::Enemy => ("enemy", "Enemy"),
            Self::Blob => ("blob", "Blob"),
            Self::Sign => ("sign", "Sign"),
            Self::Path => ("path", "Path"),
            Self::Sensor => ("sensor", "Sensor"),
            Self::None => ("none", "None"),
        }
    }

    /// Whether the player stands on it or reacts to touching it.
    pub fn is_tangible(self) -> bool {
        !matches!(
            self,
            Self::Spawn | Self::Blob | Self::Sign | Self::Path | Self::None
        )
    }

    /// Whether it only says how a thing collides.
    pub fn is_body(self) -> bool {
        matches!(
            self,
            Self::Solid | Self::OneWay | Self::Ladder | Self::Sensor
        )
    }

    /// Whether it is the name of a stock kind too, which says what it does.
    pub fn is_kind(self) -> bool {
        self.is_tangible() && !self.is_body()
    }

    /// The role that `text` names, whatever its letter case and separators.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let mut roles = Self::ALL.iter().copied();
        roles.find(|role| same_name(role.name(), text))
    }
}

/// Whether two names differ only in letter case and separators, as `one_way` and `OneWay` do.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let letters = name.chars().filter(|c| !matches!(c, '_' | '-' | ' '));
        letters.flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

impl FromStr for Role {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::named(text).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|role| role.name()).collect();
            let all = || format!("the roles are {}", names.join(", "));
            let advice = spelling::suggestion(text, names.iter().copied()).unwrap_or_else(all);
            format!("\"{text}\" is not a role; {advice}")
        })
    }
}

impl TryFrom<String> for Role {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
