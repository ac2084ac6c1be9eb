//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        EXPORT = ("Export", Package),
    }
}
