//! Where the panels are, and which of them are showing.

mod arrangement;
mod sizes;
mod stored;

use egui::Rect;
use egui_tiles::TileId;

use crate::ids::PanelId;
pub(crate) use arrangement::{Arrangement, Pane};

/// The group of tabs that a panel is in until the designer moves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dock {
    /// What can be placed.
    LeftTop,
    /// What can be painted.
    LeftBottom,
    /// Lists of what the level and the game have.
    RightTop,
    /// Fields that describe something.
    Right,
    /// Wide panels, which are hidden until they are needed.
    Bottom,
}

/// A panel as it is registered.
#[derive(Clone, Copy)]
pub(crate) struct PanelInfo {
    pub(crate) id: PanelId,
    pub(crate) dock: Dock,
}

/// The groups that one key shows and hides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Region {
    /// Those below the canvas.
    Bottom,
    /// All the others.
    Sides,
}

/// The panels, and the canvas among them.
pub(crate) struct Layout {
    pub(crate) panels: Vec<PanelInfo>,
    pub(crate) arrangement: Arrangement,
    /// Where the canvas was last drawn.
    pub(crate) canvas: Rect,
    /// Whether the canvas has the whole window for now, with no bars or panels.
    pub(crate) is_canvas_alone: bool,
}

impl Layout {
    /// The layout of a first run.
    pub(crate) fn new(panels: Vec<PanelInfo>) -> Self {
        Self {
            arrangement: Arrangement::standard(&panels),
            panels,
            canvas: Rect::ZERO,
            is_canvas_alone: false,
        }
    }

    pub(crate) fn reset(&mut self) {
        self.arrangement = Arrangement::standard(&self.panels);
    }

    /// The registered panel that a pane stands for.
    pub(crate) fn panel_of(&self, pane: &Pane) -> Option<PanelId> {
        let mut ids = self.panels.iter().map(|panel| panel.id);
        ids.find(|&id| pane.is(id))
    }

    /// Shows a panel where it last was, even if it is closed or its group is hidden.
    pub(crate) fn reveal(&mut self, id: PanelId) {
        if let Some((tab, group)) = self.arrangement.place_of(id) {
            self.arrangement.tree.set_visible(tab, true);
            self.arrangement.tree.set_visible(group, true);
            self.bring_forward(id);
        }
    }

    /// Puts a panel in front of the others in its group, and opens nothing.
    pub(crate) fn bring_forward(&mut self, id: PanelId) {
        let place = self.arrangement.place_of(id);
        let tree = &mut self.arrangement.tree;
        if let Some((tab, _)) = place.filter(|&(tab, _)| tree.is_visible(tab)) {
            tree.make_active(|tile, _| tile == tab);
        }
    }

    /// Takes a panel's tab away. It keeps its place, to come back to.
    pub(crate) fn close(&mut self, id: PanelId) {
        if let Some((tab, _)) = self.arrangement.place_of(id) {
            self.arrangement.tree.set_visible(tab, false);
        }
    }

    /// Closes a panel, or below the canvas hides its whole group, which gives the room back.
    pub(crate) fn dismiss(&mut self, id: PanelId) {
        match self.arrangement.place_of(id) {
            Some((_, group)) if self.arrangement.region_of(group) == Region::Bottom => {
                self.arrangement.tree.set_visible(group, false);
            }
            _ => self.close(id),
        }
    }

    /// Dismisses a panel that is showing, and reveals one that is not.
    pub(crate) fn toggle(&mut self, id: PanelId) {
        match self.is_showing(id) {
            true => self.dismiss(id),
            false => self.reveal(id),
        }
    }

    pub(crate) fn is_showing(&self, id: PanelId) -> bool {
        let (tree, place) = (&self.arrangement.tree, self.arrangement.place_of(id));
        !self.is_canvas_alone && place.is_some_and(|(tab, _)| tree.active_tiles().contains(&tab))
    }

    pub(crate) fn is_open(&self, region: Region) -> bool {
        let mut groups = self.groups_in(region);
        groups.any(|group| self.arrangement.tree.is_visible_in_layout(group))
    }

    /// Hides a region's groups, or shows them. If all their panels are closed, that reopens them.
    pub(crate) fn toggle_region(&mut self, region: Region) {
        let (opens, groups) = (
            !self.is_open(region),
            Vec::from_iter(self.groups_in(region)),
        );
        for &group in &groups {
            self.arrangement.tree.set_visible(group, opens);
        }
        if opens && !self.is_open(region) {
            for group in groups {
                for tab in self.arrangement.children_of(group) {
                    self.arrangement.tree.set_visible(tab, true);
                }
            }
        }
    }

    fn groups_in(&self, region: Region) -> impl Iterator<Item = TileId> {
        (self.arrangement.groups()).filter(move |&it| self.arrangement.region_of(it) == region)
    }
}
