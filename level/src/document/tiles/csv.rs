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
        self.read_short().or_else(|| self.read_any())
    }

    /// The usual case: up to seven digits and then a comma.
    ///
    /// A loop over the digits mispredicts on most cells, so this takes eight bytes as one word.
    #[inline]
    fn read_short(&mut self) -> Option<(Gid, Range<usize>)> {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        let start = self.cursor;
        let bytes = self.text.get(start..)?.first_chunk::<8>()?;
        // Digits become 0 to 9, and only those stay below 0x80 when 0x76 is added.
        let word = u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b'0'));
        let others = (word | word.wrapping_add(EACH_BYTE * 0x76)) & (EACH_BYTE * 0x80);
        let length = others.trailing_zeros() as usize / 8;
        if length == 0 || bytes.get(length) != Some(&b',') {
            return None;
        }
        // With zeros put in front, neighbours are joined into pairs, fours and then all eight.
        let digits = word << (64 - 8 * length);
        let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        let value = (fours & 0xffff) * 10_000 + (fours >> 32);
        self.cursor += length + 1;
        self.skip_space();
        Some((Gid(value as u32), start..start + length))
    }

    fn read_any(&mut self) -> Option<(Gid, Range<usize>)> {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_short_way_agrees_with_the_long(text in "([0-9]{0,11}[,,,, \n/:é]){0,12}") {
            let (mut fast, mut plain) = (Reader::new(&text), Reader::new(&text));
            while let Some(value) = plain.read_any() {
                prop_assert_eq!(fast.read(), Some(value));
            }
            prop_assert_eq!((fast.read(), fast.offset()), (None, plain.offset()));
        }
    }
}
