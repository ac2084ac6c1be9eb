//! A verdict in a word, a colour and a sentence.

use egui::Color32;
use jumpline_game::search::{Phase, Report, Verdict};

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
                let (icon, color, title) = judge(report, search.question);
                summary((icon, color), &title, &report.verdict.to_string())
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
}

fn judge(report: &Report, question: Question) -> (Icon, Color32, String) {
    match (&report.verdict, report.reach.traps.len(), question) {
        (Verdict::Solved(_), _, Question::Point(_)) => {
            (Icon::CircleCheck, theme::GOOD, "Reachable".into())
        }
        (Verdict::Solved(_), 0, _) => (Icon::CircleCheck, theme::GOOD, "Solved".into()),
        (Verdict::Solved(_), 1, _) => {
            (Icon::TriangleAlert, theme::WARNING, "Solved, 1 trap".into())
        }
        (Verdict::Solved(_), traps, _) => (
            Icon::TriangleAlert,
            theme::WARNING,
            format!("Solved, {traps} traps"),
        ),
        (Verdict::Unreachable, ..) => (Icon::Ban, theme::DANGER, "Unreachable".into()),
        (Verdict::NoGoal, ..) => (Icon::FlagOff, theme::TEXT_DIM, "No goal".into()),
        _ => (Icon::RouteOff, theme::WARNING, "No route found".into()),
    }
}
