//! Some ground, painted as the terrain would paint it.

use std::collections::BTreeMap;

use egui::{Color32, Rect, Sense, Ui, WidgetInfo, vec2};
use jumpline_level::document::CellRect;

use super::NewTerrain;
use crate::features::tiles::cells::Cell;
use crate::features::tiles::terrain::{self, Member, WangSet, Want, marks};
use crate::theme;

/// A block with a hole, steps, a pillar, a ledge and a lone cell.
const SAMPLE: [&str; 7] = [
    "................",
    ".#####....###.#.",
    ".#####..........",
    ".##.####...#....",
    ".#######...#.##.",
    ".##############.",
    ".##############.",
];
const PLATFORMS: [&str; 5] = [
    "..........",
    ".#####..#.",
    "..........",
    "...##.###.",
    "..........",
];

impl NewTerrain {
    pub(super) fn sample(&mut self, ui: &mut Ui) {
        let sets = self.slot().tileset.terrains();
        let mut members =
            (self.target).map_or_else(BTreeMap::new, |it| terrain::members(&sets[it.set.index]));
        members.extend(self.members());
        let set = WangSet::new(self.slot(), self.kind(), members, self.flips);
        let rows: &[&str] = if self.template.is_platform() && self.target.is_none() {
            &PLATFORMS
        } else {
            &SAMPLE
        };
        let area = CellRect::new(
            [0, 0],
            [rows[0].len(), rows.len()].map(|count| count as u32),
        );
        let is_ground = |cell @ [x, y]: Cell| {
            area.contains(cell) && rows[y as usize].as_bytes()[x as usize] == b'#'
        };

        let room = vec2(ui.available_width(), 170.0);
        let step = self.step(room, [area.width, area.height + 1], 1.0);
        let (rect, response) = ui.allocate_exact_size(room, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, "Sample"));
        ui.painter().rect_filled(rect, theme::RADIUS, theme::VOID);
        let origin =
            (rect.center() - vec2(area.width as f32, area.height as f32) * step / 2.0).round();
        let terrain = self.target.map_or(1, |it| it.number);
        for cell @ [x, y] in area.cells().filter(|cell| is_ground(*cell)) {
            let joins = std::array::from_fn(|side| is_ground(marks::beyond(cell, side)));
            let marks = marks::joined(terrain, joins);
            let gid = set.pick(Want::Joined(Member { terrain, marks }), cell);
            let place = Rect::from_min_size(origin + vec2(x as f32, y as f32) * step, step);
            if let Some(gid) = gid {
                self.view
                    .paint_tile(ui.painter(), place, &self.level, gid, Color32::WHITE);
            }
        }
    }
}
