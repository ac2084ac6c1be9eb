//! Opening, looking at and editing a world of many rooms.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Event, Key, PointerButton};
use jumpline::features::world::Worlds;
use jumpline::{ActionId, Camera, ToolId};

use crate::level::write_layer;
use crate::print_row;
use crate::window::Bench;

const FILE_NAME: &str = "rooms.world";
/// Each room is one screen of 16 px tiles.
const TILES: [usize; 2] = [40, 23];
const PIXELS: [usize; 2] = [TILES[0] * 16, TILES[1] * 16];

/// Whether a cell has a tile.
type Pattern<'a> = &'a dyn Fn(usize, usize) -> bool;

fn room(index: usize) -> Result<String, std::fmt::Error> {
    let [width, height] = TILES;
    let mut tmx = format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16"><tileset firstgid="1" source="art.tsx"/>"#
    );
    let is_ground = |x: usize, y: usize| {
        let is_wall = (x == 0 || x == width - 1) && y < height - 5;
        is_wall || y == 0 || y == height - 1 || y % 5 == 3 && (x + index) % 11 < 4
    };
    let layers: [(&str, Pattern<'_>); 2] = [("Background", &|_, _| true), ("Ground", &is_ground)];
    for (number, (name, is_filled)) in layers.into_iter().enumerate() {
        write_layer(&mut tmx, name, TILES.map(|it| it as u32), |x, y| {
            u32::from(is_filled(x as usize, y as usize)) * (1 + number as u32 * 8 + (x + y) % 8)
        })?;
    }
    tmx.push_str(r#"<objectgroup name="Objects">"#);
    for id in 1..=10 {
        let class = if (index, id) == (0, 1) {
            "spawn"
        } else {
            ["coin", "coin", "hazard"][id % 3]
        };
        write!(
            tmx,
            r#"<object id="{id}" type="{class}" x="{}" y="336" width="16" height="16"/>"#,
            id * 56
        )?;
    }
    Ok(tmx + "</objectgroup></map>")
}

fn write_to(folder: &Path, [across, down]: [usize; 2]) -> Result<(), Box<dyn Error>> {
    let art = image::RgbaImage::from_fn(64, 64, |x, y| {
        [(x * 4) as u8, (y * 4) as u8, 128, 255].into()
    });
    art.save(folder.join("art.png"))?;
    let tsx = r#"<tileset name="art" tilewidth="16" tileheight="16" tilecount="16" columns="4"><image source="art.png" width="64" height="64"/></tileset>"#;
    fs::write(folder.join("art.tsx"), tsx)?;
    let mut entries = Vec::new();
    for index in 0..across * down {
        fs::write(folder.join(format!("room_{index}.tmx")), room(index)?)?;
        let (x, y) = (index % across * PIXELS[0], index / across * PIXELS[1]);
        entries.push(format!(
            r#"{{"fileName": "room_{index}.tmx", "x": {x}, "y": {y}}}"#
        ));
    }
    let world = format!(r#"{{"maps": [{}]}}"#, entries.join(",\n"));
    Ok(fs::write(folder.join(FILE_NAME), world)?)
}

/// Measures a world with so many rooms across and down.
pub fn measure(grid: [usize; 2]) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    write_to(folder.path(), grid)?;
    let start = Instant::now();
    let mut bench = Bench::open(folder.path(), FILE_NAME)?;
    let (count, seconds) = (grid[0] * grid[1], start.elapsed().as_secs_f64());
    println!(
        "{count} rooms of {}x{} tiles, 1920x1080: opened in {seconds:.2} s",
        TILES[0], TILES[1]
    );
    crate::print_heading();

    let middle = bench.tab().world().ok_or("no world is open")?.rooms()[count / 2 + grid[0] / 2].id;
    bench.editor.workspace_mut().enter_room(middle);
    let center = PIXELS.map(|side| side as f64 / 2.0);
    let whole = f64::from(bench.editor.canvas_rect().height()) / (grid[1] * PIXELS[1]) as f64;
    let mut memory = Vec::new();
    for zoom in [2.0, 1.0, 0.5, 0.2, whole] {
        bench.look_at_rooms(Camera { center, zoom });
        let bytes = bench.editor.feature::<Worlds>().thumbnail_bytes();
        memory.push(format!(
            "{:.1} MB at {:.1}%",
            bytes as f64 / 1e6,
            zoom * 100.0
        ));
        let from = bench.editor.canvas_rect().center();
        print_row("panning", zoom, bench.drag(PointerButton::Middle, from));
    }
    bench.look_at_rooms(Camera {
        center,
        zoom: whole,
    });
    print_row("zooming in and out", whole, bench.zooming(2.0 / whole));

    for (name, tool, zoom) in [
        ("drawing a solid", ToolId::RECTANGLE, 2.0),
        ("moving a room", ToolId::ROOMS, 0.2),
    ] {
        bench.look_at_rooms(Camera { center, zoom });
        bench.editor.run(tool.into());
        let from = bench.editor.canvas_rect().center();
        print_row(name, zoom, bench.drag(PointerButton::Primary, from));
        if bench.tab().history().position() != 1 {
            return Err(format!("{name} made no step").into());
        }
        bench.editor.run(ActionId::UNDO);
        bench.tap(Key::Escape);
    }
    println!("pictures of rooms: {}\n", memory.join(", "));
    Ok(())
}

impl Bench {
    /// Aims the camera, and waits for the pictures of the rooms.
    fn look_at_rooms(&mut self, camera: Camera) {
        self.tab().camera = camera;
        self.frame([]);
        while self.editor.feature::<Worlds>().is_drawing() {
            self.frame([]);
        }
    }

    /// Zooms in by `factor` in a second, and out again.
    fn zooming(&mut self, factor: f64) -> Vec<Duration> {
        self.frame([Event::PointerMoved(self.editor.canvas_rect().center())]);
        let step = factor.powf(1.0 / 60.0) as f32;
        let steps = [step, step.recip()].into_iter().flat_map(|it| [it; 60]);
        steps.map(|step| self.frame([Event::Zoom(step)])).collect()
    }
}
