//! What a tuning lets the player do, measured on a test track.

use jumpline_physics::{
    Action, Buttons, Controller, Length, Rect, Solid, SolidId, TICKS_PER_SECOND, Tuning, Vec2,
    World,
};

/// A jump or a run-up that takes longer than this is not measured.
const PATIENCE: u32 = 10 * TICKS_PER_SECOND;
/// Half the length of the track, in pixels: more than the top speed covers in that time.
const FAR: f64 = 4e6;

/// What one jump can do, with no air jump, wall jump or dash. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Abilities {
    /// How far the feet rise in a held jump.
    pub jump_height: f64,
    /// How far the feet rise when jump is held for one tick.
    pub tap_height: f64,
    /// The seconds from take-off to landing on level ground.
    pub air_time: f64,
    /// The highest ledge that the player can get onto, in whole pixels.
    pub highest_ledge: f64,
    /// The widest gap that a running jump clears at the last possible moment, in whole pixels.
    pub widest_gap: f64,
}

/// A player on a test track whose floor is at a height of zero.
#[derive(Clone, Copy)]
struct Runner<'a> {
    tuning: &'a Tuning,
    player: Controller,
}

struct Flight {
    height: f64,
    ticks: u32,
    landing: Vec2,
}

impl Abilities {
    /// Measures them. `None` if a jump never comes down.
    pub fn of(tuning: &Tuning) -> Option<Self> {
        let floor = endless_floor();
        let runner = Runner::new(tuning, &floor);
        let held = runner.jump(&floor, Buttons::NONE, PATIENCE)?;
        Some(Self {
            jump_height: held.height,
            tap_height: runner.jump(&floor, Buttons::NONE, 1)?.height,
            air_time: f64::from(held.ticks) / f64::from(TICKS_PER_SECOND),
            highest_ledge: highest_ledge(runner, held.height),
            widest_gap: widest_gap(runner, &floor)?,
        })
    }
}

/// How far the player has gone after each tick of speeding up from rest.
pub(super) fn run_up(tuning: &Tuning) -> Vec<Length> {
    let floor = endless_floor();
    Runner::new(tuning, &floor).speed_up(&floor)
}

fn highest_ledge(runner: Runner, jump_height: f64) -> f64 {
    let wall = runner.player.rect().max.x.px();
    let size = runner.tuning.size().px();
    largest(
        jump_height + size[1] + runner.tuning.step_up.px(),
        |height| {
            let world = track([
                Rect::from_px(-FAR, 0.0, 2.0 * FAR, 1.0),
                Rect::from_px(wall, -height, FAR, height),
            ]);
            let flight = runner.jump(&world, Buttons::RIGHT, PATIENCE);
            flight.is_some_and(|flight| flight.landing.y < Length::ZERO)
        },
    )
}

fn widest_gap(mut runner: Runner, floor: &World) -> Option<f64> {
    runner.speed_up(floor);
    // The floor ends just under the player's heel.
    let edge = runner.player.rect().min.x + Length(1);
    let near = Rect::from_corners(
        Vec2::from_px(-FAR, 0.0),
        Vec2::new(edge, Length::from_px(FAR)),
    );
    let cliff = track([near]);
    let late = std::iter::successors(Some(runner), |runner| {
        Some(runner.after(&cliff, Buttons::RIGHT).0)
    });
    let can_jump = |runner: &Runner| {
        runner.after(&cliff, Buttons::RIGHT | Buttons::JUMP).1 == Some(Action::Jumped)
    };
    let takeoffs: Vec<_> = late.take(PATIENCE as usize).take_while(can_jump).collect();
    let level_flight = runner.jump(floor, Buttons::RIGHT, PATIENCE)?;
    let reach =
        runner.tuning.run_speed.px() * f64::from(level_flight.ticks + takeoffs.len() as u32 + 2);
    // Waiting gains ground and loses height, so the last moment is not always the best.
    Some(largest(
        reach + 2.0 * runner.tuning.player_width.px(),
        |gap| {
            let far = Rect::new(
                Vec2::new(edge + Length::from_px(gap), Length::ZERO),
                Vec2::from_px(FAR, FAR),
            );
            let world = track([near, far]);
            takeoffs.iter().rev().any(|runner| {
                runner
                    .jump(&world, Buttons::RIGHT, PATIENCE)
                    .is_some_and(|flight| flight.landing.x > edge)
            })
        },
    ))
}

/// The largest whole number up to `limit` that `works`, given that all below it do.
fn largest(limit: f64, works: impl Fn(f64) -> bool) -> f64 {
    let (mut good, mut bad) = (0.0, limit.ceil() + 1.0);
    while bad - good > 1.0 {
        let middle = f64::midpoint(good, bad).floor();
        if works(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    good
}

fn endless_floor() -> World {
    track([Rect::from_px(-FAR, 0.0, 2.0 * FAR, 1.0)])
}

fn track(solids: impl IntoIterator<Item = Rect>) -> World {
    solids
        .into_iter()
        .map(|rect| Solid::new(SolidId(0), rect))
        .collect()
}

impl<'a> Runner<'a> {
    fn new(tuning: &'a Tuning, world: &World) -> Self {
        let mut player = Controller::new(Vec2::ZERO, tuning);
        player.settle(world, tuning, 0);
        Self { tuning, player }
    }

    fn after(mut self, world: &World, buttons: Buttons) -> (Self, Option<Action>) {
        let outcome = self.player.tick(world, self.tuning, 1, buttons);
        (self, outcome.action)
    }

    fn speed_up(&mut self, world: &World) -> Vec<Length> {
        let mut distances = Vec::new();
        while self.player.velocity().x < self.tuning.run_speed
            && distances.len() < PATIENCE as usize
        {
            *self = self.after(world, Buttons::RIGHT).0;
            distances.push(self.player.feet().x);
        }
        distances
    }

    /// Jumps, holding the key for `hold` ticks. `None` if it does not land at or above the floor.
    fn jump(mut self, world: &World, steer: Buttons, hold: u32) -> Option<Flight> {
        let mut top = Length::ZERO;
        for tick in 1..=PATIENCE {
            self = self.after(world, steer.with(Buttons::JUMP, tick <= hold)).0;
            let feet = self.player.feet();
            top = top.min(feet.y);
            if self.player.contacts().grounded() {
                return Some(Flight {
                    height: top.abs().px(),
                    ticks: tick,
                    landing: feet,
                });
            }
            if feet.y > self.tuning.player_height && self.player.velocity().y > Length::ZERO {
                return None;
            }
        }
        None
    }
}
