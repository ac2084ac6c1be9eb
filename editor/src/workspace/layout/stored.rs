//! The layout as it is kept between runs.

use egui_tiles::{TileId, Tiles};
use serde::{Deserialize, Serialize};

use super::{Arrangement, Layout, Pane, Region};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredLayout {
    /// The root, and every tile.
    tree: Option<(TileId, Tiles<Pane>)>,
    /// The first release had fixed docks, and stored which panel was in front in each.
    #[serde(skip_serializing)]
    front: [String; 4],
    #[serde(skip_serializing)]
    sides_open: bool,
    #[serde(skip_serializing)]
    bottom_open: bool,
}

impl Layout {
    pub(crate) fn stored(&self) -> StoredLayout {
        let tree = &self.arrangement.tree;
        StoredLayout {
            tree: tree.root.map(|root| (root, tree.tiles.clone())),
            ..StoredLayout::default()
        }
    }

    /// Takes up a stored layout. If it is damaged, changes nothing and gives false.
    pub(crate) fn restore(&mut self, stored: StoredLayout) -> bool {
        if let Some((root, tiles)) = stored.tree {
            let restored = Arrangement::restored(root, tiles, &self.panels);
            return restored.map(|it| self.arrangement = it).is_some();
        }
        if stored.front.iter().all(String::is_empty) {
            return false;
        }
        for panel in self.panels.clone() {
            if (stored.front.iter()).any(|key| key.eq_ignore_ascii_case(panel.id.key)) {
                self.bring_forward(panel.id);
            }
        }
        for (region, is_open) in [
            (Region::Sides, stored.sides_open),
            (Region::Bottom, stored.bottom_open),
        ] {
            if self.is_open(region) != is_open {
                self.toggle_region(region);
            }
        }
        true
    }
}
