//! The state of play, and the one function that advances it.

use jumpline_level::world::RoomId;
use jumpline_physics::Vec2;
use serde_json::{Value, json};

use crate::fingerprint::fingerprint;
use crate::{Event, InRoom, Input, ModeState, Platformer, Progress, Stage, Status, View};

/// Everything that changes during play: a small value that is cheap to clone and to hash.
///
/// Whatever follows from the tick alone, such as the place of a moving platform, is not stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    tick: u32,
    status: Status,
    mode: ModeState,
}

/// Plays one tick, and appends what happened to `events`. A level that is won stays as it is.
///
/// The game, the editor's playtest, jump guides, replays and the route search all go through here.
pub fn step(stage: &Stage, state: &mut State, input: Input, events: &mut Vec<Event>) {
    if state.status != Status::Won {
        state.tick = state.tick.saturating_add(1);
        state.status = state.mode.step(stage, state.tick, input, events);
    }
}

/// One line of JSON: `tick`, `status`, the fields of the level's mode, `coins` and `hash`.
pub fn report(state: &State) -> String {
    fields(state, None)
}

/// As [`report`], with the `room` too if `stage` is a world.
pub fn report_on(stage: &Stage, state: &State) -> String {
    fields(state, stage.room_name(state.room()))
}

fn fields(state: &State, room: Option<&str>) -> String {
    let head = json!({ "tick": state.tick, "status": state.status });
    let room = Value::from_iter(room.map(|room| ("room", room)));
    let tail = json!({ "coins": state.coins(), "hash": format!("{:016x}", state.hash()) });
    let fields = [head, room, state.mode.report(), tail]
        .into_iter()
        .flat_map(|part| match part {
            Value::Object(fields) => fields,
            _ => serde_json::Map::new(),
        });
    Value::Object(fields.collect()).to_string()
}

impl Stage {
    /// The [room](Self::room) that the player is in.
    #[inline]
    pub fn room_of(&self, state: &State) -> &Self {
        self.room(state.room())
    }
}

impl State {
    /// The state before the first tick.
    pub fn start(stage: &Stage) -> Self {
        Self::start_at(stage, stage.spawn(), 0)
    }

    /// The state of a player who is put down with their feet at `feet`, once `tick` ticks have passed.
    /// A mode whose player is a part of the level starts where the level says.
    pub fn start_at(stage: &Stage, feet: Vec2, tick: u32) -> Self {
        let room = stage.room_id();
        Self::start_in(stage, InRoom { room, at: feet }, tick)
    }

    pub(crate) fn start_in(stage: &Stage, feet: InRoom<Vec2>, tick: u32) -> Self {
        Self {
            tick,
            status: Status::Playing,
            mode: ModeState::start(stage, feet, tick),
        }
    }

    /// What a death would leave the player of a world with, to be saved.
    pub fn progress(&self, stage: &Stage) -> Option<Progress> {
        self.platformer()?.progress(stage, self.tick)
    }

    /// The state of a player who comes back to saved `progress`, with all that they had.
    ///
    /// If their checkpoint is gone or is no longer safe, they start where the world does.
    pub fn resume(stage: &Stage, progress: &Progress) -> Self {
        match stage.rooms() {
            Some(_) => Self {
                tick: progress.ticks(),
                status: Status::Playing,
                mode: ModeState::Platformer(Platformer::resume(stage, progress)),
            },
            None => Self::start(stage),
        }
    }

    /// This moment, with the player alive and put down with their feet at `feet`.
    #[must_use]
    pub fn put_at(&self, stage: &Stage, feet: Vec2) -> Self {
        self.put_in(stage, self.room(), feet)
    }

    /// As [`put_at`](Self::put_at), in any room. Another room than the player's is entered.
    #[must_use]
    pub fn put_in(&self, stage: &Stage, room: RoomId, feet: Vec2) -> Self {
        match self.platformer() {
            Some(game) => self.with(game.put_in(stage, InRoom { room, at: feet }, self.tick)),
            None => self.clone(),
        }
    }

    /// The room that the player is in, and that measures their position.
    #[inline]
    pub fn room(&self) -> RoomId {
        self.platformer().map(Platformer::room).unwrap_or_default()
    }

    /// The tick that movers and cycles follow. It starts again in each room that is entered.
    #[inline]
    pub fn clock(&self) -> u32 {
        self.platformer()
            .map_or(self.tick, |game| game.clock(self.tick))
    }

    pub(crate) fn place(&self) -> InRoom<Vec2> {
        InRoom {
            room: self.room(),
            at: self.position(),
        }
    }

    /// How many ticks have been played, deaths included: the level's timer.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// How the player is doing.
    pub fn status(&self) -> Status {
        self.status
    }

    /// A hash of the state that is the same on every platform, and before and after saving the level.
    pub fn hash(&self) -> u64 {
        fingerprint(&(self.tick, self.status, &self.mode))
    }

    /// The part that depends on the kind of level.
    pub fn mode(&self) -> &ModeState {
        &self.mode
    }

    /// The platformer's part, if this is such a level.
    pub fn platformer(&self) -> Option<&Platformer> {
        self.mode.platformer()
    }

    /// Where the things of the player's room are and whether they are there, if this is a platformer.
    pub fn view<'s>(&self, stage: &'s Stage) -> Option<View<'s, '_>> {
        Some(View::new(stage, self.platformer()?, self.clock()))
    }

    /// How many bodies a tick moves, which is what it costs.
    pub fn bodies(&self) -> usize {
        self.mode.bodies()
    }

    /// The middle of the player's feet, or the centre of a player who has none.
    pub fn position(&self) -> Vec2 {
        self.mode.position()
    }

    /// The [position](Self::position), as any `room` of the world measures it.
    pub fn position_from(&self, stage: &Stage, room: RoomId) -> Vec2 {
        self.position() + stage.between(self.room(), room)
    }

    /// The player's velocity, per tick.
    pub fn velocity(&self) -> Vec2 {
        self.mode.velocity()
    }

    /// Whether the player stands on something.
    pub fn is_grounded(&self) -> bool {
        self.platformer()
            .is_some_and(|game| game.controller().contacts().grounded())
    }

    /// How many coins the player has taken.
    pub fn coins(&self) -> u32 {
        self.platformer().map_or(0, Platformer::coins)
    }

    /// How many times the player has died.
    pub fn deaths(&self) -> u32 {
        self.platformer().map_or(0, Platformer::deaths)
    }

    /// This tick, with another game in play.
    pub(crate) fn with(&self, game: Platformer) -> Self {
        Self {
            tick: self.tick,
            status: Status::Playing,
            mode: ModeState::Platformer(game),
        }
    }

    /// Puts every coin back, so that a search does not tell states apart by them.
    pub(crate) fn forget_coins(&mut self) {
        if let Some(game) = self.mode.platformer_mut() {
            game.forget_coins();
        }
    }
}
