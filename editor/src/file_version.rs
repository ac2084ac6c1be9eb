//! Telling whether a file or a folder is still the same, without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

/// Which file it is, when it was written and how long it is, if it exists.
pub(crate) type FileVersion = Option<(Identity, SystemTime, u64)>;

pub(crate) fn version_of(path: &Path) -> FileVersion {
    let metadata = path.metadata().ok()?;
    Some((
        Identity::of(&metadata),
        metadata.modified().ok()?,
        metadata.len(),
    ))
}

/// What a file or folder keeps when it is moved on its disk, and a copy of it does not have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Identity {
    created: Option<SystemTime>,
    #[cfg(unix)]
    inode: (u64, u64),
}

impl Identity {
    pub(crate) fn at(path: &Path) -> Option<Self> {
        Some(Self::of(&path.metadata().ok()?))
    }

    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            created: metadata.created().ok(),
            #[cfg(unix)]
            inode: (metadata.dev(), metadata.ino()),
        }
    }
}
