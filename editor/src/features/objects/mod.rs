//! Drawing, selecting and arranging objects.

mod actions;
mod arrange;
mod clipboard;
mod ids;
mod list;
mod markers;
mod palette;
mod pick;
mod saved;
mod snapping;
mod tools;

use egui::{Context, Response, Ui};
use jumpline_level::edit::MapEdit;

use crate::canvas::Canvas;
use crate::ids::{PanelId, ToolId};
use crate::object_edits::paths;
use crate::registry::{Dock, Feature, Registrar};
use crate::tool::Command;
use crate::workspace::{Tab, Workspace};
use clipboard::LastDuplicate;
pub(crate) use list::ObjectList;
use palette::ObjectPalette;

pub(crate) struct Objects {
    palette: ObjectPalette,
    last_duplicate: Option<LastDuplicate>,
}

impl Objects {
    pub(crate) fn new(workspace: &Workspace) -> Self {
        Self {
            palette: ObjectPalette::new(&workspace.host),
            last_duplicate: None,
        }
    }
}

impl Feature for Objects {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        tools::register(registry);
        actions::register(registry);
        registry.panel(
            PanelId::OBJECTS,
            Dock::LeftTop,
            |objects, workspace, ui: &mut Ui| objects.palette.show(workspace, ui),
        );
    }

    fn update(&mut self, workspace: &mut Workspace) {
        if let Some(level) = workspace.level() {
            self.palette.follow(level, &workspace.classes);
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

    fn command(&mut self, workspace: &mut Workspace, command: Command) {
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

    fn top_overlay(&self, workspace: &Workspace, canvas: &Canvas<'_>) {
        // While a preview is deferred, the tool shows where the selection is going instead.
        if let Some(tab) = workspace.tab().filter(|_| !workspace.is_preview_deferred()) {
            markers::draw_selection(canvas, tab);
        }
    }

    fn canvas_menu(&mut self, workspace: &mut Workspace, canvas: &Response, zoom: f64) {
        if workspace.tool() == ToolId::ROOMS {
            return;
        }
        let pointed_at = workspace.tab().zip(workspace.pointer());
        if canvas.secondary_clicked()
            && let Some(room) = pointed_at.and_then(|(tab, at)| tab.neighbour_at(at, 0.0))
        {
            workspace.enter_room(room.id);
        }
        if canvas.secondary_clicked()
            && let Some(point) = workspace.pointer()
        {
            pick::select_for_menu(workspace, point, zoom);
        }
        canvas.context_menu(|ui| actions::context_menu(ui, workspace));
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        self.palette.saved.dialog(workspace, ctx);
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
