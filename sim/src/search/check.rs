//! The whole check of a level, phase by phase.

use super::atlas::Atlas;
use super::destination::Destination;
use super::flight::Flight;
use super::options::Options;
use super::report::{Phase, Report};
use super::resolution::Resolution;
use super::route::Finder;
use super::skips::Skips;
use super::softlocks::{Hunt, Softlocks};
use super::traps::Traps;
use super::verdict::{Limit, Verdict};
use super::{checkpoints, parallel};

/// `progress` sees the report each time that it has more to say.
pub(super) fn run(
    mut atlas: Atlas<'_>,
    options: &Options<'_>,
    mut progress: impl FnMut(&Report),
) -> Report {
    let survey = atlas.survey;
    let goals = Destination::goals(survey);
    let mut finder = Finder::from_spawn(survey, &goals);
    let known = finder.try_known(&options.known_runs);
    let is_tidy = known.is_some();
    let verdict = known.unwrap_or_else(|| search(&mut finder, &mut atlas, &mut progress));
    let work = verdict.route().map_or(0, |_| finder.work());
    drop(finder);

    let mut report = Report::on(survey.stage, verdict, Phase::Tidying);
    let rough = report.verdict.route().cloned();
    let follow_up_the_route = || {
        if let Some(rough) = rough.clone().filter(|_| !is_tidy) {
            progress(&report);
            report.verdict = Verdict::Solved(Finder::tidy(survey, &goals, rough));
        }
        report.phase = Phase::Checkpoints;
        progress(&report);
        report.checkpoints = checkpoints::routes(survey, &goals, work);
        let route = report.verdict.route();
        let flight = route.and_then(|_| Flight::over(survey));
        let seek = |route| Skips::seek(survey, &goals, flight.as_ref(), route);
        let skips = route.map(seek).unwrap_or_default();
        report.skips.clone_from(&skips.found);
        report.phase = Phase::Mapping;
        progress(&report);
        (flight, skips)
    };
    let map = || {
        rough.iter().for_each(|route| atlas.learn_route(route));
        atlas.map(Resolution::COARSE)
    };
    let ((flight, skips), mut is_mapped) = parallel::join(survey.threads, follow_up_the_route, map);

    let route = report.verdict.route().cloned();
    if let Some(route) = &route {
        if Some(route) != rough.as_ref() {
            atlas.learn_route(route);
        }
        report.skips = skips.with_those_in(&atlas, &goals);
    }
    let (mut traps, mut softlocks) = (Traps::default(), Softlocks::default());
    for resolution in [Resolution::COARSE, Resolution::FINE_IN_SPACE] {
        is_mapped = is_mapped && atlas.map(resolution);
        if !resolution.is_coarse() {
            is_mapped =
                is_mapped && atlas.look_closer(&atlas.coins_missed()) && atlas.map(resolution);
        }
        let mut found = is_mapped.then(|| traps.among(&mut atlas, &goals)).flatten();
        if let Some(route) = route.as_ref().filter(|_| found.is_some()) {
            let mut hunt = Hunt {
                atlas: &mut atlas,
                goals: &goals,
                flight: flight.as_ref(),
                traps: &traps,
                route,
            };
            found = found.filter(|_| softlocks.extend(&mut hunt));
            report.softlocks.clone_from(&softlocks.found);
        }
        // A way out that was found on the way may lead to new ledges.
        found = found.filter(|_| atlas.map(resolution));
        let reach = &mut report.reach;
        reach.extend(&atlas, resolution, found);
        let is_enough = reach.coins_missed.is_empty() && !options.always_refine;
        if reach.is_cut_short || is_enough || !resolution.is_coarse() {
            break;
        }
        report.phase = Phase::Refining;
        progress(&report);
    }
    report.phase = Phase::Done;
    report
}

/// Searches to the end for a route. If that is slow, the map is made first, and `progress` is shown it.
fn search(
    finder: &mut Finder<'_>,
    atlas: &mut Atlas<'_>,
    mut progress: impl FnMut(&Report),
) -> Verdict {
    if let Some(verdict) = finder.first_tries().or_else(|| finder.try_errands()) {
        return verdict;
    }
    atlas.map(Resolution::COARSE);
    let is_of_use = atlas.survey.wiring.has_memory();
    if let Some(verdict) = is_of_use.then(|| finder.try_atlas(atlas)).flatten() {
        return verdict;
    }
    let mut report = Report::on(
        atlas.survey.stage,
        finder.give_up(Limit::Time),
        Phase::Searching,
    );
    report.reach.extend(atlas, Resolution::COARSE, None);
    progress(&report);
    finder.last_try(u64::MAX)
}
