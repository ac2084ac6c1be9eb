//! Plays a run with no window.

use crate::{Event, Input, Run, Span, Stage, State, Status, step};

/// How often long work asks whether to stop. Asking costs a fraction of a tick.
pub(crate) const TICKS_BETWEEN_LOOKS: u32 = 32;

/// The state in which `run` ends: at a win, at the first death, or after its last tick.
pub fn replay(stage: &Stage, run: &Run) -> State {
    let mut replay = Replay::new(stage, run);
    while replay.advance().is_some() {}
    replay.state
}

/// As [`replay`], a tick at a time.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    stage: &'a Stage,
    /// The spans that are not yet finished, and how much of the first has been played.
    spans: &'a [Span],
    played: u32,
    state: State,
    events: Vec<Event>,
}

impl<'a> Replay<'a> {
    /// A replay that stands before the first tick.
    pub fn new(stage: &'a Stage, run: &'a Run) -> Self {
        Self {
            stage,
            spans: run.spans(),
            played: 0,
            state: State::start(stage),
            events: Vec::new(),
        }
    }

    /// Plays the next tick and returns its state, unless the replay has ended.
    pub fn advance(&mut self) -> Option<&State> {
        if self.state.status() != Status::Playing {
            return None;
        }
        let input = self.next_input()?;
        self.events.clear();
        step(self.stage, &mut self.state, input, &mut self.events);
        Some(&self.state)
    }

    /// Plays to the end, unless `should_stop` says so first. Gives whether it got there.
    ///
    /// A run can last a day and a tick can be slow, so whatever has a budget or a cancel uses this.
    pub fn finish(&mut self, should_stop: impl Fn() -> bool) -> bool {
        while let Some(state) = self.advance() {
            if state.tick().is_multiple_of(TICKS_BETWEEN_LOOKS) && should_stop() {
                return self.state.status() != Status::Playing || self.spans.is_empty();
            }
        }
        true
    }

    fn next_input(&mut self) -> Option<Input> {
        let (span, later) = self.spans.split_first()?;
        self.played += 1;
        if self.played == span.ticks {
            (self.spans, self.played) = (later, 0);
        }
        Some(span.input)
    }

    /// The state after the latest tick.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What happened in the latest tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
