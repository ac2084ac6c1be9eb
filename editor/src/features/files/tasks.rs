//! Reading and writing that must not hold up the window.
//!
//! Levels are opened side by side. Whatever changes an open file, or takes in a change to one, waits
//! for its turn instead, so that a save cannot race with a rename, a reload or another save.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use egui::Ui;
use jumpline_level::Error;

use super::LevelFiles;
use crate::job::Job;
use crate::workspace::Workspace;

/// Something to do on the window's thread.
type Continuation = Box<dyn FnOnce(&mut LevelFiles, &mut Workspace)>;

/// Work on another thread, and what the window then does with its result.
pub(super) struct FileTask {
    status: String,
    poll: Box<dyn FnMut() -> Option<Continuation>>,
}

impl FileTask {
    /// `verb` and `name` say what is going on, as in "Saving" and "01.tmx".
    pub fn start<T: Send + 'static>(
        workspace: &Workspace,
        (verb, name): (&'static str, String),
        work: impl FnOnce() -> Result<T, Error> + Send + 'static,
        finish: impl FnOnce(&mut LevelFiles, &mut Workspace, Result<T, Error>) + 'static,
    ) -> Self {
        workspace.ctx().request_repaint();
        let status = format!("{verb} {name}…");
        let (mut job, mut finish) = (Job::run(workspace.ctx(), work), Some(finish));
        let poll = move || {
            let cause = || format!("{} failed unexpectedly", verb.to_lowercase());
            let result = job
                .poll()
                .or_else(|| job.is_finished().then(|| Err(Error::new(&name, cause()))))?;
            let finish = finish.take()?;
            let turn: Continuation = Box::new(|files, workspace| finish(files, workspace, result));
            Some(turn)
        };
        Self {
            status,
            poll: Box::new(poll),
        }
    }
}

#[derive(Default)]
pub(super) struct FileTasks {
    /// They finish in the order in which they were asked for.
    openings: VecDeque<FileTask>,
    change: Option<FileTask>,
    waiting: VecDeque<Continuation>,
}

impl FileTasks {
    pub fn add_opening(&mut self, task: FileTask) {
        self.openings.push_back(task);
    }

    pub fn is_opening(&self) -> bool {
        !self.openings.is_empty()
    }

    pub fn is_changing(&self) -> bool {
        self.change.is_some()
    }

    /// Says what is being done, if anything.
    pub fn show_status(&self, ui: &mut Ui) {
        if let Some(task) = self.change.as_ref().or(self.openings.front()) {
            ui.weak(&task.status);
        }
    }
}

impl LevelFiles {
    /// Does `act` once no open file is being changed, which is usually at once.
    pub(super) fn in_turn(
        &mut self,
        workspace: &mut Workspace,
        act: impl FnOnce(&mut Self, &mut Workspace) + 'static,
    ) {
        workspace.commit();
        if self.tasks.is_changing() {
            self.tasks.waiting.push_back(Box::new(act));
        } else {
            act(self, workspace);
        }
    }

    /// [`Self::in_turn`], for a change that `start` may begin.
    pub(super) fn change_in_turn(
        &mut self,
        workspace: &mut Workspace,
        start: impl FnOnce(&mut Self, &mut Workspace) -> Option<FileTask> + 'static,
    ) {
        self.in_turn(workspace, |files, workspace| {
            if let Some(task) = start(files, workspace) {
                files.tasks.change = Some(task);
            }
        });
    }

    /// Refuses a form while a change is under way, after which its checks might no longer hold.
    pub(super) fn require_idle(&self, path: &Path) -> Result<(), Error> {
        match &self.tasks.change {
            Some(task) => Err(Error::new(
                path,
                format!("{} Try again in a moment.", task.status),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn finish_tasks(&mut self, workspace: &mut Workspace) {
        // A gesture holds on to the map that it began with.
        if !workspace.in_gesture() {
            self.finish_change(workspace);
        }
        while !self.tasks.is_changing()
            && let Some(finish) = self
                .tasks
                .openings
                .front_mut()
                .and_then(|task| (task.poll)())
        {
            self.tasks.openings.pop_front();
            finish(self, workspace);
        }
    }

    /// Sees every change through, for a program that is about to end.
    pub(super) fn wait_for_changes(&mut self, workspace: &mut Workspace) {
        workspace.commit();
        while self.tasks.is_changing() {
            std::thread::sleep(Duration::from_millis(5));
            self.finish_change(workspace);
        }
    }

    fn finish_change(&mut self, workspace: &mut Workspace) {
        let Some(finish) = self.tasks.change.as_mut().and_then(|task| (task.poll)()) else {
            return;
        };
        self.tasks.change = None;
        finish(self, workspace);
        while !self.tasks.is_changing()
            && let Some(turn) = self.tasks.waiting.pop_front()
        {
            turn(self, workspace);
        }
    }
}
