//! What a verdict on a stage takes on trust.

use std::collections::BTreeMap;

use jumpline_level::level::{Guess, Guessed};

use super::Stage;

impl Stage {
    /// Whichever of its goal, its spawn and its ground a built-in rule has guessed, in any room.
    /// A win proves nothing of the level that the designer meant, unless these are right.
    pub fn guesses(&self) -> Vec<&Guess> {
        let start = self.start().room;
        let mut found = BTreeMap::new();
        for room in self.each_room() {
            let starts_here = room.room_id() == start && self.options().at.is_none();
            for guess in room.level().guesses() {
                if guess.what != Guessed::Spawn || starts_here {
                    found.entry(guess.what).or_insert(guess);
                }
            }
        }
        found.into_values().collect()
    }
}
