//! The proof that fixed solids alone keep the player from a target: a flood fill.
//!
//! One-ways, hazards, and solids that move or can be absent are all left out.

use crate::InRoom;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jumpline_physics::Rect;
use rustc_hash::FxHashMap;

use super::space::{Block, MOST_CELLS, Space};
use crate::State;
use crate::search::survey::Survey;

/// How small the cells are. Smaller ones close narrower slits, and take longer.
#[derive(Clone, Copy)]
pub(in crate::search) enum Grain {
    Rough,
    Close,
}

/// Whether it is proven that no run from `start` touches any of `targets`.
pub(in crate::search) fn is_sealed(
    survey: &Survey<'_>,
    start: &State,
    targets: &[InRoom<Rect>],
    grain: Grain,
) -> bool {
    let parts: &[i64] = match grain {
        Grain::Rough => &[3],
        Grain::Close => &[8, 32],
    };
    let side = survey.tuning.player_width.min(survey.tuning.player_height);
    let proves =
        |&parts: &i64| Space::new(survey, side / parts).separates(start, targets) == Some(true);
    !survey.walls_prove_nothing() && parts.iter().any(proves)
}

impl Space<'_> {
    /// Gives nothing if it cannot tell.
    fn separates(&self, start: &State, targets: &[InRoom<Rect>]) -> Option<bool> {
        let start = [self.holding(start)?];
        let targets: Vec<_> = targets
            .iter()
            .flat_map(|&area| self.touching(area))
            .collect();
        let leaps = Vec::from_iter(self.leaps()?.iter().map(|leap| (leap.from, leap.to)));
        let backwards = Vec::from_iter(leaps.iter().map(|&(from, to)| (to, from)));
        // Either side may be the small one, but the ways between rooms are known only forwards.
        let is_one_room = self.sheets().len() == 1;
        let joined = is_one_room
            .then(|| self.joins(&targets, &start, backwards))
            .flatten();
        joined
            .or_else(|| self.joins(&start, &targets, leaps))
            .map(|joined| !joined)
    }

    /// Whether open cells and `leaps` lead from `sources` to `sinks`. Gives nothing if it cannot tell.
    fn joins(
        &self,
        sources: &[Block],
        sinks: &[Block],
        mut leaps: Vec<(Block, Block)>,
    ) -> Option<bool> {
        let mut flood = Flood::default();
        for &source in sources {
            flood.pour(self, source, sinks)?;
        }
        // Nearest first, so that an open level is crossed and not filled.
        while let Some(Reverse((distance, cell))) = flood.front.pop() {
            if distance == 0 {
                return Some(true);
            }
            for (_, to) in leaps.extract_if(.., |(from, _)| from.distance(cell) == 0) {
                flood.pour(self, to, sinks)?;
            }
            for block in self.across(cell).into_iter().chain([self.around(cell)]) {
                flood.pour(self, block, sinks)?;
            }
        }
        Some(false)
    }
}

#[derive(Default)]
struct Flood {
    /// A bit for each cell of an 8 by 8 patch.
    seen: FxHashMap<[i64; 2], u64>,
    count: usize,
    front: BinaryHeap<Reverse<(i64, [i64; 2])>>,
}

impl Flood {
    /// Wets the open cells of `block`. Gives nothing when out of room or time.
    fn pour(&mut self, space: &Space<'_>, block: Block, sinks: &[Block]) -> Option<()> {
        for y in block.min[1]..=block.max[1] {
            for x in block.min[0]..=block.max[0] {
                let (patch, bit) = (
                    self.seen.entry([x >> 3, y >> 3]).or_default(),
                    1 << ((y & 7) * 8 + (x & 7)),
                );
                if *patch & bit != 0 {
                    continue;
                }
                *patch |= bit;
                self.count += 1;
                if self.count > MOST_CELLS
                    || self.count.is_multiple_of(4096) && space.survey.budget.is_spent()
                {
                    return None;
                }
                if space.is_open([x, y]) {
                    let distance = sinks.iter().map(|sink| sink.distance([x, y])).min()?;
                    self.front.push(Reverse((distance, [x, y])));
                }
            }
        }
        Some(())
    }
}
