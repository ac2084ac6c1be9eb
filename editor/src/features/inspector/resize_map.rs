//! The dialog that gives the map a new size, by adding or cutting tiles on any side.

use egui::{Align2, Context, FontId, Rect, Sense, StrokeKind, Ui, vec2};
use jumpline_level::document::limits::MAX_SIDE;
use jumpline_level::edit::MapEdit;
use jumpline_level::level::Bounds;

use crate::camera::Camera;
use crate::workspace::Workspace;
use crate::{theme, widgets};

/// The tiles to add on each side. Fewer than none cuts.
#[derive(Default)]
pub(super) struct ResizeMap {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

impl ResizeMap {
    /// Gives false once it is closed.
    pub(super) fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let Some(header) = workspace.level().map(|level| level.map().header()) else {
            return false;
        };
        let old = Bounds::new(0.0, 0.0, header.width.into(), header.height.into());
        let pressed = widgets::dialog(ctx, "Resize level", |ui| {
            ui.scope(|ui| self.fields(ui, old));
            preview(ui, old, self.applied_to(old));
            widgets::note(
                ui,
                "Give the new size, or the tiles to add on each side. A negative number cuts tiles off.",
            );
            widgets::dialog_buttons(ui, &["Resize", "Cancel"])
        });
        match pressed {
            Some(Some(0)) => !self.apply(workspace),
            Some(None) => true,
            _ => false,
        }
    }

    fn applied_to(&self, old: Bounds) -> Bounds {
        Bounds {
            min: [-self.left, -self.top],
            max: [old.max[0] + self.right, old.max[1] + self.bottom],
        }
    }

    fn fields(&mut self, ui: &mut Ui, old: Bounds) {
        let Self {
            left,
            top,
            right,
            bottom,
        } = self;
        let axes = [
            ("Width", [("Left", left), ("Right", right)]),
            ("Height", [("Top", top), ("Bottom", bottom)]),
        ];
        ui.spacing_mut().item_spacing.x = 16.0;
        ui.columns(2, |columns| {
            for (axis, (ui, (name, sides))) in columns.iter_mut().zip(axes).enumerate() {
                let before = old.max[axis] + *sides[0].1 + *sides[1].1;
                let (mut size, range) = (before, 1.0..=f64::from(MAX_SIDE));
                widgets::field(ui, name, |ui| {
                    widgets::number(ui, &mut size, range, "tiles")
                });
                // A level grows to the right and upwards, away from its start and its ground.
                *sides[1 - axis].1 += size - before;
                for (label, tiles) in sides {
                    let range = 1.0 - old.max[axis]..=f64::from(MAX_SIDE);
                    widgets::field(ui, label, |ui| widgets::number(ui, tiles, range, "tiles"));
                    *tiles = tiles.round();
                }
            }
        });
    }

    /// Gives false if the map refused.
    fn apply(&self, workspace: &mut Workspace) -> bool {
        let [left, top, right, bottom] =
            [self.left, self.top, self.right, self.bottom].map(|tiles| tiles as i32);
        if let Some((tab, world)) = workspace.tab().zip(workspace.world())
            && let Some(room) = tab.room()
        {
            let edits = world.resizing(room.id, [left, top, right, bottom]);
            let edits = edits.map_err(|error| workspace.notices.error(error));
            return edits.is_ok_and(|edits| workspace.edit("Resize room", edits).is_some());
        }
        let resize = MapEdit::ResizeMap {
            left,
            top,
            right,
            bottom,
        };
        let resized = workspace.edit_map("Resize level", [resize]).is_some();
        // The view moves with the contents, so that they stay still on the screen.
        if let Some(tab) = workspace.tab_mut().filter(|_| resized) {
            let ([x, y], [width, height]) = (tab.camera.center, tab.level().tile_size());
            tab.look_at([x + self.left * width, y + self.top * height]);
        }
        resized
    }
}

fn preview(ui: &mut Ui, old: Bounds, new: Bounds) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 160.0), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, theme::RADIUS, theme::BACKDROP);
    let camera = Camera::fitting(old.union(new), rect.size());
    let on_screen = |bounds: Bounds| {
        Rect::from_two_pos(
            camera.to_screen(rect, bounds.min),
            camera.to_screen(rect, bounds.max),
        )
    };
    painter.rect_filled(on_screen(old), 0, theme::HOVERED);
    painter.rect(
        on_screen(new),
        0,
        theme::ACCENT.gamma_multiply(0.12),
        (1.5, theme::ACCENT),
        StrokeKind::Middle,
    );
    let sizes = format!(
        "From {} × {} to {} × {} tiles",
        old.width(),
        old.height(),
        new.width(),
        new.height()
    );
    painter.text(
        rect.center_bottom() - vec2(0.0, 6.0),
        Align2::CENTER_BOTTOM,
        sizes,
        FontId::proportional(12.0),
        theme::TEXT,
    );
}
