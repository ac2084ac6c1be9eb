//! Where the player is on a page, as keys, a pad, the wheel or a finger have moved them.

use egui::{InputState, Rangef};

use super::{Canvas, Choice, LINE, Sheet};

/// How much of its speed a flicked list keeps after a second.
const GLIDE_LEFT: f32 = 0.02;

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

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::program) struct Cursor {
    pub(in crate::program) row: usize,
    /// How much of the page is above what is shown.
    pub(super) scroll: f32,
    /// How much of it does not fit.
    overflow: f32,
    /// In units a second.
    glide: f32,
    /// Set by the pointer, which scrolls for itself; keys scroll by moving the cursor.
    pub(super) is_roaming: bool,
}

impl Cursor {
    pub(in crate::program) fn on(row: usize) -> Self {
        Self {
            row,
            ..Self::default()
        }
    }

    /// Whether up and down have text to scroll, before they move between rows.
    pub(in crate::program) fn has_more_to_read<C>(&self, sheet: &Sheet<C>) -> bool {
        self.overflow > 0.0 && sheet.pinned == sheet.rows.len()
    }

    pub(in crate::program) fn steer<C: Copy>(
        &mut self,
        sheet: &Sheet<C>,
        steer: Steer,
    ) -> Option<Choice<C>> {
        (self.is_roaming, self.glide) = (false, 0.0);
        let (rows, is_reading) = (&sheet.rows, self.has_more_to_read(sheet));
        let row = rows.get(self.row)?;
        let mut others = (1..rows.len()).map(|ahead| (self.row + ahead) % rows.len());
        let open = |&index: &usize| rows[index].command.is_some();
        match steer {
            Steer::Confirm => return row.choice(1),
            Steer::Right if row.is_adjustable() => return row.choice(1),
            Steer::Left if row.is_adjustable() => return row.choice(-1),
            Steer::Down if is_reading && self.scroll < self.overflow => self.scroll += 2.0 * LINE,
            Steer::Up if is_reading && self.row == 0 => self.scroll -= 2.0 * LINE,
            Steer::Up => self.row = others.rfind(open).unwrap_or(self.row),
            Steer::Down => self.row = others.find(open).unwrap_or(self.row),
            _ => {}
        }
        None
    }

    /// Follows the wheel, and a finger that drags or flicks.
    pub(super) fn follow_pointer(&mut self, input: &InputState, canvas: &Canvas) {
        let (pointer, seconds) = (&input.pointer, input.stable_dt.min(0.1));
        let mut moved = -canvas.units(input.smooth_scroll_delta.y);
        if pointer.primary_down() {
            let drag = f32::from(pointer.is_decidedly_dragging());
            moved -= drag * canvas.units(pointer.delta().y);
            self.glide = -drag * canvas.units(pointer.velocity().y);
        } else if self.glide.abs() > LINE {
            moved += self.glide * seconds;
            self.glide *= GLIDE_LEFT.powf(seconds);
        }
        self.is_roaming |= moved != 0.0;
        self.scroll += moved;
    }

    /// Keeps to the page, and for keys keeps the `wanted` part of it within a view this tall.
    pub(super) fn settle(&mut self, wanted: Option<Rangef>, view: f32, overflow: f32) {
        if let Some(wanted) = wanted.filter(|_| !self.is_roaming) {
            self.scroll = self.scroll.min(wanted.min).max(wanted.max - view);
        }
        (self.scroll, self.overflow) = (self.scroll.clamp(0.0, overflow), overflow);
    }
}
