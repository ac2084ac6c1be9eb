//! Puts into the Problems panel what only an export would otherwise find.

use jumpline_game::pack::unknown_classes;
use jumpline_level::Problem;
use jumpline_level::edit::Document;
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;

use super::inspection::Inspection;
use super::issue::Issue;
use crate::job::Job;
use crate::registry::Finding;
use crate::workspace::{Tab, Workspace};

/// What an export would have against the current level's game.
#[derive(Default)]
pub(super) struct Forecast {
    /// The game file as edited and the open files as saved, when the last inspection began.
    basis: Vec<Document>,
    job: Option<Job<Found>>,
    of_game: Found,
    of_level: Option<(Level, Vec<Problem>)>,
}

#[derive(Default)]
struct Found {
    issues: Vec<Issue>,
    broken_art: Vec<Issue>,
}

impl Forecast {
    pub(super) fn update(&mut self, workspace: &Workspace) {
        let Some((level, game)) = workspace.level().zip(super::saved_game(workspace)) else {
            *self = Self::default();
            return;
        };
        if let Some(job) = &mut self.job {
            if let Some(found) = job.poll() {
                self.of_game = found;
            }
            self.job.take_if(|job| job.is_finished());
        }
        if workspace.in_gesture() {
            return;
        }
        if !(self.of_level.as_ref()).is_some_and(|(known, _)| known.is_same(level)) {
            let mut issues = unknown_classes(level);
            if !issues.is_empty() && game.listing_of(&Disk, level.path()).is_none() {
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
            let inspect = move || {
                let inspection = Inspection::quick(&game);
                Found {
                    broken_art: inspection.broken_art(),
                    issues: inspection.issues,
                }
            };
            (self.basis, self.job) = (basis, Some(Job::run(workspace.ctx(), inspect)));
        }
    }

    pub(super) fn findings(&self, workspace: &Workspace) -> Vec<Finding> {
        let Some((current, classes)) = &self.of_level else {
            return Vec::new();
        };
        // An open level tells of its own art.
        let is_closed =
            |issue: &&Issue| (issue.level.iter()).any(|it| workspace.tab_at(it).is_none());
        let art = self.of_game.broken_art.iter().filter(is_closed);
        let issues = self.of_game.issues.iter().chain(art);
        // What is about the whole game is no fault of one room.
        let whole = workspace.tab().map(Tab::path);
        let placed = issues.map(|issue| (issue.level.as_deref().or(whole), &issue.problem));
        let all = classes.iter().map(|problem| (None, problem)).chain(placed);
        all.map(|(level, problem)| Finding::new(level.unwrap_or(current.path()), problem.clone()))
            .collect()
    }
}
