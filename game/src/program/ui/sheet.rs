//! A page of the menus: a heading, some words and figures, and rows to choose from.

use egui::accesskit::Role;
use egui::{Align, Color32, Rect, Sense, Ui, WidgetInfo, pos2, vec2};
use jumpline_level::game_file::keys;

use super::menu::{self, ROW_HEIGHT};
use super::{Canvas, Choice, Cursor, LINE, Pen, Row, SIZE, paragraph};

const MARGIN: f32 = 20.0;
const HEADING_HEIGHT: f32 = 68.0;
const LOGO_HEIGHT: f32 = 200.0;
const FACTS_HEIGHT: f32 = 92.0;
const TALLEST_PANEL: f32 = 420.0;

/// How a page is arranged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::program) enum Layout {
    /// Large letters straight on the picture.
    Banner,
    /// A box in the middle.
    Panel,
}

/// A figure with its name above and a remark below.
pub(in crate::program) struct Fact {
    pub(in crate::program) name: String,
    pub(in crate::program) figure: String,
    pub(in crate::program) remark: String,
    /// Whether to make much of it.
    pub(in crate::program) proud: bool,
}

/// A line of the credits.
#[derive(Clone, Default)]
pub(in crate::program) struct Credit {
    pub(in crate::program) text: String,
    pub(in crate::program) is_heading: bool,
}

/// Everything on one page.
pub(in crate::program) struct Sheet<C> {
    pub(in crate::program) layout: Layout,
    pub(in crate::program) heading: String,
    pub(in crate::program) words: String,
    pub(in crate::program) credits: Vec<Credit>,
    pub(in crate::program) facts: Vec<Fact>,
    pub(in crate::program) rows: Vec<Row<C>>,
}

impl<C: Copy> Sheet<C> {
    pub(in crate::program) fn panel(heading: impl Into<String>, rows: Vec<Row<C>>) -> Self {
        Self {
            layout: Layout::Panel,
            heading: heading.into(),
            words: String::new(),
            credits: Vec::new(),
            facts: Vec::new(),
            rows,
        }
    }

    pub(in crate::program) fn saying(self, words: impl Into<String>) -> Self {
        let words = words.into();
        Self { words, ..self }
    }

    /// Draws the page and returns what was clicked.
    pub(in crate::program) fn show(
        &self,
        ui: &Ui,
        canvas: &Canvas,
        cursor: &mut Cursor,
    ) -> Option<Choice<C>> {
        let wordy = canvas.width(&self.words, 2.0) > 300.0 || !self.credits.is_empty();
        let wide = wordy || !self.facts.is_empty() || self.rows.iter().any(Row::has_value);
        let width = if wide { 560.0 } else { 320.0 };
        let lines = canvas.wrap(&self.words, width, 6);
        let line_count = lines.len() + self.credits.len();
        let words_height = line_count as f32 * LINE + if line_count == 0 { 0.0 } else { 12.0 };
        let facts_height = if self.facts.is_empty() {
            0.0
        } else {
            FACTS_HEIGHT
        };
        let heading_height = match self.layout {
            Layout::Banner if canvas.picture(&keys::LOGO).is_some() => LOGO_HEIGHT,
            Layout::Banner => 2.0 * HEADING_HEIGHT,
            Layout::Panel => HEADING_HEIGHT,
        };
        let fixed = heading_height + words_height + facts_height + MARGIN;
        let room = ((TALLEST_PANEL - fixed) / ROW_HEIGHT).floor().max(1.0);
        let rows_height = room.min(self.rows.len() as f32) * ROW_HEIGHT;
        let size = vec2(width + 2.0 * MARGIN, fixed + rows_height);
        let frame = Rect::from_center_size(pos2(SIZE.x / 2.0, SIZE.y / 2.0 - 10.0), size);

        self.draw_heading(canvas, frame, heading_height);
        self.describe(ui, canvas.on_screen(frame));
        let mut top = frame.top() + heading_height;
        paragraph(canvas, top, &lines, Pen::new(canvas.colors().soft));
        self.draw_credits(canvas, top);
        top += words_height;
        self.draw_facts(canvas, frame.shrink(MARGIN).with_min_y(top));
        top += facts_height;
        let mut rows = frame.shrink(MARGIN).with_min_y(top);
        if !self.rows.iter().any(Row::has_value) {
            let narrow = if self.layout == Layout::Banner {
                240.0
            } else {
                320.0
            };
            rows = Rect::from_center_size(rows.center(), vec2(narrow, rows_height));
        }
        if self.layout == Layout::Banner {
            canvas.plate(rows.expand(8.0), canvas.colors().dark.gamma_multiply(0.8));
        }
        menu::show(ui, canvas, rows, &self.rows, cursor)
    }

    fn draw_heading(&self, canvas: &Canvas, frame: Rect, height: f32) {
        let at = pos2(frame.center().x, frame.top() + height / 2.0);
        if self.layout == Layout::Banner {
            if let Some(logo) = canvas.picture(&keys::LOGO) {
                let room = Rect::from_center_size(
                    at - vec2(0.0, 16.0),
                    vec2(SIZE.x - 80.0, height - 16.0),
                );
                return canvas.draw_picture(&logo, room, Color32::WHITE);
            }
            let (at, pen) = (
                at - vec2(0.0, 16.0),
                Pen::new(canvas.colors().dark).sized(8.0),
            );
            for outline in [
                [-4.0, 0.0],
                [4.0, 0.0],
                [0.0, -4.0],
                [-4.0, 8.0],
                [4.0, 8.0],
            ] {
                canvas.text(at + outline.into(), &self.heading, pen);
            }
            canvas.text(
                at,
                &self.heading,
                Pen::new(canvas.colors().accent).sized(8.0),
            );
            return;
        }
        let shadow = frame.expand(2.0).translate(vec2(0.0, 6.0));
        canvas.plate(shadow, canvas.colors().dark.gamma_multiply(0.6));
        canvas.plate(frame.expand(2.0), canvas.colors().edge);
        canvas.plate(frame, canvas.colors().panel);
        let pen = Pen::new(canvas.colors().text).sized(4.0);
        canvas.text(at, &self.heading, pen.within(frame.width() - 2.0 * MARGIN));
    }

    fn draw_credits(&self, canvas: &Canvas, top: f32) {
        let canvas = canvas.for_text(&String::from_iter(self.credits.iter().map(|it| &*it.text)));
        for (index, Credit { text, is_heading }) in self.credits.iter().enumerate() {
            let pen = Pen::new(if *is_heading {
                canvas.colors().accent
            } else {
                canvas.colors().soft
            });
            canvas.text(
                pos2(SIZE.x / 2.0, top + (index as f32 + 0.5) * LINE),
                text,
                pen,
            );
        }
    }

    fn draw_facts(&self, canvas: &Canvas, area: Rect) {
        let pitch = area.width() / self.facts.len().max(1) as f32;
        for (index, fact) in self.facts.iter().enumerate() {
            let x = area.left() + (index as f32 + 0.5) * pitch;
            let (figure, remark) = match fact.proud {
                true => (canvas.colors().accent, canvas.colors().accent),
                false => (canvas.colors().text, canvas.colors().soft),
            };
            for (y, text, pen) in [
                (6.0, &fact.name, Pen::new(canvas.colors().soft)),
                (36.0, &fact.figure, Pen::new(figure).sized(4.0)),
                (68.0, &fact.remark, Pen::new(remark)),
            ] {
                let pen = pen.aligned(Align::Center).within(pitch - 8.0);
                canvas.text(pos2(x, area.top() + y), text, pen);
            }
        }
    }

    /// Tells screen readers what the pixels say.
    fn describe(&self, ui: &Ui, rect: Rect) {
        let facts = (self.facts.iter()).map(|fact| format!("{} {}", fact.name, fact.figure));
        let texts = [self.heading.clone(), self.words.clone()]
            .into_iter()
            .chain(self.credits.iter().map(|line| line.text.clone()))
            .chain(facts);
        for (index, text) in texts.filter(|text| !text.is_empty()).enumerate() {
            let response = ui.interact(rect, ui.scope_id().with(("text", index)), Sense::empty());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
        }
    }
}
