//! The tilesets of an imported game: LDtk's own, and one for the values of each int grid.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage, imageops};

use super::project::{LayerDefinition, TilesetDefinition};
use crate::document::limits::exceeded;
use crate::document::xml::{Fault, Writer};
use crate::document::{Color, Cut, reference};
use crate::files::stem_of;
use crate::import::draft::{ART, Draft};
use crate::level::{Image, MAX_IMAGE_PIXELS};
use crate::{Error, aseprite};

/// The values of an int grid lie in rows of this many in their tileset's image.
const VALUES_IN_A_ROW: u32 = 8;
const UNKNOWN_COLOR: Color = Color::rgb(0x80, 0x80, 0x80);

/// A tileset that has been written.
pub(super) struct Written {
    pub path: PathBuf,
    pub count: u32,
}

/// One of LDtk's tilesets.
pub(super) struct Atlas {
    pub written: Written,
    cut: Cut,
    grid: [u32; 2],
}

impl Atlas {
    /// Copies the image at `file`, and writes a tileset for it.
    pub fn add(
        definition: &TilesetDefinition,
        file: &Path,
        draft: &mut Draft,
    ) -> Result<Self, Error> {
        let side = u32::from(definition.tile_grid_size.max(1));
        let [margin, spacing] = [definition.padding, definition.spacing].map(u32::from);
        let image = Image::load(&draft.source, file);
        let own_size = match image.is_missing() {
            true => [definition.px_wid, definition.px_hei].map(u32::from),
            false => image.size(),
        };
        // LDtk counts a tile that the image's edge cuts short, so the image grows to hold it.
        let grid =
            own_size.map(|length| length.saturating_sub(2 * margin).div_ceil(side + spacing));
        let size = [0, 1].map(|axis| {
            own_size[axis].max((margin + grid[axis] * (side + spacing)).saturating_sub(spacing))
        });
        let needs_redrawing = size != own_size || aseprite::is_named(file);
        let copy = match image.decoded().filter(|_| needs_redrawing) {
            Some(pixels) => {
                let mut grown = canvas(size).map_err(|cause| Error::new(file, cause))?;
                imageops::replace(&mut grown, &*pixels, 0, 0);
                draft.add_picture(&stem_of(file), &grown)?
            }
            None => draft.copy_image(file),
        };
        let cut = Cut {
            tile_size: [side; 2],
            margin,
            spacing,
        };
        let path = draft.reserve(ART, &definition.identifier, "tsx");
        let (atlas_grid, ldtk_columns) = (cut.grid(size), grid[0].max(1));
        let id = |own: u32| {
            (own / ldtk_columns)
                .saturating_mul(atlas_grid[0])
                .saturating_add(own % ldtk_columns)
        };
        let write = || {
            let mut xml = start(&definition.identifier, cut, &reference(&path, &copy), size)?;
            for (tile, properties) in tile_properties(definition) {
                xml.open("tile").set("id", id(tile)).open("properties");
                for (name, data) in properties {
                    xml.open("property").set_text("name", name)?;
                    match data {
                        Some(data) => xml.set_text("value", data)?.close(),
                        None => xml.set("type", "bool").set("value", true).close(),
                    };
                }
                xml.close().close();
            }
            Ok(xml)
        };
        Ok(Self {
            written: finish(
                write(),
                &path,
                atlas_grid[0].saturating_mul(atlas_grid[1]),
                draft,
            )?,
            cut,
            grid: atlas_grid,
        })
    }

    pub fn side(&self) -> u32 {
        self.cut.tile_size[0]
    }

    /// The id of the tile whose top left is at `source` in the image, if one is.
    pub fn id_at(&self, source: [u32; 2]) -> Option<u32> {
        let step = self.side() + self.cut.spacing;
        let [column, row] = [0, 1].map(|axis| {
            let along = source[axis].checked_sub(self.cut.margin)?;
            (along % step == 0 && along / step < self.grid[axis]).then_some(along / step)
        });
        row?.checked_mul(self.grid[0])?.checked_add(column?)
    }
}

/// Each tile's tags, which are flags, and its custom data, which is text.
fn tile_properties(definition: &TilesetDefinition) -> BTreeMap<u32, Vec<(&str, Option<&str>)>> {
    let mut tiles = BTreeMap::<_, Vec<_>>::new();
    for tag in &definition.enum_tags {
        for id in &tag.tile_ids {
            tiles
                .entry(*id)
                .or_default()
                .push((&*tag.enum_value_id, None));
        }
    }
    for custom in &definition.custom_data {
        tiles
            .entry(custom.tile_id)
            .or_default()
            .push(("data", Some(&*custom.data)));
    }
    tiles
}

/// The values of an int grid as tiles, each of its colour and with its name for a class.
pub(super) struct Palette {
    pub written: Written,
    /// The id of each value's tile.
    pub ids: BTreeMap<u32, u32>,
}

impl Palette {
    /// `used` are the values that cells have, which the definition may lack.
    pub fn add(
        definition: &LayerDefinition,
        used: impl Iterator<Item = u32>,
        side: u32,
        draft: &mut Draft,
    ) -> Result<Self, Error> {
        let mut values = BTreeMap::new();
        values.extend(used.map(|value| (value, None)));
        let defined = (1..).zip(&definition.int_grid_values);
        values.extend(defined.map(|(place, own)| (own.value.unwrap_or(place), Some(own))));
        let (name, count) = (
            format!("{} values", definition.identifier),
            values.len() as u32,
        );
        let path = draft.reserve(ART, &name, "tsx");
        let grid = [VALUES_IN_A_ROW.min(count), count.div_ceil(VALUES_IN_A_ROW)];
        let size = grid.map(|tiles| tiles.max(1).saturating_mul(side));
        let mut pixels = canvas(size).map_err(|cause| Error::new(&path, cause))?;
        for (id, own) in (0..).zip(values.values()) {
            let color = own.and_then(|own| own.color.as_ref()?.parse().ok());
            let tile =
                RgbaImage::from_pixel(side, side, Rgba(color.unwrap_or(UNKNOWN_COLOR).to_rgba()));
            let [x, y] =
                [id % VALUES_IN_A_ROW, id / VALUES_IN_A_ROW].map(|it| i64::from(it * side));
            imageops::replace(&mut pixels, &tile, x, y);
        }
        let image = reference(&path, &draft.add_picture(&name, &pixels)?);
        let write = || {
            let cut = Cut {
                tile_size: [side; 2],
                ..Cut::default()
            };
            let mut xml = start(&name, cut, &image, size)?;
            for (id, (value, own)) in values.iter().enumerate() {
                let class = own.and_then(|own| own.identifier.clone());
                let class = class.unwrap_or_else(|| format!("value {value}"));
                xml.open("tile")
                    .set("id", id)
                    .set_text("type", &class)?
                    .close();
            }
            Ok(xml)
        };
        Ok(Self {
            written: finish(write(), &path, grid[0] * grid[1], draft)?,
            ids: values.into_keys().zip(0..).collect(),
        })
    }
}

/// A transparent picture, unless it would be past the limit for images.
pub(super) fn canvas([width, height]: [u32; 2]) -> Result<RgbaImage, String> {
    match u64::from(width) * u64::from(height) {
        ..=MAX_IMAGE_PIXELS => Ok(RgbaImage::new(width.max(1), height.max(1))),
        _ => Err(exceeded(
            "the number of pixels in an image",
            MAX_IMAGE_PIXELS,
        )),
    }
}

/// Opens a tileset that is cut from one image.
fn start(name: &str, cut: Cut, image: &str, size: [u32; 2]) -> Result<Writer, Fault> {
    let ([columns, rows], mut xml) = (cut.grid(size), Writer::new());
    xml.open("tileset")
        .set("version", "1.10")
        .set_text("name", name)?;
    xml.set("tilewidth", cut.tile_size[0])
        .set("tileheight", cut.tile_size[1]);
    xml.set("spacing", cut.spacing).set("margin", cut.margin);
    xml.set("tilecount", columns.saturating_mul(rows))
        .set("columns", columns);
    xml.open("image").set_text("source", image)?;
    xml.set("width", size[0]).set("height", size[1]).close();
    Ok(xml)
}

/// Closes a tileset, and adds it to the game.
pub(super) fn finish(
    xml: Result<Writer, Fault>,
    path: &Path,
    count: u32,
    draft: &mut Draft,
) -> Result<Written, Error> {
    let mut xml = xml.map_err(|fault| Error::new(path, fault.cause))?;
    xml.close();
    draft.add(path, xml.finish());
    Ok(Written {
        path: path.to_owned(),
        count,
    })
}
