//! The Routes panel: the verdict, what backs it, and the places worth a look.

use egui::{Button, Color32, RichText, ScrollArea, Ui};
use jumpline_game::search::{CheckpointRoute, Limit, Phase, Reach, Report};
use jumpline_physics::Vec2;

use super::Routes;
use super::live_search::LiveSearch;
use super::summary::Summary;
use crate::ids::ActionId;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::Workspace;

/// A longer list would only repeat the canvas.
const MOST_ROWS: usize = 50;

pub(super) fn show(routes: &mut Routes, workspace: &mut Workspace, ui: &mut Ui) {
    let mut shows_reach = routes.shows_reach;
    let Some(check) = routes.check(workspace) else {
        return widgets::empty(
            ui,
            Icon::RouteOff,
            "This level cannot be played yet. See Problems.",
        );
    };
    let (mut look_at, mut clears_probe) = (None, false);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        verdict(ui, check);
        ui.horizontal_wrapped(|ui| {
            let can_watch = routes.shown_run(workspace).is_some();
            let can_keep = routes.route(workspace).is_some();
            let buttons = [
                (
                    "Watch",
                    ActionId::WATCH_ROUTE,
                    can_watch,
                    "Put it on the timeline, where you can take over (F8)",
                ),
                (
                    "Keep",
                    ActionId::KEEP_ROUTE_AS_CLEAR_RUN,
                    can_keep,
                    "Save the route as this level's clear run",
                ),
                (
                    "Search again",
                    ActionId::SEARCH_AGAIN,
                    true,
                    "Forget the last route, and start afresh",
                ),
            ];
            for (label, action, is_enabled, hint) in buttons {
                if ui
                    .add_enabled(is_enabled, Button::new(label))
                    .on_hover_text(hint)
                    .clicked()
                {
                    workspace.invoke(action);
                }
            }
        });
        ui.checkbox(&mut shows_reach, "Show the route and the reach");
        if let Some(probe) = routes.probe(workspace) {
            widgets::section(ui, "Route to here", |ui| {
                verdict(ui, probe);
                clears_probe = ui.button("Clear").clicked();
            });
        }
        if let Some(report) = check.report() {
            findings(ui, report, &mut look_at);
        }
    });
    routes.shows_reach = shows_reach;
    routes.probe.take_if(|_| clears_probe);
    if let Some((tab, point)) = workspace.tab_mut().zip(look_at) {
        tab.look_at(Vec2::px(point));
    }
}

fn verdict(ui: &mut Ui, search: &LiveSearch) {
    let Summary {
        icon,
        color,
        title,
        detail,
    } = Summary::of(search);
    ui.add_space(2.0);
    ui.label(
        RichText::new(format!("{}  {title}", icon.unicode()))
            .size(16.0)
            .color(color),
    );
    widgets::note(ui, &detail);
    ui.add_space(2.0);
}

fn findings(ui: &mut Ui, report: &Report, look_at: &mut Option<Vec2>) {
    let mut row = |ui: &mut Ui, icon, color: Color32, text: &str, at: Vec2| {
        let [x, y] = at.px();
        let text = format!("{text} ({x:.0}, {y:.0})");
        if widgets::tinted_row(ui, icon, color, &text, false).clicked() {
            *look_at = Some(at);
        }
    };
    if let Some(attempt) = report.verdict.attempt() {
        row(
            ui,
            Icon::MapPin,
            theme::WARNING,
            "Closest approach",
            attempt.closest,
        );
    }
    let reach = &report.reach;
    if let Some(status) = status(report) {
        widgets::section(ui, "Reach", |ui| {
            widgets::note(ui, &status);
            for trap in reach.traps.iter().take(MOST_ROWS) {
                row(
                    ui,
                    Icon::TriangleAlert,
                    theme::DANGER,
                    "Suspected trap",
                    trap.center(),
                );
            }
            let coins = reach
                .coins_missed
                .iter()
                .filter(|_| reach.resolution.is_some());
            for &coin in coins.take(MOST_ROWS) {
                row(
                    ui,
                    Icon::CircleSlash,
                    theme::DANGER,
                    "Coin with no route",
                    coin,
                );
            }
        });
    }
    if !report.checkpoints.is_empty() {
        widgets::section(ui, "From each checkpoint", |ui| {
            for from in report.checkpoints.iter().take(MOST_ROWS) {
                match from.verdict.route() {
                    Some(_) => row(ui, Icon::CircleCheck, theme::GOOD, "Solved", from.feet),
                    None if ran_out(from) => row(
                        ui,
                        Icon::Hourglass,
                        theme::TEXT_DIM,
                        "Out of time",
                        from.feet,
                    ),
                    None => row(
                        ui,
                        Icon::RouteOff,
                        theme::WARNING,
                        "No route found",
                        from.feet,
                    ),
                }
            }
        });
    }
}

fn ran_out(from: &CheckpointRoute) -> bool {
    from.verdict
        .attempt()
        .is_some_and(|attempt| attempt.limit == Limit::Time)
}

/// How far the map of the reach has come. A kind of level that is not searched has none.
fn status(report: &Report) -> Option<String> {
    let Reach {
        coins,
        coins_missed,
        traps,
        ..
    } = &report.reach;
    let Some(resolution) = report.reach.resolution else {
        return match report.phase {
            Phase::Done if !report.reach.is_cut_short => None,
            Phase::Done => {
                Some("The search was cut short, so it reports no traps or coins.".into())
            }
            _ => Some("Mapping…".into()),
        };
    };
    let mut status = format!("Mapped at {} px", widgets::tidy(resolution.px()));
    status += if report.phase == Phase::Done {
        "."
    } else {
        ", and refining…"
    };
    if *coins > 0 {
        status += &format!(
            " Coins with a route: {} of {coins}.",
            coins - coins_missed.len()
        );
    }
    if traps.is_empty() {
        status += " No traps found.";
    }
    Some(status)
}
