//! Walks a level's layers from back to front.

use jumpline_level::document::{BlendMode, LayerKind};
use jumpline_level::game_file::keys;
use jumpline_level::level::{Level, ResolvedLayer};
use jumpline_level::vocabulary::FOREGROUND;

use super::cast::Cast;
use super::layer_pass::{LayerPass, StandIns};
use super::objects::ObjectPass;
use super::pages::BakedPages;
use super::{
    Color, Depth, DrawList, Moment, TileLooks, Viewport, image_layer, palette, shots, tile_layer,
};

/// Draws levels as Tiled does, and gives a look to whatever has a role and no art.
///
/// Keep one for each canvas: it remembers the small images that stand for tiles from far away.
#[derive(Default)]
pub(crate) struct Artist {
    pages: BakedPages,
}

impl Artist {
    /// Adds the level's backdrop and all its visible layers.
    pub fn draw(&mut self, list: &mut DrawList, level: &Level, moment: &Moment) {
        draw_backdrop(list, level);
        self.pages.begin_frame(level);
        draw_layers(list, level, moment, StandIns::Drawn, Some(&mut self.pages));
    }

    /// As [`draw`](Self::draw), however long it takes to make the picture a sharp one.
    pub(super) fn draw_at_once(&mut self, list: &mut DrawList, level: &Level, moment: &Moment) {
        self.draw(list, level, moment);
        while self.is_catching_up() {
            *list = DrawList::new(list.viewport());
            self.draw(list, level, moment);
        }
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
        list.rect(
            everything,
            palette::own_color(level.face(), &keys::DARK, palette::BACKGROUND),
        );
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
    mut pages: Option<&mut BakedPages>,
) {
    let mut looks = TileLooks::new(level, moment.millis());
    let cast = Cast::new(level, moment, list.viewport());
    let objects = ObjectPass::new(level, moment, list.viewport(), stand_ins);
    list.set_depth(Depth::Map);
    for layer in level.layers() {
        let source = layer.source();
        if FOREGROUND.bool(&source.properties) == Some(true) {
            list.set_depth(Depth::Foreground);
        }
        if !layer.visible || layer.opacity <= 0.0 {
            continue;
        }
        let pass = LayerPass::new(level, layer, moment, &cast, list.viewport(), stand_ins);
        if pass.is_absent && !moment.is_for_editing() {
            continue;
        }
        list.blended(blend_mode(level, layer), |list| match &source.kind {
            LayerKind::Tiles(tiles) => match pages.as_deref_mut() {
                Some(pages) if BakedPages::suit(level, list.viewport()) => {
                    pages.draw_tiles(list, pass, &tiles.grid, &mut looks);
                }
                _ => tile_layer::draw(list, pass, &tiles.grid, &mut looks),
            },
            LayerKind::Image(image) => image_layer::draw(list, pass, image.repeat),
            LayerKind::Objects(_) => match pages.as_deref_mut() {
                Some(pages) if BakedPages::suit_objects(level, list.viewport(), moment) => {
                    pages.draw_objects(list, pass, &objects)
                }
                _ => objects.draw(list, pass),
            },
            LayerKind::Group(_) => {}
        });
    }
    shots::draw(list, level, moment, &cast);
}

/// A layer's own blend mode, or else that of the nearest group that has one.
fn blend_mode(level: &Level, layer: &ResolvedLayer) -> BlendMode {
    let lineage = std::iter::successors(Some(layer), |layer| level.layer(layer.parent?));
    let mut modes = lineage.map(|layer| layer.source().blend_mode);
    (modes.find(|mode| *mode != BlendMode::Normal)).unwrap_or_default()
}

/// Whether any layer that shows does more than cover what is behind it.
pub(crate) fn has_blended_layers(level: &Level) -> bool {
    let mut layers = level.layers().iter();
    layers.any(|layer| layer.visible && layer.source().blend_mode != BlendMode::Normal)
}

/// Whether a picture of the level reads its images' pixels, and does not leave that to the graphics card.
pub(crate) fn needs_pixels(level: &Level, view: [f64; 2]) -> bool {
    has_blended_layers(level) || BakedPages::suit(level, Viewport::new([0.0; 2], 1.0, view))
}
