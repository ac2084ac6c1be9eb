//! A game in progress, as its player sees it.

use egui::emath::GuiRounding;
use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};
use jumpline_level::level::Point;
use jumpline_level::world::RoomId;

use super::nearby::Nearby;
use super::{Director, LevelView, expansion};
use crate::controls::ControlNames;
use crate::face::Colors;
use crate::{Event, Stage, State};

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
    /// As large as fits, and then showing more of the level in place of bars, where it has more to show.
    Expand,
    /// So large that it leaves no bars, with the rest cut off.
    Cover,
}

impl Scaling {
    /// Screen pixels to each pixel of a `view` that is shown in `room`.
    pub fn factor(self, view: [f64; 2], room: [f64; 2]) -> f64 {
        let [across, down] = [0, 1].map(|axis| room[axis] / view[axis]);
        let fit = across.min(down);
        // A window's size in points seldom converts to exactly its pixels.
        let whole = (fit + 1e-3).floor();
        match self {
            Self::Whole if whole >= 1.0 => whole,
            Self::Cover => across.max(down),
            _ => fit,
        }
    }
}

/// The game's picture: a [`Director`], and the textures to paint what it sees.
pub struct Scene {
    director: Director,
    view: LevelView,
    nearby: Nearby,
    scaling: Scaling,
    /// How far [`Scaling::Expand`] may go, once that has been asked.
    largest_view: Option<[f64; 2]>,
}

impl Scene {
    /// A scene with its camera at rest on the player.
    pub fn new(stage: &Stage, state: &State) -> Self {
        Self {
            director: Director::new(stage, state),
            view: LevelView::default(),
            nearby: Nearby::default(),
            scaling: Scaling::default(),
            largest_view: None,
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

    /// Leaves out the signs, which would get in the way of a menu in front of the scene.
    pub fn hide_signs(&mut self) {
        self.director.hides_signs = true;
    }

    pub(crate) fn set_control_names(&mut self, names: ControlNames) {
        self.director.control_names = names;
    }

    /// Lets go of what is on the graphics card, so that it can be painted in another window.
    pub fn forget_textures(&mut self) {
        (self.view, self.nearby) = Default::default();
    }

    /// Sets how the view fills the window.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.scaling = scaling;
    }

    /// The rooms of a world that the player is in or can enter next, as far as painting has found them.
    pub fn next_rooms(&self) -> &[RoomId] {
        self.nearby.next_rooms()
    }

    /// Whether the art and text of all the [next rooms](Self::next_rooms) of a world are ready.
    pub fn is_ready_for_next_rooms(&self) -> bool {
        self.nearby.is_ready()
    }

    /// Paints the level's view in the middle of `rect`, with bars around it. In a world, it also
    /// gets a little more of the next rooms ready.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, stage: &Stage, alpha: f32) -> Shown {
        let (density, shown_room) = (painter.pixels_per_point(), self.director.room_shown(stage));
        let room = [rect.width(), rect.height()].map(|side| f64::from(side * density));
        let factor = self.scaling.factor(shown_room.settings().view.px(), room);
        let (mut least_view, mut bars) = ([0.0; 2], Color32::BLACK);
        if self.scaling == Scaling::Expand {
            let largest = (self.largest_view).get_or_insert_with(|| expansion::largest_view(stage));
            least_view = [0, 1].map(|axis| (room[axis] / factor).min(largest[axis]));
            bars = Colors::of(stage.level().face()).dark;
        }
        self.director.set_least_view(stage, least_view);
        let (shot, scale) = (self.director.shot(alpha), factor / f64::from(density));
        let [width, height] = shot.view(shown_room).map(|side| (side * scale) as f32);
        let size = vec2(width, height).min(rect.size());
        let corner = (rect.center() - size / 2.0).round_to_pixels(density);
        let picture = Rect::from_min_size(corner, size.round_to_pixels(density));
        painter.rect_filled(rect, 0.0, bars);
        let zoom = scale * shot.zoom;
        let shown = Shown::new(picture, shot.center, zoom);
        (self.view).paint_play(painter, shown, stage, &self.director, alpha);
        if stage.rooms().is_some() {
            let (textures, state) = (&mut self.view.textures, self.director.state());
            self.nearby.prepare(painter, textures, stage, state, zoom);
        }
        shown
    }
}

/// Where a level was painted, for whatever goes on top of it.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    /// The picture, without the bars around it.
    pub rect: Rect,
    pub(super) center: Point,
    pub(super) zoom: f64,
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
