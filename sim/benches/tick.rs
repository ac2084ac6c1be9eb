//! Times a tick with and without mechanics: `cargo bench --bench tick [-- OTHER_JUMPLINE_GAME]`.
//!
//! The other program, such as the first release's, replays the plain level between our rounds.

use std::alloc::System;
use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use jumpline_level::edit::{MapEdit, ObjectRef};
use jumpline_level::{files::Disk, level::Level};
use jumpline_sim::{Event, Recording, Run, Stage, StageOptions, State, Status, step};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Four seconds to and fro, with a jump each way.
const LAP: &str = "60 right\n20 right jump\n40 right\n60 left\n20 left jump\n40 left\n";
const LAP_TICKS: u32 = 240;
const LAPS_IN_A_MINUTE: usize = 15;
/// Enough that starting another program and loading the level hardly count.
const LAPS_OF_OTHER: u32 = 4000;
const ROUNDS: u32 = 20;
/// Minutes are short and many, so that the best of them ran undisturbed.
const MINUTES_IN_A_ROUND: usize = 100;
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

/// A level, a minute's play on it, and the best times so far in seconds.
struct Trial {
    stage: Stage,
    run: Run,
    recording: Recording,
    events: Vec<Event>,
    minute: f64,
    edit: f64,
}

fn main() -> Outcome<()> {
    let other = std::env::args().skip(1).find(|arg| arg != "--bench");
    let plain = write("plain.tmx", &tmx(&KINDS[..6], false))?;
    let parts = write("parts.tmx", &tmx(&KINDS, true))?;
    let long = write("long.run", &LAP.repeat(LAPS_OF_OTHER as usize))?;
    let short = write("short.run", LAP)?;

    let mut trials = [
        ("plain", Trial::new(&plain)?),
        ("parts", Trial::new(&parts)?),
    ];
    let [mut other_long, mut other_short] = [f64::MAX; 2];
    for round in 1..=ROUNDS {
        for _ in 0..MINUTES_IN_A_ROUND {
            trials.iter_mut().for_each(|(_, trial)| trial.time_minute());
        }
        for (_, trial) in &mut trials {
            trial.time_edit(f64::from(round) / 8.0)?;
        }
        if let Some(program) = &other {
            other_long = other_long.min(replay(program, &plain, &long)?);
            other_short = other_short.min(replay(program, &plain, &short)?);
        }
    }

    println!("level   tick, ns   allocations in a minute   an edit and that minute again, ms");
    for (name, trial) in &mut trials {
        let tick = trial.minute * 1e9 / trial.run.inputs().count() as f64;
        let (allocations, edit) = (trial.allocations(), trial.edit * 1e3);
        println!("{name} {tick:>10.0} {allocations:>25} {edit:>35.2}");
    }
    if other.is_some() {
        let tick = (other_long - other_short) * 1e9 / f64::from((LAPS_OF_OTHER - 1) * LAP_TICKS);
        println!("other {tick:>10.0}");
    }
    Ok(())
}

fn write(name: &str, text: &str) -> Outcome<PathBuf> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text)?;
    Ok(path)
}

impl Trial {
    fn new(path: &Path) -> Outcome<Self> {
        let level = Level::load(Arc::new(Disk), path, None)?;
        let stage = Stage::new(&level, &StageOptions::default())?;
        let run = Run::parse(LAP.repeat(LAPS_IN_A_MINUTE).as_bytes(), path)?;
        Ok(Self {
            recording: Recording::of(&stage, &run),
            stage,
            run,
            events: Vec::new(),
            minute: f64::MAX,
            edit: f64::MAX,
        })
    }

    /// A death or a win would make the ticks after it cheap.
    fn play(&mut self, state: &mut State) {
        for input in self.run.inputs() {
            self.events.clear();
            step(&self.stage, state, input, &mut self.events);
        }
        assert_eq!((state.status(), state.deaths()), (Status::Playing, 0));
    }

    /// It is the second minute, by which all that can be taken has been.
    fn time_minute(&mut self) {
        let (mut state, began) = (self.recording.last().clone(), Instant::now());
        self.play(&mut state);
        self.minute = self.minute.min(began.elapsed().as_secs_f64());
    }

    fn allocations(&mut self) -> usize {
        let mut state = State::start(&self.stage);
        self.play(&mut state);
        let heap = Region::new(HEAP);
        self.play(&mut state);
        heap.change().allocations + heap.change().reallocations
    }

    /// Lowers the floor by `dy`, and plays the recording again.
    fn time_edit(&mut self, dy: f64) -> Outcome<()> {
        let level = self.stage.level();
        let object = ObjectRef::Key(level.objects().nth(1).ok_or("there is no floor")?.key);
        let began = Instant::now();
        let map = level.map().apply(&MapEdit::MoveObject {
            object,
            dx: 0.0,
            dy,
        })?;
        let again = black_box(
            self.recording
                .resimulated(&self.stage.updated(&level.with_map(map))?),
        );
        self.edit = self.edit.min(began.elapsed().as_secs_f64());
        assert_eq!(
            (again.last().tick(), again.last().deaths()),
            (self.recording.last().tick(), 0)
        );
        Ok(())
    }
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
