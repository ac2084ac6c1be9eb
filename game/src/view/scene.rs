//! A game in progress, as its player sees it.

use egui::emath::GuiRounding;
use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};
use jumpline_level::level::Point;

use super::{Camera, LevelView, Shot, Speech};
use crate::cue::Cue;
use crate::draw::{Effects, Moment, rect};
use crate::{Event, EventKind, Stage, State, audio};

/// Watches a game tick by tick, and keeps what the state does not: the camera, the effects and the text box.
#[derive(Clone)]
pub struct Director {
    camera: Camera,
    effects: Effects,
    speech: Option<Speech>,
    sounds: Vec<String>,
    previous: State,
    current: State,
}

impl Director {
    /// Starts watching, with the camera at rest on the player.
    pub fn new(stage: &Stage, state: &State) -> Self {
        Self {
            camera: Camera::new(stage, state),
            effects: Effects::default(),
            speech: None,
            sounds: Vec::new(),
            previous: state.clone(),
            current: state.clone(),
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
        self.speech = Speech::after_tick(self.speech.take(), stage, states, &cues, sight);
        self.effects.hear(stage, state, events, cues);
        self.previous = std::mem::replace(&mut self.current, state.clone());
        // A `to` is a cut, not a flight across the level.
        if (events.iter()).any(|event| matches!(event.kind, EventKind::Travelled { .. })) {
            (self.camera, self.previous) = (Camera::new(stage, state), state.clone());
        } else {
            self.camera.follow(stage, state);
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

    /// What there is to draw, `alpha` of the way into the last tick.
    pub fn moment(&self, stage: &Stage, alpha: f32) -> Moment {
        Moment::of(stage, &self.previous, &self.current, alpha).with_effects(&self.effects)
    }
}

/// How the level's view is enlarged to fill a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// By a whole number, so that every pixel of art is the same size. A window smaller than the
    /// view gets [`Scaling::Fit`].
    #[default]
    Whole,
    /// As large as fits.
    Fit,
}

impl Scaling {
    /// Screen pixels to each pixel of a `view` that is shown in `room`.
    pub fn factor(self, view: [f64; 2], room: [f64; 2]) -> f64 {
        let fit = (room[0] / view[0]).min(room[1] / view[1]);
        // A window's size in points seldom converts to exactly its pixels.
        let whole = (fit + 1e-3).floor();
        if self == Self::Whole && whole >= 1.0 {
            whole
        } else {
            fit
        }
    }
}

/// The game's picture: a [`Director`], and the textures to paint what it sees.
pub struct Scene {
    director: Director,
    view: LevelView,
    scaling: Scaling,
}

impl Scene {
    /// A scene with its camera at rest on the player.
    pub fn new(stage: &Stage, state: &State) -> Self {
        Self {
            director: Director::new(stage, state),
            view: LevelView::default(),
            scaling: Scaling::default(),
        }
    }

    /// Call this after every step, with that step's events.
    pub fn tick(&mut self, stage: &Stage, state: &State, events: &[Event]) {
        self.director.tick(stage, state, events);
    }

    /// What watches the game.
    pub fn director(&self) -> &Director {
        &self.director
    }

    /// See [`Director::turn_page`].
    pub fn turn_page(&mut self) {
        self.director.turn_page();
    }

    /// Sets how the view fills the window.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.scaling = scaling;
    }

    /// Paints the level's view in the middle of `rect`, with black around it.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, stage: &Stage, alpha: f32) -> Shown {
        let (density, view) = (painter.pixels_per_point(), stage.settings().view.px());
        let room = [rect.width(), rect.height()].map(|side| f64::from(side * density));
        let scale = self.scaling.factor(view, room) / f64::from(density);
        let size = vec2((view[0] * scale) as f32, (view[1] * scale) as f32);
        let corner = (rect.center() - size / 2.0).round_to_pixels(density);
        let picture = Rect::from_min_size(corner, size.round_to_pixels(density));
        let shot = self.director.shot(alpha);
        let moment = self.director.moment(stage, alpha);
        painter.rect_filled(rect, 0.0, Color32::BLACK);
        let zoom = scale * shot.zoom;
        self.view
            .paint(painter, picture, shot.center, zoom, stage.level(), &moment);
        Shown::new(picture, shot.center, zoom)
    }
}

/// Where a level was painted, for whatever goes on top of it.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    /// The picture, without the bars around it.
    pub rect: Rect,
    center: Point,
    zoom: f64,
}

impl Shown {
    /// A picture in `rect` around `center`, at `zoom` points to a map pixel.
    pub fn new(rect: Rect, center: Point, zoom: f64) -> Self {
        Self { rect, center, zoom }
    }

    /// Where a place in the map is in the window.
    pub fn to_screen(&self, point: Point) -> Pos2 {
        let offset = [0, 1].map(|axis| ((point[axis] - self.center[axis]) * self.zoom) as f32);
        self.rect.center() + Vec2::from(offset)
    }

    /// The place in the map at a position in the window.
    pub fn to_world(&self, position: Pos2) -> Point {
        let offset = position - self.rect.center();
        [0, 1].map(|axis| self.center[axis] + f64::from(offset[axis]) / self.zoom)
    }
}
