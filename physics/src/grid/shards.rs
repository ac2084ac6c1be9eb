//! A map from squares to values, in parts, so that changing a copy duplicates only one of them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Square;

const COUNT: usize = 64;

type Part<V> = Arc<FxHashMap<Square, V>>;

#[derive(Clone, Debug)]
pub(super) struct Shards<V> {
    parts: Arc<[Option<Part<V>>; COUNT]>,
    len: usize,
}

impl<V> Default for Shards<V> {
    fn default() -> Self {
        Self {
            parts: Arc::new([const { None }; COUNT]),
            len: 0,
        }
    }
}

/// Neighbours mostly share a part, since an edit tends to touch them together.
#[inline]
fn part_of([x, y]: Square) -> usize {
    (x >> 2).wrapping_add((y >> 2).wrapping_mul(23)) as usize % COUNT
}

impl<V: Clone> Shards<V> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, at: Square) -> Option<&V> {
        self.parts[part_of(at)].as_ref()?.get(&at)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Square, &V)> {
        self.parts.iter().flatten().flat_map(|part| part.iter())
    }

    /// Adds, replaces or removes a value.
    pub fn set(&mut self, at: Square, value: Option<V>) {
        let part = Arc::make_mut(&mut self.parts)[part_of(at)].get_or_insert_default();
        let part = Arc::make_mut(part);
        self.len -= part.len();
        match value {
            Some(value) => part.insert(at, value),
            None => part.remove(&at),
        };
        self.len += part.len();
    }
}
