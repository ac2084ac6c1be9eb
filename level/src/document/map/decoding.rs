//! Decodes a large map's tile layers on several cores, while the rest of it is being read.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::MapHeader;
use crate::document::TileLayer;
use crate::document::tiles::data;
use crate::document::xml::{Element, Fault};

/// Fewer cells than this are decoded in about the time that it takes to start threads.
const FEWEST_CELLS_SHARED: u64 = 1 << 18;
const MOST_THREADS: usize = 8;

/// A map's `<layer>` elements, in the order of the file, and how many cells they have in all.
#[derive(Default)]
pub(super) struct Encoded {
    pub layers: Vec<Element>,
    pub cells: u64,
}

impl Encoded {
    /// Gives the layers or the first one's fault, and whatever `meanwhile` gives.
    pub fn decode<T>(
        &self,
        header: &MapHeader,
        meanwhile: impl FnOnce() -> T,
    ) -> (Result<Vec<TileLayer>, Fault>, T) {
        let decoded = Vec::from_iter(self.layers.iter().map(|_| OnceLock::new()));
        let next = AtomicUsize::new(0);
        let decode_some = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(layer) = self.layers.get(index)
            {
                if decoded[index]
                    .get_or_init(|| data::read(layer, header))
                    .is_err()
                {
                    next.store(self.layers.len(), Ordering::Relaxed);
                }
            }
        };
        let other = thread::scope(|scope| {
            for _ in 0..self.threads() {
                // What a thread that does not start would have done is left for this one.
                _ = thread::Builder::new().spawn_scoped(scope, decode_some);
            }
            let other = meanwhile();
            decode_some();
            other
        });
        let layers = decoded.into_iter().map_while(OnceLock::into_inner);
        (layers.collect(), other)
    }

    /// One for each layer, even beyond the cores: three layers then share two cores evenly.
    fn threads(&self) -> usize {
        let has_cores = || thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        if self.cells >= FEWEST_CELLS_SHARED && has_cores() {
            self.layers.len().min(MOST_THREADS)
        } else {
            0
        }
    }
}
