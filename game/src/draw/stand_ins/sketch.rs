//! Draws in a thing's box, with its tint. Places are shares of the box, and radii and widths are
//! shares of its shorter side.

use jumpline_level::level::{Outline, Point};

use super::Thing;
use crate::draw::{Color, DrawList, palette};

impl Thing<'_> {
    /// Fills its whole box, unless that is empty.
    pub(super) fn cover(&self, list: &mut DrawList, color: Color) {
        if self.side() > 0.0 {
            list.rect(self.area, self.shade(color));
        }
    }

    /// Fills the part between its left, top, right and bottom.
    pub(super) fn rect(&self, list: &mut DrawList, part: [f64; 4], color: Color) {
        self.within(part).cover(list, color);
    }

    fn placed(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&[x, y]| self.at(x, y)).collect()
    }

    pub(super) fn polygon(&self, list: &mut DrawList, points: &[Point], color: Color) {
        list.polygon(&self.placed(points), self.shade(color));
    }

    pub(super) fn line(&self, list: &mut DrawList, points: &[Point], width: f64, color: Color) {
        list.line(&self.placed(points), width * self.side(), self.shade(color));
    }

    pub(super) fn disc(&self, list: &mut DrawList, [x, y]: Point, radius: f64, color: Color) {
        list.disc(self.at(x, y), radius * self.side(), self.shade(color));
    }

    pub(super) fn ring(
        &self,
        list: &mut DrawList,
        [x, y]: Point,
        radius: f64,
        width: f64,
        color: Color,
    ) {
        let side = self.side();
        list.ring(
            self.at(x, y),
            radius * side,
            width * side,
            self.shade(color),
        );
    }

    pub(super) fn glow(&self, list: &mut DrawList, [x, y]: Point, radius: f64, color: Color) {
        let color = self.shade(color);
        list.glow(self.at(x, y), radius * self.side(), color, color.faded(0.0));
    }

    /// The light around something that can be picked up.
    pub(super) fn halo(&self, list: &mut DrawList) {
        self.glow(list, [0.5; 2], 0.85, self.color.faded(0.3));
    }

    /// Draws its edge, `width` units thick.
    pub(super) fn frame(&self, list: &mut DrawList, width: f64, color: Color) {
        if self.is_upright() {
            // Any thinner than a pixel, and the far edges would be rounded out of the box.
            let pixel = 1.0 / (self.unit * list.viewport().zoom());
            let width = width.min(self.side() / self.unit / 4.0).max(pixel);
            for half in [self.turned_if(false), self.turned_if(true)] {
                half.top(width).cover(list, color);
                half.bottom(width).cover(list, color);
            }
        } else {
            let mut points = self.points();
            let is_closed = matches!(self.outline, Outline::Polygon(_));
            points.extend(points.first().copied().filter(|_| is_closed));
            list.line(&points, width * self.unit, self.shade(color));
        }
    }

    /// Fills its outline, lit from above.
    pub(super) fn block(&self, list: &mut DrawList, color: Color) {
        self.fill(list, color);
        self.frame(list, 1.0, color.mixed(palette::BACKGROUND, 0.35));
        if self.is_upright() {
            self.top(2.0).cover(list, color.mixed(Color::WHITE, 0.3));
            self.bottom(2.5)
                .cover(list, color.mixed(palette::BACKGROUND, 0.35));
        }
    }
}
