//! What the contents of a map show about how its author marks things.

use super::context::Context;
use super::geometry::subtract;
use super::roles::{self, Basis, Likelihood};
use super::store::Store;
use super::{Bounds, ResolvedLayer, Role};
use crate::document::{LayerKey, MapHeader};

#[derive(Clone, Copy)]
pub(super) struct Contents<'a> {
    pub header: &'a MapHeader,
    pub context: &'a Context,
    pub layers: &'a [ResolvedLayer],
    pub objects: &'a Store,
    pub is_room: bool,
}

impl Contents<'_> {
    /// Whether the solids on `layer` are marked one by one.
    pub fn marks_solids(self, layer: &ResolvedLayer) -> bool {
        layer.census.marks_solids() || self.objects.tally(layer.key).marked_solid > 0
    }

    pub fn has_weak_guess(self, layer: &ResolvedLayer) -> bool {
        self.objects.tally(layer.key).weak > 0 || layer.census.uses().any(|(_, it)| it.is_weak)
    }

    /// Whether the map has a goal, or else a spawn, that is more than a weak guess.
    pub fn has_plain(self, role: Role) -> bool {
        self.layers.iter().any(|layer| {
            let tally = self.objects.tally(layer.key);
            let objects = match role {
                Role::Goal => tally.plain_goals,
                _ => tally.plain_spawns,
            };
            objects > 0 || layer.census.cells(|it| it.role == role && !it.is_weak) > 0
        })
    }

    /// Whether `layer` looks like ground, but a collision layer follows most of its surface. Its
    /// cells would then fill in the slopes and block the one-ways that are drawn there.
    pub fn is_traced(self, layer: &ResolvedLayer) -> bool {
        if !layer.facts.is_named_as_ground() {
            return false;
        }
        let tracers: Vec<_> = self
            .layers
            .iter()
            .filter(|other| other.facts.is_named_as_collision())
            .collect();
        if tracers.is_empty() {
            return false;
        }
        let surface = self.surface_sample(layer);
        let traced = surface.iter().filter(|cell| {
            tracers
                .iter()
                .any(|tracer| self.has_something_at(tracer, **cell))
        });
        traced.count() * 3 > surface.len() * 2
    }

    /// Cells that have nothing above them, from a few chunks across the layer.
    fn surface_sample(self, layer: &ResolvedLayer) -> Vec<Bounds> {
        const CHUNKS: usize = 8;
        const CELLS_A_CHUNK: usize = 16;
        fn spread<T>(all: Vec<T>, most: usize) -> impl Iterator<Item = T> {
            let step = all.len().div_ceil(most).max(1);
            all.into_iter().step_by(step)
        }
        let Some(grid) = layer.tiles() else {
            return Vec::new();
        };
        let cells = spread(grid.chunks().collect(), CHUNKS).flat_map(|(position, chunk)| {
            let tops = chunk
                .cells(position)
                .filter(|([x, y], _)| grid.get(*x, y - 1).is_empty());
            spread(tops.collect(), CELLS_A_CHUNK)
        });
        cells
            .map(|([x, y], _)| self.context.cell(x, y).translated(layer.offset))
            .collect()
    }

    fn has_something_at(self, layer: &ResolvedLayer, cell: Bounds) -> bool {
        let Some(grid) = layer.tiles() else {
            return self
                .objects
                .touching(cell)
                .any(|object| object.layer == layer.key);
        };
        let place = subtract(cell.center(), layer.offset);
        let [x, y] = [0, 1].map(|axis| (place[axis] / self.context.tile_size[axis]).floor() as i32);
        !grid.get(x, y).is_empty()
    }

    /// The layer to stand on, if nothing is solid and the designer has not said what should be.
    pub fn last_resort(self) -> Option<LayerKey> {
        /// Fewer plain shapes than this are more likely regions than a level's collision.
        const ENOUGH_SHAPES: i64 = 3;
        let role_rules = &self.context.role_rules;
        if !role_rules.mode.uses(Role::Spawn)
            || role_rules.rules.iter().any(|rule| !rule.foreign)
            || self.layers.iter().any(|layer| self.is_settled(layer))
        {
            return None;
        }
        // A layer with no gap is a backdrop.
        let all_cells = u64::from(self.header.width) * u64::from(self.header.height);
        let has_gaps = |cells: &u64| *cells > 0 && (self.header.infinite || *cells < all_cells);
        // A room may be an empty shaft, and a level may be all ledges, in front of scenery.
        let needs_ground = !self.is_room && !self.has_foothold();
        let candidates = self.layers.iter().filter_map(|layer| {
            let likelihood = roles::likelihood_of_ground(&layer.facts)?;
            let is_scenery = likelihood == Likelihood::Scenery;
            let basis = self.context.cell_ruling(&layer.facts, None).reason.basis;
            if is_scenery && !needs_ground || basis == Basis::ForeignRule {
                return None;
            }
            let shapes =
                Some(self.objects.tally(layer.key).bare).filter(|bare| *bare >= ENOUGH_SHAPES);
            let cells = Some(layer.census.cells(|_| true)).filter(has_gaps);
            let rank = (!is_scenery, shapes, likelihood, layer.visible, cells);
            (shapes.is_some() || cells.is_some()).then_some((rank, layer.key))
        });
        candidates.max().map(|(_, key)| key)
    }

    fn has_foothold(self) -> bool {
        [Role::OneWay, Role::Ladder, Role::Spring]
            .into_iter()
            .any(|role| {
                let has_cells = |it: &ResolvedLayer| it.census.cells(|used| used.role == role) > 0;
                self.objects.count_of(role) > 0 || self.layers.iter().any(has_cells)
            })
    }

    fn is_settled(self, layer: &ResolvedLayer) -> bool {
        let firm_cells = layer
            .census
            .cells(|used| used.role == Role::Solid && used.basis != Basis::LastResort);
        firm_cells > 0
            || self.objects.tally(layer.key).firmly_solid > 0
            || roles::stated_role(&layer.source().properties).is_some()
    }
}
