//! Proofs that a target is out of reach: even a player who could fly would not get there.

mod ranges;
mod reason;
mod regions;
mod seal;
mod space;
mod spree;

use crate::InRoom;
use jumpline_physics::Rect;

pub(super) use seal::{Grain, is_sealed};

use super::destination::Quest;
use super::survey::Survey;
use crate::State;
use regions::Regions;
use spree::Spree;

/// What the wiring alone can tell of a level.
pub(super) struct Flight<'a> {
    survey: &'a Survey<'a>,
    regions: Regions<'a>,
}

/// Why no run can get there.
pub(super) struct Reason {
    /// One sentence or a few.
    pub text: String,
    /// The things that it names.
    pub culprits: Vec<InRoom<Rect>>,
}

impl<'a> Flight<'a> {
    /// Nothing for a level where wiring and walls prove nothing, or that is too large.
    pub fn over(survey: &'a Survey<'a>) -> Option<Self> {
        let is_wired = survey
            .wiring
            .things
            .iter()
            .any(|it| !it.conditions.is_empty());
        let regions =
            (is_wired && !survey.walls_prove_nothing()).then(|| Regions::of(survey))??;
        Some(Self { survey, regions })
    }

    /// The reason, if it is proven that no run from `state` fulfils `quest`, with deaths or without.
    pub fn rules_out(&self, state: &State, quest: Quest<'_>) -> Option<Reason> {
        let spree = Spree::new(self.survey, &self.regions, state, quest)?;
        Some(reason::of(&spree.furthest_failure()?))
    }
}
