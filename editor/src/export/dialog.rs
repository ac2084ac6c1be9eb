//! The export dialog: the choices, the wait, and what came of it.

use std::path::{Path, PathBuf};

use egui::{Color32, Context, Label, RichText, ScrollArea, Ui};
use jumpline_level::Severity;

use super::build::{Report, Written};
use super::{Request, Target, size_text};
use crate::job::Job;
use crate::theme::{self, Icon};
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

pub(super) struct Dialog {
    game: PathBuf,
    target: Target,
    out: PathPicker,
    /// Empty for the runtime that is at hand.
    runtime: String,
    step: Step,
}

enum Step {
    Choosing,
    /// An export reads the disk, so it waits for what is open to get there.
    Saving,
    Working(Job<Report>),
    Done(Report),
}

impl Dialog {
    pub(super) fn new(game: &Path) -> Self {
        Self {
            game: game.to_owned(),
            target: Target::default(),
            out: PathPicker::new(Pick::Folder, &game.join("export")),
            runtime: String::new(),
            step: Step::Choosing,
        }
    }

    pub(super) fn is_for(&self, game: &Path) -> bool {
        self.game == game
    }

    /// Moves the export along, and returns whether it has just ended.
    pub(super) fn poll(&mut self, workspace: &mut Workspace) -> bool {
        match &mut self.step {
            Step::Saving if !has_unsaved(workspace) => {
                let runtime = Some(self.runtime.trim()).filter(|typed| !typed.is_empty());
                let request = Request {
                    game: self.game.clone(),
                    out: self.out.path(&workspace.host),
                    target: self.target,
                    runtime: runtime.map(|typed| workspace.host.start_dir.join(typed)),
                    is_strict: false,
                };
                self.step = Step::Working(Job::run(workspace.ctx(), move || request.run()));
            }
            Step::Working(job) => match job.poll() {
                Some(report) => {
                    self.step = Step::Done(report);
                    return true;
                }
                None if job.is_finished() => {
                    workspace.notices.error("The export stopped unexpectedly.");
                    self.step = Step::Choosing;
                }
                None => {}
            },
            _ => {}
        }
        false
    }

    /// Returns whether the dialog stays open. An export that has begun goes on without it.
    pub(super) fn show(&mut self, workspace: &mut Workspace, ctx: &Context) -> bool {
        let stays = widgets::dialog(ctx, "Export", |ui| match &self.step {
            Step::Choosing => self.choices(workspace, ui),
            Step::Saving => wait(ui, "Waiting for the changes to be saved…", "Cancel"),
            Step::Working(_) => wait(ui, "Checking and packing the game…", "Hide"),
            Step::Done(report) => outcome(ui, report),
        });
        let stays = stays.unwrap_or(false);
        if !stays && !matches!(self.step, Step::Working(_)) {
            self.step = Step::Choosing;
        }
        stays
    }

    fn choices(&mut self, workspace: &mut Workspace, ui: &mut Ui) -> bool {
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.target, Target::Desktop, "Download");
            ui.radio_value(&mut self.target, Target::Web, "Web page");
        });
        let (makes, runtime) = match self.target {
            Target::Desktop => (
                "One program that holds the whole game, with its licence notices, and a zip.",
                "This platform's, or another's jumpline-game",
            ),
            Target::Web => (
                "A page that plays the game in a browser, and a zip that is ready for itch.io.",
                "The web-runtime folder beside the editor",
            ),
        };
        widgets::note(ui, makes);
        self.out.show(ui, "Export into", &workspace.host);
        widgets::field(ui, "Runtime", |ui| {
            let field = egui::TextEdit::singleline(&mut self.runtime).hint_text(runtime);
            ui.add(field).accessible_name("Runtime")
        });
        let unsaved = has_unsaved(workspace);
        let start = if unsaved {
            "Save All and Export"
        } else {
            "Export Game"
        };
        let pressed = widgets::dialog_buttons(ui, &[start, "Cancel"]);
        if pressed == Some(0) {
            if unsaved {
                workspace.invoke("Save All");
            }
            self.step = Step::Saving;
            ui.ctx().request_repaint();
        }
        pressed != Some(1)
    }
}

/// A level that was never saved is in no game yet, and so does not count.
fn has_unsaved(workspace: &Workspace) -> bool {
    let mut modified = workspace.documents().modified();
    modified.any(|document| document.path().is_file())
}

fn wait(ui: &mut Ui, text: &str, button: &str) -> bool {
    ui.horizontal(|ui| {
        ui.spinner();
        ui.label(text);
    });
    widgets::dialog_buttons(ui, &[button]).is_none()
}

fn outcome(ui: &mut Ui, report: &Report) -> bool {
    let folder = report.written.as_ref().map(|it| it.folder.display());
    match (folder, report.problems.len()) {
        (None, _) => line(ui, Icon::CircleX, theme::DANGER, "Nothing was exported."),
        (Some(folder), 0) => line(
            ui,
            Icon::CircleCheck,
            theme::GOOD,
            &format!("Exported to {folder}"),
        ),
        (Some(folder), _) => {
            let heading = format!("Exported to {folder}. Read this before you ship it:");
            ui.add(Label::new(RichText::new(heading).color(theme::WARNING)).wrap());
        }
    }
    ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
        for problem in report.problems.iter().rev() {
            match problem.severity {
                Severity::Error => line(ui, Icon::CircleAlert, theme::DANGER, &problem.message),
                _ => line(ui, Icon::TriangleAlert, theme::WARNING, &problem.message),
            }
        }
    });
    if let Some(written) = &report.written {
        files(ui, written);
    }
    widgets::dialog_buttons(ui, &["Close"]).is_none()
}

fn files(ui: &mut Ui, written: &Written) {
    ui.separator();
    for (name, size) in &written.files {
        let text = format!("{name}  ({})", size_text(*size));
        line(ui, Icon::File, theme::TEXT_DIM, &text);
    }
    ui.add_space(4.0);
    widgets::note(ui, "To upload it to itch.io:");
    ui.horizontal_top(|ui| {
        if widgets::icon_button(ui, Icon::Copy, "Copy the command").clicked() {
            ui.ctx().copy_text(written.upload.clone());
        }
        ui.add(Label::new(RichText::new(&written.upload).monospace()).wrap());
    });
}

fn line(ui: &mut Ui, icon: Icon, tint: Color32, text: &str) {
    ui.horizontal_top(|ui| {
        ui.colored_label(tint, icon.unicode().to_string());
        ui.add(Label::new(text).wrap());
    });
}
