//! The Layers panel.

use egui::{Align, Button, Layout, Popup, Response, RichText, ScrollArea, StrokeKind, Ui, vec2};
use jumpline_level::document::{Layer, LayerKey, Map};
use jumpline_level::edit::NewLayer;
use jumpline_level::level::{Level, ResolvedLayer};

use super::{Layers, Renaming, kind_of};
use crate::classes::role_icon;
use crate::features::tiles::roles;
use crate::ids::ActionId;
use crate::theme::{self, Icon, ROW_HEIGHT};
use crate::widgets::{self, action_button, icon_button};
use crate::workspace::Workspace;

const INDENT: f32 = 12.0;

impl Layers {
    pub(super) fn panel(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Some(level) = workspace.level().cloned() else {
            return;
        };
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let add = ui
                .button(format!("{} Add", Icon::Plus.unicode()))
                .accessible_name("Add Layer");
            let kinds = [
                ActionId::ADD_TILE_LAYER,
                ActionId::ADD_OBJECT_LAYER,
                ActionId::ADD_IMAGE_LAYER,
                ActionId::ADD_BACKDROP,
                ActionId::ADD_GROUP,
            ];
            Popup::menu(&add).show(|ui| action_entries(ui, workspace, &kinds));
            for action in [
                ActionId::RAISE_LAYER,
                ActionId::LOWER_LAYER,
                ActionId::DUPLICATE_LAYER,
                ActionId::DELETE_LAYER,
            ] {
                action_button(ui, workspace, action);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                action_button(ui, workspace, ActionId::SHOW_COLLISION)
            });
        });
        ui.add_space(2.0);
        if level.layers().is_empty() {
            return widgets::empty(ui, Icon::Layers, "No layers yet. Drawing adds one.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for layer in super::rows(level.map().layers())
                .into_iter()
                .filter_map(|layer| level.layer(layer.key))
            {
                ui.push_id(layer.key, |ui| {
                    ui.horizontal(|ui| self.row(ui, workspace, &level, layer))
                });
            }
        });
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        level: &Level,
        resolved: &ResolvedLayer,
    ) {
        let layer = resolved.source();
        ui.add_space((resolved.depth as f32 * INDENT).min(5.0 * INDENT));
        let room = vec2(
            (ui.available_width() - 3.0 * ROW_HEIGHT - 6.0).max(ROW_HEIGHT),
            ROW_HEIGHT,
        );
        ui.allocate_ui(room, |ui| {
            ui.set_min_size(room);
            if !resolved.visible {
                ui.multiply_opacity(0.55);
            }
            self.name(ui, workspace, level.map(), layer);
        });
        if kind_of(layer) == NewLayer::Image {
            ui.add_space(ROW_HEIGHT);
        } else {
            role_button(ui, workspace, level, layer);
        }
        let (icon, verb) = if layer.visible {
            (Icon::Eye, "Hide")
        } else {
            (Icon::EyeOff, "Show")
        };
        if icon_button(ui, icon, &format!("{verb} {}", layer.name)).clicked() {
            super::toggle_visible(workspace, layer);
        }
        let (icon, verb) = if layer.locked {
            (Icon::Lock, "Unlock")
        } else {
            (Icon::LockOpen, "Lock")
        };
        let lock = ui.scope(|ui| {
            ui.multiply_opacity(if resolved.locked { 1.0 } else { 0.45 });
            icon_button(ui, icon, &format!("{verb} {}", layer.name))
        });
        if lock.inner.clicked() {
            super::toggle_locked(workspace, layer);
        }
    }

    fn name(&mut self, ui: &mut Ui, workspace: &mut Workspace, map: &Map, layer: &Layer) {
        if let Some(renaming) = self.renaming.as_mut().filter(|it| it.layer == layer.key) {
            let field = super::name_field(ui, workspace, layer).accessible_name("Layer name");
            if std::mem::take(&mut renaming.is_new) {
                widgets::start_typing(&field, &layer.name);
            } else if !ui.memory(|memory| memory.has_focus(field.id)) {
                self.renaming = None;
            }
            return;
        }
        let is_current = workspace
            .tab()
            .is_some_and(|tab| tab.layer == Some(layer.key));
        let name = match &*layer.name {
            "" => "(no name)",
            name => name,
        };
        let row = widgets::row(ui, super::icon(kind_of(layer)), name, is_current);
        if is_current && self.revealed.replace(layer.key) != Some(layer.key) {
            row.scroll_to_me(None);
        }
        if let Some(tab) = workspace
            .tab_mut()
            .filter(|_| row.clicked() || row.secondary_clicked() || row.drag_started())
        {
            tab.select_layer(layer.key);
        }
        if row.double_clicked() {
            self.renaming = Some(Renaming::of(layer));
        }
        row.context_menu(|ui| {
            let actions = [
                ActionId::RENAME_LAYER,
                ActionId::DUPLICATE_LAYER,
                ActionId::DELETE_LAYER,
            ];
            action_entries(ui, workspace, &actions);
            ui.separator();
            ui.menu_button("Role", |ui| super::role_menu(ui, workspace, layer));
        });
        row.dnd_set_drag_payload(layer.key);
        if let Some((dragged, parent, index)) = dropped_layer(ui, map, layer, &row) {
            super::place(workspace, dragged, parent, index);
        }
    }
}

fn action_entries(ui: &mut Ui, workspace: &mut Workspace, actions: &[ActionId]) {
    for &action in actions {
        if ui.button(action.label).clicked() {
            workspace.invoke(action);
        }
    }
}

fn role_button(ui: &mut Ui, workspace: &mut Workspace, level: &Level, layer: &Layer) {
    let verdict = level.layer_role(layer.key);
    let icon = RichText::new(role_icon(verdict.role).unicode())
        .size(14.0)
        .color(theme::role_color(verdict.role));
    ui.spacing_mut().button_padding = egui::Vec2::ZERO;
    let button = ui.add_sized(
        [ROW_HEIGHT; 2],
        Button::new(icon).frame_when_inactive(false),
    );
    let button = button.accessible_name(format!("Role of {}", layer.name));
    let button = button.on_hover_text(format!(
        "{}: {}",
        roles::caption(layer, verdict.role),
        verdict.reason
    ));
    Popup::menu(&button).show(|ui| super::role_menu(ui, workspace, layer));
}

/// Lets a dragged layer land above or below `layer`, or inside it if it is a group. Once it is
/// dropped, gives it with its new parent and its index there.
fn dropped_layer(
    ui: &Ui,
    map: &Map,
    layer: &Layer,
    row: &Response,
) -> Option<(LayerKey, Option<LayerKey>, usize)> {
    let dragged = *row.dnd_hover_payload::<LayerKey>()?;
    if map.lineage(layer.key).any(|above| above.key == dragged) {
        return None;
    }
    let (parent, index) = map.layer_place(layer.key)?;
    let height = (ui.ctx().pointer_latest_pos()?.y - row.rect.top()) / row.rect.height();
    let stroke = (2.0, theme::ACCENT);
    let (parent, index) = if kind_of(layer) == NewLayer::Group && height > 0.3 {
        ui.painter()
            .rect_stroke(row.rect, theme::RADIUS, stroke, StrokeKind::Inside);
        (Some(layer.key), layer.children().len())
    } else {
        let is_above = height < 0.5;
        let edge = if is_above { row.rect.min } else { row.rect.max };
        ui.painter().hline(row.rect.x_range(), edge.y, stroke);
        (parent, index + usize::from(is_above))
    };
    row.dnd_release_payload::<LayerKey>()?;
    let (old_parent, old_index) = map.layer_place(dragged)?;
    let leaves_gap_below = old_parent == parent && old_index < index;
    Some((dragged, parent, index - usize::from(leaves_gap_below)))
}
