//! Names a thing, or one of its shots.

use std::hash::{Hash, Hasher};

use crate::Source;

/// A thing, or one of its shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ThingId {
    pub source: Source,
    /// Shots count from 1, and 0 is the thing itself.
    pub shot: u32,
}

impl Hash for ThingId {
    /// Leaves out the source, which differs once an edited map is saved and loaded.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.shot.hash(hasher);
    }
}
