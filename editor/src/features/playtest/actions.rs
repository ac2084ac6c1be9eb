//! The playtest's menu entries, shortcuts, panels and tool.

use egui::{Key, Modifiers};

use super::ruler::Ruler;
use super::start::{Offer, Start};
use super::transport::Transport;
use super::{Playtest, coins, timeline, tuning};
use crate::ids::{ActionId, PanelId, ToolId};
use crate::registry::{Action, Dock, Menu, Registrar};
use crate::tool::{ToolGroup, ToolInfo};
use crate::workspace::Workspace;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;

pub(super) fn register(registry: &mut Registrar<'_, Playtest>) {
    playing(registry);
    scrubbing(registry);
    recordings(registry);
    overlays(registry);
    registry.panel(PanelId::TIMELINE, Dock::Bottom, timeline::show);
    registry.panel(PanelId::TUNING, Dock::Right, tuning::show);
    let ruler = ToolInfo {
        id: ToolId::RULER,
        key: Some((PLAIN, Key::Q)),
        group: ToolGroup::Measure,
        available: |_| true,
    };
    registry.tool(ruler, Ruler::default());
}

fn has_playthrough(playtest: &Playtest, _: &Workspace) -> bool {
    playtest.playthrough().is_some()
}

fn playing(registry: &mut Registrar<'_, Playtest>) {
    registry.actions([
        Action::new(ActionId::PLAY, Playtest::play_here)
            .menu(Menu::Play, 10)
            .shortcut(PLAIN, Key::F5),
        Action::new(
            ActionId::PLAY_WORLD,
            |playtest: &mut Playtest, workspace| playtest.play(workspace, Start::Spawn),
        )
        .menu(Menu::Play, 10)
        .shortcut(Modifiers::COMMAND | SHIFT, Key::F5)
        .enabled(|_, workspace| workspace.world().is_some()),
        Action::new(ActionId::PLAY_FROM_POINTER, Playtest::play_from_pointer)
            .menu(Menu::Play, 11)
            .shortcut(SHIFT, Key::F5),
        Action::new(
            ActionId::HEAD_START,
            |playtest: &mut Playtest, workspace| {
                playtest.offer = workspace.whole_stage().map(Offer::of)
            },
        )
        .menu(Menu::Play, 11)
        .enabled(|playtest, workspace| !playtest.is_playing() && workspace.whole_stage().is_some()),
        Action::new(ActionId::PAUSE_OR_RESUME, Playtest::pause_or_resume)
            .menu(Menu::Play, 12)
            .shortcut(PLAIN, Key::F6)
            .enabled(has_playthrough),
        Action::new(ActionId::TAKE_OVER, Playtest::take_over)
            .menu(Menu::Play, 13)
            .shortcut(PLAIN, Key::F7)
            .enabled(|playtest, _| playtest.playthrough().is_some() && !playtest.is_playing()),
        Action::new(ActionId::STOP, Playtest::stop)
            .menu(Menu::Play, 14)
            .enabled(|playtest, _| playtest.transport != Transport::Stopped),
        Action::new(
            ActionId::MUSIC_IN_PLAYTESTS,
            |_: &mut Playtest, workspace| workspace.preferences.music ^= true,
        )
        .menu(Menu::Play, 15)
        .checked(|_, workspace| workspace.preferences.music),
        Action::new(ActionId::FILL_WINDOW, |_: &mut Playtest, workspace| {
            workspace.preferences.play_fills_window ^= true
        })
        .menu(Menu::Play, 15)
        .shortcut(SHIFT, Key::F4)
        .checked(|_, workspace| workspace.preferences.play_fills_window),
    ]);
}

fn scrubbing(registry: &mut Registrar<'_, Playtest>) {
    registry.action(
        Action::new(
            ActionId::GO_TO_FIRST_TICK,
            |playtest: &mut Playtest, workspace| playtest.seek(workspace, 0),
        )
        .menu(Menu::Play, 20)
        .enabled(has_playthrough),
    );
    for (id, key, ticks) in [
        (ActionId::STEP_BACK, Key::Comma, -1),
        (ActionId::STEP_FORWARD, Key::Period, 1),
    ] {
        let step = move |playtest: &mut Playtest, workspace: &mut Workspace| {
            playtest.step_by(workspace, ticks)
        };
        let action = Action::new(id, step).menu(Menu::Play, 21);
        registry.action(
            action
                .shortcut(PLAIN, key)
                .repeats()
                .enabled(has_playthrough),
        );
    }
    for (id, key, by) in [
        (ActionId::SLOWER, Key::OpenBracket, -1),
        (ActionId::FASTER, Key::CloseBracket, 1),
    ] {
        let shift =
            move |playtest: &mut Playtest, _: &mut Workspace| playtest.real_time.shift_speed(by);
        let action = Action::new(id, shift).menu(Menu::Play, 22);
        registry.action(action.shortcut(PLAIN, key).enabled(has_playthrough));
    }
}

fn recordings(registry: &mut Registrar<'_, Playtest>) {
    registry.actions([
        Action::new(ActionId::LAY_COINS_ALONG_TRAIL, coins::lay)
            .menu(Menu::Play, 30)
            .shortcut(SHIFT, Key::C)
            .enabled(|playtest, _| {
                !playtest.is_playing()
                    && playtest
                        .state()
                        .is_some_and(|state| state.platformer().is_some())
            }),
        Action::new(
            ActionId::FORGET_RECORDING,
            |playtest: &mut Playtest, workspace| {
                playtest.stop(workspace);
                playtest
                    .playthroughs
                    .retain(|tab, _| Some(*tab) != playtest.tab);
            },
        )
        .menu(Menu::Play, 31)
        .enabled(has_playthrough),
        Action::new(ActionId::KEEP_AS_CLEAR_RUN, Playtest::keep_clear_run)
            .menu(Menu::Play, 40)
            .shortcut(Modifiers::COMMAND, Key::K)
            .enabled(|playtest, _| playtest.has_won()),
        Action::new(ActionId::WATCH_CLEAR_RUN, Playtest::watch_clear_run)
            .menu(Menu::Play, 41)
            .shortcut(SHIFT, Key::F6),
    ]);
}

fn overlays(registry: &mut Registrar<'_, Playtest>) {
    registry.actions([
        Action::new(ActionId::JUMP_GUIDES, |playtest: &mut Playtest, _| {
            playtest.guides.shows_arcs ^= true
        })
        .menu(Menu::View, 32)
        .shortcut(PLAIN, Key::G)
        .checked(|playtest, _| playtest.guides.shows_arcs),
        Action::new(
            ActionId::PIN_JUMP_GUIDES,
            |playtest: &mut Playtest, workspace| {
                playtest.guides.toggle_pin(workspace);
            },
        )
        .menu(Menu::View, 32)
        .shortcut(PLAIN, Key::J)
        .checked(|playtest, _| playtest.guides.is_pinned()),
        Action::new(ActionId::CAMERA_FRAME, |playtest: &mut Playtest, _| {
            playtest.guides.shows_frame ^= true
        })
        .menu(Menu::View, 33)
        .shortcut(SHIFT, Key::G)
        .checked(|playtest, _| playtest.guides.shows_frame),
        Action::new(ActionId::TRAIL, |playtest: &mut Playtest, _| {
            playtest.shows_trail ^= true
        })
        .menu(Menu::View, 34)
        .checked(|playtest, _| playtest.shows_trail),
        Action::new(ActionId::PREVIEWS, |playtest: &mut Playtest, _| {
            playtest.shows_previews ^= true
        })
        .menu(Menu::View, 34)
        .checked(|playtest, _| playtest.shows_previews),
        Action::new(ActionId::DEBUG_OVERLAY, |playtest: &mut Playtest, _| {
            playtest.shows_debug ^= true
        })
        .menu(Menu::View, 35)
        .shortcut(PLAIN, Key::F3)
        .checked(|playtest, _| playtest.shows_debug),
    ]);
}
