//! The sprite editor: the animations of the player and of each kind.
//!
//! A sprite is a tileset, so the window shows what the level has loaded and keeps no copy of it.

mod animations;
mod art;
mod choosing;
mod fields;
mod frames;
mod guess;
mod hit_box;
mod link;
mod owner;
mod preview;
mod shown;
mod sources;
mod states;
mod window;

use egui::{Context, Key, Modifiers, Ui};

use crate::ids::ActionId;
use crate::registry::{Action, Feature, Menu, Registrar};
use crate::workspace::{Broadcast, Subject, Workspace};
use choosing::Choosing;
use link::Links;
use owner::Owner;
use shown::SpriteWindow;

#[derive(Default)]
pub(crate) struct Sprites {
    window: Option<SpriteWindow>,
    choosing: Option<Choosing>,
    links: Links,
}

impl Sprites {
    fn open(&mut self, owner: Owner) {
        self.window = Some(SpriteWindow::new(owner));
    }

    /// The open window takes what is dropped, before it can be taken for tiles.
    fn take_drop(&mut self, workspace: &mut Workspace) {
        let Some(window) = self.window.as_ref().filter(|_| workspace.tab().is_some()) else {
            return;
        };
        let dropped = workspace.ctx().input_mut(|input| {
            let files = &mut input.raw.dropped_files;
            let art = files.extract_if(.., |file| sources::is_art(file.path()));
            Vec::from_iter(art.map(|file| file.path().to_owned()))
        });
        if !dropped.is_empty() {
            let anew = || Choosing::files(workspace, &window.owner, false);
            (self.choosing.get_or_insert_with(anew)).take_drop(workspace, dropped);
        }
    }
}

impl Feature for Sprites {
    fn register(registry: &mut Registrar<'_, Self>) {
        let open = |sprites: &mut Self, workspace: &mut Workspace| {
            sprites.open(Owner::of_selection(workspace).unwrap_or_default());
        };
        registry.action(
            Action::new(ActionId::EDIT_SPRITES, open)
                .menu(Menu::Level, 31)
                .shortcut(Modifiers::SHIFT, Key::A),
        );
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        match message {
            Broadcast::EditSprite(kind) => {
                self.open(kind.clone().map_or(Owner::Player, Owner::Kind))
            }
            Broadcast::MakeSprite(files) => {
                let owner = Owner::of_selection(workspace).unwrap_or_default();
                self.choosing = Some(Choosing::for_whom(owner, files.clone()));
            }
            Broadcast::FilesChanged(paths) => self.links.look_again(paths),
            _ => {}
        }
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.take_drop(workspace);
        self.links.follow(workspace);
    }

    fn escape(&mut self, _workspace: &mut Workspace) -> bool {
        self.window.take().is_some()
    }

    fn inspect(&mut self, workspace: &mut Workspace, subject: Subject, ui: &mut Ui) {
        if subject == Subject::Objects
            && let Some(owner) = Owner::of_selection(workspace)
            && ui.button("Edit Sprite…").clicked()
        {
            self.open(owner);
        }
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        if workspace.tab().is_none() {
            (self.window, self.choosing) = (None, None);
        }
        let choosing = &mut self.choosing;
        (self.window).take_if(|window| !window.show(ctx, workspace, choosing));
        let ended = self.choosing.take_if(|it| !it.show(ctx, workspace));
        if let Some(owner) = ended.and_then(Choosing::into_served) {
            self.open(owner);
        }
    }
}
