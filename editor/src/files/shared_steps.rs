//! Saying so when undo or redo passes over a step.
//!
//! Tabs share their game and their tilesets, and a step leaves such a file alone once something
//! else has changed it.

use jumpline_level::edit::{Documents, History};

use super::watcher::all_same;
use crate::workspace::{TabId, Workspace};

#[derive(Default)]
pub(super) struct SharedSteps {
    /// The current tab, and how many of its steps were done, as last seen.
    last: Option<(TabId, usize)>,
}

impl SharedSteps {
    pub fn follow(&mut self, workspace: &mut Workspace) {
        let Some(tab) = workspace.tab() else {
            return;
        };
        let position = tab.history().position();
        if let Some((id, before)) = self.last.replace((tab.id(), position))
            && id == tab.id()
            && before != position
            && !workspace.in_gesture()
        {
            let verb = if position < before {
                "undone"
            } else {
                "redone"
            };
            for label in idle_steps(tab.history().clone(), workspace.documents().clone(), before) {
                workspace.notices.warn(format!(
                    "\"{label}\" was not {verb}: its game or tileset has since been changed from elsewhere, such as another tab."
                ));
            }
        }
    }
}

/// The labels of the steps from here to `position` that no longer change anything.
fn idle_steps(mut history: History, mut documents: Documents, position: usize) -> Vec<String> {
    let here = history.position();
    let mut idle = Vec::new();
    for _ in 0..here.abs_diff(position) {
        let before = documents.clone();
        let label = if position < here {
            history.undo(&mut documents).then(|| history.redo_label())
        } else {
            history.redo(&mut documents).then(|| history.undo_label())
        };
        let [old, new] = [&before, &documents].map(|open| Vec::from_iter(open.iter()));
        if all_same(&old, &new, |old, new| old.is_same(new)) {
            idle.extend(label.flatten().map(str::to_owned));
        }
    }
    idle
}
