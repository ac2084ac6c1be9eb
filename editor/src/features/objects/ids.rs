//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        BRING_FORWARD = "Bring Forward",
        BRING_TO_FRONT = "Bring to Front",
        DUPLICATE = "Duplicate",
        NUDGE_DOWN = "Nudge Down",
        NUDGE_DOWN_A_TILE = "Nudge Down a Tile",
        NUDGE_LEFT = "Nudge Left",
        NUDGE_LEFT_A_TILE = "Nudge Left a Tile",
        NUDGE_RIGHT = "Nudge Right",
        NUDGE_RIGHT_A_TILE = "Nudge Right a Tile",
        NUDGE_UP = "Nudge Up",
        NUDGE_UP_A_TILE = "Nudge Up a Tile",
        SAVE_TO_PALETTE = "Save to Palette",
        SELECT_BELOW = "Select Below",
        SELECT_NOTHING = "Select Nothing",
        SEND_BACKWARD = "Send Backward",
        SEND_TO_BACK = "Send to Back",
        TOGGLE_ONE_WAY = "Toggle One-way",
    }
    ToolId {
        PATH = "Path",
        PLACE = "Place",
        POLYGON = "Polygon",
    }
}
