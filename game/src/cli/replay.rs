//! `jumpline-game replay`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file;

use super::{Failure, StageArgs};
use crate::pack::Pack;
use crate::{Replay, Run, Stage, StageOptions, report_on};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level (.tmx or .world); in an exported game, its path as game.toml lists it
    level: PathBuf,
    /// A text file of lines like `20 right jump`: a count of ticks and the keys held for them
    run: PathBuf,
    /// Print one line for every tick, not only the last
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    stage: StageArgs,
}

pub(super) fn run(args: &Args, pack: Option<Pack>, classes: StageOptions) -> Result<(), Failure> {
    let (files, game): (Arc<dyn Files>, _) = match pack.filter(|pack| pack.exists(&args.level)) {
        Some(pack) => (Arc::new(pack), Some(Path::new(game_file::FILE_NAME))),
        None => (Arc::new(Disk), args.stage.game()),
    };
    let stage = Stage::load(files, &args.level, game, &args.stage.added_to(classes))?;
    let run = Run::load(&Disk, &args.run)?;
    for problem in stage.all_problems() {
        _ = writeln!(io::stderr(), "{problem}");
    }
    if !stage.is_whole() {
        let doubt = "the level is incomplete, so this replay proves nothing about it";
        _ = writeln!(io::stderr(), "warning: {doubt}");
    }
    match print(&stage, &run, args.trace) {
        // Whoever was reading has seen enough, as `head` does.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed.map_err(|cause| format!("cannot write the output: {cause}").into()),
    }
}

fn print(stage: &Stage, run: &Run, trace: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut replay = Replay::new(stage, run);
    while let Some(state) = replay.advance() {
        if trace {
            writeln!(out, "{}", report_on(stage, state))?;
        }
    }
    if !trace {
        writeln!(out, "{}", report_on(stage, replay.state()))?;
    }
    out.flush()
}
