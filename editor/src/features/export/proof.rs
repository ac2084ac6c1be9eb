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

use super::inspection::stage;
use super::issue::{Issue, Remedy};
use super::progress::Progress;
use crate::job;

/// Which levels may ship though nothing shows that they can be won.
#[derive(Clone, Debug)]
pub(crate) enum Unproven {
    Any,
    /// These were searched in vain just before, and are not searched again.
    Only(Vec<PathBuf>),
}

/// What stands in the way of shipping the game's levels as `pack` has them.
pub(super) fn prove(
    game: &GameFile,
    pack: Pack,
    unproven: &Unproven,
    progress: &Progress<'_>,
) -> Result<Vec<Issue>, Error> {
    let pack: Arc<dyn Files> = Arc::new(pack);
    let packed_game = GameFile::load(&*pack, Path::new(FILE_NAME))?;
    let compare = |original: &Stage, place: &Path, run: &Run| {
        let packed = stage(pack.clone(), place, packed_game.path())?;
        let cause = "this plays differently once it is packed. Did a file change meanwhile, or \
                     does a rule go by the path in a file property?";
        let differs = || Error::new(original.path(), cause);
        is_alike(original, &packed, run)
            .then_some(())
            .ok_or_else(differs)
    };
    let on_disk = |path: &Path| stage(Arc::new(Disk), path, game.path());
    if let Some((path, place)) = game.backdrop().zip(packed_game.backdrop()) {
        let original = on_disk(&game.resolve(&Disk, path))?;
        let place = packed_game.resolve(&*pack, place);
        compare(&original, &place, &Run::default())?;
    }
    let places = packed_game.level_paths(&*pack);
    let levels = Vec::from_iter(game.level_paths(&Disk).into_iter().zip(places));
    let issues = progress.each_level("Proving the levels", &levels, |(path, place)| {
        let original = on_disk(path)?;
        let (run, problem) = winning_run(&original, unproven, progress);
        compare(&original, place, &run.unwrap_or_default())?;
        Ok(problem.map(|problem| {
            let excuse = problem.is_error().then(|| path.clone());
            let issue = Issue::from(problem).in_level(Some(path));
            issue.with(excuse.map(Remedy::ExportUnproven))
        }))
    });
    issues.into_iter().filter_map(Result::transpose).collect()
}

/// The level's clear run or else the search's route, and what the designer should know of it.
/// That is an error only if the level is unproven and may not be.
fn winning_run(
    stage: &Stage,
    unproven: &Unproven,
    progress: &Progress<'_>,
) -> (Option<Run>, Option<Problem>) {
    let stale = match ClearRun::beside(stage) {
        Ok(Some(clear_run)) if clear_run.wins() => return (Some(clear_run.run().clone()), None),
        Ok(clear_run) => clear_run.and_then(|clear_run| clear_run.problem()),
        Err(error) => Some(Problem::error(format!("{error}."))),
    };
    if let Unproven::Only(levels) = unproven
        && levels.iter().any(|level| level == stage.path())
    {
        return (None, Some(Problem::warning("It ships unproven.")));
    }
    let mut options = search::Options::default();
    options.threads = job::cores();
    options.cancel = Some(progress.cancel);
    let verdict = search::solve(stage, &options);
    if let Verdict::Solved(route) = verdict {
        let warning = stale.map(|mut problem| {
            problem.severity = Severity::Warning;
            problem.message += " The search found another way to win.";
            problem
        });
        return (Some(route), warning);
    }
    let run = stale.as_ref().map(|it| format!(" {}", it.message));
    let message = format!(
        "There is no proof that it can be won. {verdict}{}",
        run.unwrap_or_default()
    );
    let mut problem = match unproven {
        Unproven::Any => Problem::warning(message),
        Unproven::Only(_) => Problem::error(message),
    };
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
