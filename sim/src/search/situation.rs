//! What lasts from one part of a level to another, and could change how it plays.

use jumpline_level::formula::{Flag, Operand, Reading};
use rustc_hash::FxHashSet;

use crate::fingerprint::fingerprint;
use crate::{Entity, Stage, State};

/// A counter is told apart up to here beyond the largest number that anything is compared with.
const SPARE_COUNTS: u32 = 8;

/// A hash of the grants, the health, and the flags and readings that something reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Situation(u64);

/// What the things of a stage read, and whether they change the player for good.
#[derive(Default)]
pub(super) struct Wiring {
    flags: FxHashSet<Flag>,
    readings: Vec<Reading>,
    largest_number: u32,
    changes_the_player: bool,
}

impl Wiring {
    pub fn of(stage: &Stage, entities: &[&Entity]) -> Self {
        let mut wiring = Self {
            changes_the_player: stage.settings().movement.health > 1,
            ..Self::default()
        };
        for parts in entities.iter().map(|entity| &entity.parts) {
            wiring.changes_the_player |= !parts.player.grant.is_empty();
            for operand in parts.operands() {
                match operand {
                    Operand::Number(number) => {
                        wiring.largest_number = wiring.largest_number.max(*number);
                    }
                    Operand::Flag(flag) => _ = wiring.flags.insert(flag.clone()),
                    // A bucket tells dashes and air jumps apart already.
                    Operand::Reading(Reading::Spent) => {}
                    Operand::Reading(reading) if wiring.readings.contains(reading) => {}
                    Operand::Reading(reading) => wiring.readings.push(*reading),
                }
            }
        }
        wiring
    }

    /// Whether a place plays the same however the player came to it.
    pub fn is_blank(&self) -> bool {
        self.flags.is_empty() && self.readings.is_empty() && !self.changes_the_player
    }

    pub fn counts_coins(&self) -> bool {
        self.readings.contains(&Reading::Coins)
    }

    pub fn situation(&self, stage: &Stage, state: &State) -> Situation {
        let both = state.platformer().zip(state.view(stage));
        let Some((game, view)) = both.filter(|_| !self.is_blank()) else {
            return Situation::default();
        };
        let most = self.largest_number.saturating_add(SPARE_COUNTS);
        let flags = (game.flags().iter())
            .filter(|(flag, _)| self.flags.contains(flag))
            .map(|(flag, value)| fingerprint(&(flag, most.min(*value))));
        let readings = (self.readings.iter())
            .map(|&it| fingerprint(&(it.name(), most.min(view.value(&Operand::Reading(it))))));
        let values = flags.chain(readings).fold(0, u64::wrapping_add);
        Situation(fingerprint(&(values, game.granted(), game.health())))
    }
}
