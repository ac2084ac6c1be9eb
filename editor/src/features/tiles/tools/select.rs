//! Selects a rectangle of cells, and moves, copies, turns or deletes what is in it.

use egui::Ui;
use jumpline_level::document::CellRect;
use jumpline_level::level::Outline;

use super::commands::carry_out;
use crate::canvas::{Canvas, Pointer};
use crate::features::tiles::section::{self, Section};
use crate::features::tiles::stamp::Turn;
use crate::features::tiles::terrain::Surface;
use crate::features::tiles::tile_layer::is_manageable;
use crate::features::tiles::{Stamp, TileKit, TileLayer, Tiles, cells, clipboard};
use crate::ids::{ActionId, ToolId};
use crate::theme;
use crate::tool::{Command, Tool};
use crate::widgets::action_button;
use crate::workspace::Workspace;

#[derive(Default)]
pub(super) enum SelectTiles {
    #[default]
    Idle,
    Outlining {
        target: TileLayer,
        before: Option<CellRect>,
    },
    Moving {
        lifted: Box<Lifted>,
        /// Where the tiles were last shown, and whether as a copy.
        shown: (CellRect, bool),
    },
}

/// The selected tiles, ready to be put down elsewhere.
pub(super) struct Lifted {
    surface: Surface,
    from: CellRect,
    stamp: Stamp,
}

impl Lifted {
    fn new(kit: &mut TileKit, workspace: &mut Workspace) -> Option<Self> {
        let from = kit
            .region
            .filter(|region| is_manageable(region.cell_count(), workspace))?;
        let mut target = TileLayer::acquire(kit, workspace)?;
        target.paintable = target.extent;
        let stamp = target.capture(from);
        Some(Self {
            surface: kit.surface(target, workspace)?,
            from,
            stamp,
        })
    }

    /// Makes that the effect of the open gesture.
    fn put_down(&self, workspace: &mut Workspace, label: &str, to: CellRect, as_copy: bool) {
        let (stamp, left) = (self.stamp.clone(), (!as_copy).then_some(self.from));
        let surface = self.surface.clone();
        super::preview(
            workspace,
            label,
            surface,
            to.cell_count(),
            move |surface, draft| {
                draft.erase(
                    left.into_iter()
                        .flat_map(|area| surface.layer.used_cells(area)),
                );
                draft.put_lifted(stamp.over(to, [to.x, to.y]));
            },
        );
    }
}

impl Tool<Tiles> for SelectTiles {
    fn hint(&self, tiles: &Tiles, workspace: &Workspace) -> &'static str {
        match tiles.kit(workspace) {
            Some(kit) if kit.section.is_some() => "Click to put the section down · Esc cancels",
            Some(kit) if kit.region.is_some() => {
                "Drag inside to move, with Ctrl to copy · Ctrl+Shift+C copies every layer and the objects · Del erases"
            }
            _ => "Drag to select tiles · Other tile tools then paint only inside the selection",
        }
    }

    fn press(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        if let Some((section, level)) = kit.section.take().zip(workspace.level()) {
            return section.put_down(kit, workspace, section.area_around(level, pointer.at));
        }
        let Some(target) = TileLayer::find(kit, workspace) else {
            return;
        };
        *self = if kit
            .region
            .is_some_and(|region| region.contains(target.cell_at(pointer.at)))
        {
            Lifted::new(kit, workspace).map_or(Self::Idle, |lifted| Self::Moving {
                shown: (lifted.from, false),
                lifted: Box::new(lifted),
            })
        } else {
            let before = kit.region.take();
            Self::Outlining { target, before }
        };
    }

    fn drag(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        match self {
            Self::Idle => {}
            Self::Outlining { target, .. } => {
                let area = cells::common(target.between(pointer.origin, pointer.at), target.extent);
                kit.region = (pointer.moved && area.cell_count() > 0).then_some(area);
            }
            Self::Moving { lifted, shown } => {
                let [start, now] =
                    [pointer.origin, pointer.at].map(|point| lifted.surface.layer.cell_at(point));
                let mut to = lifted.from;
                (to.x, to.y) = (to.x + now[0] - start[0], to.y + now[1] - start[1]);
                let as_copy = pointer.modifiers.command || pointer.modifiers.alt;
                if std::mem::replace(shown, (to, as_copy)) != (to, as_copy) {
                    let label = if as_copy { "Copy Tiles" } else { "Move Tiles" };
                    lifted.put_down(workspace, label, to, as_copy);
                    kit.region = Some(to);
                }
            }
        }
    }

    fn release(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace, _pointer: &Pointer) {
        *self = Self::Idle;
    }

    fn cancel(&mut self, tiles: &mut Tiles, workspace: &mut Workspace) -> bool {
        tiles.kit_mut(workspace).region = match std::mem::take(self) {
            Self::Idle => return false,
            Self::Outlining { before, .. } => before,
            Self::Moving { lifted, .. } => Some(lifted.from),
        };
        true
    }

    fn command(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, command: Command) -> bool {
        carry_out(command, tiles.kit_mut(workspace), workspace)
    }

    fn overlay(&mut self, tiles: &Tiles, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        if let Some(section) = tiles.kit(workspace).and_then(|kit| kit.section.as_ref()) {
            return draw_held(section, workspace, canvas);
        }
        let Some((kit, Surface { layer: target, .. })) = super::aim(tiles, workspace) else {
            return;
        };
        match (&self, kit.region) {
            (Self::Outlining { .. }, Some(region)) => super::measure(region, &target, canvas),
            (_, None) => super::frame_pointer(&target, canvas),
            (_, Some(_)) => {}
        }
    }

    fn options(&mut self, _tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
        super::options::turn_buttons(workspace, ui);
        action_button(ui, workspace, ActionId::MEND_TERRAIN);
        ui.add_space(8.0);
        let copy = ui.button(ActionId::COPY_SECTION.label);
        if copy
            .on_hover_text("Every layer and the objects, to paste in any level")
            .clicked()
        {
            workspace.invoke(ActionId::COPY_SECTION);
        }
    }
}

/// Shows where a click would put a pasted section.
fn draw_held(held: &Section, workspace: &Workspace, canvas: &mut Canvas<'_>) {
    let Some(level) = workspace.level() else {
        return;
    };
    let area = held.area_around(level, canvas.pointer.unwrap_or(canvas.camera.center));
    if area.cell_count() <= super::MOST_PREVIEWED {
        let corner = |cell| section::bounds(level, CellRect::new(cell, [1, 1])).min;
        let tiles = held.tiles(area).map(|(cell, gid)| (corner(cell), gid));
        super::ghost_at(tiles, level, canvas);
    }
    let frame = Outline::Rect(section::bounds(level, area));
    canvas.outline(&frame, (1.5, theme::ACCENT).into());
}

/// Copies all that shows in the selected cells.
pub(super) fn copy_section(kit: &TileKit, workspace: &mut Workspace) {
    let Some((region, level)) = kit.region.zip(workspace.level().cloned()) else {
        workspace.choose_tool(ToolId::SELECT_TILES);
        return workspace
            .notices
            .info("Drag over the section first, then copy it");
    };
    let layers = level.layers().iter().filter_map(|layer| layer.tiles());
    if is_manageable(region.cell_count() * layers.count() as u64, workspace) {
        let text = clipboard::copy_section(Section::of(&level, region), &level);
        workspace.ctx().copy_text(text);
        workspace
            .notices
            .info("Copied the section. Paste it in any level.");
    }
}

/// Flips or rotates the selected tiles about their middle.
pub(super) fn turn(kit: &mut TileKit, workspace: &mut Workspace, turn: Turn) {
    let Some(mut lifted) = Lifted::new(kit, workspace) else {
        return;
    };
    let corner = lifted.stamp.area_around([0, 0]);
    lifted.stamp = lifted.stamp.turned(turn);
    let to = lifted
        .stamp
        .area_around([lifted.from.x - corner.x, lifted.from.y - corner.y]);
    workspace.commit();
    lifted.put_down(workspace, "Turn Tiles", to, false);
    workspace.let_go();
    kit.region = Some(to);
}
