//! A pack at the end of an executable: the runtime, a mark, the pack, its length, the mark again.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use jumpline_level::Error;

use super::{Pack, damaged};

const MARK_BYTES: usize = 16;
const TRAILER_BYTES: usize = size_of::<u64>() + MARK_BYTES;
/// The programs that are meant to run without a pack.
const BARE_RUNTIMES: [&str; 2] = ["jumpline", "jumpline-game"];

/// Computed, so that these bytes stand nowhere in a runtime that has no pack.
fn mark() -> [u8; MARK_BYTES] {
    black_box(*b"Jumpline's pack.").map(|byte| !byte)
}

impl Pack {
    /// An executable that plays this pack. A pack that `runtime` already has is replaced.
    pub fn attach_to(&self, mut runtime: Vec<u8>) -> io::Result<Vec<u8>> {
        if let Some(old) = pack_length(&runtime) {
            let attached = old.saturating_add((MARK_BYTES + TRAILER_BYTES) as u64);
            runtime.truncate((runtime.len() as u64).saturating_sub(attached) as usize);
        }
        let pack = self.to_bytes()?;
        let length = (pack.len() as u64).to_le_bytes();
        runtime.extend([&mark()[..], &pack, &length, &mark()].concat());
        Ok(runtime)
    }

    /// The pack that an executable carries, if it has one.
    pub fn attached_to(executable: &Path) -> Result<Option<Self>, Error> {
        // A program may be allowed to run and not to be read; that does not make it a game.
        let Ok(mut file) = File::open(executable) else {
            return Ok(None);
        };
        match read_attached(&mut file).map_err(|cause| damaged(executable, cause))? {
            Some(bytes) => Self::parse(&bytes, executable).map(Some),
            None if was_cut_short(executable) => Err(damaged(executable, "its end is missing")),
            None => Ok(None),
        }
    }
}

fn pack_length(bytes: &[u8]) -> Option<u64> {
    let length = bytes.strip_suffix(&mark())?.last_chunk()?;
    Some(u64::from_le_bytes(*length))
}

fn read_attached(file: &mut File) -> io::Result<Option<Vec<u8>>> {
    let Some(end) = file.metadata()?.len().checked_sub(TRAILER_BYTES as u64) else {
        return Ok(None);
    };
    let mut trailer = [0; TRAILER_BYTES];
    file.seek(SeekFrom::Start(end))?;
    file.read_exact(&mut trailer)?;
    let Some(length) = pack_length(&trailer) else {
        return Ok(None);
    };
    let start = end.checked_sub(length);
    let start = start.ok_or_else(|| io::Error::other("its length is wrong"))?;
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// Whether a pack begins somewhere in a file that does not end as one, as after a broken download.
fn was_cut_short(executable: &Path) -> bool {
    // The search reads the whole file, which the editor should not do at every start.
    let stem = executable.file_stem().unwrap_or_default();
    if BARE_RUNTIMES.iter().any(|bare| stem == *bare) {
        return false;
    }
    let mark = mark();
    fs::read(executable).is_ok_and(|bytes| bytes.array_windows().any(|window| *window == mark))
}

#[cfg(test)]
mod tests {
    use super::super::tests::sample;
    use super::*;

    fn read_back(executable: &[u8]) -> Result<Option<Pack>, Error> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(file.path(), executable).unwrap();
        Pack::attached_to(file.path())
    }

    #[test]
    fn a_pack_is_found_only_where_one_was_attached() {
        let game = sample().attach_to(b"runtime".to_vec()).unwrap();
        assert_eq!(read_back(&game), Ok(Some(sample())));
        assert_eq!(read_back(b"runtime"), Ok(None));
        assert_eq!(
            Pack::attached_to(&std::env::current_exe().unwrap()),
            Ok(None)
        );
    }

    #[test]
    fn an_exported_game_serves_as_a_runtime() {
        let other = Pack::default().attach_to(b"runtime".to_vec()).unwrap();
        assert_eq!(
            sample().attach_to(other).unwrap(),
            sample().attach_to(b"runtime".to_vec()).unwrap()
        );
    }

    #[test]
    fn a_download_that_stopped_early_is_called_damaged() {
        let game = sample().attach_to(b"runtime".to_vec()).unwrap();
        for missing in [1, TRAILER_BYTES, game.len() / 2] {
            let error = read_back(&game[..game.len() - missing]).unwrap_err();
            assert!(error.cause().contains("damaged"), "{error}");
        }
    }
}
