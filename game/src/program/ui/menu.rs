//! A list of rows that is steered by keys, a pad, the mouse or a finger.

use egui::accesskit::Role;
use egui::{Align, InputState, Rect, Response, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{Canvas, Pen};

pub(super) const ROW_HEIGHT: f32 = 30.0;
const PADDING: f32 = 16.0;
const LAST_COLUMN_WIDTH: f32 = 150.0;
const METER_WIDTH: f32 = 140.0;

/// What keys and pads can say to a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::program) enum Steer {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

/// What a row shows to the right of its label.
pub(in crate::program) enum Value {
    None,
    /// Two columns of text.
    Columns(String, String),
    /// Text that left and right change.
    Option(String),
    /// So many out of so many, which left and right change.
    Meter(u8, u8),
}

/// One line of a menu, which gives a `C` when it is chosen.
pub(in crate::program) struct Row<C> {
    label: String,
    value: Value,
    /// A row without a command is shown dimmed, and skipped.
    command: Option<C>,
}

impl<C> Row<C> {
    pub(in crate::program) fn new(label: impl Into<String>, command: impl Into<Option<C>>) -> Self {
        Self {
            label: label.into(),
            value: Value::None,
            command: command.into(),
        }
    }

    pub(in crate::program) fn showing(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub(super) fn has_value(&self) -> bool {
        !matches!(self.value, Value::None)
    }

    fn is_adjustable(&self) -> bool {
        matches!(self.value, Value::Option(_) | Value::Meter(..))
    }
}

/// A row's command, and which way to go if it changes a value.
#[derive(Clone, Copy)]
pub(in crate::program) struct Choice<C> {
    pub(in crate::program) command: C,
    pub(in crate::program) step: i8,
}

/// Where the player is in a menu.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::program) struct Cursor {
    pub(in crate::program) row: usize,
    /// How many rows are above the first that is shown.
    scroll: f32,
    /// Set by the pointer, which scrolls for itself; keys scroll by moving the cursor.
    roaming: bool,
}

impl Cursor {
    pub(in crate::program) fn on(row: usize) -> Self {
        Self {
            row,
            ..Self::default()
        }
    }

    pub(in crate::program) fn steer<C: Copy>(
        &mut self,
        rows: &[Row<C>],
        steer: Steer,
    ) -> Option<Choice<C>> {
        self.roaming = false;
        let row = rows.get(self.row)?;
        let step = match steer {
            Steer::Confirm => 1,
            Steer::Right if row.is_adjustable() => 1,
            Steer::Left if row.is_adjustable() => -1,
            Steer::Up | Steer::Down => {
                let mut others = (1..rows.len()).map(|ahead| (self.row + ahead) % rows.len());
                let open = |&index: &usize| rows[index].command.is_some();
                let next = match steer {
                    Steer::Up => others.rfind(open),
                    _ => others.find(open),
                };
                self.row = next.unwrap_or(self.row);
                return None;
            }
            _ => return None,
        };
        row.command.map(|command| Choice { command, step })
    }

    /// Scrolls by some rows, or else to show the cursor's neighbours. Returns the first row shown.
    fn scroll(&mut self, by: f32, rows: usize, shown: usize) -> usize {
        self.roaming |= by != 0.0;
        self.scroll += by;
        if !self.roaming {
            let row = self.row as f32;
            self.scroll = self.scroll.min(row - 1.0).max(row + 2.0 - shown as f32);
        }
        self.scroll = self.scroll.clamp(0.0, (rows - shown) as f32);
        self.scroll.round() as usize
    }
}

/// How far the wheel or a dragging finger has moved things up in this frame, in points.
fn scrolled(input: &InputState) -> f32 {
    let pointer = &input.pointer;
    let dragging = pointer.primary_down() && pointer.is_decidedly_dragging();
    -input.smooth_scroll_delta.y - if dragging { pointer.delta().y } else { 0.0 }
}

/// Draws as many rows as fit in `area`, and returns what was clicked.
pub(super) fn show<C: Copy>(
    ui: &Ui,
    canvas: &Canvas,
    area: Rect,
    rows: &[Row<C>],
    cursor: &mut Cursor,
) -> Option<Choice<C>> {
    let shown = rows
        .len()
        .min((area.height() / ROW_HEIGHT).round() as usize);
    let row_points = canvas.on_screen(area).height() / shown as f32;
    let first = cursor.scroll(ui.input(scrolled) / row_points, rows.len(), shown);
    let centered = !rows.iter().any(Row::has_value);
    let mut choice = None;
    for (slot, index) in (first..).take(shown).enumerate() {
        let row = &rows[index];
        let corner = area.min + vec2(0.0, slot as f32 * ROW_HEIGHT);
        let rect = Rect::from_min_size(corner, vec2(area.width(), ROW_HEIGHT));
        let response = ui.interact(
            canvas.on_screen(rect),
            ui.scope_id().with(index),
            Sense::CLICK,
        );
        let enabled = row.command.is_some();
        response.widget_info(|| WidgetInfo::labeled(Role::Button, enabled, &row.label));
        let pointed_at = response.hovered() && ui.input(|i| i.pointer.delta() != vec2(0.0, 0.0));
        if enabled && (pointed_at || response.clicked()) {
            cursor.row = index;
            cursor.roaming = true;
        }
        if let (true, Some(command)) = (response.clicked(), row.command) {
            let lowers = row.is_adjustable() && clicked_lower_half(&response, canvas, rect);
            let step = if lowers { -1 } else { 1 };
            choice = Some(Choice { command, step });
        }
        draw_row(canvas, rect, row, cursor.row == index, centered);
    }
    if shown < rows.len() {
        draw_scroll_bar(canvas, area, first, shown, rows.len());
    }
    choice
}

fn control_rect(row: Rect) -> Rect {
    let right = row.right() - PADDING;
    Rect::from_x_y_ranges(right - METER_WIDTH - 36.0..=right, row.y_range())
}

fn clicked_lower_half(response: &Response, canvas: &Canvas, row: Rect) -> bool {
    let control = canvas.on_screen(control_rect(row).expand2(vec2(PADDING, 0.0)));
    let lower_half = control.left()..control.center().x;
    (response.interact_pointer_pos()).is_some_and(|at| lower_half.contains(&at.x))
}

fn draw_row<C>(canvas: &Canvas, rect: Rect, row: &Row<C>, selected: bool, centered: bool) {
    let (label, detail) = match (selected, row.command.is_some()) {
        (true, _) => (canvas.colors().dark, canvas.colors().dark),
        (false, true) => (canvas.colors().text, canvas.colors().soft),
        (false, false) => (canvas.colors().muted, canvas.colors().muted),
    };
    if selected {
        canvas.plate(rect, canvas.colors().accent);
    }
    let (inner, control) = (rect.shrink2(vec2(PADDING, 0.0)), control_rect(rect));
    let pen = Pen::new(detail);
    let taken = match &row.value {
        Value::None => 0.0,
        Value::Columns(first, last) => {
            let (right, pen) = (inner.right_center(), pen.aligned(Align::Max));
            canvas.text(right, last, pen.within(LAST_COLUMN_WIDTH - PADDING));
            let right = right - vec2(LAST_COLUMN_WIDTH, 0.0);
            // A mark after a figure is one that the game's font need not have.
            let figure = first.trim_end_matches(['★', '●']);
            let mark = &first[figure.len()..];
            let mark_width = if mark.is_empty() {
                0.0
            } else {
                canvas.symbol(right, mark, pen) + 2.0
            };
            let right = right - vec2(mark_width, 0.0);
            LAST_COLUMN_WIDTH
                + mark_width
                + canvas.text(right, figure, pen.within(inner.width() / 2.5))
        }
        Value::Option(text) => {
            canvas.text(control.center(), text, pen.within(METER_WIDTH));
            control.width()
        }
        &Value::Meter(filled, notches) => {
            let pitch = METER_WIDTH / f32::from(notches);
            for notch in 0..notches {
                let x = control.center().x - METER_WIDTH / 2.0 + (f32::from(notch) + 0.5) * pitch;
                let size = vec2(pitch - 4.0, if notch < filled { 14.0 } else { 2.0 });
                canvas.fill(
                    Rect::from_center_size(pos2(x, inner.center().y), size),
                    detail,
                );
            }
            control.width()
        }
    };
    if selected && row.is_adjustable() {
        canvas.symbol(control.left_center(), "◀", pen.aligned(Align::Min));
        canvas.symbol(control.right_center(), "▶", pen.aligned(Align::Max));
    }
    let pen = Pen::new(label).within(inner.width() - taken - 8.0);
    if centered {
        canvas.text(inner.center(), &row.label, pen);
    } else {
        canvas.text(inner.left_center(), &row.label, pen.aligned(Align::Min));
    }
}

fn draw_scroll_bar(canvas: &Canvas, area: Rect, first: usize, shown: usize, rows: usize) {
    let columns = area.right() + 6.0..=area.right() + 10.0;
    let y = |row: usize| area.top() + area.height() * row as f32 / rows as f32;
    let track = Rect::from_x_y_ranges(columns, area.y_range());
    let thumb = track.with_min_y(y(first)).with_max_y(y(first + shown));
    canvas.fill(track, canvas.colors().dark);
    canvas.fill(thumb, canvas.colors().muted);
}
