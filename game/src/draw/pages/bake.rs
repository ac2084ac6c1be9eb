//! Paints a square of cells into one small image.

use image::RgbaImage;
use jumpline_level::document::{CHUNK_SIZE, Gid, LayerKey, TileGrid};
use jumpline_level::level::Bounds;
use rustc_hash::FxHashMap;

use crate::draw::cell_range::CellRange;
use crate::draw::color::blend;
use crate::draw::layer_pass::LayerPass;
use crate::draw::objects::ObjectPass;
use crate::draw::tile_layer::live_parts;
use crate::draw::tile_look::{TileLook, TileLooks};
use crate::draw::{Color, DrawList, Item, Rasterizer, Viewport, between, moved};

/// The longer side of a page, in texels.
pub(super) const PAGE_SIDE: i32 = 256;
/// How far from its cell, in texels, an oversized tile is still baked.
const REACH: i32 = 4 * PAGE_SIDE;
/// A page with more live cells than this bakes the rest in, where they stay as they are.
const MOST_LIVE_CELLS: usize = 64;
/// Cells smaller than this many texels are never live: nobody could see them change.
const SMALLEST_LIVE_CELL: i32 = 4;
/// A thumbnail's texel is the mean of at most this many samples each way.
const MOST_SAMPLES: u32 = 6;

/// Keeps each tile's thumbnail at each size.
#[derive(Default)]
pub(super) struct Baker {
    thumbnails: FxHashMap<(LayerKey, [i32; 2]), FxHashMap<Gid, Thumbnail>>,
}

pub(super) struct Baked {
    pub(super) image: Option<RgbaImage>,
    pub(super) live_cells: Vec<([i32; 2], Gid)>,
    /// What it cost, in units of about six nanoseconds.
    pub(super) work: usize,
}

struct Thumbnail {
    /// From the cell's top left, in texels.
    offset: [i32; 2],
    size: [i32; 2],
    texels: Vec<[u8; 4]>,
    is_opaque: bool,
    /// It is left out of a page that has fewer live cells than this.
    most_live: usize,
}

impl Baker {
    /// Bakes the `span` by `span` cells from `first` on.
    pub(super) fn bake(
        &mut self,
        pass: LayerPass,
        grid: &TileGrid,
        first: [i32; 2],
        span: i32,
    ) -> Baked {
        let tile_size = pass.level.tile_size();
        // Texels to a cell; and, where a texel covers several cells, cells to a texel.
        let cell = cell_texels(tile_size, span);
        let stride = (span / PAGE_SIDE).max(1);
        let [width, height] = cell.map(|side| (side * (span / stride)) as u32);

        let thumbnails = self.thumbnails.entry((pass.layer.key, cell)).or_default();
        let mut looks = TileLooks::new(pass.level, 0);
        let mut baked = Baked {
            image: None,
            live_cells: Vec::new(),
            work: 1,
        };
        let paint = |at: [i32; 2], gid: Gid| {
            let thumbnail = thumbnails.entry(gid).or_insert_with(|| {
                let look = looks.get(gid);
                let most_live = match live_parts(pass, gid) {
                    _ if cell[0] < SMALLEST_LIVE_CELL => 0,
                    // A gate that is baked in would be seen where it no longer blocks.
                    Some(_) if pass.level.kinds().has_mechanics() => usize::MAX,
                    Some(_) => MOST_LIVE_CELLS,
                    None => usize::from(look.is_animated) * MOST_LIVE_CELLS,
                };
                let thumbnail = Thumbnail::new(look, tile_size, cell, most_live);
                baked.work += thumbnail.texels.len() * 16;
                thumbnail
            });
            let within = [0, 1].map(|axis| at[axis] - first[axis]);
            if baked.live_cells.len() < thumbnail.most_live {
                if within.iter().all(|cells| (0..span).contains(cells)) {
                    baked.live_cells.push((at, gid));
                }
                return;
            }
            let image = baked
                .image
                .get_or_insert_with(|| RgbaImage::new(width, height));
            let texels =
                |axis: usize| (within[axis] >> stride.ilog2()).clamp(-REACH, REACH) * cell[axis];
            let corner = [0, 1].map(texels);
            thumbnail.paint(image, corner);
            baked.work += 2 + thumbnail.texels.len() / 6;
        };

        let [x, y] = [0, 1].map(|axis| f64::from(first[axis]) * tile_size[axis]);
        let [wide, high] = tile_size.map(|side| side * f64::from(span));
        let cells = CellRange::reaching(pass.level, Bounds::new(x, y, wide, high));
        if stride == 1 {
            cells.visit(grid, pass.level.map().header().render_order, paint);
        } else {
            sample(&cells, grid, stride, paint);
        }
        baked.work += baked.image.as_ref().map_or(0, handling);
        baked
    }
}

/// Bakes the objects in `area`, which is measured from their layer's origin, `side` texels across.
pub(super) fn objects(pass: LayerPass, objects: &ObjectPass, area: Bounds, side: i32) -> Baked {
    let zoom = f64::from(side) / area.width().max(area.height());
    let size = [area.width(), area.height()].map(|side| (side * zoom).round().max(1.0));
    let mut list = DrawList::new(Viewport::new(
        moved(area.center(), pass.layer.offset),
        zoom,
        size,
    ));
    // The page as a whole gets the layer's parallax and tint.
    objects.draw(
        &mut list,
        LayerPass {
            drift: [0.0; 2],
            tint: Color::WHITE,
            ..pass
        },
    );
    let pieces: usize = list.items().map(Item::count).sum();
    let size = size.map(|side| side as u32);
    let image = (pieces > 0).then(|| Rasterizer::default().image(list.items(), size));
    Baked {
        work: 1 + pieces * 100 + image.as_ref().map_or(0, handling),
        image,
        live_cells: Vec::new(),
    }
}

/// The work of getting fresh memory for an image, and of copying it for the graphics card.
fn handling(image: &RgbaImage) -> usize {
    image.len() / 4
}

/// The size of a cell in a page of this span. Near its full size, a tile keeps every pixel.
fn cell_texels(tile_size: [f64; 2], span: i32) -> [i32; 2] {
    let scale = f64::from(PAGE_SIDE / span) / tile_size[0].max(tile_size[1]);
    let scale = if scale > 0.7 { 1.0 } else { scale };
    tile_size.map(|side| ((side * scale).round() as i32).max(1))
}

/// Visits one cell in every `stride` each way.
fn sample(cells: &CellRange, grid: &TileGrid, stride: i32, mut visit: impl FnMut([i32; 2], Gid)) {
    for (at, gids) in cells.chunks(grid) {
        let [left, top] = at.origin();
        for y in (0..CHUNK_SIZE).step_by(stride as usize) {
            for x in (0..CHUNK_SIZE).step_by(stride as usize) {
                let gid = gids[(y * CHUNK_SIZE + x) as usize];
                if !gid.is_empty() {
                    visit([left + x, top + y], gid);
                }
            }
        }
    }
}

impl Thumbnail {
    fn new(look: &TileLook, tile_size: [f64; 2], cell: [i32; 2], most_live: usize) -> Self {
        let scaled = |point: [f64; 2], axis: usize| {
            let texels = point[axis] / tile_size[axis] * f64::from(cell[axis]);
            (texels.round() as i32).clamp(-REACH, REACH)
        };
        let offset = [0, 1].map(|axis| scaled(look.area.min, axis));
        let size = [0, 1].map(|axis| (scaled(look.area.max, axis) - offset[axis]).max(1));
        let texels = shrink(look, size.map(|side| side as u32));
        Self {
            offset,
            size,
            is_opaque: texels.iter().all(|texel| texel[3] == u8::MAX),
            texels,
            most_live,
        }
    }

    #[inline]
    fn paint(&self, image: &mut RgbaImage, cell: [i32; 2]) {
        let (width, height) = (image.width() as i32, image.height() as i32);
        let [left, top] = [cell[0] + self.offset[0], cell[1] + self.offset[1]];
        let (from, to) = (left.max(0), (left + self.size[0]).min(width));
        if from >= to {
            return;
        }
        let (pixels, _) = image.as_chunks_mut::<4>();
        for y in top.max(0)..(top + self.size[1]).min(height) {
            let below = &mut pixels[(y * width + from) as usize..(y * width + to) as usize];
            let above = &self.texels[((y - top) * self.size[0] + from - left) as usize..];
            match below {
                [only] => blend(only, above[0]),
                _ if self.is_opaque => below.copy_from_slice(&above[..below.len()]),
                _ => below
                    .iter_mut()
                    .zip(above)
                    .for_each(|(below, above)| blend(below, *above)),
            }
        }
    }
}

/// The tile's picture, flipped and averaged down to `size`.
fn shrink(look: &TileLook, [width, height]: [u32; 2]) -> Vec<[u8; 4]> {
    let Some(texels) = look.cutout.texture.texels() else {
        return vec![[0; 4]; (width * height) as usize];
    };
    let [x, y, wide, high] = look.cutout.source.map(f64::from);
    // Flips say where each source corner goes; sampling needs where each one comes from.
    let mut from = Bounds::new(x, y, wide, high).corners();
    for (source, target) in from.into_iter().zip(look.flips.apply([0, 1, 2, 3])) {
        from[target] = source;
    }
    let samples = ((wide.max(high) / f64::from(width.max(height))) as u32).clamp(1, MOST_SAMPLES);
    let share = |texel: u32, sample: u32, side: u32| {
        (f64::from(texel * samples + sample) + 0.5) / f64::from(side * samples)
    };
    let mean = |column: u32, row: u32| {
        let mut sum = [0_u32; 4];
        for sample in 0..samples * samples {
            let across = share(column, sample % samples, width);
            let down = share(row, sample / samples, height);
            let (top, bottom) = (
                between(from[0], from[1], across),
                between(from[3], from[2], across),
            );
            let [x, y] = between(top, bottom, down);
            for (sum, value) in sum.iter_mut().zip(texels.get(x as u32, y as u32)) {
                *sum += u32::from(value);
            }
        }
        sum.map(|sum| (sum / (samples * samples)) as u8)
    };
    (0..width * height)
        .map(|index| mean(index % width, index / width))
        .collect()
}
