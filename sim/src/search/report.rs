//! All that a check finds out about a level.

use std::sync::Arc;

use jumpline_level::Problem;
use jumpline_physics::{Length, Rect, Vec2};

use super::atlas::{Atlas, Tier};
use super::checkpoints::CheckpointRoute;
use super::resolution::Resolution;
use super::skips::Skip;
use super::softlocks::Softlock;
use super::surfaces::Surface;
use super::verdict::{Limit, Verdict};
use super::words;
use crate::{InRoom, Stage};

/// Beyond this many, missed coins are counted and not listed among the problems.
const LISTED_COINS: usize = 20;

/// What [`check`](super::check) has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Whether the level can be won from the spawn.
    pub verdict: Verdict,
    /// Where the player can get to from the spawn.
    pub reach: Reach,
    /// Whether it can be won from each checkpoint, from left to right. Empty where that depends on
    /// the flags, the grants or the health that the player has by then.
    pub checkpoints: Vec<CheckpointRoute>,
    /// The wins that were found to leave out something `required`. There may be others.
    pub skips: Vec<Skip>,
    /// The ways that were found to make a level unwinnable, though it can be won from the spawn.
    pub softlocks: Vec<Softlock>,
    /// What the check turns to next.
    pub phase: Phase,
    /// In a world, the name of each room.
    pub(super) room_names: Arc<[String]>,
}

/// How far a check has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// Still looking for a route: the verdict may yet change.
    Searching,
    /// Making the route easier to play.
    Tidying,
    /// Looking for a route from each checkpoint, and for skips.
    Checkpoints,
    /// Mapping the reach, and looking for traps and softlocks.
    Mapping,
    /// Mapping the reach again, more finely.
    Refining,
    /// Finished, or out of time.
    Done,
}

/// Where the player can get to.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// The floors that the player was seen to stand on. A moving one is given where it is drawn.
    pub surfaces: Vec<Surface>,
    /// The same floors, by what the player must have first. Empty if that is never anything.
    pub tiers: Vec<Tier>,
    /// How many coins there are.
    pub coins: usize,
    /// The middle of each coin that no route was found to.
    pub coins_missed: Vec<InRoom<Vec2>>,
    /// Places that the player can get into, and from which no way was found to win, to die or to get
    /// back to the start. There may be more unless the map is complete.
    pub traps: Vec<InRoom<Rect>>,
    /// The side of the buckets with which the map is complete, if it is with any.
    pub resolution: Option<Length>,
    /// Whether the search ran out of time or memory before its last map was complete.
    pub is_cut_short: bool,
}

impl Report {
    pub(super) fn of(verdict: Verdict, phase: Phase) -> Self {
        Self {
            verdict,
            reach: Reach::default(),
            checkpoints: Vec::new(),
            skips: Vec::new(),
            softlocks: Vec::new(),
            phase,
            room_names: Arc::default(),
        }
    }

    pub(super) fn on(stage: &Stage, verdict: Verdict, phase: Phase) -> Self {
        let rooms = stage.rooms().into_iter().flat_map(|world| world.rooms());
        Self {
            room_names: rooms.map(|room| room.name.clone()).collect(),
            ..Self::of(verdict, phase)
        }
    }

    fn place(&self, InRoom { room, at }: InRoom<Vec2>) -> String {
        words::place_in(at, self.room_names.get(room.index()).map(String::as_str))
    }

    /// What a designer should look at, as warnings. Whether a level may ship is the verdict's to say.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut warn = |place: Option<InRoom<Vec2>>, message: String| {
            let mut problem = Problem::warning(message);
            problem.position = place.map(|it| it.at.px());
            problem.room = place
                .map(|it| it.room)
                .filter(|_| !self.room_names.is_empty());
            problems.push(problem);
        };
        let verdict = &self.verdict;
        match verdict {
            _ if self.phase == Phase::Searching => return problems,
            Verdict::NoRouteFound(_) => {
                let closest = verdict.attempt().map(|it| InRoom {
                    room: it.room,
                    at: it.closest,
                });
                warn(closest, format!("No route was found. {verdict}"));
            }
            Verdict::Unreachable | Verdict::LockedOut(_) => {
                warn(None, format!("The goal is unreachable. {verdict}"));
            }
            _ => {}
        }
        for checkpoint in self
            .checkpoints
            .iter()
            .filter(|_| verdict.route().is_some())
        {
            let feet = InRoom {
                room: checkpoint.room,
                at: checkpoint.feet,
            };
            if let Some(fault) = checkpoint.fault(&self.place(feet)) {
                warn(Some(feet), fault);
            }
        }
        for skip in &self.skips {
            let (room, at) = (skip.source.room(), skip.position);
            warn(Some(InRoom { room, at }), skip.message());
        }
        for softlock in self.softlocks.iter().filter(|it| !it.is_trap) {
            let feet = InRoom {
                room: softlock.room,
                at: softlock.feet,
            };
            let name = if softlock.is_proved {
                "Softlock"
            } else {
                "Suspected softlock"
            };
            warn(
                Some(feet),
                format!("{name} at {}. {}", self.place(feet), softlock.cause),
            );
        }
        for trap in &self.reach.traps {
            let message = format!(
                "Suspected trap at {}: the player can get in, and then neither win nor die.",
                self.place(trap.map(Rect::feet))
            );
            warn(Some(trap.map(Rect::center)), message);
        }
        let coins = &self.reach.coins_missed;
        if self.reach.resolution.is_some() {
            for &coin in coins.iter().take(LISTED_COINS) {
                warn(
                    Some(coin),
                    format!("No route was found to the coin at {}.", self.place(coin)),
                );
            }
            if let Some(&next) = coins.get(LISTED_COINS) {
                let more = coins.len() - LISTED_COINS;
                warn(
                    Some(next),
                    format!("No route was found to {more} more coins."),
                );
            }
        }
        problems
    }

    /// A warning about the check itself, if it ended before it had a map of the reach.
    pub fn caveat(&self) -> Option<Problem> {
        let is_unmapped = self.reach.is_cut_short && self.reach.resolution.is_none();
        let message = "The search was cut short before it had mapped the reach. It may have missed \
                       traps and softlocks, and a coin or a checkpoint that it missed may have a route.";
        (is_unmapped && self.phase == Phase::Done).then(|| Problem::warning(message))
    }
}

impl From<Verdict> for Report {
    /// The report of a search that maps nothing.
    fn from(verdict: Verdict) -> Self {
        Self::of(verdict, Phase::Done)
    }
}

impl CheckpointRoute {
    fn fault(&self, place: &str) -> Option<String> {
        let checkpoint = format!("the checkpoint at {place}");
        match &self.verdict {
            // That says nothing about the level.
            Verdict::NoRouteFound(attempt) if attempt.limit == Limit::Time => None,
            Verdict::NoRouteFound(attempt) => Some(format!(
                "No route to the goal was found from {checkpoint}. {attempt}"
            )),
            Verdict::Unreachable | Verdict::LockedOut(_) => {
                Some(format!("The goal is unreachable from {checkpoint}."))
            }
            _ => None,
        }
    }
}

impl Reach {
    /// Takes in what a search has found. `traps` is there if its map at `resolution` is complete.
    pub(super) fn extend(
        &mut self,
        atlas: &Atlas<'_>,
        resolution: Resolution,
        traps: Option<Vec<InRoom<Rect>>>,
    ) {
        let survey = atlas.survey;
        let stage = survey.stage;
        (self.surfaces, self.tiers) = (atlas.surfaces(), atlas.tiers());
        let of_tiers = self.tiers.iter_mut().flat_map(|tier| &mut tier.surfaces);
        for surface in self.surfaces.iter_mut().chain(of_tiers) {
            *surface = surface.translated(-stage.room(surface.room).origin());
        }
        let missed = atlas.coins_missed().into_iter();
        self.coins_missed = missed.map(|it| it.map(|_| stage.off_plan(it))).collect();
        self.coins = survey.coins().count();
        self.is_cut_short = traps.is_none() || atlas.has_run_short();
        if let Some(traps) = traps {
            self.traps = traps
                .into_iter()
                .map(|it| stage.area_off_plan(it))
                .collect();
            if !self.is_cut_short {
                self.resolution = Some(resolution.cell(survey));
            }
        }
    }
}
