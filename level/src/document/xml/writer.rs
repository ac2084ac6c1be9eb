//! Writes new XML from top to bottom, laid out as Tiled lays it out.

use std::fmt::{Display, Write};

use super::Fault;
use super::escape::{Position, escape};

/// XML in the making. Each [`open`](Self::open) is followed by attributes, then by children or
/// text, and then by a [`close`](Self::close).
pub(crate) struct Writer {
    text: String,
    open: Vec<&'static str>,
    cursor: Cursor,
}

#[derive(Clone, Copy, PartialEq)]
enum Cursor {
    InStartTag,
    AfterText,
    AfterElement,
}

impl Writer {
    pub fn new() -> Self {
        Self {
            text: r#"<?xml version="1.0" encoding="UTF-8"?>"#.into(),
            open: Vec::new(),
            cursor: Cursor::AfterElement,
        }
    }

    /// Children for an element that another writer has open, and will [`append`](Self::append).
    #[cfg(not(target_arch = "wasm32"))]
    pub fn within(parent: &'static str) -> Self {
        Self {
            text: String::new(),
            open: vec![parent],
            cursor: Cursor::AfterElement,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn append(&mut self, children: Self) -> &mut Self {
        self.plain_content(&children.text).cursor = Cursor::AfterElement;
        self
    }

    /// How many bytes have been written.
    pub fn offset(&self) -> usize {
        self.text.len()
    }

    /// How many elements are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn open(&mut self, name: &'static str) -> &mut Self {
        self.end_start_tag();
        self.start_line();
        self.text.extend(["<", name]);
        self.open.push(name);
        self.cursor = Cursor::InStartTag;
        self
    }

    /// Adds an attribute that needs no escaping, such as a number or a keyword.
    pub fn set(&mut self, name: &str, value: impl Display) -> &mut Self {
        // Writing to a string cannot fail.
        _ = write!(self.text, " {name}=\"{value}\"");
        self
    }

    /// Adds an attribute of any text.
    pub fn set_text(&mut self, name: &str, text: &str) -> Result<&mut Self, Fault> {
        Ok(self.set(name, escape(text, Position::Attribute('"'))?))
    }

    /// Adds any text to the open element.
    pub fn content(&mut self, text: &str) -> Result<&mut Self, Fault> {
        Ok(self.plain_content(&escape(text, Position::Content)?))
    }

    /// Adds text that needs no escaping.
    pub fn plain_content(&mut self, text: &str) -> &mut Self {
        self.end_start_tag();
        self.text += text;
        self.cursor = Cursor::AfterText;
        self
    }

    /// Adds the cell at `index` to CSV that has `width` cells in a line.
    pub fn cell(&mut self, index: usize, width: usize, gid: &str) {
        let separator = match index {
            0 => "\n",
            _ if index.is_multiple_of(width) => ",\n",
            _ => ",",
        };
        self.plain_content(separator).plain_content(gid);
    }

    pub fn close(&mut self) -> &mut Self {
        let name = self.open.pop().unwrap_or_default();
        if self.cursor == Cursor::AfterElement {
            self.start_line();
        }
        match self.cursor {
            Cursor::InStartTag => self.text += "/>",
            _ => self.text.extend(["</", name, ">"]),
        }
        self.cursor = Cursor::AfterElement;
        self
    }

    pub fn finish(self) -> String {
        self.text + "\n"
    }

    fn end_start_tag(&mut self) {
        if self.cursor == Cursor::InStartTag {
            self.text.push('>');
        }
    }

    fn start_line(&mut self) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n(' ', self.open.len()));
    }
}
