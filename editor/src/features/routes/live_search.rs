//! A question about a level, asked again in the background each time that the level changes.

use jumpline_game::InRoom;
use std::time::Duration;

use egui::Context;
use jumpline_game::search::{self, ClearRun, Options, Phase, Report, Verdict};
use jumpline_game::{Run, Stage};
use jumpline_level::Problem;
use jumpline_physics::Vec2;

use super::flaws::{Flaw, Way};
use crate::job::{self, Job, Worker};
use crate::{Point, memory};

/// The seconds without an edit after which the search starts.
const PAUSE: f64 = 0.2;
const LEVEL_BUDGET: Duration = Duration::from_secs(20);
/// Somebody is waiting for this answer.
const POINT_BUDGET: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub(super) enum Question {
    /// Can it be won, and where can the player go?
    Level,
    /// Can the player get here?
    Point(Point),
}

pub(super) struct LiveSearch {
    pub(super) question: Question,
    stage: Stage,
    work: SearchState,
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
    pub(super) report: Report,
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
            answer: None,
            is_current: false,
            chosen: None,
            last_route: None,
        }
    }

    /// Keeps up with `stage`, and searches while it `has_turn`.
    pub(super) fn follow(&mut self, stage: &Stage, ctx: &Context, has_turn: bool) {
        let now = ctx.input(|input| input.time);
        if !stage.is_same(&self.stage) {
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
            Some(alike.min_by_key(|(_, it)| (it.at - old.at).length())?.0)
        };
        self.chosen = chosen.and_then(alike);
        (self.answer, self.is_current) = (Some(answer), true);
    }

    /// Why there can be no verdict on the level, if it is not whole.
    pub(super) fn gap(&self) -> Option<&Problem> {
        self.stage.gaps().next()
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
    fn answer(self, stage: &Stage, last_route: Option<Run>, worker: &Worker<SearchResult>) {
        let mut options = Options::default();
        options.budget = match self {
            Self::Level => LEVEL_BUDGET,
            Self::Point(_) => POINT_BUDGET,
        };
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
                let clear_run = ClearRun::read(stage.level()).ok().flatten();
                options.known_runs.extend(clear_run);
                options.known_runs.dedup();
                search::check(stage, &options, send)
            }
            Self::Point([x, y]) => {
                let (room, at) = (stage.room_id(), Vec2::from_px(x, y));
                search::route_to(stage, InRoom { room, at }, &options).into()
            }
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

fn run_of(verdict: &Verdict) -> Option<&Run> {
    let run = verdict
        .route()
        .or(verdict.attempt().map(|attempt| &attempt.run));
    run.filter(|run| run.ticks() > 0)
}
