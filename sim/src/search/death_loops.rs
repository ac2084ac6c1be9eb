//! Checkpoints at which the player can only die, and so come back, for ever.
//!
//! One is blamed only if, whenever the player comes back to it, the search tries all its moves
//! without a win, another checkpoint or a place to rest. Running out of work blames nothing.

use std::cell::Cell;
use std::time::Duration;

use jumpline_level::Problem;
use jumpline_physics::{Length, Rect, Vec2};

use super::explorer::{Explorer, Halt};
use super::objective::{Aim, Objective};
use super::options::Options;
use super::resolution::Resolution;
use super::survey::{Survey, has_hold};
use super::trail::Node;
use crate::platformer::starts;
use crate::{Event, EventKind, InRoom, Input, Stage, State, Status, step};

/// The ticks that all of a level's checkpoints may simulate together. The editor asks after each edit.
const MOST_WORK: u64 = 2_000_000;
/// Only a level whose single ticks are slow comes near this.
const MOST_TIME: Duration = Duration::from_secs(1);
/// The ticks that the finest passes get to find a way out which the others missed.
const LAST_TRY: u64 = 20_000;
/// A player who lives this long with no key held has found a place to rest.
const REST_TICKS: u32 = 300;
/// At how many points in the cycles of the movers around the player is brought back.
const PHASES: u32 = 64;

/// An error for each checkpoint at which the player can only die, unless it has a plainer fault.
pub(crate) fn death_loops(stage: &Stage) -> Vec<Problem> {
    if !super::is_searchable(stage) {
        return Vec::new();
    }
    let options = Options {
        budget: MOST_TIME,
        ..Options::default()
    };
    let (budget, work) = (options.start_clock(), Cell::new(0));
    let survival = |stage, checkpoint| Survival {
        stage,
        checkpoint,
        work: &work,
    };
    let mut checkpoints = stage.all_checkpoint_starts();
    checkpoints.retain(|&feet| {
        !budget.is_spent()
            && !survival(stage, feet).rests(State::start_in(stage, feet, 0))
            && starts::fault(stage.room(feet.room), feet.at, true).is_none()
    });
    if checkpoints.is_empty() {
        return Vec::new();
    }
    let plan = stage.plan();
    // With a key or a grant in hand, there may be a way out.
    let Some(survey) = Survey::new(&plan, &options, budget).filter(|it| it.wiring.is_blank())
    else {
        return Vec::new();
    };
    checkpoints.retain(|&InRoom { room, at }| {
        let at = at + plan.room(room).origin();
        survival(&plan, InRoom { room, at }).is_hopeless(&survey)
    });
    let blame = |feet: InRoom<Vec2>| {
        let problem = starts::problem("checkpoint", feet.at, "where the player can only die");
        stage.in_room(feet.room, problem)
    };
    checkpoints.into_iter().map(blame).collect()
}

/// The objective to stay alive after coming back to a checkpoint.
#[derive(Clone, Copy)]
struct Survival<'a> {
    stage: &'a Stage,
    checkpoint: InRoom<Vec2>,
    work: &'a Cell<u64>,
}

impl Survival<'_> {
    fn is_hopeless(&self, survey: &Survey<'_>) -> bool {
        let start = |tick| State::start_in(self.stage, self.checkpoint, tick);
        let body = Rect::from_feet(self.checkpoint.at, survey.tuning.size());
        let cycle = survey.movers.patience(&start(0), body, &[]);
        let ticks = (0..=cycle).step_by(cycle.div_ceil(PHASES).max(1) as usize);
        let mut starts = ticks.map(start);
        starts.all(|start| self.only_dies_from(survey, start))
    }

    fn only_dies_from(&self, survey: &Survey<'_>, start: State) -> bool {
        if self.work.get() >= MOST_WORK || self.rests(start.clone()) {
            return false;
        }
        let mut search = Explorer::new(survey, *self, start, survey.memory / 8);
        let is_tired =
            |search: &Explorer<'_, _>| self.work.get() + search.finds().work >= MOST_WORK;
        search.seek(|search| !search.can_advance(Resolution::FINE) || is_tired(search));
        let halt = search.seek_for(LAST_TRY);
        self.work.update(|work| work + search.finds().work);
        !matches!(halt, Halt::Arrived(_)) && search.has_exhausted(Resolution::FINE)
    }

    /// Whether the player gets away with holding no key.
    fn rests(&self, mut state: State) -> bool {
        let mut events = Vec::new();
        for _ in 0..REST_TICKS {
            step(self.stage, &mut state, Input::default(), &mut events);
            self.work.update(|work| work + 1);
            let is_stomp = events
                .iter()
                .any(|it| matches!(it.kind, EventKind::Stomped(_)));
            if self.has_got_away(&state) || state.status() == Status::Dead {
                return self.has_got_away(&state);
            } else if !is_stomp && self.is_undisturbed(&state) {
                return true;
            }
            events.clear();
        }
        let player = state.platformer().map(|game| game.controller().contacts());
        player.is_none_or(|contacts| !contacts.embedded)
    }

    /// Whether the level is won, or a death would now lead somewhere else.
    fn has_got_away(&self, state: &State) -> bool {
        let respawn = state.platformer().map(|game| game.respawn_point());
        state.status() == Status::Won || respawn != Some(self.checkpoint)
    }

    /// Whether the player stands still, where nothing that moves ever comes.
    fn is_undisturbed(&self, state: &State) -> bool {
        let Some(player) = state.platformer().map(|game| game.controller()) else {
            return true;
        };
        let is_at_rest = player.contacts().grounded() && player.velocity() == Vec2::ZERO;
        is_at_rest
            && !self
                .stage
                .room_of(state)
                .is_visited(player.rect().expanded(Length::PIXEL))
    }
}

impl Objective for Survival<'_> {
    fn estimate(&mut self, _: &mut Node) -> u32 {
        0
    }
}

impl Aim for Survival<'_> {
    fn ends_at(&self, state: &State, _: &[Event]) -> bool {
        let has_stopped = state.platformer().is_some_and(|game| {
            has_hold(game.controller()) && game.controller().velocity().x == Length::ZERO
        });
        self.has_got_away(state)
            || has_stopped && state.status() == Status::Playing && self.rests(state.clone())
    }
}
