//! The route search: can a level be won, where can a player go, and where can they get stuck?
//!
//! Every position that the search knows is a real [`State`](crate::State), reached through
//! [`step`](crate::step). It stays small by keeping one state for each bucket of position and speed,
//! and turns to finer buckets where coarse ones fail. It counts its work in ticks, and looks at the
//! clock only to give up, so that with enough time the same stage always gets the same answer.
//!
//! ```
//! use std::sync::Arc;
//!
//! use jumpline_sim::search::{self, Options};
//! use jumpline_sim::{Stage, StageOptions, Status, replay};
//! use jumpline_level::{files::Disk, level::Level};
//!
//! let level = Level::load(Arc::new(Disk), "../assets/levels/01.tmx".as_ref(), None)?;
//! let stage = Stage::new(&level, &StageOptions::default())?;
//! let verdict = search::solve(&stage, &Options::default());
//! let route = verdict.route().expect("the first level can be won");
//! assert_eq!(replay(&stage, route).status(), Status::Won);
//! # Ok::<(), jumpline_level::Error>(())
//! ```

mod bucket;
mod checkpoints;
mod clear_run;
mod death_loops;
mod explorer;
mod finds;
mod heuristic;
mod movers;
mod moves;
mod objective;
mod options;
mod pass;
mod places;
mod polish;
mod report;
mod route;
mod seal;
mod situation;
mod skips;
mod steps;
mod surfaces;
mod survey;
mod trail;
mod traps;
mod verdict;
mod words;

use jumpline_level::level::Mode;
use jumpline_physics::Vec2;

pub use clear_run::ClearRun;
pub use options::Options;
pub use report::{CheckpointRoute, Phase, Reach, Report, Softlock, Surface, Tier};
pub use skips::Skip;
pub use steps::{Step, steps};
pub use verdict::{Attempt, Limit, Verdict};

pub(crate) use death_loops::death_loops;

use crate::{Stage, State};
use bucket::Resolution;
use explorer::Explorer;
use objective::Destination;
use survey::Survey;
use traps::Traps;

/// Whether this kind of level can be searched. Any other is judged by [`Options::known_runs`] alone.
pub fn is_searchable(stage: &Stage) -> bool {
    stage.level().mode() == Mode::Platformer
}

/// Looks for a route from the spawn to a goal, and nothing more.
pub fn solve(stage: &Stage, options: &Options<'_>) -> Verdict {
    let Some(survey) = Survey::of_whole(stage, options) else {
        return route::without_search(stage, options);
    };
    let goals = Destination::goals(&survey);
    let mut explorer = Explorer::new(&survey, &goals, State::start(stage), survey.memory);
    route::find(&mut explorer, &options.known_runs, |_| {})
}

/// Looks for a route from the spawn that brings the player within half their size of `point`.
pub fn route_to(stage: &Stage, point: Vec2, options: &Options<'_>) -> Verdict {
    let Some(survey) = Survey::of_whole(stage, options) else {
        return route::without_search(stage, &Options::default());
    };
    let destination = Destination::point(&survey, point);
    let mut explorer = Explorer::new(&survey, &destination, State::start(stage), survey.memory);
    route::find(&mut explorer, &[], |_| {})
}

/// Finds the route, tries each checkpoint, looks for skips, maps the reach and looks for traps, in that order.
///
/// `progress` sees the report each time that it has more to say, from the first route on. When the
/// budget runs out, what was found until then is kept.
pub fn check(stage: &Stage, options: &Options<'_>, mut progress: impl FnMut(&Report)) -> Report {
    let Some(survey) = Survey::of_whole(stage, options) else {
        return route::without_search(stage, options).into();
    };
    let goals = Destination::goals(&survey);
    let mut explorer = Explorer::new(&survey, &goals, State::start(stage), survey.memory);
    let verdict = route::find(&mut explorer, &options.known_runs, &mut progress);
    let mut report = Report::of(verdict, Phase::Checkpoints);
    progress(&report);

    let work = report.verdict.route().map_or(0, |_| explorer.finds().work);
    report.checkpoints = checkpoints::routes(&explorer, work, options.threads);

    if let Some(route) = report.verdict.route() {
        report.skips = skips::find(&explorer, route);
    }

    let mut traps = Traps::new(&explorer, report.verdict.route());
    for (phase, resolution) in [
        (Phase::Mapping, Resolution::COARSE),
        (Phase::Refining, Resolution::FINE),
    ] {
        report.phase = phase;
        progress(&report);
        let is_mapped = explorer.exhaust(resolution);
        let found = is_mapped.then(|| traps.among(&explorer));
        let reach = &mut report.reach;
        reach.extend(&survey, explorer.finds(), resolution, found.flatten());
        if reach.is_cut_short || (reach.coins_missed.is_empty() && !options.always_refine) {
            break;
        }
    }
    report.phase = Phase::Done;
    report
}
