//! What watches a game for its player.

use jumpline_physics::Vec2;

use super::passage::{LeftRoom, Passage, RoomInSight};
use super::{Camera, Shot, Speech};
use crate::controls::ControlNames;
use crate::cue::Cue;
use crate::draw::{Effects, Moment, rect};
use crate::{Entry, Event, EventKind, Stage, State, audio};

/// Watches a game tick by tick, and keeps what the state does not: the camera, the effects and the text box.
///
/// In a world, give it the world's stage. What it answers is in the pixels of the player's room.
#[derive(Clone)]
pub struct Director {
    camera: Camera,
    passage: Passage,
    effects: Effects,
    speech: Option<Speech>,
    sounds: Vec<String>,
    previous: State,
    current: State,
    /// Where the player's feet were, as this room measures it, if the last tick took them over an edge.
    came_from: Option<Vec2>,
    pub(super) hides_signs: bool,
    pub(super) control_names: ControlNames,
}

impl Director {
    /// Starts watching, with the camera at rest on the player.
    pub fn new(stage: &Stage, state: &State) -> Self {
        Self {
            camera: Camera::new(stage, state),
            passage: Passage::default(),
            effects: Effects::default(),
            speech: None,
            sounds: Vec::new(),
            previous: state.clone(),
            current: state.clone(),
            came_from: None,
            hides_signs: false,
            control_names: ControlNames::default(),
        }
    }

    /// Call this after every step, with that step's events.
    pub fn tick(&mut self, stage: &Stage, state: &State, events: &[Event]) {
        if state.tick() == self.current.tick() {
            self.effects.linger();
        }
        let (states, sight) = ([&self.current, state], rect(self.shot(1.0).frame(stage)));
        let cues = Cue::all(stage, states, events, sight);
        self.sounds = audio::names(events, &cues);
        self.speech = Speech::after_tick(
            self.speech.take(),
            stage,
            states,
            &cues,
            sight,
            &self.control_names,
        );
        self.came_from = None;
        // A `to` is a cut, not a flight across the level.
        let has_travelled =
            (events.iter()).any(|it| matches!(it.kind, EventKind::Travelled { .. }));
        self.previous = std::mem::replace(&mut self.current, state.clone());
        if state.room() != self.previous.room() {
            self.change_rooms(stage, events, has_travelled);
        } else if has_travelled {
            self.camera.cut(stage, state);
            self.previous = state.clone();
        } else {
            self.camera.follow(stage, state);
        }
        self.effects.hear(stage, state, events, cues);
        let (shot, is_sliding) = (self.shot(1.0), self.camera.is_sliding());
        self.passage.tick(stage, shot, is_sliding);
    }

    /// Slides over an edge, and otherwise fades. A picture that changes its size can only fade.
    fn change_rooms(&mut self, stage: &Stage, events: &[Event], has_travelled: bool) {
        let (before, now) = (&self.previous, &self.current);
        let is_over_edge = (events.iter()).any(|it| {
            matches!(
                it.kind,
                EventKind::Entered {
                    by: Entry::Edge,
                    ..
                }
            )
        });
        let [old_view, view] = [before, now].map(|it| stage.room_of(it).settings().view);
        let left = LeftRoom::new(before, &self.effects, self.shot(1.0));
        self.effects.leave_room();
        if is_over_edge && !has_travelled && view == old_view {
            self.came_from = Some(before.position() + stage.between(before.room(), now.room()));
            self.passage.slide(stage, left, now.room());
            self.camera.follow_over_edge(stage, now);
        } else {
            self.passage.fade(left);
            self.camera.cut(stage, now);
        }
    }

    /// The names of the last tick's sounds, for [`Audio::hear`](audio::Audio::hear).
    pub fn sounds(&self) -> &[String] {
        &self.sounds
    }

    /// What the text box shows, if it is open.
    pub fn speech(&self) -> Option<&Speech> {
        self.speech.as_ref()
    }

    /// Turns the text box's page, or closes it after the last, as a press of up does.
    pub fn turn_page(&mut self) {
        self.speech = self.speech.take().and_then(Speech::turned);
    }

    /// The state after the last tick.
    pub fn state(&self) -> &State {
        &self.current
    }

    /// Where the camera is, `alpha` of the way into the last tick.
    pub fn shot(&self, alpha: f32) -> Shot {
        self.camera.shot(alpha)
    }

    /// What there is to draw of the player's room, `alpha` of the way into the last tick.
    pub fn moment(&self, stage: &Stage, alpha: f32) -> Moment {
        let moment = Moment::of(stage, &self.previous, &self.current, alpha);
        let mut moment = moment
            .with_effects(&self.effects)
            .hiding_signs(self.hides_signs);
        moment.control_names = self.control_names.clone();
        match self.came_from {
            Some(feet) => moment.with_player_between(feet, alpha),
            None => moment,
        }
    }

    /// How much of the picture the fade between two rooms hides, from 0 to 1.
    pub fn darkness(&self, alpha: f32) -> f32 {
        self.passage.darkness(alpha)
    }

    /// The room that the picture is of, which early in a fade is the one that was left.
    pub(super) fn room_shown<'a>(&self, stage: &'a Stage) -> &'a Stage {
        stage.room(self.passage.stand_in().unwrap_or(self.current.room()))
    }

    /// Shows at least this many map pixels from now on.
    pub(super) fn set_least_view(&mut self, stage: &Stage, least_view: [f64; 2]) {
        if self.shot(1.0).least_view != least_view {
            self.camera = Camera::showing(least_view, stage, &self.current);
        }
    }

    pub(super) fn rooms_in_sight(&self, stage: &Stage, alpha: f32) -> Vec<RoomInSight> {
        let mut rooms = (self.passage).rooms(stage, self.shot(alpha), self.moment(stage, alpha));
        for room in &mut rooms {
            room.moment.control_names = self.control_names.clone();
        }
        rooms
    }
}
