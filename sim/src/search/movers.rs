//! Time in the search. It matters only near something that moves, and there waiting is a move.

use jumpline_physics::{Length, Motion, Rect, SolidId, Trigger, Triggers, Vec2};

use super::digest::digest;
use super::resolution::Resolution;
use super::scale::{Scale, cell_of, gap};
use crate::stage::Way;
use crate::{Entity, Source, Stage, State, View};

/// Half an hour, which nobody would stand still for.
const LONGEST_WAIT: u32 = 30 * 60 * 60;
/// A rider waits for this many cycles, for the platforms around to fall into step.
const RIDER_CYCLES: u32 = 24;
/// For how many ticks a thing that comes and goes in one place counts as being in one phase.
const STILL_PHASE: i64 = 24;

/// A place among the [`Movers`].
pub(super) type MoverId = usize;

/// The things whose state differs from one visit to the next: all that moves, comes or goes.
pub(super) struct Movers<'a> {
    all: Vec<Mover<'a>>,
    /// Indexes `all` by where each could matter.
    zones: Triggers<usize>,
    stage: &'a Stage,
    scale: Scale,
}

struct Mover<'a> {
    source: Source,
    drawn: Rect,
    motion: Option<&'a Motion>,
    /// After how many ticks it is as it was, or 1 if waiting changes nothing.
    period: u32,
    speed: Length,
    /// The thing, if it takes more than the tick to say how it is.
    stateful: Option<&'a Entity>,
}

/// The mover that a player stands on.
#[derive(Clone, Copy)]
pub(super) struct Carrier {
    pub id: SolidId,
    /// How far it is from where it is drawn.
    pub offset: Vec2,
}

impl<'a> Movers<'a> {
    pub fn new(stage: &'a Stage, entities: &[&'a Entity], scale: Scale) -> Self {
        let things = Vec::from_iter(entities.iter().filter_map(|entity| Mover::of(entity)));
        let is_plain = |source| {
            things
                .binary_search_by_key(&source, |it| it.source)
                .map_or(true, |it| things[it].stateful.is_none())
        };
        let moving = stage.moving().filter(|(source, ..)| is_plain(*source)).map(
            |(source, drawn, motion)| Mover {
                source,
                drawn,
                motion: Some(motion),
                period: motion.period().max(1),
                speed: motion.speed(),
                stateful: None,
            },
        );
        let mut all = Vec::from_iter(moving);
        all.extend(things);
        all.sort_by_key(|mover| mover.source);
        let zone = |(index, mover): (usize, &Mover<'_>)| {
            let reach = mover.motion.map_or(mover.drawn, |m| m.reach(mover.drawn));
            Trigger {
                shape: reach.expanded(scale.leap * 3).into(),
                motion: None,
                payload: index,
            }
        };
        let is_crate =
            |mover: &Mover<'_>| mover.stateful.is_some_and(|it| it.parts.motion.is_pushable);
        let zoned = all.iter().enumerate().filter(|(_, mover)| !is_crate(mover));
        let zones = zoned.map(zone).collect();
        Self {
            all,
            zones,
            stage,
            scale,
        }
    }

    pub fn bytes(&self) -> usize {
        // The index holds a zone again for each chunk that it reaches into.
        self.all.len() * (size_of::<Mover<'_>>() + 3 * size_of::<Trigger<usize>>())
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// A hash of where the nearest movers are in their cycles, or zero if none is near.
    ///
    /// A player who `is_poised` chooses when to jump, so movers count from a whole leap away. In the air
    /// they count only close by, which keeps the buckets few. So do those that have been `boarded`.
    pub fn timing(
        &self,
        state: &State,
        body: Rect,
        (is_poised, boarded): (bool, &[MoverId]),
        res: Resolution,
    ) -> u64 {
        const NONE: (Length, usize) = (Length(i64::MAX), usize::MAX);
        let Some(view) = state.view(self.stage) else {
            return 0;
        };
        let mut nearest = [NONE; 3];
        self.around(state, body, |index, mover| {
            let bounds = mover.bounds(&view, state.clock());
            let (apart, headroom) = (gap(body, bounds), body.min.y - bounds.max.y);
            let is_overhead = headroom > self.scale.rise + mover.speed * self.scale.airtime / 2;
            let is_wanted =
                is_poised && !boarded.contains(&index) && !(is_overhead && res.timing == 0);
            let distance = apart.x.max(apart.y);
            if distance <= self.radius(mover, is_wanted, res) {
                nearest[2] = nearest[2].min((distance, index));
                nearest.sort_unstable();
            }
        });
        // The platform underfoot tells nothing of the next one.
        let is_riding = is_poised && nearest[0].0 <= Length::PIXEL;
        let counted = nearest.iter().take(res.movers + usize::from(is_riding));
        let phase = |&(_, index): &(Length, usize)| {
            let mover = self.all.get(index)?;
            let slot = res.ticks_per_phase(self.scale, mover.speed);
            let Some(thing) = mover.stateful.map(|entity| view.sight(entity)) else {
                return Some(digest(&(index, state.clock() % mover.period / slot)));
            };
            let place = cell_of(thing.offset(), self.scale.cell / (1 << res.timing));
            let heading = [thing.velocity().x, thing.velocity().y].map(Length::signum);
            let time = thing
                .entity
                .parts
                .period()
                .map(|it| state.clock() % it / slot);
            let goes_in = view.goes_in(&thing).map(|ticks| ticks.div_ceil(slot));
            Some(digest(&(index, place, heading, time, goes_in)))
        };
        counted.filter_map(phase).fold(0, u64::wrapping_add)
    }

    fn radius(&self, mover: &Mover<'_>, is_poised: bool, res: Resolution) -> Length {
        let Scale { cell, leap, .. } = self.scale;
        match (mover.period > 1 && is_poised, res.timing as i64) {
            (true, rank) => leap * rank.max(1) + mover.speed * self.scale.airtime,
            (false, rank @ (0 | 1)) => cell * 2 * (rank + 1),
            (false, rank) => leap * (rank - 1),
        }
    }

    /// How long it can pay to stand still here: long enough to see every mover's every phase.
    pub fn patience(&self, state: &State, body: Rect, boarded: &[MoverId]) -> u32 {
        let (mut longest, mut count) = (0, 0);
        self.around(state, body, |index, mover| {
            longest = longest.max(mover.period);
            count += u32::from(mover.period > 1 && !boarded.contains(&index));
        });
        let cycles = match count {
            0 | 1 => u32::from(longest > 1),
            _ if self.carrier(state).is_some() => RIDER_CYCLES,
            _ => 3,
        };
        longest.saturating_mul(cycles).min(LONGEST_WAIT)
    }

    /// The moving solid that the player stands on, if any.
    pub fn carrier(&self, state: &State) -> Option<Carrier> {
        let player = state
            .platformer()
            .filter(|_| !self.is_empty())?
            .controller();
        let floor = player.contacts().floor?;
        let mut carrier = None;
        let underfoot = player.rect().expanded(Length::PIXEL);
        self.stage.world().movers_in(underfoot, |id, motion| {
            if id == floor {
                let offset = motion.offset_at(state.clock());
                carrier = Some(Carrier { id, offset });
            }
        });
        if self.stage.has_mechanisms() {
            state.view(self.stage)?.things_in(underfoot, |it| {
                if it.entity.motion().is_some() && it.entity.solid_id() == floor {
                    let (id, offset) = (floor, it.offset());
                    carrier = Some(Carrier { id, offset });
                }
            });
        }
        carrier
    }

    /// The platform that the player stands on, if it goes round by itself: where it is drawn, and its way.
    pub fn ride(&self, state: &State, body: Rect) -> Option<(MoverId, Rect, &'a Motion)> {
        let (carrier, view) = self.carrier(state).zip(state.view(self.stage))?;
        let mut ride = None;
        self.around(state, body, |index, mover| {
            let runs = mover.stateful.is_none_or(|it| {
                let drive = it.parts.motion.drive.as_ref();
                !it.parts.can_be_absent() && drive.is_none_or(|it| view.holds(&it.condition))
            });
            let bounds = mover.bounds(&view, state.clock());
            let is_underfoot = bounds.touches(body.expanded(Length::PIXEL))
                && bounds == mover.drawn.translated(carrier.offset);
            if let Some(motion) = mover.motion.filter(|_| runs && is_underfoot) {
                ride = ride.or(Some((index, mover.drawn, motion)));
            }
        });
        ride
    }

    /// Visits the movers that could matter to a player at `body`, and that are still there.
    fn around(&self, state: &State, body: Rect, mut visit: impl FnMut(usize, &Mover<'a>)) {
        let Some(game) = state.platformer().filter(|_| !self.is_empty()) else {
            return;
        };
        self.zones.in_area(body, 0, |&index| {
            let mover = &self.all[index];
            if mover.source.room() == game.room() && !game.is_gone(mover.source) {
                visit(index, mover);
            }
        });
        // A crate has no zone, since it may be pushed anywhere.
        if let Some(view) = state.view(self.stage).filter(|_| self.stage.has_crates()) {
            view.things_in(body.expanded(self.scale.leap), |it| {
                let index = self
                    .all
                    .binary_search_by_key(&it.entity.source, |it| it.source);
                if let (Way::Pushed, Ok(index)) = (it.entity.way(), index) {
                    visit(index, &self.all[index]);
                }
            });
        }
    }
}

impl<'a> Mover<'a> {
    /// Nothing for a thing that never changes, or that only follows a path.
    fn of(entity: &'a Entity) -> Option<Self> {
        let (parts, motion) = (&entity.parts, entity.motion());
        let mut mover = Self {
            source: entity.source,
            drawn: entity.bounds,
            motion,
            period: motion.map_or(1, Motion::period).max(1),
            speed: motion.map_or(Length::ZERO, Motion::speed),
            stateful: None,
        };
        if let Some(stream) = entity.stream() {
            let speed = stream.velocity.x.abs().max(stream.velocity.y.abs());
            (mover.drawn, mover.period, mover.speed) = (stream.reach, stream.every, speed);
        } else if parts.period().is_some() || parts.motion.needs_state() || parts.has_timer() {
            mover.period = mover.period.max(parts.longest_wait());
            mover.stateful = Some(entity);
        } else if motion.is_some() || !entity.is_removable() {
            return None;
        }
        Some(mover)
    }

    fn bounds(&self, view: &View<'a, '_>, tick: u32) -> Rect {
        let offset = match self.stateful {
            Some(entity) => view.sight(entity).offset(),
            None => self.motion.map_or(Vec2::ZERO, |it| it.offset_at(tick)),
        };
        self.drawn.translated(offset)
    }
}

impl Resolution {
    /// For how long a mover counts as being in one phase: while it travels three buckets.
    fn ticks_per_phase(self, scale: Scale, speed: Length) -> u32 {
        let ticks = match speed {
            Length::ZERO => STILL_PHASE,
            _ => (scale.cell.0 * 3 / speed.0).clamp(12, 360),
        } >> self.timing;
        ticks as u32
    }
}
