//! A window with no graphics card: fills egui's triangles as one would, by pixel centres.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, Context, Painter, Pos2, RawInput, Rect, TextureId, pos2, vec2};
use image::{Rgba, RgbaImage};

pub struct Screen {
    ctx: Context,
    size: [u32; 2],
    density: f32,
    pub max_texture_side: usize,
    /// Whether what is translucent is drawn too, roughly.
    pub blends: bool,
    textures: HashMap<TextureId, Arc<ColorImage>>,
    /// How many the last frame had.
    pub triangles: usize,
    /// How many times an image has been sent to the card.
    pub uploads: usize,
}

impl Screen {
    /// `size` is in physical pixels.
    pub fn new(size: [u32; 2], density: f32) -> Self {
        let ctx = Context::default();
        ctx.set_fonts(egui::FontDefinitions::empty());
        Self {
            ctx,
            size,
            density,
            max_texture_side: 2048,
            blends: false,
            textures: HashMap::new(),
            triangles: 0,
            uploads: 0,
        }
    }

    /// How many images are on the card, beside the font's.
    pub fn live_images(&self) -> usize {
        self.ctx.tex_manager().read().num_allocated() - 1
    }

    pub fn frame(&mut self, mut paint: impl FnMut(&Painter, Rect)) -> RgbaImage {
        let [width, height] = self.size;
        let rect =
            Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32) / self.density);
        let mut input = RawInput {
            screen_rect: Some(rect),
            max_texture_side: Some(self.max_texture_side),
            ..RawInput::default()
        };
        input
            .viewports
            .entry(input.viewport_id)
            .or_default()
            .native_pixels_per_point = Some(self.density);
        let mut output = self.ctx.run_ui(input, |ui| paint(ui.painter(), rect));
        for (id, deltas) in &output.textures_delta.set {
            let ImageData::Color(image) = &deltas[0].image;
            assert!(image.width().max(image.height()) <= self.max_texture_side);
            self.textures
                .entry(*id)
                .or_insert_with(|| Arc::clone(image));
        }
        self.uploads += output.textures_delta.set.len();
        output.textures_delta.clear();
        let mut picture = RgbaImage::new(width, height);
        self.triangles = 0;
        for clipped in self.ctx.tessellate(output.shapes, self.density) {
            let Primitive::Mesh(mesh) = clipped.primitive else {
                continue;
            };
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                self.fill(
                    &mut picture,
                    clipped.clip_rect,
                    corners,
                    &self.textures[&mesh.texture_id],
                );
                self.triangles += 1;
            }
        }
        picture
    }

    /// Takes a triangle's colour from its first corner, and draws only what is opaque unless it `blends`.
    fn fill(
        &self,
        picture: &mut RgbaImage,
        clip: Rect,
        corners: [Vertex; 3],
        texture: &ColorImage,
    ) {
        let [a, b, c] = corners.map(|corner| corner.pos * self.density);
        let cross = |from: Pos2, to: Pos2, at: Pos2| {
            (to - from).x * (at - from).y - (to - from).y * (at - from).x
        };
        let area = Rect::from_points(&[a, b, c]).intersect(clip * self.density);
        for y in area.top().round() as u32..(area.bottom().round() as u32).min(picture.height()) {
            for x in area.left().round() as u32..(area.right().round() as u32).min(picture.width())
            {
                let at = pos2(x as f32 + 0.5, y as f32 + 0.5);
                let weights = [cross(b, c, at), cross(c, a, at), cross(a, b, at)]
                    .map(|part| part / cross(a, b, c));
                if weights.iter().all(|&weight| weight >= -1e-5) {
                    let uv = |axis: usize| {
                        (0..3)
                            .map(|i| corners[i].uv[axis] * weights[i])
                            .sum::<f32>()
                    };
                    let [u, v] = [0, 1].map(|axis| {
                        ((uv(axis) * texture.resolution()[axis] as f32) as usize)
                            .min(texture.resolution()[axis] - 1)
                    });
                    let color: Color32 =
                        texture.pixels()[v * texture.width() + u] * corners[0].color;
                    if color.is_opaque() {
                        picture[(x, y)] = Rgba(color.to_array());
                    } else if self.blends {
                        let [red, green, blue, _] = picture[(x, y)].0;
                        let below = Color32::from_rgb(red, green, blue);
                        picture[(x, y)] = Rgba(below.blend(color).to_array());
                    }
                }
            }
        }
    }
}

pub fn count(picture: &RgbaImage, color: [u8; 4]) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == color).count()
}
