//! The usual collision shapes of a tile: slopes and half tiles.

use egui::accesskit::Role;
use egui::{Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};
use jumpline_level::document;
use jumpline_level::edit::{ObjectFields, TilesetEdit};
use jumpline_level::level::{Outline, Tile, TileShape};

use super::Bench;
use crate::ids::PanelId;
use crate::widgets::{self, field};
use crate::{Point, theme};

const LABEL: &str = "Set Tile Shape";

/// A floor or a ceiling whose surface is a straight line across the tile.
#[derive(Clone, Copy, PartialEq)]
struct Wedge {
    /// How thick it is at the left and at the right, as shares of the tile's height.
    sides: [f64; 2],
    hangs: bool,
}

const fn floor(left: f64, right: f64) -> Wedge {
    Wedge {
        sides: [left, right],
        hangs: false,
    }
}

const fn ceiling(left: f64, right: f64) -> Wedge {
    Wedge {
        sides: [left, right],
        hangs: true,
    }
}

const WHOLE: Wedge = floor(1.0, 1.0);
const PRESETS: [(&str, Wedge); 11] = [
    ("Whole tile", WHOLE),
    ("Slope up", floor(0.0, 1.0)),
    ("Slope down", floor(1.0, 0.0)),
    ("Gentle slope up, low half", floor(0.0, 0.5)),
    ("Gentle slope up, high half", floor(0.5, 1.0)),
    ("Gentle slope down, high half", floor(1.0, 0.5)),
    ("Gentle slope down, low half", floor(0.5, 0.0)),
    ("Bottom half", floor(0.5, 0.5)),
    ("Top half", ceiling(0.5, 0.5)),
    ("Ceiling slope down", ceiling(0.0, 1.0)),
    ("Ceiling slope up", ceiling(1.0, 0.0)),
];

impl Wedge {
    fn points(self, [width, height]: [f64; 2]) -> Vec<Point> {
        let y = |share: f64| match self.hangs {
            true => share * height,
            false => height - share * height,
        };
        let mut points = vec![
            [0.0, y(0.0)],
            [0.0, y(self.sides[0])],
            [width, y(self.sides[1])],
            [width, y(0.0)],
        ];
        points.dedup();
        points
    }

    /// The wedge that a tile collides as, if it is one.
    fn of(tile: &Tile) -> Option<Self> {
        let [shape] = tile.shapes() else {
            return tile.shapes().is_empty().then_some(WHOLE);
        };
        let (points, size) = (shape.outline.points(), tile.size());
        [false, true].into_iter().find_map(|hangs| {
            let share = |y: f64| match hangs {
                true => y / size[1],
                false => 1.0 - y / size[1],
            };
            let side = |x: f64| {
                points
                    .iter()
                    .filter(|point| point[0] == x)
                    .map(|point| share(point[1]))
                    .fold(0.0, f64::max)
            };
            let wedge = Self {
                sides: [side(0.0), side(size[0])],
                hangs,
            };
            let own = wedge.points(size);
            let is_own = |point: &Point| {
                own.iter()
                    .any(|own| own[0] == point[0] && (own[1] - point[1]).abs() < 0.01)
            };
            (own.len() == points.len() && points.iter().all(is_own)).then_some(wedge)
        })
    }

    fn given_to(self, tile: &Tile) -> TilesetEdit {
        let polygon = ObjectFields {
            shape: Some(document::Shape::Polygon(self.points(tile.size()))),
            ..ObjectFields::default()
        };
        TilesetEdit::SetTileShapes {
            tile: tile.id(),
            shapes: Vec::from_iter((self != WHOLE).then_some(polygon)),
        }
    }
}

impl Bench<'_> {
    pub(super) fn shapes(&mut self, ui: &mut Ui, tiles: &[Tile]) {
        let (current, height) = (Wedge::of(&tiles[0]), tiles[0].size()[1]);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            for (name, wedge) in PRESETS {
                if preset_button(ui, name, wedge, current == Some(wedge)) {
                    self.edit(LABEL, tiles.iter().map(|tile| wedge.given_to(tile)));
                }
            }
        });
        let draw = ui.button(format!(
            "{}  Draw Shapes",
            PanelId::TILE_SHAPES.icon.unicode()
        ));
        if draw.accessible_name("Draw Shapes").clicked() {
            self.workspace.layout.reveal(PanelId::TILE_SHAPES);
        }
        let Some(mut wedge) = current else {
            return widgets::note(
                ui,
                "This tile has shapes of its own. Choosing one above replaces them.",
            );
        };
        for (side, label) in ["Left height", "Right height"].into_iter().enumerate() {
            let mut pixels = wedge.sides[side] * height;
            let number = field(ui, label, |ui| {
                widgets::number(ui, &mut pixels, 0.0..=height, "px").accessible_name(label)
            });
            if number.changed() {
                wedge.sides[side] = pixels.round() / height;
                self.adjust(
                    &number,
                    LABEL,
                    tiles.iter().map(|tile| wedge.given_to(tile)),
                );
            }
        }
    }
}

fn preset_button(ui: &mut Ui, name: &str, wedge: Wedge, selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(34.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, name));
    let (ground, ink) = match (selected, response.hovered() || response.has_focus()) {
        (true, _) => (theme::SELECTED, theme::ACCENT),
        (false, true) => (theme::HOVERED, theme::TEXT),
        (false, false) => (theme::RAISED, theme::TEXT_DIM),
    };
    let tile = rect.shrink(7.0);
    ui.painter().rect_filled(rect, theme::RADIUS, ground);
    ui.painter().rect_filled(tile, 0, theme::BACKDROP);
    let points = wedge
        .points([1.0; 2])
        .into_iter()
        .map(|[x, y]| tile.lerp_inside([x as f32, y as f32]));
    ui.painter()
        .add(Shape::convex_polygon(points.collect(), ink, Stroke::NONE));
    response.on_hover_text(name).clicked()
}

pub(super) fn color_of(shape: &TileShape) -> Color32 {
    if shape.one_way {
        theme::CYAN
    } else {
        theme::WARNING
    }
}

/// Outlines a tile's shapes over its picture, which is as large as fits in `rect`.
pub(super) fn draw(ui: &Ui, rect: Rect, tile: &Tile) {
    let size = Vec2::from(tile.size().map(|side| side as f32));
    let scale = (rect.size() / size).min_elem();
    let on_screen = |[x, y]: Point| rect.center() + (vec2(x as f32, y as f32) - size / 2.0) * scale;
    for shape in tile.shapes() {
        let stroke = Stroke::new(1.5, color_of(shape));
        let points: Vec<Pos2> = shape.outline.points().into_iter().map(on_screen).collect();
        ui.painter().add(match shape.outline {
            Outline::Polyline(_) => Shape::line(points, stroke),
            _ => Shape::closed_line(points, stroke),
        });
    }
}
