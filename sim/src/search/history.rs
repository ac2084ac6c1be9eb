//! What a state has come through, as far as that could change how the level plays from here.

use jumpline_physics::{Length, Rect, SolidKind, Vec2};

use super::digest::digest;
use super::scale::gap;
use super::survey::Survey;
use super::wiring::Memory;
use crate::{Event, EventKind, Platformer, Source, State};

/// A hash of the grants, the health, what is read, what has been taken and where the crates are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct SituationKey(u64);

impl From<SituationKey> for u64 {
    fn from(key: SituationKey) -> Self {
        key.0
    }
}

/// Keeps a [`SituationKey`] up to date from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct History {
    pub key: SituationKey,
    /// Sums what has been taken since the search began.
    pub taken: u32,
    /// The part of that which comes back when the player leaves the room.
    taken_here: u32,
    /// Where the crates were when one last moved near the player.
    pub crates: u32,
    grants: u32,
    /// The last switch or plate to be worked, counted from 1, or the room whose entering put
    /// something back, counted from the top. It is no part of the key.
    pub writer: u32,
}

/// Where a crate is, to the tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CratePlace {
    pub source: Source,
    /// In tiles from where it is drawn.
    shift: [i64; 2],
    /// It is up against a wall, where nobody can get behind it.
    is_cornered: bool,
    is_on_plate: bool,
}

impl History {
    pub fn starting_at(survey: &Survey<'_>, state: &State) -> Self {
        let mut history = Self::default();
        if let Some(game) = state.platformer().filter(|_| !survey.wiring.is_blank()) {
            history.grants = digest(&game.granted()) as u32;
            history.crates = crates_key(survey, game);
            history.renew_key(survey, state);
        }
        history
    }

    /// Takes in the tick that led to `state`.
    #[inline]
    pub fn follow(&mut self, survey: &Survey<'_>, state: &State, events: &[Event]) {
        let wiring = &survey.wiring;
        let Some(game) = state.platformer().filter(|_| !wiring.is_blank()) else {
            return;
        };
        let (mut has_changed, before) = (survey.has_timed_flags, self.key);
        for event in events.iter().filter(|it| it.kind.source().is_some()) {
            has_changed = true;
            let Some(id) = wiring.giver_of(event.kind) else {
                continue;
            };
            let thing = &wiring.things[id];
            if thing.is_writer() && !thing.is_remembered() {
                self.writer = id as u32 + 1;
            }
            if matches!(thing.memory, Memory::Gain | Memory::Choice) {
                let mark = digest(&id) as u32;
                self.taken = self.taken.wrapping_add(mark);
                self.taken_here = self
                    .taken_here
                    .wrapping_add(mark * u32::from(thing.is_local));
            }
            if matches!(event.kind, EventKind::Fired(_)) && !thing.parts().player.grant.is_empty() {
                self.grants = digest(&game.granted()) as u32;
            }
        }
        if moving_crates_near(survey, state).next().is_some() {
            (self.crates, has_changed) = (crates_key(survey, game), true);
        }
        if has_changed {
            self.renew_key(survey, state);
        }
        if events
            .iter()
            .any(|it| matches!(it.kind, EventKind::Entered { .. }))
        {
            self.enter_room(survey, state, before);
        }
    }

    /// `before` is the key in the room that has been left.
    fn enter_room(&mut self, survey: &Survey<'_>, state: &State, before: SituationKey) {
        let Self { grants, crates, .. } = Self::starting_at(survey, state);
        (self.grants, self.crates) = (grants, crates);
        self.taken = self
            .taken
            .wrapping_sub(std::mem::take(&mut self.taken_here));
        self.renew_key(survey, state);
        if self.key != before {
            self.writer = u32::MAX - state.room().index() as u32;
        }
    }

    fn renew_key(&mut self, survey: &Survey<'_>, state: &State) {
        let Some((game, view)) = state.platformer().zip(state.view(survey.stage)) else {
            return;
        };
        let values = (survey.wiring.values(view)).fold(0_u64, |sum, it| {
            sum.wrapping_mul(0x100_0000_01b3) ^ u64::from(it)
        });
        let own = (self.taken, self.crates, self.grants, game.health());
        self.key = SituationKey(digest(&(values, own)));
    }
}

/// The velocity of each crate that has just moved within a leap of the player.
pub(super) fn moving_crates_near(survey: &Survey<'_>, state: &State) -> impl Iterator<Item = Vec2> {
    let crates = (state.platformer().into_iter()).flat_map(|game| game.moved_crates(state.clock()));
    crates.filter_map(move |(source, offset, velocity)| {
        let entity = (velocity != Vec2::ZERO).then(|| survey.stage.crate_of(source))??;
        let apart = gap(entity.bounds.translated(offset), survey.body(state));
        (apart.x.max(apart.y) <= survey.scale.leap).then_some(velocity)
    })
}

/// The crates that are not where they are drawn, in order of source, each with its bounds.
pub(super) fn crate_places(
    survey: &Survey<'_>,
    game: &Platformer,
) -> impl Iterator<Item = (CratePlace, Rect)> {
    game.moved_crates(0).filter_map(move |(source, offset, _)| {
        let bounds = survey.stage.crate_of(source)?.bounds.translated(offset);
        let ahead = bounds.translated(Vec2::new(Length::PIXEL * offset.x.signum(), -Length::PIXEL));
        let mut is_cornered = false;
        survey.stage.world().pieces_in(ahead, 0, |piece| {
            is_cornered |=
                piece.kind == SolidKind::Solid && !piece.is_moving() && piece.overlaps(ahead);
        });
        let place = CratePlace {
            is_on_plate: is_on_plate(survey, bounds),
            source,
            shift: survey.in_tiles(offset),
            is_cornered,
        };
        let has_switched = place.is_on_plate != is_on_plate(survey, bounds.translated(-offset));
        (place.shift != [0, 0] || is_cornered || has_switched).then_some((place, bounds))
    })
}

fn is_on_plate(survey: &Survey<'_>, bounds: Rect) -> bool {
    let (around, mut is_on_plate) = (bounds.expanded(Length(1)), false);
    survey.stage.entities_in(around, |it| {
        let reach = if it.body.is_some() { around } else { bounds };
        is_on_plate |= it.parts.flags.holds.is_some() && it.shape.overlaps(reach);
    });
    is_on_plate
}

fn crates_key(survey: &Survey<'_>, game: &Platformer) -> u32 {
    let places = crate_places(survey, game).map(|(place, _)| digest(&place) as u32);
    places.fold(0, u32::wrapping_add)
}
