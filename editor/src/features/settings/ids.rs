//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        PLAY_WHOLE_GAME = ("Play Whole Game", MonitorPlay),
    }
}
