//! Times a tick with and without mechanics: `cargo bench --bench tick [-- OTHER_JUMPLINE_GAME]`.
//!
//! The other program, such as the first release's, replays the plain level in turn with ours.

use std::alloc::System;
use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use jumpline_game::{Recording, Run, Stage, StageOptions, Status, step};
use jumpline_level::edit::{MapEdit, ObjectRef};
use jumpline_level::{files::Disk, level::Level};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Four seconds to and fro, with a jump each way.
const LAP: &str = "60 right\n20 right jump\n40 right\n60 left\n20 left jump\n40 left\n";
const LAP_TICKS: u32 = 240;
const LAPS: u32 = 4000;
const ROUNDS: usize = 9;
/// The first six are all that the first release knows.
const KINDS: [&str; 20] = [
    "coin",
    "hazard",
    "spring",
    "checkpoint",
    "enemy",
    "goal",
    "key",
    "lock",
    "switch",
    "plate",
    "gate",
    "crumble",
    "breakable",
    "blink",
    "conveyor",
    "ice",
    "water",
    "wind",
    "walker",
    "cannon",
];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let other = std::env::args().skip(1).find(|arg| arg != "--bench");
    let folder = tempfile::tempdir()?;
    let file = |name: &str| folder.path().join(name);
    std::fs::write(file("plain.tmx"), tmx(&KINDS[..6], false))?;
    std::fs::write(file("parts.tmx"), tmx(&KINDS, true))?;
    std::fs::write(file("long.run"), LAP.repeat(LAPS as usize))?;
    std::fs::write(file("short.run"), LAP)?;

    let ours = env!("CARGO_BIN_EXE_jumpline-game");
    let mut rows = vec![("ours", ours, "plain.tmx"), ("ours", ours, "parts.tmx")];
    rows.extend(other.as_deref().map(|other| ("other", other, "plain.tmx")));
    let mut best = vec![[f64::MAX; 2]; rows.len()];
    for _ in 0..ROUNDS {
        for (&(_, program, level), best) in rows.iter().zip(&mut best) {
            for (run, best) in ["long.run", "short.run"].into_iter().zip(best) {
                *best = best.min(replay(program, &file(level), &file(run))?);
            }
        }
    }
    for ((name, _, level), [long, short]) in rows.iter().zip(best) {
        let tick = (long - short) * 1e9 / f64::from((LAPS - 1) * LAP_TICKS);
        println!("{name:<6}{level:<11}{tick:>6.0} ns a tick");
    }
    ["plain.tmx", "parts.tmx"]
        .into_iter()
        .try_for_each(|level| in_process(&file(level)))
}

/// Ten thousand things on shelves. Twenty are just over the player's head, or in the floor.
fn tmx(kinds: &[&str], is_marked: bool) -> String {
    let object = |class: &str, [x, y, width, height]: [usize; 4]| {
        format!(r#"<object type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    };
    let mut objects = r#"<object id="1" type="spawn" x="80" y="320"><point/></object>"#.to_owned();
    objects += &object("solid", [0, 320, 640, 128]);
    for (index, class) in kinds.iter().cycle().take(10_000).enumerate() {
        let [x, y] = match index {
            0..20 if index % 2 == 0 || *class == "checkpoint" => [32 + index * 28, 120],
            0..20 => [32 + index * 28, 330],
            _ => [1024 + index % 100 * 256, index / 100 * 128],
        };
        objects += &object(class, [x, y, 32, 32]);
        if index >= 20 {
            objects += &object("solid", [x - 96, y + 32, 224, 32]);
        }
    }
    let mark = r#"<properties><property name="jumpline" type="int" value="2"/></properties>"#;
    let mark = if is_marked { mark } else { "" };
    format!(
        r#"<map orientation="orthogonal" width="840" height="410" tilewidth="32" tileheight="32">{mark}
<objectgroup id="1" name="Things">{objects}</objectgroup></map>"#
    )
}

/// The seconds that a program takes to replay a run, which must not end early.
fn replay(program: &str, level: &Path, run: &Path) -> Outcome<f64> {
    let began = Instant::now();
    let output = Command::new(program)
        .arg("replay")
        .args([level, run])
        .output()?;
    let report = String::from_utf8_lossy(&output.stdout);
    match report.contains(r#""status":"playing""#) {
        true => Ok(began.elapsed().as_secs_f64()),
        false => Err(format!("{program} ended with {output:?}").into()),
    }
}

/// Counts the allocations of a minute's play, and times playing it again after an edit.
fn in_process(path: &Path) -> Outcome<()> {
    let level = Level::load(Arc::new(Disk), path, None)?;
    let stage = Stage::new(&level, &StageOptions::default())?;
    let run = Run::parse(LAP.repeat(15).as_bytes(), path)?;
    let recording = Recording::of(&stage, &run);

    let (mut state, mut events) = (recording.last().clone(), Vec::with_capacity(64));
    let heap = Region::new(HEAP);
    for input in run.inputs() {
        events.clear();
        step(&stage, &mut state, input, &mut events);
    }
    let allocations = heap.change().allocations;
    assert_eq!((state.status(), state.deaths()), (Status::Playing, 0));

    let floor = level.objects().nth(1).ok_or("there is no floor")?.key;
    let mut best = f64::MAX;
    for round in 1..=ROUNDS {
        let (began, object) = (Instant::now(), ObjectRef::Key(floor));
        let (dx, dy) = (0.0, round as f64 / 4.0);
        let map = level.map().apply(&MapEdit::MoveObject { object, dx, dy })?;
        std::hint::black_box(recording.resimulated(&stage.updated(&level.with_map(map))?));
        best = best.min(began.elapsed().as_secs_f64() * 1e3);
    }
    let name = path.file_name().unwrap_or_default().display();
    println!(
        "{name}: {allocations} allocations in a minute; an edit and that minute again, {best:.2} ms"
    );
    Ok(())
}
