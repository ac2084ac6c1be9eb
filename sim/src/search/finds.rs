//! What a search has come across, whichever pass it was in.

use crate::InRoom;
use jumpline_physics::{Buttons, Vec2};
use rustc_hash::FxHashSet;

use super::objective::{Objective, Prospect};
use super::places::{Places, Spot, has_footing};
use super::survey::Survey;
use super::trail::{Link, Node};
use crate::{Event, EventKind, Source, State, Status, step};

/// The results of a search so far.
pub(super) struct Finds {
    pub places: Places,
    pub coins: FxHashSet<Source>,
    /// The first way to the end of the objective.
    pub arrival: Option<Link>,
    pub closest: Approach,
    /// The best estimate of any place. While it falls, the search is getting somewhere.
    pub best_footing: u32,
    /// Ticks simulated: the search's own clock.
    pub work: u64,
    /// The budget ran out in the middle of a move, so what was not found may well be there.
    pub is_interrupted: bool,
    /// What happened in the last tick.
    pub events: Vec<Event>,
}

/// A state that came near the end of the objective.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub estimate: u32,
    pub link: Link,
    pub feet: InRoom<Vec2>,
}

impl Finds {
    pub fn new(start: &State, most_places: usize) -> Self {
        Self {
            places: Places::with_room_for(most_places),
            coins: FxHashSet::default(),
            arrival: None,
            closest: Approach {
                estimate: u32::MAX,
                link: Link::default(),
                feet: start.place(),
            },
            best_footing: u32::MAX,
            work: 0,
            is_interrupted: false,
            events: Vec::new(),
        }
    }

    /// Plays one more tick of `node`'s move, and says whether there is any going on from there.
    pub fn advance(
        &mut self,
        survey: &Survey<'_>,
        objective: &mut impl Objective,
        node: &mut Node,
    ) -> bool {
        self.is_interrupted |= survey.budget.runs_out_at(self.work + 1);
        if self.is_interrupted {
            return false;
        }
        let keys: Buttons = match node.link.ticks {
            0 => node.link.keys.opening(),
            _ => node.link.keys.held,
        };
        self.events.clear();
        step(survey.stage, &mut node.state, keys.into(), &mut self.events);
        node.link.ticks += 1;
        self.work += 1;
        for event in &self.events {
            if objective.forbids(event.kind) {
                return false;
            } else if let EventKind::Coin(coin) = event.kind {
                self.coins.insert(coin);
                if !survey.wiring.counts_coins() {
                    node.state.forget_coins();
                }
            }
        }
        node.history.follow(survey, &node.state, &self.events);
        objective.notice(node, &self.events);
        if objective.ends_at(&node.state, &self.events) {
            self.arrival.get_or_insert(node.link);
            return false;
        }
        node.state.status() == Status::Playing
    }

    /// Notes where the last tick left `node` standing, and says whether to go on from there.
    pub fn visit(
        &mut self,
        survey: &Survey<'_>,
        objective: &mut impl Objective,
        node: &mut Node,
    ) -> bool {
        if !has_footing(&node.state, &self.events)
            && !objective.is_foothold(&node.state, &self.events)
        {
            return true;
        }
        match objective.prospect(node, &self.events) {
            Prospect::Unknown => {}
            Prospect::Hopeless => return false,
            Prospect::Certain => {
                self.arrival.get_or_insert(node.link);
                return false;
            }
        }
        let spot = Spot::of(survey, node);
        if !self.places.contains(spot) && !self.places.is_full() {
            self.best_footing = self.best_footing.min(objective.estimate(node));
            self.places.add(spot, node.clone());
        }
        true
    }

    /// Keeps `node` as the closest approach if it is.
    pub fn approach(&mut self, node: &Node, estimate: u32) {
        if estimate < self.closest.estimate {
            self.closest = Approach {
                estimate,
                link: node.link,
                feet: node.state.place(),
            };
        }
    }
}
