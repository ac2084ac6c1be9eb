//! Shows what is in the game's images, maps, tilesets and fonts, and how its colours go together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{
    Align2, Color32, ColorImage, Context, FontData, FontFamily, FontId, Frame, Label, Rect,
    RichText, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, vec2,
};
use image::RgbaImage;
use image::imageops::crop_imm;
use jumpline_game::draw::thumbnail;
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::{GameFile, Key, KeyType, keys};
use jumpline_level::level::{Bounds, Image, Level, Tile, Tileset};
use jumpline_level::world::{World, is_world};
use jumpline_level::{Digest, Error};

use crate::assets::Asset;
use crate::theme;

/// The most room that a picture takes, in points.
const LARGEST: Vec2 = vec2(260.0, 72.0);
const SPECIMEN: &str = "The quick brown fox 0123456789";

enum Preview {
    Picture(TextureHandle),
    Font(FontFamily),
    /// The file is sound, and there is nothing to see in it.
    Nothing,
}

struct Cached {
    modified: Option<SystemTime>,
    preview: Result<Preview, Error>,
}

#[derive(Default)]
pub(super) struct Previews(BTreeMap<PathBuf, Cached>);

impl Previews {
    /// Shows the file at `path`, which should be what `holds` says, or why it cannot be used.
    pub fn show(&mut self, ui: &mut Ui, holds: KeyType, path: &Path) {
        let modified = path.metadata().and_then(|it| it.modified()).ok();
        if self.0.get(path).is_none_or(|it| it.modified != modified) {
            let preview = load(ui.ctx(), holds, path);
            self.0.insert(path.into(), Cached { modified, preview });
        }
        let well = Frame::new().fill(theme::VOID).inner_margin(6);
        let well = well.corner_radius(theme::RADIUS);
        let name = path.file_name().unwrap_or_default().display();
        match &self.0[path].preview {
            Ok(Preview::Picture(texture)) => {
                let fit = (LARGEST / texture.resolution_vec2()).min_elem();
                let zoom = if fit > 1.0 { fit.floor().min(4.0) } else { fit };
                let picture = egui::Image::new((texture.id(), texture.resolution_vec2() * zoom));
                well.show(ui, |ui| {
                    ui.add(picture.alt_text(format!("Preview of {name}")))
                });
            }
            // A font that has just been added is there from the next frame.
            Ok(Preview::Font(family)) if ui.fonts(|it| it.families().contains(family)) => {
                let text = RichText::new(SPECIMEN).font(FontId::new(20.0, family.clone()));
                well.show(ui, |ui| ui.add(Label::new(text).truncate()));
            }
            Ok(Preview::Font(_)) => ui.ctx().request_repaint(),
            Ok(Preview::Nothing) => {}
            Err(error) => complain(ui, &format!("{name}: {}", error.cause())),
        }
    }
}

fn load(ctx: &Context, holds: KeyType, path: &Path) -> Result<Preview, Error> {
    let disk: Arc<dyn Files> = Arc::new(Disk);
    let of_image = |image: &Image, part: Option<[u32; 4]>| {
        let pixels = image.decoded().map(|pixels| match part {
            Some([x, y, width, height]) => {
                picture(ctx, &crop_imm(&*pixels, x, y, width, height).to_image())
            }
            None => picture(ctx, &pixels),
        });
        (image.error().cloned()).map_or(Ok(pixels.unwrap_or(Preview::Nothing)), Err)
    };
    match holds {
        KeyType::Image => of_image(&Image::load(&disk, path), None),
        KeyType::Tileset => {
            let tileset = Tileset::load(&disk, path)?;
            let first = tileset.ids().next().and_then(|id| tileset.tile(id));
            let shown = first.as_ref().and_then(Tile::picture);
            shown.map_or(Ok(Preview::Nothing), |it| of_image(it.image, Some(it.rect)))
        }
        KeyType::Map => {
            let level = first_map(path)?;
            let [width, height] = level.map().size_in_pixels();
            let zoom = (f64::from(LARGEST.x) / width).min(f64::from(LARGEST.y) / height);
            let size = [width, height].map(|side| (side * zoom) as u32);
            let area = Bounds::new(0.0, 0.0, width, height);
            Ok(picture(ctx, &thumbnail(&level, area, size)))
        }
        KeyType::Font => font(ctx, path),
        _ if path.is_file() => Ok(Preview::Nothing),
        _ => Err(Error::new(path, "file not found")),
    }
}

/// The map at `path`, or the room in which the world there starts.
pub(super) fn first_map(path: &Path) -> Result<Level, Error> {
    if !is_world(path) {
        return Level::load(Arc::new(Disk), path, None);
    }
    let world = World::load(Arc::new(Disk), path, None)?;
    let room = world.start().or(world.rooms().first().map(|room| room.id));
    let room = room.ok_or_else(|| Error::new(path, "the world has no rooms"))?;
    world.level_of(room).cloned()
}

fn picture(ctx: &Context, pixels: &RgbaImage) -> Preview {
    if pixels.is_empty() {
        return Preview::Nothing;
    }
    let size = vec2(pixels.width() as f32, pixels.height() as f32);
    let size = size * (2.0 * LARGEST / size).min_elem().min(1.0);
    let [width, height] = [size.x, size.y].map(|side| (side as u32).max(1));
    let small = image::imageops::thumbnail(pixels, width, height);
    let image = ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &small);
    let options = TextureOptions {
        magnification: egui::TextureFilter::Nearest,
        ..TextureOptions::LINEAR
    };
    Preview::Picture(ctx.load_texture("preview", image, options))
}

fn font(ctx: &Context, path: &Path) -> Result<Preview, Error> {
    Asset::Font.check(path)?;
    let bytes = Disk.read(path)?;
    let name = format!("preview {}", Digest::of(&bytes));
    let family = FontFamily::Name(name.as_str().into());
    let families = vec![InsertFontFamily {
        family: family.clone(),
        priority: FontPriority::Highest,
    }];
    ctx.add_font(FontInsert::new(
        &name,
        FontData::from_owned(bytes),
        families,
    ));
    Ok(Preview::Font(family))
}

/// The colour that a key has in the game.
pub(super) fn rgb(game: &GameFile, key: &Key) -> [u8; 3] {
    keys::rgb(game.text(key).unwrap_or(key.default)).unwrap_or_default()
}

/// A small menu in the game's colours.
pub(super) fn menu(ui: &mut Ui, game: &GameFile) {
    let color = |key: Key| {
        let [red, green, blue] = rgb(game, &key);
        Color32::from_rgb(red, green, blue)
    };
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 132.0), Sense::hover());
    let (painter, panel) = (
        ui.painter(),
        Rect::from_center_size(area.center(), vec2(200.0, 116.0)),
    );
    painter.rect_filled(area, theme::RADIUS, color(keys::DARK));
    let edge = (2.0, color(keys::EDGE));
    painter.rect(panel, 2, color(keys::PANEL), edge, StrokeKind::Inside);
    let line = |index: f32| panel.center_top() + vec2(0.0, 18.0 + 21.0 * index);
    let chosen = Rect::from_center_size(line(1.0), vec2(170.0, 19.0));
    painter.rect_filled(chosen, 2, color(keys::ACCENT));
    for (index, text, size, key) in [
        (0.0, "Paused", 17.0, keys::TEXT),
        (1.0, "Resume", 13.0, keys::DARK),
        (2.0, "Settings", 13.0, keys::TEXT),
        (3.0, "Locked", 13.0, keys::MUTED),
        (4.0, "Esc: back", 11.0, keys::SOFT),
    ] {
        let font = FontId::proportional(size);
        painter.text(line(index), Align2::CENTER_CENTER, text, font, color(key));
    }
    for (index, key) in [(0.0, keys::HEART), (1.0, keys::HEART), (2.0, keys::EDGE)] {
        let center = area.min + vec2(20.0 + 20.0 * index, 20.0);
        theme::paint_icon(painter, center, theme::Icon::Heart, 16.0, color(key));
    }
}

pub(super) fn complain(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).color(theme::DANGER)).wrap());
}
