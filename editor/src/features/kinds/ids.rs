//! The ids that only this feature uses.

crate::ids::declare_ids! {
    PanelId {
        KINDS = ("Kinds", Puzzle),
    }
}
