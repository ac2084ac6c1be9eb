//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        CAMERA_FRAME = ("Camera Frame", Scan),
        DEBUG_OVERLAY = ("Debug Overlay", Bug),
        FASTER = ("Faster", Rabbit),
        FILL_WINDOW = ("Playtest Fills Window", Expand),
        FORGET_RECORDING = ("Forget Recording", Eraser),
        GO_TO_FIRST_TICK = ("Go to First Tick", SkipBack),
        HEAD_START = ("Head Start…", KeyRound),
        JUMP_GUIDES = ("Jump Guides", Spline),
        KEEP_AS_CLEAR_RUN = ("Keep as Clear Run", Trophy),
        LAY_COINS_ALONG_TRAIL = ("Lay Coins Along Trail", Coins),
        MUSIC_IN_PLAYTESTS = ("Music in Playtests", Music),
        PAUSE_OR_RESUME = ("Pause or Resume", Pause),
        PIN_JUMP_GUIDES = ("Pin Jump Guides", Pin),
        PLAY = ("Play", Play),
        PLAY_FROM_POINTER = ("Play from Pointer", MousePointerClick),
        PLAY_WORLD = ("Play World from Start", CirclePlay),
        PREVIEWS = ("Beats, Shots and Cycles", Timer),
        SLOWER = ("Slower", Snail),
        STEP_BACK = ("Step Back", ChevronLeft),
        STEP_FORWARD = ("Step Forward", ChevronRight),
        STOP = ("Stop", Square),
        TAKE_OVER = ("Take Over", Gamepad2),
        TRAIL = ("Trail", Footprints),
        WATCH_CLEAR_RUN = ("Watch Clear Run", Clapperboard),
    }
    ToolId {
        RULER = ("Ruler", Ruler),
    }
    PanelId {
        TIMELINE = ("Timeline", Activity),
    }
}
