//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        BRING_FORWARD = ("Bring Forward", ArrowUp),
        BRING_TO_FRONT = ("Bring to Front", BringToFront),
        DUPLICATE = ("Duplicate", CopyPlus),
        ENLARGE = ("Enlarge", Expand),
        NUDGE_DOWN = ("Nudge Down", ArrowDown),
        NUDGE_DOWN_A_TILE = ("Nudge Down a Tile", ArrowDown),
        NUDGE_LEFT = ("Nudge Left", ArrowLeft),
        NUDGE_LEFT_A_TILE = ("Nudge Left a Tile", ArrowLeft),
        NUDGE_RIGHT = ("Nudge Right", ArrowRight),
        NUDGE_RIGHT_A_TILE = ("Nudge Right a Tile", ArrowRight),
        NUDGE_UP = ("Nudge Up", ArrowUp),
        NUDGE_UP_A_TILE = ("Nudge Up a Tile", ArrowUp),
        RESET_PICTURE = ("Reset Size and Rotation", Undo),
        SAVE_TO_PALETTE = ("Save to Palette", BookmarkPlus),
        SELECT_BELOW = ("Select Below", Layers),
        SELECT_NOTHING = ("Select Nothing", SquareX),
        SEND_BACKWARD = ("Send Backward", ArrowDown),
        SEND_TO_BACK = ("Send to Back", SendToBack),
        SHOW_OBJECT_LIST = ("Show Object List", List),
        SHRINK = ("Shrink", Shrink),
        TOGGLE_ONE_WAY = ("Toggle One-way", ArrowUpFromLine),
    }
    PanelId {
        OBJECT_LIST = ("Object List", List),
    }
    ToolId {
        PATH = ("Path", Spline),
        PLACE = ("Place", Shapes),
        POLYGON = ("Polygon", TriangleRight),
    }
}
