//! Puts an export's files into a folder: all of them or none, and never over somebody else's.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;

use jumpline_game::pack::SIGNATURE;
use jumpline_level::Error;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// How far from either end of a file its signature may be.
const SIGNATURE_REACH: u64 = 256;

/// A file to be written. Its bytes hold the [`SIGNATURE`].
pub(super) struct Output {
    pub(super) name: String,
    bytes: Vec<u8>,
    mode: u32,
}

impl Output {
    pub(super) fn data(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            mode: 0o644,
        }
    }

    pub(super) fn program(name: String, bytes: Vec<u8>) -> Self {
        Self {
            mode: 0o755,
            ..Self::data(name, bytes)
        }
    }

    /// A zip of some files, with nothing in it that depends on when or where it was made.
    pub(super) fn zip(name: String, files: &[Self]) -> io::Result<Self> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(SIGNATURE)?;
        let options = SimpleFileOptions::DEFAULT.system(zip::System::Unix);
        for file in files {
            zip.start_file(&file.name, options.unix_permissions(file.mode))?;
            zip.write_all(&file.bytes)?;
        }
        Ok(Self::data(name, zip.finish()?.into_inner()))
    }

    pub(super) fn size(&self) -> usize {
        self.bytes.len()
    }

    fn write_in(&self, folder: &Path) -> io::Result<()> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, self.mode);
        let mut file = (options.write(true).create_new(true)).open(folder.join(&self.name))?;
        file.write_all(&self.bytes)?;
        file.sync_all()
    }
}

/// Writes the files, making the folder if need be. A failure leaves everything as it was.
pub(super) fn write_all(folder: &Path, files: &[Output]) -> Result<(), Error> {
    for path in files.iter().map(|file| folder.join(&file.name)) {
        if path.symlink_metadata().is_ok() && !is_signed(&path).unwrap_or(false) {
            let cause = "this is in the way, and no export wrote it: move it, or export elsewhere";
            return Err(Error::new(path, cause));
        }
    }
    let new_folders = Vec::from_iter(folder.ancestors().take_while(|made| !made.exists()));
    let written = fs::create_dir_all(folder).and_then(|()| stage_and_swap(folder, files));
    written.map_err(|cause| {
        for made in new_folders {
            _ = fs::remove_dir(made);
        }
        Error::new(folder, format!("cannot write the export here: {cause}"))
    })
}

fn is_signed(path: &Path) -> io::Result<bool> {
    let metadata = path.symlink_metadata()?;
    if !metadata.is_file() {
        return Ok(false);
    }
    let (mut file, mut ends) = (File::open(path)?, Vec::new());
    for start in [0, metadata.len().saturating_sub(SIGNATURE_REACH)] {
        file.seek(SeekFrom::Start(start))?;
        (&file).take(SIGNATURE_REACH).read_to_end(&mut ends)?;
    }
    Ok(String::from_utf8_lossy(&ends).contains(SIGNATURE))
}

/// Everything is written out of the way first, so that only renames touch the folder itself.
fn stage_and_swap(folder: &Path, files: &[Output]) -> io::Result<()> {
    let scratch = || {
        tempfile::Builder::new()
            .prefix(".export")
            .tempdir_in(folder)
    };
    let (new, old) = (scratch()?, scratch()?);
    let mut moves = Vec::new();
    for file in files {
        file.write_in(new.path())?;
        let target = folder.join(&file.name);
        if target.exists() {
            moves.push((target.clone(), old.path().join(&file.name)));
        }
        moves.push((new.path().join(&file.name), target));
    }
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            for (from, to) in moves[..done].iter().rev() {
                _ = fs::rename(to, from);
            }
            return Err(error);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_nothing_behind() {
        let root = tempfile::tempdir().unwrap();
        let files = [Output::data("a", "1"), Output::data("no/such", "2")];
        assert!(write_all(&root.path().join("new/out"), &files).is_err());
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 0);
    }
}
