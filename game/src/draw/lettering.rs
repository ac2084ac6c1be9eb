//! Sets the text of signs. This borrows egui's fonts, and nothing else of it.

use std::sync::Arc;

use egui::emath::Rot2;
use egui::epaint::text::{Fonts, LayoutJob, TextFormat, TextOptions};
use egui::{Align, Color32, FontFamily, FontId, Galley, Painter, Pos2, Rect, Stroke, Vec2, vec2};
use image::{Rgba, RgbaImage};
use jumpline_level::level::Point;

use super::{Color, Item, Pen, Pixel, Sprite, Texture};
use crate::face::wrap::wrap;
use crate::face::{Font, direction};

/// Text smaller than this is a smudge, and is left out.
const SMALLEST: f32 = 2.5;
/// Text larger than this is stretched, so that it cannot fill the font atlas.
const LARGEST: f32 = 96.0;

/// Text in a box, in map pixels.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub(crate) text: String,
    /// The game's own, if it has one.
    pub(crate) font: Option<Font>,
    /// The box's top left, which it turns around.
    pub(crate) origin: Point,
    pub(crate) size: [f64; 2],
    /// Clockwise, in radians.
    pub(crate) angle: f64,
    pub(crate) font_size: f64,
    pub(crate) color: Color,
    /// Where the text sits in the box, from 0 (left, top) to 1 (right, bottom).
    pub(crate) align: [f32; 2],
    pub(crate) wrap: bool,
    pub(crate) bold: bool,
    pub(crate) italic: bool,
    pub(crate) underline: bool,
    pub(crate) strikeout: bool,
}

/// A label's text, laid out. Places are measured from the label's origin, before it turns.
pub(crate) struct Lettering {
    pub(crate) galley: Arc<Galley>,
    /// Where the galley goes. The font has one weight, so bold is the text twice, a little apart.
    pub(crate) strikes: Vec<Vec2>,
    pub(crate) plate: Rect,
    /// What all of it must be enlarged by.
    pub(crate) stretch: f32,
}

impl Label {
    /// Lays the text out for a window, at `zoom` times its size. `None` if it would be too small to see.
    pub(crate) fn set_for(&self, painter: &Painter, zoom: f32) -> Option<Lettering> {
        let family = self.font.as_ref().map(|font| font.family(painter.ctx()));
        self.set(zoom, family.unwrap_or_default(), |job| {
            painter.layout_job(job)
        })
    }

    fn set(
        &self,
        zoom: f32,
        family: FontFamily,
        mut lay_out: impl FnMut(LayoutJob) -> Arc<Galley>,
    ) -> Option<Lettering> {
        let wanted = Some(self.font_size as f32 * zoom)
            .filter(|size| (SMALLEST..f32::MAX).contains(size))?;
        // Each size costs the atlas a set of glyphs, so a smooth zoom must not ask for them all.
        let size = ((wanted * 2.0).round() / 2.0).min(LARGEST);
        let room = Vec2::from(self.size.map(|side| side as f32)) * size / self.font_size as f32;
        let job = |text: &str| self.job(text, FontId::new(size, family.clone()));
        let width = if self.wrap && room.x > 0.0 {
            room.x
        } else {
            f32::INFINITY
        };
        // egui's own wrapping knows nothing of direction, or of Thai and Japanese.
        let job = if width.is_finite() && !self.text.is_ascii() {
            job(&wrap(&self.text, |row| lay_out(job(row)).size().x <= width).join("\n"))
        } else {
            let mut job = job(&self.text);
            job.wrap.max_width = width;
            job
        };
        let galley = lay_out(job);
        // A row is already aligned about the galley's origin.
        let [across, down] = self.align;
        let offset = vec2(room.x * across, (room.y - galley.size().y) * down);
        let bold = self.bold.then_some(offset + vec2(0.04 * size, 0.0));
        Some(Lettering {
            strikes: std::iter::once(offset).chain(bold).collect(),
            plate: galley
                .rect
                .translate(offset)
                .expand2(vec2(0.55, 0.3) * size),
            stretch: (wanted / LARGEST).max(1.0),
            galley,
        })
    }

    fn job(&self, text: &str, font: FontId) -> LayoutJob {
        let size = font.size;
        let [red, green, blue, alpha] = self.color.channels();
        let color = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
        let rule = |is_drawn| Stroke::new(if is_drawn { size / 14.0 } else { 0.0 }, color);
        let format = TextFormat {
            italics: self.italic,
            underline: rule(self.underline),
            strikethrough: rule(self.strikeout),
            ..TextFormat::simple(font, color)
        };
        let mut job = direction::job(text, format);
        job.halign = match self.align[0] {
            ..0.25 => Align::Min,
            0.75.. => Align::Max,
            _ => Align::Center,
        };

        job
    }
}

/// Turns labels into sprites and shapes, for a picture that has no window to lend it fonts.
#[derive(Default)]
pub(super) struct Typesetter {
    /// The game's font that they were made for, and they.
    fonts: Option<(Option<Font>, Fonts)>,
}

impl Typesetter {
    pub(super) fn items(
        &mut self,
        origin: Pixel,
        label: &Label,
        plate: Option<Color>,
    ) -> Vec<Item> {
        self.fonts.take_if(|(font, _)| *font != label.font);
        let (_, fonts) = self.fonts.get_or_insert_with(|| {
            let definitions = label
                .font
                .as_ref()
                .map_or_else(crate::face::fonts, Font::definitions);
            (
                label.font.clone(),
                Fonts::new(TextOptions::default(), definitions),
            )
        });
        let lay_out = |job| fonts.with_pixels_per_point(1.0).layout_job(job);
        let Some(set) = label.set(1.0, FontFamily::Proportional, lay_out) else {
            return Vec::new();
        };
        let turn = Rot2::from_angle(label.angle as f32);
        let place = |at: Pos2| (Pos2::from(origin) + turn * at.to_vec2() * set.stretch).into();
        let Rect { min, max } = set.plate;
        let corners = [min, set.plate.right_top(), max, set.plate.left_bottom()];
        let mut items =
            Vec::from_iter(plate.map(|color| Item::Polygon(corners.map(place).into(), color)));
        let mut glyphs = Vec::new();
        for (strike, row) in set
            .strikes
            .iter()
            .flat_map(|strike| set.galley.rows.iter().map(move |row| (strike, row)))
        {
            let vertices = &row.visuals.mesh.vertices[row.visuals.glyph_vertex_range.clone()];
            let shift = (row.pos + *strike).round().to_vec2();
            glyphs.extend(vertices.as_chunks::<4>().0.iter().map(|quad| {
                let (first, size) = (quad[0].uv, quad[3].uv - quad[0].uv);
                Sprite {
                    corners: [0, 1, 3, 2].map(|corner| place(quad[corner].pos + shift)),
                    source: [first.x, first.y, size.x, size.y].map(|texels| texels as u32),
                    tint: label.color,
                }
            }));
            let (rect, width) = (row.rect().translate(*strike), label.font_size as f32 / 14.0);
            let rules = [
                (label.underline, rect.bottom()),
                (label.strikeout, rect.center().y),
            ];
            items.extend(
                rules
                    .into_iter()
                    .filter(|(is_drawn, _)| *is_drawn)
                    .map(|(_, y)| {
                        let ends = [rect.left(), rect.right()].map(|x| place(Pos2::new(x, y)));
                        Item::Line(
                            ends.into(),
                            Pen {
                                width,
                                color: label.color,
                            },
                        )
                    }),
            );
        }
        let atlas = fonts.image();
        let texel = |x: u32, y: u32| Rgba(atlas[(x as usize, y as usize)].to_array());
        let atlas = RgbaImage::from_fn(atlas.width() as u32, atlas.height() as u32, texel);
        items.push(Item::Sprites(Texture::made(atlas), glyphs));
        items
    }
}
