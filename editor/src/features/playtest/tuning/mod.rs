//! The Tuning panel: every key of the game or of one level, and what they add up to.

mod row;
mod scope;

use egui::{ComboBox, RichText, ScrollArea, Ui};
use jumpline_game::Stage;
use jumpline_game::analysis::Abilities;
use jumpline_game::tuning::{self, Key};
use jumpline_level::level::Mode;
use jumpline_physics::{Preset, Tuning};

use self::row::Rows;
use self::scope::TuningScope;
use super::{Playtest, words};
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::Workspace;

#[derive(Default)]
pub(super) struct TuningPanel {
    scope: TuningScope,
    /// The last tuning that was measured, and what it can do.
    measured: Option<(Tuning, Option<Abilities>)>,
}

pub(super) fn show(playtest: &mut Playtest, workspace: &mut Workspace, ui: &mut Ui) {
    let Some(stage) = workspace.stage().cloned() else {
        let cause = workspace
            .tab()
            .and_then(|tab| tab.stage_error())
            .map(ToString::to_string);
        let cause = cause.or_else(|| {
            workspace
                .world()
                .map(|_| "This room cannot be played. See Problems.".into())
        });
        return widgets::empty(ui, Icon::TriangleAlert, &cause.unwrap_or_default());
    };
    let panel = &mut playtest.tuning;
    let scope = panel.choose_scope(&stage, ui);
    let is_platformer = stage.level().mode() == Mode::Platformer;
    let mut rows = Rows {
        workspace,
        stage: &stage,
        scope,
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if is_platformer {
            preset(&mut rows, ui);
            widgets::section(ui, "Jump by height and time", |ui| rows.jump_shape(ui));
            widgets::section(ui, "Measured", |ui| panel.read_outs(&stage, ui));
        }
        let keys: Vec<&Key> = tuning::keys_in(stage.level().mode())
            .filter(|key| !row::SHAPE_KEYS.contains(&key.name))
            .collect();
        for group in keys.chunk_by(|a, b| a.group == b.group) {
            widgets::section(ui, group[0].group, |ui| {
                group.iter().for_each(|key| rows.key(key, ui))
            });
        }
    });
}

fn preset(rows: &mut Rows, ui: &mut Ui) {
    let (level, current) = (rows.stage.level(), rows.stage.settings().preset);
    let is_overruled = rows.scope == TuningScope::Game && TuningScope::Level.sets(level, "preset");
    ui.add_enabled_ui(!is_overruled, |ui| {
        widgets::field(ui, "Preset", |ui| {
            let choices = ComboBox::from_id_salt("preset").selected_text(current.name());
            let shown = choices.show_ui(ui, |ui| {
                let is_chosen = |preset: &Preset| {
                    ui.selectable_label(*preset == current, preset.name())
                        .clicked()
                };
                for preset in Preset::ALL.iter().copied().filter(is_chosen) {
                    let edit = rows
                        .scope
                        .write(level, "preset", Some(preset.name().into()));
                    rows.workspace
                        .edit("Change Preset", edit.into_iter().collect());
                }
            });
            shown.response.on_disabled_hover_text(rows.overruled())
        });
    });
}

impl TuningPanel {
    fn choose_scope(&mut self, stage: &Stage, ui: &mut Ui) -> TuningScope {
        let is_room = stage.level().is_room();
        if stage.level().game().is_none() {
            let note = match is_room {
                true => "This world is in no game, so each room's tuning is saved in its own map.",
                false => "This level is in no game, so its tuning is saved in its map.",
            };
            widgets::note(ui, note);
            return TuningScope::Level;
        }
        ui.columns(2, |columns| {
            let choices = [
                (TuningScope::Game, "Whole game"),
                (
                    TuningScope::Level,
                    if is_room { "This room" } else { "This level" },
                ),
            ];
            for (ui, (scope, label)) in columns.iter_mut().zip(choices) {
                ui.vertical_centered_justified(|ui| {
                    ui.selectable_value(&mut self.scope, scope, label)
                });
            }
        });
        self.scope
    }

    fn read_outs(&mut self, stage: &Stage, ui: &mut Ui) {
        let tuning = &stage.settings().movement;
        self.measured.take_if(|(measured, _)| measured != tuning);
        let (_, abilities) = self
            .measured
            .get_or_insert_with(|| (tuning.clone(), Abilities::of(tuning)));
        let Some(abilities) = abilities else {
            return widgets::note(ui, "A jump does not come down within ten seconds.");
        };
        let [across, down] = stage.level().tile_size();
        let read_outs = [
            (
                "Widest gap",
                words::length(abilities.widest_gap, across),
                "Cleared by one running jump, at the last moment",
            ),
            (
                "Highest ledge",
                words::length(abilities.highest_ledge, down),
                "Reached by one held jump",
            ),
            (
                "Tap height",
                words::length(abilities.tap_height, down),
                "The rise of the shortest jump",
            ),
            (
                "Air time",
                format!("{:.2} s", abilities.air_time),
                "A held jump on level ground",
            ),
        ];
        for (name, value, help) in read_outs {
            widgets::field(ui, name, |ui| {
                ui.label(RichText::new(value).color(theme::CYAN))
                    .on_hover_text(help)
            });
        }
    }
}
