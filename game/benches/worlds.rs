//! Times the game's frames while the player runs through a world: `cargo bench --bench worlds [-- ROOMS...]`.
//!
//! Each room is 40 x 23 tiles in three layers, with a backdrop of its own, a sign, coins and a
//! checkpoint. A frame is a tick and all of the processor's work for a window of 1920 x 1080.

use std::error::Error;
use std::fmt::Write;
use std::hint::black_box;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Context, Pos2, RawInput, Rect, vec2};
use image::{ImageFormat, Rgba, RgbaImage};
use jumpline_game::view::Scene;
use jumpline_game::{EventKind, Stage, StageOptions, State, step};
use jumpline_level::files::Memory;
use jumpline_physics::Buttons;
use serde_json::json;

/// The player runs along the first row of rooms.
const ROOMS_IN_A_ROW: u32 = 20;
const COLUMNS: u32 = 40;
const ROWS: u32 = 23;
/// A crossing lasts as long as the camera's slide.
const CROSSING_TICKS: u32 = 30;
/// The rest after each frame, in which other threads work. At 60 frames a second it would be longer.
const REST: Duration = Duration::from_millis(2);
const GAME: &str = "jumpline = 2\nlevels = ['w.world']\n[tuning]\nview_width = 640\nview_height = 360\nrun_speed = 400";

fn main() -> Result<(), Box<dyn Error>> {
    let sizes = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let mut sizes: Vec<u32> = sizes.map(|arg| arg.parse()).collect::<Result<_, _>>()?;
    if sizes.is_empty() {
        sizes = vec![40, 400];
    }
    println!("Times are in ms.\n");
    println!(
        "rooms   start  crossings   crossing: median   worst   other: median   worst   art, MB"
    );
    sizes.into_iter().try_for_each(measure)
}

fn measure(rooms: u32) -> Result<(), Box<dyn Error>> {
    let (files, ctx) = (Arc::new(generate(rooms)?), Context::default());
    let began = Instant::now();
    let game = Some(Path::new("game.toml"));
    let stage = Stage::load(files, Path::new("w.world"), game, &StageOptions::default())?;
    let mut state = State::start(&stage);
    let mut scene = Scene::new(&stage, &state);
    paint(&ctx, &mut scene, &stage);
    let start = began.elapsed().as_secs_f64() * 1e3;

    let crossings = rooms.min(ROOMS_IN_A_ROW).saturating_sub(1);
    let (mut crossing, mut other, mut most_art) = (Vec::new(), Vec::new(), 0);
    while state.room().index() < crossings as usize || state.clock() < CROSSING_TICKS {
        if state.clock() > 600 {
            return Err("the player is stuck".into());
        }
        let (began, mut events) = (Instant::now(), Vec::new());
        step(&stage, &mut state, Buttons::RIGHT.into(), &mut events);
        scene.tick(&stage, &state, &events);
        if (events.iter()).any(|it| matches!(it.kind, EventKind::Checkpoint(_))) {
            black_box(state.progress(&stage));
        }
        paint(&ctx, &mut scene, &stage);
        match state.clock() < CROSSING_TICKS && state.room() != stage.room_id() {
            true => crossing.push(began.elapsed()),
            false => other.push(began.elapsed()),
        }
        let textures = ctx.tex_manager();
        let art: usize = textures
            .read()
            .allocated()
            .map(|(_, it)| it.bytes_used())
            .sum();
        most_art = most_art.max(art);
        std::thread::sleep(REST);
    }
    let ([a, b], [c, d], art) = (
        median_and_worst(crossing),
        median_and_worst(other),
        most_art as f64 / 1e6,
    );
    println!("{rooms:>5}{start:>8.0}{crossings:>11}{a:>19.2}{b:>8.2}{c:>16.2}{d:>8.2}{art:>10.1}");
    Ok(())
}

fn median_and_worst(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort();
    [times.get(times.len() / 2), times.last()]
        .map(|it| it.map_or(f64::NAN, |it| it.as_secs_f64() * 1e3))
}

fn paint(ctx: &Context, scene: &mut Scene, stage: &Stage) {
    let rect = Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0));
    let input = RawInput {
        screen_rect: Some(rect),
        ..RawInput::default()
    };
    let mut output = ctx.run_ui(input, |ui| _ = scene.paint(ui.painter(), rect, stage, 0.5));
    output.textures_delta.clear();
    black_box(ctx.tessellate(output.shapes, 1.0));
}

fn generate(rooms: u32) -> Result<Memory, Box<dyn Error>> {
    let tileset = r#"<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16">
        <image source="tiles.png" width="256" height="256"/></tileset>"#;
    let mut files = vec![
        ("game.toml".to_owned(), GAME.into()),
        ("tiles.tsx".to_owned(), tileset.into()),
        ("tiles.png".to_owned(), png(256, 256)?),
    ];
    let (backdrop, mut maps) = (png(COLUMNS * 16, ROWS * 16)?, Vec::new());
    for index in 0..rooms {
        let (x, y) = (
            index % ROOMS_IN_A_ROW * COLUMNS,
            index / ROOMS_IN_A_ROW * ROWS,
        );
        maps.push(json!({ "fileName": format!("{index}.tmx"), "x": x * 16, "y": y * 16 }));
        files.push((format!("{index}.tmx"), room(index)?.into()));
        files.push((format!("{index}.png"), backdrop.clone()));
    }
    files.push(("w.world".into(), json!({ "maps": maps }).to_string().into()));
    Ok(files.into_iter().collect())
}

fn room(index: u32) -> Result<String, std::fmt::Error> {
    let mut dice = fastrand::Rng::with_seed(index.into());
    let mut map = format!(
        r#"<map orientation="orthogonal" width="{COLUMNS}" height="{ROWS}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="tiles.tsx"/>
        <imagelayer parallaxx="0.5" repeatx="1"><image source="{index}.png"/></imagelayer>"#
    );
    for role in ["decor", "solid", "decor"] {
        let cells = (0..COLUMNS * ROWS).map(|cell| match role {
            "solid" if (2..ROWS - 3).contains(&(cell / COLUMNS)) => 0,
            "decor" if dice.bool() => 0,
            _ => dice.u32(1..=256),
        });
        let cells = Vec::from_iter(cells.map(|gid| gid.to_string())).join(",");
        write!(
            map,
            r#"<layer width="{COLUMNS}" height="{ROWS}"><properties><property name="role" value="{role}"/></properties>
            <data encoding="csv">{cells}</data></layer>"#
        )?;
    }
    write!(
        map,
        r#"<objectgroup><object id="1" type="spawn" x="40" y="320"><point/></object>
        <object id="2" type="checkpoint" x="20" y="296" width="16" height="24"/>
        <object id="3" x="60" y="80" width="300" height="40"><text pixelsize="{}">This is room {index}</text></object>"#,
        10 + index % 12
    )?;
    for coin in 4..24 {
        write!(
            map,
            r#"<object id="{coin}" type="coin" x="{}" y="308" width="8" height="8"/>"#,
            coin * 24
        )?;
    }
    Ok(map + "</objectgroup></map>")
}

fn png(width: u32, height: u32) -> Result<Vec<u8>, image::ImageError> {
    let pixel = |x: u32, y: u32| Rgba([(x ^ y) as u8, (x / 3) as u8, (y / 2) as u8, 255]);
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(width, height, pixel).write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}
