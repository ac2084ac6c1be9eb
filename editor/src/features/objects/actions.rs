//! The Object menu, and the keys that act on the selection.

use egui::{Button, Key, Modifiers, Ui};
use jumpline_level::document::LayerKind;
use jumpline_level::edit::Stacking;
use jumpline_level::level::{Level, ResolvedObject};
use jumpline_level::vocabulary::PATH;

use super::{Objects, arrange, clipboard, pick};
use crate::ids::{ActionId, PanelId, ToolId};
use crate::object_edits::paths;
use crate::object_edits::{Transform, is_one_way, is_platform, move_to_layer, set_one_way};
use crate::registry::{Action, Menu, Registrar};
use crate::shell;
use crate::workspace::Workspace;

/// What a right click on the canvas offers.
const CONTEXT_MENU: &[&[ActionId]] = &[
    &[
        ActionId::CUT,
        ActionId::COPY,
        ActionId::PASTE,
        ActionId::DUPLICATE,
        ActionId::DELETE,
    ],
    &[
        ActionId::TOGGLE_ONE_WAY,
        ActionId::ADD_PATH,
        ActionId::REMOVE_PATH,
        ActionId::PAINT_SOLIDS,
    ],
    &[ActionId::BRING_TO_FRONT, ActionId::SEND_TO_BACK],
    &[ActionId::SAVE_TO_PALETTE, ActionId::MAKE_A_KIND],
];

const MOVE_TO_LAYER: &str = "Move to Layer";

/// Each alignment: its id,  its axis, and how far across the selection its line is.
const ALIGNMENTS: [(ActionId, usize, f64); 6] = [
    (ActionId::ALIGN_LEFT, 0, 0.0),
    (ActionId::ALIGN_CENTRES, 0, 0.5),
    (ActionId::ALIGN_RIGHT, 0, 1.0),
    (ActionId::ALIGN_TOP, 1, 0.0),
    (ActionId::ALIGN_MIDDLES, 1, 0.5),
    (ActionId::ALIGN_BOTTOM, 1, 1.0),
];

const DISTRIBUTIONS: [ActionId; 2] = [
    ActionId::DISTRIBUTE_HORIZONTALLY,
    ActionId::DISTRIBUTE_VERTICALLY,
];

pub(super) fn register(registry: &mut Registrar<'_, Objects>) {
    let actions = general()
        .into_iter()
        .chain(stacking())
        .chain(aligning())
        .chain(scaling())
        .chain(nudging());
    registry.actions(actions);
    registry.submenu(MOVE_TO_LAYER, Menu::Object, 21, |_, workspace, ui| {
        layer_menu(ui, workspace)
    });
    let show_list = |_: &mut Objects, workspace: &mut Workspace| {
        workspace.layout.reveal(PanelId::OBJECT_LIST);
    };
    registry.action(Action::new(ActionId::SHOW_OBJECT_LIST, show_list).menu(Menu::Object, 60));
}

pub(super) fn context_menu(ui: &mut Ui, workspace: &mut Workspace) {
    shell::menu_entries(ui, workspace, CONTEXT_MENU);
    ui.separator();
    ui.add_enabled_ui(workspace.has_selection(), |ui| {
        ui.menu_button(MOVE_TO_LAYER, |ui| layer_menu(ui, workspace))
    });
}

fn layer_menu(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(level) = workspace.level().cloned() else {
        return;
    };
    let layers = level.layers().iter().rev();
    let layers = layers.filter(|it| matches!(it.source().kind, LayerKind::Objects(_)));
    let layers = layers.map(|it| (Some(it.key), &*it.source().name, it.locked));
    for (key, name, is_locked) in layers.chain([(None, "A New Layer", false)]) {
        let entry = ui.add_enabled(workspace.has_selection() && !is_locked, Button::new(name));
        if entry.accessible_name(format!("Move to {name}")).clicked() {
            move_to_layer(workspace, key);
        }
    }
}

fn scaling() -> [Action<Objects>; 3] {
    const STEP: f64 = 1.25;
    let by = |id: ActionId, factor, key| {
        on_selection(id, move |workspace| {
            Transform::Scale(factor).apply(workspace, id.label)
        })
        .menu(Menu::Object, 25)
        .shortcut(Modifiers::ALT, key)
    };
    [
        by(ActionId::ENLARGE, STEP, Key::ArrowUp),
        by(ActionId::SHRINK, 1.0 / STEP, Key::ArrowDown),
        on_selection(ActionId::RESET_PICTURE, arrange::reset_pictures)
            .menu(Menu::Object, 26)
            .enabled(|_, workspace| any_selected(workspace, |_, object| object.tile.is_some())),
    ]
}

fn on_selection(id: ActionId, run: impl Fn(&mut Workspace) + 'static) -> Action<Objects> {
    Action::new(id, move |_, workspace| run(workspace))
        .enabled(|_, workspace| workspace.has_selection())
}

/// This is asked in every frame, so a large selection gets the benefit of the doubt.
fn any_selected(workspace: &Workspace, test: fn(&Level, &ResolvedObject) -> bool) -> bool {
    workspace.tab().is_some_and(|tab| {
        tab.selection.len() > 256 || tab.selected().any(|object| test(tab.level(), object))
    })
}

fn general() -> [Action<Objects>; 7] {
    let duplicate = |objects: &mut Objects, workspace: &mut Workspace| {
        if !workspace.has_selection() {
            return workspace.invoke(ActionId::DUPLICATE_ROOM);
        }
        objects.last_duplicate = clipboard::duplicate(workspace, objects.last_duplicate.take());
    };
    let toggle_one_way = |workspace: &mut Workspace| {
        let one_way = workspace.tab().is_some_and(is_one_way);
        set_one_way(workspace, !one_way);
    };
    [
        Action::new(ActionId::DUPLICATE, duplicate)
            .menu(Menu::Edit, 23)
            .shortcut(Modifiers::COMMAND, Key::D)
            .enabled(|_, workspace| workspace.has_selection() || workspace.tool() == ToolId::ROOMS),
        on_selection(ActionId::SELECT_NOTHING, |workspace| workspace.select([]))
            .menu(Menu::Edit, 31)
            .shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::A),
        Action::new(ActionId::SELECT_BELOW, |_, workspace| {
            pick::select_below(workspace)
        })
        .menu(Menu::Edit, 32)
        .shortcut(Modifiers::SHIFT, Key::S),
        on_selection(ActionId::TOGGLE_ONE_WAY, toggle_one_way)
            .menu(Menu::Object, 10)
            .shortcut(Modifiers::NONE, Key::O)
            .enabled(|_, workspace| any_selected(workspace, |_, object| is_platform(object))),
        on_selection(ActionId::ADD_PATH, paths::give_paths)
            .menu(Menu::Object, 11)
            .enabled(|_, workspace| {
                any_selected(workspace, |level, object| {
                    paths::can_move(object) && paths::path_of(level, object).is_none()
                })
            }),
        on_selection(ActionId::REMOVE_PATH, paths::remove_paths)
            .menu(Menu::Object, 12)
            .enabled(|_, workspace| {
                any_selected(workspace, |_, object| object.property(PATH.name).is_some())
            }),
        Action::new(
            ActionId::SAVE_TO_PALETTE,
            |objects: &mut Objects, workspace| objects.palette.saved.begin(workspace),
        )
        .menu(Menu::Object, 50)
        .enabled(|_, workspace| workspace.has_selection()),
    ]
}

fn stacking() -> [Action<Objects>; 4] {
    [
        (ActionId::BRING_TO_FRONT, Key::Home, Stacking::Front),
        (ActionId::BRING_FORWARD, Key::PageUp, Stacking::Forward),
        (ActionId::SEND_BACKWARD, Key::PageDown, Stacking::Backward),
        (ActionId::SEND_TO_BACK, Key::End, Stacking::Back),
    ]
    .map(|(id, key, to)| {
        on_selection(id, move |workspace| arrange::restack(workspace, to))
            .menu(Menu::Object, 20)
            .shortcut(Modifiers::NONE, key)
    })
}

fn aligning() -> impl Iterator<Item = Action<Objects>> {
    fn count(workspace: &Workspace) -> usize {
        workspace.tab().map_or(0, |tab| tab.selection.len())
    }
    let align = ALIGNMENTS.map(|(id, axis, share)| {
        on_selection(id, move |workspace| arrange::align(workspace, axis, share))
            .menu(Menu::Object, 30)
            .enabled(|_, workspace| count(workspace) >= 2)
    });
    let distribute = DISTRIBUTIONS.into_iter().enumerate().map(|(axis, id)| {
        on_selection(id, move |workspace| arrange::distribute(workspace, axis))
            .menu(Menu::Object, 40)
            .enabled(|_, workspace| count(workspace) >= 3)
    });
    align.into_iter().chain(distribute)
}

fn nudging() -> impl Iterator<Item = Action<Objects>> {
    let directions = [
        (
            [ActionId::NUDGE_LEFT, ActionId::NUDGE_LEFT_A_TILE],
            Key::ArrowLeft,
            [-1.0, 0.0],
        ),
        (
            [ActionId::NUDGE_RIGHT, ActionId::NUDGE_RIGHT_A_TILE],
            Key::ArrowRight,
            [1.0, 0.0],
        ),
        (
            [ActionId::NUDGE_UP, ActionId::NUDGE_UP_A_TILE],
            Key::ArrowUp,
            [0.0, -1.0],
        ),
        (
            [ActionId::NUDGE_DOWN, ActionId::NUDGE_DOWN_A_TILE],
            Key::ArrowDown,
            [0.0, 1.0],
        ),
    ];
    directions
        .into_iter()
        .flat_map(|([by_pixel, by_tile], key, direction)| {
            [(by_pixel, Modifiers::NONE), (by_tile, Modifiers::SHIFT)].map(|(id, modifiers)| {
                on_selection(id, move |workspace| {
                    arrange::nudge(workspace, key, direction, modifiers.shift);
                })
                .shortcut(modifiers, key)
                .repeats()
            })
        })
}
