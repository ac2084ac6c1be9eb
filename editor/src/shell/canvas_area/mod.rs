//! The canvas: the level, the overlays of every feature, and the current tool.

mod gestures;
mod grid;
mod minimap;

use egui::accesskit::Role;
use egui::{CursorIcon, Rect, Sense, Ui, WidgetInfo};
use jumpline_game::draw::Moment;
use jumpline_game::view::LevelView;

use crate::camera::Camera;
use crate::canvas::Canvas;
use crate::registry::{Plugins, Scene};
use crate::workspace::Workspace;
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
        let scene = scene.unwrap_or_else(|| Scene {
            moment: Moment::default().without_parallax(),
            ..Scene::default()
        });
        let sample =
            ui.input(|input| CanvasInput::of(&response, input, keys_are_free && !scene.playing));
        let dragging = plugins.toolbox.held().is_some();
        self.camera = scene
            .camera
            .unwrap_or_else(|| self.navigate(ui, rect, &sample, dragging, workspace));

        let position = response.hover_pos().or(response.interact_pointer_pos());
        workspace.set_pointer(position.map(|position| self.camera.to_world(rect, position)));
        // The click that closes a menu does nothing else.
        if dragging || !egui::Popup::is_any_open(ui.ctx()) {
            self.gestures
                .drive_tool(plugins, workspace, self.camera, &sample);
        }
        self.paint(ui, rect, &scene, plugins, workspace);
        if workspace.preferences.minimap && is_as_drawn {
            self.minimap
                .show(ui, rect, self.camera.visible(rect), workspace);
        }

        if position.is_some() {
            ui.ctx()
                .set_cursor_icon(match (self.gestures.is_panning(), sample.grabbing) {
                    (true, _) => CursorIcon::Grabbing,
                    (false, true) => CursorIcon::Grab,
                    (false, false) => plugins.toolbox.current().cursor(),
                });
        }
        if !plugins.toolbox.current().uses_secondary_button() {
            for feature in plugins.features.all_mut() {
                feature.canvas_menu(workspace, &response, self.camera.zoom);
            }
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

    fn paint(
        &mut self,
        ui: &Ui,
        rect: Rect,
        scene: &Scene,
        plugins: &mut Plugins,
        workspace: &Workspace,
    ) {
        let Some(tab) = workspace.tab() else { return };
        let (level, camera) = (tab.level(), self.camera);
        let painter = ui.painter_at(rect);
        self.view.paint(
            &painter,
            rect,
            camera.center,
            camera.zoom,
            level,
            &scene.moment,
        );
        let mut canvas = Canvas {
            painter: &painter,
            rect,
            camera,
            view: &mut self.view,
            pointer: workspace.pointer(),
            is_pointer_taken: false,
            modifiers: ui.input(|input| input.modifiers),
            playing: scene.playing,
        };
        grid::shade_outside(&canvas, level);
        if workspace.preferences.grid && !scene.playing {
            grid::draw_grid(&canvas, level);
        }
        for feature in plugins.features.all_mut() {
            feature.overlay(workspace, &mut canvas);
        }
        for feature in plugins.features.all() {
            feature.top_overlay(workspace, &canvas);
        }
        plugins
            .toolbox
            .current()
            .overlay(&plugins.features, workspace, &mut canvas);
    }
}
