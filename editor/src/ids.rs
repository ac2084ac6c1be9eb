//! The ids by which actions, tools and panels are found. A label is only ever shown.
//!
//! The ids that the core or several features use are declared here, and a feature's own in its `ids.rs`.

macro_rules! id_type {
    ($(#[$doc:meta] $kind:ident,)*) => {$(
        #[$doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $kind {
            /// The name of its constant.
            pub(crate) key: &'static str,
            /// What the designer sees.
            pub label: &'static str,
        }
    )*};
}

id_type! {
    /// Names an action.
    ActionId,
    /// Names a tool.
    ToolId,
    /// Names a panel.
    PanelId,
}

impl From<ToolId> for ActionId {
    /// The action that chooses the tool.
    fn from(ToolId { key, label }: ToolId) -> Self {
        Self { key, label }
    }
}

/// Declares ids as constants of their types, and lists their keys as `DECLARED`.
macro_rules! declare_ids {
    ($($kind:ident { $($name:ident = $label:literal,)* })*) => {
        $(impl $crate::ids::$kind {$(
            #[doc = $label]
            pub const $name: Self = Self { key: stringify!($name), label: $label };
        )*})*
        pub(super) const DECLARED: &[&str] = &[$($(stringify!($name),)*)*];
    };
}
pub(crate) use declare_ids;

declare_ids! {
    ActionId {
        ABOUT_JUMPLINE = "About Jumpline",
        ACTUAL_SIZE = "Actual Size",
        ADD_PATH = "Add Path",
        ALIGN_BOTTOM = "Align Bottom",
        ALIGN_CENTRES = "Align Centres",
        ALIGN_LEFT = "Align Left",
        ALIGN_MIDDLES = "Align Middles",
        ALIGN_RIGHT = "Align Right",
        ALIGN_TOP = "Align Top",
        COPY = "Copy",
        CUT = "Cut",
        DELETE = "Delete",
        DISTRIBUTE_HORIZONTALLY = "Distribute Horizontally",
        DISTRIBUTE_VERTICALLY = "Distribute Vertically",
        FINISH_SHAPE = "Finish Shape",
        FIT_LEVEL = "Fit Level",
        FIT_SELECTION = "Fit Selection",
        KEYBOARD_SHORTCUTS = "Keyboard Shortcuts",
        NEW_LEVEL = "New Level",
        NEXT_TAB = "Next Tab",
        PASTE = "Paste",
        PREVIOUS_TAB = "Previous Tab",
        REDO = "Redo",
        REMOVE_PATH = "Remove Path",
        RENAME_LAYER = "Rename Layer",
        RESET_LAYOUT = "Reset Layout",
        SEARCH_ACTIONS = "Search Actions",
        SELECT_ALL = "Select All",
        SHOW_BOTTOM_PANEL = "Show Bottom Panel",
        SHOW_GRID = "Show Grid",
        SHOW_HISTORY = "Show History",
        SHOW_MINIMAP = "Show Minimap",
        SHOW_PROBLEMS = "Show Problems",
        SHOW_SIDE_PANELS = "Show Side Panels",
        SNAP_TO_EDGES = "Snap to Edges",
        SNAP_TO_GRID = "Snap to Grid",
        UNDO = "Undo",
        WRITE_ON_SIGN = "Write on Sign",
        ZOOM_IN = "Zoom In",
        ZOOM_OUT = "Zoom Out",
    }
    ToolId {
        RECTANGLE = "Rectangle",
        SELECT = "Select",
    }
    PanelId {
        HISTORY = "History",
        INSPECTOR = "Inspector",
        LAYERS = "Layers",
        OBJECTS = "Objects",
        PROBLEMS = "Problems",
        TILESETS = "Tilesets",
    }
}
