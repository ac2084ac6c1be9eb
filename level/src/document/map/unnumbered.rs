//! Objects that have no id in their file, as some other editors write them.
//!
//! Tiled gives each the next free id, in the order of the file, and so do we. Those ids are left
//! out of the file for as long as reading it would give the same ones again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Map;
use crate::document::xml::Element;
use crate::document::{Object, ObjectKey};

/// The objects that were given ids, and whether each had `id="0"` rather than none.
#[derive(Clone, Debug, Default)]
pub(super) struct Unnumbered(FxHashMap<ObjectKey, bool>);

impl Unnumbered {
    /// Gives an id, from `next` on, to each of `objects` that has none.
    pub fn number(objects: &mut [Arc<Object>], next: &mut u32) -> Self {
        let mut numbered = FxHashMap::default();
        for object in objects.iter_mut().filter(|object| object.id == 0) {
            let object = Arc::make_mut(object);
            numbered.insert(object.key, object.element.has("id"));
            object.id = *next;
            object.element.set("id", object.id);
            *next = next.saturating_add(1);
        }
        Self(numbered)
    }

    /// The element of `object`, with its id as it was read.
    pub fn as_read(&self, object: &Object) -> Element {
        let mut element = object.element.clone();
        match self.0.get(&object.key) {
            Some(true) => element.set("id", 0),
            Some(false) => element.unset("id"),
            None => {}
        }
        element
    }
}

impl Map {
    /// The objects whose ids need not be written.
    pub(super) fn implied_ids(&self) -> Unnumbered {
        let unnumbered = &self.0.unnumbered;
        if unnumbered.0.is_empty() {
            return Unnumbered::default();
        }
        let in_file_order = self.all_layers().flat_map(|it| self.objects_of(it.key));
        let (given, own): (Vec<_>, Vec<_>) =
            in_file_order.partition(|object| unnumbered.0.contains_key(&object.key));
        let counter = self.root().attributes().id("nextobjectid").ok().flatten();
        let after_own = own.iter().map(|object| u64::from(object.id) + 1);
        let first = after_own.chain(counter.map(u64::from)).fold(1, u64::max);
        match (first..).zip(given).all(|(id, it)| id == u64::from(it.id)) {
            true => (**unnumbered).clone(),
            false => Unnumbered::default(),
        }
    }
}
