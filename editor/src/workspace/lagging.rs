//! Gestures on so many objects that their preview is made on another thread, and shown when ready.
//!
//! Whatever needs the outcome sooner makes it on the spot, so only the timing differs from
//! [`Workspace::preview_map`].

use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::edit::{Document, Edit, History, MapEdit};

use super::{Loaded, Workspace};
use crate::job::Job;

/// Editing more objects than this on the window's thread would make a gesture stutter.
const MOST_EDITED_AT_ONCE: usize = 64;

/// A preview that the map does not show yet.
pub(super) struct Lagging {
    wanted: Preview,
    /// Gives nothing if the edits change no map.
    job: Job<Result<Option<Made>, Error>>,
    /// Whether `wanted` has changed since the job began.
    is_outdated: bool,
    /// Whether the gesture ends once it has caught up.
    is_let_go: bool,
}

#[derive(Clone)]
struct Preview {
    label: String,
    edits: Arc<dyn Fn() -> Vec<MapEdit> + Send + Sync>,
}

struct Made {
    map: Document,
    history: History,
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
        let edits = Arc::new(edits);
        if let Some(lagging) = &mut self.lagging {
            (lagging.wanted, lagging.is_outdated) = (Preview { label, edits }, true);
        } else if count > MOST_EDITED_AT_ONCE {
            self.lagging = self.start_preview(Preview { label, edits }, false);
        } else {
            self.preview_map(&label, edits());
        }
    }

    /// Whether the map is behind the gesture.
    pub fn is_lagging(&self) -> bool {
        self.lagging.is_some()
    }

    /// [`commit`](Self::commit), as soon as that keeps nobody waiting.
    pub(crate) fn let_go(&mut self) {
        match &mut self.lagging {
            Some(lagging) => lagging.is_let_go = true,
            None => self.commit(),
        }
    }

    /// Shows the preview if it is ready.
    pub(crate) fn poll_preview(&mut self) {
        let Some(mut lagging) = self.lagging.take() else {
            return;
        };
        match lagging.job.poll() {
            Some(Ok(made)) => made.into_iter().for_each(|made| self.show_preview(made)),
            Some(Err(refusal)) => self.notices.error(refusal),
            None if lagging.job.is_finished() => {}
            None => return self.lagging = Some(lagging),
        }
        if lagging.is_outdated {
            self.lagging = self.start_preview(lagging.wanted, lagging.is_let_go);
        } else if lagging.is_let_go {
            self.commit();
        }
    }

    /// Makes the preview now, for something that must see the map as the gesture has it.
    pub(crate) fn catch_up(&mut self) {
        if let Some(lagging) = self.lagging.take() {
            self.preview_map(&lagging.wanted.label, (lagging.wanted.edits)());
            if lagging.is_let_go {
                self.commit();
            }
        }
    }

    fn start_preview(&self, wanted: Preview, is_let_go: bool) -> Option<Lagging> {
        let tab = self.tab()?;
        let (mut history, loaded) = (tab.history.clone(), tab.loaded.clone());
        let (mut documents, Preview { label, edits }) = (self.documents.clone(), wanted.clone());
        let make = move || {
            let path = loaded.level().path();
            let edits = Vec::from_iter(edits().into_iter().map(|edit| Edit::new(path, edit)));
            let applied = history.preview(&mut documents, &label, &edits);
            applied.map_err(|refusal| refusal.error)?;
            Ok(documents.get(path).cloned().map(|map| Made {
                map,
                history,
                loaded: loaded.updated(loaded.level().updated(&documents)),
            }))
        };
        Some(Lagging {
            wanted,
            job: Job::run(&self.ctx, make),
            is_outdated: false,
            is_let_go,
        })
    }

    fn show_preview(&mut self, made: Made) {
        self.documents.insert_unsaved(made.map);
        if let Some(tab) = self.tab_mut() {
            tab.history = made.history;
            tab.replace(made.loaded, tab.is_untitled());
        }
        self.refresh();
    }
}
