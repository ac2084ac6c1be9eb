//! A tile's animation frames.

use egui::{Button, Sense, Ui, Vec2, vec2};
use jumpline_level::edit::TilesetEdit;
use jumpline_level::level::{Frame, Tile};

use super::{Bench, Mode};
use crate::ids::PanelId;
use crate::theme::{self, Icon, ROW_HEIGHT};
use crate::widgets::{self, icon_button};

const LABEL: &str = "Edit Tile Animation";
const DEFAULT_MILLIS: u32 = 100;

fn animate(tile: &Tile, frames: impl IntoIterator<Item = Frame>) -> [TilesetEdit; 1] {
    let frames = frames.into_iter().map(|frame| (frame.tile, frame.millis));
    [TilesetEdit::SetTileAnimation {
        tile: tile.id(),
        frames: frames.collect(),
    }]
}

impl Bench<'_> {
    /// The Animation section, which is about the first of `tiles`.
    pub(super) fn animation(&mut self, ui: &mut Ui, tiles: &[Tile]) {
        let tile = &tiles[0];
        for index in 0..tile.frames().len() {
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| self.frame_row(ui, tile, index))
            });
        }
        ui.horizontal(|ui| {
            let add =
                ui.add(Button::new("Add Frames").selected(self.palette.mode == Mode::AddFrame));
            if add
                .on_hover_text("Then click tiles in the Tilesets panel")
                .clicked()
            {
                self.palette.toggle(Mode::AddFrame);
                self.workspace.layout.reveal(PanelId::TILESETS);
            }
            let all = ui.add_enabled(tiles.len() > 1, Button::new("Use Chosen Tiles"));
            if all
                .on_hover_text("Animates the first of the chosen tiles with all of them")
                .clicked()
            {
                let frames = tiles.iter().map(|tile| Frame {
                    tile: tile.id(),
                    millis: DEFAULT_MILLIS,
                });
                self.edit(LABEL, animate(tile, frames));
            }
            // It plays only under the pointer, so that an idle editor draws nothing.
            if !tile.frames().is_empty() {
                let (rect, preview) =
                    ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::hover());
                theme::paint_icon(
                    ui.painter(),
                    rect.center(),
                    Icon::Play,
                    14.0,
                    theme::TEXT_DIM,
                );
                preview.on_hover_ui(|ui| {
                    let (rect, _) = ui.allocate_exact_size(Vec2::splat(96.0), Sense::hover());
                    let millis = ui.input(|input| input.time * 1000.0) as u64;
                    self.paint_tile(ui, rect, tile.at_time(millis).id());
                    ui.ctx().request_repaint();
                });
            }
        });
    }

    fn frame_row(&mut self, ui: &mut Ui, tile: &Tile, index: usize) {
        let (mut frames, number) = (tile.frames().to_vec(), index + 1);
        self.swatch(ui, ROW_HEIGHT, frames[index].tile);
        let mut millis = f64::from(frames[index].millis);
        let room = vec2(ui.available_width() - 2.0 * (ROW_HEIGHT + 6.0), ROW_HEIGHT);
        let duration = ui
            .allocate_ui(room, |ui| {
                widgets::number(ui, &mut millis, 1.0..=60_000.0, "ms")
            })
            .inner;
        let duration = duration.accessible_name(format!("Duration of frame {number}"));
        let earlier = ui.add_enabled(index > 0, |ui: &mut Ui| {
            icon_button(ui, Icon::ArrowUp, &format!("Move frame {number} up"))
        });
        if icon_button(ui, Icon::X, &format!("Remove frame {number}")).clicked() {
            frames.remove(index);
            self.edit(LABEL, animate(tile, frames));
        } else if earlier.clicked() {
            frames.swap(index - 1, index);
            self.edit(LABEL, animate(tile, frames));
        } else if duration.changed() {
            frames[index].millis = millis.round() as u32;
            self.adjust(&duration, LABEL, animate(tile, frames));
        }
    }

    /// Ends the chosen tile's animation with the tile `id`, for as long as the frame before.
    pub(super) fn add_frame(&mut self, id: u32) {
        if let Some(tile) = self.kit.chosen_tiles(self.level).first() {
            let mut frames = tile.frames().to_vec();
            let millis = frames.last().map_or(DEFAULT_MILLIS, |last| last.millis);
            frames.push(Frame { tile: id, millis });
            self.edit(LABEL, animate(tile, frames));
        }
    }
}
