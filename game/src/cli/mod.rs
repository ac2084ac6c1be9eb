//! The command line of `jumpline-game`, and the parts of it that the editor's commands share.

mod args;
mod display;
mod replay;
mod solve;

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use jumpline_level::{Error, game_file};

pub use self::args::{GameArg, StageArgs};
pub use self::display::{NoDisplay, require_display};
use crate::StageOptions;
use crate::pack::{Pack, mark_own_classes};
use crate::program::{Game, native};

const BAD_INPUT: u8 = 2;
const DEFAULT_GAME: &str = "assets";
const HEADLESS_COMMANDS: &str =
    "`jumpline-game replay`, and `jumpline new`, `info`, `edit`, `render`, `check` and `export`";
const AFTER_HELP: &str = "\
In the window: arrows or WASD move, Space jumps, Shift dashes, Esc pauses, R restarts,
F11 fills the screen and F3 shows what the physics sees.

Exit codes: 0 success, 1 `solve` found no route, 2 bad input or usage.";

type Failure = Box<dyn std::error::Error>;

/// Plays a Jumpline game or a single level.
#[derive(Parser)]
#[command(
    name = "jumpline-game",
    version,
    args_conflicts_with_subcommands = true,
    after_help = AFTER_HELP
)]
struct Cli {
    /// A game (its folder or game.toml) or a level (.tmx or .world) [default: the attached game, or ./assets]
    path: Option<PathBuf>,
    #[command(flatten)]
    stage: StageArgs,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a run with no window, until it ends, wins or dies, and print the last state as JSON
    Replay(replay::Args),
    /// Print a run that wins a level: its clear run, or else a route that the search finds
    Solve(solve::Args),
    /// List the classes that this program's own code adds
    Classes,
}

/// Runs `jumpline-game` with the process's arguments.
pub fn main() -> ExitCode {
    run(attached_pack(), StageOptions::default())
}

/// Is the whole of `main` for a game that has [classes of its own](StageOptions::with_class).
///
/// The program is `jumpline-game` with those classes, and `jumpline export --runtime` ships it.
#[inline]
pub fn main_with(classes: StageOptions) -> ExitCode {
    mark_own_classes();
    run(attached_pack(), classes)
}

/// Runs as `jumpline-game` if this executable has a pack attached, which makes any program that
/// calls this first a runtime for exports.
pub fn play_attached() -> Option<ExitCode> {
    let pack = attached_pack().transpose()?;
    Some(run(pack.map(Some), StageOptions::default()))
}

fn attached_pack() -> Result<Option<Pack>, Error> {
    env::current_exe().map_or(Ok(None), |executable| Pack::attached_to(&executable))
}

fn run(pack: Result<Option<Pack>, Error>, classes: StageOptions) -> ExitCode {
    let cli = Cli::parse();
    let exported = !matches!(pack, Ok(None));
    let result = pack.map_err(Failure::from).and_then(|pack| {
        match &cli.command {
            Some(Command::Solve(args)) => return solve::run(args, &classes),
            Some(Command::Replay(args)) => replay::run(args, pack, classes)?,
            Some(Command::Classes) => {
                (classes.class_names()).try_for_each(|name| writeln!(io::stdout(), "{name}"))?;
            }
            None => play(&cli, pack, classes)?,
        }
        Ok(ExitCode::SUCCESS)
    });
    let failure = match result {
        Ok(code) => return code,
        Err(failure) => failure,
    };
    _ = writeln!(io::stderr(), "error: {failure}");
    let may_lack_a_terminal = (exported || cfg!(windows)) && cli.command.is_none();
    if may_lack_a_terminal && require_display("").is_ok() {
        let cause = failure
            .downcast_ref()
            .filter(|_| exported)
            .map(Error::cause);
        _ = native::show_failure(cause.unwrap_or(&failure.to_string()));
    }
    ExitCode::from(BAD_INPUT)
}

fn play(cli: &Cli, pack: Option<Pack>, classes: StageOptions) -> Result<(), Failure> {
    let (options, game) = (cli.stage.added_to(classes), cli.stage.game());
    let default = Path::new(DEFAULT_GAME);
    let game = match (cli.path.as_deref().or(game), pack) {
        (Some(path), _) => native::open(path, game, options)?,
        (None, Some(pack)) => Game::packed(pack, options)?,
        (None, None) if default.join(game_file::FILE_NAME).is_file() => {
            native::open(default, None, options)?
        }
        (None, None) => {
            let usage = Cli::command().render_help();
            return Err(format!("there is no game in ./{DEFAULT_GAME} to play\n\n{usage}").into());
        }
    };
    require_display(HEADLESS_COMMANDS)?;
    native::show(game).map_err(|cause| {
        format!("{cause}. These commands need no display: {HEADLESS_COMMANDS}").into()
    })
}
