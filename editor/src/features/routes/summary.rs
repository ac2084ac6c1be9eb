//! A verdict in a word, a colour and a sentence.

use egui::Color32;
use jumpline_game::search::{Phase, Report, Verdict};
use jumpline_level::level::{Guess, Guessed};

use super::live_search::{LiveSearch, Question};
use crate::theme::{self, Icon};

pub(super) struct Summary {
    pub(super) icon: Icon,
    pub(super) color: Color32,
    pub(super) title: String,
    pub(super) detail: String,
}

impl Summary {
    pub(super) fn of(search: &LiveSearch) -> Self {
        let summary = |(icon, color), title: &str, detail: &str| Self {
            icon,
            color,
            title: title.into(),
            detail: detail.into(),
        };
        let failed = (Icon::CircleX, theme::DANGER);
        if let Some(gap) = search.gap() {
            let detail = format!("{} {}", Verdict::Incomplete, gap.message);
            return summary(failed, "No verdict", &detail);
        }
        match search.report() {
            Some(report) if report.phase != Phase::Searching => {
                let is_world = search.stage.rooms().is_some();
                let (icon, color, title) = judge(report, search.question, is_world);
                let summary = summary((icon, color), &title, &evidence(report, search));
                match (&report.verdict, search.question) {
                    (Verdict::Solved(_), Question::Level) => {
                        summary.doubted(&search.stage.guesses())
                    }
                    _ => summary,
                }
            }
            Some(_) => {
                let detail = "The coarse search found no route, so a finer one is running.";
                summary((Icon::Hourglass, theme::WARNING), "No route yet", detail)
            }
            None if search.is_busy() => {
                let detail = "Looking for a route with the real physics.";
                summary((Icon::Hourglass, theme::TEXT_DIM), "Searching…", detail)
            }
            None => summary(
                failed,
                "No verdict",
                "The search stopped without an answer.",
            ),
        }
    }

    /// A win that rests on guesses is no good news yet.
    fn doubted(self, guesses: &[&Guess]) -> Self {
        if guesses.is_empty() {
            return self;
        }
        let reasons = guesses.iter().map(|guess| format!(" {guess}"));
        Self {
            icon: Icon::CircleQuestionMark,
            color: theme::WARNING,
            title: format!("{}, {}", self.title, on_guesses(guesses.iter().copied())),
            detail: self.detail + &String::from_iter(reasons),
        }
    }
}

/// What a verdict rests on, as in `on a guessed goal and ground`.
pub(crate) fn on_guesses<'a>(guesses: impl IntoIterator<Item = &'a Guess>) -> String {
    let mut names = Vec::from_iter(guesses.into_iter().map(|guess| guess.what.to_string()));
    match (names.pop().unwrap_or_default(), names.join(", ")) {
        (last, others) if !others.is_empty() => format!("on a guessed {others} and {last}"),
        (only, _) if only == Guessed::Ground.to_string() => format!("on guessed {only}"),
        (only, _) => format!("on a guessed {only}"),
    }
}

/// What backs the verdict.
fn evidence(report: &Report, search: &LiveSearch) -> String {
    let verdict = &report.verdict;
    match (search.stage.rooms(), verdict, search.way()) {
        (Some(_), Verdict::NoGoal, _) => "No room of the world has a goal.".to_owned(),
        (Some(world), Verdict::Solved(_), Some(way)) if world.rooms().len() > 1 => {
            let (passed, all) = (way.rooms, world.rooms().len());
            match passed == all {
                true => format!("{verdict} It goes through all {all} rooms."),
                false => format!("{verdict} It goes through {passed} of the {all} rooms."),
            }
        }
        _ => verdict.to_string(),
    }
}

fn judge(report: &Report, question: Question, is_world: bool) -> (Icon, Color32, String) {
    let solved = if is_world { "World solved" } else { "Solved" };
    match (&report.verdict, question) {
        (Verdict::Solved(_), Question::Point(_)) => {
            (Icon::CircleCheck, theme::GOOD, "Reachable".into())
        }
        (Verdict::Solved(_), Question::Level) => match &tally(report)[..] {
            // A softlock may yet be found.
            [] if report.phase < Phase::Refining => (Icon::Hourglass, theme::GOOD, solved.into()),
            [] if report.caveat().is_some() => (
                Icon::Hourglass,
                theme::WARNING,
                format!("{solved}, partly checked"),
            ),
            [] => (Icon::CircleCheck, theme::GOOD, solved.into()),
            counts => {
                let title = format!("{solved}, {}", counts.join(", "));
                (Icon::TriangleAlert, theme::WARNING, title)
            }
        },
        (Verdict::Unreachable | Verdict::LockedOut(_), Question::Level) if is_world => {
            (Icon::Ban, theme::DANGER, "World cannot be won".into())
        }
        (Verdict::Unreachable | Verdict::LockedOut(_), _) => {
            (Icon::Ban, theme::DANGER, "Unreachable".into())
        }
        (Verdict::NoGoal, _) => (Icon::FlagOff, theme::TEXT_DIM, "No goal".into()),
        _ => (Icon::RouteOff, theme::WARNING, "No route found".into()),
    }
}

/// What is wrong with a level that can be won, such as `2 softlocks` and `1 skip`.
fn tally(report: &Report) -> Vec<String> {
    let softlocks = report.softlocks.iter().filter(|it| !it.is_trap).count();
    let counts = [
        (softlocks, "softlock"),
        (report.skips.len(), "skip"),
        (report.reach.traps.len(), "trap"),
    ];
    let words = |(count, noun)| match count {
        0 => None,
        1 => Some(format!("1 {noun}")),
        _ => Some(format!("{count} {noun}s")),
    };
    counts.into_iter().filter_map(words).collect()
}
