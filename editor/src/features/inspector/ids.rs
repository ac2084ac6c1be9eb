//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        LEVEL_PROPERTIES = "Level Properties",
        RENAME = "Rename",
        RESIZE_LEVEL = "Resize Level",
    }
}
