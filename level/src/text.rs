//! Turns a file's bytes into text, and back into the same bytes.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, Place};

/// How a text file is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8.
    #[default]
    Utf8,
    /// UTF-8 after a byte order mark.
    Utf8Bom,
    /// Little-endian UTF-16 after a byte order mark.
    Utf16Le,
    /// Big-endian UTF-16 after a byte order mark.
    Utf16Be,
    /// What an XML file's declaration names, such as Latin-1.
    Declared(&'static encoding_rs::Encoding),
}

impl Encoding {
    /// The bytes of a file that holds `text`, byte order mark included.
    pub fn encode(self, text: &str) -> Vec<u8> {
        // `encoding_rs` reads UTF-16 but does not write it.
        let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8Bom => ["\u{feff}", text].concat().into(),
            Self::Utf16Le => utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => utf16().flat_map(u16::to_be_bytes).collect(),
            // A character that it lacks is written as a reference, which is what XML needs.
            Self::Declared(codec) => codec.encode(text).0.into_owned(),
        }
    }
}

/// Reads `bytes` as UTF-8, or as what their byte order mark says. `path` is for the error.
pub fn decode<'a>(bytes: &'a [u8], path: &Path) -> Result<(Cow<'a, str>, Encoding), Error> {
    decode_as(bytes, UTF_8, path)
}

fn decode_as<'a>(
    bytes: &'a [u8],
    unmarked: &'static encoding_rs::Encoding,
    path: &Path,
) -> Result<(Cow<'a, str>, Encoding), Error> {
    let (codec, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((unmarked, 0));
    let encoding = match mark {
        0 if codec == UTF_8 => Encoding::Utf8,
        0 => Encoding::Declared(codec),
        _ if codec == UTF_16LE => Encoding::Utf16Le,
        _ if codec == UTF_16BE => Encoding::Utf16Be,
        _ => Encoding::Utf8Bom,
    };
    let (text, malformed) = codec.decode_without_bom_handling(&bytes[mark..]);
    // Zero bytes are valid UTF-8, but mean a binary file or UTF-16 with no mark.
    let fault = match malformed {
        true => text.find('\u{fffd}'),
        false => memchr::memchr(0, text.as_bytes()),
    };
    match fault {
        None => Ok((text, encoding)),
        Some(offset) => {
            let cause = format!("this is not {} text; save it as UTF-8", codec.name());
            Err(Error::new(path, cause).at(Place::of_offset(&text, offset)))
        }
    }
}

/// As [`decode`], in the encoding that an XML declaration names. Plain UTF-8 is not copied, since a
/// large map is megabytes of it.
pub(crate) fn decode_xml(bytes: Vec<u8>, path: &Path) -> Result<(String, Encoding), Error> {
    match decode_as(&bytes, declared(&bytes).unwrap_or(UTF_8), path)? {
        (_, Encoding::Utf8) => String::from_utf8(bytes)
            .map(|text| (text, Encoding::Utf8))
            .map_err(|cause| Error::new(path, cause)),
        (text, encoding) => Ok((text.into_owned(), encoding)),
    }
}

fn declared(xml: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let rest = xml.strip_prefix(b"<?xml")?;
    let declaration = &rest[..memchr::memchr(b'>', rest)?];
    let attribute = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let label = attribute.split(|byte| b"\"'".contains(byte)).nth(1)?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Some(encoding_rs::Encoding::for_label(label)?.output_encoding())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_comes_back_as_it_was() {
        use Encoding::*;
        for encoding in [Utf8, Utf8Bom, Utf16Le, Utf16Be] {
            let bytes = encoding.encode("é\r\n跳🙂");
            let (text, found) = decode(&bytes, Path::new("f")).unwrap();
            assert_eq!((&*text, found), ("é\r\n跳🙂", encoding));
        }
    }

    #[test]
    fn other_encodings_are_refused_with_a_place() {
        for (bytes, place) in [(&b"ok\ncaf\xe9"[..], "f:2:4"), (b"3\0\n\0", "f:1:2")] {
            let error = decode(bytes, Path::new("f")).unwrap_err().to_string();
            assert!(error.starts_with(place), "{error}");
            assert!(error.contains("not UTF-8"), "{error}");
        }
    }
}
