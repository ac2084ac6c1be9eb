//! Making and changing tilesets.

use std::collections::BTreeSet;

use super::frames::{self, BEFORE_TILES};
use super::{FrameSheet, ObjectFields, WangKind, properties, recutting, tile_shapes, wang};
use crate::document::limits::exceeded;
use crate::document::xml::{Element, Fault};
use crate::document::{Color, Gid, Property};

/// A tileset to cut from one image.
///
/// Build one with `..Default::default()`, since later releases may add fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NewTileset {
    /// Its name.
    pub name: String,
    /// The path of the image, from the folder of the file that will hold the tileset.
    pub image: String,
    /// The size of the image in pixels.
    pub image_size: [u32; 2],
    /// The size of a tile in pixels.
    pub tile_size: [u32; 2],
    /// The pixels between the image's top and left edges and the first tile.
    pub margin: u32,
    /// The pixels between two tiles.
    pub spacing: u32,
    /// The colour that stands for transparency in the image.
    pub transparent: Option<Color>,
}

/// One change to a tileset. A `tile` is an id within the tileset, and a `set` counts from 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum TilesetEdit {
    /// Changes the tileset's name, its class, or the offset at which its tiles are drawn.
    SetTileset {
        name: Option<String>,
        class: Option<String>,
        offset: Option<[i32; 2]>,
    },
    /// Cuts a tileset that had `old_columns` ids to a row in another way, or from another image.
    /// What is said of a tile stays with its column and row. Maps must
    /// [follow](super::MapEdit::FollowRecut).
    Recut { to: NewTileset, old_columns: u32 },
    /// Adds a tile to a collection for each image that it lacks, given by its path and its size.
    AddImages { images: Vec<(String, [u32; 2])> },
    /// Changes a tile's class.
    SetTileClass { tile: u32, class: String },
    /// Adds or replaces a property of a tile, or with no tile, of the tileset.
    SetTileProperty {
        tile: Option<u32>,
        property: Property,
    },
    /// Removes a property of a tile, or with no tile, of the tileset.
    RemoveTileProperty { tile: Option<u32>, name: String },
    /// Replaces a tile's collision shapes.
    SetTileShapes {
        tile: u32,
        shapes: Vec<ObjectFields>,
    },
    /// Adds a collision shape to those that a tile has.
    AddTileShape {
        tile: u32,
        shape: ObjectFields,
        one_way: bool,
    },
    /// Changes the collision shape at `index` among a tile's objects, and keeps all else that it has.
    SetTileShape {
        tile: u32,
        index: usize,
        shape: ObjectFields,
        one_way: Option<bool>,
    },
    /// Removes the collision shape at `index` among a tile's objects.
    RemoveTileShape { tile: u32, index: usize },
    /// Sets how likely a tile is to be picked at random, relative to the others. The default is 1.
    SetTileProbability { tile: u32, probability: f64 },
    /// Replaces a tile's animation. Each frame is a tile and a duration in milliseconds.
    SetTileAnimation { tile: u32, frames: Vec<(u32, u32)> },
    /// Cuts the tileset from these sheets, and forgets all that it said of its tiles. The ids get
    /// new meanings, so this is for a sprite, and not for tiles that a map uses.
    SetFrames { sheets: Vec<FrameSheet> },
    /// Adds a set of terrains.
    AddWangSet { name: String, kind: WangKind },
    /// Renames a set of terrains, or changes its kind.
    SetWangSet {
        set: usize,
        name: Option<String>,
        kind: Option<WangKind>,
    },
    /// Removes a set of terrains.
    RemoveWangSet { set: usize },
    /// Adds a terrain to a set.
    AddWangColor {
        set: usize,
        name: String,
        color: Color,
    },
    /// Changes the name or the colour of the terrain at `index`, counted from 1, or the tile that
    /// stands for it.
    SetWangColor {
        set: usize,
        index: u8,
        name: Option<String>,
        color: Option<Color>,
        tile: Option<u32>,
    },
    /// Removes the terrain at `index`, counted from 1. Later ones move down.
    RemoveWangColor { set: usize, index: u8 },
    /// Gives a tile its terrains, clockwise from the top edge, with 0 for none.
    SetWangTile {
        set: usize,
        tile: u32,
        wang_id: [u8; 8],
    },
    /// Says how terrains may flip and turn the tiles.
    SetTransformations {
        flip_x: Option<bool>,
        flip_y: Option<bool>,
        rotate: Option<bool>,
        prefer_untransformed: Option<bool>,
    },
}

impl NewTileset {
    pub(super) fn element(&self) -> Result<Element, Fault> {
        let ([width, height], [tile_width, tile_height]) = (self.image_size, self.tile_size);
        let [columns, rows] = self.grid();
        let count = u64::from(columns) * u64::from(rows);
        if count == 0 {
            return Err(format!(
                "no tile of {tile_width}x{tile_height} fits in an image of {width}x{height}"
            )
            .into());
        } else if count > Gid::MAX_NUMBER.into() {
            return Err(exceeded("the number of tiles", Gid::MAX_NUMBER).into());
        }
        let mut tileset = Element::new("tileset");
        tileset.set_text("name", &self.name)?;
        tileset = tileset
            .with("tilewidth", tile_width)
            .with("tileheight", tile_height);
        tileset.setter().word("spacing", Some(self.spacing), 0);
        tileset.setter().word("margin", Some(self.margin), 0);
        let mut image = Element::new("image");
        image.set_text("source", &self.image.replace('\\', "/"))?;
        if let Some(color) = self.transparent {
            image = image.with("trans", color.rgb_digits());
        }
        tileset.push(image.with("width", width).with("height", height));
        Ok(tileset.with("tilecount", count).with("columns", columns))
    }
}

impl TilesetEdit {
    pub(super) fn apply(&self, tileset: &mut Element) -> Result<(), Fault> {
        match self {
            Self::SetTileset {
                name,
                class,
                offset,
            } => {
                name.iter()
                    .try_for_each(|name| tileset.set_text("name", name))?;
                tileset.setter().class("class", class.as_deref())?;
                offset.map_or(Ok(()), |offset| set_offset(tileset, offset))
            }
            Self::Recut { to, old_columns } => recutting::recut(tileset, to, *old_columns),
            Self::AddImages { images } => add_images(tileset, images),
            Self::SetTileClass { tile, class } => update_tile(tileset, Some(*tile), |tile| {
                tile.setter().class("type", Some(class))
            }),
            Self::SetTileProperty { tile, property } => {
                update_tile(tileset, *tile, |tile| properties::set(tile, property))
            }
            Self::RemoveTileProperty { tile, name } => {
                update_tile(tileset, *tile, |tile| properties::remove(tile, name))
            }
            Self::SetTileShapes { tile, shapes } => update_tile(tileset, Some(*tile), |tile| {
                tile_shapes::replace(tile, shapes)
            }),
            Self::AddTileShape {
                tile,
                shape,
                one_way,
            } => update_tile(tileset, Some(*tile), |tile| {
                tile_shapes::add(tile, shape, *one_way)
            }),
            Self::SetTileShape {
                tile,
                index,
                shape,
                one_way,
            } => update_tile(tileset, Some(*tile), |tile| {
                tile_shapes::set(tile, *index, shape, *one_way)
            }),
            Self::RemoveTileShape { tile, index } => update_tile(tileset, Some(*tile), |tile| {
                tile_shapes::remove(tile, *index)
            }),
            Self::SetTileProbability { tile, probability } => {
                update_tile(tileset, Some(*tile), |tile| {
                    set_probability(tile, *probability)
                })
            }
            Self::SetTileAnimation { tile, frames } => {
                frames
                    .iter()
                    .try_for_each(|(frame, _)| check_tile(tileset, *frame))?;
                update_tile(tileset, Some(*tile), |tile| set_animation(tile, frames))
            }
            Self::SetFrames { sheets } => frames::set(tileset, sheets),
            Self::AddWangSet { name, kind } => wang::add_set(tileset, name, *kind),
            Self::SetWangSet { set, name, kind } => wang::update_set(tileset, *set, |set| {
                set.setter().word("type", kind.map(WangKind::name), "");
                name.iter().try_for_each(|name| set.set_text("name", name))
            }),
            Self::RemoveWangSet { set } => wang::remove_set(tileset, *set),
            Self::AddWangColor { set, name, color } => {
                wang::update_set(tileset, *set, |set| wang::add_color(set, name, *color))
            }
            Self::SetWangColor {
                set,
                index,
                name,
                color,
                tile,
            } => {
                tile.map_or(Ok(()), |tile| check_tile(tileset, tile))?;
                wang::update_set(tileset, *set, |set| {
                    wang::set_color(set, *index, name.as_deref(), *color, *tile)
                })
            }
            Self::RemoveWangColor { set, index } => {
                wang::update_set(tileset, *set, |set| wang::remove_color(set, *index))
            }
            Self::SetWangTile { set, tile, wang_id } => {
                check_tile(tileset, *tile)?;
                wang::update_set(tileset, *set, |set| wang::set_tile(set, *tile, *wang_id))
            }
            Self::SetTransformations {
                flip_x,
                flip_y,
                rotate,
                prefer_untransformed,
            } => wang::set_transformations(
                tileset,
                [*flip_x, *flip_y, *rotate, *prefer_untransformed],
            ),
        }
    }
}

fn add_images(tileset: &mut Element, images: &[(String, [u32; 2])]) -> Result<(), Fault> {
    if tileset.child("image").is_some() {
        return Err("images can be added only to a collection".into());
    }
    let source_of = |tile: &Element| Some(String::from(tile.child("image")?.get("source")?));
    let mut known = BTreeSet::from_iter(tileset.children().filter_map(source_of));
    let next_id = tileset
        .children()
        .filter_map(tile_id)
        .max()
        .map_or(0, |id| id + 1);
    let new = images
        .iter()
        .filter(|(source, _)| known.insert(source.clone()));
    for (id, (source, [width, height])) in (next_id..).zip(new) {
        let (mut tile, mut image) = (Element::new("tile").with("id", id), Element::new("image"));
        image.set_text("source", source)?;
        tile.push(image.with("width", width).with("height", height));
        let comes_first = |it: &Element| BEFORE_TILES.contains(&it.name()) || it.is("tile");
        tileset.insert(tileset.position_after(comes_first), tile);
        for (name, side) in [("tilewidth", *width), ("tileheight", *height)] {
            tileset.set(name, tileset.attributes().id(name)?.unwrap_or(0).max(side));
        }
        tileset.set("tilecount", tileset.children_named("tile").count());
    }
    Ok(())
}

fn set_offset(tileset: &mut Element, [x, y]: [i32; 2]) -> Result<(), Fault> {
    if [x, y] == [0, 0] {
        tileset.remove_children(|child| child.is("tileoffset"));
        return Ok(());
    }
    tileset.update_child("tileoffset", &["editorsettings"], |offset| {
        offset.set("x", x);
        offset.set("y", y);
        Ok(())
    })
}

fn tile_id(element: &Element) -> Option<u32> {
    element
        .is("tile")
        .then(|| element.attributes().id("id").ok().flatten())
        .flatten()
}

fn check_tile(tileset: &Element, id: u32) -> Result<(), Fault> {
    // An image may have grown since its size was written down, so only a collection is certain.
    let may_exist = tileset.child("image").is_some() && id <= Gid::MAX_NUMBER;
    match may_exist || tileset.children().any(|child| tile_id(child) == Some(id)) {
        true => Ok(()),
        false => Err(format!("the tileset has no tile {id}").into()),
    }
}

/// Changes a tile's element, which exists only while it has something to say. With no `id`,
/// changes the tileset's own.
fn update_tile(
    tileset: &mut Element,
    id: Option<u32>,
    change: impl FnOnce(&mut Element) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let Some(id) = id else {
        return change(tileset);
    };
    check_tile(tileset, id)?;
    let is_bare = |tile: &Element| tile.nodes().is_empty() && tile.attributes().count() == 1;
    if let Some(position) = tileset.position(|child| tile_id(child) == Some(id)) {
        let before = tileset.clone();
        tileset.update_at(position, change)?;
        if !tileset.is_same(&before) && tileset.child("image").is_some() {
            tileset.remove_children(|child| tile_id(child) == Some(id) && is_bare(child));
        }
        return Ok(());
    }
    let mut tile = Element::new("tile").with("id", id);
    change(&mut tile)?;
    if !is_bare(&tile) {
        let comes_first = |child: &Element| {
            BEFORE_TILES.contains(&child.name()) || tile_id(child).is_some_and(|other| other < id)
        };
        tileset.insert(tileset.position_after(comes_first), tile);
    }
    Ok(())
}

fn set_probability(tile: &mut Element, probability: f64) -> Result<(), Fault> {
    if !(probability.is_finite() && probability >= 0.0) {
        return Err(format!("a tile's probability must be 0 or more, not {probability}").into());
    }
    tile.setter().measure("probability", Some(probability), 1.0);
    Ok(())
}

fn set_animation(tile: &mut Element, frames: &[(u32, u32)]) -> Result<(), Fault> {
    if frames.is_empty() {
        tile.remove_children(|child| child.is("animation"));
        return Ok(());
    }
    let after = ["properties", "image", "objectgroup"];
    tile.update_child("animation", &after, |animation| {
        animation.remove_children(|child| child.is("frame"));
        for (id, duration) in frames {
            let frame = Element::new("frame").with("tileid", id);
            animation.push(frame.with("duration", duration));
        }
        Ok(())
    })
}
