//! What a write may replace.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::batch::pieces_of;
use super::failure::patiently;
use super::outputs;
use crate::Digest;
use crate::edit::Document;

/// Accepts a file's bytes, or says why the file must stay.
type Test<'a> = Box<dyn Fn(&[u8]) -> Result<(), String> + 'a>;

/// What may be at a path for a write to go ahead. Where there is no file, every write does.
pub enum Replace<'a> {
    /// No file at all.
    Nothing,
    /// The version that the writer last read or wrote.
    Seen(Digest),
    /// A file whose loss costs nothing, or else what the inner rule allows. Such a file is empty,
    /// has the very bytes to be written, or is just as an earlier write with this rule left it.
    OutputOr(Box<Self>),
    /// A file that passes a test. See [`Self::only_if`].
    If(Test<'a>),
    /// Any file. This is for `--force`, for a designer's answer, and for the program's own files.
    Anything,
}

impl<'a> Replace<'a> {
    /// The version of a document that its file is known to hold, or nothing if it has no file yet.
    pub fn saved(known: Option<&Document>) -> Self {
        known
            .filter(|it| !it.is_removed())
            .map_or(Self::Nothing, |known| {
                Self::Seen(Digest::of_fragments(pieces_of(known)))
            })
    }

    /// An earlier output, or else what `other` allows.
    pub fn output_or(other: Self) -> Self {
        Self::OutputOr(Box::new(other))
    }

    /// A file whose bytes `test` accepts. Its error says why the file must stay.
    pub fn only_if(test: impl Fn(&[u8]) -> Result<(), String> + 'a) -> Self {
        Self::If(Box::new(test))
    }

    /// Why the file at `target` must not give way to the fragments `new`, if it must not.
    pub(super) fn objection(&self, target: &Path, new: &[&[u8]]) -> io::Result<Option<String>> {
        if matches!(self, Self::Anything) {
            return Ok(None);
        }
        match patiently(|| fs::read(target)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            old => Ok(self.judge(target, &old?, new).err()),
        }
    }

    fn judge(&self, target: &Path, old: &[u8], new: &[&[u8]]) -> Result<(), String> {
        match self {
            Self::Nothing => Err("there is a file of this name already".into()),
            Self::Seen(seen) if *seen == Digest::of(old) => Ok(()),
            Self::Seen(_) => Err("another program has changed this file".into()),
            Self::OutputOr(other) => {
                let found = Digest::of(old);
                let is_same = found == Digest::of_fragments(new);
                if old.is_empty() || is_same || outputs::is_noted(target, found) {
                    return Ok(());
                }
                other.judge(target, old, new)
            }
            Self::If(test) => test(old),
            Self::Anything => Ok(()),
        }
    }
}
