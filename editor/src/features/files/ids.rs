//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        CLOSE_LEVEL = "Close Level",
        NEW_GAME = "New Game",
        OPEN = "Open",
        OPEN_SAMPLE_GAME = "Open Sample Game",
        QUIT = "Quit",
        RENAME_LEVEL = "Rename Level",
        SAVE = "Save",
        SAVE_ALL = "Save All",
        SAVE_AS = "Save As",
    }
    PanelId {
        LEVELS = "Levels",
    }
}
