//! Walks a level's layers from back to front.

use jumpline_level::document::{LayerKind, Value};
use jumpline_level::level::{Bounds, Level, Point, ResolvedLayer};

use super::objects::{ObjectPass, StandIns};
use super::pages::Pages;
use super::{
    Color, Depth, DrawList, Moment, TileLooks, Viewport, image_layer, moved, palette, tile_layer,
};

/// Draws levels as Tiled does, and gives a look to whatever has a role and no art.
///
/// Keep one for each canvas: it remembers the small images that stand for tiles from far away.
#[derive(Default)]
pub(crate) struct Artist {
    pages: Pages,
}

/// One layer of one picture.
#[derive(Clone, Copy)]
pub(super) struct LayerPass<'a> {
    pub(super) level: &'a Level,
    pub(super) layer: &'a ResolvedLayer,
    pub(super) moment: &'a Moment,
    /// How far parallax moves the layer.
    pub(super) drift: Point,
    /// The layer's tint and opacity together.
    pub(super) tint: Color,
}

impl Artist {
    /// Adds the level's backdrop and all its visible layers.
    pub fn draw(&mut self, list: &mut DrawList, level: &Level, moment: &Moment) {
        draw_backdrop(list, level);
        self.pages.begin_frame(level);
        draw_layers(list, level, moment, StandIns::Drawn, Some(&mut self.pages));
    }

    /// Whether the last picture was a rough one, which drawing again will sharpen.
    pub fn is_catching_up(&self) -> bool {
        self.pages.is_behind()
    }
}

pub(super) fn draw_backdrop(list: &mut DrawList, level: &Level) {
    list.set_depth(Depth::Backdrop);
    let everything = list.viewport().area();
    let color = level.map().header().background.map(|color| color.to_rgba());
    if color.is_none_or(|[.., alpha]| alpha < u8::MAX) {
        list.rect(everything, palette::BACKGROUND);
    }
    if let Some(color) = color {
        list.rect(everything, Color::rgba(color));
    }
}

/// Without `pages`, every tile in sight is a sprite, however many there are.
pub(super) fn draw_layers(
    list: &mut DrawList,
    level: &Level,
    moment: &Moment,
    stand_ins: StandIns,
    mut pages: Option<&mut Pages>,
) {
    let mut looks = TileLooks::new(level, moment.millis());
    let objects = ObjectPass::new(level, moment, list.viewport(), stand_ins);
    list.set_depth(Depth::Map);
    for layer in level.layers() {
        let source = layer.source();
        if source.properties.get("foreground").and_then(Value::as_bool) == Some(true) {
            list.set_depth(Depth::Foreground);
        }
        if !layer.visible || layer.opacity <= 0.0 {
            continue;
        }
        let pass = LayerPass::new(level, layer, moment, list.viewport());
        match &source.kind {
            LayerKind::Tiles(tiles) => match pages.as_deref_mut() {
                Some(pages) if Pages::suit(level, list.viewport()) => {
                    pages.draw_tiles(list, pass, &tiles.grid, &mut looks);
                }
                _ => tile_layer::draw(list, pass, &tiles.grid, &mut looks),
            },
            LayerKind::Image(image) => image_layer::draw(list, pass, image.repeat),
            LayerKind::Objects(_) => match pages.as_deref_mut() {
                Some(pages) if Pages::suit_objects(level, list.viewport(), moment) => {
                    pages.draw_objects(list, pass, &objects)
                }
                _ => objects.draw(list, pass),
            },
            LayerKind::Group(_) => {}
        }
    }
}

/// Whether the designer has given the level any art of its own.
pub(super) fn has_art(level: &Level) -> bool {
    !level.tilesets().is_empty() || level.layers().iter().any(|layer| layer.image.is_some())
}

impl<'a> LayerPass<'a> {
    fn new(
        level: &'a Level,
        layer: &'a ResolvedLayer,
        moment: &'a Moment,
        viewport: Viewport,
    ) -> Self {
        let (center, origin) = (viewport.center(), level.map().header().parallax_origin);
        let drift = [0, 1].map(|axis| match moment.has_parallax() {
            true => (1.0 - layer.parallax[axis]) * (center[axis] - origin[axis]),
            false => 0.0,
        });
        let tint = Color::rgba(layer.tint.map(|channel| (channel * 255.0).round() as u8));
        Self {
            level,
            layer,
            moment,
            drift: viewport.snap_offset(drift),
            tint: tint.faded(layer.opacity as f32),
        }
    }

    /// Where the layer's own origin is drawn.
    pub(super) fn origin(&self) -> Point {
        moved(self.layer.offset, self.drift)
    }

    /// What the picture shows, measured from the layer's origin.
    pub(super) fn visible(&self, viewport: Viewport) -> Bounds {
        viewport
            .area()
            .translated(self.origin().map(|length| -length))
    }
}
