//! Where a pass has been. Passes that follow each other may hand it on.

use std::sync::Arc;

use jumpline_physics::{Rect, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::search::bucket::Bucket;
use crate::search::places::Spot;
use crate::search::resolution::Resolution;
use crate::search::scale::cell_of;
use crate::search::survey::Survey;

/// The side, in coarse buckets, of the regions in which states are counted.
pub(super) const REGION_CELLS: i64 = 4;
/// A coarse bucket is entered again by a state with this many more ticks in hand.
const TIME_GAIN: u32 = 8;

#[derive(Clone, Default)]
pub(in crate::search) struct Visited {
    /// Where passes next door have been, which need not be tried again.
    pub neighbours: Vec<Arc<Self>>,
    buckets: FxHashSet<Bucket>,
    /// For buckets that were entered against a timer, the most time that was left.
    hurried: FxHashMap<Bucket, u32>,
    /// Whether each region is far from everything.
    open_regions: FxHashMap<[i64; 2], bool>,
    /// The spots at which the player has stood and watched the movers go round.
    waited: FxHashSet<(Spot, u64)>,
}

impl Visited {
    pub fn len(&self) -> usize {
        self.buckets.len() + self.hurried.len()
    }

    /// Gives whether a state with `time_left` on a timer is worth going on from.
    pub(super) fn enter(&mut self, bucket: Bucket, time_left: u32, res: Resolution) -> bool {
        if time_left == 0 {
            return self.buckets.insert(bucket)
                && !self
                    .neighbours
                    .iter()
                    .any(|it| it.buckets.contains(&bucket));
        }
        let most = self.hurried.entry(bucket).or_default();
        let is_better = *most == 0 || time_left >= *most + (TIME_GAIN >> res.rank);
        if is_better {
            *most = time_left;
        }
        is_better
    }

    pub(super) fn is_first_wait(&mut self, spot: Spot, distinction: u64) -> bool {
        let key = (spot.in_no_situation(), distinction);
        self.waited.insert(key) && !self.neighbours.iter().any(|it| it.waited.contains(&key))
    }

    pub(super) fn is_in_the_open(&mut self, survey: &Survey<'_>, feet: Vec2) -> bool {
        let side = survey.scale.cell * REGION_CELLS;
        let region @ [column, row] = cell_of(feet, side);
        let area = Rect::new(Vec2::new(side * column, side * row), Vec2::new(side, side));
        *(self.open_regions.entry(region)).or_insert_with(|| survey.is_clear(area))
    }
}
