//! What a foray rests on. It holds in every situation that agrees on these.

use jumpline_physics::{Length, Rect, Vec2};
use rustc_hash::FxHashSet;

use super::situation::Situation;
use crate::search::history::CratePlace;
use crate::search::survey::Survey;
use crate::search::wiring::{Memory, ThingId};
use crate::{Source, State};

/// How things were, among all that the player came near.
#[derive(Default)]
pub(super) struct Premises {
    spent: Vec<(ThingId, bool)>,
    values: Vec<(usize, u32)>,
    truths: Vec<(usize, bool)>,
    grants: u64,
    pub health: Option<u16>,
    /// Where crates count, and those that are or were there.
    crate_area: Option<Rect>,
    crates: Vec<CratePlace>,
    /// The clocks of the drives, with how far each had been parked.
    drives: Vec<(u64, [i64; 2])>,
}

/// The squares that the player's feet have been in.
pub(super) struct Footprint {
    /// A square's side is 2 to this power, since every tick needs its square.
    shift: u32,
    squares: FxHashSet<[i64; 2]>,
    last: Option<[i64; 2]>,
}

impl Footprint {
    pub fn new(survey: &Survey<'_>) -> Self {
        Self {
            shift: survey.scale.cell.0.max(1).ilog2(),
            squares: FxHashSet::default(),
            last: None,
        }
    }

    #[inline]
    pub fn add(&mut self, state: &State) {
        let feet = state.position();
        let square = [feet.x.0 >> self.shift, feet.y.0 >> self.shift];
        if self.last.replace(square) != Some(square) {
            self.squares.insert(square);
        }
    }

    /// All that the player may have touched.
    fn areas(&self, survey: &Survey<'_>) -> impl Iterator<Item = Rect> {
        let (side, size) = (Length(1 << self.shift), survey.tuning.size());
        self.squares.iter().map(move |&[x, y]| {
            let body = Rect::from_feet(Vec2::new(side * x, side * y), size);
            body.swept(Vec2::new(side, side)).expanded(side / 4)
        })
    }
}

impl Premises {
    pub fn of(survey: &Survey<'_>, situation: &Situation, footprint: &Footprint) -> Self {
        let (wiring, mut near, mut is_risky) = (&survey.wiring, Vec::new(), false);
        let mut premises = Self {
            grants: situation.grants,
            ..Self::default()
        };
        for area in footprint.areas(survey) {
            survey.stage.entities_in(area, |entity| {
                is_risky |= entity.parts.is_harmful() || entity.parts.harm.heal > 0;
                near.extend(wiring.things_of(entity.source));
            });
        }
        if survey.stage.has_crates() {
            let area = footprint.areas(survey).reduce(Rect::union);
            premises.crate_area = area.map(|it| it.expanded(survey.scale.cell * 4));
            premises.crates = Vec::from_iter(premises.crates_in(survey, situation));
        }
        premises.health = Some(situation.game.health()).filter(|_| is_risky && wiring.has_health);
        near.sort_unstable();
        near.dedup();

        // What is gone reads and writes nothing.
        let is_gone = |id: ThingId| situation.game.is_gone(wiring.things[id].entity.source);
        let things = || {
            near.iter()
                .filter(|&&id| !is_gone(id))
                .map(|&id| &wiring.things[id])
        };
        let written = FxHashSet::from_iter(things().flat_map(|it| &it.writes).copied());
        // What is read and written both can change on the way, so its very value counts.
        let mut live = FxHashSet::default();
        for thing in things() {
            let feeds = !thing.parts().flags.set.is_empty() && !thing.reads.is_empty();
            if feeds || thing.reads.iter().any(|it| written.contains(it)) {
                live.extend(thing.reads.iter().copied());
            }
            (premises.truths).extend(
                thing
                    .conditions
                    .iter()
                    .map(|&it| (it, situation.truths[it])),
            );
        }
        let clocks = things().filter_map(|it| Some(it.parts().motion.drive.as_ref()?.clock));
        premises.drives = clocks.map(|it| (it, situation.shift_of(it))).collect();
        premises.truths.sort_unstable();
        premises.truths.dedup();
        premises.values = live.iter().map(|&it| (it, situation.values[it])).collect();
        for (id, thing) in near.iter().map(|&id| (id, &wiring.things[id])) {
            // To fly through a coin that is gone is to take nothing, so one foray does for both.
            let is_thin_air = thing.memory == Memory::Gain
                && !thing.is_felt()
                && !thing.writes.iter().any(|it| live.contains(it));
            if thing.is_remembered() && (situation.is_spent(id) || !is_thin_air) {
                premises.spent.push((id, situation.is_spent(id)));
            }
        }
        premises
    }

    pub fn hold_in(&self, survey: &Survey<'_>, situation: &Situation) -> bool {
        self.hold_with(situation, |_| true)
            && self
                .drives
                .iter()
                .all(|&(clock, shift)| situation.shift_of(clock) == shift)
            && self
                .crates_in(survey, situation)
                .eq(self.crates.iter().copied())
    }

    pub fn hold_but_for_wear(&self, survey: &Survey<'_>, situation: &Situation) -> bool {
        self.hold_with(situation, |id| {
            survey.wiring.things[id].memory != Memory::Wear
        })
    }

    fn hold_with(&self, situation: &Situation, counts: impl Fn(ThingId) -> bool) -> bool {
        self.grants == situation.grants
            && self.health.is_none_or(|it| it == situation.game.health())
            && self
                .truths
                .iter()
                .all(|&(id, truth)| situation.truths[id] == truth)
            && self
                .values
                .iter()
                .all(|&(id, value)| situation.values[id] == value)
            && self
                .spent
                .iter()
                .all(|&(id, is_spent)| situation.is_spent(id) == is_spent || !counts(id))
    }

    pub fn cover_drive(&self, clock: u64) -> bool {
        self.drives.iter().any(|it| it.0 == clock)
    }

    /// Whether a crate that is drawn at one place and is now at another counts here.
    pub fn cover_crate(&self, survey: &Survey<'_>, source: Source, bounds: Rect) -> bool {
        let drawn = survey.stage.crate_of(source).map_or(bounds, |it| it.bounds);
        (self.crate_area).is_some_and(|area| area.touches(bounds) || area.touches(drawn))
    }

    fn crates_in(
        &self,
        survey: &Survey<'_>,
        situation: &Situation,
    ) -> impl Iterator<Item = CratePlace> {
        let near = (situation.crates.iter())
            .filter(|(place, bounds)| self.cover_crate(survey, place.source, *bounds));
        near.map(|(place, _)| *place)
    }
}
