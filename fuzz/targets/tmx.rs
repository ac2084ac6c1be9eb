//! A map that parses is saved byte for byte, and still parses after being moved to another folder.
#![no_main]

use jumpline_level::document::Map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(map) = Map::parse(bytes, "/a/level.tmx".as_ref()) else {
        return;
    };
    assert!(map.to_bytes() == bytes, "saving changed the file");
    if let Ok(moved) = map.moved_to("/b/level.tmx".as_ref()) {
        Map::parse(&moved.to_bytes(), moved.path()).expect("a saved map parses");
    }
});
