//! The check of one level.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jumpline_game::search::{self, ClearRun, Phase, Report, Verdict};
use jumpline_game::{Run, Stage, StageOptions};
use jumpline_level::files::Disk;
use jumpline_level::level::Level;
use jumpline_level::{Error, Problem, Severity};

/// How every level is checked.
pub(super) struct Checker {
    pub game: Option<PathBuf>,
    pub stage: StageOptions,
    pub budget: Duration,
    pub threads: usize,
}

/// What the check of a level found.
pub(super) struct Entry {
    pub level: PathBuf,
    /// Nothing if the level could not be read.
    pub report: Option<Report>,
    pub failure: Option<Error>,
    /// The errors come first.
    pub problems: Vec<Problem>,
    /// Whether the level's clear run wins.
    pub is_cleared: bool,
}

impl Checker {
    /// `progress` is told what the check is doing.
    pub fn check(&self, level: &Path, progress: impl Fn(&str)) -> Entry {
        progress(doing(Phase::Searching));
        let mut entry = Entry {
            level: level.to_owned(),
            report: None,
            failure: None,
            problems: Vec::new(),
            is_cleared: false,
        };
        let loaded = Level::load(Arc::new(Disk), level, self.game.as_deref());
        let stage = match loaded.and_then(|level| Stage::new(&level, &self.stage)) {
            Ok(stage) => stage,
            Err(error) => {
                entry.problems.push(error.clone().into());
                entry.failure = Some(error);
                return entry;
            }
        };
        entry.problems = [stage.level().problems(), stage.problems()].concat();

        let mut options = search::Options::default();
        // A clear run starts at the spawn, and says nothing about a start elsewhere.
        match self
            .stage
            .at
            .map_or_else(|| ClearRun::beside(&stage), |_| Ok(None))
        {
            Ok(Some(clear_run)) => {
                entry.is_cleared = clear_run.wins();
                entry.problems.extend(clear_run.problem());
                options.known_runs.push(clear_run.run().clone());
            }
            Ok(None) => {}
            Err(error) => entry.problems.push(error.into()),
        }
        options.threads = self.threads;
        options.budget = self.budget;
        let report = search::check(&stage, &options, |so_far| progress(doing(so_far.phase)));

        entry.problems.extend(report.problems());
        entry.problems.extend(report.caveat());
        entry
            .problems
            .sort_by_key(|problem| Reverse(problem.severity));
        entry.report = Some(report);
        entry
    }
}

impl Entry {
    /// Whether this level is reason to exit 1.
    pub fn fails(&self) -> bool {
        let verdict = self.report.as_ref().map(|report| &report.verdict);
        !matches!(verdict, Some(Verdict::Solved(_) | Verdict::NoGoal))
            || self
                .problems
                .iter()
                .any(|problem| problem.severity == Severity::Error)
    }

    /// The verdict's name. A level that cannot be read has no route.
    pub fn verdict(&self) -> &'static str {
        self.report
            .as_ref()
            .map_or("no_route_found", |report| report.verdict.name())
    }

    pub fn route(&self) -> Option<&Run> {
        self.report.as_ref()?.verdict.route()
    }

    /// Whether the file at `path` is this level's clear run, and wins.
    pub fn is_cleared_by(&self, path: &Path) -> bool {
        let clear_run = Run::path_beside(&self.level).canonicalize().ok();
        self.is_cleared && path.canonicalize().ok() == clear_run
    }
}

fn doing(phase: Phase) -> &'static str {
    match phase {
        Phase::Searching => "looking for a route",
        Phase::Tidying => "tidying the route",
        Phase::Checkpoints => "trying the checkpoints",
        _ => "mapping the reach",
    }
}
