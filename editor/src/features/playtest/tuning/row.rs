//! One key's row: its name, a slider and a number, and a way back to the default.

use egui::{Align, Label, Layout, Response, RichText, Slider, SliderClamping, Ui, vec2};
use jumpline_game::Stage;
use jumpline_game::tuning::{self, Key, Unit};
use jumpline_level::edit::Edit;
use jumpline_physics::Preset;

use super::scope::TuningScope;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::Workspace;

/// The keys that give a jump by its shape, and are shown and written as a pair.
pub(super) const SHAPE_KEYS: [&str; 2] = ["jump_height", "jump_time"];

pub(super) struct Rows<'a> {
    pub(super) workspace: &'a mut Workspace,
    pub(super) stage: &'a Stage,
    pub(super) scope: TuningScope,
}

/// How a key is presented.
struct Face {
    label: String,
    symbol: &'static str,
    /// The key's own units in one that is shown.
    scale: f64,
}

impl Rows<'_> {
    /// Why a value cannot be changed for the whole game from here.
    pub(super) fn overruled(&self) -> &'static str {
        match self.stage.level().is_room() {
            true => "This room has its own value. Choose This room to change it.",
            false => "This level has its own value. Choose This level to change it.",
        }
    }

    pub(super) fn key(&mut self, key: &Key, ui: &mut Ui) {
        // The long word does not fit the panel, and "start" pairs with "stop" and "turn".
        let mut label = key.name.replace("acceleration", "start").replace('_', " ");
        label[..1].make_ascii_uppercase();
        let face = Face {
            label,
            symbol: if key.unit == Unit::Degrees {
                "°"
            } else {
                key.unit.symbol()
            },
            scale: 1.0,
        };
        self.row(key, &face, Vec::new(), ui);
    }

    /// Changing either of the two writes both, so that the other stays as it is.
    pub(super) fn jump_shape(&mut self, ui: &mut Ui) {
        let [Some(height), Some(time)] = SHAPE_KEYS.map(tuning::key) else {
            return;
        };
        let tile = self.stage.level().tile_size()[1];
        let rows = [
            (height, time, "Jump height", "tiles", tile),
            (time, height, "Time to the top", "s", 1.0),
        ];
        for (key, other, label, symbol, scale) in rows {
            let kept = (self.stage.settings().value(other) * 1000.0).round() / 1000.0;
            let keep = self
                .scope
                .set(self.stage.level(), other, kept.clamp(other.min, other.max));
            self.row(
                key,
                &Face {
                    label: label.into(),
                    symbol,
                    scale,
                },
                keep,
                ui,
            );
        }
    }

    fn row(&mut self, key: &Key, face: &Face, mut edits: Vec<Edit>, ui: &mut Ui) {
        let (level, settings) = (self.stage.level(), self.stage.settings());
        let mut value = settings.value(key) / face.scale;
        let is_set = self.scope.sets(level, key.name);
        let is_free = !self.scope.is_overruled(settings.origin(key));
        let size = vec2(ui.available_width(), theme::ROW_HEIGHT);
        let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.push_id(key.name, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().interact_size.y = 17.0;
                // Room for the scroll bar, which floats.
                ui.add_space(8.0);
                let control =
                    ui.add_enabled_ui(is_free, |ui| self.control(key, face, &mut value, ui));
                let reset = format!("Reset {}", face.label);
                let is_reset =
                    is_set && widgets::icon_button(ui, Icon::RotateCcw, &reset).clicked();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let color = if is_set { theme::TEXT } else { theme::TEXT_DIM };
                    let label = Label::new(RichText::new(&face.label).color(color)).truncate();
                    ui.add(label.show_tooltip_when_elided(false))
                        .on_hover_ui(|ui| {
                            ui.monospace(key.name);
                            ui.label(key.help);
                        });
                });
                (is_reset, control.inner)
            })
        });
        let (is_reset, changed) = row.inner.inner;
        if is_reset {
            let removal = self.scope.write(level, key.name, None);
            self.workspace.edit(
                &format!("Reset {}", face.label),
                removal.into_iter().collect(),
            );
        } else if let Some(widget) = changed {
            let value = ((value * face.scale * 1000.0).round() / 1000.0).clamp(key.min, key.max);
            edits.extend(self.scope.set(level, key, value));
            self.workspace
                .adjust(&widget, &format!("Change {}", face.label), edits);
        }
    }

    /// Gives the widget that changed the value, if one did.
    fn control(&self, key: &Key, face: &Face, value: &mut f64, ui: &mut Ui) -> Option<Response> {
        if key.unit == Unit::Switch {
            let mut is_on = *value != 0.0;
            let switch = ui.checkbox(&mut is_on, "").accessible_name(&face.label);
            *value = f64::from(is_on);
            return Some(switch.on_disabled_hover_text(self.overruled())).filter(Response::changed);
        }
        if !key.choices().is_empty() {
            let buttons = key.choices().iter().rev().map(|&choice| {
                let button = ui.selectable_value(value, choice, format!(" {choice} "));
                button
                    .accessible_name(format!("{} {choice}", face.label))
                    .on_disabled_hover_text(self.overruled())
            });
            return Vec::from_iter(buttons).into_iter().find(Response::changed);
        }
        let (least, most) = (
            key.min / face.scale,
            self.comfortable_most(key) / face.scale,
        );
        let decimals = match key.unit {
            Unit::Count => 0,
            _ => (2.5 - (most - least).max(1e-3).log10())
                .clamp(0.0, 3.0)
                .round() as usize,
        };
        ui.spacing_mut().button_padding.x = 2.0;
        let size = vec2(68.0, theme::ROW_HEIGHT - 2.0);
        let number = widgets::styled_number(ui, value, size, |number| {
            number
                .range(least..=key.max / face.scale)
                .speed((most - least) / 300.0)
                .max_decimals(decimals)
                .custom_formatter(|value, _| widgets::tidy((value * 100.0).round() / 100.0))
                .suffix(format!(" {}", face.symbol).trim_end())
        });
        let number = number.accessible_name(&face.label);
        ui.spacing_mut().slider_width = (ui.available_width() * 0.34).clamp(30.0, 220.0);
        let slider = Slider::new(value, least..=most)
            .show_value(false)
            .clamping(SliderClamping::Never)
            .smart_aim(false)
            .max_decimals(decimals);
        let slider = ui
            .add(slider)
            .accessible_name(format!("{} slider", face.label));
        let widgets =
            [number, slider].map(|widget| widget.on_disabled_hover_text(self.overruled()));
        widgets.into_iter().find(Response::changed)
    }

    /// Where the slider ends. A key allows far more, which can still be typed.
    fn comfortable_most(&self, key: &Key) -> f64 {
        let tile = self.stage.level().tile_size()[1];
        let usual = key.default_in(Preset::Modern, tile);
        let most = match key.unit {
            Unit::Degrees => key.max,
            Unit::Count if key.name == "health" => 10.0,
            Unit::Count => (3.0 * usual).max(4.0),
            Unit::Seconds if key.name == SHAPE_KEYS[1] => 1.0,
            Unit::Seconds => (2.5 * usual).max(0.4),
            Unit::Ratio => (3.0 * usual).max(f64::from(usual > 0.2 || usual == 0.0)),
            _ if key.name == SHAPE_KEYS[0] => 8.0 * tile,
            _ => (3.0 * usual).max(tile),
        };
        most.clamp(key.min, key.max)
    }
}
