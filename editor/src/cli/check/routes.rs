//! `--routes`: writes the routes that a check found, and never over a clear run that may win.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use jumpline_game::search::ClearRun;
use jumpline_game::{Run, Stage, StageOptions};
use jumpline_level::files::{Disk, Files, folder_of, has_extension};
use jumpline_level::game_file::GameFile;
use jumpline_level::save::{self, Replace};
use jumpline_level::world::is_world;
use jumpline_level::{Digest, Error};

use super::entry::{Entry, Standing};

/// Refuses a folder that cannot be made because a file is in its way.
pub(super) fn require_folder(folder: &Path) -> Result<(), Error> {
    match folder.ancestors().find(|path| path.is_file()) {
        Some(file) => Err(Error::new(file, "this is a file, not a folder")),
        None => Ok(()),
    }
}

/// Writes the route of each solved level to `folder`. One that cannot be written stops no other.
///
/// `game` is the game that was checked. Unless its levels were checked `as_saved`, a clear run that
/// is in the way is played again, for at most `budget`.
pub(super) fn write(
    entries: &[Entry],
    folder: &Path,
    game: Option<&GameFile>,
    as_saved: bool,
    budget: Duration,
) -> Result<(), Error> {
    fs::create_dir_all(folder)
        .map_err(|cause| Error::new(folder, format!("cannot make this folder: {cause}")))?;
    let owners = Owners::around(entries, folder, game);
    let (mut taken, mut outcome) = (HashSet::new(), Ok(()));
    for entry in entries {
        let path = owners.place_for(&entry.level, folder, &mut taken);
        let Some(route) = entry.route() else { continue };
        let is_broken = |owner: &Owner, run: &Run| {
            let is_checked = as_saved && owner.level == entry.level && owner.game == entry.game;
            if is_checked {
                return entry.clear_run == Standing::Fails;
            }
            owner.is_known_to_fail(run, budget)
        };
        let may_go = |run: &Run| owners.of(&path).iter().all(|owner| is_broken(owner, run));
        outcome = outcome.and(write_route(&path, route, may_go));
    }
    outcome
}

fn write_route(path: &Path, route: &Run, may_go: impl Fn(&Run) -> bool) -> Result<(), Error> {
    let mut replace = Replace::Nothing;
    if Disk.exists(path) {
        let bytes = Disk.read(path)?;
        let old = Run::parse(&bytes, path).map_err(|error| {
            let cause = "this is not a run, so no route replaces it";
            Error::new(path, format!("{cause}: {}", error.cause()))
        })?;
        if !may_go(&old) {
            // A clear run that wins is the route, but for any ticks after the win.
            if !route.inputs().eq(old.inputs().take(route.ticks() as usize)) {
                let cause = "it is a clear run that may still win";
                _ = writeln!(io::stderr(), "{} is kept: {cause}", path.display());
            }
            return Ok(());
        }
        replace = Replace::Seen(Digest::of(&bytes));
    }
    Ok(save::file(path, route.to_string(), replace)?)
}

/// A level, and the place of its clear run.
struct Owner {
    level: PathBuf,
    /// The game that is known to list it.
    game: Option<PathBuf>,
    place: String,
}

impl Owner {
    fn new(level: PathBuf, game: Option<&Path>) -> Self {
        Self {
            place: place(&Run::find_beside(&Disk, &level)),
            game: game.map(Path::to_owned),
            level,
        }
    }

    /// Whether `run` is seen to fail in the whole level, as that is saved.
    fn is_known_to_fail(&self, run: &Run, budget: Duration) -> bool {
        let started = Instant::now();
        let (files, game) = (Arc::new(Disk), self.game.as_deref());
        let stage = Stage::load(files, &self.level, game, &StageOptions::default());
        let is_late = || started.elapsed() >= budget;
        stage
            .ok()
            .filter(Stage::is_whole)
            .and_then(|stage| ClearRun::judge_until(&stage, run.clone(), is_late))
            .is_some_and(|clear_run| !clear_run.wins())
    }
}

/// The levels whose clear runs could be in the way.
struct Owners(Vec<Owner>);

impl Owners {
    /// The levels that were checked, the others of their game, and those in `folder`.
    fn around(entries: &[Entry], folder: &Path, game: Option<&GameFile>) -> Self {
        let of_level =
            || GameFile::load(&Disk, &GameFile::find(&Disk, &entries.first()?.level)?).ok();
        let game = game.cloned().or_else(of_level);
        let levels = game.iter().flat_map(|game| game.level_paths(&Disk));
        let listed = levels.map(|level| Owner::new(level, game.as_ref().map(GameFile::path)));
        // A run here may be a link to the clear run of a level elsewhere.
        let links = paths_in(folder).into_iter().filter(|it| it.is_symlink());
        let linked = links.flat_map(|link| paths_in(folder_of(&Disk.identity(&link))));
        let near = paths_in(folder).into_iter().chain(linked);
        let near = near.filter(|it| has_extension(it, "tmx") || is_world(it));
        let checked = entries.iter().map(|entry| entry.level.clone());
        let all = listed.chain(checked.chain(near).map(|level| Owner::new(level, None)));
        let mut seen = HashSet::new();
        let is_new = |it: &Owner| seen.insert((it.place.clone(), Disk.identity(&it.level)));
        Self(all.filter(is_new).collect())
    }

    /// The levels of which the file at `path` is, or would be, the clear run.
    fn of(&self, path: &Path) -> Vec<&Owner> {
        let place = place(path);
        self.0.iter().filter(|owner| owner.place == place).collect()
    }

    /// `NAME.run`, or else `NAME-2.run` and so on: the first that is no other level's.
    fn place_for(&self, level: &Path, folder: &Path, taken: &mut HashSet<PathBuf>) -> PathBuf {
        let stem = level.file_stem().unwrap_or_default().display();
        let namesake = folder.join(level.file_name().unwrap_or_default());
        let mut path = Run::find_beside(&Disk, &namesake);
        let own = Disk.identity(level);
        for number in 2.. {
            let owners = self.of(&path);
            let is_own = owners.iter().any(|it| Disk.identity(&it.level) == own);
            let name = match is_own {
                true => path.clone(),
                false => place(&path).into(),
            };
            if (is_own || owners.is_empty()) && taken.insert(name) {
                break;
            }
            path = folder.join(format!("{stem}-{number}.run"));
        }
        path
    }
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let names = Disk.names_in(folder).into_iter();
    names.map(|name| folder.join(name)).collect()
}

/// One name for a file through any link, and in any letter case, since some disks ignore that.
fn place(path: &Path) -> String {
    Disk.identity(path).to_string_lossy().to_lowercase()
}
