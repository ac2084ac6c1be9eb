//! Stamps that are kept under a number, for each game, from one run of the editor to the next.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use egui::{
    Button, Color32, Event, Key, Popup, PopupCloseBehavior, Rect, ScrollArea, Sense, Ui, vec2,
};
use jumpline_game::view::LevelView;
use jumpline_level::Error;
use jumpline_level::document::CellRect;
use jumpline_level::level::Level;
use jumpline_level::save::{Batch, Replace};
use serde::{Deserialize, Serialize};

use super::clipboard::{Clip, Pasted};
use super::{Stamp, Tiles, chosen_tool};
use crate::ids::{ActionId, ToolId};
use crate::registry::{Action, Menu, Registrar};
use crate::theme::{self, Icon};
use crate::widgets::{self, icon_button};
use crate::workspace::Workspace;

const TITLE: &str = "Stored Stamps";
/// Anything larger is a part of a level, and is copied and pasted.
const MOST_CELLS: usize = 64 * 64;
const THUMBNAIL: egui::Vec2 = vec2(96.0, 40.0);

#[derive(Default)]
pub(super) struct StoredStamps {
    /// What the menu shows, and the frame in which it last did.
    listed: Option<(Vec<Listed>, u64)>,
    view: LevelView,
}

struct Listed {
    number: u32,
    is_random: bool,
    sample: Option<(Stamp, Level)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Stored {
    tiles: Clip,
    is_random: bool,
    is_lifted: bool,
}

type Shelf = BTreeMap<u32, Stored>;

/// The file of stamps. It is read for each use, since another window may have changed it.
struct Store {
    file: PathBuf,
    /// The folder of the current game, or of a level that is in none.
    folder: String,
    shelves: BTreeMap<String, Shelf>,
}

impl Store {
    fn open(workspace: &Workspace) -> Result<Self, Error> {
        const NAME: &str = "stamps.json";
        let data = workspace.host.data_dir.as_ref();
        let file = data
            .ok_or_else(|| Error::new(Path::new(NAME), "the editor has no folder to keep it in"))?
            .join(NAME);
        let shelves = match std::fs::read(&file) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|error| error.to_string()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(BTreeMap::new()),
            Err(error) => Err(error.to_string()),
        };
        let home = workspace
            .level()
            .map(|it| it.game().map_or(it.path(), |game| game.path()));
        Ok(Self {
            folder: home
                .and_then(Path::parent)
                .map(|it| it.display().to_string())
                .unwrap_or_default(),
            shelves: shelves.map_err(|cause| Error::new(&file, cause))?,
            file,
        })
    }

    fn shelf(&mut self) -> &mut Shelf {
        self.shelves.entry(self.folder.clone()).or_default()
    }

    fn change<R>(workspace: &Workspace, change: impl FnOnce(&mut Shelf) -> R) -> Result<R, Error> {
        let mut store = Self::open(workspace)?;
        let result = change(store.shelf());
        store.shelves.retain(|_, shelf| !shelf.is_empty());
        let bytes = serde_json::to_vec(&store.shelves)
            .map_err(|it| Error::new(&store.file, it.to_string()))?;
        Batch::making_folders()
            .file(&store.file, bytes, Replace::Anything)
            .commit()?;
        Ok(result)
    }
}

pub(super) fn register(registry: &mut Registrar<'_, Tiles>) {
    let has_stamp = |tiles: &Tiles, workspace: &Workspace| {
        tiles
            .kit(workspace)
            .is_some_and(|kit| !kit.stamp.is_empty())
    };
    registry.action(
        Action::new(ActionId::STORE_STAMP, |tiles, workspace| {
            store(tiles, workspace, None)
        })
        .menu(Menu::Tile, 14)
        .enabled(has_stamp),
    );
    registry.submenu(TITLE, Menu::Tile, 15, menu);
}

/// With a tile tool, a digit takes up a stamp, and with Ctrl stores one.
pub(super) fn take_keys(tiles: &mut Tiles, workspace: &mut Workspace, events: &mut Vec<Event>) {
    let is_pressing = workspace.ctx().input(|input| input.pointer.any_down());
    if !chosen_tool::is_chosen(workspace) || is_pressing {
        return;
    }
    events.retain(|event| {
        let Event::Key {
            key,
            physical_key,
            modifiers,
            pressed: true,
            ..
        } = *event
        else {
            return true;
        };
        // On some layouts the row of digits types signs, of which - and + size the brush.
        let place = physical_key.filter(|_| ![Key::Minus, Key::Plus].contains(&key));
        let digit = |key: Key| key.name().parse().ok().filter(|digit| *digit > 0);
        let Some(number) = digit(key).or(place.and_then(digit)) else {
            return true;
        };
        match modifiers.command {
            true => store(tiles, workspace, Some(number)),
            false => recall(tiles, workspace, number),
        }
        false
    });
}

/// Keeps the stamp under a number, or else under the first that is free.
fn store(tiles: &mut Tiles, workspace: &mut Workspace, number: Option<u32>) {
    let kit = tiles.kit_mut(workspace);
    let Some(level) = kit.level(workspace).filter(|_| !kit.stamp.is_empty()) else {
        return workspace.notices.info("There is no stamp in hand to store");
    };
    if kit.stamp.gids().len() > MOST_CELLS {
        let notice =
            format!("A stored stamp may have up to {MOST_CELLS} cells; copy and paste this one");
        return workspace.notices.warn(notice);
    }
    let stored = Stored {
        tiles: Clip::of(&kit.stamp, level),
        is_random: kit.is_random,
        is_lifted: kit.stamp.is_lifted,
    };
    let result = Store::change(workspace, |shelf| {
        let number = number
            .or_else(|| (1..).find(|it| !shelf.contains_key(it)))
            .unwrap_or(1);
        shelf.insert(number, stored);
        number
    });
    match result {
        Ok(number) => workspace.notices.info(format!("Stored as stamp {number}")),
        Err(error) => workspace.notices.error(error),
    }
    tiles.stored.listed = None;
}

fn recall(tiles: &mut Tiles, workspace: &mut Workspace, number: u32) {
    let stored = match Store::open(workspace).map(|mut store| store.shelf().remove(&number)) {
        Ok(Some(stored)) => stored,
        Ok(None) => {
            return workspace.notices.info(format!(
                "There is no stamp {number} yet. Ctrl+{number} stores one."
            ));
        }
        Err(error) => return workspace.notices.error(error),
    };
    let Some(Pasted::Stamp(stamp)) = stored.tiles.paste(workspace) else {
        return workspace
            .notices
            .warn(format!("Stamp {number} cannot be used here"));
    };
    // The stamp is numbered for the map's own tilesets, and the palette follows it.
    let kit = tiles.kit_mut(workspace);
    kit.follow_numbering(workspace);
    (kit.stamp, kit.is_random, kit.holds_terrain) = (stamp, stored.is_random, false);
    kit.stamp.is_lifted = stored.is_lifted;
    if !chosen_tool::uses_stamp(workspace) {
        workspace.choose_tool(ToolId::STAMP);
    }
}

/// The toolbar's button for the [`menu`].
pub(super) fn button(tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
    Popup::menu(&icon_button(ui, Icon::Bookmark, TITLE))
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            menu(tiles, workspace, ui);
            ui.separator();
            crate::shell::menu_entries(ui, workspace, &[&[ActionId::STORE_STAMP]]);
        });
}

fn list(workspace: &mut Workspace) -> Vec<Listed> {
    let shelf = Store::open(workspace).map(|mut store| std::mem::take(store.shelf()));
    let shelf = shelf
        .map_err(|error| workspace.notices.error(error))
        .unwrap_or_default();
    let mut like = workspace.level().cloned();
    let listed = shelf.into_iter().map(|(number, stored)| {
        let sample = like.as_ref().and_then(|like| stored.tiles.sample(like));
        // An empty level is quicker to derive from than the one on show.
        like = sample
            .as_ref()
            .map(|(_, level)| level.clone())
            .or(like.take());
        Listed {
            number,
            is_random: stored.is_random,
            sample,
        }
    });
    listed.collect()
}

fn menu(tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
    let StoredStamps { listed, view } = &mut tiles.stored;
    let frame = ui.ctx().cumulative_frame_nr();
    listed.take_if(|(_, shown)| *shown + 1 < frame);
    let (stamps, shown) = listed.get_or_insert_with(|| (list(workspace), frame));
    *shown = frame;
    ui.set_width(220.0);
    if stamps.is_empty() {
        widgets::note(
            ui,
            "With a tile tool, Ctrl+1 to Ctrl+9 store the stamp, and 1 to 9 take it up again.",
        );
    }
    let (mut chosen, mut removed) = (None, None);
    ScrollArea::vertical().max_height(440.0).show(ui, |ui| {
        for stamp in stamps.iter() {
            ui.horizontal(|ui| {
                let number = stamp.number;
                chosen = stamp.row(ui, view).clicked().then_some(number).or(chosen);
                let remove = icon_button(ui, Icon::X, &format!("Forget stamp {number}"));
                removed = remove.clicked().then_some(number).or(removed);
            });
        }
    });
    if let Some(number) = chosen {
        recall(tiles, workspace, number);
        ui.close();
    } else if let Some(number) = removed {
        let result = Store::change(workspace, |shelf| _ = shelf.remove(&number));
        result.unwrap_or_else(|error| workspace.notices.error(error));
        tiles.stored.listed = None;
    }
}

impl Listed {
    fn row(&self, ui: &mut Ui, view: &mut LevelView) -> egui::Response {
        let (rect, picture) = ui.allocate_exact_size(THUMBNAIL, Sense::click());
        ui.painter()
            .rect_filled(rect, theme::RADIUS, theme::BACKDROP);
        if let Some((stamp, level)) = &self.sample {
            let size = egui::Vec2::from(stamp.size().map(|side| side as f32));
            let side = (rect.shrink(2.0).size() / size).min_elem();
            let origin = rect.center() - size * side / 2.0;
            for ([x, y], gid) in stamp.over(CellRect::new([0, 0], stamp.size()), [0, 0]) {
                let cell =
                    Rect::from_min_size(origin + vec2(x as f32, y as f32) * side, vec2(side, side));
                view.paint_tile(ui.painter(), cell, level, gid, Color32::WHITE);
            }
        }
        let name = format!("Stamp {}", self.number);
        let dice = if self.is_random {
            Icon::Dices.unicode()
        } else {
            ' '
        };
        let button = Button::new(&name)
            .right_text(dice.to_string())
            .min_size(vec2(86.0, THUMBNAIL.y));
        ui.add(button).accessible_name(name) | picture
    }
}
