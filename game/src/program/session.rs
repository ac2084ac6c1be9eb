//! One level being played.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Painter, Rect};
use jumpline_level::level::Level;

use super::game::level_music;
use super::journey::Journey;
use super::save::{Bookmark, Score};
use super::touch::Needs;
use crate::view::{Scaling, Scene, Shown};
use crate::{Clock, Event, Stage, State, Status, step};

/// How long a win or a defeat is left on the screen. A respawn comes sooner.
const LINGER_TICKS: u32 = 60;

pub(super) struct Session {
    pub(super) stage: Stage,
    pub(super) state: State,
    pub(super) clock: Clock,
    pub(super) scene: Scene,
    /// Only a world has one.
    pub(super) journey: Option<Journey>,
    /// Kept up only while a touch screen is in use.
    pub(super) touch_needs: Needs,
    /// Counting them visits every room, so it is done once.
    coin_count: u32,
    /// The tick at which this sitting began.
    began: u32,
    /// For how many ticks the level has been won or lost.
    over_for: u32,
}

impl Session {
    pub(super) fn new(stage: Stage) -> Self {
        let state = State::start(&stage);
        let journey = stage.rooms().map(|_| Journey::new(&stage, &state));
        Self::of(stage, state, journey)
    }

    /// Goes on in a world from where a save left off.
    pub(super) fn resume(stage: Stage, bookmark: Bookmark) -> Self {
        let state = State::resume(&stage, &bookmark.progress);
        let journey = Journey::resumed(&stage, &state, bookmark);
        Self::of(stage, state, Some(journey))
    }

    fn of(stage: Stage, state: State, journey: Option<Journey>) -> Self {
        Self {
            journey,
            touch_needs: Needs::default(),
            coin_count: stage.coin_count(),
            began: state.tick(),
            scene: Scene::new(&stage, &state),
            clock: Clock::default(),
            over_for: 0,
            state,
            stage,
        }
    }

    /// Plays the ticks that are due, and returns their events and the names of their sounds.
    pub(super) fn advance(&mut self, elapsed: Duration) -> (Vec<Event>, Vec<String>) {
        let (mut events, mut sounds) = (Vec::new(), Vec::new());
        self.clock.advance(elapsed);
        while let Some(input) = self.clock.next_tick() {
            let earlier = events.len();
            step(&self.stage, &mut self.state, input, &mut events);
            (self.scene).tick(&self.stage, &self.state, &events[earlier..]);
            if let Some(journey) = &mut self.journey {
                journey.tick(&self.stage, &self.state, &events[earlier..]);
            }
            sounds.extend_from_slice(self.scene.director().sounds());
            self.over_for = match self.state.status() {
                Status::Playing => 0,
                _ => self.over_for.saturating_add(1),
            };
        }
        (events, sounds)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.over_for >= LINGER_TICKS
    }

    /// Whether the player steers by an angle, and may change the pace.
    pub(super) fn is_aimed(&self) -> bool {
        self.state.platformer().is_none()
    }

    /// How many ticks have been played in this sitting.
    pub(super) fn age(&self) -> u32 {
        self.state.tick().saturating_sub(self.began)
    }

    pub(super) fn score(&self) -> Score {
        let [ticks, deaths] = self.journey.as_ref().map_or([0; 2], |it| it.lost);
        Score {
            ticks: self.state.tick().saturating_add(ticks),
            coins: self.state.coins(),
            coin_count: self.coin_count,
            deaths: self.state.deaths().saturating_add(deaths),
        }
    }

    /// Where to continue, in a world that has been played to a checkpoint and is not won.
    pub(super) fn bookmark(&self) -> Option<Bookmark> {
        let journey = (self.journey.as_ref()).filter(|_| self.state.status() != Status::Won)?;
        journey.bookmark(&self.stage, self.score())
    }

    /// The map whose music should play. If it has none, or there is none, that is the game's.
    pub(super) fn music_level(&self) -> Option<&Level> {
        match &self.journey {
            Some(journey) => Some(self.stage.room(journey.music_room?).level()),
            None => Some(self.stage.level()),
        }
    }

    /// The music of the rooms that can be entered next.
    pub(super) fn next_music(&self) -> Vec<PathBuf> {
        let rooms = self.scene.next_rooms().iter();
        let mut pieces =
            Vec::from_iter(rooms.filter_map(|&it| level_music(self.stage.room(it).level())));
        pieces.sort();
        pieces.dedup();
        pieces
    }

    pub(super) fn paint(&mut self, painter: &Painter, rect: Rect, scaling: Scaling) -> Shown {
        self.scene.set_scaling(scaling);
        (self.scene).paint(painter, rect, &self.stage, self.clock.alpha())
    }
}
