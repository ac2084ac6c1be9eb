//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        LEVEL_PROPERTIES = ("Level Properties", Settings2),
        RENAME = ("Rename", Pencil),
        RESIZE_LEVEL = ("Resize Level", Scaling),
    }
}
