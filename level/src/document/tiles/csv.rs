//! Gids as comma-separated text.

use std::ops::Range;

use super::Gid;

/// Reads gids one at a time, and says where each is written.
pub(super) struct Reader<'a> {
    text: &'a [u8],
    cursor: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut reader = Self {
            text: text.as_bytes(),
            cursor: 0,
        };
        reader.skip_space();
        reader
    }

    /// The offset of the next value.
    pub fn offset(&self) -> usize {
        self.cursor
    }

    pub fn is_done(&self) -> bool {
        self.cursor == self.text.len()
    }

    /// The next gid. Gives `None` and stays put at the end, or at anything that is not a gid.
    #[inline]
    pub fn read(&mut self) -> Option<(Gid, Range<usize>)> {
        let (start, mut end, mut value) = (self.cursor, self.cursor, 0_u32);
        while let Some(digit @ b'0'..=b'9') = self.text.get(end) {
            value = value
                .checked_mul(10)?
                .checked_add(u32::from(digit - b'0'))?;
            end += 1;
        }
        if end == start {
            return None;
        }
        self.cursor = end;
        if self.text.get(end) != Some(&b',') {
            self.skip_space();
            if self.is_done() {
                return Some((Gid(value), start..end));
            } else if self.text[self.cursor] != b',' {
                self.cursor = start;
                return None;
            }
        }
        self.cursor += 1;
        self.skip_space();
        Some((Gid(value), start..end))
    }

    #[inline]
    fn skip_space(&mut self) {
        while self.text.get(self.cursor).is_some_and(|&byte| byte <= b' ') {
            self.cursor += 1;
        }
    }
}

/// Adds a row on a line of its own, as Tiled writes it.
pub(super) fn write_row(row: &[Gid], text: &mut String) {
    let mut buffer = itoa::Buffer::new();
    let mut separator = if text.is_empty() { "\n" } else { ",\n" };
    for gid in row {
        text.push_str(std::mem::replace(&mut separator, ","));
        text.push_str(buffer.format(gid.0));
    }
}
