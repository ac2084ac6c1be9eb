//! Writes keys and values in the file's own manner.

use toml_edit::{TableLike, Value};

use super::read;

/// Text on one line, since a line break within a value would follow the file's line ends.
pub(super) fn quoted(text: &str) -> Value {
    let escaped = serde_json::Value::from(text).to_string();
    escaped.parse().unwrap_or_else(|_| text.into())
}

pub(super) fn replace(old: &mut Value, mut new: Value) {
    if new.is_array() || read::scalar_text(old) != read::scalar_text(&new) {
        *new.decor_mut() = old.decor().clone();
        *old = new;
    }
}

/// How the file spells `key`, or `key` itself if the file lacks it.
pub(super) fn spelling(table: &dyn TableLike, key: &str) -> String {
    let wanted = key.to_lowercase();
    let found = table.iter().find(|(key, _)| key.to_lowercase() == wanted);
    found.map_or(key, |(key, _)| key).to_owned()
}
