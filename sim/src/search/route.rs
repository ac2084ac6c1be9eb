//! From a search to a verdict.

use jumpline_physics::Rect;

use super::bucket::Resolution;
use super::explorer::{Explorer, Halt};
use super::objective::Destination;
use super::options::Options;
use super::polish::{polish, verified};
use super::report::{Phase, Report};
use super::seal::{self, Grain};
use super::verdict::{Attempt, Limit, Verdict};
use crate::{Replay, Run, Stage, Status};

/// Most levels are solved within this many ticks of work, before any proof is worth trying.
const FIRST_TRY: u64 = 200_000;
/// After this many, the slower proof is worth it too.
const SECOND_TRY: u64 = 4_000_000;

pub(super) type RouteSearch<'a> = Explorer<'a, Destination>;

/// A route from a known run, or else a search to the end for one, tidied.
///
/// `progress` is shown the route before it is tidied, and the reach if the coarse pass finds none.
pub(super) fn find(
    search: &mut RouteSearch<'_>,
    known_runs: &[Run],
    mut progress: impl FnMut(&Report),
) -> Verdict {
    let (survey, destination) = (search.shared.survey, search.shared.objective);
    let proven = |run| verified(survey, destination, &search.start, run);
    if let Some(route) = known_runs.iter().find_map(proven) {
        search.follow(&route);
        return Verdict::Solved(route);
    }
    let verdict = find_any(search, u64::MAX, |search| {
        let mut report = Report::of(give_up(search, Limit::Time), Phase::Searching);
        report
            .reach
            .extend(survey, search.finds(), Resolution::COARSE, None);
        progress(&report);
    });
    let Verdict::Solved(rough) = verdict else {
        return verdict;
    };
    progress(&Report::of(Verdict::Solved(rough.clone()), Phase::Tidying));
    Verdict::Solved(polish(survey, destination, &search.start, rough))
}

/// Searches for at most `work` ticks, and tries for a proof at the points where hope fades.
pub(super) fn find_any(
    search: &mut RouteSearch<'_>,
    work: u64,
    mut after_coarse_pass: impl FnMut(&RouteSearch<'_>),
) -> Verdict {
    let (survey, destination) = (search.shared.survey, search.shared.objective);
    if destination.areas.is_empty() {
        return Verdict::NoGoal;
    }
    let start = search.start.clone();
    let is_sealed = |halt, grain| {
        !matches!(halt, Halt::Arrived(_) | Halt::GaveUp(Limit::Time))
            && seal::is_sealed(survey, &start, &destination.areas, grain)
    };
    let is_tired = |search: &RouteSearch<'_>| search.finds().work >= work;

    if is_sealed(
        search.seek(|search| search.finds().work >= FIRST_TRY),
        Grain::Rough,
    ) {
        return Verdict::Unreachable;
    }
    let halt = search.seek(|search| {
        !search.can_advance(Resolution::COARSE) || search.finds().work >= work.min(SECOND_TRY)
    });
    if is_sealed(halt, Grain::Close) {
        return Verdict::Unreachable;
    }
    if let Halt::Paused =
        search.seek(|search| !search.can_advance(Resolution::COARSE) || is_tired(search))
    {
        after_coarse_pass(search);
    }
    match search.seek(is_tired) {
        Halt::Arrived(link) => {
            let route = verified(survey, destination, &start, &search.shared.trail.run(link));
            match route {
                Some(route) => Verdict::Solved(route),
                None if survey.budget.is_spent() => give_up(search, Limit::Time),
                // It is longer than a run can be.
                None => give_up(search, Limit::Memory),
            }
        }
        Halt::GaveUp(limit) => give_up(search, limit),
        Halt::Paused => give_up(search, Limit::Work),
    }
}

fn give_up(search: &RouteSearch<'_>, limit: Limit) -> Verdict {
    let (survey, closest) = (search.shared.survey, search.finds().closest);
    let body = Rect::from_feet(closest.feet, survey.tuning.size());
    Verdict::NoRouteFound(Attempt {
        limit,
        budget: survey.budget.length,
        resolution: search.finest().cell(survey),
        states: search.buckets(),
        closest: closest.feet,
        distance: search.shared.objective.distance(body),
        run: search.shared.trail.run(closest.link),
    })
}

/// The verdict on a level that cannot be searched: only a run that wins all of it says anything.
pub(super) fn without_search(stage: &Stage, options: &Options<'_>) -> Verdict {
    if !stage.is_whole() {
        return Verdict::Incomplete;
    }
    let budget = options.start_clock();
    let wins = |run: &&Run| {
        let mut replay = Replay::new(stage, run);
        replay.finish(|| budget.is_spent()) && replay.state().status() == Status::Won
    };
    match options.known_runs.iter().find(wins) {
        Some(run) => Verdict::Solved(run.clone()),
        None => Verdict::NoRouteFound(Attempt::unsearched(stage)),
    }
}
