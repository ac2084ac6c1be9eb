//! One move, held for as long as it leads somewhere new.

use jumpline_physics::{Controller, Length, Stance};

use super::frontier::Open;
use super::{Pass, Shared};
use crate::search::bucket::Bucket;
use crate::search::moves::Move;
use crate::search::objective::Objective;
use crate::search::places::Spot;
use crate::search::resolution::Resolution;
use crate::search::survey::has_hold;
use crate::search::trail::Node;
use crate::{EventKind, State};

/// After this many ticks a move hands over to the queue, so that no dull one hogs the search.
const LONGEST_MOVE: u32 = 120;
/// A flight above the arena that has not come down in five minutes is given up.
const LONGEST_FLIGHT: u32 = 5 * 60 * 60;

/// Plays a move and queues a state in each new bucket on the way.
///
/// A move ends at the first bucket that is taken, but for two kinds. A leap goes on until it lands:
/// the states that took the buckets on its way may be slower or lower, or early for a platform.
/// A wait goes on until the movers around have been through their cycles.
pub(super) struct Ray<'r, 'a, Q> {
    pass: &'r mut Pass,
    shared: &'r mut Shared<'a, Q>,
    node: Node,
    /// Whether the move begins on another's leap, and so may lengthen the longest one.
    is_off_leap: bool,
    is_leap: bool,
    /// The tick of the move until which it is a wait, once it has come to rest.
    wait_until: Option<u32>,
    last_look: (Bucket, Controller),
}

impl<'r, 'a, Q: Objective> Ray<'r, 'a, Q> {
    pub fn new(
        pass: &'r mut Pass,
        shared: &'r mut Shared<'a, Q>,
        node: Node,
        origin: (Bucket, Controller),
        is_off_leap: bool,
    ) -> Self {
        Self {
            pass,
            shared,
            node,
            is_off_leap,
            is_leap: false,
            wait_until: None,
            last_look: origin,
        }
    }

    pub fn cast(mut self) -> Option<()> {
        let mut before = self.last_look.1;
        let mut unseen = 0;
        loop {
            let at_brink = before.can_jump().then(|| self.node.clone());
            let Shared {
                survey,
                objective,
                finds,
                ..
            } = self.shared;
            if !finds.advance(survey, objective, &mut self.node) {
                return None;
            }
            let now = *player(&self.node.state)?;
            let launch = self
                .shared
                .finds
                .events
                .iter()
                .find_map(|e| Launch::of(e.kind));
            let lost_footing = before.contacts().grounded() && !now.contacts().grounded();
            let went_over = launch.is_none() && (lost_footing || !now.can_jump());
            if let Some(brink) = at_brink.filter(|_| went_over) {
                self.keep_brink(brink);
            }
            self.is_leap = match launch {
                Some(launch) => self.is_extreme(launch, &before),
                None => !ends_leap(&now) && (self.is_leap || before.can_jump()),
            };

            unseen += 1;
            if unseen >= self.pass.resolution.hold
                || launch.is_some()
                || is_turning_point(&before, &now)
            {
                self.look(&now)?;
                unseen = 0;
            }
            before = now;
        }
    }

    /// Whether a launch could be the longest or the highest from here, and so is followed as a leap.
    fn is_extreme(&self, launch: Launch, before: &Controller) -> bool {
        let (rank, side) = (self.pass.resolution.rank, self.node.link.keys.side());
        let velocity = before.velocity();
        match launch {
            Launch::Other => true,
            _ if rank > Resolution::FINE.rank => true,
            _ if before.can_jump() => {
                let is_along = velocity.x == Length::ZERO || velocity.x.signum() == side;
                rank == Resolution::FINE.rank || (is_along && self.shared.survey.is_steady(before))
            }
            Launch::Pressed => {
                let keeps_on = side == Move::hold(before.held()).side();
                let is_lengthening = self.is_off_leap || rank == Resolution::FINE.rank;
                keeps_on && is_lengthening && velocity.y >= Length::ZERO
            }
        }
    }

    /// Queues the state if it is new. Gives nothing where the move ends.
    fn look(&mut self, now: &Controller) -> Option<()> {
        let survey = self.shared.survey;
        let ticks = self.node.link.ticks;
        if survey.is_above_all(&self.node.state) {
            return (ticks < LONGEST_FLIGHT).then_some(());
        }
        let Shared {
            objective, finds, ..
        } = self.shared;
        (finds.visit(survey, objective, &mut self.node)).then_some(())?;

        let (bucket, is_new) = self.pass.enter(self.shared, &self.node, false);
        let (last_bucket, then) = std::mem::replace(&mut self.last_look, (bucket, *now));
        // A slow player needs several looks to leave a bucket.
        let is_leaving = last_bucket == bucket && then.feet() != now.feet();
        let leads_on = match is_new {
            true => ticks < LONGEST_MOVE,
            false => ticks < LONGEST_FLIGHT && (is_leaving || self.is_leap),
        };
        let goes_on = self.is_waiting(now) || (leads_on && !now.contacts().landed);
        if is_new {
            let open = Open {
                node: self.node.clone(),
                bucket,
                tried: goes_on.then(|| self.node.link.keys.continued(survey, now)),
                is_on_leap: self.is_leap,
            };
            self.pass.queue(self.shared, open);
        }
        goes_on.then_some(())
    }

    /// The first move that comes to rest at a spot stays to watch the movers.
    fn is_waiting(&mut self, now: &Controller) -> bool {
        let is_idle = self.node.link.keys.held.is_empty() && now.velocity().x == Length::ZERO;
        if !is_idle || !has_hold(now) {
            return false;
        }
        let (survey, Node { state, link, .. }) = (self.shared.survey, &self.node);
        let until = self.wait_until.get_or_insert_with(|| {
            let patience =
                (survey
                    .movers
                    .patience(state, now.rect(), self.shared.objective.boarded()))
                .max(survey.time_left(state));
            let distinction = self.shared.objective.distinction(&self.node);
            let is_first = patience > 0
                && (self.pass.visited).is_first_wait(Spot::of(survey, &self.node), distinction);
            link.ticks + if is_first { patience } else { 0 }
        });
        link.ticks < *until
    }

    fn keep_brink(&mut self, brink: Node) {
        if brink.link.ticks > 0
            && let (bucket, true) = self.pass.enter(self.shared, &brink, true)
        {
            let tried = Some(Move::hold(brink.link.keys.held));
            let open = Open {
                node: brink,
                bucket,
                tried,
                is_on_leap: false,
            };
            self.pass.queue(self.shared, open);
        }
    }
}

fn player(state: &State) -> Option<&Controller> {
    state.platformer().map(crate::Platformer::controller)
}

/// What set the player flying.
#[derive(Clone, Copy)]
enum Launch {
    /// A jump or a dash, which can begin almost anywhere.
    Pressed,
    Other,
}

impl Launch {
    fn of(event: EventKind) -> Option<Self> {
        use EventKind::{
            AirJumped, Dashed, DroppedThrough, Jumped, Spring, Stomped, Travelled, WallJumped,
        };
        match event {
            Jumped | AirJumped | Dashed => Some(Self::Pressed),
            WallJumped | DroppedThrough | Spring(_) | Stomped(_) | Travelled { .. } => {
                Some(Self::Other)
            }
            _ => None,
        }
    }
}

/// A fall down a wall is the same whoever began it, and a swimmer may never land.
fn ends_leap(player: &Controller) -> bool {
    let fall = player.velocity().y;
    has_hold(player)
        || (player.contacts().wall.is_some() && fall > Length::ZERO)
        || (player.stance() == Stance::Swimming && fall >= Length::ZERO)
}

/// Whether this tick may be the best one to change keys on: a landing, a wall, the top of a jump.
fn is_turning_point(before: &Controller, now: &Controller) -> bool {
    let is_apex = before.velocity().y < Length::ZERO && now.velocity().y >= Length::ZERO;
    let can_act = |player: &Controller| (player.stance(), player.can_wall_jump(), player.spent());
    now.contacts().landed || is_apex || can_act(before) != can_act(now)
}
