//! `jumpline export`.

use std::io::{self, Write};
use std::path::PathBuf;

use jumpline_level::Severity;

use super::{Failure, Outcome};
use crate::export::{Request, Target, size_text};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game's folder, with game.toml in it
    dir: PathBuf,
    /// The folder to write into; files in it that no export wrote are left alone
    #[arg(long, short)]
    out: PathBuf,
    /// Make a web page, ready for itch.io, in place of a program
    #[arg(long)]
    web: bool,
    /// Another platform's jumpline-game, or with --web the folder of the web runtime
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
    /// Export nothing, and exit with 1, if there is a warning
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let request = Request {
        game: args.dir.clone(),
        out: args.out.clone(),
        target: if args.web {
            Target::Web
        } else {
            Target::Desktop
        },
        runtime: args.runtime.clone(),
        is_strict: args.strict,
    };
    let report = request.run();
    for problem in &report.problems {
        _ = writeln!(io::stderr(), "{problem}");
    }
    let Some(written) = report.written else {
        if report
            .problems
            .iter()
            .any(|it| it.severity == Severity::Error)
        {
            return Err(Failure::Usage("nothing was exported".into()));
        }
        _ = writeln!(io::stderr(), "Nothing was exported, because of --strict.");
        return Ok(Outcome::Findings);
    };
    for (name, size) in &written.files {
        let path = written.folder.join(name);
        writeln!(out, "wrote {} ({})", path.display(), size_text(*size))?;
    }
    writeln!(out, "\nTo upload it to itch.io:\n  {}", written.upload)?;
    Ok(Outcome::Success)
}
