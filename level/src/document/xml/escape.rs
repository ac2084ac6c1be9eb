//! Between text and its spelling in well-formed XML.

use std::borrow::Cow;

use super::Fault;

const CDATA: (&str, &str) = ("<![CDATA[", "]]>");

/// Where in XML some text stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    /// Between the given quotes.
    Attribute(char),
    Content,
}

/// Spells `text` so that any XML reader gets it back unchanged.
pub(super) fn escape(text: &str, context: Position) -> Result<String, Fault> {
    let mut spelled = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => spelled.push_str("&amp;"),
            '<' => spelled.push_str("&lt;"),
            '>' => spelled.push_str("&gt;"),
            '"' if context == Position::Attribute(c) => spelled.push_str("&quot;"),
            '\'' if context == Position::Attribute(c) => spelled.push_str("&apos;"),
            '\n' | '\t' if context == Position::Content => spelled.push(c),
            '\n' | '\t' | '\r' => spelled.push_str(&character_reference(c)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => {
                return Err(format!("XML cannot hold the character U+{:04X}", c as u32).into());
            }
            _ => spelled.push(c),
        }
    }
    Ok(spelled)
}

pub(super) fn character_reference(c: char) -> String {
    format!("&#{};", c as u32)
}

/// The text that an attribute's value or an element's content spells.
pub(super) fn unescape(mut spelled: &str, context: Position) -> Cow<'_, str> {
    if !spelled
        .bytes()
        .any(|byte| matches!(byte, b'&' | b'<' | 0..b' '))
    {
        return spelled.into();
    }
    let literal = |text: &str| {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match context {
            Position::Attribute(_) => text.replace(['\n', '\t'], " "),
            Position::Content => text,
        }
    };
    let mut text = String::new();
    while let Some(start) = spelled.find(['&', '<']) {
        text += &literal(&spelled[..start]);
        let (markup, length) = Markup::at_start_of(&spelled[start..]);
        match markup {
            Markup::Reference(c) => text.push(c),
            Markup::Verbatim(inner) => text += &literal(inner),
            Markup::Ignored => {}
        }
        spelled = &spelled[start + length..];
    }
    (text + &literal(spelled)).into()
}

/// Content with comments, CDATA brackets and escaped white space overwritten by spaces, so that
/// offsets into it hold for the original too.
pub(crate) fn blank_markup(mut content: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'<', b'&', content.as_bytes()).is_none() {
        return content.into();
    }
    let mut blanked = String::with_capacity(content.len());
    let spaces = |count| std::iter::repeat_n(' ', count);
    while let Some(start) = content.find(['&', '<']) {
        blanked += &content[..start];
        let (markup, length) = Markup::at_start_of(&content[start..]);
        match markup {
            Markup::Verbatim(inner) => {
                blanked.extend(
                    spaces(CDATA.0.len())
                        .chain(inner.chars())
                        .chain(spaces(CDATA.1.len())),
                );
            }
            Markup::Reference(c) if !c.is_whitespace() => blanked += &content[start..][..length],
            _ => blanked.extend(spaces(length)),
        }
        content = &content[start + length..];
    }
    (blanked + content).into()
}

/// What may interrupt plain text.
enum Markup<'a> {
    Reference(char),
    Verbatim(&'a str),
    Ignored,
}

impl<'a> Markup<'a> {
    /// The markup that `text` starts with, and its length.
    fn at_start_of(text: &'a str) -> (Self, usize) {
        let between = |(open, close): (&str, &str)| {
            let (inner, rest) = text.strip_prefix(open)?.split_once(close)?;
            Some((inner, text.len() - rest.len()))
        };
        if let Some((name, length)) = between(("&", ";")) {
            (
                Self::Reference(referenced(name).unwrap_or(char::REPLACEMENT_CHARACTER)),
                length,
            )
        } else if let Some((inner, length)) = between(CDATA) {
            (Self::Verbatim(inner), length)
        } else {
            let skipped = between(("<!--", "-->")).or_else(|| between(("<?", "?>")));
            (Self::Ignored, skipped.map_or(1, |(_, length)| length))
        }
    }
}

fn referenced(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    }
}
