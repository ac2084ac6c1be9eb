//! A walker's way, worked out once from the solids as the level starts.

use jumpline_physics::{
    Body, BodyOptions, Length, Motion, Piece, Rect, Scene, Side, SolidKind, Tuning, Vec2,
};
use rustc_hash::FxHashMap;

use crate::parts::Walk;

/// A walker whose way takes more steps than this stops where it has got to.
const MOST_STEPS: usize = 50_000;
/// How far ahead level ground is looked at, to cross it in one step.
const STRIDE: Length = Length(4096 * Length::PIXEL.0);

struct Walker<'a> {
    scene: Scene<'a>,
    walk: Walk,
    tuning: &'a Tuning,
    body: Body,
    side: Side,
    tick: u32,
    start: Vec2,
    offsets: Vec<(u32, Vec2)>,
}

/// How a walker that is drawn at `rect` moves. `scene` has only solids that stay put.
pub(super) fn of(rect: Rect, walk: Walk, scene: Scene<'_>, tuning: &Tuning, map: Rect) -> Motion {
    let body = body_at(rect, tuning);
    let mut walker = Walker {
        scene,
        walk,
        tuning,
        body,
        side: walk.first_side,
        tick: 0,
        start: body.position(),
        offsets: vec![(0, Vec2::ZERO)],
    };
    let mut turns = FxHashMap::default();
    let mut repeats_from = None;
    for _ in 0..MOST_STEPS {
        let is_settled = walker.body.contacts().embedded
            || walker.body.contacts().grounded() && walker.stands_still();
        if is_settled || walker.body.rect().min.y > map.max.y {
            break;
        } else if !walker.step() {
            walker.side = walker.side.opposite();
            repeats_from = turns.insert((walker.body.position(), walker.side), walker.tick);
            if repeats_from.is_some() {
                break;
            }
        }
    }
    Motion::through(&walker.offsets, repeats_from, walk.speed)
}

fn body_at(rect: Rect, tuning: &Tuning) -> Body {
    Body::new(BodyOptions {
        position: rect.min,
        size: rect.size(),
        max_slope: tuning.max_slope,
        ..BodyOptions::default()
    })
}

impl Walker<'_> {
    /// Goes on for a tick or more. False if it must turn instead.
    fn step(&mut self) -> bool {
        let is_grounded = self.body.contacts().grounded();
        let pace = if is_grounded {
            self.walk.speed * self.side.sign()
        } else {
            Length::ZERO
        };
        let ticks = if is_grounded { self.level_ticks() } else { 0 };
        if ticks > 1 {
            let rect = self.body.rect();
            self.body = body_at(
                rect.translated(Vec2::new(pace * i64::from(ticks), Length::ZERO)),
                self.tuning,
            );
            self.note(ticks);
        }
        let mut next = self.moved(self.body, pace);
        if is_grounded && self.walk.turns_at_ledges && !self.has_floor_ahead(&next) {
            // The last part of a step takes it exactly to the edge.
            let (mut safe, mut over) = (Length::ZERO, pace);
            while (over - safe).abs() > Length(1) {
                let middle = (safe + over) / 2;
                match self.has_floor_ahead(&self.moved(self.body, middle)) {
                    true => safe = middle,
                    false => over = middle,
                }
            }
            next = self.moved(self.body, safe);
        }
        let is_stuck = is_grounded && next.position().x == self.body.position().x;
        self.body = next;
        if !is_stuck {
            self.note(1);
        }
        !is_stuck
    }

    fn moved(&self, mut body: Body, pace: Length) -> Body {
        let fall = body.velocity().y + self.tuning.gravity;
        let limit = Some(self.tuning.max_fall_speed).filter(|&limit| limit > Length::ZERO);
        body.set_velocity(Vec2::new(pace, fall.min(limit.unwrap_or(fall))));
        body.advance_in(self.scene, Vec2::ZERO);
        body
    }

    /// Whether it has no speed, or is on a perch that is narrower than itself.
    fn stands_still(&self) -> bool {
        let overhangs = |side| !self.has_floor_at(self.body.rect(), side);
        self.walk.speed == Length::ZERO || overhangs(Side::Left) && overhangs(Side::Right)
    }

    fn has_floor_ahead(&self, body: &Body) -> bool {
        body.contacts().grounded() && self.has_floor_at(body.rect(), self.side)
    }

    /// Whether there is a floor under that end of `rect`: level with it, or a slope further down.
    fn has_floor_at(&self, rect: Rect, side: Side) -> bool {
        let toe = match side {
            Side::Left => rect.min.x,
            Side::Right => rect.max.x - Length(1),
        };
        let below = |depth| Rect::new(Vec2::new(toe, rect.max.y), Vec2::new(Length(1), depth));
        // On its way down a slope, a box rests on its rear corner.
        let mut is_on_slope = false;
        let soles = Rect::from_corners(Vec2::new(rect.min.x, rect.max.y), rect.max);
        (self.scene).pieces_in(soles.expanded(Length(3)), |piece| {
            is_on_slope |= !piece.is_box()
        });
        let (near, far) = (below(Length::PIXEL), below(rect.width() * 3 / 2));
        let mut found = false;
        self.scene.pieces_in(far, |piece| {
            found |= piece.overlaps(if is_on_slope || !piece.is_box() {
                far
            } else {
                near
            });
        });
        found
    }

    /// For how many ticks the way ahead is surely level and clear.
    fn level_ticks(&self) -> u32 {
        let (rect, sign) = (self.body.rect(), self.side.sign());
        let ahead = rect.swept(Vec2::new(STRIDE * sign, Length(1)));
        // From the walker's front, to the near and the far end of a piece.
        let ends = |piece: &Piece| match self.side {
            Side::Left => (
                rect.min.x - piece.bounds().max.x,
                rect.min.x - piece.bounds().min.x,
            ),
            Side::Right => (
                piece.bounds().min.x - rect.max.x,
                piece.bounds().max.x - rect.max.x,
            ),
        };
        let (mut clear, mut floors) = (STRIDE, Vec::new());
        self.scene.pieces_in(ahead, |piece| {
            if piece.is_box()
                && piece.bounds().min.y == rect.max.y
                && piece.kind != SolidKind::Ladder
            {
                floors.push(ends(&piece));
            } else if piece.overlaps(ahead) {
                clear = clear.min(ends(&piece).0);
            }
        });
        floors.sort_unstable();
        let mut level = Length::ZERO;
        for (near, far) in floors {
            level = if near <= level { level.max(far) } else { level };
        }
        u32::try_from(clear.min(level).0 / self.walk.speed.0 - 1).unwrap_or(0)
    }

    /// Notes where it is after `ticks` more. A stretch at one velocity needs only its ends.
    fn note(&mut self, ticks: u32) {
        self.tick = self.tick.saturating_add(ticks);
        let now = (self.tick, self.body.position() - self.start);
        if let [.., first, second] = self.offsets[..] {
            let scaled = |way: Vec2, ticks: u32| {
                Vec2::new(way.x * i64::from(ticks), way.y * i64::from(ticks))
            };
            if scaled(second.1 - first.1, now.0 - second.0)
                == scaled(now.1 - second.1, second.0 - first.0)
            {
                self.offsets.pop();
            }
        }
        self.offsets.push(now);
    }
}
