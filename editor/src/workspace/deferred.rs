//! Gestures on so many objects or cells that their preview is made on another thread, while the pointer rests.
//!
//! Whatever needs the outcome sooner makes it on the spot, so only the timing differs from
//! [`Workspace::preview_map`].

use std::sync::Arc;
use std::time::Duration;

use jumpline_level::Error;
use jumpline_level::document::{Map, ObjectKey};
use jumpline_level::edit::{Edit, History, MapEdit};

use super::{Loaded, Workspace, automapping};
use crate::job::Job;

/// Editing more objects than this on the window's thread would make a gesture stutter.
const MOST_EDITED_AT_ONCE: usize = 64;
pub(crate) const MOST_PAINTED_AT_ONCE: u64 = 1 << 13;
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
    /// Whether it adds to the gesture, and has the objects that it makes selected.
    is_paste: bool,
}

impl Preview {
    fn new(
        label: impl Into<String>,
        edits: impl Fn() -> Vec<Edit> + Send + Sync + 'static,
    ) -> Self {
        Self {
            label: label.into(),
            edits: Arc::new(edits),
            is_paste: false,
        }
    }
}

struct Made {
    history: History,
    /// Those that have changed.
    maps: Vec<Map>,
    loaded: Loaded,
    pasted: Vec<ObjectKey>,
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
            self.defer(Preview::new(label, move || {
                edits().into_iter().map(&on_map).collect()
            }));
        }
    }

    /// [`preview`](Self::preview) for edits to about this many cells.
    pub(crate) fn preview_cells(
        &mut self,
        label: &str,
        count: u64,
        edits: impl Fn() -> Vec<Edit> + Send + Sync + 'static,
    ) {
        self.make_or_defer(Preview::new(label, edits), count);
    }

    /// Adds about this many cells of `tiles`, and then `objects`, to the open gesture. The new
    /// objects are selected.
    pub(crate) fn paste_cells(
        &mut self,
        label: &str,
        count: u64,
        tiles: impl Fn() -> Vec<Edit> + Send + Sync + 'static,
        objects: Vec<Edit>,
    ) {
        if let Some(objects) = self.prepare(objects, false) {
            let edits = move || tiles().into_iter().chain(objects.clone()).collect();
            let paste = Preview {
                is_paste: true,
                ..Preview::new(label, edits)
            };
            self.make_or_defer(paste, count);
        }
    }

    fn make_or_defer(&mut self, preview: Preview, cell_count: u64) {
        if cell_count <= MOST_PAINTED_AT_ONCE {
            self.deferred = None;
            self.make(&preview);
        } else {
            self.defer(preview);
        }
    }

    fn make(&mut self, preview: &Preview) {
        if !preview.is_paste {
            self.preview(&preview.label, (preview.edits)());
        } else if let Some(created) = self.extend(&preview.label, (preview.edits)()) {
            self.select_pasted(created.objects);
        }
    }

    fn select_pasted(&mut self, objects: Vec<ObjectKey>) {
        if let Some(tab) = self.tab_mut().filter(|_| !objects.is_empty()) {
            tab.selection.set(objects);
        }
    }

    fn defer(&mut self, wanted: Preview) {
        self.take_background_step(true);
        self.deferred = Some(DeferredPreview {
            wanted,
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
            self.make(&deferred.wanted);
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
            let outcome =
                match preview.is_paste {
                    true => (history.extend(&mut documents, &preview.label, &edits))
                        .map(|it| it.objects),
                    false => (history.preview(&mut documents, &preview.label, &edits))
                        .map(|_| Vec::new()),
                };
            match outcome {
                Err(refusal) => worker.send(Err(refusal.error)),
                Ok(_) if worker.cancelled() => {}
                Ok(pasted) => {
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
                        pasted,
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
            pasted,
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
        self.select_pasted(pasted);
    }
}
