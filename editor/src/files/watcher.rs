//! Notices when the files of open levels change on disk. All of its work is on its own thread.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};

use egui::Context;
use jumpline_level::Error;
use jumpline_level::edit::{Document, Documents};
use jumpline_level::files::{Disk, Files};
use jumpline_level::level::Level;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::job::{Job, Worker};
use crate::workspace::Workspace;

/// Other programs write a file in several steps, so it is left alone this long first.
const SETTLE: Duration = Duration::from_millis(150);
/// How often to look where the system cannot tell us, as when it has no watches left.
const POLL: Duration = Duration::from_secs(2);

/// How a document's file differs from what it was known to hold.
pub(super) enum OnDisk {
    Changed(Document),
    /// It holds just what this version of the open document would have written.
    AsEdited(Document),
    Unreadable(Error),
    Missing,
}

/// How the file at `path` differs from what `open` knows of it, if it does.
pub(super) fn inspect(path: &Path, open: &Documents) -> Option<OnDisk> {
    let known = open.saved(path);
    if !path.exists() {
        return known.map(|_| OnDisk::Missing);
    }
    let ours = open.get(path).filter(|_| open.is_modified(path));
    let parsed = match Disk.read(path) {
        Ok(bytes) if known.is_some_and(|known| known.to_bytes() == bytes) => return None,
        Ok(bytes) if ours.is_some_and(|ours| ours.to_bytes() == bytes) => {
            return ours.cloned().map(OnDisk::AsEdited);
        }
        read => read.and_then(|bytes| Document::parse(&bytes, path)),
    };
    Some(match parsed {
        Ok(Document::Map(map)) if !map.header().is_orthogonal() => {
            OnDisk::Unreadable(Error::new(path, "only orthogonal maps can be edited"))
        }
        Ok(document) => OnDisk::Changed(document),
        Err(error) => OnDisk::Unreadable(error),
    })
}

pub(super) enum News {
    /// An open document's file no longer holds `known`.
    Document {
        path: PathBuf,
        known: Option<Document>,
        now: OnDisk,
    },
    /// These images, templates and tilesets, which are not open for editing, have changed.
    Resources(Vec<PathBuf>),
}

enum Message {
    Follow(Vec<Level>, Documents),
    /// Something happened in a watched folder, to these files if it is known which.
    Touched(Vec<PathBuf>),
    Stop,
}

pub(super) struct Watcher {
    messages: Sender<Message>,
    job: Job<News>,
    levels: Vec<Level>,
    saved: Vec<Document>,
}

impl Watcher {
    pub fn new(ctx: &Context) -> Self {
        let (messages, inbox) = mpsc::channel();
        let events = messages.clone();
        let job = Job::stream(ctx, move |worker| Lookout::new(events).run(&inbox, worker));
        Self {
            messages,
            job,
            levels: Vec::new(),
            saved: Vec::new(),
        }
    }

    /// Keeps watching just the files that `workspace` uses now.
    pub fn follow(&mut self, workspace: &Workspace) {
        let documents = workspace.documents();
        let levels = Vec::from_iter(workspace.tabs().iter().map(|tab| tab.level().clone()));
        let saved = Vec::from_iter(
            documents
                .iter()
                .filter_map(|open| documents.saved(open.path()))
                .cloned(),
        );
        if !(all_same(&levels, &self.levels, Level::is_same)
            && all_same(&saved, &self.saved, Document::is_same))
        {
            _ = self
                .messages
                .send(Message::Follow(levels.clone(), documents.clone()));
            (self.levels, self.saved) = (levels, saved);
        }
    }

    pub fn look_again(&self, path: PathBuf) {
        _ = self.messages.send(Message::Touched(vec![path]));
    }

    pub fn poll(&mut self) -> Option<News> {
        self.job.poll()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.messages.send(Message::Stop);
    }
}

pub(super) fn all_same<T>(a: &[T], b: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}

/// When a file was written and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The watcher's thread.
struct Lookout {
    system: Option<RecommendedWatcher>,
    /// Folders are watched, since most programs save by replacing a file.
    folders: BTreeSet<PathBuf>,
    must_poll: bool,
    stamps: BTreeMap<PathBuf, Stamp>,
    touched: BTreeSet<PathBuf>,
    levels: Vec<Level>,
    documents: Option<Documents>,
    /// A file that is newer than this may have changed between being read and being watched.
    last_look: SystemTime,
}

impl Lookout {
    fn new(events: Sender<Message>) -> Self {
        let forward = move |event: notify::Result<notify::Event>| {
            if !event
                .as_ref()
                .is_ok_and(|event| matches!(event.kind, EventKind::Access(_)))
            {
                _ = events.send(Message::Touched(
                    event.map(|event| event.paths).unwrap_or_default(),
                ));
            }
        };
        Self {
            system: notify::recommended_watcher(forward).ok(),
            folders: BTreeSet::new(),
            must_poll: false,
            stamps: BTreeMap::new(),
            touched: BTreeSet::new(),
            levels: Vec::new(),
            documents: None,
            last_look: SystemTime::now(),
        }
    }

    fn run(mut self, inbox: &Receiver<Message>, worker: &Worker<News>) {
        let mut due: Option<Instant> = None;
        loop {
            let idle = if self.must_poll { POLL } else { Duration::MAX };
            match inbox
                .recv_timeout(due.map_or(idle, |due| due.saturating_duration_since(Instant::now())))
            {
                Ok(Message::Follow(levels, documents)) => {
                    (self.levels, self.documents) = (levels, Some(documents))
                }
                Ok(Message::Touched(paths)) => self.touched.extend(paths),
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    due = None;
                    self.look(worker);
                    continue;
                }
            }
            due.get_or_insert_with(|| Instant::now() + SETTLE);
        }
    }

    fn look(&mut self, worker: &Worker<News>) {
        let Some(documents) = self.documents.clone() else {
            return;
        };
        let open = documents.iter().map(|document| document.path().to_owned());
        let paths: BTreeSet<PathBuf> = self
            .levels
            .iter()
            .flat_map(Level::dependencies)
            .chain(open)
            .collect();
        self.watch_folders_of(&paths);
        let (old, touched) = (
            std::mem::take(&mut self.stamps),
            std::mem::take(&mut self.touched),
        );
        let last_look = std::mem::replace(&mut self.last_look, SystemTime::now());
        let mut resources = Vec::new();
        for path in paths {
            let (now, is_open) = (stamp(&path), documents.get(&path).is_some());
            let is_recent = now.is_some_and(|(written, _)| written > last_look);
            let changed = touched.contains(&path)
                || old
                    .get(&path)
                    .map_or(is_open || is_recent, |old| *old != now);
            let known = documents.saved(&path).cloned();
            if changed && !is_open {
                resources.push(path.clone());
            } else if changed && let Some(now) = inspect(&path, &documents) {
                worker.send(News::Document {
                    path: path.clone(),
                    known,
                    now,
                });
            }
            self.stamps.insert(path, now);
        }
        if !resources.is_empty() {
            worker.send(News::Resources(resources));
        }
    }

    fn watch_folders_of(&mut self, paths: &BTreeSet<PathBuf>) {
        // A link changes where it points to, and a missing folder appears in the one above it.
        let places = paths
            .iter()
            .flat_map(|path| [path.clone()].into_iter().chain(path.canonicalize()));
        let folders = places.filter_map(|path| {
            Some(
                path.ancestors()
                    .skip(1)
                    .find(|folder| folder.is_dir())?
                    .to_owned(),
            )
        });
        let wanted: BTreeSet<PathBuf> = folders.collect();
        if let Some(system) = &mut self.system {
            // One that was deleted and made again has lost its watch.
            let watched = system.watched_paths().map_or(0, |watched| watched.len());
            let stale = |folder: &PathBuf| watched < wanted.len() || !wanted.contains(folder);
            self.folders
                .extract_if(.., stale)
                .for_each(|folder| _ = system.unwatch(&folder));
            for folder in &wanted {
                if !self.folders.contains(folder)
                    && system.watch(folder, RecursiveMode::NonRecursive).is_ok()
                {
                    self.folders.insert(folder.clone());
                }
            }
        }
        self.must_poll = self.folders != wanted;
    }
}
