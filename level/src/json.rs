//! JSON that is taken apart only as far as it is asked for, so that each fault has its place.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::{Error, Place};

/// Reads all of `text`, which is the file at `path`.
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str, path: &Path) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| located(&error, text, path))
}

/// The error for what the parser found wrong in `text`.
pub(crate) fn located(error: &serde_json::Error, text: &str, path: &Path) -> Error {
    let message = error.to_string();
    let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
    // The parser counts columns in bytes.
    let lines = text.split_inclusive('\n').take(error.line().max(1) - 1);
    let line_start = lines.map(str::len).sum::<usize>();
    let offset = line_start + error.column().saturating_sub(1);
    let cause = if error.is_data() {
        format!("{cause:.200}")
    } else if text[line_start..].starts_with("<<<<<<<") {
        "this is not JSON: the file has an unresolved merge conflict".into()
    } else {
        format!("this is not JSON: {cause}")
    };
    Error::new(path, cause).at(Place::of_offset(text, offset))
}

/// A well-formed value, as its file spells it.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    pub text: &'a str,
    /// Where it starts in the file.
    pub offset: usize,
}

/// What is wrong with a value, and where in the file that starts.
pub(crate) struct Flaw {
    pub offset: usize,
    pub cause: String,
}

impl Flaw {
    /// The error for a flaw in `text`, which is the file at `path`.
    pub fn in_file(self, text: &str, path: &Path) -> Error {
        Error::new(path, self.cause).at(Place::of_offset(text, self.offset))
    }
}

impl<'a> Json<'a> {
    /// The value that is all of `text`, which is the file at `path`.
    pub fn root(text: &'a str, path: &Path) -> Result<Self, Error> {
        Ok(Self { text, offset: 0 }.part(parse::<&RawValue>(text, path)?.get()))
    }

    /// The value that `part`, which is a slice of this one's text, spells.
    pub fn part(self, part: &'a str) -> Self {
        Self {
            text: part,
            offset: self.offset + (part.as_ptr().addr() - self.text.as_ptr().addr()),
        }
    }

    pub fn flaw(self, cause: impl Into<String>) -> Flaw {
        Flaw {
            offset: self.offset,
            cause: cause.into(),
        }
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    /// A string's own text, or the spelling of any other value.
    pub fn to_text(self) -> Result<Cow<'a, str>, Flaw> {
        if !self.is_string() {
            Ok(self.text.into())
        } else if !self.text.contains('\\') {
            Ok(self.text[1..self.text.len() - 1].into())
        } else {
            let text = serde_json::from_str::<String>(self.text);
            Ok(text.map_err(|_| self.flaw(HALF_A_CHARACTER))?.into())
        }
    }

    /// Gives `visit` each item of a list. No more than one is held at a time.
    pub fn each_item(self, mut visit: impl FnMut(Self) -> Result<(), Flaw>) -> Result<(), Flaw> {
        match self.is_list() {
            true => self.each(&mut |_, item| visit(item)),
            false => Err(self.flaw("expected a list")),
        }
    }

    /// Gives `visit` each key and value of an object, in order and with any repeats.
    pub fn each_member(
        self,
        mut visit: impl FnMut(Self, Self) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        match self.is_object() {
            true => self.each(&mut visit),
            false => Err(self.flaw("expected an object")),
        }
    }

    fn each(self, visit: &mut Visit<'_, 'a>) -> Result<(), Flaw> {
        let mut stop = None;
        let walk = Walk {
            whole: self,
            visit,
            stop: &mut stop,
        };
        let walked = serde_json::Deserializer::from_str(self.text).deserialize_any(walk);
        walked.map_err(|error| stop.unwrap_or_else(|| self.flaw(error.to_string())))
    }
}

const HALF_A_CHARACTER: &str = "this text has a \\u escape for half of a character";

/// Takes a key and its value. An item of a list stands for its own key.
type Visit<'v, 'a> = dyn FnMut(Json<'a>, Json<'a>) -> Result<(), Flaw> + 'v;

struct Walk<'w, 'v, 'a> {
    whole: Json<'a>,
    visit: &'w mut Visit<'v, 'a>,
    stop: &'w mut Option<Flaw>,
}

impl<'a> Walk<'_, '_, 'a> {
    fn step<E: de::Error>(&mut self, key: &'a RawValue, value: &'a RawValue) -> Result<(), E> {
        let [key, value] = [key, value].map(|raw| self.whole.part(raw.get()));
        *self.stop = (self.visit)(key, value).err();
        match self.stop {
            Some(_) => Err(E::custom("stopped")),
            None => Ok(()),
        }
    }
}

impl<'a> Visitor<'a> for Walk<'_, '_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.step(item, item)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry()? {
            self.step(key, value)?;
        }
        Ok(())
    }
}
