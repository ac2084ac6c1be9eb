//! What is wrong with a stage. Finding out takes both the rules and the search.

use jumpline_level::Problem;

use crate::{ModeState, Stage, search};

impl Stage {
    /// What is wrong with playing here, beyond the level's own problems.
    pub fn problems(&self) -> &[Problem] {
        self.problem_cache().get_or_init(|| {
            let mut problems = ModeState::problems(self);
            problems.extend(search::death_loops(self));
            problems.extend(self.misreadings().cloned());
            problems
        })
    }

    /// The level's problems, and then the stage's own.
    pub fn all_problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems_in_files().iter().chain(self.problems())
    }
}
