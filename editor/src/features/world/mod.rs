//! Worlds: seeing all rooms on one canvas, and arranging them.

mod art;
mod blank;
mod dialogs;
mod edits;
mod grips;
mod ids;
mod inspector;
mod marks;
mod openings;
mod picking;
mod snapping;
mod thumbnails;
mod tool;
mod view;

use egui::{Context, Key, Modifiers, Response, Ui};

use crate::canvas::Canvas;
use crate::ids::{ActionId, ToolId};
use crate::registry::{Action, Feature, Menu, Registrar};
use crate::shell;
use crate::workspace::{Subject, Tab, Workspace};

/// The world view and the Rooms tool.
#[derive(Default)]
pub struct Worlds {
    art: art::RoomArt,
    openings: openings::Openings,
    glide: Option<view::Glide>,
    dialog: Option<dialogs::Dialog>,
}

impl Worlds {
    /// How many bytes the small pictures of rooms take.
    pub fn thumbnail_bytes(&self) -> usize {
        self.art.thumbnails.bytes()
    }

    /// Whether a room in view still waits for its picture.
    pub fn is_drawing(&self) -> bool {
        self.art.thumbnails.is_busy()
    }

    /// Why each opening that is marked on the canvas leads nowhere.
    pub fn marked_openings(&self) -> impl Iterator<Item = &'static str> {
        self.openings.marked()
    }
}

fn on_world(id: ActionId, run: fn(&mut Worlds, &mut Workspace)) -> Action<Worlds> {
    Action::new(id, run).enabled(|_, workspace| workspace.world().is_some())
}

fn on_room(id: ActionId, run: fn(&mut Worlds, &mut Workspace)) -> Action<Worlds> {
    Action::new(id, run).enabled(|_, workspace| workspace.tab().and_then(Tab::room).is_some())
}

fn on_readable_room(id: ActionId, run: fn(&mut Worlds, &mut Workspace)) -> Action<Worlds> {
    Action::new(id, run).enabled(|_, workspace| {
        (workspace.tab()).is_some_and(|tab| tab.room().is_some() && tab.has_map())
    })
}

impl Feature for Worlds {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        registry.tool(tool::INFO, tool::RoomsTool::default());
        registry.actions([
            on_world(ActionId::SHOW_WORLD, view::show_world)
                .menu(Menu::World, 20)
                .shortcut(Modifiers::SHIFT, Key::W),
            on_room(ActionId::GO_INTO_ROOM, view::go_into_pointed_room)
                .menu(Menu::World, 21)
                .shortcut(Modifiers::SHIFT, Key::E),
            on_world(ActionId::ADD_MAP_AS_ROOM, dialogs::ask_for_map).menu(Menu::World, 30),
            on_readable_room(ActionId::DUPLICATE_ROOM, |_, it| edits::duplicate(it))
                .menu(Menu::World, 31),
            on_readable_room(ActionId::RENAME_ROOM, dialogs::ask_for_name).menu(Menu::World, 32),
            on_readable_room(ActionId::START_IN_ROOM, |_, it| edits::start_here(it))
                .menu(Menu::World, 33),
            on_room(ActionId::REMOVE_ROOM, |_, it| edits::remove(it)).menu(Menu::World, 34),
        ]);
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.glide.take_if(|glide| !glide.advance(workspace));
        if workspace.world().is_none() {
            (self.art, self.openings) = Default::default();
        }
    }

    fn underlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        self.art.draw(workspace, canvas);
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        if let Some(tab) = (workspace.tab()).filter(|tab| tab.world().is_some() && !canvas.playing)
        {
            let rooms = tab.rooms_in(canvas.visible());
            marks::draw(canvas, tab, &rooms);
            self.openings.draw(canvas, tab, &rooms);
        }
    }

    fn top_overlay(&self, _workspace: &Workspace, canvas: &Canvas<'_>) {
        self.openings.explain(canvas);
    }

    fn canvas_menu(&mut self, workspace: &mut Workspace, canvas: &Response, _zoom: f64) {
        if workspace.tool() != ToolId::ROOMS {
            return;
        }
        let pointed_at = workspace.tab().zip(workspace.pointer());
        if canvas.secondary_clicked()
            && let Some(room) = pointed_at.and_then(|(tab, at)| picking::pick(tab, at))
        {
            workspace.enter_room(room.id);
        }
        let groups: [&[_]; 3] = [
            &[ActionId::GO_INTO_ROOM],
            &shell::ROOM_ACTIONS,
            &[ActionId::ADD_MAP_AS_ROOM],
        ];
        canvas.context_menu(|ui| shell::menu_entries(ui, workspace, &groups));
    }

    fn inspect(&mut self, workspace: &mut Workspace, subject: Subject, ui: &mut Ui) {
        if subject == Subject::Map {
            inspector::show(workspace, ui);
        }
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        self.dialog.take_if(|dialog| !dialog.show(ctx, workspace));
    }
}
