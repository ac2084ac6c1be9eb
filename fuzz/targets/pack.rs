//! A pack that parses is written as bytes that give the same files.
#![no_main]

use jumpline_game::pack::Pack;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = "game.pack".as_ref();
    if let Ok(pack) = Pack::parse(bytes, name) {
        let written = pack.to_bytes().expect("a pack can be written");
        let read = Pack::parse(&written, name).expect("a written pack parses");
        assert!(read.paths().eq(pack.paths()));
    }
});
