//! Time in the search. It matters only near something that moves, and there waiting is a move.

use jumpline_physics::{Length, Motion, Rect, SolidId, Trigger, Triggers, Vec2, World};

use super::bucket::Resolution;
use super::survey::{Scale, gap};
use crate::fingerprint::fingerprint;
use crate::{Entity, Source, Stage, State};

/// Half an hour, which nobody would stand still for.
const LONGEST_WAIT: u32 = 30 * 60 * 60;
/// A rider waits for this many cycles, for the platforms around to fall into step.
const RIDER_CYCLES: u32 = 24;

/// The things whose state differs from one visit to the next: all that moves, and what can be beaten.
pub(super) struct Movers<'a> {
    all: Vec<Mover<'a>>,
    /// Indexes `all` by where each could matter.
    zones: Triggers<usize>,
    world: &'a World,
    scale: Scale,
}

struct Mover<'a> {
    source: Source,
    drawn: Rect,
    motion: Option<&'a Motion>,
    period: u32,
    speed: Length,
}

/// The mover that a player stands on.
#[derive(Clone, Copy)]
pub(super) struct Carrier {
    pub id: SolidId,
    /// How far it is from where it is drawn.
    pub offset: Vec2,
}

impl<'a> Movers<'a> {
    pub fn new(stage: &'a Stage, entities: &[&Entity], scale: Scale) -> Self {
        let moving = stage.movers().map(|(key, drawn, motion)| Mover {
            source: Source::Object(key),
            drawn,
            motion: Some(motion),
            period: motion.period().max(1),
            speed: motion.speed(),
        });
        let still = entities
            .iter()
            .filter(|e| e.motion.is_none() && e.kind.is_removable());
        let still = still.map(|entity| Mover {
            source: entity.source,
            drawn: entity.bounds,
            motion: None,
            period: 1,
            speed: Length::ZERO,
        });
        let mut all: Vec<_> = moving.chain(still).collect();
        all.sort_by_key(|mover| mover.source);
        let zone = |(index, mover): (usize, &Mover<'_>)| {
            let reach = mover.motion.map_or(mover.drawn, |m| m.reach(mover.drawn));
            Trigger {
                shape: reach.expanded(scale.leap * 3).into(),
                motion: None,
                payload: index,
            }
        };
        let zones = all.iter().enumerate().map(zone).collect();
        Self {
            all,
            zones,
            world: stage.world(),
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
    /// they count only close by, which keeps the buckets few.
    pub fn timing(&self, state: &State, body: Rect, is_poised: bool, res: Resolution) -> u64 {
        const NONE: (Length, usize) = (Length(i64::MAX), usize::MAX);
        let mut nearest = [NONE; 3];
        self.around(state, body, |index, mover| {
            let distance = mover.distance(body, state.tick());
            if distance <= self.radius(mover, is_poised, res) {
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
            Some(fingerprint(&(index, state.tick() % mover.period / slot)))
        };
        counted.filter_map(phase).fold(0, u64::wrapping_add)
    }

    fn radius(&self, mover: &Mover<'_>, is_poised: bool, res: Resolution) -> Length {
        let Scale { cell, leap, .. } = self.scale;
        match (mover.motion.is_some() && is_poised, res.rank as i64) {
            (true, rank) => leap * rank.max(1) + mover.speed * self.scale.airtime,
            (false, rank @ (0 | 1)) => cell * 2 * (rank + 1),
            (false, rank) => leap * (rank - 1),
        }
    }

    /// How long it can pay to stand still here: long enough to see every mover's every phase.
    pub fn patience(&self, state: &State, body: Rect) -> u32 {
        let (mut longest, mut count) = (0, 0);
        self.around(state, body, |_, mover| {
            longest = longest.max(mover.period);
            count += u32::from(mover.motion.is_some());
        });
        let cycles = match count {
            0 | 1 => count,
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
        self.world.movers_in(underfoot, |id, motion| {
            if id == floor {
                let offset = motion.offset_at(state.tick());
                carrier = Some(Carrier { id, offset });
            }
        });
        carrier
    }

    /// Visits the movers that could matter to a player at `body`, and that are still there.
    fn around(&self, state: &State, body: Rect, mut visit: impl FnMut(usize, &Mover<'a>)) {
        let Some(game) = state.platformer().filter(|_| !self.is_empty()) else {
            return;
        };
        self.zones.in_area(body, 0, |&index| {
            let mover = &self.all[index];
            if !game.is_gone(mover.source) {
                visit(index, mover);
            }
        });
    }
}

impl Mover<'_> {
    fn distance(&self, body: Rect, tick: u32) -> Length {
        let offset = self.motion.map_or(Vec2::ZERO, |m| m.offset_at(tick));
        let gap = gap(body, self.drawn.translated(offset));
        gap.x.max(gap.y)
    }
}

impl Resolution {
    /// For how long a mover counts as being in one phase: while it travels three buckets.
    fn ticks_per_phase(self, scale: Scale, speed: Length) -> u32 {
        let ticks = (scale.cell.0 * 3 / speed.0.max(1)).clamp(12, 360) >> self.rank;
        ticks as u32
    }
}
