//! Turns the pointer over the canvas into panning, zooming and a tool's gestures.

use egui::{InputState, Key, PointerButton, Pos2, Rect, Response, Vec2};

use crate::camera::Camera;
use crate::canvas::Pointer;
use crate::registry::Plugins;
use crate::workspace::Workspace;

/// How far, in points, a pressed pointer may wander and still be clicking.
const CLICK_SLACK: f32 = 3.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.35;
/// How quickly the view follows a drag past its edge: this many times the overshoot each second.
const EDGE_SCROLL_RATE: f32 = 8.0;

#[derive(Default)]
pub(super) struct Gestures {
    /// The button that is dragging the view.
    panning: Option<PointerButton>,
    last_press: Option<Press>,
}

#[derive(Clone, Copy)]
struct Press {
    position: Pos2,
    time: f64,
    double: bool,
}

/// One frame's input, as far as the canvas cares.
pub(super) struct CanvasInput {
    rect: Rect,
    hovered: bool,
    position: Option<Pos2>,
    pressed: Option<PointerButton>,
    /// Whether Space is held, which makes the left button pan.
    pub(super) grabbing: bool,
}

impl CanvasInput {
    pub(super) fn of(response: &Response, input: &InputState, keys_are_free: bool) -> Self {
        let buttons = [
            PointerButton::Primary,
            PointerButton::Secondary,
            PointerButton::Middle,
        ];
        let pressed = buttons
            .into_iter()
            .find(|&button| input.pointer.button_pressed(button));
        Self {
            rect: response.rect,
            hovered: response.contains_pointer(),
            position: input.pointer.latest_pos(),
            pressed: pressed.filter(|_| response.is_pointer_button_down_on()),
            grabbing: keys_are_free && input.key_down(Key::Space),
        }
    }
}

impl Gestures {
    pub(super) fn is_panning(&self) -> bool {
        self.panning.is_some()
    }

    /// Scrolling pans; Ctrl+wheel and a pinch zoom; the middle button and Space drag the view.
    pub(super) fn navigate(
        &mut self,
        camera: &mut Camera,
        sample: &CanvasInput,
        input: &InputState,
    ) {
        if let Some(button) = self.panning {
            camera.pan(input.pointer.delta());
            self.panning = input.pointer.button_down(button).then_some(button);
        } else {
            self.panning = sample
                .pressed
                .filter(|&button| sample.grabbing || button == PointerButton::Middle);
        }
        if let Some(position) = sample.position.filter(|_| sample.hovered) {
            camera.pan(input.translation_delta());
            if input.zoom_delta() != 1.0 {
                let anchor = camera.to_world(sample.rect, position);
                camera.zoom_about(anchor, camera.zoom * f64::from(input.zoom_delta()));
            }
        }
    }

    /// Scrolls toward a drag that has left the canvas. Gives true while it does.
    pub(super) fn follow_drag(
        camera: &mut Camera,
        sample: &CanvasInput,
        input: &InputState,
    ) -> bool {
        let overshoot = sample.position.map_or(Vec2::ZERO, |position| {
            sample.rect.clamp(position) - position
        });
        camera.pan(overshoot * EDGE_SCROLL_RATE * input.stable_dt.min(0.05));
        overshoot != Vec2::ZERO
    }

    /// Passes presses, drags and releases to the current tool.
    pub(super) fn drive_tool(
        &mut self,
        plugins: &mut Plugins,
        workspace: &mut Workspace,
        camera: Camera,
        sample: &CanvasInput,
    ) {
        let Plugins { features, toolbox } = plugins;
        let (modifiers, time) = workspace.ctx().input(|input| (input.modifiers, input.time));
        if let Some(held) = toolbox.held() {
            // Outside the window the pointer may have no position: it then stays where it was.
            if let Some(position) = sample.position {
                let wandered = position.distance(camera.to_screen(sample.rect, held.origin));
                let pointer = Pointer {
                    at: camera.to_world(sample.rect, position),
                    modifiers,
                    moved: held.moved || wandered > CLICK_SLACK,
                    zoom: camera.zoom,
                    ..held
                };
                toolbox.drag(features, workspace, pointer);
            }
            let button = if held.secondary {
                PointerButton::Secondary
            } else {
                PointerButton::Primary
            };
            if !workspace
                .ctx()
                .input(|input| input.pointer.button_down(button))
            {
                toolbox.release(features, workspace);
            }
        } else if let (Some(button), Some(position), None) =
            (sample.pressed, sample.position, self.panning)
        {
            let secondary = button == PointerButton::Secondary;
            if button == PointerButton::Primary
                || (secondary && toolbox.current().uses_secondary_button())
            {
                let at = camera.to_world(sample.rect, position);
                let double = self.note_press(position, time);
                let pointer = Pointer {
                    secondary,
                    double,
                    ..Pointer::pressed(at, modifiers, camera.zoom)
                };
                toolbox.press(features, workspace, pointer);
            }
        }
    }

    /// Gives true if this press makes a double click of the last.
    fn note_press(&mut self, position: Pos2, time: f64) -> bool {
        let double = self.last_press.is_some_and(|last| {
            !last.double
                && time - last.time < DOUBLE_CLICK_SECONDS
                && last.position.distance(position) <= CLICK_SLACK
        });
        self.last_press = Some(Press {
            position,
            time,
            double,
        });
        double
    }
}
