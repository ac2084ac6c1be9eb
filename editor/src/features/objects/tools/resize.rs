//! Resizing the selection by an edge or a corner of its box.

use std::sync::Arc;

use egui::CursorIcon;
use jumpline_level::document::ObjectKey;
use jumpline_level::edit::{MapEdit, ObjectFields};
use jumpline_level::level::{Bounds, Level, Outline, ResolvedObject};

use crate::Point;
use crate::canvas::Canvas;
use crate::features::objects::arrange::moving;
use crate::features::objects::counted;
use crate::features::objects::pick::REACH;
use crate::geometry::{Axes, difference, points_of, rounded, size_of, with_points};
use crate::workspace::{Tab, Workspace};

/// The box that handles sit on: one object's own, turned with it, or the box around several.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    axes: Axes,
    bounds: Bounds,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Low,
    High,
}

/// The side that is held on each axis: one for an edge, and both for a corner.
#[derive(Clone, Copy)]
pub(super) struct Grip([Option<Side>; 2]);

impl Grip {
    pub(super) fn is_corner(self) -> bool {
        !self.0.contains(&None)
    }

    pub(super) fn cursor(self) -> CursorIcon {
        match self.0 {
            [_, None] => CursorIcon::ResizeHorizontal,
            [None, _] => CursorIcon::ResizeVertical,
            [x, y] if x == y => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        }
    }
}

impl Frame {
    /// A lone point has no size, and a lone polygon is shaped by its points, so neither has a frame.
    /// Nor have objects that a playtest has moved apart.
    pub(super) fn of(tab: &Tab) -> Option<Self> {
        tab.selection_displacement()?;
        if tab.selection.len() != 1 {
            return Some(Self {
                axes: Axes::default(),
                bounds: tab.selection_bounds()?,
            });
        }
        let object = tab.selected().next()?;
        let has_box =
            points_of(&object.shape).is_none() && !matches!(object.outline, Outline::Point(_));
        has_box.then(|| Self {
            axes: Axes::of(object),
            bounds: object.local_box(),
        })
    }

    /// The edge or corner at a point. The middle of even a thin object is left for moving it.
    pub(super) fn grip_at(self, point: Point, zoom: f64) -> Option<Grip> {
        let (local, reach) = (self.axes.to_local(point), REACH / zoom);
        let Bounds { min, max } = self.bounds;
        let sides = [0, 1].map(|axis| {
            let inside = reach.min((max[axis] - min[axis]) / 4.0);
            if local[axis] >= max[axis] - inside {
                Some(Side::High)
            } else {
                (local[axis] <= min[axis] + inside).then_some(Side::Low)
            }
        });
        (self.bounds.expanded(reach).contains(local) && sides != [None; 2]).then_some(Grip(sides))
    }

    pub(super) fn center(self) -> Point {
        self.axes.to_world(self.bounds.center())
    }

    /// The point that is this far above the middle of its top edge.
    pub(super) fn above(self, height: f64) -> Point {
        (self.axes).to_world([self.bounds.center()[0], self.bounds.min[1] - height])
    }

    pub(super) fn size(self) -> [f64; 2] {
        size_of(self.bounds)
    }

    pub(super) fn draw(self, canvas: &Canvas<'_>) {
        let Bounds { min, max } = self.bounds;
        let corners = [min, [max[0], min[1]], max, [min[0], max[1]], min]
            .map(|corner| self.axes.to_world(corner));
        canvas.line(
            &corners,
            egui::Stroke::new(1.0, crate::theme::ACCENT.gamma_multiply(0.6)),
        );
        // Handles would bury something this small.
        let on_screen = self.size().map(|side| side * canvas.camera.zoom);
        if on_screen[0].max(on_screen[1]) >= 14.0 {
            corners[1..]
                .iter()
                .for_each(|&corner| canvas.handle(corner));
        }
    }
}

/// A resize in progress, which remembers everything as it was at the press.
#[derive(Clone)]
pub(super) struct Resize {
    frame: Frame,
    pub(super) grip: Grip,
    level: Level,
    keys: Arc<[ObjectKey]>,
}

impl Resize {
    pub(super) fn begin(tab: &Tab, frame: Frame, grip: Grip) -> Self {
        Self {
            frame,
            grip,
            level: tab.level().clone(),
            keys: tab.selection.iter().collect(),
        }
    }

    /// Brings the held sides to `point`, and gives the new frame.
    pub(super) fn follow(
        &self,
        workspace: &mut Workspace,
        point: Point,
        keeps_shape: bool,
    ) -> Frame {
        let (old, local) = (self.frame.bounds, self.frame.axes.to_local(point));
        let mut new = old;
        for (axis, side) in self.grip.0.into_iter().enumerate() {
            match side {
                Some(Side::Low) => new.min[axis] = local[axis].min(old.max[axis] - 1.0),
                Some(Side::High) => new.max[axis] = local[axis].max(old.min[axis] + 1.0),
                None => {}
            }
        }
        let (was, is) = (size_of(old), size_of(new));
        if keeps_shape && self.grip.is_corner() && !was.contains(&0.0) {
            let factor = f64::max(is[0] / was[0], is[1] / was[1]);
            for (axis, side) in self.grip.0.into_iter().enumerate() {
                match side {
                    Some(Side::Low) => new.min[axis] = old.max[axis] - was[axis] * factor,
                    _ => new.max[axis] = old.min[axis] + was[axis] * factor,
                }
            }
        }
        let resize = self.clone();
        let edits = move || {
            let objects = resize
                .keys
                .iter()
                .filter_map(|&key| resize.level.object(key));
            objects
                .flat_map(|object| resize.fitting(object, new))
                .collect()
        };
        workspace.preview_objects(counted("Resize", workspace), self.keys.len(), edits);
        Frame {
            bounds: new,
            ..self.frame
        }
    }

    fn fitting(&self, object: &ResolvedObject, new: Bounds) -> impl Iterator<Item = MapEdit> {
        let Frame { axes, bounds: old } = self.frame;
        let (was, is) = (size_of(old), size_of(new));
        let scale = [0, 1].map(|axis| {
            if was[axis] > 0.0 {
                is[axis] / was[axis]
            } else {
                1.0
            }
        });
        let scaled = |point: Point| [0, 1].map(|axis| point[axis] * scale[axis]);
        let within = scaled(difference(axes.to_local(object.position), old.min));
        let exact = axes.to_world([0, 1].map(|axis| new.min[axis] + within[axis]));
        // Edges are rounded, not sizes, so that neighbours which share one still do.
        let is_alone = self.keys.len() == 1;
        let is_rounded = self.grip.0.map(|side| side.is_some() && !is_alone);
        let position = [0, 1].map(|axis| match is_rounded[axis] {
            true => exact[axis].round(),
            false => exact[axis],
        });

        let mut fields = ObjectFields::default();
        if let Some(points) = points_of(&object.shape) {
            fields.shape = Some(with_points(
                &object.shape,
                points.iter().copied().map(scaled),
            ));
        } else if !matches!(object.outline, Outline::Point(_)) {
            let side = |axis: usize| match scaled(object.size)[axis] {
                _ if is_alone => is[axis],
                side if side == 0.0 || !is_rounded[axis] => side,
                side => ((exact[axis] + side).round() - position[axis]).max(1.0),
            };
            let size = [0, 1].map(side);
            [fields.width, fields.height] = rounded(size).map(Some);
        }
        let resize = MapEdit::SetObject {
            object: object.key.into(),
            fields,
        };
        [
            moving(object.key, difference(position, object.position)),
            resize,
        ]
        .into_iter()
    }
}
