//! Tile layers from far away: a few small images, each of many cells, kept until an edit touches them.

mod bake;

use jumpline_level::document::{CHUNK_SIZE, Gid, LayerKey, TileGrid};
use jumpline_level::level::{Bounds, Level};
use rustc_hash::FxHashMap;

use self::bake::{Baker, PAGE_SIDE};
use super::artist::LayerPass;
use super::texture::{Cutout, Texture};
use super::tile_layer::{CellPen, Cells};
use super::{DrawList, TileLooks, Viewport};

/// With more cells than this in sight, a sprite for each is too slow.
const MOST_SPRITES: f64 = 9000.0;
/// How much baking one frame may do, in the baker's units: about a millisecond and a half.
const WORK_PER_FRAME: usize = 250_000;
/// Pages out of sight are dropped when there are more than this in all: at most 100 MB.
const MOST_PAGES: usize = 384;

#[derive(Default)]
pub(super) struct Pages {
    /// The level that the fresh pages show.
    level: Option<Level>,
    pages: FxHashMap<PageKey, Page>,
    baker: Baker,
    frame: u64,
    work_done: usize,
    is_behind: bool,
}

/// A square of `span` cells a side, where `span` is a power of two. Pages nest as a quadtree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PageKey {
    layer: LayerKey,
    span: i32,
    column: i32,
    row: i32,
}

struct Page {
    /// None if every cell is empty.
    texture: Option<Texture>,
    /// The cells left out of the image, because they animate or can be collected.
    live_cells: Vec<([i32; 2], Gid)>,
    is_stale: bool,
    last_drawn: u64,
}

impl Pages {
    /// Whether this picture is far enough out to need pages.
    pub(super) fn suit(level: &Level, viewport: Viewport) -> bool {
        let ([width, height], seen, map) = (level.tile_size(), viewport.area(), level.bounds());
        let area = seen.width().min(map.width()) * seen.height().min(map.height());
        area / (width * height) > MOST_SPRITES
    }

    pub(super) fn is_behind(&self) -> bool {
        self.is_behind
    }

    pub(super) fn begin_frame(&mut self, level: &Level) {
        if self.pages.len() > MOST_PAGES {
            self.pages.retain(|_, page| page.last_drawn == self.frame);
        }
        (self.frame, self.work_done, self.is_behind) = (self.frame + 1, 0, false);
        match self.level.replace(level.clone()) {
            Some(old) if old.is_same(level) => {}
            Some(old) if old.path() == level.path() && !self.pages.is_empty() => {
                self.note_edits(&old, level);
            }
            _ => (self.pages, self.baker) = Default::default(),
        }
    }

    /// A stale page is still shown until its turn comes to be baked again.
    fn note_edits(&mut self, old: &Level, level: &Level) {
        let changes = level.changes_since(old);
        if changes.everything {
            self.baker = Baker::default();
        }
        let reach = level.tile_overhang() / level.tile_size()[0].min(level.tile_size()[1]);
        for (key, page) in &mut self.pages {
            let cells = key.area([1.0; 2]).expanded(reach - 0.5);
            page.is_stale |= changes.everything
                || changes.chunks.iter().any(|(layer, chunk)| {
                    let ([x, y], side) = (chunk.origin().map(f64::from), CHUNK_SIZE.into());
                    *layer == key.layer && cells.intersects(Bounds::new(x, y, side, side))
                });
        }
    }

    pub(super) fn draw(
        &mut self,
        list: &mut DrawList,
        pass: LayerPass,
        grid: &TileGrid,
        looks: &mut TileLooks,
    ) {
        let keys = keys_in_sight(list.viewport(), pass);
        for &key in &keys {
            self.refresh(key, pass, grid);
            if !self.draw_part(list, pass, key, key) {
                self.draw_substitute(list, pass, key);
            }
        }
        let mut pen = CellPen::new(pass);
        let pages = keys.iter().filter_map(|key| self.pages.get(key));
        for &(cell, gid) in pages.flat_map(|page| &page.live_cells) {
            pen.draw(list, looks, cell, gid);
        }
    }

    fn refresh(&mut self, key: PageKey, pass: LayerPass, grid: &TileGrid) {
        if self.pages.get(&key).is_some_and(|page| !page.is_stale) {
            return;
        }
        if self.work_done >= WORK_PER_FRAME {
            self.is_behind = true;
            return;
        }
        let baked = self.baker.bake(pass, grid, key.first_cell(), key.span);
        self.work_done += baked.work;
        let page = Page {
            texture: baked.image.map(Texture::made),
            live_cells: baked.live_cells,
            is_stale: false,
            last_drawn: self.frame,
        };
        self.pages.insert(key, page);
    }

    /// Covers a page that is not baked yet with whatever was baked for another zoom.
    fn draw_substitute(&mut self, list: &mut DrawList, pass: LayerPass, key: PageKey) {
        let mut ancestors = std::iter::successors(key.parent(), |key| key.parent()).take(4);
        if !ancestors.any(|ancestor| self.draw_part(list, pass, ancestor, key)) {
            for child in key.children() {
                if !self.draw_part(list, pass, child, child) {
                    for grandchild in child.children() {
                        self.draw_part(list, pass, grandchild, grandchild);
                    }
                }
            }
        }
    }

    /// Draws as much of a page as lies in `part`. False if the page is not baked.
    fn draw_part(
        &mut self,
        list: &mut DrawList,
        pass: LayerPass,
        key: PageKey,
        part: PageKey,
    ) -> bool {
        let Some(page) = self.pages.get_mut(&key) else {
            return false;
        };
        page.last_drawn = self.frame;
        if let Some(texture) = page.texture.clone() {
            let [width, height] = texture.texels().map_or([0; 2], |texels| texels.size());
            let parts = key.span / part.span;
            let [column, row] = [part.column, part.row].map(|at| at.rem_euclid(parts) as u32);
            let [width, height] = [width, height].map(|side| side / parts as u32);
            let source = [column * width, row * height, width, height];
            let area = part.area(pass.level.tile_size()).translated(pass.origin());
            list.sprite(&Cutout { texture, source }, area.corners(), pass.tint);
        }
        true
    }
}

/// The pages that the picture needs, at about one texel to a screen pixel.
fn keys_in_sight(viewport: Viewport, pass: LayerPass) -> Vec<PageKey> {
    let [width, height] = pass.level.tile_size();
    let cell_on_screen = width.max(height) * viewport.zoom().min(1.0);
    let span = 1
        << (f64::from(PAGE_SIDE) / cell_on_screen)
            .log2()
            .round()
            .clamp(0.0, 24.0) as u32;
    let Cells { columns, rows } = Cells::under(pass.level, pass.visible(viewport));
    let pages = |cells: std::ops::RangeInclusive<i32>| {
        cells.start().div_euclid(span)..=cells.end().div_euclid(span)
    };
    let layer = pass.layer.key;
    pages(rows)
        .flat_map(|row| pages(columns.clone()).map(move |column| (column, row)))
        .map(|(column, row)| PageKey {
            layer,
            span,
            column,
            row,
        })
        .collect()
}

impl PageKey {
    fn first_cell(self) -> [i32; 2] {
        [self.column * self.span, self.row * self.span]
    }

    fn area(self, [cell_width, cell_height]: [f64; 2]) -> Bounds {
        let ([x, y], span) = (self.first_cell().map(f64::from), f64::from(self.span));
        Bounds::new(
            x * cell_width,
            y * cell_height,
            span * cell_width,
            span * cell_height,
        )
    }

    fn parent(self) -> Option<Self> {
        Some(Self {
            span: self.span.checked_mul(2)?,
            column: self.column.div_euclid(2),
            row: self.row.div_euclid(2),
            ..self
        })
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let count = if self.span > 1 { 4 } else { 0 };
        (0..count).map(move |index| Self {
            span: self.span / 2,
            column: self.column * 2 + index % 2,
            row: self.row * 2 + index / 2,
            ..self
        })
    }
}
