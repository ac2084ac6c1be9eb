//! Tiled's JSON is refused in its own terms, or becomes XML that reads back the same.
#![no_main]

use std::sync::Arc;

use jumpline_level::document::{Map, Template, TilesetFile};
use jumpline_level::files::Memory;
use jumpline_level::import::Import;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = TilesetFile::parse(bytes, "a.tsj".as_ref());
    _ = Template::parse(bytes, "a.tj".as_ref());
    match Map::parse(bytes, "a.tmj".as_ref()) {
        Ok(map) => {
            let xml = map.to_bytes();
            let again = Map::parse(&xml, "a.tmx".as_ref()).expect("the XML parses");
            assert!(again.to_bytes() == xml);
            let files = Arc::new(Memory::from_iter([("a.tmj", bytes)]));
            _ = Import::read(files, &["a.tmj".into()], "out".as_ref(), &[]);
        }
        Err(error) => {
            let is_json = bytes.starts_with(b"{");
            assert!(
                !is_json || !error.cause().starts_with("malformed XML"),
                "{error}"
            );
        }
    }
});
