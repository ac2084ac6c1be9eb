//! Levels to try the search on, each with the runs that show it to be what it claims.
//!
//! Nothing here calls the search, or needs the rest of the tests, so the benchmark uses it too.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

mod bot;
pub mod chain;
mod draft;
pub mod flight;
pub mod maze;
pub mod precision;
mod puzzle;
pub mod small;

use std::fmt;

use jumpline_sim::Stage;

use draft::Draft;

/// A level. It prints as its description and its picture.
pub struct Case {
    pub stage: Stage,
    pub description: String,
    pub picture: String,
    draft: Draft,
}

impl Case {
    fn new(draft: &Draft, description: String) -> Self {
        Self {
            stage: draft.stage(),
            description,
            picture: draft.picture(),
            draft: draft.clone(),
        }
    }

    /// The same level as a world, with a room for each of its puzzles.
    pub fn in_rooms(&self) -> Stage {
        self.draft.in_rooms()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.description, self.picture)
    }
}
