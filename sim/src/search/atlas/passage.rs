//! A way from one ledge to the next, and what the player does on it.

use jumpline_level::world::RoomId;
use jumpline_physics::Length;

use super::ledge::Ledge;
use crate::search::digest::digest;
use crate::search::history::{History, crate_places, moving_crates_near};
use crate::search::parking;
use crate::search::survey::Survey;
use crate::{Event, EventKind, Input, Source, State, Status, step};

/// A landing is safe if the player can let go of the keys for this long.
const SAFE_TICKS: u32 = 10;

/// A run that was played, from a ledge to another, to a death or to a win.
pub(in crate::search) struct Passage {
    /// What happens on the way that can matter afterwards.
    pub deeds: Vec<EventKind>,
    /// The crates that it moves.
    pub crates: Vec<Source>,
    /// The clocks of the drives that it leaves stopped in a new place.
    pub drives: Vec<u64>,
    /// The health at its end, if something on the way could have changed that.
    pub health: Option<u16>,
    pub end: End,
    /// The state that it ends in, settled if that is on a ledge.
    pub arrival: State,
    /// The same for all passages that change a situation alike, and 0 for those that leave it as it is.
    pub effect: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::search) enum End {
    Landed(Ledge),
    Died,
    Won,
}

impl Passage {
    /// Each room that it enters, after the place of that among its deeds.
    pub fn entries(&self) -> impl Iterator<Item = (usize, RoomId)> {
        let left = |(index, deed): (usize, &EventKind)| match deed {
            EventKind::Entered { from, .. } => Some((index, *from)),
            _ => None,
        };
        let exits = self.deeds.iter().enumerate().filter_map(left);
        let rooms = exits
            .clone()
            .skip(1)
            .map(|(_, room)| room)
            .chain([self.arrival.room()]);
        exits.map(|(index, _)| index).zip(rooms)
    }

    /// Works out the effect, once all else is known.
    pub fn seal(&mut self, survey: &Survey<'_>) {
        let deeds = self.deeds.iter().filter_map(|&deed| {
            let id = survey.wiring.giver_of(deed)?;
            Some((std::mem::discriminant(&deed), id))
        });
        let places =
            (self.arrival.platformer().into_iter()).flat_map(|it| crate_places(survey, it));
        let places = places
            .map(|(place, _)| place)
            .filter(|it| self.crates.contains(&it.source));
        let effect = (Vec::from_iter(deeds), Vec::from_iter(places), &self.crates);
        let parked = Vec::from_iter(parking::parked(survey, &self.arrival).map(|it| it.place()));
        let entries = Vec::from_iter(self.entries());
        let is_idle = effect.0.is_empty()
            && entries.is_empty()
            && self.drives.is_empty()
            && self.crates.is_empty()
            && self.health.is_none();
        self.effect = match self.end {
            End::Landed(_) if is_idle => 0,
            end => {
                digest(&(
                    effect,
                    entries,
                    parked,
                    &self.drives,
                    self.health,
                    end == End::Died,
                )) | 1
            }
        };
    }
}

/// Whether an event can matter after the tick that it is in.
pub(in crate::search) fn is_deed(survey: &Survey<'_>, event: EventKind) -> bool {
    matches!(event, EventKind::Hurt(_) | EventKind::Entered { .. })
        || survey.wiring.giver_of(event).is_some()
}

/// `state`, once all that passes by itself has passed.
pub(in crate::search) fn settled(survey: &Survey<'_>, state: &State) -> State {
    let Some(mut game) = state.platformer().cloned() else {
        return state.clone();
    };
    game.settle(survey.stage, state.clock());
    state.with(game)
}

/// Whether the player can do things now that they cannot once they have waited.
pub(super) fn is_fleeting(survey: &Survey<'_>, state: &State) -> bool {
    survey.is_ticking(state) || has_falling_crate(survey, state)
}

fn has_falling_crate(survey: &Survey<'_>, state: &State) -> bool {
    moving_crates_near(survey, state).any(|velocity| velocity.y != Length::ZERO)
}

/// The settled state, if a player who has just come to `ledge` could stop there with nothing happening.
pub(in crate::search) fn landing(
    survey: &Survey<'_>,
    ledge: &Ledge,
    state: &State,
    events: &[Event],
) -> Option<State> {
    // Where a crate or a lift will come to rest is not known yet.
    let is_driving = !survey.wiring.driven.is_empty() && survey.time_left(state) > 0;
    let arrival =
        (!is_driving && !has_falling_crate(survey, state)).then(|| settled(survey, state))?;
    if events
        .iter()
        .any(|it| matches!(it.kind, EventKind::Spring(_)))
    {
        return Some(arrival);
    }
    let (mut later, mut events) = (arrival.clone(), Vec::new());
    for _ in 0..SAFE_TICKS {
        step(survey.stage, &mut later, Input::default(), &mut events);
        let is_calm = later.status() == Status::Playing && later.is_grounded();
        if !is_calm || events.iter().any(|it| is_deed(survey, it.kind)) {
            return None;
        }
    }
    let is_same = |state| History::starting_at(survey, state).key;
    (ledge.holds(survey, &later) && is_same(&arrival) == is_same(&later)).then_some(arrival)
}
