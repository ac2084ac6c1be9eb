//! Images on the graphics card. One that is too large for it goes up as several sheets.

use std::sync::{Arc, Weak};

use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Context, Mesh, Pos2, Shape, TextureFilter, TextureHandle, TextureOptions,
    pos2,
};
use image::RgbaImage;
use jumpline_level::level::Image;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Placement, color32};
use crate::draw::{Sprite, Texels, Texture, TextureKey};

/// Pixel art stays crisp when enlarged. When reduced it is smoothed, which cannot bleed between
/// tiles: their corners are on whole pixels, so no sample is within half a texel of an edge.
const FILTER: TextureOptions = TextureOptions {
    minification: TextureFilter::Linear,
    ..TextureOptions::NEAREST
};

/// An image stays on the card for this many frames after it was last painted.
const PATIENCE: u64 = 1800;

#[derive(Default)]
pub(in crate::view) struct Textures {
    sheets: FxHashMap<(TextureKey, [u32; 2]), UploadedSheet>,
    /// The ids of the images that stay however long they go unpainted.
    kept: FxHashSet<u64>,
    frame: u64,
}

/// An image file, decoded and cut into sheets for the graphics card.
pub(in crate::view) struct PreparedImage {
    id: u64,
    sheets: Vec<([u32; 2], ColorImage)>,
}

impl PreparedImage {
    /// This is the slow part, and leaves no other copy of the pixels behind.
    pub(in crate::view) fn new(image: &Image, side: u32) -> Self {
        let sheets = image.decoded().map(|pixels| {
            let (texels, size @ [width, height]) = (Texels::straight(&pixels), image.size());
            let regions = Region::under([0, 0, width, height], size, side);
            regions.map(|it| (it.min, it.cut_from(texels))).collect()
        });
        Self {
            id: image.id(),
            sheets: sheets.unwrap_or_default(),
        }
    }
}

struct UploadedSheet {
    handle: TextureHandle,
    last_used: u64,
    /// An image that we made can never be painted again once its maker has dropped it.
    made_from: Option<Weak<RgbaImage>>,
}

/// The part of an image that one sheet holds.
#[derive(Clone, Copy)]
struct Region {
    min: [u32; 2],
    size: [u32; 2],
}

impl Textures {
    /// Ends a frame.
    pub(in crate::view) fn forget_unused(&mut self) {
        self.frame += 1;
        self.sheets.retain(|(key, _), sheet| {
            let is_dropped = |image: &Weak<_>| image.strong_count() == 0;
            let is_kept = matches!(key, TextureKey::File(id) if self.kept.contains(id));
            (is_kept || self.frame - sheet.last_used <= PATIENCE)
                && !sheet.made_from.as_ref().is_some_and(is_dropped)
        });
    }

    /// Keeps the image files with these ids, and at once lets go of any other that is not in sight.
    pub(in crate::view) fn keep_only(&mut self, ids: FxHashSet<u64>) {
        self.sheets.retain(|(key, _), sheet| match key {
            TextureKey::File(id) => ids.contains(id) || self.frame - sheet.last_used <= 1,
            TextureKey::Made(_) => true,
        });
        self.kept = ids;
    }

    pub(in crate::view) fn has(&self, image: &Image) -> bool {
        (self.sheets).contains_key(&(TextureKey::File(image.id()), [0; 2]))
    }

    /// Puts an image on the card before it is first painted.
    pub(in crate::view) fn adopt(&mut self, ctx: &Context, image: PreparedImage) {
        for (corner, pixels) in image.sheets {
            let entry = self.sheets.entry((TextureKey::File(image.id), corner));
            entry.or_insert_with(|| UploadedSheet {
                handle: ctx.load_texture("level art", pixels, FILTER),
                last_used: self.frame,
                made_from: None,
            });
        }
    }

    /// The longest side of a sheet, in texels.
    pub(in crate::view) fn longest_side(ctx: &Context) -> u32 {
        ctx.input(|input| input.max_texture_side).clamp(1, 1 << 14) as u32
    }

    pub(super) fn add_sprites(
        &mut self,
        ctx: &Context,
        texture: &Texture,
        sprites: &[Sprite],
        place: Placement,
        shapes: &mut Vec<Shape>,
    ) {
        let (size, side) = (texture.size(), Self::longest_side(ctx));
        // Only a sheet that is not on the card yet needs the image to be decoded.
        let pixels_of = |region: Region| {
            let pixels = texture.texels().map(|texels| region.cut_from(texels));
            pixels.unwrap_or_else(|| ColorImage::filled([1, 1], Color32::TRANSPARENT))
        };
        let mut mesh_of = |region: Region| {
            let sheet = self
                .sheets
                .entry((texture.key(), region.min))
                .or_insert_with(|| UploadedSheet {
                    handle: ctx.load_texture("level art", pixels_of(region), FILTER),
                    last_used: 0,
                    made_from: match texture {
                        Texture::File(_) => None,
                        Texture::Made { pixels, .. } => Some(Arc::downgrade(pixels)),
                    },
                });
            sheet.last_used = self.frame;
            Mesh::with_texture(sheet.handle.id())
        };
        if size[0] <= side && size[1] <= side {
            let whole = Region { min: [0; 2], size };
            let mut mesh = mesh_of(whole);
            mesh.reserve_vertices(sprites.len() * 4);
            mesh.reserve_triangles(sprites.len() * 2);
            sprites
                .iter()
                .for_each(|sprite| whole.add(&mut mesh, sprite, place));
            return shapes.push(Shape::mesh(mesh));
        }
        for sprite in sprites {
            for region in Region::under(sprite.source, size, side) {
                let mut mesh = mesh_of(region);
                region.add(&mut mesh, &region.crop(sprite), place);
                shapes.push(Shape::mesh(mesh));
            }
        }
    }
}

impl Region {
    /// The sheets, of at most `side` texels each way, that `source` lies on.
    fn under(source: [u32; 4], image: [u32; 2], side: u32) -> impl Iterator<Item = Self> {
        let starts = move |axis: usize| {
            let end = source[axis]
                .saturating_add(source[axis + 2])
                .min(image[axis]);
            (source[axis] / side * side..end).step_by(side as usize)
        };
        starts(1).flat_map(move |y| {
            starts(0).map(move |x| Self {
                min: [x, y],
                size: [side.min(image[0] - x), side.min(image[1] - y)],
            })
        })
    }

    fn cut_from(self, texels: Texels) -> ColorImage {
        let ([left, top], [width, height]) = (self.min, self.size);
        let color = |[red, green, blue, alpha]: [u8; 4]| {
            Color32::from_rgba_premultiplied(red, green, blue, alpha)
        };
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        match texels.as_premultiplied() {
            Some(all) if self.size == texels.size() => {
                pixels.extend(all.iter().copied().map(color))
            }
            _ => {
                for y in top..top + height {
                    pixels.extend((left..left + width).map(|x| color(texels.get(x, y))));
                }
            }
        }
        ColorImage::new([width as usize, height as usize], pixels)
    }

    /// As much of a sprite as comes from this region.
    fn crop(self, sprite: &Sprite) -> Sprite {
        let source = sprite.source;
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let end = source[axis].saturating_add(source[axis + 2]);
            let first = source[axis].max(self.min[axis]);
            (first, end.min(self.min[axis] + self.size[axis]).max(first))
        });
        let [origin, across, _, down] = sprite.corners.map(Pos2::from);
        let corner = |(x, y): (u32, u32)| {
            let u = (x - source[0]) as f32 / source[2] as f32;
            let v = (y - source[1]) as f32 / source[3] as f32;
            (origin + (across - origin) * u + (down - origin) * v).into()
        };
        Sprite {
            corners: [(left, top), (right, top), (right, bottom), (left, bottom)].map(corner),
            source: [left, top, right - left, bottom - top],
            tint: sprite.tint,
        }
    }

    #[inline]
    fn add(self, mesh: &mut Mesh, sprite: &Sprite, place: Placement) {
        // A turned sprite has pixel centres right on its edge; this keeps them off the next tile.
        const INSET: f32 = 1.0 / 256.0;
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let first = (sprite.source[axis] - self.min[axis]) as f32;
            let (last, texel) = (
                first + sprite.source[axis + 2] as f32,
                1.0 / self.size[axis] as f32,
            );
            ((first + INSET) * texel, (last - INSET) * texel)
        });
        let (first, color) = (mesh.vertices.len() as u32, color32(sprite.tint));
        let vertex = |corner: usize, u: f32, v: f32| Vertex {
            pos: place.at(sprite.corners[corner]),
            uv: pos2(u, v),
            color,
        };
        mesh.vertices.extend([
            vertex(0, left, top),
            vertex(1, right, top),
            vertex(2, right, bottom),
            vertex(3, left, bottom),
        ]);
        mesh.indices
            .extend([first, first + 1, first + 2, first, first + 2, first + 3]);
    }
}
