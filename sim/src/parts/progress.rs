//! Winning, checkpoints and coins.

use jumpline_level::vocabulary::{CHECKPOINT, COINS, WIN};

use super::Reader;

#[derive(Debug, Default)]
pub(crate) struct Progress {
    pub wins: bool,
    pub is_checkpoint: bool,
    pub coins: u16,
}

impl Progress {
    pub(super) fn read(reader: &Reader<'_>) -> Self {
        Self {
            wins: reader.is(&WIN),
            is_checkpoint: reader.is(&CHECKPOINT),
            coins: reader.count(&COINS),
        }
    }

    pub fn acts(&self) -> bool {
        self.wins || self.is_checkpoint || self.coins > 0
    }
}
