//! Places that a player can get into, and then neither win nor die, whatever they have done.
//!
//! Most ledges have a passage that leads out. From each of the rest, a small search looks for a way
//! that the map has missed. One that runs out of states has been all round a trap.

use jumpline_level::world::RoomId;
use jumpline_physics::Rect;
use rustc_hash::FxHashSet;

use super::atlas::{Atlas, End, Ledge, LedgeId, SiteId};
use super::destination::Destination;
use super::explorer::{Explorer, Halt};
use super::objective::{Aim, Objective, Prospect};
use super::resolution::Resolution;
use super::survey::Survey;
use super::trail::Node;
use super::verdict::Limit;
use crate::{Event, InRoom, Run, State, Status};

/// The ticks that the finest passes get to find a way out which the others missed.
const LAST_TRY: u64 = 150_000;
/// A place that takes more ticks than this to search finely is searched only coarsely.
const FINE_WORK: u64 = 4_000_000;

#[derive(Default)]
pub(super) struct Traps {
    areas: Vec<InRoom<Rect>>,
    /// The ledges that are in them.
    pub ledges: FxHashSet<Ledge>,
}

enum Outcome {
    WayOut(Run),
    /// With the player's body at each place in it, and its ledges.
    Trap(Vec<Rect>, FxHashSet<Ledge>),
}

impl Traps {
    /// The traps that hold any ledge of `atlas`, or nothing if cut short.
    pub fn among(
        &mut self,
        atlas: &mut Atlas<'_>,
        goals: &Destination,
    ) -> Option<Vec<InRoom<Rect>>> {
        let (mut safe, mut tried) = (safe_ledges(atlas), FxHashSet::default());
        for site in atlas.mapped.clone() {
            let id = atlas.graph[site].ledge;
            let ledge = atlas.chart.ledges[id as usize];
            if safe.contains(&id) || self.ledges.contains(&ledge) || !tried.insert(id) {
                continue;
            }
            match self.search(atlas, goals, &safe, site)? {
                Outcome::WayOut(run) => {
                    atlas.learn(site, atlas.state_at(site), &run);
                    safe = safe_ledges(atlas);
                }
                Outcome::Trap(bodies, ledges) => {
                    self.ledges.extend(ledges.into_iter().chain([ledge]));
                    self.add_area(atlas.survey, ledge.feet.room, bodies);
                }
            }
        }
        let mut areas = self.areas.clone();
        areas.sort_unstable_by_key(|area| (area.room, area.at.min, area.at.max));
        Some(areas)
    }

    fn search(
        &self,
        atlas: &Atlas<'_>,
        goals: &Destination,
        safe: &FxHashSet<LedgeId>,
        site: SiteId,
    ) -> Option<Outcome> {
        let (survey, start) = (atlas.survey, atlas.state_at(site));
        let escape = Escape {
            atlas,
            goals,
            safe,
            condemned: &self.ledges,
            seen: FxHashSet::default(),
        };
        let mut search = Explorer::new(survey, escape, start.clone(), survey.memory / 2);
        let mut halt = search.seek(|search| {
            let finest = match search.finds().work < FINE_WORK {
                true => Resolution::FINE,
                false => Resolution::COARSE,
            };
            !search.can_advance(finest)
        });
        if let Halt::Paused = halt {
            halt = search.seek_for(LAST_TRY);
        }
        match halt {
            Halt::Arrived(link) => Some(Outcome::WayOut(search.run(link))),
            Halt::GaveUp(Limit::Time) => None,
            _ if !search.has_exhausted(Resolution::COARSE) => None,
            _ => {
                let places = search
                    .finds()
                    .places
                    .nodes()
                    .iter()
                    .map(|place| &place.state);
                let bodies = places.chain([&start]).map(|it| survey.body(it)).collect();
                Some(Outcome::Trap(bodies, search.shared.objective.seen))
            }
        }
    }

    /// The trap is told of by the `room` in which it was found, even if it reaches into others.
    fn add_area(&mut self, survey: &Survey<'_>, room: RoomId, bodies: Vec<Rect>) {
        let Some(mut area) = bodies.into_iter().reduce(Rect::union) else {
            return;
        };
        let is_near =
            |other: &InRoom<Rect>, area| other.at.expanded(survey.scale.cell).touches(area);
        while let Some(near) = self.areas.iter().position(|other| is_near(other, area)) {
            area = area.union(self.areas.swap_remove(near).at);
        }
        self.areas.push(InRoom { room, at: area });
    }
}

/// The ledges from which some passages lead to a win or a death. Where a level cannot be won, its
/// start is still no trap: it is all that a death leads to.
fn safe_ledges(atlas: &Atlas<'_>) -> FxHashSet<LedgeId> {
    let (chart, start) = (&atlas.chart, atlas.graph[atlas.start].ledge);
    let (mut sources, mut pending) = (vec![Vec::new(); chart.ledges.len()], vec![start]);
    // A spawn in the air stands for the floor below it.
    let is_point = |id: LedgeId| chart.ledges[id as usize] == Ledge::at(atlas.survey.stage.start());
    let first_floor = chart.passages_from(start).filter_map(|(_, to)| *to).next();
    pending.extend(first_floor.filter(|_| is_point(start)));
    for ledge in 0..chart.ledges.len() as LedgeId {
        for (passage, to) in chart.passages_from(ledge) {
            match (passage.end, to) {
                (End::Landed(_), Some(to)) => sources[*to as usize].push(ledge),
                _ => pending.push(ledge),
            }
        }
    }
    let mut safe = FxHashSet::default();
    while let Some(ledge) = pending.pop() {
        if safe.insert(ledge) {
            pending.append(&mut sources[ledge as usize]);
        }
    }
    safe
}

/// The objective for any way out.
struct Escape<'a> {
    atlas: &'a Atlas<'a>,
    goals: &'a Destination,
    safe: &'a FxHashSet<LedgeId>,
    condemned: &'a FxHashSet<Ledge>,
    seen: FxHashSet<Ledge>,
}

impl Aim for Escape<'_> {
    fn ends_at(&self, state: &State, _: &[Event]) -> bool {
        state.status() != Status::Playing
    }
}

impl Objective for Escape<'_> {
    fn estimate(&mut self, node: &mut Node) -> u32 {
        (self.goals.field).estimate(&self.goals.terrain, node.state.position())
    }

    fn prospect(&mut self, node: &Node, events: &[Event]) -> Prospect {
        let Some(ledge) = Ledge::under(self.atlas.survey, &node.state, events) else {
            return Prospect::Unknown;
        };
        let is_safe = (self.atlas.chart.find(&ledge)).is_some_and(|it| self.safe.contains(&it));
        if is_safe && self.atlas.is_safe_landing(&ledge, &node.state, events) {
            Prospect::Certain
        } else if self.condemned.contains(&ledge) {
            Prospect::Hopeless
        } else {
            self.seen.insert(ledge);
            Prospect::Unknown
        }
    }
}
