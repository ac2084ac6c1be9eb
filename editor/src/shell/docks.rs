//! The resizable panels at the sides of the canvas and below it.

use egui::accesskit::Role;
use egui::{Align, FontId, Frame, Layout, Margin, Panel, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use crate::registry::{Dock, FeatureSet, Registry};
use crate::theme;
use crate::widgets::icon_button;
use crate::workspace::{PanelInfo, Workspace};

const HEADER_HEIGHT: f32 = 30.0;
/// The width that the side docks leave to the canvas, if they can.
const LEAST_CANVAS: f32 = 340.0;

pub(crate) fn docks(
    ui: &mut Ui,
    registry: &Registry,
    features: &mut FeatureSet,
    workspace: &mut Workspace,
) {
    let (sides_open, bottom_open) = (workspace.layout.sides_open, workspace.layout.bottom_open);
    let generation = workspace.layout.generation;
    let mut show = |ui: &mut Ui, dock| contents(ui, dock, registry, features, workspace);
    let room = ui.available_size();
    let spare = room.x - LEAST_CANVAS;
    let sized = |panel: Panel, least: f32, usual: f32, most: f32| {
        let frame = Frame::new().fill(theme::PANEL);
        panel
            .frame(frame)
            .resizable(true)
            .default_size(usual)
            .size_range(least..=most.max(least))
    };
    if sides_open {
        let left = Panel::left((Dock::LeftBottom, generation));
        sized(left, 190.0, 240.0, spare * 0.45).show(ui, |ui| {
            let top = Panel::top((Dock::LeftTop, generation));
            sized(top, 90.0, 240.0, room.y - 110.0).show(ui, |ui| show(ui, Dock::LeftTop));
            show(ui, Dock::LeftBottom);
        });
        let right = Panel::right((Dock::Right, generation));
        sized(right, 220.0, 280.0, spare * 0.55).show(ui, |ui| show(ui, Dock::Right));
    }
    if bottom_open {
        let bottom = Panel::bottom((Dock::Bottom, generation));
        sized(bottom, 96.0, 176.0, room.y * 0.6).show(ui, |ui| show(ui, Dock::Bottom));
    }
}

/// A dock keeps its size whatever its panel asks for, so the canvas never shifts by itself.
fn contents(
    ui: &mut Ui,
    dock: Dock,
    registry: &Registry,
    features: &mut FeatureSet,
    workspace: &mut Workspace,
) {
    let rect = ui.available_rect_before_wrap();
    ui.advance_cursor_after_rect(rect);
    let (top, below) = rect.split_top_bottom_at_y(rect.top() + HEADER_HEIGHT);

    ui.painter().rect_filled(top, 0, theme::BACKDROP);
    let strip = UiBuilder::new()
        .id_salt((dock, "header"))
        .max_rect(top)
        .layout(Layout::left_to_right(Align::Center));
    header(&mut ui.new_child(strip), dock, workspace);

    if let Some(panel) = workspace
        .layout
        .front(dock)
        .filter(|_| workspace.tab().is_some())
    {
        let inner = below - Margin::symmetric(8, 6);
        let mut body = ui.new_child(UiBuilder::new().id_salt(panel.key).max_rect(inner));
        body.shrink_clip_rect(below);
        registry.show_panel(panel, features, workspace, &mut body);
    }
}

fn header(ui: &mut Ui, dock: Dock, workspace: &mut Workspace) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let panels: Vec<_> = workspace.layout.panels_in(dock).copied().collect();
    let front = workspace.layout.front(dock);
    let fits = |style: Style| {
        let width = |panel| caption(ui, panel, style).size().x + 2.0 * style.padding();
        panels.iter().map(width).sum::<f32>() <= ui.available_width()
    };
    let for_all = [Style::Full, Style::Title]
        .into_iter()
        .find(|&style| fits(style));
    for panel in &panels {
        let active = front == Some(panel.id);
        let crowded = if active { Style::Full } else { Style::Icon };
        if tab(ui, panel, active, for_all.unwrap_or(crowded)) {
            workspace.layout.reveal(panel.id);
        }
    }
    if dock == Dock::Bottom {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(6.0);
            if icon_button(ui, theme::Icon::X, "Hide bottom panel").clicked() {
                workspace.layout.bottom_open = false;
            }
        });
    }
}

/// How much of a panel's name its tab has room for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Full,
    Title,
    Icon,
}

impl Style {
    fn padding(self) -> f32 {
        if self == Self::Title { 6.0 } else { 9.0 }
    }
}

fn caption(ui: &Ui, panel: &PanelInfo, style: Style) -> std::sync::Arc<egui::Galley> {
    let icon = panel.id.icon.unicode();
    let text = match style {
        Style::Full => format!("{icon}  {}", panel.id.label),
        Style::Title => panel.id.label.to_owned(),
        Style::Icon => icon.to_string(),
    };
    ui.painter()
        .layout_no_wrap(text, FontId::proportional(13.0), egui::Color32::PLACEHOLDER)
}

fn tab(ui: &mut Ui, panel: &PanelInfo, active: bool, style: Style) -> bool {
    let caption = caption(ui, panel, style);
    let (rect, response) = ui.allocate_exact_size(
        vec2(caption.size().x + 2.0 * style.padding(), HEADER_HEIGHT),
        Sense::click(),
    );
    response.widget_info(|| {
        WidgetInfo::selected(Role::Tab, true, active, format!("{} panel", panel.id.label))
    });
    if active {
        ui.painter().rect_filled(rect, 0, theme::PANEL);
    }
    let lit = active || response.hovered() || response.has_focus();
    let color = if lit { theme::TEXT } else { theme::TEXT_DIM };
    ui.painter()
        .galley(rect.center() - caption.size() / 2.0, caption, color);
    match style {
        Style::Icon => response.on_hover_text(panel.id.label).clicked(),
        _ => response.clicked(),
    }
}
