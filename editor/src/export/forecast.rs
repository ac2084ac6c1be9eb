//! Puts into the Problems panel what only an export would otherwise find.

use jumpline_level::edit::Document;
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;

use super::inspection::{Inspection, unknown_classes};
use super::issue::Issue;
use crate::feature::Finding;
use crate::job::Job;
use crate::workspace::Workspace;

/// What an export would have against the current level's game.
#[derive(Default)]
pub(super) struct Forecast {
    /// The game file as edited and the open files as saved, when the last inspection began.
    basis: Vec<Document>,
    job: Option<Job<Vec<Issue>>>,
    of_game: Vec<Issue>,
    of_level: Option<(Level, Vec<Issue>)>,
}

impl Forecast {
    pub(super) fn update(&mut self, workspace: &Workspace) {
        let Some((level, game)) = workspace.level().zip(super::saved_game(workspace)) else {
            *self = Self::default();
            return;
        };
        if let Some(job) = &mut self.job {
            if let Some(issues) = job.poll() {
                self.of_game = issues;
            }
            self.job.take_if(|job| job.is_finished());
        }
        if workspace.in_gesture() {
            return;
        }
        if !(self.of_level.as_ref()).is_some_and(|(known, _)| known.is_same(level)) {
            let mut issues = unknown_classes(level);
            if !issues.is_empty() && !game.level_paths(&Disk).iter().any(|it| it == level.path()) {
                issues.clear();
            }
            self.of_level = Some((level.clone(), issues));
        }
        if self.job.is_none() {
            self.inspect_if_changed(workspace, game);
        }
    }

    fn inspect_if_changed(&mut self, workspace: &Workspace, game: &GameFile) {
        let open = workspace.documents();
        let saved = open.iter().filter_map(|it| open.saved(it.path())).cloned();
        let basis = Vec::from_iter(saved.chain([game.clone().into()]));
        let mut pairs = basis.iter().zip(&self.basis);
        if basis.len() != self.basis.len() || !pairs.all(|(new, old)| new.is_same(old)) {
            let game = game.clone();
            let inspect = move || Inspection::quick(&game).issues;
            (self.basis, self.job) = (basis, Some(Job::run(workspace.ctx(), inspect)));
        }
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = Finding> {
        self.of_level.iter().flat_map(|(current, issues)| {
            issues.iter().chain(&self.of_game).map(|issue| Finding {
                level: issue.level.as_deref().unwrap_or(current.path()).to_owned(),
                problem: issue.problem.clone(),
            })
        })
    }
}
