//! All that a player who can fly could get to and fire, if nothing that they did ever closed a way.
//!
//! Only keys are counted out: each choice of locks to spend them on is a spree of its own.

use crate::InRoom;
use jumpline_level::formula::{Operand, Operator};
use jumpline_level::game_file::Lasts;
use jumpline_physics::Rect;
use rustc_hash::FxHashSet;

use super::ranges::{Ranges, could_be};
use super::regions::{RegionId, Regions, doors_at};
use crate::search::destination::Quest;
use crate::search::survey::Survey;
use crate::search::wiring::{Thing, ThingId};
use crate::{Platformer, State};

/// With more choices of locks than this, nothing is proved.
const MOST_SPREES: usize = 2000;

#[derive(Clone)]
pub(super) struct Spree<'a> {
    pub survey: &'a Survey<'a>,
    pub regions: &'a Regions<'a>,
    pub game: &'a Platformer,
    quest: Quest<'a>,
    pub ranges: Ranges<'a>,
    pub is_reached: Vec<bool>,
    /// For each thing: whether the player can touch it, whether it can fire, and whether it can be away.
    pub is_touched: Vec<bool>,
    pub is_fired: Vec<bool>,
    is_away: Vec<bool>,
    /// The locks that keys have been spent on, in order.
    pub opened: Vec<ThingId>,
}

/// Where the quest ends, and the goal there.
pub(super) type End = (InRoom<Rect>, Option<ThingId>);

impl<'a> Spree<'a> {
    /// Nothing if the player is where the rules do not hold.
    pub fn new(
        survey: &'a Survey<'a>,
        regions: &'a Regions<'a>,
        state: &'a State,
        quest: Quest<'a>,
    ) -> Option<Self> {
        let (game, view) = state.platformer().zip(state.view(survey.stage))?;
        let things = &survey.wiring.things;
        let mut spree = Self {
            survey,
            regions,
            game,
            quest,
            ranges: Ranges::from(survey, &view),
            is_reached: vec![false; regions.all.len()],
            is_touched: vec![false; things.len()],
            is_fired: vec![false; things.len()],
            is_away: Vec::from_iter(things.iter().map(|it| {
                let thing = view.sight(it.entity);
                !view.is_there(&thing) || view.goes_in(&thing).is_some()
            })),
            opened: Vec::new(),
        };
        let reborn = State::start_in(survey.stage, game.respawn_point(), 0);
        for start in [state, &reborn] {
            spree.is_reached[regions.holding(start)?] = true;
        }
        let bodies = [state.position(), game.respawn_point().at]
            .map(|it| Rect::from_feet(it, survey.tuning.size()));
        // A death puts crates back too, and a door waits for those as well.
        let crates = things
            .iter()
            .filter(|it| it.parts().motion.is_pushable)
            .map(|it| it.reach);
        let ajar = bodies
            .into_iter()
            .chain(crates)
            .flat_map(|it| doors_at(survey, it));
        for door in ajar.chain(regions.ajar.iter().copied()) {
            spree.is_away[door] = true;
        }
        Some(spree)
    }

    /// The spree that gets furthest, if none ends the quest.
    pub fn furthest_failure(mut self) -> Option<Self> {
        let ends = self.ends();
        let locks = Vec::from_iter((0..self.is_fired.len()).map(|id| self.price_of(id)));
        self.spread(&locks);
        let (mut furthest, mut pending, mut seen) =
            (self.clone(), vec![self], FxHashSet::default());
        while let Some(spree) = pending.pop() {
            let is_done = ends.iter().any(|end| spree.is_at(end));
            if is_done || seen.len() > MOST_SPREES || spree.survey.budget.is_spent() {
                return None;
            }
            for lock in (0..locks.len()).filter(|&it| spree.can_pay_for(it, &locks)) {
                let mut opened = spree.opened.clone();
                opened.insert(opened.partition_point(|&it| it < lock), lock);
                if seen.insert(opened.clone()) {
                    let mut next = Self {
                        opened,
                        ..spree.clone()
                    };
                    next.fire(lock);
                    next.spread(&locks);
                    pending.push(next);
                }
            }
            let count = |it: &Self| it.is_reached.iter().filter(|&&it| it).count();
            if count(&spree) > count(&furthest) {
                furthest = spree;
            }
        }
        Some(furthest)
    }

    pub fn thing(&self, id: ThingId) -> &'a Thing<'a> {
        &self.survey.wiring.things[id]
    }

    pub fn ends(&self) -> Vec<End> {
        let (destination, wiring) = (self.quest.destination, &self.survey.wiring);
        if destination.is_point() {
            return destination
                .targets
                .iter()
                .map(|&area| (area, None))
                .collect();
        }
        let goals = self.survey.stage.goals();
        goals
            .map(|it| {
                (
                    it.in_its_room(it.reach()),
                    wiring.things_of(it.source).next(),
                )
            })
            .collect()
    }

    fn is_at(&self, &(area, goal): &End) -> bool {
        let mut regions = self.regions.touching(area).into_iter();
        regions.any(|it| self.is_reached[it]) && goal.is_none_or(|goal| self.is_ready(goal))
    }

    /// Whether its conditions could hold.
    pub fn is_ready(&self, id: ThingId) -> bool {
        let parts = self.thing(id).parts();
        (parts.presence.when.iter().chain(&parts.firing.needs))
            .all(|it| self.ranges.allow(it, true))
    }

    /// Whether a door could be out of the way.
    pub fn is_passable(&self, door: ThingId) -> bool {
        let parts = self.thing(door).parts();
        self.is_away[door]
            || parts.cycle().is_some()
            || parts.harm.is_stompable
            || self.is_fired[door] && parts.life.vanish_after.is_some()
            || (parts.presence.when.as_ref()).is_some_and(|when| self.ranges.allow(when, false))
    }

    fn can_fire(&self, id: ThingId) -> bool {
        let thing = self.thing(id);
        let source = thing.entity.source;
        let is_shot = thing.entity.stream().is_some();
        let is_within_reach = self.is_touched[id] || thing.parts().motion.is_pushable;
        let is_allowed = Some(source) != self.quest.without;
        is_within_reach
            && !self.is_fired[id]
            && (is_shot || !self.game.is_kept(source))
            && (is_allowed
                || is_shot
                || !thing.parts().fires_once()
                || thing.parts().flags.holds.is_some())
            && self.is_ready(id)
    }

    fn fire(&mut self, id: ThingId) {
        let thing = self.thing(id);
        self.is_fired[id] = true;
        (self.ranges).fire(thing, !self.game.has_counted(thing.entity.source));
    }

    /// Goes everywhere and fires everything, but for the `locks`.
    fn spread(&mut self, locks: &[Option<Price>]) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let mut front =
                Vec::from_iter((0..self.is_reached.len()).filter(|&it| self.is_reached[it]));
            while let Some(id) = front.pop() {
                let region = &self.regions.all[id];
                for &thing in &region.things {
                    self.is_touched[thing] = true;
                }
                let leaps = region
                    .leaps
                    .iter()
                    .filter(|(thing, _)| self.is_fired[*thing]);
                let next = region
                    .neighbours
                    .iter()
                    .copied()
                    .chain(leaps.map(|&(_, to)| to));
                for next in Vec::from_iter(next.filter(|&it| self.can_enter(it))) {
                    self.is_reached[next] = true;
                    front.push(next);
                }
            }
            for id in (0..locks.len()).filter(|&it| locks[it].is_none()) {
                if self.can_fire(id) {
                    self.fire(id);
                    has_grown = true;
                }
            }
        }
    }

    fn can_enter(&self, region: RegionId) -> bool {
        !self.is_reached[region]
            && self.regions.all[region]
                .doors
                .iter()
                .all(|&it| self.is_passable(it))
    }

    fn can_pay_for(&self, lock: ThingId, locks: &[Option<Price>]) -> bool {
        let Some(price) = locks[lock].filter(|_| self.can_fire(lock)) else {
            return false;
        };
        let paid = self
            .opened
            .iter()
            .filter_map(|&it| locks[it])
            .filter(|it| it.variable == price.variable);
        let [_, most] = self
            .ranges
            .of(&self.survey.wiring.variables[price.variable].operand);
        paid.fold(price.keys, |sum, it| sum.saturating_add(it.keys)) <= most
    }

    /// What a thing takes, if it is a lock: it goes for good, and only for keys that nothing gives back.
    fn price_of(&self, id: ThingId) -> Option<Price> {
        let (survey, thing) = (self.survey, self.thing(id));
        let parts = thing.parts();
        let (flag, keys) = parts.flags.set.iter().find_map(|it| match it.change {
            Some((Operator::Subtract, Operand::Number(keys @ 1..))) => Some((&it.flag, keys)),
            _ => None,
        })?;
        let operand = Operand::Flag(flag.clone());
        let too_few = |it: &Operand| match it {
            Operand::Number(number) => [*number; 2],
            _ if *it == operand => [0, keys - 1],
            _ => [0, u32::MAX],
        };
        let only_counts = |other: &Thing<'_>| {
            let mut own = other.parts().flags.set.iter().filter(|it| it.flag == *flag);
            other.parts().flags.holds.as_ref() != Some(flag)
                && own.all(|it| matches!(it.change, Some((Operator::Add | Operator::Subtract, _))))
        };
        let mut tables = survey.stage.level().flag_tables().iter();
        let is_lock = thing.is_single_use()
            && parts.flags.set.iter().filter(|it| it.flag == *flag).count() == 1
            && !could_be(parts.firing.needs.as_ref()?, true, &too_few)
            && !tables.any(|it| it.flag == *flag && it.lasts != Lasts::Level)
            && survey.wiring.things.iter().all(only_counts);
        let variable = survey.wiring.variable(&operand).filter(|_| is_lock)?;
        Some(Price { variable, keys })
    }
}

#[derive(Clone, Copy)]
struct Price {
    variable: usize,
    keys: u32,
}
