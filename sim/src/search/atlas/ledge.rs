//! Stretches of floor on which a player can walk from anywhere to anywhere, with nothing happening.

use crate::InRoom;
use jumpline_physics::{Length, Motion, Piece, Rect, SolidKind, Vec2};

use crate::search::movers::MoverId;
use crate::search::surfaces::{Surface, top_of};
use crate::search::survey::Survey;
use crate::{Entity, Event, EventKind, State};

/// No ledge is longer than this many coarse buckets, so that few things are near any one.
const LONGEST: i64 = 24;
/// At how many points, at most, the way of a platform is looked at.
const RIDE_SAMPLES: usize = 256;
/// The run-up, in coarse buckets, on a floor that changes the tuning.
const SLIPPERY_RUN_UP: i64 = 8;

/// A floor that stays as it is, between walls, edges and things. A spring is a ledge too, and so
/// is a platform that goes round by itself and brushes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::search) struct Ledge {
    /// Where the player's feet can be.
    pub feet: Surface,
    /// The platform, if it is one. `feet` is then where that is drawn.
    pub mover: Option<MoverId>,
    /// How many crates lie on it to the left of the player.
    crates: u8,
    /// How the player comes to it counts: it is too short for a run-up, or has dangers that must be timed.
    pub is_tight: bool,
}

impl Ledge {
    /// For a start that has no floor.
    pub fn at(InRoom { room, at: point }: InRoom<Vec2>) -> Self {
        Self {
            feet: Surface {
                room,
                left: point,
                right: point,
            },
            mover: None,
            crates: 0,
            is_tight: false,
        }
    }

    /// The ledge that the last tick ended on. A floor that crumbles or blinks is none.
    pub fn under(survey: &Survey<'_>, state: &State, events: &[Event]) -> Option<Self> {
        let room = state.room();
        if let Some(spring) = events
            .iter()
            .find(|it| matches!(it.kind, EventKind::Spring(_)))
        {
            let mut is_still = false;
            (survey.stage).entities_in(Rect::from_corners(spring.at, spring.at), |it| {
                is_still |= Some(it.source) == spring.kind.source() && is_steady(it);
            });
            return is_still.then_some(Self::at(InRoom {
                room,
                at: spring.at,
            }));
        }
        let body = survey.body(state);
        if let Some((mover, drawn, motion)) = survey.movers.ride(state, body) {
            let [left, right] = [drawn.min.x, drawn.max.x].map(|x| Vec2::new(x, drawn.min.y));
            return is_smooth_ride(survey, InRoom { room, at: drawn }, motion).then_some(Self {
                feet: Surface { room, left, right },
                mover: Some(mover),
                ..Self::at(state.place())
            });
        }
        let soles = Rect::from_corners(Vec2::new(body.min.x, body.max.y), body.max);
        let (mut floor, mut is_slippery) = (None::<Surface>, false);
        steady_pieces(survey, soles.expanded(Length::PIXEL), |piece, entity| {
            let top = top_of(room, piece.corners());
            let is_there = entity
                .zip(state.view(survey.stage))
                .is_none_or(|(it, view)| view.is_there(&view.sight(it)));
            if top.bears(body) && is_there {
                is_slippery |= entity.is_some_and(|it| !it.parts.feel.tune.is_empty());
                floor = floor
                    .into_iter()
                    .chain([top])
                    .min_by_key(|it| (it.left.y != it.right.y, *it));
            }
        });
        let feet = stretch(
            survey,
            floor.filter(|_| state.is_grounded())?,
            state.position().x,
        )?;
        let tuning = state.platformer()?.tuning(survey.stage);
        let run_up = match is_slippery {
            true => survey.scale.cell * SLIPPERY_RUN_UP,
            false => tuning.run_speed * i64::from(tuning.acceleration_time),
        };
        Some(Self {
            feet,
            mover: None,
            crates: crates_to_the_left(survey, feet, state),
            is_tight: feet.right.x - feet.left.x < run_up || needs_timing(survey, feet),
        })
    }

    /// Whether the player is on it, or in the air just off its end.
    pub fn is_near(&self, survey: &Survey<'_>, state: &State) -> bool {
        if self.mover.is_some() {
            return self.holds(survey, state);
        }
        let area = Rect::from_corners(self.feet.left, self.feet.left)
            .union(Rect::from_corners(self.feet.right, self.feet.right));
        area.expanded(survey.scale.cell * 2)
            .contains(state.position())
    }

    /// Whether a player who stands somewhere stands on it. This is quicker than [`Self::under`].
    pub fn holds(&self, survey: &Survey<'_>, state: &State) -> bool {
        let at = state.position();
        if state.room() != self.feet.room {
            return false;
        } else if self.mover.is_some() {
            return survey.movers.ride(state, survey.body(state)).map(|it| it.0) == self.mover;
        }
        (self.feet.left.x..=self.feet.right.x).contains(&at.x)
            && (self.feet.height_at(at.x) - at.y).abs() <= Length::PIXEL
            && self.crates == crates_to_the_left(survey, self.feet, state)
    }
}

/// Whether it stays where it is, and as it is, for as long as the player waits.
fn is_steady(entity: &Entity) -> bool {
    !entity.moves() && entity.parts.cycle().is_none() && !entity.parts.has_timer()
}

/// Whether walking past it is more than a walk.
fn is_eventful(survey: &Survey<'_>, entity: &Entity) -> bool {
    let parts = &entity.parts;
    parts.is_harmful()
        || parts.progress.wins
        || parts.player.bounce.is_some()
        || parts.player.launch != [None; 2]
        || parts.feel.push != Vec2::ZERO
        || survey.wiring.things_of(entity.source).next().is_some()
}

/// Whether a rider in the middle of a platform meets nothing all the way round.
fn is_smooth_ride(
    survey: &Survey<'_>,
    InRoom { room, at: drawn }: InRoom<Rect>,
    motion: &Motion,
) -> bool {
    let rider = Rect::from_feet(
        Vec2::new(drawn.center().x, drawn.min.y),
        survey.tuning.size(),
    );
    let ticks_per_cell = (survey.scale.cell.0 / motion.speed().0.max(1)).max(1) as usize;
    let stride = ticks_per_cell.max(motion.period() as usize / RIDE_SAMPLES);
    (0..motion.period()).step_by(stride).all(|tick| {
        let body = rider
            .translated(motion.offset_at(tick))
            .expanded(-Length::PIXEL);
        let mut is_met = body.max.y > survey.stage.room(room).bounds().max.y
            || survey
                .stage
                .room_entered(InRoom {
                    room,
                    at: body.center(),
                })
                .is_some();
        steady_pieces(survey, body, |piece, _| {
            is_met |= piece.kind != SolidKind::Ladder && piece.overlaps(body);
        });
        survey.stage.entities_in(body, |it| {
            is_met |= it.bounds != drawn && it.reach().overlaps(body) && is_eventful(survey, it);
        });
        !is_met
    })
}

/// Whether a danger comes and goes there that the player has no room to jump over.
fn needs_timing(survey: &Survey<'_>, feet: Surface) -> bool {
    let size = survey.tuning.size();
    let way = Rect::from_feet(feet.left, size).union(Rect::from_feet(feet.right, size));
    let (way, mut is_crossed, mut blinks) = (way.expanded(-Length::PIXEL), false, false);
    survey.stage.entities_in(way, |it| {
        is_crossed |= it.parts.is_harmful() && it.moves();
        blinks |= it.parts.is_harmful() && it.parts.cycle().is_some();
    });
    let (overhead, mut is_low) = (way.translated(Vec2::new(Length::ZERO, -size.y)), false);
    if is_crossed {
        steady_pieces(survey, overhead, |piece, _| {
            is_low |= piece.kind == SolidKind::Solid && piece.overlaps(overhead);
        });
    }
    blinks || is_low
}

fn steady_pieces<'a>(
    survey: &Survey<'a>,
    area: Rect,
    mut visit: impl FnMut(Piece, Option<&'a Entity>),
) {
    survey.stage.world().pieces_in(area, 0, |piece| {
        if !piece.is_moving() {
            visit(piece, None);
        }
    });
    survey.stage.entities_in(area, |entity| {
        if let Some(kind) = entity.body.filter(|_| is_steady(entity)) {
            let pieces = entity.shape.as_pieces(entity.solid_id(), kind, None);
            pieces.for_each(|piece| visit(piece, Some(entity)));
        }
    });
}

/// Where the feet can be on the line of `floor`, on either side of `x`, without passing anything.
fn stretch(survey: &Survey<'_>, floor: Surface, x: Length) -> Option<Surface> {
    let (size, length) = (survey.tuning.size(), survey.scale.cell * LONGEST);
    let (half, first) = (size.x / 2, length * x.0.div_euclid(length.0));
    let ends = [first - size.x, first + length + size.x].map(|x| Vec2::new(x, floor.height_at(x)));
    let strip = Rect::from_corners(ends[0], ends[0]).union(Rect::from_corners(ends[1], ends[1]));
    let strip = strip
        .swept(Vec2::new(Length::ZERO, -size.y))
        .expanded(Length::PIXEL);

    let (mut spans, mut obstacles) = (Vec::new(), Vec::new());
    steady_pieces(survey, strip, |piece, _| {
        let top = top_of(floor.room, piece.corners());
        let is_in_line = |end: Vec2| (floor.height_at(end.x) - end.y).abs() <= Length::PIXEL / 8;
        if is_in_line(top.left) && is_in_line(top.right) {
            spans.push(top);
        } else if piece.kind == SolidKind::Solid {
            obstacles.push(piece.bounds());
        }
    });
    // A body stands on a slope by its uphill corner.
    let slant = (floor.right.y - floor.left.y).signum();
    let reach = |top: &Surface| match slant {
        0 => [
            top.left.x - size.x + half + Length(1),
            top.right.x + half - Length(1),
        ],
        _ => [top.left.x, top.right.x].map(|x| x + half * slant),
    };
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let joins = reach(next)[0] <= reach(kept)[1];
        if joins && next.right.x > kept.right.x {
            kept.right = next.right;
        }
        joins
    });
    let run = *spans
        .iter()
        .find(|it| (reach(it)[0]..=reach(it)[1]).contains(&x))?;
    let [from, to] = reach(&run);
    let (mut from, mut to) = (from.max(first), to.min(first + length - Length(1)));

    // The floor may run on into the next room, where it is another ledge.
    let room = survey.stage.room(floor.room).bounds();
    if survey.stage.rooms().is_some() {
        (from, to) = (from.max(room.min.x), to.min(room.max.x));
    }
    let height = |x: Length| run.height_at((x - half * slant).clamp(run.left.x, run.right.x));
    let mut cut = |bounds: Rect, depth: Length| {
        let y = run.height_at(bounds.center().x.clamp(run.left.x, run.right.x));
        if bounds.min.y < y + depth && bounds.max.y > y - size.y {
            for edge in [
                bounds.min.x - size.x + half + Length(1),
                bounds.max.x + half,
            ] {
                match edge <= x {
                    true => from = from.max(edge),
                    false => to = to.min(edge - Length(1)),
                }
            }
        }
    };
    obstacles.into_iter().for_each(|it| cut(it, -Length::PIXEL));
    survey.stage.entities_in(strip, |entity| {
        if !entity.moves() && is_eventful(survey, entity) {
            cut(
                entity.bounds,
                Length::PIXEL * i64::from(entity.body.is_some()),
            );
        }
    });
    let [left, right] = [from, to].map(|x| Vec2::new(x, height(x)));
    Some(Surface {
        left,
        right,
        ..floor
    })
}

fn crates_to_the_left(survey: &Survey<'_>, feet: Surface, state: &State) -> u8 {
    let Some(view) = state
        .view(survey.stage)
        .filter(|_| survey.stage.has_crates())
    else {
        return 0;
    };
    let body = survey.body(state);
    let way = body
        .union(Rect::from_feet(feet.left, body.size()))
        .expanded(-Length::PIXEL);
    let mut count = 0_u8;
    view.things_in(way, |it| {
        count =
            count.saturating_add((it.entity.parts.motion.is_pushable && it.overlaps(way)).into());
    });
    count
}
