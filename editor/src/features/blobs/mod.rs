//! Editing blob levels.

mod drift;
mod ids;
mod inspector;
mod new_level;
mod object;
mod place;
mod scatter;
mod velocity;

use egui::{Context, Key, Modifiers, Ui};
use jumpline_game::Stage;
use jumpline_game::draw::DrawList;
use jumpline_game::view::draw_blobs;
use jumpline_level::level::{Mode, Role};

use crate::Point;
use crate::canvas::Canvas;
use crate::classes::{Class, Form};
use crate::ids::{ActionId, ToolId};
use crate::registry::{Action, Feature, Menu, Registrar};
use crate::theme;
use crate::tool::{ToolGroup, ToolInfo};
use crate::workspace::{Subject, Workspace};
use drift::Drift;
use scatter::Scatter;

static CARD: Class = Class::new(
    "Blob",
    "blob",
    Role::Blob,
    (Form::Ellipse, [1.0, 1.0]),
    "A body to absorb, or to be absorbed by",
);

/// Editing blob levels.
pub struct Blobs {
    drift: Drift,
    shows_drift: bool,
    scatter: Scatter,
}

impl Blobs {
    pub(crate) fn new() -> Self {
        Self {
            drift: Drift::default(),
            shows_drift: true,
            scatter: Scatter::default(),
        }
    }

    /// Where each moving blob of the current level will go in the coming seconds, left to itself.
    pub fn drift_paths(&self) -> impl Iterator<Item = &[Point]> {
        self.drift.paths()
    }
}

fn is_blob_level(workspace: &Workspace) -> bool {
    workspace
        .level()
        .is_some_and(|level| level.mode() == Mode::Blobs)
}

impl Feature for Blobs {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        registry.class(&CARD);
        let tool = |id, key| ToolInfo {
            id,
            key: Some((Modifiers::NONE, key)),
            group: ToolGroup::Objects,
            available: is_blob_level,
        };
        registry.tool(tool(ToolId::BLOB, Key::N), place::PlaceBlob::default());
        registry.tool(
            tool(ToolId::VELOCITY, Key::V),
            velocity::Velocity::default(),
        );

        registry.actions([
            Action::new(ActionId::NEW_BLOB_LEVEL, |_: &mut Self, workspace| {
                new_level::open(workspace)
            })
            .menu(Menu::File, 11)
            .always(),
            Action::new(ActionId::SCATTER_BLOBS, |blobs: &mut Self, _| {
                blobs.scatter.open()
            })
            .menu(Menu::Level, 40)
            .enabled(|_, workspace| is_blob_level(workspace) && workspace.stage().is_some()),
            Action::new(ActionId::MAKE_PLAYER_BLOB, |_: &mut Self, workspace| {
                object::make_selected_player(workspace)
            })
            .menu(Menu::Level, 41)
            .enabled(|_, workspace| {
                is_blob_level(workspace) && object::selected(workspace).take(2).count() == 1
            }),
            Action::new(ActionId::DRIFT_PATHS, |blobs: &mut Self, _| {
                blobs.shows_drift ^= true
            })
            .menu(Menu::View, 38)
            .enabled(|_, workspace| is_blob_level(workspace))
            .checked(|blobs, _| blobs.shows_drift),
        ]);
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.drift
            .follow(workspace, self.shows_drift && is_blob_level(workspace));
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some(stage) = workspace
            .stage()
            .filter(|_| !canvas.playing && is_blob_level(workspace))
        else {
            return;
        };
        self.drift.draw(canvas);
        let start = self.drift.start(stage);
        if workspace.tab().is_some_and(|tab| tab.shown_tick() > 0) {
            ring_starts(canvas, stage);
        } else {
            let mut list = DrawList::new(canvas.viewport());
            draw_blobs(&mut list, stage, start, start, 1.0);
            canvas.view.paint_list(canvas.painter, canvas.rect, &list);
        }
        velocity::draw_arrows(canvas, start);
        // The edit that this frame brought has yet to reach the paths.
        if self.shows_drift && self.drift.is_behind(stage) {
            workspace.ctx().request_repaint();
        }
    }

    fn inspect(&mut self, workspace: &mut Workspace, subject: Subject, ui: &mut Ui) {
        match subject {
            Subject::Objects => inspector::show_blobs(ui, workspace),
            Subject::Map if is_blob_level(workspace) => {
                if let Some(stage) = workspace.stage().cloned() {
                    inspector::show_level(ui, workspace, self.drift.start(&stage));
                }
            }
            _ => {}
        }
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        self.scatter.show(workspace, ctx);
    }
}

/// A paused playtest shows the blobs at its own tick, so where they start is only marked.
fn ring_starts(canvas: &Canvas<'_>, stage: &Stage) {
    let stroke = (1.0, theme::TEXT_DIM.gamma_multiply(0.6));
    for object in stage.level().objects_in(canvas.visible()) {
        if object.role == Role::Blob {
            let disc = canvas.screen_rect(object.bounds);
            canvas
                .painter
                .circle_stroke(disc.center(), disc.width() / 2.0, stroke);
        }
    }
}
