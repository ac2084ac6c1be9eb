//! Keeps the results of rules in step with what is painted, at a cost that follows the stroke.
//!
//! Nothing is remembered about which tiles rules have put down. The matches near the stroke are
//! found on the map before it and after it. Those that have ended are lifted, and then every rule
//! has its say again in just the cells that any of those matches can reach.

use std::collections::BTreeSet;

use super::board::Board;
use super::region::{Region, by_block, grown, overlapping, shifted, sum};
use super::rule::{Deletion, Matching, Pass};
use super::run::{Halt, Mending, Run};
use super::scan::scan;
use crate::document::limits::MAX_SIDE;
use crate::document::{CellRect, Map};

impl<'a> Run<'a> {
    pub fn follow_stroke(&mut self, before: &Map) -> Result<(), Halt<'a>> {
        let mut old = self.board.clone();
        old.take_layers(before);
        let painted = self.board.layers.iter().zip(&old.layers).map(|(new, old)| {
            let mut cells = Region::default();
            cells.extend(new.grid.cells_unlike(&old.grid).map(|(cell, _)| cell));
            cells
        });
        let painted = Vec::from_iter(painted);
        self.changed = Some(painted.clone());
        let passes = &self.board.program.passes;
        let mut open = vec![Region::default(); painted.len()];
        for (index, pass) in passes.iter().enumerate() {
            if let Some(deletion) = &pass.deletion {
                self.delete_near_changes(deletion, &mut open);
            }
            let lifted = self.review(pass, &old, &painted, &mut open);
            // What was lifted may have hidden the result of an earlier rule.
            if lifted.iter().any(|cells| !cells.is_empty()) {
                for earlier in &passes[..index] {
                    self.mend(earlier, &old, &lifted)?;
                }
            }
            self.mend(pass, &old, &open)?;
        }
        Ok(())
    }

    fn everywhere(&self) -> CellRect {
        (self.board.frame).unwrap_or(grown(CellRect::default(), MAX_SIDE))
    }

    /// The anchors from which `shape` reaches into some of the `regions` of these layers.
    fn blocks_near(
        &self,
        pass: &Pass,
        regions: &[Region],
        targets: &BTreeSet<usize>,
        shape: CellRect,
    ) -> Vec<CellRect> {
        let boxes = targets.iter().flat_map(|target| regions[*target].boxes());
        let anchors = boxes.map(|area| overlapping(area, shape));
        by_block(anchors.flat_map(|area| self.board.images(area, pass.border)))
    }

    fn delete_near_changes(&mut self, deletion: &Deletion, open: &mut [Region]) {
        let (changed, radius) = (
            self.changed.as_deref().unwrap_or_default(),
            deletion.options.radius,
        );
        let changed = Vec::from_iter(deletion.under.iter().map(|target| &changed[*target]));
        let near = changed
            .iter()
            .flat_map(|it| it.boxes())
            .map(|area| grown(area, radius));
        let mut cells = Region::default();
        cells.extend(
            by_block(near)
                .into_iter()
                .flat_map(CellRect::cells)
                .filter(|&cell| {
                    let around = grown(CellRect::new(cell, [1; 2]), radius);
                    (deletion.under.iter()).any(|target| !self.board.get(*target, cell).is_empty())
                        && changed.iter().any(|it| it.touches(around))
                }),
        );
        self.delete(deletion, &cells, false);
        for &target in &deletion.targets {
            open[target].extend(cells.cells());
        }
    }

    /// Lifts the matches of `pass` that have ended, and gives the cells that this changes. Those
    /// cells, and the ones that its matches near the changes can reach, are added to `open`.
    fn review(
        &mut self,
        pass: &'a Pass,
        old: &Board<'a>,
        painted: &[Region],
        open: &mut [Region],
    ) -> Vec<Region> {
        let (border, changed) = (pass.border, self.changed.as_deref().unwrap_or_default());
        let blocks = self.blocks_near(pass, changed, &pass.reads, pass.sight);
        if blocks.is_empty() {
            return Vec::new();
        }
        let [was, now] = [old, &self.board]
            .map(|board| scan(board, pass, &blocks, self.everywhere(), Matching::Settled));
        for (rule, anchors) in pass.rules.iter().zip(&now) {
            let sees_change = |anchor: &_| {
                let mut sights = self.board.images(shifted(rule.sight(), *anchor), border);
                sights.any(|area| pass.reads.iter().any(|it| changed[*it].touches(area)))
            };
            for anchor in anchors.iter().filter(sees_change) {
                for part in rule.parts() {
                    let landing =
                        |cell: &_| self.board.landing(part.target, sum(anchor, *cell), border);
                    open[part.target].extend(part.covers.iter().filter_map(landing));
                }
            }
        }
        let mut lifted = vec![Region::default(); open.len()];
        for (rule, (was, now)) in pass.rules.iter().zip(was.iter().zip(&now)).rev() {
            for anchor in was.iter().filter(|anchor| !now.contains(*anchor)) {
                self.lift(rule, anchor, border, |target, cell| {
                    let is_untouched = !painted[target].contains(cell);
                    if is_untouched {
                        lifted[target].insert(cell);
                        open[target].insert(cell);
                    }
                    is_untouched
                });
            }
        }
        lifted
    }

    /// Applies `pass` to just the `open` cells of each layer.
    fn mend(
        &mut self,
        pass: &'a Pass,
        before: &Board<'a>,
        open: &[Region],
    ) -> Result<(), Halt<'a>> {
        let blocks = self.blocks_near(pass, open, &pass.writes, pass.output);
        match blocks.is_empty() {
            true => Ok(()),
            false => self.apply(
                pass,
                &blocks,
                self.everywhere(),
                Some(Mending { before, open }),
            ),
        }
    }
}
