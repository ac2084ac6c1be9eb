//! Which tiles a layer uses and how often, so that roles are decided once for each and questions
//! about a whole layer need not visit its cells.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::context::Context;
use super::roles::{self, Basis, LayerFacts, Subject};
use super::{Bounds, Outline, Role, Tile};
use crate::document::{Chunk, Gid, Properties};
use crate::kinds::Kind;

#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    /// By gid, without flags.
    uses: FxHashMap<u32, Use>,
}

#[derive(Clone, Debug)]
pub(super) struct Use {
    pub cells: u64,
    pub tile: Option<Tile>,
    pub role: Role,
    pub kind: Option<Arc<Kind>>,
    pub parts: Properties,
    pub basis: Basis,
    pub is_weak: bool,
    is_marked_solid: bool,
}

impl Census {
    pub fn get(&self, gid: Gid) -> Option<&Use> {
        self.uses.get(&gid.number())
    }

    /// In no particular order.
    pub fn uses(&self) -> impl Iterator<Item = (u32, &Use)> {
        self.uses.iter().map(|(number, used)| (*number, used))
    }

    pub fn cells(&self, counts: impl Fn(&Use) -> bool) -> u64 {
        self.uses
            .values()
            .filter(|used| counts(used))
            .map(|used| used.cells)
            .sum()
    }

    pub fn replace_chunk(
        &mut self,
        old: Option<&Chunk>,
        new: Option<&Chunk>,
        facts: &LayerFacts,
        context: &Context,
    ) {
        for (gid, cells) in runs(new) {
            let first_use = || Use::new(gid, facts, context);
            self.uses
                .entry(gid.number())
                .or_insert_with(first_use)
                .cells += cells;
        }
        for (gid, cells) in runs(old) {
            if let Some(used) = self.uses.get_mut(&gid.number()) {
                used.cells = used.cells.saturating_sub(cells);
                if used.cells == 0 {
                    self.uses.remove(&gid.number());
                }
            }
        }
    }

    pub fn assign_roles(&mut self, facts: &LayerFacts, context: &Context) {
        for (number, used) in &mut self.uses {
            *used = Use {
                cells: used.cells,
                ..Use::new(Gid(*number), facts, context)
            };
        }
    }

    /// Whether solid tiles here are marked one by one, by a property or by having a shape.
    pub fn marks_solids(&self) -> bool {
        let shaped = |used: &Use| {
            used.tile
                .as_ref()
                .is_some_and(|tile| !tile.shapes().is_empty())
        };
        // Nobody draws a box around a whole tile unless a tile without one would not collide.
        let is_boxed = |used: &Use| used.tile.as_ref().is_some_and(has_full_box);
        self.uses.values().any(|used| used.is_marked_solid)
            || self.uses.values().any(is_boxed) && self.cells(shaped) * 2 > self.cells(|_| true)
    }
}

impl Use {
    fn new(gid: Gid, facts: &LayerFacts, context: &Context) -> Self {
        let tile = context.tile(gid);
        let ruling = context.cell_ruling(facts, tile.as_ref());
        let subject = Subject {
            layer: facts,
            object: None,
            tile: tile.as_ref(),
        };
        let own = tile
            .as_ref()
            .map(Tile::properties)
            .cloned()
            .unwrap_or_default();
        Self {
            parts: (context.role_rules).parts(subject, ruling.kind.as_deref(), &own),
            kind: ruling.kind,
            cells: 0,
            role: ruling.role,
            basis: ruling.reason.basis,
            is_weak: ruling.reason.is_weak,
            is_marked_solid: tile
                .as_ref()
                .is_some_and(|tile| roles::is_marked_solid(tile.properties())),
            tile,
        }
    }
}

fn has_full_box(tile: &Tile) -> bool {
    let [width, height] = tile.size();
    let most = Bounds::new(0.0, 0.0, width, height).expanded(-width.min(height) / 16.0);
    tile.shapes().iter().any(|shape| {
        matches!(shape.outline, Outline::Rect(rect) if rect.contains(most.min) && rect.contains(most.max))
    })
}

/// The runs of equal cells that are not empty.
fn runs(chunk: Option<&Chunk>) -> impl Iterator<Item = (Gid, u64)> {
    let runs = chunk
        .into_iter()
        .flat_map(|chunk| chunk.gids().chunk_by(|a, b| a == b));
    runs.filter(|run| run[0].number() != 0)
        .map(|run| (run[0], run.len() as u64))
}
