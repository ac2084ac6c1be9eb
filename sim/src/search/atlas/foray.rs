//! A search from one ledge, in one situation, that goes as far as the next ledges.

use rustc_hash::FxHashSet;

use super::ledge::Ledge;
use super::passage::{self, End, Passage};
use super::premises::{Footprint, Premises};
use super::situation::Situation;
use crate::fingerprint::fingerprint;
use crate::search::bucket::Resolution;
use crate::search::history::{SituationKey, crate_places};
use crate::search::objective::{Aim, Objective, Prospect};
use crate::search::pass::{Pass, Shared, Visited};
use crate::search::surfaces::{self, Surface};
use crate::search::survey::Survey;
use crate::search::trail::Node;
use crate::{Event, EventKind, Source, State, Status};

/// What a foray found.
pub(super) struct Foray {
    pub premises: Premises,
    pub passages: Vec<Passage>,
    /// The floors that it stood on, and the coins that it took.
    pub surfaces: Vec<Surface>,
    pub coins: Vec<Source>,
    /// How finely it tried every move. Nothing if it only followed a run, or was cut short.
    pub resolution: Option<Resolution>,
    pub work: u64,
}

impl Foray {
    /// Tries every move from `start`, but none from the air that an earlier foray has `visited`.
    ///
    /// `number` is this foray's own. It holds no more than `memory` bytes.
    pub fn make(
        survey: &Survey<'_>,
        (ledge, situation, start): (Ledge, &Situation, State),
        (resolution, visited): (Resolution, &mut Visited),
        (number, memory): (usize, usize),
    ) -> Self {
        let start = Node::root(survey, start);
        let scout = Scout {
            log: Log::new(survey, &start.state),
            home: (ledge, start.history.key),
            salt: fingerprint(&number),
            ledges: vec![ledge],
        };
        let mut shared = Shared::new(survey, scout, &start, memory);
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
            surfaces: surfaces::under(survey, &shared.finds.places),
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
    ends: FxHashSet<(End, SituationKey, u64)>,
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
            ends: FxHashSet::default(),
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

    /// Stands for the last deed that the situation's key does not show.
    fn latest(&self, node: &Node) -> u64 {
        let wiring = &self.survey.wiring;
        let is_silent = |&id: &usize| {
            let thing = &wiring.things[id];
            let parts = thing.parts();
            thing.is_remembered() || parts.progress.is_checkpoint || parts.firing.is_required
        };
        let mut givers = self.history(node).filter_map(|it| wiring.giver_of(it));
        givers.find(is_silent).map_or(0, |id| fingerprint(&id))
    }

    fn knows(&self, end: End, node: &Node) -> bool {
        self.ends
            .contains(&(end, node.history.key, self.latest(node)))
    }

    pub fn record(&mut self, end: End, node: &Node, arrival: State) {
        self.ends.insert((end, node.history.key, self.latest(node)));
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
            surfaces: Vec::new(),
            coins: Vec::new(),
            resolution: None,
            work: 0,
        }
    }
}

/// The objective to find every way off a ledge.
struct Scout<'a> {
    log: Log<'a>,
    home: (Ledge, SituationKey),
    /// Keeps the buckets on its own ledge apart from those of other forays.
    salt: u64,
    /// Those that it has come to.
    ledges: Vec<Ledge>,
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
        let (end, is_unchanged) = (End::Landed(ledge), self.log.latest(node) == 0);
        if (ledge, node.history.key) == self.home && is_unchanged {
            return Prospect::Unknown;
        } else if !self.log.knows(end, node) {
            let Some(arrival) = passage::landing(survey, &ledge, state, events) else {
                return Prospect::Unknown;
            };
            self.log.record(end, node, arrival);
        }
        match ledge.is_cramped || passage::is_fleeting(survey, state) {
            true => Prospect::Unknown,
            false => Prospect::Hopeless,
        }
    }

    fn distinction(&self, node: &Node) -> u64 {
        let can_jump = (node.state.platformer()).is_some_and(|it| it.controller().can_jump());
        let is_start = node.cost == 0 && node.link.ticks == 0;
        let is_home =
            is_start || can_jump && self.home.0.is_near(self.log.survey, node.state.position());
        self.log.latest(node) ^ if is_home { self.salt } else { 0 }
    }
}
