//! Puts an export's files into a folder: all of them or none, and never over somebody else's.

mod earlier;
mod seal;

use std::cell::LazyCell;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use jumpline_game::pack::SIGNATURE;
use jumpline_level::game_file::GameFile;
use jumpline_level::save::{Batch, Replace, SaveError};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use self::earlier::EarlierExports;

/// A file to be written.
pub(super) struct Output {
    pub(super) name: String,
    bytes: Vec<u8>,
    is_program: bool,
}

impl Output {
    /// Text that has the [`SIGNATURE`] near its start gets a [seal] after it.
    pub(super) fn data(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: seal::sealed(bytes.into()),
            is_program: false,
        }
    }

    pub(super) fn program(name: String, bytes: Vec<u8>) -> Self {
        Self {
            name,
            bytes,
            is_program: true,
        }
    }

    /// A zip of some files, with nothing in it that depends on when or where it was made.
    pub(super) fn zip(name: String, files: &[Self]) -> io::Result<Self> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(SIGNATURE)?;
        let options = SimpleFileOptions::DEFAULT.system(zip::System::Unix);
        for file in files {
            let mode = if file.is_program { 0o755 } else { 0o644 };
            zip.start_file(&file.name, options.unix_permissions(mode))?;
            zip.write_all(&file.bytes)?;
        }
        Ok(Self::data(name, zip.finish()?.into_inner()))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn size(&self) -> usize {
        self.bytes.len()
    }
}

/// Writes the files, making the folder if need be. A failure leaves everything as it was.
/// They replace the untouched exports of `game`, or with `force`, anything. So they do the
/// files that `is_outdated` picks by name, which are removed.
pub(super) fn write_all(
    folder: &Path,
    files: &[Output],
    is_outdated: impl Fn(&str) -> bool,
    game: &GameFile,
    force: bool,
) -> Result<(), SaveError> {
    // Read only if a file is in the way, and then during this writer's turn.
    let earlier = &LazyCell::new(|| EarlierExports::in_folder(folder));
    let entries = fs::read_dir(folder.join("."))
        .into_iter()
        .flatten()
        .flatten();
    let outdated = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let outdated = outdated.filter(|it| is_outdated(it) && files.iter().all(|new| new.name != *it));
    let outdated = Vec::from_iter(outdated.map(|name| Output::data(name, [])));
    let replacing = |file| match force {
        true => Replace::Anything,
        false => Replace::only_if(move |old| earlier.allow(game, old, file)),
    };
    let mut batch = Batch::making_folders();
    for file in files {
        let mut replace = replacing(file);
        if !seal::is_signed(&file.bytes) {
            replace = Replace::output_or(replace);
        }
        let path = folder.join(&file.name);
        match file.is_program {
            true => batch.program(&path, &file.bytes, replace),
            false => batch.file(&path, &file.bytes, replace),
        };
    }
    for file in &outdated {
        batch.removal(&folder.join(&file.name), replacing(file));
    }
    batch.commit()
}
