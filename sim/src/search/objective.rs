//! What a search is after.

use super::movers::MoverId;
use super::trail::Node;
use crate::{Event, EventKind, State};

/// When a run has done what it is for.
pub(super) trait Aim {
    /// Whether a run ends at `state`. It is asked on every tick, of the dead too.
    fn ends_at(&self, state: &State, events: &[Event]) -> bool;

    /// Whether a run must do without this.
    fn forbids(&self, _event: EventKind) -> bool {
        false
    }
}

/// Tells a search where to head and when to stop.
pub(super) trait Objective: Aim {
    /// How far `node` seems from the end, where crossing a tile is about 32.
    fn estimate(&mut self, node: &mut Node) -> u32;

    /// How near `node` has come, to tell the designer. `estimate` is its estimate.
    fn remoteness(&self, _node: &Node, estimate: u32) -> u32 {
        estimate
    }

    /// Sees every tick that is played.
    fn notice(&mut self, _node: &mut Node, _events: &[Event]) {}

    /// Whether every pass is to go on from here, though the player has no footing.
    fn is_foothold(&self, _state: &State, _events: &[Event]) -> bool {
        false
    }

    /// What is known about the footing that `node` has.
    fn prospect(&mut self, _node: &Node, _events: &[Event]) -> Prospect {
        Prospect::Unknown
    }

    /// The platforms that there is no more need to get on.
    fn boarded(&self) -> &[MoverId] {
        &[]
    }

    /// Sets states apart that would otherwise share a bucket.
    fn distinction(&self, node: &Node) -> u64 {
        node.history.key.into()
    }
}

/// What an [`Objective`] knows about a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prospect {
    Unknown,
    /// Getting here is as good as the end.
    Certain,
    /// Nothing more comes of going on from here.
    Hopeless,
}
