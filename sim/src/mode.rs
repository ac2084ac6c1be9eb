//! The one place that chooses between the rules of the kinds of level.

use jumpline_level::Problem;
use jumpline_level::level::Mode;
use jumpline_physics::Vec2;
use serde_json::Value;

use crate::platformer::starts;
use crate::{Blobs, Event, InRoom, Input, Platformer, Stage, Status};

/// The part of a [`State`](crate::State) that depends on the kind of level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would cost the search an allocation for each state"
)]
pub enum ModeState {
    /// Run and jump to the goal.
    Platformer(Platformer),
    /// Absorb and grow.
    Blobs(Blobs),
}

impl ModeState {
    pub(crate) fn start(stage: &Stage, feet: InRoom<Vec2>, tick: u32) -> Self {
        match stage.level().mode() {
            Mode::Platformer => Self::Platformer(Platformer::start(stage, feet, tick)),
            Mode::Blobs => Self::Blobs(Blobs::start(stage)),
        }
    }

    pub(crate) fn problems(stage: &Stage) -> Vec<Problem> {
        match stage.level().mode() {
            Mode::Platformer => starts::problems(stage),
            Mode::Blobs => Blobs::problems(stage),
        }
    }

    pub(crate) fn step(
        &mut self,
        stage: &Stage,
        tick: u32,
        input: Input,
        events: &mut Vec<Event>,
    ) -> Status {
        match self {
            Self::Platformer(game) => game.step(stage, tick, input.buttons, events),
            Self::Blobs(game) => game.step(stage, tick, input, events),
        }
    }

    pub(crate) fn position(&self) -> Vec2 {
        match self {
            Self::Platformer(game) => game.controller().feet(),
            Self::Blobs(game) => game.position(),
        }
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        match self {
            Self::Platformer(game) => game.controller().velocity(),
            Self::Blobs(game) => game.velocity(),
        }
    }

    pub(crate) fn bodies(&self) -> usize {
        match self {
            Self::Platformer(_) => 1,
            Self::Blobs(game) => game.swarm().blobs().len().max(1),
        }
    }

    pub(crate) fn report(&self) -> Value {
        match self {
            Self::Platformer(game) => game.report(),
            Self::Blobs(game) => game.report(),
        }
    }

    /// The blobs, if this is such a level.
    pub fn blobs(&self) -> Option<&Blobs> {
        match self {
            Self::Platformer(_) => None,
            Self::Blobs(game) => Some(game),
        }
    }

    pub(crate) fn platformer(&self) -> Option<&Platformer> {
        match self {
            Self::Platformer(game) => Some(game),
            Self::Blobs(_) => None,
        }
    }

    pub(crate) fn platformer_mut(&mut self) -> Option<&mut Platformer> {
        match self {
            Self::Platformer(game) => Some(game),
            Self::Blobs(_) => None,
        }
    }
}
