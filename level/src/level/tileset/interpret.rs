//! Builds a [`Tileset`] from its file.

use std::path::PathBuf;
use std::sync::Arc;

use tiled::ObjectAlignment as Align;

use super::terrain::opaque;
use super::{Frame, Inner, Sheet, TerrainSet, TileData, TileShape, Tileset, reader};
use crate::document::{Object, Shape, TilesetFile, Value};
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
        let parsed = match reader::read(file) {
            Ok(parsed) => parsed,
            Err(cause) => {
                let cause = format!("the tileset \"{}\" cannot be used: {cause}", file.name());
                return Self::placeholder(path)
                    .with_problem(Some(Error::new(file.path(), cause).into()));
            }
        };
        let mut reader = Interpreter {
            file,
            library,
            problems: Vec::new(),
        };
        let image = parsed
            .image
            .as_ref()
            .filter(|image| reader.is_linked(image));
        let mut inner = Inner {
            file: Some(file.clone()),
            path,
            name: parsed.name.clone(),
            class: parsed.user_type.clone(),
            properties: file.properties(),
            tile_size: [parsed.tile_width, parsed.tile_height],
            offset: [parsed.offset_x, parsed.offset_y].map(f64::from),
            anchor: anchor(parsed.object_alignment),
            fits_grid: parsed.tile_render_size == tiled::TileRenderSize::Grid,
            keeps_aspect: parsed.fill_mode == tiled::FillMode::PreserveAspectFit,
            sheet: image.map(|image| reader.sheet(&parsed, image)),
            terrains: parsed.wang_sets.iter().map(TerrainSet::new).collect(),
            ..Inner::default()
        };
        for tile in file.tiles() {
            let mut data = parsed
                .get_tile(tile.id)
                .map(|art| reader.art(&art))
                .unwrap_or_default();
            data.class = tile.class.unwrap_or_default();
            data.properties = tile.properties;
            data.shapes = tile
                .shapes
                .iter()
                .filter_map(|shape| reader.shape(shape))
                .collect();
            if data.shapes.is_empty() {
                data.shapes.extend(slope(&data, inner.tile_size));
            }
            if let Some(fault) = roles::misspelled(&data.properties) {
                let message = format!("Tile {} of \"{}\" {fault}", tile.id, inner.name);
                reader.problems.push(Problem::warning(message));
            }
            inner.tiles.insert(tile.id, data);
        }
        inner.problems = reader.problems;
        Self(Arc::new(inner))
    }
}

struct Interpreter<'a> {
    file: &'a TilesetFile,
    library: &'a mut Library,
    problems: Vec<Problem>,
}

impl Interpreter<'_> {
    /// The image, and its real size or else the one that the file remembers.
    fn image(&mut self, named: &tiled::Image) -> (Image, [u32; 2]) {
        let key = named.transparent_colour.map(opaque);
        let image = self
            .library
            .image(self.file.path(), &named.source.to_string_lossy(), key);
        let size = if image.is_missing() {
            [named.width, named.height].map(|side| side.max(0).unsigned_abs())
        } else {
            image.size()
        };
        (image, size)
    }

    /// Whether an image is a file, rather than data within the tileset. If not, warns.
    fn is_linked(&mut self, named: &tiled::Image) -> bool {
        let is_linked = !named.source.as_os_str().is_empty();
        if !is_linked {
            self.problems.push(Problem::warning(format!(
                "The tileset \"{}\" has an image with no file, which is kept but not drawn",
                self.file.name(),
            )));
        }
        is_linked
    }

    fn sheet(&mut self, parsed: &tiled::Tileset, named: &tiled::Image) -> Sheet {
        let (image, [width, height]) = self.image(named);
        // There is no spacing after the last tile, and Tiled asks for no margin there.
        let fitting = |length: u32, tile: u32| {
            let room = length
                .saturating_add(parsed.spacing)
                .saturating_sub(parsed.margin);
            room / tile.saturating_add(parsed.spacing).max(1)
        };
        let columns = fitting(width, parsed.tile_width);
        let count = columns.saturating_mul(fitting(height, parsed.tile_height));
        let name = &parsed.name;
        if count > MAX_TILES {
            let cause = format!("the tileset \"{name}\" is over the limit of {MAX_TILES} tiles");
            self.problems
                .push(Error::new(self.file.path(), cause).into());
        }
        if !image.is_missing() && parsed.columns != 0 && parsed.columns != columns {
            self.problems.push(Problem::warning(format!(
                "The tileset \"{name}\" was made with {} columns, but {} now has {columns}, so its \
                 tiles have moved",
                parsed.columns,
                image.path().display(),
            )));
        }
        Sheet {
            image,
            margin: parsed.margin,
            spacing: parsed.spacing,
            columns,
            count: count.min(MAX_TILES),
        }
    }

    fn art(&mut self, tile: &tiled::TileData) -> TileData {
        let named = tile.image.as_ref().filter(|named| self.is_linked(named));
        let picture = named.zip(tile.image_rect).map(|(named, part)| {
            let (image, [width, height]) = self.image(named);
            let part = [part.x, part.y, part.width, part.height];
            // The remembered size of a whole image may be out of date.
            if part == [0, 0, named.width, named.height] {
                (image, [0, 0, width, height])
            } else {
                (image, part.map(|number| number.max(0).unsigned_abs()))
            }
        });
        let frame = |frame: &tiled::Frame| Frame {
            tile: frame.tile_id,
            millis: frame.duration,
        };
        TileData {
            picture,
            frames: tile.animation.iter().flatten().map(frame).collect(),
            probability: Some(f64::from(tile.probability)).filter(|p| p.is_finite() && *p >= 0.0),
            ..TileData::default()
        }
    }

    fn shape(&mut self, object: &Object) -> Option<TileShape> {
        let home = self.file.path();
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
                .push(Error::new(template.path(), cause).into());
            return None;
        }
        let object = Inherited::new(object, template.as_ref());
        let [width, height] = object.size().map(Option::unwrap_or_default);
        let shape = object.shape();
        let outline = Outline::of_shape(&shape, Bounds::new(0.0, 0.0, width, height))
            .mapped(geometry::placed(object.position(), object.rotation()))
            .simplified();
        let collides = !matches!(shape, Shape::Text(_)) && !matches!(outline, Outline::Point(_));
        collides.then(|| TileShape {
            one_way: roles::marks_one_way(object.class(), &object.properties()),
            outline,
        })
    }
}

/// The shape of a tile whose properties give its height at each side, up from its bottom.
fn slope(tile: &TileData, size: [u32; 2]) -> Option<TileShape> {
    let [width, height] = size.map(f64::from);
    let top = |name| {
        let rise = tile.properties.get(name).and_then(Value::as_f64)?;
        rise.is_finite().then(|| height - rise.clamp(0.0, height))
    };
    let mut points = vec![
        [0.0, height],
        [0.0, top("LeftTop")?],
        [width, top("RightTop")?],
        [width, height],
    ];
    points.dedup();
    Some(TileShape {
        outline: Outline::Polygon(points).simplified(),
        one_way: false,
    })
}

fn anchor(alignment: Align) -> Point {
    match alignment {
        Align::TopLeft => [0.0, 0.0],
        Align::Top => [0.5, 0.0],
        Align::TopRight => [1.0, 0.0],
        Align::Left => [0.0, 0.5],
        Align::Center => [0.5, 0.5],
        Align::Right => [1.0, 0.5],
        Align::Unspecified | Align::BottomLeft => [0.0, 1.0],
        Align::Bottom => [0.5, 1.0],
        Align::BottomRight => [1.0, 1.0],
    }
}
