//! What is wrong with a level that loads all the same.

use std::fmt;

use serde::Serialize;

use crate::Error;
use crate::key::{ObjectKey, RoomId};

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The level plays, though perhaps not as its designer means it to.
    Warning,
    /// The level is not fit to ship.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// What a [`Problem`] means for the question of whether the level can be won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// Something that could change play is missing or was not understood. What is played is then
    /// not the whole level, so a win proves nothing.
    Gap,
    /// The game lists the level, and it has no goal.
    NoGoal,
    /// The level uses words for mechanics, and lacks the mark that gives them their meaning.
    Unmarked,
    /// Anything else.
    #[default]
    Other,
}

/// Something that a designer should know about a level. In JSON it is `severity` and `message`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, as a sentence that stands alone.
    pub message: String,
    /// What it means for a verdict.
    #[serde(skip)]
    pub kind: ProblemKind,
    /// Where on the map it is, in pixels.
    #[serde(skip)]
    pub position: Option<[f64; 2]>,
    /// The object that it is about.
    #[serde(skip)]
    pub object: Option<ObjectKey>,
    /// The room of a world that it is in. The position and the object are that room's own.
    #[serde(skip)]
    pub room: Option<RoomId>,
    /// Whether it is the fault of a file that other levels may use too, and so have the same one.
    #[serde(skip)]
    pub is_shared: bool,
}

impl Problem {
    /// A problem that does not keep the level from shipping.
    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            message: message.into(),
            kind: ProblemKind::Other,
            position: None,
            object: None,
            room: None,
            is_shared: false,
        }
    }

    /// A problem that must be fixed.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            ..Self::warning(message)
        }
    }

    /// An error that leaves the level incomplete: see [`ProblemKind::Gap`].
    pub fn gap(message: impl Into<String>) -> Self {
        Self::error(message).of_kind(ProblemKind::Gap)
    }

    /// Says what the problem means for a verdict.
    #[must_use]
    pub fn of_kind(self, kind: ProblemKind) -> Self {
        Self { kind, ..self }
    }

    /// Says that the fault is in a file that levels share, such as a tileset or the game's own.
    #[must_use]
    pub fn shared(self) -> Self {
        Self {
            is_shared: true,
            ..self
        }
    }

    /// Whether it must be fixed.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether it leaves the level incomplete.
    pub fn is_gap(&self) -> bool {
        self.kind == ProblemKind::Gap
    }

    /// Says where on the map the problem is, in pixels.
    #[must_use]
    pub fn at(self, position: [f64; 2]) -> Self {
        Self {
            position: Some(position),
            ..self
        }
    }

    /// Says which object the problem is about.
    #[must_use]
    pub fn on(self, object: ObjectKey) -> Self {
        Self {
            object: Some(object),
            ..self
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::error(error.to_string())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity, self.message)
    }
}
