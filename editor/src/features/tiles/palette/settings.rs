//! The dialog that changes a tileset after its import: its name, its image and how that is cut.

use std::path::PathBuf;

use egui::{Button, Context, Ui};
use jumpline_level::Error;
use jumpline_level::edit::{Edit, NewTileset, TilesetEdit};
use jumpline_level::level::{Level, Tileset};

use super::cutting::{Cutting, Sheet, pixels};
use super::users::Users;
use crate::assets::Asset;
use crate::features::tiles::TileKit;
use crate::theme;
use crate::widgets::{self, PathPicker, Pick, field};
use crate::workspace::{Tab, Workspace};

const TITLE: &str = "Tileset Settings";

pub(super) struct Settings {
    /// The level that numbers it, and its index there.
    level: Level,
    index: usize,
    old: Tileset,
    users: Users,
    name: String,
    offset: [i32; 2],
    cutting: Cutting,
    /// A collection has none.
    image: Option<(PathBuf, Result<Sheet, Error>)>,
    picker: Option<PathPicker>,
}

impl Settings {
    pub(super) fn new(kit: &TileKit, workspace: &Workspace) -> Option<Self> {
        let level = kit.level(workspace)?.clone();
        let old = Some(level.tilesets().get(kit.tileset)?.tileset.clone())
            .filter(|it| !it.is_missing())?;
        let image = old.image().map(|it| it.path().to_owned());
        Some(Self {
            users: Users::of(workspace, workspace.level()?, &old, kit.tileset),
            index: kit.tileset,
            name: old.name().to_owned(),
            offset: old.offset().map(|length| length as i32),
            cutting: Cutting {
                tile_size: old.tile_size(),
                margin: old.margin(),
                spacing: old.spacing(),
                key: old.image().and_then(|it| it.key()),
            },
            image: image.map(|path| (path.clone(), Sheet::read(&level, &path, workspace.ctx()))),
            picker: None,
            level,
            old,
        })
    }

    /// Gives false once it is closed.
    pub(super) fn show(&mut self, workspace: &mut Workspace, ctx: &Context) -> bool {
        let pressed = widgets::dialog(ctx, TITLE, |ui| {
            field(ui, "Tileset name", |ui| {
                ui.text_edit_singleline(&mut self.name)
            });
            self.image_field(ui, workspace);
            if self.image.is_some() {
                self.cutting.fields(ui);
            }
            let [x, y] = &mut self.offset;
            field(ui, "Drawing offset", |ui| {
                pixels(ui, x, -4096, "Offset x") | ui.weak("  ") | pixels(ui, y, -4096, "Offset y")
            });
            let is_possible = self.consequences(ui, workspace);
            widgets::dialog_buttons(ui, &["Apply", "Cancel"]).filter(|it| is_possible || *it > 0)
        });
        match pressed {
            Some(None) => true,
            Some(Some(0)) => !self.apply(workspace),
            _ => false,
        }
    }

    fn image_field(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let Some((path, sheet)) = &mut self.image else {
            return;
        };
        let Some(picker) = &mut self.picker else {
            let name = path.file_name().unwrap_or_default().display().to_string();
            let button = field(ui, "Image", |ui| ui.add(Button::new(name).truncate()));
            if button.accessible_name("Change the image").clicked() {
                self.picker = Some(PathPicker::new(Pick::Open(Asset::Image.extensions()), path));
            }
            return;
        };
        if picker.show(ui, "Image", &workspace.host).changed() {
            *path = picker.path(&workspace.host);
            *sheet = Sheet::read(&self.level, path, ui.ctx());
        }
    }

    /// The tileset as the fields have it, cut from `image`.
    fn recut(&self, image: &std::path::Path, sheet: &Sheet) -> NewTileset {
        let home = self.old.path().unwrap_or(self.level.path());
        NewTileset {
            name: self.name.clone(),
            ..self.cutting.tileset(home, image, sheet)
        }
    }

    /// Says what Apply would do to what is painted. Gives false if it cannot be done.
    fn consequences(&self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let (path, sheet) = match &self.image {
            None => return true,
            Some((path, Ok(sheet))) => (path, sheet),
            Some((_, Err(error))) => {
                ui.colored_label(theme::DANGER, error.to_string());
                return false;
            }
        };
        self.cutting.preview(ui, sheet);
        let to = self.recut(path, sheet);
        if to.grid().contains(&0) || !self.users.is_renumbered_by(&to) {
            return !to.grid().contains(&0);
        }
        widgets::note(
            ui,
            "In every level, what is painted keeps its tile's column and row.",
        );
        let lost = self.users.lost_to(&to);
        if lost > 0 {
            ui.colored_label(
                theme::WARNING,
                format!("Painted tiles that fall outside, and will be erased: {lost}"),
            );
        }
        if !self.users.beyond_reach.is_empty() {
            let names =
                Vec::from_iter(self.users.beyond_reach.iter().map(String::as_str)).join(", ");
            ui.colored_label(
                theme::WARNING,
                format!("These cannot follow, and may show other tiles: {names}"),
            );
        }
        // Another tab's undo would bring back the old numbers, and it is saved apart from this one.
        let is_in_the_way = |tab: &&Tab| {
            Some(tab.id()) != workspace.tab().map(Tab::id)
                && self.old.path().is_some_and(|it| tab.uses(it))
        };
        let other = workspace.tabs().iter().find(is_in_the_way);
        let Some((id, name)) = other.map(|tab| (tab.id(), tab.name())) else {
            return true;
        };
        ui.colored_label(
            theme::DANGER,
            format!("{name} uses this tileset, and must be closed first."),
        );
        if ui.button(format!("Close {name}")).clicked() {
            workspace.request_close(id);
        }
        false
    }

    fn apply(&mut self, workspace: &mut Workspace) -> bool {
        // A level that was closed meanwhile may have given up its changes.
        let Some(current) = workspace.level() else {
            return true;
        };
        self.users = Users::of(workspace, current, &self.old, self.index);
        let (name, class, offset) = (Some(self.name.clone()), None, Some(self.offset));
        let mut changes = vec![TilesetEdit::SetTileset {
            name,
            class,
            offset,
        }];
        let mut edits = Vec::new();
        if let Some((path, Ok(sheet))) = &self.image {
            let is_new = self.old.image().is_none_or(|old| old.path() != path);
            let image = match is_new {
                true => workspace.bring_in(Asset::Image, path),
                false => Ok(path.clone()),
            };
            let Ok(image) = image.map_err(|error| workspace.notices.error(error)) else {
                return false;
            };
            let (to, old_columns) = (self.recut(&image, sheet), self.old.columns());
            edits = self.users.following(&self.level, &to);
            changes.push(TilesetEdit::Recut { to, old_columns });
        }
        let (map, files) = (self.level.map(), &**self.level.files());
        edits.extend(
            changes
                .into_iter()
                .filter_map(|it| Edit::tileset(map, self.index, files, it)),
        );
        workspace.edit(TITLE, edits).is_some()
    }
}
