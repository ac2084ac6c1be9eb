//! What a search may spend, and what it may start from.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::Run;
use crate::replay::TICKS_BETWEEN_LOOKS;

/// How to search. Start from the default and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options<'a> {
    /// How long the whole search may take.
    pub budget: Duration,
    /// How many bytes the whole search may hold, on all its threads.
    pub memory: usize,
    /// How many cores to use. The answer does not depend on it.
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
#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    pub length: Duration,
    started: Instant,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Options<'a> {
    pub(super) fn start_clock(&self) -> Budget<'a> {
        Budget {
            length: self.budget,
            started: Instant::now(),
            cancel: self.cancel,
        }
    }
}

impl Budget<'_> {
    /// As [`Self::is_spent`], for a loop that has played `ticks`: it looks only now and then.
    pub fn runs_out_at(&self, ticks: u64) -> bool {
        ticks.is_multiple_of(TICKS_BETWEEN_LOOKS.into()) && self.is_spent()
    }

    pub fn is_half_spent(&self) -> bool {
        self.started.elapsed() >= self.length / 2
    }

    pub fn is_spent(&self) -> bool {
        self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.started.elapsed() >= self.length
    }
}

/// The memory of one search, shared out among the things that grow.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    /// Buckets in all passes together.
    pub buckets: usize,
    /// States that wait in one pass.
    pub frontier: usize,
    pub places: usize,
}

impl Quota {
    /// A key in a hash set, a link in the trail and a share of the counts by region, with the slack
    /// that they grow by.
    pub const BUCKET_BYTES: usize = 48;

    /// A key in a hash set alone.
    pub const VISIT_BYTES: usize = 20;

    pub fn of(memory: usize, node_bytes: usize) -> Self {
        Self {
            buckets: memory / 2 / Self::BUCKET_BYTES,
            frontier: memory / 12 / node_bytes,
            places: memory / 12 / node_bytes,
        }
    }
}
