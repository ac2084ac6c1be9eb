//! A grid of tiles with what Tiled and Jumpline know about each, saved as a PNG and a `.tsx`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;

use super::picture::{Picture, SCALE};
use crate::Folder;

/// One tile. Shapes are in dots.
pub struct Tile {
    picture: Picture,
    attributes: String,
    properties: Vec<String>,
    shape: Option<String>,
    /// Each frame's tile and its milliseconds.
    frames: Vec<(i32, u32)>,
    /// The name of its Wang set, and its neighbours there.
    terrain: Option<(&'static str, u8)>,
}

impl Tile {
    pub fn new(picture: Picture) -> Self {
        Self {
            picture,
            attributes: String::new(),
            properties: Vec::new(),
            shape: None,
            frames: Vec::new(),
            terrain: None,
        }
    }

    pub fn class(mut self, class: &str) -> Self {
        self.attributes += &format!(r#" type="{class}""#);
        self
    }

    /// How often a terrain brush picks it, beside a plain tile's 1.
    pub fn probability(mut self, probability: f32) -> Self {
        self.attributes += &format!(r#" probability="{probability}""#);
        self
    }

    pub fn role(self, role: &str) -> Self {
        self.property("role", "string", role)
    }

    pub fn property(mut self, name: &str, kind: &str, value: impl Display) -> Self {
        self.properties.push(property(name, kind, value));
        self
    }

    pub fn rectangle(self, rectangle: [i32; 4]) -> Self {
        let [x, y, width, height] = rectangle.map(|dots| dots * SCALE);
        let shape =
            format!(r#"<object id="1" x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
        Self {
            shape: Some(shape),
            ..self
        }
    }

    pub fn polygon(self, points: &[[i32; 2]]) -> Self {
        let point = |[x, y]: &[i32; 2]| format!("{},{}", x * SCALE, y * SCALE);
        let points = points.iter().map(point).collect::<Vec<_>>().join(" ");
        let shape = format!(r#"<object id="1" x="0" y="0"><polygon points="{points}"/></object>"#);
        Self {
            shape: Some(shape),
            ..self
        }
    }

    /// Puts it in a Wang set. A bit for each neighbour that is ground, clockwise from the top.
    pub fn terrain(self, name: &'static str, neighbours: u8) -> Self {
        Self {
            terrain: Some((name, neighbours)),
            ..self
        }
    }

    fn xml(&self, id: i32) -> Vec<String> {
        let frame =
            |(id, time): &(i32, u32)| format!(r#"<frame tileid="{id}" duration="{time}"/>"#);
        let children = [
            element("properties", "", self.properties.clone()),
            element("objectgroup", r#" draworder="index""#, self.shape.clone()),
            element("animation", "", self.frames.iter().map(frame)),
        ];
        let attributes = format!(r#" id="{id}"{}"#, self.attributes);
        match element("tile", &attributes, children.concat()) {
            lines if lines.is_empty() && !self.attributes.is_empty() => {
                vec![format!("<tile{attributes}/>")]
            }
            lines => lines,
        }
    }
}

pub struct Sheet {
    name: &'static str,
    tile_size: [i32; 2],
    columns: i32,
    properties: Vec<String>,
    tiles: BTreeMap<i32, Tile>,
}

impl Sheet {
    pub fn new(name: &'static str, tile_size: [i32; 2], columns: i32) -> Self {
        Self {
            name,
            tile_size,
            columns,
            properties: Vec::new(),
            tiles: BTreeMap::new(),
        }
    }

    /// A sprite: a row for each state, with its frames and the milliseconds that each is shown for.
    pub fn sprite<const N: usize>(
        name: &'static str,
        states: [(&str, Vec<Picture>, u32); N],
    ) -> Self {
        let frames = states.iter().flat_map(|(_, frames, _)| frames);
        let size = frames.fold([0, 0], |[width, height], frame| {
            [width.max(frame.width()), height.max(frame.height())]
        });
        let columns = states.iter().map(|(_, frames, _)| frames.len()).max();
        let mut sheet = Self::new(name, size, columns.unwrap_or(1) as i32);
        for (row, (state, frames, time)) in (0..).zip(states) {
            let frames = frames.into_iter().map(|frame| (frame, time));
            sheet.animate([0, row], frames, |tile| tile.class(state));
        }
        sheet
    }

    /// A sprite of one picture.
    pub fn still(name: &'static str, picture: Picture) -> Self {
        Self::sprite(name, [("idle", vec![picture], 100)])
    }

    /// As a sprite, it fills its thing's box as tiles would.
    pub fn repeating(mut self) -> Self {
        self.properties.push(property("repeats", "bool", true));
        self
    }

    pub fn id(&self, [column, row]: [i32; 2]) -> i32 {
        row * self.columns + column
    }

    /// A picture that is smaller than a tile stands at its bottom centre.
    pub fn put(&mut self, place: [i32; 2], tile: Tile) {
        self.tiles.insert(self.id(place), tile);
    }

    /// Cuts a picture into tiles that do not collide, with its top left corner at `place`.
    pub fn put_scenery(&mut self, [column, row]: [i32; 2], picture: &Picture) {
        let [width, height] = self.tile_size;
        for y in 0..picture.height() / height {
            for x in 0..picture.width() / width {
                let part = picture.cropped(x * width, y * height, width, height);
                self.put([column + x, row + y], Tile::new(part).role("none"));
            }
        }
    }

    /// Lays frames, each with its milliseconds, to the right of `place`. The first plays them all,
    /// and `describe` says what it is.
    pub fn animate(
        &mut self,
        [column, row]: [i32; 2],
        frames: impl IntoIterator<Item = (Picture, u32)>,
        describe: impl FnOnce(Tile) -> Tile,
    ) {
        let first = self.id([column, row]);
        let mut animation = Vec::new();
        for (id, (picture, time)) in (first..).zip(frames) {
            self.tiles.insert(id, Tile::new(picture));
            animation.push((id, time));
        }
        if let Some(mut tile) = self.tiles.remove(&first) {
            tile.frames = animation;
            self.tiles.insert(first, describe(tile));
        }
    }

    pub fn write(&self, folder: &Folder, within: &str) -> io::Result<()> {
        let [width, height] = self.tile_size;
        let mut picture = Picture::new(self.columns * width, self.rows() * height);
        for (id, tile) in &self.tiles {
            let (x, y) = (id % self.columns * width, id / self.columns * height);
            picture = picture.with(&tile.picture.standing_in(width, height), x, y);
        }
        folder.write(&format!("{within}/{}.png", self.name), picture.png(SCALE)?)?;
        folder.write(&format!("{within}/{}.tsx", self.name), self.xml())
    }

    fn rows(&self) -> i32 {
        self.tiles
            .keys()
            .last()
            .map_or(0, |id| id / self.columns + 1)
    }

    fn xml(&self) -> String {
        let Self { name, columns, .. } = self;
        let [width, height] = self.tile_size.map(|dots| dots * SCALE);
        let count = columns * self.rows();
        let attributes = format!(
            r#" version="1.10" name="{name}" tilewidth="{width}" tileheight="{height}" tilecount="{count}" columns="{columns}""#
        );
        let (width, height) = (width * columns, height * self.rows());
        let image = format!(r#"<image source="{name}.png" width="{width}" height="{height}"/>"#);
        let tiles = self.tiles.iter().flat_map(|(id, tile)| tile.xml(*id));
        let properties = element("properties", "", self.properties.clone());
        let children = properties
            .into_iter()
            .chain([image])
            .chain(tiles)
            .chain(self.wang_sets());
        let lines = element("tileset", &attributes, children).join("\n");
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{lines}\n")
    }

    fn wang_sets(&self) -> Vec<String> {
        let sets = [("Ground", "#58d68d"), ("Planks", "#f5b041")];
        let sets = sets.map(|(name, color)| self.wang_set(name, color));
        element("wangsets", "", sets.concat())
    }

    /// The tile with no neighbours stands for the terrain, since Tiled keeps none without marks.
    fn wang_set(&self, name: &str, color: &str) -> Vec<String> {
        let (mut lone, mut children) = (None, Vec::new());
        for (id, tile) in &self.tiles {
            match tile.terrain.filter(|(own, _)| *own == name) {
                None => {}
                Some((_, 0)) => lone = Some(id),
                Some((_, neighbours)) => {
                    let colors =
                        Vec::from_iter((0..8).map(|bit| (neighbours >> bit & 1).to_string()));
                    let colors = colors.join(",");
                    children.push(format!(r#"<wangtile tileid="{id}" wangid="{colors}"/>"#));
                }
            }
        }
        let Some(lone) = lone else {
            return Vec::new();
        };
        let color =
            format!(r#"<wangcolor name="{name}" color="{color}" tile="{lone}" probability="1"/>"#);
        children.insert(0, color);
        let attributes = format!(r#" name="{name}" type="mixed" tile="{lone}""#);
        element("wangset", &attributes, children)
    }
}

fn property(name: &str, kind: &str, value: impl Display) -> String {
    format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
}

/// The lines of an XML element, or none if it has no children.
fn element(
    name: &str,
    attributes: &str,
    children: impl IntoIterator<Item = String>,
) -> Vec<String> {
    let mut lines: Vec<String> = children
        .into_iter()
        .map(|line| format!(" {line}"))
        .collect();
    if !lines.is_empty() {
        lines.insert(0, format!("<{name}{attributes}>"));
        lines.push(format!("</{name}>"));
    }
    lines
}
