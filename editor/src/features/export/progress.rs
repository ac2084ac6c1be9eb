//! How far an export has come, and whether anybody still wants it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::job::side_by_side;

/// How much of one part of an export is done.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) doing: &'static str,
    /// How many levels are done, of `total`. That is 0 for a part which does not go by levels.
    pub(crate) done: usize,
    pub(crate) total: usize,
}

/// An export's line to whoever waits for it.
pub(crate) struct Progress<'a> {
    pub(crate) tell: &'a (dyn Fn(Step) + Sync),
    pub(crate) cancel: &'a AtomicBool,
}

impl Progress<'_> {
    pub(super) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// Says that a part has begun which does not go by levels.
    pub(super) fn begin(&self, doing: &'static str) {
        (self.tell)(Step::start(doing, 0));
    }

    /// Does `work` for each level, side by side. After a cancel, the rest give nothing.
    pub(super) fn each_level<T: Sync, R: Send>(
        &self,
        doing: &'static str,
        items: &[T],
        work: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        let (start, count) = (Step::start(doing, items.len()), AtomicUsize::new(0));
        (self.tell)(start);
        let results = side_by_side(items, |item| {
            let result = (!self.is_cancelled()).then(|| work(item));
            let done = count.fetch_add(1, Ordering::Relaxed) + 1;
            (self.tell)(Step { done, ..start });
            result
        });
        results.into_iter().flatten().collect()
    }
}

impl Step {
    pub(super) fn start(doing: &'static str, total: usize) -> Self {
        Self {
            doing,
            done: 0,
            total,
        }
    }
}
