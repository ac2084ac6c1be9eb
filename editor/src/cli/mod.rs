//! The command line: one file for each headless command.

mod check;
mod edit;
mod export;
mod import;
mod info;
mod new;
mod outcome;
mod output;
mod render;
mod try_out;
mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub(crate) use outcome::{Failure, Outcome};

/// A platformer level editor that knows how the player moves.
///
/// With no command it opens the editor. The commands need no display.
#[derive(Parser)]
#[command(
    name = "jumpline",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Exit codes: 0 success, 1 a check found something, 2 bad input or usage."
)]
struct Cli {
    /// A level (.tmx), a world (.world) or a game (its folder or game.toml) to edit
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a game that already plays
    New(new::Args),
    /// Make a game of an LDtk project, or of maps from Tiled
    Import(import::Args),
    /// Show a level's size, spawn, contents and problems
    Info(info::Args),
    /// Apply a JSON list of edits to a level: all of them or none
    Edit(edit::Args),
    /// Draw a level's art to a PNG, at 1:1
    Render(render::Args),
    /// Search a level or a game for routes to the goal, traps and problems
    Check(check::Args),
    /// Turn a game into a download or a web page
    Export(export::Args),
    /// Play a game as the editor has it, with no saves
    #[command(hide = true)]
    TryOut(try_out::Args),
}

impl Command {
    fn run(&self) -> Result<Outcome, Failure> {
        let out = &mut io::stdout();
        let outcome = match self {
            Self::New(args) => new::run(args, out),
            Self::Import(args) => import::run(args, out),
            Self::Info(args) => info::run(args, out),
            Self::Edit(args) => edit::run(args, out),
            Self::Render(args) => render::run(args, out),
            Self::Check(args) => check::run(args, out),
            Self::Export(args) => export::run(args, out),
            Self::TryOut(args) => try_out::run(args),
        }?;
        out.flush()?;
        Ok(outcome)
    }
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    outcome::exit_code(match cli.command {
        Some(command) => command.run(),
        None => window::run(cli.path).map(|()| Outcome::Success),
    })
}
