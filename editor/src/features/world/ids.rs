//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        ADD_MAP_AS_ROOM = ("Add Map as Room", FileInput),
    }
}
