//! Where the things that move only at times have stopped.

use super::digest::digest;
use super::survey::Survey;
use crate::State;

/// The clock of a `move_when` that does not hold, and where that has left what it drives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parked {
    pub clock: u64,
    pub reading: u32,
    /// In tiles from where it starts.
    pub shift: [i64; 2],
}

impl Parked {
    /// What tells it from another.
    pub fn place(&self) -> (u64, [i64; 2]) {
        (self.clock, self.shift)
    }
}

/// Every drive of `state`, as it would be if it stopped now, with whether it has.
pub(super) fn drives(survey: &Survey<'_>, state: &State) -> impl Iterator<Item = (Parked, bool)> {
    survey
        .wiring
        .driven_in(state.room())
        .filter_map(move |entity| {
            let (game, view) = state.platformer().zip(state.view(survey.stage))?;
            let (drive, motion) = entity.parts.motion.drive.as_ref().zip(entity.motion())?;
            let reading = game.clock_reading(drive.clock, state.clock());
            let way = motion.offset_at(reading) - motion.offset_at(0);
            let parked = Parked {
                clock: drive.clock,
                reading,
                shift: survey.in_tiles(way),
            };
            Some((parked, !view.holds(&drive.condition)))
        })
}

/// The drives that have stopped somewhere other than where they start.
pub(super) fn parked(survey: &Survey<'_>, state: &State) -> impl Iterator<Item = Parked> {
    let away = drives(survey, state).filter(|(it, has_stopped)| *has_stopped && it.shift != [0, 0]);
    away.map(|(it, _)| it)
}

/// Stands for where they all are.
pub(super) fn key(survey: &Survey<'_>, state: &State) -> u64 {
    parked(survey, state)
        .map(|it| digest(&it.place()))
        .fold(0, u64::wrapping_add)
}
