//! What any feature may ask of the others.

use std::path::PathBuf;

use jumpline_game::Run;
use jumpline_level::Problem;

use super::{TabId, Workspace};
use crate::Point;

/// A message from one feature to whichever others care.
pub(crate) enum Broadcast {
    /// Open this level or game.
    Open(PathBuf),
    /// Play this run back on the canvas.
    WatchRun(Playback),
    /// This problem of the level in front was clicked.
    ShowProblem(Problem),
    /// Play the route that shows this problem of the level in front.
    WatchProblem(Problem),
    /// Keep this run as the current level's clear run.
    KeepRun(Run),
    /// Show this kind, to be edited.
    EditKind(String),
    /// These files or folders were dropped, and are neither levels nor games.
    AddFiles(Vec<PathBuf>),
    /// Put these checked files to use. They may be from outside the game.
    UseArt(ArtUse, Vec<PathBuf>),
    /// Make a sprite of these files, which may be from outside the game.
    MakeSprite(Vec<PathBuf>),
    /// Show the sprite of this kind, or else the player's, to be edited.
    EditSprite(Option<String>),
    /// These images and other files that levels use have changed on disk.
    FilesChanged(Vec<PathBuf>),
    /// A clear run was kept or put back.
    ClearRunChanged,
    /// Pin the jump guides of the floor at this point of the current level.
    PinGuides(Point),
    /// The editor was started with nothing to open, by somebody who has no files yet.
    Newcomer,
    /// Make a scratch copy of the sample game, and answer with [`Self::SampleCopied`].
    CopySample,
    /// The copy is in this folder.
    SampleCopied(PathBuf),
}

/// What images can become in a level.
#[derive(Clone, Copy)]
pub(crate) enum ArtUse {
    Tilesets,
    Props,
    Backdrops,
}

/// A run from the spawn, to be put on the timeline.
pub(crate) struct Playback {
    pub(crate) run: Run,
    /// What it shows.
    pub(crate) caption: Option<String>,
    /// With none, it plays from the start.
    pub(crate) pause_at: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Requests {
    broadcasts: Vec<Broadcast>,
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
        self.broadcast(Broadcast::Open(path.into()));
    }

    /// Passes a message to every feature, just before or after their next update.
    pub(crate) fn broadcast(&mut self, message: Broadcast) {
        self.requests.broadcasts.push(message);
        self.ctx.request_repaint();
    }

    pub(crate) fn take_broadcasts(&mut self) -> Vec<Broadcast> {
        std::mem::take(&mut self.requests.broadcasts)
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
