//! The list of things to paint, which knows nothing of what will paint them.

use jumpline_level::document::BlendMode;
use jumpline_level::level::{Bounds, Point};

use super::texture::{Cutout, Texture};
use super::{Color, Label, Pixel, Viewport};

/// What is in front of what. Within one depth, later is in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Depth {
    /// The background colour, and a sky.
    Backdrop,
    /// The map's layers, up to the first that is marked `foreground`.
    Map,
    /// The player.
    Actors,
    /// The rest of the map's layers.
    Foreground,
    /// Dust and sparks.
    Effects,
    /// What is not part of the game's world.
    Overlay,
}

const DEPTHS: [Depth; 6] = [
    Depth::Backdrop,
    Depth::Map,
    Depth::Actors,
    Depth::Foreground,
    Depth::Effects,
    Depth::Overlay,
];

/// One picture's worth of shapes and sprites.
///
/// It takes map pixels, drops what is out of sight, and keeps the rest in screen pixels, in
/// batches, for a window or a PNG to paint.
pub struct DrawList {
    viewport: Viewport,
    visible: Bounds,
    depth: Depth,
    items: [Vec<Item>; DEPTHS.len()],
    /// While set, a sprite may join any batch from this index on.
    unordered_from: Option<usize>,
}

/// Something to paint, in screen pixels.
pub(crate) enum Item {
    Sprites(Texture, Vec<Sprite>),
    Blocks(Vec<Block>),
    Polygon(Vec<Pixel>, Color),
    Line(Vec<Pixel>, Pen),
    Disc(Circle, Color),
    Ring(Circle, Pen),
    /// Shades from the first colour at the centre to the second at the edge.
    Glow(Circle, [Color; 2]),
    /// Where its origin is on the screen, and the colour of the plate that it stands on.
    Label(Pixel, Box<Label>, Option<Color>),
    /// How the items after it combine with those before.
    Blend(BlendMode),
}

impl Item {
    /// How many things it holds.
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Sprites(_, sprites) => sprites.len(),
            Self::Blocks(blocks) => blocks.len(),
            _ => 1,
        }
    }
}

/// A rectangle of a texture, laid on a parallelogram.
#[derive(Clone, Copy)]
pub(crate) struct Sprite {
    /// Where the source's top left, top right, bottom right and bottom left go.
    pub(crate) corners: [Pixel; 4],
    pub(crate) source: [u32; 4],
    pub(crate) tint: Color,
}

/// An upright rectangle of one colour, on whole pixels.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) min: Pixel,
    pub(crate) max: Pixel,
    pub(crate) color: Color,
}

#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub(crate) center: Pixel,
    pub(crate) radius: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) width: f32,
    pub(crate) color: Color,
}

impl DrawList {
    /// An empty list, at [`Depth::Map`].
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            visible: viewport.area(),
            depth: Depth::Map,
            items: Default::default(),
            unordered_from: None,
        }
    }

    /// What the picture shows.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Sets the depth of whatever is added next.
    pub fn set_depth(&mut self, depth: Depth) {
        self.depth = depth;
    }

    /// Adds an upright rectangle with crisp edges, at least one screen pixel each way.
    pub fn rect(&mut self, area: Bounds, color: Color) {
        if !self.visible.intersects(area) {
            return;
        }
        // Clipped, since an f32 cannot hold the far corner of a huge solid to the pixel.
        let Bounds {
            min: low,
            max: high,
        } = self.visible;
        let min = self
            .viewport
            .snap([0, 1].map(|axis| area.min[axis].max(low[axis])));
        let max = self
            .viewport
            .snap([0, 1].map(|axis| area.max[axis].min(high[axis])));
        let max = [0, 1].map(|axis| match area.min[axis] < low[axis] {
            true => max[axis],
            false => max[axis].max(min[axis] + 1.0),
        });
        let block = Block { min, max, color };
        match self.current().last_mut() {
            Some(Item::Blocks(blocks)) => blocks.push(block),
            _ => self.current().push(Item::Blocks(vec![block])),
        }
    }

    /// Adds a filled polygon, which may be concave.
    pub fn polygon(&mut self, points: &[Point], color: Color) {
        if points.len() >= 3 && self.shows(points, 0.0) {
            let points = self.to_screen(points);
            self.current().push(Item::Polygon(points, color));
        }
    }

    /// Adds a line through `points`.
    pub fn line(&mut self, points: &[Point], width: f64, color: Color) {
        if points.len() >= 2 && self.shows(points, width) {
            let line = Item::Line(self.to_screen(points), self.pen(width, color));
            self.current().push(line);
        }
    }

    /// Adds a filled circle.
    pub fn disc(&mut self, center: Point, radius: f64, color: Color) {
        self.circle(center, radius, 0.0, |circle| Item::Disc(circle, color));
    }

    /// Adds the outline of a circle.
    pub fn ring(&mut self, center: Point, radius: f64, width: f64, color: Color) {
        let pen = self.pen(width, color);
        self.circle(center, radius, width, |circle| Item::Ring(circle, pen));
    }

    /// Adds a circle that shades from `inner` at its centre to `outer` at its edge.
    pub fn glow(&mut self, center: Point, radius: f64, inner: Color, outer: Color) {
        self.circle(center, radius, 0.0, |circle| {
            Item::Glow(circle, [inner, outer])
        });
    }

    pub(crate) fn label(&mut self, label: Label) {
        self.sign(label, None);
    }

    /// Adds text, on a plate so that it can be read against any art.
    pub(super) fn sign(&mut self, label: Label, plate: Option<Color>) {
        if self.shows(
            &[label.origin],
            label.size[0] + label.size[1] + label.font_size,
        ) {
            let origin = self.viewport.snap(label.origin);
            self.current()
                .push(Item::Label(origin, Box::new(label), plate));
        }
    }

    /// Adds a cutout with its top left, top right, bottom right and bottom left on `corners`.
    pub(crate) fn sprite(&mut self, cutout: &Cutout, corners: [Point; 4], tint: Color) {
        if !self.shows(&corners, 0.0) {
            return;
        }
        let [first, second, ..] = corners;
        let upright = first[0] == second[0] || first[1] == second[1];
        let corners = corners.map(|corner| match upright {
            true => self.viewport.snap(corner),
            false => self.viewport.to_screen(corner),
        });
        self.screen_sprite(cutout, corners, tint);
    }

    /// Adds a cutout whose corners are already on the screen.
    #[inline]
    pub(super) fn screen_sprite(&mut self, cutout: &Cutout, corners: [Pixel; 4], tint: Color) {
        let sprite = Sprite {
            corners,
            source: cutout.source,
            tint,
        };
        let key = cutout.texture.key();
        let items = &mut self.items[self.depth as usize];
        let open_from = self.unordered_from.unwrap_or(items.len().saturating_sub(1));
        let batch = items[open_from..]
            .iter_mut()
            .rev()
            .find_map(|item| match item {
                Item::Sprites(texture, sprites) if texture.key() == key => Some(sprites),
                _ => None,
            });
        match batch {
            Some(sprites) => sprites.push(sprite),
            None => items.push(Item::Sprites(cutout.texture.clone(), vec![sprite])),
        }
    }

    /// Lets `add` put in sprites that do not overlap, so that each texture needs only one batch.
    pub(super) fn in_any_order(&mut self, add: impl FnOnce(&mut Self)) {
        self.unordered_from = Some(self.current().len());
        add(self);
        self.unordered_from = None;
    }

    /// Has what `add` puts in cover the player, if it `should`.
    pub(super) fn in_front(&mut self, should: bool, add: impl FnOnce(&mut Self)) {
        let depth = self.depth;
        if should {
            self.depth = depth.max(Depth::Foreground);
        }
        add(self);
        self.depth = depth;
    }

    /// Has what `add` puts in combine with what is behind it by `mode`.
    pub(super) fn blended(&mut self, mode: BlendMode, add: impl FnOnce(&mut Self)) {
        if mode == BlendMode::Normal {
            return add(self);
        }
        self.current().push(Item::Blend(mode));
        add(self);
        self.current().push(Item::Blend(BlendMode::Normal));
    }

    /// Everything, from back to front.
    pub(crate) fn items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().flatten()
    }

    /// As [`items`](Self::items), each with its depth.
    pub(crate) fn items_by_depth(&self) -> impl Iterator<Item = (Depth, &Item)> {
        let layers = DEPTHS.into_iter().zip(&self.items);
        layers.flat_map(|(depth, items)| items.iter().map(move |item| (depth, item)))
    }

    fn current(&mut self) -> &mut Vec<Item> {
        &mut self.items[self.depth as usize]
    }

    fn circle(&mut self, center: Point, radius: f64, rim: f64, item: impl FnOnce(Circle) -> Item) {
        if radius > 0.0 && self.shows(&[center], radius + rim) {
            let circle = Circle {
                center: self.viewport.to_screen(center),
                radius: (radius * self.viewport.zoom()) as f32,
            };
            self.current().push(item(circle));
        }
    }

    fn shows(&self, points: &[Point], margin: f64) -> bool {
        let Bounds { min, max } = self.visible;
        [0, 1].into_iter().all(|axis| {
            points.iter().any(|point| point[axis] + margin >= min[axis])
                && points.iter().any(|point| point[axis] - margin <= max[axis])
        })
    }

    fn to_screen(&self, points: &[Point]) -> Vec<Pixel> {
        points
            .iter()
            .map(|&point| self.viewport.to_screen(point))
            .collect()
    }

    fn pen(&self, width: f64, color: Color) -> Pen {
        let width = (width * self.viewport.zoom()) as f32;
        Pen { width, color }
    }
}
