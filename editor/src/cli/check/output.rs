//! The entries of a check, as text for people and as JSON for programs.

use std::io::{self, Write};
use std::path::Path;

use jumpline_game::search::{Report, Verdict};
use jumpline_level::Problem;
use serde_json::{Value, json};

use super::entry::{Entry, Standing};
use crate::features::routes::flaws::{Flaw, FlawKind, Way, seconds};
use crate::features::routes::on_guesses;

pub(super) fn text(
    entries: &[Entry],
    of_game: &[Problem],
    is_strict: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    for entry in entries {
        let verdict = match entry.failure {
            Some(_) => "no verdict".to_owned(),
            None if !entry.guesses.is_empty() => format!("solved, {}", on_guesses(&entry.guesses)),
            None => entry.verdict().replace('_', " "),
        };
        writeln!(out, "{}: {verdict}", entry.level.display())?;
        if let Some(report) = &entry.report {
            summarise(report, entry.clear_run == Standing::Wins, out)?;
        }
        (entry.guesses.iter()).try_for_each(|guess| writeln!(out, "  {guess}"))?;
        for problem in entry.problems.iter().filter(|it| !of_game.contains(it)) {
            writeln!(out, "  {problem}")?;
            for (flaw, file) in entry.flaws.iter().filter(|(it, _)| it.is_told_by(problem)) {
                tell(flaw, file.as_deref(), out)?;
            }
        }
    }
    if entries.iter().any(|entry| !entry.guesses.is_empty()) {
        writeln!(
            out,
            "To settle a guess, open the level and use Level > Settle Guesses."
        )?;
    }
    let mut flaws = entries.iter().flat_map(|entry| &entry.flaws);
    match flaws.next() {
        Some((_, None)) => writeln!(
            out,
            "With --findings DIR, these routes are written as runs."
        )?,
        Some(_) => writeln!(out, "`jumpline-game replay LEVEL RUN` plays these routes.")?,
        None => {}
    }
    if let Some(game) = entries.iter().find_map(|entry| entry.game.as_ref()) {
        let game = game.display();
        writeln!(out, "Checked with the tuning and rules of {game}.")?;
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
        (_, 0) if is_strict && !of_game.is_empty() => {
            writeln!(out, "\nThe levels pass, but the game has warnings.")
        }
        (count, 0) => writeln!(out, "\nAll {count} levels pass."),
        (count, 1) => writeln!(out, "\n1 of {count} levels fails."),
        (count, _) => writeln!(out, "\n{failed} of {count} levels fail."),
    }
}

/// The route that shows a flaw, step by step.
fn tell(flaw: &Flaw, file: Option<&Path>, out: &mut dyn Write) -> io::Result<()> {
    let Way { run, steps, .. } = &flaw.way;
    let way = match flaw.kind {
        FlawKind::Skip => "The win without it",
        FlawKind::Softlock | FlawKind::Trap => "The way in",
    };
    let file = file.map(|file| format!(", and is in {}", file.display()));
    let (time, end) = (
        seconds(run.ticks()),
        if steps.is_empty() { '.' } else { ':' },
    );
    writeln!(
        out,
        "    {way} takes {time}{}{end}",
        file.unwrap_or_default()
    )?;
    for step in steps {
        writeln!(out, "    {:>8}  {}", seconds(step.tick), step.text)?;
    }
    Ok(())
}

/// The good news. The bad is among the problems.
fn summarise(report: &Report, is_cleared: bool, out: &mut dyn Write) -> io::Result<()> {
    if let Verdict::Solved(_) = report.verdict {
        let source = is_cleared.then_some("The clear run wins. ");
        writeln!(out, "  {}{}", source.unwrap_or(""), report.verdict)?;
    }
    let (reach, checkpoints) = (&report.reach, &report.checkpoints);
    let mut facts = Vec::new();
    if reach.coins > 0 {
        let reached = reach.coins - reach.coins_missed.len();
        facts.push(format!("Coins with a route: {reached} of {}.", reach.coins));
    }
    if !checkpoints.is_empty() {
        let routes = checkpoints.iter().filter_map(|from| from.verdict.route());
        let (solved, all) = (routes.count(), checkpoints.len());
        facts.push(format!("Checkpoints with a route: {solved} of {all}."));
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
    let entries = Vec::from_iter(entries.iter().map(|entry| json_entry(entry, of_game)));
    writeln!(out, "{:#}", Value::Array(entries))
}

fn json_entry(entry: &Entry, of_game: &[Problem]) -> Value {
    let report = entry.report.as_ref();
    let reach = report.map(|report| &report.reach);

    let in_room = |room, mut fields: Value| {
        if let Some(name) = entry.room_name(room) {
            fields["room"] = name.into();
        }
        fields
    };
    let traps = reach.iter().flat_map(|reach| &reach.traps).map(|trap| {
        let [x, y, width, height] = trap.at.px().map(rounded);
        in_room(
            trap.room,
            json!({"x": x, "y": y, "width": width, "height": height}),
        )
    });
    let coins = reach.iter().flat_map(|it| &it.coins_missed).map(|coin| {
        let [x, y] = coin.at.px().map(rounded);
        in_room(coin.room, json!({"x": x, "y": y}))
    });
    let checkpoints = report.iter().flat_map(|it| &it.checkpoints).map(|from| {
        let [x, y] = from.feet.px().map(rounded);
        let route = from.verdict.route().map(ToString::to_string);
        in_room(
            from.room,
            json!({"x": x, "y": y, "verdict": from.verdict.name(), "route": route}),
        )
    });
    let skips = report.iter().flat_map(|it| &it.skips).map(|skip| {
        let [x, y] = skip.position.px().map(rounded);
        let room = entry.room_name(skip.source.room());
        json!({"id": skip.id, "x": x, "y": y, "room": room, "route": skip.route.to_string()})
    });
    let softlocks = report.iter().flat_map(|it| &it.softlocks).map(|softlock| {
        let ([x, y], route) = (softlock.feet.px().map(rounded), softlock.route.to_string());
        let room = entry.room_name(softlock.room);
        json!({"x": x, "y": y, "room": room, "cause": softlock.cause, "route": route})
    });
    let approach = report.and_then(|it| it.verdict.attempt()).map(|attempt| {
        let [x, y] = attempt.closest.px().map(rounded);
        let fields = json!({
            "x": x,
            "y": y,
            "distance": rounded(attempt.distance.px()),
            "resolution": rounded(attempt.resolution.px()),
            "seconds": attempt.budget.as_secs_f64(),
        });
        in_room(attempt.room, fields)
    });
    let own = entry.problems.iter().filter(|it| !of_game.contains(it));
    let mut fields = json!({
        "level": entry.level.to_string_lossy(),
        "game": entry.game.as_ref().map(|game| game.to_string_lossy()),
        "whole": entry.failure.is_none(),
        "verdict": entry.verdict(),
        "route": entry.route().map(ToString::to_string),
        "traps": Value::from_iter(traps),
        "coins_missed": Value::from_iter(coins),
        "problems": Vec::from_iter(of_game.iter().chain(own)),
        "checkpoints": Value::from_iter(checkpoints),
        "softlocks": Value::from_iter(softlocks),
        "skips": Value::from_iter(skips),
        "closest_approach": approach,
        "reach_resolution": reach.and_then(|reach| Some(rounded(reach.resolution?.px()))),
    });
    if !entry.guesses.is_empty() {
        fields["guessed"] = json!(entry.guesses);
    }
    fields
}

fn rounded(px: f64) -> f64 {
    (px * 100.0).round() / 100.0
}
