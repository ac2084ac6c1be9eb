//! The dialog that brings in a tileset: a `.tsx`, or an image to cut into tiles.

use std::path::{Path, PathBuf};

use egui::{
    Color32, ColorImage, Context, DragValue, Label, Rect, RichText, Sense, StrokeKind,
    TextureHandle, TextureOptions, Ui, vec2,
};
use jumpline_level::document::{self, Color};
use jumpline_level::edit::{Edit, MapEdit, NewTileset};
use jumpline_level::files::{has_extension, stem_of};
use jumpline_level::level::{Image, Level, Tileset};

use super::existing::Existing;
use crate::names::numbered;
use crate::theme;
use crate::widgets::{self, PathPicker, Pick, field};
use crate::workspace::Workspace;

const TYPES: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "tsx"];
const PREVIEW_HEIGHT: f32 = 130.0;

pub(super) struct Import {
    picker: PathPicker,
    path: PathBuf,
    source: ChosenFile,
    /// The tileset that the image already has, which is used unless a new one is asked for.
    existing: Option<Existing>,
    cuts_again: bool,
    tile_size: [u32; 2],
    margin: u32,
    spacing: u32,
    /// The colour that stands for transparency, if that is switched on.
    key: (bool, [u8; 3]),
    embeds: bool,
}

/// What the chosen file turned out to be.
enum ChosenFile {
    Nothing,
    Unusable(String),
    Tileset(Tileset),
    Image {
        size: [u32; 2],
        preview: TextureHandle,
    },
}

pub(super) enum ImportStep {
    Open,
    Cancelled,
    /// The level has it, at this index among its tilesets.
    Added(usize),
}

impl Import {
    pub(super) fn new(workspace: &Workspace) -> Option<Self> {
        let header = workspace.level()?.map().header();
        Some(Self {
            picker: PathPicker::new(Pick::Open(TYPES), &super::art_folder(workspace)),
            path: PathBuf::new(),
            source: ChosenFile::Nothing,
            existing: None,
            cuts_again: false,
            tile_size: [header.tile_width, header.tile_height],
            margin: 0,
            spacing: 0,
            key: (false, [255, 0, 255]),
            embeds: false,
        })
    }

    pub(super) fn show(&mut self, workspace: &mut Workspace, ctx: &Context) -> ImportStep {
        let Some(level) = workspace.level().cloned() else {
            return ImportStep::Cancelled;
        };
        let pressed = widgets::dialog(ctx, "Import Tileset", |ui| {
            self.picker.show(ui, "Image or .tsx", &workspace.host);
            let path = self.picker.path(&workspace.host);
            if path != self.path {
                self.source = ChosenFile::read(&level, &path, ctx);
                self.existing = matches!(self.source, ChosenFile::Image { .. })
                    .then(|| Existing::find(&path, &level, workspace.documents()))
                    .flatten();
                self.path = path;
            }
            self.details(ui);
            let game = level.game().and_then(|game| game.path().parent());
            if self.path.is_file() && game.is_some_and(|game| !self.path.starts_with(game)) {
                let words = "This file is outside the game's folder, so a copy of that folder will lack it.";
                ui.add(Label::new(RichText::new(words).color(theme::WARNING)).wrap());
            }
            widgets::dialog_buttons(ui, &["Import", "Cancel"])
        });
        match pressed {
            Some(None) => ImportStep::Open,
            Some(Some(0)) => self
                .add(workspace, &level)
                .map_or(ImportStep::Open, ImportStep::Added),
            _ => ImportStep::Cancelled,
        }
    }

    fn details(&mut self, ui: &mut Ui) {
        match &self.source {
            ChosenFile::Nothing => {}
            ChosenFile::Unusable(cause) => _ = ui.colored_label(theme::DANGER, cause),
            ChosenFile::Tileset(tileset) => {
                let (name, count) = (tileset.name(), tileset.ids().count());
                ui.label(format!("\"{name}\", with {count} tiles"));
            }
            ChosenFile::Image { size, preview } => {
                let (size, preview) = (*size, preview.clone());
                self.offer_existing(ui);
                if self.reused().is_none() {
                    self.cuts(ui, size, &preview);
                }
            }
        }
    }

    fn offer_existing(&mut self, ui: &mut Ui) {
        let words = match &self.existing {
            None => return,
            Some(Existing::InLevel(_)) => "This level already has a tileset of this image.".into(),
            Some(Existing::File(tsx)) => {
                let name = tsx.file_name().unwrap_or_default().display();
                format!("This image already has a tileset, {name}, which will be used.")
            }
        };
        ui.add_enabled(!self.cuts_again, Label::new(words).wrap());
        ui.checkbox(&mut self.cuts_again, "Make another tileset of it");
    }

    fn reused(&self) -> Option<&Existing> {
        self.existing.as_ref().filter(|_| !self.cuts_again)
    }

    fn cuts(&mut self, ui: &mut Ui, size: [u32; 2], preview: &TextureHandle) {
        let number = |ui: &mut Ui, value: &mut u32, least: u32, name: &str| {
            ui.add_sized(
                [90.0, theme::ROW_HEIGHT],
                DragValue::new(value)
                    .range(least..=4096)
                    .speed(0.2)
                    .suffix(" px"),
            )
            .accessible_name(name)
        };
        let [width, height] = &mut self.tile_size;
        field(ui, "Tile size", |ui| {
            number(ui, width, 1, "Tile width") | ui.weak("×") | number(ui, height, 1, "Tile height")
        });
        field(ui, "Margin, spacing", |ui| {
            number(ui, &mut self.margin, 0, "Margin")
                | ui.weak("  ")
                | number(ui, &mut self.spacing, 0, "Spacing")
        });
        field(ui, "Colour key", |ui| {
            ui.checkbox(&mut self.key.0, "Hide this colour")
                | ui.color_edit_button_srgb(&mut self.key.1)
        });
        field(ui, "Storage", |ui| {
            ui.checkbox(&mut self.embeds, "Embed in this level, with no .tsx")
        });
        self.preview(ui, size, preview);
        let image = format!("{} × {} px", size[0], size[1]);
        match self.counts(size) {
            [0, _] | [_, 0] => ui.colored_label(
                theme::DANGER,
                format!("No tile of that size fits in {image}."),
            ),
            [columns, rows] => ui.weak(format!("{columns} × {rows} tiles from {image}")),
        };
    }

    fn counts(&self, size: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            (size[axis] + self.spacing).saturating_sub(self.margin)
                / (self.tile_size[axis] + self.spacing).max(1)
        })
    }

    /// The top left of the image, with the cuts drawn on it.
    fn preview(&self, ui: &mut Ui, size: [u32; 2], texture: &TextureHandle) {
        let (frame, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), PREVIEW_HEIGHT), Sense::hover());
        let painter = ui.painter_at(frame);
        painter.rect_filled(frame, theme::RADIUS, theme::BACKDROP);
        let [image, tile] = [size, self.tile_size].map(|[x, y]| vec2(x as f32, y as f32));
        let scale = (frame.size() / image)
            .min_elem()
            .max(24.0 / tile.min_elem());
        let whole = Rect::from_min_max(egui::pos2(0.0, 0.0), egui::pos2(1.0, 1.0));
        painter.image(
            texture.id(),
            Rect::from_min_size(frame.min, texture.resolution_vec2() * scale),
            whole,
            Color32::WHITE,
        );
        let stroke = (1.0, theme::ACCENT.gamma_multiply(0.8));
        let step = tile + egui::Vec2::splat(self.spacing as f32);
        let [columns, rows] = self.counts(size).map(|count| count.min(20));
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let corner = egui::Vec2::splat(self.margin as f32) + vec2(x as f32, y as f32) * step;
            let cut = Rect::from_min_size(frame.min + corner * scale, tile * scale);
            painter.rect_stroke(cut, 0, stroke, StrokeKind::Inside);
        }
    }

    fn add(&mut self, workspace: &mut Workspace, level: &Level) -> Option<usize> {
        let link = |tsx: &Path| {
            let source = document::reference(level.path(), tsx);
            Edit::new(level.path(), MapEdit::AddTileset { source })
        };
        let file = match self.reused() {
            Some(Existing::InLevel(index)) => return Some(*index),
            Some(Existing::File(tsx)) => tsx.clone(),
            None => self.path.clone(),
        };
        let edits = match self.source {
            ChosenFile::Tileset(_) => vec![link(&file)],
            ChosenFile::Image { .. } if self.reused().is_some() => vec![link(&file)],
            ChosenFile::Image { size, .. } if self.counts(size).contains(&0) => return None,
            ChosenFile::Image { size, .. } if self.embeds => {
                workspace.on_map([MapEdit::EmbedTileset {
                    tileset: self.tileset(level.path(), size),
                }])
            }
            ChosenFile::Image { size, .. } => {
                let tsx = unused_tsx(&self.path, workspace, level)?;
                vec![Edit::new(&tsx, self.tileset(&tsx, size)), link(&tsx)]
            }
            ChosenFile::Unusable(_) => return None,
            ChosenFile::Nothing => {
                self.source = ChosenFile::Unusable("Choose an image or a .tsx file.".into());
                return None;
            }
        };
        workspace.edit("Import Tileset", edits)?;
        let slots = workspace.level()?.tilesets();
        let linked = slots
            .iter()
            .position(|slot| slot.tileset.path() == Some(&file));
        linked.or(slots.len().checked_sub(1))
    }

    /// The tileset as the file at `home` will hold it.
    fn tileset(&self, home: &Path, image_size: [u32; 2]) -> NewTileset {
        let (is_keyed, [red, green, blue]) = self.key;
        NewTileset {
            name: stem_of(&self.path),
            image: document::reference(home, &self.path),
            image_size,
            tile_size: self.tile_size,
            margin: self.margin,
            spacing: self.spacing,
            transparent: is_keyed.then(|| Color::rgb(red, green, blue)),
        }
    }
}

/// A name for a `.tsx` beside `image` that no file has.
fn unused_tsx(image: &Path, workspace: &Workspace, level: &Level) -> Option<PathBuf> {
    let stem = stem_of(image);
    let mut paths = numbered(&stem, '-').map(|name| image.with_file_name(name + ".tsx"));
    paths.find(|path| !level.files().exists(path) && workspace.documents().get(path).is_none())
}

impl ChosenFile {
    fn read(level: &Level, path: &Path, ctx: &Context) -> Self {
        /// The preview shows only the top left, and any graphics card takes a texture this large.
        const PREVIEW_SIDE: u32 = 2048;
        if !level.files().exists(path) {
            return Self::Nothing;
        }
        if has_extension(path, "tsx") {
            return Tileset::load(level.files(), path)
                .map_or_else(|error| Self::Unusable(error.to_string()), Self::Tileset);
        }
        let image = Image::load(level.files(), path);
        let Some(pixels) = image.pixels() else {
            return Self::Unusable(image.error().map(ToString::to_string).unwrap_or_default());
        };
        let part = image::imageops::crop_imm(pixels, 0, 0, PREVIEW_SIDE, PREVIEW_SIDE).to_image();
        let part = ColorImage::from_rgba_unmultiplied(
            [part.width() as usize, part.height() as usize],
            &part,
        );
        Self::Image {
            size: image.size(),
            preview: ctx.load_texture("tileset preview", part, TextureOptions::NEAREST),
        }
    }
}
