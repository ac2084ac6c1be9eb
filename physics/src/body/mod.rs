//! A rectangle that moves against the solids.

mod contacts;
mod forgive;
mod pinch;
mod ride;
mod slope;
mod sweep;
mod unstick;

pub use contacts::Contacts;
pub(crate) use sweep::{Footwork, Sweep};

use crate::geometry::Direction;
use crate::{Length, Path, Rect, Scene, Side, SlopeLimit, Vec2, World};

/// How to make a [`Body`].
///
/// Build one with `..Default::default()`, since later releases may add fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyOptions {
    /// Its top left corner. The default is the origin.
    pub position: Vec2,
    /// Its width and height. The default is 24x32 px.
    pub size: Vec2,
    /// The highest step that it walks onto. The default is none.
    pub step_up: Length,
    /// How far it is nudged sideways when its head clips a corner. The default is not at all.
    pub corner_correction: Length,
    /// The steepest slope that it walks on. The default is 50 degrees.
    pub max_slope: SlopeLimit,
}

impl Default for BodyOptions {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            size: Vec2::from_px(24.0, 32.0),
            step_up: Length::ZERO,
            corner_correction: Length::ZERO,
            max_slope: SlopeLimit::default(),
        }
    }
}

/// A kinematic body: it goes where its velocity says, as far as the solids allow.
///
/// ```
/// use jumpline_physics::{Body, BodyOptions, Length, Rect, Solid, SolidId, Vec2, World};
///
/// let floor = Solid::new(SolidId(1), Rect::from_px(0.0, 100.0, 200.0, 1.0));
/// let world = World::from_iter([floor]);
/// let gravity = Vec2::new(Length::ZERO, Length::from_acceleration(1500.0));
/// let mut body = Body::new(BodyOptions::default());
///
/// for tick in 1.. {
///     body.accelerate(gravity);
///     body.advance(&world, tick);
///     if body.contacts().landed {
///         break;
///     }
/// }
/// assert_eq!(body.position().px(), [0.0, 68.0]);
/// assert_eq!(body.contacts().fall_distance.px(), 68.0);
/// assert_eq!(body.contacts().floor, Some(SolidId(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    pub(crate) rect: Rect,
    pub(crate) velocity: Vec2,
    pub(crate) contacts: Contacts,
    pub(crate) footwork: Footwork,
}

impl Body {
    const MIN_SIZE: Vec2 = Vec2::new(Length(36), Length(36));

    /// A body at rest. It is at least 0.01 px across.
    pub fn new(options: BodyOptions) -> Self {
        let BodyOptions {
            position,
            size,
            step_up,
            corner_correction,
            max_slope,
        } = options;
        Self {
            rect: Rect::new(position, size.max_each(Self::MIN_SIZE)),
            velocity: Vec2::ZERO,
            contacts: Contacts::default(),
            footwork: Footwork {
                step_up,
                corner_correction,
                max_slope,
            },
        }
    }

    /// Where it is.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Its top left corner.
    pub fn position(&self) -> Vec2 {
        self.rect.min
    }

    /// The middle of its bottom edge.
    pub fn feet(&self) -> Vec2 {
        self.rect.feet()
    }

    /// How far it means to go each tick. A part that a solid has stopped is zero.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// What it touched in its last move.
    pub fn contacts(&self) -> Contacts {
        self.contacts
    }

    /// Sets how far it means to go each tick.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.velocity = velocity.within(Length::TOP_SPEED);
    }

    /// Adds to its velocity: call this with gravity once a tick.
    pub fn accelerate(&mut self, change: Vec2) {
        self.set_velocity(self.velocity + change);
    }

    /// Sends it upwards at `speed`, whether or not it stands on anything.
    pub fn jump(&mut self, speed: Length) {
        self.set_velocity(Vec2::new(self.velocity.x, -speed));
    }

    /// Changes its size, keeping its feet where they are.
    #[inline]
    pub fn resize(&mut self, size: Vec2) {
        if size != self.rect.size() {
            self.rect = Rect::from_feet(self.feet(), size.max_each(Self::MIN_SIZE));
        }
    }

    /// Plays the tick that ends at `tick`: moving solids carry and push the body, and then it moves
    /// along x and along y. Gives the way it went, for [`Triggers::along`](crate::Triggers::along).
    pub fn advance(&mut self, world: &World, tick: u32) -> Path {
        self.advance_in(world.at(tick), Vec2::ZERO)
    }

    /// As [`advance`](Self::advance) in any scene, where a belt or a wind also carries it by `push`.
    pub fn advance_in(&mut self, scene: Scene<'_>, push: Vec2) -> Path {
        let mut sweep = Sweep::new(self, scene);
        sweep.look_ahead(self);
        let carry = sweep.floor_velocity();
        if self.give_way(&mut sweep, carry) {
            sweep.drift(push);
            self.move_x(&mut sweep, self.velocity.x);
            self.move_y(&mut sweep);
        }
        sweep.path
    }

    /// Gets out of any solid and finds its floor, without a tick passing.
    pub(crate) fn settle(&mut self, scene: Scene<'_>) {
        let mut sweep = Sweep::new(self, scene);
        sweep.look_ahead(self);
        let embedded = !(sweep.unstick() || sweep.leave_movers());
        let floor = if embedded || sweep.rising {
            None
        } else {
            sweep.floor()
        };
        self.rect = sweep.rect;
        self.contacts = Contacts {
            floor,
            embedded,
            ..Contacts::default()
        };
    }

    /// Goes with the moving solids and gets out of any solid. False if it cannot, and so cannot move.
    #[inline]
    pub(crate) fn give_way(&mut self, sweep: &mut Sweep<'_>, carry: Vec2) -> bool {
        let is_still = self.contacts.grounded() && [self.velocity, carry] == [Vec2::ZERO; 2];
        let crushed = !sweep.ride(carry, is_still);
        let embedded = !crushed && !sweep.unstick();
        if crushed || embedded {
            self.rect = sweep.rect;
            self.velocity = Vec2::ZERO;
            self.contacts = Contacts {
                crushed,
                embedded,
                ..Contacts::default()
            };
        }
        !(crushed || embedded)
    }

    #[inline]
    pub(crate) fn move_x(&mut self, sweep: &mut Sweep<'_>, offset: Length) {
        self.contacts.wall = Side::of(offset).filter(|&side| !sweep.walk(side, offset.abs()));
        if self.contacts.wall.is_some() {
            self.velocity.x = Length::ZERO;
        }
    }

    /// The last part of a move, which also settles the contacts.
    #[inline(always)]
    pub(crate) fn move_y(&mut self, sweep: &mut Sweep<'_>) {
        let speed = self.velocity.y;
        let (floor, roof) = if speed < Length::ZERO {
            let stopped = !sweep.slide(Direction::Up, -speed);
            (None, stopped.then(|| sweep.roof()).flatten())
        } else {
            (sweep.fall(speed), None)
        };
        if floor.is_some() || roof.is_some() {
            self.velocity.y = Length::ZERO;
        }

        let before = self.contacts;
        let drop = sweep.rect.max.y - self.rect.max.y;
        let fall_distance = match (before.grounded(), floor.is_some()) {
            (true, true) => Length::ZERO,
            (true, false) => drop,
            (false, _) => before.fall_distance + drop,
        };
        self.rect = sweep.rect;
        self.contacts = Contacts {
            floor,
            roof,
            wall: before.wall,
            landed: floor.is_some() && !before.grounded(),
            fall_distance: fall_distance.max(Length::ZERO),
            crushed: false,
            embedded: false,
        };
    }
}
