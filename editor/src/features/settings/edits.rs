//! The edit that changes a setting, and its name in the history.

use jumpline_level::game_file::{GameEdit, Key, KeyValue};

pub(super) fn setting(key: &Key, value: Option<KeyValue>) -> GameEdit {
    let key = key.path.to_string();
    GameEdit::SetKey { key, value }
}

/// The name of a step in the history.
pub(super) fn step(verb: &str, label: &str) -> String {
    format!("{verb} {}", label.to_lowercase())
}
