//! When a level is shown: what has moved, and what has gone.

use jumpline_level::document::ObjectKey;
use jumpline_level::level::{Level, Point};
use jumpline_level::world::RoomId;
use jumpline_physics::{TICKS_PER_SECOND, Vec2};

use super::{Effects, between};
use crate::controls::ControlNames;
use crate::{Source, Stage, StageOptions, State, Status};

/// The instant at which to draw a level. The default is the level as its file has it, for editing.
#[derive(Clone, Default)]
pub struct Moment {
    seconds: f64,
    flat: bool,
    /// The camera whose parallax is shown, if not the picture's own.
    pub(super) eye: Option<Point>,
    hides_signs: bool,
    /// What signs call the controls.
    pub(crate) control_names: ControlNames,
    play: Option<Play>,
    purpose: Purpose,
}

/// Whom a picture is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Purpose {
    /// The designer, who sees even what is absent.
    #[default]
    Editing,
    Playing,
    /// A picture of the level as it starts, with no player in it.
    Portrait,
}

/// A game in progress, between two ticks.
#[derive(Clone)]
pub(crate) struct Play {
    /// That of the player's room alone.
    pub(crate) stage: Stage,
    pub(crate) previous: State,
    pub(crate) current: State,
    pub(crate) alpha: f32,
    /// Where the player is drawn.
    pub(crate) feet: Point,
    pub(crate) effects: Effects,
}

impl Moment {
    /// The level as its file has it, with its tiles this far into their animations.
    pub fn animated(seconds: f64) -> Self {
        Self {
            seconds,
            ..Self::default()
        }
    }

    /// A game in progress, `alpha` of the way from one state to the next. Of a world, it shows the
    /// room that `current` is in.
    pub fn of(stage: &Stage, previous: &State, current: &State, alpha: f32) -> Self {
        // Nothing can be drawn part of the way from another room's pixels and clock.
        let previous = match previous.room() == current.room() {
            true => previous,
            false => current,
        };
        // A respawn is a cut, not a flight across the level.
        let respawned = previous.status() == Status::Dead && current.status() != Status::Dead;
        let alpha = if respawned { 1.0 } else { alpha };
        let [from, to] = [previous, current].map(|state| f64::from(state.clock()));
        let play = Play {
            stage: stage.room_of(current).clone(),
            previous: previous.clone(),
            current: current.clone(),
            alpha,
            feet: between(
                previous.position().px(),
                current.position().px(),
                alpha.into(),
            ),
            effects: Effects::default(),
        };
        Self {
            seconds: (from + (to - from) * f64::from(alpha)) / f64::from(TICKS_PER_SECOND),
            flat: false,
            eye: None,
            hides_signs: false,
            control_names: ControlNames::default(),
            play: Some(play),
            purpose: Purpose::Playing,
        }
    }

    /// The level as it starts, with no player. One that cannot be played is as its file has it.
    pub(super) fn portrait(level: &Level) -> Self {
        let stage = (level.kinds().has_mechanics())
            .then(|| Stage::new(level, &StageOptions::default()).ok());
        let start = stage.flatten().map(|stage| {
            let state = State::start(&stage);
            Self::of(&stage, &state, &state, 1.0)
        });
        Self {
            purpose: Purpose::Portrait,
            ..start.unwrap_or_default()
        }
    }

    /// In a level with mechanics, shows what is absent as a ghost, and what only a designer should see.
    #[must_use]
    pub fn for_editing(mut self) -> Self {
        if self
            .play()
            .is_none_or(|play| play.stage.level().kinds().has_mechanics())
        {
            self.purpose = Purpose::Editing;
        }
        self
    }

    /// Adds the dust, sparks and squash of the last few ticks to a game in progress.
    #[must_use]
    pub fn with_effects(mut self, effects: &Effects) -> Self {
        if let Some(play) = &mut self.play {
            play.effects = effects.clone();
        }
        self
    }

    /// Draws the player `alpha` of the way from `feet` to where they are.
    pub(crate) fn with_player_between(mut self, feet: Vec2, alpha: f32) -> Self {
        if let Some(play) = &mut self.play {
            play.feet = between(feet.px(), play.current.position().px(), alpha.into());
        }
        self
    }

    /// Keeps every layer still, wherever the camera is.
    #[must_use]
    pub fn without_parallax(self) -> Self {
        Self { flat: true, ..self }
    }

    /// Puts every layer where a camera whose middle is at `eye` would see it.
    #[must_use]
    pub fn seen_from(self, eye: Point) -> Self {
        Self {
            flat: false,
            eye: Some(eye),
            ..self
        }
    }

    /// Leaves out the signs, or not.
    pub(crate) fn hiding_signs(self, hides_signs: bool) -> Self {
        Self {
            hides_signs,
            ..self
        }
    }

    pub(super) fn shows_signs(&self) -> bool {
        !self.hides_signs
    }

    /// The game, if one is being shown in progress.
    pub(crate) fn play(&self) -> Option<&Play> {
        self.state().filter(|_| self.purpose != Purpose::Portrait)
    }

    /// The game that says what is there, even if it has yet to start.
    pub(super) fn state(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    pub(super) fn is_for_editing(&self) -> bool {
        self.purpose == Purpose::Editing
    }

    pub(super) fn seconds(&self) -> f64 {
        self.seconds
    }

    pub(super) fn millis(&self) -> u64 {
        (self.seconds * 1000.0) as u64
    }

    pub(super) fn has_parallax(&self) -> bool {
        !self.flat
    }

    /// Whether this coin has been taken, or this enemy beaten.
    pub(super) fn is_gone(&self, source: Source) -> bool {
        let platformer = self.play().and_then(|play| play.current.platformer());
        platformer.is_some_and(|platformer| platformer.is_gone(source))
    }

    /// Whether this is the current checkpoint, or a spring that has just fired.
    pub(super) fn is_active(&self, source: Source) -> bool {
        self.play().is_some_and(|play| {
            let checkpoint = play
                .current
                .platformer()
                .and_then(|rules| rules.checkpoint());
            checkpoint == Some(source) || play.effects.is_sprung(source, play.tick())
        })
    }

    /// The room that is shown.
    pub(super) fn room(&self) -> RoomId {
        self.state()
            .map(|play| play.current.room())
            .unwrap_or_default()
    }

    /// What stands for one of its objects.
    pub(super) fn source(&self, key: ObjectKey) -> Source {
        Source::Object {
            room: self.room(),
            key,
        }
    }

    /// How far a mover is from where it is drawn, and how far it goes in a tick.
    pub(super) fn on_path(&self, source: Source) -> (Point, Point) {
        let (Some(play), Some(object)) = (self.state(), source.object()) else {
            return Default::default();
        };
        let at = |tick| play.stage.offset_of(object, tick).px();
        let (from, tick) = (at(play.previous.clock()), play.current.clock());
        let (now, next) = (at(tick), at(tick.saturating_add(1)));
        (
            between(from, now, play.alpha.into()),
            [0, 1].map(|axis| next[axis] - now[axis]),
        )
    }
}

impl Play {
    /// The level's timer, with the fraction of a tick. Effects age by it.
    pub(crate) fn tick(&self) -> f64 {
        let [from, to] = [&self.previous, &self.current].map(|state| f64::from(state.tick()));
        from + (to - from) * f64::from(self.alpha)
    }
}
