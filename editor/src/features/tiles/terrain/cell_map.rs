//! A value for each of some cells.

use jumpline_level::document::{CHUNK_SIZE, ChunkPos};
use rustc_hash::FxHashMap;

use crate::features::tiles::cells::Cell;

const AREA: usize = (CHUNK_SIZE * CHUNK_SIZE) as usize;

/// It keeps neighbours together in memory, which a plain hash map of a million cells would not.
pub struct CellMap<T>(FxHashMap<ChunkPos, Box<[Option<T>; AREA]>>);

impl<T> Default for CellMap<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Copy> CellMap<T> {
    pub fn get(&self, [x, y]: Cell) -> Option<T> {
        self.0.get(&ChunkPos::of_cell(x, y))?[index(x, y)]
    }

    pub fn insert(&mut self, [x, y]: Cell, value: T) {
        let chunk = self.0.entry(ChunkPos::of_cell(x, y));
        chunk.or_insert_with(|| Box::new([None; AREA]))[index(x, y)] = Some(value);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        self.0.iter().flat_map(|(position, values)| {
            let cells = position.area().cells().zip(values.iter());
            cells.filter_map(|(cell, value)| Some((cell, (*value)?)))
        })
    }
}

fn index(x: i32, y: i32) -> usize {
    (y.rem_euclid(CHUNK_SIZE) * CHUNK_SIZE + x.rem_euclid(CHUNK_SIZE)) as usize
}
