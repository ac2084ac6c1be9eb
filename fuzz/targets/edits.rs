//! An edit list is refused whole, or leaves files that parse.
#![no_main]

use std::sync::Arc;

use jumpline_level::edit::{Document, Documents, EditList};
use jumpline_level::files::Memory;

const LEVEL: &str = include_str!("../seeds/level.tmx");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(list) = EditList::parse(bytes, "edits.json".as_ref(), "level.tmx".as_ref()) else {
        return;
    };
    let files = Memory::from_iter([("level.tmx", LEVEL), ("game.toml", "title = \"Fuzz\"\n")]);
    let mut documents = Documents::new(Arc::new(files));
    let applied = list.apply(&mut documents);
    for document in documents.modified() {
        assert!(applied.is_ok(), "a refused list changed a file");
        Document::parse(&document.to_bytes(), document.path()).expect("a saved file parses");
    }
});
