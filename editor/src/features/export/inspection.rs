//! Everything that keeps a game from shipping, short of playing it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use jumpline_game::pack::unknown_classes;
use jumpline_game::{audio, problems};
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Image;
use jumpline_level::{Error, Problem, ProblemKind};

use super::credits::{self, Credits};
use super::issue::{Issue, Remedy};
use super::own_classes::OwnClasses;
use super::progress::Progress;
use super::references::{Kind, Use};
use super::{boundary, game_id, uses};
use crate::job::side_by_side;

/// What a game would ship, and what only an export has against that.
pub(super) struct Inspection {
    pub(super) uses: Vec<Use>,
    pub(super) credits: Vec<Credits>,
    pub(super) issues: Vec<Issue>,
    /// Files that cannot be used. The levels that use them have problems that say so too.
    unusable: Vec<Issue>,
}

impl Inspection {
    /// Looks at the game's files without decoding its art or building its levels.
    pub(super) fn quick(game: &GameFile) -> Self {
        let (mut issues, mut unusable) = (Vec::from_iter(game_id::missing(game)), Vec::new());
        let mut uses = uses::of_game(game, &mut unusable);
        uses.retain(|used| used.kind != Kind::Mention);
        let mut credits = Vec::new();
        for used in credits::find(game, &uses, &mut issues) {
            match Credits::load(&used.file) {
                Ok(None) => continue,
                Ok(Some(file)) => credits.push(file),
                Err(error) => {
                    let message = format!("{error}; the game cannot ship without its credits");
                    issues.push(Problem::error(message).into());
                }
            }
            uses.push(used);
        }
        issues.extend(boundary::issues(game, &uses));
        Self {
            uses,
            credits,
            issues,
            unusable,
        }
    }

    /// Also decodes every picture and sound, and builds every level.
    pub(super) fn full(game: &GameFile, classes: &OwnClasses, progress: &Progress<'_>) -> Self {
        let mut found = Self::quick(game);
        let disk: Arc<dyn Files> = Arc::new(Disk);
        let of_game = problems::of_game(&disk, game).into_iter().map(Issue::from);
        let listing = || game.levels().is_empty().then_some(Remedy::ListLevel);
        (found.issues).extend(of_game.map(|issue| issue.with(listing())));

        let mut seen = BTreeSet::new();
        let named = found.uses.iter().filter(|it| it.referrer.0 != game.path());
        let unique = Vec::from_iter(named.filter(|it| seen.insert((&it.file, it.kind))));
        let faults = side_by_side(&unique, |used| {
            if progress.is_cancelled() {
                return None;
            }
            let error = decode(&disk, used).err()?;
            Some(Issue::from(error).in_level(used.level.as_deref()))
        });
        found.unusable.extend(faults.into_iter().flatten());

        let levels = game.level_paths(&Disk);
        let of_levels = progress.each_level("Checking the levels", &levels, |it| {
            of_level(game, classes, it)
        });
        found.issues.extend(of_levels.into_iter().flatten());
        found.merge_unusable();
        found
    }

    /// The pictures that are missing, or are no pictures, as far as their headers tell.
    pub(super) fn broken_art(&self) -> Vec<Issue> {
        let (disk, mut seen): (Arc<dyn Files>, _) = (Arc::new(Disk), BTreeSet::new());
        let art = (self.uses.iter()).filter(|it| it.kind == Kind::Image && it.level.is_some());
        let issues = art.filter(|it| seen.insert(&it.file)).filter_map(|used| {
            let error = Image::load(&disk, &used.file).error()?.clone();
            Some(Issue::from(error).in_level(used.level.as_deref()))
        });
        issues.collect()
    }

    /// Says once that a file cannot be used, and as an error, though a level gets by without it.
    fn merge_unusable(&mut self) {
        for fault in std::mem::take(&mut self.unusable) {
            let repeats = |issue: &Issue| issue.problem.message.contains(&fault.problem.message);
            self.issues.retain(|it| it.is_error() || !repeats(it));
            if !self.issues.iter().any(repeats) {
                self.issues.push(fault);
            }
        }
    }
}

fn decode(files: &Arc<dyn Files>, used: &Use) -> Result<(), Error> {
    match used.kind {
        Kind::Sound => audio::check(&**files, &used.file),
        Kind::Image => problems::check_image(&Image::load(files, &used.file)),
        _ => Ok(()),
    }
}

fn of_level(game: &GameFile, own: &OwnClasses, path: &Path) -> Vec<Issue> {
    let stage = match own.stage(Arc::new(Disk), path, game.path()) {
        Ok(stage) => stage,
        Err(error) => return vec![error.into()],
    };
    // A missing goal is left to the proof, which can be done without.
    let is_own = |it: &&Problem| it.kind != ProblemKind::NoGoal && !game.problems().contains(it);
    let problems = stage
        .all_problems()
        .filter(is_own)
        .cloned()
        .chain(problems::of_stage_text(&stage));
    let issues = problems.map(|problem| Issue::from(problem).in_level(Some(path)));
    let classes = stage.each_room().flat_map(|room| {
        let (level, named) = (
            room.level(),
            stage.rooms().map(|it| it.room(room.room_id())),
        );
        unknown_classes(level)
            .into_iter()
            .filter_map(move |problem| {
                let class = &level.object(problem.object?)?.class;
                let problem = named.into_iter().fold(problem, Problem::in_room);
                let issue = Issue::from(problem).in_level(Some(path));
                (!own.has(class)).then(|| issue.with([Remedy::MarkAsArt(class.clone())]))
            })
    });
    issues.chain(classes).collect()
}
