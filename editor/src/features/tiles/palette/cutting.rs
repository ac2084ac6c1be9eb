//! The fields that say how an image is cut into tiles, and a picture of the cuts.

use std::path::Path;

use egui::{
    Color32, Context, DragValue, Rect, Sense, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2,
};
use jumpline_level::Error;
use jumpline_level::document::{Color, reference};
use jumpline_level::edit::NewTileset;
use jumpline_level::files::stem_of;
use jumpline_level::level::{Image, Level};

use crate::assets::Asset;
use crate::theme;
use crate::widgets::{self, field};

const PREVIEW_HEIGHT: f32 = 130.0;
/// The preview shows only the top left, and any graphics card takes a texture this large.
const PREVIEW_SIDE: u32 = 2048;

/// An image that can be cut.
#[derive(Clone)]
pub(super) struct Sheet {
    pub(super) size: [u32; 2],
    preview: TextureHandle,
}

impl Sheet {
    pub(super) fn read(level: &Level, path: &Path, ctx: &Context) -> Result<Self, Error> {
        Asset::Image.check(path)?;
        let image = Image::load(level.files(), path);
        let pixels = image
            .pixels()
            .ok_or_else(|| Error::new(path, "the image cannot be read"))?;
        let part = image::imageops::crop_imm(pixels, 0, 0, PREVIEW_SIDE, PREVIEW_SIDE).to_image();
        Ok(Self {
            size: image.size(),
            preview: widgets::texture(ctx, &part),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cutting {
    pub(super) tile_size: [u32; 2],
    pub(super) margin: u32,
    pub(super) spacing: u32,
    /// The colour that stands for transparency.
    pub(super) key: Option<Color>,
}

pub(super) fn pixels(
    ui: &mut Ui,
    value: &mut impl egui::emath::Numeric,
    least: i32,
    name: &str,
) -> egui::Response {
    let number = DragValue::new(value)
        .range(least..=4096)
        .speed(0.2)
        .suffix(" px");
    ui.add_sized([90.0, theme::ROW_HEIGHT], number)
        .accessible_name(name)
}

impl Cutting {
    /// The tileset as the file at `home` will hold it.
    pub(super) fn tileset(self, home: &Path, image: &Path, sheet: &Sheet) -> NewTileset {
        NewTileset {
            name: stem_of(image),
            image: reference(home, image),
            image_size: sheet.size,
            tile_size: self.tile_size,
            margin: self.margin,
            spacing: self.spacing,
            transparent: self.key,
        }
    }

    pub(super) fn counts(self, sheet: &Sheet) -> [u32; 2] {
        self.tileset(Path::new(""), Path::new(""), sheet).grid()
    }

    pub(super) fn fields(&mut self, ui: &mut Ui) {
        let [width, height] = &mut self.tile_size;
        field(ui, "Tile size", |ui| {
            pixels(ui, width, 1, "Width of a tile")
                | ui.weak("×")
                | pixels(ui, height, 1, "Height of a tile")
        });
        field(ui, "Margin, spacing", |ui| {
            pixels(ui, &mut self.margin, 0, "Margin")
                | ui.weak("  ")
                | pixels(ui, &mut self.spacing, 0, "Spacing")
        });
        let mut is_keyed = self.key.is_some();
        let mut rgb = self
            .key
            .map_or([255, 0, 255], |it| [it.red, it.green, it.blue]);
        field(ui, "Colour key", |ui| {
            let (switch, picker) = (
                ui.checkbox(&mut is_keyed, "Hide this colour"),
                ui.color_edit_button_srgb(&mut rgb),
            );
            is_keyed |= picker.changed();
            switch | picker
        });
        self.key = is_keyed.then(|| Color::rgb(rgb[0], rgb[1], rgb[2]));
    }

    /// The top left of the image with the cuts drawn on it, and how many tiles they make.
    pub(super) fn preview(self, ui: &mut Ui, sheet: &Sheet) {
        let (frame, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), PREVIEW_HEIGHT), Sense::hover());
        let painter = ui.painter_at(frame);
        painter.rect_filled(frame, theme::RADIUS, theme::BEHIND_ART);
        let [image, tile] = [sheet.size, self.tile_size].map(|[x, y]| vec2(x as f32, y as f32));
        let scale = (frame.size() / image)
            .min_elem()
            .max(24.0 / tile.min_elem());
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        let place = Rect::from_min_size(frame.min, sheet.preview.resolution_vec2() * scale);
        painter.image(sheet.preview.id(), place, whole, Color32::WHITE);
        let stroke = (1.0, theme::ACCENT.gamma_multiply(0.8));
        let step = tile + Vec2::splat(self.spacing as f32);
        let [columns, rows] = self.counts(sheet).map(|count| count.min(20));
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let corner = Vec2::splat(self.margin as f32) + vec2(x as f32, y as f32) * step;
            let cut = Rect::from_min_size(frame.min + corner * scale, tile * scale);
            painter.rect_stroke(cut, 0, stroke, StrokeKind::Inside);
        }
        let image = format!("{} × {} px", sheet.size[0], sheet.size[1]);
        match self.counts(sheet) {
            [0, _] | [_, 0] => ui.colored_label(
                theme::DANGER,
                format!("No tile of that size fits in {image}."),
            ),
            [columns, rows] => ui.weak(format!("{columns} × {rows} tiles from {image}")),
        };
    }
}
