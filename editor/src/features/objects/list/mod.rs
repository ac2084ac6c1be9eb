//! The Object List panel: every object of the level, to find, select, name and hide.

mod rows;

use egui::{Align2, FontId, Modifiers, Response, ScrollArea, TextEdit, Ui, vec2};
use jumpline_level::document::ObjectKey;
use jumpline_level::edit::{MapEdit, ObjectFields};
use jumpline_level::level::{Level, ResolvedObject};

use super::actions::context_menu;
use crate::classes::role_icon;
use crate::ids::PanelId;
use crate::registry::{Dock, Feature, Registrar};
use crate::theme::{self, Icon, ROW_HEIGHT};
use crate::widgets::{self, icon_button};
use crate::workspace::Workspace;
use rows::{Rows, caption};

#[derive(Default)]
pub(crate) struct ObjectList {
    search: String,
    rows: Rows,
    /// The object whose name is being typed, and whether its field has yet to get the keyboard.
    renaming: Option<(ObjectKey, bool)>,
    /// The row that was last clicked, from which Shift+click selects.
    anchor: Option<ObjectKey>,
    /// The first selected object, when the list last scrolled to it.
    revealed: Option<ObjectKey>,
    /// The top and the bottom of what was in view.
    in_view: [f32; 2],
}

impl Feature for ObjectList {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.panel(PanelId::OBJECT_LIST, Dock::RightTop, Self::show);
    }
}

impl ObjectList {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Some((level, tab)) = workspace.tab().map(|tab| (tab.level().clone(), tab.id())) else {
            return;
        };
        let hint = format!("Search {} objects", level.map().object_count());
        let search = TextEdit::singleline(&mut self.search).hint_text(hint);
        let search = ui.add(search.desired_width(f32::INFINITY).margin(vec2(6.0, 3.0)));
        search.accessible_name("Search the object list");
        // A drag of many objects must not wait for the list in every frame.
        if !workspace.in_gesture() {
            self.rows.follow(&level, &self.search);
        }
        if self.rows.keys.is_empty() {
            let words = match self.search.trim() {
                "" => "There are no objects yet.",
                _ => "No object has those words.",
            };
            return widgets::empty(ui, Icon::List, words);
        }
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        let mut area = ScrollArea::vertical().id_salt(tab).auto_shrink(false);
        if let Some(offset) = self.offset_to_selection(workspace) {
            area = area.vertical_scroll_offset(offset);
        }
        area.show_rows(ui, ROW_HEIGHT, self.rows.keys.len(), |ui, range| {
            let top = ui.clip_rect().top() - ui.max_rect().top() + range.start as f32 * ROW_HEIGHT;
            self.in_view = [top, top + ui.clip_rect().height()];
            for index in range {
                let key = self.rows.keys[index];
                let row = egui::UiBuilder::new().scope_id(ui.scope_id().with(key));
                ui.scope_builder(row, |ui| {
                    ui.horizontal(|ui| match level.object(key) {
                        Some(object) => self.row(ui, workspace, &level, object),
                        None => ui.add_space(1.0),
                    })
                });
            }
        });
    }

    /// Where to scroll to, if something has just been selected and its row is out of sight.
    fn offset_to_selection(&mut self, workspace: &Workspace) -> Option<f32> {
        let first = workspace.tab()?.selection.iter().next();
        if workspace.in_gesture() || std::mem::replace(&mut self.revealed, first) == first {
            return None;
        }
        let y = self.rows.keys.binary_search(&first?).ok()? as f32 * ROW_HEIGHT;
        let [top, bottom] = self.in_view;
        (y < top || y + ROW_HEIGHT > bottom).then(|| (y - (bottom - top) / 2.0).max(0.0))
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        level: &Level,
        object: &ResolvedObject,
    ) {
        let title = format!("{} #{}", caption(object), object.id);
        let room = vec2(ui.available_width() - 2.0 * ROW_HEIGHT - 6.0, ROW_HEIGHT);
        ui.allocate_ui(room, |ui| {
            ui.set_min_size(room);
            if !object.visible || level.layer(object.layer).is_some_and(|it| !it.visible) {
                ui.multiply_opacity(0.55);
            }
            match self.renaming {
                Some((key, is_new)) if key == object.key => {
                    self.name_field(ui, workspace, object, is_new)
                }
                _ => self.name(ui, workspace, level, object, &title),
            }
        });
        if icon_button(ui, Icon::Focus, &format!("Go to {title}")).clicked() {
            self.select(workspace, object.key, Modifiers::NONE);
            if let Some(tab) = workspace.tab_mut() {
                tab.look_at_object(object.key);
            }
        }
        let (icon, verb) = match object.visible {
            true => (Icon::Eye, "Hide"),
            false => (Icon::EyeOff, "Show"),
        };
        if icon_button(ui, icon, &format!("{verb} {title}")).clicked() {
            let edit = set(object, |fields| fields.visible = Some(!object.visible));
            workspace.edit_map(&format!("{verb} object"), edit);
        }
    }

    fn name(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        level: &Level,
        object: &ResolvedObject,
        title: &str,
    ) {
        let is_selected = (workspace.tab()).is_some_and(|tab| tab.selection.contains(object.key));
        let icon = object.gid.map_or(role_icon(object.role), |_| Icon::Image);
        let row = widgets::tinted_row(ui, icon, theme::role_color(object.role), title, is_selected);
        if let Some(layer) = level.layer(object.layer) {
            trail(ui, &row, title, &layer.source().name);
        }
        if row.double_clicked() {
            self.renaming = Some((object.key, true));
        }
        if row.clicked() || row.secondary_clicked() && !is_selected {
            self.select(workspace, object.key, ui.input(|input| input.modifiers));
        }
        row.context_menu(|ui| context_menu(ui, workspace));
    }

    fn name_field(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        object: &ResolvedObject,
        is_new: bool,
    ) {
        let entered = widgets::hinted_text(ui, "name", &object.name, caption(object));
        if let name @ Some(_) = entered.value {
            let edit = set(object, |fields| fields.name = name);
            workspace.adjust_map(&entered.response, "Rename", edit);
        }
        let field = entered.response.accessible_name("Object name");
        if is_new {
            widgets::start_typing(&field, &object.name);
        }
        let goes_on = is_new || ui.memory(|memory| memory.has_focus(field.id));
        self.renaming = goes_on.then_some((object.key, false));
    }

    fn select(&mut self, workspace: &mut Workspace, key: ObjectKey, modifiers: Modifiers) {
        let Some(tab) = workspace.tab_mut() else {
            return;
        };
        let index = |key| self.rows.keys.binary_search(&key).ok();
        match self.anchor.and_then(index).zip(index(key)) {
            Some((from, to)) if modifiers.shift => {
                tab.select_objects(self.rows.keys[from.min(to)..=from.max(to)].iter().copied());
            }
            _ if modifiers.command => tab.selection.toggle(key),
            _ => tab.select_objects([key]),
        }
        if !modifiers.shift {
            self.anchor = Some(key);
        }
        self.revealed = tab.selection.iter().next();
    }
}

/// Writes `text` faintly at the end of a row, if the row's own `title` leaves room.
fn trail(ui: &Ui, row: &Response, title: &str, text: &str) {
    let painter = ui.painter();
    let own = painter.layout_no_wrap(title.into(), FontId::proportional(13.0), theme::TEXT);
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(11.0), theme::TEXT_DIM);
    let place =
        Align2::RIGHT_CENTER.anchor_size(row.rect.right_center() - vec2(4.0, 0.0), text.size());
    if place.left() > row.rect.left() + own.size().x + 36.0 {
        painter.galley(place.min, text, theme::TEXT_DIM);
    }
}

fn set(object: &ResolvedObject, change: impl FnOnce(&mut ObjectFields)) -> [MapEdit; 1] {
    let mut fields = ObjectFields::default();
    change(&mut fields);
    let object = object.key.into();
    [MapEdit::SetObject { object, fields }]
}
