//! Shows that each level can be won, and that it plays in the pack as it does on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::pack::Pack;
use jumpline_game::search::{self, ClearRun, Verdict};
use jumpline_game::{Run, Stage, player, replay, report};
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::{FILE_NAME, GameFile};
use jumpline_level::level::Role;
use jumpline_level::{Error, Problem, Severity};

use super::issue::{Issue, Remedy};
use super::own_classes::{OwnClasses, Solution};
use super::progress::Progress;
use crate::job;

/// Which levels may ship though nothing shows that they can be won.
#[derive(Clone, Debug)]
pub(crate) enum Unproven {
    Any,
    /// These were searched in vain just before, and are not searched again.
    Only(Vec<PathBuf>),
}

/// What a game's levels are proved by.
pub(super) struct Proof<'a> {
    pub(super) game: &'a GameFile,
    pub(super) classes: &'a OwnClasses,
    pub(super) unproven: &'a Unproven,
    pub(super) progress: &'a Progress<'a>,
}

/// A level's winning run, and what the designer should know of it. That is an error only if the
/// level is unproven and may not be.
type Evidence = (Option<Run>, Option<Problem>);

impl Proof<'_> {
    /// What stands in the way of shipping the game's levels as `pack` has them.
    pub(super) fn of_pack(&self, pack: Pack) -> Result<Vec<Issue>, Error> {
        let Self { game, classes, .. } = self;
        let pack: Arc<dyn Files> = Arc::new(pack);
        let packed_game = GameFile::load(&*pack, Path::new(FILE_NAME))?;
        let compare = |original: &Stage, place: &Path, run: &Run| {
            let packed = classes.stage(pack.clone(), place, packed_game.path())?;
            let cause = "this plays differently once it is packed. Did a file change meanwhile, \
                         or does a rule go by the path in a file property?";
            let differs = || Error::new(original.path(), cause);
            is_alike(original, &packed, run)
                .then_some(())
                .ok_or_else(differs)
        };
        let on_disk = |path: &Path| classes.stage(Arc::new(Disk), path, game.path());
        if let Some((path, place)) = game.backdrop().zip(packed_game.backdrop()) {
            let original = on_disk(&game.resolve(&Disk, path))?;
            let place = packed_game.resolve(&*pack, place);
            compare(&original, &place, &Run::default())?;
        }
        let places = packed_game.level_paths(&*pack);
        let levels = Vec::from_iter(game.level_paths(&Disk).into_iter().zip(places));
        let issues = (self.progress).each_level("Proving the levels", &levels, |(path, place)| {
            let original = on_disk(path)?;
            let (run, problem) = self.winning_run(&original)?;
            compare(&original, place, &run.unwrap_or_default())?;
            Ok(problem.map(|problem| {
                let excuse = problem.is_error().then(|| path.clone());
                let issue = Issue::from(problem).in_level(Some(path));
                issue.with(excuse.map(Remedy::ExportUnproven))
            }))
        });
        issues.into_iter().filter_map(Result::transpose).collect()
    }

    fn winning_run(&self, stage: &Stage) -> Result<Evidence, Error> {
        let needs_own_code = self.classes.are_used_in(stage);
        let stale = match ClearRun::beside(stage) {
            _ if needs_own_code => None,
            Ok(Some(it)) if it.wins() => return Ok((Some(it.run().clone()), None)),
            Ok(clear_run) => clear_run.and_then(|clear_run| clear_run.problem()),
            Err(error) => Some(Problem::error(format!("{error}."))),
        };
        if let Unproven::Only(levels) = self.unproven
            && levels.iter().any(|level| level == stage.path())
        {
            return Ok((None, Some(Problem::warning("It ships unproven."))));
        }
        match needs_own_code {
            true => self.ask_own_code(stage),
            false => Ok(self.search(stage, stale)),
        }
    }

    fn ask_own_code(&self, stage: &Stage) -> Result<Evidence, Error> {
        let Solution { run, remarks } =
            (self.classes).solve(stage.path(), self.game.path(), self.progress)?;
        let problem = match run {
            Some(_) if remarks.is_empty() => None,
            Some(_) => Some(found_another_way(Problem::warning(remarks))),
            None => Some(self.no_proof(&remarks)),
        };
        Ok((run, problem))
    }

    /// `stale` is what is wrong with the level's clear run.
    fn search(&self, stage: &Stage, stale: Option<Problem>) -> Evidence {
        let mut options = search::Options::default();
        options.threads = job::cores();
        options.cancel = Some(self.progress.cancel);
        let verdict = search::solve(stage, &options);
        if let Verdict::Solved(route) = verdict {
            return (Some(route), stale.map(found_another_way));
        }
        let run = stale.as_ref().map(|it| format!(" {}", it.message));
        let mut problem = self.no_proof(&format!("{verdict}{}", run.unwrap_or_default()));
        let closest = verdict.attempt().map(|it| (it.room, it.closest.px()));
        let goal = || {
            stage.each_room().find_map(|room| {
                let goal = room.level().objects_with(Role::Goal).next()?;
                Some((room.room_id(), goal.bounds.center()))
            })
        };
        if let Some((room, position)) = closest.or_else(goal) {
            (problem.room, problem.position) = (stage.rooms().map(|_| room), Some(position));
        }
        (None, Some(problem))
    }

    fn no_proof(&self, cause: &str) -> Problem {
        let message = format!("There is no proof that it can be won. {cause}");
        match self.unproven {
            Unproven::Any => Problem::warning(message),
            Unproven::Only(_) => Problem::error(message),
        }
    }
}

fn found_another_way(mut stale: Problem) -> Problem {
    stale.severity = Severity::Warning;
    stale.message += " The search found another way to win.";
    stale
}

/// Whether `packed` has all its files and all that `original` has, and `run` ends alike on both.
fn is_alike(original: &Stage, packed: &Stage, run: &Run) -> bool {
    let is_complete = |room: &Stage| {
        let level = room.level();
        let mut files = level.dependencies();
        files.extend(player::level_music(level));
        files.iter().all(|file| level.files().exists(file))
    };
    let contents = |stage: &Stage| {
        let of_room = |room: &Stage| (room.level().counts(), stage.rooms_next_to(room.room_id()));
        (
            Vec::from_iter(stage.each_room().map(of_room)),
            stage.is_whole(),
        )
    };
    packed.each_room().all(is_complete)
        && contents(packed) == contents(original)
        && report(&replay(packed, run)) == report(&replay(original, run))
}
