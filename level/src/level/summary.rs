//! What a world asks of each of its rooms.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::{FlagUse, Level, User};
use crate::vocabulary::{TO, target_file, target_name};

/// The names, in lower case, of a room's objects that some `to` of its world leads to.
pub(crate) type Arrivals = Arc<BTreeSet<String>>;

/// What a world asks of all its rooms after any edit, so each works it out once.
#[derive(Debug, Default)]
pub(super) struct Summary {
    has_goal: OnceLock<bool>,
    flag_uses: OnceLock<Vec<(User, FlagUse)>>,
    exits: OnceLock<BTreeSet<(String, String)>>,
}

impl Level {
    /// Whether it is a room of a world. If so, it is for the world to have a spawn and a goal, and
    /// to set the flags that are read.
    pub fn is_room(&self) -> bool {
        self.0.arrivals.is_some()
    }

    pub(crate) fn arrivals(&self) -> Option<&Arrivals> {
        self.0.arrivals.as_ref()
    }

    pub(crate) fn is_known_to_have_goal(&self) -> bool {
        *self.0.summary.has_goal.get_or_init(|| self.has_goal())
    }

    pub(super) fn known_flag_uses(&self) -> &[(User, FlagUse)] {
        self.0.summary.flag_uses.get_or_init(|| self.flag_uses())
    }

    /// The file, as written, and the object, in lower case, of each `to` that names a file.
    pub fn exits(&self) -> &BTreeSet<(String, String)> {
        self.0.summary.exits.get_or_init(|| {
            let cells = self.layers().iter().flat_map(|layer| layer.census.uses());
            let cells = cells.map(|(_, used)| &used.parts);
            let all = cells.chain(self.objects().map(|object| &object.parts));
            let exit = |to| Some((target_file(to)?.to_owned(), target_name(to).to_lowercase()));
            let all = all.take_while(|_| self.has_mechanics());
            all.filter_map(|parts| exit(TO.text(parts)?)).collect()
        })
    }
}
