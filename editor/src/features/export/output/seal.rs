//! The marks by which an exported file shows, on any machine, that it is still as it was written.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use jumpline_game::pack::SIGNATURE;
use jumpline_level::Digest;

/// How far from either end of a file its signature may be.
const REACH: usize = 256;

/// Text with a digest of itself after its signature. Anything else stays as it is.
pub(super) fn sealed(bytes: Vec<u8>) -> Vec<u8> {
    match split(&bytes) {
        Some((head, rest)) => [head, &seal(head, rest), rest].concat().into(),
        None => bytes,
    }
}

/// Whether this is [`sealed`] text that nobody has changed.
pub(super) fn is_intact(bytes: &[u8]) -> bool {
    let parts = split(bytes).and_then(|(head, rest)| {
        let (found, rest) = rest.split_at_checked(seal("", "").len())?;
        Some((head, found, rest))
    });
    parts.is_some_and(|(head, found, rest)| found == seal(head, rest))
}

/// Line ends do not count, since version control changes them.
fn seal(head: &str, rest: &str) -> String {
    let pieces = head.split('\r').chain(rest.split('\r'));
    format!(" ({})", Digest::of_fragments(pieces))
}

/// Signed text, cut after its signature.
fn split(bytes: &[u8]) -> Option<(&str, &str)> {
    let text = str::from_utf8(bytes).ok()?;
    let end = text.find(SIGNATURE)? + SIGNATURE.len();
    (end <= REACH).then(|| text.split_at(end))
}

pub(super) fn is_signed(bytes: &[u8]) -> bool {
    let reach = REACH.min(bytes.len());
    let ends = [&bytes[..reach], &bytes[bytes.len() - reach..]];
    (ends.iter()).any(|end| String::from_utf8_lossy(end).contains(SIGNATURE))
}

/// Whether a file ends as a pack, a program with one, or an export's zip does. It may be huge.
pub(super) fn ends_signed(path: &Path) -> io::Result<bool> {
    let (mut file, mut end) = (File::open(path)?, Vec::new());
    let start = file.metadata()?.len().saturating_sub(REACH as u64);
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut end)?;
    Ok(is_signed(&end))
}
