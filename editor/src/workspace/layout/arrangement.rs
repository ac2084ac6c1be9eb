//! The tree of splits and tabs, and the shape that it must keep.

use std::collections::HashSet;

use egui::Id;
use egui_tiles::{
    Container, ContainerKind, Linear, LinearDir, SimplificationOptions, Tile, TileId, Tiles, Tree,
};
use serde::{Deserialize, Serialize};

use super::{Dock, PanelInfo, Region};
use crate::ids::PanelId;

/// What a tab holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Pane {
    Canvas,
    /// The panel with this key.
    Panel(String),
}

impl Pane {
    pub(super) fn is(&self, id: PanelId) -> bool {
        matches!(self, Self::Panel(key) if key == id.key)
    }
}

/// Rows and columns of groups. A group holds panels as tabs, or else the canvas alone.
///
/// A panel that is closed, and a group that is hidden, stay in the tree as invisible tiles.
#[derive(Clone)]
pub(crate) struct Arrangement {
    pub(crate) tree: Tree<Pane>,
}

impl Arrangement {
    pub(crate) const TIDYING: SimplificationOptions = SimplificationOptions {
        prune_empty_tabs: true,
        prune_empty_containers: true,
        prune_single_child_tabs: false,
        prune_single_child_containers: true,
        all_panes_must_have_tabs: true,
        join_nested_linear_containers: true,
        flatten_tabs_in_tabs: true,
    };

    /// The arrangement of a first run. At 1366x768, it shows a sheet 400 px wide at its own size.
    pub(super) fn standard(panels: &[PanelInfo]) -> Self {
        let mut tiles = Tiles::default();
        let mut group = |dock| {
            let panels = panels.iter().filter(|panel| panel.dock == dock);
            let tabs = panels.map(|panel| tiles.insert_pane(Pane::Panel(panel.id.key.into())));
            let tabs = tabs.collect();
            tiles.insert_tab_tile(tabs)
        };
        let left = [
            (group(Dock::LeftTop), 204.0),
            (group(Dock::LeftBottom), 470.0),
        ];
        let right = [(group(Dock::RightTop), 194.0), (group(Dock::Right), 480.0)];
        let bottom = group(Dock::Bottom);
        tiles.set_visible(bottom, false);
        let canvas = tiles.insert_pane(Pane::Canvas);
        let canvas = tiles.insert_tab_tile(vec![canvas]);

        let mut split = |direction, parts: &[(TileId, f32)]| {
            let mut split = Linear::new(direction, parts.iter().map(|part| part.0).collect());
            for &(part, size) in parts {
                split.shares[part] = size;
            }
            tiles.insert_container(split)
        };
        let middle = [(canvas, 498.0), (bottom, 176.0)];
        let columns = [(left, 416.0), (middle, 668.0), (right, 280.0)]
            .map(|(parts, width)| (split(LinearDir::Vertical, &parts), width));
        let root = split(LinearDir::Horizontal, &columns);

        let mut standard = Self::unchecked(root, tiles);
        // Only another engine's map has a use for it, and that brings it up.
        if let Some((tab, _)) = standard.place_of(PanelId::GUESSES) {
            standard.tree.set_visible(tab, false);
        }
        let is_in_front = |pane: &Pane| {
            let front = [PanelId::LAYERS, PanelId::TILESETS, PanelId::INSPECTOR];
            front.into_iter().any(|id| pane.is(id))
        };
        (standard.tree).make_active(|_, tile| matches!(tile, Tile::Pane(it) if is_in_front(it)));
        standard
    }

    fn unchecked(root: TileId, tiles: Tiles<Pane>) -> Self {
        let tree = Tree::new(Id::unique("docks"), root, tiles);
        Self { tree }
    }

    /// Takes up tiles that were stored, with exactly these panels, unless they are damaged.
    pub(super) fn restored(root: TileId, tiles: Tiles<Pane>, panels: &[PanelInfo]) -> Option<Self> {
        let mut restored = Some(Self::unchecked(root, tiles)).filter(Self::is_sound)?;
        let is_gone =
            |pane: &Pane| *pane != Pane::Canvas && !panels.iter().any(|it| pane.is(it.id));
        let gone = (restored.tree.tiles.iter())
            .filter(|(_, tile)| matches!(tile, Tile::Pane(pane) if is_gone(pane)));
        for tab in Vec::from_iter(gone.map(|(&tab, _)| tab)) {
            restored.tree.remove_recursively(tab);
        }
        for panel in panels {
            if restored.place_of(panel.id).is_none() {
                restored.adopt(panel, panels)?;
            }
        }
        restored.tree.simplify(&Self::TIDYING);
        Some(restored)
    }

    /// Adds a new panel to the group that has most of the others of its dock.
    fn adopt(&mut self, new: &PanelInfo, panels: &[PanelInfo]) -> Option<()> {
        let mates = panels.iter().filter(|panel| panel.dock == new.dock);
        let homes = Vec::from_iter(mates.filter_map(|mate| Some(self.place_of(mate.id)?.1)));
        let count = |home: &TileId| homes.iter().filter(|other| *other == home).count();
        let home = homes.iter().copied().max_by_key(count)?;
        let tab = self.tree.tiles.insert_pane(Pane::Panel(new.id.key.into()));
        self.container_mut(home)?.add_child(tab);
        Some(())
    }

    /// Whether it is a tree of the promised shape, with one canvas in view and no panel twice.
    fn is_sound(&self) -> bool {
        let tiles = &self.tree.tiles;
        let (mut seen, mut panes) = (HashSet::new(), HashSet::new());
        let mut waiting = Vec::from_iter(self.tree.root.map(|root| (root, false)));
        while let Some((id, is_tab)) = waiting.pop() {
            let fits = match tiles.get(id) {
                Some(Tile::Pane(pane)) => is_tab && panes.insert(pane),
                Some(Tile::Container(container)) => {
                    let is_group = container.kind() == ContainerKind::Tabs;
                    waiting.extend(container.children().map(|&child| (child, is_group)));
                    !is_tab && container.kind() != ContainerKind::Grid
                }
                None => false,
            };
            if !fits || !seen.insert(id) {
                return false;
            }
        }
        seen.len() == tiles.len()
            && panes.contains(&Pane::Canvas)
            && self.canvas_line().iter().all(|&it| match tiles.get(it) {
                Some(Tile::Container(Container::Tabs(tabs))) if tabs.children.len() > 1 => false,
                _ => tiles.is_visible(it),
            })
    }

    /// What a drop makes of the arrangement, unless it is one that cannot be allowed.
    ///
    /// The tree lets anything be a tab, but here only panels are. So what was dropped as a tab on
    /// a whole row or column joins the group `under` the pointer.
    pub(crate) fn after_drop(mut self, dropped: TileId, under: Option<TileId>) -> Option<Self> {
        let parent = self.tree.tiles.parent_of(dropped)?;
        let kind_of = |id| self.tree.tiles.get(id).and_then(Tile::kind);
        let is_group = |id| kind_of(id) == Some(ContainerKind::Tabs);
        let is_split = |&id: &TileId| kind_of(id).is_some() && !is_group(id);
        let above = self.tree.tiles.parent_of(parent);
        if let Some(group) = above.filter(|&it| is_group(it) && !is_group(parent)) {
            self.split_group(group, parent, dropped)?;
        } else if is_group(parent) && self.children_of(parent).iter().any(is_split) {
            let under = under.filter(|&group| group != dropped)?;
            (self.tree).move_tile_to_container(dropped, under, usize::MAX, false);
            self.tree.simplify(&SimplificationOptions {
                prune_single_child_tabs: true,
                ..Self::TIDYING
            });
        }
        // Once to put a lone panel in a group, and again to tidy what that leaves.
        (0..2).for_each(|_| self.tree.simplify(&Self::TIDYING));
        Some(self).filter(Self::is_sound)
    }

    /// Turns a `split` of one of a group's tabs into a split of the whole group.
    fn split_group(&mut self, group: TileId, split: TileId, dropped: TileId) -> Option<()> {
        let tab = (self.children_of(split).into_iter()).find(|&child| child != dropped)?;
        let tiles = &mut self.tree.tiles;
        let (tabs, halves) = (tiles.remove(group)?, tiles.remove(split)?);
        // They trade ids, so that the split takes the group's place and size.
        tiles.insert(group, halves);
        tiles.insert(split, tabs);
        self.container_mut(group)?.replace_child(tab, split)?;
        self.container_mut(split)?.replace_child(split, tab)?;
        Some(())
    }

    pub(super) fn container_mut(&mut self, id: TileId) -> Option<&mut Container> {
        match self.tree.tiles.get_mut(id)? {
            Tile::Container(container) => Some(container),
            Tile::Pane(_) => None,
        }
    }

    pub(super) fn children_of(&self, id: TileId) -> Vec<TileId> {
        let container = self.tree.tiles.get_container(id);
        container.map(Container::children_vec).unwrap_or_default()
    }

    /// A panel's tab, and its group.
    pub(super) fn place_of(&self, id: PanelId) -> Option<(TileId, TileId)> {
        let tiles = &self.tree.tiles;
        let is_it = |tile: &Tile<Pane>| matches!(tile, Tile::Pane(pane) if pane.is(id));
        let (&tab, _) = tiles.iter().find(|(_, tile)| is_it(tile))?;
        Some((tab, tiles.parent_of(tab)?))
    }

    /// The groups that hold panels.
    pub(super) fn groups(&self) -> impl Iterator<Item = TileId> {
        let canvas = self.canvas_line();
        let tiles = self.tree.tiles.iter();
        let groups = tiles.filter(|(_, tile)| tile.kind() == Some(ContainerKind::Tabs));
        groups
            .map(|(&id, _)| id)
            .filter(move |id| !canvas.contains(id))
    }

    /// A tile, and then each that it is inside.
    fn line_of(&self, tile: Option<TileId>) -> Vec<TileId> {
        std::iter::successors(tile, |&tile| self.tree.tiles.parent_of(tile)).collect()
    }

    /// The canvas, and then each tile that it is inside.
    pub(crate) fn canvas_line(&self) -> Vec<TileId> {
        self.line_of(self.tree.tiles.find_pane(&Pane::Canvas))
    }

    pub(crate) fn region_of(&self, group: TileId) -> Region {
        let (own, canvas) = (self.line_of(Some(group)), self.canvas_line());
        let shared = own.iter().find(|tile| canvas.contains(tile));
        match shared.and_then(|&split| self.tree.tiles.get_container(split)) {
            Some(Container::Linear(column)) if column.dir == LinearDir::Vertical => {
                let rank =
                    |line: &[TileId]| column.children.iter().position(|it| line.contains(it));
                match rank(&own) > rank(&canvas) {
                    true => Region::Bottom,
                    false => Region::Sides,
                }
            }
            _ => Region::Sides,
        }
    }
}
