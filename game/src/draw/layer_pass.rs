//! What is known of a layer while it is drawn.

use jumpline_level::level::{Bounds, Level, Point, ResolvedLayer};

use super::cast::Cast;
use super::showing::{GHOST, Showing};
use super::{Color, Moment, Viewport, moved};
use crate::tuning::Settings;

/// One layer of one picture.
#[derive(Clone, Copy)]
pub(super) struct LayerPass<'a> {
    pub(super) level: &'a Level,
    pub(super) layer: &'a ResolvedLayer,
    pub(super) moment: &'a Moment,
    pub(super) cast: &'a Cast<'a>,
    /// Its `when` does not hold, so it is drawn only as a ghost.
    pub(super) is_absent: bool,
    /// How far parallax moves the layer.
    pub(super) drift: Point,
    /// The layer's tint and opacity together.
    pub(super) tint: Color,
}

impl<'a> LayerPass<'a> {
    pub(super) fn new(
        level: &'a Level,
        layer: &'a ResolvedLayer,
        moment: &'a Moment,
        cast: &'a Cast<'a>,
        viewport: Viewport,
        stand_ins: StandIns,
    ) -> Self {
        let camera = match moment.has_parallax() {
            true => moment.eye.or(Some(viewport.center())),
            // A backdrop's offset makes sense only as some camera sees it.
            false => {
                (stand_ins == StandIns::Drawn && is_backdrop(layer)).then(|| corner_camera(level))
            }
        };
        let origin = level.map().header().parallax_origin;
        let drift = camera.map_or([0.0; 2], |center| {
            [0, 1].map(|axis| (1.0 - layer.parallax[axis]) * (center[axis] - origin[axis]))
        });
        let tint = Color::rgba(layer.tint.map(|channel| (channel * 255.0).round() as u8));
        let is_absent = !cast.has_layer(layer);
        Self {
            level,
            layer,
            moment,
            cast,
            is_absent,
            drift: viewport.snap_offset(drift),
            tint: tint.faded(layer.opacity as f32 * if is_absent { GHOST } else { 1.0 }),
        }
    }

    /// The tint of one of the layer's things. A ghost in a ghostly layer is no fainter than the rest.
    pub(super) fn tint_of(&self, showing: &Showing) -> Color {
        match self.is_absent {
            true => self.tint,
            false => self.tint.faded(showing.opacity(self.moment)),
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

/// Whether the designer has given the level any art of its own.
pub(super) fn has_art(level: &Level) -> bool {
    !level.tilesets().is_empty() || level.layers().iter().any(|layer| layer.image.is_some())
}

/// Whether a layer is a picture that scrolls at its own speed.
pub(super) fn is_backdrop(layer: &ResolvedLayer) -> bool {
    layer.image.is_some() && layer.parallax != [1.0; 2]
}

/// The middle of what a camera sees from the level's bottom left corner.
pub(super) fn corner_camera(level: &Level) -> Point {
    let view = Settings::of(level, &[]).unwrap_or_default().view;
    let ([width, height], Bounds { min, max }) = (view.px(), level.bounds());
    [min[0] + width / 2.0, max[1] - height / 2.0]
}

/// Whether objects that have a role and no art get the built-in look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StandIns {
    Drawn,
    Omitted,
}
