//! Which objects a search finds, kept up to date at a cost that follows each edit.

use jumpline_level::document::ObjectKey;
use jumpline_level::level::{Level, ResolvedObject};

use crate::names::tile_name;

#[derive(Default)]
pub(super) struct Rows {
    level: Option<Level>,
    search: String,
    /// Rising, which is the order in which they were made.
    pub(super) keys: Vec<ObjectKey>,
}

/// What an object goes by: its name, or else its class, its picture or its role.
pub(super) fn caption(object: &ResolvedObject) -> &str {
    let mut names = names(object).into_iter();
    names.find(|name| !name.is_empty()).unwrap_or("Object")
}

fn names(object: &ResolvedObject) -> [&str; 4] {
    let picture = object
        .tile
        .as_ref()
        .map(|tile| tile_name(tile).unwrap_or(tile.tileset().name()));
    let role = Some(object.role.label()).filter(|_| object.role != Default::default());
    [
        &object.name,
        &object.class,
        picture.unwrap_or(""),
        role.unwrap_or(""),
    ]
}

/// `word` is in lower case.
fn has_word(text: &str, word: &str) -> bool {
    if !text.is_ascii() {
        return text.to_lowercase().contains(word);
    }
    let mut parts = text.as_bytes().windows(word.len());
    parts.any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

fn layer_names(level: &Level) -> impl Iterator<Item = &str> {
    level.layers().iter().map(|layer| &*layer.source().name)
}

impl Rows {
    pub(super) fn follow(&mut self, level: &Level, search: &str) {
        /// Past this many changes, each of which shifts the rows, a fresh start is quicker.
        const MOST_PATCHED: usize = 500;
        let lower = search.to_lowercase();
        let words = lower.split_whitespace();
        let words = Vec::from_iter(words.map(|it| (it, it.trim_start_matches('#').parse().ok())));
        let is_found = |object: &ResolvedObject| {
            words.iter().all(|&(word, id)| {
                let layer = level.layer(object.layer).map(|it| &*it.source().name);
                id == Some(object.id)
                    || names(object)
                        .into_iter()
                        .chain(layer)
                        .any(|it| has_word(it, word))
            })
        };
        let old = self.level.replace(level.clone()).filter(|old| {
            old.path() == level.path()
                && self.search == search
                && layer_names(old).eq(layer_names(level))
        });
        let changes = old.map(|old| level.changes_since(&old));
        match changes.filter(|it| !it.everything && it.objects.len() <= MOST_PATCHED) {
            Some(changes) => {
                for key in changes.objects {
                    match (
                        self.keys.binary_search(&key),
                        level.object(key).is_some_and(is_found),
                    ) {
                        (Ok(index), false) => _ = self.keys.remove(index),
                        (Err(index), true) => self.keys.insert(index, key),
                        _ => {}
                    }
                }
            }
            None => {
                search.clone_into(&mut self.search);
                self.keys = level
                    .objects()
                    .filter(|it| is_found(it))
                    .map(|it| it.key)
                    .collect();
            }
        }
    }
}
