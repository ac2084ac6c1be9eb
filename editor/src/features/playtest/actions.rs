//! The playtest's menu entries, shortcuts, panels and tool.

use egui::{Key, Modifiers};

use super::ruler::Ruler;
use super::transport::Transport;
use super::{Playtest, coins, timeline, tuning};
use crate::feature::{Action, Dock, Menu, Panel, Registrar};
use crate::theme::Icon;
use crate::tool::{ToolGroup, ToolInfo};
use crate::workspace::Workspace;

pub(super) const PLAY: &str = "Play";
pub(super) const PAUSE: &str = "Pause or Resume";
pub(super) const STOP: &str = "Stop";
pub(super) const TAKE_OVER: &str = "Take Over";
pub(super) const REWIND: &str = "Go to First Tick";
pub(super) const STEP_BACK: &str = "Step Back";
pub(super) const STEP_FORWARD: &str = "Step Forward";
pub(super) const LAY_COINS: &str = "Lay Coins Along Trail";
pub(super) const KEEP: &str = "Keep as Clear Run";
pub(super) const WATCH: &str = "Watch Clear Run";

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;

type Registry<'a, 'b> = &'a mut Registrar<'b, Playtest>;

pub(super) fn register(registry: Registry) {
    playing(registry);
    scrubbing(registry);
    recordings(registry);
    overlays(registry);
    registry.panel(Panel::new(
        timeline::TITLE,
        Icon::Activity,
        Dock::Bottom,
        timeline::show,
    ));
    registry.panel(Panel::new("Tuning", Icon::Gauge, Dock::Right, tuning::show));
    let ruler = ToolInfo {
        name: Ruler::NAME,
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
        Action::new(PLAY, Icon::Play, |playtest: &mut Playtest, workspace| {
            playtest.play(workspace, None)
        })
        .menu(Menu::Play, 10)
        .shortcut(PLAIN, Key::F5),
    );
    registry.action(
        Action::new(
            "Play from Pointer",
            Icon::MousePointerClick,
            Playtest::play_from_pointer,
        )
        .menu(Menu::Play, 11)
        .shortcut(SHIFT, Key::F5),
    );
    registry.action(
        Action::new(PAUSE, Icon::Pause, Playtest::pause_or_resume)
            .menu(Menu::Play, 12)
            .shortcut(PLAIN, Key::F6)
            .enabled(has_take),
    );
    registry.action(
        Action::new(TAKE_OVER, Icon::Gamepad2, Playtest::take_over)
            .menu(Menu::Play, 13)
            .shortcut(PLAIN, Key::F7)
            .enabled(|playtest, _| playtest.take().is_some() && !playtest.is_playing()),
    );
    registry.action(
        Action::new(STOP, Icon::Square, Playtest::stop)
            .menu(Menu::Play, 14)
            .enabled(|playtest, _| playtest.transport != Transport::Stopped),
    );
}

fn scrubbing(registry: Registry) {
    registry.action(
        Action::new(
            REWIND,
            Icon::SkipBack,
            |playtest: &mut Playtest, workspace| playtest.seek(workspace, 0),
        )
        .menu(Menu::Play, 20)
        .enabled(has_take),
    );
    for (label, icon, key, ticks) in [
        (STEP_BACK, Icon::ChevronLeft, Key::Comma, -1),
        (STEP_FORWARD, Icon::ChevronRight, Key::Period, 1),
    ] {
        let step = move |playtest: &mut Playtest, workspace: &mut Workspace| {
            playtest.step_by(workspace, ticks)
        };
        let action = Action::new(label, icon, step).menu(Menu::Play, 21);
        registry.action(action.shortcut(PLAIN, key).repeats().enabled(has_take));
    }
    for (label, icon, key, by) in [
        ("Slower", Icon::Snail, Key::OpenBracket, -1),
        ("Faster", Icon::Rabbit, Key::CloseBracket, 1),
    ] {
        let shift = move |playtest: &mut Playtest, _: &mut Workspace| playtest.deck.shift_speed(by);
        let action = Action::new(label, icon, shift).menu(Menu::Play, 22);
        registry.action(action.shortcut(PLAIN, key).enabled(has_take));
    }
}

fn recordings(registry: Registry) {
    registry.action(
        Action::new(LAY_COINS, Icon::Coins, coins::lay)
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
            "Forget Recording",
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
        Action::new(KEEP, Icon::Trophy, Playtest::keep_clear_run)
            .menu(Menu::Play, 40)
            .shortcut(Modifiers::COMMAND, Key::K)
            .enabled(|playtest, _| playtest.has_won()),
    );
    registry.action(
        Action::new(WATCH, Icon::Clapperboard, Playtest::watch_clear_run)
            .menu(Menu::Play, 41)
            .shortcut(SHIFT, Key::F6),
    );
}

fn overlays(registry: Registry) {
    registry.action(
        Action::new("Jump Guides", Icon::Spline, |playtest: &mut Playtest, _| {
            playtest.guides.shows_arcs ^= true
        })
        .menu(Menu::View, 32)
        .shortcut(PLAIN, Key::G)
        .checked(|playtest, _| playtest.guides.shows_arcs),
    );
    registry.action(
        Action::new(
            "Pin Jump Guides",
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
        Action::new("Camera Frame", Icon::Scan, |playtest: &mut Playtest, _| {
            playtest.guides.shows_frame ^= true
        })
        .menu(Menu::View, 33)
        .shortcut(SHIFT, Key::G)
        .checked(|playtest, _| playtest.guides.shows_frame),
    );
    registry.action(
        Action::new("Trail", Icon::Footprints, |playtest: &mut Playtest, _| {
            playtest.shows_trail ^= true
        })
        .menu(Menu::View, 34)
        .checked(|playtest, _| playtest.shows_trail),
    );
    registry.action(
        Action::new("Debug Overlay", Icon::Bug, |playtest: &mut Playtest, _| {
            playtest.shows_debug ^= true
        })
        .menu(Menu::View, 35)
        .shortcut(PLAIN, Key::F3)
        .checked(|playtest, _| playtest.shows_debug),
    );
}
