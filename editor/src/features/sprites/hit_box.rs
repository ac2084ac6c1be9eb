//! Where a sprite's art lies on the box that collides, and how large that box is.

use jumpline_game::tuning::Settings;
use jumpline_level::document::Shape;
use jumpline_level::edit::{Edit, MapEdit, ObjectFields, TilesetEdit};
use jumpline_level::game_file::{GameEdit, Scalar};
use jumpline_level::kinds::Kind;
use jumpline_level::level::{Bounds, Level, Point, Tile, Tileset};
use jumpline_level::vocabulary::DAMAGE;

use super::guess::{body_part, opaque_part};
use super::owner::Owner;
use crate::workspace::Workspace;

/// The sides that a hit box can have, in pixels.
pub(super) const SIDES: std::ops::RangeInclusive<f64> = 1.0..=4096.0;

/// Points are measured from the middle of a frame's bottom edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct HitBox {
    /// The middle of its bottom edge, which stands on the thing's feet.
    pub(super) origin: Point,
    pub(super) size: [f64; 2],
}

impl HitBox {
    pub(super) fn of(owner: &Owner, level: &Level, sprite: &Tileset) -> Self {
        let size = match owner.kind(level) {
            Some(kind) => in_pixels(kind, level),
            None => Settings::of(level, &[])
                .unwrap_or_default()
                .movement
                .size()
                .px(),
        };
        Self {
            origin: sprite.offset().map(|it| 0.0 - it),
            size,
        }
    }

    /// The box around the opaque pixels of an animation's frames. Where a touch can hurt, a tail or
    /// one outstretched frame does not count.
    pub(super) fn around(animation: &Tile, owner: &Owner, level: &Level) -> Option<Self> {
        let is_body = owner
            .kind(level)
            .is_none_or(|kind| DAMAGE.get(&kind.parts).is_some());
        let part = if is_body { body_part } else { opaque_part };
        let frames = animation
            .frames()
            .iter()
            .filter_map(|it| animation.tileset().tile(it.tile));
        let still = Some(animation.clone()).filter(|it| it.frames().is_empty());
        let boxes = frames.chain(still).filter_map(|frame| {
            let (picture, [width, height]) = (frame.picture()?, frame.size());
            let [left, top, right, bottom] =
                part(picture.image.pixels()?, picture.rect)?.map(f64::from);
            Some(Bounds::between([left, top], [right, bottom]).translated([-width / 2.0, -height]))
        });
        let boxes = Vec::from_iter(boxes);
        let mut all = boxes.iter().copied().reduce(Bounds::union)?;
        if is_body {
            let median = |edge: fn(&Bounds) -> f64| {
                let mut edges = Vec::from_iter(boxes.iter().map(edge));
                edges.sort_by(f64::total_cmp);
                edges[edges.len() / 2]
            };
            let corner = [median(|it| it.min[0]), median(|it| it.min[1])];
            all = Bounds::between(corner, [median(|it| it.max[0]), all.max[1]]);
        }
        // A tileset's offset is a whole number.
        let origin = [all.center()[0].trunc() + 0.0, all.max[1]];
        Some(Self {
            origin,
            size: [all.width(), all.height()].map(|it| it.ceil().min(*SIDES.end())),
        })
    }

    pub(super) fn bounds(self) -> Bounds {
        let ([x, y], [width, height]) = (self.origin, self.size);
        Bounds::new(x - width / 2.0, y - height, width, height)
    }

    /// The edits that make this the hit box of an owner who has a sprite.
    pub(super) fn edits(self, owner: &Owner, workspace: &Workspace) -> Option<Vec<Edit>> {
        let level = workspace.level()?;
        let (sprite, game) = (owner.sprite(level)?, level.game()?);
        let offset = Some(self.origin.map(|it| -it.round() as i32));
        let shift = TilesetEdit::SetTileset {
            name: None,
            class: None,
            offset,
        };
        let mut edits = vec![Edit::new(sprite.path()?, shift)];
        if self.size == Self::of(owner, level, sprite).size {
            return Some(edits);
        }
        let Some(kind) = owner.kind(level) else {
            let keys = ["player_width", "player_height"].into_iter().zip(self.size);
            edits.extend(keys.map(|(key, side)| {
                let (key, value) = (key.to_owned(), Some(side.into()));
                Edit::new(game.path(), GameEdit::SetTuning { key, value })
            }));
            return Some(edits);
        };
        let [width, height] =
            [0, 1].map(|axis| (self.size[axis] / level.tile_size()[axis]).clamp(0.01, 1000.0));
        // The first change to a stock kind gives the game one of that name, which is like it.
        let stock = [
            ("like", Some(kind.name.clone())),
            ("group", kind.group.clone()),
            ("help", kind.help.clone()),
        ];
        let keys = stock.into_iter().filter(|_| !kind.is_own);
        for (key, text) in keys.chain([("size", Some(format!("{width}, {height}")))]) {
            let (kind, key, value) = (kind.name.clone(), key.to_owned(), text.map(Scalar::Text));
            edits.push(Edit::new(
                game.path(),
                GameEdit::SetKindKey { kind, key, value },
            ));
        }
        for level in [level.clone()]
            .into_iter()
            .chain(workspace.levels_beside(level))
        {
            edits.extend(self.resizing(&level, kind));
        }
        Some(edits)
    }

    /// A thing that has its kind's size keeps up with it, and keeps its feet where they are.
    fn resizing(self, level: &Level, kind: &Kind) -> Vec<Edit> {
        let (old, [width, height]) = (in_pixels(kind, level), self.size);
        let things = level.objects().filter(|object| {
            object
                .kind
                .as_ref()
                .is_some_and(|own| own.name == kind.name)
                && object.gid.is_none()
                && object.rotation == 0.0
                && matches!(object.shape, Shape::Rectangle | Shape::Ellipse)
                && (0..2).all(|axis| (object.size[axis] - old[axis]).abs() < 0.01)
        });
        let edits = things.filter_map(|object| {
            let shift = level.layer(object.layer)?.offset;
            let fields = ObjectFields {
                x: Some(object.position[0] - shift[0] + (old[0] - width) / 2.0),
                y: Some(object.position[1] - shift[1] + old[1] - height),
                width: Some(width),
                height: Some(height),
                ..ObjectFields::default()
            };
            let object = object.key.into();
            Some(Edit::new(
                level.path(),
                MapEdit::SetObject { object, fields },
            ))
        });
        edits.collect()
    }
}

fn in_pixels(kind: &Kind, level: &Level) -> [f64; 2] {
    [0, 1].map(|axis| (kind.size[axis] * level.tile_size()[axis] * 1000.0).round() / 1000.0)
}

/// Adds to the open step the edits that fit the hit box to new art.
pub(super) fn start_from_pixels(workspace: &mut Workspace, owner: &Owner, label: &str) {
    let fitted = workspace.level().and_then(|level| {
        let sprite = owner.sprite(level).filter(|it| !it.repeats())?;
        let mut fitted = HitBox::around(&sprite.resting_tile()?, owner, level)?;
        if owner.is_platform(level) {
            fitted.size = HitBox::of(owner, level, sprite).size;
        }
        fitted.edits(owner, workspace)
    });
    if let Some(edits) = fitted {
        workspace.extend(label, edits);
    }
}
