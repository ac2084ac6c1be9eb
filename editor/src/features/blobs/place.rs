//! The Blob tool: place a blob, size it, and choose the player.

use egui::{Stroke, Ui, vec2};
use jumpline_level::level::{ResolvedObject, Role};
use jumpline_level::vocabulary::PLAYER;

use super::{Blobs, object};
use crate::canvas::{Canvas, Pointer};
use crate::geometry::distance;
use crate::ids::ActionId;
use crate::object_edits::{ObjectLayer, preview_additions, target_layer};
use crate::tool::Tool;
use crate::workspace::Workspace;
use crate::{Point, theme, widgets};

const SMALLEST_RADIUS: f64 = 1.0;

pub(super) struct PlaceBlob {
    /// What a click gives: the size of the last blob drawn.
    radius: f64,
    gesture: Option<Gesture>,
}

enum Gesture {
    Drawing {
        target: ObjectLayer,
        center: Point,
        is_player: bool,
    },
    /// `blob` is as it was when it was pressed.
    Resizing { blob: Box<ResolvedObject> },
}

impl Default for PlaceBlob {
    fn default() -> Self {
        Self {
            radius: 12.0,
            gesture: None,
        }
    }
}

impl PlaceBlob {
    fn preview(&self, workspace: &mut Workspace) {
        match &self.gesture {
            Some(Gesture::Drawing {
                target,
                center,
                is_player,
            }) => {
                let mut blob = object::new_blob(*center, self.radius, [0.0; 2]);
                blob.properties.extend(is_player.then(|| PLAYER.with(true)));
                preview_additions(workspace, "Place blob", target.adding([blob]));
            }
            Some(Gesture::Resizing { blob }) => {
                let edit = workspace
                    .level()
                    .map(|level| object::resizing(blob, level, self.radius));
                workspace.preview_map("Resize blob", edit);
            }
            None => {}
        }
    }
}

impl Tool<Blobs> for PlaceBlob {
    fn hint(&self, _blobs: &Blobs, _workspace: &Workspace) -> &'static str {
        match self.gesture {
            Some(_) => "Drag to size it  ·  Esc cancels",
            None => {
                "Click or drag to place a blob  ·  Drag a blob to resize it  ·  Double-click one to make it the player"
            }
        }
    }

    fn press(&mut self, _blobs: &mut Blobs, workspace: &mut Workspace, pointer: &Pointer) {
        let Some(level) = workspace.level() else {
            return;
        };
        match object::under(level, pointer.at, 3.0 / pointer.zoom).cloned() {
            Some(blob) if pointer.double => object::choose_player(workspace, Some(blob.key)),
            Some(blob) => {
                object::select(workspace, blob.key);
                self.gesture = Some(Gesture::Resizing {
                    blob: Box::new(blob),
                });
            }
            None => {
                let is_player = !level.objects_with(Role::Blob).any(object::is_player);
                self.gesture = Some(Gesture::Drawing {
                    target: target_layer(workspace),
                    center: pointer.at.map(f64::round),
                    is_player,
                });
                self.preview(workspace);
            }
        }
    }

    fn drag(&mut self, _blobs: &mut Blobs, workspace: &mut Workspace, pointer: &Pointer) {
        let radius = match self.gesture.as_ref().filter(|_| pointer.moved) {
            Some(Gesture::Drawing { center, .. }) => distance(*center, pointer.at),
            // By as much as the pointer has moved out, so that the blob does not leap when it is grabbed.
            Some(Gesture::Resizing { blob }) => {
                let [now, at_first] =
                    [pointer.at, pointer.origin].map(|at| distance(object::center(blob), at));
                object::radius(blob) + now - at_first
            }
            None => return,
        };
        self.radius = ((radius * 2.0).round() / 2.0).max(SMALLEST_RADIUS);
        self.preview(workspace);
    }

    fn release(&mut self, _blobs: &mut Blobs, _workspace: &mut Workspace, _pointer: &Pointer) {
        self.gesture = None;
    }

    fn cancel(&mut self, _blobs: &mut Blobs, _workspace: &mut Workspace) -> bool {
        self.gesture.take().is_some()
    }

    fn overlay(&mut self, _blobs: &Blobs, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let (Some(level), Some(at), zoom) = (workspace.level(), canvas.pointer, canvas.camera.zoom)
        else {
            return;
        };
        if self.gesture.is_none() {
            let hovered = object::under(level, at, 3.0 / zoom);
            let (center, radius) = hovered.map_or((at, self.radius), |blob| {
                (object::center(blob), object::radius(blob))
            });
            canvas.painter.circle_stroke(
                canvas.to_screen(center),
                (radius * zoom) as f32,
                Stroke::new(1.5, theme::ACCENT),
            );
        } else if let Some(blob) = object::selected(workspace).next() {
            let player = level
                .objects_with(Role::Blob)
                .find(|other| object::is_player(other) && other.key != blob.key);
            let share = |player| (object::radius(blob) / object::radius(player)).powi(2) * 100.0;
            let compared = player
                .map(|player| format!("  ·  {:.0}% of the player", share(player)))
                .unwrap_or_default();
            let below = canvas.screen_rect(blob.bounds).center_bottom() + vec2(0.0, 20.0);
            canvas.tag(
                below,
                format!("radius {}{compared}", widgets::tidy(object::radius(blob))),
            );
        }
    }

    fn options(&mut self, _blobs: &mut Blobs, workspace: &mut Workspace, ui: &mut Ui) {
        let label = ui.label("New radius");
        let radius = egui::DragValue::new(&mut self.radius)
            .range(SMALLEST_RADIUS..=10_000.0)
            .max_decimals(1)
            .suffix(" px");
        ui.add(radius).labelled_by(label.id);
        if ui.button("Scatter…").clicked() {
            workspace.invoke(ActionId::SCATTER_BLOBS);
        }
    }
}
