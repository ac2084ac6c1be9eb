//! Layers from far away: a few small images, each of many cells, kept until an edit touches them.

mod bake;

use self::bake::{Baked, Baker, PAGE_SIDE};
use jumpline_level::document::{CHUNK_SIZE, Gid, LayerKey, TileGrid};
use jumpline_level::level::{Bounds, Changes, Level};
use rustc_hash::FxHashMap;

use super::cell_range::CellRange;
use super::layer_pass::LayerPass;
use super::objects::ObjectPass;
use super::texture::{Cutout, Texture};
use super::tile_layer::CellPen;
use super::{DrawList, Moment, TileLooks, Viewport};

/// With more cells than this in sight, a sprite for each is too slow.
const MOST_SPRITES: f64 = 9000.0;
/// Objects are baked too when about this many are in sight, each no more than a speck.
const MOST_SPECKS: f64 = 2500.0;
/// A page is baked in one go, so on average it must not have more objects than this.
const MOST_OBJECTS_IN_PAGE: f64 = 500.0;
/// How much baking one frame may do, in the baker's units: well under a millisecond.
const WORK_PER_FRAME: usize = 100_000;
/// Pages out of sight are dropped when there are more than this in all: at most 100 MB.
const MOST_PAGES: usize = 384;

#[derive(Default)]
pub(super) struct BakedPages {
    /// The level that the fresh pages show.
    level: Option<Level>,
    pages: FxHashMap<PageKey, BakedPage>,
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

struct BakedPage {
    /// None if every cell is empty.
    texture: Option<Texture>,
    /// The cells left out of the image, because they animate or can be collected.
    live_cells: Vec<([i32; 2], Gid)>,
    /// The texels along its longer side.
    side: i32,
    is_stale: bool,
    last_drawn: u64,
}

/// How a picture is cut into pages: the cells along a side of each, and the texels.
#[derive(Clone, Copy)]
struct Paging {
    span: i32,
    side: i32,
}

impl Paging {
    /// At about one texel to a screen pixel.
    fn of(level: &Level, viewport: Viewport) -> Self {
        let [width, height] = level.tile_size();
        let cell_on_screen = width.max(height) * viewport.zoom().min(1.0);
        let doublings = (f64::from(PAGE_SIDE) / cell_on_screen).log2().round();
        Self {
            span: 1 << doublings.clamp(0.0, 24.0) as u32,
            side: PAGE_SIDE,
        }
    }

    /// As sharp, in pages that are smaller where the level is thick with objects.
    fn for_objects(mut self, level: &Level) -> Self {
        let (map, [width, height]) = (level.bounds(), level.tile_size());
        let cells = map.width() / width * map.height() / height;
        let to_a_cell = level.map().object_count() as f64 / cells;
        while self.side > PAGE_SIDE / 4
            && self.span > 1
            && f64::from(self.span).powi(2) * to_a_cell > MOST_OBJECTS_IN_PAGE
        {
            (self.span, self.side) = (self.span / 2, self.side / 2);
        }
        self
    }
}

impl BakedPages {
    /// Whether this picture is far enough out to need pages.
    pub(super) fn suit(level: &Level, viewport: Viewport) -> bool {
        let [width, height] = level.tile_size();
        area_in_sight(level, viewport) / (width * height) > MOST_SPRITES
    }

    /// Whether object layers need pages too. In play they cannot have them, since objects move.
    pub(super) fn suit_objects(level: &Level, viewport: Viewport, moment: &Moment) -> bool {
        let map = level.bounds();
        let share = area_in_sight(level, viewport) / (map.width() * map.height());
        let are_specks = level.tile_size()[1] * viewport.zoom() < 4.0;
        moment.play().is_none()
            && are_specks
            && share * level.map().object_count() as f64 > MOST_SPECKS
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
        let touched = touched_areas(old, level, &changes);
        let reach = touched.iter().map(|(_, area)| *area).reduce(Bounds::union);
        for (key, page) in &mut self.pages {
            let area = key.area(level.tile_size());
            let is_touched = |(layer, touched): &(LayerKey, Bounds)| {
                *layer == key.layer && area.intersects(*touched)
            };
            let is_near = reach.is_some_and(|reach| area.intersects(reach));
            page.is_stale =
                page.is_stale || changes.everything || is_near && touched.iter().any(is_touched);
        }
    }

    pub(super) fn draw_tiles(
        &mut self,
        list: &mut DrawList,
        pass: LayerPass,
        grid: &TileGrid,
        looks: &mut TileLooks,
    ) {
        let paging = Paging::of(pass.level, list.viewport());
        let keys = self.draw(list, pass, paging, |baker, key| {
            baker.bake(pass, grid, key.first_cell(), key.span)
        });
        let mut pen = CellPen::new(pass);
        let pages = keys.iter().filter_map(|key| self.pages.get(key));
        for &(cell, gid) in pages.flat_map(|page| &page.live_cells) {
            pen.draw(list, looks, cell, gid);
        }
        pen.finish(list, looks, grid);
    }

    pub(super) fn draw_objects(
        &mut self,
        list: &mut DrawList,
        pass: LayerPass,
        objects: &ObjectPass,
    ) {
        let paging = Paging::of(pass.level, list.viewport()).for_objects(pass.level);
        self.draw(list, pass, paging, |_, key| {
            bake::objects(pass, objects, key.area(pass.level.tile_size()), paging.side)
        });
    }

    /// Draws the pages in sight, baking as many as there is time for, and gives their keys.
    fn draw(
        &mut self,
        list: &mut DrawList,
        pass: LayerPass,
        Paging { span, side }: Paging,
        bake: impl Fn(&mut Baker, PageKey) -> Baked,
    ) -> Vec<PageKey> {
        let keys = keys_in_sight(list.viewport(), pass, span);
        for &key in &keys {
            let is_due = self
                .pages
                .get(&key)
                .is_none_or(|page| page.is_stale || page.side != side);
            if is_due && self.work_done >= WORK_PER_FRAME {
                self.is_behind = true;
            } else if is_due {
                let baked = bake(&mut self.baker, key);
                self.work_done += baked.work;
                let page = BakedPage {
                    texture: baked.image.map(Texture::made),
                    live_cells: baked.live_cells,
                    side,
                    is_stale: false,
                    last_drawn: self.frame,
                };
                self.pages.insert(key, page);
            }
            if !self.draw_part(list, pass, key, key) {
                self.draw_substitute(list, pass, key);
            }
        }
        keys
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

/// The most of the map that a picture of this size can show, in square pixels.
fn area_in_sight(level: &Level, viewport: Viewport) -> f64 {
    let (seen, map) = (viewport.area(), level.bounds());
    seen.width().min(map.width()) * seen.height().min(map.height())
}

/// Where an edit may have changed the picture, measured from each layer's origin.
fn touched_areas(old: &Level, new: &Level, changes: &Changes) -> Vec<(LayerKey, Bounds)> {
    let [width, height] = new.tile_size();
    let chunks = changes.chunks.iter().map(|&(layer, chunk)| {
        let ([x, y], side) = (chunk.origin().map(f64::from), f64::from(CHUNK_SIZE));
        let area = Bounds::new(x * width, y * height, side * width, side * height);
        // A little less, so that merely touching a page does not count.
        (layer, area.expanded(new.tile_overhang() - 0.25))
    });
    let objects = [old, new].into_iter().flat_map(|level| {
        changes.objects.iter().filter_map(move |&key| {
            let object = level.object(key)?;
            let back = level.layer(object.layer)?.offset.map(|length| -length);
            Some((
                object.layer,
                object.bounds.translated(back).expanded(2.0 * height),
            ))
        })
    });
    chunks.chain(objects).collect()
}

/// The pages of this span that the picture needs.
fn keys_in_sight(viewport: Viewport, pass: LayerPass, span: i32) -> Vec<PageKey> {
    let CellRange { columns, rows } = CellRange::under(pass.level, pass.visible(viewport));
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
