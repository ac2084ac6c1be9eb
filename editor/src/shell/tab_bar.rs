//! The tabs of the open levels, and the canvas's own switches.

use egui::accesskit::Role;
use egui::scroll_area::ScrollBarVisibility;
use egui::{
    Align, Button, FontId, Frame, Layout, Panel, Rect, RichText, ScrollArea, Sense, Ui, Vec2,
    WidgetInfo, vec2,
};

use crate::ids::ActionId;
use crate::theme::{self, Icon};
use crate::widgets::action_button;
use crate::workspace::{Tab, Workspace};

const HEIGHT: f32 = 30.0;
const CLOSE_BUTTON: f32 = 18.0;

enum TabAction {
    Show,
    Close,
}

pub(crate) fn tab_bar(ui: &mut Ui, workspace: &mut Workspace) {
    Panel::top("tabs")
        .frame(Frame::new().fill(theme::BACKDROP))
        .exact_size(HEIGHT)
        .show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.add_space(6.0);
                view_switches(ui, workspace);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ScrollArea::horizontal()
                        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
                        .show(ui, |ui| tabs(ui, workspace));
                });
            });
        });
}

fn view_switches(ui: &mut Ui, workspace: &mut Workspace) {
    action_button(ui, workspace, ActionId::FIT_LEVEL);
    if workspace.world().is_some() {
        action_button(ui, workspace, ActionId::SHOW_WORLD);
    }
    let percent = workspace.tab().map_or(1.0, |tab| tab.camera.zoom) * 100.0;
    let decimals = usize::from(percent < 10.0);
    let zoom = Button::new(
        RichText::new(format!("{percent:.decimals$}%"))
            .small()
            .weak(),
    )
    .frame_when_inactive(false)
    .min_size(vec2(48.0, 0.0));
    if ui
        .add(zoom)
        .on_hover_text("Click for actual size")
        .clicked()
    {
        workspace.invoke(ActionId::ACTUAL_SIZE);
    }
    for action in [
        ActionId::SNAP_TO_EDGES,
        ActionId::SNAP_TO_GRID,
        ActionId::SHOW_GRID,
    ] {
        action_button(ui, workspace, action);
    }
    ui.add_space(6.0);
}

fn tabs(ui: &mut Ui, workspace: &mut Workspace) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let active = workspace.tab().map(Tab::id);
    let mut asked = None;
    for tab in workspace.tabs() {
        let request = tab_button(
            ui,
            tab,
            caption(workspace, tab),
            Some(tab.id()) == active,
            workspace.is_unsaved(tab),
        );
        asked = asked.or(request.map(|request| (tab.id(), request)));
    }
    match asked {
        Some((id, TabAction::Show)) => workspace.activate(id),
        Some((id, TabAction::Close)) => workspace.request_close(id),
        None => {}
    }
    ui.add_space(4.0);
    action_button(ui, workspace, ActionId::NEW_LEVEL);
}

/// A tab's name, and where another has that too, its game or else its folder.
fn caption(workspace: &Workspace, tab: &Tab) -> String {
    let game = |tab: &Tab| Some(tab.level().game()?.title()?.to_owned());
    let others = workspace
        .tabs()
        .iter()
        .filter(|other| other.id() != tab.id());
    let twins = Vec::from_iter(others.filter(|other| other.name() == tab.name()));
    let folder = || Some(tab.path().parent()?.file_name()?.display().to_string());
    let own_game =
        game(tab).filter(|own| twins.iter().all(|twin| game(twin).as_ref() != Some(own)));
    match own_game.or_else(folder).filter(|_| !twins.is_empty()) {
        Some(place) => format!("{} ({place})", tab.name()),
        None => tab.name(),
    }
}

fn tab_button(
    ui: &mut Ui,
    tab: &Tab,
    name: String,
    active: bool,
    unsaved: bool,
) -> Option<TabAction> {
    let color = if active { theme::TEXT } else { theme::TEXT_DIM };
    let title = ui
        .painter()
        .layout_no_wrap(name.clone(), FontId::proportional(13.0), color);
    let size = vec2(title.size().x + CLOSE_BUTTON + 24.0, ui.available_height());
    let (rect, body) = ui.allocate_exact_size(size, Sense::click());
    body.widget_info(|| WidgetInfo::selected(Role::Tab, true, active, format!("{name} tab")));
    let cross = Rect::from_center_size(
        rect.right_center() - vec2(CLOSE_BUTTON / 2.0 + 6.0, 0.0),
        Vec2::splat(CLOSE_BUTTON),
    );
    let close = ui.interact(cross, body.id.with("close"), Sense::click());
    close.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {name}")));

    let painter = ui.painter();
    if active {
        painter.rect_filled(rect, 0, theme::PANEL);
        painter.rect_filled(rect.with_max_y(rect.top() + 2.0), 0, theme::ACCENT);
    }
    painter.galley(
        rect.left_center() + vec2(12.0, -title.size().y / 2.0),
        title,
        color,
    );
    let pointed_at = close.hovered() || close.has_focus();
    if pointed_at {
        painter.rect_filled(cross, theme::RADIUS, theme::HOVERED);
    }
    if unsaved && !pointed_at {
        painter.circle_filled(cross.center(), 3.5, theme::WARNING);
    } else if active || body.contains_pointer() || pointed_at {
        theme::paint_icon(painter, cross.center(), Icon::X, 13.0, theme::TEXT_DIM);
    }

    let body = if tab.is_untitled() {
        body.on_hover_text("Not saved yet")
    } else {
        body.on_hover_text(tab.path().display().to_string())
    };
    if close.clicked() || body.middle_clicked() {
        Some(TabAction::Close)
    } else {
        body.clicked().then_some(TabAction::Show)
    }
}
