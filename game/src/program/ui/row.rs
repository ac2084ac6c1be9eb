//! One line of a menu.

use egui::accesskit::Role;
use egui::{Align, Color32, Pos2, Rect, Response, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{Canvas, LINE, Pen};

const HEIGHT: f32 = 30.0;
const PADDING: f32 = 16.0;
const LAST_COLUMN_WIDTH: f32 = 150.0;
const METER_WIDTH: f32 = 140.0;
const ARROW_WIDTH: f32 = 26.0;
/// In a narrower row, the value goes beneath the label.
const NARROWEST_FOR_ONE_LINE: f32 = 530.0;

/// What a row shows beside its label.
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
    pub(super) command: Option<C>,
}

/// A row's command, and by how many notches to change its value.
#[derive(Clone, Copy)]
pub(in crate::program) struct Choice<C> {
    pub(in crate::program) command: C,
    pub(in crate::program) step: i8,
}

/// How all the rows of a page are arranged.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) height: f32,
    is_centered: bool,
    is_stacked: bool,
    arrow_width: f32,
}

impl Style {
    pub(super) fn of<C>(rows: &[Row<C>], canvas: &Canvas, width: f32) -> Self {
        let has_values = rows.iter().any(Row::has_value);
        let is_stacked = has_values && width < NARROWEST_FOR_ONE_LINE;
        Self {
            height: canvas.target(if is_stacked {
                HEIGHT + LINE + 4.0
            } else {
                HEIGHT
            }),
            is_centered: !has_values,
            is_stacked,
            arrow_width: canvas.target(ARROW_WIDTH),
        }
    }

    /// An adjustable row's value, with an arrow at each end.
    fn control(self, row: Rect) -> Rect {
        match self.is_stacked {
            true => row,
            false => row.with_min_x(row.right() - METER_WIDTH - 2.0 * self.arrow_width),
        }
    }

    fn between_arrows(self, row: Rect) -> Rect {
        self.control(row).shrink2(vec2(self.arrow_width, 0.0))
    }

    /// The middles of the label's line and of the value's.
    fn lines(self, row: Rect) -> [f32; 2] {
        let spread = if self.is_stacked { LINE / 2.0 } else { 0.0 };
        [row.center().y - spread, row.center().y + spread]
    }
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

    pub(super) fn is_adjustable(&self) -> bool {
        matches!(self.value, Value::Option(_) | Value::Meter(..))
    }

    /// Lets the part of the row that is `seen` be clicked, and tells screen readers of it.
    pub(super) fn interact(&self, ui: &Ui, seen: Rect, index: usize) -> Response {
        let response = ui.interact(seen, ui.scope_id().with(index), Sense::CLICK);
        response.widget_info(|| WidgetInfo {
            current_text_value: match &self.value {
                Value::None => None,
                Value::Columns(first, last) => Some(format!("{first} {last}")),
                Value::Option(text) => Some(text.clone()),
                Value::Meter(filled, _) => Some(filled.to_string()),
            },
            ..WidgetInfo::labeled(Role::Button, self.command.is_some(), &self.label)
        });
        response
    }

    pub(super) fn draw(&self, canvas: &Canvas, rect: Rect, style: Style, is_selected: bool) {
        let colors = canvas.colors();
        let (color, detail) = match (is_selected, self.command.is_some()) {
            (true, _) => (colors.dark, colors.dark),
            (false, true) => (colors.text, colors.soft),
            (false, false) => (colors.muted, colors.muted),
        };
        if is_selected {
            canvas.plate(
                rect.shrink2(vec2(0.0, f32::from(canvas.is_for_fingers()) * 2.0)),
                colors.accent,
            );
        }
        let ([label_y, y], inner) = (style.lines(rect), rect.shrink2(vec2(PADDING, 0.0)));
        let (control, middle) = (style.control(rect), style.between_arrows(rect));
        let (pen, at) = (Pen::new(detail), pos2(middle.center().x, y));
        let mut taken = control.width() - PADDING;
        match &self.value {
            Value::None => taken = 0.0,
            Value::Columns(first, last) => {
                let (right, pen) = (inner.right_center(), pen.aligned(Align::Max));
                taken = canvas.text(right, last, pen.within(LAST_COLUMN_WIDTH - PADDING));
                if style.is_stacked {
                    let pen = pen.within(inner.width() - taken - 8.0);
                    draw_marked(canvas, pos2(inner.left(), y), first, pen, Align::Min);
                } else {
                    let (at, pen) = (
                        right - vec2(LAST_COLUMN_WIDTH, 0.0),
                        pen.within(inner.width() / 2.5),
                    );
                    taken = LAST_COLUMN_WIDTH + draw_marked(canvas, at, first, pen, Align::Max);
                }
            }
            Value::Option(text) => _ = canvas.text(at, text, pen.within(middle.width())),
            &Value::Meter(filled, notches) => {
                draw_meter(canvas, at, middle.width(), [filled, notches], detail);
            }
        }
        if self.is_adjustable() && (is_selected || canvas.is_for_fingers()) {
            let reach = vec2((control.width() - style.arrow_width) / 2.0, 0.0);
            canvas.symbol(control.center() - reach, "◀", pen);
            canvas.symbol(control.center() + reach, "▶", pen);
        }
        let beside = inner.with_max_x(inner.right() - taken - 8.0);
        let (room, align, y) = match &self.value {
            Value::None if style.is_centered || style.is_stacked => {
                (inner, Align::Center, rect.center().y)
            }
            Value::Columns(first, _) if first.is_empty() => (beside, Align::Min, rect.center().y),
            Value::Option(_) | Value::Meter(..) if style.is_stacked => {
                (middle, Align::Center, label_y)
            }
            _ => (beside, Align::Min, label_y),
        };
        let at = pos2(room.left() + room.width() * align.to_factor(), y);
        canvas.text(
            at,
            &self.label,
            Pen::new(color).aligned(align).within(room.width()),
        );
    }
}

impl<C: Copy> Row<C> {
    pub(super) fn choice(&self, step: i8) -> Option<Choice<C>> {
        self.command.map(|command| Choice { command, step })
    }

    /// What a click means, `x` points across the window.
    pub(super) fn click(
        &self,
        canvas: &Canvas,
        rect: Rect,
        style: Style,
        x: f32,
    ) -> Option<Choice<C>> {
        let [control, middle] = [style.control(rect), style.between_arrows(rect)]
            .map(|part| canvas.on_screen(part).x_range());
        self.choice(match self.value {
            Value::Meter(..) if x < control.min => return None,
            _ if self.is_adjustable() && (control.min..middle.min).contains(&x) => -1,
            Value::Meter(filled, notches) if x < middle.max => {
                let notch = ((x - middle.min) / middle.span() * f32::from(notches)).ceil();
                notch as i8 - filled as i8
            }
            _ => 1,
        })
    }
}

/// Draws a figure, and any mark after it, which the game's font need not have. Returns their width.
fn draw_marked(canvas: &Canvas, at: Pos2, text: &str, pen: Pen, align: Align) -> f32 {
    let figure = text.trim_end_matches(['★', '●']);
    let mark = &text[figure.len()..];
    let pen = pen.aligned(align);
    if align == Align::Max {
        let taken = canvas.symbol(at, mark, pen);
        taken + canvas.text(at - vec2(taken, 0.0), figure, pen)
    } else {
        let taken = canvas.text(at, figure, pen);
        taken + canvas.symbol(at + vec2(taken, 0.0), mark, pen)
    }
}

fn draw_meter(canvas: &Canvas, at: Pos2, width: f32, [filled, notches]: [u8; 2], color: Color32) {
    let pitch = width / f32::from(notches);
    for notch in 0..notches {
        let center = at + vec2((f32::from(notch) + 0.5) * pitch - width / 2.0, 0.0);
        let size = vec2(pitch - 4.0, if notch < filled { 14.0 } else { 2.0 });
        canvas.fill(Rect::from_center_size(center, size), color);
    }
}
