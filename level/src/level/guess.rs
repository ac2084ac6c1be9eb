//! The guesses that a verdict on a level rests on.

use std::fmt;

use serde::Serialize;

use super::{Level, Role};
use crate::document::Gid;

/// What every verdict depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Guessed {
    /// What wins.
    Goal,
    /// Where play starts.
    Spawn,
    /// What the player stands on.
    Ground,
}

/// Something that a built-in rule decided, and that the designer has not confirmed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// What it decided.
    pub what: Guessed,
    /// Why, for one of the things that it decided of: `its class is "Door"`.
    pub reason: String,
}

impl fmt::Display for Guessed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Goal => "goal",
            Self::Spawn => "spawn",
            Self::Ground => "ground",
        })
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The {} is a guess: {}.", self.what, self.reason)
    }
}

impl Level {
    /// Whichever of its goal, its spawn and its ground are guessed, in whole or in part.
    pub fn guesses(&self) -> &[Guess] {
        self.0.guesses.get_or_init(|| {
            let spawn = match self.chosen_spawn() {
                Some((reason, _)) => reason.is_guess().then(|| reason.fact().to_owned()),
                None => Some("there is none, so play starts on the first floor".to_owned()),
            };
            let ground = (self.guess_at(Role::Solid)).or_else(|| self.guess_at(Role::OneWay));
            let all = [
                (Guessed::Goal, self.guess_at(Role::Goal)),
                (Guessed::Spawn, spawn),
                (Guessed::Ground, ground),
            ];
            let guess = |(what, reason): (_, Option<_>)| {
                Some(Guess {
                    what,
                    reason: reason?,
                })
            };
            let all = all.into_iter().filter(|_| self.mode().uses(Role::Spawn));
            all.filter_map(guess).collect()
        })
    }

    /// Why something has `role`, if that is a guess for anything.
    fn guess_at(&self, role: Role) -> Option<String> {
        let of_cells = self.layers().iter().find_map(|layer| {
            let uses = layer.census.uses();
            let guessed = uses.filter(|(_, used)| used.role == role && used.basis.is_guess());
            let number = guessed.map(|(number, _)| number).min()?;
            Some(self.cell_role(layer.key, Gid(number)).reason)
        });
        let of_objects = || self.objects_with(role).find(|it| it.reason.is_guess());
        let reason = of_cells.or_else(|| Some(of_objects()?.reason.clone()))?;
        Some(reason.fact().to_owned())
    }
}
