//! One step of the tour: the editor's own tools, worked on a small practice level.

use std::path::Path;
use std::sync::Arc;

use egui::Rect;
use egui::emath::easing::quadratic_in_out;
use jumpline_game::Run;
use jumpline_level::Error;
use jumpline_level::document::Map;
use jumpline_level::edit::{MapEdit, ObjectRef};
use jumpline_level::files::Disk;
use jumpline_level::game_file::{FILE_NAME, GameFile};
use jumpline_level::level::Level;

use crate::camera::Camera;
use crate::ids::{ActionId, ToolId};
use crate::workspace::{Broadcast, Playback, Tab, TabId, Workspace};

const MAP: &[u8] = include_bytes!("tour.tmx");
/// Two jumps, of which the first overshoots the platform until that is moved.
const RUN: &str = "26 right\n50 right jump\n8 right\n40 right jump\n45 right";
const TOP_OF_FIRST_JUMP: u32 = 58;
const PLATFORM: ObjectRef = ObjectRef::Id(1);
const PLATFORM_TRAVEL: f64 = 128.0;
/// The floor from the spawn to the edge of the pit.
const FLOOR: f64 = 384.0;
const RUN_UP: [f64; 2] = [176.0, 280.0];
/// In seconds: a moment to take in the level, and then the time that a movement takes.
const STILL: f64 = 1.5;
const MOVING: f64 = 2.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Jumps,
    Replay,
    Softlock,
}

impl Topic {
    pub(super) const ALL: [Self; 3] = [Self::Jumps, Self::Replay, Self::Softlock];
}

pub(super) struct Lesson {
    pub(super) topic: Topic,
    /// As it starts. Each lesson opens it afresh, so nothing done in one can spoil the next.
    level: Level,
    tab: TabId,
    began: f64,
    /// The canvas that the level was last fitted into.
    fitted: Rect,
    is_shown: bool,
}

/// The practice level, with the art of the copy of the sample game in `folder`.
pub(super) fn practice_level(folder: &Path) -> Result<Level, Error> {
    let game = GameFile::load(&Disk, &folder.join(FILE_NAME))?;
    let path = folder.join("levels").join("Tour.tmx");
    Level::new(Arc::new(Disk), &path, Map::parse(MAP, &path)?, Some(game))
}

impl Lesson {
    pub(super) fn open(level: Level, topic: Topic, workspace: &mut Workspace) -> Self {
        let tab = workspace.open(level.clone(), true);
        workspace.choose_tool(ToolId::SELECT);
        if topic == Topic::Replay {
            workspace.broadcast(Broadcast::WatchRun(Playback {
                run: Run::parse(RUN.as_bytes(), level.path()).expect("the run is well formed"),
                caption: None,
                pause_at: Some(TOP_OF_FIRST_JUMP),
            }));
        }
        Self {
            topic,
            level,
            tab,
            began: workspace.ctx().time(),
            fitted: Rect::NOTHING,
            is_shown: false,
        }
    }

    pub(super) fn turn_to(self, topic: Topic, workspace: &mut Workspace) -> Self {
        self.close(workspace);
        Self::open(self.level, topic, workspace)
    }

    /// False once the designer has closed the level, or has saved it as their own.
    pub(super) fn is_open(&self, workspace: &Workspace) -> bool {
        workspace.tab_by_id(self.tab).is_some_and(Tab::is_untitled)
    }

    /// Drops the practice level, and any edits to its game and its tilesets.
    pub(super) fn close(&self, workspace: &mut Workspace) {
        let Some(tab) = workspace.tab_by_id(self.tab).filter(|it| it.is_untitled()) else {
            return;
        };
        let edited = workspace.documents().modified().map(|it| it.path());
        let edited = Vec::from_iter(edited.filter(|it| tab.uses(it)).map(Path::to_owned));
        workspace.close(self.tab);
        for path in edited {
            if !workspace.tabs().iter().any(|tab| tab.uses(&path)) {
                workspace.change_documents(|open| open.close(&path));
            }
        }
    }

    /// Does this frame's part of showing the topic.
    pub(super) fn demonstrate(&mut self, workspace: &mut Workspace) {
        let canvas = workspace.layout.canvas;
        let Some(tab) = workspace.tab_mut().filter(|tab| tab.id() == self.tab) else {
            return;
        };
        if std::mem::replace(&mut self.fitted, canvas) != canvas {
            (tab.camera, tab.framed) = (Camera::fitting(tab.bounds(), canvas.size()), true);
        }
        if self.is_shown {
            return;
        }
        workspace.ctx().request_repaint();
        let moving_for = workspace.ctx().time() - self.began - STILL;
        let done = quadratic_in_out((moving_for / MOVING).clamp(0.0, 1.0) as f32).into();
        self.is_shown = match self.topic {
            Topic::Jumps => walk_guides(workspace, done),
            Topic::Replay => moving_for > 0.0 && slide_platform(workspace, done),
            Topic::Softlock => moving_for > 0.0 && play_softlock(workspace),
        };
    }
}

// Each of these says whether it has finished. `done` goes from 0 to 1.

fn walk_guides(workspace: &mut Workspace, done: f64) -> bool {
    let x = egui::lerp(RUN_UP[0]..=RUN_UP[1], done).round();
    workspace.broadcast(Broadcast::PinGuides([x, FLOOR]));
    done == 1.0
}

fn slide_platform(workspace: &mut Workspace, done: f64) -> bool {
    let is_pressed = workspace.ctx().input(|input| input.pointer.any_down());
    let has_step = workspace
        .tab()
        .is_some_and(|it| it.history().position() > 0);
    let is_taken_over = has_step || is_pressed && workspace.pointer().is_some();
    let slide = MapEdit::MoveObject {
        object: PLATFORM,
        dx: (PLATFORM_TRAVEL * done).round(),
        dy: 0.0,
    };
    if is_taken_over || workspace.preview_map("Move", [slide]).is_none() {
        return true;
    }
    if done == 1.0 {
        workspace.commit();
    }
    done == 1.0
}

/// Waits for the search to find it.
fn play_softlock(workspace: &mut Workspace) -> bool {
    let watch = workspace
        .actions
        .find(ActionId::WATCH_NEXT_SOFTLOCK_OR_SKIP);
    let watch = watch.filter(|it| it.enabled);
    watch.map(|it| workspace.invoke(it.id)).is_some()
}
