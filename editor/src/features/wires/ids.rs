//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        SHOW_WIRES = ("Wires", Cable),
    }
    ToolId {
        WIRE = ("Wire", Cable),
    }
}
