//! The error for input that cannot be used.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file cannot be read, changed or written: the file, the place in it, and the cause.
///
/// It prints as `file:line:column: cause`, which terminals and editors turn into a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: PathBuf,
    place: Option<Place>,
    cause: String,
}

impl Error {
    /// An error about `file` as a whole.
    pub fn new(file: impl Into<PathBuf>, cause: impl fmt::Display) -> Self {
        Self {
            file: file.into(),
            place: None,
            cause: cause.to_string(),
        }
    }

    /// Points the error at a place in its file.
    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self {
            place: Some(place),
            ..self
        }
    }

    /// Points the error at a whole line, counted from 1.
    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        self.at(Place { line, column: None })
    }

    /// The file at fault.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Where in the file the fault is, if it has one place.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// What is wrong, without the file and the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(place) = self.place {
            write!(f, ":{place}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for Error {}

/// A place in a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: Option<usize>,
}

impl Place {
    /// Where a text begins.
    pub(crate) const START: Self = Self {
        line: 1,
        column: Some(1),
    };

    /// The place at which `text` ends, if it begins here.
    pub(crate) fn after(self, text: &str) -> Self {
        let (start, last_line) = match text.rsplit_once('\n') {
            Some((_, last_line)) => (Some(1), last_line),
            None => (self.column, text),
        };
        Self {
            line: self.line + text.matches('\n').count(),
            column: start.map(|start| start + last_line.chars().count()),
        }
    }

    /// The place of the byte at `offset` in `text`, or of the text's end if that comes first.
    pub(crate) fn of_offset(text: &str, offset: usize) -> Self {
        Self::START.after(&text[..text.floor_char_boundary(offset)])
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.column {
            Some(column) => write!(f, "{}:{column}", self.line),
            None => write!(f, "{}", self.line),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_file_the_place_and_the_cause() {
        let error = Error::new("a.tmx", "no");
        assert_eq!(error.to_string(), "a.tmx: no");
        assert_eq!(error.clone().at_line(3).to_string(), "a.tmx:3: no");
        let place = Place::of_offset("one\nété x", 10);
        assert_eq!(error.at(place).to_string(), "a.tmx:2:5: no");
    }
}
