//! Replaying the clear run of every level of every open game after each change, in the background.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::search::ClearRun;
use jumpline_game::{Replay, Run, Stage, State, Status};
use jumpline_level::Problem;
use jumpline_level::edit::{Document, Documents};
use jumpline_level::files::Disk;
use rustc_hash::FxBuildHasher;

use crate::file_version::{FileVersion, version_of};
use crate::job::{Job, Worker};
use crate::memory;
use crate::names::in_room;
use crate::registry::Finding;
use crate::workspace::{Loaded, Tab, Workspace};

const REMEDY: &str =
    " To replace it, choose Play > Keep Route as Clear Run, or win and press Ctrl+K.";

#[derive(Default)]
pub(super) struct ClearRunChecks {
    /// The open levels, and the count of kept or restored runs, as of the last frame.
    seen: (Vec<Loaded>, usize),
    is_due: bool,
    was_written: bool,
    had_focus: bool,
    job: Option<Job<CheckUpdate>>,
    checks: BTreeMap<PathBuf, Arc<Check>>,
}

/// A level's new check, or that it has none now.
type CheckUpdate = (PathBuf, Option<Check>);

/// One level's last check. Of a level that is not open, this is all that stays in memory.
struct Check {
    basis: Basis,
    /// The files that were read for it, as they were then.
    files: Vec<(PathBuf, FileVersion)>,
    /// The path that the run took when it last won, as a [`footprint`] of each tick.
    winning: Arc<[u32]>,
    problem: Option<Problem>,
}

/// What a check rests on, besides files.
#[derive(Clone)]
enum Basis {
    Open(Stage),
    /// A level that is not open is as on disk, under its game and these documents as edited.
    Closed(PathBuf, Arc<[Document]>),
}

impl ClearRunChecks {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn take_written(&mut self) -> bool {
        std::mem::take(&mut self.was_written)
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = Finding> {
        self.checks
            .iter()
            .filter_map(|(level, check)| Some(Finding::new(level, check.problem.clone()?)))
    }

    pub(super) fn update(&mut self, workspace: &Workspace) {
        while let Some((level, check)) = self.job.as_mut().and_then(Job::poll) {
            match check {
                Some(check) => self.checks.insert(level, Arc::new(check)),
                None => self.checks.remove(&level),
            };
        }
        self.job.take_if(|job| job.is_finished());

        let open = || workspace.tabs().iter().map(Tab::loaded);
        let (levels, writes) = &self.seen;
        self.was_written |= *writes != workspace.step_writes();
        let is_same = *writes == workspace.step_writes()
            && levels.len() == open().count()
            && open().zip(levels).all(|(a, b)| a.is_same(b));
        if !is_same {
            self.seen = (open().cloned().collect(), workspace.step_writes());
            (self.job, self.is_due) = (None, true);
        }
        // Another program may have changed a run or a level that is not open.
        let has_focus = workspace.ctx().input(|input| input.focused);
        self.is_due |= has_focus && !self.had_focus;
        self.had_focus = has_focus;
        if self.is_due && self.job.is_none() && !workspace.in_gesture() {
            self.is_due = false;
            let stages = Vec::from_iter(
                workspace
                    .tabs()
                    .iter()
                    .filter_map(Tab::whole_stage)
                    .cloned(),
            );
            let (documents, before) = (workspace.documents().clone(), self.checks.clone());
            self.job = Some(Job::stream(workspace.ctx(), move |worker| {
                check_all(&stages, &documents, &before, worker);
            }));
        }
    }
}

fn check_all(
    open: &[Stage],
    documents: &Documents,
    before: &BTreeMap<PathBuf, Arc<Check>>,
    worker: &Worker<CheckUpdate>,
) {
    let shared = documents
        .iter()
        .filter(|it| !matches!(it, Document::Map(_) | Document::World(_)));
    let shared: Arc<[Document]> = shared.cloned().collect();
    let mut levels = BTreeMap::new();
    for game in open.iter().filter_map(|stage| stage.level().game()) {
        let closed = Basis::Closed(game.path().to_owned(), Arc::clone(&shared));
        levels.extend((game.level_paths(&Disk).into_iter()).map(|path| (path, closed.clone())));
    }
    for stage in open {
        levels.insert(stage.path().into(), Basis::Open(stage.clone()));
    }
    for gone in before.keys().filter(|path| !levels.contains_key(*path)) {
        worker.send((gone.clone(), None));
    }
    // The designer is waiting for word of the open levels.
    let mut levels = Vec::from_iter(levels);
    levels.sort_by_key(|(_, basis)| matches!(basis, Basis::Closed(..)));
    let mut has_loaded = false;
    for (path, basis) in levels {
        let before = before.get(&path).map(|check| &**check);
        if before.is_some_and(|check| check.holds_for(&basis)) {
            continue;
        }
        let check = Check::of(&path, basis, documents, before, worker);
        if worker.cancelled() {
            return;
        }
        has_loaded |= (check.as_ref()).is_some_and(|it| matches!(it.basis, Basis::Closed(..)));
        if check.is_some() || before.is_some() {
            worker.send((path, check));
        }
    }
    if has_loaded {
        memory::give_back();
    }
}

impl Check {
    fn holds_for(&self, basis: &Basis) -> bool {
        let is_same = match (&self.basis, basis) {
            (Basis::Open(old), Basis::Open(new)) => old.is_same(new),
            (Basis::Closed(old_game, old), Basis::Closed(game, new)) => {
                let mut pairs = old.iter().zip(&**new);
                old_game == game && old.len() == new.len() && pairs.all(|(a, b)| a.is_same(b))
            }
            _ => false,
        };
        is_same
            && self
                .files
                .iter()
                .all(|(path, old)| version_of(path) == *old)
    }

    /// `None` if the level has no clear run, cannot be played, or is no longer asked about.
    fn of(
        path: &Path,
        basis: Basis,
        documents: &Documents,
        before: Option<&Self>,
        worker: &Worker<CheckUpdate>,
    ) -> Option<Self> {
        let with_version = |path: PathBuf| {
            let version = version_of(&path);
            (path, version)
        };
        let run = Some(Run::find_beside(&Disk, path)).filter(|run| run.is_file())?;
        let mut files = vec![with_version(run.clone())];
        let stage = match &basis {
            Basis::Open(stage) => stage.clone(),
            Basis::Closed(game, _) => {
                files.push(with_version(path.to_owned()));
                let game = documents.game(game).cloned();
                let loaded = Loaded::read(path, game, documents).ok()?;
                files.extend(loaded.files().map(with_version));
                loaded.stage().ok()?.clone()
            }
        };
        let mut winning = before.map_or_else(Arc::default, |it| Arc::clone(&it.winning));
        let problem = match Run::load(&Disk, &run) {
            Ok(run) => play(&stage, run, &mut winning, worker),
            Err(error) => Some(error.into()),
        };
        Some(Self {
            basis,
            files,
            winning,
            problem,
        })
    }
}

/// Notes the path of `run` as the `winning` one, or says how it ends and where it leaves that.
fn play(
    stage: &Stage,
    run: Run,
    winning: &mut Arc<[u32]>,
    worker: &Worker<CheckUpdate>,
) -> Option<Problem> {
    let mut replay = Replay::new(stage, &run);
    let (mut path, mut parting) = (Vec::new(), None);
    let mut next = Some(replay.state());
    while let Some(state) = next.filter(|_| !worker.cancelled()) {
        let print = footprint(state);
        if winning.get(path.len()).is_some_and(|old| *old != print) {
            parting.get_or_insert((path.len(), state.room(), state.position().px()));
        }
        path.push(print);
        next = replay.advance();
    }
    if replay.state().status() == Status::Won {
        *winning = path.into();
        return None;
    }
    let mut problem = ClearRun::judge_until(stage, run, || worker.cancelled())?.problem()?;
    if let Some((tick, room, [x, y])) = parting {
        let place = format!("({x:.0}, {y:.0}){}", in_room(stage.rooms(), room));
        problem.message += &format!(" It leaves its old path on tick {tick}, at {place}.");
    }
    problem.message += REMEDY;
    Some(problem)
}

/// Tells where the player is and how they fare, in four bytes.
fn footprint(state: &State) -> u32 {
    let status = std::mem::discriminant(&state.status());
    FxBuildHasher.hash_one((state.position().px().map(f64::to_bits), status)) as u32
}
