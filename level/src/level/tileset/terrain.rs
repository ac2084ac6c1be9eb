//! Wang sets: which terrain each tile has at its edges and corners.

use std::collections::BTreeMap;

use crate::document::Color;
use crate::document::xml::{Element, Fault};
use crate::edit::WangKind;

/// Tiles that join along terrains: a Wang set, to Tiled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainSet {
    /// Its name.
    pub name: String,
    /// Whether tiles join by corners, by edges or by both.
    pub kind: WangKind,
    /// Its terrains. A tile's marks count these from 1.
    pub terrains: Vec<Terrain>,
    /// Each tile's marks, clockwise from its top edge: edge, corner, edge and so on. 0 is none.
    pub tiles: BTreeMap<u32, [u8; 8]>,
}

/// One kind of ground in a [`TerrainSet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// Its name.
    pub name: String,
    /// The colour that stands for it in an editor.
    pub color: Color,
    /// The tile that stands for it in an editor.
    pub tile: Option<u32>,
}

/// How a tileset's tiles may be flipped and turned, to stand in for those that a terrain lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transformations {
    /// Left to right.
    pub flip_x: bool,
    /// Top to bottom.
    pub flip_y: bool,
    /// By quarter turns.
    pub rotate: bool,
    /// Only where no tile fits as it was drawn.
    pub prefer_untransformed: bool,
}

impl Transformations {
    pub(super) fn read(element: &Element) -> Result<Self, Fault> {
        let flag = |name| Ok::<_, Fault>(element.attributes().flag(name)?.unwrap_or(false));
        Ok(Self {
            flip_x: flag("hflip")?,
            flip_y: flag("vflip")?,
            rotate: flag("rotate")?,
            prefer_untransformed: flag("preferuntransformed")?,
        })
    }
}

impl TerrainSet {
    pub(super) fn read(set: &Element) -> Result<Self, Fault> {
        let name = |element: &Element| element.attributes().text("name").unwrap_or_default();
        let terrain = |color: &Element| {
            let given = color.attributes().color("color")?;
            Ok::<_, Fault>(Terrain {
                name: name(color),
                color: given.unwrap_or(Color::rgb(u8::MAX, 0, 0)),
                // Tiled writes -1 for none.
                tile: color.get("tile").and_then(|id| id.trim().parse().ok()),
            })
        };
        let mut tiles = BTreeMap::new();
        for tile in set.children_named("wangtile") {
            let attributes = tile.attributes();
            if let Some(marks) = attributes.parse("wangid", marks)?.flatten() {
                tiles.insert(attributes.required_whole("tileid", 0..=u32::MAX)?, marks);
            }
        }
        let terrains = set.children_named("wangcolor").map(terrain);
        Ok(Self {
            name: name(set),
            kind: (set.get("type").and_then(|kind| kind.parse().ok())).unwrap_or(WangKind::Mixed),
            terrains: terrains.collect::<Result<_, _>>()?,
            tiles,
        })
    }
}

/// Before Tiled 1.5 the marks were one hexadecimal number, for colours that are not read.
fn marks(text: &str) -> Result<Option<[u8; 8]>, String> {
    let marks: Option<Vec<u8>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    let marks = marks.and_then(|marks| marks.try_into().ok());
    let marks = marks.ok_or_else(|| "expected eight numbers".into());
    text.contains(',').then_some(marks).transpose()
}
