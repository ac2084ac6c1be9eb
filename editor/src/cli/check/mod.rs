//! `jumpline check`: searches a level, or each level of a game, and reports what it finds.

mod entry;
mod findings;
mod output;
mod routes;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use jumpline_game::cli::StageArgs;
use jumpline_game::problems;
use jumpline_level::files::{Disk, Files, has_extension};
use jumpline_level::game_file::{self, GameFile};
use jumpline_level::{Error, Problem};

use super::{Failure, Outcome};
use crate::job;
use entry::{Checker, Entry};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level (.tmx or .world), or a game (its folder or game.toml)
    path: PathBuf,
    /// Print a JSON list with one entry for each level
    #[arg(long)]
    json: bool,
    /// Write the route of each solved level to DIR/NAME.run
    #[arg(long, value_name = "DIR")]
    routes: Option<PathBuf>,
    /// Write the route of each softlock, trap and skip to DIR/NAME.softlock-1.run and so on
    #[arg(long, value_name = "DIR")]
    findings: Option<PathBuf>,
    /// Also fail on a softlock, or on any other warning
    #[arg(long)]
    strict: bool,
    /// How long the check of each level may take
    #[arg(long, value_name = "N", default_value = "30", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    stage: StageArgs,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let game = game_at(&args.path)?;
    let (levels, of_game) = match &game {
        Some(game) => {
            let files: Arc<dyn Files> = Arc::new(Disk);
            (game.level_paths(&Disk), problems::of_game(&files, game))
        }
        None => (vec![args.path.clone()], Vec::new()),
    };
    for folder in args.routes.iter().chain(&args.findings) {
        // Before the search, so that a bad folder wastes none of it.
        routes::require_folder(folder)?;
    }
    let tuned_by = args.stage.game().or(game.as_ref().map(GameFile::path));
    let checker = Checker {
        game: tuned_by.map(Path::to_owned),
        stage: args.stage.options(),
        budget: args.seconds,
        threads: job::cores(),
        is_strict: args.strict,
    };
    let mut entries = check_all(&checker, &levels);
    let written = (args.findings.as_ref()).map(|folder| findings::write(&mut entries, folder));

    // The other levels of a game are still worth reporting when one cannot be read.
    let printed = match &entries[..] {
        [_, ..] if entries.iter().all(|entry| entry.report.is_none()) => Ok(()),
        _ if args.json => output::json(&entries, &of_game, out),
        _ => output::text(&entries, &of_game, args.strict, out),
    };
    if let Some(error) = entries.iter().find_map(|entry| entry.failure.clone()) {
        return Err(error.into());
    }
    if let Some(gap) = of_game.iter().find(|problem| problem.is_gap()) {
        return Err(Failure::Usage(gap.message.clone()));
    }
    if let Some(folder) = &args.routes {
        let is_as_saved = args.stage.changes_nothing();
        routes::write(&entries, folder, game.as_ref(), is_as_saved, args.seconds)?;
    }
    written.transpose()?;
    let is_fault = |problem: &Problem| args.strict || problem.is_error();
    // A reader that has gone must not turn a failed check into a success.
    if entries.iter().any(Entry::fails) || of_game.iter().any(is_fault) {
        return Ok(Outcome::Findings);
    }
    Ok(printed.map(|()| Outcome::Success)?)
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|&seconds| seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds above 0, as in 10 or 0.5".into())
}

/// The game that `path` names, unless it names a level.
fn game_at(path: &Path) -> Result<Option<GameFile>, Error> {
    let file = match path {
        folder if path.is_dir() => folder.join(game_file::FILE_NAME),
        file if has_extension(path, "toml") => file.to_owned(),
        _ => return Ok(None),
    };
    GameFile::load(&Disk, &file).map(Some)
}

fn check_all(checker: &Checker, levels: &[PathBuf]) -> Vec<Entry> {
    let bar = progress_bar(levels.len());
    let entries = job::side_by_side(levels, |level| {
        let name = level.file_name().unwrap_or_default().display();
        let entry = checker.check(level, |doing| bar.set_message(format!("{name}: {doing}")));
        bar.inc(1);
        entry
    });
    bar.finish_and_clear();
    entries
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
