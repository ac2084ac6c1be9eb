//! Looking at what the file of an open document holds now.

use std::path::Path;

use jumpline_level::edit::{Document, Documents};
use jumpline_level::files::{Disk, Files};
use jumpline_level::{Digest, Error};

use crate::workspace::Workspace;

pub(super) enum OnDisk {
    /// The version that was last saved, or just what the edited one would have written.
    Known(Document),
    Changed(Document),
    /// With the digest of its bytes, if those at least could be read.
    Unreadable(Error, Option<Digest>),
    Missing,
}

/// Reads the file at `path`. If it holds `expected`, that is not parsed a second time.
pub(super) fn inspect(path: &Path, open: &Documents, expected: Option<Document>) -> OnDisk {
    let bytes = match Disk.read(path) {
        Ok(bytes) => bytes,
        Err(_) if !path.exists() => {
            let meant = open.get(path).filter(|ours| ours.is_removed());
            return meant.cloned().map_or(OnDisk::Missing, OnDisk::Known);
        }
        Err(error) => return OnDisk::Unreadable(error, None),
    };
    let is_there = |version: &Document| !version.is_removed() && version.to_bytes() == bytes;
    let edited = open.get(path).filter(|_| open.is_edited(path));
    let mut known = edited.into_iter().chain(open.saved(path));
    if let Some(known) = known.find(|version| is_there(version)) {
        return OnDisk::Known(known.clone());
    }
    let unreadable = |error| OnDisk::Unreadable(error, Some(Digest::of(&bytes)));
    match (expected.filter(is_there)).map_or_else(|| Document::parse(&bytes, path), Ok) {
        Ok(Document::Map(map)) if !map.header().is_orthogonal() => {
            unreadable(Error::new(path, "only orthogonal maps can be edited"))
        }
        Ok(document) => OnDisk::Changed(document),
        Err(error) => unreadable(error),
    }
}

/// Notes that these versions are what their files now hold.
pub(super) fn mark_saved(workspace: &mut Workspace, versions: impl IntoIterator<Item = Document>) {
    workspace.change_documents(|open| versions.into_iter().for_each(|it| open.mark_saved(it)));
}
