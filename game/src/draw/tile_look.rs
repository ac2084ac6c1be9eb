//! What a gid looks like, worked out once for each picture.

use jumpline_level::document::Gid;
use jumpline_level::level::{Bounds, Level, Point, Tile};
use jumpline_level::vocabulary::ACTIVE_TILE;
use rustc_hash::FxHashMap;

use super::texture::Cutout;
use super::{Color, DrawList, moved};

/// A tile's picture and its place in a cell.
pub(crate) struct TileLook {
    pub(super) cutout: Cutout,
    /// What the picture covers, from the cell's top left.
    pub(crate) area: Bounds,
    pub(super) flips: Flips,
    pub(super) is_animated: bool,
}

/// For each corner of a picture, clockwise from its top left, the corner of its box that it goes to.
#[derive(Clone, Copy)]
pub(super) struct Flips([usize; 4]);

impl Flips {
    pub(super) fn of(gid: Gid) -> Self {
        const DIAGONAL: [usize; 4] = [0, 3, 2, 1];
        const LEFT_TO_RIGHT: [usize; 4] = [1, 0, 3, 2];
        const TOP_TO_BOTTOM: [usize; 4] = [3, 2, 1, 0];
        let steps = [
            (gid.flip_diagonal(), DIAGONAL),
            (gid.flip_x(), LEFT_TO_RIGHT),
            (gid.flip_y(), TOP_TO_BOTTOM),
        ];
        let applied = steps.into_iter().filter(|(is_set, _)| *is_set);
        Self(applied.fold([0, 1, 2, 3], |order, (_, step)| {
            order.map(|corner| step[corner])
        }))
    }

    /// Where the picture's corners go, given its box's.
    #[inline]
    pub(super) fn apply<T: Copy>(self, corners: [T; 4]) -> [T; 4] {
        let [a, b, c, d] = self.0;
        [corners[a], corners[b], corners[c], corners[d]]
    }
}

impl TileLook {
    pub(crate) fn new(level: &Level, gid: Gid, tile: Option<Tile>, millis: u64) -> Self {
        let [width, height] = level.tile_size();
        let frame = tile.as_ref().map(|tile| tile.at_time(millis));
        Self {
            cutout: frame
                .as_ref()
                .map_or_else(Cutout::placeholder, Cutout::of_tile),
            // As in Tiled, every frame is stretched to the size of the animated tile itself.
            area: tile
                .as_ref()
                .map_or(Bounds::new(0.0, 0.0, width, height), |tile| {
                    level.cell_box(tile, gid, 0, 0)
                }),
            flips: Flips::of(gid),
            is_animated: tile.is_some_and(|tile| tile.frames().len() > 1),
        }
    }

    /// A tile's own picture, in no cell.
    pub(crate) fn still(tile: &Tile) -> Self {
        let [width, height] = tile.size();
        Self {
            cutout: Cutout::of_tile(tile),
            area: Bounds::new(0.0, 0.0, width, height),
            flips: Flips::of(Gid::EMPTY),
            is_animated: false,
        }
    }

    /// Draws the tile in the cell whose top left is `cell`.
    #[inline]
    pub(crate) fn draw(&self, list: &mut DrawList, cell: Point, tint: Color) {
        let viewport = list.viewport();
        let [left, top] = viewport.snap(moved(self.area.min, cell));
        let [right, bottom] = viewport.snap(moved(self.area.max, cell));
        let on_screen = [[left, top], [right, top], [right, bottom], [left, bottom]];
        list.screen_sprite(&self.cutout, self.flips.apply(on_screen), tint);
    }

    /// Draws the tile stretched over `area`.
    pub(crate) fn draw_over(&self, list: &mut DrawList, area: Bounds, tint: Color) {
        list.sprite(&self.cutout, self.flips.apply(area.corners()), tint);
    }
}

/// The looks of a level's gids at one instant.
pub(crate) struct TileLooks<'a> {
    level: &'a Level,
    millis: u64,
    known: FxHashMap<Gid, TileLook>,
}

impl<'a> TileLooks<'a> {
    pub(crate) fn new(level: &'a Level, millis: u64) -> Self {
        Self {
            level,
            millis,
            known: FxHashMap::default(),
        }
    }

    #[inline]
    pub(crate) fn get(&mut self, gid: Gid) -> &TileLook {
        self.known
            .entry(gid)
            .or_insert_with(|| TileLook::new(self.level, gid, self.level.tile(gid), self.millis))
    }

    /// The look of a checkpoint, a spring, a switch or a plate while it is active.
    pub(super) fn active(&self, gid: Gid) -> Option<TileLook> {
        let tile = active_tile(&self.level.tile(gid)?)?;
        Some(TileLook::new(self.level, gid, Some(tile), self.millis))
    }
}

/// The tile that this one names in its `active_tile` property.
fn active_tile(tile: &Tile) -> Option<Tile> {
    let id = ACTIVE_TILE.number(tile.properties())?;
    tile.tileset().tile(id as u32)
}
