//! From a search to a verdict.

use super::bucket::Resolution;
use super::explorer::{Explorer, Halt};
use super::options::Options;
use super::polish::{polish, verified};
use super::quest::Destination;
use super::report::{Phase, Report};
use super::seal::{self, Grain};
use super::verdict::{Attempt, Limit, Verdict};
use crate::{Run, Stage, Status, replay};

/// Most levels are solved within this many ticks of work, before any proof is worth trying.
const FIRST_TRY: u64 = 200_000;

pub(super) type RouteSearch<'a> = Explorer<'a, Destination>;

/// Searches to the end. `progress` is shown the first route before it is tidied, or else the reach
/// once the coarse pass has come to nothing.
pub(super) fn find(
    search: &mut RouteSearch<'_>,
    known_runs: &[Run],
    mut progress: impl FnMut(&Report),
) -> Verdict {
    let (survey, destination) = (search.shared.survey, search.shared.quest);
    if destination.areas.is_empty() {
        return Verdict::NoGoal;
    }
    let start = search.start.clone();
    let proven = |run: &Run| verified(survey.stage, destination, &start, run);
    if let Some(route) = known_runs.iter().find_map(proven) {
        search.follow(&route);
        return Verdict::Solved(route);
    }

    let is_sealed = |grain| seal::is_sealed(survey, &start, &destination.areas, grain);
    let mut halt = search.seek(|search| search.finds().work >= FIRST_TRY);
    if !matches!(halt, Halt::Arrived(_)) && is_sealed(Grain::Rough) {
        return Verdict::Unreachable;
    }
    if let Halt::Paused = halt {
        halt = search.seek(|search| !search.can_advance(Resolution::COARSE));
    }
    if !matches!(halt, Halt::Arrived(_)) && is_sealed(Grain::Close) {
        return Verdict::Unreachable;
    }
    if let Halt::Paused = halt {
        let mut report = Report::of(give_up(search, Limit::Time), Phase::Searching);
        report
            .reach
            .extend(survey, search.finds(), Resolution::COARSE, None);
        progress(&report);
        halt = search.seek(|_| false);
    }

    match halt {
        Halt::Arrived(link) => match proven(&search.shared.trail.run(link)) {
            Some(rough) => {
                progress(&Report::of(Verdict::Solved(rough.clone()), Phase::Mapping));
                Verdict::Solved(polish(survey, destination, &start, rough))
            }
            // Longer than a run can be.
            None => give_up(search, Limit::Memory),
        },
        Halt::GaveUp(limit) => give_up(search, limit),
        Halt::Paused => give_up(search, Limit::Time),
    }
}

fn give_up(search: &RouteSearch<'_>, limit: Limit) -> Verdict {
    let (survey, closest) = (search.shared.survey, search.finds().closest);
    let body = jumpline_physics::Rect::from_feet(closest.feet, survey.tuning.size());
    Verdict::NoRouteFound(Attempt {
        limit,
        budget: survey.budget.length,
        resolution: search.finest().cell(survey),
        states: search.buckets(),
        closest: closest.feet,
        distance: search.shared.quest.distance(body),
        run: search.shared.trail.run(closest.link),
    })
}

/// The verdict on a kind of level that cannot be searched: only a run that wins says anything.
pub(super) fn by_known_runs(stage: &Stage, options: &Options<'_>) -> Verdict {
    let wins = |run: &&Run| replay(stage, run).status() == Status::Won;
    match options.known_runs.iter().find(wins) {
        Some(run) => Verdict::Solved(run.clone()),
        None => Verdict::NoRouteFound(Attempt::unsearched(stage)),
    }
}
