//! How a feature plugs into the editor.
//!
//! A feature is a struct that keeps its own state and sees, besides, only the [`Workspace`]. It
//! registers its actions, tools and panels once, and is called back through [`Feature`].

mod action;
mod registry;

use std::path::PathBuf;

use egui::{Context, Event, Ui};
use jumpline_game::draw::Moment;
use jumpline_level::Problem;

pub(crate) use action::Action;
pub(crate) use registry::{Lens, Panel, Parts, Registrar, Registry, Submenu};

use crate::canvas::{Camera, Canvas};
pub(crate) use crate::workspace::{Dock, Menu};
use crate::workspace::{Subject, TabId, Workspace};

pub(crate) trait Feature {
    fn register(registry: &mut Registrar<'_, Self>)
    where
        Self: Sized;

    /// Takes events before shortcuts and widgets see them. Not called while a text field, a menu
    /// or a dialog has the keyboard.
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

    /// Shows the level at another moment, or through another camera.
    fn scene(&self, _workspace: &Workspace) -> Option<Scene> {
        None
    }

    /// Draws above the level's art, and below the selection and the tool.
    fn overlay(&mut self, _workspace: &Workspace, _canvas: &mut Canvas<'_>) {}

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
}
