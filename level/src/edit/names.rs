//! Names for copies of objects, so that no `to` comes to lead to two places.

use rustc_hash::{FxHashMap, FxHashSet};

use super::properties;
use crate::document::xml::{Element, Fault};
use crate::document::{Map, Object};
use crate::vocabulary::TO;

/// By the old name, in lower case.
#[derive(Default)]
pub(super) struct NewNames(FxHashMap<String, String>);

impl NewNames {
    /// A copy keeps its name, unless `map` has that already and some `to` leads to it.
    pub fn for_objects(map: &Map, copies: &[&Object]) -> Self {
        let named = Vec::from_iter(copies.iter().filter(|it| !name_of(it).is_empty()));
        if named.is_empty() {
            return Self::default();
        }
        let all = map.objects().chain(copies.iter().copied());
        let targets = FxHashSet::from_iter(all.filter_map(target));
        let present = FxHashSet::from_iter(map.objects().map(|it| folded(name_of(it))));
        let mut taken = &present | &targets;
        taken.extend(named.iter().map(|it| folded(name_of(it))));
        let mut names = FxHashMap::default();
        for object in named {
            let old = folded(name_of(object));
            if present.contains(&old) && targets.contains(&old) {
                names.entry(old).or_insert_with(|| {
                    let mut later = successors(name_of(object));
                    (later.find(|name| taken.insert(folded(name)))).unwrap_or_default()
                });
            }
        }
        Self(names)
    }

    /// Renames the copy of `object`, and leads it to the copy of what that led to.
    pub fn apply(&self, object: &Object, copy: &mut Element) -> Result<(), Fault> {
        if let Some(name) = self.0.get(&folded(name_of(object))) {
            copy.set_text("name", name)?;
        }
        match target(object).and_then(|name| self.0.get(&name)) {
            Some(name) => properties::set(copy, &TO.with(format!("#{name}"))),
            None => Ok(()),
        }
    }
}

fn name_of(object: &Object) -> &str {
    object.name.as_deref().unwrap_or_default().trim()
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Without its `#`, a `to` may be another engine's word.
fn target(object: &Object) -> Option<String> {
    let to = TO.text(&object.properties)?;
    to.trim().strip_prefix('#').map(folded)
}

/// After `door_1a` come `door_2a` and `door_3a`, and after `west` comes `west_2`.
fn successors(name: &str) -> impl Iterator<Item = String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (counted, tail) = name.split_at(name.rfind(is_digit).map_or(0, |last| last + 1));
    let head = counted.trim_end_matches(is_digit);
    let (head, number, tail) = match counted[head.len()..].parse::<u32>() {
        Ok(number) => (head.to_owned(), number, tail),
        Err(_) => (format!("{name}_"), 1, ""),
    };
    (u64::from(number) + 1..).map(move |number| format!("{head}{number}{tail}"))
}
