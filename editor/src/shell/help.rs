//! The Help menu's dialogs.

use egui::{Context, Label, ScrollArea, Sides, Ui};

use super::welcome::logo;
use crate::widgets;
use crate::workspace::{Menu, Workspace};

/// What the pointer does, which no action can list.
const GESTURES: [(&str, &str); 7] = [
    ("Pan", "Scroll, middle drag, or Space+drag"),
    ("Zoom", "Pinch, or Ctrl+scroll"),
    ("Add to the selection", "Shift+click"),
    ("Pick what is below", "Alt+click"),
    ("Invert snapping", "Hold Ctrl"),
    ("Add or remove a point", "Double-click an edge or a point"),
    ("Cancel a gesture", "Esc"),
];

pub(super) enum Help {
    Shortcuts,
    About,
}

impl Help {
    /// Gives false once it is closed.
    pub(super) fn show(&self, ctx: &Context, workspace: &Workspace) -> bool {
        let title = match self {
            Self::Shortcuts => "Keyboard shortcuts",
            Self::About => "About Jumpline",
        };
        let open = widgets::dialog(ctx, title, |ui| {
            match self {
                Self::Shortcuts => shortcuts(ui, workspace),
                Self::About => about(ui),
            }
            widgets::dialog_buttons(ui, &["Close"]).is_none()
        });
        open.unwrap_or(false)
    }
}

fn shortcuts(ui: &mut Ui, workspace: &Workspace) {
    let line = |ui: &mut Ui, what: &str, keys: &str| {
        Sides::new().height(16.0).show(
            ui,
            |ui| ui.label(what),
            |ui| {
                ui.add_space(12.0);
                ui.weak(keys)
            },
        );
    };
    let height = ui.ctx().content_rect().height() * 0.65;
    ScrollArea::vertical()
        .min_scrolled_height(height)
        .max_height(height)
        .show(ui, |ui| {
            widgets::section(ui, "Canvas", |ui| {
                GESTURES
                    .iter()
                    .for_each(|(what, keys)| line(ui, what, keys))
            });
            let menus = Menu::ALL.map(|(menu, title)| (Some(menu), title));
            for (menu, title) in menus.into_iter().chain([(None, "Other")]) {
                let mut actions = workspace.actions.all.clone();
                actions.retain(|action| {
                    action.place.map(|(own, _)| own) == menu && action.shortcuts().next().is_some()
                });
                actions.sort_by_key(|action| action.place);
                if !actions.is_empty() {
                    widgets::section(ui, title, |ui| {
                        for action in &actions {
                            line(ui, action.id.label, &action.shortcut_text(ui.ctx()));
                        }
                    });
                }
            }
        });
}

fn about(ui: &mut Ui) {
    ui.vertical_centered(|ui| {
        logo(ui);
        ui.label(concat!("Version ", env!("CARGO_PKG_VERSION")));
        ui.add(Label::new(env!("CARGO_PKG_DESCRIPTION")).wrap());
        widgets::note(
            ui,
            "MIT licence. Built with egui. Icons by Lucide (ISC licence).",
        );
    });
}
