//! A sprite's frames and animations as plain values, read from a tileset and written as edits.

use std::collections::BTreeSet;
use std::path::Path;

use image::RgbaImage;
use jumpline_level::document::{Property, Value, reference};
use jumpline_level::edit::{Documents, Edit, FrameSheet, TilesetEdit};
use jumpline_level::level::{Tile, Tileset};

use super::guess::opaque_part;
use super::states::Cast;

/// The milliseconds of a frame, where nothing says.
pub(super) const USUAL_MILLIS: u32 = 100;
/// The tile's property that names the Aseprite tag which its animation follows.
const TAG: &str = "aseprite_tag";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Animation {
    pub(super) name: String,
    pub(super) tag: Option<String>,
    /// Each frame's tile, and its milliseconds.
    pub(super) frames: Vec<(u32, u32)>,
}

/// Tile ids count through the sheets' frames, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Art {
    pub(super) sheets: Vec<FrameSheet>,
    pub(super) animations: Vec<Animation>,
}

/// The tiles that hold a tileset's animations.
pub(super) fn holders(sprite: &Tileset) -> impl Iterator<Item = Tile> {
    (sprite.described_tiles()).filter(|tile| !tile.class().is_empty())
}

impl Animation {
    pub(super) fn new(name: String, tiles: impl IntoIterator<Item = u32>) -> Self {
        let frames = tiles.into_iter().map(|id| (id, USUAL_MILLIS)).collect();
        Self {
            name,
            tag: None,
            frames,
        }
    }

    pub(super) fn of(holder: &Tile) -> Self {
        Self {
            name: holder.class().to_owned(),
            tag: holder.properties().get(TAG).map(Value::to_string),
            frames: (holder.frames().iter().map(|it| (it.tile, it.millis))).collect(),
        }
    }

    /// The edits that take it off the tile which holds it.
    pub(super) fn removal(&self, tile: u32) -> Vec<TilesetEdit> {
        let (class, frames) = (String::new(), Vec::new());
        let untag = self.tag.iter().map(|_| TilesetEdit::RemoveTileProperty {
            tile: Some(tile),
            name: TAG.into(),
        });
        let clear = [
            TilesetEdit::SetTileClass { tile, class },
            TilesetEdit::SetTileAnimation { tile, frames },
        ];
        untag.chain(clear).collect()
    }
}

/// The frames of each of a sheet's rows that have anything on them.
pub(super) fn filled_rows(sheet: &FrameSheet, pixels: &RgbaImage) -> Vec<Vec<u32>> {
    let filled = (0..)
        .zip(sheet.rects())
        .filter(|(_, rect)| opaque_part(pixels, *rect).is_some());
    let (ids, columns) = (Vec::from_iter(filled.map(|(id, _)| id)), sheet.grid()[0]);
    let rows = ids.chunk_by(|a, b| a / columns == b / columns);
    rows.map(<[u32]>::to_vec).collect()
}

/// An animation for each row of a whole sheet. A single column is a strip on its side.
pub(super) fn by_rows(
    sheet: &FrameSheet,
    pixels: &RgbaImage,
    cast: Cast,
    stem: &str,
) -> Vec<Animation> {
    let mut rows = filled_rows(sheet, pixels);
    if sheet.grid()[0] == 1 {
        rows = vec![rows.concat()];
    }
    if matches!(cast, Cast::Switch | Cast::Gate) && matches!(&rows[..], [row] if row.len() == 2) {
        rows = Vec::from_iter(rows[0].iter().map(|id| vec![*id]));
    }
    let count = rows.len();
    let name = |row: usize| match row {
        _ if count == 1 => stem.to_owned(),
        0 | 1 => cast.states()[row].name.to_owned(),
        _ => format!("row {}", row + 1),
    };
    let rows = rows.into_iter().enumerate();
    rows.map(|(row, ids)| Animation::new(name(row), ids))
        .collect()
}

impl Art {
    /// `None` if the tileset is arranged in a way that sheets cannot say.
    pub(super) fn of(sprite: &Tileset, documents: &Documents) -> Option<Self> {
        let file = documents.current_tileset(sprite.path()?).ok()?;
        let number = |name| {
            file.attribute(name)
                .and_then(|it| it.parse().ok())
                .unwrap_or(0)
        };
        let tiles = Vec::from_iter(sprite.ids().take(1 << 16).filter_map(|id| sprite.tile(id)));
        let mut sheets = Vec::new();
        let mut rest = &tiles[..];
        while let Some(first) = rest.first() {
            let picture = first.picture()?;
            let sheet = FrameSheet {
                image: reference(file.path(), picture.image.path()),
                image_size: picture.image.size(),
                frame_size: [picture.rect[2], picture.rect[3]],
                margin: number("margin"),
                spacing: number("spacing"),
            };
            let own;
            (own, rest) = rest.split_at_checked(sheet.count().max(1) as usize)?;
            let pictures = own
                .iter()
                .map(|it| it.picture().map(|it| (it.image.path(), it.rect)));
            if !pictures.eq(sheet.rects().map(|rect| Some((picture.image.path(), rect)))) {
                return None;
            }
            sheets.push(sheet);
        }
        let animations = holders(sprite).map(|it| Animation::of(&it)).collect();
        let is_in_order = (0..).zip(&tiles).all(|(id, tile)| tile.id() == id);
        (is_in_order && !sheets.is_empty()).then_some(Self { sheets, animations })
    }

    pub(super) fn count(&self) -> u32 {
        self.sheets
            .iter()
            .map(FrameSheet::count)
            .fold(0, u32::saturating_add)
    }

    /// The id of a sheet's first frame.
    pub(super) fn start_of(&self, sheet: usize) -> u32 {
        self.sheets[..sheet].iter().map(FrameSheet::count).sum()
    }

    pub(super) fn sheet_with(&self, id: u32) -> Option<usize> {
        let mut end = 0;
        self.sheets.iter().position(|sheet| {
            end += sheet.count();
            id < end
        })
    }

    /// Adds other art, and gives each of its animations the name of the state that it seems to be.
    pub(super) fn add(&mut self, other: Self, cast: Cast) {
        let names = |art: &Self| Vec::from_iter(art.animations.iter().map(|it| it.name.clone()));
        let (names, start) = (cast.name_all(&names(&other), &names(self)), self.count());
        for (mut animation, name) in other.animations.into_iter().zip(names) {
            animation.frames.iter_mut().for_each(|(id, _)| *id += start);
            self.animations.push(Animation { name, ..animation });
        }
        self.sheets.extend(other.sheets);
    }

    /// Cuts one sheet anew. Its animations keep their names and their rates, in order.
    pub(super) fn recut(
        &mut self,
        index: usize,
        sheet: FrameSheet,
        pixels: &RgbaImage,
        cast: Cast,
    ) {
        let start = self.start_of(index);
        let (old, count) = (start..start + self.sheets[index].count(), sheet.count());
        let mut fresh = Self::default();
        let animations = match self.sheets.len() {
            1 => by_rows(&sheet, pixels, cast, ""),
            _ => vec![Animation::new(
                String::new(),
                filled_rows(&sheet, pixels).concat(),
            )],
        };
        fresh.add(
            Self {
                sheets: Vec::new(),
                animations,
            },
            cast,
        );
        let is_in = |it: &mut Animation| {
            !it.frames.is_empty() && it.frames.iter().all(|(id, _)| old.contains(id))
        };
        let former = Vec::from_iter(self.animations.extract_if(.., is_in));
        for animation in &mut self.animations {
            animation.frames.retain(|(id, _)| !old.contains(id));
            let later = animation.frames.iter_mut().filter(|(id, _)| *id >= old.end);
            later.for_each(|(id, _)| *id = *id - old.end + start + count);
        }
        for (row, mut animation) in fresh.animations.into_iter().enumerate() {
            let millis = former
                .get(row)
                .map_or(USUAL_MILLIS, |it| it.frames[0].1.max(1));
            animation
                .frames
                .iter_mut()
                .for_each(|it| *it = (it.0 + start, millis));
            let name = former.get(row).map_or(&animation.name, |it| &it.name);
            let is_taken = self.animations.iter().any(|it| it.name == *name);
            animation.name = if is_taken {
                format!("row {}", row + 1)
            } else {
                name.clone()
            };
            self.animations.push(animation);
        }
        self.sheets[index] = sheet;
    }

    /// The edits that make the tileset at `path` hold this. Each animation needs a tile to itself.
    pub(super) fn edits(&self, path: &Path) -> Vec<Edit> {
        let sheets = self.sheets.clone();
        let (mut edits, mut used) = (vec![TilesetEdit::SetFrames { sheets }], BTreeSet::new());
        for Animation { name, tag, frames } in self.animations.iter().cloned() {
            let mut tiles = frames.iter().map(|(id, _)| *id).chain(0..self.count());
            let Some(tile) = tiles.find(|id| used.insert(*id)) else {
                break;
            };
            edits.push(TilesetEdit::SetTileClass { tile, class: name });
            edits.push(TilesetEdit::SetTileAnimation { tile, frames });
            edits.extend(tag.map(|tag| TilesetEdit::SetTileProperty {
                tile: Some(tile),
                property: Property::new(TAG, tag),
            }));
        }
        edits.into_iter().map(|it| Edit::new(path, it)).collect()
    }
}

/// The edit that gives the tileset at `path` a property of its own.
pub(super) fn setting(path: &Path, property: Property) -> Edit {
    Edit::new(
        path,
        TilesetEdit::SetTileProperty {
            tile: None,
            property,
        },
    )
}
