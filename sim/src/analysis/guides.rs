//! Jump guides: the arcs that the player would really fly from one place.

use jumpline_physics::{Buttons, Length, Side, TICKS_PER_SECOND, Vec2};

use super::ground::footing;
use super::measure::run_up;
use crate::{EventKind, Input, Run, Stage, State, step};

/// A guide that has not come down by now is cut off.
const LONGEST_FLIGHT: u32 = 6 * TICKS_PER_SECOND;

/// A way to jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuideKind {
    /// From standing, with jump held for one tick.
    Tap,
    /// From standing, with jump held throughout.
    Full,
    /// After as much of a run-up as the ground allows, with jump held throughout.
    Running,
}

/// What a guide's flight comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuideEnd {
    /// On the ground, a spring or an enemy's head.
    Lands,
    /// On a hazard or an enemy, or below the map.
    Dies,
    /// At the goal.
    Wins,
    /// Nothing yet, after several seconds.
    InTheAir,
}

/// One jump, with its direction held until it ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guide {
    /// The way of jumping.
    pub kind: GuideKind,
    /// The direction.
    pub side: Side,
    /// Where the feet start: behind the take-off, if there is a run-up.
    pub start: Vec2,
    /// The keys that make this jump from `start`.
    pub keys: Run,
    /// The feet on each tick, from the take-off to the end, as the room of the take-off measures them.
    pub path: Vec<Vec2>,
    /// What it comes to.
    pub end: GuideEnd,
}

impl Guide {
    /// Every kind of jump, both ways, for a player who stands at `feet`, as things are `now`.
    pub fn all_from(stage: &Stage, feet: Vec2, now: &State) -> Vec<Self> {
        let kinds = [GuideKind::Tap, GuideKind::Full, GuideKind::Running];
        let ways = kinds
            .into_iter()
            .flat_map(|kind| [(kind, Side::Left), (kind, Side::Right)]);
        ways.map(|(kind, side)| Self::fly(stage, feet, now, kind, side))
            .collect()
    }

    fn fly(stage: &Stage, feet: Vec2, now: &State, kind: GuideKind, side: Side) -> Self {
        let steer = if side == Side::Left {
            Buttons::LEFT
        } else {
            Buttons::RIGHT
        };
        let running = (kind == GuideKind::Running).then(|| approach(stage, feet, now, side, steer));
        let standing = || (feet, Run::default(), now.put_at(stage, feet));
        let (start, mut keys, mut state) = running.flatten().unwrap_or_else(standing);
        let (mut path, mut events) = (vec![state.position_from(stage, now.room())], Vec::new());
        let end = (0..LONGEST_FLIGHT).find_map(|flown| {
            let input =
                Input::from(steer.with(Buttons::JUMP, flown == 0 || kind != GuideKind::Tap));
            step(stage, &mut state, input, &mut events);
            keys.push(input, 1);
            path.push(state.position_from(stage, now.room()));
            let end = events
                .drain(..)
                .filter_map(|event| GuideEnd::of(event.kind))
                .next_back();
            // Under a ceiling with no headroom, the feet never leave the ground.
            end.or(state.is_grounded().then_some(GuideEnd::Lands))
        });
        Self {
            kind,
            side,
            start,
            keys,
            path,
            end: end.unwrap_or(GuideEnd::InTheAir),
        }
    }
}

/// The longest run-up that arrives at `feet`: where it starts, its keys, and the state after it.
fn approach(
    stage: &Stage,
    feet: Vec2,
    now: &State,
    side: Side,
    steer: Buttons,
) -> Option<(Vec2, Run, State)> {
    let distances = run_up(now.platformer()?.tuning(stage));
    let mut events = Vec::new();
    distances
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, &distance)| {
            let behind = Vec2::new(feet.x - distance * side.sign(), feet.y);
            let start = footing(stage, behind.px(), distance.px() * 1.5, now)?;
            let (mut state, mut keys) = (now.put_at(stage, start), Run::default());
            for _ in 0..=index {
                step(stage, &mut state, steer.into(), &mut events);
                keys.push(steer.into(), 1);
            }
            let miss = state.position_from(stage, now.room()) - feet;
            let arrives = miss.x.abs().max(miss.y.abs()) <= distance / 4 + Length::PIXEL;
            (arrives && state.is_grounded() && state.deaths() == now.deaths())
                .then_some((start, keys, state))
        })
}

impl GuideEnd {
    fn of(event: EventKind) -> Option<Self> {
        match event {
            EventKind::Landed { .. } | EventKind::Spring(_) | EventKind::Stomped(_) => {
                Some(Self::Lands)
            }
            EventKind::Died(_) => Some(Self::Dies),
            EventKind::Won => Some(Self::Wins),
            _ => None,
        }
    }
}
