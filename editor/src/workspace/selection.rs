//! The selected objects.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use jumpline_level::document::ObjectKey;
use jumpline_level::level::{Bounds, Level};

/// A set of objects, in the order of their keys.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    keys: BTreeSet<ObjectKey>,
    /// The box around them, which every frame asks for several times.
    bounds: OnceCell<Option<Bounds>>,
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        self.keys == other.keys
    }
}

impl Selection {
    /// Whether the object is selected.
    pub fn contains(&self, key: ObjectKey) -> bool {
        self.keys.contains(&key)
    }

    /// The selected objects.
    pub fn iter(&self) -> impl Iterator<Item = ObjectKey> {
        self.keys.iter().copied()
    }

    /// How many objects are selected.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether nothing is selected.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Selects exactly these objects.
    pub fn set(&mut self, keys: impl IntoIterator<Item = ObjectKey>) {
        *self.keys_mut() = keys.into_iter().collect();
    }

    pub(crate) fn clear(&mut self) {
        self.keys_mut().clear();
    }

    pub(crate) fn toggle(&mut self, key: ObjectKey) {
        if !self.keys_mut().remove(&key) {
            self.keys_mut().insert(key);
        }
    }

    /// `level` must be the one that it last [followed](Self::follow).
    pub(super) fn bounds(&self, level: &Level) -> Option<Bounds> {
        *self.bounds.get_or_init(|| {
            let objects = self.iter().filter_map(|key| level.object(key));
            objects.map(|object| object.bounds).reduce(Bounds::union)
        })
    }

    /// Moves on to another state of its level, and forgets the objects that are gone.
    pub(super) fn follow(&mut self, level: &Level) {
        self.keys_mut().retain(|&key| level.object(key).is_some());
    }

    fn keys_mut(&mut self) -> &mut BTreeSet<ObjectKey> {
        self.bounds.take();
        &mut self.keys
    }
}
