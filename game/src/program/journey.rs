//! What the program keeps of a world beside its state: the rooms visited, the music and the bookmark.

use std::collections::BTreeSet;

use jumpline_level::world::RoomId;
use jumpline_physics::Length;

use super::game::level_music;
use super::save::{Bookmark, Score};
use crate::{Entry, Event, EventKind, Progress, Stage, State, Status};

pub(super) struct Journey {
    pub(super) visited: BTreeSet<RoomId>,
    /// The last room entered that has music of its own. Before any, the game's music plays.
    pub(super) music_room: Option<RoomId>,
    /// As it was on the last visit to a checkpoint.
    rest: Option<Progress>,
    /// What `music_room` was at the place that a death goes back to.
    respawn_music_room: Option<RoomId>,
    is_at_checkpoint: bool,
    /// The ticks and the deaths that an earlier sitting added after its last checkpoint.
    pub(super) lost: [u32; 2],
    /// Whether the bookmark has changed enough to be saved now.
    is_due: bool,
}

impl Journey {
    pub(super) fn new(stage: &Stage, state: &State) -> Self {
        let mut journey = Self {
            visited: BTreeSet::new(),
            music_room: None,
            rest: None,
            respawn_music_room: None,
            is_at_checkpoint: false,
            lost: [0; 2],
            is_due: false,
        };
        journey.enter(stage, state.room());
        journey.respawn_music_room = journey.music_room;
        journey
    }

    /// `state` is the one that the bookmark resumes with. Rooms that the world no longer has are left out.
    pub(super) fn resumed(stage: &Stage, state: &State, bookmark: Bookmark) -> Self {
        let find = |name: &String| {
            let world = stage.rooms()?;
            (world.find_saved(name)).filter(|&room| world.room(room).is_playable())
        };
        let mut journey = Self::new(stage, state);
        journey
            .visited
            .extend(bookmark.rooms.iter().filter_map(find));
        let carried = bookmark.music_room.as_ref().and_then(find);
        journey.music_room = journey.music_room.or(carried);
        journey.respawn_music_room = journey.music_room;
        journey.lost = [
            bookmark.ticks.saturating_sub(state.tick()),
            bookmark.deaths.saturating_sub(state.deaths()),
        ];
        journey.rest = Some(bookmark.progress);
        journey
    }

    /// Call this after every step, with that step's events.
    pub(super) fn tick(&mut self, stage: &Stage, state: &State, events: &[Event]) {
        let has = |is_it: fn(EventKind) -> bool| events.iter().any(|event| is_it(event.kind));
        let has_respawned = has(|it| it == EventKind::Respawned);
        if has_respawned
            || has(|it| {
                matches!(
                    it,
                    EventKind::Entered {
                        by: Entry::Respawn,
                        ..
                    }
                )
            })
        {
            // The music of a boss does not follow the player back to the checkpoint.
            self.music_room = self.respawn_music_room;
        }
        if has_respawned || has(|it| matches!(it, EventKind::Entered { .. })) {
            self.enter(stage, state.room());
        }
        // The step reports only a checkpoint that is new, but coming back to the same one saves too.
        let is_there = is_at_checkpoint(stage, state);
        let was_there = std::mem::replace(&mut self.is_at_checkpoint, is_there);
        let has_gained = has(|it| matches!(it, EventKind::Coin(_) | EventKind::Fired(_)));
        let rests = has(|it| matches!(it, EventKind::Checkpoint(_)))
            || has_respawned
                && state
                    .platformer()
                    .is_some_and(|it| it.checkpoint().is_some())
            || is_there && (!was_there || has_gained);
        if rests
            && state.status() != Status::Won
            && let Some(progress) = state.progress(stage)
        {
            (self.rest, self.respawn_music_room) = (Some(progress), self.music_room);
            self.is_due = true;
        }
    }

    fn enter(&mut self, stage: &Stage, room: RoomId) {
        self.visited.insert(room);
        if level_music(stage.room(room).level()).is_some() {
            self.music_room = Some(room);
        }
    }

    /// Whether starting again would cost the player more than the room that they started in.
    pub(super) fn has_much_to_lose(&self) -> bool {
        self.rest.is_some() || self.visited.len() > 1
    }

    /// Whether a checkpoint was reached since this was last asked.
    pub(super) fn take_due(&mut self) -> bool {
        std::mem::take(&mut self.is_due)
    }

    /// None before the first checkpoint.
    pub(super) fn bookmark(&self, stage: &Stage, score: Score) -> Option<Bookmark> {
        let name = |room: RoomId| stage.room_name(room).map(str::to_owned);
        Some(Bookmark {
            progress: self.rest.clone()?,
            rooms: self.visited.iter().copied().filter_map(name).collect(),
            music_room: self.respawn_music_room.and_then(name),
            ticks: score.ticks,
            deaths: score.deaths,
        })
    }
}

/// Whether the player, alive, touches the checkpoint that they would come back to.
fn is_at_checkpoint(stage: &Stage, state: &State) -> bool {
    let game = state
        .platformer()
        .filter(|_| state.status() == Status::Playing);
    let Some((game, view)) = game.zip(state.view(stage)) else {
        return false;
    };
    let Some(checkpoint) = game.checkpoint().filter(|it| it.room() == state.room()) else {
        return false;
    };
    let (reach, mut is_there) = (game.controller().rect().expanded(Length::PIXEL), false);
    view.things_in(reach, |thing| {
        is_there |= thing.entity.source == checkpoint && thing.overlaps(reach);
    });
    is_there
}
