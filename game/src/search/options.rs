//! What a search may spend, and what it may start from.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::Run;

/// How to search. Start from the default and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options<'a> {
    /// How long the whole search may take.
    pub budget: Duration,
    /// About how many bytes the search from one starting point may hold.
    pub memory: usize,
    /// How many checkpoints to search from at once. The answer does not depend on it.
    pub threads: usize,
    /// Runs to try before searching, such as the last route and the clear run.
    pub known_runs: Vec<Run>,
    /// Maps the reach finely even if the coarse map left no coin in doubt.
    pub always_refine: bool,
    /// Ends the search within milliseconds of being set, as if the budget had run out.
    pub cancel: Option<&'a AtomicBool>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            budget: Duration::from_secs(30),
            memory: 256 << 20,
            threads: 1,
            known_runs: Vec::new(),
            always_refine: false,
            cancel: None,
        }
    }
}

/// The time that a search has left.
pub(super) struct Budget<'a> {
    pub length: Duration,
    started: Instant,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub fn start(options: &Options<'a>) -> Self {
        Self {
            length: options.budget,
            started: Instant::now(),
            cancel: options.cancel,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.started.elapsed() >= self.length
    }
}

/// [`Options::memory`], shared out among the things that grow.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    /// Buckets in all passes together.
    pub buckets: usize,
    /// States that wait in one pass.
    pub frontier: usize,
    pub places: usize,
}

impl Quota {
    /// A key in a hash set and a link in the trail, with the slack that both grow by.
    const BUCKET_BYTES: usize = 48;

    pub fn of(memory: usize, node_bytes: usize) -> Self {
        Self {
            buckets: memory / 2 / Self::BUCKET_BYTES,
            frontier: memory / 12 / node_bytes,
            places: memory / 12 / node_bytes,
        }
    }
}
