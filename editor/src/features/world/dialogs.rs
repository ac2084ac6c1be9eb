//! Asking for a room's name, or for a map to add.

use egui::{Context, Label, RichText, Ui};
use jumpline_level::Error;
use jumpline_level::files::normalize;

use super::{Worlds, edits};
use crate::names::{fit_path, short_name};
use crate::theme;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::{Tab, Workspace};

pub(super) struct Dialog {
    question: Question,
    /// Why the last try failed.
    failure: Option<Error>,
}

enum Question {
    Name { name: String, wants_focus: bool },
    Map(Box<PathPicker>),
}

pub(super) fn ask_for_name(worlds: &mut Worlds, workspace: &mut Workspace) {
    let room = workspace.tab().and_then(Tab::room);
    worlds.dialog = room.map(|room| Dialog {
        question: Question::Name {
            name: short_name(&room.path),
            wants_focus: true,
        },
        failure: None,
    });
}

pub(super) fn ask_for_map(worlds: &mut Worlds, workspace: &mut Workspace) {
    let folder = workspace.tab().and_then(|tab| tab.path().parent());
    worlds.dialog = folder.map(|folder| Dialog {
        question: Question::Map(Box::new(PathPicker::new(Pick::Open(&["tmx"]), folder))),
        failure: None,
    });
}

impl Dialog {
    /// Gives false once it is closed.
    pub fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let (title, verb) = match self.question {
            Question::Name { .. } => ("Rename this room", "Rename"),
            Question::Map(_) => ("Add a map as a room", "Add"),
        };
        let pressed = widgets::dialog(ctx, title, |ui| {
            self.question.show(ui, workspace);
            if let Some(failure) = &self.failure {
                ui.add(Label::new(RichText::new(failure.to_string()).color(theme::DANGER)).wrap());
            }
            widgets::dialog_buttons(ui, &[verb, "Cancel"])
        });
        match pressed {
            Some(Some(0)) => {
                self.failure = self.question.answer(workspace).err();
                ctx.request_repaint();
                self.failure.is_some()
            }
            other => other == Some(None),
        }
    }
}

impl Question {
    fn show(&mut self, ui: &mut Ui, workspace: &Workspace) {
        match self {
            Self::Name { name, wants_focus } => {
                let field = widgets::field(ui, "Room name", |ui| ui.text_edit_singleline(name));
                if !ui.is_sizing_pass() && std::mem::take(wants_focus) {
                    widgets::start_typing(&field, name);
                }
                let note =
                    "Every door that leads here follows. The file gets its new name when you save.";
                widgets::note(ui, note);
            }
            Self::Map(picker) => _ = picker.show(ui, "A .tmx file", &workspace.host),
        }
    }

    fn answer(&mut self, workspace: &mut Workspace) -> Result<(), Error> {
        let (name, wants_focus) = match self {
            Self::Name { name, wants_focus } => (name, wants_focus),
            Self::Map(picker) => {
                return edits::add_existing(workspace, &normalize(&picker.path(&workspace.host)));
            }
        };
        // If this name is refused, the next can be typed at once.
        *wants_focus = true;
        let Some(from) = workspace.tab().and_then(Tab::room).map(|it| &it.path) else {
            return Ok(());
        };
        let to = fit_path(from.parent().unwrap_or(from), name, "tmx")?;
        let refusal = |cause| Err(Error::new(to.file_name().unwrap_or_default(), cause));
        if short_name(from) == short_name(&to) {
            Ok(())
        } else if name.contains('#') {
            refusal("a door cannot lead to a room that has # in its name")
        } else if workspace.documents().is_taken(&to) {
            refusal("there is a file of this name already, in some letter case")
        } else {
            edits::rename(workspace, &to)
        }
    }
}
