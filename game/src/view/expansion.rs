//! How much more than its view a level can show, on a screen of another shape.

use jumpline_level::document::LayerKind;
use jumpline_level::level::{Image, Level, ResolvedLayer};
use jumpline_level::vocabulary::{CAMERA, Mode};

use crate::Stage;
use crate::look::{all_parts, has};

/// The largest picture that looks as the designer meant it, in map pixels. Along an axis on which
/// the view must stay as it is, that is 0.
pub(super) fn largest_view(stage: &Stage) -> [f64; 2] {
    let levels = || stage.each_room().map(Stage::level);
    // A designer who holds the camera has chosen what is seen.
    if levels()
        .flat_map(all_parts)
        .any(|parts| has(parts, &CAMERA))
    {
        return [0.0; 2];
    }
    let extent = |room: &Stage, axis: usize| match room.level().mode() {
        Mode::Blobs => f64::INFINITY,
        _ => room.bounds().size().px()[axis],
    };
    [0, 1].map(|axis| {
        let mut layers = levels().flat_map(Level::layers);
        match layers.any(|layer| would_show_its_edge(layer, axis)) {
            true => 0.0,
            false => (stage.each_room().map(|room| extent(room, axis))).fold(0.0, f64::max),
        }
    })
}

/// A layer with parallax is placed to cover the view, and perhaps no more.
fn would_show_its_edge(layer: &ResolvedLayer, axis: usize) -> bool {
    let has_edge = || match (&layer.source().kind, &layer.image) {
        (LayerKind::Image(picture), Some(image)) => {
            !picture.repeat[axis] && !has_clear_ends(image, axis)
        }
        _ => layer.tiles().is_some(),
    };
    layer.visible && layer.parallax[axis] != 1.0 && has_edge()
}

/// As a picture of a sun or a cloud has.
fn has_clear_ends(image: &Image, axis: usize) -> bool {
    image.pixels().is_some_and(|pixels| {
        let size = [pixels.width(), pixels.height()];
        let is_clear = |end| {
            (0..size[1 - axis]).all(|along| pixels[[(end, along), (along, end)][axis]][3] == 0)
        };
        [0, size[axis].saturating_sub(1)].into_iter().all(is_clear)
    })
}
