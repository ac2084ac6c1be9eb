//! Paints a draw list into pixels, with no window.

use image::RgbaImage;
use jumpline_level::document::BlendMode;
use tiny_skia::{
    FillRule, GradientStop, Paint, Path, PathBuilder, PixmapMut, RadialGradient, Shader,
    SpreadMode, Stroke, Transform,
};

use super::color::blend_as;
use super::lettering::Typesetter;
use super::{Block, Circle, Color, Item, Pen, Pixel, Sprite, Texels};

/// Paints items onto premultiplied pixels.
#[derive(Default)]
pub(crate) struct Rasterizer {
    typesetter: Typesetter,
    mode: BlendMode,
}

impl Rasterizer {
    /// A new image of these items alone.
    pub(crate) fn image<'a>(
        &mut self,
        items: impl Iterator<Item = &'a Item>,
        [width, height]: [u32; 2],
    ) -> RgbaImage {
        let mut image = RgbaImage::new(width, height);
        if let Some(mut target) = PixmapMut::from_bytes(&mut image, width, height) {
            items.for_each(|item| self.paint(item, &mut target));
        }
        image
    }

    pub(super) fn paint(&mut self, item: &Item, target: &mut PixmapMut) {
        match item {
            Item::Sprites(texture, sprites) => {
                if let Some(texels) = texture.texels() {
                    for sprite in sprites {
                        paint_sprite(target, texels, sprite, self.mode);
                    }
                }
            }
            Item::Blocks(blocks) => {
                for block in blocks {
                    paint_block(target, block, self.mode);
                }
            }
            Item::Polygon(points, color) => self.fill(target, through(points), flat(*color)),
            Item::Line(points, pen) => self.stroke(target, through(points), *pen),
            Item::Disc(circle, color) => self.fill(target, around(*circle), flat(*color)),
            Item::Ring(circle, pen) => self.stroke(target, around(*circle), *pen),
            Item::Glow(circle, colors) => {
                self.fill(target, around(*circle), radial(*circle, *colors));
            }
            Item::Label(origin, label, plate) => {
                for part in self.typesetter.items(*origin, label, *plate) {
                    self.paint(&part, target);
                }
            }
            Item::Blend(mode) => self.mode = *mode,
        }
    }

    fn brush(&self, shader: Shader<'static>) -> Paint<'static> {
        let blend_mode = match self.mode {
            BlendMode::Normal => tiny_skia::BlendMode::SourceOver,
            BlendMode::Add => tiny_skia::BlendMode::Plus,
            BlendMode::Multiply => tiny_skia::BlendMode::Multiply,
            BlendMode::Screen => tiny_skia::BlendMode::Screen,
        };
        Paint {
            shader,
            blend_mode,
            ..Paint::default()
        }
    }

    fn fill(&self, target: &mut PixmapMut, path: Option<Path>, shader: Shader<'static>) {
        if let Some(path) = path {
            let brush = self.brush(shader);
            target.fill_path(
                &path,
                &brush,
                FillRule::EvenOdd,
                Transform::identity(),
                None,
            );
        }
    }

    fn stroke(&self, target: &mut PixmapMut, path: Option<Path>, Pen { width, color }: Pen) {
        if let Some(path) = path {
            let stroke = Stroke {
                width,
                ..Stroke::default()
            };
            let brush = self.brush(flat(color));
            target.stroke_path(&path, &brush, &stroke, Transform::identity(), None);
        }
    }
}

fn paint_block(target: &mut PixmapMut, block: &Block, mode: BlendMode) {
    let size = [target.width(), target.height()].map(|side| side as usize);
    let [columns, rows] =
        [0, 1].map(|axis| block.min[axis] as usize..(block.max[axis] as usize).min(size[axis]));
    let (color, (pixels, _)) = (
        block.color.premultiplied(),
        target.data_mut().as_chunks_mut::<4>(),
    );
    for y in rows {
        columns
            .clone()
            .for_each(|x| blend_as(mode, &mut pixels[y * size[0] + x], color));
    }
}

/// Gives each pixel the texel under its centre, as the window's nearest filter does.
fn paint_sprite(target: &mut PixmapMut, texels: Texels, sprite: &Sprite, mode: BlendMode) {
    let [origin, right, _, below] = sprite.corners;
    let [left, top, width, height] = sprite.source;
    let [across, down] = [(right, width), (below, height)]
        .map(|(corner, texels)| [0, 1].map(|axis| (corner[axis] - origin[axis]) / texels as f32));
    let onto_screen =
        Transform::from_row(across[0], across[1], down[0], down[1], origin[0], origin[1]);
    let Some(back) = onto_screen.invert() else {
        return;
    };
    let size = [target.width(), target.height()];
    let [columns, rows] = [0, 1].map(|axis| {
        let ends = sprite.corners.map(|corner| corner[axis]);
        let first = ends.into_iter().fold(f32::MAX, f32::min) as u32;
        first..(ends.into_iter().fold(0.0, f32::max).ceil() as u32).min(size[axis])
    });

    let (pixels, _) = target.data_mut().as_chunks_mut::<4>();
    for y in rows {
        for x in columns.clone() {
            let (center_x, center_y) = (x as f32 + 0.5, y as f32 + 0.5);
            let u = back.sx * center_x + back.kx * center_y + back.tx;
            let v = back.ky * center_x + back.sy * center_y + back.ty;
            if (0.0..width as f32).contains(&u) && (0.0..height as f32).contains(&v) {
                let texel = texels.get(left.saturating_add(u as u32), top.saturating_add(v as u32));
                let texel = tinted(texel, sprite.tint);
                blend_as(
                    mode,
                    &mut pixels[y as usize * size[0] as usize + x as usize],
                    texel,
                );
            }
        }
    }
}

/// Tiled tints a translucent texel as if it lay on white, which makes it a little lighter.
#[inline]
fn tinted(texel: [u8; 4], tint: Color) -> [u8; 4] {
    let texel = match (tint.channels(), texel) {
        ([255, 255, 255, 255], _) => return texel,
        ([255, 255, 255, _], _) => texel,
        (_, [red, green, blue, alpha]) => {
            let [red, green, blue] =
                [red, green, blue].map(|value| value.saturating_add(u8::MAX - alpha));
            Color::rgba([red, green, blue, alpha]).premultiplied()
        }
    };
    Color::rgba(texel)
        .tinted(Color::rgba(tint.premultiplied()))
        .channels()
}

fn skia_color(color: Color) -> tiny_skia::Color {
    let [red, green, blue, alpha] = color.channels();
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn flat(color: Color) -> Shader<'static> {
    Shader::SolidColor(skia_color(color))
}

fn radial(Circle { center, radius }: Circle, [inner, outer]: [Color; 2]) -> Shader<'static> {
    let center = tiny_skia::Point::from_xy(center[0], center[1]);
    let stops =
        [(0.0, inner), (1.0, outer)].map(|(at, color)| GradientStop::new(at, skia_color(color)));
    let (mode, transform) = (SpreadMode::Pad, Transform::identity());
    let gradient = RadialGradient::new(center, 0.0, center, radius, stops.into(), mode, transform);
    gradient.unwrap_or(flat(inner))
}

fn through(points: &[Pixel]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first[0], first[1]);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

fn around(Circle { center, radius }: Circle) -> Option<Path> {
    PathBuilder::from_circle(center[0], center[1], radius)
}
