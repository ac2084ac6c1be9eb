//! The Routes panel: the verdict, what backs it, and the places worth a look.

use egui::{Button, Color32, RichText, ScrollArea, Ui};
use jumpline_game::InRoom;
use jumpline_game::search::{Limit, Phase, Report};
use jumpline_physics::{Rect, TICKS_PER_SECOND, Vec2};

use super::flaws::{Way, seconds};
use super::live_search::{LiveSearch, SearchResult};
use super::summary::Summary;
use super::{Routes, marks, reach};
use crate::ids::ActionId;
use crate::names::{in_room, room_name};
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::{Tab, Workspace};

/// A longer list would only repeat the canvas.
const MOST_ROWS: usize = 50;
const MOST_STEPS: usize = 200;

/// What a click on a row asks for.
enum Request {
    LookAt(InRoom<Vec2>),
    /// Light up this flaw and list its steps, or fold them away.
    Choose(usize),
    WatchFlaw(usize, Option<u32>),
    PauseRouteAt(u32),
}

pub(super) fn show(routes: &mut Routes, workspace: &mut Workspace, ui: &mut Ui) {
    let mut shows_reach = routes.shows_reach;
    let noun = workspace.tab().map_or("level", Tab::noun);
    let Some(check) = routes.check(workspace) else {
        let text = format!("This {noun} cannot be played yet. See Problems.");
        return widgets::empty(ui, Icon::RouteOff, &text);
    };
    let (mut request, mut pointed, mut clears_probe) = (None, None, false);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        verdict(ui, check);
        if !check.stage.guesses().is_empty() && ui.button("Settle the Guesses").clicked() {
            workspace.invoke(ActionId::SETTLE_GUESSES);
        }
        ui.horizontal_wrapped(|ui| {
            let can_watch = routes.shown_way(workspace).is_some();
            let can_keep = routes.route(workspace).is_some();
            let mut button = |label, action, is_enabled, hint: &str| {
                let button = ui.add_enabled(is_enabled, Button::new(label));
                if button.on_hover_text(hint).clicked() {
                    workspace.invoke(action);
                }
            };
            let hint = "Put it on the timeline, where you can take over (F8)";
            button("Watch", ActionId::WATCH_ROUTE, can_watch, hint);
            let hint = &format!("Save the route as this {noun}'s clear run");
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
        if !check.flaws().is_empty() {
            widgets::section(ui, "Softlocks and skips", |ui| {
                pointed = flaws(ui, check, &mut request);
            });
        }
        if let Some(way) = (routes.shown_way(workspace)).filter(|way| !way.steps.is_empty()) {
            widgets::section(ui, "Steps of the route", |ui| {
                if let Some(tick) = steps(ui, way) {
                    request = Some(Request::PauseRouteAt(tick));
                }
            });
        }
        if let Some(answer) = check.current() {
            findings(ui, answer, &mut request);
        }
    });
    routes.shows_reach = shows_reach;
    routes.probe.take_if(|_| clears_probe);
    routes.pointed = pointed;
    if let Some(request) = request {
        grant(routes, workspace, request);
    }
}

fn grant(routes: &mut Routes, workspace: &mut Workspace, request: Request) {
    match request {
        Request::LookAt(InRoom { room, at }) => {
            workspace.enter_room(room);
            if let Some(tab) = workspace.tab_mut() {
                tab.look_at(at.px());
            }
        }
        Request::Choose(index) => {
            if routes.choose(workspace, None) != Some(index) {
                routes.choose(workspace, Some(index));
                let point = routes.flaws(workspace)[index].at;
                grant(routes, workspace, Request::LookAt(point));
            }
        }
        Request::WatchFlaw(index, pause_at) => routes.watch_flaw(workspace, index, pause_at),
        Request::PauseRouteAt(tick) => routes.watch_route(workspace, Some(tick)),
    }
}

/// Gives the flaw that is pointed at.
fn flaws(ui: &mut Ui, check: &LiveSearch, request: &mut Option<Request>) -> Option<usize> {
    let mut pointed = None;
    for (index, flaw) in check.flaws().iter().enumerate().take(MOST_ROWS) {
        let (title, is_chosen) = (flaw.title(), check.chosen == Some(index));
        let (icon, color) = marks::look(flaw.kind);
        let entry = ui.scope(|ui| {
            let (row, watch) = widgets::with_play_button(ui, &format!("Watch {title}"), |ui| {
                let text = title.clone() + &in_room(check.stage.rooms(), flaw.at.room);
                widgets::tinted_row(ui, icon, color, &text, is_chosen)
            });
            if watch.clicked() {
                *request = Some(Request::WatchFlaw(index, None));
            } else if row.clicked() {
                *request = Some(Request::Choose(index));
            }
            ui.add(egui::Label::new(&flaw.cause).wrap());
            if let Some(tick) = is_chosen.then(|| steps(ui, &flaw.way)).flatten() {
                *request = Some(Request::WatchFlaw(index, Some(tick)));
            }
        });
        if ui.rect_contains_pointer(entry.response.rect) {
            pointed = Some(index);
        }
        ui.add_space(4.0);
    }
    widgets::note(ui, "F9 plays each in turn.");
    pointed
}

/// Gives the tick of the step that was clicked.
fn steps(ui: &mut Ui, way: &Way) -> Option<u32> {
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for step in way.steps.iter().take(MOST_STEPS) {
            if widgets::timed_row(ui, &time(step.tick), &step.text).clicked() {
                clicked = Some(step.tick);
            }
        }
    });
    if let more @ 1.. = way.steps.len().saturating_sub(MOST_STEPS) {
        widgets::note(ui, &format!("And {more} more."));
    }
    clicked
}

/// Such as `3.2 s` or `21:44`, to fit the margin of a step.
fn time(tick: u32) -> String {
    match tick / TICKS_PER_SECOND {
        0..60 => seconds(tick),
        long => format!("{}:{:02}", long / 60, long % 60),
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

fn findings(ui: &mut Ui, answer: &SearchResult, request: &mut Option<Request>) {
    let (report, world) = (&answer.report, answer.stage.rooms());
    let mut row = |ui: &mut Ui, (icon, color, text): Kind, place: InRoom<Vec2>| {
        let [x, y] = place.at.px();
        let text = format!("{text}{} ({x:.0}, {y:.0})", in_room(world, place.room));
        if widgets::wrapped_row(ui, icon, color, &text).clicked() {
            *request = Some(Request::LookAt(place));
        }
    };
    if let Some(attempt) = report.verdict.attempt() {
        row(
            ui,
            CLOSEST,
            InRoom {
                room: attempt.room,
                at: attempt.closest,
            },
        );
    }
    let (reach, mut area_at) = (&report.reach, None);
    if let Some(status) = status(report) {
        widgets::section(ui, "Reach", |ui| {
            widgets::note(ui, &status);
            for (tier, color) in reach.tiers.iter().zip(reach::colors(&reach.tiers)) {
                let clicked = widgets::wrapped_row(ui, Icon::Minus, color, &tier.label).clicked();
                if let Some(floor) = tier.surfaces.first().filter(|_| clicked) {
                    area_at = Some(InRoom {
                        room: floor.room,
                        at: floor.left,
                    });
                }
            }
            area_at = rooms_missed(ui, answer).or(area_at);
            for trap in reach.traps.iter().take(MOST_ROWS) {
                row(ui, TRAP, trap.map(Rect::center));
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
                row(
                    ui,
                    kind,
                    InRoom {
                        room: from.room,
                        at: from.feet,
                    },
                );
            }
        });
    }
    if let Some(place) = area_at {
        *request = Some(Request::LookAt(place));
    }
}

/// Lists the rooms in which a complete map has no floor. Gives the middle of one that is clicked.
fn rooms_missed(ui: &mut Ui, answer: &SearchResult) -> Option<InRoom<Vec2>> {
    answer.report.reach.resolution?;
    let (stage, mut clicked) = (&answer.stage, None);
    let missed = (stage.each_room()).filter(|it| !answer.floors.has_any_in(it.room_id()));
    for missed in missed.take(MOST_ROWS) {
        let (room, at) = (missed.room_id(), missed.bounds().center());
        let text = format!("No floor reached in {}", room_name(stage.rooms(), room)?);
        if widgets::wrapped_row(ui, Icon::CircleSlash, theme::WARNING, &text).clicked() {
            clicked = Some(InRoom { room, at });
        }
    }
    clicked
}

/// How far the map of the reach has come. A kind of level that is not searched has none.
fn status(report: &Report) -> Option<String> {
    let reach = &report.reach;
    let Some(resolution) = reach.resolution else {
        return match report.phase {
            Phase::Done if !reach.is_cut_short => None,
            Phase::Done => Some(
                "The search was cut short, so it may have missed softlocks, traps and coins."
                    .into(),
            ),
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
