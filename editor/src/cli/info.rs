//! `jumpline info`: a level's size, spawn, roles, kinds, flags and problems.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use jumpline_game::cli::GameArg;
use jumpline_game::{Stage, StageOptions, problems};
use jumpline_level::Problem;
use jumpline_level::files::Disk;
use jumpline_level::level::{Level, Role};
use serde::{Serialize, Serializer};

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level's .tmx file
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
    #[serde(flatten)]
    mechanics: Option<Mechanics>,
    /// The `game.toml` that the level was read with.
    game: Option<String>,
    /// Whether nothing that could change play is missing.
    whole: bool,
    problems: Vec<&'a Problem>,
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
    fn of(level: &Level) -> Self {
        let mut flags = BTreeMap::<_, Mentions>::new();
        for (_, mention) in level.flag_uses() {
            let counts = flags.entry(mention.flag.name().to_lowercase()).or_default();
            counts.set += u64::from(mention.is_set);
            counts.read += u64::from(!mention.is_set);
        }
        let kinds = level.kind_counts();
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
        match &self.spawn {
            Some([x, y]) => writeln!(f, "{:12}{}, {}", "start", x.0, y.0)?,
            None => writeln!(f, "{:12}none", "start")?,
        }
        if let Some(game) = &self.game {
            writeln!(f, "{:12}{game}", "game")?;
        }
        for (role, count) in &self.counts {
            writeln!(f, "{role:12}{count}")?;
        }
        (self.mechanics.iter()).try_for_each(|mechanics| mechanics.fmt(f))?;
        self.problems
            .iter()
            .try_for_each(|problem| writeln!(f, "{problem}"))
    }
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let level = Level::load(Arc::new(Disk), &args.level, args.game.game.as_deref())?;
    let stage = Stage::new(&level, &StageOptions::default())?;
    let music = problems::of_music(&level);
    let report = Report {
        width: Pixels(level.bounds().width()),
        height: Pixels(level.bounds().height()),
        spawn: level.spawn().map(|feet| feet.map(Pixels)),
        counts: level.counts(),
        mechanics: level.has_mechanics().then(|| Mechanics::of(&level)),
        game: level.game().map(|game| game.path().display().to_string()),
        whole: stage.is_whole(),
        problems: stage.all_problems().chain(&music).collect(),
    };
    if args.json {
        serde_json::to_writer(&mut *out, &report).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        write!(out, "{report}")?;
    }
    Ok(Outcome::Success)
}
