//! Files that are dropped on the window or picked, and what they are for.

mod dialog;
mod keys;
mod purpose;
mod scan;

use std::path::PathBuf;

use egui::{Context, Key, Modifiers};

use crate::ids::ActionId;
use crate::job::Job;
use crate::registry::{Action, Feature, Menu, Registrar};
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::{Broadcast, Workspace};
use dialog::Question;
use scan::Scan;

const TYPES: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "bmp", "webp", "aseprite", "ase", "tsx", "wav", "ogg", "ttf",
    "otf",
];

#[derive(Default)]
pub(crate) struct Intake {
    picker: Option<PathPicker>,
    /// Where the last files were picked.
    folder: Option<PathBuf>,
    /// All that has come, and has yet to be answered for.
    paths: Vec<PathBuf>,
    scanning: Option<Job<Scan>>,
    question: Option<Question>,
}

impl Intake {
    fn pick(&mut self, workspace: &mut Workspace) {
        let start = self.folder.as_ref().unwrap_or(&workspace.host.start_dir);
        self.picker = Some(PathPicker::new(Pick::Many(TYPES), start));
    }

    /// Files that are dropped together may come in several frames, so later ones join the earlier.
    fn take(&mut self, workspace: &mut Workspace, paths: &[PathBuf]) {
        if workspace.tab().is_none() {
            return (workspace.notices)
                .info("Open or make a game first, and then add files to it.");
        }
        self.paths.extend_from_slice(paths);
        let paths = self.paths.clone();
        self.scanning = Some(Job::stream(workspace.ctx(), move |worker| {
            worker.send(Scan::of(&paths, || worker.cancelled()));
        }));
    }

    fn show_picker(&mut self, workspace: &mut Workspace, ctx: &Context) {
        let Some(picker) = &mut self.picker else {
            return;
        };
        let pressed = widgets::dialog(ctx, "Choose Assets", |ui| {
            picker.show(ui, "Images, sounds and fonts", &workspace.host);
            widgets::note(
                ui,
                "Ctrl+click or Shift+click chooses several. With no file chosen, the whole folder is added.",
            );
            widgets::dialog_buttons(ui, &["Choose", "Cancel"])
        });
        let paths = picker.paths(&workspace.host);
        self.picker.take_if(|_| pressed != Some(None));
        if pressed == Some(Some(0)) {
            self.folder = paths.first().and_then(|it| Some(it.parent()?.to_owned()));
            self.take(workspace, &paths);
        }
    }
}

impl Feature for Intake {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.action(
            Action::new(ActionId::ADD_ASSETS, Self::pick)
                .menu(Menu::File, 29)
                .shortcut(Modifiers::COMMAND, Key::I),
        );
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        if let Broadcast::AddFiles(paths) = message {
            self.take(workspace, paths);
        }
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        self.show_picker(workspace, ctx);
        if let Some(job) = &mut self.scanning {
            let (scan, is_finished) = (job.poll(), job.is_finished());
            let is_waiting = |ui: &mut egui::Ui| {
                ui.horizontal(|ui| ui.spinner() | ui.label("Checking the files…"));
                widgets::dialog_buttons(ui, &["Cancel"]).is_none()
            };
            if scan.is_none()
                && !is_finished
                && widgets::dialog(ctx, "Reading Assets", is_waiting) == Some(true)
            {
                return;
            }
            self.scanning = None;
            self.question = scan.and_then(|scan| Question::about(scan, workspace));
        }
        self.question
            .take_if(|question| !question.show(workspace, ctx));
        if self.question.is_none() {
            self.paths.clear();
        }
    }
}
