//! A search from one ledge, in one situation, that goes as far as the next ledges.

use super::ledge::Ledge;
use super::log::{Foray, Log};
use super::passage::{self, End};
use super::situation::Situation;
use crate::search::digest::digest;
use crate::search::history::SituationKey;
use crate::search::movers::MoverId;
use crate::search::objective::{Aim, Objective, Prospect};
use crate::search::pass::{Pass, Shared, Visited};
use crate::search::resolution::Resolution;
use crate::search::survey::Survey;
use crate::search::trail::Node;
use crate::search::wiring::Thing;
use crate::search::{parking, surfaces};
use crate::{Event, State};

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
    /// Stands for its situation, as far as that matters around here.
    pub layout: u64,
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
            layout,
            memory,
        } = share;
        let start = Node::root(survey, order.start.clone());
        let scout = Scout {
            log: Log::new(survey, &start.state),
            home: (ledge, start.history.key),
            salt: digest(&number),
            parking: parking::key(survey, &start.state),
            layout,
            ledges: vec![ledge],
            boarded: Vec::new(),
        };
        let mut shared = Shared::new(survey, scout, &start, memory);
        // It has one pass, and its buckets are counted with the air of its sector.
        shared.quota.frontier = memory / 4 * 3 / survey.node_bytes;
        let mut pass = Pass::new(resolution);
        std::mem::swap(&mut pass.visited, visited);
        let most = pass.len() + shared.quota.buckets;
        if start.state.is_grounded() {
            shared
                .finds
                .visit(survey, &mut shared.objective, &mut start.clone());
        }
        pass.seed(&mut shared, start);
        while pass.len() < most && !pass.has_lost_states(&shared.finds) && pass.advance(&mut shared)
        {
        }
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
    /// Where the lifts had stopped when it began.
    parking: u64,
    /// Stands for its situation, as far as that matters around here.
    layout: u64,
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
            self.log.latest(node, is_silent).is_none()
                && parking::key(survey, state) == self.parking,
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
            key if key == self.home.1 => {
                self.layout ^ self.parking ^ parking::key(self.log.survey, &node.state)
            }
            _ => self.layout ^ self.log.last_change(node, |it| it.is_writer()),
        };
        situation ^ if is_home { self.salt } else { 0 }
    }
}
