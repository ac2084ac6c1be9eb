//! Files that change together: all of them or none.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::draft::{Draft, follow_links, in_real_folder};
use super::failure::{failure, patiently};
use super::turn::Turn;
use super::{Replace, SaveError, outputs};
use crate::document::xml::Fragment;
use crate::edit::Document;
use crate::files::folder_of;
use crate::{Digest, Error};

/// Files to write or remove, all of them or none.
///
/// A file keeps its permissions, a symbolic link stays a link, and a read-only file is refused.
#[derive(Default)]
pub struct Batch<'a> {
    entries: Vec<Entry<'a>>,
    makes_folders: bool,
}

struct Entry<'a> {
    path: PathBuf,
    kind: Kind,
    fragments: Vec<Box<dyn AsRef<[u8]> + 'a>>,
    replace: Replace<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Data,
    Program,
    Removal,
}

impl<'a> Batch<'a> {
    /// A batch that makes the folders that its files need, and takes them away again if it fails.
    pub fn making_folders() -> Self {
        Self {
            makes_folders: true,
            ..Self::default()
        }
    }

    /// Adds a file.
    pub fn file(
        &mut self,
        path: &Path,
        bytes: impl AsRef<[u8]> + 'a,
        replace: Replace<'a>,
    ) -> &mut Self {
        self.add(path, Kind::Data, [bytes], replace)
    }

    /// Adds a file that can be run.
    pub fn program(
        &mut self,
        path: &Path,
        bytes: impl AsRef<[u8]> + 'a,
        replace: Replace<'a>,
    ) -> &mut Self {
        self.add(path, Kind::Program, [bytes], replace)
    }

    /// Adds a document, to go to its own file, or the removal of that.
    pub fn document(&mut self, document: &Document, replace: Replace<'a>) -> &mut Self {
        if document.is_removed() {
            return self.removal(document.path(), replace);
        }
        self.add(document.path(), Kind::Data, pieces_of(document), replace)
    }

    /// Adds the removal of a file, if there is one. Of a symbolic link, only the link goes.
    pub fn removal(&mut self, path: &Path, replace: Replace<'a>) -> &mut Self {
        self.add(path, Kind::Removal, None::<&[u8]>, replace)
    }

    fn add(
        &mut self,
        path: &Path,
        kind: Kind,
        fragments: impl IntoIterator<Item = impl AsRef<[u8]> + 'a>,
        replace: Replace<'a>,
    ) -> &mut Self {
        self.entries.push(Entry {
            path: path.to_owned(),
            kind,
            fragments: fragments.into_iter().map(|it| Box::new(it) as _).collect(),
            replace,
        });
        self
    }

    /// Makes every change, in the order given, or leaves the disk as it was.
    pub fn commit(&self) -> Result<(), SaveError> {
        let mut new_folders = BTreeSet::new();
        self.stage(&mut new_folders)
            .and_then(|staged| swap(&staged))
            .inspect_err(|_| {
                for folder in new_folders.iter().rev() {
                    _ = fs::remove_dir(folder);
                }
            })
    }

    fn stage<'s>(&'s self, made: &mut BTreeSet<&'s Path>) -> Result<Vec<Staged<'s>>, SaveError> {
        let (mut staged, mut targets) = (Vec::new(), BTreeMap::new());
        for entry in &self.entries {
            let failed = |error| failure(&entry.path, &error);
            if self.makes_folders {
                let folder = folder_of(&entry.path);
                made.extend(folder.ancestors().filter(|folder| !folder.exists()));
                fs::create_dir_all(folder).map_err(failed)?;
            }
            let next = Staged::new(entry).map_err(failed)?;
            if let Some(twin) = targets.insert(next.target.clone(), &entry.path) {
                let cause = format!("this is the same file as {}", twin.display());
                return Err(failed(io::Error::other(cause)).into());
            }
            staged.push(next);
        }
        Ok(staged)
    }
}

/// A document's bytes, with no copy of a large map in memory.
pub(super) fn pieces_of(document: &Document) -> Vec<Fragment> {
    match document {
        Document::Map(map) => map.to_fragments(),
        other => vec![Fragment::Bytes(other.to_bytes())],
    }
}

/// An entry that lacks only its rename.
struct Staged<'a> {
    entry: &'a Entry<'a>,
    fragments: Vec<&'a [u8]>,
    target: PathBuf,
    /// None for a removal.
    draft: Option<Draft>,
}

impl<'a> Staged<'a> {
    fn new(entry: &'a Entry<'a>) -> io::Result<Self> {
        let fragments =
            Vec::from_iter(entry.fragments.iter().map(|fragment| (**fragment).as_ref()));
        let (target, draft) = if entry.kind == Kind::Removal {
            (in_real_folder(&entry.path)?, None)
        } else {
            let target = follow_links(&entry.path)?;
            let draft = Draft::new(&target, &fragments, entry.kind == Kind::Program)?;
            (target, Some(draft))
        };
        if let Replace::OutputOr(_) = entry.replace {
            // Before the rename, so that the next writer never finds the output without its note.
            outputs::note(&target, Digest::of_fragments(&fragments));
        }
        Ok(Self {
            entry,
            fragments,
            target,
            draft,
        })
    }

    fn look(&self) -> Result<(), SaveError> {
        let objection = self.entry.replace.objection(&self.target, &self.fragments);
        match objection.map_err(|error| self.failure(&error))? {
            Some(cause) => Err(SaveError::InTheWay(Error::new(&self.entry.path, cause))),
            None => Ok(()),
        }
    }

    /// Makes the target be `version`, or be gone.
    fn put(&self, version: Option<&Draft>) -> io::Result<()> {
        match version {
            Some(draft) => draft.put_at(&self.target),
            None if self.target.symlink_metadata().is_err() => Ok(()),
            None => patiently(|| fs::remove_file(&self.target)),
        }
    }

    fn failure(&self, error: &io::Error) -> Error {
        failure(&self.entry.path, error)
    }
}

fn swap(staged: &[Staged<'_>]) -> Result<(), SaveError> {
    let folders = BTreeSet::from_iter(staged.iter().map(|file| folder_of(&file.target)));
    let turn = Turn::wait_for(&folders)?;
    // Nothing can fail after the last file, so that one needs no way back.
    let mut backups = Vec::new();
    for file in &staged[..staged.len().saturating_sub(1)] {
        backups.push(Draft::of_existing(&file.target).map_err(|error| file.failure(&error))?);
    }
    staged.iter().try_for_each(Staged::look)?;
    for (done, file) in staged.iter().enumerate() {
        if let Err(error) = file.put(file.draft.as_ref()) {
            for (file, backup) in staged[..done].iter().zip(&backups) {
                _ = file.put(backup.as_ref());
            }
            return Err(file.failure(&error).into());
        }
    }
    drop(turn);
    for folder in folders {
        // This makes the renames themselves last. Not every system can flush a folder.
        _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}
