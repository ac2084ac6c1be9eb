//! A route from each checkpoint.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::explorer::Explorer;
use super::report::CheckpointRoute;
use super::route::{self, RouteSearch};
use crate::State;

/// The memory is shared out among this many, however many there are, so that the answer is the same.
const MOST_THREADS: usize = 4;
/// The ticks that the search from any checkpoint may simulate.
const LEAST_WORK: u64 = 3_000_000;

/// Searches from every checkpoint, left to right, on up to `threads` threads.
///
/// Each gets a few times the work that the route from the spawn took, so that one with no route does
/// not use up the budget of all that follows.
pub(super) fn routes(
    from_spawn: &RouteSearch<'_>,
    spawn_work: u64,
    threads: usize,
) -> Vec<CheckpointRoute> {
    let (survey, goals) = (from_spawn.shared.survey, from_spawn.shared.objective);
    let memory = from_spawn.spare_memory() / MOST_THREADS;
    if goals.areas.is_empty() || !survey.wiring.is_blank() {
        return Vec::new();
    }
    let starts = survey.stage.checkpoint_starts();
    let allowance = LEAST_WORK + 4 * spawn_work;
    let next = AtomicUsize::new(0);
    let work = || {
        let claimed = std::iter::from_fn(|| starts.get(next.fetch_add(1, Ordering::Relaxed)));
        let search_from = |&feet| {
            let start = State::start_at(survey.stage, feet, 0);
            let mut search = Explorer::new(survey, goals, start, memory);
            let verdict = route::find_any(&mut search, allowance, |_| {});
            CheckpointRoute { feet, verdict }
        };
        claimed.map(search_from).collect::<Vec<_>>()
    };
    let mut routes = thread::scope(|scope| {
        let helpers = 1..threads.min(MOST_THREADS).min(starts.len());
        let helpers: Vec<_> = helpers.map(|_| scope.spawn(work)).collect();
        let mut routes = work();
        for helper in helpers {
            routes.extend(
                helper
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        routes
    });
    routes.sort_unstable_by_key(|route| route.feet);
    routes
}
