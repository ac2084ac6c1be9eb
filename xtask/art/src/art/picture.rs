//! A picture made of dots, each of which is saved as two pixels by two.

use std::io;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgba, RgbaImage};

use super::palette::{self, Color, Shades};

/// Pixels along the side of a dot.
pub const SCALE: i32 = 2;

/// Dots along the side of a tile.
pub const TILE: i32 = 16;

#[derive(Clone)]
pub struct Picture {
    width: i32,
    height: i32,
    dots: Vec<Option<Color>>,
}

impl Picture {
    pub fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| None)
    }

    pub fn from_fn(width: i32, height: i32, color: impl Fn(i32, i32) -> Option<Color>) -> Self {
        let dots = (0..width * height)
            .map(|index| color(index % width, index / width))
            .collect();
        Self {
            width,
            height,
            dots,
        }
    }

    /// From rows of the palette's letters, in which a full stop is clear.
    pub fn drawn(rows: &str) -> Self {
        Self::drawn_in(rows, palette::letter)
    }

    /// As [`Self::drawn`], with `1` to `3` for these shades.
    pub fn painted(rows: &str, shades: Shades) -> Self {
        Self::drawn_in(rows, |symbol| {
            let shade = ('1'..='3').zip(shades).find(|(digit, _)| *digit == symbol);
            palette::letter(shade.map_or(symbol, |(_, letter)| letter))
        })
    }

    /// As [`Self::drawn`], with other meanings for the letters.
    pub fn drawn_in(rows: &str, color: impl Fn(char) -> Option<Color>) -> Self {
        let rows: Vec<&str> = rows.split_whitespace().collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        Self::from_fn(width as i32, rows.len() as i32, |x, y| {
            rows[y as usize].chars().nth(x as usize).and_then(&color)
        })
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        self.dots[self.index(x, y)?]
    }

    /// With `other` on top, its top left corner at `x`, `y`.
    pub fn with(mut self, other: &Self, x: i32, y: i32) -> Self {
        for (index, dot) in (0..).zip(&other.dots) {
            if let Some(index) = self.index(x + index % other.width, y + index / other.width) {
                self.dots[index] = dot.or(self.dots[index]);
            }
        }
        self
    }

    /// As [`Self::with`], but what sticks out on the right comes back on the left.
    pub fn with_wrapped(self, other: &Self, x: i32, y: i32) -> Self {
        let width = self.width;
        self.with(other, x, y).with(other, x - width, y)
    }

    /// At the bottom centre of a picture of this size.
    pub fn standing_in(&self, width: i32, height: i32) -> Self {
        Self::new(width, height).with(self, (width - self.width) / 2, height - self.height)
    }

    /// With a line around it, which makes it a dot larger on every side.
    pub fn outlined(&self, color: Color) -> Self {
        Self::from_fn(self.width + 2, self.height + 2, |x, y| {
            let beside = [(x - 2, y - 1), (x, y - 1), (x - 1, y - 2), (x - 1, y)];
            let on_line = beside.iter().any(|&(x, y)| self.get(x, y).is_some());
            self.get(x - 1, y - 1).or(on_line.then_some(color))
        })
    }

    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(self.width - 1 - x, y)
        })
    }

    pub fn upside_down(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(x, self.height - 1 - y)
        })
    }

    /// With this many clear rows below it, or if negative, without so many of its own.
    pub fn raised(&self, dots: i32) -> Self {
        self.cropped(0, 0, self.width, self.height + dots)
    }

    pub fn cropped(&self, left: i32, top: i32, width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |x, y| self.get(left + x, top + y))
    }

    /// As a PNG file in which a dot is `scale` pixels wide.
    pub fn png(&self, scale: i32) -> io::Result<Vec<u8>> {
        let [width, height] = [self.width, self.height].map(|side| (side * scale) as u32);
        let image = RgbaImage::from_fn(width, height, |x, y| {
            let dot = self.get(x as i32 / scale, y as i32 / scale);
            Rgba(dot.map_or([0; 4], |color| (color << 8 | 0xff).to_be_bytes()))
        });
        let mut bytes = Vec::new();
        let encoder =
            PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::NoFilter);
        image
            .write_with_encoder(encoder)
            .map_err(io::Error::other)?;
        Ok(bytes)
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }
}

/// From the middle of a square of this side to the middle of one of its dots.
pub fn from_middle(side: i32, x: i32, y: i32) -> [f32; 2] {
    [x, y].map(|at| at as f32 + 0.5 - side as f32 / 2.0)
}
