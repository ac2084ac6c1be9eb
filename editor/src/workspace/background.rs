//! Steps that touch the whole of a large map, which are made on another thread.
//!
//! The window goes on showing the map as it was. Whatever needs the outcome sooner waits for it,
//! so only the timing differs from a step that is made on the spot.

use jumpline_level::Error;
use jumpline_level::document::CHUNK_SIZE;
use jumpline_level::edit::{
    Change, Created, Document, Documents, Edit, History, MapEdit, TilesetEdit,
};
use jumpline_level::level::Level;

use super::snapshot::Snapshot;
use super::{Loaded, Tab, Workspace};
use crate::job::Job;

/// With fewer cells than this, resolving a whole map takes only a few frames.
const MANY_CELLS: usize = 1 << 18;
const CELLS_IN_CHUNK: usize = CHUNK_SIZE.pow(2) as usize;

pub(super) enum BackgroundStep {
    /// Gives the history of the tab in front, and all that is open, as the edits leave them.
    Edit(Job<Result<(History, Snapshot), Error>>),
    /// The documents have been undone or redone, and their levels have yet to follow. It has what
    /// the tab in front held before.
    Travel(Job<Snapshot>, Box<Loaded>),
    /// A value of a tileset is being dragged, and the levels trail behind the documents.
    Trail {
        job: Job<Snapshot>,
        /// Whether the value has changed again since the job began.
        is_stale: bool,
    },
}

impl Tab {
    /// Whether resolving all of it takes more than a few frames.
    pub(crate) fn is_large(&self) -> bool {
        let cells = |level: &Level| {
            let (header, grids) = (
                level.map().header(),
                level.layers().iter().filter_map(|it| it.tiles()),
            );
            let painted = grids
                .flat_map(|grid| grid.chunks())
                .take(MANY_CELLS / CELLS_IN_CHUNK);
            (header.width as usize * header.height as usize).max(painted.count() * CELLS_IN_CHUNK)
        };
        self.levels().map(cells).sum::<usize>() >= MANY_CELLS
    }
}

fn changes_tileset(edit: &Edit) -> bool {
    match &edit.change {
        Change::Tileset(edit) | Change::Map(MapEdit::EditTileset { edit, .. }) => {
            !matches!(edit, TilesetEdit::AddImages { .. })
        }
        _ => false,
    }
}

/// Whether `edits` have the whole map resolved again, and make nothing that their caller goes on
/// to use.
fn are_sweeping(edits: &[Edit]) -> bool {
    let sweeps = |edit: &Edit| match &edit.change {
        _ if changes_tileset(edit) => true,
        Change::Map(edit) => matches!(
            edit,
            MapEdit::Automap { .. }
                | MapEdit::AddTileset { .. }
                | MapEdit::EmbedTileset { .. }
                | MapEdit::ResizeMap { .. }
                | MapEdit::SetMap { .. }
                | MapEdit::RemoveTileset { .. }
                | MapEdit::FollowRecut { .. }
        ),
        _ => false,
    };
    let goes_along = |edit: &Edit| {
        matches!(
            edit.change,
            Change::NewTileset(_)
                | Change::Create(_)
                | Change::Replace(_)
                | Change::Remove
                | Change::World(_)
        )
    };
    edits.iter().any(sweeps) && edits.iter().all(|edit| sweeps(edit) || goes_along(edit))
}

/// Whether going from `old` to `new` has most of a map resolved again.
fn differ_widely(old: &Documents, new: &Documents) -> bool {
    new.iter()
        .any(|document| match (old.get(document.path()), document) {
            (Some(Document::Map(old)), Document::Map(new)) => {
                let changes = new.changes_since(old);
                changes.header
                    || changes.tilesets
                    || changes.chunks.len() * CELLS_IN_CHUNK >= MANY_CELLS
            }
            (Some(Document::Tileset(old)), Document::Tileset(new)) => !new.is_same(old),
            _ => false,
        })
}

impl Workspace {
    /// Whether `edits` are for [`edit_in_background`](Self::edit_in_background).
    pub(super) fn would_hold_window(&self, edits: &[Edit]) -> bool {
        are_sweeping(edits) && self.tab().is_some_and(Tab::is_large)
    }

    pub(super) fn edit_in_background(&mut self, label: &str, edits: Vec<Edit>) -> Option<()> {
        let (mut history, snapshot) = (self.tab()?.history.clone(), self.snapshot());
        let label = label.to_owned();
        self.background = Some(BackgroundStep::Edit(Job::run(&self.ctx, move || {
            let edited = snapshot.edited(|documents| history.extend(documents, &label, &edits))?;
            Ok((history, edited))
        })));
        Some(())
    }

    /// Whether `edits` are for [`preview_ahead`](Self::preview_ahead).
    pub(super) fn would_hold_widget(&self, edits: &[Edit]) -> bool {
        edits.iter().all(changes_tileset) && self.would_hold_window(edits)
    }

    /// [`preview`](Self::preview), but the levels follow as fast as another thread can make them.
    /// They follow what is typed only at its end, since each keystroke begins from them as they were.
    pub(super) fn preview_ahead(&mut self, label: &str, edits: Vec<Edit>) -> Option<Created> {
        let trailing = self.background.take_if(|step| step.is_trail());
        let outcome = self.prepare(edits, true).and_then(|edits| {
            self.with_history_alone(|history, documents| history.preview(documents, label, &edits))
        });
        let is_typed = self.ctx.input(|input| !input.pointer.any_down());
        self.background = match trailing {
            Some(BackgroundStep::Trail { job, .. }) => Some(BackgroundStep::Trail {
                job,
                is_stale: true,
            }),
            _ if is_typed => None,
            _ => Some(self.trail()),
        };
        self.is_typed_ahead = self.background.is_none();
        outcome?
            .map_err(|refusal| self.notices.error(refusal.error))
            .ok()
    }

    /// Has the levels follow a tileset's value that has been typed.
    pub(super) fn follow_typing(&mut self) {
        if std::mem::take(&mut self.is_typed_ahead) {
            self.background = Some(self.trail());
        }
    }

    fn trail(&self) -> BackgroundStep {
        BackgroundStep::Trail {
            job: self.catching_up(),
            is_stale: false,
        }
    }

    fn catching_up(&self) -> Job<Snapshot> {
        let snapshot = self.snapshot();
        Job::run(&self.ctx, move || snapshot.caught_up())
    }

    /// Has the levels follow an undo or a redo that began from `documents` and `before`.
    pub(super) fn follow_travel(&mut self, documents: &Documents, before: Loaded) {
        if self.tab().is_some_and(Tab::is_large) && differ_widely(documents, &self.documents) {
            self.background = Some(BackgroundStep::Travel(self.catching_up(), Box::new(before)));
        } else {
            self.refresh();
            self.show_what_changed(&before);
        }
    }

    /// Takes in the step that is being made, if it is ready or is to be waited for.
    pub(super) fn take_background_step(&mut self, waits: bool) {
        match self.background.take_if(|step| waits || step.is_ready()) {
            Some(BackgroundStep::Edit(job)) => match job.wait() {
                Some(Ok((history, snapshot))) => {
                    self.documents = snapshot.documents().clone();
                    if let Some(tab) = self.tab_mut() {
                        tab.remember_selection();
                        tab.history = history;
                    }
                    self.resume_from(snapshot);
                    self.commit();
                }
                Some(Err(refusal)) => self.notices.error(refusal),
                None => self
                    .notices
                    .error("The edit failed unexpectedly, and changed nothing"),
            },
            Some(BackgroundStep::Travel(job, before)) => {
                self.resume_from(job.wait().unwrap_or_else(|| self.snapshot()));
                self.show_what_changed(&before);
                self.retired.push(*before);
            }
            Some(BackgroundStep::Trail { job, is_stale }) => {
                job.wait().into_iter().for_each(|it| self.take_levels(it));
                if is_stale && !waits {
                    self.background = Some(self.trail());
                } else {
                    self.refresh();
                }
            }
            None => {}
        }
    }
}

impl BackgroundStep {
    fn is_ready(&mut self) -> bool {
        match self {
            Self::Edit(job) => job.is_ready(),
            Self::Travel(job, _) | Self::Trail { job, .. } => job.is_ready(),
        }
    }

    pub(super) fn is_trail(&self) -> bool {
        matches!(self, Self::Trail { .. })
    }
}
