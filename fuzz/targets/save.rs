//! A player's save is read or refused, whatever has happened to it.
#![no_main]

use jumpline_game::player::Save;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::hint::black_box(Save::parse(bytes, "save.json".as_ref())).ok();
});
