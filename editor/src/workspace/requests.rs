//! What any feature may ask to be done with files, at the start of the next frame.

use std::path::PathBuf;

use super::{TabId, Workspace};

#[derive(Default)]
pub(crate) struct Requests {
    open: Vec<PathBuf>,
    pub(crate) save: Option<Vec<PathBuf>>,
    /// Whether the last request to save is still being seen to.
    pub(crate) is_saving: bool,
    pub(crate) close: Option<TabId>,
    /// A place in a tab's history, the way to which begins with renaming a level.
    pub(crate) step: Option<(TabId, usize)>,
}

impl Workspace {
    /// Asks for a level or a game to be opened, as File > Open would.
    pub(crate) fn request_open(&mut self, path: impl Into<PathBuf>) {
        self.requests.open.push(path.into());
        self.ctx.request_repaint();
    }

    pub(crate) fn take_open_requests(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.requests.open)
    }

    /// Asks for just these open documents to be saved.
    pub(crate) fn request_save(&mut self, paths: Vec<PathBuf>) {
        (self.requests.save, self.requests.is_saving) = (Some(paths), true);
        self.ctx.request_repaint();
    }

    /// Whether a requested save has yet to end, fail or stop at a question.
    pub(crate) fn is_saving(&self) -> bool {
        self.requests.is_saving
    }

    /// Asks for a tab to be closed, as File > Close Level would, whichever tab is on show.
    pub(crate) fn request_close(&mut self, id: TabId) {
        self.requests.close = Some(id);
        self.ctx.request_repaint();
    }
}
