//! A level in a rectangle of a window.

use egui::emath::GuiRounding;
use egui::{Color32, Painter, Pos2, Rect};
use jumpline_level::document::Gid;
use jumpline_level::game_file::keys;
use jumpline_level::kinds::Kind;
use jumpline_level::level::{Bounds, Level, Point, Tile};
use jumpline_level::world::RoomId;
use rustc_hash::FxHashMap;

use super::painter::{self, Painters, Textures};
use super::{Director, Shown, mode};
use crate::Stage;
use crate::draw::palette::own_color;
use crate::draw::{
    Artist, Color, DrawList, Moment, Rasterizer, TileLook, TileLooks, Viewport, draw_kind,
    has_blended_layers, lone_frame, moved,
};

/// Paints levels, and keeps their textures between frames.
///
/// Its methods place the map so that `center` is in the middle of `rect`, at `zoom` points to a
/// map pixel.
#[derive(Default)]
pub struct LevelView {
    artist: Artist,
    /// One for each room of a world that is in sight.
    room_artists: FxHashMap<RoomId, Artist>,
    pub(super) textures: Textures,
    rasterizer: Rasterizer,
}

impl LevelView {
    /// Fills `rect` with the level at this moment, the player included if it is one of play.
    pub fn paint(
        &mut self,
        painter: &Painter,
        rect: Rect,
        center: Point,
        zoom: f64,
        level: &Level,
        moment: &Moment,
    ) {
        let window = viewport(painter, rect, center, zoom);
        let mut list = list_for(window, level);
        self.artist.draw(&mut list, level, moment);
        if let Some(play) = moment.play() {
            mode::draw(&mut list, play);
        }
        self.paint_into(painter, rect, window, &list);
        self.textures.forget_unused();
        if self.artist.is_catching_up() {
            painter.ctx().request_repaint();
        }
    }

    /// Paints a game as its player sees it. Of a world, that is only what lies inside the player's
    /// room and any that the camera is sliding away from, and a fade between rooms over it all.
    pub fn paint_play(
        &mut self,
        painter: &Painter,
        shown: Shown,
        stage: &Stage,
        director: &Director,
        alpha: f32,
    ) {
        let Shown { rect, center, zoom } = shown;
        if stage.rooms().is_none() {
            let moment = director.moment(stage, alpha);
            return self.paint(painter, rect, center, zoom, stage.level(), &moment);
        }
        let rect = rect.round_to_pixels(painter.pixels_per_point());
        let painter = painter.with_clip_rect(rect);
        let rooms = director.rooms_in_sight(stage, alpha);
        (self.room_artists).retain(|id, _| rooms.iter().any(|it| it.room == *id));
        for room in rooms {
            let level = stage.room(room.room).level();
            let window = viewport(&painter, rect, moved(center, room.shift), zoom);
            let mut list = list_for(window, level);
            let artist = self.room_artists.entry(room.room).or_default();
            artist.draw(&mut list, level, &room.moment);
            if artist.is_catching_up() {
                painter.ctx().request_repaint();
            }
            if let Some(play) = room.moment.play().filter(|_| room.has_player) {
                mode::draw(&mut list, play);
            }
            let bounds = level.bounds();
            let [min, max] = [bounds.min, bounds.max].map(|corner| {
                rect.min + egui::Vec2::from(window.snap(corner)) / painter.pixels_per_point()
            });
            let mut scenery = painter.with_clip_rect(Rect::from_min_max(min, max));
            scenery.multiply_opacity(room.opacity);
            let painters = Painters {
                scenery: &scenery,
                actors: &painter,
            };
            let (textures, rasterizer) = (&mut self.textures, &mut self.rasterizer);
            painter::paint(painters, rect.min, window, &list, textures, rasterizer);
        }
        self.textures.forget_unused();
        let darkness = director.darkness(alpha);
        if darkness > 0.0 {
            let mut veil = egui::Mesh::default();
            let dark = own_color(stage.level().face(), &keys::DARK, Color::rgb(0));
            veil.add_colored_rect(rect, painter::color32(dark).gamma_multiply(darkness));
            painter.add(veil);
        }
    }

    /// Paints only the player and their effects, over a room that was painted in some other way.
    pub fn paint_player(
        &mut self,
        painter: &Painter,
        rect: Rect,
        center: Point,
        zoom: f64,
        moment: &Moment,
    ) {
        if let Some(play) = moment.play() {
            let mut list = DrawList::new(viewport(painter, rect, center, zoom));
            mode::draw(&mut list, play);
            self.paint_list(painter, rect, &list);
        }
    }

    /// Paints a list that was made for the [`viewport`] of `rect`.
    pub fn paint_list(&mut self, painter: &Painter, rect: Rect, list: &DrawList) {
        self.paint_into(painter, rect, list.viewport(), list);
    }

    fn paint_into(&mut self, painter: &Painter, rect: Rect, window: Viewport, list: &DrawList) {
        let rect = rect.round_to_pixels(painter.pixels_per_point());
        let painter = &painter.with_clip_rect(rect);
        painter::paint(
            Painters {
                scenery: painter,
                actors: painter,
            },
            rect.min,
            window,
            list,
            &mut self.textures,
            &mut self.rasterizer,
        );
    }

    /// Paints one tile, as large as fits in `rect`.
    pub fn paint_tile(
        &mut self,
        painter: &Painter,
        rect: Rect,
        level: &Level,
        gid: Gid,
        tint: Color32,
    ) {
        let look = TileLook::new(level, gid, level.tile(gid), 0);
        self.paint_look(painter, rect, &look, tint);
    }

    /// As [`paint_tile`](Self::paint_tile), for a tile that may have no gid yet.
    pub fn paint_swatch(
        &mut self,
        painter: &Painter,
        rect: Rect,
        level: &Level,
        tile: Option<Tile>,
    ) {
        let look = TileLook::new(level, Gid::EMPTY, tile, 0);
        self.paint_look(painter, rect, &look, Color32::WHITE);
    }

    /// Paints many tiles in one go, each stretched over its own place within `rect`.
    pub fn paint_sheet(
        &mut self,
        painter: &Painter,
        rect: Rect,
        level: &Level,
        tiles: &[(Rect, Tile)],
    ) {
        let point = |position: Pos2| [position.x, position.y].map(f64::from);
        let rect = rect.round_to_pixels(painter.pixels_per_point());
        let mut list = DrawList::new(viewport(painter, rect, point(rect.center()), 1.0));
        for (place, tile) in tiles {
            let look = TileLook::new(level, Gid::EMPTY, Some(tile.clone()), 0);
            let area = Bounds::between(point(place.min), point(place.max));
            look.draw_over(&mut list, area, Color::WHITE);
        }
        self.paint_list(painter, rect, &list);
    }

    /// Paints a tile's own picture over `rect`, whatever animation it has.
    pub fn paint_frame(&mut self, painter: &Painter, rect: Rect, frame: &Tile) {
        self.paint_look(painter, rect, &TileLook::still(frame), Color32::WHITE);
    }

    /// Paints a kind's sprite or its built-in look, at rest, as large as fits in `rect`.
    pub fn paint_kind(&mut self, painter: &Painter, rect: Rect, level: &Level, kind: &Kind) {
        // A sprite may be much larger than its thing.
        if let Some(frame) = lone_frame(level, kind) {
            return self.paint_frame(painter, rect, &frame);
        }
        let [width, height] = [0, 1].map(|axis| kind.size[axis] * level.tile_size()[axis]);
        let zoom = (f64::from(rect.width()) / width).min(f64::from(rect.height()) / height);
        let area = Bounds::new(0.0, 0.0, width, height);
        // A flag or a barrel stands a little outside its thing.
        let rect = rect.expand(rect.size().min_elem() / 2.0);
        let mut list = DrawList::new(viewport(painter, rect, area.center(), zoom));
        draw_kind(&mut list, level, kind, area);
        self.paint_list(painter, rect, &list);
    }

    fn paint_look(&mut self, painter: &Painter, rect: Rect, look: &TileLook, tint: Color32) {
        let (width, height) = (f64::from(rect.width()), f64::from(rect.height()));
        let zoom = (width / look.area.width()).min(height / look.area.height());
        let mut list = DrawList::new(viewport(painter, rect, look.area.center(), zoom));
        look.draw_over(
            &mut list,
            look.area,
            Color::rgba(tint.to_srgba_unmultiplied()),
        );
        self.paint_list(painter, rect, &list);
    }

    /// Paints loose tiles, each given with the top left of its cell, such as a stamp's ghost.
    pub fn paint_tiles(
        &mut self,
        painter: &Painter,
        rect: Rect,
        viewport: Viewport,
        level: &Level,
        cells: impl IntoIterator<Item = (Point, Gid)>,
        opacity: f32,
    ) {
        let (mut looks, mut list) = (TileLooks::new(level, 0), DrawList::new(viewport));
        for (cell, gid) in cells.into_iter().filter(|(_, gid)| !gid.is_empty()) {
            let look = looks.get(gid);
            look.draw_over(
                &mut list,
                look.area.translated(cell),
                Color::WHITE.faded(opacity),
            );
        }
        self.paint_list(painter, rect, &list);
    }
}

/// Blended layers are painted without the graphics card, so each pixel of art only once.
fn list_for(window: Viewport, level: &Level) -> DrawList {
    DrawList::new(match has_blended_layers(level) {
        true => window.coarser(window.zoom().floor().max(1.0)),
        false => window,
    })
}

/// The viewport that puts `center` in the middle of `rect`, at `zoom` points to a map pixel.
pub fn viewport(painter: &Painter, rect: Rect, center: Point, zoom: f64) -> Viewport {
    let density = painter.pixels_per_point();
    let size = rect.round_to_pixels(density).size() * density;
    let size = [size.x, size.y].map(|side| f64::from(side.round()));
    // Points are f32, so a zoom that was meant to be a whole number of pixels can be a hair off.
    let zoom = zoom * f64::from(density);
    let is_whole = zoom > 0.5 && (zoom - zoom.round()).abs() < 1e-6;
    Viewport::new(center, if is_whole { zoom.round() } else { zoom }, size)
}
