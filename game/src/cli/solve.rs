//! `jumpline-game solve`, by which an export proves a level that needs a game's own classes.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use jumpline_level::files::Disk;
use jumpline_level::{Problem, ProblemKind};

use super::{Failure, GameArg};
use crate::search::{self, ClearRun, Verdict};
use crate::{Run, Stage, StageOptions};

const NO_ROUTE: u8 = 1;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level (.tmx or .world)
    level: PathBuf,
    #[command(flatten)]
    game: GameArg,
}

pub(super) fn run(args: &Args, classes: &StageOptions) -> Result<ExitCode, Failure> {
    let game = args.game.game.as_deref();
    let stage = Stage::load(Arc::new(Disk), &args.level, game, classes)?;
    // A class may win a level that has no goal.
    let is_fatal = |it: &&Problem| it.is_error() && it.kind != ProblemKind::NoGoal;
    let errors = Vec::from_iter(stage.all_problems().filter(is_fatal).map(|it| &*it.message));
    if !errors.is_empty() {
        return Err(errors.join("\n").into());
    }
    let Some(run) = winning_run(&stage) else {
        return Ok(ExitCode::from(NO_ROUTE));
    };
    write!(io::stdout(), "{run}").map_err(|cause| format!("cannot write the output: {cause}"))?;
    Ok(ExitCode::SUCCESS)
}

/// Says on standard error why the clear run would not do, and why the search failed.
fn winning_run(stage: &Stage) -> Option<Run> {
    let stale = match ClearRun::beside(stage) {
        Ok(Some(clear_run)) if clear_run.wins() => return Some(clear_run.run().clone()),
        Ok(clear_run) => clear_run.and_then(|clear_run| clear_run.problem()),
        Err(error) => Some(error.into()),
    };
    if let Some(problem) = stale {
        _ = writeln!(io::stderr(), "{}", problem.message);
    }
    let mut options = search::Options::default();
    options.threads = thread::available_parallelism().map_or(1, NonZero::get);
    match search::solve(stage, &options) {
        Verdict::Solved(route) => Some(route),
        verdict => {
            _ = writeln!(io::stderr(), "{verdict}");
            None
        }
    }
}
