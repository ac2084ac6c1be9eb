//! The Object menu, and the keys that act on the selection.

use egui::{Key, Modifiers};
use jumpline_level::edit::Stacking;
use jumpline_level::level::{Level, ResolvedObject};
use jumpline_level::vocabulary::PATH;

use super::{Objects, arrange, clipboard, has_selection, one_way, paths, pick};
use crate::feature::{Action, Menu, Registrar};
use crate::theme::Icon;
use crate::workspace::Workspace;

/// What a right click on the canvas offers.
pub(crate) const CONTEXT_MENU: &[&[&str]] = &[
    &["Cut", "Copy", "Paste", "Duplicate", "Delete"],
    &["Toggle One-way", "Add Path", "Remove Path"],
    &["Bring to Front", "Send to Back"],
    &["Save to Palette"],
];

/// Each alignment: its label, its icon, its axis, and how far across the selection its line is.
const ALIGNMENTS: [(&str, Icon, usize, f64); 6] = [
    ("Align Left", Icon::AlignStartVertical, 0, 0.0),
    ("Align Centres", Icon::AlignCenterVertical, 0, 0.5),
    ("Align Right", Icon::AlignEndVertical, 0, 1.0),
    ("Align Top", Icon::AlignStartHorizontal, 1, 0.0),
    ("Align Middles", Icon::AlignCenterHorizontal, 1, 0.5),
    ("Align Bottom", Icon::AlignEndHorizontal, 1, 1.0),
];

const DISTRIBUTIONS: [(&str, Icon); 2] = [
    (
        "Distribute Horizontally",
        Icon::AlignHorizontalDistributeCenter,
    ),
    ("Distribute Vertically", Icon::AlignVerticalDistributeCenter),
];

/// The labels of the actions that arrange several objects.
pub(crate) fn arranging() -> impl Iterator<Item = &'static str> {
    ALIGNMENTS
        .map(|(label, ..)| label)
        .into_iter()
        .chain(DISTRIBUTIONS.map(|(label, _)| label))
}

pub(super) fn register(registry: &mut Registrar<'_, Objects>) {
    let actions = general()
        .into_iter()
        .chain(stacking())
        .chain(aligning())
        .chain(nudging());
    actions.for_each(|action| registry.action(action));
}

fn on_selection(
    label: &'static str,
    icon: Icon,
    run: impl Fn(&mut Workspace) + 'static,
) -> Action<Objects> {
    Action::new(label, icon, move |_, workspace| run(workspace))
        .enabled(|_, workspace| has_selection(workspace))
}

/// This is asked in every frame, so a large selection gets the benefit of the doubt.
fn any_selected(workspace: &Workspace, test: fn(&Level, &ResolvedObject) -> bool) -> bool {
    workspace.tab().is_some_and(|tab| {
        tab.selection.len() > 256 || tab.selected().any(|object| test(tab.level(), object))
    })
}

fn general() -> [Action<Objects>; 7] {
    let duplicate = |objects: &mut Objects, workspace: &mut Workspace| {
        objects.last_duplicate = clipboard::duplicate(workspace, objects.last_duplicate.take());
    };
    let toggle_one_way = |workspace: &mut Workspace| {
        let one_way = workspace.tab().is_some_and(one_way::is_one_way);
        one_way::set_one_way(workspace, !one_way);
    };
    [
        Action::new("Duplicate", Icon::CopyPlus, duplicate)
            .menu(Menu::Edit, 23)
            .shortcut(Modifiers::COMMAND, Key::D)
            .enabled(|_, workspace| has_selection(workspace)),
        on_selection("Select Nothing", Icon::SquareX, |workspace| {
            super::select(workspace, [])
        })
        .menu(Menu::Edit, 31)
        .shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::A),
        Action::new("Select Below", Icon::Layers, |_, workspace| {
            pick::select_below(workspace)
        })
        .menu(Menu::Edit, 32)
        .shortcut(Modifiers::SHIFT, Key::S),
        on_selection("Toggle One-way", Icon::ArrowUpFromLine, toggle_one_way)
            .menu(Menu::Object, 10)
            .shortcut(Modifiers::NONE, Key::O)
            .enabled(|_, workspace| {
                any_selected(workspace, |_, object| one_way::is_platform(object))
            }),
        on_selection("Add Path", Icon::Spline, paths::give_paths)
            .menu(Menu::Object, 11)
            .enabled(|_, workspace| {
                any_selected(workspace, |level, object| {
                    paths::can_move(object) && paths::path_of(level, object).is_none()
                })
            }),
        on_selection("Remove Path", Icon::Unlink, paths::remove_paths)
            .menu(Menu::Object, 12)
            .enabled(|_, workspace| {
                any_selected(workspace, |_, object| object.property(PATH.name).is_some())
            }),
        Action::new(
            "Save to Palette",
            Icon::BookmarkPlus,
            |objects: &mut Objects, workspace| objects.palette.saved.begin(workspace),
        )
        .menu(Menu::Object, 50)
        .enabled(|_, workspace| has_selection(workspace)),
    ]
}

fn stacking() -> [Action<Objects>; 4] {
    [
        (
            "Bring to Front",
            Icon::BringToFront,
            Key::Home,
            Stacking::Front,
        ),
        (
            "Bring Forward",
            Icon::ArrowUp,
            Key::PageUp,
            Stacking::Forward,
        ),
        (
            "Send Backward",
            Icon::ArrowDown,
            Key::PageDown,
            Stacking::Backward,
        ),
        ("Send to Back", Icon::SendToBack, Key::End, Stacking::Back),
    ]
    .map(|(label, icon, key, to)| {
        on_selection(label, icon, move |workspace| {
            arrange::restack(workspace, to)
        })
        .menu(Menu::Object, 20)
        .shortcut(Modifiers::NONE, key)
    })
}

fn aligning() -> impl Iterator<Item = Action<Objects>> {
    fn count(workspace: &Workspace) -> usize {
        workspace.tab().map_or(0, |tab| tab.selection.len())
    }
    let align = ALIGNMENTS.map(|(label, icon, axis, share)| {
        on_selection(label, icon, move |workspace| {
            arrange::align(workspace, axis, share)
        })
        .menu(Menu::Object, 30)
        .enabled(|_, workspace| count(workspace) >= 2)
    });
    let distribute = DISTRIBUTIONS
        .into_iter()
        .enumerate()
        .map(|(axis, (label, icon))| {
            on_selection(label, icon, move |workspace| {
                arrange::distribute(workspace, axis)
            })
            .menu(Menu::Object, 40)
            .enabled(|_, workspace| count(workspace) >= 3)
        });
    align.into_iter().chain(distribute)
}

fn nudging() -> impl Iterator<Item = Action<Objects>> {
    let directions = [
        (
            ["Nudge Left", "Nudge Left a Tile"],
            Icon::ArrowLeft,
            Key::ArrowLeft,
            [-1.0, 0.0],
        ),
        (
            ["Nudge Right", "Nudge Right a Tile"],
            Icon::ArrowRight,
            Key::ArrowRight,
            [1.0, 0.0],
        ),
        (
            ["Nudge Up", "Nudge Up a Tile"],
            Icon::ArrowUp,
            Key::ArrowUp,
            [0.0, -1.0],
        ),
        (
            ["Nudge Down", "Nudge Down a Tile"],
            Icon::ArrowDown,
            Key::ArrowDown,
            [0.0, 1.0],
        ),
    ];
    directions
        .into_iter()
        .flat_map(|([by_pixel, by_tile], icon, key, direction)| {
            [(by_pixel, Modifiers::NONE), (by_tile, Modifiers::SHIFT)].map(|(label, modifiers)| {
                on_selection(label, icon, move |workspace| {
                    arrange::nudge(workspace, key, direction, modifiers.shift);
                })
                .shortcut(modifiers, key)
                .repeats()
            })
        })
}
