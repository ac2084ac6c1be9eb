//! The tiles that stand in for some solids on one layer.

use jumpline_level::document::{Gid, ObjectKey};
use jumpline_level::level::{Bounds, Level, Outline, ResolvedObject, Role};
use rustc_hash::FxHashMap;

use super::cover::{self, Filling, Wedge};
use crate::features::tiles::cells::{self, Cell};
use crate::features::tiles::terrain::{self, Catalog, Draft, SetId, Surface, TerrainId, slopes};

/// Why a solid cannot become terrain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    OffGrid,
    NoSlope,
    NoSolidTerrain,
    NoOneWayTerrain,
    Outside,
    Occupied,
    DoesMore,
}

impl Obstacle {
    /// It follows a count.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::OffGrid => "off the grid",
            Self::NoSlope => "with a slope that no tile has",
            Self::NoSolidTerrain => "with no solid terrain to paint",
            Self::NoOneWayTerrain => "one-way, with no one-way terrain to paint",
            Self::Outside => "reaching outside the map, or too large",
            Self::Occupied => "over other tiles that collide",
            Self::DoesMore => "moving, acting, hidden or with properties",
        }
    }
}

/// What a cell is to get.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Solid,
    OneWay,
    Wedge(Gid),
}

pub struct Layout<'a> {
    surface: &'a Surface,
    /// Whether the tiles are only a picture of the solids, which stay.
    is_art: bool,
    solid: Option<TerrainId>,
    one_way: Option<TerrainId>,
    wedges: Vec<Wedge>,
    claims: FxHashMap<Cell, Claim>,
}

/// What a tile is on a layer, if it collides just as a solid or a one-way that fills its cell would.
fn block_role(level: &Level, surface: &Surface, gid: Gid) -> Option<Role> {
    let (tile, ruling) = (level.tile(gid)?, level.cell_role(surface.layer.key(), gid));
    let is_one_way = ruling.role == Role::OneWay || tile.shapes().iter().any(|it| it.one_way);
    let fits = |wedge: Wedge| wedge.is_whole() || is_one_way && wedge.is_ledge();
    let is_block = matches!(ruling.role, Role::Solid | Role::OneWay)
        && ruling.kind.is_none()
        && tile.size() == level.tile_size()
        && (tile.shapes().is_empty()
            || tile.tileset().offset() == [0.0; 2] && Wedge::of(&tile, gid).is_some_and(fits));
    is_block.then_some(if is_one_way {
        Role::OneWay
    } else {
        Role::Solid
    })
}

impl<'a> Layout<'a> {
    /// Gives nothing if the terrain that was `chosen` cannot stand in for a solid on this surface.
    pub fn new(surface: &'a Surface, chosen: TerrainId, is_art: bool) -> Option<Self> {
        let (level, tileset) = (&surface.level, chosen.set.tileset);
        let (catalog, slot) = (
            Catalog::new(level, chosen.set),
            level.tilesets().get(tileset)?,
        );
        let collides_as = |role: Role, terrain: TerrainId| {
            let set = catalog.set(terrain.set).filter(|set| set.joins_cells);
            let tiles =
                Vec::from_iter(set.into_iter().flat_map(|set| set.tiles_of(terrain.number)));
            !tiles.is_empty()
                && tiles
                    .iter()
                    .all(|gid| block_role(level, surface, *gid) == Some(role))
        };
        let all = slot
            .tileset
            .terrains()
            .iter()
            .enumerate()
            .flat_map(|(index, set)| {
                let numbers = (1..=u8::MAX).take(set.terrains.len());
                numbers.map(move |number| TerrainId {
                    set: SetId { tileset, index },
                    number,
                })
            });
        let [solid, one_way] = [Role::Solid, Role::OneWay].map(|role| {
            [chosen]
                .into_iter()
                .chain(all.clone())
                .find(|it| collides_as(role, *it))
        });
        let solid = if is_art { Some(chosen) } else { solid };

        let is_wedge = |gid: &Gid| {
            let ruling = level.cell_role(surface.layer.key(), *gid);
            (is_art || ruling.role == Role::Solid && ruling.kind.is_none())
                && catalog.terrain_of(*gid).is_none()
        };
        let tiles = slot.tileset.described_tiles().filter(|tile| {
            slopes::is_ground(tile)
                && tile.size() == level.tile_size()
                && slot.tileset.offset() == [0.0; 2]
        });
        let tiles = Vec::from_iter(
            tiles.filter_map(|tile| Some((level.gid(&tile).filter(is_wedge)?, tile))),
        );
        let flips = terrain::allowed_flags(slot.tileset.transformations()).into_iter();
        let wedges = flips.flat_map(|flags| {
            tiles
                .iter()
                .filter_map(move |(gid, tile)| Wedge::of(tile, Gid(gid.0 | flags)))
        });
        [solid, one_way].contains(&Some(chosen)).then(|| Self {
            wedges: wedges.collect(),
            claims: FxHashMap::default(),
            surface,
            is_art,
            solid,
            one_way,
        })
    }

    /// Gives the solids that it has found tiles for, and the rest.
    pub fn add_all(
        &mut self,
        mut solids: Vec<&ResolvedObject>,
    ) -> (Vec<ObjectKey>, Vec<(ObjectKey, Obstacle)>) {
        // An odd shape may end inside another, so whatever fails gets a second turn.
        solids.sort_by_key(|it| {
            (
                it.role == Role::OneWay,
                !matches!(it.outline, Outline::Rect(_)),
            )
        });
        let (mut done, mut left) = (Vec::new(), Vec::new());
        let failed = Vec::from_iter(
            solids
                .into_iter()
                .filter(|it| self.add(it).map(|()| done.push(it.key)).is_err()),
        );
        for solid in failed {
            match self.add(solid) {
                Ok(()) => done.push(solid.key),
                Err(obstacle) => left.push((solid.key, obstacle)),
            }
        }
        (done, left)
    }

    fn add(&mut self, solid: &ResolvedObject) -> Result<(), Obstacle> {
        let layer = &self.surface.layer;
        let points = Vec::from_iter(
            solid
                .outline
                .points()
                .into_iter()
                .map(|it| layer.place_of(it)),
        );
        let bounds = Bounds::around(points.iter().copied()).unwrap_or_default();
        let mut under = cover::cells_under(bounds);
        let is_box = matches!(solid.outline, Outline::Rect(_)) || bounds.height() == 0.0;
        let misfit = if is_box {
            Obstacle::OffGrid
        } else {
            Obstacle::NoSlope
        };
        let is_one_way = solid.role == Role::OneWay;
        // Only the top of a one-way collides.
        under.height = if is_one_way { 1 } else { under.height };
        if self.claims.len() as u64 + under.cell_count() > cells::MAX_CELLS
            || !under.cells().all(|cell| self.surface.is_paintable(cell))
        {
            return Err(Obstacle::Outside);
        }
        let wanted = if is_one_way {
            let top = [bounds.min[0], bounds.max[0], bounds.min[1]];
            self.one_way.ok_or(Obstacle::NoOneWayTerrain)?;
            let fits = is_box && bounds.width() > 0.0 && top.into_iter().all(cover::is_on_grid);
            Vec::from_iter(
                under
                    .cells()
                    .filter(|_| fits)
                    .map(|cell| (cell, Some(Claim::OneWay))),
            )
        } else if matches!(solid.outline, Outline::Rect(_) | Outline::Polygon(_)) {
            self.solid.ok_or(Obstacle::NoSolidTerrain)?;
            let claim = |(cell, filling)| match filling {
                Filling::Whole => (cell, Some(Claim::Solid)),
                Filling::Part(gid) => (cell, Some(Claim::Wedge(gid))),
                Filling::Unmatched => (cell, None),
            };
            Vec::from_iter(
                cover::cover(&points, under, &self.wedges)
                    .into_iter()
                    .map(claim),
            )
        } else {
            Vec::new()
        };
        if wanted.is_empty() {
            return Err(misfit);
        }
        let mut claims = Vec::new();
        for (cell, claim) in wanted {
            if claim == Some(Claim::Solid) || !self.is_filled(cell) {
                let claim = claim.ok_or(misfit)?;
                claims.push(
                    self.has_room(cell, claim)
                        .then_some((cell, claim))
                        .ok_or(Obstacle::Occupied)?,
                );
            }
        }
        self.claims.extend(claims);
        Ok(())
    }

    fn is_filled(&self, cell: Cell) -> bool {
        let Surface { level, layer, .. } = self.surface;
        self.claims.get(&cell) == Some(&Claim::Solid)
            || self.is_bare(level, layer.get(cell))
                && block_role(level, self.surface, layer.get(cell)) == Some(Role::Solid)
    }

    /// Whether all that collides in a cell would still do so with `claim` there.
    fn has_room(&self, cell: Cell, claim: Claim) -> bool {
        let Surface { level, layer, .. } = self.surface;
        let old = layer.get(cell);
        let is_swallowed = || match level.cell_role(layer.key(), old).role {
            Role::Solid | Role::OneWay => {
                claim == Claim::Solid
                    && self.is_bare(level, old)
                    && level
                        .tile(old)
                        .is_some_and(|it| it.size() == level.tile_size())
            }
            role => !role.is_tangible(),
        };
        let is_agreed =
            claim == Claim::Solid || self.claims.get(&cell).is_none_or(|other| *other == claim);
        is_agreed && (old.is_empty() || claim == Claim::Wedge(old) || is_swallowed())
    }

    /// Whether a tile that the layer has in `level` does nothing but block.
    fn is_bare(&self, level: &Level, gid: Gid) -> bool {
        let parts = level.cell_parts(self.surface.layer.key(), gid);
        parts.is_some_and(|(kind, parts)| kind.is_none() && parts.is_empty())
    }

    pub fn paint(&self, draft: &mut Draft<'_>) {
        let cells = |wanted| {
            self.claims
                .iter()
                .filter(move |(_, it)| **it == wanted)
                .map(|(cell, _)| *cell)
        };
        for (terrain, claim) in [(self.solid, Claim::Solid), (self.one_way, Claim::OneWay)] {
            terrain
                .into_iter()
                .for_each(|terrain| draft.paint(terrain, cells(claim)));
        }
        draft.put(self.claims.iter().filter_map(|(cell, claim)| match claim {
            Claim::Wedge(gid) => Some((*cell, *gid)),
            _ => None,
        }));
    }

    /// Whether a tile that has been painted collides as was meant, in the level that came of it.
    pub fn plays_its_part(&self, gid: Gid, painted: &Level) -> bool {
        let role = |level: &Level| level.cell_role(self.surface.layer.key(), gid).role;
        if self.is_art {
            return !role(painted).is_tangible();
        }
        let is_wedge = self.wedges.iter().any(|wedge| wedge.gid == gid);
        role(painted) == role(&self.surface.level)
            && self.is_bare(painted, gid)
            && (is_wedge || block_role(painted, self.surface, gid).is_some())
    }
}
