//! What the welcome and the tour say. No card is modal, so the editor stays usable behind it.

use egui::{Align, Align2, Area, Context, Frame, Id, Layout, Order, Pos2, RichText, Ui, vec2};

use super::lesson::Topic;
use crate::ids::ActionId;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::Workspace;

const WIDTH: f32 = 364.0;
const TOUR_REMARK: &str = "see what it does, in a minute";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Greeting {
    First,
    AfterTour,
}

/// What the designer has pressed on a lesson's card.
pub(super) enum Reply {
    Show(Topic),
    Finish,
    Leave,
}

impl Greeting {
    /// Gives false once it is answered or closed.
    pub(super) fn show(self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let (title, text) = match self {
            Self::First => (
                "Welcome to Jumpline",
                "This level editor knows how the player moves. It shows where a jump lands, \
                 replays your run while you edit, and finds the ways to get stuck.",
            ),
            Self::AfterTour => (
                "Now it is your turn",
                "All of that works in every level, as you draw it. Press F5 to play, and \
                 Ctrl+Shift+P to find any action by name.",
            ),
        };
        let ways = [
            (ActionId::OPEN_SAMPLE_GAME, "a finished game to take apart"),
            (ActionId::NEW_GAME, "from a template that already plays"),
            (
                ActionId::IMPORT_GAME,
                "a project from LDtk, or maps from Tiled",
            ),
            (ActionId::OPEN, "a level or a game"),
        ];
        let (mut chosen, middle) = (None, workspace.layout.canvas.center());
        let is_open = card(ctx, Align2::CENTER_CENTER, middle, title, "Close", |ui| {
            paragraph(ui, text);
            if self == Self::First {
                ui.vertical_centered_justified(|ui| {
                    let take = widgets::primary_button(ui, "Take the one-minute tour");
                    chosen = take.clicked().then_some(ActionId::TAKE_THE_TOUR);
                });
            }
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                for (action, remark) in ways {
                    if widgets::remarked_row(ui, action.icon, action.label, remark).clicked() {
                        chosen = Some(action);
                    }
                }
            });
            widgets::note(ui, "The tour is always in the Help menu.");
        });
        chosen.inspect(|&action| workspace.invoke(action));
        is_open && chosen.is_none()
    }
}

/// The tour's row on the start screen.
pub(super) fn invitation(ui: &mut Ui, workspace: &mut Workspace) {
    let action = ActionId::TAKE_THE_TOUR;
    widgets::section(ui, "New to Jumpline?", |ui| {
        if widgets::remarked_row(ui, action.icon, action.label, TOUR_REMARK).clicked() {
            workspace.invoke(action);
        }
    });
}

/// A topic's title, what the canvas shows, and what to try.
fn words(topic: Topic) -> [&'static str; 3] {
    match topic {
        Topic::Jumps => [
            "See where a jump lands",
            "The arcs are real jumps, played by the game's own physics. A dot is a safe landing, \
             and a red cross is a fall.",
            "Point at any other floor to see its jumps.",
        ],
        Topic::Replay => [
            "Move a platform, and the run follows",
            "Every playtest is recorded, and this one missed the platform. As the platform \
             moves, the same key presses are played again, until they win.",
            "Drag the platform yourself.",
        ],
        Topic::Softlock => [
            "Find out how players get stuck",
            "After each edit, Jumpline plays the level by itself. Here it has found a softlock: \
             a player who spends the only key on the coins can never reach the goal.",
            "Press F9 to watch it again, or F5 to play.",
        ],
    }
}

/// Lies over the panels at the left, clear of the canvas.
pub(super) fn lesson(ctx: &Context, topic: Topic) -> Option<Reply> {
    let [title, text, suggestion] = words(topic);
    let (index, mut reply) = (topic as usize, None);
    let place = ctx.content_rect().left_center() + vec2(12.0, -60.0);
    let is_open = card(ctx, Align2::LEFT_CENTER, place, title, "End Tour", |ui| {
        paragraph(ui, text);
        ui.label(RichText::new(suggestion).size(14.0).color(theme::ACCENT));
        widgets::note(ui, "This is a practice level. Changes to it are not kept.");
        let row = vec2(WIDTH, 26.0);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            let (label, onward) = match Topic::ALL.get(index + 1) {
                Some(&next) => ("Next", Reply::Show(next)),
                None => ("Finish", Reply::Finish),
            };
            if widgets::primary_button(ui, label).clicked() {
                reply = Some(onward);
            }
            if ui.button("Show Again").clicked() {
                reply = Some(Reply::Show(topic));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.weak(format!("{} of {}", index + 1, Topic::ALL.len()))
            });
        });
    });
    reply.or((!is_open).then_some(Reply::Leave))
}

/// Gives false if its cross, which is named `closing`, was clicked.
fn card(
    ctx: &Context,
    pivot: Align2,
    place: Pos2,
    title: &str,
    closing: &str,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let frame = Frame::window(&ctx.global_style()).stroke((1.5, theme::ACCENT));
    let area = Area::new(Id::unique(("card", title))).order(Order::Middle);
    let shown = area.pivot(pivot).fixed_pos(place).show(ctx, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 10.0;
            ui.spacing_mut().button_padding = vec2(14.0, 5.0);
            let (_, cross) = egui::Sides::new().show(
                ui,
                |ui| ui.heading(title),
                |ui| widgets::icon_button(ui, Icon::X, closing),
            );
            contents(ui);
            !cross.clicked()
        })
    });
    shown.inner.inner
}

fn paragraph(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(14.0).line_height(Some(20.0)));
}
