//! Which panels are showing.

use egui::Rect;
use serde::{Deserialize, Serialize};

use crate::ids::PanelId;

/// A place for panels. Those in one dock share it as tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dock {
    LeftTop,
    LeftBottom,
    Right,
    Bottom,
}

/// A panel's face.
#[derive(Clone, Copy)]
pub(crate) struct PanelInfo {
    pub(crate) id: PanelId,
    pub(crate) dock: Dock,
}

/// The state of the docks. egui remembers their sizes.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Layout {
    #[serde(skip)]
    pub(crate) panels: Vec<PanelInfo>,
    /// Where the canvas was last drawn.
    #[serde(skip)]
    pub(crate) canvas: Rect,
    /// The key of the front panel in each dock.
    front: [String; 4],
    pub(crate) sides_open: bool,
    pub(crate) bottom_open: bool,
    /// Part of the docks' ids, so that a new one makes egui forget their sizes.
    pub(crate) generation: u32,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            panels: Vec::new(),
            canvas: Rect::ZERO,
            front: [
                PanelId::LAYERS,
                PanelId::OBJECTS,
                PanelId::INSPECTOR,
                PanelId::PROBLEMS,
            ]
            .map(|id| id.key.to_owned()),
            sides_open: true,
            bottom_open: false,
            generation: 0,
        }
    }
}

impl Layout {
    /// Brings a panel to the front of its dock, and opens the dock.
    pub(crate) fn reveal(&mut self, id: PanelId) {
        let Some(panel) = self.panels.iter().find(|panel| panel.id == id) else {
            return;
        };
        id.key.clone_into(&mut self.front[panel.dock as usize]);
        match panel.dock {
            Dock::Bottom => self.bottom_open = true,
            _ => self.sides_open = true,
        }
    }

    pub(crate) fn is_showing(&self, id: PanelId) -> bool {
        self.panels.iter().any(|panel| {
            let open = match panel.dock {
                Dock::Bottom => self.bottom_open,
                _ => self.sides_open,
            };
            panel.id == id && open && self.front(panel.dock) == Some(panel.id)
        })
    }

    pub(crate) fn panels_in(&self, dock: Dock) -> impl Iterator<Item = &PanelInfo> {
        self.panels.iter().filter(move |panel| panel.dock == dock)
    }

    /// The panel that a dock shows when it is open.
    pub(crate) fn front(&self, dock: Dock) -> Option<PanelId> {
        let ids = || self.panels_in(dock).map(|panel| panel.id);
        ids()
            .find(|id| id.key.eq_ignore_ascii_case(&self.front[dock as usize]))
            .or_else(|| ids().next())
    }

    /// Arranges the panels as they are on a first run.
    pub(crate) fn reset(&mut self) {
        *self = Self {
            panels: std::mem::take(&mut self.panels),
            canvas: self.canvas,
            generation: self.generation.wrapping_add(1),
            ..Self::default()
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_layout_finds_its_panels_or_falls_back() {
        for (saved, front) in [
            ("History", PanelId::HISTORY),
            ("HISTORY", PanelId::HISTORY),
            ("Gone", PanelId::PROBLEMS),
        ] {
            let text = format!(r#"{{"front": ["", "", "", "{saved}"]}}"#);
            let mut layout: Layout = serde_json::from_str(&text).unwrap();
            let dock = Dock::Bottom;
            layout.panels = [PanelId::PROBLEMS, PanelId::HISTORY]
                .map(|id| PanelInfo { id, dock })
                .into();
            assert_eq!(layout.front(dock), Some(front));
        }
    }
}
