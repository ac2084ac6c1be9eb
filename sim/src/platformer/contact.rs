//! What the player is in contact with, and how.

use jumpline_physics::{Buttons, Controller, Length, Path, Progress, Rect, SolidKind, Vec2};
use smallvec::SmallVec;

use super::{Sighting, View};
use crate::Entity;
use crate::parts::Cue;

/// A little more than rounding can leave between a body and what it rests against.
pub(super) const SKIN: Length = Length(3);

/// The sides of a rectangle on which something lies flush against it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sides {
    pub left: bool,
    pub right: bool,
    pub above: bool,
    pub below: bool,
    /// They overlap.
    pub inside: bool,
}

impl Sides {
    pub fn of(thing: &Sighting<'_>, rect: Rect) -> Self {
        let reaches = |x: i64, y: i64| thing.overlaps(rect.swept(Vec2::new(SKIN * x, SKIN * y)));
        let (inside, below) = (thing.overlaps(rect), || reaches(0, 1));
        match thing.entity.body {
            Some(SolidKind::Solid) if !inside => Self {
                left: reaches(-1, 0),
                right: reaches(1, 0),
                above: reaches(0, -1),
                below: below(),
                inside,
            },
            body => Self {
                below: body.is_some() && !inside && below(),
                inside,
                ..Self::default()
            },
        }
    }

    pub fn any(self) -> bool {
        self != Self::default()
    }
}

/// A thing that the player met during a move, or is against at the end of it.
#[derive(Clone, Copy)]
pub(super) struct Contact<'s> {
    pub thing: Sighting<'s>,
    progress: Progress,
    /// For what blocks, where it is at the end of the move.
    pub sides: Sides,
}

/// The move that the player has just made.
#[derive(Clone, Copy)]
pub(super) struct Move<'a> {
    pub path: &'a Path,
    pub is_grounded: bool,
    has_landed: bool,
    has_bumped: bool,
    dash: Option<[i8; 2]>,
    is_using: bool,
    /// The sideways speed before it, which a wall may have taken away.
    pub run_up: Length,
}

impl<'a> Move<'a> {
    pub fn of(player: &Controller, path: &'a Path, pressed: Buttons, run_up: Length) -> Self {
        let contacts = player.contacts();
        Self {
            path,
            is_grounded: contacts.grounded(),
            has_landed: contacts.landed,
            has_bumped: contacts.ceiling(),
            dash: player.dash_aim(),
            is_using: pressed.contains(Buttons::UP),
            run_up,
        }
    }

    /// How far it went, as seen from `thing`.
    pub fn relative_to(&self, thing: &Sighting<'_>) -> Vec2 {
        self.path.end().min - self.path.start().min - thing.velocity()
    }

    /// Whether the move did this to a thing.
    pub fn gives(&self, cue: Cue, Contact { thing, sides, .. }: &Contact<'_>) -> bool {
        let blocks = thing.entity.body.is_some();
        let is_touching = || sides.any() || thing.overlaps(self.path.end());
        let middle = || middle_before(thing);
        match cue {
            Cue::Touch => true,
            Cue::Use => self.is_using && is_touching(),
            Cue::Stand if blocks => self.is_grounded && sides.below,
            Cue::Stand => self.is_grounded && is_touching(),
            Cue::Bump if blocks => self.has_bumped && sides.above,
            Cue::Bump => {
                self.path.start().min.y >= middle() && self.relative_to(thing).y < Length::ZERO
            }
            Cue::Stomp if blocks => self.has_landed && sides.below,
            // It comes from above the thing's middle, and closes in on it from above.
            Cue::Stomp => {
                self.path.start().max.y <= middle() && self.relative_to(thing).y > Length::ZERO
            }
            Cue::Dash => self.dash.is_some_and(|[x, y]| {
                let ahead = [
                    (x < 0, sides.left),
                    (x > 0, sides.right),
                    (y < 0, sides.above),
                    (y > 0, sides.below),
                ];
                !blocks || sides.inside || ahead.contains(&(true, true))
            }),
        }
    }
}

/// The height of a thing's middle, as the tick began.
pub(super) fn middle_before(thing: &Sighting<'_>) -> Length {
    thing.bounds().center().y - thing.velocity().y
}

pub(super) type Contacts<'s> = SmallVec<[Contact<'s>; 12]>;

impl<'s> View<'s, '_> {
    /// Adds the things that react to a move. Whether they are there is left open.
    ///
    /// No solid that reacts is in the `calm` area.
    #[inline]
    pub(super) fn gather_contacts(
        &self,
        path: &Path,
        calm: Option<Rect>,
        contacts: &mut Contacts<'s>,
    ) {
        self.sensors_where(path.bounds(), Entity::reacts, |thing| {
            if let Some(progress) = thing.entity.shape.met_along(path, thing.arrival) {
                contacts.push(Contact {
                    thing,
                    progress,
                    sides: Sides::default(),
                });
            }
        });
        let around = path.end().expanded(SKIN);
        if !(self.stage.colliders().bodies.is_empty() || calm.is_some_and(|it| it.covers(around))) {
            self.bodies_where(around, Entity::reacts, |thing| {
                let sides = Sides::of(&thing, path.end());
                if sides.any() {
                    contacts.push(Contact {
                        thing,
                        progress: Progress::END,
                        sides,
                    });
                }
            });
        }
    }
}

/// Sooner is less. Of things met at once, mechanisms go in the order of the file, so that left is like right.
pub(super) fn order(contact: &Contact<'_>, made: &Move<'_>) -> impl Ord + use<> {
    let (entity, parts) = (contact.thing.entity, &contact.thing.entity.parts);
    let precedence = if entity.behaviour().is_some() {
        3
    } else {
        parts.precedence()
    };
    let is_stomp = parts.harm.is_stompable && made.gives(Cue::Stomp, contact);
    let place = parts
        .is_simple()
        .then_some((entity.bounds.min, entity.bounds.max));
    (
        contact.progress,
        precedence,
        !is_stomp,
        place,
        contact.thing.id(),
    )
}
