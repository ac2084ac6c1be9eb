//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        CAMERA_FRAME = "Camera Frame",
        DEBUG_OVERLAY = "Debug Overlay",
        FASTER = "Faster",
        FORGET_RECORDING = "Forget Recording",
        GO_TO_FIRST_TICK = "Go to First Tick",
        JUMP_GUIDES = "Jump Guides",
        KEEP_AS_CLEAR_RUN = "Keep as Clear Run",
        LAY_COINS_ALONG_TRAIL = "Lay Coins Along Trail",
        PAUSE_OR_RESUME = "Pause or Resume",
        PIN_JUMP_GUIDES = "Pin Jump Guides",
        PLAY = "Play",
        PLAY_FROM_POINTER = "Play from Pointer",
        SLOWER = "Slower",
        STEP_BACK = "Step Back",
        STEP_FORWARD = "Step Forward",
        STOP = "Stop",
        TAKE_OVER = "Take Over",
        TRAIL = "Trail",
        WATCH_CLEAR_RUN = "Watch Clear Run",
    }
    ToolId {
        RULER = "Ruler",
    }
    PanelId {
        TIMELINE = "Timeline",
        TUNING = "Tuning",
    }
}
