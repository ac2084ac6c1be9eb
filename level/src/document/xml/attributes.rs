//! Finding and splicing attributes within a start tag.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use super::escape::{Position, escape, unescape};
use super::{Element, Fault, format_measure};

/// The order in which Tiled writes attributes. A new one goes where Tiled would put it.
const ORDER: &[&str] = &[
    "firstgid",
    "source",
    "id",
    "template",
    "name",
    "type",
    "class",
    "propertytype",
    "value",
    "gid",
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "visible",
    "locked",
    "opacity",
    "tintcolor",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "repeatx",
    "repeaty",
    "color",
];

/// One attribute, with offsets into its tag.
#[derive(Clone)]
pub(super) struct Attribute<'a> {
    pub name: &'a str,
    /// From the white space before the name to the closing quote.
    pub whole: Range<usize>,
    /// Between the quotes.
    pub value: Range<usize>,
}

impl Attribute<'_> {
    pub fn text<'t>(&self, tag: &'t str) -> Cow<'t, str> {
        unescape(&tag[self.value.clone()], Position::Attribute('"'))
    }
}

impl Element {
    /// The attributes of the start tag, which is known to be well formed.
    pub(super) fn scan(&self) -> impl Iterator<Item = Attribute<'_>> {
        let tag: &str = &self.tag;
        let find = |from: usize, wanted: &dyn Fn(u8) -> bool| {
            Some(
                from + tag.as_bytes()[from..]
                    .iter()
                    .position(|&byte| wanted(byte))?,
            )
        };
        let mut cursor = 1 + self.name().len();
        std::iter::from_fn(move || {
            let start = cursor;
            let equals = find(start, &|byte| byte == b'=')?;
            let open = find(equals, &|byte| matches!(byte, b'"' | b'\''))?;
            let quote = tag.as_bytes()[open];
            let close = find(open + 1, &|byte| byte == quote)?;
            cursor = close + 1;
            Some(Attribute {
                name: tag[start..equals].trim_ascii(),
                whole: start..cursor,
                value: open + 1..close,
            })
        })
    }

    fn find(&self, name: &str) -> Option<Attribute<'_>> {
        self.scan().find(|attribute| attribute.name == name)
    }

    /// The value of an attribute.
    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        Some(self.find(name)?.text(&self.tag))
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Sets an attribute to any text.
    pub fn set_text(&mut self, name: &str, text: &str) -> Result<(), Fault> {
        if self.get(name).as_deref() != Some(text) {
            self.set(name, escape(text, Position::Attribute(self.quote(name)))?);
        }
        Ok(())
    }

    /// Sets an attribute to a number. One that has that value keeps its spelling.
    pub fn set_measure(&mut self, name: &str, value: f64) {
        let old = self
            .get(name)
            .and_then(|old| old.trim().parse::<f64>().ok());
        if old != Some(value) {
            self.set(name, format_measure(value));
        }
    }

    /// Sets an attribute to a value that needs no escaping, such as a number or a keyword.
    pub fn set(&mut self, name: &str, value: impl Display) {
        if let Some(old) = self.find(name) {
            return self.splice(old.value, &value.to_string());
        }
        let rank = |name| ORDER.iter().position(|known| *known == name);
        let follows = |other: &Attribute<'_>| {
            ORDER
                .iter()
                .skip(rank(name).unwrap_or(ORDER.len()))
                .any(|later| *later == other.name)
        };
        let before = self.scan().take_while(|other| !follows(other)).last();
        let at = before.map_or(1 + self.name().len(), |before| before.whole.end);
        let quote = self.quote(name);
        self.splice(at..at, &format!(" {name}={quote}{value}{quote}"));
    }

    /// Sets `width` and `height`. It cannot fail, but has the shape of any change to an element.
    pub fn set_size(&mut self, [width, height]: [u32; 2]) -> Result<(), Fault> {
        self.set("width", width);
        self.set("height", height);
        Ok(())
    }

    /// [`Self::set`] for building a new element, whose attributes stay in the order given.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        let end = self.tag.trim_end_matches(['/', '>']).len();
        self.splice(end..end, &format!(" {name}=\"{value}\""));
        self
    }

    pub fn unset(&mut self, name: &str) {
        if let Some(old) = self.find(name) {
            self.splice(old.whole, "");
        }
    }

    /// The quote around the attribute `name`, or else the one that its neighbours use.
    fn quote(&self, name: &str) -> char {
        let model = self.find(name).or_else(|| self.scan().next());
        model.map_or('"', |model| self.tag.as_bytes()[model.value.end].into())
    }

    fn splice(&mut self, range: Range<usize>, text: &str) {
        if self.tag[range.clone()] != *text {
            self.tag = [&self.tag[..range.start], text, &self.tag[range.end..]]
                .concat()
                .into();
        }
    }
}
