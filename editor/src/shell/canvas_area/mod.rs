//! The canvas: the level, the overlays of every feature, and the current tool.

mod gestures;
mod grid;
mod minimap;
mod rooms;

use egui::accesskit::Role;
use egui::{CursorIcon, Modifiers, Rect, Sense, Ui, WidgetInfo};
use jumpline_game::view::LevelView;

use crate::camera::Camera;
use crate::canvas::{Canvas, Pointer};
use crate::geometry::{difference, sum};
use crate::registry::{Plugins, Scene};
use crate::workspace::{Tab, Workspace};
use gestures::{CanvasInput, Gestures};
use minimap::Minimap;

/// The part of the window that shows the level.
#[derive(Default)]
pub(crate) struct CanvasArea {
    view: LevelView,
    gestures: Gestures,
    minimap: Minimap,
    /// The camera that the last frame was drawn through.
    pub(crate) camera: Camera,
}

impl CanvasArea {
    /// `keys_are_free` is false while a text field, a menu or a dialog has the keyboard.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        plugins: &mut Plugins,
        workspace: &mut Workspace,
        keys_are_free: bool,
    ) {
        let rect = ui.available_rect_before_wrap();
        let response = ui.interact(
            rect,
            ui.scope_id().with("canvas"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        workspace.layout.canvas = rect;

        let scene = plugins
            .features
            .all()
            .rev()
            .find_map(|feature| feature.scene(workspace));
        let is_as_drawn = scene.is_none();
        let mut scene = scene.unwrap_or_default();
        let sample =
            ui.input(|input| CanvasInput::of(&response, input, keys_are_free && !scene.playing));
        let dragging = plugins.toolbox.held().is_some();
        self.camera = scene
            .camera
            .unwrap_or_else(|| self.navigate(ui, rect, &sample, dragging, workspace));

        self.aim_parallax(&scene, dragging, workspace);

        let position = response.hover_pos().or(response.interact_pointer_pos());
        workspace.set_pointer(position.map(|position| self.camera.to_world(rect, position)));
        // The click that closes a menu does nothing else.
        let origin = workspace.tab().map(Tab::origin).unwrap_or_default();
        if dragging || !egui::Popup::is_any_open(ui.ctx()) {
            self.gestures
                .drive_tool(plugins, workspace, self.camera, &sample);
        }
        // The gesture may have entered another room, or moved this one.
        if let Some(tab) = workspace.tab().filter(|tab| tab.origin() != origin) {
            self.camera.center = sum(self.camera.center, difference(origin, tab.origin()));
            workspace.set_pointer(position.map(|at| self.camera.to_world(rect, at)));
        }
        let hovering = (workspace.pointer()).filter(|_| plugins.toolbox.held().is_none());
        let is_over_neighbour = hovering.is_some_and(|at| {
            let pointer = Pointer::pressed(at, Modifiers::NONE, self.camera.zoom);
            plugins.toolbox.room_to_enter(workspace, &pointer).is_some()
        });
        if scene.camera.is_none() {
            scene.moment = match workspace.tab().and_then(|tab| tab.eye) {
                Some(eye) => scene.moment.seen_from(eye),
                None => scene.moment.without_parallax(),
            };
        }
        self.paint(ui, &scene, is_over_neighbour, plugins, workspace);
        if workspace.preferences.minimap && is_as_drawn {
            self.minimap
                .show(ui, rect, self.camera.visible(rect), workspace);
        }

        if position.is_some() {
            ui.ctx()
                .set_cursor_icon(match (self.gestures.is_panning(), sample.grabbing) {
                    (true, _) => CursorIcon::Grabbing,
                    (false, true) => CursorIcon::Grab,
                    (false, false) if is_over_neighbour => CursorIcon::PointingHand,
                    (false, false) => plugins.toolbox.current().cursor(),
                });
        }
        if !plugins.toolbox.current().uses_secondary_button() {
            for feature in plugins.features.all_mut() {
                feature.canvas_menu(workspace, &response, self.camera.zoom);
            }
        }
    }

    /// Chooses the camera whose parallax is shown. A drag holds it, or its layer would slip away.
    fn aim_parallax(&self, scene: &Scene, dragging: bool, workspace: &mut Workspace) {
        let is_wanted = workspace.preferences.parallax;
        if let Some(tab) = workspace.tab_mut().filter(|_| !dragging) {
            tab.eye = match scene.camera {
                _ if !tab.has_parallax() => None,
                Some(camera) => Some(camera.center),
                None => is_wanted.then(|| tab.game_view_at(self.camera.center).center()),
            };
        }
    }

    /// Moves the tab's own camera, and gives it.
    fn navigate(
        &mut self,
        ui: &Ui,
        rect: Rect,
        sample: &CanvasInput,
        dragging: bool,
        workspace: &mut Workspace,
    ) -> Camera {
        let Some(tab) = workspace.tab_mut() else {
            return self.camera;
        };
        if !std::mem::replace(&mut tab.framed, true) {
            tab.camera = Camera::opening(tab.level(), rect.size());
        }
        let scrolling = ui.input(|input| {
            self.gestures.navigate(&mut tab.camera, sample, input);
            dragging && Gestures::follow_drag(&mut tab.camera, sample, input)
        });
        if scrolling {
            ui.ctx().request_repaint();
        }
        tab.camera
    }

    /// Over a neighbour, the tool shows nothing, since a press would not go to it.
    fn paint(
        &mut self,
        ui: &Ui,
        scene: &Scene,
        is_over_neighbour: bool,
        plugins: &mut Plugins,
        workspace: &Workspace,
    ) {
        let Some(tab) = workspace.tab() else { return };
        let (level, rect) = (tab.level(), workspace.layout.canvas);
        let painter = ui.painter_at(rect);
        let mut canvas = Canvas {
            painter: &painter,
            rect,
            camera: self.camera,
            view: &mut self.view,
            pointer: workspace.pointer(),
            is_pointer_taken: false,
            modifiers: ui.input(|input| input.modifiers),
            playing: scene.playing,
        };
        if tab.world().is_some() {
            rooms::paint(&mut canvas, &scene.moment, &mut plugins.features, workspace);
        } else {
            canvas.paint_level(rect, level, &scene.moment);
            grid::shade_outside(&canvas, level);
        }
        if workspace.preferences.grid && !scene.playing && tab.has_map() {
            grid::draw_grid(&canvas, level);
        }
        if let Some(eye) = tab.eye.filter(|_| scene.camera.is_none()) {
            grid::draw_game_view(&canvas, tab.game_view_at(eye));
        }
        for feature in plugins.features.all_mut() {
            feature.overlay(workspace, &mut canvas);
        }
        for feature in plugins.features.all() {
            feature.top_overlay(workspace, &canvas);
        }
        canvas.pointer = canvas.pointer.filter(|_| !is_over_neighbour);
        plugins
            .toolbox
            .current()
            .overlay(&plugins.features, workspace, &mut canvas);
    }
}
