//! The pack that an executable carries.
//!
//! It follows the runtime: a mark, the pack, its length, and the mark again. Anything may come after
//! that, as a signature does on Windows. macOS signs no such file, so there it is in the `.app`.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use jumpline_level::Error;
use memchr::memmem;

use super::{Pack, damaged};

/// Where an `.app` has its executable.
pub const APP_PROGRAM: &str = "Contents/MacOS/game";
/// Where an `.app` has its pack.
pub const APP_PACK: &str = "Contents/Resources/game.pack";

const MARK_BYTES: usize = 16;
/// The programs that are meant to run without a pack.
const BARE_RUNTIMES: [&str; 2] = ["jumpline", "jumpline-game"];
/// Several times the size of a signature with its certificates.
const TAIL_BYTES: u64 = 128 << 10;

/// Computed, so that these bytes stand nowhere in a runtime that has no pack.
fn mark() -> [u8; MARK_BYTES] {
    black_box(*b"Jumpline's pack.").map(|byte| !byte)
}

impl Pack {
    /// An executable that plays this pack. `runtime` must have [none of its own](Self::detach_from).
    pub fn attach_to(&self, mut runtime: Vec<u8>) -> io::Result<Vec<u8>> {
        let pack = self.to_bytes()?;
        let length = (pack.len() as u64).to_le_bytes();
        runtime.extend([&mark()[..], &pack, &length, &mark()].concat());
        Ok(runtime)
    }

    /// Cuts an exported game down to its runtime.
    pub fn detach_from(executable: &mut Vec<u8>) {
        if let Some(start) = memmem::find(executable, &mark()) {
            executable.truncate(start);
        }
    }

    /// The pack that an executable carries, if it has one.
    pub fn attached_to(executable: &Path) -> Result<Option<Self>, Error> {
        if let Some(path) = pack_of_app(executable) {
            let bytes = fs::read(&path).map_err(|cause| damaged(&path, cause))?;
            return Self::parse(&bytes, &path).map(Some);
        }
        // A program may be allowed to run and not to be read; that does not make it a game.
        let Ok(Some(bytes)) = read_unless_bare(executable) else {
            return Ok(None);
        };
        let Some(end) = memmem::rfind(&bytes, &mark()) else {
            return Ok(None);
        };
        let pack = before_closing_mark(&bytes[..end]);
        let pack = pack.ok_or_else(|| damaged(executable, "part of it is missing"))?;
        Self::parse(pack, executable).map(Some)
    }
}

fn pack_of_app(executable: &Path) -> Option<PathBuf> {
    // macOS gives a program the path by which it was started, which may be a link.
    let executable = fs::canonicalize(executable).ok()?;
    let app = executable.ancestors().nth(3)?;
    (executable.ends_with(APP_PROGRAM)).then(|| app.join(APP_PACK))
}

/// The editor should not read all of itself at every start, so it looks only near its end.
fn read_unless_bare(executable: &Path) -> io::Result<Option<Vec<u8>>> {
    let stem = executable.file_stem().unwrap_or_default();
    if BARE_RUNTIMES.iter().any(|bare| stem == *bare) {
        let (mut file, mut tail) = (File::open(executable)?, Vec::new());
        let start = file.metadata()?.len().saturating_sub(TAIL_BYTES);
        file.seek(SeekFrom::Start(start))?;
        file.read_to_end(&mut tail)?;
        if memmem::find(&tail, &mark()).is_none() {
            return Ok(None);
        }
    }
    fs::read(executable).map(Some)
}

/// None if the mark after these bytes is the opening one, as in a download that stopped early.
fn before_closing_mark(bytes: &[u8]) -> Option<&[u8]> {
    let (bytes, length) = bytes.split_last_chunk()?;
    let length = usize::try_from(u64::from_le_bytes(*length)).ok()?;
    let (runtime, pack) = bytes.split_at(bytes.len().checked_sub(length)?);
    runtime.ends_with(&mark()).then_some(pack)
}

#[cfg(test)]
mod tests {
    use super::super::tests::sample;
    use super::*;

    fn read_back(name: &str, executable: &[u8]) -> Result<Option<Pack>, Error> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), executable).unwrap();
        Pack::attached_to(&folder.path().join(name))
    }

    fn game() -> Vec<u8> {
        sample().attach_to(b"runtime".to_vec()).unwrap()
    }

    #[test]
    fn a_pack_is_found_only_where_one_was_attached() {
        assert_eq!(read_back("Walk", &game()), Ok(Some(sample())));
        assert_eq!(read_back("Walk", b"runtime"), Ok(None));
        assert_eq!(
            Pack::attached_to(&std::env::current_exe().unwrap()),
            Ok(None)
        );
    }

    #[test]
    fn bytes_after_the_pack_do_no_harm() {
        for (name, count) in [
            ("Walk.exe", 1),
            ("Walk.exe", 1 << 20),
            ("jumpline-game.exe", 30_000),
        ] {
            let signed = [game(), vec![0x30; count]].concat();
            assert_eq!(read_back(name, &signed), Ok(Some(sample())), "{count}");
        }
    }

    #[test]
    fn an_exported_game_serves_as_a_runtime() {
        for mut executable in [game(), [game(), b"signature".into()].concat()] {
            Pack::detach_from(&mut executable);
            assert_eq!(executable, b"runtime");
        }
    }

    #[test]
    fn a_download_that_stopped_early_is_called_damaged() {
        let game = game();
        for missing in [1, MARK_BYTES + 8, game.len() / 2] {
            let error = read_back("Walk", &game[..game.len() - missing]).unwrap_err();
            assert!(error.cause().contains("damaged"), "{error}");
        }
    }
}
