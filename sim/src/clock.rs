//! Turns frames of any length into fixed ticks.

use std::time::Duration;

use jumpline_physics::{Buttons, TICKS_PER_SECOND};

use crate::{Aim, Input};

/// After a longer stall than this the game slows down, and does not race to catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// A tick is not a whole number of nanoseconds, so a frame of one tick's length falls this short of it.
const SLACK_TICKS: f64 = 1e-6;

/// Hands out ticks, each with its input, as real time passes.
///
/// ```
/// # use std::time::Duration;
/// # use jumpline_sim::Clock;
/// let mut clock = Clock::default();
/// clock.advance(Duration::from_millis(50));
/// assert_eq!(std::iter::from_fn(|| clock.next_tick()).count(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    speed: f64,
    /// Ticks that are due, and the part of the next one that has passed.
    owed: f64,
    held: Input,
    /// Presses that no tick has seen yet.
    latched: Buttons,
    /// An aim that no tick has seen yet.
    latched_aim: Option<Aim>,
    /// What the last tick was given.
    given: Buttons,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            speed: 1.0,
            owed: 0.0,
            held: Input::default(),
            latched: Buttons::NONE,
            latched_aim: None,
            given: Buttons::NONE,
        }
    }
}

impl Clock {
    /// Sets how fast the game runs, from 0 to 64, where 1 is real time. Faster is more ticks.
    pub fn set_speed(&mut self, speed: f64) {
        if speed.is_finite() {
            self.speed = speed.clamp(0.0, 64.0);
        }
    }

    /// Lets a frame's worth of real time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        let seconds = elapsed.min(LONGEST_FRAME).as_secs_f64();
        self.owed += seconds * self.speed * f64::from(TICKS_PER_SECOND);
    }

    /// Says what is held now. Call it after every key event: a tap between two ticks still counts.
    pub fn hold(&mut self, held: Input) {
        self.latched |= held.buttons.without(self.held.buttons);
        if self.held.aim.is_none() {
            self.latched_aim = held.aim.or(self.latched_aim);
        }
        self.held = held;
    }

    /// The input for the next tick, if one is due.
    pub fn next_tick(&mut self) -> Option<Input> {
        if self.owed < 1.0 - SLACK_TICKS {
            return None;
        }
        self.owed -= 1.0;
        // A button that was let go and pressed again must be up for a tick, or it is no press.
        let repressed = self.latched & self.given;
        self.given = (self.held.buttons | self.latched).without(repressed);
        self.latched = repressed;
        let aim = self.held.aim.or(self.latched_aim.take());
        Some(Input::from(self.given).aiming(aim))
    }

    /// How far time has gone from the previous tick towards the latest, from 0 to 1, for drawing.
    pub fn alpha(&self) -> f32 {
        self.owed.clamp(0.0, 1.0) as f32
    }

    /// Forgets time that is owed and buttons that are held, as after a pause.
    pub fn reset(&mut self) {
        *self = Self {
            speed: self.speed,
            ..Self::default()
        };
    }
}
