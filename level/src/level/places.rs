//! Finds objects or rooms by where they are. A changed copy shares all but the parts that changed.

use super::Bounds;
use crate::document::paged::Paged;

const LAST_TIER: u8 = 20;

/// An object is in one cell only: the one with its top left corner, in the finest tier whose cells
/// are as large as it is. Cells are kept sorted, so empty ones cost nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places<K> {
    entries: Paged<(Cell, K), ()>,
    tiers: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    tier: u8,
    row: i32,
    column: i32,
}

impl Cell {
    fn size(tier: u8) -> f64 {
        (512_u128 << (3 * tier)) as f64
    }

    fn at(tier: u8, point: [f64; 2]) -> Self {
        let [column, row] = point.map(|length| (length / Self::size(tier)).floor() as i32);
        Self { tier, row, column }
    }

    fn home_of(bounds: Bounds) -> Self {
        let extent = bounds.width().max(bounds.height());
        let tier = (0..LAST_TIER).find(|tier| extent <= Self::size(*tier));
        Self::at(tier.unwrap_or(LAST_TIER), bounds.min)
    }
}

impl<K: Copy + Default + Ord> Places<K> {
    /// Notes that an object has been added, moved or removed.
    pub fn change(&mut self, key: K, from: Option<Bounds>, to: Option<Bounds>) {
        let [from, to] = [from, to].map(|bounds| bounds.map(Cell::home_of));
        if from == to {
            return;
        }
        if let Some(cell) = from {
            self.entries.remove((cell, key));
        }
        if let Some(cell) = to {
            self.entries.insert((cell, key), ());
            self.tiers = self.tiers.max(cell.tier + 1);
        }
    }

    /// Every object that may touch `area`, once.
    pub fn near(&self, area: Bounds) -> Vec<K> {
        let mut keys = Vec::new();
        for tier in 0..self.tiers {
            let first = Cell::at(tier, area.min.map(|length| length - Cell::size(tier)));
            let last = Cell::at(tier, area.max);
            let mut start = Some(first);
            while let Some(from) = start.take() {
                let entries = self.entries.starting_at((from, K::default()));
                for &((cell, key), ()) in entries.take_while(|((cell, _), ())| *cell <= last) {
                    // On leaving the area's columns, skip to where they come again.
                    let row = match cell.column {
                        column if column < first.column => Some(cell.row),
                        column if column > last.column => cell.row.checked_add(1),
                        _ => {
                            keys.push(key);
                            continue;
                        }
                    };
                    start = row.map(|row| Cell { row, ..first });
                    break;
                }
            }
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_all_that_touches_an_area_and_little_else() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any_box = move || {
            let [x, y] = [(); 2].map(|()| f64::from(random.i32(-20_000..20_000)));
            let [width, height] = [(); 2].map(|()| 8000.0 * random.f64().powi(12));
            Bounds::new(x, y, width, height)
        };
        let (mut places, mut boxes) = (Places::default(), vec![None; 2000]);
        for step in 0..5000 {
            let (index, to) = (step * 7 % boxes.len(), (step % 9 > 0).then(&mut any_box));
            let from = std::mem::replace(&mut boxes[index], to);
            places.change(index, from, to);
        }
        for area in std::iter::repeat_with(any_box).take(200) {
            let mut found = places.near(area);
            let touches = |index: &usize| boxes[*index].is_some_and(|own| own.intersects(area));
            assert!(found.len() < boxes.len() / 4);
            found.retain(touches);
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter((0..boxes.len()).filter(touches)));
        }
    }
}
