//! The ids by which actions, tools and panels are found. A label is only ever shown.
//!
//! The ids that the core or several features use are declared here, and a feature's own in its
//! `ids.rs`. The editor checks as it starts that each is registered exactly once.

use crate::theme::Icon;

macro_rules! id_types {
    ($(#[$doc:meta] $kind:ident,)*) => {$(
        #[$doc]
        #[derive(Clone, Copy, Debug)]
        pub struct $kind {
            /// The name of its constant.
            pub(crate) key: &'static str,
            /// What the designer reads.
            pub label: &'static str,
            pub(crate) icon: Icon,
        }

        impl PartialEq for $kind {
            fn eq(&self, other: &Self) -> bool {
                self.key == other.key
            }
        }
    )*};
}

id_types! {
    /// Names an action.
    ActionId,
    /// Names a tool.
    ToolId,
    /// Names a panel.
    PanelId,
}

impl From<ToolId> for ActionId {
    /// The action that chooses the tool.
    fn from(ToolId { key, label, icon }: ToolId) -> Self {
        Self { key, label, icon }
    }
}

/// Declares ids as constants of their types, and lists their keys as `DECLARED`.
macro_rules! declare_ids {
    ($($kind:ident { $($name:ident = ($label:literal, $icon:ident),)* })*) => {
        $(impl $crate::ids::$kind {$(
            #[doc = $label]
            pub const $name: Self =
                Self { key: stringify!($name), label: $label, icon: $crate::theme::Icon::$icon };
        )*})*
        pub(super) const DECLARED: &[&str] = &[$($(stringify!($name),)*)*];
    };
}
pub(crate) use declare_ids;

declare_ids! {
    ActionId {
        ABOUT_JUMPLINE = ("About Jumpline", Info),
        ACTUAL_SIZE = ("Actual Size", ScanSearch),
        ADD_ASSETS = ("Add Assets…", FolderInput),
        ADD_PATH = ("Add Path", Spline),
        ALIGN_BOTTOM = ("Align Bottom", AlignEndHorizontal),
        ALIGN_CENTRES = ("Align Centres", AlignCenterVertical),
        ALIGN_LEFT = ("Align Left", AlignStartVertical),
        ALIGN_MIDDLES = ("Align Middles", AlignCenterHorizontal),
        ALIGN_RIGHT = ("Align Right", AlignEndVertical),
        ALIGN_TOP = ("Align Top", AlignStartHorizontal),
        CHOOSE_LEVEL_MUSIC = ("Choose Level's Music…", FolderOpen),
        COPY = ("Copy", Copy),
        CUT = ("Cut", Scissors),
        DELETE = ("Delete", Trash2),
        DISTRIBUTE_HORIZONTALLY = ("Distribute Horizontally", AlignHorizontalDistributeCenter),
        DISTRIBUTE_VERTICALLY = ("Distribute Vertically", AlignVerticalDistributeCenter),
        DUPLICATE_ROOM = ("Duplicate Room", CopyPlus),
        EDIT_SPRITES = ("Edit Sprites", Film),
        FINISH_SHAPE = ("Finish Shape", Check),
        FIT_LEVEL = ("Fit Level", Maximize),
        FIT_SELECTION = ("Fit Selection", Focus),
        GAME_SETTINGS = ("Game Settings", Settings),
        GO_INTO_ROOM = ("Go into Room", ScanSearch),
        IMPORT_GAME = ("Import…", Import),
        KEYBOARD_SHORTCUTS = ("Keyboard Shortcuts", Keyboard),
        MAKE_A_KIND = ("Make a Kind", Puzzle),
        NEW_GAME = ("New Game", FolderPlus),
        NEW_LEVEL = ("New Level", FilePlus),
        NEXT_TAB = ("Next Tab", ArrowRight),
        OPEN = ("Open", FolderOpen),
        OPEN_SAMPLE_GAME = ("Open Sample Game", Sprout),
        PAINT_SOLIDS = ("Turn Solids into Terrain", BrickWall),
        PASTE = ("Paste", ClipboardPaste),
        PLAY_LEVEL_MUSIC = ("Play Level's Music", Play),
        PREVIOUS_TAB = ("Previous Tab", ArrowLeft),
        REDO = ("Redo", Redo2),
        REMOVE_PATH = ("Remove Path", Unlink),
        REMOVE_ROOM = ("Remove Room", Trash2),
        RENAME_LAYER = ("Rename Layer", Pencil),
        RENAME_ROOM = ("Rename Room", Pencil),
        RESET_LAYOUT = ("Reset Layout", LayoutDashboard),
        SAVE = ("Save", Save),
        SEARCH_ACTIONS = ("Search Actions", Search),
        SELECT_ALL = ("Select All", SquareDashed),
        SETTLE_GUESSES = ("Settle Guesses", CircleQuestionMark),
        SHOW_BOTTOM_PANEL = ("Show Bottom Panel", PanelBottom),
        SHOW_GRID = ("Show Grid", Grid3x3),
        SHOW_HISTORY = ("Show History", History),
        SHOW_MINIMAP = ("Show Minimap", Map),
        SHOW_PARALLAX = ("Show Parallax", MountainSnow),
        SHOW_PROBLEMS = ("Show Problems", TriangleAlert),
        SHOW_SIDE_PANELS = ("Show Side Panels", PanelsLeftRight),
        SHOW_WORLD = ("Show World", Globe),
        SNAP_TO_EDGES = ("Snap to Edges", AlignStartVertical),
        SNAP_TO_GRID = ("Snap to Grid", Magnet),
        START_IN_ROOM = ("Start in This Room", Flag),
        UNDO = ("Undo", Undo2),
        WATCH_NEXT_SOFTLOCK_OR_SKIP = ("Watch Next Softlock or Skip", Lock),
        WRITE_ON_SIGN = ("Write on Sign", Type),
        ZOOM_IN = ("Zoom In", ZoomIn),
        ZOOM_OUT = ("Zoom Out", ZoomOut),
    }
    ToolId {
        PLACE_TILES = ("Place as Object", TreePine),
        RECTANGLE = ("Rectangle", RectangleHorizontal),
        ROOMS = ("Rooms", LayoutPanelLeft),
        SELECT = ("Select", MousePointer2),
    }
    PanelId {
        FLAGS = ("Flags", Flag),
        GUESSES = ("Guesses", CircleQuestionMark),
        HISTORY = ("History", History),
        INSPECTOR = ("Inspector", SquareMousePointer),
        KINDS = ("Kinds", Puzzle),
        LAYERS = ("Layers", Layers),
        LEVELS = ("Levels", ListOrdered),
        OBJECTS = ("Objects", Shapes),
        PROBLEMS = ("Problems", TriangleAlert),
        RULES = ("Rules", Scale),
        TILESETS = ("Tilesets", LayoutGrid),
        TUNING = ("Tuning", Gauge),
    }
}
