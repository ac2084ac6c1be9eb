//! Gestures on so many objects that their preview is made on another thread, while the pointer rests.
//!
//! Whatever needs the outcome sooner makes it on the spot, so only the timing differs from
//! [`Workspace::preview_map`].

use std::sync::Arc;
use std::time::Duration;

use jumpline_level::Error;
use jumpline_level::document::Map;
use jumpline_level::edit::{Edit, History, MapEdit};

use super::{Loaded, Workspace};
use crate::job::Job;

/// Editing more objects than this on the window's thread would make a gesture stutter.
const MOST_EDITED_AT_ONCE: usize = 64;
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
    edits: Arc<dyn Fn() -> Vec<MapEdit> + Send + Sync>,
}

struct Made {
    history: History,
    map: Option<Map>,
    loaded: Loaded,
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
            self.open_room(&path);
        }
        let edits = Arc::new(edits);
        self.deferred = Some(DeferredPreview {
            wanted: Preview { label, edits },
            since: self.ctx.input(|input| input.time),
            job: None,
            is_let_go: false,
        });
        self.ctx.request_repaint_after(REST);
    }

    /// Whether the map is behind the gesture.
    pub fn is_preview_deferred(&self) -> bool {
        self.deferred.is_some()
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
        if let Some(deferred) = self.deferred.take() {
            self.preview_map(&deferred.wanted.label, (deferred.wanted.edits)());
            if deferred.is_let_go {
                self.commit();
            }
        }
    }

    fn start_preview(&self, preview: Preview) -> Option<Job<Result<Made, Error>>> {
        let tab = self.tab()?;
        let (mut history, loaded) = (tab.history.clone(), tab.loaded.clone());
        let (mut documents, path) = (self.documents.clone(), tab.level().path().to_owned());
        Some(Job::stream(&self.ctx, move |worker| {
            let on_map = |edit| Edit::new(&path, edit);
            let edits = Vec::from_iter((preview.edits)().into_iter().map(on_map));
            match history.preview(&mut documents, &preview.label, &edits) {
                Err(refusal) => worker.send(Err(refusal.error)),
                Ok(_) if worker.cancelled() => {}
                Ok(_) => {
                    let (map, loaded) = (documents.map(&path).cloned(), loaded.updated(&documents));
                    worker.send(Ok(Made {
                        history,
                        map,
                        loaded,
                    }));
                }
            }
        }))
    }

    fn show_preview(
        &mut self,
        Made {
            history,
            map,
            loaded,
        }: Made,
    ) {
        map.into_iter()
            .for_each(|map| self.documents.insert_unsaved(map));
        if let Some(tab) = self.tab_mut() {
            tab.history = history;
            let old = tab.replace(loaded, tab.is_untitled());
            self.retired.push(old);
        }
        self.refresh();
    }
}
