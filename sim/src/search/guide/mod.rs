//! Leads a search to its destination, by way of what the level's wiring says is needed next.
//!
//! Each situation gets one errand and a field that leads there. Its estimates carry on from those of the
//! situation before, so that they fall all along a good route, even where it turns back.

mod boons;
mod needs;
mod planner;

use std::collections::VecDeque;

use jumpline_physics::Rect;
use rustc_hash::{FxHashMap, FxHashSet};

use super::destination::{Destination, Quest};
use super::digest::digest;
use super::heuristic::{Field, Going, Lift, STEP};
use super::history::{History, SituationKey};
use super::objective::{Aim, Objective};
use super::survey::Survey;
use super::trail::Node;
use crate::{Event, EventKind, Source, State};
use planner::{Errand, Plan, Planner};

/// Estimates start here, to have room to fall.
const FIRST_ESTIMATE: i64 = 1 << 28;
/// What a change of situation adds to the estimates.
const AS_PLANNED: i64 = -8 * STEP as i64;
const BY_THE_WAY: i64 = 2 * STEP as i64;
const GOING_BACK: i64 = 4 * STEP as i64;
const CRATE_ASTRAY: i64 = 12 * STEP as i64;
const HURT: i64 = 30 * STEP as i64;
const WITH_NO_PLAN: i64 = 120 * STEP as i64;
/// A player this near to their errand has done it.
const ARRIVED: u32 = 3 * STEP;

/// When a guide sends the player for an ability.
#[derive(Clone, Copy)]
pub(super) enum Abilities {
    /// If the way looks too high or too wide without it.
    WhenInDoubt,
    /// Before all else. The grid is too hopeful about what the player can do already to show every need.
    First,
}

/// The objective to fulfil a quest.
pub(super) struct Guide<'a> {
    survey: &'a Survey<'a>,
    pub quest: Quest<'a>,
    pub abilities: Abilities,
    /// A node's note is its place here, counted from 1.
    bearings: Vec<Bearing>,
    /// A situation can be come to by another switch, beyond a door, where the errand is another.
    by_situation: FxHashMap<(SituationKey, u32), u32>,
    seen: FxHashSet<SituationKey>,
    tried: FxHashSet<u64>,
    /// The latest fields, by the errand and the layout that they are for.
    fields: FxHashMap<FieldKey, Field>,
    field_order: VecDeque<FieldKey>,
    /// The lift of the latest layout.
    lift: Option<(u64, Lift)>,
    memory: usize,
}

type FieldKey = (Errand, u64);

/// Where to head in one situation.
#[derive(Clone, Copy)]
struct Bearing {
    history: History,
    health: u16,
    plan: Plan,
    field: FieldKey,
    offset: i64,
    /// The field's cost where the situation began, for when the field has been dropped.
    first_cost: u32,
    /// How far the errand's crate has to go.
    crate_gap: i64,
}

impl<'a> Guide<'a> {
    /// One whose fields take no more than `memory` bytes.
    pub fn new(survey: &'a Survey<'a>, quest: Quest<'a>, memory: usize) -> Self {
        Self {
            survey,
            quest,
            abilities: Abilities::WhenInDoubt,
            bearings: Vec::new(),
            by_situation: FxHashMap::default(),
            seen: FxHashSet::default(),
            tried: FxHashSet::default(),
            fields: FxHashMap::default(),
            field_order: VecDeque::new(),
            lift: None,
            memory,
        }
    }

    fn cost(&self, bearing: &Bearing, state: &State) -> u32 {
        let terrain = &self.quest.destination.terrain;
        (self.fields.get(&bearing.field)).map_or(bearing.first_cost, |field| {
            field.estimate(terrain, state.position())
        })
    }

    /// The bearing for a situation that is new, and follows `former`.
    fn take_bearing(&mut self, node: &Node, former: Option<Bearing>) -> Option<Bearing> {
        let (survey, state) = (self.survey, &node.state);
        let (game, view) = state.platformer().zip(state.view(survey.stage))?;
        let bars = needs::bars(survey, game, &view, self.quest.without);
        let truths = Vec::from_iter(survey.wiring.conditions.iter().map(|it| view.holds(it)));
        let layout = digest(&(&bars, truths, game.granted(), node.history.crates));
        let terrain = &self.quest.destination.terrain;
        let lift = match self.lift.take() {
            Some((known, lift)) if known == layout => lift,
            _ => Lift::of(survey, terrain, Some(state)),
        };
        let going = Going {
            bars: &bars,
            ..Going::open(survey, terrain, &lift)
        };
        let values = survey
            .wiring
            .variables
            .iter()
            .map(|it| view.value(&it.operand));
        self.tried.insert(planner::outcome(values, game));
        let plan = match former.filter(|it| self.is_pending(it, layout, state)) {
            Some(former) => former.plan,
            None => Planner {
                going,
                quest: self.quest,
                state,
                game,
                view,
                tried: &self.tried,
                looks: 0,
                abilities: self.abilities,
            }
            .plan(),
        };
        let errand = plan.errand;
        self.keep_field(&going, (errand, layout), state);
        self.lift = Some((layout, lift));

        let mut bearing = Bearing {
            history: node.history,
            health: game.health(),
            plan,
            field: (errand, layout),
            offset: FIRST_ESTIMATE,
            first_cost: 0,
            crate_gap: self.crate_gap(errand, state),
        };
        bearing.first_cost = self.cost(&bearing, state);
        if let Some(former) = former {
            let before = former.offset + i64::from(self.cost(&former, state));
            bearing.offset =
                before + self.change(&former, &bearing, state) - i64::from(bearing.first_cost);
        }
        Some(bearing)
    }

    /// Whether the thing that `former` heads for is still to be taken, with nothing else changed.
    fn is_pending(&self, former: &Bearing, layout: u64, state: &State) -> bool {
        let (Errand::Fire(id), Some(game)) = (former.field.0, state.platformer()) else {
            return false;
        };
        let thing = &self.survey.wiring.things[id];
        former.field.1 == layout && thing.is_single_use() && !game.is_spent(thing.entity.source)
    }

    /// What the step from one situation to the next is worth.
    fn change(&self, former: &Bearing, next: &Bearing, state: &State) -> i64 {
        let was = former.plan.errand;
        let lost =
            (i64::from(former.plan.is_hopeful) - i64::from(next.plan.is_hopeful)) * WITH_NO_PLAN;
        let has_pushed = former.history.crates != next.history.crates;
        let has_taken = former.history.taken != next.history.taken;
        lost + match was {
            _ if next.health < former.health => HURT,
            Errand::Push { .. } if has_pushed => match self.crate_gap(was, state) {
                gap if gap < former.crate_gap => AS_PLANNED / 4,
                _ => CRATE_ASTRAY,
            },
            _ if has_pushed => BY_THE_WAY / 4,
            _ if self.seen.contains(&next.history.key) => GOING_BACK,
            Errand::Fire(_) if self.cost(former, state) < ARRIVED => AS_PLANNED,
            _ if has_taken => AS_PLANNED,
            _ => BY_THE_WAY,
        }
    }

    fn crate_gap(&self, errand: Errand, state: &State) -> i64 {
        let Errand::Push { source, to } = errand else {
            return 0;
        };
        let bounds = self.crate_bounds(source, state);
        bounds.map_or(0, |it| {
            (it.center().x - to.x).abs().0 + (it.center().y - to.y).abs().0
        })
    }

    fn crate_bounds(&self, source: Source, state: &State) -> Option<Rect> {
        let stage = self.survey.stage;
        Some(state.view(stage)?.sight(stage.crate_of(source)?).bounds())
    }

    fn keep_field(&mut self, going: &Going<'_>, key: FieldKey, state: &State) {
        if self.fields.contains_key(&key) {
            return;
        }
        let areas = match key.0 {
            Errand::Finish => self.quest.destination.areas.clone(),
            Errand::Fire(id) => vec![planner::area_of(
                self.survey,
                &self.survey.wiring.things[id],
            )],
            Errand::Push { source, to } => Vec::from_iter(
                self.crate_bounds(source, state)
                    .map(|it| planner::behind(it, to)),
            ),
        };
        let field = Field::towards(going, &areas);
        if (self.fields.len() + 1) * field.bytes() > self.memory
            && let Some(oldest) = self.field_order.pop_front()
        {
            self.fields.remove(&oldest);
        }
        self.fields.insert(key, field);
        self.field_order.push_back(key);
    }
}

impl Aim for Guide<'_> {
    fn ends_at(&self, state: &State, events: &[Event]) -> bool {
        self.quest.ends_at(state, events)
    }

    fn forbids(&self, event: EventKind) -> bool {
        self.quest.forbids(event)
    }
}

impl Objective for Guide<'_> {
    /// An errand may lead away from the destination.
    fn remoteness(&self, node: &Node, estimate: u32) -> u32 {
        let Destination { field, terrain, .. } = self.quest.destination;
        match self.survey.wiring.is_blank() {
            true => estimate,
            false => field.estimate(terrain, node.state.position()),
        }
    }

    /// A wall to jump off or a refill is a fresh start, in a room that has no floor.
    fn is_foothold(&self, state: &State, events: &[Event]) -> bool {
        state.platformer().is_some_and(|game| {
            let player = game.controller();
            let has_fired = || {
                events
                    .iter()
                    .any(|it| matches!(it.kind, EventKind::Fired(_)))
            };
            player.can_wall_jump() || player.spent() == 0 && has_fired()
        })
    }

    fn estimate(&mut self, node: &mut Node) -> u32 {
        let destination = self.quest.destination;
        if self.survey.wiring.is_blank() || destination.areas.is_empty() {
            return (destination.field).estimate(&destination.terrain, node.state.position());
        }
        let bearing_of =
            |guide: &Self, note: u32| guide.bearings.get(note.checked_sub(1)? as usize).copied();
        let former = bearing_of(self, node.note);
        let key = (node.history.key, node.history.writer);
        if former.is_none_or(|it| it.history.key != node.history.key) {
            if let Some(&note) = self.by_situation.get(&key) {
                node.note = note;
            } else if let Some(bearing) = self.take_bearing(node, former.or(bearing_of(self, 1))) {
                self.seen.insert(node.history.key);
                self.bearings.push(bearing);
                node.note = self.bearings.len() as u32;
                self.by_situation.insert(key, node.note);
            }
        }
        bearing_of(self, node.note).map_or(0, |bearing| {
            let estimate = bearing.offset + i64::from(self.cost(&bearing, &node.state));
            estimate.clamp(0, i32::MAX.into()) as u32
        })
    }
}
