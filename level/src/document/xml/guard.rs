//! A quick pass that refuses what would cost the XML parser too much time, memory or stack.

use super::{Fault, Span};
use crate::document::limits::{
    MAX_ATTRIBUTES, MAX_DEPTH, MAX_ELEMENT_ATTRIBUTES, MAX_OBJECTS, MAX_TAGS, exceeded,
};

/// Checks the limits. Whether the text is well formed is left to the parser.
pub(super) fn check(source: &Span) -> Result<(), Fault> {
    let text: &str = source;
    let count = |wanted| memchr::memchr_iter(wanted, text.as_bytes()).count();
    // The parser reserves memory by counting these two characters, wherever they stand.
    if count(b'<') > MAX_TAGS {
        return Err(exceeded("the number of XML tags", MAX_TAGS).into());
    }
    if count(b'=') > MAX_ATTRIBUTES {
        return Err(exceeded("the number of XML attributes", MAX_ATTRIBUTES).into());
    }
    let (mut cursor, mut depth, mut objects) = (0, 0_usize, 0);
    while let Some(found) = memchr::memchr(b'<', &text.as_bytes()[cursor..]) {
        let start = cursor + found;
        let rest = &text[start..];
        let refuse = |what, limit| Err(source.fault(start, exceeded(what, limit)));
        if let Some(length) = opaque_length(rest) {
            cursor = start + length;
            continue;
        }
        let Tag {
            length,
            quoted,
            declares,
        } = Tag::at_start_of(rest);
        let tag = &rest[..length];
        cursor = start + length;
        if tag.starts_with("<!") {
            if declares {
                let cause =
                    "entity declarations are not allowed; remove the [...] from the DOCTYPE";
                return Err(source.fault(start, cause));
            }
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else {
            depth += usize::from(!tag.ends_with("/>"));
            objects += usize::from(tag.starts_with("<object") && !tag.starts_with("<objectg"));
        }
        if depth > MAX_DEPTH {
            return refuse("the nesting of XML elements", MAX_DEPTH);
        } else if objects > MAX_OBJECTS {
            return refuse("the number of objects", MAX_OBJECTS);
        } else if quoted > MAX_ELEMENT_ATTRIBUTES {
            return refuse(
                "the number of attributes on one element",
                MAX_ELEMENT_ATTRIBUTES,
            );
        }
    }
    Ok(())
}

/// The length of the comment, CDATA section or processing instruction that `text` starts with.
fn opaque_length(text: &str) -> Option<usize> {
    let pairs = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
    pairs.into_iter().find_map(|(open, close)| {
        let after = text.strip_prefix(open)?.split_once(close);
        Some(text.len() - after.map_or(0, |(_, rest)| rest.len()))
    })
}

/// The outline of a tag or a DOCTYPE.
#[derive(Default)]
pub(super) struct Tag {
    pub length: usize,
    /// How many quoted strings it has.
    quoted: usize,
    /// Whether it opens a list of declarations.
    declares: bool,
}

impl Tag {
    pub fn at_start_of(text: &str) -> Self {
        let mut tag = Self::default();
        let mut bytes = text.bytes();
        while let Some(byte) = bytes.next() {
            match byte {
                b'>' => break,
                b'[' => tag.declares = true,
                b'"' | b'\'' => tag.quoted += usize::from(bytes.any(|close| close == byte)),
                _ => {}
            }
        }
        Self {
            length: text.len() - bytes.len(),
            ..tag
        }
    }
}
