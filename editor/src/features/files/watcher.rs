//! Notices when the files of open levels change on disk. All of its work is on its own thread.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use egui::Context;
use jumpline_level::automap::Rules;
use jumpline_level::edit::{Document, Documents};
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer};

use super::on_disk::{OnDisk, inspect};
use crate::file_version::{FileVersion, Identity, version_of};
use crate::job::{Job, Worker};
use crate::workspace::{Loaded, Workspace};

/// Other programs write a file in several steps, so it is left alone this long first.
const SETTLE: Duration = Duration::from_millis(150);
/// How often to look unasked. The system says nothing when a folder further up is replaced, or
/// when it has no watches left.
const POLL: Duration = Duration::from_secs(2);

pub(super) enum News {
    /// An open document's file, which held `known`, has been touched.
    Document {
        path: PathBuf,
        known: Option<Document>,
        now: OnDisk,
    },
    /// These images, templates, tilesets, rules and rooms, which are not open for editing, have changed.
    Resources(Vec<PathBuf>),
}

enum Message {
    Follow(Vec<Loaded>, Vec<Rules>, Documents),
    /// Something happened in a watched folder, to these files if it is known which.
    Touched(Vec<PathBuf>),
    LookAgain(PathBuf),
    Stop,
}

pub(super) struct Watcher {
    messages: Sender<Message>,
    job: Job<News>,
    levels: Vec<Loaded>,
    saved: Vec<Document>,
    rules: Vec<Rules>,
}

impl Watcher {
    pub fn new(ctx: &Context) -> Self {
        let (messages, inbox) = mpsc::channel();
        let events = messages.clone();
        let job = Job::stream(ctx, move |worker| {
            WatchThread::new(events).run(&inbox, worker)
        });
        Self {
            messages,
            job,
            levels: Vec::new(),
            saved: Vec::new(),
            rules: Vec::new(),
        }
    }

    /// Keeps watching just the files that `workspace` uses now.
    pub fn follow(&mut self, workspace: &Workspace) {
        let documents = workspace.documents();
        let levels = Vec::from_iter(workspace.tabs().iter().map(|tab| tab.loaded().clone()));
        let saved = Vec::from_iter(
            documents
                .iter()
                .filter_map(|open| documents.saved(open.path()))
                .cloned(),
        );
        let rules = Vec::from_iter(workspace.known_rules().cloned());
        if !(all_same(&levels, &self.levels, Loaded::is_same)
            && rules == self.rules
            && all_same(&saved, &self.saved, Document::is_same))
        {
            let follow = Message::Follow(levels.clone(), rules.clone(), documents.clone());
            _ = self.messages.send(follow);
            (self.levels, self.saved, self.rules) = (levels, saved, rules);
        }
    }

    /// Reports on `path` in a moment, changed or not.
    pub fn look_again(&self, path: PathBuf) {
        _ = self.messages.send(Message::LookAgain(path));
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

struct WatchThread {
    system: Option<Debouncer<RecommendedWatcher>>,
    /// Folders are watched, since most programs save by replacing a file.
    folders: BTreeMap<PathBuf, Option<Identity>>,
    versions: BTreeMap<PathBuf, FileVersion>,
    paths: BTreeSet<PathBuf>,
    /// Levels whose files have yet to be listed in `paths`.
    levels: Option<(Vec<Loaded>, Vec<Rules>)>,
    documents: Option<Documents>,
    /// A file that is newer than this may have changed between being read and being watched.
    last_look: SystemTime,
}

impl WatchThread {
    fn new(events: Sender<Message>) -> Self {
        let forward = move |batch: DebounceEventResult| {
            let paths = match batch {
                Ok(DebouncedEventBatch::Events(all)) => all.into_iter().map(|it| it.path).collect(),
                _ => Vec::new(),
            };
            _ = events.send(Message::Touched(paths));
        };
        Self {
            system: new_debouncer(SETTLE, forward).ok(),
            folders: BTreeMap::new(),
            versions: BTreeMap::new(),
            levels: None,
            paths: BTreeSet::new(),
            documents: None,
            last_look: SystemTime::now(),
        }
    }

    fn run(mut self, inbox: &Receiver<Message>, worker: &Worker<News>) {
        let mut again = Vec::new();
        loop {
            let wait = if self.levels.is_some() || !again.is_empty() {
                SETTLE
            } else {
                POLL
            };
            match inbox.recv_timeout(wait) {
                Ok(Message::Follow(levels, rules, documents)) => {
                    // Every frame of a drag sends one, so wait for a pause.
                    (self.levels, self.documents) = (Some((levels, rules)), Some(documents));
                }
                Ok(Message::Touched(paths)) => self.look(&paths, worker),
                Err(RecvTimeoutError::Timeout) => self.look(&mem::take(&mut again), worker),
                Ok(Message::LookAgain(path)) => again.push(path),
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn look(&mut self, touched: &[PathBuf], worker: &Worker<News>) {
        let Some(documents) = self.documents.clone() else {
            return;
        };
        if let Some((levels, rules)) = self.levels.take() {
            let of_rules = rules.iter().flat_map(Rules::files).cloned();
            let open = documents.iter().map(|document| document.path().to_owned());
            self.paths = levels
                .iter()
                .flat_map(Loaded::files)
                .chain(of_rules)
                .chain(open)
                .collect();
        }
        let paths = self.paths.clone();
        self.watch_folders_of(&paths);
        let old = mem::take(&mut self.versions);
        let last_look = mem::replace(&mut self.last_look, SystemTime::now());
        let mut resources = Vec::new();
        for path in paths {
            let (now, is_open) = (version_of(&path), documents.get(&path).is_some());
            let is_recent = now.is_some_and(|(_, written, _)| written > last_look);
            let changed = touched.contains(&path)
                || old
                    .get(&path)
                    .map_or(is_open || is_recent, |old| *old != now);
            let known = documents.saved(&path).cloned();
            if changed && !is_open {
                resources.push(path.clone());
            } else if changed {
                worker.send(News::Document {
                    path: path.clone(),
                    known,
                    now: inspect(&path, &documents, None),
                });
            }
            self.versions.insert(path, now);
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
            let folder = path.ancestors().skip(1).find(|folder| folder.is_dir());
            folder.map(PathBuf::from)
        });
        let wanted = BTreeSet::from_iter(folders);
        let Some(system) = self.system.as_mut().map(Debouncer::watcher) else {
            return;
        };
        // One that was deleted has lost its watch, and one that was moved has taken it along.
        let has_lost = system.watched_paths().map_or(0, |all| all.len()) < self.folders.len();
        let stale = |folder: &PathBuf, watched: &mut _| {
            has_lost || !wanted.contains(folder) || Identity::at(folder) != *watched
        };
        for (folder, _) in self.folders.extract_if(.., stale) {
            _ = system.unwatch(&folder);
        }
        for folder in wanted {
            let identity = Identity::at(&folder);
            if !self.folders.contains_key(&folder)
                && system.watch(&folder, RecursiveMode::NonRecursive).is_ok()
            {
                self.folders.insert(folder, identity);
            }
        }
    }
}
