//! The panels around the canvas, which can be dragged about, split, resized and closed.

mod tabs;

use egui::emath::GuiRounding;
use egui::{
    Color32, Id, LayerId, Margin, Order, Painter, Pos2, Rect, Response, Stroke, StrokeKind, Style,
    Ui, UiBuilder, Visuals, WidgetText,
};
use egui_tiles::{
    Behavior, EditAction, ResizeState, SimplificationOptions, TabState, Tabs, Tile, TileId, Tiles,
    UiResponse,
};

use crate::ids::PanelId;
use crate::registry::{FeatureSet, Registry};
use crate::theme;
use crate::widgets::icon_button;
use crate::workspace::{Arrangement, Pane, Region, Workspace};
use tabs::Captions;

/// The least that a drag leaves of a panel, or of the canvas.
const LEAST_SIZE: f32 = 96.0;

/// Shows the panels, and gives the place that they leave for the canvas.
pub(crate) fn docks(
    ui: &mut Ui,
    registry: &Registry,
    features: &mut FeatureSet,
    workspace: &mut Workspace,
) -> Rect {
    // A copy is shown, because a panel may reveal another while it is drawn.
    let room = ui.available_rect_before_wrap();
    let mut shown = workspace.layout.arrangement.fitted(room.size());
    let dragged = shown.tree.dragged_id(ui.ctx());
    let mut docks = Docks {
        registry,
        features,
        workspace,
        canvas_line: shown.canvas_line(),
        canvas: room,
        pointer: ui.ctx().pointer_interact_pos(),
        under_pointer: None,
        captions: Captions::default(),
        is_resized: false,
        is_dropped: false,
    };
    shown.tree.ui(&mut docks, ui);

    let under = docks.under_pointer.map(|(group, _)| group);
    let changed = match dragged.filter(|_| docks.is_dropped) {
        Some(dropped) => shown.after_drop(dropped, under),
        None => docks.is_resized.then_some(shown),
    };
    if let Some(changed) = changed {
        docks.workspace.layout.arrangement = changed;
        ui.ctx().request_repaint();
    }
    docks.canvas.round_to_pixels(ui.pixels_per_point())
}

/// One frame of the panels.
struct Docks<'a> {
    registry: &'a Registry,
    features: &'a mut FeatureSet,
    workspace: &'a mut Workspace,
    canvas_line: Vec<TileId>,
    canvas: Rect,
    pointer: Option<Pos2>,
    /// The group of panels that the pointer is over, and its place.
    under_pointer: Option<(TileId, Rect)>,
    /// Those of the group whose tabs are being drawn.
    captions: Captions,
    is_resized: bool,
    is_dropped: bool,
}

impl Docks<'_> {
    /// The panel in a tab, or the one in front in a group.
    fn panel_in(&self, tiles: &Tiles<Pane>, tile: TileId) -> Option<PanelId> {
        match tiles.get(tile)? {
            Tile::Pane(pane) => self.workspace.layout.panel_of(pane),
            Tile::Container(group) => self.panel_in(tiles, group.active_children(tiles).next()?),
        }
    }
}

impl Behavior<Pane> for Docks<'_> {
    /// A group keeps its size whatever its panel asks for, so the canvas never shifts by itself.
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let rect = ui.max_rect().round_to_pixels(ui.pixels_per_point());
        let Some(panel) = self.workspace.layout.panel_of(pane) else {
            self.canvas = rect;
            return UiResponse::None;
        };
        ui.painter().rect_filled(rect, 0, theme::PANEL);
        if self.workspace.tab().is_some() {
            // An id of its own lets it keep its state wherever it is moved.
            let body = UiBuilder::new().scope_id(Id::unique(("panel", panel.key)));
            let mut body = ui.new_child(body.max_rect(rect - Margin::symmetric(8, 6)));
            body.shrink_clip_rect(rect);
            (self.registry).show_panel(panel, self.features, self.workspace, &mut body);
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        let panel = self.workspace.layout.panel_of(pane);
        panel.map_or("", |panel| panel.label).into()
    }

    fn tab_title_for_tile(&mut self, tiles: &Tiles<Pane>, tile: TileId) -> WidgetText {
        let panel = self.panel_in(tiles, tile);
        panel.map_or("", |panel| panel.label).into()
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<Pane>,
        ui: &mut Ui,
        group: TileId,
        tabs: &Tabs,
        _scroll_offset: &mut f32,
    ) {
        let Some(front) = tabs.active.and_then(|tab| self.panel_in(tiles, tab)) else {
            return;
        };
        let is_pointed_at = |rect: &Rect| self.pointer.is_some_and(|it| rect.contains(it));
        if let Some(rect) = tiles.rect(group).filter(is_pointed_at) {
            self.under_pointer = Some((group, rect));
        }
        let layout = &mut self.workspace.layout;
        let label = match layout.arrangement.region_of(group) {
            Region::Bottom => "Hide bottom panel".to_owned(),
            Region::Sides => format!("Close {}", front.label),
        };
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(3.0);
        if icon_button(ui, theme::Icon::X, &label).clicked() {
            layout.dismiss(front);
        }
        let open = tabs.children.iter().filter(|&&tab| tiles.is_visible(tab));
        let open = Vec::from_iter(open.filter_map(|&tab| self.panel_in(tiles, tab)));
        self.captions = Captions::fitting(ui, &open, front);
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<Pane>,
        ui: &mut Ui,
        id: Id,
        tab: TileId,
        state: &TabState,
    ) -> Response {
        match self.panel_in(tiles, tab) {
            Some(panel) => tabs::tab(ui, id, panel, state, self.captions, self.workspace),
            None => ui.response(),
        }
    }

    /// It goes on a layer above, because the canvas is drawn after the panels.
    fn paint_drag_preview(&self, _: &Visuals, painter: &Painter, target: Option<Rect>, rect: Rect) {
        let covers = |target: Rect| rect.intersect(target).area() > 0.7 * target.area();
        let rect = match (target.is_some_and(covers), self.under_pointer) {
            (false, _) => rect,
            (true, Some((_, group))) => group,
            // Nothing can be a tab of the canvas.
            (true, None) => return,
        };
        let above = LayerId::new(Order::Middle, Id::unique("drop preview"));
        let (fill, stroke) = (theme::ACCENT.gamma_multiply(0.25), (1.5, theme::ACCENT));
        let painter = painter.ctx().layer_painter(above);
        painter.rect(rect, theme::RADIUS, fill, stroke, StrokeKind::Inside);
    }

    fn on_edit(&mut self, edit: EditAction) {
        self.is_resized |= edit == EditAction::TileResized;
        self.is_dropped |= edit == EditAction::TileDropped;
    }

    fn is_tab_bar_visible(&self, group: TileId, _: &Tabs) -> bool {
        !self.canvas_line.contains(&group)
    }

    fn simplification_options(&self) -> SimplificationOptions {
        Arrangement::TIDYING
    }

    /// Ctrl+Tab goes through the levels.
    fn cycle_tabs_with_keyboard(&self) -> bool {
        false
    }

    fn tab_bar_height(&self, _: &Style) -> f32 {
        tabs::HEIGHT
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        theme::BACKDROP
    }

    fn gap_width(&self, _: &Style) -> f32 {
        Arrangement::GAP
    }

    fn min_size(&self) -> f32 {
        LEAST_SIZE
    }

    fn resize_stroke(&self, _: &Style, state: ResizeState) -> Stroke {
        match state {
            ResizeState::Idle => Stroke::new(Arrangement::GAP, theme::BORDER),
            ResizeState::Hovering | ResizeState::Dragging => Stroke::new(3.0, theme::ACCENT),
        }
    }
}
