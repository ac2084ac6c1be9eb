//! The softlocks and skips of a report, each with the run that shows it.

use jumpline_game::search::{Report, Skip, Softlock};
use jumpline_game::{InRoom, Stage};
use jumpline_level::Problem;
use jumpline_physics::{Rect, TICKS_PER_SECOND, Vec2};

pub(crate) use super::way::Way;

/// Something that a player can do, and that the designer did not mean.
pub(crate) struct Flaw {
    pub(crate) kind: FlawKind,
    /// Its place among those of its kind, from 1.
    pub(crate) number: usize,
    /// The feet of the player who is stuck, or the middle of the thing that is skipped.
    pub(super) at: InRoom<Vec2>,
    pub(crate) cause: String,
    pub(super) culprits: Vec<InRoom<Rect>>,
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
            at: InRoom {
                room: softlock.room,
                at: softlock.feet,
            },
            cause: softlock.cause.clone(),
            culprits: softlock.culprits.clone(),
            way: Way::of(stage, &softlock.route),
            problem: None,
        }
    }

    fn of_skip(stage: &Stage, number: usize, skip: &Skip) -> Self {
        let (mut culprits, room) = (Vec::new(), skip.source.room());
        stage
            .room(room)
            .entities_in(Rect::from_corners(skip.position, skip.position), |it| {
                if it.source == skip.source && it.line_of_fire().is_none() {
                    culprits.push(InRoom {
                        room,
                        at: it.bounds,
                    });
                }
            });
        Self {
            kind: FlawKind::Skip,
            number,
            at: InRoom {
                room,
                at: skip.position,
            },
            cause: skip.message(),
            culprits,
            way: Way::of(stage, &skip.route),
            problem: None,
        }
    }

    fn warning_among<'a>(&self, problems: &'a [Problem], report: &Report) -> Option<&'a Problem> {
        let (place, words) = match self.kind {
            FlawKind::Trap => {
                let trap = report.reach.traps.iter().find(|it| self.is_trap_in(**it))?;
                (trap.map(Rect::center), "trap")
            }
            FlawKind::Softlock | FlawKind::Skip => (self.at, &*self.cause),
        };
        let is_there = |it: &Problem| {
            it.position == Some(place.at.px()) && it.room.unwrap_or_default() == place.room
        };
        (problems.iter()).find(|it| is_there(it) && it.message.contains(words))
    }

    pub(super) fn is_trap_in(&self, area: InRoom<Rect>) -> bool {
        let InRoom { room, at } = self.at;
        self.kind == FlawKind::Trap
            && area.room == room
            && area.at.touches(Rect::from_corners(at, at))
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
