//! Finds the blobs that overlap, in a time that grows with their number and not with its square.
//!
//! Each blob is filed under the cell of its centre, and looks only for smaller ones, whose centres
//! must lie within twice its own radius. The grid wraps round, so empty space takes no room.

use std::ops::Range;

use crate::{Length, Vec2};

/// Where a blob is and how large, packed for the search.
#[derive(Clone, Copy, Default)]
pub(super) struct Disc {
    pub center: Vec2,
    pub radius: f64,
    /// Its place in the swarm.
    pub index: usize,
}

/// Visits each overlapping pair with the distance between them, the larger first. Equal ones are left out.
pub(super) fn overlapping(discs: &[Disc], mut visit: impl FnMut(&Disc, &Disc, f64)) {
    let grid = WrappedGrid::new(discs);
    for large in &grid.discs {
        grid.near(large.center, units(2.0 * large.radius), |small| {
            if small.radius >= large.radius {
                return;
            }
            let offset = small.center - large.center;
            let (x, y) = (offset.x.0 as f64, offset.y.0 as f64);
            let (squared, touching) = (x * x + y * y, (large.radius + small.radius) * PIXEL);
            if squared < touching * touching {
                visit(large, small, squared.sqrt() / PIXEL);
            }
        });
    }
}

const PIXEL: f64 = Length::PIXEL.0 as f64;

/// At least `px`, in the units of a [`Length`].
fn units(px: f64) -> i64 {
    (px * PIXEL) as i64 + 1
}

struct WrappedGrid {
    cell_bits: u32,
    /// The number of rows and of columns: a power of two.
    side: usize,
    /// Sorted by cell, row by row.
    discs: Vec<Disc>,
    starts: Vec<usize>,
}

impl WrappedGrid {
    fn new(discs: &[Disc]) -> Self {
        let side = discs.len().isqrt().next_power_of_two();
        let cell_bits = units(4.0 * typical_radius(discs)).ilog2() + 1;
        let mut grid = Self {
            cell_bits,
            side,
            discs: vec![Disc::default(); discs.len()],
            starts: vec![0; side * side + 1],
        };
        // A counting sort: each cell's end is found first, and moves to its start as it is filled.
        let slots: Vec<_> = discs
            .iter()
            .map(|disc| grid.wrap(disc.center.y.0) * side + grid.wrap(disc.center.x.0))
            .collect();
        slots.iter().for_each(|&slot| grid.starts[slot] += 1);
        for slot in 1..grid.starts.len() {
            grid.starts[slot] += grid.starts[slot - 1];
        }
        for (disc, slot) in discs.iter().zip(slots) {
            grid.starts[slot] -= 1;
            grid.discs[grid.starts[slot]] = *disc;
        }
        grid
    }

    fn wrap(&self, coordinate: i64) -> usize {
        (coordinate >> self.cell_bits) as usize & (self.side - 1)
    }

    /// The rows or columns within `reach` of `center`, each once. They may run on past the side.
    fn lines(&self, center: Length, reach: i64) -> Range<usize> {
        let count =
            ((center.0 + reach) >> self.cell_bits) - ((center.0 - reach) >> self.cell_bits) + 1;
        let first = self.wrap(center.0 - reach);
        first..first + count.min(self.side as i64) as usize
    }

    fn near(&self, center: Vec2, reach: i64, mut visit: impl FnMut(&Disc)) {
        let columns = self.lines(center.x, reach);
        for row in self.lines(center.y, reach) {
            let starts = &self.starts[(row & (self.side - 1)) * self.side..];
            let mut visit_cells = |from, to| {
                self.discs[starts[from]..starts[to]]
                    .iter()
                    .for_each(&mut visit);
            };
            visit_cells(columns.start, columns.end.min(self.side));
            if columns.end > self.side {
                visit_cells(0, columns.end - self.side);
            }
        }
    }
}

/// The root mean square radius, less the few giants that would make cells too coarse for the rest.
fn typical_radius(discs: &[Disc]) -> f64 {
    let mut radii: Vec<f64> = discs.iter().map(|disc| disc.radius).collect();
    let kept = radii.len() - radii.len().isqrt();
    if kept == 0 {
        return 1.0;
    }
    let (rest, ..) = radii.select_nth_unstable_by(kept, f64::total_cmp);
    (rest.iter().map(|radius| radius * radius).sum::<f64>() / kept as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_same_pairs_as_testing_them_all() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in [0, 1, 2, 5, 60, 700] {
            let disc = |index| Disc {
                center: Vec2::from_px(rng.f64() * 900.0 - 450.0, rng.f64() * 9000.0),
                radius: rng.f64() * if index % 50 == 1 { 3000.0 } else { 12.0 },
                index,
            };
            let discs: Vec<_> = (0..count).map(disc).collect();
            let mut found = Vec::new();
            overlapping(&discs, |large, small, _| {
                found.push((large.index, small.index));
            });
            found.sort_unstable();

            let all = discs.iter().flat_map(|a| discs.iter().map(move |b| (a, b)));
            let overlap = all.filter(|(a, b)| {
                a.radius > b.radius && (a.center - b.center).length().px() < a.radius + b.radius
            });
            assert_eq!(
                found,
                overlap.map(|(a, b)| (a.index, b.index)).collect::<Vec<_>>()
            );
        }
    }
}
