//! Builds a [`Tileset`] from its file.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Frame, Inner, Sheet, TerrainSet, TileData, TileShape, Tileset, Transformations};
use crate::class_defaults::Bearer;
use crate::document::xml::{Element, Fault};
use crate::document::{self, ImageRef, Object, Shape, TilesetFile};
use crate::level::library::Library;
use crate::level::object::Inherited;
use crate::level::{Bounds, Image, Outline, Point, geometry, roles};
use crate::{Error, Problem};

/// The most tiles that are cut from one image.
const MAX_TILES: u32 = 1 << 24;

impl Tileset {
    /// `path` is that of an external tileset.
    pub(in crate::level) fn interpret(
        file: &TilesetFile,
        path: Option<PathBuf>,
        library: &mut Library,
    ) -> Self {
        let reader = Interpreter {
            file,
            library,
            templates: Vec::new(),
            problems: Vec::new(),
        };
        match reader.tileset() {
            Ok(inner) => Self(Arc::new(Inner { path, ..inner })),
            Err(Fault { cause, .. }) => {
                let cause = format!("the tileset \"{}\" cannot be used: {cause}", file.name());
                let problem = Problem::gap(Error::new(file.path(), cause).to_string());
                Self::placeholder(path).with_problem(Some(problem))
            }
        }
    }
}

struct Interpreter<'a> {
    file: &'a TilesetFile,
    library: &'a mut Library,
    templates: Vec<PathBuf>,
    problems: Vec<Problem>,
}

impl Interpreter<'_> {
    fn tileset(mut self) -> Result<Inner, Fault> {
        let (file, element) = (self.file, self.file.element());
        let attributes = element.attributes();
        let says = |name, word| element.get(name).is_some_and(|own| own == word);
        let offset = element.child("tileoffset");
        let sets = element.children_named("wangsets");
        let sets = sets.flat_map(|sets| sets.children_named("wangset"));
        Ok(Inner {
            file: Some(file.clone()),
            path: None,
            name: file.name(),
            class: attributes.class().unwrap_or_default(),
            properties: file.properties(),
            cut: file.cut(),
            offset: offset.map_or(Ok([0.0; 2]), |it| it.attributes().pair(["x", "y"], 0.0))?,
            anchor: (attributes.parse("objectalignment", anchor)?).unwrap_or(BOTTOM_LEFT),
            fits_grid: says("tilerendersize", "grid"),
            keeps_aspect: says("fillmode", "preserve-aspect-fit"),
            sheet: self.sheet()?,
            tiles: (file.tiles().map(|tile| Ok((tile.id, self.tile(tile)?))))
                .collect::<Result<_, Fault>>()?,
            terrains: sets.map(TerrainSet::read).collect::<Result<_, _>>()?,
            transformations: (element.child("transformations"))
                .map_or(Ok(Transformations::default()), Transformations::read)?,
            templates: self.templates,
            problems: self.problems,
        })
    }

    /// The image that `owner` names, and its real size or else the one that the file remembers.
    fn image(&mut self, owner: &Element) -> Result<Option<(Image, [u32; 2])>, Fault> {
        let Some(named) = ImageRef::read(owner)? else {
            self.problems.extend(owner.child("image").map(|_| {
                Problem::warning(format!(
                    "The tileset \"{}\" has an image with no file, which is kept but not drawn",
                    self.file.name(),
                ))
            }));
            return Ok(None);
        };
        let image = self.library.image(self.file.path(), &named);
        let size = match image.is_missing() {
            true => named.size.unwrap_or_default(),
            false => image.size(),
        };
        Ok(Some((image, size)))
    }

    fn sheet(&mut self) -> Result<Option<Sheet>, Fault> {
        let Some((image, size)) = self.image(self.file.element())? else {
            return Ok(None);
        };
        let numbering = self.file.numbering(size);
        if self.file.cut().tile_size.contains(&0) {
            Err("its tiles have no width or no height".into())
        } else if numbering.count() > MAX_TILES {
            Err(format!("it is over the limit of {MAX_TILES} tiles").into())
        } else {
            Ok(Some(Sheet { image, numbering }))
        }
    }

    fn tile(&mut self, tile: &document::TileData) -> Result<TileData, Fault> {
        let frame = |frame: &Element| {
            let attributes = frame.attributes();
            Ok::<_, Fault>(Frame {
                tile: attributes.required_whole("tileid", 0..=u32::MAX)?,
                millis: attributes.id("duration")?.unwrap_or(0),
            })
        };
        let frames = tile.element.children_named("animation");
        let frames = frames.flat_map(|animation| animation.children_named("frame"));
        let class = tile.class.clone().unwrap_or_default();
        let mut data = TileData {
            properties: (self.library.class_defaults).under(&tile.properties, &class, Bearer::Tile),
            own_properties: tile.properties.clone(),
            class,
            shapes: (tile.shapes.iter().enumerate())
                .filter_map(|(index, shape)| self.shape(index, shape))
                .collect(),
            frames: frames.map(frame).collect::<Result<_, _>>()?,
            probability: (tile.element.attributes().measure("probability")?).filter(|p| *p >= 0.0),
            picture: self.picture(&tile.element)?,
        };
        if data.shapes.is_empty() {
            data.shapes
                .extend(slope(&data, self.file.cut().tile_size, tile.shapes.len()));
        }
        Ok(data)
    }

    /// A collection's tile is a part of an image of its own, or all of it.
    fn picture(&mut self, tile: &Element) -> Result<Option<(Image, [u32; 4])>, Fault> {
        let Some((image, [width, height])) = self.image(tile)? else {
            return Ok(None);
        };
        let attributes = tile.attributes();
        let [left, top] = [attributes.id("x")?, attributes.id("y")?].map(|it| it.unwrap_or(0));
        let size = attributes.id("width")?.zip(attributes.id("height")?);
        // The remembered size of a whole image may be out of date.
        let remembered = ImageRef::read(tile)?.and_then(|named| named.size);
        let part = size.filter(|size| [left, top] != [0; 2] || Some((*size).into()) != remembered);
        let (width, height) = part.unwrap_or((width, height));
        Ok(Some((image, [left, top, width, height])))
    }

    fn shape(&mut self, index: usize, object: &Object) -> Option<TileShape> {
        let home = self.file.path();
        let path = (object.template.iter()).map(|name| self.library.resolve(home, name));
        self.templates.extend(path);
        let template = object
            .template
            .as_ref()
            .map(|name| self.library.template(home, name));
        self.problems.extend(
            template
                .as_ref()
                .and_then(|template| template.problem("template")),
        );
        let template = template.and_then(|template| template.value);
        if let Some(template) = template
            .as_ref()
            .filter(|template| template.tileset().is_some())
        {
            let cause = "a tile's collision shape names this template, which names a tileset; \
                         that would be a template cycle";
            self.problems
                .push(Problem::gap(Error::new(template.path(), cause).to_string()));
            return None;
        }
        let object = Inherited::new(object, template.as_ref());
        let [width, height] = object.size().map(Option::unwrap_or_default);
        let shape = object.shape();
        let outline = Outline::of_shape(&shape, Bounds::between([0.0; 2], [width, height]))
            .mapped(geometry::placed(object.position(), object.rotation()))
            .simplified();
        let collides = !matches!(shape, Shape::Text(_)) && !matches!(outline, Outline::Point(_));
        let properties = object.with_defaults(None, &self.library.class_defaults);
        collides.then(|| TileShape {
            one_way: roles::marks_one_way(object.class(), &properties),
            outline,
            index,
            position: Some(object.position()),
        })
    }
}

/// The shape of a tile whose properties give its height at each side.
fn slope(tile: &TileData, size: [u32; 2], index: usize) -> Option<TileShape> {
    let [width, height] = size.map(f64::from);
    let [left, right] = roles::slope_rises(&tile.properties, height)?;
    let mut points = vec![
        [0.0, height],
        [0.0, height - left],
        [width, height - right],
        [width, height],
    ];
    points.dedup();
    Some(TileShape {
        outline: Outline::Polygon(points).simplified(),
        one_way: false,
        index,
        position: None,
    })
}

const BOTTOM_LEFT: Point = [0.0, 1.0];

fn anchor(alignment: &str) -> Result<Point, String> {
    Ok(match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "" | "unspecified" | "bottomleft" => BOTTOM_LEFT,
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => return Err("expected a side or a corner, such as bottomleft".into()),
    })
}
