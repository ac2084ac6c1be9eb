//! Changes to cells, and the mending of the terrain around them.

use jumpline_level::document::{CellRect, Gid};
use rustc_hash::FxHashMap;

use super::catalog::Piece;
use super::cell_map::CellMap;
use super::marks::{self, BOTTOM, LEFT, RIGHT, TOP, beyond};
use super::{Catalog, Member, SetId, Surface, TerrainId, WangSet, Want};
use crate::features::tiles::cells::{self, Cell};

/// How a cell came by its new tile.
#[derive(Clone, Copy, PartialEq, Eq)]
enum How {
    /// The designer chose that very tile, so it stays.
    Chosen,
    /// It was taken from a map with its surroundings, and has to fit its new ones.
    Lifted,
    /// It only stands for its terrain, until one that fits is picked.
    Painted,
}

/// The terrain that has been painted on some of a cell's edges and corners.
type Dabs = [Option<u8>; 8];

/// What a gesture does to a [`Surface`].
pub struct Draft<'a> {
    surface: &'a Surface,
    catalog: Catalog<'a>,
    changes: CellMap<(Gid, How)>,
    /// For the sets that do not join cells.
    dabs: FxHashMap<SetId, CellMap<Dabs>>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(surface: &'a Surface) -> Self {
        Self {
            surface,
            catalog: Catalog::new(&surface.level, surface.preferred),
            changes: CellMap::default(),
            dabs: FxHashMap::default(),
        }
    }

    /// Puts down these very tiles.
    pub fn put(&mut self, tiles: impl IntoIterator<Item = (Cell, Gid)>) {
        self.change(tiles, How::Chosen);
    }

    /// Puts down tiles that were taken from a map.
    pub fn put_lifted(&mut self, tiles: impl IntoIterator<Item = (Cell, Gid)>) {
        let how = match self.surface.mends {
            true => How::Lifted,
            false => How::Chosen,
        };
        self.change(tiles, how);
    }

    pub fn erase(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.put(cells.into_iter().map(|cell| (cell, Gid::EMPTY)));
    }

    /// Fills cells with a terrain.
    pub fn paint(&mut self, terrain: TerrainId, cells: impl IntoIterator<Item = Cell>) {
        let set = self.catalog.set(terrain.set);
        let any_tile = set.and_then(|set| set.tiles_of(terrain.number).next());
        if let Some(gid) = any_tile.or((terrain.number == 0).then_some(Gid::EMPTY)) {
            self.change(cells.into_iter().map(|cell| (cell, gid)), How::Painted);
        }
    }

    /// Paints an edge or a corner of a cell, in every tile that shares it.
    pub fn dab(&mut self, terrain: TerrainId, cell: Cell, side: usize) {
        if self.surface.is_paintable(cell) {
            dab(
                self.dabs.entry(terrain.set).or_default(),
                cell,
                side,
                terrain.number,
            );
        }
    }

    fn change(&mut self, tiles: impl IntoIterator<Item = (Cell, Gid)>, how: How) {
        for (cell, gid) in tiles {
            if self.surface.is_paintable(cell) {
                self.changes.insert(cell, (gid, how));
            }
        }
    }

    /// Every tile that changes.
    pub(super) fn finish(mut self) -> Vec<(Cell, Gid)> {
        let (mut stirred, mut dabs) = (CellMap::default(), std::mem::take(&mut self.dabs));
        for cell in self.stirring() {
            let near = CellRect::new(cells::add(cell, [-1, -1]), [3, 3]);
            near.cells().for_each(|cell| stirred.insert(cell, ()));
            self.withdraw_marks(cell, &mut dabs);
        }
        // What arrives comes second, so that it prevails where it meets what has left.
        self.stirring()
            .for_each(|cell| self.spread_marks(cell, &mut dabs));

        let joined = stirred
            .iter()
            .filter_map(|(cell, ())| Some((cell, self.rejoined(cell)?)));
        let mut mended = Vec::from_iter(joined);
        for (id, dabs) in &dabs {
            let remarked = |(cell, dabs)| Some((cell, self.remarked(*id, cell, dabs)?));
            mended.extend(dabs.iter().filter_map(remarked));
        }
        for (cell, gid) in mended {
            self.changes.insert(cell, (gid, How::Chosen));
        }
        let tiles = self.changes.iter().map(|(cell, (gid, _))| (cell, gid));
        Vec::from_iter(tiles.filter(|(cell, gid)| self.before(*cell) != *gid))
    }

    /// The changed cells that the terrain around them has to follow. Tiles of a terrain that are
    /// laid by hand are not among them, so that each can be put just where it is wanted.
    fn stirring(&self) -> impl Iterator<Item = Cell> {
        self.changes.iter().filter_map(|(cell, (gid, how))| {
            let [old, new] = [self.before(cell), gid].map(|gid| self.catalog.piece(gid));
            let stirs = match how {
                How::Chosen => {
                    self.surface.mends
                        && old != new
                        && !matches!(new, Piece::Terrain(_) | Piece::Opaque)
                }
                How::Lifted | How::Painted => [old, new] != [Piece::Other; 2],
            };
            stirs.then_some(cell)
        })
    }

    fn before(&self, cell: Cell) -> Gid {
        self.surface.get(cell).unwrap_or_default()
    }

    /// What will be in a cell, unless no room has it.
    fn after(&self, cell: Cell) -> Option<Piece> {
        let changed = self.changes.get(cell).map(|(gid, _)| gid);
        Some(
            self.catalog
                .piece(changed.or_else(|| self.surface.get(cell))?),
        )
    }

    fn how(&self, cell: Cell) -> Option<How> {
        Some(self.changes.get(cell)?.1)
    }

    /// The tile that a cell keeps if it fits.
    fn incumbent(&self, cell: Cell) -> Gid {
        match self.changes.get(cell) {
            Some((gid, How::Chosen | How::Lifted)) => gid,
            Some((_, How::Painted)) | None => self.before(cell),
        }
    }

    fn fitting(&self, set: &WangSet, want: Want, cell: Cell) -> Option<Gid> {
        let incumbent = self.incumbent(cell);
        let stays = set
            .compare(want, incumbent)
            .is_some_and(|fit| match self.is_upset(cell) {
                true => fit.is_gt(),
                false => fit.is_ge(),
            });
        stays.then_some(incumbent).or_else(|| set.pick(want, cell))
    }

    /// Whether a tile has arrived on its side or on its head, as when a selection is turned.
    fn is_upset(&self, cell: Cell) -> bool {
        matches!(self.changes.get(cell), Some((gid, How::Lifted)) if gid.flip_y() || gid.flip_diagonal())
    }
}

/// The sets that join cells.
impl Draft<'_> {
    /// The tile that reaches toward just those of a cell's neighbours that are ground like itself.
    fn rejoined(&self, cell: Cell) -> Option<Gid> {
        let is_among_lifted =
            || (0..8).all(|side| self.how(beyond(cell, side)) == Some(How::Lifted));
        match self.how(cell) {
            Some(How::Chosen) => return None,
            Some(How::Lifted) if is_among_lifted() && !self.is_upset(cell) => return None,
            _ => {}
        }
        let around: [_; 8] = std::array::from_fn(|side| self.after(beyond(cell, side)));
        let base = match around[TOP] {
            Some(Piece::Loose { base, .. }) => base,
            _ => None,
        };
        let terrain = match self.after(cell)? {
            Piece::Terrain(terrain) => terrain,
            // A base is part of the ground around it, unless it was laid by hand with no slope.
            Piece::Base(tileset) if base.is_some() || self.how(beyond(cell, TOP)).is_some() => {
                let mut terrains = around.iter().filter_map(|piece| (*piece)?.terrain());
                terrains.find(|terrain| terrain.set.tileset == tileset)?
            }
            _ => return None,
        };
        let set = self.catalog.set(terrain.set).filter(|it| it.joins_cells)?;
        let joins: [bool; 8] = std::array::from_fn(|side| match around[side] {
            // Ground that meets the edge of the map goes on beyond it.
            None => true,
            Some(Piece::Opaque) => {
                (set.member(self.incumbent(cell))).is_some_and(|it| it.marks[side] != 0)
            }
            Some(piece) => piece.joins(terrain, marks::opposite(side)),
        });
        let is_buried = [LEFT, BOTTOM, RIGHT].iter().all(|side| joins[*side]);
        let base = base.filter(|base| is_buried && self.catalog.piece(*base).joins(terrain, TOP));
        let (terrain, marks) = (terrain.number, marks::joined(terrain.number, joins));
        base.or_else(|| self.fitting(set, Want::Joined(Member { terrain, marks }), cell))
    }
}

/// The sets in which edges and corners have a terrain.
impl Draft<'_> {
    fn marked_set(&self, gid: Gid) -> Option<(TerrainId, &WangSet)> {
        let terrain = self.catalog.terrain_of(gid)?;
        let set = self.catalog.set(terrain.set)?;
        (!set.joins_cells).then_some((terrain, set))
    }

    /// Has the tiles around a cell that has left their set end before it.
    fn withdraw_marks(&self, cell: Cell, dabs: &mut FxHashMap<SetId, CellMap<Dabs>>) {
        if let Some((old, set)) = self.marked_set(self.before(cell))
            && set.has_air
            && !self.will_be_in(old.set, cell)
        {
            let dabs = dabs.entry(old.set).or_default();
            marks::sides(set.kind).for_each(|side| dab(dabs, cell, side, 0));
        }
    }

    /// Has the tiles around a changed cell agree with it.
    fn spread_marks(&self, cell: Cell, dabs: &mut FxHashMap<SetId, CellMap<Dabs>>) {
        let Some((gid, how)) = self.changes.get(cell) else {
            return;
        };
        let Some((terrain, set)) = self.marked_set(gid) else {
            return;
        };
        let (dabs, sides) = (dabs.entry(terrain.set).or_default(), marks::sides(set.kind));
        if how == How::Painted {
            // An area's edge tiles are its own outermost cells. Only one too thin for that spills.
            let is_alike = |cell| {
                self.after(cell)
                    .is_none_or(|it| it == Piece::Terrain(terrain))
            };
            let is_inner = |side: &usize| marks::sharing(cell, *side).all(|it| is_alike(it.0));
            let is_thin = !sides.clone().any(|side| is_inner(&side));
            for side in sides.filter(|side| is_thin || is_inner(side)) {
                dab(dabs, cell, side, terrain.number);
            }
            return;
        }
        let [own, old] = [gid, self.before(cell)].map(|it| set.member(it).map(|it| it.marks));
        for side in sides {
            // Where it has air, the ground that it lands on stays.
            let kept = old.filter(|_| dabs.get(cell).is_none_or(|it| it[side].is_none()));
            let mut terrains = [own, kept].into_iter().flatten().map(|marks| marks[side]);
            if let Some(terrain) = terrains.find(|terrain| *terrain != 0) {
                dab(dabs, cell, side, terrain);
            }
        }
    }

    fn will_be_in(&self, set: SetId, cell: Cell) -> bool {
        let terrain = self.after(cell).and_then(Piece::terrain);
        terrain.is_some_and(|terrain| terrain.set == set)
    }

    /// The tile for a cell that has these `dabs`, and keeps its other marks if it can.
    fn remarked(&self, id: SetId, cell: Cell, dabs: Dabs) -> Option<Gid> {
        let set = self.catalog.set(id)?;
        let is_reached = || self.how(cell).is_none() && dabs.iter().flatten().any(|it| *it != 0);
        if self.after(cell).is_none() || !self.will_be_in(id, cell) && !is_reached() {
            return None;
        }
        let marks = std::array::from_fn(|side| {
            let mark =
                |(cell, side): (Cell, usize)| Some(set.member(self.incumbent(cell))?.marks[side]);
            let shared = || marks::sharing(cell, side).find_map(mark);
            dabs[side].or_else(shared).unwrap_or(0)
        });
        if marks::sides(set.kind).all(|side| marks[side] == 0) {
            return Some(Gid::EMPTY);
        }
        let painted = dabs.map(|dab| dab.is_some());
        self.fitting(set, Want::Marked { marks, painted }, cell)
    }
}

fn dab(dabs: &mut CellMap<Dabs>, cell: Cell, side: usize, terrain: u8) {
    for (cell, side) in marks::sharing(cell, side) {
        let mut own = dabs.get(cell).unwrap_or_default();
        own[side] = Some(terrain);
        dabs.insert(cell, own);
    }
}
