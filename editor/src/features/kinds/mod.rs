//! The game's own kinds: making one from the selection, editing it, renaming it, and deleting it.

mod make;
mod panel;
mod rename;
mod uses;

use egui::{Context, Ui};
use jumpline_level::edit::Edit;
use jumpline_level::game_file::{GameEdit, Scalar};
use jumpline_level::level::Level;

use crate::ids::{ActionId, PanelId};
use crate::registry::{Action, Dock, Feature, Menu, Registrar};
use crate::workspace::{Broadcast, Subject, Workspace};
use make::Naming;
use rename::Renaming;

#[derive(Default)]
pub(crate) struct GameKinds {
    /// The name of the kind that the panel shows.
    chosen: Option<String>,
    naming: Option<Naming>,
    renaming: Renaming,
}

impl GameKinds {
    fn edit(&mut self, workspace: &mut Workspace, kind: &str) {
        self.chosen = Some(kind.to_owned());
        workspace.layout.reveal(PanelId::KINDS);
    }
}

impl Feature for GameKinds {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.panel(PanelId::KINDS, Dock::Right, panel::show);
        let ask = |kinds: &mut Self, _: &mut Workspace| kinds.naming = Some(Naming::default());
        registry.action(
            Action::new(ActionId::MAKE_A_KIND, ask)
                .menu(Menu::Object, 51)
                .enabled(|_, workspace| workspace.tab().is_some_and(make::is_possible)),
        );
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        if let Broadcast::EditKind(kind) = message {
            self.edit(workspace, kind);
        }
    }

    fn inspect(&mut self, workspace: &mut Workspace, subject: Subject, ui: &mut Ui) {
        let tab = workspace.tab().filter(|_| subject == Subject::Objects);
        let Some(tab) = tab.filter(|tab| make::is_possible(tab)) else {
            return;
        };
        let kind = tab.selected().find_map(|object| object.kind.clone());
        ui.horizontal(|ui| {
            if ui.button("Make a Kind…").clicked() {
                workspace.invoke(ActionId::MAKE_A_KIND);
            }
            if let Some(kind) = kind {
                let help = format!("Change every {} in the game", kind.name);
                if ui.button("Edit Kind").on_hover_text(help).clicked() {
                    self.edit(workspace, &kind.name);
                }
            }
        });
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        self.naming.take_if(|naming| !naming.show(ctx, workspace));
    }
}

/// The edits that set these keys of a kind in the level's game, or remove them.
fn setting<'a>(
    level: &Level,
    kind: &str,
    keys: impl IntoIterator<Item = (&'a str, Option<Scalar>)>,
) -> Vec<Edit> {
    let edit = |(key, value): (&str, _)| {
        let (kind, key) = (kind.to_owned(), key.to_owned());
        let edit = GameEdit::SetKindKey { kind, key, value };
        Some(Edit::new(level.game()?.path(), edit))
    };
    keys.into_iter().filter_map(edit).collect()
}

/// A size in tiles, as a kind's `size` takes it.
fn size_value(size: [f64; 2]) -> Scalar {
    let sides = size.map(|side| crate::widgets::tidy(side.clamp(0.01, 1000.0)));
    Scalar::Text(sides.join(", "))
}
