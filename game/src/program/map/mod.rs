//! The pause menu's map of the rooms that were visited.

mod chart;
mod draw;
mod layout;

use egui::{Pos2, Rect, Vec2};

pub(super) use self::chart::Chart;
use super::ui::{SIZE, Steer};

/// The room that is kept free around the rooms.
const MARGIN: f32 = 20.0;
/// How far one press of a direction moves the map.
const PAN_STEP: f32 = 48.0;
/// The map opens with the player's room at least this large, along its longer side.
const READABLE_ROOM: f32 = 56.0;
/// It can be enlarged until that room is this large.
const LARGEST_ROOM: f32 = 280.0;
const ZOOM_STEP: f32 = 2.5;

/// A chart, and the part of it that is being looked at.
pub(super) struct WorldMap {
    chart: Chart,
    /// Where it was last drawn on the page.
    frame: Rect,
    /// The place on the chart that is in the middle.
    center: Pos2,
    /// Units of the page to a pixel of the world.
    scale: f32,
}

impl WorldMap {
    /// Shows all of the chart if that can be read, and otherwise the part around the player.
    pub(super) fn new(chart: Chart) -> Self {
        Self {
            frame: Rect::from_min_size(Pos2::ZERO, SIZE),
            center: chart.player,
            scale: READABLE_ROOM / chart.own_room().size().max_elem(),
            chart,
        }
    }

    pub(super) fn steer(&mut self, steer: Steer) {
        let way = match steer {
            Steer::Up => Vec2::UP,
            Steer::Down => Vec2::DOWN,
            Steer::Left => Vec2::LEFT,
            Steer::Right => Vec2::RIGHT,
            Steer::Confirm => return self.step_zoom(),
            Steer::Back => return,
        };
        self.look(self.center + way * PAN_STEP / self.scale, self.scale);
    }

    /// A chart of one or two rooms is shown whole at the largest scale.
    pub(super) fn can_zoom(&self) -> bool {
        let [whole, closest] = self.scales();
        whole < closest
    }

    /// From the whole chart in to the player, step by step, and from the closest out to the whole again.
    fn step_zoom(&mut self) {
        let [whole, closest] = self.scales();
        let center = if self.scale <= whole {
            self.chart.player
        } else {
            self.center
        };
        match self.scale < closest {
            true => self.look(center, self.scale * ZOOM_STEP),
            false => self.look(center, whole),
        }
    }

    /// The scale that shows everything, and the largest.
    fn scales(&self) -> [f32; 2] {
        let closest = LARGEST_ROOM / self.chart.own_room().size().max_elem();
        let whole = (self.frame.shrink(MARGIN).size() / self.chart.extent.size()).min_elem();
        [whole.min(closest), closest]
    }

    /// Goes as near to this view as it can without losing the chart.
    fn look(&mut self, center: Pos2, scale: f32) {
        let [whole, closest] = self.scales();
        self.scale = scale.max(whole).min(closest);
        let (extent, seen) = (
            self.chart.extent,
            self.frame.shrink(MARGIN).size() / self.scale,
        );
        let play = (extent.size() - seen).max(Vec2::ZERO);
        self.center = Rect::from_center_size(extent.center(), play).clamp(center);
    }

    /// Where a place on the chart is on the page.
    fn place(&self, at: Pos2) -> Pos2 {
        self.frame.center() + (at - self.center) * self.scale
    }

    fn area(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.place(rect.min), self.place(rect.max))
    }
}

#[cfg(test)]
impl WorldMap {
    /// The rooms that can be seen whole, where they are on the page.
    pub(super) fn rooms_shown(&self) -> Vec<Rect> {
        let rooms = self.chart.rooms.iter().map(|&room| self.area(room));
        rooms
            .filter(|area| self.frame.contains_rect(*area))
            .collect()
    }

    pub(super) fn chart(&self) -> &Chart {
        &self.chart
    }
}
