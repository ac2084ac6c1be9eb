//! The check of one level.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use jumpline_game::search::{self, ClearRun, Phase, Report, Verdict};
use jumpline_game::{Run, Stage, StageOptions, problems};
use jumpline_level::files::Disk;
use jumpline_level::level::Guess;
use jumpline_level::world::{RoomId, World};
use jumpline_level::{Error, Problem};

use crate::features::routes::flaws::Flaw;

/// How every level is checked.
pub(super) struct Checker {
    pub game: Option<PathBuf>,
    pub stage: StageOptions,
    pub budget: Duration,
    pub threads: usize,
    /// Whether a warning fails a level.
    pub is_strict: bool,
}

/// What the check of a level found.
pub(super) struct Entry {
    pub level: PathBuf,
    /// The `game.toml` that gave it its tuning and rules.
    pub game: Option<PathBuf>,
    /// Nothing if the level could not be read.
    pub report: Option<Report>,
    /// Its rooms, if it is a world.
    world: Option<World>,
    /// Why there is no verdict: the level cannot be read, or is not whole.
    pub failure: Option<Error>,
    /// The errors come first.
    pub problems: Vec<Problem>,
    /// Each with the file that its route was written to.
    pub flaws: Vec<(Flaw, Option<PathBuf>)>,
    pub clear_run: Standing,
    /// What a verdict of `solved` rests on, and the designer has not confirmed.
    pub guesses: Vec<Guess>,
    is_strict: bool,
}

/// What is known of a level's clear run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// There is none, or it was not played to its end.
    Unknown,
    Wins,
    Fails,
}

impl Checker {
    /// `progress` is told what the check is doing.
    pub fn check(&self, level: &Path, progress: impl Fn(&str)) -> Entry {
        progress(doing(Phase::Searching));
        let mut entry = Entry {
            level: level.to_owned(),
            game: self.game.clone(),
            report: None,
            world: None,
            failure: None,
            problems: Vec::new(),
            flaws: Vec::new(),
            clear_run: Standing::Unknown,
            guesses: Vec::new(),
            is_strict: self.is_strict,
        };
        match Stage::load(Arc::new(Disk), level, self.game.as_deref(), &self.stage) {
            Ok(stage) => self.examine(&stage, &mut entry, progress),
            Err(error) => {
                entry.problems.push(error.clone().into());
                entry.failure = Some(error);
            }
        }
        entry
            .problems
            .sort_by_key(|problem| Reverse(problem.severity));
        entry
    }

    fn examine(&self, stage: &Stage, entry: &mut Entry, progress: impl Fn(&str)) {
        let started = Instant::now();
        entry.game = stage.level().game().map(|game| game.path().to_owned());
        entry.world = stage.rooms().cloned();
        entry.problems.extend(stage.all_problems().cloned());
        entry.problems.extend(problems::of_music(stage.level()));
        entry.problems.extend(problems::of_stage_text(stage));
        if let Some(gap) = stage.gaps().next() {
            let cause = format!("no verdict on part of a level: {}", gap.message);
            entry.failure = Some(Error::new(&entry.level, cause));
            entry.report = Some(Verdict::Incomplete.into());
            return;
        }
        let proof = self.play_clear_run(stage, entry, || started.elapsed() >= self.budget);

        let mut options = search::Options::default();
        options.threads = self.threads;
        options.budget = self.budget.saturating_sub(started.elapsed());
        options.known_runs.extend(proof.clone());
        let mut report = search::check(stage, &options, |so_far| progress(doing(so_far.phase)));
        if let (None, Some(run)) = (report.verdict.route(), proof) {
            report.verdict = Verdict::Solved(run);
        }
        let of_checkpoints = report.checkpoints.iter_mut().map(|it| &mut it.verdict);
        for verdict in of_checkpoints.chain([&mut report.verdict]) {
            // The search had only what the clear run left of it.
            if let Verdict::NoRouteFound(attempt) = verdict {
                attempt.budget = self.budget;
            }
        }
        if report.verdict.route().is_some() {
            entry.guesses = stage.guesses().into_iter().cloned().collect();
        }
        entry.problems.extend(report.problems());
        entry.problems.extend(report.caveat());
        entry.flaws = Flaw::all(stage, &report).map(|it| (it, None)).collect();
        entry.report = Some(report);
    }

    /// Notes how the clear run fares, and gives it if it wins.
    fn play_clear_run(
        &self,
        stage: &Stage,
        entry: &mut Entry,
        is_late: impl Fn() -> bool,
    ) -> Option<Run> {
        // A clear run starts at the spawn, and says nothing about a start elsewhere.
        if self.stage.at.is_some() || self.stage.room.is_some() {
            return None;
        }
        let read = ClearRun::read_beside(&Disk, stage.path());
        let run = read
            .map_err(|error| entry.problems.push(error.into()))
            .ok()??;
        let Some(clear_run) = ClearRun::judge_until(stage, run, is_late) else {
            let message =
                "The time ran out before the clear run ended. Give the check more --seconds.";
            entry.problems.push(Problem::warning(message));
            return None;
        };
        entry.problems.extend(clear_run.problem());
        entry.clear_run = if clear_run.wins() {
            Standing::Wins
        } else {
            Standing::Fails
        };
        clear_run.wins().then(|| clear_run.run().clone())
    }
}

impl Entry {
    /// Whether this level keeps the check from passing.
    pub fn fails(&self) -> bool {
        let verdict = self.report.as_ref().map(|report| &report.verdict);
        !matches!(verdict, Some(Verdict::Solved(_) | Verdict::NoGoal))
            || self.problems.iter().any(Problem::is_error)
            || self.is_strict && !self.problems.is_empty()
            || self.report.iter().any(|report| !report.skips.is_empty())
    }

    /// The verdict's name. A level that cannot be read has no route.
    pub fn verdict(&self) -> &'static str {
        self.report
            .as_ref()
            .map_or("no_route_found", |report| report.verdict.name())
    }

    /// The name of a room's file, as the world gives it. A level that is no world has none.
    pub fn room_name(&self, room: RoomId) -> Option<&str> {
        Some(&self.world.as_ref()?.room(room).name)
    }

    pub fn route(&self) -> Option<&Run> {
        self.report.as_ref()?.verdict.route()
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
