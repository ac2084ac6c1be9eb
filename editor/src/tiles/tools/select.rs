//! Selects a rectangle of cells, and moves, copies, turns or deletes what is in it.

use egui::Ui;
use jumpline_level::document::CellRect;
use jumpline_level::edit::MapEdit;

use crate::canvas::Canvas;
use crate::tiles::stamp::Turn;
use crate::tiles::target::is_manageable;
use crate::tiles::{Kit, Stamp, Target, Tiles, cells, clipboard};
use crate::tool::{Command, Pointer, Tool};
use crate::workspace::Workspace;

#[derive(Default)]
pub(super) enum Select {
    #[default]
    Idle,
    Outlining {
        target: Target,
        before: Option<CellRect>,
    },
    Moving {
        lifted: Lifted,
        /// Where the tiles were last shown, and whether as a copy.
        shown: (CellRect, bool),
    },
}

/// The selected tiles, ready to be put down elsewhere.
pub(super) struct Lifted {
    target: Target,
    from: CellRect,
    stamp: Stamp,
}

impl Lifted {
    fn new(kit: &mut Kit, workspace: &mut Workspace) -> Option<Self> {
        let from = kit
            .region
            .filter(|region| is_manageable(cells::count(*region), workspace))?;
        let mut target = Target::acquire(kit, workspace)?;
        target.paintable = target.extent;
        let stamp = target.capture(from);
        Some(Self {
            target,
            from,
            stamp,
        })
    }

    fn put_down(&self, to: CellRect, as_copy: bool) -> impl Iterator<Item = MapEdit> {
        let taken = (!as_copy).then(|| self.target.clear(self.from));
        taken
            .into_iter()
            .chain([self.target.paint(self.stamp.over(to, [to.x, to.y]))])
    }
}

impl Tool<Tiles> for Select {
    fn hint(&self, tiles: &Tiles, workspace: &Workspace) -> &'static str {
        match tiles.kit(workspace).and_then(|kit| kit.region) {
            Some(_) => {
                "Drag inside to move, with Ctrl to copy · X and Y flip · Z rotates · Del erases · Esc deselects"
            }
            None => "Drag to select tiles · Other tile tools then paint only inside the selection",
        }
    }

    fn press(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        let Some(target) = Target::find(kit, workspace) else {
            return;
        };
        *self = if kit
            .region
            .is_some_and(|region| region.contains(target.cell_at(pointer.at)))
        {
            Lifted::new(kit, workspace).map_or(Self::Idle, |lifted| Self::Moving {
                shown: (lifted.from, false),
                lifted,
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
                kit.region = (pointer.moved && cells::count(area) > 0).then_some(area);
            }
            Self::Moving { lifted, shown } => {
                let [start, now] =
                    [pointer.origin, pointer.at].map(|point| lifted.target.cell_at(point));
                let (x, y) = (
                    lifted.from.x + now[0] - start[0],
                    lifted.from.y + now[1] - start[1],
                );
                let (to, as_copy) = (
                    CellRect {
                        x,
                        y,
                        ..lifted.from
                    },
                    pointer.modifiers.command || pointer.modifiers.alt,
                );
                if std::mem::replace(shown, (to, as_copy)) != (to, as_copy) {
                    let label = if as_copy { "Copy Tiles" } else { "Move Tiles" };
                    workspace.preview_map(label, lifted.put_down(to, as_copy));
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
        let Some((kit, target)) = super::aim(tiles, workspace) else {
            return;
        };
        match (&self, kit.region) {
            (Self::Outlining { .. }, Some(region)) => super::measure(region, &target, canvas),
            (_, None) => super::frame_pointer(&target, canvas),
            (_, Some(_)) => {}
        }
    }

    fn options(&mut self, _tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
        super::turn_buttons(workspace, ui);
    }
}

/// Flips or rotates the selected tiles about their middle.
pub(super) fn turn(kit: &mut Kit, workspace: &mut Workspace, turn: Turn) {
    let Some(mut lifted) = Lifted::new(kit, workspace) else {
        return;
    };
    let corner = lifted.stamp.area_around([0, 0]);
    lifted.stamp = lifted.stamp.turned(turn);
    let to = lifted
        .stamp
        .area_around([lifted.from.x - corner.x, lifted.from.y - corner.y]);
    workspace.edit_map("Turn Tiles", lifted.put_down(to, false));
    kit.region = Some(to);
}

/// Select All, Copy and Delete, for every tile tool. Gives false if there are no cells to act on.
pub(super) fn carry_out(command: Command, kit: &mut Kit, workspace: &mut Workspace) -> bool {
    let Some(target) = Target::find(kit, workspace) else {
        return false;
    };
    match (command, kit.region) {
        (Command::SelectAll, _) => {
            let is_infinite = workspace
                .level()
                .is_some_and(|level| level.map().header().infinite);
            let all = if is_infinite {
                target.used_part(target.extent)
            } else {
                target.extent
            };
            kit.region = Some(all).filter(|all| cells::count(*all) > 0);
        }
        (Command::Copy, Some(region)) => {
            if is_manageable(cells::count(region), workspace)
                && let Some(level) = workspace.level()
            {
                workspace
                    .ctx()
                    .copy_text(clipboard::copy(&target.capture(region), level));
            }
        }
        (Command::Delete, Some(region)) => {
            if let Some(target) = Target::acquire(kit, workspace) {
                workspace.edit_map("Erase Tiles", [target.clear(region)]);
            }
        }
        _ => return false,
    }
    true
}
