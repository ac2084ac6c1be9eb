//! A quick hash, for telling the search's own states apart.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::fingerprint::fingerprint;

/// Its bits are well mixed, so digests can be added up to stand for a set.
#[inline]
pub(super) fn digest(value: &impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    fingerprint(&hasher.finish())
}
