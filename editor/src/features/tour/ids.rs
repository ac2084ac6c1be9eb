//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        TAKE_THE_TOUR = ("Take the Tour", Compass),
    }
}
