//! All of a sprite's frames. A click puts one into the chosen animation, or takes it out.

use egui::accesskit::Role;
use egui::{Align2, FontId, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use jumpline_game::view::LevelView;
use jumpline_level::edit::{MAX_FRAMES, TilesetEdit};
use jumpline_level::level::Tile;

use super::art::{Animation, USUAL_MILLIS};
use super::shown::{Shown, SpriteWindow};
use crate::workspace::Workspace;
use crate::{theme, widgets};

const CELL: f32 = 42.0;
const GAP: f32 = 2.0;

/// Paints a frame in the middle of `rect`, at a whole zoom if one fits.
pub(super) fn paint_fitted(view: &mut LevelView, ui: &Ui, rect: Rect, frame: &Tile) {
    let size = Vec2::from(frame.size().map(|side| side as f32));
    let zoom = (rect.size() / size).min_elem();
    let zoom = if zoom >= 1.0 { zoom.floor() } else { zoom };
    view.paint_frame(
        ui.painter(),
        Rect::from_center_size(rect.center(), size * zoom),
        frame,
    );
}

pub(super) fn show(
    ui: &mut Ui,
    window: &mut SpriteWindow,
    workspace: &mut Workspace,
    shown: &Shown<'_>,
) {
    widgets::note(
        ui,
        "Click a frame to add it to the animation or to take it out. Shift+click adds it again.",
    );
    let ids = Vec::from_iter(shown.sprite.ids().take(MAX_FRAMES as usize));
    let fitting = ((ui.available_width() - 12.0) / (CELL + GAP)).max(1.0) as usize;
    // A sheet keeps its rows, if they fit.
    let columns = Some(shown.sprite.columns() as usize).filter(|it| (2..=fitting).contains(it));
    let rows = Vec::from_iter(ids.chunks(columns.unwrap_or(fitting)));
    let frames = shown.animation.as_ref().map(|it| Animation::of(it).frames);
    let mut frames = frames.unwrap_or_default();
    let mut area = ScrollArea::vertical().auto_shrink(false);
    let holder = shown.animation.as_ref().map(Tile::id);
    let seen = ui.make_persistent_id("the animation in sight");
    if ui.data(|data| data.get_temp(seen)) != Some(holder) {
        ui.data_mut(|data| data.insert_temp(seen, holder));
        let row = frames
            .first()
            .and_then(|(id, _)| rows.iter().position(|row| row.contains(id)));
        area =
            area.vertical_scroll_offset(row.unwrap_or(0).saturating_sub(1) as f32 * (CELL + GAP));
    }
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let mut clicked = None;
    area.show_rows(ui, CELL, rows.len(), |ui, range| {
        for row in &rows[range] {
            ui.horizontal(|ui| {
                for tile in row.iter().filter_map(|id| shown.sprite.tile(*id)) {
                    let place = frames.iter().position(|(id, _)| *id == tile.id());
                    clicked =
                        clicked.or(cell(ui, &mut window.view, &tile, place).then_some(tile.id()));
                }
            });
        }
    });
    if let Some((id, tile)) = clicked.zip(holder) {
        if ui.input(|input| input.modifiers.shift) || frames.iter().all(|(own, _)| *own != id) {
            frames.push((
                id,
                frames.last().map_or(USUAL_MILLIS, |(_, millis)| *millis),
            ));
        } else {
            frames.retain(|(own, _)| *own != id);
        }
        let edits = shown.edits([TilesetEdit::SetTileAnimation { tile, frames }]);
        workspace.edit("Change an animation's frames", edits);
    }
}

/// `place` is where it first comes in the animation. Says whether it was clicked.
fn cell(ui: &mut Ui, view: &mut LevelView, tile: &Tile, place: Option<usize>) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(CELL), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::Button,
            true,
            place.is_some(),
            format!("Frame {}", tile.id() + 1),
        )
    });
    let fill = match place {
        Some(_) => theme::SELECTED,
        None if response.hovered() => theme::HOVERED,
        None => theme::RAISED,
    };
    ui.painter().rect_filled(rect, 2, fill);
    paint_fitted(view, ui, rect.shrink(2.0), tile);
    if let Some(place) = place {
        let (painter, font) = (ui.painter(), FontId::proportional(11.0));
        painter.rect_stroke(rect, 2, (1.0, theme::ACCENT), StrokeKind::Inside);
        painter.text(
            rect.min + vec2(3.0, 1.0),
            Align2::LEFT_TOP,
            place + 1,
            font,
            theme::TEXT,
        );
    }
    response.clicked()
}
