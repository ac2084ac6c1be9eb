//! The Routes panel: the verdict, what backs it, and the places worth a look.

use egui::{Button, Color32, RichText, ScrollArea, Ui};
use jumpline_game::search::{Limit, Phase, Report};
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
            let mut button = |label, action, is_enabled, hint| {
                let button = ui.add_enabled(is_enabled, Button::new(label));
                if button.on_hover_text(hint).clicked() {
                    workspace.invoke(action);
                }
            };
            let hint = "Put it on the timeline, where you can take over (F8)";
            button("Watch", ActionId::WATCH_ROUTE, can_watch, hint);
            let hint = "Save the route as this level's clear run";
            button("Keep", ActionId::KEEP_ROUTE_AS_CLEAR_RUN, can_keep, hint);
            let hint = "Forget the last route, and start afresh";
            button("Search again", ActionId::SEARCH_AGAIN, true, hint);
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
    let summary = Summary::of(search);
    let title = format!("{}  {}", summary.icon.unicode(), summary.title);
    ui.add_space(2.0);
    ui.label(RichText::new(title).size(16.0).color(summary.color));
    widgets::note(ui, &summary.detail);
    ui.add_space(2.0);
}

/// How a kind of place is listed.
type Kind = (Icon, Color32, &'static str);

const CLOSEST: Kind = (Icon::MapPin, theme::WARNING, "Closest approach");
const TRAP: Kind = (Icon::TriangleAlert, theme::DANGER, "Suspected trap");
const MISSED_COIN: Kind = (Icon::CircleSlash, theme::DANGER, "Coin with no route");
const SOLVED: Kind = (Icon::CircleCheck, theme::GOOD, "Solved");
const OUT_OF_TIME: Kind = (Icon::Hourglass, theme::TEXT_DIM, "Out of time");
const NO_ROUTE: Kind = (Icon::RouteOff, theme::WARNING, "No route found");

fn findings(ui: &mut Ui, report: &Report, look_at: &mut Option<Vec2>) {
    let mut row = |ui: &mut Ui, (icon, color, text): Kind, at: Vec2| {
        let [x, y] = at.px();
        let text = format!("{text} ({x:.0}, {y:.0})");
        if widgets::tinted_row(ui, icon, color, &text, false).clicked() {
            *look_at = Some(at);
        }
    };
    if let Some(attempt) = report.verdict.attempt() {
        row(ui, CLOSEST, attempt.closest);
    }
    let reach = &report.reach;
    if let Some(status) = status(report) {
        widgets::section(ui, "Reach", |ui| {
            widgets::note(ui, &status);
            for trap in reach.traps.iter().take(MOST_ROWS) {
                row(ui, TRAP, trap.center());
            }
            let coins = reach
                .coins_missed
                .iter()
                .filter(|_| reach.resolution.is_some());
            for &coin in coins.take(MOST_ROWS) {
                row(ui, MISSED_COIN, coin);
            }
        });
    }
    if !report.checkpoints.is_empty() {
        widgets::section(ui, "From each checkpoint", |ui| {
            for from in report.checkpoints.iter().take(MOST_ROWS) {
                let kind = match (from.verdict.route(), from.verdict.attempt()) {
                    (Some(_), _) => SOLVED,
                    (_, Some(attempt)) if attempt.limit == Limit::Time => OUT_OF_TIME,
                    _ => NO_ROUTE,
                };
                row(ui, kind, from.feet);
            }
        });
    }
}

/// How far the map of the reach has come. A kind of level that is not searched has none.
fn status(report: &Report) -> Option<String> {
    let reach = &report.reach;
    let Some(resolution) = reach.resolution else {
        return match report.phase {
            Phase::Done if !reach.is_cut_short => None,
            Phase::Done => {
                Some("The search was cut short, so it reports no traps or coins.".into())
            }
            _ => Some("Mapping…".into()),
        };
    };
    let mut status = format!("Mapped at {} px", widgets::tidy(resolution.px()));
    status += match report.phase {
        Phase::Done => ".",
        _ => ", and refining…",
    };
    if reach.coins > 0 {
        let reached = reach.coins - reach.coins_missed.len();
        status += &format!(" Coins with a route: {reached} of {}.", reach.coins);
    }
    if reach.traps.is_empty() {
        status += " No traps found.";
    }
    Some(status)
}
