//! Every word that the game itself shows, which `[words]` can replace.

macro_rules! words {
    ($($place:literal { $($word:ident $name:literal $english:literal,)* })*) => {
        /// A word or a sentence of the menus. A name in braces stands for what the game fills in.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Word {
            $($(#[doc = $english] $word,)*)*
        }

        impl Word {
            /// Every word, page by page.
            pub const ALL: &[Self] = &[$($(Self::$word,)*)*];
            /// The name, the English and the place of each.
            const TABLE: &[[&str; 3]] = &[$($([$name, $english, $place],)*)*];
        }
    };
}

words! {
    "Title screen" {
        Untitled "untitled" "Untitled",
        Play "play" "Play",
        Continue "continue" "Continue",
        LevelSelect "level_select" "Level select",
        Settings "settings" "Settings",
        Credits "credits" "Credits",
        Quit "quit" "Quit",
        Back "back" "Back",
        NoLevels "no_levels" "This game has no levels yet.",
    }
    "Level select" {
        LevelNumber "level_number" "Level {number}",
        New "new" "New",
        Locked "locked" "Locked",
    }
    "Pause menu" {
        Paused "paused" "Paused",
        Resume "resume" "Resume",
        Map "map" "Map",
        RestartLevel "restart_level" "Restart level",
        RestartQuestion "restart_question" "Restart level?",
        RestartWarning "restart_warning"
            "Your checkpoint, your map and all that you have found here will be lost.",
        KeepPlaying "keep_playing" "Keep playing",
        StartAgain "start_again" "Start again",
    }
    "Settings" {
        SoundEffects "sound_effects" "Sound effects",
        Music "music" "Music",
        FullScreen "full_screen" "Full screen",
        On "on" "On",
        Off "off" "Off",
        Scaling "scaling" "Scaling",
        Crisp "crisp" "Crisp",
        Fill "fill" "Fill",
        GameSpeed "game_speed" "Assist: game speed",
        Controls "controls" "Controls",
        EraseProgress "erase_progress" "Erase progress",
        EraseQuestion "erase_question" "Erase progress?",
        EraseWarning "erase_warning"
            "Levels will be locked again, and best times and checkpoints lost.",
        KeepIt "keep_it" "Keep it",
        EraseIt "erase_it" "Erase it",
    }
    "Controls" {
        ChooseControl "choose_control" "Choose one to change its key or pad button",
        PressControl "press_control" "Press a key or a pad button",
        Cancel "cancel" "Cancel",
        ControlMoved "control_moved" "{action} is now on {keys}",
        KeyRefused "key_refused" "That key is taken by the system. Try another.",
        ResetControls "reset_controls" "Reset to defaults",
        Left "left" "Left",
        Right "right" "Right",
        Up "up" "Up",
        Down "down" "Down",
        Jump "jump" "Jump",
        Dash "dash" "Dash",
        Use "use" "Use",
        Pause "pause" "Pause",
        Restart "restart" "Restart",
        SpeedUp "speed_up" "Speed up",
        SlowDown "slow_down" "Slow down",
    }
    "Names of keys and buttons" {
        KeyLeft "key_left" "Left",
        KeyRight "key_right" "Right",
        KeyUp "key_up" "Up",
        KeyDown "key_down" "Down",
        KeySpace "key_space" "Space",
        KeyShift "key_shift" "Shift",
        KeyEsc "key_esc" "Esc",
        KeyEnter "key_enter" "Enter",
        KeyTab "key_tab" "Tab",
        KeyBackspace "key_backspace" "Backspace",
        PadCross "pad_cross" "D-pad",
        PadStick "pad_stick" "Stick",
        PadStart "pad_start" "Start",
        PadSelect "pad_select" "Select",
    }
    "Controls, as signs name them" {
        SignArrows "sign_arrows" "the arrows",
        SignStick "sign_stick" "the stick",
        SignFinger "sign_finger" "a finger",
        SignTouchJump "sign_touch_jump" "the big button",
        SignTouchDash "sign_touch_dash" "the bolt",
        SignTouchUse "sign_touch_use" "the ! button",
        SignTouchPause "sign_touch_pause" "the pause button",
    }
    "Results" {
        LevelComplete "level_complete" "Level complete!",
        Time "time" "Time",
        Coins "coins" "Coins",
        Deaths "deaths" "Deaths",
        NewBest "new_best" "New best!",
        Best "best" "Best {time}",
        AllCoins "all_coins" "All of them!",
        NoDeaths "no_deaths" "Flawless!",
        NextLevel "next_level" "Next level",
        Finish "finish" "Finish",
        PlayAgain "play_again" "Play again",
        GameOver "game_over" "Game over",
        TryAgain "try_again" "Try again",
        TheEnd "the_end" "The end",
        TitleScreen "title_screen" "Title screen",
    }
    "Credits" {
        Page "page" "Page",
    }
    "Map" {
        RoomNumber "room_number" "Room {number}",
        OneRoomVisited "one_room_visited" "1 room visited",
        RoomsVisited "rooms_visited" "{number} rooms visited",
        You "you" "You",
        Checkpoint "checkpoint" "Checkpoint",
        Door "door" "Door",
        Unexplored "unexplored" "Unexplored",
        Zoom "zoom" "Zoom",
    }
    "Hints" {
        HintKeysChoose "hint_keys_choose" "Enter: choose",
        HintKeysBack "hint_keys_back" "Esc: back",
        HintKeysCancel "hint_keys_cancel" "Esc: cancel",
        HintKeysMove "hint_keys_move" "Arrows: move",
        HintKeysZoom "hint_keys_zoom" "Enter: zoom",
        HintPadChoose "hint_pad_choose" "A: choose",
        HintPadBack "hint_pad_back" "B: back",
        HintPadMove "hint_pad_move" "Stick: move",
        HintPadZoom "hint_pad_zoom" "A: zoom",
        HintTouchChoose "hint_touch_choose" "Tap to choose",
        HintTouchMap "hint_touch_map" "Drag to move, pinch to zoom",
    }
    "Messages" {
        LevelFailed "level_failed" "This level did not load",
        SaveFailed "save_failed" "Could not save: {cause}",
        LoadFailed "load_failed" "Progress could not be loaded: {cause}",
        SaveUnreadable "save_unreadable" "Starting afresh: {cause}. It was kept as {file}",
        BlobsLost "blobs_lost"
            "This level can no longer be won: there is too little left to absorb.",
        CheckpointUnreadable "checkpoint_unreadable"
            "Starting this level afresh: its saved checkpoint cannot be read ({cause})",
    }
}

impl Word {
    /// The word with this key.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.name() == name)
    }

    /// Its key in `[words]`.
    pub fn name(self) -> &'static str {
        Self::TABLE[self as usize][0]
    }

    /// What is shown where the game does not replace it.
    pub fn english(self) -> &'static str {
        Self::TABLE[self as usize][1]
    }

    /// The part of the game that shows it.
    pub fn place(self) -> &'static str {
        Self::TABLE[self as usize][2]
    }

    /// The parts that the game fills in, with their braces.
    pub fn blanks(self) -> impl Iterator<Item = &'static str> {
        blanks(self.english())
    }

    /// A blank may be left out, but one that is misspelt would be shown as it is.
    pub(super) fn check(self, text: &str) -> Result<(), String> {
        let right = Vec::from_iter(self.blanks());
        match blanks(text).find(|it| !right.is_empty() && !right.contains(it)) {
            Some(wrong) => Err(format!(
                "has {wrong}, but the game fills in {}",
                right.join(" and ")
            )),
            None => Ok(()),
        }
    }
}

fn blanks(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split_inclusive('}').filter(|part| part.ends_with('}'));
    parts.filter_map(|part| Some(&part[part.rfind('{')?..]))
}
