//! What to do next, by the level's own wiring: the door on the way needs this flag, which that key sets.

use jumpline_level::formula::Operator;
use jumpline_physics::{Length, Rect, Vec2};
use rustc_hash::FxHashSet;

use super::Abilities;
use super::needs::Need;
use crate::search::destination::Quest;
use crate::search::digest::digest;
use crate::search::heuristic::{Bar, Going, Paths};
use crate::search::survey::Survey;
use crate::search::wiring::{Memory, Thing, ThingId};
use crate::{Platformer, Source, State, View};

/// How often one plan may look across the grid.
const MOST_LOOKS: u32 = 16;
/// For how many things it looks at the level as they would leave it.
pub(super) const MOST_OUTLOOKS: usize = 6;

/// Somewhere to go, with nothing shut on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Errand {
    /// To the destination, through whatever is in the way if need be.
    Finish,
    Fire(ThingId),
    /// To get behind a crate, and push it towards a place.
    Push {
        source: Source,
        to: Vec2,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub errand: Errand,
    /// Whether the wiring shows a way to the destination.
    pub is_hopeful: bool,
}

/// A place to get to, and the thing there that is to fire.
#[derive(Clone, Copy)]
pub(super) struct Target {
    errand: Errand,
    pub area: Rect,
    thing: Option<ThingId>,
    /// The place that it is to open the way to.
    purpose: Option<Rect>,
}

pub(super) struct Planner<'a> {
    pub going: Going<'a>,
    pub quest: Quest<'a>,
    pub state: &'a State,
    pub game: &'a Platformer,
    pub view: View<'a, 'a>,
    /// The outcomes that the search has come to already.
    pub tried: &'a FxHashSet<u64>,
    pub looks: u32,
    pub abilities: Abilities,
}

impl<'a> Planner<'a> {
    pub fn plan(&mut self) -> Plan {
        let (mut options, mut doors, bars) = (Vec::new(), Vec::new(), self.going.bars);
        let is_planned = self.reach(self.ends(), bars.to_vec(), &mut options, &mut doors);
        let paths = Paths::from(self.going, self.state.position());
        let mut boons = self.abilities_to_fetch();
        if boons.is_empty() {
            boons = self.boons(&paths, is_planned.then_some(&options));
        }
        let mut errands = Vec::new();
        if self.reach(boons, bars.to_vec(), &mut errands, &mut Vec::new()) {
            options = errands;
        } else if is_planned {
            // What a later door takes may not be within reach from there.
            let pick_ups = self.writers().filter(|&id| self.is_pick_up(id, &doors));
            options.extend(
                pick_ups
                    .map(|id| self.target(id))
                    .filter(|it| self.is_direct(&paths, it)),
            );
        }
        Plan {
            errand: self.choose(&paths, options).unwrap_or(Errand::Finish),
            is_hopeful: is_planned,
        }
    }

    fn choose(&self, paths: &Paths<'_>, mut options: Vec<Target>) -> Option<Errand> {
        if options.len() > 1 {
            // There and back, so that what lies beyond a drop comes last.
            let back = Paths::back_to(self.going, self.state.position());
            let cost =
                |paths: &Paths<'_>, it: &Target| u64::from(paths.cost(it.area).unwrap_or(u32::MAX));
            options.sort_by_cached_key(|it| cost(paths, it) + cost(&back, it));
        }
        let first = *options.first()?;
        let Some(purpose) = first.purpose.filter(|_| self.is_toggle(&first)) else {
            return Some(first.errand);
        };
        // Of two switches, the nearer may shut the way to the door that it opens.
        options.retain(|it| it.purpose == first.purpose && self.is_toggle(it));
        let doors_left = |it: &&Target| {
            let way = it
                .thing
                .filter(|_| options.len() > 1)
                .and_then(|id| self.way_after(id, &[purpose]));
            way.map_or(usize::MAX, |way| way.doors.len())
        };
        options
            .iter()
            .take(MOST_OUTLOOKS)
            .min_by_key(doors_left)
            .map(|it| it.errand)
    }

    fn ends(&self) -> Vec<Target> {
        let (survey, destination) = (self.going.survey, self.quest.destination);
        let finish = |area, thing| Target {
            errand: Errand::Finish,
            area,
            thing,
            purpose: None,
        };
        match destination.is_point() {
            true => destination
                .areas
                .iter()
                .map(|&it| finish(it, None))
                .collect(),
            false => (survey.stage.goals())
                .map(|goal| finish(goal.reach(), survey.wiring.things_of(goal.source).next()))
                .collect(),
        }
    }

    fn is_toggle(&self, target: &Target) -> bool {
        target.errand != Errand::Finish
            && target
                .thing
                .is_some_and(|it| !self.thing(it).is_remembered())
    }

    /// Adds to `options` what can be done at once towards any of `targets`, and gives whether there is any.
    fn reach(
        &mut self,
        mut targets: Vec<Target>,
        mut bars: Vec<Bar>,
        options: &mut Vec<Target>,
        doors: &mut Vec<ThingId>,
    ) -> bool {
        while !targets.is_empty() && self.looks < MOST_LOOKS {
            self.looks += 1;
            let paths = Paths::from(
                Going {
                    bars: &bars,
                    ..self.going
                },
                self.state.position(),
            );
            targets.retain(|it| paths.cost(it.area).is_some());
            targets.sort_by_cached_key(|it| paths.cost(it.area));
            let Some((&nearest, way)) = targets
                .first()
                .and_then(|it| Some((it, paths.to(it.area)?)))
            else {
                break;
            };
            doors.extend(&way.doors);
            let door = way
                .doors
                .iter()
                .copied()
                .find(|&it| Some(it) != nearest.thing);
            let need = match door {
                Some(door) => Need::to_pass(self.thing(door), &self.view),
                None => (nearest.thing).and_then(|it| Need::to_fire(self.thing(it), &self.view)),
            };
            let Some(need) = need else {
                options.extend(targets.iter().filter(|it| self.is_direct(&paths, it)));
                return true;
            };
            let wiring = &self.going.survey.wiring;
            let reader = door.or(nearest.thing).map(|it| self.thing(it));
            let helpers = (self.writers()).filter(|&id| {
                Some(id) != nearest.thing
                    && reader.is_none_or(|it| wiring.carries(self.thing(id), it))
                    && need.is_helped_by(self.thing(id), &self.view)
            });
            let purpose = Some(nearest.area);
            let helpers = helpers.flat_map(|id| self.ways_to_fire(id));
            let helpers = helpers.map(|it| Target { purpose, ..it }).collect();
            // Whether or not it can be opened, the way to what opens it is not through it.
            match door {
                Some(door) => bars[door] = Bar::Sealed,
                None => _ = targets.remove(0),
            }
            if self.reach(helpers, bars.clone(), options, doors) {
                return true;
            }
        }
        false
    }

    fn is_direct(&self, paths: &Paths<'_>, target: &Target) -> bool {
        let way = paths.to(target.area);
        way.is_some_and(|way| way.doors.iter().all(|&it| Some(it) == target.thing))
            && (target.thing).is_none_or(|it| Need::to_fire(self.thing(it), &self.view).is_none())
    }

    pub fn thing(&self, id: ThingId) -> &'a Thing<'a> {
        &self.going.survey.wiring.things[id]
    }

    pub fn writers(&self) -> impl Iterator<Item = ThingId> + use<'a> {
        let (game, without) = (self.game, self.quest.without);
        let things = self.going.survey.wiring.things.iter().enumerate();
        things.filter_map(move |(id, thing)| {
            let source = thing.entity.source;
            let is_spent = thing.is_remembered() && game.is_spent(source);
            (thing.is_writer() && !is_spent && Some(source) != without).then_some(id)
        })
    }

    pub fn target(&self, id: ThingId) -> Target {
        Target {
            errand: Errand::Fire(id),
            area: area_of(self.going.survey, self.thing(id)),
            thing: Some(id),
            purpose: None,
        }
    }

    /// A plate with no timer is better held by a crate.
    pub fn ways_to_fire(&self, id: ThingId) -> Vec<Target> {
        let (thing, flags) = (self.thing(id), &self.thing(id).parts().flags);
        let is_plate = flags.holds.is_some() && flags.hold_time == 0;
        let pushes = Vec::from_iter(self.pushes(thing.reach.center()).filter(|_| is_plate));
        if pushes.is_empty() {
            vec![self.target(id)]
        } else {
            pushes
        }
    }

    /// For the crate that is nearest to `to` and not yet there, the place behind it.
    pub fn pushes(&self, to: Vec2) -> impl Iterator<Item = Target> + use<> {
        let survey = self.going.survey;
        let crates = (survey.wiring.things.iter()).filter(|it| it.parts().motion.is_pushable);
        let crates = crates.map(|it| (it.entity.source, self.view.sight(it.entity).bounds()));
        let above = crates.filter(|(_, bounds)| bounds.min.y < to.y + survey.scale.cell * 2);
        let nearest = above.min_by_key(|(_, bounds)| (bounds.center() - to).length());
        let elsewhere = nearest.filter(|(_, it)| (it.center().x - to.x).abs() > survey.scale.cell);
        elsewhere.into_iter().map(move |(source, bounds)| Target {
            errand: Errand::Push { source, to },
            area: behind(bounds, to),
            thing: None,
            purpose: None,
        })
    }

    /// Whether it is taken once, and is a key or helps to open one of `doors`.
    fn is_pick_up(&self, id: ThingId, doors: &[ThingId]) -> bool {
        let thing = self.thing(id);
        if thing.is_local && thing.entity.source.room() != self.state.room() {
            return false;
        }
        let set = &thing.parts().flags.set;
        let is_key = thing.memory == Memory::Choice
            && set
                .iter()
                .all(|it| matches!(it.change, Some((Operator::Add, _))));
        let is_one_way =
            (thing.writes.iter()).all(|&it| self.going.survey.wiring.variables[it].is_one_way);
        let mut needs = doors
            .iter()
            .filter_map(|&it| Need::to_pass(self.thing(it), &self.view));
        is_key || is_one_way && needs.any(|need| need.is_helped_by(thing, &self.view))
    }
}

/// Stands for the values of all variables, and the grants.
pub(super) fn outcome(values: impl Iterator<Item = u32>, game: &Platformer) -> u64 {
    digest(&(Vec::from_iter(values), game.granted()))
}

/// Where the player's middle is when they touch `thing`, roughly.
pub(super) fn area_of(survey: &Survey<'_>, thing: &Thing<'_>) -> Rect {
    match thing.entity.body {
        Some(_) => thing.reach.expanded(survey.scale.cell),
        None => thing.reach,
    }
}

/// The point from which a crate at `bounds` is pushed towards `to`.
pub(super) fn behind(bounds: Rect, to: Vec2) -> Rect {
    let side = if bounds.center().x < to.x { -1 } else { 1 };
    let point = bounds.center() + Vec2::new(bounds.width() * side, Length::ZERO);
    Rect::from_corners(point, point)
}
