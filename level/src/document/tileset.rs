//! Tilesets, in their own files or embedded in a map.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::xml::{Element, Envelope, Fault};
use super::{Cut, Gid, ImageRef, Numbering, Object, Properties, paths};
use crate::Error;
use crate::files::{Files, normalize, resolve};

/// A tileset as a map or a template uses it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TilesetRef {
    /// The gid of its tile 0.
    pub first_gid: u32,
    /// Where its tiles are described.
    pub source: TilesetSource,
    pub(crate) element: Element,
}

/// Where a tileset is described.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TilesetSource {
    /// In the file at this path, as written.
    External(String),
    /// In the map itself.
    Embedded(TilesetFile),
}

impl TilesetRef {
    /// Whether this is `other` or an unchanged copy of it.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.element.is_same(&other.element)
    }

    pub(crate) fn embedded(&self) -> Option<&TilesetFile> {
        match &self.source {
            TilesetSource::Embedded(tileset) => Some(tileset),
            TilesetSource::External(_) => None,
        }
    }

    /// Reads a `<tileset>` within the file at `path`.
    pub(crate) fn read(element: Element, path: &Path) -> Result<Self, Fault> {
        let first_gid = element
            .attributes()
            .required_whole("firstgid", 0..=Gid::MAX_NUMBER)?;
        let source = match element.get("source") {
            Some(source) => TilesetSource::External(source.into()),
            None => TilesetSource::Embedded(TilesetFile::read(
                path,
                Envelope::default(),
                element.clone(),
            )?),
        };
        Ok(Self {
            first_gid,
            source,
            element,
        })
    }
}

/// What is the same in two `<tileset>` elements that give the same ids to the same pictures.
#[derive(PartialEq, Eq)]
pub(crate) struct TilesetIdentity {
    file: Option<PathBuf>,
    images: Vec<(Option<PathBuf>, [Option<String>; 9])>,
}

impl TilesetIdentity {
    /// The identity of a `<tileset>` within the file at `referrer`.
    pub fn of(tileset: &Element, files: &dyn Files, referrer: &Path) -> Self {
        let file = |element: &Element| {
            let path = resolve(files, referrer, &element.get("source")?);
            Some(paths::absolute(&path))
        };
        let part = |owner: &Element| {
            let image = file(owner.child("image")?);
            let names = [
                "id",
                "x",
                "y",
                "name",
                "tilewidth",
                "tileheight",
                "margin",
                "spacing",
                "columns",
            ];
            Some((image, names.map(|name| owner.get(name).map(String::from))))
        };
        let owners = std::iter::once(tileset).chain(tileset.children_named("tile"));
        Self {
            file: file(tileset),
            images: owners.filter_map(part).collect(),
        }
    }
}

/// The lossless text of a tileset: a `.tsx` file, or the part of a map that embeds one.
#[derive(Clone, Debug)]
pub struct TilesetFile(Arc<TilesetFileData>);

#[derive(Debug)]
struct TilesetFileData {
    path: PathBuf,
    envelope: Envelope,
    element: Element,
    image: Option<ImageRef>,
    cut: Cut,
    columns: u32,
    properties: Properties,
    tiles: Vec<TileData>,
}

/// What a tileset says about one of its tiles.
#[derive(Clone, Debug)]
pub(crate) struct TileData {
    /// Its id within the tileset.
    pub id: u32,
    /// Its class, whether written as `type` or as `class`.
    pub class: Option<String>,
    /// Its properties.
    pub properties: Properties,
    /// Its collision shapes, from its top left. They belong to no map, so their keys mean nothing.
    pub shapes: Vec<Object>,
    /// Its element, which has its art.
    pub element: Element,
}

impl TileData {
    fn read(element: &Element) -> Result<Self, Fault> {
        let attributes = element.attributes();
        let groups = element.children_named("objectgroup");
        let shapes = groups.flat_map(|group| group.children_named("object"));
        let shapes = shapes.map(|shape| Object::read(shape.clone(), &mut Vec::new()));
        Ok(Self {
            id: attributes.required_whole("id", 0..=Gid::MAX_NUMBER)?,
            class: attributes.class(),
            properties: Properties::read(element, &mut Vec::new())?,
            shapes: shapes.collect::<Result<_, _>>()?,
            element: element.clone(),
        })
    }
}

impl TilesetFile {
    /// Reads the bytes of the `.tsx` file at `path`.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let (envelope, element) = super::source::read(bytes.into(), path, "tileset")?;
        Self::read(path, envelope, element).map_err(|fault| fault.in_file(path))
    }

    /// Reads a `.tsx` file.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        Self::parse(&files.read(path)?, path)
    }

    pub(crate) fn read(path: &Path, envelope: Envelope, element: Element) -> Result<Self, Fault> {
        let attributes = element.attributes();
        let number = |name| attributes.id(name).map(Option::unwrap_or_default);
        number("tilecount")?;
        Ok(Self(Arc::new(TilesetFileData {
            path: normalize(path),
            envelope,
            cut: Cut {
                tile_size: [number("tilewidth")?, number("tileheight")?],
                margin: number("margin")?,
                spacing: number("spacing")?,
            },
            columns: number("columns")?,
            image: ImageRef::read(&element)?,
            properties: Properties::read(&element, &mut Vec::new())?,
            tiles: element
                .children_named("tile")
                .map(TileData::read)
                .collect::<Result<_, _>>()?,
            element,
        })))
    }

    /// The bytes of the file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.envelope.to_bytes(&self.0.element)
    }

    /// The file that holds it, which for an embedded tileset is the map.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Whether this is `other` or an unchanged copy of it.
    pub fn is_same(&self, other: &Self) -> bool {
        self.0.element.is_same(&other.0.element) && self.0.path == other.0.path
    }

    /// Its name.
    pub fn name(&self) -> String {
        self.attribute("name").unwrap_or_default()
    }

    /// Any attribute of the `<tileset>` element.
    pub fn attribute(&self, name: &str) -> Option<String> {
        self.0.element.get(name).map(String::from)
    }

    /// The image that its tiles are cut from. A collection of images has none.
    pub fn image(&self) -> Option<ImageRef> {
        self.0.image.clone()
    }

    /// How tiles lie in its image.
    pub(crate) fn cut(&self) -> Cut {
        self.0.cut
    }

    /// Which tile each id means, now that its image has this size.
    pub(crate) fn numbering(&self, image_size: [u32; 2]) -> Numbering {
        let grid = self.0.cut.grid(image_size);
        let remembered = self.0.image.as_ref().and_then(|image| image.size);
        let records = [
            self.0.columns,
            self.0.cut.grid(remembered.unwrap_or_default())[0],
        ];
        // A file that was written by hand may have only one of the two right.
        let outdated = records
            .into_iter()
            .find(|it| *it != 0 && !records.contains(&grid[0]));
        Numbering {
            columns: outdated.unwrap_or(grid[0]),
            grid,
        }
    }

    /// The tileset's own properties.
    pub(crate) fn properties(&self) -> Properties {
        self.0.properties.clone()
    }

    /// The tiles that it says something about, in file order.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = &TileData> {
        self.0.tiles.iter()
    }

    /// Every path that it names, as written.
    pub fn references(&self) -> Vec<String> {
        let mut found = Vec::new();
        paths::collect(&self.0.element, &mut found);
        found
    }

    /// A copy for `path`, in which each of its [`references`](Self::references) is what `new`
    /// makes of it, if anything.
    pub fn copied_to(
        &self,
        path: &Path,
        new: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let copy = self.changed(path, |element| paths::rewrite(element, &new));
        copy.map_err(|fault| fault.in_file(self.path()))
    }

    pub(crate) fn element(&self) -> &Element {
        &self.0.element
    }

    /// The tileset after `change` to its element, in the file at `path`.
    pub(crate) fn changed(
        &self,
        path: &Path,
        change: impl FnOnce(&mut Element) -> Result<(), Fault>,
    ) -> Result<Self, Fault> {
        let mut element = self.0.element.clone();
        change(&mut element)?;
        Self::read(path, self.0.envelope.clone(), element)
    }
}
