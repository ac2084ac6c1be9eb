//! A piece of ground with a rule applied to it, by the engine that will apply it to the level.

use egui::{Color32, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};
use jumpline_game::view::LevelView;
use jumpline_level::Error;
use jumpline_level::automap::{Rules, Scope};
use jumpline_level::document::{CellRect, Gid, Map};
use jumpline_level::edit::MapEdit;
use jumpline_level::level::Level;

use super::palette::Palette;
use super::sketch::{Cell, Demand, SIDE, Sketch};
use crate::{Point, theme};

const SIZE: [u32; 2] = [36, 8];
/// Stands to the right of the rule's own pattern.
const SAMPLE: [&str; SIZE[1] as usize] = [
    "                              ",
    "                   ######     ",
    "     #######       ######    #",
    "                             #",
    "                ##           #",
    "               ####        ###",
    "#########   ##################",
    "#########   ##################",
];

type Ground = Vec<(Cell, Gid)>;

pub(super) struct Preview {
    map: Map,
    /// Whether the ground is the level's own.
    pub is_of_level: bool,
}

/// The ground of the layer `name` that is nearest to `center`.
fn of_level(level: &Level, name: &str, center: Point) -> Option<Ground> {
    let (map, tile) = (level.map(), level.tile_size());
    let grid = map
        .all_layers()
        .filter(|it| it.name == name)
        .find_map(|it| it.tiles())?;
    let center = [0, 1].map(|axis| (center[axis] / tile[axis]) as i32);
    let away = |[x, y]: Cell| u64::from(x.abs_diff(center[0])) + u64::from(y.abs_diff(center[1]));
    let (position, chunk) = grid
        .chunks()
        .min_by_key(|(at, _)| away(at.origin().map(|it| it + 16)))?;
    let nearest = chunk
        .cells(position)
        .map(|(cell, _)| cell)
        .min_by_key(|cell| away(*cell))?;
    let size = [map.header().width, map.header().height];
    let [left, top] = [0, 1].map(|axis| {
        let start = nearest[axis] - SIZE[axis] as i32 / 2;
        match map.header().infinite {
            true => start,
            false => start.clamp(0, size[axis].saturating_sub(SIZE[axis]) as i32),
        }
    });
    let cells = CellRect::new([0; 2], SIZE).cells();
    Some(
        cells
            .map(|[x, y]| ([x, y], grid.get(left + x, top + y)))
            .collect(),
    )
}

/// Made-up ground of one tile, and the pattern itself, so that the rule has somewhere to match.
fn sample(sketch: &Sketch, tile: Gid) -> Ground {
    let hills = (0..).zip(SAMPLE).flat_map(|(y, row)| {
        let filled = (SIDE as i32 + 1..)
            .zip(row.chars())
            .filter(|(_, it)| *it == '#');
        filled.map(move |(x, _)| ([x, y], tile))
    });
    let pattern = sketch
        .pattern
        .iter()
        .filter_map(|(&[x, y], demand)| match demand {
            Demand::Filled | Demand::AnyBut(_) => Some(([x, y + 1], tile)),
            Demand::OneOf(tiles) => Some(([x, y + 1], *tiles.first()?)),
            Demand::Empty | Demand::NoneOf(_) => None,
        });
    hills.chain(pattern).collect()
}

impl Preview {
    /// On the level near `center` if the rule does something there, and otherwise on a sample.
    pub fn new(
        sketch: &Sketch,
        palette: &Palette,
        level: &Level,
        center: Point,
    ) -> Result<Self, Error> {
        let own = of_level(level, &sketch.input, center);
        let mut tiles = own.iter().flatten().map(|(_, gid)| *gid);
        let first = palette
            .level()
            .tilesets()
            .first()
            .map(|it| Gid(it.first_gid));
        let is_refused = |gid: &Gid| {
            let number = Gid(gid.number());
            (sketch.pattern.values())
                .any(|it| matches!(it, Demand::AnyBut(tiles) if tiles.contains(&number)))
        };
        let tile = tiles
            .rfind(|gid| !gid.is_empty() && !is_refused(gid))
            .or(first)
            .unwrap_or_default();
        if let Some(ground) = own {
            let (map, has_changed) = dressed(sketch, palette, ground)?;
            if has_changed || sketch.lack().is_some() {
                return Ok(Self {
                    map,
                    is_of_level: true,
                });
            }
        }
        let (map, _) = dressed(sketch, palette, sample(sketch, tile))?;
        Ok(Self {
            map,
            is_of_level: false,
        })
    }

    pub fn show(&self, ui: &mut Ui, view: &mut LevelView, palette: &Palette) {
        let [width, height] = palette.level().tile_size().map(|side| side as f32);
        let side = (ui.available_width() / SIZE[0] as f32).floor();
        let step = vec2(width, height) * (side / width.max(height));
        let (rect, response) =
            ui.allocate_exact_size(step * Vec2::from(SIZE.map(|it| it as f32)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, "Preview"));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, theme::BEHIND_ART);
        for ([x, y], gid) in self
            .map
            .layers()
            .iter()
            .filter_map(|it| it.tiles())
            .flat_map(|it| it.cells())
        {
            let cell = Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * step, step);
            view.paint_tile(&painter, cell, palette.level(), gid, Color32::WHITE);
        }
    }
}

/// A map of `ground` after the rule, and whether that did anything.
fn dressed(sketch: &Sketch, palette: &Palette, ground: Ground) -> Result<(Map, bool), Error> {
    let home = palette.level().path();
    let mut scratch = palette.scratch(palette.level().map().clone());
    let [right, bottom] = SIZE.map(|side| side as i32 - 1);
    scratch.apply(MapEdit::ResizeMap {
        left: 0,
        top: 0,
        right,
        bottom,
    })?;
    scratch.add_layer(&sketch.input, ground)?;
    let bare = scratch.map().clone();
    if sketch.lack().is_none() {
        let enabled = Sketch {
            is_disabled: false,
            ..sketch.clone()
        };
        let path = home.with_extension("rule.tmx");
        let rules = Rules::load(
            &scratch.documents_with(enabled.to_map(palette, &path)?),
            &path,
            home,
        );
        scratch.apply(MapEdit::Automap {
            rules,
            scope: Scope::Whole,
        })?;
    }
    Ok((scratch.map().clone(), !scratch.map().is_same(&bare)))
}
