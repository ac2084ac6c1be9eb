//! Counts how many cases pass, and says all that is known of those that do not.

use std::fmt::Display;
use std::time::Duration;

use jumpline_sim::search::Options;

/// So long that only a search that is lost runs out of it.
pub fn generous() -> Options<'static> {
    let mut options = Options::default();
    options.budget = Duration::from_secs(120);
    options
}

#[derive(Default)]
pub struct Tally {
    passed: usize,
    missed: usize,
    wrong: usize,
}

impl Tally {
    pub fn pass(&mut self) {
        self.passed += 1;
    }

    /// Something was not found. A few of these may be allowed.
    pub fn miss(&mut self, case: impl Display, what: impl Display) {
        println!("MISSED: {what}\n{case}");
        self.missed += 1;
    }

    /// Something false was claimed, which is never allowed.
    pub fn wrong(&mut self, case: impl Display, what: impl Display) {
        println!("WRONG: {what}\n{case}");
        self.wrong += 1;
    }

    #[track_caller]
    pub fn expect(&self, what: &str, percent: usize) {
        let Self {
            passed,
            missed,
            wrong,
        } = self;
        let summary = format!("{what}: {passed} passed, {missed} missed, {wrong} wrong");
        println!("{summary}");
        let is_enough = *passed > 0 && passed * 100 >= (passed + missed) * percent;
        assert!(*wrong == 0 && is_enough, "{summary}");
    }
}
