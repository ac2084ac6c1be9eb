//! The top of a page: its name, or the game's title or logo.

use egui::{Color32, Rect, TextureHandle, Vec2, vec2};
use jumpline_level::game_file::keys;

use super::{Canvas, LINE, Layout, Pen};

const PADDING: f32 = 20.0;
const BANNER_HEIGHT: f32 = 136.0;
const LOGO_HEIGHT: f32 = 200.0;

pub(super) struct Heading {
    layout: Layout,
    logo: Option<TextureHandle>,
    lines: Vec<String>,
    /// The side of one of the font's pixels.
    dot: f32,
    pub(super) size: Vec2,
}

impl Heading {
    /// In the largest letters that fit in `room` without breaking a word.
    pub(super) fn new(canvas: &Canvas, text: &str, layout: Layout, room: Vec2) -> Self {
        let logo = (canvas.picture(&keys::LOGO)).filter(|_| layout == Layout::Banner);
        let (dots, usual_height): (&[f32], _) = match layout {
            Layout::Banner if logo.is_some() => (&[], LOGO_HEIGHT),
            Layout::Banner => (&[8.0, 6.0, 4.0], BANNER_HEIGHT),
            Layout::Panel => (&[4.0], 2.0 * LINE + PADDING),
        };
        let height = |lines: usize, dot: f32| lines as f32 * LINE * dot / 2.0 + PADDING;
        let fitting = dots.iter().find_map(|&dot| {
            let lines = canvas.wrap(text, dot, room.x);
            let is_whole = |word| !str::is_ascii(word) || canvas.width(word, dot) <= room.x;
            let fits = height(lines.len(), dot) <= room.y && text.split(' ').all(is_whole);
            fits.then_some((lines, dot))
        });
        let (lines, dot) = fitting.unwrap_or_else(|| {
            let mut lines = canvas.wrap(text, 2.0, room.x);
            // What is left over goes on the last line, which is then cut short.
            let last = (((room.y - PADDING) / LINE) as usize).saturating_sub(1);
            let rest = lines.split_off(last.min(lines.len())).join(" ");
            lines.extend((!rest.is_empty()).then_some(rest));
            (lines, 2.0)
        });
        let size = vec2(
            room.x,
            height(lines.len(), dot).max(usual_height.min(room.y)),
        );
        Self {
            layout,
            logo,
            lines,
            dot,
            size,
        }
    }

    pub(super) fn draw(&self, canvas: &Canvas, area: Rect) {
        let colors = canvas.colors();
        let area = match self.layout {
            Layout::Banner => area.with_max_y(area.bottom() - PADDING),
            Layout::Panel => area,
        };
        if let Some(logo) = &self.logo {
            return canvas.draw_picture(logo, area, Color32::WHITE);
        }
        let pen = |color| Pen::new(color).sized(self.dot).within(self.size.x);
        let pitch = vec2(0.0, LINE * self.dot / 2.0);
        let mut at = area.center() - pitch * (self.lines.len() as f32 - 1.0) / 2.0;
        for line in &self.lines {
            if self.layout == Layout::Panel {
                canvas.text(at, line, pen(colors.text));
            } else {
                for way in [
                    [-1.0, 0.0],
                    [1.0, 0.0],
                    [0.0, -1.0],
                    [-1.0, 2.0],
                    [1.0, 2.0],
                ] {
                    canvas.text(
                        at + Vec2::from(way) * self.dot / 2.0,
                        line,
                        pen(colors.dark),
                    );
                }
                canvas.text(at, line, pen(colors.accent));
            }
            at += pitch;
        }
    }
}
