//! The entries of a check, as text for people and as JSON for programs.

use std::io::{self, Write};

use jumpline_game::search::{Report, Verdict};
use jumpline_level::Problem;
use jumpline_physics::{Rect, Vec2};
use serde::Serialize;

use super::entry::{Entry, Standing};

pub(super) fn text(entries: &[Entry], of_game: &[Problem], out: &mut dyn Write) -> io::Result<()> {
    for entry in entries {
        let verdict = match entry.failure {
            Some(_) => "no verdict".to_owned(),
            None => entry.verdict().replace('_', " "),
        };
        writeln!(out, "{}: {verdict}", entry.level.display())?;
        if let Some(report) = &entry.report {
            summarise(report, entry.clear_run == Standing::Wins, out)?;
        }
        for problem in entry.problems.iter().filter(|it| !of_game.contains(it)) {
            writeln!(out, "  {problem}")?;
        }
    }
    if let Some(game) = entries.iter().find_map(|entry| entry.game.as_ref()) {
        writeln!(
            out,
            "Checked with the tuning and rules of {}.",
            game.display()
        )?;
    }
    for problem in of_game {
        writeln!(out, "{problem}")?;
    }
    let failed = entries.iter().filter(|entry| entry.fails()).count();
    match (entries.len(), failed) {
        (0 | 1, _) => Ok(()),
        (_, 0) if of_game.iter().any(Problem::is_error) => {
            writeln!(out, "\nThe levels pass, but the game has errors.")
        }
        (count, 0) => writeln!(out, "\nAll {count} levels pass."),
        (count, 1) => writeln!(out, "\n1 of {count} levels fails."),
        (count, _) => writeln!(out, "\n{failed} of {count} levels fail."),
    }
}

/// The good news. The bad is among the problems.
fn summarise(report: &Report, is_cleared: bool, out: &mut dyn Write) -> io::Result<()> {
    if let Verdict::Solved(_) = report.verdict {
        let source = if is_cleared {
            "The clear run wins. "
        } else {
            ""
        };
        writeln!(out, "  {source}{}", report.verdict)?;
    }
    let (reach, checkpoints) = (&report.reach, &report.checkpoints);
    let mut facts = Vec::new();
    if reach.coins > 0 {
        let reached = reach.coins - reach.coins_missed.len();
        facts.push(format!("Coins with a route: {reached} of {}.", reach.coins));
    }
    if !checkpoints.is_empty() {
        let solved = checkpoints
            .iter()
            .filter_map(|from| from.verdict.route())
            .count();
        facts.push(format!(
            "Checkpoints with a route: {solved} of {}.",
            checkpoints.len()
        ));
    }
    if reach.resolution.is_some() && reach.traps.is_empty() {
        facts.push("No traps found.".into());
    }
    if facts.is_empty() {
        return Ok(());
    }
    writeln!(out, "  {}", facts.join(" "))
}

/// The game's problems are in each entry, or on standard error if there is none.
pub(super) fn json(entries: &[Entry], of_game: &[Problem], out: &mut dyn Write) -> io::Result<()> {
    for problem in of_game.iter().filter(|_| entries.is_empty()) {
        writeln!(io::stderr(), "{problem}")?;
    }
    let entries: Vec<_> = entries
        .iter()
        .map(|entry| JsonEntry::of(entry, of_game))
        .collect();
    writeln!(out, "{}", serde_json::to_string_pretty(&entries)?)
}

#[derive(Serialize)]
struct JsonEntry<'a> {
    level: String,
    game: Option<String>,
    whole: bool,
    verdict: &'static str,
    route: Option<String>,
    traps: Vec<Area>,
    coins_missed: Vec<Point>,
    problems: Vec<&'a Problem>,
    checkpoints: Vec<Checkpoint>,
    /// Null unless a search found no route.
    closest_approach: Option<Approach>,
    /// Null if the map of the reach was cut short.
    reach_resolution: Option<f64>,
}

#[derive(Serialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Serialize)]
struct Area {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

#[derive(Serialize)]
struct Checkpoint {
    #[serde(flatten)]
    feet: Point,
    verdict: &'static str,
    route: Option<String>,
}

#[derive(Serialize)]
struct Approach {
    #[serde(flatten)]
    feet: Point,
    distance: f64,
    resolution: f64,
    seconds: f64,
}

impl<'a> JsonEntry<'a> {
    fn of(entry: &'a Entry, of_game: &'a [Problem]) -> Self {
        let report = entry.report.as_ref();
        let reach = report.map(|report| &report.reach);
        let checkpoints = report.iter().flat_map(|report| &report.checkpoints);
        let own = entry.problems.iter().filter(|it| !of_game.contains(it));
        Self {
            level: entry.level.display().to_string(),
            game: entry.game.as_ref().map(|game| game.display().to_string()),
            whole: entry.failure.is_none(),
            verdict: entry.verdict(),
            route: entry.route().map(ToString::to_string),
            traps: reach
                .iter()
                .flat_map(|reach| &reach.traps)
                .map(Area::of)
                .collect(),
            coins_missed: reach
                .iter()
                .flat_map(|reach| &reach.coins_missed)
                .map(Point::of)
                .collect(),
            problems: of_game.iter().chain(own).collect(),
            checkpoints: checkpoints
                .map(|from| Checkpoint {
                    feet: Point::of(&from.feet),
                    verdict: from.verdict.name(),
                    route: from.verdict.route().map(ToString::to_string),
                })
                .collect(),
            closest_approach: report
                .and_then(|report| report.verdict.attempt())
                .map(|attempt| Approach {
                    feet: Point::of(&attempt.closest),
                    distance: rounded(attempt.distance.px()),
                    resolution: rounded(attempt.resolution.px()),
                    seconds: attempt.budget.as_secs_f64(),
                }),
            reach_resolution: reach
                .and_then(|reach| reach.resolution)
                .map(|side| rounded(side.px())),
        }
    }
}

impl Point {
    fn of(point: &Vec2) -> Self {
        let [x, y] = point.px().map(rounded);
        Self { x, y }
    }
}

impl Area {
    fn of(area: &Rect) -> Self {
        let [x, y, width, height] = area.px().map(rounded);
        Self {
            x,
            y,
            width,
            height,
        }
    }
}

fn rounded(px: f64) -> f64 {
    (px * 100.0).round() / 100.0
}
