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

    /// Fills `row`, and says whether there were gids enough. If not, it stops at what is not one.
    pub fn read_row(&mut self, mut row: &mut [Gid]) -> bool {
        loop {
            row = self.read_short(row);
            let Some((next, rest)) = row.split_first_mut() else {
                return true;
            };
            let Some((gid, _)) = self.read() else {
                return false;
            };
            (*next, row) = (gid, rest);
        }
    }

    /// Passes over gids that are known to be well formed, far faster than reading them.
    pub fn skip(&mut self, count: usize) {
        if let Some(last) = count.checked_sub(1) {
            let rest = &self.text[self.cursor..];
            self.cursor += nth_comma(rest, last).map_or(rest.len(), |comma| comma + 1);
            self.skip_space();
        }
    }

    /// Reads for as long as the gids are of the usual kind: up to eight digits and then a comma.
    /// Gives what is left of `row`.
    ///
    /// A loop over the digits mispredicts on most cells, so this first finds where all the gids in
    /// a window end, and then takes each as one word.
    fn read_short<'r>(&mut self, row: &'r mut [Gid]) -> &'r mut [Gid] {
        let (mut filled, mut is_usual) = (0, true);
        while is_usual && let Some(window) = self.text[self.cursor..].first_chunk::<72>() {
            let (mut ends, mut start) = (other_than_digits(window), 0);
            is_usual = ends != 0;
            while is_usual && ends != 0 {
                let end = ends.trailing_zeros() as usize;
                match (end - start, window[end], row.get_mut(filled)) {
                    (length @ 1..=8, b',', Some(cell)) => {
                        *cell = Gid(number(&window[start..], length));
                        filled += 1;
                    }
                    (0, ..=b' ', _) => {}
                    _ => is_usual = false,
                }
                if is_usual {
                    (start, ends) = (end + 1, ends & (ends - 1));
                }
            }
            self.cursor += start;
        }
        self.skip_space();
        &mut row[filled..]
    }

    /// The next gid. Gives `None` and stays put at the end, or at anything that is not a gid.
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

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Eight bytes as one word, in which digits have become 0 to 9.
fn word(bytes: &[u8; 8]) -> u64 {
    u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b'0'))
}

/// A bit for each of the first 64 bytes that is no digit. It may be wrong after one that is not ASCII.
fn other_than_digits(window: &[u8; 72]) -> u64 {
    let words = window[..64].as_chunks().0.iter().map(word);
    words.rev().fold(0, |bits, word| {
        // Only 0 to 9 stay below 0x80 when 0x76 is added. The product gathers those top bits.
        let tops = (word | word.wrapping_add(EACH_BYTE * 0x76)) >> 7 & EACH_BYTE;
        bits << 8 | tops.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The number that the first `length` of at least eight bytes spell.
fn number(bytes: &[u8], length: usize) -> u32 {
    // With zeros put in front, neighbours are joined into pairs, fours and then all eight.
    let digits = bytes.first_chunk().map_or(0, word) << (64 - 8 * length);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours & 0xffff) * 10_000 + (fours >> 32)) as u32
}

/// Counting commas is many times faster than finding each, so whole blocks are passed over first.
fn nth_comma(text: &[u8], mut index: usize) -> Option<usize> {
    const BLOCK: usize = 1024;
    for (start, block) in (0..).step_by(BLOCK).zip(text.chunks(BLOCK)) {
        let commas = || memchr::memchr_iter(b',', block);
        match index.checked_sub(commas().count()) {
            Some(left) => index = left,
            None => return Some(start + commas().nth(index)?),
        }
    }
    None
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
        fn a_row_at_once_agrees_with_one_at_a_time(
            text in "(([0-9]{1,10},[ \n]{0,2}){0,40}([0-9]{0,70}[, \n/:é])?){0,3}",
            width in 1..50_usize,
        ) {
            let (mut fast, mut plain) = (Reader::new(&text), Reader::new(&text));
            let (mut row, mut is_whole) = (vec![Gid::EMPTY; width], true);
            while is_whole {
                is_whole = fast.read_row(&mut row);
                let gids = std::iter::from_fn(|| Some(plain.read()?.0));
                let gids = Vec::from_iter(gids.take(width));
                prop_assert_eq!((is_whole, fast.offset()), (gids.len() == width, plain.offset()));
                prop_assert_eq!(&row[..gids.len()], &gids[..]);
            }
        }

        #[test]
        fn skipping_ends_where_reading_does(text in "([0-9]{1,9} ?,\n?){0,500}7", count in 0..510_usize) {
            let (mut skipper, mut reader) = (Reader::new(&text), Reader::new(&text));
            skipper.skip(count);
            (0..count).for_each(|_| _ = reader.read());
            prop_assert_eq!(skipper.offset(), reader.offset());
        }
    }
}
