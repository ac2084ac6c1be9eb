//! The designer's habits, which outlast a run of the editor.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) grid: bool,
    pub(crate) minimap: bool,
    /// Whether layers scroll at their own speed while a level is edited.
    pub(crate) parallax: bool,
    /// Whether a playtest plays the music that the game would.
    pub(crate) music: bool,
    /// Whether a playtest has the whole window while it runs.
    pub(crate) play_fills_window: bool,
    /// Whether opening a map with guesses brings up the Guesses panel.
    pub(crate) opens_guesses: bool,
    pub(crate) snap: Snap,
    /// Where the corners of a tile's collision shapes may land.
    pub(crate) tile_shape_snap: Snap,
    /// Whether the edges of other objects attract what is dragged near them.
    pub(crate) snap_to_edges: bool,
    /// Whether rooms are sized and placed in whole screens.
    pub(crate) rooms_by_screens: bool,
    /// Whether terrain follows what is erased, moved or stamped beside it.
    pub(crate) mend_terrain: bool,
    /// Whether automapping rules follow each stroke.
    pub(crate) automap_while_drawing: bool,
    /// Whether the welcome of a first launch has been shown.
    pub(crate) was_welcomed: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            grid: true,
            minimap: true,
            parallax: true,
            music: true,
            play_fills_window: false,
            opens_guesses: true,
            snap: Snap::Grid,
            tile_shape_snap: Snap::Pixels,
            snap_to_edges: true,
            rooms_by_screens: false,
            mend_terrain: true,
            automap_while_drawing: true,
            was_welcomed: false,
        }
    }
}

/// Where drawn and dragged points may land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Snap {
    Grid,
    /// Quarters of a tile.
    FineGrid,
    Pixels,
    Off,
}

impl Snap {
    /// Leaving the grid still keeps to whole pixels, which is nearly always what is wanted.
    pub(crate) fn inverted_if(self, invert: bool) -> Self {
        match self {
            _ if !invert => self,
            Self::Grid | Self::FineGrid => Self::Pixels,
            Self::Pixels | Self::Off => Self::Grid,
        }
    }

    pub(crate) fn step(self, tile: [f64; 2]) -> Option<[f64; 2]> {
        match self {
            Self::Grid => Some(tile.map(|side| side.max(1.0))),
            Self::FineGrid => Some(tile.map(|side| (side / 4.0).max(1.0))),
            Self::Pixels => Some([1.0; 2]),
            Self::Off => None,
        }
    }
}
