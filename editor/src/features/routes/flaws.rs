//! The softlocks and skips of a report, each with the run that shows it.

use jumpline_game::search::{self, Report, Skip, Softlock, Step};
use jumpline_game::{Replay, Run, Stage};
use jumpline_level::Problem;
use jumpline_physics::{Rect, TICKS_PER_SECOND, Vec2};

use crate::Point;

/// A player who goes more tiles than this in a tick was moved by a door or a death.
const LEAP_TILES: f64 = 2.0;

/// A run from the spawn, and what is shown of it. Making one plays the run.
pub(crate) struct Way {
    pub(crate) run: Run,
    pub(crate) steps: Vec<Step>,
    /// The player's feet on each tick, in unbroken stretches.
    pub(super) trail: Vec<Vec<Point>>,
}

/// Something that a player can do, and that the designer did not mean.
pub(crate) struct Flaw {
    pub(crate) kind: FlawKind,
    /// Its place among those of its kind, from 1.
    pub(crate) number: usize,
    /// The feet of the player who is stuck, or the middle of the thing that is skipped.
    pub(super) at: Vec2,
    pub(crate) cause: String,
    pub(super) culprits: Vec<Rect>,
    pub(crate) way: Way,
    /// The warning of the report that is about it.
    problem: Option<Problem>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FlawKind {
    Softlock,
    /// A softlock that holds a player whatever they have done.
    Trap,
    Skip,
}

impl Way {
    pub(super) fn of(stage: &Stage, run: &Run) -> Self {
        let mut replay = Replay::new(stage, run);
        let mut feet = vec![replay.state().position().px()];
        while let Some(state) = replay.advance() {
            feet.push(state.position().px());
        }
        let leap = LEAP_TILES * stage.level().tile_size()[1];
        let is_joined = |a: &Point, b: &Point| crate::geometry::distance(*a, *b) <= leap;
        Self {
            run: run.clone(),
            steps: search::steps(stage, run),
            trail: feet.chunk_by(is_joined).map(<[_]>::to_vec).collect(),
        }
    }
}

impl Flaw {
    /// The softlocks, then the skips, and then the traps. Each is played as it is asked for.
    pub(crate) fn all<'a>(stage: &'a Stage, report: &'a Report) -> impl Iterator<Item = Self> + 'a {
        let problems = report.problems();
        let softlocks = move |is_trap| {
            let all = report.softlocks.iter();
            (1..).zip(all.filter(move |it| it.is_trap == is_trap))
        };
        let of_softlock = move |(number, softlock)| Self::of_softlock(stage, number, softlock);
        let of_skip = |(number, skip)| Self::of_skip(stage, number, skip);
        let all = (softlocks(false).map(of_softlock))
            .chain((1..).zip(&report.skips).map(of_skip))
            .chain(softlocks(true).map(of_softlock));
        all.map(move |mut flaw| {
            flaw.problem = flaw.warning_among(&problems, report).cloned();
            flaw
        })
    }

    fn of_softlock(stage: &Stage, number: usize, softlock: &Softlock) -> Self {
        Self {
            kind: match softlock.is_trap {
                true => FlawKind::Trap,
                false => FlawKind::Softlock,
            },
            number,
            at: softlock.feet,
            cause: softlock.cause.clone(),
            culprits: softlock.culprits.iter().map(|it| it.at).collect(),
            way: Way::of(stage, &softlock.route),
            problem: None,
        }
    }

    fn of_skip(stage: &Stage, number: usize, skip: &Skip) -> Self {
        let mut culprits = Vec::new();
        stage.entities_in(Rect::from_corners(skip.position, skip.position), |it| {
            if it.source == skip.source && it.line_of_fire().is_none() {
                culprits.push(it.bounds);
            }
        });
        Self {
            kind: FlawKind::Skip,
            number,
            at: skip.position,
            cause: skip.message(),
            culprits,
            way: Way::of(stage, &skip.route),
            problem: None,
        }
    }

    fn warning_among<'a>(&self, problems: &'a [Problem], report: &Report) -> Option<&'a Problem> {
        let (place, words) = match self.kind {
            FlawKind::Trap => {
                let trap = report
                    .reach
                    .traps
                    .iter()
                    .find(|it| self.is_trap_in(it.at))?;
                (trap.at.center(), "trap")
            }
            FlawKind::Softlock | FlawKind::Skip => (self.at, &*self.cause),
        };
        (problems.iter()).find(|it| it.position == Some(place.px()) && it.message.contains(words))
    }

    pub(super) fn is_trap_in(&self, area: Rect) -> bool {
        self.kind == FlawKind::Trap && area.touches(Rect::from_corners(self.at, self.at))
    }

    /// Whether `problem` is the warning about it.
    pub(crate) fn is_told_by(&self, problem: &Problem) -> bool {
        self.problem.as_ref() == Some(problem)
    }

    /// Whether a later search has found the same again.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.cause == other.cause
    }

    /// Such as `Softlock 2`.
    pub(crate) fn title(&self) -> String {
        format!("{} {}", self.kind.name(), self.number)
    }
}

impl FlawKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Softlock => "Softlock",
            Self::Trap => "Trap",
            Self::Skip => "Skip",
        }
    }
}

/// A tick as a time, such as `3.2 s`.
pub(crate) fn seconds(tick: u32) -> String {
    format!("{:.1} s", f64::from(tick) / f64::from(TICKS_PER_SECOND))
}
