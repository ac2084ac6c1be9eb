//! A set of things.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::Source;
use crate::fingerprint::fingerprint;

/// A set that is small to hold and hashes in constant time, as a state must.
///
/// A search keeps thousands of states that differ by one member, so they share all the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SourceSet(Option<Arc<Node>>);

/// A tree that branches on the bits of a member's hash. Each node has the least member below it,
/// so that equal sets are equal trees.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    member: Member,
    branches: [SourceSet; 2],
    /// Sums the members' places. Their keys would differ once an edited map is saved and loaded.
    digest: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Member {
    source: Source,
    place: u64,
}

impl SourceSet {
    pub fn contains(&self, source: Source) -> bool {
        let Some(root) = &self.0 else {
            return false;
        };
        let (mut node, mut turns) = (root, fingerprint(&source));
        while node.member.source < source {
            match &node.branches[turns as usize & 1].0 {
                Some(next) => (node, turns) = (next, turns >> 1),
                None => break,
            }
        }
        node.member.source == source
    }

    /// Gives whether it is new. `place` stands for it in the set's hash.
    pub fn insert(&mut self, source: Source, place: u64) -> bool {
        let is_new = !self.contains(source);
        if is_new {
            self.add(Member { source, place }, 0);
        }
        is_new
    }

    fn add(&mut self, mut member: Member, depth: u32) {
        let Some(node) = self.0.as_mut().map(Arc::make_mut) else {
            self.0 = Some(Arc::new(Node {
                member,
                branches: Default::default(),
                digest: member.place,
            }));
            return;
        };
        node.digest = node.digest.wrapping_add(member.place);
        if member.source < node.member.source {
            std::mem::swap(&mut member, &mut node.member);
        }
        let turn = fingerprint(&member.source).unbounded_shr(depth) as usize & 1;
        node.branches[turn].add(member, depth + 1);
    }

    /// In no particular order.
    pub fn members(&self) -> impl Iterator<Item = Source> {
        let mut pending = Vec::from_iter(self.0.as_deref());
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.branches.iter().filter_map(|it| it.0.as_deref()));
            Some(node.member.source)
        })
    }

    /// About how much memory a set of `len` members does not share with the set that it grew from.
    pub fn unshared_bytes(len: usize) -> usize {
        let depth = len.checked_ilog2().map_or(0, |depth| depth as usize + 2);
        depth * (size_of::<Node>() + size_of::<[usize; 3]>())
    }
}

impl Hash for SourceSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.as_ref().map_or(0, |root| root.digest));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_just_its_members_whatever_their_order() {
        let (room, layer) = Default::default();
        let coin = |x| Source::Cell {
            room,
            layer,
            x,
            y: 0,
        };
        let set_of = |seed| {
            let mut columns = Vec::from_iter((0..600).step_by(2).chain(0..1));
            fastrand::Rng::with_seed(seed).shuffle(&mut columns);
            let mut set = SourceSet::default();
            columns.into_iter().for_each(|x| _ = set.insert(coin(x), 1));
            set
        };
        let set = set_of(1);
        assert_eq!(set, set_of(2));
        assert_eq!(set.members().count(), 300);
        for x in 0..600 {
            assert_eq!(set.contains(coin(x)), x % 2 == 0);
        }
    }
}
