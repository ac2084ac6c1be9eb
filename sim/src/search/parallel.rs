//! Work on several cores, with a result that does not depend on how many there are.

use std::sync::Mutex;
use std::sync::PoisonError;
use std::thread::{self, ScopedJoinHandle};

/// What `work` makes of each task, in the order of the tasks.
pub(super) fn map<T: Send, R: Send>(
    threads: usize,
    tasks: Vec<T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let helpers = 1..threads.min(tasks.len());
    if helpers.is_empty() {
        return tasks.into_iter().map(work).collect();
    }
    let queue = Mutex::new(tasks.into_iter().enumerate());
    let claim = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let share = || Vec::from_iter(std::iter::from_fn(claim).map(|(at, task)| (at, work(task))));
    let mut results = thread::scope(|scope| {
        let helpers = Vec::from_iter(helpers.map(|_| scope.spawn(share)));
        let mut results = share();
        results.extend(helpers.into_iter().flat_map(finish));
        results
    });
    results.sort_unstable_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Does `here` on this thread, and `beside` on another or else afterwards.
pub(super) fn join<A, B: Send>(
    threads: usize,
    here: impl FnOnce() -> A,
    beside: impl FnOnce() -> B + Send,
) -> (A, B) {
    if threads < 2 {
        return (here(), beside());
    }
    thread::scope(|scope| {
        let beside = scope.spawn(beside);
        (here(), finish(beside))
    })
}

fn finish<R>(helper: ScopedJoinHandle<'_, R>) -> R {
    (helper.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
