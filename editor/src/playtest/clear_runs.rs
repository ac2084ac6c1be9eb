//! Clear runs: keeping one, watching one, and replaying them all after every change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use jumpline_game::search::ClearRun;
use jumpline_game::{EventKind, Recording, Run, Stage, StageOptions, Status};
use jumpline_level::edit::Documents;
use jumpline_level::level::Level;
use jumpline_level::{Problem, save};

use super::{Playtest, words};
use crate::feature::Finding;
use crate::job::Job;
use crate::workspace::{Tab, Workspace};

const REMEDY: &str =
    " To replace it, choose Play > Keep Route as Clear Run, or win and press Ctrl+K.";

impl Playtest {
    pub(super) fn has_won(&self) -> bool {
        self.recording()
            .is_some_and(|recording| recording.last().status() == Status::Won)
    }

    /// Keeps the playtest on the timeline as the clear run.
    pub(super) fn keep_clear_run(&mut self, workspace: &mut Workspace) {
        match self.take() {
            Some(take) if take.starts_at_spawn() => {
                self.keep(workspace, &last_life(take.recording()))
            }
            _ => workspace
                .notices
                .warn("A clear run must start at the spawn. Play with F5."),
        }
    }

    /// Saves `run` as the current level's clear run, if it wins.
    pub(crate) fn keep(&mut self, workspace: &mut Workspace, run: &Run) {
        let (Some(tab), Some(stage)) = (workspace.tab(), workspace.stage()) else {
            return;
        };
        if tab.is_untitled() {
            return workspace
                .notices
                .warn("Save the level first: its clear run is kept beside it.");
        }
        let (clear, path) = (
            ClearRun::judge(stage, run.clone()),
            Run::path_beside(tab.path()),
        );
        if !clear.wins() {
            return workspace.notices.warn(
                "A clear run must win without dying. Rewind to before the death and take over.",
            );
        }
        if let Err(error) = save::write(&path, run.to_string().as_bytes()) {
            return workspace.notices.error(error);
        }
        let name = path.file_name().unwrap_or_default().display();
        let time = words::seconds(clear.end().tick());
        workspace
            .notices
            .info(format!("Kept {name}, which wins in {time}."));
        (self.clear_runs.is_due, self.clear_runs.was_kept) = (true, true);
    }

    /// Whether a clear run was saved since this was last asked.
    pub(crate) fn take_kept(&mut self) -> bool {
        std::mem::take(&mut self.clear_runs.was_kept)
    }

    pub(super) fn watch_clear_run(&mut self, workspace: &mut Workspace) {
        match workspace.stage().map(ClearRun::beside) {
            Some(Ok(Some(clear))) => self.watch(workspace, clear.run()),
            Some(Err(error)) => workspace.notices.error(error),
            _ => workspace
                .notices
                .info("This level has no clear run yet. Win it, then choose Keep as Clear Run."),
        }
    }
}

/// The keys since the last respawn, which may well win from the start too.
fn last_life(recording: &Recording) -> Run {
    let mut marks = recording.marks().iter();
    let respawn = marks.rfind(|mark| matches!(mark.event.kind, EventKind::Respawned));
    recording.inputs()[respawn.map_or(0, |mark| mark.tick as usize)..]
        .iter()
        .copied()
        .collect()
}

/// Replays the clear run of every level of every open game, in the background.
#[derive(Default)]
pub(super) struct ClearRuns {
    /// The open levels as of the last check.
    seen: Vec<Level>,
    is_due: bool,
    was_kept: bool,
    had_focus: bool,
    job: Option<Job<Checks>>,
    checks: Checks,
}

type Checks = BTreeMap<PathBuf, Check>;

/// One level's last check.
#[derive(Clone)]
struct Check {
    stage: Stage,
    /// When the level's file was written, as of loading it.
    written: Option<SystemTime>,
    /// The path that the run took when it last won.
    winning: Option<Arc<Recording>>,
    problem: Option<Problem>,
}

impl ClearRuns {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = Finding> {
        self.checks.iter().filter_map(|(level, check)| {
            Some(Finding {
                problem: check.problem.clone()?,
                level: level.clone(),
            })
        })
    }

    pub(super) fn update(&mut self, workspace: &Workspace) {
        if let Some(job) = &mut self.job {
            match job.poll() {
                Some(checks) => self.checks = checks,
                None if !job.is_finished() => return,
                None => {}
            }
            self.job = None;
        }
        // Another program may have changed a run or a level that is not open.
        let has_focus = workspace.ctx().input(|input| input.focused);
        self.is_due |= has_focus && !self.had_focus;
        self.had_focus = has_focus;
        let open = || workspace.tabs().iter().map(Tab::level);
        let is_same =
            self.seen.len() == open().count() && open().zip(&self.seen).all(|(a, b)| a.is_same(b));
        if is_same && !self.is_due || workspace.in_gesture() {
            return;
        }
        (self.seen, self.is_due) = (open().cloned().collect(), false);
        let stages: Vec<Stage> = workspace
            .tabs()
            .iter()
            .filter_map(Tab::stage)
            .cloned()
            .collect();
        let (documents, before) = (workspace.documents().clone(), self.checks.clone());
        self.job = Some(Job::run(workspace.ctx(), move || {
            check_all(&stages, &documents, &before)
        }));
    }
}

fn check_all(open: &[Stage], documents: &Documents, before: &Checks) -> Checks {
    let mut checks = Checks::new();
    for stage in open {
        let path = stage.level().path();
        checks.extend(
            Check::of(stage.clone(), None, before.get(path)).map(|check| (path.into(), check)),
        );
    }
    for game in open.iter().filter_map(|stage| stage.level().game()) {
        for path in game.level_paths(&**documents.files()) {
            if !checks.contains_key(&path)
                && let Some(check) =
                    Check::of_closed(&path, game.path(), documents, before.get(&path))
            {
                checks.insert(path, check);
            }
        }
    }
    checks
}

impl Check {
    /// A level that is not open is as on disk, under the game file and tilesets as edited.
    fn of_closed(
        path: &Path,
        game: &Path,
        documents: &Documents,
        before: Option<&Self>,
    ) -> Option<Self> {
        let files = documents.files();
        if !files.exists(&Run::path_beside(path)) {
            return None;
        }
        let written = path
            .metadata()
            .and_then(|metadata| metadata.modified())
            .ok();
        let known = before
            .filter(|before| written.is_some() && before.written == written)
            .cloned();
        let known = known.or_else(|| {
            let level = Level::load(Arc::clone(files), path, Some(game)).ok()?;
            Self::of(
                Stage::new(&level, &StageOptions::default()).ok()?,
                written,
                before,
            )
        })?;
        let stage = known
            .stage
            .updated(&known.stage.level().updated(documents))
            .ok()?;
        Self::of(stage, written, Some(&known))
    }

    /// `None` if the level has no clear run.
    fn of(stage: Stage, written: Option<SystemTime>, before: Option<&Self>) -> Option<Self> {
        let mut winning = before.and_then(|before| before.winning.clone());
        let problem = match ClearRun::beside(&stage).transpose()? {
            Err(error) => Some(error.into()),
            Ok(clear) => {
                let played = Recording::of(&stage, clear.run());
                let problem = clear.problem().map(|problem| match &winning {
                    Some(winning) => with_parting(problem, &played, winning),
                    None => problem,
                });
                let problem = problem.map(|mut problem| {
                    problem.message += REMEDY;
                    problem
                });
                if clear.wins() {
                    winning = Some(Arc::new(played));
                }
                problem
            }
        };
        Some(Self {
            stage,
            written,
            winning,
            problem,
        })
    }
}

/// Adds where the run leaves the path on which it used to win.
fn with_parting(mut problem: Problem, played: &Recording, winning: &Recording) -> Problem {
    if let Some(tick) = played.parts_from(winning) {
        let [x, y] = played.trail()[tick as usize].position.px();
        problem.message += &format!(" It leaves its old path on tick {tick}, at ({x:.0}, {y:.0}).");
    }
    problem
}
