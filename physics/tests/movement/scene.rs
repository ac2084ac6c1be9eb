//! Small worlds written in pixels, and players to put in them.

use jumpline_physics::{
    Action, Buttons, Contacts, Controller, Length, Motion, Preset, Rect, Repeat, Shape, Solid,
    SolidId, SolidKind, Tuning, Vec2, World,
};

pub const NONE: Buttons = Buttons::NONE;
pub const LEFT: Buttons = Buttons::LEFT;
pub const RIGHT: Buttons = Buttons::RIGHT;
pub const UP: Buttons = Buttons::UP;
pub const DOWN: Buttons = Buttons::DOWN;
pub const JUMP: Buttons = Buttons::JUMP;
pub const DASH: Buttons = Buttons::DASH;

pub fn at(x: impl Into<f64>, y: impl Into<f64>) -> Vec2 {
    Vec2::from_px(x.into(), y.into())
}

pub fn px(length: impl Into<f64>) -> Length {
    Length::from_px(length.into())
}

/// A solid that can still be moved and mirrored.
#[derive(Clone, Debug)]
pub struct Part {
    points: Vec<Vec2>,
    shape: fn(&[Vec2]) -> Shape,
    kind: SolidKind,
    route: Option<(Vec<Vec2>, Length)>,
}

impl Part {
    pub fn new(points: Vec<Vec2>, shape: fn(&[Vec2]) -> Shape) -> Self {
        Self {
            points,
            shape,
            kind: SolidKind::Solid,
            route: None,
        }
    }

    pub fn kind(self, kind: SolidKind) -> Self {
        Self { kind, ..self }
    }

    pub fn one_way(self) -> Self {
        self.kind(SolidKind::OneWay)
    }

    /// Goes to `offset` and back, by `speed` each tick.
    pub fn shuttle(self, offset: Vec2, speed: Length) -> Self {
        Self {
            route: Some((vec![Vec2::ZERO, offset], speed)),
            ..self
        }
    }

    /// Goes by this many pixels each tick, for a long time.
    pub fn moving(self, x: i32, y: i32) -> Self {
        self.shuttle(at(x * 1000, y * 1000), at(x, y).length())
    }

    pub fn shifted(mut self, offset: Vec2) -> Self {
        self.points.iter_mut().for_each(|point| *point += offset);
        self
    }

    pub fn mirrored(mut self) -> Self {
        let route = self.route.iter_mut().flat_map(|(points, _)| points);
        self.points
            .iter_mut()
            .chain(route)
            .for_each(|point| point.x = -point.x);
        self
    }

    pub fn solid(&self, id: u64) -> Solid {
        let motion = self
            .route
            .as_ref()
            .map(|(path, speed)| Motion::new(path, *speed, Repeat::BackAndForth));
        Solid::new(SolidId(id), (self.shape)(&self.points))
            .with_kind(self.kind)
            .with_motion(motion)
    }
}

pub fn block_between(a: Vec2, b: Vec2) -> Part {
    Part::new(vec![a, b], |corners| {
        Rect::from_corners(corners[0], corners[1]).into()
    })
}

pub fn block(x: i32, y: i32, width: i32, height: i32) -> Part {
    block_between(at(x, y), at(x + width, y + height))
}

pub fn ladder(x: i32, y: i32, width: i32, height: i32) -> Part {
    block(x, y, width, height).kind(SolidKind::Ladder)
}

pub fn polygon(points: &[(i32, i32)]) -> Part {
    Part::new(
        points.iter().map(|&(x, y)| at(x, y)).collect(),
        Shape::polygon,
    )
}

pub fn polyline(points: &[(i32, i32)]) -> Part {
    Part::new(
        points.iter().map(|&(x, y)| at(x, y)).collect(),
        Shape::polyline,
    )
}

/// The triangle in this box that rises to the right.
pub fn ramp(x: i32, y: i32, width: i32, height: i32) -> Part {
    polygon(&[(x, y + height), (x + width, y), (x + width, y + height)])
}

/// A long floor whose top is at y = 0.
pub fn ground() -> Part {
    block(-5000, 0, 10_000, 32)
}

/// The parts, with ids from 0.
pub fn world(parts: &[Part]) -> World {
    (0..).zip(parts).map(|(id, part)| part.solid(id)).collect()
}

pub fn classic(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = Preset::Classic.tuning();
    change(&mut tuning);
    tuning
}

pub fn modern(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = Preset::Modern.tuning();
    change(&mut tuning);
    tuning
}

/// A controller in a world.
#[derive(Clone)]
pub struct Player {
    pub world: World,
    pub tuning: Tuning,
    pub controller: Controller,
    pub tick: u32,
    pub actions: Vec<Action>,
}

impl Player {
    pub fn new(parts: &[Part], feet: Vec2, tuning: Tuning) -> Self {
        Self::in_world(world(parts), feet, tuning)
    }

    pub fn classic(parts: &[Part], feet: Vec2) -> Self {
        Self::new(parts, feet, Preset::Classic.tuning())
    }

    pub fn modern(parts: &[Part], feet: Vec2) -> Self {
        Self::new(parts, feet, Preset::Modern.tuning())
    }

    pub fn in_world(world: World, feet: Vec2, tuning: Tuning) -> Self {
        let mut controller = Controller::new(feet, &tuning);
        controller.settle(&world, &tuning, 0);
        Self {
            world,
            tuning,
            controller,
            tick: 0,
            actions: Vec::new(),
        }
    }

    /// Holds `buttons`, and gives the controller after each tick.
    pub fn hold(&mut self, ticks: u32, buttons: Buttons) -> Vec<Controller> {
        let tick = |_| {
            self.tick += 1;
            self.actions.extend(
                self.controller
                    .tick(&self.world, &self.tuning, self.tick, buttons)
                    .action,
            );
            self.controller
        };
        (0..ticks).map(tick).collect()
    }

    /// Holds `buttons` until `done`, and gives the ticks that took.
    pub fn hold_until(&mut self, buttons: Buttons, done: impl Fn(&Controller) -> bool) -> u32 {
        (1..=2000)
            .find(|_| done(&self.hold(1, buttons)[0]))
            .expect("it should happen in time")
    }

    pub fn feet(&self) -> Vec2 {
        self.controller.feet()
    }

    pub fn speed(&self) -> [f64; 2] {
        self.controller.velocity().speed()
    }

    pub fn contacts(&self) -> Contacts {
        self.controller.contacts()
    }
}

pub fn is_grounded(controller: &Controller) -> bool {
    controller.contacts().grounded()
}

/// How far above y = 0 the feet got.
pub fn peak(trace: &[Controller]) -> Length {
    trace
        .iter()
        .map(|controller| -controller.feet().y)
        .max()
        .unwrap_or_default()
}
