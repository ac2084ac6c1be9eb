//! One level being played.

use std::time::Duration;

use egui::{Painter, Rect};

use super::save::Score;
use crate::view::{Scaling, Scene, Shown};
use crate::{Clock, Event, Stage, State, Status, step};

/// How long a win or a defeat is left on the screen. A respawn comes sooner.
const LINGER_TICKS: u32 = 60;

pub(super) struct Session {
    pub(super) stage: Stage,
    pub(super) state: State,
    pub(super) clock: Clock,
    pub(super) scene: Scene,
    /// For how many ticks the level has been won or lost.
    over_for: u32,
}

impl Session {
    pub(super) fn new(stage: Stage) -> Self {
        let state = State::start(&stage);
        Self {
            scene: Scene::new(&stage, &state),
            clock: Clock::default(),
            over_for: 0,
            state,
            stage,
        }
    }

    /// Plays the ticks that are due, and returns their events and the names of their sounds.
    pub(super) fn advance(&mut self, elapsed: Duration) -> (Vec<Event>, Vec<String>) {
        let (mut events, mut sounds) = (Vec::new(), Vec::new());
        self.clock.advance(elapsed);
        while let Some(input) = self.clock.next_tick() {
            let earlier = events.len();
            step(&self.stage, &mut self.state, input, &mut events);
            (self.scene).tick(&self.stage, &self.state, &events[earlier..]);
            sounds.extend_from_slice(self.scene.director().sounds());
            self.over_for = match self.state.status() {
                Status::Playing => 0,
                _ => self.over_for.saturating_add(1),
            };
        }
        (events, sounds)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.over_for >= LINGER_TICKS
    }

    /// Whether the player steers by an angle, and may change the pace.
    pub(super) fn is_aimed(&self) -> bool {
        self.state.platformer().is_none()
    }

    pub(super) fn score(&self) -> Score {
        Score {
            ticks: self.state.tick(),
            coins: self.state.coins(),
            coin_count: self.stage.coin_count(),
            deaths: self.state.deaths(),
        }
    }

    pub(super) fn paint(&mut self, painter: &Painter, rect: Rect, scaling: Scaling) -> Shown {
        self.scene.set_scaling(scaling);
        (self.scene).paint(painter, rect, &self.stage, self.clock.alpha())
    }
}
