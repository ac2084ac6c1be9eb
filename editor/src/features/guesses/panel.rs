//! A row for each layer, class and property, with what it is taken for.

use std::mem::discriminant;

use egui::{Button, Color32, RichText, ScrollArea, Ui, vec2};
use jumpline_level::edit::Edit;
use jumpline_level::game_file::{GameEdit, GameFile, Rule};
use jumpline_level::level::{Certainty, Clue, Level, Reading, Role};

use super::Guesses;
use crate::classes::{kind_label, role_icon};
use crate::theme::{self, Icon, ROW_HEIGHT};
use crate::widgets::{self, Offer, icon_button, kind_offers, note};
use crate::workspace::Workspace;

const ABOUT: &str = "Point at a row to see it on the map, and click what it is taken for to change \
                     that. Your answers hold for every map of the game.";
/// The roles that are no kinds, each with its help.
const ROLES: [(Role, &str); 5] = [
    (Role::Solid, "Blocks from every side."),
    (Role::OneWay, "Blocks only from above."),
    (Role::Ladder, "Can be climbed."),
    (Role::Spawn, "Where the player starts."),
    (Role::None, "Is only art, or a note."),
];
const ANSWER_WIDTH: f32 = 132.0;

enum Line<'a> {
    Heading(&'static str),
    Row(&'a Reading),
}

/// What the designer has said in this frame.
enum Answer<'a> {
    Means(&'a Reading, String),
    Forget(usize),
    ConfirmAll,
}

pub(super) fn show(guesses: &mut Guesses, workspace: &mut Workspace, ui: &mut Ui) {
    let Guesses {
        survey,
        hovered,
        chosen,
        ..
    } = guesses;
    *hovered = None;
    let Some((level, survey)) = workspace.level().cloned().zip(survey.as_ref()) else {
        return;
    };
    let readings = &survey.readings;
    if readings.is_empty() && survey.job.is_none() {
        return widgets::empty(
            ui,
            Icon::CircleQuestionMark,
            "This level has nothing to settle.",
        );
    }
    let mut answer = header(ui, readings).then_some(Answer::ConfirmAll);
    ui.checkbox(
        &mut workspace.preferences.opens_guesses,
        "Show this when a map with guesses is opened",
    );
    let groups = readings.chunk_by(|a, b| discriminant(&a.clue) == discriminant(&b.clue));
    let lines = Vec::from_iter(groups.flat_map(|group| {
        std::iter::once(Line::Heading(heading(&group[0].clue))).chain(group.iter().map(Line::Row))
    }));
    let list = ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, ROW_HEIGHT, lines.len(), |ui, range| {
        for (index, line) in range.clone().zip(&lines[range]) {
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            let layout = egui::Layout::left_to_right(egui::Align::Center);
            let shown = ui.push_id(index, |ui| {
                ui.allocate_ui_with_layout(size, layout, |ui| {
                    ui.set_min_size(size);
                    match line {
                        Line::Heading(text) => _ = ui.label(RichText::new(*text).small().weak()),
                        Line::Row(reading) => {
                            answer = answer.take().or(row(ui, reading, &level, chosen))
                        }
                    }
                })
            });
            if let Line::Row(reading) = line
                && ui.rect_contains_pointer(
                    shown.response.rect.expand2(ui.spacing().item_spacing / 2.0),
                )
            {
                *hovered = Some(reading.clue.clone());
            }
        }
    });
    if let Some(answer) = answer {
        apply(workspace, answer, readings);
    }
}

/// Says how much is left to settle, and whether Confirm All was clicked.
fn header(ui: &mut Ui, readings: &[Reading]) -> bool {
    let guessed = readings
        .iter()
        .filter(|it| it.certainty == Certainty::Guessed);
    let (title, color) = match guessed.count() {
        0 => ("Nothing is guessed".into(), theme::GOOD),
        1 => ("1 guess to settle".into(), theme::WARNING),
        count => (format!("{count} guesses to settle"), theme::WARNING),
    };
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(16.0).color(color));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_possible = readings.iter().any(Reading::can_be_confirmed);
            ui.add_enabled(is_possible, Button::new("Confirm All"))
                .clicked()
        })
    });
    note(ui, ABOUT);
    row.inner.inner
}

fn heading(clue: &Clue) -> &'static str {
    match clue {
        Clue::Layer(_) => "LAYERS",
        Clue::Class(_) => "CLASSES",
        Clue::Name(_) => "NAMES OF OBJECTS",
        Clue::Property(..) => "PROPERTIES",
        Clue::Shapes(..) => "TILES WITH COLLISION SHAPES",
    }
}

/// What a control calls the clue: `class Key`.
fn subject(clue: &Clue) -> String {
    let sort = match clue {
        Clue::Layer(_) => "layer",
        Clue::Class(_) => "class",
        Clue::Name(_) => "name",
        Clue::Property(..) => "property",
        Clue::Shapes(..) => "shapes in",
    };
    format!("{sort} {clue}")
}

fn row<'a>(
    ui: &mut Ui,
    reading: &'a Reading,
    level: &Level,
    chosen: &mut Option<Clue>,
) -> Option<Answer<'a>> {
    ui.spacing_mut().item_spacing.x = 4.0;
    let (clue, subject) = (&reading.clue, subject(&reading.clue));
    let answer_width = ANSWER_WIDTH.min(ui.available_width() / 2.0);
    let room = vec2(
        ui.available_width() - answer_width - ROW_HEIGHT - 8.0,
        ROW_HEIGHT,
    );
    let (icon, color) = badge(reading.certainty);
    let name = Some(clue.to_string())
        .filter(|it| !it.is_empty())
        .unwrap_or("No name".into());
    let text = format!("{name}  ({})", reading.cells + reading.objects);
    let is_chosen = chosen.as_ref() == Some(clue);
    let label = ui.allocate_ui(room, |ui| {
        widgets::tinted_row(ui, icon, color, &text, is_chosen)
    });
    if label.inner.on_hover_text(explanation(reading)).clicked() {
        *chosen = (!is_chosen).then(|| clue.clone());
    }
    let button = ui.add_sized([answer_width, ROW_HEIGHT], meaning_button(reading));
    let button = button.accessible_name(format!("Meaning of {subject}"));
    let picked = widgets::pick(&button, || offers(level));
    let mut answer = picked.map(|meaning| Answer::Means(reading, meaning));
    if reading.certainty == Certainty::Guessed {
        if icon_button(ui, Icon::Check, &format!("Confirm {subject}")).clicked() {
            answer = Some(Answer::Means(reading, reading.meaning.clone()));
        }
    } else if let Some(index) = clue.rule_among(rules(level))
        && icon_button(ui, Icon::Undo2, &format!("Forget the answer for {subject}")).clicked()
    {
        answer = Some(Answer::Forget(index));
    }
    answer
}

fn badge(certainty: Certainty) -> (Icon, Color32) {
    match certainty {
        Certainty::Guessed => (Icon::CircleQuestionMark, theme::WARNING),
        Certainty::Unknown => (Icon::CircleDashed, theme::TEXT),
        Certainty::Settled => (Icon::CircleCheck, theme::GOOD),
        Certainty::Unused => (Icon::Minus, theme::TEXT_DIM),
    }
}

fn meaning_button(reading: &Reading) -> Button<'_> {
    let label = reading
        .meaning
        .parse()
        .map_or_else(|_| kind_label(&reading.meaning), role_label);
    let button = match reading.certainty {
        Certainty::Unknown => Button::new("Choose…"),
        Certainty::Unused => Button::new(RichText::new("Not needed").weak()),
        _ => {
            let icon = RichText::new(role_icon(reading.role).unicode());
            Button::new((icon.color(theme::role_color(reading.role)), label))
        }
    };
    button
        .right_text(Icon::ChevronDown.unicode().to_string())
        .truncate()
}

fn role_label(role: Role) -> String {
    match role {
        Role::None => "No role".into(),
        role => role.label().into(),
    }
}

fn explanation(reading: &Reading) -> String {
    let reason = reading.reason.as_ref().map_or("", |reason| reason.fact());
    match reading.certainty {
        Certainty::Guessed => format!("A guess: {reason}."),
        Certainty::Unknown => "This means nothing to Jumpline, so what has it does nothing.".into(),
        Certainty::Settled => format!("Settled: {reason}."),
        Certainty::Unused => "Something else already says what these are.".into(),
    }
}

fn offers(level: &Level) -> Vec<Offer<String>> {
    let roles = ROLES.map(|(role, help)| Offer {
        value: role.name().to_owned(),
        label: role_label(role),
        group: "Roles".into(),
        help: help.into(),
    });
    let is_kind = |offer: &Offer<String>| level.kinds().offered().any(|it| it.name == offer.value);
    roles
        .into_iter()
        .chain(kind_offers(level).into_iter().filter(is_kind))
        .collect()
}

fn rules(level: &Level) -> &[Rule] {
    level.game().map_or(&[], GameFile::rules)
}

fn apply(workspace: &mut Workspace, answer: Answer, readings: &[Reading]) {
    workspace.start_game();
    let Some(game) = workspace.level().and_then(Level::game).cloned() else {
        return;
    };
    let (label, edits) = match answer {
        Answer::Means(reading, meaning) => (
            format!("Settle {}", subject(&reading.clue)),
            reading.answer(&meaning, game.rules()),
        ),
        Answer::Forget(index) => ("Remove Rule".into(), vec![GameEdit::RemoveRule { index }]),
        Answer::ConfirmAll => (
            "Confirm Guesses".into(),
            Reading::confirm_all(readings, game.rules()),
        ),
    };
    let edits = edits.into_iter().map(|edit| Edit::new(game.path(), edit));
    workspace.edit(&label, edits.collect());
}
