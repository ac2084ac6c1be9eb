//! Recovery copies: unsaved work, kept apart from the real files in case the editor is killed.
//!
//! Each window keeps one copy, beside a file that it holds locked. The system lets go of that lock
//! however the window ends, so a copy whose lock is free has been left behind.

mod archive;
mod restore;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use jumpline_level::Error;
use jumpline_level::edit::Document;
use jumpline_level::save::{Batch, Replace};

use self::archive::{OpenLevel, Work};
pub(super) use self::restore::offer;
use super::watcher::all_same;
use crate::job::{Job, Worker};
use crate::workspace::{Tab, Workspace};

/// The longest that an edit waits to be written.
const DELAY: Duration = Duration::from_secs(3);
const EXTENSION: &str = "recovery";

pub(super) struct Recovery {
    /// Where copies are kept, if anywhere.
    folder: Option<PathBuf>,
    messages: Sender<Message>,
    failures: Job<Error>,
    last: Vec<Document>,
    last_saved: Vec<Document>,
}

enum Message {
    /// The work, and what its files were last known to hold.
    Keep(Work, Vec<Document>),
    /// Write now, and then remove this older copy, whose work the window has taken over.
    Supersede(Claim),
    /// Write now, and say when that is done.
    Flush(Sender<()>),
}

impl Recovery {
    pub fn new(workspace: &Workspace) -> Self {
        let folder = workspace
            .host
            .data_dir
            .as_ref()
            .map(|data| data.join("recovery"));
        let (messages, inbox) = mpsc::channel();
        let keeper = folder.as_deref().map(Claim::fresh);
        let failures = Job::stream(workspace.ctx(), move |worker| match keeper {
            Some(Ok(claim)) => keep(claim, &inbox, worker),
            Some(Err(error)) => worker.send(error),
            None => {}
        });
        Self {
            folder,
            messages,
            failures,
            last: Vec::new(),
            last_saved: Vec::new(),
        }
    }

    /// Has the copy hold `documents`, which are all of the unsaved work.
    pub fn follow(&mut self, documents: Vec<Document>, workspace: &Workspace) {
        let saved = documents
            .iter()
            .filter_map(|document| workspace.documents().saved(document.path()));
        let saved = Vec::from_iter(saved.cloned());
        if !(all_same(&documents, &self.last, Document::is_same)
            && all_same(&saved, &self.last_saved, Document::is_same))
        {
            let is_used = |tab: &&Tab| documents.iter().any(|it| tab.uses(it.path()));
            let tabs = workspace.tabs().iter().filter(is_used);
            let levels = tabs
                .map(|tab| OpenLevel {
                    path: tab.path().to_owned(),
                    untitled: tab.is_untitled(),
                    files: (documents.iter().map(Document::path))
                        .filter(|path| tab.world().is_some() && tab.uses(path))
                        .map(|path| path.to_string_lossy().into_owned())
                        .collect(),
                })
                .collect();
            self.last.clone_from(&documents);
            self.last_saved.clone_from(&saved);
            _ = self
                .messages
                .send(Message::Keep(Work { levels, documents }, saved));
        }
    }

    /// Waits until the copy is up to date.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        _ = self.messages.send(Message::Flush(done));
        _ = wait.recv();
    }

    pub fn take_failure(&mut self) -> Option<Error> {
        self.failures.poll()
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.flush();
        }
    }
}

/// The thread that writes a window's copy.
fn keep(claim: Claim, inbox: &Receiver<Message>, worker: &Worker<Error>) {
    let (mut pending, mut due) = (None::<(Work, Vec<Document>)>, None::<Instant>);
    let mut is_failing = false;
    loop {
        let wait = due.map_or(Duration::MAX, |due| {
            due.saturating_duration_since(Instant::now())
        });
        let message = match inbox.recv_timeout(wait) {
            Ok(Message::Keep(work, saved)) => {
                // Work that has been saved or given up must not be offered again.
                let at = match work.documents[..] {
                    [] => Instant::now(),
                    _ => Instant::now() + DELAY,
                };
                due = Some(due.map_or(at, |due| due.min(at)));
                pending = Some((work, saved));
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
            other => other.ok(),
        };
        let failure = pending
            .as_ref()
            .and_then(|(work, saved)| claim.write(work, saved).err());
        due = failure.as_ref().map(|_| Instant::now() + DELAY);
        pending = pending.filter(|_| failure.is_some());
        if let Some(failure) = failure.filter(|_| !is_failing) {
            worker.send(failure);
        }
        is_failing = pending.is_some();
        match message {
            Some(Message::Supersede(older)) if !is_failing => older.discard(),
            Some(Message::Flush(done)) => _ = done.send(()),
            _ => {}
        }
    }
}

/// The sole right to one recovery copy.
struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn fresh(folder: &Path) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(|cause| Error::new(folder, cause))?;
        let path = folder.join(format!("{:016x}.{EXTENSION}", fastrand::u64(..)));
        Self::take(path).ok_or_else(|| Error::new(folder, "cannot write to this folder"))
    }

    /// Claims the copy at `path`, unless a running window has.
    fn take(path: PathBuf) -> Option<Self> {
        let lock = File::options()
            .append(true)
            .create(true)
            .open(path.with_extension("lock"))
            .ok()?;
        // Where there are no locks, offering a copy too often is better than never.
        let is_held = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        (!is_held).then(|| Self { path, _lock: lock })
    }

    fn write(&self, work: &Work, saved: &[Document]) -> Result<(), Error> {
        if work.documents.is_empty() {
            _ = fs::remove_file(&self.path);
            return Ok(());
        }
        let bytes = archive::pack(work, saved).map_err(|cause| Error::new(&self.path, cause))?;
        // The claim makes this window the file's only writer.
        Ok(Batch::making_folders()
            .file(&self.path, bytes, Replace::Anything)
            .commit()?)
    }

    fn discard(self) {
        _ = fs::remove_file(&self.path);
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}
