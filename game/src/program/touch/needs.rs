//! Which buttons a level has a use for.

use std::collections::BTreeSet;

use jumpline_level::world::RoomId;
use jumpline_physics::SolidKind;

use crate::look::{all_parts, is_used, tunes};
use crate::{Stage, State};

/// What the rooms and abilities so far have called for. No button goes away, since a thumb may be on it.
#[derive(Clone, Default)]
pub(in crate::program) struct Needs {
    /// The level is steered by touching the picture itself.
    pub(super) is_aimed: bool,
    pub(super) up: bool,
    pub(super) down: bool,
    pub(super) diagonals: bool,
    pub(super) dash: bool,
    pub(super) using: bool,
    has_ladders: bool,
    has_one_ways: bool,
    surveyed: BTreeSet<RoomId>,
}

impl Needs {
    pub(in crate::program) fn update(&mut self, stage: &Stage, state: &State) {
        let Some(game) = state.platformer() else {
            self.is_aimed = true;
            return;
        };
        let room = stage.room_of(state);
        if self.surveyed.insert(state.room()) {
            self.survey(room);
        }
        let tuning = game.tuning(room);
        self.dash |= tuning.dash;
        self.aim_dash(if self.dash {
            tuning.dash_directions.into()
        } else {
            0.0
        });
        self.up |= tuning.swim || (self.has_ladders && tuning.ladders);
        self.down |= self.up || (self.has_one_ways && tuning.drop_through);
    }

    fn aim_dash(&mut self, directions: f64) {
        self.up |= directions >= 4.0;
        self.diagonals |= directions >= 8.0;
    }

    fn survey(&mut self, room: &Stage) {
        let mut note = |kind| {
            self.has_ladders |= kind == SolidKind::Ladder;
            self.has_one_ways |= kind == SolidKind::OneWay;
        };
        // A ladder may come up from the room below.
        let area = room.bounds().expanded(room.bounds().height());
        room.world().reaches_in(area, |kind, _| note(kind));
        room.entities().filter_map(|it| it.body).for_each(note);
        // A game's own Rust can read any button.
        self.up |= room.entities().any(|it| it.is_custom());
        for parts in all_parts(room.level()) {
            let turns_on = |key| tunes(parts, key).is_some_and(|it| it > 0.0);
            self.using |= is_used(parts);
            self.dash |= turns_on("dash");
            self.up |= turns_on("swim");
            self.aim_dash(tunes(parts, "dash_directions").unwrap_or(0.0));
        }
    }
}
