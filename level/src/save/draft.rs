//! Temporary files beside a real one: its next version, or its last.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::failure::patiently;
use crate::files::folder_of;

/// As on Linux.
const MAX_LINKS: usize = 40;

/// A version of a file, complete and on the disk, under another name. Dropping it removes it.
pub(super) struct Draft(TempPath);

impl Draft {
    /// The next version of `target`.
    pub(super) fn new(target: &Path, fragments: &[&[u8]], is_program: bool) -> io::Result<Self> {
        let permissions = permissions_to_keep(target)?.filter(|_| !is_program);
        // Opened by hand, it gets the permissions of any new file, not those of a private one.
        let mut options = File::options();
        options.read(true).write(true).create_new(true);
        #[cfg(unix)]
        if is_program {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
        }
        let mut file = beside(target, |path| options.open(path))?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set, and that is no reason to lose work.
            _ = file.as_file().set_permissions(permissions);
        }
        for fragment in fragments {
            file.as_file_mut().write_all(fragment)?;
        }
        verify(file.as_file_mut(), fragments)?;
        file.as_file().sync_all()?;
        Ok(Self(file.into_temp_path()))
    }

    /// The version that `target` has now, if there is such a file.
    pub(super) fn of_existing(target: &Path) -> io::Result<Option<Self>> {
        let keep = |path: &Path| match fs::hard_link(target, path) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                let copied = fs::copy(target, path).map(drop);
                copied.inspect_err(|_| _ = fs::remove_file(path))
            }
            linked => linked,
        };
        let kept = target.exists().then(|| beside(target, keep)).transpose()?;
        Ok(kept.map(|kept| Self(kept.into_temp_path())))
    }

    pub(super) fn put_at(&self, target: &Path) -> io::Result<()> {
        patiently(|| fs::rename(&self.0, target))
    }
}

fn beside<F>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    let mut builder = tempfile::Builder::new();
    let made = (builder.prefix(".jumpline-").suffix(".tmp")).make_in(folder_of(target), make);
    made.map_err(|error| match error.kind() {
        ErrorKind::PermissionDenied => {
            io::Error::other("permission denied: its folder is read-only")
        }
        _ => error,
    })
}

/// `path` with its folder's one true name.
pub(super) fn in_real_folder(path: &Path) -> io::Result<PathBuf> {
    let name = path.file_name().filter(|_| !path.is_dir());
    let name = name.ok_or_else(|| io::Error::other("it is a folder"))?;
    Ok(folder_of(path).canonicalize()?.join(name))
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return in_real_folder(&path);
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
    if !metadata.is_file() {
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

fn verify(file: &mut File, fragments: &[&[u8]]) -> io::Result<()> {
    const BLOCK: usize = 1 << 16;
    let mut buffer = vec![0; BLOCK];
    file.rewind()?;
    for expected in fragments.iter().flat_map(|fragment| fragment.chunks(BLOCK)) {
        let found = &mut buffer[..expected.len()];
        file.read_exact(found)?;
        if found != expected {
            return Err(io::Error::other("what was written reads back differently"));
        }
    }
    Ok(())
}
