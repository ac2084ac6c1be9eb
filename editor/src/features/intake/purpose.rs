//! What a file is for, and a first guess at that.

use jumpline_level::files::stem_of;

use super::keys::{self, GameKey};
use super::scan::Found;
use crate::assets::Asset;
use crate::workspace::Tab;

#[derive(Clone, PartialEq)]
pub(super) enum Purpose {
    Tileset,
    Props,
    Backdrop,
    Sprite,
    /// The value of a key of `game.toml`.
    Setting(GameKey),
    LevelMusic,
    /// To be in the game's folder, and no more.
    Keep,
    LeaveOut,
}

impl Purpose {
    pub(super) fn label(&self) -> String {
        let label = match self {
            Self::Tileset => "Tileset",
            Self::Props => "Props",
            Self::Backdrop => "Backdrop",
            Self::Sprite => "Sprite",
            Self::Setting(key) => return key.label(),
            Self::LevelMusic => "This level's music",
            Self::Keep => "Only copy it in",
            Self::LeaveOut => "Leave it out",
        };
        label.to_owned()
    }

    /// Goes by the names of the file and its folder, and then by an image's size.
    pub(super) fn guess(found: &Found, tab: &Tab) -> Self {
        let name = stem_of(&found.path).to_lowercase();
        if let Some(key) = keys::named(tab.level(), found.asset, &name) {
            return Self::Setting(key);
        }
        let Some((size, _)) = found
            .picture
            .as_ref()
            .filter(|_| found.asset == Asset::Image)
        else {
            return Self::Keep;
        };
        let folder = found
            .path
            .parent()
            .map(stem_of)
            .unwrap_or_default()
            .to_lowercase();
        let (size, tile, view) = (
            size.map(f64::from),
            tab.level().tile_size(),
            tab.view_size(),
        );
        let is_sheet =
            (0..2).all(|axis| size[axis] % tile[axis] == 0.0 && size[axis] >= 3.0 * tile[axis]);
        let is_vast = (0..2).any(|axis| size[axis] >= view[axis]);
        Self::by_word(&name)
            .or_else(|| Self::by_word(&folder))
            .unwrap_or(match (is_sheet, is_vast) {
                (true, _) => Self::Tileset,
                (_, true) => Self::Backdrop,
                _ => Self::Props,
            })
    }

    pub(super) fn by_word(name: &str) -> Option<Self> {
        name.split(|it: char| !it.is_alphabetic()).find_map(|word| {
            match word.trim_end_matches('s') {
                "tile" | "tileset" | "tilemap" | "tilesheet" | "terrain" => Some(Self::Tileset),
                "back" | "background" | "backdrop" | "bg" | "sky" | "far" | "middle"
                | "parallax" => Some(Self::Backdrop),
                "preview" | "screenshot" | "mockup" => Some(Self::LeaveOut),
                "prop" | "decor" | "decoration" => Some(Self::Props),
                "player" | "hero" | "actor" | "character" | "enemy" | "enemie" | "sprite" => {
                    Some(Self::Sprite)
                }
                _ => None,
            }
        })
    }
}
