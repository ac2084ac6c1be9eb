//! The text of a new map, layer by layer.

use std::path::{Path, PathBuf};

use super::stacking::{Grid, Placed};
use super::tilesets::Written;
use crate::document::limits::{MAX_CELLS, exceeded};
use crate::document::tiles::data::finite_cost;
use crate::document::xml::{Fault, Writer, format_measure};
use crate::document::{Color, Gid, Property, Value, reference};

/// What any layer has.
#[derive(Clone)]
pub(super) struct Attributes {
    pub name: String,
    pub class: &'static str,
    pub is_hidden: bool,
    pub opacity: f64,
    pub offset: [i64; 2],
    pub parallax: [f64; 2],
    pub properties: Vec<Property>,
}

impl Attributes {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            class: "",
            is_hidden: false,
            opacity: 1.0,
            offset: [0; 2],
            parallax: [1.0; 2],
            properties: Vec::new(),
        }
    }
}

pub(super) struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    /// Its top left, or the start of its line.
    pub position: [f64; 2],
    pub opacity: f64,
    pub outline: Outline,
    pub properties: Vec<Property>,
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: [0.0; 2],
            opacity: 1.0,
            outline: Outline::Box([0.0; 2]),
            properties: Vec::new(),
        }
    }
}

pub(super) enum Outline {
    Box([f64; 2]),
    Tile(Gid, [f64; 2]),
    /// With one point, it is that point.
    Line(Vec<[f64; 2]>),
}

impl Outline {
    pub fn size(&self) -> [f64; 2] {
        match self {
            Self::Box(size) | Self::Tile(_, size) => *size,
            Self::Line(_) => [0.0; 2],
        }
    }
}

pub(super) struct Tmx {
    grid: Grid,
    /// They are written first, since they decide which tilesets the map has.
    layers: Writer,
    layer_count: u32,
    tilesets: Vec<(PathBuf, u32)>,
    next_gid: u32,
    pub next_id: u32,
    /// How many more cells the project may have.
    pub cells_left: u64,
}

impl Tmx {
    pub fn new(grid: Grid, next_id: u32, cells_left: u64) -> Self {
        Self {
            grid,
            layers: Writer::within("map"),
            layer_count: 0,
            tilesets: Vec::new(),
            next_gid: 1,
            next_id,
            cells_left,
        }
    }

    pub fn take_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id - 1
    }

    /// The gid of a tileset's first tile. The map gets the tileset if it lacks it.
    pub fn first_gid(&mut self, tileset: &Written) -> Result<u32, Fault> {
        if let Some((_, first)) = self.tilesets.iter().find(|(path, _)| *path == tileset.path) {
            return Ok(*first);
        }
        let first = self.next_gid;
        self.next_gid = first.saturating_add(tileset.count.max(1));
        if self.next_gid > Gid::MAX_NUMBER {
            return Err(exceeded("the number of tiles in its tilesets", Gid::MAX_NUMBER).into());
        }
        self.tilesets.push((tileset.path.clone(), first));
        Ok(first)
    }

    /// Opens a layer, which is left ready for more attributes.
    fn open(&mut self, element: &'static str, own: &Attributes) -> Result<&mut Writer, Fault> {
        self.layer_count += 1;
        let xml = self.layers.open(element).set("id", self.layer_count);
        xml.set_text("name", &own.name)?;
        if !own.class.is_empty() {
            xml.set("class", own.class);
        }
        set_unless(xml, "visible", f64::from(!own.is_hidden), 1.0);
        set_unless(xml, "opacity", own.opacity, 1.0);
        set_unless(xml, "offsetx", own.offset[0] as f64, 0.0);
        set_unless(xml, "offsety", own.offset[1] as f64, 0.0);
        set_unless(xml, "parallaxx", own.parallax[0], 1.0);
        set_unless(xml, "parallaxy", own.parallax[1], 1.0);
        Ok(xml)
    }

    pub fn tile_layer(&mut self, own: &Attributes, tiles: &[Placed]) -> Result<(), Fault> {
        let grid @ Grid {
            size: [width, height],
            ..
        } = self.grid;
        let over = || exceeded("the number of cells in the project", MAX_CELLS);
        self.cells_left = self
            .cells_left
            .checked_sub(finite_cost(grid.size))
            .ok_or_else(over)?;
        let mut cells = vec![0; width as usize * height as usize];
        for (cell, tile) in tiles
            .iter()
            .filter_map(|tile| Some((grid.cell_of(tile)?, tile)))
        {
            cells[cell] = tile.gid.0;
        }
        let xml = self
            .open("layer", own)?
            .set("width", width)
            .set("height", height);
        write_properties(xml, &own.properties)?;
        xml.open("data").set("encoding", "csv");
        let mut digits = itoa::Buffer::new();
        for (index, gid) in cells.into_iter().enumerate() {
            xml.cell(index, width as usize, digits.format(gid));
        }
        xml.plain_content("\n").close().close();
        Ok(())
    }

    pub fn image_layer(
        &mut self,
        own: &Attributes,
        image: &str,
        repeats: bool,
    ) -> Result<(), Fault> {
        let xml = self.open("imagelayer", own)?;
        for axis in ["repeatx", "repeaty"] {
            set_unless(xml, axis, repeats.into(), 0.0);
        }
        xml.open("image").set_text("source", image)?.close().close();
        Ok(())
    }

    pub fn object_layer(&mut self, own: &Attributes, objects: &[Object]) -> Result<(), Fault> {
        let xml = self.open("objectgroup", own)?.set("draworder", "index");
        write_properties(xml, &own.properties)?;
        objects
            .iter()
            .try_for_each(|object| write_object(xml, object))?;
        xml.close();
        Ok(())
    }

    /// The whole text of the map at `path`.
    pub fn finish(
        self,
        path: &Path,
        background: Option<Color>,
        properties: &[Property],
    ) -> Result<String, Fault> {
        let (Grid { size, tile_size }, mut xml) = (self.grid, Writer::new());
        xml.open("map")
            .set("version", "1.10")
            .set("orientation", "orthogonal");
        xml.set("renderorder", "right-down")
            .set("width", size[0])
            .set("height", size[1]);
        xml.set("tilewidth", tile_size)
            .set("tileheight", tile_size)
            .set("infinite", 0);
        if let Some(color) = background {
            xml.set("backgroundcolor", color);
        }
        xml.set("nextlayerid", self.layer_count + 1)
            .set("nextobjectid", self.next_id);
        write_properties(&mut xml, properties)?;
        for (tileset, first_gid) in &self.tilesets {
            xml.open("tileset").set("firstgid", first_gid);
            xml.set_text("source", &reference(path, tileset))?.close();
        }
        xml.append(self.layers).close();
        Ok(xml.finish())
    }
}

fn set_unless(xml: &mut Writer, name: &str, value: f64, default: f64) {
    if value != default {
        xml.set(name, format_measure(value));
    }
}

fn write_object(xml: &mut Writer, object: &Object) -> Result<(), Fault> {
    xml.open("object").set("id", object.id);
    for (name, text) in [("name", &object.name), ("type", &object.class)] {
        if !text.is_empty() {
            xml.set_text(name, text)?;
        }
    }
    let ([x, mut y], [width, height]) = (object.position, object.outline.size());
    if let Outline::Tile(gid, _) = object.outline {
        xml.set("gid", gid.0);
        y += height;
    }
    xml.set("x", format_measure(x)).set("y", format_measure(y));
    set_unless(xml, "width", width, 0.0);
    set_unless(xml, "height", height, 0.0);
    set_unless(xml, "opacity", object.opacity, 1.0);
    write_properties(xml, &object.properties)?;
    match &object.outline {
        Outline::Line(points) if points.len() == 1 => _ = xml.open("point").close(),
        Outline::Line(points) => {
            let points = Vec::from_iter(points.iter().map(|it| it.map(format_measure).join(",")));
            xml.open("polyline").set("points", points.join(" ")).close();
        }
        Outline::Box(_) | Outline::Tile(..) => {}
    }
    xml.close();
    Ok(())
}

fn write_properties(xml: &mut Writer, properties: &[Property]) -> Result<(), Fault> {
    if properties.is_empty() {
        return Ok(());
    }
    xml.open("properties");
    for Property { name, value, .. } in properties {
        xml.open("property").set_text("name", name)?;
        if !matches!(value, Value::String(_)) {
            xml.set("type", value.type_name());
        }
        xml.set_text("value", &value.to_string())?.close();
    }
    xml.close();
    Ok(())
}
