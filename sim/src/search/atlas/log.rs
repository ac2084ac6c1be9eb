//! Turns the ticks that are played from one start into passages.

use rustc_hash::FxHashMap;

use super::passage::{self, End, Passage};
use super::premises::{Footprint, Premises};
use super::situation::Situation;
use crate::search::digest::digest;
use crate::search::history::{SituationKey, crate_places};
use crate::search::parking;
use crate::search::resolution::Resolution;
use crate::search::surfaces::Surface;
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

/// What has happened on the ways from one start.
pub(super) struct Log<'a> {
    pub survey: &'a Survey<'a>,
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
    pub fn latest(&self, node: &Node, counts: impl Fn(&Thing<'_>) -> bool) -> Option<ThingId> {
        let wiring = &self.survey.wiring;
        let mut givers = self.history(node).filter_map(|it| wiring.giver_of(it));
        givers.find(|&id| counts(&wiring.things[id]))
    }

    /// Stands for the last change on the way to `node`. To tell every mix of changes apart would never end.
    pub fn last_change(&self, node: &Node, counts: impl Fn(&Thing<'_>) -> bool) -> u64 {
        let health = node.state.platformer().map(Platformer::health);
        let places = (node.history.crates, parking::key(self.survey, &node.state));
        digest(&(self.latest(node, counts), places, health))
    }

    pub fn knows(&self, end: End, node: &Node) -> bool {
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
            drives: Vec::new(),
            health: None,
            end,
            arrival,
            effect: 0,
        });
    }

    /// The passages, and what they rest on, given the situation that they began in.
    pub fn close(mut self, situation: &Situation) -> Foray {
        let survey = self.survey;
        let footprint = self.footprint.unwrap_or_else(|| Footprint::new(survey));
        let premises = Premises::of(survey, situation, &footprint);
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
                let stopped = parking::drives(survey, &passage.arrival).filter(|it| it.1);
                passage.drives = (stopped.map(|(it, _)| it))
                    .filter(|it| {
                        premises.cover_drive(it.clock) && it.shift != situation.shift_of(it.clock)
                    })
                    .map(|it| it.clock)
                    .collect();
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
