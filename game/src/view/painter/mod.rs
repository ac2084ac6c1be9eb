//! Turns a draw list into egui's shapes.
//!
//! Sprites and rectangles become meshes, which egui does not feather, so tiles meet with no seam.

mod label;
mod polygon;
mod textures;

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2};

pub(super) use self::textures::{PreparedImage, Textures};
use crate::draw::{
    Block, Circle, Color, Depth, DrawList, Item, Pen, Pixel, Rasterizer, Sprite, Texture, Viewport,
};

/// A colour of the draw list, for egui.
pub(crate) fn color32(color: Color) -> Color32 {
    let [red, green, blue, alpha] = color.premultiplied();
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

/// Converts a list's screen pixels to a window's points.
#[derive(Clone, Copy)]
struct Placement {
    corner: Pos2,
    /// The size of a screen pixel, in points.
    pixel: f32,
}

/// A room's scenery ends at its edge, but the player and their dust may reach over it.
#[derive(Clone, Copy)]
pub(super) struct Painters<'a> {
    pub(super) scenery: &'a Painter,
    pub(super) actors: &'a Painter,
}

/// Paints `list` into `window`, which has its top left at `corner`. The list may be for a
/// [coarser](Viewport::coarser) picture.
pub(super) fn paint(
    painters: Painters,
    corner: Pos2,
    window: Viewport,
    list: &DrawList,
    textures: &mut Textures,
    rasterizer: &mut Rasterizer,
) {
    let (own, point) = (list.viewport(), painters.actors.pixels_per_point().recip());
    let place = Placement {
        corner: corner + Vec2::from(window.to_screen(own.area().min)).round() * point,
        pixel: (window.zoom() / own.zoom()) as f32 * point,
    };
    let (flattened, count) = flatten(list, rasterizer).unzip();
    let flattened = flattened.iter().map(|item| (Depth::Map, item));
    let mut shapes = Vec::new();
    for (depth, item) in flattened.chain(list.items_by_depth().skip(count.unwrap_or(0))) {
        let painter = match depth {
            Depth::Backdrop | Depth::Map | Depth::Foreground => painters.scenery,
            Depth::Actors | Depth::Effects | Depth::Overlay => painters.actors,
        };
        match item {
            Item::Sprites(texture, sprites) => {
                textures.add_sprites(painter.ctx(), texture, sprites, place, &mut shapes);
            }
            Item::Blocks(blocks) => shapes.push(blocks_mesh(blocks, place)),
            Item::Polygon(points, color) => {
                polygon::add(place.all(points), color32(*color), place.pixel, &mut shapes);
            }
            Item::Line(points, pen) => {
                shapes.push(Shape::line(place.all(points), place.stroke(*pen)))
            }
            Item::Disc(Circle { center, radius }, color) => {
                shapes.push(Shape::circle_filled(
                    place.at(*center),
                    radius * place.pixel,
                    color32(*color),
                ));
            }
            Item::Ring(Circle { center, radius }, pen) => {
                // egui strokes a circle on its outside.
                let radius = (radius - pen.width / 2.0).max(0.0) * place.pixel;
                shapes.push(Shape::circle_stroke(
                    place.at(*center),
                    radius,
                    place.stroke(*pen),
                ));
            }
            Item::Glow(circle, colors) => shapes.push(glow_mesh(*circle, *colors, place)),
            Item::Label(origin, text, plate) => {
                let zoom = list.viewport().zoom() as f32 * place.pixel;
                label::add(painter, place.at(*origin), text, *plate, zoom, &mut shapes);
            }
            Item::Blend(_) => {}
        }
        painter.extend(shapes.drain(..));
    }
}

/// egui can only lay one colour over another. So this paints all up to the last blended layer
/// into one sprite, and says how many items that stands for.
fn flatten(list: &DrawList, rasterizer: &mut Rasterizer) -> Option<(Item, usize)> {
    let blends = (1..).zip(list.items());
    let (count, _) = blends
        .filter(|(_, item)| matches!(item, Item::Blend(_)))
        .last()?;
    let size @ [width, height] = list.viewport().size().map(|side| side.max(1));
    let [right, bottom] = size.map(|side| side as f32);
    let sprite = Sprite {
        corners: [[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom]],
        source: [0, 0, width, height],
        tint: Color::WHITE,
    };
    let image = rasterizer.image(list.items().take(count), size);
    Some((Item::Sprites(Texture::made(image), vec![sprite]), count))
}

impl Placement {
    #[inline]
    fn at(self, [x, y]: Pixel) -> Pos2 {
        Pos2::new(
            self.corner.x + x * self.pixel,
            self.corner.y + y * self.pixel,
        )
    }

    fn all(self, pixels: &[Pixel]) -> Vec<Pos2> {
        pixels.iter().map(|&pixel| self.at(pixel)).collect()
    }

    fn stroke(self, pen: Pen) -> Stroke {
        Stroke::new(pen.width * self.pixel, color32(pen.color))
    }
}

fn blocks_mesh(blocks: &[Block], place: Placement) -> Shape {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(blocks.len() * 4);
    mesh.reserve_triangles(blocks.len() * 2);
    for block in blocks {
        let rect = Rect::from_min_max(place.at(block.min), place.at(block.max));
        mesh.add_colored_rect(rect, color32(block.color));
    }
    Shape::mesh(mesh)
}

fn glow_mesh(circle: Circle, [inner, outer]: [Color; 2], place: Placement) -> Shape {
    let sides = (circle.radius.sqrt() * 5.0).clamp(8.0, 96.0) as u32;
    let (center, radius) = (place.at(circle.center), circle.radius * place.pixel);
    let mut mesh = Mesh::default();
    mesh.colored_vertex(center, color32(inner));
    for side in 0..sides {
        let outwards = Vec2::angled(side as f32 / sides as f32 * TAU);
        mesh.colored_vertex(center + outwards * radius, color32(outer));
        mesh.add_triangle(0, side + 1, (side + 1) % sides + 1);
    }
    Shape::mesh(mesh)
}
