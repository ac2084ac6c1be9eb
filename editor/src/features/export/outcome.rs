//! What came of an export, as the dialog shows it.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{Color32, Label, RichText, ScrollArea, Ui};

use super::build::{Report, Written};
use super::bundle::size_text;
use super::issue::{Issue, Remedy};
use crate::registry::Finding;
use crate::theme::{self, Icon};
use crate::widgets;

/// What the designer does about a report.
pub(super) enum Answer {
    Close,
    /// Goes back to the choices.
    Back,
    GoTo(Finding),
    Apply(Remedy),
    Run(PathBuf),
    ShowFolder(PathBuf),
}

/// Paths are shown from `home`, the game's folder.
pub(super) fn show(ui: &mut Ui, report: &Report, home: &Path) -> Option<Answer> {
    let folder = report.written.as_ref().map(|it| it.folder.display());
    match (folder, report.issues.len()) {
        (None, _) => line(ui, Icon::CircleX, theme::DANGER, "Nothing was exported."),
        (Some(folder), 0) => {
            let heading = format!("Exported to {folder}");
            line(ui, Icon::CircleCheck, theme::GOOD, &heading);
        }
        (Some(folder), _) => {
            let heading = format!("Exported to {folder}. Read this before you ship it:");
            ui.add(Label::new(RichText::new(heading).color(theme::WARNING)).wrap());
        }
    }
    let mut answer = None;
    ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
        let (errors, warnings): (Vec<_>, _) = report.issues.iter().partition(|it| it.is_error());
        for issue in errors.into_iter().chain(warnings) {
            answer = show_issue(ui, issue, home).or(answer.take());
        }
    });
    let mut buttons = vec![("Close", Answer::Close)];
    match &report.written {
        Some(written) => {
            files(ui, written);
            buttons.extend(written.program.clone().map(|it| ("Run", Answer::Run(it))));
            buttons.push(("Show Folder", Answer::ShowFolder(written.folder.clone())));
        }
        None => buttons.push(("Back", Answer::Back)),
    }
    let labels = Vec::from_iter(buttons.iter().map(|(label, _)| *label));
    let pressed = widgets::dialog_buttons(ui, &labels);
    pressed.map(|index| buttons.swap_remove(index).1).or(answer)
}

fn show_issue(ui: &mut Ui, issue: &Issue, home: &Path) -> Option<Answer> {
    let prefix = format!("{}{MAIN_SEPARATOR}", home.display());
    let message = issue.message().replace(&prefix, "");
    ui.separator();
    match issue.is_error() {
        true => line(ui, Icon::CircleAlert, theme::DANGER, &message),
        false => line(ui, Icon::TriangleAlert, theme::WARNING, &message),
    }
    let mut answer = None;
    ui.horizontal_wrapped(|ui| {
        if let Some(level) = &issue.level
            && ui.button("Go to the Level").clicked()
        {
            let (level, problem) = (level.clone(), issue.problem.clone());
            answer = Some(Answer::GoTo(Finding::new(level, problem)));
        }
        for remedy in &issue.remedies {
            if ui.button(label(remedy)).clicked() {
                answer = Some(Answer::Apply(remedy.clone()));
            }
        }
    });
    answer
}

fn label(remedy: &Remedy) -> &'static str {
    match remedy {
        Remedy::AddId(_) => "Add the Id",
        Remedy::AllowFolder(_) => "Allow the Folder",
        Remedy::CopyIn(_) => "Copy into the Game",
        Remedy::MarkAsArt(_) => "Mark the Class as Art",
        Remedy::ListLevel => "Add the Open Level",
        Remedy::ExportUnproven(_) => "Export Unproven",
        Remedy::ReplaceFiles => "Replace the Files",
        Remedy::UseOwnRuntime => "Use the Editor's Runtime",
        Remedy::BuildWebRuntime => "Build the Web Runtime",
        Remedy::NameProver => "Name the Program",
        Remedy::ExportDownload => "Export a Download",
    }
}

fn files(ui: &mut Ui, written: &Written) {
    ui.separator();
    for (name, size) in &written.files {
        let text = format!("{name}  ({})", size_text(*size));
        line(ui, Icon::File, theme::TEXT_DIM, &text);
    }
    ui.add_space(4.0);
    if let Some(advice) = &written.advice {
        widgets::note(ui, advice);
    }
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
