//! Any rule map or list is read without a panic, and what its rules make of a level can be saved.
#![no_main]

use std::path::Path;
use std::sync::Arc;

use jumpline_level::automap::{Rules, Scope};
use jumpline_level::document::Map;
use jumpline_level::edit::{Documents, Edit, MapEdit};
use jumpline_level::files::Memory;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files: [(&str, &[u8]); 3] = [
        ("level.tmx", include_bytes!("../seeds/level.tmx")),
        ("rules.txt", bytes),
        ("rules.tmx", bytes),
    ];
    let level = Path::new("level.tmx");
    let mut documents = Documents::new(Arc::new(Memory::from_iter(files)));
    let bare = documents
        .open_map(level)
        .expect("the seed is a map")
        .clone();
    for root in ["rules.txt", "rules.tmx"] {
        let rules = Rules::load(&documents, root.as_ref(), level);
        for scope in [Scope::Whole, Scope::Since(bare.clone()), Scope::Lift] {
            let rules = rules.clone();
            _ = documents.apply(&[Edit::new(level, MapEdit::Automap { rules, scope })]);
            let saved = documents.map(level).expect("it is open").to_bytes();
            Map::parse(&saved, level).expect("a saved map parses");
        }
    }
});
