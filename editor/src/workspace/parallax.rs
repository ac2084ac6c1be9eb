//! Where the canvas shows layers that scroll at their own speed.

use jumpline_game::tuning::Settings;
use jumpline_level::document::{LayerKey, LayerKind};
use jumpline_level::level::{Bounds, ResolvedObject};

use super::Tab;
use crate::Point;

impl Tab {
    /// The size of what the player sees.
    pub(crate) fn view_size(&self) -> [f64; 2] {
        let view = (self.stage()).map_or_else(|| Settings::default().view, |it| it.settings().view);
        view.px()
    }

    /// What the game's camera shows if it looks at `point`: it stops at the level's edges, and
    /// centres a level that is smaller than its view.
    pub(crate) fn game_view_at(&self, point: Point) -> Bounds {
        let (level, size) = (self.level().bounds(), self.view_size());
        let [x, y] = [0, 1].map(|axis| {
            let (first, last) = (level.min[axis], level.max[axis] - size[axis]);
            match first < last {
                true => (point[axis] - size[axis] / 2.0).clamp(first, last),
                false => first.midpoint(last),
            }
        });
        Bounds::new(x, y, size[0], size[1])
    }

    /// Whether any layer that shows scrolls at its own speed.
    pub(crate) fn has_parallax(&self) -> bool {
        (self.level().layers().iter()).any(|it| it.visible && it.parallax != [1.0; 2])
    }

    /// How far the canvas shows a layer from where the map has it.
    pub fn drift(&self, layer: LayerKey) -> Point {
        let level = self.level();
        let Some((eye, layer)) = self.eye.zip(level.layer(layer)) else {
            return [0.0; 2];
        };
        let origin = level.map().header().parallax_origin;
        [0, 1].map(|axis| (1.0 - layer.parallax[axis]) * (eye[axis] - origin[axis]) + 0.0)
    }

    /// The object layers that have a [`drift`](Self::drift).
    pub(super) fn drifting_layers(&self) -> impl Iterator<Item = LayerKey> {
        let layers = self.level().layers().iter().filter(|layer| {
            matches!(layer.source().kind, LayerKind::Objects(_)) && layer.parallax != [1.0; 2]
        });
        layers.map(|it| it.key).filter(|_| self.eye.is_some())
    }

    /// The objects that parallax puts in a box, from the back to the front.
    pub(super) fn drifted_into(&self, area: Bounds) -> Vec<&ResolvedObject> {
        let level = self.level();
        if self.drifting_layers().next().is_none() {
            return level.objects_in(area);
        }
        let layers = level.layers().iter();
        let layers = layers.filter(|it| matches!(it.source().kind, LayerKind::Objects(_)));
        let own_area = |key| area.translated(self.drift(key).map(|length| -length));
        (layers.flat_map(|layer| level.layer_objects_in(layer.key, own_area(layer.key)))).collect()
    }
}
