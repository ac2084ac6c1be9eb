//! Tilesets, interpreted: where each tile's picture is, how it collides, moves and joins.

mod interpret;
mod numbering;
mod terrain;
mod tile;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use terrain::{Terrain, TerrainSet, Transformations};
pub use tile::{Frame, Picture, Tile, TileShape};

use super::library::Library;
use super::{Image, Point};
use crate::document::{Cut, Numbering, Properties, TilesetFile};
use crate::files::{self, Files};
use crate::{Error, Problem};
use tile::TileData;

/// A tileset and where a map's numbers for its tiles start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TilesetSlot {
    /// The gid of its tile 0.
    pub first_gid: u32,
    /// The tileset, or a placeholder for it.
    pub tileset: Tileset,
}

/// One image cut into a grid, or a collection of images. Clones share everything.
#[derive(Clone, Debug)]
pub struct Tileset(Arc<Inner>);

#[derive(Clone, Debug, Default)]
struct Inner {
    file: Option<TilesetFile>,
    path: Option<PathBuf>,
    name: String,
    class: String,
    properties: Properties,
    cut: Cut,
    offset: Point,
    /// Where a tile object's position is within its box, from 0 to 1 on each axis.
    anchor: Point,
    fits_grid: bool,
    keeps_aspect: bool,
    sheet: Option<Sheet>,
    /// The tiles that the file says something about.
    tiles: BTreeMap<u32, TileData>,
    terrains: Vec<TerrainSet>,
    transformations: Transformations,
    /// The templates of its tiles' shapes.
    templates: Vec<PathBuf>,
    problems: Vec<Problem>,
}

#[derive(Clone, Debug)]
struct Sheet {
    image: Image,
    numbering: Numbering,
}

impl Tileset {
    /// Reads the `.tsx` at `path`.
    pub fn load(files: &Arc<dyn Files>, path: &Path) -> Result<Self, Error> {
        let (mut library, path) = (Library::new(files.clone()), files::normalize(path));
        let tileset = library.external_tileset(path.clone());
        library
            .tileset_error(&path)
            .cloned()
            .map_or(Ok(tileset), Err)
    }

    pub(super) fn placeholder(path: Option<PathBuf>) -> Self {
        let stem = path
            .as_deref()
            .and_then(Path::file_stem)
            .unwrap_or_default();
        Self(Arc::new(Inner {
            name: stem.to_string_lossy().into_owned(),
            anchor: [0.0, 1.0],
            path,
            ..Inner::default()
        }))
    }

    pub(super) fn with_problem(mut self, problem: Option<Problem>) -> Self {
        Arc::make_mut(&mut self.0).problems.extend(problem);
        self
    }

    pub(super) fn is_from(&self, file: &TilesetFile) -> bool {
        self.0.file.as_ref().is_some_and(|own| own.is_same(file))
    }

    /// Whether both are clones of one value.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether this is a placeholder for a file that cannot be read. It has every tile, all blank.
    pub fn is_missing(&self) -> bool {
        self.0.file.is_none()
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its class.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// Its own properties, which its tiles do not inherit.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// Its `.tsx`, unless it is embedded.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The size of a tile; in a collection, of the largest.
    pub fn tile_size(&self) -> [u32; 2] {
        self.0.cut.tile_size
    }

    /// The pixels between its image's top and left edges and the first tile.
    pub fn margin(&self) -> u32 {
        self.0.cut.margin
    }

    /// The pixels between two tiles.
    pub fn spacing(&self) -> u32 {
        self.0.cut.spacing
    }

    /// How many ids there are to a row of its image, even if that was resized; 0 in a collection.
    pub fn columns(&self) -> u32 {
        self.numbering().map_or(0, |numbering| numbering.columns)
    }

    /// How many columns its image has gained, whose tiles have no ids.
    pub fn new_columns(&self) -> u32 {
        (self.numbering()).map_or(0, |it| it.grid[0].saturating_sub(it.columns))
    }

    fn numbering(&self) -> Option<Numbering> {
        self.0.sheet.as_ref().map(|sheet| sheet.numbering)
    }

    /// How far its tiles are drawn from where they are placed.
    pub fn offset(&self) -> Point {
        self.0.offset
    }

    /// The image that is cut into tiles, unless this is a collection.
    pub fn image(&self) -> Option<&Image> {
        self.0.sheet.as_ref().map(|sheet| &sheet.image)
    }

    /// The ids of its tiles, rising. A collection's may have gaps.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = u32> {
        let count = self.numbering().map_or(0, Numbering::count);
        (0..count).chain(self.0.tiles.range(count..).map(|(id, _)| *id))
    }

    /// The tile with this id.
    pub fn tile(&self, id: u32) -> Option<Tile> {
        let in_sheet =
            |sheet: &Sheet| sheet.numbering.place(id).is_some() || sheet.image.is_missing();
        let exists = self.is_missing()
            || self.0.sheet.as_ref().is_some_and(in_sheet)
            || self.0.tiles.contains_key(&id);
        exists.then(|| Tile::new(self.clone(), id))
    }

    /// Its Wang sets, in the file's order.
    pub fn terrains(&self) -> &[TerrainSet] {
        &self.0.terrains
    }

    /// How its terrains may flip and turn its tiles.
    pub fn transformations(&self) -> Transformations {
        self.0.transformations
    }

    pub(super) fn anchor(&self) -> Point {
        self.0.anchor
    }

    pub(super) fn fits_grid(&self) -> bool {
        self.0.fits_grid
    }

    pub(super) fn keeps_aspect(&self) -> bool {
        self.0.keeps_aspect
    }

    /// The tiles that have more than a place in the sheet.
    pub fn described_tiles(&self) -> impl Iterator<Item = Tile> {
        self.0.tiles.keys().map(|id| Tile::new(self.clone(), *id))
    }

    pub(super) fn images(&self) -> impl Iterator<Item = &Image> {
        let own = self
            .0
            .tiles
            .values()
            .filter_map(|tile| tile.picture.as_ref());
        self.image().into_iter().chain(own.map(|(image, _)| image))
    }

    /// The file that its paths are relative to.
    pub(super) fn home(&self) -> Option<&Path> {
        self.0.file.as_ref().map(TilesetFile::path)
    }

    pub(super) fn templates(&self) -> &[PathBuf] {
        &self.0.templates
    }

    pub(super) fn problems(&self) -> &[Problem] {
        &self.0.problems
    }
}
