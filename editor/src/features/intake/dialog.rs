//! The dialog that asks what each file is for.

use std::path::{Path, PathBuf};

use egui::{
    Button, Color32, Context, Label, Popup, Rect, RichText, ScrollArea, Sense, TextureHandle, Ui,
    Vec2, pos2,
};
use jumpline_level::Error;
use jumpline_level::document::{Value, reference};
use jumpline_level::edit::{Edit, MapEdit, Owner};
use jumpline_level::level::Level;
use jumpline_level::vocabulary::MUSIC;

use super::keys;
use super::purpose::Purpose;
use super::scan::{Found, Scan};
use crate::assets::Asset;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::{ArtUse, Broadcast, Tab, Workspace};

/// More images than this from one folder are asked about together.
const MOST_APART: usize = 6;
const THUMBNAIL: f32 = 46.0;

pub(super) struct Question {
    rows: Vec<Row>,
    /// All of the scan that needs no question.
    rest: Scan,
}

struct Row {
    paths: Vec<PathBuf>,
    asset: Asset,
    title: String,
    detail: String,
    pictures: Vec<TextureHandle>,
    purpose: Purpose,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

impl Question {
    /// `None` if there is nothing to ask, and what could be done has been.
    pub(super) fn about(mut scan: Scan, workspace: &mut Workspace) -> Option<Self> {
        let (tab, ctx) = (workspace.tab()?, workspace.ctx());
        let mut found = std::mem::take(&mut scan.found);
        let group = |it: &Found| {
            (
                it.asset != Asset::Image,
                it.path.parent().map(Path::to_owned),
            )
        };
        found.sort_by_cached_key(group);
        let mut rows = Vec::<Row>::new();
        for files in found.chunk_by(|a, b| group(a) == group(b)) {
            let is_many = files.len() > MOST_APART && files[0].asset == Asset::Image;
            for files in files.chunks(if is_many { files.len() } else { 1 }) {
                let mut row = Row::new(files, tab, ctx);
                // A key holds one file, and sprites are made one at a time.
                if matches!(row.purpose, Purpose::Setting(_) | Purpose::Sprite)
                    && rows.iter().any(|it| it.purpose == row.purpose)
                {
                    row.purpose = Purpose::Keep;
                }
                rows.push(row);
            }
        }
        let question = Self { rows, rest: scan };
        if !question.rows.is_empty() {
            return Some(question);
        }
        (question.rest.refused.iter().rev()).for_each(|error| workspace.notices.error(error));
        question.carry_out(workspace);
        None
    }

    /// Gives false once it is closed.
    pub(super) fn show(&mut self, workspace: &mut Workspace, ctx: &Context) -> bool {
        let Some(level) = workspace.level().cloned() else {
            return false;
        };
        let pressed = widgets::dialog(ctx, "Add Assets", |ui| {
            let height = (ctx.content_rect().height() - 260.0).max(120.0);
            ScrollArea::vertical()
                .auto_shrink([false, true])
                .max_height(height)
                .show(ui, |ui| {
                    for error in &self.rest.refused {
                        let words =
                            format!("{} is refused: {}", name_of(error.file()), error.cause());
                        ui.add(Label::new(RichText::new(words).color(theme::DANGER)).wrap());
                    }
                    for (index, row) in self.rows.iter_mut().enumerate() {
                        ui.push_id(index, |ui| ui.horizontal(|ui| row.show(ui, &level)));
                    }
                });
            self.notes(ui, workspace);
            widgets::dialog_buttons(ui, &["Add", "Cancel"])
        });
        if pressed == Some(Some(0)) {
            self.carry_out(workspace);
        }
        pressed == Some(None)
    }

    fn notes(&self, ui: &mut Ui, workspace: &Workspace) {
        let also = Vec::from_iter(
            self.rest
                .tilesets
                .iter()
                .chain(&self.rest.sprites)
                .map(|it| name_of(it)),
        );
        if !also.is_empty() {
            widgets::note(ui, &format!("Also added: {:.200}", also.join(", ")));
        }
        if self.rest.passed_over > 0 {
            let count = self.rest.passed_over;
            widgets::note(
                ui,
                &format!("Other files, which a game cannot use, are left out: {count}"),
            );
        }
        let game = workspace.game_folder();
        if self.rows.iter().any(|row| game.lacks(&row.paths[0])) {
            widgets::note(
                ui,
                "Files from elsewhere are copied into the game's folder. None is replaced.",
            );
        }
    }

    fn carry_out(&self, workspace: &mut Workspace) {
        let paths = |purpose: Purpose| {
            let rows = self.rows.iter().filter(|row| row.purpose == purpose);
            Vec::from_iter(rows.flat_map(|row| row.paths.clone()))
        };
        let edits = self.rows.iter().map(|row| row.copy_and_set(workspace));
        match edits.collect::<Result<Vec<_>, _>>() {
            Ok(edits) => _ = workspace.edit("Add Assets", edits.into_iter().flatten().collect()),
            Err(error) => return workspace.notices.error(error),
        }
        let is_quiet = |it: &&Row| {
            matches!(
                it.purpose,
                Purpose::Setting(_) | Purpose::LevelMusic | Purpose::Keep
            )
        };
        let quiet = Vec::from_iter(self.rows.iter().filter(is_quiet).map(|row| &*row.title));
        if !quiet.is_empty() {
            workspace
                .notices
                .info(format!("Added {:.200}", quiet.join(", ")));
        }
        for (art_use, paths) in [
            (ArtUse::Backdrops, paths(Purpose::Backdrop)),
            (ArtUse::Props, paths(Purpose::Props)),
            (
                ArtUse::Tilesets,
                [self.rest.tilesets.clone(), paths(Purpose::Tileset)].concat(),
            ),
        ] {
            if !paths.is_empty() {
                workspace.broadcast(Broadcast::UseArt(art_use, paths));
            }
        }
        self.make_sprite(workspace);
    }

    /// The sprite editor takes the first sprite. The rest wait for it in the game's folder.
    fn make_sprite(&self, workspace: &mut Workspace) {
        let rows = self
            .rows
            .iter()
            .filter(|row| row.purpose == Purpose::Sprite);
        let files = self.rest.sprites.iter().map(|path| vec![path.clone()]);
        let mut sprites = rows.map(|row| row.paths.clone()).chain(files);
        let Some(first) = sprites.next() else { return };
        workspace.broadcast(Broadcast::MakeSprite(first));
        let rest = Vec::from_iter(sprites.flatten());
        match (workspace.game_folder()).copy_in(Asset::Sprite.folder().as_ref(), &rest) {
        Ok(copies) if copies.is_empty() => {}
        Ok(_) => workspace.notices.info("Sprites are made one at a time. The other files are ready to choose in the sprite editor."),
        Err(error) => workspace.notices.error(error),
    }
    }
}

impl Row {
    fn new(files: &[Found], tab: &Tab, ctx: &Context) -> Self {
        let first = &files[0];
        let folder = first.path.parent().map(name_of).unwrap_or_default();
        let (title, detail, purpose) = match (files, &first.picture) {
            ([only], Some(([width, height], _))) => (
                name_of(&only.path),
                format!("{width} × {height} px"),
                Purpose::guess(only, tab),
            ),
            ([only], None) => (
                name_of(&only.path),
                String::new(),
                Purpose::guess(only, tab),
            ),
            _ => {
                let purpose =
                    Purpose::by_word(&folder.to_lowercase()).filter(|it| *it != Purpose::Tileset);
                (
                    folder,
                    format!("{} images", files.len()),
                    purpose.unwrap_or(Purpose::Props),
                )
            }
        };
        let pictures = files.iter().filter_map(|it| it.picture.as_ref()).take(4);
        Self {
            paths: files.iter().map(|it| it.path.clone()).collect(),
            asset: first.asset,
            pictures: pictures.map(|(_, it)| widgets::texture(ctx, it)).collect(),
            title,
            detail,
            purpose,
        }
    }

    fn show(&mut self, ui: &mut Ui, level: &Level) {
        self.thumbnail(ui);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                ui.add(Label::new(&self.title).truncate());
                ui.add(Label::new(RichText::new(&self.detail).small().weak()).truncate());
            });
            ui.horizontal(|ui| self.choices(ui, level));
        });
    }

    fn thumbnail(&self, ui: &mut Ui) {
        let (frame, _) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL), Sense::hover());
        let painter = ui.painter();
        painter.rect_filled(frame, theme::RADIUS, theme::BACKDROP);
        if self.pictures.is_empty() {
            let icon = if self.asset == Asset::Font {
                Icon::Type
            } else {
                Icon::Music
            };
            theme::paint_icon(painter, frame.center(), icon, 20.0, theme::TEXT_DIM);
        }
        let side = (THUMBNAIL - 4.0) / if self.pictures.len() > 1 { 2.0 } else { 1.0 };
        for (index, picture) in (0..4_u8).zip(&self.pictures) {
            let place = egui::vec2(f32::from(index % 2) + 0.5, f32::from(index / 2) + 0.5);
            let size = picture.resolution_vec2();
            let rect = Rect::from_center_size(
                frame.min + Vec2::splat(2.0) + place * side,
                size * side / size.max_elem(),
            );
            painter.image(
                picture.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }

    /// The usual purposes are buttons, and the rest a menu.
    fn choices(&mut self, ui: &mut Ui, level: &Level) {
        let usual = match self.asset {
            Asset::Image => &[
                Purpose::Tileset,
                Purpose::Props,
                Purpose::Backdrop,
                Purpose::Sprite,
            ][..],
            _ => &[],
        };
        for purpose in usual {
            let button = ui.add(Button::new(purpose.label()).selected(self.purpose == *purpose));
            if button
                .accessible_name(format!("{} as {}", self.title, purpose.label()))
                .clicked()
            {
                self.purpose = purpose.clone();
            }
        }
        let is_other = !usual.contains(&self.purpose);
        let button = Button::new(if is_other {
            self.purpose.label()
        } else {
            "Other".to_owned()
        });
        let button = button
            .right_text(Icon::ChevronDown.unicode().to_string())
            .selected(is_other)
            .truncate();
        let button = ui
            .add(button)
            .accessible_name(format!("Other uses of {}", self.title));
        Popup::menu(&button).show(|ui| {
            let music = (self.asset == Asset::Sound).then_some(Purpose::LevelMusic);
            let keys = keys::taking(level, self.asset)
                .into_iter()
                .filter(|_| self.paths.len() == 1);
            let all = [Purpose::Keep, Purpose::LeaveOut].into_iter().chain(music);
            ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                for purpose in all.chain(keys.map(Purpose::Setting)) {
                    if ui
                        .selectable_label(self.purpose == purpose, purpose.label())
                        .clicked()
                    {
                        self.purpose = purpose;
                    }
                }
            });
        });
    }

    /// Copies in what no other feature will, and gives the edit that puts it to use.
    fn copy_and_set(&self, workspace: &Workspace) -> Result<Option<Edit>, Error> {
        let (Some(level), Purpose::Setting(_) | Purpose::LevelMusic | Purpose::Keep) =
            (workspace.level(), &self.purpose)
        else {
            return Ok(None);
        };
        let copies = workspace
            .game_folder()
            .copy_in(Path::new(self.asset.folder()), &self.paths)?;
        Ok(match (&self.purpose, level.game()) {
            (Purpose::Setting(key), Some(game)) => Some(Edit::new(
                game.path(),
                key.set_to(reference(game.path(), &copies[0])),
            )),
            (Purpose::LevelMusic, _) => {
                let file = Value::File(reference(level.path(), &copies[0]));
                Some(Edit::new(
                    level.path(),
                    MapEdit::property(Owner::Map, &MUSIC, Some(file)),
                ))
            }
            _ => None,
        })
    }
}
