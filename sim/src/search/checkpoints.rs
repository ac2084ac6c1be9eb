//! A route from each checkpoint.

use super::Limit;
use jumpline_level::world::RoomId;
use jumpline_physics::Vec2;

use super::destination::Destination;
use super::parallel;
use super::route::Finder;
use super::survey::Survey;
use super::verdict::Verdict;
use crate::State;

/// The memory is shared out among this many searches, however many cores there are.
const MOST_THREADS: usize = 4;
/// The ticks that the search from any checkpoint may simulate.
const LEAST_WORK: u64 = 3_000_000;

/// The search from one checkpoint.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CheckpointRoute {
    /// Where the player's feet start, at tick 0.
    pub feet: Vec2,
    /// The room that they start in.
    pub room: RoomId,
    /// Whether the level can be won from there.
    pub verdict: Verdict,
}

/// Searches from every checkpoint, left to right, where it makes no difference what the player brings.
///
/// Each gets a few times the work that the route from the spawn took, so that one with no route does
/// not use up the budget of all that follows. Nor may a world with hundreds: none begins in its second half.
pub(super) fn routes(
    survey: &Survey<'_>,
    goals: &Destination,
    spawn_work: u64,
) -> Vec<CheckpointRoute> {
    if goals.areas.is_empty() || !survey.wiring.is_blank() {
        return Vec::new();
    }
    let starts = survey.stage.all_checkpoint_starts();
    parallel::map(survey.threads.min(MOST_THREADS), starts, |feet| {
        let start = State::start_in(survey.stage, feet, 0);
        let mut finder = Finder::new(survey, goals, start, survey.memory / 4 / MOST_THREADS);
        let verdict = match survey.budget.is_half_spent() {
            true => finder.give_up(Limit::Time),
            false => finder
                .first_tries()
                .unwrap_or_else(|| finder.last_try(LEAST_WORK + 4 * spawn_work)),
        };
        CheckpointRoute {
            feet: survey.stage.off_plan(feet),
            room: feet.room,
            verdict,
        }
    })
}
