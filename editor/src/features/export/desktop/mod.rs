//! A game as a download: a runtime for Linux, Windows or macOS, made the game's own.

mod icon;
mod linux;
mod mac;
mod windows;

use std::env;
use std::path::{Path, PathBuf};

use jumpline_game::pack::{Pack, RUNTIME_MARK};
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::GameFile;

use self::icon::Icon;
use super::bundle::{Bundle, file_name, holds};
use super::output::Output;

const RUNTIME_NAME: &str = "jumpline-game";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Platform {
    Linux,
    Windows,
    Mac,
}

impl Platform {
    fn of(program: &[u8]) -> Option<Self> {
        match program {
            [0x7f, b'E', b'L', b'F', ..] => Some(Self::Linux),
            [b'M', b'Z', ..] => Some(Self::Windows),
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Some(Self::Mac),
            _ => None,
        }
    }

    /// Its name on itch.io.
    fn channel(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Windows => "windows",
            Self::Mac => "mac",
        }
    }
}

/// The first of its files is the program.
pub(super) fn bundle(
    pack: &Pack,
    game: &GameFile,
    title: &str,
    runtime: Option<&Path>,
) -> Result<Bundle, Error> {
    let path = runtime.map_or_else(nearest_runtime, |given| Ok(given.to_owned()))?;
    let mut runtime = Disk.read(&path)?;
    let Some(platform) = Platform::of(&runtime) else {
        let cause = "this is not a program for Linux, Windows or macOS";
        return Err(Error::new(&path, cause));
    };
    if !holds(&runtime, RUNTIME_MARK) {
        let cause = format!(
            "this program is no Jumpline runtime, and would not play the game; name the \
             {RUNTIME_NAME} of a release archive"
        );
        return Err(Error::new(&path, cause));
    }
    Pack::detach_from(&mut runtime);

    let (name, title) = (file_name(title), title.replace(char::is_control, " "));
    let attached = |name, runtime| Ok(vec![Output::program(name, pack.attach_to(runtime)?)]);
    let files = match platform {
        Platform::Linux => attached(name, runtime),
        Platform::Windows => windows::brand(runtime, &title, &Icon::of(game)?)
            .and_then(|runtime| attached(format!("{name}.exe"), runtime)),
        Platform::Mac => mac::app(runtime, pack, game, &title, &Icon::of(game)?),
    };
    Ok(Bundle {
        channel: platform.channel(),
        files: files.map_err(|cause| Error::new(&path, cause))?,
    })
}

/// Whether these are the bytes of a program for this platform.
pub(super) fn runs_here(program: &[u8]) -> bool {
    Platform::of(program).is_some_and(|it| it.channel() == env::consts::OS.trim_end_matches("os"))
}

/// What the designer should know before they hand out this program.
pub(super) fn advice(program: &[u8]) -> Option<String> {
    match Platform::of(program)? {
        Platform::Linux => linux::requirement(program),
        Platform::Windows => None,
        Platform::Mac => Some(mac::ADVICE.to_owned()),
    }
}

/// The small runtime if it was installed too, or else the editor, which also plays a pack.
fn nearest_runtime() -> Result<PathBuf, Error> {
    let editor = env::current_exe().map_err(|cause| Error::new(RUNTIME_NAME, cause))?;
    let beside = editor.with_file_name(format!("{RUNTIME_NAME}{}", env::consts::EXE_SUFFIX));
    Ok(if beside.is_file() { beside } else { editor })
}
