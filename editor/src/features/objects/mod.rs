//! Drawing, selecting and arranging objects.

mod actions;
mod arrange;
mod classes;
mod clipboard;
mod create;
mod geometry;
mod markers;
mod one_way;
mod palette;
mod paths;
mod pick;
mod saved;
mod snapping;
mod tools;

use egui::{Context, Ui};
use jumpline_level::document::ObjectKey;
use jumpline_level::edit::MapEdit;

pub(crate) use actions::{CONTEXT_MENU, arranging};
pub(crate) use classes::{CLASSES, role_icon};
pub(crate) use create::{NewObject, Target, add_objects, preview_additions, target_layer};
pub(crate) use geometry::{points_of, with_points};
pub(crate) use markers::draw_selection;
pub(crate) use one_way::{is_platform, set_one_way};
pub(crate) use paths::{can_move, path_of};
pub(crate) use pick::select_for_menu;

use crate::canvas::Canvas;
use crate::feature::{Dock, Feature, Panel, Registrar};
use crate::theme::Icon;
use crate::tool::Command;
use crate::workspace::{Tab, Workspace};
use clipboard::LastDuplicate;
use palette::Palette;

/// The action that gives the keyboard to the selected sign's text.
pub(crate) const WRITE_SIGN: &str = "Write on Sign";

pub(crate) struct Objects {
    palette: Palette,
    last_duplicate: Option<LastDuplicate>,
}

impl Objects {
    pub(crate) fn new(workspace: &Workspace) -> Self {
        Self {
            palette: Palette::new(&workspace.host),
            last_duplicate: None,
        }
    }
}

impl Feature for Objects {
    fn register(registry: &mut Registrar<'_, Self>) {
        tools::register(registry);
        actions::register(registry);
        registry.panel(Panel::new(
            "Objects",
            Icon::Shapes,
            Dock::LeftBottom,
            |objects, workspace, ui: &mut Ui| {
                objects.palette.show(workspace, ui);
            },
        ));
    }

    fn update(&mut self, workspace: &mut Workspace) {
        if let Some(level) = workspace.level() {
            self.palette.follow(level);
        }
    }

    fn paste(&mut self, workspace: &mut Workspace, text: &str) -> bool {
        clipboard::paste(workspace, text)
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        if let Some(tab) = workspace.tab().filter(|_| !canvas.playing) {
            markers::draw_markers(canvas, tab);
        }
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        self.palette.saved.dialog(workspace, ctx);
    }
}

/// Carries out on the selected objects a command that the current tool had no use for.
pub(crate) fn carry_out(command: Command, workspace: &mut Workspace) {
    match command {
        Command::Confirm => {}
        Command::Copy => clipboard::copy(workspace),
        Command::Delete => {
            let keys = workspace
                .tab()
                .map(paths::with_own_paths)
                .unwrap_or_default();
            let label = counted("Delete", workspace);
            workspace.edit_map(
                &label,
                keys.into_iter()
                    .map(|key| MapEdit::RemoveObject { object: key.into() }),
            );
        }
        Command::SelectAll => {
            if let Some(tab) = workspace.tab_mut() {
                let level = tab.level().clone();
                tab.selection.set(
                    level
                        .objects()
                        .filter(|object| pick::is_reachable(&level, object))
                        .map(|object| object.key),
                );
            }
        }
    }
}

pub(crate) fn has_selection(workspace: &Workspace) -> bool {
    workspace.tab().is_some_and(|tab| !tab.selection.is_empty())
}

fn select(workspace: &mut Workspace, keys: impl IntoIterator<Item = ObjectKey>) {
    if let Some(tab) = workspace.tab_mut() {
        tab.select_objects(keys);
    }
}

/// A step's label that says what it acted on: "Move solid", or "Move 6 objects".
fn counted(verb: &str, workspace: &Workspace) -> String {
    let mut selected = workspace.tab().into_iter().flat_map(Tab::selected);
    match (
        selected.next(),
        workspace.tab().map_or(0, |tab| tab.selection.len()),
    ) {
        (Some(only), 1) if !only.class.is_empty() => format!("{verb} {}", only.class),
        (_, 1) => format!("{verb} object"),
        (_, count) => format!("{verb} {count} objects"),
    }
}
