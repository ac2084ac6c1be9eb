//! How a feature plugs into the editor.
//!
//! A feature is a struct that keeps its own state and sees, besides, only the [`Workspace`]. It
//! registers its actions, tools and panels once, and is called back through [`Feature`].

use std::any::Any;
use std::path::{Path, PathBuf};

use egui::{Context, Event, Response, Ui};
use jumpline_game::draw::Moment;
use jumpline_level::Problem;

use super::Registrar;
use crate::camera::Camera;
use crate::canvas::{Canvas, Pointer};
use crate::ids::ToolId;
use crate::tool::Command;
use crate::workspace::{Broadcast, Subject, TabId, Workspace};

pub(crate) trait Feature: Any {
    fn register(registry: &mut Registrar<'_, Self>)
    where
        Self: Sized;

    /// The editor has started, perhaps with a path on its command line.
    fn start(&mut self, _workspace: &mut Workspace, _path: Option<&Path>) {}

    /// Hears what any feature has passed to [`Workspace::broadcast`].
    fn receive(&mut self, _workspace: &mut Workspace, _message: &Broadcast) {}

    /// Carries out a command that the current tool had no use for.
    fn command(&mut self, _workspace: &mut Workspace, _command: Command) {}

    /// Takes events before earlier features, shortcuts and widgets see them. Not called while a
    /// text field, a menu or a dialog has the keyboard.
    fn raw_input(&mut self, _workspace: &mut Workspace, _events: &mut Vec<Event>) {}

    /// Runs before each frame is drawn, and also while the window is minimised.
    fn update(&mut self, _workspace: &mut Workspace) {}

    /// Esc was pressed with no gesture to cancel. Gives true if that ended something.
    fn escape(&mut self, _workspace: &mut Workspace) -> bool {
        false
    }

    /// Text was pasted on the canvas. Gives true if it was this feature's.
    fn paste(&mut self, _workspace: &mut Workspace, _text: &str) -> bool {
        false
    }

    /// If a press is on a handle of this feature's, gives the tool that takes that one gesture.
    fn handle_at(&self, _workspace: &Workspace, _pointer: &Pointer) -> Option<ToolId> {
        None
    }

    /// Shows the level at another moment, or through another camera.
    fn scene(&self, _workspace: &Workspace) -> Option<Scene> {
        None
    }

    /// In a world, draws below the current room.
    fn underlay(&mut self, _workspace: &Workspace, _canvas: &mut Canvas<'_>) {}

    /// Draws above the level's art, and below the selection and the tool.
    fn overlay(&mut self, _workspace: &Workspace, _canvas: &mut Canvas<'_>) {}

    /// Draws above every feature's overlay, and below the tool.
    fn top_overlay(&self, _workspace: &Workspace, _canvas: &Canvas<'_>) {}

    /// Answers a right click on the canvas, unless the tool wants it.
    fn canvas_menu(&mut self, _workspace: &mut Workspace, _canvas: &Response, _zoom: f64) {}

    /// A heading and a hint for the status bar, in place of the tool's.
    fn hint(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// Adds to the right end of the toolbar, from right to left.
    fn toolbar(&mut self, _workspace: &mut Workspace, _ui: &mut Ui) {}

    /// Adds to the right end of the status bar, from right to left.
    fn status(&mut self, _workspace: &mut Workspace, _ui: &mut Ui) {}

    /// Adds sections to the inspector.
    fn inspect(&mut self, _workspace: &mut Workspace, _subject: Subject, _ui: &mut Ui) {}

    /// Adds what it already knows to the Problems panel. Called every frame.
    fn problems(&self, _workspace: &Workspace, _found: &mut Vec<Finding>) {}

    /// Shows whichever of its dialogs are open.
    fn dialogs(&mut self, _workspace: &mut Workspace, _ctx: &Context) {}

    /// Forgets what it kept for a tab.
    fn tab_closed(&mut self, _tab: TabId) {}

    /// The editor is about to end.
    fn exit(&mut self, _workspace: &mut Workspace) {}
}

/// Every feature's state. Overlays are drawn, and hooks are called, in the order of adding.
#[derive(Default)]
pub(crate) struct FeatureSet(pub(super) Vec<Box<dyn Feature>>);

impl FeatureSet {
    pub(crate) fn all(&self) -> impl DoubleEndedIterator<Item = &dyn Feature> {
        self.0.iter().map(Box::as_ref)
    }

    pub(crate) fn all_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut dyn Feature> {
        self.0.iter_mut().map(Box::as_mut)
    }

    pub(crate) fn get<F: Any>(&self) -> &F {
        let found = self.all().find_map(|it| (it as &dyn Any).downcast_ref());
        found.expect("every feature is added when the editor starts")
    }

    pub(crate) fn get_mut<F: Any>(&mut self) -> &mut F {
        let found = self
            .all_mut()
            .find_map(|it| (it as &mut dyn Any).downcast_mut());
        found.expect("every feature is added when the editor starts")
    }

    /// Gives each feature its turn, and passes on what one has for another.
    pub(crate) fn update(&mut self, workspace: &mut Workspace) {
        self.deliver(workspace);
        self.all_mut().for_each(|feature| feature.update(workspace));
        self.deliver(workspace);
    }

    fn deliver(&mut self, workspace: &mut Workspace) {
        for message in workspace.take_broadcasts() {
            for feature in self.all_mut() {
                feature.receive(workspace, &message);
            }
        }
    }
}

/// What the canvas shows in place of the level as drawn.
#[derive(Clone, Default)]
pub(crate) struct Scene {
    /// Stands in for the tab's camera, which stays as it is. Tools work through it.
    pub(crate) camera: Option<Camera>,
    pub(crate) moment: Moment,
    /// Hides the grid and the markers.
    pub(crate) playing: bool,
}

/// A problem, and the level that has it.
#[derive(Clone, PartialEq)]
pub(crate) struct Finding {
    pub(crate) level: PathBuf,
    pub(crate) problem: Problem,
    /// Whether its feature answers [`Broadcast::WatchProblem`] by playing a run that shows it.
    pub(crate) has_route: bool,
}

impl Finding {
    pub(crate) fn new(level: impl Into<PathBuf>, problem: Problem) -> Self {
        Self {
            level: level.into(),
            problem,
            has_route: false,
        }
    }
}
