//! What an export has against a game, and what would put each thing right.

use std::fmt;
use std::path::{Path, PathBuf};

use jumpline_level::{Error, Problem};

use super::references::Use;

/// A problem that an export found. If it is an error, nothing is exported.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Issue {
    pub(super) problem: Problem,
    /// The level in which to look for it.
    pub(super) level: Option<PathBuf>,
    pub(super) remedies: Vec<Remedy>,
}

/// Something that the window can do about an [`Issue`].
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Remedy {
    AddId(String),
    /// Lets files ship from the folder of this path, as `game.toml` would write it.
    AllowFolder(String),
    CopyIn(Vec<Use>),
    /// Says that objects of this class do nothing.
    MarkAsArt(String),
    /// Lists the level that the canvas shows.
    ListLevel,
    /// Ships this level, though nothing shows that it can be won.
    ExportUnproven(PathBuf),
    ReplaceFiles,
    UseOwnRuntime,
    BuildWebRuntime,
    /// Asks for the game's own program as built for this computer.
    NameProver,
    ExportDownload,
}

impl Issue {
    pub(super) fn in_level(self, level: Option<&Path>) -> Self {
        let level = level.map(Path::to_owned);
        Self { level, ..self }
    }

    pub(super) fn with(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.remedies.extend(remedies);
        self
    }

    pub(crate) fn is_error(&self) -> bool {
        self.problem.is_error()
    }

    /// The level that it calls unproven, if that is what it is about.
    pub(super) fn unproven_level(&self) -> Option<&Path> {
        self.remedies.iter().find_map(|remedy| match remedy {
            Remedy::ExportUnproven(level) => Some(&**level),
            _ => None,
        })
    }

    /// Whether it refuses the game for a fault in a file or an option, which nothing excuses.
    pub(crate) fn is_bad_input(&self) -> bool {
        self.is_error() && self.unproven_level().is_none()
    }

    /// Whether it is about a file that the export would have to replace.
    pub(crate) fn is_in_the_way(&self) -> bool {
        self.remedies.contains(&Remedy::ReplaceFiles)
    }

    /// Whether building the web runtime would put it right.
    pub(crate) fn lacks_web_runtime(&self) -> bool {
        self.remedies.contains(&Remedy::BuildWebRuntime)
    }

    /// The problem's message, after the level unless it names that itself.
    pub(super) fn message(&self) -> String {
        let message = &self.problem.message;
        match self.level.as_ref().map(|level| level.display().to_string()) {
            Some(level) if !message.contains(&level) => format!("{level}: {message}"),
            _ => message.clone(),
        }
    }
}

impl From<Problem> for Issue {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            level: None,
            remedies: Vec::new(),
        }
    }
}

impl From<Error> for Issue {
    fn from(error: Error) -> Self {
        Problem::from(error).into()
    }
}

impl From<Error> for Box<Issue> {
    fn from(error: Error) -> Self {
        Self::new(error.into())
    }
}

impl fmt::Display for Issue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.problem.severity, self.message())
    }
}
