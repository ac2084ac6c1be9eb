//! The states that a pass has yet to go on from.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::search::bucket::Bucket;
use crate::search::moves::Move;
use crate::search::trail::Node;

/// A state in the queue.
pub(super) struct Open {
    pub node: Node,
    pub bucket: Bucket,
    /// A move that has been followed on from here already.
    pub tried: Option<Move>,
    pub is_on_leap: bool,
}

/// A priority queue of bounded size. The heap holds indexes, since states are large to move.
#[derive(Default)]
pub(super) struct Frontier {
    order: BinaryHeap<Reverse<(u32, u32)>>,
    slots: Vec<Option<Open>>,
    free: Vec<u32>,
    has_dropped: bool,
}

impl Frontier {
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn has_dropped(&self) -> bool {
        self.has_dropped
    }

    /// Adds a state. Beyond `capacity` states, the least promising quarter is dropped.
    pub fn push(&mut self, priority: u32, open: Open, capacity: usize) {
        if self.order.len() > capacity {
            self.drop_worst();
        }
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(open);
        self.order.push(Reverse((priority, slot)));
    }

    /// Takes the state with the lowest priority number.
    pub fn pop(&mut self) -> Option<Open> {
        let Reverse((_, slot)) = self.order.pop()?;
        self.free.push(slot);
        self.slots[slot as usize].take()
    }

    fn drop_worst(&mut self) {
        let mut worst_first = std::mem::take(&mut self.order).into_sorted_vec();
        for Reverse((_, slot)) in worst_first.drain(..worst_first.len().div_ceil(4)) {
            self.slots[slot as usize] = None;
            self.free.push(slot);
        }
        self.order = worst_first.into();
        self.has_dropped = true;
    }
}
