//! What is wrong with a level that loads all the same.

use std::fmt;

use serde::Serialize;

use crate::Error;
use crate::document::ObjectKey;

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

/// Something that a designer should know about a level. In JSON it is `severity` and `message`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, as a sentence that stands alone.
    pub message: String,
    /// Where on the map it is, in pixels.
    #[serde(skip)]
    pub position: Option<[f64; 2]>,
    /// The object that it is about.
    #[serde(skip)]
    pub object: Option<ObjectKey>,
}

impl Problem {
    /// A problem that does not keep the level from shipping.
    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            message: message.into(),
            position: None,
            object: None,
        }
    }

    /// A problem that must be fixed.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            ..Self::warning(message)
        }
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
