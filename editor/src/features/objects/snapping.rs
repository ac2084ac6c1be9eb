//! Where dragged things land: on the grid, on whole pixels, or against other objects' edges.

use egui::Stroke;
use jumpline_level::document::ObjectKey;
use jumpline_level::level::{Bounds, Role};

use super::pick::REACH;
use crate::canvas::{Canvas, Pointer};
use crate::geometry::rounded;
use crate::workspace::Workspace;
use crate::{Point, theme};

/// Objects further away than this, in points on the screen, do not attract.
const NEIGHBOURHOOD: f64 = 240.0;

/// A snapped point or offset, with the edges that it snapped to.
#[derive(Clone, Copy, Default)]
pub(super) struct Snapped {
    pub(super) value: Point,
    /// The x of an upright edge, and the y of a level one.
    edges: [Option<f64>; 2],
}

impl Snapped {
    pub(super) fn draw_guides(&self, canvas: &Canvas<'_>) {
        let stroke = Stroke::new(1.0, theme::VIOLET.gamma_multiply(0.7));
        if let Some(x) = self.edges[0] {
            canvas
                .painter
                .vline(canvas.to_screen([x, 0.0]).x, canvas.rect.y_range(), stroke);
        }
        if let Some(y) = self.edges[1] {
            canvas
                .painter
                .hline(canvas.rect.x_range(), canvas.to_screen([0.0, y]).y, stroke);
        }
    }
}

/// Snaps a point. `moving` says which objects must not attract it.
pub(super) fn snap_point(
    workspace: &Workspace,
    pointer: &Pointer,
    point: Point,
    moving: impl Fn(ObjectKey) -> bool,
) -> Snapped {
    let plain = workspace.snap(point, pointer.modifiers);
    attract(
        workspace,
        pointer,
        Bounds {
            min: point,
            max: point,
        },
        point,
        plain,
        moving,
    )
}

/// Snaps the offset by which `bounds` is dragged. It may keep its place within a cell, so that
/// what is off the grid does not jump at the first touch, or line up with the grid.
pub(super) fn snap_offset(
    workspace: &Workspace,
    pointer: &Pointer,
    bounds: Bounds,
    offset: Point,
    moving: impl Fn(ObjectKey) -> bool,
) -> Snapped {
    let dragged = bounds.translated(offset);
    let whole_steps = workspace.snap(offset, pointer.modifiers);
    let corner = workspace.snap(dragged.min, pointer.modifiers);
    let plain = [0, 1].map(|axis| {
        let lined_up = corner[axis] - bounds.min[axis];
        let is_nearer = (lined_up - offset[axis]).abs() < (whole_steps[axis] - offset[axis]).abs();
        if is_nearer {
            lined_up
        } else {
            whole_steps[axis]
        }
    });
    attract(workspace, pointer, dragged, offset, plain, moving)
}

/// Takes `plain`, unless a small change to `raw` would put an edge of `dragged` on a neighbour's.
fn attract(
    workspace: &Workspace,
    pointer: &Pointer,
    dragged: Bounds,
    raw: Point,
    plain: Point,
    moving: impl Fn(ObjectKey) -> bool,
) -> Snapped {
    let mut snapped = Snapped {
        value: plain,
        edges: [None; 2],
    };
    let wanted = workspace.preferences.snap_to_edges && !pointer.modifiers.command;
    if let Some(level) = workspace.level().filter(|_| wanted) {
        let reach = REACH / pointer.zoom;
        let on_grid = workspace
            .snap_step(pointer.modifiers)
            .is_some_and(|step| step[0] > 1.0);
        let mut best = [0, 1].map(|axis| {
            if on_grid {
                reach.min((plain[axis] - raw[axis]).abs())
            } else {
                reach
            }
        });
        let radius = (NEIGHBOURHOOD / pointer.zoom).min(16.0 * level.tile_size()[0]);
        for neighbour in level.objects_in(dragged.expanded(radius)) {
            let shown = level
                .layer(neighbour.layer)
                .is_some_and(|layer| layer.visible);
            if !shown
                || moving(neighbour.key)
                || matches!(neighbour.role, Role::Path | Role::Sign | Role::Coin)
            {
                continue;
            }
            for (axis, best) in best.iter_mut().enumerate() {
                for edge in [neighbour.bounds.min[axis], neighbour.bounds.max[axis]] {
                    for gap in [edge - dragged.min[axis], edge - dragged.max[axis]] {
                        if gap.abs() < *best {
                            *best = gap.abs();
                            snapped.value[axis] = raw[axis] + gap;
                            snapped.edges[axis] = Some(edge);
                        }
                    }
                }
            }
        }
    }
    Snapped {
        value: rounded(snapped.value),
        ..snapped
    }
}
