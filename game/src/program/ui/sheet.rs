//! A page of the menus: a heading, some words and figures, and rows to choose from.

use egui::{Align, Color32, Rangef, Rect, Ui, Vec2, pos2, vec2};

use super::heading::Heading;
use super::row::Style;
use super::{Canvas, Choice, Cursor, LINE, Pen, Row, SIZE, describe};

const FACTS_HEIGHT: f32 = 92.0;
const TALLEST_BANNER: f32 = 220.0;
const TALLEST_HEADING: f32 = 120.0;
/// Between what scrolls and the rows that do not.
const DIVIDE: f32 = 8.0;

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
#[derive(Clone)]
pub(in crate::program) struct Credit {
    pub(in crate::program) text: String,
    pub(in crate::program) is_heading: bool,
}

/// Everything on one page. What does not fit between the heading and the pinned rows scrolls.
pub(in crate::program) struct Sheet<C> {
    pub(in crate::program) layout: Layout,
    pub(in crate::program) heading: String,
    pub(in crate::program) words: String,
    pub(in crate::program) credits: Vec<Credit>,
    pub(in crate::program) facts: Vec<Fact>,
    pub(in crate::program) rows: Vec<Row<C>>,
    /// How many of the last rows are always in view.
    pub(in crate::program) pinned: usize,
    /// The least room for its text, in lines.
    pub(in crate::program) least_lines: usize,
}

/// Where the parts of a page are.
struct Plan {
    frame: Rect,
    heading: Heading,
    lines: Vec<(String, Color32)>,
    style: Style,
    row_width: f32,
    /// The window on the part that scrolls.
    view: Rect,
    /// How far down that part the facts and the rows start, and where it ends.
    facts_top: f32,
    rows_top: f32,
    length: f32,
    pinned_top: f32,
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
            pinned: 0,
            least_lines: 0,
        }
    }

    pub(in crate::program) fn saying(self, words: impl Into<String>) -> Self {
        let words = words.into();
        Self { words, ..self }
    }

    pub(in crate::program) fn pinning_last_row(self) -> Self {
        Self { pinned: 1, ..self }
    }

    pub(in crate::program) fn pinning_all_rows(self) -> Self {
        let pinned = self.rows.len();
        Self { pinned, ..self }
    }

    /// Draws the page, above a hint if it `has_hint`, and returns what was clicked.
    pub(in crate::program) fn show(
        &self,
        ui: &Ui,
        canvas: &Canvas,
        cursor: &mut Cursor,
        has_hint: bool,
    ) -> Option<Choice<C>> {
        let mut room = canvas.bounds().shrink(8.0);
        room.max.y -= if has_hint { 32.0 } else { 0.0 };
        let plan = self.plan(canvas, room);
        let (view, height) = (plan.view, plan.style.height);
        let free = self.rows.len() - self.pinned;
        let top = |index: usize| plan.rows_top + index as f32 * height;
        let wanted = (free > 0).then(|| match cursor.row.min(free - 1) {
            0 => Rangef::new(0.0, top(1)),
            row => {
                Rangef::new(top(row), top(row + 1)).expand(height.min(view.height() - height) / 2.0)
            }
        });
        ui.input(|input| cursor.follow_pointer(input, canvas));
        cursor.settle(wanted, view.height(), plan.length - view.height());

        self.draw_frame(canvas, &plan, cursor.scroll);
        self.describe(ui, canvas.on_screen(plan.frame));
        let (scrolled, start) = (canvas.clipped(view), view.top() - cursor.scroll);
        for (index, (line, color)) in plan.lines.iter().enumerate() {
            let at = pos2(view.center().x, start + (index as f32 + 0.5) * LINE);
            if view.expand(LINE).contains(at) {
                scrolled.text(at, line, Pen::new(*color));
            }
        }
        self.draw_facts(&scrolled, view.with_min_y(start + plan.facts_top));

        let mut choice = None;
        for (index, row) in self.rows.iter().enumerate() {
            let (y, canvas, window) = match index.checked_sub(free) {
                Some(place) => (plan.pinned_top + place as f32 * height, canvas, plan.frame),
                None => (start + top(index), &scrolled, view),
            };
            let corner = pos2((SIZE.x - plan.row_width) / 2.0, y);
            let rect = Rect::from_min_size(corner, vec2(plan.row_width, height));
            if rect.intersect(window).height() < 1.0 {
                continue;
            }
            let response = row.interact(ui, canvas.on_screen(rect.intersect(window)), index);
            let has_moved =
                ui.input(|it| it.pointer.delta() != Vec2::ZERO && !it.pointer.any_down());
            if row.command.is_some() && response.hovered() && has_moved {
                (cursor.row, cursor.is_roaming) = (index, true);
            }
            if let Some(at) = response
                .interact_pointer_pos()
                .filter(|_| response.clicked())
            {
                choice = row.click(canvas, rect, plan.style, at.x);
                (cursor.row, cursor.is_roaming) = (choice.map_or(cursor.row, |_| index), true);
            }
            row.draw(canvas, rect, plan.style, cursor.row == index);
        }
        choice
    }

    fn plan(&self, canvas: &Canvas, room: Rect) -> Plan {
        let margin = if canvas.is_for_fingers() { 12.0 } else { 20.0 };
        let has_values = self.rows.iter().any(Row::has_value);
        let is_wordy = self.words.lines().any(|it| canvas.width(it, 2.0) > 300.0);
        let is_wide = is_wordy || has_values || !(self.credits.is_empty() && self.facts.is_empty());
        let (width, row_width, tallest_heading) = match self.layout {
            Layout::Banner => (SIZE.x - 80.0, 240.0, TALLEST_BANNER),
            Layout::Panel if has_values => (560.0, 560.0, TALLEST_HEADING),
            Layout::Panel => (if is_wide { 560.0 } else { 320.0 }, 320.0, TALLEST_HEADING),
        };
        let [width, row_width] = [width, row_width].map(|it| (room.width() - 2.0 * margin).min(it));
        let style = Style::of(&self.rows, canvas, row_width);

        let lines = self.lines(canvas, width);
        let line_count = lines.len().max(self.least_lines);
        let facts_top = line_count as f32 * LINE + if line_count == 0 { 0.0 } else { 12.0 };
        let rows_top = facts_top
            + if self.facts.is_empty() {
                0.0
            } else {
                FACTS_HEIGHT
            };
        let length = rows_top + (self.rows.len() - self.pinned) as f32 * style.height;
        let foot = self.pinned as f32 * style.height + margin;

        let spare = (room.height() - length - foot).clamp(2.0 * LINE + 20.0, tallest_heading);
        let heading = Heading::new(canvas, &self.heading, self.layout, vec2(width, spare));
        let free = room.height() - heading.size.y - foot;
        let (shown, divide) = match length > free {
            true => ((free - DIVIDE).max(LINE).min(length), DIVIDE),
            false => (length, 0.0),
        };
        let size = vec2(width + 2.0 * margin, heading.size.y + shown + divide + foot);
        let frame = Rect::from_center_size(room.center(), size);
        let view =
            Rect::from_min_size(frame.min + vec2(margin, heading.size.y), vec2(width, shown));
        Plan {
            frame,
            heading,
            lines,
            style,
            row_width,
            view,
            facts_top,
            rows_top,
            length: length.max(view.height()),
            pinned_top: view.bottom() + divide,
        }
    }

    fn lines(&self, canvas: &Canvas, width: f32) -> Vec<(String, Color32)> {
        let (colors, mut lines) = (canvas.colors(), Vec::new());
        let mut add = |text: &str, color| {
            lines.extend(
                canvas
                    .wrap(text, 2.0, width)
                    .into_iter()
                    .map(|it| (it, color)),
            );
        };
        add(&self.words, colors.soft);
        for Credit { text, is_heading } in &self.credits {
            add(
                &format!("{text}\n"),
                if *is_heading {
                    colors.accent
                } else {
                    colors.soft
                },
            );
        }
        lines
    }

    /// All that stands behind the text and the rows.
    fn draw_frame(&self, canvas: &Canvas, plan: &Plan, scroll: f32) {
        let (Plan { frame, view, .. }, colors) = (plan, canvas.colors());
        let mut track = view.right() + 4.0;
        if self.layout == Layout::Banner {
            let rows = view.with_min_y(view.top() + plan.rows_top);
            let rows = Rect::from_center_size(rows.center(), vec2(plan.row_width, rows.height()));
            canvas.plate(rows.expand(8.0), colors.dark.gamma_multiply(0.8));
            track = rows.right() + 2.0;
        } else {
            let shadow = frame.expand(2.0).translate(vec2(0.0, 6.0));
            canvas.plate(shadow, colors.dark.gamma_multiply(0.6));
            canvas.plate(frame.expand(2.0), colors.edge);
            canvas.plate(*frame, colors.panel);
        }
        (plan.heading).draw(canvas, view.with_min_y(frame.top()).with_max_y(view.top()));
        if plan.length > view.height() + 0.5 {
            let track = Rect::from_x_y_ranges(track..=track + 4.0, view.y_range());
            let y = |along: f32| view.top() + view.height() * along / plan.length;
            canvas.fill(track, colors.dark);
            let thumb = track
                .with_min_y(y(scroll))
                .with_max_y(y(scroll + view.height()));
            canvas.fill(thumb, colors.muted);
            let rule = view
                .with_min_y(view.bottom() + 2.0)
                .with_max_y(view.bottom() + 4.0);
            if self.pinned > 0 {
                canvas.fill(rule, colors.edge);
            }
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
                (10.0, &fact.name, Pen::new(canvas.colors().soft)),
                (40.0, &fact.figure, Pen::new(figure).sized(4.0)),
                (72.0, &fact.remark, Pen::new(remark)),
            ] {
                let pen = pen.aligned(Align::Center).within(pitch - 8.0);
                canvas.text(pos2(x, area.top() + y), text, pen);
            }
        }
    }

    fn describe(&self, ui: &Ui, rect: Rect) {
        let facts = (self.facts.iter()).map(|fact| format!("{} {}", fact.name, fact.figure));
        let texts = [self.heading.clone(), self.words.clone()]
            .into_iter()
            .chain(self.credits.iter().map(|line| line.text.clone()))
            .chain(facts);
        for (index, text) in texts.enumerate() {
            describe(ui, rect, ("text", index), &text);
        }
    }
}
