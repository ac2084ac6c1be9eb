//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        CLOSE_LEVEL = ("Close Level", X),
        DELETE_LEVEL = ("Delete Level", Trash2),
        DUPLICATE_LEVEL = ("Duplicate Level", CopyPlus),
        MAKE_WORLD_FROM_LEVEL = ("Make World from Level", Grid2x2Plus),
        NEW_WORLD = ("New World", Grid2x2Plus),
        QUIT = ("Quit", LogOut),
        RENAME_LEVEL = ("Rename Level", Pencil),
        SAVE_ALL = ("Save All", SaveAll),
        SAVE_AS = ("Save As", FileOutput),
    }
}
