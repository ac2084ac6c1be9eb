//! Tile tools, tilesets, layers and rules.

mod automapping;
mod blockout;
mod info;
mod large;
mod layers;
mod mending;
mod numbering;
mod palette;
mod rules;
mod saved_import;
mod shapes;
mod sheet;
mod templates;
mod terrain;
mod tools;
mod variety;

use egui::{Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use jumpline::Point;
use jumpline_level::document::Gid;

use crate::support::{Session, png, png_from_fn};

/// A 16x8 map of 32 px tiles with the tileset `t.tsx` and these layers.
fn map(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="16" height="8" tilewidth="32" tileheight="32" infinite="0" nextlayerid="20">
 <tileset firstgid="1" source="t.tsx"/>
 {layers}
</map>"#
    )
}

/// A tile layer drawn as rows of text: `.` is empty, and `a` to `p` are the tiles.
fn layer(name: &str, rows: &[&str]) -> String {
    let gid = |x: usize, y: usize| {
        rows.get(y)
            .and_then(|row| row.as_bytes().get(x))
            .map_or(0, |letter| letter.saturating_sub(b'a' - 1))
    };
    let cells: Vec<_> = (0..8)
        .flat_map(|y| (0..16).map(move |x| gid(x, y).to_string()))
        .collect();
    format!(
        r#"<layer name="{name}" width="16" height="8"><data encoding="csv">{}</data></layer>"#,
        cells.join(",")
    )
}

/// A tileset of 4x4 tiles.
fn tileset(inside: &str) -> String {
    format!(
        r#"<tileset name="t" tilewidth="32" tileheight="32" tilecount="16" columns="4">
 <!-- kept -->
 <image source="t.png" width="128" height="128"/>{inside}
</tileset>"#
    )
}

fn open(tmx: &str, tsx: &str) -> Session {
    open_with(tmx, tsx, &png(128, 128))
}

fn open_with(tmx: &str, tsx: &str, image: &[u8]) -> Session {
    let files = [
        ("level.tmx", tmx.as_bytes()),
        ("t.tsx", tsx.as_bytes()),
        ("t.png", image),
        ("u.png", &png(64, 64)),
    ];
    let mut session = Session::with_files(&files, "level.tmx");
    session.click_label("Tilesets panel");
    session
}

/// A level with these layers, whose tileset says nothing of its tiles.
fn with_layers(layers: &str) -> Session {
    open(&map(layers), &tileset(""))
}

/// A level with the sample game's tileset, which has 47 tiles of ground, slopes and planks.
fn with_sample_art(layers: &str) -> Session {
    let files = [
        ("level.tmx", map(layers).into_bytes()),
        (
            "t.tsx",
            include_bytes!("../../../../assets/art/day.tsx").into(),
        ),
        (
            "day.png",
            include_bytes!("../../../../assets/art/day.png").into(),
        ),
    ];
    let files = files.each_ref().map(|(name, bytes)| (*name, &bytes[..]));
    let mut session = Session::with_files(&files, "level.tmx");
    session.click_label("Tilesets panel");
    session
}

fn infinite_with(layers: &str) -> Session {
    let tmx = map(layers).replace(r#"infinite="0""#, r#"infinite="1""#);
    open(&tmx, &tileset(""))
}

/// A level whose one layer has these rows.
fn with_rows(rows: &[&str]) -> Session {
    open(&map(&layer("Ground", rows)), &tileset(""))
}

/// The middle of a cell.
fn at(x: i32, y: i32) -> Point {
    [x, y].map(|index| f64::from(index) * 32.0 + 16.0)
}

impl Session {
    fn gid(&self, x: i32, y: i32) -> Gid {
        let mut layers = self.level().layers().iter();
        layers.find_map(|layer| layer.tiles()).unwrap().get(x, y)
    }

    /// The first tile layer as text, without flags and without its empty right and bottom.
    fn rows(&self) -> Vec<String> {
        let letter = |x, y| char::from(b".abcdefghijklmnop"[self.gid(x, y).number() as usize]);
        let row = |y| {
            (0..16)
                .map(|x| letter(x, y))
                .collect::<String>()
                .trim_end_matches('.')
                .to_owned()
        };
        let mut rows: Vec<_> = (0..8).map(row).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        rows
    }

    /// A place within a tile of the palette, from 0 to 1 on each axis.
    fn in_palette(&self, tile: char, [x, y]: [f32; 2]) -> Pos2 {
        let (sheet, index) = (
            self.harness.get_by_label("Tiles of t").rect(),
            tile as u8 - b'a',
        );
        sheet.min + vec2(f32::from(index % 4) + x, f32::from(index / 4) + y) * sheet.size() / 4.0
    }

    /// Takes the clipboard of `other`, pastes it, and puts that down at `point`.
    fn paste_from(&mut self, other: &Self, point: Point) {
        self.clipboard.clone_from(&other.clipboard);
        self.chord(Modifiers::COMMAND, Key::V);
        self.click(point);
    }

    /// Drags over the palette from one tile to another.
    fn choose(&mut self, from: char, to: char) {
        // Long enough after the last click not to make a double one.
        self.frames(40);
        let [from, to] = [from, to].map(|tile| self.in_palette(tile, [0.5; 2]));
        self.drag_in_window(from, to, PointerButton::Primary);
    }
}
