//! The rules of each kind of level. [`Mode`] is the one place that chooses between them.

mod platformer;
mod source_set;
mod touch;

use jumpline_level::Problem;
use jumpline_physics::Vec2;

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
}

impl Mode {
    pub(crate) fn start(stage: &Stage, feet: Vec2, tick: u32) -> Self {
        Self::Platformer(Platformer::start(stage, feet, tick))
    }

    pub(crate) fn problems(stage: &Stage) -> Vec<Problem> {
        Platformer::problems(stage)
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
        }
    }

    pub(crate) fn position(&self) -> Vec2 {
        match self {
            Self::Platformer(game) => game.controller().feet(),
        }
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        match self {
            Self::Platformer(game) => game.controller().velocity(),
        }
    }

    pub(crate) fn platformer(&self) -> Option<&Platformer> {
        match self {
            Self::Platformer(game) => Some(game),
        }
    }

    pub(crate) fn platformer_mut(&mut self) -> Option<&mut Platformer> {
        match self {
            Self::Platformer(game) => Some(game),
        }
    }
}
