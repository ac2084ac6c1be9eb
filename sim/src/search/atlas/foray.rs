//! A search from one ledge, in one situation, that goes as far as the next ledges.

use jumpline_physics::Rect;
use rustc_hash::FxHashMap;

use super::ledge::Ledge;
use super::passage::{self, End, Passage};
use super::premises::{Footprint, Premises};
use super::situation::Situation;
use crate::search::bucket::Resolution;
use crate::search::digest::digest;
use crate::search::history::{SituationKey, crate_places};
use crate::search::movers::MoverId;
use crate::search::objective::{Aim, Objective, Prospect};
use crate::search::pass::{Pass, Shared, Visited};
use crate::search::surfaces::{self, Surface};
use crate::search::survey::Survey;
use crate::search::trail::Node;
use crate::search::wiring::{Thing, ThingId};
use crate::{Event, EventKind, Platformer, Source, State, Status};

/// How many passages are kept that have the same end and the same last change.
const MOST_MIXES: usize = 2;

/// What a foray found.
pub(super) struct Foray {
    pub premises: Premises,
    pub passages: Vec<Passage>,
    /// The floors that it stood on before it had changed anything, and those after.
    pub surfaces: [Vec<Surface>; 2],
    pub coins: Vec<Source>,
    /// How finely it tried every move. Nothing if it only followed a run, or was cut short.
    pub resolution: Option<Resolution>,
    pub work: u64,
}

/// A foray that is to be made.
pub(super) struct Order<'s> {
    pub ledge: Ledge,
    pub situation: &'s Situation,
    pub start: State,
}

/// A foray's place among the others.
pub(super) struct Share {
    /// Its own.
    pub number: usize,
    /// It shares the air with forays whose situations agree on all that is here.
    pub surroundings: Rect,
    /// The bytes that it may hold.
    pub memory: usize,
}

impl Foray {
    /// Tries every move from the start, but none from the air that an earlier foray has `visited`.
    pub fn make(
        survey: &Survey<'_>,
        order: &Order<'_>,
        resolution: Resolution,
        visited: &mut Visited,
        share: Share,
    ) -> Self {
        let (ledge, situation) = (order.ledge, order.situation);
        let Share {
            number,
            surroundings,
            memory,
        } = share;
        let start = Node::root(survey, order.start.clone());
        let scout = Scout {
            log: Log::new(survey, &start.state),
            home: (ledge, start.history.key),
            salt: digest(&number),
            locally: situation.within(survey, surroundings),
            ledges: vec![ledge],
            boarded: Vec::new(),
        };
        let mut shared = Shared::new(survey, scout, &start, memory);
        shared.quota.frontier *= Resolution::ALL.len();
        let mut pass = Pass::new(resolution);
        std::mem::swap(&mut pass.visited, visited);
        let most = pass.len() + shared.quota.buckets;
        if start.state.is_grounded() {
            shared
                .finds
                .visit(survey, &mut shared.objective, &mut start.clone());
        }
        pass.seed(&mut shared, start);
        while pass.len() < most && !shared.finds.is_interrupted && pass.advance(&mut shared) {}
        let is_whole = pass.has_exhausted(&shared.finds);
        *visited = pass.visited;
        Self {
            surfaces: [true, false].map(|is_unchanged| {
                let places = shared.finds.places.nodes().iter();
                let home = shared.objective.home.1;
                surfaces::under(
                    survey,
                    places.filter(|it| (it.history.key == home) == is_unchanged),
                )
            }),
            coins: shared.finds.coins.into_iter().collect(),
            resolution: is_whole.then_some(resolution),
            work: shared.finds.work,
            ..shared.objective.log.close(situation)
        }
    }
}

/// What has happened on the ways from one start.
pub(super) struct Log<'a> {
    survey: &'a Survey<'a>,
    /// Each deed, with the note of those before it. A note is a place here, counted from 1.
    deeds: Vec<(EventKind, u32)>,
    footprint: Option<Footprint>,
    passages: Vec<Passage>,
    /// The situations that passages have ended in, by their end and by the last change on them.
    ends: FxHashMap<(End, u64), Vec<SituationKey>>,
}

impl<'a> Log<'a> {
    pub fn new(survey: &'a Survey<'a>, start: &State) -> Self {
        let mut footprint = (survey.wiring.has_memory()).then(|| Footprint::new(survey));
        footprint.iter_mut().for_each(|it| it.add(start));
        Self {
            survey,
            deeds: Vec::new(),
            footprint,
            passages: Vec::new(),
            ends: FxHashMap::default(),
        }
    }

    /// Takes in the tick that led to `node`.
    #[inline]
    pub fn follow(&mut self, node: &mut Node, events: &[Event]) {
        if let Some(footprint) = &mut self.footprint {
            footprint.add(&node.state);
        }
        for event in events
            .iter()
            .filter(|it| passage::is_deed(self.survey, it.kind))
        {
            self.deeds.push((event.kind, node.note));
            node.note = self.deeds.len() as u32;
        }
        let end = match node.state.status() {
            Status::Playing => return,
            Status::Won => End::Won,
            Status::Dead => End::Died,
        };
        if !self.knows(end, node) {
            self.record(end, node, node.state.clone());
        }
    }

    fn history(&self, node: &Node) -> impl Iterator<Item = EventKind> {
        let entry = |note: u32| self.deeds.get(note.checked_sub(1)? as usize);
        std::iter::successors(entry(node.note), move |(_, before)| entry(*before)).map(|it| it.0)
    }

    /// The last thing on the way to `node` that `counts`.
    fn latest(&self, node: &Node, counts: impl Fn(&Thing<'_>) -> bool) -> Option<ThingId> {
        let wiring = &self.survey.wiring;
        let mut givers = self.history(node).filter_map(|it| wiring.giver_of(it));
        givers.find(|&id| counts(&wiring.things[id]))
    }

    /// Stands for the last change on the way to `node`. To tell every mix of changes apart would never end.
    fn last_change(&self, node: &Node, counts: impl Fn(&Thing<'_>) -> bool) -> u64 {
        let health = node.state.platformer().map(Platformer::health);
        digest(&(self.latest(node, counts), node.history.crates, health))
    }

    fn knows(&self, end: End, node: &Node) -> bool {
        let keys = self.ends.get(&(end, self.last_change(node, |_| true)));
        keys.is_some_and(|it| it.len() >= MOST_MIXES || it.contains(&node.history.key))
    }

    pub fn record(&mut self, end: End, node: &Node, arrival: State) {
        let keys = self
            .ends
            .entry((end, self.last_change(node, |_| true)))
            .or_default();
        keys.push(node.history.key);
        let mut deeds = Vec::from_iter(self.history(node));
        deeds.reverse();
        self.passages.push(Passage {
            deeds,
            crates: Vec::new(),
            health: None,
            end,
            arrival,
            effect: 0,
        });
    }

    /// The passages, and what they rest on, given the situation that they began in.
    pub fn close(mut self, situation: &Situation) -> Foray {
        let survey = self.survey;
        let premises = match &self.footprint {
            Some(footprint) => Premises::of(survey, situation, footprint),
            None => Premises::of(survey, situation, &Footprint::new(survey)),
        };
        for passage in &mut self.passages {
            if let (Some(game), End::Landed(_)) = (passage.arrival.platformer(), passage.end) {
                let (before, after) = (
                    &situation.crates,
                    Vec::from_iter(crate_places(survey, game)),
                );
                let is_in = |list: &[(_, _)], place| list.iter().any(|(other, _)| *other == place);
                let moved = (before.iter().chain(&after))
                    .filter(|(place, _)| !(is_in(before, *place) && is_in(&after, *place)))
                    .filter(|(place, bounds)| premises.cover_crate(survey, place.source, *bounds));
                passage.crates = moved.map(|(place, _)| place.source).collect();
                passage.crates.sort_unstable();
                passage.crates.dedup();
                passage.health = premises.health.and(Some(game.health()));
            }
            passage.seal(survey);
        }
        Foray {
            premises,
            passages: self.passages,
            surfaces: Default::default(),
            coins: Vec::new(),
            resolution: None,
            work: 0,
        }
    }
}

/// Whether what it does is not shown by a [`SituationKey`].
fn is_silent(thing: &Thing<'_>) -> bool {
    let parts = thing.parts();
    thing.is_remembered() || parts.progress.is_checkpoint || parts.firing.is_required
}

/// The objective to find every way off a ledge.
struct Scout<'a> {
    log: Log<'a>,
    home: (Ledge, SituationKey),
    /// Keeps the buckets on its own ledge apart from those of other forays.
    salt: u64,
    /// Stands for its situation, as far as that matters around here.
    locally: u64,
    /// Those that it has come to.
    ledges: Vec<Ledge>,
    boarded: Vec<MoverId>,
}

impl Scout<'_> {
    fn ledge_under(&mut self, state: &State, events: &[Event]) -> Option<Ledge> {
        let survey = self.log.survey;
        let mut known = self.ledges.iter().filter(|_| state.is_grounded());
        known
            .find(|it| it.holds(survey, state))
            .copied()
            .or_else(|| {
                let ledge = Ledge::under(survey, state, events)?;
                self.ledges
                    .extend(Some(ledge).filter(|it| !self.ledges.contains(it)));
                Some(ledge)
            })
    }
}

impl Aim for Scout<'_> {
    fn ends_at(&self, _: &State, _: &[Event]) -> bool {
        false
    }
}

impl Objective for Scout<'_> {
    fn estimate(&mut self, _: &mut Node) -> u32 {
        0
    }

    fn notice(&mut self, node: &mut Node, events: &[Event]) {
        self.log.follow(node, events);
    }

    fn prospect(&mut self, node: &Node, events: &[Event]) -> Prospect {
        let (survey, state) = (self.log.survey, &node.state);
        let Some(ledge) = self.ledge_under(state, events) else {
            return Prospect::Unknown;
        };
        let (end, is_unchanged) = (
            End::Landed(ledge),
            self.log.latest(node, is_silent).is_none(),
        );
        if (ledge, node.history.key) == self.home && is_unchanged {
            return Prospect::Unknown;
        } else if !self.log.knows(end, node) {
            let Some(arrival) = passage::landing(survey, &ledge, state, events) else {
                return Prospect::Unknown;
            };
            self.log.record(end, node, arrival);
            self.boarded
                .extend(ledge.mover.filter(|_| ledge != self.home.0));
        }
        match ledge.is_tight || passage::is_fleeting(survey, state) {
            true => Prospect::Unknown,
            false => Prospect::Hopeless,
        }
    }

    fn boarded(&self) -> &[MoverId] {
        &self.boarded
    }

    fn distinction(&self, node: &Node) -> u64 {
        let can_jump = (node.state.platformer()).is_some_and(|it| it.controller().can_jump());
        let is_start = node.cost == 0 && node.link.ticks == 0;
        let is_home = is_start || can_jump && self.home.0.is_near(self.log.survey, &node.state);
        let situation = match node.history.key {
            key if key == self.home.1 => self.locally,
            _ => self.locally ^ self.log.last_change(node, |it| it.is_writer()),
        };
        situation ^ if is_home { self.salt } else { 0 }
    }
}
