//! A body that answers to buttons.

mod buttons;
mod dash;
mod jump;
mod ladder;
mod run;
mod swim;

pub use buttons::Buttons;

use crate::body::Sweep;
use crate::{Body, BodyOptions, Contacts, Length, Path, Rect, Scene, Side, Tuning, Vec2, World};

/// A fifth of a second: enough to be thrown clear, and too little to feel helpless.
const KNOCKBACK_TICKS: u16 = 12;

/// What the player is doing, for choosing an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stance {
    /// On the ground, still or running.
    Standing,
    /// Rising or falling.
    Airborne,
    /// On a ladder.
    Climbing,
    /// Sliding down a wall.
    WallSliding,
    /// In a dash.
    Dashing,
    /// In water, and off its floor.
    Swimming,
}

/// Something that the player started to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Jumped from the ground or a ladder.
    Jumped,
    /// Jumped again in the air.
    AirJumped,
    /// Jumped off a wall.
    WallJumped,
    /// Began a dash.
    Dashed,
    /// Dropped through a one-way platform.
    DroppedThrough,
    /// Made a stroke upwards in water.
    Swam,
}

/// What the player's surroundings do to them in one tick, besides being solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Influence {
    /// How far the floor carries them, as a belt does. A jump takes this speed along.
    pub belt: Vec2,
    /// How far anything else carries them, as a wind does.
    pub wind: Vec2,
    /// Whether their head is out of the water, if the tuning has them swim.
    pub is_at_surface: bool,
}

/// What came of a tick. Landing, crushing and the like are in [`Controller::contacts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The way that the body went, for [`Triggers::along`](crate::Triggers::along).
    pub path: Path,
    /// What the player started to do.
    pub action: Option<Action>,
}

/// A platformer's player: a [`Body`] and the few timers that make it feel good.
///
/// It is a small value, so copy it to look ahead or to rewind, and hash it to compare runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Controller {
    body: Body,
    held: Buttons,
    /// The side that the buttons ask for.
    steering: Option<Side>,
    facing: Side,
    stance: Stance,
    jump: jump::Jump,
    dash: dash::Dash,
    /// The part of the sideways velocity that a moving floor lent to a jump.
    drift: Length,
}

/// One tick's buttons.
#[derive(Clone, Copy)]
struct Presses {
    held: Buttons,
    pressed: Buttons,
}

impl Controller {
    /// A player at rest, with the middle of its feet at `feet`.
    pub fn new(feet: Vec2, tuning: &Tuning) -> Self {
        let size = tuning.size();
        let body = Body::new(BodyOptions {
            position: Rect::from_feet(feet, size).min,
            size,
            step_up: tuning.step_up,
            corner_correction: tuning.corner_correction,
            max_slope: tuning.max_slope,
        });
        let mut controller = Self {
            body,
            held: Buttons::NONE,
            steering: None,
            facing: Side::Right,
            stance: Stance::Airborne,
            jump: jump::Jump::default(),
            dash: dash::Dash::default(),
            drift: Length::ZERO,
        };
        controller.adopt(tuning);
        controller
    }

    /// Takes in its surroundings without playing a tick, so that one placed on a floor can jump at once.
    ///
    /// It is freed if it is slightly inside a solid, and put down clear of a mover that covers it.
    /// Otherwise it is [`Contacts::embedded`].
    pub fn settle(&mut self, world: &World, tuning: &Tuning, tick: u32) {
        self.settle_in(world.at(tick), tuning);
    }

    /// As [`settle`](Self::settle), in any scene.
    pub fn settle_in(&mut self, scene: Scene<'_>, tuning: &Tuning) {
        self.adopt(tuning);
        self.body.settle(scene);
        if self.body.contacts.grounded() {
            self.stance = Stance::Standing;
        }
    }

    /// Plays the tick that ends at `tick`, with `buttons` held. The tuning may change between ticks.
    #[inline]
    pub fn tick(&mut self, world: &World, tuning: &Tuning, tick: u32, buttons: Buttons) -> Outcome {
        self.tick_in(world.at(tick), tuning, buttons, &Influence::default())
    }

    /// As [`tick`](Self::tick), in any scene and under an `influence`.
    pub fn tick_in(
        &mut self,
        scene: Scene<'_>,
        tuning: &Tuning,
        buttons: Buttons,
        influence: &Influence,
    ) -> Outcome {
        let input = Presses {
            held: buttons,
            pressed: buttons.without(self.held),
        };
        self.held = buttons;
        self.adopt(tuning);
        self.steer(tuning, input);

        let sweep = &mut Sweep::new(&self.body, scene);
        sweep.look_ahead(&self.body);
        sweep.passes_platforms = self.stance == Stance::Climbing;
        let carry = if sweep.passes_platforms {
            ladder::velocity(sweep)
        } else {
            sweep.floor_velocity()
        };
        let action = if self.body.give_way(sweep, carry) {
            sweep.drift(influence.belt + influence.wind);
            self.act(
                sweep,
                tuning,
                input,
                carry + influence.belt,
                influence.is_at_surface,
            )
        } else {
            self.stance = Stance::Airborne;
            self.drift = Length::ZERO;
            None
        };
        Outcome {
            path: sweep.path,
            action,
        }
    }

    /// The player's own part of a tick: input, gravity, jump, and the move along x and along y.
    fn act(
        &mut self,
        sweep: &mut Sweep<'_>,
        tuning: &Tuning,
        input: Presses,
        carry: Vec2,
        is_at_surface: bool,
    ) -> Option<Action> {
        self.hold_ladder(sweep, tuning, input);
        if self.has_footing() {
            self.jump.refill(tuning, carry);
            self.dash.refill();
            // What the floor now provides must not be counted twice. Friction takes the rest.
            let drift = std::mem::take(&mut self.drift);
            self.body.velocity.x -= carry
                .x
                .clamp(drift.min(Length::ZERO), drift.max(Length::ZERO));
        }
        let dashed = self.update_dash(tuning, input);
        match self.stance {
            Stance::Climbing => self.climb(sweep, tuning, input),
            Stance::Dashing => {}
            _ if tuning.swim => {
                self.run(tuning);
                self.swim(tuning, input, is_at_surface);
            }
            _ => {
                self.run(tuning);
                self.fall(sweep, tuning, input);
            }
        }
        let jumped = match self.stance {
            Stance::Swimming => self.stroke(tuning, input, is_at_surface),
            _ => self.try_jump(sweep, tuning, input),
        };

        sweep.rising = self.body.velocity.y < Length::ZERO;
        sweep.passes_platforms = self.stance == Stance::Climbing;
        // On the tick of a jump, the floor has already carried the body as far as it lends.
        let carried = if jumped == Some(Action::Jumped) {
            carry.x * tuning.platform_boost
        } else {
            Length::ZERO
        };
        self.body.move_x(sweep, self.body.velocity.x - carried);
        if jumped == Some(Action::DroppedThrough) {
            sweep.sink();
        }
        self.move_y(sweep);
        self.notice_wall(sweep, tuning);
        jumped.or(dashed)
    }

    fn move_y(&mut self, sweep: &mut Sweep<'_>) {
        if self.stance == Stance::Climbing {
            return self.move_on_ladder(sweep);
        }
        self.body.move_y(sweep);
        let contacts = &self.body.contacts;
        if contacts.wall.is_some() {
            self.drift = Length::ZERO;
            self.dash.meet_wall();
        }
        if contacts.grounded() && self.stance != Stance::Dashing {
            self.stance = Stance::Standing;
        }
    }

    fn has_footing(&self) -> bool {
        self.body.contacts.grounded() || self.stance == Stance::Climbing
    }

    fn adopt(&mut self, tuning: &Tuning) {
        self.body.resize(tuning.size());
        self.jump.air_jumps = tuning.air_jumps;
        self.dash.count = if tuning.dash { tuning.dashes } else { 0 };
        self.body.footwork.step_up = tuning.step_up;
        self.body.footwork.corner_correction = tuning.corner_correction;
        self.body.footwork.max_slope = tuning.max_slope;
    }

    /// Throws the player upwards, as a spring or a stomp does. Letting go of jump does not cut it
    /// short, and it gives back the air jumps and the dash.
    pub fn launch(&mut self, speed: Length) {
        self.throw(None, Some(-speed));
        self.refill();
    }

    /// Sets its velocity along either axis or both. Sideways speed is kept until it has footing.
    pub fn throw(&mut self, x: Option<Length>, y: Option<Length>) {
        let old = self.body.velocity;
        (self.body).set_velocity(Vec2::new(x.unwrap_or(old.x), y.unwrap_or(old.y)));
        if x.is_some() {
            // The run is a part of the new speed, or holding on would add it a second time.
            let (speed, run) = (self.body.velocity.x, old.x - self.drift);
            self.drift = speed - run.clamp(speed.min(Length::ZERO), speed.max(Length::ZERO));
        }
        if y.is_some() {
            self.body.contacts.floor = None;
            self.body.contacts.fall_distance = Length::ZERO;
            self.jump.cancel();
        }
        if y.is_some() || self.stance != Stance::Standing {
            self.stance = Stance::Airborne;
        }
        self.dash.stop();
    }

    /// Throws it up and towards `side`, with no say in where it goes for a moment.
    pub fn knock_back(&mut self, side: Side, speed: Length) {
        self.throw(Some(speed * side.sign()), Some(-speed));
        self.drift = Length::ZERO;
        self.jump.lock_steering(KNOCKBACK_TICKS);
    }

    /// Gives back the dashes and the air jumps.
    pub fn refill(&mut self) {
        self.jump.air_jumps_used = 0;
        self.dash.refill();
    }

    /// How many dashes and air jumps it has used since its last footing.
    pub fn spent(&self) -> u32 {
        u32::from(self.dash.used) + u32::from(self.jump.air_jumps_used)
    }

    /// Moves it by `offset` with no other change, for when its world is measured from another corner.
    pub fn shift(&mut self, offset: Vec2) {
        self.body.rect = self.body.rect.translated(offset);
    }

    /// Moves its feet to `feet`, with its speed and all else as they are.
    pub fn move_to(&mut self, feet: Vec2, scene: Scene<'_>, tuning: &Tuning) {
        self.body.rect = Rect::from_feet(feet, self.body.rect.size());
        if self.stance != Stance::Dashing {
            self.stance = Stance::Airborne;
        }
        let stance = self.stance;
        self.settle_in(scene, tuning);
        if stance == Stance::Dashing {
            self.stance = stance;
        }
    }

    /// The body that it moves.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Where it is.
    pub fn rect(&self) -> Rect {
        self.body.rect
    }

    /// The middle of its bottom edge.
    pub fn feet(&self) -> Vec2 {
        self.body.feet()
    }

    /// How far it goes each tick, apart from being carried.
    pub fn velocity(&self) -> Vec2 {
        self.body.velocity
    }

    /// What it touched in the last tick.
    pub fn contacts(&self) -> Contacts {
        self.body.contacts
    }

    /// The side that it looks to, and dashes to.
    pub fn facing(&self) -> Side {
        self.facing
    }

    /// The buttons of the last tick.
    pub fn held(&self) -> Buttons {
        self.held
    }

    /// What it is doing.
    pub fn stance(&self) -> Stance {
        self.stance
    }
}
