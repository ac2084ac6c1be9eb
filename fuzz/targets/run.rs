//! A run that parses prints as text that gives the same run.
#![no_main]

use jumpline_game::Run;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = "fuzz.run".as_ref();
    if let Ok(run) = Run::parse(bytes, path) {
        assert_eq!(Run::parse(run.to_string().as_bytes(), path), Ok(run));
    }
});
