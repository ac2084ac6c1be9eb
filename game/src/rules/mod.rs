//! The rules of each kind of level. [`Mode`] is the one place that chooses between them.

mod blobs;
mod platformer;
mod rebound;
mod source_set;
mod starts;
mod touch;

use jumpline_level::Problem;
use jumpline_physics::Vec2;

pub use blobs::Blobs;
pub use platformer::Platformer;
pub(crate) use source_set::SourceSet;
pub use touch::{Behaviour, Touch};

use crate::{Event, Input, Stage, Status};

/// The part of a [`State`](crate::State) that depends on the kind of level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Run and jump to the goal.
    Platformer(Platformer),
    /// Absorb and grow.
    Blobs(Blobs),
}

impl Mode {
    pub(crate) fn start(stage: &Stage, feet: Vec2, tick: u32) -> Self {
        if Blobs::is_mode_of(stage.level()) {
            Self::Blobs(Blobs::start(stage))
        } else {
            Self::Platformer(Platformer::start(stage, feet, tick))
        }
    }

    pub(crate) fn problems(stage: &Stage) -> Vec<Problem> {
        if Blobs::is_mode_of(stage.level()) {
            Blobs::problems(stage)
        } else {
            starts::problems(stage)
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

    pub(crate) fn blobs(&self) -> Option<&Blobs> {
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
