//! `jumpline export`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::check::progress_bar;
use super::{Failure, Outcome};
use crate::features::export::{Issue, Progress, Request, Target, Unproven, size_text};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game's folder, with game.toml in it
    dir: PathBuf,
    /// The folder to write into; only this game's last export is replaced
    #[arg(long, short)]
    out: PathBuf,
    /// Make a web page, ready for itch.io, in place of a program
    #[arg(long)]
    web: bool,
    /// Another platform's jumpline-game or your own program, or with --web a web runtime's folder
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
    /// Build the web runtime first, and keep it; this adds the WebAssembly target to your Rust
    #[arg(long, requires = "web", conflicts_with = "runtime")]
    build_runtime: bool,
    /// Your own program as built for this computer, if --runtime names it for another platform
    #[arg(long, value_name = "FILE", requires = "runtime")]
    prove_with: Option<PathBuf>,
    /// Export nothing, and exit with 1, if there is a warning
    #[arg(long)]
    strict: bool,
    /// Ship a level even if nothing shows that it can be won, or it has no goal
    #[arg(long)]
    unproven: bool,
    /// Replace another game's export, or files that were edited by hand
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let request = Request {
        game: args.dir.clone(),
        out: args.out.clone(),
        target: match args.web {
            true => Target::Web,
            false => Target::Desktop,
        },
        runtime: args.runtime.clone(),
        prover: args.prove_with.clone(),
        builds_web_runtime: args.build_runtime,
        is_strict: args.strict,
        unproven: match args.unproven {
            true => Unproven::Any,
            false => Unproven::Only(Vec::new()),
        },
        is_forced: args.force,
    };
    let bar = progress_bar(0);
    let report = request.run(&Progress {
        tell: &|step| {
            if step.total > 0 {
                bar.set_length(step.total as u64);
                bar.set_position(step.done as u64);
            }
            bar.set_message(step.doing);
        },
        cancel: &AtomicBool::new(false),
    });
    bar.finish_and_clear();
    for issue in &report.issues {
        _ = writeln!(io::stderr(), "{issue}");
    }
    let Some(written) = report.written else {
        if report.issues.iter().any(Issue::is_in_the_way) {
            let advice = "nothing was exported; export elsewhere, or replace it with --force";
            return Err(Failure::Usage(advice.into()));
        } else if !args.build_runtime && report.issues.iter().any(Issue::lacks_web_runtime) {
            let advice = "nothing was exported; to build the web runtime, add --build-runtime";
            return Err(Failure::Usage(advice.into()));
        } else if report.issues.iter().any(Issue::is_bad_input) {
            return Err(Failure::Usage("nothing was exported".into()));
        }
        let reason = match report.issues.iter().any(Issue::is_error) {
            true => "Keep a clear run from a playtest, or ship as it is with --unproven.",
            false => "With --strict, a warning blocks the export.",
        };
        _ = writeln!(io::stderr(), "Nothing was exported. {reason}");
        return Ok(Outcome::Findings);
    };
    for (name, size) in &written.files {
        let path = written.folder.join(name);
        writeln!(out, "wrote {} ({})", path.display(), size_text(*size))?;
    }
    if let Some(advice) = &written.advice {
        writeln!(out, "\n{advice}")?;
    }
    writeln!(out, "\nTo upload it to itch.io:\n  {}", written.upload)?;
    Ok(Outcome::Success)
}
