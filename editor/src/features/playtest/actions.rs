//! The playtest's menu entries, shortcuts, panels and tool.

use egui::{Key, Modifiers};

use super::ruler::Ruler;
use super::transport::Transport;
use super::{Playtest, coins, timeline, tuning};
use crate::ids::{ActionId, PanelId, ToolId};
use crate::registry::{Action, Dock, Menu, Panel, Registrar};
use crate::theme::Icon;
use crate::tool::{ToolGroup, ToolInfo};
use crate::workspace::Workspace;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;

type Registry<'a, 'b> = &'a mut Registrar<'b, Playtest>;

pub(super) fn register(registry: Registry) {
    playing(registry);
    scrubbing(registry);
    recordings(registry);
    overlays(registry);
    registry.panel(Panel::new(
        PanelId::TIMELINE,
        Icon::Activity,
        Dock::Bottom,
        timeline::show,
    ));
    registry.panel(Panel::new(
        PanelId::TUNING,
        Icon::Gauge,
        Dock::Right,
        tuning::show,
    ));
    let ruler = ToolInfo {
        id: ToolId::RULER,
        icon: Icon::Ruler,
        key: Some((PLAIN, Key::Q)),
        group: ToolGroup::Measure,
        available: |_| true,
    };
    registry.tool(ruler, Ruler::default());
}

fn has_take(playtest: &Playtest, _: &Workspace) -> bool {
    playtest.take().is_some()
}

fn playing(registry: Registry) {
    registry.action(
        Action::new(
            ActionId::PLAY,
            Icon::Play,
            |playtest: &mut Playtest, workspace| playtest.play(workspace, None),
        )
        .menu(Menu::Play, 10)
        .shortcut(PLAIN, Key::F5),
    );
    registry.action(
        Action::new(
            ActionId::PLAY_FROM_POINTER,
            Icon::MousePointerClick,
            Playtest::play_from_pointer,
        )
        .menu(Menu::Play, 11)
        .shortcut(SHIFT, Key::F5),
    );
    registry.action(
        Action::new(
            ActionId::PAUSE_OR_RESUME,
            Icon::Pause,
            Playtest::pause_or_resume,
        )
        .menu(Menu::Play, 12)
        .shortcut(PLAIN, Key::F6)
        .enabled(has_take),
    );
    registry.action(
        Action::new(ActionId::TAKE_OVER, Icon::Gamepad2, Playtest::take_over)
            .menu(Menu::Play, 13)
            .shortcut(PLAIN, Key::F7)
            .enabled(|playtest, _| playtest.take().is_some() && !playtest.is_playing()),
    );
    registry.action(
        Action::new(ActionId::STOP, Icon::Square, Playtest::stop)
            .menu(Menu::Play, 14)
            .enabled(|playtest, _| playtest.transport != Transport::Stopped),
    );
}

fn scrubbing(registry: Registry) {
    registry.action(
        Action::new(
            ActionId::GO_TO_FIRST_TICK,
            Icon::SkipBack,
            |playtest: &mut Playtest, workspace| playtest.seek(workspace, 0),
        )
        .menu(Menu::Play, 20)
        .enabled(has_take),
    );
    for (id, icon, key, ticks) in [
        (ActionId::STEP_BACK, Icon::ChevronLeft, Key::Comma, -1),
        (ActionId::STEP_FORWARD, Icon::ChevronRight, Key::Period, 1),
    ] {
        let step = move |playtest: &mut Playtest, workspace: &mut Workspace| {
            playtest.step_by(workspace, ticks)
        };
        let action = Action::new(id, icon, step).menu(Menu::Play, 21);
        registry.action(action.shortcut(PLAIN, key).repeats().enabled(has_take));
    }
    for (id, icon, key, by) in [
        (ActionId::SLOWER, Icon::Snail, Key::OpenBracket, -1),
        (ActionId::FASTER, Icon::Rabbit, Key::CloseBracket, 1),
    ] {
        let shift = move |playtest: &mut Playtest, _: &mut Workspace| playtest.deck.shift_speed(by);
        let action = Action::new(id, icon, shift).menu(Menu::Play, 22);
        registry.action(action.shortcut(PLAIN, key).enabled(has_take));
    }
}

fn recordings(registry: Registry) {
    registry.action(
        Action::new(ActionId::LAY_COINS_ALONG_TRAIL, Icon::Coins, coins::lay)
            .menu(Menu::Play, 30)
            .shortcut(SHIFT, Key::C)
            .enabled(|playtest, _| {
                !playtest.is_playing()
                    && playtest
                        .state()
                        .is_some_and(|state| state.platformer().is_some())
            }),
    );
    registry.action(
        Action::new(
            ActionId::FORGET_RECORDING,
            Icon::Eraser,
            |playtest: &mut Playtest, workspace| {
                playtest.stop(workspace);
                playtest.takes.retain(|tab, _| Some(*tab) != playtest.tab);
            },
        )
        .menu(Menu::Play, 31)
        .enabled(has_take),
    );
    registry.action(
        Action::new(
            ActionId::KEEP_AS_CLEAR_RUN,
            Icon::Trophy,
            Playtest::keep_clear_run,
        )
        .menu(Menu::Play, 40)
        .shortcut(Modifiers::COMMAND, Key::K)
        .enabled(|playtest, _| playtest.has_won()),
    );
    registry.action(
        Action::new(
            ActionId::WATCH_CLEAR_RUN,
            Icon::Clapperboard,
            Playtest::watch_clear_run,
        )
        .menu(Menu::Play, 41)
        .shortcut(SHIFT, Key::F6),
    );
}

fn overlays(registry: Registry) {
    registry.action(
        Action::new(
            ActionId::JUMP_GUIDES,
            Icon::Spline,
            |playtest: &mut Playtest, _| playtest.guides.shows_arcs ^= true,
        )
        .menu(Menu::View, 32)
        .shortcut(PLAIN, Key::G)
        .checked(|playtest, _| playtest.guides.shows_arcs),
    );
    registry.action(
        Action::new(
            ActionId::PIN_JUMP_GUIDES,
            Icon::Pin,
            |playtest: &mut Playtest, workspace| {
                playtest.guides.toggle_pin(workspace);
            },
        )
        .menu(Menu::View, 32)
        .shortcut(PLAIN, Key::J)
        .checked(|playtest, _| playtest.guides.is_pinned()),
    );
    registry.action(
        Action::new(
            ActionId::CAMERA_FRAME,
            Icon::Scan,
            |playtest: &mut Playtest, _| playtest.guides.shows_frame ^= true,
        )
        .menu(Menu::View, 33)
        .shortcut(SHIFT, Key::G)
        .checked(|playtest, _| playtest.guides.shows_frame),
    );
    registry.action(
        Action::new(
            ActionId::TRAIL,
            Icon::Footprints,
            |playtest: &mut Playtest, _| playtest.shows_trail ^= true,
        )
        .menu(Menu::View, 34)
        .checked(|playtest, _| playtest.shows_trail),
    );
    registry.action(
        Action::new(
            ActionId::DEBUG_OVERLAY,
            Icon::Bug,
            |playtest: &mut Playtest, _| playtest.shows_debug ^= true,
        )
        .menu(Menu::View, 35)
        .shortcut(PLAIN, Key::F3)
        .checked(|playtest, _| playtest.shows_debug),
    );
}
