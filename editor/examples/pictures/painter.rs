//! Stands in for the graphics card: fills egui's triangles into an image.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use egui::epaint::{ClippedShape, ImageData, Primitive, Vertex};
use egui::{Color32, Context, Rect, TextureFilter, TextureId, TexturesDelta};
use egui_kittest::TestRenderer;

/// Clones share their textures, so one can stay outside the harness that feeds them.
#[derive(Clone, Default)]
pub struct Painter(Rc<RefCell<HashMap<TextureId, Texture>>>);

struct Texture {
    size: [usize; 2],
    pixels: Vec<Color32>,
    is_smooth: bool,
}

/// The pixels of a part of the window.
struct Target {
    area: Rect,
    rgb: Vec<u8>,
}

impl TestRenderer for Painter {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut textures = self.0.borrow_mut();
        for (id, changes) in &delta.set {
            for change in changes {
                let ImageData::Color(image) = &change.image;
                if let Some(([x, y], texture)) = change.pos.zip(textures.get_mut(id)) {
                    for (row, pixels) in image.pixels().chunks(image.width()).enumerate() {
                        let start = (y + row) * texture.size[0] + x;
                        texture.pixels[start..][..pixels.len()].copy_from_slice(pixels);
                    }
                } else {
                    let texture = Texture {
                        size: image.resolution(),
                        pixels: image.pixels().to_vec(),
                        is_smooth: change.options.magnification == TextureFilter::Linear,
                    };
                    textures.insert(*id, texture);
                }
            }
        }
        delta.clear();
    }
}

impl Painter {
    /// What `shapes` put in `area`, as a PPM file.
    pub fn paint(&self, ctx: &Context, shapes: Vec<ClippedShape>, area: Rect) -> Vec<u8> {
        let [width, height] = [area.width(), area.height()].map(|side| side as usize);
        let rgb = vec![0; 3 * width * height];
        let (mut target, textures) = (Target { area, rgb }, self.0.borrow());
        for clipped in ctx.tessellate(shapes, 1.0) {
            if let Primitive::Mesh(mesh) = clipped.primitive {
                for triangle in mesh.triangles() {
                    let corners = triangle.map(|index| mesh.vertices[index as usize]);
                    target.fill(corners, clipped.clip_rect, &textures[&mesh.texture_id]);
                }
            }
        }
        [
            format!("P6 {width} {height} 255\n").into_bytes(),
            target.rgb,
        ]
        .concat()
    }
}

impl Target {
    /// Blends in each pixel whose centre is inside, a row at a time.
    fn fill(&mut self, mut corners: [Vertex; 3], clip: Rect, texture: &Texture) {
        corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
        let [top, middle, bottom] = corners.map(|it| it.pos);
        let clip = clip.intersect(self.area);
        let span = |from: f32, to: f32| (from - 0.5).ceil() as usize..(to - 0.5).ceil() as usize;
        let is_flat = corners.iter().all(|it| it.color == corners[0].color);
        for y in span(top.y.max(clip.top()), bottom.y.min(clip.bottom())) {
            let centre = y as f32 + 0.5;
            let short = if centre < middle.y { 0 } else { 1 };
            let mut ends = [(0, 2), (short, short + 1)]
                .map(|(from, to)| on_edge(corners[from], corners[to], centre));
            ends.sort_by(|a, b| a[0].total_cmp(&b[0]));
            let [left, right] = ends;
            let row = (y - self.area.top() as usize) * self.area.width() as usize;
            let first_column = self.area.left() as usize;
            for x in span(left[0].max(clip.left()), right[0].min(clip.right())) {
                let along = (x as f32 + 0.5 - left[0]) / (right[0] - left[0]);
                let value = |index: usize| left[index] + (right[index] - left[index]) * along;
                let texel = texture.at(value(1), value(2));
                if texel.a() == 0 {
                    continue;
                }
                let tint = match is_flat {
                    true => corners[0].color,
                    false => color([3, 4, 5, 6].map(value)),
                };
                let [red, green, blue, alpha] = (texel * tint).to_array();
                let start = 3 * (row + x - first_column);
                let over = |below: u8, own: u8| {
                    own.saturating_add(((below as u16 * (255 - alpha as u16) + 127) / 255) as u8)
                };
                let pixel = &mut self.rgb[start..start + 3];
                pixel[0] = over(pixel[0], red);
                pixel[1] = over(pixel[1], green);
                pixel[2] = over(pixel[2], blue);
            }
        }
    }
}

/// The x, u, v, red, green, blue and alpha of the point of an edge that is at `y`.
fn on_edge(from: Vertex, to: Vertex, y: f32) -> [f32; 7] {
    let along = (y - from.pos.y) / (to.pos.y - from.pos.y);
    let [from, to] = [from, to].map(|it| {
        let [red, green, blue, alpha] = it.color.to_array().map(f32::from);
        [it.pos.x, it.uv.x, it.uv.y, red, green, blue, alpha]
    });
    std::array::from_fn(|index| from[index] + (to[index] - from[index]) * along)
}

fn color(channels: [f32; 4]) -> Color32 {
    let [red, green, blue, alpha] = channels.map(|it| it.round() as u8);
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

impl Texture {
    fn at(&self, u: f32, v: f32) -> Color32 {
        let [width, height] = self.size;
        let texel = |x: f32, y: f32| {
            self.pixels[(y as usize).min(height - 1) * width + (x as usize).min(width - 1)]
        };
        let (x, y) = (u * width as f32, v * height as f32);
        // Plain fills all use the font's white corner.
        if !self.is_smooth || x + y == 0.0 {
            return texel(x, y);
        }
        let (x, y) = (x - 0.5, y - 0.5);
        let across = |y| texel(x, y).lerp_to_gamma(texel(x + 1.0, y), x.fract().max(0.0));
        across(y).lerp_to_gamma(across(y + 1.0), y.fract().max(0.0))
    }
}
