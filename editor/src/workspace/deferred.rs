//! Gestures on so many objects or cells that their preview is made on another thread, while the pointer rests.
//!
//! Whatever needs the outcome sooner makes it on the spot, so only the timing differs from
//! [`Workspace::preview_map`].

use std::sync::Arc;
use std::time::Duration;

use jumpline_level::Error;
use jumpline_level::document::Map;
use jumpline_level::edit::{Edit, History, MapEdit};

use super::{Loaded, Workspace, automapping};
use crate::job::Job;

/// Editing more objects than this on the window's thread would make a gesture stutter.
const MOST_EDITED_AT_ONCE: usize = 64;
const MOST_PAINTED_AT_ONCE: u64 = 1 << 13;
/// Even taking in such a preview costs time, so one is made only when the pointer rests this long.
const REST: Duration = Duration::from_millis(100);

/// A preview that the map does not show yet.
pub(super) struct DeferredPreview {
    wanted: Preview,
    /// When it was asked for, on egui's clock.
    since: f64,
    job: Option<Job<Result<Made, Error>>>,
    /// Whether the gesture ends once it has caught up.
    is_let_go: bool,
}

#[derive(Clone)]
struct Preview {
    label: String,
    edits: Arc<dyn Fn() -> Vec<Edit> + Send + Sync>,
}

struct Made {
    history: History,
    /// Those that have changed.
    maps: Vec<Map>,
    loaded: Loaded,
    warning: Option<String>,
}

impl Workspace {
    /// [`preview_map`](Self::preview_map) for edits to this many objects.
    pub(crate) fn preview_objects(
        &mut self,
        label: String,
        count: usize,
        edits: impl Fn() -> Vec<MapEdit> + Send + Sync + 'static,
    ) {
        if count <= MOST_EDITED_AT_ONCE {
            self.preview_map(&label, edits());
            return;
        }
        if let Some(path) = self.level().map(|level| level.path().to_owned()) {
            let on_map = move |edit| Edit::new(&path, edit);
            self.defer(label, move || edits().into_iter().map(&on_map).collect());
        }
    }

    /// [`preview`](Self::preview) for edits to about this many cells.
    pub(crate) fn preview_cells(
        &mut self,
        label: &str,
        count: u64,
        edits: impl Fn() -> Vec<Edit> + Send + Sync + 'static,
    ) {
        if count <= MOST_PAINTED_AT_ONCE {
            self.deferred = None;
            self.preview(label, edits());
        } else {
            self.defer(label.to_owned(), edits);
        }
    }

    fn defer(&mut self, label: String, edits: impl Fn() -> Vec<Edit> + Send + Sync + 'static) {
        self.take_background_step(true);
        let edits = Arc::new(edits);
        self.deferred = Some(DeferredPreview {
            wanted: Preview { label, edits },
            since: self.ctx.input(|input| input.time),
            job: None,
            is_let_go: false,
        });
        self.ctx.request_repaint_after(REST);
    }

    /// Whether the map is behind the gesture, or behind a step that is made in the background.
    pub fn is_preview_deferred(&self) -> bool {
        self.deferred.is_some() || self.background.is_some()
    }

    /// [`commit`](Self::commit), as soon as that keeps nobody waiting.
    pub(crate) fn let_go(&mut self) {
        match &mut self.deferred {
            Some(deferred) => {
                deferred.is_let_go = true;
                self.poll_preview();
            }
            None => self.commit(),
        }
    }

    /// Starts the preview when it is due, and shows it when it is ready.
    pub(super) fn poll_preview(&mut self) {
        let Some(mut deferred) = self.deferred.take() else {
            return;
        };
        let rested = self.ctx.input(|input| input.time) - deferred.since;
        if let Some(job) = &mut deferred.job {
            match job.poll() {
                Some(Ok(made)) => self.show_preview(made),
                Some(Err(refusal)) => self.notices.error(refusal),
                None if job.is_finished() => {}
                None => return self.deferred = Some(deferred),
            }
            if deferred.is_let_go {
                self.commit();
            }
            return;
        } else if deferred.is_let_go || rested >= REST.as_secs_f64() {
            deferred.job = self.start_preview(deferred.wanted.clone());
        } else {
            self.ctx.request_repaint_after(REST / 4);
        }
        self.deferred = Some(deferred);
    }

    /// Makes the preview now, for something that must see the map as the gesture has it.
    pub(crate) fn catch_up(&mut self) {
        self.take_background_step(true);
        if let Some(deferred) = self.deferred.take() {
            self.preview(&deferred.wanted.label, (deferred.wanted.edits)());
            if deferred.is_let_go {
                self.commit();
            }
        }
    }

    fn start_preview(&self, preview: Preview) -> Option<Job<Result<Made, Error>>> {
        let tab = self.tab()?;
        let (mut history, loaded) = (tab.history.clone(), tab.loaded.clone());
        let mut documents = self.documents.clone();
        let follows_rules = self.preferences.automap_while_drawing;
        Some(Job::stream(&self.ctx, move |worker| {
            let edits = (preview.edits)();
            for room in loaded.levels() {
                let is_edited = || edits.iter().any(|edit| edit.file == room.path());
                if documents.get(room.path()).is_none() && is_edited() {
                    documents.insert_saved(room.map().clone());
                }
            }
            let dressing = match follows_rules {
                true => automapping::dressing_afresh(&edits, &documents, &history),
                false => Vec::new(),
            };
            match history.preview(&mut documents, &preview.label, &edits) {
                Err(refusal) => worker.send(Err(refusal.error)),
                Ok(_) if worker.cancelled() => {}
                Ok(_) => {
                    let warning =
                        automapping::dress(&mut history, &mut documents, &preview.label, &dressing);
                    let changed = loaded.levels().filter_map(|room| {
                        documents
                            .map(room.path())
                            .filter(|it| !it.is_same(room.map()))
                    });
                    let (maps, loaded) = (changed.cloned().collect(), loaded.updated(&documents));
                    worker.send(Ok(Made {
                        history,
                        maps,
                        loaded,
                        warning,
                    }));
                }
            }
        }))
    }

    fn show_preview(
        &mut self,
        Made {
            history,
            maps,
            loaded,
            warning,
        }: Made,
    ) {
        warning.into_iter().for_each(|it| self.notices.warn(it));
        for map in maps {
            self.open_room(map.path());
            self.documents.insert_unsaved(map);
        }
        if let Some(tab) = self.tab_mut() {
            tab.history = history;
            let old = tab.replace(loaded, tab.is_untitled());
            self.retired.push(old);
        }
        self.refresh();
    }
}
