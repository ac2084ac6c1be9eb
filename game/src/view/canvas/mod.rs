//! Drawing in the menus' own units, snapped to whole pixels of the screen.

mod picture;

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::epaint::text::TextFormat;
use egui::{Align, Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, Vec2, pos2, vec2};
use jumpline_level::level::Face;

use crate::face::wrap::wrap;
use crate::face::{Colors, Font, direction, pixels};

/// The height of a line of ordinary text.
pub(crate) const LINE: f32 = 24.0;
/// The size that pages are designed for. A canvas for fingers can be smaller.
pub(crate) const SIZE: Vec2 = vec2(800.0, 480.0);
/// The least side of anything that is tapped, in points: 44, and a little for rounding.
pub(crate) const FINGER: f32 = 45.0;
/// The least size of a unit at which a phone can be read, in points.
const LEGIBLE_SCALE: f32 = 0.75;

/// How a piece of text looks.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    /// The side of one of the font's pixels.
    dot: f32,
    color: Color32,
    align: Align,
    max_width: f32,
}

impl Pen {
    pub(crate) const fn new(color: Color32) -> Self {
        Self {
            dot: 2.0,
            color,
            align: Align::Center,
            max_width: SIZE.x - 40.0,
        }
    }

    pub(crate) const fn sized(self, dot: f32) -> Self {
        Self { dot, ..self }
    }

    pub(crate) const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Longer text is set smaller, and then cut short.
    pub(crate) const fn within(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }
}

/// A surface of [`SIZE`] units, scaled to fit a part of the window.
#[derive(Clone)]
pub(crate) struct Canvas {
    painter: Painter,
    /// The part of the window, in points.
    area: Rect,
    /// Points in a unit.
    scale: f32,
    is_for_fingers: bool,
    face: Face,
    font: Option<Font>,
    colors: Colors,
}

impl Canvas {
    pub(crate) fn new(painter: Painter, area: Rect, face: &Face) -> Self {
        let density = painter.pixels_per_point();
        let fit = (area.size() / SIZE).min_elem() * density;
        // In half steps, every pixel of the font is as wide as the next.
        let pixels = ((fit * 2.0 + 0.01).floor() / 2.0).max(0.5);
        Self {
            painter,
            area,
            scale: pixels / density,
            is_for_fingers: false,
            face: face.clone(),
            font: Font::of(face),
            colors: Colors::of(face),
        }
    }

    /// A canvas that stays legible however small its area is, and makes room for a finger.
    pub(crate) fn for_fingers(self) -> Self {
        let density = self.painter.pixels_per_point();
        let least = (LEGIBLE_SCALE * density * 2.0 - 0.01).ceil() / 2.0 / density;
        Self {
            scale: self.scale.max(least),
            is_for_fingers: true,
            ..self
        }
    }

    /// The same units, on another part of the window.
    pub(crate) fn over(&self, area: Rect) -> Self {
        Self {
            area,
            ..self.clone()
        }
    }

    pub(crate) fn is_for_fingers(&self) -> bool {
        self.is_for_fingers
    }

    /// The side of something to click, which for a mouse is `usual`.
    pub(crate) fn target(&self, usual: f32) -> f32 {
        match self.is_for_fingers {
            true => usual.max((FINGER / self.scale).ceil()),
            false => usual,
        }
    }

    /// A length in points, in units.
    pub(crate) fn units(&self, points: f32) -> f32 {
        points / self.scale
    }

    pub(crate) fn face(&self) -> &Face {
        &self.face
    }

    pub(crate) fn colors(&self) -> &Colors {
        &self.colors
    }

    /// The whole area in units, which reaches past [`SIZE`] where their shapes differ.
    pub(crate) fn bounds(&self) -> Rect {
        Rect::from_center_size((SIZE / 2.0).to_pos2(), self.area.size() / self.scale)
    }

    /// A canvas that draws nothing outside `rect`.
    pub(crate) fn clipped(&self, rect: Rect) -> Self {
        Self {
            painter: self.painter.with_clip_rect(self.on_screen(rect)),
            ..self.clone()
        }
    }

    pub(crate) fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.clone();
        faded.painter.multiply_opacity(opacity.clamp(0.0, 1.0));
        faded
    }

    fn point(&self, at: Pos2) -> Pos2 {
        let point = self.area.center() + (at.to_vec2() - SIZE / 2.0) * self.scale;
        point.round_to_pixels(self.painter.pixels_per_point())
    }

    pub(crate) fn on_screen(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.point(rect.min), self.point(rect.max))
    }

    pub(crate) fn fill(&self, rect: Rect, color: Color32) {
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(self.on_screen(rect), color);
        self.painter.add(mesh);
    }

    /// A rectangle without its corner pixels.
    pub(crate) fn plate(&self, rect: Rect, color: Color32) {
        const NOTCH: f32 = 4.0;
        let middle = rect.shrink2(vec2(0.0, NOTCH));
        let narrow = rect.shrink2(vec2(NOTCH, 0.0));
        self.fill(narrow.with_max_y(middle.top()), color);
        self.fill(middle, color);
        self.fill(narrow.with_min_y(middle.bottom()), color);
    }

    /// Draws a line of text with `at` at half the height of its capitals, and returns its width.
    pub(crate) fn text(&self, at: Pos2, text: &str, pen: Pen) -> f32 {
        let (text, dot) = self.fit(text, pen);
        let width = self.width(&text, dot);
        let left = at.x - width * pen.align.to_factor();
        let shadow = self.colors.dark.gamma_multiply_u8(pen.color.a());
        // Dark text stands on a light plate, where a shadow would smear it.
        if pen.color != self.colors.dark {
            self.run(pos2(left, at.y + dot), &text, dot, shadow);
        }
        self.run(pos2(left, at.y), &text, dot, pen.color);
        width
    }

    /// Draws one of the pixel font's arrows, stars and the like: from the game's font, if that has it.
    pub(crate) fn symbol(&self, at: Pos2, symbol: &str, pen: Pen) -> f32 {
        let font = self
            .font
            .clone()
            .filter(|font| symbol.chars().all(|it| font.has(it)));
        Self {
            font,
            ..self.clone()
        }
        .text(at, symbol, pen)
    }

    fn fit(&self, text: &str, pen: Pen) -> (String, f32) {
        const LONGEST: usize = 200;
        let mut text: String = text.chars().take(LONGEST).collect();
        let mut dot = pen.dot;
        while dot > 2.0 && self.width(&text, dot) > pen.max_width {
            dot -= 2.0;
        }
        // Unlike pixels, outlines can be a little smaller, which spares a long translation.
        while self.font.is_some() && dot > 1.25 && self.width(&text, dot) > pen.max_width {
            dot -= 0.25;
        }
        if self.width(&text, dot) > pen.max_width {
            let room = pen.max_width - self.width("...", dot) - dot;
            while self.width(&text, dot) > room && text.pop().is_some() {}
            text.push_str("...");
        }
        (text, dot)
    }

    fn run(&self, left: Pos2, text: &str, dot: f32, color: Color32) {
        if let Some(font) = &self.font {
            let middle = font.middle(self.outline_size(font, dot));
            let (corner, galley) = (self.point(left), self.in_outlines(font, text, dot));
            return (self.painter).galley(corner - vec2(0.0, middle), galley, color);
        }
        let corner = self.point(left - vec2(0.0, pixels::HEIGHT * dot / 2.0));
        let side = dot * self.scale;
        let mut mesh = Mesh::default();
        for pixel in pixels::dots(text) {
            let min = corner + Vec2::from(pixel) * side;
            mesh.add_colored_rect(Rect::from_min_size(min, Vec2::splat(side)), color);
        }
        self.painter.add(mesh);
    }

    fn outline_size(&self, font: &Font, dot: f32) -> f32 {
        font.size_for(pixels::HEIGHT) * dot * self.scale
    }

    fn in_outlines(&self, font: &Font, text: &str, dot: f32) -> Arc<Galley> {
        let font = FontId::new(
            self.outline_size(font, dot),
            font.family(self.painter.ctx()),
        );
        let format = TextFormat::simple(font, Color32::PLACEHOLDER);
        self.painter.layout_job(direction::job(text, format))
    }

    pub(crate) fn width(&self, text: &str, dot: f32) -> f32 {
        match &self.font {
            Some(font) => self.in_outlines(font, text, dot).size().x / self.scale,
            None => pixels::width(text) * dot,
        }
    }

    /// Breaks text into lines that are no wider than `width` when its pixels are `dot` wide.
    pub(crate) fn wrap(&self, text: &str, dot: f32, width: f32) -> Vec<String> {
        wrap(text, |line| self.width(line, dot) <= width)
    }
}
