//! The Flags panel: each flag, what the game says of it, and what uses it.

use egui::{Align2, FontId, Key, RichText, ScrollArea, TextEdit, Ui, vec2};
use jumpline_level::edit::Edit;
use jumpline_level::formula::Flag;
use jumpline_level::game_file::{GameEdit, Lasts};
use jumpline_level::level::{Level, User};

use super::wiring::{Net, Wiring, name_of};
use super::{Wires, rename};
use crate::names::in_room;
use crate::theme::{self, Icon};
use crate::widgets::{self, inputs};
use crate::workspace::{Tab, Workspace};

const LASTS: [(Lasts, &str); 3] = [
    (Lasts::Level, "The whole level"),
    (Lasts::Life, "Until a death"),
    (Lasts::Room, "Until a death or another room"),
];

#[derive(Default)]
pub(super) struct FlagsPanel {
    chosen: Option<Flag>,
    /// The name that is being typed for a flag.
    draft: Option<(Flag, String)>,
    /// Why the last name that was typed could not be had.
    refusal: Option<String>,
}

pub(super) fn show(wires: &mut Wires, workspace: &mut Workspace, ui: &mut Ui) {
    let Some(tab) = workspace.tab() else { return };
    let Wires { wiring, panel, .. } = wires;
    wiring.follow(tab);
    let level = tab.level().clone();
    let chosen = panel.chosen.as_ref().and_then(|flag| wiring.net(flag));
    let Some(net) = chosen.or(wiring.nets.first()) else {
        let invitation = "Flags connect things. Place a switch and a gate, or drag between two objects with the Wire tool (W).";
        return widgets::empty(ui, Icon::Flag, invitation);
    };
    panel.list(wiring, &net.flag, workspace, ui);
    ui.push_id(net.flag.id(), |ui| {
        widgets::section(ui, "Flag", |ui| {
            panel.name(&net.flag, workspace, ui);
            settings(&level, &net.flag, workspace, ui);
        });
        widgets::section(ui, "Uses", |ui| uses(wiring, net, workspace, ui));
    });
}

impl FlagsPanel {
    fn list(&mut self, wiring: &Wiring, chosen: &Flag, workspace: &Workspace, ui: &mut Ui) {
        let state = workspace
            .tab()
            .and_then(|tab| tab.shown_state.as_ref()?.platformer());
        let list = ScrollArea::vertical()
            .id_salt("flags")
            .max_height(ui.available_height() * 0.35);
        list.show_rows(ui, theme::ROW_HEIGHT, wiring.nets.len(), |ui, rows| {
            for Net {
                flag,
                setters,
                readers,
            } in &wiring.nets[rows]
            {
                let row = widgets::tinted_row(
                    ui,
                    Icon::Flag,
                    theme::flag_color(flag),
                    flag.name(),
                    flag == chosen,
                );
                let (note, color) = match state.map(|state| state.flag(flag)) {
                    Some(value) => (format!("= {value}"), theme::TEXT),
                    None => (
                        format!("{} set, {} read", setters.len(), readers.len()),
                        theme::TEXT_DIM,
                    ),
                };
                let at = row.rect.right_center() - vec2(12.0, 0.0);
                ui.painter().text(
                    at,
                    Align2::RIGHT_CENTER,
                    note,
                    FontId::proportional(12.0),
                    color,
                );
                if row.clicked() {
                    (self.chosen, self.refusal) = (Some(flag.clone()), None);
                }
            }
        });
    }

    fn name(&mut self, flag: &Flag, workspace: &mut Workspace, ui: &mut Ui) {
        let draft = self.draft.take().filter(|(of, _)| of == flag);
        let mut name = draft.map_or_else(|| flag.name().to_owned(), |(_, name)| name);
        let field = widgets::field(ui, "Flag name", |ui| {
            ui.add(TextEdit::singleline(&mut name).margin(vec2(6.0, 3.0)))
        });
        // Only the whole name is tried, since that may take a look at every level of the game.
        if field.has_focus() {
            self.draft = Some((flag.clone(), name));
        } else if name != flag.name() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            match rename::plan(workspace, flag, &name) {
                Ok(edits) => {
                    let label = format!("Rename flag {}", flag.name());
                    if workspace.edit(&label, edits).is_some() {
                        (self.chosen, self.refusal) = (Flag::parse(&name).ok(), None);
                    }
                }
                Err(reason) => self.refusal = Some(reason),
            }
        }
        if let Some(reason) = &self.refusal {
            ui.label(RichText::new(reason).color(theme::DANGER));
        }
    }
}

fn settings(level: &Level, flag: &Flag, workspace: &mut Workspace, ui: &mut Ui) {
    let Some(game) = level.game() else {
        let noun = workspace.tab().map_or("level", Tab::noun);
        return widgets::note(
            ui,
            &format!("This {noun} is in no game, so its flags start at 0."),
        );
    };
    let written = level.flag_tables().iter().find(|it| it.flag == *flag);
    let (mut start, mut lasts, mut show) = written
        .map(|it| (it.start, it.lasts, it.show))
        .unwrap_or_default();
    let changed = [
        inputs::labelled(ui, "Starts at", |ui| {
            inputs::number(ui, f64::from(start).into(), 0.0..=f64::from(u32::MAX), "")
        })
        .map(|value| start = value.round() as u32),
        inputs::labelled(ui, "Lasts", |ui| {
            let current = LASTS.iter().find(|it| it.0 == lasts);
            inputs::choice(ui, "lasts", current.map_or("", |(_, name)| name), LASTS)
        })
        .map(|value| lasts = value),
        inputs::labelled(ui, "In the HUD", |ui| inputs::flag(ui, show.into()))
            .map(|value| show = value),
    ];
    if let Some((widget, ())) = changed.into_iter().find_map(inputs::Changed::get) {
        let name = flag.name().to_owned();
        let edit = match (start, lasts, show) {
            (0, Lasts::Level, false) => GameEdit::RemoveFlag { flag: name },
            _ => GameEdit::SetFlag {
                flag: name,
                start,
                lasts,
                show,
            },
        };
        let label = format!("Change flag {}", flag.name());
        workspace.adjust(&widget, &label, vec![Edit::new(game.path(), edit)]);
    }
}

fn uses(wiring: &Wiring, net: &Net, workspace: &mut Workspace, ui: &mut Ui) {
    let setters = net.setters.iter().map(|&user| (user, Icon::LogOut, "sets"));
    let all = setters.chain(net.readers.iter().map(|&user| (user, Icon::LogIn, "reads")));
    let count = net.setters.len() + net.readers.len();
    if count == 0 {
        let noun = workspace.tab().map_or("level", Tab::noun);
        return widgets::note(ui, &format!("Nothing in this {noun} uses it."));
    }
    ScrollArea::vertical().show_rows(ui, theme::ROW_HEIGHT, count, |ui, rows| {
        for (end, icon, verb) in all.skip(rows.start).take(rows.len()) {
            let Some((tab, level)) = workspace
                .tab()
                .and_then(|it| Some((it, it.level_of(end.room)?)))
            else {
                return;
            };
            let key = match end.at {
                User::Object(key) => Some(key),
                User::Cells(..) => None,
            };
            let is_selected =
                end.room == tab.room_id() && key.is_some_and(|key| tab.selection.contains(key));
            let (name, room) = (name_of(level, end.at), in_room(tab.world(), end.room));
            if widgets::row(ui, icon, &format!("{name}{room} {verb} it"), is_selected).clicked() {
                workspace.enter_room(end.room);
                if let Some(tab) = workspace.tab_mut() {
                    tab.select_objects(key);
                    tab.look_at(wiring.place(tab, end).unwrap_or(tab.camera.center));
                }
            }
        }
    });
}
