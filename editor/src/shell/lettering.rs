//! Finds the text in the open levels that their game's font cannot show.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jumpline_game::problems;
use jumpline_level::Problem;
use jumpline_level::level::Level;

use crate::registry::Finding;
use crate::workspace::{Loaded, Workspace};

/// Looks again only at the maps that have changed.
#[derive(Default)]
pub(super) struct Lettering {
    open: Vec<Loaded>,
    known: BTreeMap<PathBuf, (Level, Vec<Problem>)>,
    findings: Vec<Finding>,
}

impl Lettering {
    pub(super) fn findings(&mut self, workspace: &Workspace) -> &[Finding] {
        let tabs = workspace.tabs();
        let is_current = tabs.len() == self.open.len()
            && (tabs.iter().zip(&self.open)).all(|(tab, known)| tab.loaded().is_same(known));
        if !is_current && !workspace.in_gesture() {
            self.look_at(tabs.iter().map(|tab| tab.loaded().clone()).collect());
        }
        &self.findings
    }

    fn look_at(&mut self, open: Vec<Loaded>) {
        let mut before = std::mem::take(&mut self.known);
        let mut problems_of = |level: &Level| {
            let known = before.remove(level.path()).filter(|it| it.0.is_same(level));
            let known = known.unwrap_or_else(|| (level.clone(), problems::of_text(level)));
            let problems = known.1.clone();
            self.known.insert(level.path().to_owned(), known);
            problems
        };
        self.findings.clear();
        for loaded in &open {
            let mut problems = Vec::new();
            match loaded.world() {
                None => problems = problems_of(loaded.level()),
                Some(world) => {
                    for room in world.rooms() {
                        let own = room.level.iter().flat_map(&mut problems_of);
                        problems.extend(own.map(|problem| problem.in_room(room)));
                    }
                }
            }
            (self.findings).extend(
                problems
                    .into_iter()
                    .map(|it| Finding::new(loaded.path(), it)),
            );
        }
        self.open = open;
    }
}
