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

mod atlas;
mod bucket;
mod check;
mod checkpoints;
mod clear_run;
mod death_loops;
mod destination;
mod digest;
#[cfg(test)]
mod effort_tests;
mod explorer;
mod finds;
mod flight;
mod guide;
mod heuristic;
mod history;
mod movers;
mod moves;
mod objective;
mod options;
mod parallel;
mod parking;
mod pass;
mod places;
mod polish;
mod report;
mod resolution;
mod route;
mod scale;
mod skips;
mod softlocks;
mod steps;
mod surfaces;
mod survey;
mod trail;
mod traps;
mod verdict;
mod wiring;
mod words;

use crate::InRoom;
use jumpline_level::level::Mode;
use jumpline_physics::Vec2;

pub use atlas::Tier;
pub use checkpoints::CheckpointRoute;
pub use clear_run::ClearRun;
pub use options::Options;
pub use report::{Phase, Reach, Report};
pub use skips::Skip;
pub use softlocks::Softlock;
pub use steps::{Step, steps};
pub use surfaces::Surface;
pub use verdict::{Attempt, Limit, Verdict};

pub(crate) use death_loops::death_loops;

use crate::Stage;
use atlas::Atlas;
use destination::Destination;
use survey::Survey;

/// Whether this kind of level can be searched. Any other is judged by [`Options::known_runs`] alone.
pub fn is_searchable(stage: &Stage) -> bool {
    stage.level().mode() == Mode::Platformer
}

/// Looks for a route from the spawn to a goal, and nothing more.
pub fn solve(stage: &Stage, options: &Options<'_>) -> Verdict {
    surveying(stage, options, |survey| {
        Some(route::find(
            survey,
            &Destination::goals(survey),
            &options.known_runs,
        ))
    })
    .unwrap_or_else(|| route::without_search(stage, options))
}

/// Looks for a route from the spawn that brings the player within half their size of `point`.
pub fn route_to(stage: &Stage, point: InRoom<Vec2>, options: &Options<'_>) -> Verdict {
    surveying(stage, options, |survey| {
        Some(route::find(survey, &Destination::point(survey, point), &[]))
    })
    .unwrap_or_else(|| route::without_search(stage, &Options::default()))
}

/// Finds the route, tries each checkpoint, maps the reach, and looks for skips, traps and softlocks.
///
/// `progress` sees the report each time that it has more to say, from the first route on. When the
/// budget runs out, what was found until then is kept.
pub fn check(stage: &Stage, options: &Options<'_>, progress: impl FnMut(&Report)) -> Report {
    surveying(stage, options, |survey| {
        Some(check::run(Atlas::new(survey)?, options, progress))
    })
    .unwrap_or_else(|| route::without_search(stage, options).into())
}

/// Gives nothing for a level that cannot be searched, or of which a part is missing: no route proves anything there.
fn surveying<R>(
    stage: &Stage,
    options: &Options<'_>,
    search: impl FnOnce(&Survey<'_>) -> Option<R>,
) -> Option<R> {
    let budget = options.start_clock();
    let plan = stage.is_whole().then(|| stage.plan())?;
    search(&Survey::new(&plan, options, budget)?)
}
