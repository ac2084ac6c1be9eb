//! A run together with what came of it, for trails, rewinding and editing the future.

use jumpline_level::formula::Flag;
use jumpline_level::world::RoomId;
use jumpline_physics::Vec2;

use crate::{Event, Input, Run, Stage, State, Status, step};

/// Ticks between stored states. Any other tick is at most this many steps away.
const KEYFRAME_INTERVAL: usize = 60;

/// The inputs of a playthrough, and the path and events that they led to.
///
/// Ticks count from the recording's start. Since the step is deterministic, a state each second is
/// enough to bring back any of them.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Longer than the trail when an edit has brought the win forward.
    inputs: Vec<Input>,
    keyframes: Vec<State>,
    last: State,
    trail: Vec<TrailPoint>,
    marks: Vec<Mark>,
    tallies: Vec<Tally>,
}

/// The health and the flags, from a tick at which they changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The first tick that has them.
    pub tick: u32,
    /// The player's health.
    pub health: u16,
    /// The flags that are not 0.
    pub flags: Vec<(Flag, u32)>,
}

/// Where the player was after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrailPoint {
    /// As [`State::position`].
    pub position: Vec2,
    /// As [`State::room`].
    pub room: RoomId,
    /// As [`State::velocity`].
    pub velocity: Vec2,
    /// Whether the player stood on something.
    pub grounded: bool,
    /// As [`State::status`].
    pub status: Status,
}

impl TrailPoint {
    fn of(state: &State) -> Self {
        Self {
            position: state.position(),
            room: state.room(),
            velocity: state.velocity(),
            grounded: state.is_grounded(),
            status: state.status(),
        }
    }
}

/// An event, and when it happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// The first tick that shows the event's result.
    pub tick: u32,
    /// What happened.
    pub event: Event,
}

impl Recording {
    /// An empty recording that begins at `start`.
    pub fn new(start: State) -> Self {
        let mut recording = Self {
            inputs: Vec::new(),
            keyframes: vec![start.clone()],
            trail: vec![TrailPoint::of(&start)],
            marks: Vec::new(),
            tallies: Vec::new(),
            last: start,
        };
        recording.take_tally();
        recording
    }

    /// Plays `run` from the stage's start, through any deaths, until it wins or ends.
    pub fn of(stage: &Stage, run: &Run) -> Self {
        Self::play(stage, run.inputs().collect())
    }

    /// The same inputs on another stage: what would have happened there.
    #[must_use]
    pub fn resimulated(&self, stage: &Stage) -> Self {
        Self::play(stage, self.inputs.clone())
    }

    fn play(stage: &Stage, inputs: Vec<Input>) -> Self {
        let mut recording = Self::new(State::start(stage));
        recording.trail.reserve(inputs.len());
        for &input in &inputs {
            recording.advance(stage, input);
        }
        Self {
            inputs,
            ..recording
        }
    }

    /// Plays one more tick, unless the level is won, and returns what happened in it.
    pub fn push(&mut self, stage: &Stage, input: Input) -> &[Mark] {
        let known_marks = self.marks.len();
        if self.advance(stage, input) {
            self.inputs.push(input);
        }
        &self.marks[known_marks..]
    }

    fn advance(&mut self, stage: &Stage, input: Input) -> bool {
        if self.last.status() == Status::Won || self.ticks() >= Run::MAX_TICKS {
            return false;
        }
        let mut events = Vec::new();
        step(stage, &mut self.last, input, &mut events);
        self.trail.push(TrailPoint::of(&self.last));
        let tick = self.ticks();
        let marks = events.into_iter().map(|event| Mark { tick, event });
        self.marks.extend(marks);
        self.take_tally();
        if (tick as usize).is_multiple_of(KEYFRAME_INTERVAL) {
            self.keyframes.push(self.last.clone());
        }
        true
    }

    fn take_tally(&mut self) {
        let Some(game) = self.last.platformer() else {
            return;
        };
        let (tick, health, flags) = (self.ticks(), game.health(), game.flags());
        if (self.tallies.last()).is_none_or(|last| last.health != health || last.flags != flags) {
            let flags = flags.to_vec();
            self.tallies.push(Tally {
                tick,
                health,
                flags,
            });
        }
    }

    /// Drops everything after `tick`, so that play can take over from there.
    pub fn truncate(&mut self, stage: &Stage, tick: u32) {
        let tick = tick.min(self.ticks());
        self.last = self.state_at(stage, tick);
        self.marks
            .truncate(self.marks.partition_point(|mark| mark.tick <= tick));
        self.tallies.retain(|tally| tally.tick <= tick);
        let tick = tick as usize;
        self.inputs.truncate(tick);
        self.trail.truncate(tick + 1);
        self.keyframes.truncate(tick / KEYFRAME_INTERVAL + 1);
    }

    /// The state after `tick` ticks, or the last one. `stage` is the stage that was recorded on.
    pub fn state_at(&self, stage: &Stage, tick: u32) -> State {
        if tick >= self.ticks() {
            return self.last.clone();
        }
        let tick = tick as usize;
        let keyframe = tick / KEYFRAME_INTERVAL;
        let mut state = self.keyframes[keyframe].clone();
        let mut events = Vec::new();
        for &input in &self.inputs[keyframe * KEYFRAME_INTERVAL..tick] {
            step(stage, &mut state, input, &mut events);
        }
        state
    }

    /// The first tick at which this trail and `other` differ, if they do while both last.
    pub fn parts_from(&self, other: &Self) -> Option<u32> {
        let mut pairs = self.trail.iter().zip(&other.trail);
        let tick = pairs
            .position(|(a, b)| (a.position, a.room, a.status) != (b.position, b.room, b.status))?;
        Some(tick as u32)
    }

    /// How many ticks were played.
    pub fn ticks(&self) -> u32 {
        self.trail.len() as u32 - 1
    }

    /// The state before the first tick.
    pub fn start(&self) -> &State {
        &self.keyframes[0]
    }

    /// The state after the last tick.
    pub fn last(&self) -> &State {
        &self.last
    }

    /// What was held: the input at index `t` leads from tick `t` to the next.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs[..self.ticks() as usize]
    }

    /// The inputs that were played, as a run.
    pub fn run(&self) -> Run {
        self.inputs().iter().copied().collect()
    }

    /// The player's path, indexed by tick from 0 to [`Recording::ticks`].
    pub fn trail(&self) -> &[TrailPoint] {
        &self.trail
    }

    /// Each change to a platformer's health or flags, in order of tick.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// Every event, in order of tick.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }
}
