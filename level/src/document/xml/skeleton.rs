//! A file without the bulk of its tile data, which the XML parser would check letter by letter.

use std::borrow::Cow;
use std::ops::Range;

/// Shorter runs of text are not worth leaving out.
const SHORTEST_CUT: usize = 256;

/// Text that is well formed exactly if the original is, and has the same elements.
pub(super) struct Skeleton<'a> {
    pub text: Cow<'a, str>,
    /// Where each cut is in `text`, and how many bytes it and those before it have taken out.
    cuts: Vec<(usize, usize)>,
}

impl<'a> Skeleton<'a> {
    pub fn of(original: &'a str) -> Self {
        let (mut text, mut cuts) = (String::new(), Vec::new());
        let (mut copied, mut last_tag) = (0, 0);
        for tag in memchr::memchr_iter(b'<', original.as_bytes()) {
            if let Some(length) = needless_end(&original.as_bytes()[last_tag..tag]) {
                text.push_str(&original[copied..tag - length]);
                cuts.push((text.len(), tag - text.len()));
                copied = tag;
            }
            last_tag = tag;
        }
        let text = match copied {
            0 => original.into(),
            _ => (text + &original[copied..]).into(),
        };
        Self { text, cuts }
    }

    /// Where an element of the skeleton is in the original.
    pub fn range_of(&self, element: roxmltree::Node<'_, '_>) -> Range<usize> {
        let original = |offset: usize| {
            let before = self.cuts.partition_point(|&(at, _)| at <= offset);
            offset + self.cuts[..before].last().map_or(0, |(_, taken)| *taken)
        };
        original(element.range().start)..original(element.range().end)
    }
}

/// How much can go from the end of a tag and the text after it. The text's first letter stays, for
/// the parser to refuse where there may be none.
fn needless_end(stretch: &[u8]) -> Option<usize> {
    if stretch.len() < SHORTEST_CUT {
        return None;
    }
    let text = &stretch[memchr::memchr(b'>', stretch)? + 1..];
    // With no early exit, the compiler checks a whole vector at a time.
    let is_data = text.iter().fold(true, |all, &byte| all & is_data(byte));
    text.trim_ascii_start()
        .len()
        .checked_sub(1)
        .filter(|_| is_data)
}

/// Whether CSV or Base64 has this byte. None of them means anything to XML.
fn is_data(byte: u8) -> bool {
    let within = |first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    let signs = within(b'+', b',') | (byte == b'=');
    let spaces = within(b'\t', b'\n') | (byte == b'\r') | (byte == b' ');
    within(b'/', b'9') | within(b'A', b'Z') | within(b'a', b'z') | signs | spaces
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn elements(
        text: &str,
        range_of: impl Fn(roxmltree::Node) -> Range<usize>,
    ) -> Option<Vec<Range<usize>>> {
        let parsed = roxmltree::Document::parse(text).ok()?;
        let elements = parsed.descendants().filter(roxmltree::Node::is_element);
        Some(elements.map(range_of).collect())
    }

    #[test]
    fn tile_data_is_left_out() {
        let tmx = format!("<a><b>\n{}0\n</b></a>", "12,".repeat(200));
        assert_eq!(Skeleton::of(&tmx).text, "<a><b>\n1</b></a>");
    }

    proptest! {
        #[test]
        fn the_parser_finds_what_it_would_in_the_original(
            before in "(#|_|)",
            within in "(#|#|#|_|<b/>|<b>#</b>|<b c='>'/>|<!-->#<-->|<!\\[CDATA\\[>#<\\]\\]>|--|&|\u{1}|é){0,6}",
            after in "(#<!---->|_<!---->|||)",
        ) {
            let text = format!("<!---->{before}<a>{within}</a>{after}");
            let text = text.replace('#', &"1, Az+/=\r\n".repeat(30)).replace('_', &" ".repeat(300));
            let skeleton = Skeleton::of(&text);
            let found = elements(&skeleton.text, |element| skeleton.range_of(element));
            prop_assert_eq!(found, elements(&text, |element| element.range()));
        }
    }
}
