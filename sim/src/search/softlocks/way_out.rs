//! The last word on a suspect: a plain search from the real state, for anything that the atlas has missed.

use crate::search::atlas::{Atlas, Closure, Ledge, SiteId};
use crate::search::destination::Quest;
use crate::search::explorer::{Explorer, Halt};
use crate::search::guide::Guide;
use crate::search::objective::{Aim, Objective, Prospect};
use crate::search::resolution::Resolution;
use crate::search::trail::Node;
use crate::{Event, Run, State, Status};

/// The ticks that the search from one state may simulate.
const MOST_WORK: u64 = 400_000;
/// Those that the finest passes get once the others have tried everything.
const LAST_TRY: u64 = 150_000;

/// A run that does something which is not in `closure`, with the site and the state that it starts from.
pub(super) fn find(
    atlas: &Atlas<'_>,
    quest: Quest<'_>,
    (site, state): (SiteId, &State),
    closure: &Closure,
) -> Option<(SiteId, State, Run)> {
    let survey = atlas.survey;
    let reborn = closure.respawn.map(|site| (site, atlas.state_at(site)));
    [(site, state.clone())]
        .into_iter()
        .chain(reborn)
        .find_map(|(site, start)| {
            let novelty = Novelty {
                atlas,
                closure,
                guide: Guide::new(survey, quest, survey.memory / 16),
                known: Vec::new(),
            };
            let mut search = Explorer::new(survey, novelty, start.clone(), survey.memory / 4);
            let is_done = |it: &Explorer<'_, _>| {
                !it.can_advance(Resolution::FINE) || it.finds().work >= MOST_WORK
            };
            search.seek(is_done);
            match search.seek_for(LAST_TRY) {
                Halt::Arrived(link) => Some((site, start, search.run(link))),
                _ => None,
            }
        })
}

/// The objective to win, or to land on a ledge, fire a thing or die where the closure says that one cannot.
struct Novelty<'a> {
    atlas: &'a Atlas<'a>,
    closure: &'a Closure,
    guide: Guide<'a>,
    /// The closure's ledges that it has come to.
    known: Vec<Ledge>,
}

impl Aim for Novelty<'_> {
    fn ends_at(&self, state: &State, _: &[Event]) -> bool {
        match state.status() {
            Status::Playing => false,
            Status::Won => true,
            Status::Dead => !self.closure.can_die,
        }
    }
}

impl Objective for Novelty<'_> {
    fn estimate(&mut self, node: &mut Node) -> u32 {
        self.guide.estimate(node)
    }

    fn notice(&mut self, node: &mut Node, events: &[Event]) {
        let wiring = &self.atlas.survey.wiring;
        let mut givers = events.iter().filter_map(|it| wiring.giver_of(it.kind));
        if givers.any(|it| !self.closure.fired.contains(&it) && wiring.things[it].is_writer()) {
            node.is_marked = true;
        }
    }

    fn prospect(&mut self, node: &Node, events: &[Event]) -> Prospect {
        let (survey, state) = (self.atlas.survey, &node.state);
        if !node.is_marked
            && state.is_grounded()
            && self.known.iter().any(|it| it.holds(survey, state))
        {
            return Prospect::Unknown;
        }
        let Some(ledge) = Ledge::under(survey, state, events) else {
            return Prospect::Unknown;
        };
        let is_known =
            (self.atlas.chart.find(&ledge)).is_some_and(|it| self.closure.ledges.contains(&it));
        if is_known && !node.is_marked {
            self.known
                .extend(Some(ledge).filter(|_| state.is_grounded()));
        } else if self.atlas.is_safe_landing(&ledge, state, events) {
            return Prospect::Certain;
        }
        Prospect::Unknown
    }
}
