//! How an export knows a runtime that has classes of its own, even one that it cannot run.

use std::hint::black_box;

/// Such a runtime holds these words in capitals. The editor looks for them, and so must not.
const WORDS: [u8; 35] = *b"this runtime has classes of its own";

/// Puts the mark into the program. Being inline, it reaches no program that does not call this.
#[inline]
pub(crate) fn mark_own_classes() {
    const MARK: [u8; WORDS.len()] = {
        let mut words = WORDS;
        words.make_ascii_uppercase();
        words
    };
    black_box(&MARK);
}

/// Whether this program, for any platform, was built around [`player::main`](crate::player::main).
#[cfg(not(target_arch = "wasm32"))]
pub fn has_own_classes(runtime: &[u8]) -> bool {
    memchr::memmem::find(runtime, &black_box(WORDS).to_ascii_uppercase()).is_some()
}
