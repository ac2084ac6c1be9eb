//! The floors that can be reached, sorted by room.

use std::collections::BTreeMap;

use jumpline_game::search::{Reach, Surface};
use jumpline_level::world::RoomId;

/// The floors of each room that has any, with the place of each one's tier, which only rises.
pub(super) struct Floors(pub(super) BTreeMap<RoomId, Vec<(usize, Surface)>>);

impl Floors {
    pub(super) fn of(reach: &Reach) -> Self {
        let tiers = reach.tiers.iter().map(|tier| &tier.surfaces);
        let tiers = tiers.chain(reach.tiers.is_empty().then_some(&reach.surfaces));
        let mut rooms = BTreeMap::<_, Vec<_>>::new();
        for (tier, surfaces) in tiers.enumerate() {
            for &surface in surfaces {
                rooms.entry(surface.room).or_default().push((tier, surface));
            }
        }
        Self(rooms)
    }

    pub(super) fn has_any_in(&self, room: RoomId) -> bool {
        self.0.contains_key(&room)
    }
}
