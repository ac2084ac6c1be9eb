//! Which ticks the plot shows, and where.

use std::ops::RangeInclusive;

use egui::{Align2, FontId, Painter, Rect, pos2};
use jumpline_physics::TICKS_PER_SECOND;

use crate::theme;

/// Zooming in stops at this many ticks.
const NARROWEST: f64 = 30.0;

/// The part of a recording that the designer has zoomed in on.
#[derive(Clone, Copy)]
pub(super) struct Window {
    first: f64,
    ticks: f64,
}

/// Maps ticks to a rectangle's width.
#[derive(Clone, Copy)]
pub(super) struct TimeAxis {
    pub(super) rect: Rect,
    window: Window,
    /// The recording's length.
    all: u32,
}

impl TimeAxis {
    /// With no window, all of the recording.
    pub(super) fn new(rect: Rect, window: Option<Window>, all: u32) -> Self {
        let whole = f64::from(all).max(NARROWEST);
        let Window { first, ticks } = window.unwrap_or(Window {
            first: 0.0,
            ticks: whole,
        });
        let ticks = ticks.clamp(NARROWEST, whole);
        let first = first.clamp(0.0, whole - ticks);
        let window = Window { first, ticks };
        Self { rect, window, all }
    }

    /// `None` when all is in view, so that a growing recording stays so.
    pub(super) fn window(self) -> Option<Window> {
        (self.window.ticks < f64::from(self.all)).then_some(self.window)
    }

    pub(super) fn x(self, tick: u32) -> f32 {
        let share = (f64::from(tick) - self.window.first) / self.window.ticks;
        self.rect.left() + share as f32 * self.rect.width()
    }

    pub(super) fn tick(self, x: f32) -> u32 {
        (self.time(x).round() as u32).min(self.all)
    }

    pub(super) fn visible(self) -> RangeInclusive<u32> {
        self.window.first as u32
            ..=((self.window.first + self.window.ticks).ceil() as u32).min(self.all)
    }

    /// Zooms in by `factor` about `x`, and slides by `pan` points.
    pub(super) fn moved(self, x: f32, factor: f32, pan: f32) -> Self {
        let ticks = (self.window.ticks / f64::from(factor)).max(NARROWEST);
        let first = self.time(x) - self.share(x + pan) * ticks;
        Self::new(self.rect, Some(Window { first, ticks }), self.all)
    }

    /// Slides as little as brings `tick` into view.
    pub(super) fn showing(self, tick: u32) -> Self {
        let (tick, ticks) = (f64::from(tick), self.window.ticks);
        let first = self.window.first.clamp(tick - ticks, tick);
        Self::new(self.rect, Some(Window { first, ticks }), self.all)
    }

    /// Draws a line and a time at each round number of seconds.
    pub(super) fn draw(self, painter: &Painter) {
        let least = self.window.ticks / f64::from(self.rect.width()) * 56.0;
        let steps = [6, 15, 30].into_iter();
        let mut steps =
            steps.chain([1, 2, 5, 10, 30, 60, 120, 300, 600, 1800].map(|s| s * TICKS_PER_SECOND));
        let step = steps
            .find(|&step| f64::from(step) >= least)
            .unwrap_or(3600 * TICKS_PER_SECOND);
        let (first, last) = self.visible().into_inner();
        for tick in (first.next_multiple_of(step)..=last).step_by(step as usize) {
            let (x, seconds) = (self.x(tick), f64::from(tick) / f64::from(TICKS_PER_SECOND));
            let text = match tick / TICKS_PER_SECOND / 60 {
                0 => format!("{seconds} s"),
                minutes => format!("{minutes}:{:02}", (seconds % 60.0 * 100.0).round() / 100.0),
            };
            painter.vline(
                x,
                self.rect.y_range(),
                (1.0, theme::BORDER.gamma_multiply(0.7)),
            );
            let (at, font) = (
                pos2(x + 4.0, self.rect.top() + 1.0),
                FontId::proportional(10.5),
            );
            painter.text(at, Align2::LEFT_TOP, text, font, theme::TEXT_DIM);
        }
    }

    fn share(self, x: f32) -> f64 {
        f64::from((x - self.rect.left()) / self.rect.width().max(1.0))
    }

    fn time(self, x: f32) -> f64 {
        self.window.first + self.share(x) * self.window.ticks
    }
}
