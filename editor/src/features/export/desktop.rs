//! A game as one executable: a runtime with the pack attached.

use std::env;
use std::path::{Path, PathBuf};

use jumpline_game::pack::{Pack, RUNTIME_MARK};
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files};

use super::bundle::{Bundle, holds};
use super::output::Output;

const RUNTIME_NAME: &str = "jumpline-game";

pub(super) fn bundle(pack: &Pack, name: &str, runtime: Option<&Path>) -> Result<Bundle, Error> {
    let path = runtime.map_or_else(nearest_runtime, |given| Ok(given.to_owned()))?;
    let mut runtime = Disk.read(&path)?;
    let (channel, suffix) = match runtime[..] {
        [0x7f, b'E', b'L', b'F', ..] => ("linux", ""),
        [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => ("mac", ""),
        [b'M', b'Z', ..] => {
            hide_console(&mut runtime);
            ("windows", ".exe")
        }
        _ => {
            let cause = "this is not a program for Linux, Windows or macOS";
            return Err(Error::new(&path, cause));
        }
    };
    if !holds(&runtime, RUNTIME_MARK) {
        let cause = format!(
            "this program is no Jumpline runtime, and would not play the game; name the \
             {RUNTIME_NAME} of a release archive"
        );
        return Err(Error::new(&path, cause));
    }
    let program = pack.attach_to(runtime);
    let program = program.map_err(|cause| Error::new(name, cause))?;
    Ok(Bundle {
        channel,
        files: vec![Output::program(format!("{name}{suffix}"), program)],
    })
}

/// Whether the first of its files is a program for this platform.
pub(super) fn runs_here(bundle: &Bundle) -> bool {
    bundle.channel == env::consts::OS.trim_end_matches("os")
}

/// The small runtime if it was installed too, or else the editor, which also plays a pack.
fn nearest_runtime() -> Result<PathBuf, Error> {
    let editor = env::current_exe().map_err(|cause| Error::new(RUNTIME_NAME, cause))?;
    let beside = editor.with_file_name(format!("{RUNTIME_NAME}{}", env::consts::EXE_SUFFIX));
    Ok(if beside.is_file() { beside } else { editor })
}

/// Marks a Windows program as a windowed one. The editor is not, since its commands print.
fn hide_console(executable: &mut [u8]) -> Option<()> {
    const HEADER_POINTER: usize = 0x3c;
    const SUBSYSTEM_IN_HEADER: usize = 0x5c;
    const WINDOWS_GUI: u16 = 2;
    let header = u32::from_le_bytes(*executable.get(HEADER_POINTER..)?.first_chunk()?);
    let header = executable.get_mut(header as usize..)?;
    if header.starts_with(b"PE\0\0") {
        *header.get_mut(SUBSYSTEM_IN_HEADER..)?.first_chunk_mut()? = WINDOWS_GUI.to_le_bytes();
    }
    Some(())
}
