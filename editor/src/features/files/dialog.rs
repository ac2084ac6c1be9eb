//! The questions that opening and saving ask, one at a time.

use std::path::{Path, PathBuf};

use egui::{Context, Label, RichText, Ui};
use jumpline_level::Error;

use super::{LevelFiles, name_of};
use crate::theme::{self, Icon};
use crate::widgets::{self, PathPicker};
use crate::workspace::Workspace;

/// Whether a dialog has more to ask.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Stay,
    Close,
}

pub(super) trait Dialog {
    fn title(&self) -> &'static str;

    /// The file that it is about, if the same question may be open about several.
    fn subject(&self) -> Option<&Path> {
        None
    }

    /// Draws its contents, and acts on the answer. Esc closes it without one.
    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow;
}

pub(super) fn show_topmost(files: &mut LevelFiles, workspace: &mut Workspace, ctx: &Context) {
    let Some(mut dialog) = files.dialogs.pop() else {
        return;
    };
    let place = files.dialogs.len();
    match widgets::dialog(ctx, dialog.title(), |ui| dialog.show(files, workspace, ui)) {
        Some(Flow::Stay) => files.dialogs.insert(place.min(files.dialogs.len()), dialog),
        Some(Flow::Close) | None => ctx.request_repaint(),
    }
}

/// The last rows of a form: why its last try failed, and buttons to try and to cancel.
#[derive(Default)]
pub(super) struct Submit {
    failure: Option<String>,
}

impl Submit {
    /// For a form that comes back because what it started has failed.
    pub fn failed(error: &Error) -> Self {
        Self {
            failure: Some(error.to_string()),
        }
    }

    /// Runs `attempt` when `verb` is pressed. The form stays open if that fails.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        verb: &str,
        attempt: impl FnOnce() -> Result<(), Error>,
    ) -> Flow {
        if let Some(failure) = &self.failure {
            ui.add(Label::new(RichText::new(failure).color(theme::DANGER)).wrap());
        }
        match widgets::dialog_buttons(ui, &[verb, "Cancel"]) {
            Some(0) => {
                self.failure = attempt().err().map(|error| error.to_string());
                ui.ctx().request_repaint();
                self.failure.as_ref().map_or(Flow::Close, |_| Flow::Stay)
            }
            Some(_) => Flow::Close,
            None => Flow::Stay,
        }
    }
}

type PathAttempt = dyn Fn(&mut LevelFiles, &mut Workspace, &Path) -> Result<(), Error>;

/// A form that asks for the path of a file or a folder.
pub(super) struct PathDialog {
    pub title: &'static str,
    pub label: &'static str,
    pub note: Option<&'static str>,
    pub verb: &'static str,
    pub picker: PathPicker,
    pub submit: Submit,
    pub attempt: Box<PathAttempt>,
}

impl Dialog for PathDialog {
    fn title(&self) -> &'static str {
        self.title
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        let host = &workspace.host;
        self.picker.show(ui, self.label, host);
        self.note.inspect(|note| widgets::note(ui, note));
        let path = self.picker.path(host);
        let attempt = || (self.attempt)(files, workspace, &path);
        self.submit.show(ui, self.verb, attempt)
    }
}

pub(super) fn warning(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).color(theme::WARNING)).wrap());
}

/// Lists a few files, each with its folder.
pub(super) fn file_list(ui: &mut Ui, paths: &[PathBuf]) {
    const MOST: usize = 8;
    for path in paths.iter().take(MOST) {
        ui.horizontal(|ui| {
            ui.weak(Icon::File.unicode().to_string());
            ui.add(Label::new(name_of(path)).truncate());
            let folder = path.parent().unwrap_or(path).display().to_string();
            ui.add(Label::new(RichText::new(folder).small().weak()).truncate());
        });
    }
    if paths.len() > MOST {
        ui.weak(format!("and {} more", paths.len() - MOST));
    }
}
