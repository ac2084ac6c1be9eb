//! `jumpline check`: searches a level, or each level of a game, and reports what it finds.

mod entry;
mod output;

use std::collections::HashSet;
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use indicatif::{ProgressBar, ProgressStyle};
use jumpline_game::cli::StageArgs;
use jumpline_level::files::Disk;
use jumpline_level::game_file::{self, GameFile};
use jumpline_level::{Error, save};

use super::{Failure, Outcome};
use entry::{Checker, Entry};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level (.tmx), or a game (its folder or game.toml)
    path: PathBuf,
    /// Print a JSON list with one entry for each level
    #[arg(long)]
    json: bool,
    /// Write the route of each solved level to DIR/NAME.run
    #[arg(long, value_name = "DIR")]
    routes: Option<PathBuf>,
    /// How long the search of each level may take
    #[arg(long, value_name = "N", default_value = "30", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    stage: StageArgs,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let (levels, game) = levels_of(&args.path, args.stage.game())?;
    if let Some(folder) = &args.routes {
        // Before the search, so that a bad folder wastes none of it.
        fs::create_dir_all(folder)
            .map_err(|cause| Error::new(folder, format!("cannot make this folder: {cause}")))?;
    }
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let checker = Checker {
        game,
        stage: args.stage.options(),
        budget: args.seconds,
        threads: cores.div_ceil(levels.len().max(1)),
    };
    let entries = check_all(&checker, &levels, cores);

    // The other levels of a game are still worth reporting when one cannot be read.
    let unreadable = entries.iter().find_map(|entry| entry.failure.clone());
    let printed = match &entries[..] {
        [_, ..] if entries.iter().all(|entry| entry.failure.is_some()) => Ok(()),
        _ if args.json => output::json(&entries, out),
        _ => output::text(&entries, out),
    };
    if let Some(folder) = &args.routes {
        write_routes(&entries, folder)?;
    }
    match unreadable {
        Some(error) => Err(error.into()),
        // A reader that has gone must not turn a failed check into a success.
        None if entries.iter().any(Entry::fails) => Ok(Outcome::Findings),
        None => Ok(printed.map(|()| Outcome::Success)?),
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|&seconds| seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds above 0, as in 10 or 0.5".into())
}

/// The levels that `path` stands for, and the `game.toml` to read them with, if not the nearest.
fn levels_of(path: &Path, game: Option<&Path>) -> Result<(Vec<PathBuf>, Option<PathBuf>), Error> {
    let is_toml = path
        .extension()
        .is_some_and(|e| e.eq_ignore_ascii_case("toml"));
    let list = match path {
        folder if path.is_dir() => folder.join(game_file::FILE_NAME),
        file if is_toml => file.to_owned(),
        level => return Ok((vec![level.to_owned()], game.map(Path::to_owned))),
    };
    let levels = GameFile::load(&Disk, &list)?.level_paths(&Disk);
    Ok((levels, Some(game.map_or(list, Path::to_owned))))
}

/// Checks `levels` on up to `cores` threads, and gives the entries in the levels' order.
fn check_all(checker: &Checker, levels: &[PathBuf], cores: usize) -> Vec<Entry> {
    let bar = progress_bar(levels.len());
    let next = AtomicUsize::new(0);
    let (done, entries) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..cores.min(levels.len()) {
            scope.spawn(|| {
                let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for (index, level) in claims.map_while(|index| Some((index, levels.get(index)?))) {
                    let name = level.file_name().unwrap_or_default().display();
                    let entry =
                        checker.check(level, |doing| bar.set_message(format!("{name}: {doing}")));
                    _ = done.send((index, entry));
                    bar.inc(1);
                }
            });
        }
    });
    bar.finish_and_clear();
    let mut entries: Vec<_> = entries.try_iter().collect();
    entries.sort_by_key(|(index, _)| *index);
    entries.into_iter().map(|(_, entry)| entry).collect()
}

/// A bar on standard error, which draws nothing unless that is a terminal.
pub(super) fn progress_bar(levels: usize) -> ProgressBar {
    let bar = ProgressBar::new(levels as u64);
    let template = "{spinner} [{bar:24}] {pos}/{len} levels  {elapsed:>3}  {wide_msg}";
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

fn write_routes(entries: &[Entry], folder: &Path) -> Result<(), Error> {
    let mut taken = HashSet::new();
    for entry in entries {
        // Levels in different folders may share a name.
        let stem = entry.level.file_stem().unwrap_or_default().display();
        let numbered = (2..).map(|number| format!("{stem}-{number}.run"));
        let mut names = [format!("{stem}.run")].into_iter().chain(numbered);
        let name = names.find(|name| taken.insert(name.to_lowercase()));
        let path = folder.join(name.unwrap_or_default());
        // A clear run that still wins keeps its comments.
        if let Some(route) = entry.route().filter(|_| !entry.is_cleared_by(&path)) {
            save::write(&path, route.to_string().as_bytes())?;
        }
    }
    Ok(())
}
