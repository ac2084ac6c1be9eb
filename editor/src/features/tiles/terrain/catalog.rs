//! What each tile of a level is to its terrains.

use std::cell::{OnceCell, RefCell};

use jumpline_level::document::Gid;
use jumpline_level::level::{Level, Tile};
use jumpline_level::vocabulary::ROLE;
use rustc_hash::FxHashMap;

use super::set::{self, WangSet};
use super::{marks, slopes};

/// A Wang set of a level: the index of its tileset, and its own index there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SetId {
    pub tileset: usize,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainId {
    pub set: SetId,
    /// From 1. With 0, painting erases.
    pub number: u8,
}

/// What a tile is to the terrain beside it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece {
    /// No tile, or one that terrain ends at.
    Other,
    Terrain(TerrainId),
    /// Ground that is placed by hand.
    Loose {
        /// The tileset whose terrains join it. All join a slope.
        tileset: Option<usize>,
        reach: [bool; 8],
        base: Option<Gid>,
    },
    /// What lies under a slope of this tileset.
    Base(usize),
    /// A tile with no holes, of which nothing is said. It may be a stone in the ground or a crate on
    /// it, so terrain stays as it is toward it.
    Opaque,
}

impl Piece {
    /// Whether `terrain` runs into this side of it.
    pub fn joins(self, terrain: TerrainId, side: usize) -> bool {
        match self {
            Self::Other | Self::Opaque => false,
            Self::Terrain(own) => own == terrain,
            Self::Loose { tileset, reach, .. } => {
                reach[side] && tileset.is_none_or(|own| own == terrain.set.tileset)
            }
            Self::Base(tileset) => tileset == terrain.set.tileset,
        }
    }

    pub fn terrain(self) -> Option<TerrainId> {
        match self {
            Self::Terrain(terrain) => Some(terrain),
            _ => None,
        }
    }
}

/// A level's terrains. Each set and each tile is worked out when it is first asked for.
pub struct Catalog<'a> {
    level: &'a Level,
    /// A tile that is in several sets counts in this one, or else in the first.
    preferred: SetId,
    sets: Vec<Vec<OnceCell<WangSet>>>,
    has_sets: bool,
    pieces: RefCell<FxHashMap<Gid, Piece>>,
}

impl<'a> Catalog<'a> {
    pub fn new(level: &'a Level, preferred: SetId) -> Self {
        let sets = level.tilesets().iter().map(|slot| {
            let sets = slot.tileset.terrains().iter();
            sets.map(|_| OnceCell::new()).collect()
        });
        let sets: Vec<Vec<_>> = sets.collect();
        Self {
            level,
            preferred,
            has_sets: sets.iter().any(|sets| !sets.is_empty()),
            sets,
            pieces: RefCell::default(),
        }
    }

    pub fn set(&self, id: SetId) -> Option<&WangSet> {
        Some(self.sets.get(id.tileset)?.get(id.index)?.get_or_init(|| {
            let slot = &self.level.tilesets()[id.tileset];
            let (set, allowed) = (
                &slot.tileset.terrains()[id.index],
                slot.tileset.transformations(),
            );
            WangSet::new(slot, set.kind, set::members(set), allowed)
        }))
    }

    /// The terrain that a tile has most of.
    pub fn terrain_of(&self, gid: Gid) -> Option<TerrainId> {
        self.piece(gid).terrain()
    }

    pub(super) fn piece(&self, gid: Gid) -> Piece {
        if gid.is_empty() || !self.has_sets {
            return Piece::Other;
        }
        let find = || self.find(gid).unwrap_or(Piece::Other);
        *self.pieces.borrow_mut().entry(gid).or_insert_with(find)
    }

    fn find(&self, gid: Gid) -> Option<Piece> {
        let tile = self.level.tile(gid)?;
        let mut slots = self.level.tilesets().iter();
        let tileset = slots.rposition(|slot| {
            slot.tileset.is_same(tile.tileset()) && slot.first_gid <= gid.number()
        })?;
        if let Some(terrain) = self.search_sets(tileset, gid) {
            return Some(Piece::Terrain(terrain));
        } else if slopes::slope_on(&tile).is_some() {
            return Some(Piece::Base(tileset));
        }
        if !slopes::is_ground(&tile) {
            let is_opaque = tile.size() == self.level.tile_size()
                && tile.class().is_empty()
                && ROLE.text(tile.properties()).is_none()
                && slopes::is_opaque(tile.picture()?);
            return is_opaque.then_some(Piece::Opaque);
        }
        let beside = |base: Tile| Some(gid.with_number(self.level.gid(&base)?.number()));
        let is_upright = !gid.flip_y() && !gid.flip_diagonal();
        let base = slopes::base_of(&tile)
            .filter(|_| is_upright)
            .and_then(beside);
        Some(Piece::Loose {
            tileset: (!slopes::is_slope(&tile)).then_some(tileset),
            reach: marks::flipped(slopes::reach(&tile), gid),
            base: base.filter(|base| self.search_sets(tileset, *base).is_none()),
        })
    }

    fn search_sets(&self, tileset: usize, gid: Gid) -> Option<TerrainId> {
        let own = (0..self.sets[tileset].len()).map(|index| SetId { tileset, index });
        [self.preferred].into_iter().chain(own).find_map(|set| {
            let number = self.set(set)?.member(gid)?.terrain;
            Some(TerrainId { set, number })
        })
    }
}
