//! Cuts a thing's box into the parts that a look draws in. Lengths are in the thing's units.

use jumpline_level::level::{Bounds, Role};

use super::Thing;
use crate::draw::DrawList;

impl Thing<'_> {
    fn with_area(&self, area: Bounds) -> Self {
        Self { area, ..*self }
    }

    /// Its shorter side, in pixels.
    pub(super) fn side(&self) -> f64 {
        self.area.width().min(self.area.height())
    }

    /// On its side, so that one drawing serves a tall thing and a wide one.
    pub(super) fn turned_if(&self, is_turned: bool) -> Self {
        Self { is_turned, ..*self }
    }

    /// The part between these shares of its box: left, top, right and bottom.
    pub(super) fn within(&self, [left, top, right, bottom]: [f64; 4]) -> Self {
        self.with_area(self.part([left, top], [right, bottom]))
    }

    /// The share of its height that `length` is, up to all of it.
    pub(super) fn share(&self, length: f64) -> f64 {
        let height = if self.is_turned {
            self.area.width()
        } else {
            self.area.height()
        };
        (length * self.unit / height).min(1.0)
    }

    pub(super) fn top(&self, length: f64) -> Self {
        self.within([0.0, 0.0, 1.0, self.share(length)])
    }

    pub(super) fn bottom(&self, length: f64) -> Self {
        self.within([0.0, 1.0 - self.share(length), 1.0, 1.0])
    }

    /// A strip across its middle.
    pub(super) fn band(&self, length: f64) -> Self {
        let half = self.share(length) / 2.0;
        self.within([0.0, 0.5 - half, 1.0, 0.5 + half])
    }

    pub(super) fn inset(&self, length: f64) -> Self {
        self.with_area(
            self.area
                .expanded(-(length * self.unit).min(self.side() / 4.0)),
        )
    }

    /// The part that a block fills. A one-way is thin, so that it looks as if it could be jumped through.
    pub(super) fn slab(&self) -> Self {
        match self.role == Role::OneWay && self.is_upright() {
            true => self.top(12.0),
            false => *self,
        }
    }

    /// A square in its middle, as large as fits but no larger than `length`.
    pub(super) fn emblem(&self, length: f64) -> Self {
        let (side, [x, y]) = (self.side().min(length * self.unit), self.area.center());
        self.with_area(Bounds::new(x - side / 2.0, y - side / 2.0, side, side))
    }

    /// An emblem that is among the corners of a slanted thing, and so not on a slope's edge.
    pub(super) fn badge(&self, length: f64) -> Self {
        let (emblem, corners) = (self.emblem(length), self.points());
        if self.is_upright() {
            return emblem;
        }
        let mean =
            |axis: usize| corners.iter().map(|it| it[axis]).sum::<f64>() / corners.len() as f64;
        let shift = [0, 1].map(|axis| mean(axis) - self.area.center()[axis]);
        self.with_area(emblem.area.translated(shift))
    }

    /// The largest square in its middle, bobbing in the air.
    pub(super) fn floating(&self) -> Self {
        let beat = self.moment.seconds() * 3.0 + self.area.min[0] / (self.unit * 50.0);
        let lift = self.moment.play().map_or(0.0, |_| beat.sin() * 0.07);
        self.emblem(f64::INFINITY)
            .within([0.0, lift, 1.0, 1.0 + lift])
    }

    /// The largest box that is `aspect` times as wide as high, and stands on the middle of its bottom.
    pub(super) fn standing(&self, aspect: f64) -> Self {
        let (height, [x, y]) = (
            self.area.height().min(self.area.width() / aspect),
            self.at(0.5, 1.0),
        );
        self.with_area(Bounds::new(
            x - height * aspect / 2.0,
            y - height,
            height * aspect,
            height,
        ))
    }

    /// The part of it that is inside `other`.
    pub(super) fn cropped(&self, other: &Self) -> Self {
        let Bounds { min, max } = other.area;
        let inside = |point: [f64; 2]| [0, 1].map(|axis| point[axis].max(min[axis]).min(max[axis]));
        self.with_area(Bounds::between(
            inside(self.area.min),
            inside(self.area.max),
        ))
    }

    /// From 0 where it begins to stick out of the side of `other`, to 1 well inside.
    pub(super) fn depth_in(&self, other: &Self) -> f32 {
        let x = self.area.center()[0];
        let depth = (x - other.area.min[0]).min(other.area.max[0] - x);
        ((depth / self.unit - 4.0) / 6.0) as f32
    }

    fn strip(&self, axis: usize, middle: f64, length: f64) -> Self {
        let mut area = self.area;
        (area.min[axis], area.max[axis]) = (middle - length / 2.0, middle + length / 2.0);
        self.with_area(area)
    }

    fn strips(&self, list: &DrawList, axis: usize, pitch: f64) -> Vec<Self> {
        let (middles, pitch) = self.marks(list, axis, pitch * self.unit);
        middles
            .into_iter()
            .map(|middle| self.strip(axis, middle, pitch))
            .collect()
    }

    /// Those in sight of its equal columns, each about `pitch` wide.
    pub(super) fn columns(&self, list: &DrawList, pitch: f64) -> Vec<Self> {
        self.strips(list, usize::from(self.is_turned), pitch)
    }

    pub(super) fn rows(&self, list: &DrawList, pitch: f64) -> Vec<Self> {
        self.strips(list, usize::from(!self.is_turned), pitch)
    }

    /// Those in sight of its rough squares. A slanted thing has only those that are wholly inside it.
    pub(super) fn tiles(&self, list: &DrawList, pitch: f64) -> Vec<Self> {
        let pitch = if self.is_upright() {
            pitch
        } else {
            pitch / 2.0
        };
        let is_inside = |tile: &Self| {
            let corners = tile.area.translated(self.shift.map(|it| -it)).corners();
            self.is_upright() || corners.iter().all(|&it| self.outline.contains(it, 0.01))
        };
        let rows = self.rows(list, pitch).into_iter();
        rows.flat_map(|row| row.columns(list, pitch))
            .filter(is_inside)
            .collect()
    }

    /// Columns that have moved `travel` pixels to the right, and so reach past its ends.
    pub(super) fn sliding(&self, list: &DrawList, pitch: f64, travel: f64) -> Vec<Self> {
        let (middles, pitch) = self.marks(list, 0, pitch * self.unit);
        let (before, slide) = (
            middles.first().map(|it| it - pitch),
            travel.rem_euclid(pitch),
        );
        (before.into_iter().chain(middles))
            .map(|middle| self.strip(0, middle + slide, pitch))
            .collect()
    }
}
