//! Things that are drawn with their kind's sprite.

use jumpline_level::document::Properties;
use jumpline_level::kinds::Kind;
use jumpline_level::level::{Bounds, Level, Point, Role, Tile, Tileset};
use jumpline_level::vocabulary::{CYCLE, EMIT, EMIT_ANGLE, FACING, HOLDS, PUSH_X, SET, WALK, WHEN};
use jumpline_physics::TICKS_PER_SECOND;

use super::stand_ins::Thing;
use super::texture::Cutout;
use super::{DrawList, Effects, Moment, moved};
use crate::Source;
use crate::look::{Look, has};

/// A sprite that repeats is stretched, if more of its frames than this would be in sight.
const MOST_REPEATS: f64 = 16_384.0;

/// The sprite of a thing's kind, or else that of the stock kind whose look it has.
pub(super) fn of<'a>(
    level: &'a Level,
    kind: Option<&Kind>,
    look: Option<Look>,
) -> Option<&'a Tileset> {
    let of_kind = kind.and_then(|kind| level.sprite_of(kind));
    let sprite = of_kind.or_else(|| level.sprite_named(look?.name()?));
    sprite.filter(|sprite| !sprite.is_missing())
}

/// How far a sprite's frame can reach out of its thing.
pub(super) fn overhang(level: &Level) -> f64 {
    let reach = |sprite: &Tileset| {
        let ([width, height], [x, y]) = (sprite.tile_size(), sprite.offset());
        f64::from(width.max(height)) + x.abs().max(y.abs())
    };
    level.sprites().map(reach).fold(0.0, f64::max)
}

pub(super) fn millis(ticks: f64) -> u64 {
    (ticks * 1000.0 / f64::from(TICKS_PER_SECOND)) as u64
}

/// The frame of an animation that plays once, quickly enough to end within `ticks`, and whether
/// it has ended.
pub(super) fn once(animation: &Tile, age: f64, ticks: u32) -> (Tile, bool) {
    let length = animation.duration();
    let haste = (length as f64 / millis(ticks.into()) as f64).max(1.0);
    let now = millis(age * haste);
    // A single picture has no length of its own.
    let end = if length == 0 {
        millis(ticks.into()) / 4
    } else {
        length
    };
    (animation.once_at(now), now >= end)
}

/// A thing, and what only a sprite needs to know of it.
pub(super) struct Actor<'a> {
    pub(super) thing: Thing<'a>,
    /// A shot and a picture of a kind have none.
    pub(super) source: Option<Source>,
    /// Its box, clockwise from the top left, which a turned object turns.
    pub(super) corners: [Point; 4],
}

impl<'a> Actor<'a> {
    pub(super) fn upright(thing: Thing<'a>) -> Self {
        Self {
            corners: thing.area.corners(),
            source: None,
            thing,
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, sprite: &Tileset) {
        let Some((frame, shift)) = self.frame(sprite) else {
            return;
        };
        let mut corners = self.corners.map(|corner| moved(corner, shift));
        corners.rotate_left(self.quarter_turns());
        if self
            .faces_left()
            .is_some_and(|left| left != (sprite.faces_left() == Some(true)))
        {
            corners = [1, 0, 3, 2].map(|corner| corners[corner]);
        }
        let Some(plane) = Plane::new(corners) else {
            return;
        };
        if sprite.repeats() {
            self.fill(list, &frame, &plane);
        } else {
            let ([width, height], [x, y]) = (frame.size(), sprite.offset());
            let area = Bounds::new((plane.size[0] - width) / 2.0 + x, y - height, width, height);
            list.sprite(
                &Cutout::of_tile(&frame),
                plane.corners(area),
                self.thing.tint,
            );
        }
    }

    /// What it shows, and how far from where the thing is.
    fn frame(&self, sprite: &Tileset) -> Option<(Tile, Point)> {
        let Thing {
            moment,
            showing,
            parts,
            ..
        } = self.thing;
        if let Some((age, place)) = self.last_firing(moment)
            && let Some(fired) = sprite.animation("fired")
        {
            let (frame, has_ended) = once(&fired, age, Effects::MEMORY - 1);
            // A beaten walker would still be on its way, so it is held where it was met.
            let is_held = showing.is_absent && showing.offset != [0.0; 2];
            let center = self.thing.area.center();
            let shift = [0, 1].map(|axis| {
                if is_held {
                    place[axis] - center[axis]
                } else {
                    0.0
                }
            });
            if !has_ended || showing.decay.is_some() && !showing.is_absent {
                return Some((frame, shift));
            }
        }
        let has_any = |list: [_; 2]| list.into_iter().any(|part| has(parts, part));
        let comes_and_goes = has_any([&WHEN, &CYCLE]) && !has_any([&SET, &HOLDS]);
        let states: &[&str] = match () {
            () if showing.is_absent && comes_and_goes && !self.is_gone() => &["off"],
            () if showing.is_absent => &[],
            () if showing.is_moving && (comes_and_goes || showing.is_active) => {
                &["moving", "on", "idle"]
            }
            () if showing.is_moving => &["moving"],
            () if comes_and_goes || showing.is_active => &["on", "idle"],
            () => &[],
        };
        let named = states.iter().find_map(|state| sprite.animation(state));
        let is_seen = !showing.is_absent || moment.is_for_editing();
        let tile = named.or_else(|| sprite.resting_tile().filter(|_| is_seen))?;
        Some((tile.at_time(moment.millis()), [0.0; 2]))
    }

    fn is_gone(&self) -> bool {
        self.source.is_some_and(|it| self.thing.moment.is_gone(it))
    }

    fn last_firing(&self, moment: &Moment) -> Option<(f64, Point)> {
        let play = moment.play()?;
        let emits = has(self.thing.parts, &EMIT);
        play.effects.last_firing(self.source?, emits, play.tick())
    }

    /// Spikes are drawn pointing up, and turn to the way that they face.
    fn quarter_turns(&self) -> usize {
        let Thing {
            role,
            parts,
            velocity,
            ..
        } = self.thing;
        let is_fixed = role == Role::Hazard && !has(parts, &WALK) && velocity == [0.0; 2];
        match FACING.choice(parts).filter(|_| is_fixed) {
            Some("right") => 1,
            Some("down") => 2,
            Some("left") => 3,
            _ => 0,
        }
    }

    /// Which way it goes or points, if it has a way. A lift or a crate has no front.
    fn faces_left(&self) -> Option<bool> {
        let Thing {
            parts,
            showing,
            role,
            ..
        } = self.thing;
        let has_front = has(parts, &WALK) || !matches!(role, Role::Solid | Role::OneWay);
        match showing.heading {
            heading if heading != 0.0 && has_front => Some(heading < 0.0),
            _ if self.quarter_turns() != 0 => None,
            _ => points_left(parts),
        }
    }

    /// Repeats a frame over the box from its bottom left, and cuts it off at the other edges.
    fn fill(&self, list: &mut DrawList, frame: &Tile, plane: &Plane) {
        let (cutout, [width, height]) = (Cutout::of_tile(frame), frame.size());
        let whole = Bounds::new(0.0, -plane.size[1], plane.size[0], plane.size[1]);
        let seen = plane.around(list.viewport().area());
        let cells = |from: f64, to: f64, length: f64, step: f64| {
            (from.max(0.0) / step) as u64..(to.min(length) / step).ceil() as u64
        };
        let columns = cells(seen.min[0], seen.max[0], plane.size[0], width);
        let rows = cells(-seen.max[1], -seen.min[1], plane.size[1], height);
        let counts = [&columns, &rows].map(|cells| cells.end.saturating_sub(cells.start) as f64);
        if counts[0] * counts[1] > MOST_REPEATS {
            return list.sprite(&cutout, plane.corners(whole), self.thing.tint);
        }
        for (row, column) in rows.flat_map(|row| columns.clone().map(move |it| (row, it))) {
            let [left, up] = [column as f64 * width, row as f64 * height];
            let [wide, high] = [
                width.min(plane.size[0] - left),
                height.min(plane.size[1] - up),
            ];
            let [x, y, all_wide, all_high] = cutout.source;
            let part = |share: f64, all: u32| (share * f64::from(all)).round().max(1.0) as u32;
            let [kept_wide, kept_high] =
                [part(wide / width, all_wide), part(high / height, all_high)];
            let cutout = Cutout {
                source: [
                    x,
                    y + all_high.saturating_sub(kept_high),
                    kept_wide,
                    kept_high,
                ],
                ..cutout.clone()
            };
            let area = Bounds::new(left, -up - high, wide, high);
            list.sprite(&cutout, plane.corners(area), self.thing.tint);
        }
    }
}

/// Which way a thing at rest points, if its parts say.
fn points_left(parts: &Properties) -> Option<bool> {
    let across = match FACING.choice(parts) {
        Some("left") => -1.0,
        Some("right") => 1.0,
        _ if has(parts, &WALK) => -1.0,
        _ if has(parts, &EMIT) => EMIT_ANGLE.number(parts).unwrap_or(0.0).to_radians().cos(),
        _ => PUSH_X.number(parts).unwrap_or(0.0),
    };
    (across.abs() > 0.01).then_some(across < 0.0)
}

/// A thing's box, measured from its bottom left corner, however it is turned or mirrored.
struct Plane {
    origin: Point,
    across: Point,
    down: Point,
    size: [f64; 2],
}

impl Plane {
    fn new([top_left, _, bottom_right, origin]: [Point; 4]) -> Option<Self> {
        let side = |from: Point, to: Point| {
            let way = [to[0] - from[0], to[1] - from[1]];
            let length = way[0].hypot(way[1]);
            (length > 0.0).then(|| (way.map(|part| part / length), length))
        };
        let ((across, width), (down, height)) =
            (side(origin, bottom_right)?, side(top_left, origin)?);
        let size = [width, height];
        Some(Self {
            origin,
            across,
            down,
            size,
        })
    }

    fn corners(&self, area: Bounds) -> [Point; 4] {
        let place = |[x, y]: Point| {
            [0, 1].map(|axis| self.origin[axis] + self.across[axis] * x + self.down[axis] * y)
        };
        area.corners().map(place)
    }

    /// The part of the plane that covers an area of the map.
    fn around(&self, area: Bounds) -> Bounds {
        let [a, b, c, d] = area.corners().map(|[x, y]| {
            let [x, y] = [x - self.origin[0], y - self.origin[1]];
            [self.across, self.down].map(|way| x * way[0] + y * way[1])
        });
        Bounds::between(a, b).union(Bounds::between(c, d))
    }
}
