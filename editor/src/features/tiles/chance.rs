//! Drawing one of several tiles by their probabilities.

use std::hash::BuildHasher;

use jumpline_level::document::Gid;
use rustc_hash::FxBuildHasher;

use super::cells::Cell;

/// Tiles to draw from, each with the sum of the probabilities up to its own.
#[derive(Clone)]
pub(super) struct Lottery(Vec<(Gid, f64)>);

impl Lottery {
    /// If no tile has any chance, all have the same.
    pub fn new(tiles: impl IntoIterator<Item = (Gid, f64)>) -> Self {
        let mut tiles = Vec::from_iter(tiles);
        let is_even = tiles.iter().all(|(_, probability)| *probability == 0.0);
        let mut total = 0.0;
        for (_, probability) in &mut tiles {
            total += if is_even { 1.0 } else { *probability };
            *probability = total;
        }
        Self(tiles)
    }

    /// One cell and one seed always draw the same tile, so a preview shows what will be painted.
    pub fn draw(&self, cell: Cell, seed: u64) -> Gid {
        let Some(&(last, total)) = self.0.last() else {
            return Gid::EMPTY;
        };
        let ticket = fastrand::Rng::with_seed(FxBuildHasher.hash_one((cell, seed))).f64() * total;
        let winner = self.0.partition_point(|(_, sum)| *sum <= ticket);
        self.0.get(winner).map_or(last, |(gid, _)| *gid)
    }
}
