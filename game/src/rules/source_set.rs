//! The entities that a player has used up.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::fingerprint::fingerprint;
use crate::{Entity, Source};

/// A set that is one pointer wide and hashes in constant time, as a state must.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SourceSet(Option<Arc<Members>>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Members {
    sorted: Vec<Source>,
    /// Sums the members' places. Their keys would differ once an edited map is saved and loaded.
    digest: u64,
}

impl SourceSet {
    pub fn contains(&self, source: Source) -> bool {
        let found = |members: &Arc<Members>| members.sorted.binary_search(&source).is_ok();
        self.0.as_ref().is_some_and(found)
    }

    pub fn insert(&mut self, entity: &Entity) {
        let members = Arc::make_mut(self.0.get_or_insert_default());
        if let Err(index) = members.sorted.binary_search(&entity.source) {
            members.sorted.insert(index, entity.source);
            members.digest = members.digest.wrapping_add(fingerprint(&entity.bounds));
        }
    }

    pub fn len(&self) -> u32 {
        self.0.as_ref().map_or(0, |set| set.sorted.len() as u32)
    }
}

impl Hash for SourceSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.as_ref().map_or(0, |members| members.digest));
    }
}
