//! A question about a level, asked again in the background each time that the level changes.

use std::time::Duration;

use egui::Context;
use jumpline_game::search::{self, ClearRun, Options, Phase, Report, Verdict};
use jumpline_game::{InRoom, Run, Stage};
use jumpline_level::Problem;
use jumpline_physics::Vec2;

use super::flaws::{Flaw, Way};
use super::floors::Floors;
use crate::job::{self, Job, Worker};
use crate::memory;
use crate::workspace::same_room;

/// The seconds without an edit after which the search starts.
const PAUSE: f64 = 0.15;
const LEVEL_BUDGET: Duration = Duration::from_secs(20);
/// Somebody is waiting for this answer.
const POINT_BUDGET: Duration = Duration::from_secs(5);
/// A world is given this many times as long.
const WORLD_FACTOR: u32 = 3;

#[derive(Clone, Copy)]
pub(super) enum Question {
    /// Can it be won, and where can the player go?
    Level,
    /// Can the player get here?
    Point(InRoom<Vec2>),
}

pub(super) struct LiveSearch {
    pub(super) question: Question,
    /// The whole level or world, whose rooms the question names.
    pub(super) stage: Stage,
    work: SearchState,
    /// As of the latest search. Finding it takes a look at every room, which is too much for each frame of a drag.
    gap: Option<Problem>,
    /// The latest answer. It outlasts an edit, so that the canvas does not flicker.
    pub(super) answer: Option<SearchResult>,
    /// Whether that answer is about the level as it is now.
    pub(super) is_current: bool,
    /// The place among the answer's flaws of the one that was last clicked or watched.
    pub(super) chosen: Option<usize>,
    /// Tried first: most edits leave it standing.
    last_route: Option<Run>,
}

enum SearchState {
    /// To start at this time of egui's clock.
    Due(f64),
    Running(Job<SearchResult>),
    Done,
}

/// A report, and all that is drawn from it, made ready off the window's thread.
pub(super) struct SearchResult {
    /// What was searched. The rooms that the rest names are its own.
    pub(super) stage: Stage,
    pub(super) report: Report,
    pub(super) floors: Floors,
    /// The route, or else the closest approach.
    pub(super) way: Option<Way>,
    pub(super) flaws: Vec<Flaw>,
    problems: Vec<Problem>,
}

impl LiveSearch {
    pub(super) fn new(question: Question, stage: &Stage) -> Self {
        Self {
            question,
            stage: stage.clone(),
            work: SearchState::Due(0.0),
            gap: None,
            answer: None,
            is_current: false,
            chosen: None,
            last_route: None,
        }
    }

    /// Whether its question can still be asked of `stage`: the room of a point may be gone.
    pub(super) fn applies_to(&self, stage: &Stage) -> bool {
        self.question.carried(&self.stage, stage).is_some()
    }

    /// Keeps up with `stage`, and searches while it `has_turn`.
    pub(super) fn follow(&mut self, stage: &Stage, ctx: &Context, has_turn: bool) {
        let now = ctx.input(|input| input.time);
        if !stage.is_same(&self.stage) {
            self.question = (self.question.carried(&self.stage, stage)).unwrap_or(self.question);
            (self.stage, self.is_current) = (stage.clone(), false);
            self.work = SearchState::Due(now + PAUSE);
        }
        match &mut self.work {
            SearchState::Running(_) if !has_turn => self.work = SearchState::Due(now),
            SearchState::Running(job) => {
                let latest = std::iter::from_fn(|| job.poll()).last();
                if job.is_finished() {
                    self.work = SearchState::Done;
                }
                latest.into_iter().for_each(|answer| self.accept(answer));
            }
            SearchState::Due(time) if has_turn && now < *time => {
                ctx.request_repaint_after(Duration::from_secs_f64(*time - now));
            }
            SearchState::Due(_) if has_turn => {
                self.gap = stage.gaps().next().cloned();
                let (question, stage, route) =
                    (self.question, stage.clone(), self.last_route.clone());
                let search =
                    move |worker: &Worker<SearchResult>| question.answer(&stage, route, worker);
                self.work = SearchState::Running(Job::stream(ctx, search));
            }
            SearchState::Due(_) | SearchState::Done => {}
        }
    }

    fn accept(&mut self, answer: SearchResult) {
        if let Some(route) = answer.report.verdict.route() {
            self.last_route = Some(route.clone());
        }
        let chosen = (self.answer.as_ref().zip(self.chosen)).map(|(old, index)| &old.flaws[index]);
        let alike = |old: &Flaw| {
            let alike = (answer.flaws.iter().enumerate()).filter(|(_, it)| it.is_like(old));
            Some(
                alike
                    .min_by_key(|(_, it)| {
                        (it.at.room != old.at.room, (it.at.at - old.at.at).length())
                    })?
                    .0,
            )
        };
        self.chosen = chosen.and_then(alike);
        (self.answer, self.is_current) = (Some(answer), true);
    }

    /// Why there can be no verdict on the level, if it is not whole.
    pub(super) fn gap(&self) -> Option<&Problem> {
        self.gap.as_ref()
    }

    pub(super) fn is_busy(&self) -> bool {
        !matches!(self.work, SearchState::Done)
    }

    /// The report on the level as it is now.
    pub(super) fn report(&self) -> Option<&Report> {
        Some(&self.current()?.report)
    }

    /// The answer, if it is about the level as it is now.
    pub(super) fn current(&self) -> Option<&SearchResult> {
        self.answer.as_ref().filter(|_| self.is_current)
    }

    /// The route, or else the closest approach.
    pub(super) fn way(&self) -> Option<&Way> {
        self.current()?.way.as_ref()
    }

    pub(super) fn flaws(&self) -> &[Flaw] {
        self.current().map_or(&[], |answer| &answer.flaws)
    }

    pub(super) fn problems(&self) -> &[Problem] {
        self.current().map_or(&[], |answer| &answer.problems)
    }
}

impl Question {
    fn carried(self, from: &Stage, to: &Stage) -> Option<Self> {
        let Self::Point(InRoom { room, at }) = self else {
            return Some(self);
        };
        let room = same_room(from, room, to.rooms())?;
        Some(Self::Point(InRoom { room, at }))
    }

    fn answer(self, stage: &Stage, last_route: Option<Run>, worker: &Worker<SearchResult>) {
        let mut options = Options::default();
        options.budget = match self {
            Self::Level => LEVEL_BUDGET,
            Self::Point(_) => POINT_BUDGET,
        } * stage.rooms().map_or(1, |_| WORLD_FACTOR);
        // Where there are cores to spare, one is left for the window and a playtest.
        options.threads = job::cores() - usize::from(job::cores() > 2);
        options.always_refine = true;
        options.cancel = Some(worker.flag());
        options.known_runs.extend(last_route);
        let send = |report: &Report| {
            if !worker.cancelled() {
                worker.send(SearchResult::of(stage, report.clone(), worker));
            }
        };
        send(&match self {
            Self::Level => {
                // A run that cannot be read is the playtest's to report.
                let clear_run = ClearRun::read_beside(&**stage.level().files(), stage.path());
                options.known_runs.extend(clear_run.ok().flatten());
                options.known_runs.dedup();
                // Laying a world out for the search takes far longer than replaying a route.
                if stage.rooms().is_some() && stage.is_whole() {
                    standing(stage, &options.known_runs, worker)
                        .iter()
                        .for_each(send);
                }
                search::check(stage, &options, send)
            }
            Self::Point(point) => search::route_to(stage, point, &options).into(),
        });
        // A search that was cut short is followed by another, which can use the same memory.
        if !worker.cancelled() {
            memory::give_back();
        }
    }
}

impl SearchResult {
    fn of(stage: &Stage, report: Report, worker: &Worker<Self>) -> Self {
        let flaws = Flaw::all(stage, &report).take_while(|_| !worker.cancelled());
        Self {
            way: run_of(&report.verdict).map(|run| Way::of(stage, run)),
            flaws: flaws.collect(),
            problems: report.problems(),
            floors: Floors::of(&report.reach),
            stage: stage.clone(),
            report,
        }
    }

    /// Whether the search has given up on a route.
    pub(super) fn closest_approach(&self) -> Option<&search::Attempt> {
        self.report
            .verdict
            .attempt()
            .filter(|_| self.report.phase != Phase::Searching)
    }
}

/// The verdict alone, if one of `runs` still wins.
fn standing(stage: &Stage, runs: &[Run], worker: &Worker<SearchResult>) -> Option<Report> {
    let judge = |run: &Run| ClearRun::judge_until(stage, run.clone(), || worker.cancelled());
    let win = runs.iter().filter_map(judge).find(ClearRun::wins)?;
    let played = win.run().inputs().take(win.end().tick() as usize);
    let mut report = Report::from(Verdict::Solved(played.collect()));
    report.phase = Phase::Checkpoints;
    Some(report)
}

fn run_of(verdict: &Verdict) -> Option<&Run> {
    let run = verdict
        .route()
        .or(verdict.attempt().map(|attempt| &attempt.run));
    run.filter(|run| run.ticks() > 0)
}
