//! Fragments of shared text, and faults that point at them.

use std::fmt;
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use crate::{Error, Place};

/// A part of a shared string.
#[derive(Clone)]
pub(crate) struct Span {
    source: Arc<Source>,
    // Files are far below 4 GiB, and a large map has a million spans.
    range: Range<u32>,
}

struct Source {
    text: String,
    origin: Option<Box<Origin>>,
}

/// The file that some XML was translated from, in which its faults are to be shown.
pub(crate) struct Origin {
    pub text: String,
    /// Offsets into the XML, rising, each with the offset into `text` that it came from.
    pub marks: Vec<[u32; 2]>,
}

impl Source {
    fn place_of(&self, offset: u32) -> Place {
        let Some(origin) = &self.origin else {
            return Place::of_offset(&self.text, offset as usize);
        };
        let passed = origin.marks.partition_point(|[own, _]| *own <= offset);
        let [_, original] = origin.marks[..passed].last().unwrap_or(&[0; 2]);
        Place::of_offset(&origin.text, *original as usize)
    }
}

impl Span {
    /// All of `text`, which may have been translated from another file.
    pub fn new(text: String, origin: Option<Origin>) -> Self {
        Self {
            range: 0..text.len() as u32,
            source: Arc::new(Source {
                text,
                origin: origin.map(Box::new),
            }),
        }
    }

    /// The part of this span at `range`.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let start = self.range.start;
        Self {
            source: self.source.clone(),
            range: start + range.start as u32..start + range.end as u32,
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.range == other.range
    }

    /// A fault `offset` bytes into this span.
    pub fn fault(&self, offset: usize, cause: impl Into<String>) -> Fault {
        Fault {
            at: Some(self.slice(offset..offset)),
            cause: cause.into(),
        }
    }
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        Self::new(text, None)
    }
}

impl Deref for Span {
    type Target = str;

    fn deref(&self) -> &str {
        &self.source.text[self.range.start as usize..self.range.end as usize]
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A span may hold a whole layer.
        self[..self.floor_char_boundary(120)].fmt(f)
    }
}

/// An [`Error`] that does not know its file yet.
#[derive(Debug)]
pub(crate) struct Fault {
    at: Option<Span>,
    pub cause: String,
}

impl Fault {
    /// The error for a fault in the text that was read from `file`.
    pub fn in_file(self, file: &Path) -> Error {
        let error = Error::new(file, self.cause);
        match self.at {
            Some(at) => error.at(at.source.place_of(at.range.start)),
            None => error,
        }
    }
}

impl<Cause: Into<String>> From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self {
            at: None,
            cause: cause.into(),
        }
    }
}
