//! The Polygon and Path tools: click out an outline, point by point.

use egui::{Stroke, Ui};
use jumpline_level::document::Shape;
use jumpline_level::level::Level;
use jumpline_level::vocabulary::ONE_WAY;

use super::below;
use super::rectangle::draw_start;
use crate::canvas::{Canvas, Pointer};
use crate::features::objects::Objects;
use crate::features::objects::pick::{REACH, objects_at};
use crate::features::objects::snapping::snap_point;
use crate::geometry::{between, difference, distance, in_tiles};
use crate::object_edits::{NewObject, add_objects, can_move, paths};
use crate::tool::{Command, Tool};
use crate::workspace::Workspace;
use crate::{Point, theme};

#[derive(Clone, Copy, PartialEq)]
enum OutlineKind {
    Polygon { one_way: bool },
    Path,
}

pub(super) struct DrawOutline {
    kind: OutlineKind,
    points: Vec<Point>,
    /// Where the very first press has been dragged to. One drag makes a whole slope or path.
    dragged_to: Option<Point>,
}

impl DrawOutline {
    pub(super) fn polygon() -> Self {
        Self {
            kind: OutlineKind::Polygon { one_way: false },
            points: Vec::new(),
            dragged_to: None,
        }
    }

    pub(super) fn path() -> Self {
        Self {
            kind: OutlineKind::Path,
            ..Self::polygon()
        }
    }

    /// The outline that a drag from the first point to `end` stands for.
    fn dragged_outline(&self, end: Point) -> Vec<Point> {
        let start = self.points.first().copied().unwrap_or(end);
        let (high, low) = if start[1] < end[1] {
            (start, end)
        } else {
            (end, start)
        };
        match self.kind {
            OutlineKind::Polygon { .. } => vec![start, end, [high[0], low[1]]],
            OutlineKind::Path => vec![start, end],
        }
    }

    /// Adds the outline, unless it is too slight to be one.
    fn finish(&mut self, workspace: &mut Workspace) {
        let mut points = std::mem::take(&mut self.points);
        points.dedup();
        match self.kind {
            OutlineKind::Polygon { one_way } if has_area(&points) => {
                let mut solid = NewObject::through("solid", &Shape::Polygon(Vec::new()), &points);
                if one_way {
                    solid = solid.with(ONE_WAY.with(true));
                }
                add_objects(workspace, "Draw polygon", [solid]);
            }
            OutlineKind::Polygon { .. } => workspace
                .notices
                .info("A polygon needs three corners that are not in a line."),
            OutlineKind::Path if points.len() >= 2 => paths::add_path(workspace, &points),
            OutlineKind::Path => {}
        }
    }
}

fn has_area(points: &[Point]) -> bool {
    points.windows(3).any(|corner| {
        let (a, b) = (
            difference(corner[1], corner[0]),
            difference(corner[2], corner[1]),
        );
        a[0] * b[1] != a[1] * b[0]
    })
}

/// A path that starts on something that can move is for that, whatever was selected.
fn select_mover_at(workspace: &mut Workspace, pointer: &Pointer) {
    let Some(tab) = workspace.tab_mut() else {
        return;
    };
    let under = objects_at(tab, pointer.at, pointer.zoom);
    let mover = under
        .into_iter()
        .find(|&key| tab.level().object(key).is_some_and(can_move));
    if let Some(mover) = mover.filter(|&key| !tab.selection.contains(key)) {
        tab.selection.set([mover]);
    }
}

impl Tool<Objects> for DrawOutline {
    fn hint(&self, _objects: &Objects, _workspace: &Workspace) -> &'static str {
        match (self.kind, self.points.is_empty()) {
            _ if self.dragged_to.is_some() => {
                "Release to keep it  ·  Ctrl inverts snapping  ·  Esc cancels"
            }
            (OutlineKind::Polygon { .. }, true) => {
                "Drag to draw a slope, or click each corner of a polygon"
            }
            (OutlineKind::Path, true) => {
                "Start on a solid, a hazard or an enemy, then drag or click out where it goes"
            }
            (_, false) => {
                "Click the next point  ·  Enter or a double click finishes  ·  Backspace takes one back  ·  Esc cancels"
            }
        }
    }

    fn press(&mut self, _objects: &mut Objects, workspace: &mut Workspace, pointer: &Pointer) {
        let closes = self.kind != OutlineKind::Path
            && self.points.len() >= 3
            && distance(self.points[0], pointer.at) * pointer.zoom <= REACH * 1.5;
        if closes || (pointer.double && self.points.len() >= 2) {
            return self.finish(workspace);
        }
        if self.kind == OutlineKind::Path && self.points.is_empty() {
            select_mover_at(workspace, pointer);
        }
        self.points
            .push(snap_point(workspace, pointer, pointer.at, |_| false).value);
        self.points.dedup();
    }

    fn drag(&mut self, _objects: &mut Objects, workspace: &mut Workspace, pointer: &Pointer) {
        let at = snap_point(workspace, pointer, pointer.at, |_| false).value;
        match &mut self.points[..] {
            _ if !pointer.moved => {}
            [first] => self.dragged_to = Some(at).filter(|at| at != first),
            [.., last] => *last = at,
            [] => {}
        }
    }

    fn release(&mut self, _objects: &mut Objects, workspace: &mut Workspace, _pointer: &Pointer) {
        if let Some(end) = self.dragged_to.take() {
            self.points = self.dragged_outline(end);
            self.finish(workspace);
        }
    }

    fn cancel(&mut self, _objects: &mut Objects, _workspace: &mut Workspace) -> bool {
        self.dragged_to = None;
        !std::mem::take(&mut self.points).is_empty()
    }

    fn command(
        &mut self,
        _objects: &mut Objects,
        workspace: &mut Workspace,
        command: Command,
    ) -> bool {
        match command {
            Command::Delete => self.points.pop().is_some(),
            Command::Confirm if !self.points.is_empty() => {
                self.finish(workspace);
                true
            }
            _ => false,
        }
    }

    fn overlay(&mut self, _objects: &Objects, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some(&last) = self.points.last() else {
            return draw_start(workspace, canvas);
        };
        let next = canvas
            .hovering()
            .map(|pointer| snap_point(workspace, &pointer, pointer.at, |_| false));
        let outline = match self.dragged_to {
            Some(end) => self.dragged_outline(end),
            None => self
                .points
                .iter()
                .copied()
                .chain(next.map(|next| next.value))
                .collect(),
        };
        let color = if self.kind == OutlineKind::Path {
            theme::VIOLET
        } else {
            theme::ACCENT
        };
        canvas.line(&outline, Stroke::new(2.0, color));
        if let (OutlineKind::Polygon { .. }, &[first, _, .., end]) = (self.kind, &outline[..]) {
            canvas.dashed(&[end, first], Stroke::new(1.5, color));
        }
        self.points.iter().for_each(|&point| canvas.handle(point));
        if let Some(next) = next.filter(|next| next.value != last) {
            next.draw_guides(canvas);
            let ([across, down], tile) = (
                difference(next.value, last).map(f64::abs),
                workspace.level().map_or([1.0; 2], Level::tile_size),
            );
            let mut text = in_tiles([across, down], tile, " × ");
            if self.kind != OutlineKind::Path && across.min(down) > 0.0 {
                text += &format!("   {:.0}°", down.atan2(across).to_degrees());
            }
            canvas.tag(below(canvas, between(last, next.value)), text);
        }
    }

    fn spans_rooms(&self) -> bool {
        !self.points.is_empty()
    }

    fn options(&mut self, _objects: &mut Objects, _workspace: &mut Workspace, ui: &mut Ui) {
        if let OutlineKind::Polygon { one_way } = &mut self.kind {
            ui.checkbox(one_way, "Draw one-way");
        }
    }
}
