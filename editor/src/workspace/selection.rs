//! The selected objects.

use std::collections::BTreeSet;

use jumpline_level::document::ObjectKey;

/// A set of objects, in the order of their keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection(BTreeSet<ObjectKey>);

impl Selection {
    /// Whether the object is selected.
    pub fn contains(&self, key: ObjectKey) -> bool {
        self.0.contains(&key)
    }

    /// The selected objects.
    pub fn iter(&self) -> impl Iterator<Item = ObjectKey> {
        self.0.iter().copied()
    }

    /// How many objects are selected.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing is selected.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Selects exactly these objects.
    pub fn set(&mut self, keys: impl IntoIterator<Item = ObjectKey>) {
        self.0 = keys.into_iter().collect();
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn toggle(&mut self, key: ObjectKey) {
        if !self.0.remove(&key) {
            self.0.insert(key);
        }
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(ObjectKey) -> bool) {
        self.0.retain(|&key| keep(key));
    }
}
