//! Which systems a Linux program starts on.

use memchr::memmem;

/// How the name of each symbol version that a program needs begins, in its table of strings.
const VERSION_START: &str = "\0GLIBC_2.";

/// The oldest glibc that will do, as a sentence.
pub(super) fn requirement(program: &[u8]) -> Option<String> {
    let minors = memmem::find_iter(program, VERSION_START).filter_map(|start| {
        let rest = &program[start + VERSION_START.len()..];
        let minor = rest.split(|byte| b"\0.".contains(byte)).next()?;
        str::from_utf8(minor).ok()?.parse::<u8>().ok()
    });
    let newest = minors.max()?;
    Some(format!("Players need glibc 2.{newest} or later."))
}
