//! A `game.toml` that parses is saved byte for byte, and still parses after an edit.
#![no_main]

use jumpline_level::game_file::{GameEdit, GameFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(game) = GameFile::parse(bytes, "game.toml".as_ref()) else {
        return;
    };
    assert!(game.to_bytes() == bytes, "saving changed the file");
    let edits = [
        GameEdit::SetTuning {
            key: "gravity".into(),
            value: Some(900.0.into()),
        },
        GameEdit::AddLevel {
            path: "new.tmx".into(),
            index: None,
        },
        GameEdit::MoveLevel { from: 0, to: 1 },
        GameEdit::RemoveRule { index: 0 },
    ];
    for edited in edits.iter().filter_map(|edit| game.apply(edit).ok()) {
        GameFile::parse(&edited.to_bytes(), game.path()).expect("a saved file parses");
    }
});
