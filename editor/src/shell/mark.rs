//! Says what else the mark `jumpline = 2` would change, before it is added.

use egui::Context;

use crate::widgets;
use crate::workspace::{MarkAnswer, Workspace};

pub(super) fn ask(ctx: &Context, workspace: &mut Workspace) {
    let Some(question) = workspace.mark_question() else {
        return;
    };
    let mut choices = vec![("Turn On", MarkAnswer::Add), ("Cancel", MarkAnswer::Cancel)];
    choices.extend((question.can_decline).then_some(("Keep It Off", MarkAnswer::Decline)));
    let pressed = widgets::dialog(ctx, "Turn on mechanics?", |ui| {
        if let Some(word) = &question.word {
            ui.label(format!("“{word}” works only with mechanics turned on."));
        }
        ui.label("These words would then mean Jumpline's own mechanics:");
        ui.add_space(4.0);
        ui.indent("levels", |ui| {
            for level in &question.affected {
                ui.strong(level);
            }
        });
        ui.add_space(4.0);
        widgets::note(
            ui,
            "Turn On writes jumpline = 2 in game.toml, or in a map that has no game.",
        );
        widgets::dialog_buttons(ui, &Vec::from_iter(choices.iter().map(|(label, _)| *label)))
    });
    match pressed {
        Some(Some(index)) => workspace.answer_mark(choices[index].1),
        Some(None) => {}
        None => workspace.answer_mark(MarkAnswer::Cancel),
    }
}
