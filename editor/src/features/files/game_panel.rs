//! The Levels panel: the levels of the current game, in the order in which they are played.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Layout, Popup, Response, ScrollArea, Ui, vec2};
use jumpline_level::document::reference;
use jumpline_level::edit::Edit;
use jumpline_level::files::Disk;
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::world::{World, is_world};

use super::new_level::{self, New};
use super::{LevelFiles, delete, duplicate, rename, room_list, trash};
use crate::ids::ActionId;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::{Tab, Workspace};

/// The index of the level that is being dragged to another place.
struct Dragged(usize);

/// What can be done to an entry of the list.
#[derive(Clone, Copy)]
enum EntryAction {
    Rename,
    Duplicate,
    Earlier,
    Later,
    Remove,
    Delete,
}

impl EntryAction {
    const ALL: [(Self, Icon, &str); 6] = [
        (Self::Rename, Icon::Pencil, "Rename level"),
        (Self::Duplicate, Icon::CopyPlus, "Duplicate level"),
        (Self::Earlier, Icon::ArrowUp, "Play level earlier"),
        (Self::Later, Icon::ArrowDown, "Play level later"),
        (Self::Remove, Icon::ListMinus, "Take level out of the game"),
        (Self::Delete, Icon::Trash2, "Delete level…"),
    ];
}

struct List {
    game: GameFile,
    paths: Vec<PathBuf>,
    /// Where the level on show is listed.
    current: Option<usize>,
}

pub(super) fn show(files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) {
    let world = workspace.world().cloned();
    let Some((level, game)) = workspace
        .tab()
        .and_then(|tab| Some((tab.path().to_owned(), tab.level().game()?.clone())))
    else {
        if let Some(world) = world {
            widgets::note(ui, "This world is not part of a game.");
            return room_list::show(&world, workspace, ui);
        }
        widgets::empty(ui, Icon::ListOrdered, "This level is not part of a game.");
        if ui
            .vertical_centered(|ui| ui.button("Make a game…"))
            .inner
            .clicked()
        {
            workspace.invoke(ActionId::NEW_GAME);
        }
        return;
    };
    let paths = game.level_paths(&Disk);
    let list = List {
        current: paths.iter().position(|path| *path == level),
        game,
        paths,
    };
    widgets::field(ui, "Game title", |ui| {
        let title = list.game.title().unwrap_or_default();
        let room = vec2(
            ui.available_width() - theme::ROW_HEIGHT - 2.0,
            theme::ROW_HEIGHT,
        );
        ui.spacing_mut().item_spacing.x = 2.0;
        let entered = ui
            .allocate_ui(room, |ui| widgets::text(ui, "title", title))
            .inner;
        widgets::action_button(ui, workspace, ActionId::GAME_SETTINGS);
        if let Some(title) = entered.value {
            let edit = Edit::new(list.game.path(), GameEdit::SetTitle { title });
            workspace.adjust(&entered.response, "Rename game", vec![edit]);
        }
        entered.response
    });
    ui.horizontal(|ui| list.toolbar(files, workspace, ui));
    if list.current.is_none()
        && level.is_file()
        && ui.button("Add this level to the game").clicked()
    {
        let path = reference(list.game.path(), &level);
        list.edit(
            workspace,
            "Add level to game",
            GameEdit::AddLevel { path, index: None },
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    // The rooms of the world in front come after its row, or else after all the levels.
    let rooms = world.as_ref().map_or(&[][..], World::rooms);
    let first_room = list.current.map_or(list.paths.len(), |index| index + 1);
    let room = workspace.tab().and_then(Tab::room);
    let current = (room.map(|room| first_room + room.id.index())).or(list.current);
    let count = list.paths.len() + rooms.len();
    scroll_area(ui, current).show_rows(ui, theme::ROW_HEIGHT, count, |ui, rows| {
        for row in rows {
            let room = row
                .checked_sub(first_room)
                .and_then(|index| rooms.get(index));
            match world.as_ref().zip(room) {
                Some((world, room)) => room_list::row(world, room, workspace, ui),
                None if row < first_room => list.row(row, files, workspace, ui),
                None => list.row(row - rooms.len(), files, workspace, ui),
            }
        }
    });
}

/// Brings the `current` row into view when it becomes another, or moves in the list.
fn scroll_area(ui: &Ui, current: Option<usize>) -> ScrollArea {
    let area = ScrollArea::vertical().auto_shrink(false);
    let id = ui.make_persistent_id("listed level");
    let before = ui.data(|data| data.get_temp::<Option<usize>>(id)).flatten();
    ui.data_mut(|data| data.insert_temp(id, current));
    // A list that moved under a click would spoil the next one.
    let is_pointed_at = ui.rect_contains_pointer(ui.available_rect_before_wrap());
    match current {
        Some(index) if before != current && !is_pointed_at => {
            let middle = (index as f32 + 0.5) * theme::ROW_HEIGHT;
            area.vertical_scroll_offset((middle - ui.available_height() / 2.0).max(0.0))
        }
        _ => area,
    }
}

impl List {
    fn edit(&self, workspace: &mut Workspace, label: &str, edit: GameEdit) {
        workspace.edit(label, vec![Edit::new(self.game.path(), edit)]);
    }

    fn toolbar(&self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 0.0;
        if widgets::icon_button(ui, Icon::Plus, "Add level").clicked() {
            new_level::ask_in(files, workspace, Some(self.game.clone()), New::Level);
        }
        if widgets::icon_button(ui, Icon::Grid2x2Plus, "Add world").clicked() {
            new_level::ask_in(files, workspace, Some(self.game.clone()), New::World);
        }
        self.restore_button(files, workspace, ui);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (command, icon, label) in EntryAction::ALL.into_iter().rev() {
                let index = self.current.filter(|&index| self.allows(command, index));
                let button = ui.add_enabled(index.is_some(), |ui: &mut Ui| {
                    widgets::icon_button(ui, icon, label)
                });
                if let Some(index) = index.filter(|_| button.clicked()) {
                    self.run(command, index, files, workspace);
                }
            }
        });
    }

    /// It is there only while the game has deleted levels.
    fn restore_button(&self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) {
        let deleted = trash::contents(&self.game);
        if deleted.is_empty() {
            return;
        }
        let button = widgets::icon_button(ui, Icon::ArchiveRestore, "Restore a deleted level");
        Popup::menu(&button).show(|ui| {
            for place in deleted {
                if ui
                    .button(format!("Restore {}", super::name_of(&place)))
                    .clicked()
                {
                    delete::restore(files, workspace, &self.game, &place);
                }
            }
        });
    }

    fn allows(&self, command: EntryAction, index: usize) -> bool {
        match command {
            EntryAction::Earlier => index > 0,
            EntryAction::Later => index + 1 < self.paths.len(),
            _ => true,
        }
    }

    fn run(
        &self,
        command: EntryAction,
        index: usize,
        files: &mut LevelFiles,
        workspace: &mut Workspace,
    ) {
        match command {
            EntryAction::Rename => rename::ask(files, workspace, &self.paths[index]),
            EntryAction::Duplicate => {
                duplicate::run(files, workspace, &self.game, &self.paths[index])
            }
            EntryAction::Delete => delete::ask(files, workspace, &self.game, &self.paths[index]),
            EntryAction::Earlier => self.reorder(workspace, index, index - 1),
            EntryAction::Later => self.reorder(workspace, index, index + 1),
            EntryAction::Remove => self.edit(
                workspace,
                "Take level out of game",
                GameEdit::RemoveLevel { index },
            ),
        }
    }

    fn reorder(&self, workspace: &mut Workspace, from: usize, to: usize) {
        if from != to {
            self.edit(
                workspace,
                "Reorder levels",
                GameEdit::MoveLevel { from, to },
            );
        }
    }

    fn row(&self, index: usize, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) {
        let path = &self.paths[index];
        let (icon, tint) = match workspace.tab_at(path) {
            Some(_) if is_world(path) => (Icon::Globe, theme::ACCENT),
            Some(_) => (Icon::FilePen, theme::ACCENT),
            None if is_world(path) && path.is_file() => (Icon::Globe, theme::TEXT_DIM),
            None if path.is_file() => (Icon::File, theme::TEXT_DIM),
            None => (Icon::FileX, theme::DANGER),
        };
        let row = widgets::tinted_row(
            ui,
            icon,
            tint,
            &caption(index, path),
            self.current == Some(index),
        );
        if row.clicked() {
            files.open_level(workspace, path, Some(self.game.path()));
        }
        row.context_menu(|ui| {
            for (command, _, label) in EntryAction::ALL {
                if ui
                    .add_enabled(self.allows(command, index), Button::new(label))
                    .clicked()
                {
                    self.run(command, index, files, workspace);
                }
            }
        });
        row.dnd_set_drag_payload(Dragged(index));
        if let Some(from) = dropped_on(&row, index, ui) {
            self.reorder(workspace, from, index);
        }
    }
}

fn caption(index: usize, path: &Path) -> String {
    format!("{}.  {}", index + 1, super::name_of(path))
}

/// Shows where a level that is dragged over this row would go, and gives its index once dropped.
fn dropped_on(row: &Response, index: usize, ui: &Ui) -> Option<usize> {
    let Dragged(from) = *row.dnd_hover_payload()?;
    if from != index {
        let edge = if from < index {
            row.rect.bottom()
        } else {
            row.rect.top()
        };
        ui.painter()
            .hline(row.rect.x_range(), edge, (2.0, theme::ACCENT));
    }
    row.dnd_release_payload::<Dragged>().map(|_| from)
}
