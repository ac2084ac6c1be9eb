//! `jumpline info`: a level's or a world's size, spawn, roles, kinds, flags and problems.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use jumpline_game::cli::GameArg;
use jumpline_game::{Stage, StageOptions, problems};
use jumpline_level::Problem;
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::{Bounds, Level, Role};
use jumpline_level::world::{World, is_world};
use serde::{Serialize, Serializer};

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level: a .tmx, .tmj, .json or .world file
    level: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArg,
}

#[derive(Serialize)]
struct Report<'a> {
    width: Pixels,
    height: Pixels,
    spawn: Option<[Pixels; 2]>,
    counts: BTreeMap<Role, u64>,
    /// The classes that mean nothing to us, and how many things without a role have each.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    unknown_classes: BTreeMap<String, u64>,
    #[serde(flatten)]
    mechanics: Option<Mechanics>,
    #[serde(flatten)]
    world: Option<Rooms<'a>>,
    /// The `game.toml` that the level was read with.
    game: Option<String>,
    /// Whether nothing that could change play is missing.
    whole: bool,
    problems: Vec<Told<'a>>,
}

/// A problem, and the room of a world that it is in.
#[derive(Serialize)]
struct Told<'a> {
    #[serde(flatten)]
    problem: &'a Problem,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<&'a str>,
}

/// What is told only of a world.
#[derive(Serialize)]
struct Rooms<'a> {
    /// The room that play starts in.
    room: Option<&'a str>,
    rooms: Vec<RoomReport<'a>>,
}

#[derive(Serialize)]
struct RoomReport<'a> {
    room: &'a str,
    /// Where its own (0, 0) is in the world.
    x: Pixels,
    y: Pixels,
    width: Pixels,
    height: Pixels,
    readable: bool,
    spawn: Option<[Pixels; 2]>,
    counts: BTreeMap<Role, u64>,
    /// The rooms that it shares an edge with.
    joins: Vec<&'a str>,
}

impl<'a> Rooms<'a> {
    fn of(world: &'a World) -> Self {
        let name = |id| &*world.room(id).name;
        let rooms = world.rooms().iter().map(|room| RoomReport {
            room: &room.name,
            x: Pixels(room.position[0]),
            y: Pixels(room.position[1]),
            width: Pixels(room.bounds.width()),
            height: Pixels(room.bounds.height()),
            readable: room.level.is_some(),
            spawn: room.level.as_ref().and_then(spawn),
            counts: room.level.iter().flat_map(Level::counts).collect(),
            joins: Vec::from_iter(world.joins(room.id).iter().map(|join| name(join.other))),
        });
        Self {
            room: world.start().map(name),
            rooms: rooms.collect(),
        }
    }
}

impl fmt::Display for RoomReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = [&self.x, &self.y, &self.width, &self.height].map(|it| it.0);
        write!(f, "{:12}{}: ", "room", self.room)?;
        match self.readable {
            true => write!(f, "{width} x {height} px at {x}, {y}")?,
            false => write!(f, "cannot be read")?,
        }
        match self.joins.is_empty() {
            true => writeln!(f),
            false => writeln!(f, "; joins {}", self.joins.join(", ")),
        }
    }
}

fn spawn(level: &Level) -> Option<[Pixels; 2]> {
    level.spawn().map(|feet| feet.map(Pixels))
}

/// The sum for each key.
fn totals<K: Ord>(counts: impl Iterator<Item = (K, u64)>) -> BTreeMap<K, u64> {
    let mut totals = BTreeMap::new();
    counts.for_each(|(key, count)| *totals.entry(key).or_default() += count);
    totals
}

/// What is told only of a level that has the mark.
#[derive(Serialize)]
struct Mechanics {
    /// How many cells and objects are of each kind.
    kinds: BTreeMap<String, u64>,
    flags: BTreeMap<String, Mentions>,
}

/// How many properties of objects and tiles set a flag, and how many read it.
#[derive(Default, Serialize)]
struct Mentions {
    set: u64,
    read: u64,
}

impl Mechanics {
    fn of(levels: &[&Level]) -> Self {
        let mut flags = BTreeMap::<_, Mentions>::new();
        for (_, mention) in levels.iter().flat_map(|level| level.flag_uses()) {
            let counts = flags.entry(mention.flag.name().to_lowercase()).or_default();
            counts.set += u64::from(mention.is_set);
            counts.read += u64::from(!mention.is_set);
        }
        let kinds = totals(levels.iter().flat_map(|level| level.kind_counts()));
        Self { kinds, flags }
    }
}

impl fmt::Display for Mechanics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A kind that is a role too has a line already.
        for (kind, count) in (self.kinds.iter()).filter(|(it, _)| it.parse::<Role>().is_err()) {
            writeln!(f, "{:12}{kind}: {count}", "kind")?;
        }
        for (flag, Mentions { set, read }) in &self.flags {
            writeln!(f, "{:12}{flag}: set by {set}, read by {read}", "flag")?;
        }
        Ok(())
    }
}

/// A length, written without a point if it is whole.
struct Pixels(f64);

impl Serialize for Pixels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => whole.serialize(serializer),
            _ => self.0.serialize(serializer),
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:12}{} x {} px", "size", self.width.0, self.height.0)?;
        let room = self.world.as_ref().and_then(|world| world.room);
        let room = room.map(|room| format!(" in {room}")).unwrap_or_default();
        match &self.spawn {
            Some([x, y]) => writeln!(f, "{:12}{}, {}{room}", "start", x.0, y.0)?,
            None => writeln!(f, "{:12}none", "start")?,
        }
        if let Some(game) = &self.game {
            writeln!(f, "{:12}{game}", "game")?;
        }
        for (role, count) in &self.counts {
            writeln!(f, "{role:12}{count}")?;
        }
        for (class, count) in &self.unknown_classes {
            writeln!(f, "{:12}class {class}: {count}", "no role")?;
        }
        (self.mechanics.iter()).try_for_each(|mechanics| mechanics.fmt(f))?;
        (self.world.iter().flat_map(|world| &world.rooms)).try_for_each(|room| room.fmt(f))?;
        (self.problems.iter()).try_for_each(|told| writeln!(f, "{}", told.problem))
    }
}

impl<'a> Report<'a> {
    /// The report on some `levels` that fill `bounds`, and of which play starts in `start`.
    fn new(levels: &[&Level], bounds: Bounds, start: Option<&Level>) -> Self {
        let has_mechanics = levels.iter().any(|level| level.has_mechanics());
        Self {
            width: Pixels(bounds.width()),
            height: Pixels(bounds.height()),
            spawn: start.and_then(spawn),
            counts: totals(levels.iter().flat_map(|level| level.counts())),
            unknown_classes: totals(levels.iter().flat_map(|level| level.unknown_classes())),
            mechanics: has_mechanics.then(|| Mechanics::of(levels)),
            world: None,
            game: None,
            whole: false,
            problems: Vec::new(),
        }
    }

    fn print(
        mut self,
        game: Option<&GameFile>,
        problems: impl Iterator<Item = &'a Problem>,
        is_json: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.game = game.map(|game| game.path().display().to_string());
        self.problems = Vec::from_iter(problems.map(|problem| Told {
            problem,
            room: (self.world.as_ref().zip(problem.room)).map(|(it, id)| it.rooms[id.index()].room),
        }));
        if !is_json {
            return write!(out, "{self}");
        }
        serde_json::to_writer(&mut *out, &self)?;
        writeln!(out)
    }
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let (game, options) = (args.game.game.as_deref(), StageOptions::default());
    if !is_world(&args.level) {
        let level = Level::load(Arc::new(Disk), &args.level, game)?;
        let (stage, music) = (Stage::new(&level, &options)?, problems::of_music(&level));
        let mut report = Report::new(&[&level], level.bounds(), Some(&level));
        report.whole = stage.is_whole();
        report.print(
            level.game(),
            stage
                .all_problems()
                .chain(&music)
                .chain(&problems::of_text(&level)),
            args.json,
            out,
        )?;
        return Ok(Outcome::Success);
    }
    let world = World::load(Arc::new(Disk), &args.level, game)?;
    let levels = Vec::from_iter(world.rooms().iter().flat_map(|room| &room.level));
    let start = world.start().and_then(|id| world.room(id).level.as_ref());
    let mut report = Report::new(&levels, world.bounds().unwrap_or_default(), start);
    report.world = Some(Rooms::of(&world));
    // A world with no room that can be played has no stage, and its problems say why.
    let stage = start
        .map(|_| Stage::of_world(&world, &options))
        .transpose()?;
    let (music, text) = (
        problems::of_world_music(&world),
        problems::of_world_text(&world),
    );
    report.whole = stage.as_ref().is_some_and(Stage::is_whole);
    let found = stage.as_ref().map_or_else(
        || Vec::from_iter(world.problems()),
        |stage| stage.all_problems().chain(&music).chain(&text).collect(),
    );
    report.print(world.game(), found.into_iter(), args.json, out)?;
    Ok(Outcome::Success)
}
