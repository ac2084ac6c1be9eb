//! The one way that files are written.
//!
//! The bytes go to a temporary file beside the real one, are read back and flushed, and only then
//! take its place. Whatever happens meanwhile, the file is the old one or the new one, whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Error;
use crate::document::xml::Piece;
use crate::edit::Document;

/// As on Linux.
const MAX_LINKS: usize = 40;

/// Makes the file at `path` hold `bytes`, or leaves it as it was.
///
/// The file keeps its permissions, a symbolic link stays a link, and a read-only file is refused.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_all([(path, bytes)])
}

/// [`write`] for files that belong together. None is replaced until all have been written out.
pub fn write_all<P: AsRef<Path>, B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (P, B)>,
) -> Result<(), Error> {
    write_pieces(files.into_iter().map(|(path, bytes)| (path, vec![bytes])))
}

/// [`write_all`] for documents, each to its own file, with no copy of a large map in memory.
pub fn write_documents<'a>(documents: impl IntoIterator<Item = &'a Document>) -> Result<(), Error> {
    write_pieces(documents.into_iter().map(|document| {
        let pieces = match document {
            Document::Map(map) => map.to_pieces(),
            other => vec![Piece::Bytes(other.to_bytes())],
        };
        (document.path(), pieces)
    }))
}

fn write_pieces<P: AsRef<Path>, B: AsRef<[u8]>>(
    files: impl Iterator<Item = (P, Vec<B>)>,
) -> Result<(), Error> {
    let mut staged = Vec::new();
    for (path, pieces) in files {
        let draft = Draft::new(path.as_ref(), &Vec::from_iter(pieces.iter().map(B::as_ref)));
        staged.push((draft.map_err(|error| failure(path.as_ref(), &error))?, path));
    }
    for (draft, path) in staged {
        draft
            .commit()
            .map_err(|error| failure(path.as_ref(), &error))?;
    }
    Ok(())
}

/// The new version of a file, complete and on the disk, under another name.
struct Draft {
    file: tempfile::TempPath,
    target: PathBuf,
}

impl Draft {
    fn new(path: &Path, pieces: &[&[u8]]) -> io::Result<Self> {
        let target = follow_links(path)?;
        let permissions = permissions_to_keep(&target)?;
        let mut file = temporary_file(folder_of(&target))?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set, and that is no reason to lose work.
            _ = file.as_file().set_permissions(permissions);
        }
        for piece in pieces {
            file.as_file_mut().write_all(piece)?;
        }
        verify(file.as_file_mut(), pieces)?;
        file.as_file().sync_all()?;
        Ok(Self {
            file: file.into_temp_path(),
            target,
        })
    }

    fn commit(self) -> io::Result<()> {
        self.file
            .persist(&self.target)
            .map_err(|failed| failed.error)?;
        // This makes the rename itself last. Not every system can flush a folder.
        _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// The permissions of the file to replace, if there is one and it may be replaced.
fn permissions_to_keep(target: &Path) -> io::Result<Option<fs::Permissions>> {
    let metadata = match fs::metadata(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => found?,
    };
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder"));
    } else if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    // A rename would get past the file's own protection, so ask as a plain write would.
    let denied = || {
        File::options()
            .write(true)
            .open(target)
            .is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
    };
    if metadata.permissions().readonly() || denied() {
        return Err(io::Error::other("the file is read-only"));
    }
    Ok(Some(metadata.permissions()))
}

fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand, it gets the permissions of any new file, not those of a private one.
    let create = |path: &Path| {
        File::options()
            .read(true)
            .write(true)
            .create_new(true)
            .open(path)
    };
    tempfile::Builder::new()
        .prefix(".jumpline-")
        .suffix(".tmp")
        .make_in(folder, create)
}

fn verify(file: &mut File, pieces: &[&[u8]]) -> io::Result<()> {
    const BLOCK: usize = 1 << 16;
    let mut buffer = vec![0; BLOCK];
    file.rewind()?;
    for expected in pieces.iter().flat_map(|piece| piece.chunks(BLOCK)) {
        let found = &mut buffer[..expected.len()];
        file.read_exact(found)?;
        if found != expected {
            return Err(io::Error::other("what was written reads back differently"));
        }
    }
    Ok(())
}

fn failure(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        ErrorKind::NotFound => "its folder does not exist".into(),
        ErrorKind::PermissionDenied => "permission denied: its folder is read-only".into(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
        ErrorKind::FileTooLarge => "there is no room for a file this large".into(),
        _ => error.to_string(),
    };
    Error::new(path, format!("cannot save: {cause}"))
}
