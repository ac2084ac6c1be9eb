//! States that the player can get into, and from which there seems to be no way to win, even by dying.
//!
//! A suspect is an edge of the atlas from a site that wins to one that does not. It is reported only once
//! a run into it has been played, and the wiring has proved it or finer searches have found no way out.

mod blunder;
mod cause;
mod way_out;

use jumpline_level::world::RoomId;
use jumpline_physics::{Rect, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::atlas::{Atlas, Closure, Doubt, Edge, End, Fate, LedgeId, SiteId, Ways};
use super::destination::Destination;
use super::flight::Flight;
use super::resolution::Resolution;
use super::traps::Traps;
use crate::{InRoom, Input, Run, State, Status, step};
use blunder::Blunder;
use cause::Story;

/// No more are reported than a designer would go through.
const MOST_SOFTLOCKS: usize = 20;
/// How many suspects are looked into, in all and for one blunder.
const MOST_TRIALS: usize = 200;
const MOST_TRIALS_OF_ONE: usize = 6;
/// For how long a run waits at its end, for timers to run out and the player to come to rest.
const LONGEST_WAIT: u32 = 30 * 60;

/// A state that the player can get into, and from which no way was found to win, even by dying.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Softlock {
    /// Where the player's feet are at the end of the route.
    pub feet: Vec2,
    /// The room that they are in.
    pub room: RoomId,
    /// What the player did and what then stops them, in a few sentences.
    pub cause: String,
    /// The bounds of the things that the cause names, where they are drawn.
    pub culprits: Vec<InRoom<Rect>>,
    /// The way in, from the spawn. It has a death in it only if no way in was found without one.
    pub route: Run,
    /// Whether the wiring proves that there is no way out. If not, that is only suspected.
    pub is_proved: bool,
    /// Whether it is only one of the [traps](super::Reach::traps), which hold a player whatever they have done.
    pub is_trap: bool,
}

/// The softlocks that have been found, and the suspects that have been looked into.
#[derive(Default)]
pub(super) struct Softlocks {
    pub found: Vec<Softlock>,
    /// The blunders that have been reported, and the ledges of the places that are a blunder to enter.
    reported: FxHashSet<Blunder>,
    basins: FxHashSet<LedgeId>,
    /// What the wiring has been reported to prove, on each ledge that it was so for.
    dead_ends: FxHashSet<(String, LedgeId)>,
    /// The ledges that each softlock leads to, with the core of its situation.
    plights: FxHashSet<(LedgeId, u64)>,
    trials: FxHashMap<Blunder, usize>,
    tried: FxHashSet<SiteId>,
}

/// What a hunt for softlocks works with.
pub(super) struct Hunt<'h, 'a> {
    pub atlas: &'h mut Atlas<'a>,
    pub goals: &'h Destination,
    pub flight: Option<&'h Flight<'a>>,
    pub traps: &'h Traps,
    pub route: &'h Run,
}

#[derive(Clone, Copy)]
struct Suspect {
    from: SiteId,
    edge: Edge,
    blunder: Blunder,
}

impl Softlocks {
    /// Looks into every suspect that is new. Gives whether there was time.
    pub fn extend(&mut self, hunt: &mut Hunt<'_, '_>) -> bool {
        while hunt.atlas.judge_all() {
            let (ways, mut has_learnt) = (Ways::plainest(hunt.atlas), false);
            for suspect in suspects(hunt.atlas, &ways) {
                if self.found.len() >= MOST_SOFTLOCKS
                    || self.trials.values().sum::<usize>() >= MOST_TRIALS
                {
                    return true;
                } else if hunt.atlas.survey.budget.is_spent() {
                    return false;
                } else if self.is_news(hunt.atlas, suspect) && !self.try_out(hunt, &ways, suspect) {
                    hunt.atlas.reopen();
                    has_learnt = true;
                    break;
                }
            }
            if !has_learnt {
                return !hunt.atlas.survey.budget.is_spent();
            }
        }
        false
    }

    fn is_news(&mut self, atlas: &Atlas<'_>, Suspect { edge, blunder, .. }: Suspect) -> bool {
        let is_known = match blunder {
            Blunder::Entering(ledge) => {
                self.basins.contains(&ledge)
                    || self
                        .plights
                        .contains(&(ledge, atlas.situation_of(edge.to).core))
            }
            Blunder::Wearing(_) => self.basins.contains(&atlas.graph[edge.to].ledge),
            _ => false,
        };
        let trials = self.trials.entry(blunder).or_default();
        let is_news =
            !is_known && !self.reported.contains(&blunder) && *trials < MOST_TRIALS_OF_ONE;
        is_news && self.tried.insert(edge.to) && {
            *trials += 1;
            true
        }
    }

    /// Reports a suspect if it is one. Gives false if the atlas has learnt of a way on from it.
    fn try_out(&mut self, hunt: &mut Hunt<'_, '_>, ways: &Ways, suspect: Suspect) -> bool {
        let (site, quest) = (suspect.edge.to, hunt.goals.quest());
        let proof = |state: &State| hunt.flight?.rules_out(state, quest);
        let ledge = hunt.atlas.chart.ledges[hunt.atlas.graph[site].ledge as usize];
        let is_trap = hunt.traps.ledges.contains(&ledge);
        let obstacle = proof(&hunt.atlas.state_at(site)).map(|it| it.text);
        let is_certain = is_trap || obstacle.is_some();
        let dead_end = obstacle.map(|it| (it, hunt.atlas.graph[site].ledge));
        if dead_end.is_some_and(|it| self.dead_ends.contains(&it))
            && !suspect.blunder.is_a_choice(hunt.atlas)
        {
            return true;
        }
        let resolution = if is_certain {
            Resolution::COARSE
        } else {
            Resolution::FINE_IN_SPACE
        };
        let closure = match hunt.atlas.fate_of(site, resolution) {
            Fate::Wins => return false,
            Fate::Loses(closure) => closure,
            Fate::Undecided if is_certain => Closure::default(),
            Fate::Undecided => return true,
        };
        let mut edges = ways.to(suspect.from);
        edges.push(suspect.edge);
        let Some((route, state)) = hunt
            .atlas
            .travel(&edges)
            .and_then(|it| wait(hunt.atlas, it))
        else {
            return true;
        };
        let reason = proof(&state);
        if reason.is_none() && !(is_trap && hunt.atlas.survey.wiring.is_blank()) {
            match way_out::find(hunt.atlas, quest, (site, &state), &closure) {
                Some((site, start, run)) => {
                    hunt.atlas.learn(site, start, &run);
                    self.tried.remove(&suspect.edge.to);
                    return false;
                }
                None if hunt.atlas.survey.budget.is_spent() => return true,
                None => {}
            }
        }
        if let Some(reason) = &reason {
            (self.dead_ends).extend(closure.ledges.iter().map(|&it| (reason.text.clone(), it)));
        }
        let is_trap = is_trap && matches!(suspect.blunder, Blunder::Entering(_));
        let is_proved = reason.is_some();
        let story = Story {
            is_trap,
            atlas: hunt.atlas,
            from: suspect.from,
            edge: suspect.edge,
            blunder: suspect.blunder,
            state: &state,
            closure: &closure,
            reason,
            route: hunt.route,
        };
        let (cause, culprits) = story.tell();
        self.reported.insert(suspect.blunder);
        if let Blunder::Firing(_) = suspect.blunder {
            let core = hunt.atlas.situation_of(site).core;
            self.plights
                .extend(closure.ledges.iter().map(|&it| (it, core)));
        }
        if matches!(suspect.blunder, Blunder::Entering(_) | Blunder::Wearing(_)) {
            self.basins.extend(closure.ledges);
        }
        let stage = hunt.atlas.survey.stage;
        self.found.push(Softlock {
            feet: stage.off_plan(state.place()),
            room: state.room(),
            cause,
            culprits: culprits
                .into_iter()
                .map(|it| stage.area_off_plan(it))
                .collect(),
            route,
            is_proved,
            is_trap,
        });
        true
    }
}

/// The edges from a site that wins to one that does not, the plainest first.
fn suspects(atlas: &Atlas<'_>, ways: &Ways) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for &from in ways.order.iter().filter(|&&it| atlas.graph[it].wins) {
        for &edge in &atlas.graph[from].edges {
            if atlas.graph[edge.to].doubt.is_some() {
                let blunder = Blunder::of(atlas, from, edge);
                suspects.push(Suspect {
                    from,
                    edge,
                    blunder,
                });
            }
        }
    }
    suspects.sort_by_key(|it| {
        let passage = atlas.chart.passage(it.edge.passage);
        let is_undecided = atlas.graph[it.edge.to].doubt == Some(Doubt::Undecided);
        let wear = atlas.situation_of(it.from).wear;
        let is_vague = matches!(it.blunder, Blunder::Entering(_));
        (
            is_undecided,
            passage.end == End::Died,
            wear,
            is_vague,
            passage.deeds.len(),
        )
    });
    suspects
}

/// Lets the player stand until nothing more changes by itself. Gives nothing if that is the end of them.
fn wait(atlas: &Atlas<'_>, (mut run, mut state): (Run, State)) -> Option<(Run, State)> {
    let (survey, mut events) = (atlas.survey, Vec::new());
    for _ in 0..LONGEST_WAIT {
        let is_at_rest = !state.is_grounded() || state.velocity() == Vec2::ZERO;
        if is_at_rest && !survey.is_ticking(&state) {
            break;
        }
        events.clear();
        step(survey.stage, &mut state, Input::default(), &mut events);
        run.push(Input::default(), 1);
        (state.status() == Status::Playing && !survey.budget.runs_out_at(state.tick().into()))
            .then_some(())?;
    }
    Some((run, state))
}
