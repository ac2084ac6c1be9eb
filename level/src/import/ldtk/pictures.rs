//! The pictures of entities and of backgrounds, cut out of their images into a tileset of their own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::tilesets::{self, Written, canvas};
use crate::Error;
use crate::document::limits::exceeded;
use crate::document::reference;
use crate::document::xml::{Fault, Writer};
use crate::import::draft::{ART, Draft};
use crate::level::{Image, MAX_IMAGE_PIXELS};

/// The most pixels in all the pictures that one import makes.
const MAX_PIXELS: u64 = 4 * MAX_IMAGE_PIXELS;
/// Ids that a map sets aside for the pictures, whose number is known only after the last map.
const MAX_PICTURES: u32 = 1 << 16;

/// A part of an image, as it fills a box.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cutout {
    pub image: PathBuf,
    pub rect: [u32; 4],
    pub fit: Fit,
}

/// How a picture fills a box of another shape. Each but the first has the box's size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Stretched,
    Repeated([u32; 2]),
    /// At this size, with its top left here.
    Placed([u32; 2], [u32; 2], [i64; 2]),
}

impl Fit {
    /// What an entity's `tileRenderMode` makes of a picture in a box of `size`.
    pub fn of(mode: &str, own: [u32; 2], size: [u32; 2], pivot: [f64; 2]) -> Self {
        let [across, down] = [0, 1].map(|axis| f64::from(size[axis]) / f64::from(own[axis].max(1)));
        let scale = match mode {
            _ if own == size => return Self::Stretched,
            "Repeat" => return Self::Repeated(size),
            "FitInside" if across != down => across.min(down),
            "Cover" if across != down => across.max(down),
            "Crop" | "FullSizeCropped" | "FullSizeUncropped" => 1.0,
            _ => return Self::Stretched,
        };
        let scaled = own.map(|side| (f64::from(side) * scale).round().max(1.0) as u32);
        let spare = |axis: usize| f64::from(size[axis]) - f64::from(scaled[axis]);
        let corner = [0, 1].map(|axis| (spare(axis) * pivot[axis].clamp(0.0, 1.0)).round() as i64);
        Self::Placed(size, scaled, corner)
    }

    fn sizes(self) -> Vec<[u32; 2]> {
        match self {
            Self::Stretched => Vec::new(),
            Self::Repeated(size) => vec![size],
            Self::Placed(size, scaled, _) => vec![size, scaled],
        }
    }

    fn apply(self, picture: RgbaImage) -> Result<RgbaImage, String> {
        let Some(size) = self.sizes().first().copied() else {
            return Ok(picture);
        };
        let mut filled = canvas(size)?;
        match self {
            Self::Placed(_, [width, height], [x, y]) => {
                let scaled = imageops::resize(&picture, width, height, FilterType::Nearest);
                imageops::replace(&mut filled, &scaled, x, y);
            }
            _ => imageops::tile(&mut filled, &picture),
        }
        Ok(filled)
    }
}

#[derive(Default)]
pub(super) struct Pictures {
    path: Option<PathBuf>,
    /// The image that was last cut from. Only one is kept, since backgrounds are large.
    last: Option<Image>,
    ids: BTreeMap<Cutout, Option<u32>>,
    /// The file and the size of each tile.
    tiles: Vec<(PathBuf, [u32; 2])>,
    pixels: u64,
}

impl Pictures {
    /// Their tileset, and the id in it of `cutout`, unless its image cannot be read or lacks that part.
    pub fn tile(
        &mut self,
        cutout: Cutout,
        name: &str,
        draft: &mut Draft,
    ) -> Result<Option<(Written, u32)>, Error> {
        let id = match self.ids.get(&cutout) {
            Some(known) => *known,
            None => {
                let id = self.add(&cutout, name, draft)?;
                *self.ids.entry(cutout).or_insert(id)
            }
        };
        Ok(id.map(|id| {
            let path = self
                .path
                .get_or_insert_with(|| draft.reserve(ART, "pictures", "tsx"));
            (
                Written {
                    path: path.clone(),
                    count: MAX_PICTURES,
                },
                id,
            )
        }))
    }

    fn add(
        &mut self,
        cutout: &Cutout,
        name: &str,
        draft: &mut Draft,
    ) -> Result<Option<u32>, Error> {
        let Cutout {
            image: file,
            rect: [x, y, width, height],
            fit,
        } = cutout;
        let refuse = |cause| Error::new(file, cause);
        self.last.take_if(|last| last.path() != file);
        let image = self
            .last
            .get_or_insert_with(|| Image::load(&draft.source, file));
        let part = image
            .pixels()
            .map(|it| imageops::crop_imm(it, *x, *y, *width, *height).to_image());
        let Some(part) = part.filter(|part| !part.is_empty()) else {
            let outside = || refuse("the picture is outside this image".into());
            let error = image.error().cloned().unwrap_or_else(outside);
            draft.leave_out(format!("The picture of {name}: {error}."));
            return Ok(None);
        };
        for [width, height] in fit.sizes().into_iter().chain([part.dimensions().into()]) {
            self.pixels = self
                .pixels
                .saturating_add(u64::from(width) * u64::from(height));
        }
        if self.pixels > MAX_PIXELS {
            return Err(refuse(exceeded(
                "the number of pixels in entities and backgrounds",
                MAX_PIXELS,
            )));
        } else if self.tiles.len() == MAX_PICTURES as usize {
            return Err(refuse(exceeded("the number of pictures", MAX_PICTURES)));
        }
        let picture = fit.apply(part).map_err(refuse)?;
        (self.tiles).push((
            draft.add_picture(name, &picture)?,
            picture.dimensions().into(),
        ));
        Ok(Some(self.tiles.len() as u32 - 1))
    }

    /// Writes their tileset, if there are any.
    pub fn finish(self, draft: &mut Draft) -> Result<(), Error> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        tilesets::finish(self.xml(path), path, 0, draft).map(drop)
    }

    fn xml(&self, path: &Path) -> Result<Writer, Fault> {
        let largest = |axis: usize| {
            self.tiles
                .iter()
                .map(|(_, size)| size[axis])
                .max()
                .unwrap_or(1)
        };
        let mut xml = Writer::new();
        xml.open("tileset")
            .set("version", "1.10")
            .set("name", "pictures");
        xml.set("tilewidth", largest(0))
            .set("tileheight", largest(1));
        xml.set("tilecount", self.tiles.len()).set("columns", 0);
        for (id, (file, [width, height])) in self.tiles.iter().enumerate() {
            xml.open("tile").set("id", id);
            xml.open("image")
                .set_text("source", &reference(path, file))?;
            xml.set("width", width)
                .set("height", height)
                .close()
                .close();
        }
        Ok(xml)
    }
}
