//! The Timeline panel: transport buttons, the state at the playhead, and the plot to scrub.

mod axis;
mod plot;
mod readout;
mod tallies;
mod visits;

use egui::{Align, ComboBox, Layout, RichText, Ui, vec2};

use super::real_time::SPEEDS;
use super::transport::Transport;
use super::{Playtest, words};
use crate::ids::ActionId;
use crate::names::room_name;
use crate::theme::Icon;
use crate::widgets;
use crate::workspace::Workspace;

const READOUT_WIDTH: f32 = 200.0;

pub(super) fn show(playtest: &mut Playtest, workspace: &mut Workspace, ui: &mut Ui) {
    if playtest.playthrough().is_none() {
        let invitation =
            "Press F5 to play. Every playtest is recorded here, to rewind, edit and take over.";
        widgets::empty(ui, Icon::Activity, invitation);
        ui.vertical_centered(|ui| {
            if ui.button(ActionId::WATCH_CLEAR_RUN.label).clicked() {
                workspace.invoke(ActionId::WATCH_CLEAR_RUN);
            }
        });
        return;
    }
    ui.horizontal(|ui| buttons(playtest, workspace, ui));
    let height = ui.available_height();
    let sought = ui.horizontal_top(|ui| {
        let playthrough = playtest.playthrough_mut()?;
        if ui.available_width() > 2.0 * READOUT_WIDTH {
            ui.allocate_ui_with_layout(
                vec2(READOUT_WIDTH, height),
                Layout::top_down(Align::Min),
                |ui| {
                    ui.set_width(READOUT_WIDTH);
                    readout::show(playthrough, ui);
                },
            );
        }
        plot::show(playthrough, ui, vec2(ui.available_width(), height))
    });
    if let Some(tick) = sought.inner {
        playtest.seek(workspace, tick);
    }
}

fn buttons(playtest: &mut Playtest, workspace: &mut Workspace, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 2.0;
    widgets::action_button(ui, workspace, ActionId::GO_TO_FIRST_TICK);
    widgets::action_button(ui, workspace, ActionId::STEP_BACK);
    let (icon, label) = match playtest.transport {
        Transport::Playing | Transport::Watching | Transport::Ready => (Icon::Pause, "Pause"),
        Transport::Paused | Transport::Stopped => (Icon::Play, "Resume"),
    };
    if widgets::icon_button(ui, icon, label).clicked() {
        workspace.invoke(ActionId::PAUSE_OR_RESUME);
    }
    widgets::action_button(ui, workspace, ActionId::STEP_FORWARD);
    ui.spacing_mut().item_spacing.x = 6.0;
    let speed = playtest.real_time.speed();
    let choice = ComboBox::from_id_salt("speed")
        .width(56.0)
        .selected_text(format!("{speed}×"));
    ui.name_inputs("Speed", |ui| {
        choice.show_ui(ui, |ui| {
            for choice in SPEEDS {
                if ui
                    .selectable_label(choice == speed, format!("{choice}×"))
                    .clicked()
                {
                    playtest.real_time.set_speed(choice);
                }
            }
        })
    });
    let take_over = egui::Button::new(format!("{}  Take over", Icon::Gamepad2.unicode()));
    let take_over = ui.add_enabled(!playtest.is_playing(), take_over);
    if take_over
        .on_hover_text("Play on from this tick (F7)")
        .clicked()
    {
        workspace.invoke(ActionId::TAKE_OVER);
    }
    if let Some(playthrough) = playtest.playthrough() {
        let (now, all) = (playthrough.playhead(), playthrough.recording().ticks());
        ui.label(RichText::new(words::seconds(now)).monospace());
        ui.label(RichText::new(format!("tick {now} of {all}")).weak());
        let room = room_name(playthrough.stage().rooms(), playthrough.state().room());
        if let Some(room) = room {
            ui.label(format!("in {room:.24}"));
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        widgets::action_button(ui, workspace, ActionId::WATCH_CLEAR_RUN);
        widgets::action_button(ui, workspace, ActionId::LAY_COINS_ALONG_TRAIL);
        if playtest.has_won() && widgets::primary_button(ui, "Keep as clear run").clicked() {
            workspace.invoke(ActionId::KEEP_AS_CLEAR_RUN);
        }
    });
}
