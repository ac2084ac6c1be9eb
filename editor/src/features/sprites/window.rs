//! The sprite editor's window. It is not modal, so that undo, saving and play work as ever.

use egui::{Align, Context, Layout, Rect, ScrollArea, Ui, UiBuilder, Vec2, Window, vec2};
use jumpline_game::view::LevelView;
use jumpline_level::edit::FrameSheet;
use jumpline_level::level::{Level, Tileset};

use super::art::{Art, holders};
use super::choosing::Choosing;
use super::hit_box::{self, HitBox};
use super::owner::Owner;
use super::shown::{Draft, Shown, SpriteWindow};
use super::{animations, fields, frames, link, preview};
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::Workspace;

const SIZE: Vec2 = vec2(900.0, 560.0);
const GAP: f32 = 10.0;

impl SpriteWindow {
    pub(super) fn new(owner: Owner) -> Self {
        Self {
            owner,
            chosen: None,
            draft: None,
            view: LevelView::default(),
            art: None,
        }
    }

    /// Says whether it stays open.
    pub(super) fn show(
        &mut self,
        ctx: &Context,
        workspace: &mut Workspace,
        choosing: &mut Option<Choosing>,
    ) -> bool {
        let Some(level) = workspace.level().cloned() else {
            return false;
        };
        if self.owner != Owner::Player && self.owner.kind(&level).is_none() {
            *self = Self::new(Owner::Player);
        }
        let (screen, mut is_open) = (ctx.content_rect(), true);
        let size = SIZE
            .min(screen.size() - vec2(30.0, 70.0))
            .max(vec2(560.0, 300.0));
        Window::new("Sprites")
            .title_bar(false)
            .auto_sized()
            .default_pos(screen.center() - size / 2.0 - vec2(15.0, 15.0))
            .show(ctx, |ui| {
                let (all, _) = ui.allocate_exact_size(size, egui::Sense::hover());
                let corner = Rect::from_min_size(
                    all.right_top() - vec2(theme::ROW_HEIGHT, 0.0),
                    Vec2::splat(theme::ROW_HEIGHT),
                );
                is_open = !widgets::icon_button(
                    &mut part(ui, "close", corner),
                    Icon::X,
                    "Close the sprite editor",
                )
                .clicked();
                ui.push_id(self.owner.clone(), |ui| {
                    self.contents(ui, all, workspace, &level, choosing)
                });
            });
        if !ctx.text_edit_focused() && !ctx.input(|input| input.pointer.any_down()) || !is_open {
            self.settle(workspace);
        }
        is_open
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        all: Rect,
        workspace: &mut Workspace,
        level: &Level,
        choosing: &mut Option<Choosing>,
    ) {
        let (top, body) = all.split_top_bottom_at_y(all.top() + theme::ROW_HEIGHT + GAP);
        let sprite = self.owner.sprite(level);
        let art = sprite.and_then(|it| self.art_of(it, level, workspace));
        let bar = UiBuilder::new()
            .id_salt("bar")
            .max_rect(Rect::from_min_max(
                top.min,
                top.max - vec2(theme::ROW_HEIGHT + GAP, GAP),
            ))
            .layout(Layout::left_to_right(Align::Center));
        self.bar(
            &mut ui.new_child(bar),
            workspace,
            level,
            art.is_some(),
            choosing,
        );
        let Some(sprite) = self.owner.sprite(level).filter(|it| !it.is_missing()) else {
            return self.lack(&mut part(ui, "none", body), workspace, level);
        };
        let chosen = holders(sprite).find(|it| Some(it.id()) == self.chosen);
        let shown = Shown {
            level,
            sprite,
            cast: self.owner.cast(level),
            animation: chosen
                .or_else(|| sprite.animation("idle"))
                .or_else(|| holders(sprite).next()),
            hit_box: match self.draft {
                Some(Draft::HitBox(draft)) => draft,
                _ => HitBox::of(&self.owner, level, sprite),
            },
            art: art.as_ref(),
            millis: (ui.input(|input| input.time) * 1000.0) as u64,
        };
        let (list, rest) = body.split_left_right_at_x(body.left() + body.width() * 0.23);
        let (middle, form) = rest.split_left_right_at_x(rest.right() - body.width() * 0.29);
        let (stage, sheet) = middle
            .shrink2(vec2(GAP, 0.0))
            .split_top_bottom_at_fraction(0.55);
        animations::show(&mut part(ui, "animations", list), self, workspace, &shown);
        preview::show(&mut part(ui, "preview", stage), self, &shown);
        let sheet = sheet.with_min_y(sheet.top() + GAP / 2.0);
        frames::show(&mut part(ui, "frames", sheet), self, workspace, &shown);
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(&mut part(ui, "fields", form), |ui| {
                fields::show(ui, self, workspace, &shown);
            });
        if holders(sprite).any(|it| it.frames().len() > 1) {
            ui.ctx().request_repaint_after_secs(1.0 / 30.0);
        }
    }

    /// Frames get new ids when they are cut anew, which would spoil a map that has them as tiles.
    fn art_of(&mut self, sprite: &Tileset, level: &Level, workspace: &Workspace) -> Option<Art> {
        if !self
            .art
            .as_ref()
            .is_some_and(|(known, _)| known.is_same(sprite))
        {
            let art = Art::of(sprite, workspace.documents())
                .filter(|_| link::source_of(sprite).is_none());
            self.art = Some((sprite.clone(), art));
        }
        self.art
            .as_ref()?
            .1
            .clone()
            .filter(|_| !has_tiles_of(level, sprite))
    }

    fn bar(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        level: &Level,
        can_add: bool,
        choosing: &mut Option<Choosing>,
    ) {
        ui.heading("Sprite of");
        let picked = ui.allocate_ui(vec2(ui.available_width() * 0.18, theme::ROW_HEIGHT), |ui| {
            self.owner.picker(ui, level)
        });
        if let Some(owner) = picked.inner {
            *self = Self::new(owner);
        }
        if level.game().is_none() {
            return;
        }
        let help = "Make the sprite of a sheet, a strip, a folder of frames or an Aseprite file";
        if widgets::primary_button(ui, "Choose Art…")
            .on_hover_text(help)
            .clicked()
        {
            *choosing = Some(Choosing::files(workspace, &self.owner, false));
        }
        let Some(sprite) = self.owner.sprite(level) else {
            return;
        };
        let help = "Add more strips or frames, as more animations";
        if can_add && ui.button("Add Art…").on_hover_text(help).clicked() {
            *choosing = Some(Choosing::files(workspace, &self.owner, true));
        }
        let help = "Go back to the built-in look. The files stay";
        if ui.button("Remove Sprite").on_hover_text(help).clicked() {
            let label = format!("Remove the {}'s sprite", self.owner.name());
            workspace.edit(&label, Vec::from_iter(self.owner.giving(level, None)));
        }
        let (verb, file) = match link::source_of(sprite) {
            Some(source) => ("Follows", Some(source)),
            None => ("Kept in", sprite.path().map(Into::into)),
        };
        if let Some((game, file)) = level.game().zip(file) {
            let text = format!(
                "{verb} {}",
                jumpline_level::document::reference(game.path(), &file)
            );
            ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate());
        }
    }

    fn lack(&self, ui: &mut Ui, workspace: &mut Workspace, level: &Level) {
        ui.add_space(ui.available_height() * 0.25);
        let name = self.owner.name();
        let lent = self
            .owner
            .kind(level)
            .and_then(|kind| level.sprite_of(kind));
        let state = match (self.owner.sprite(level), lent) {
            _ if level.game().is_none() => {
                widgets::empty(
                    ui,
                    Icon::Film,
                    "Sprites are kept in game.toml, and this level has none.",
                );
                if ui
                    .vertical_centered(|ui| ui.button("Start a Game Here"))
                    .inner
                    .clicked()
                {
                    workspace.start_game();
                }
                return;
            }
            (Some(_), _) => format!("The {name}'s sprite cannot be read. Problems says why."),
            (_, Some(lent)) => format!(
                "The {name} shows {}, as the kind that it is like does.",
                lent.name()
            ),
            _ => format!("The {name} has its built-in look."),
        };
        let advice = "Choose art for it, or drop a sheet, strips, a folder of frames or an Aseprite file here.";
        widgets::empty(ui, Icon::Film, &format!("{state}\n{advice}"));
    }

    /// Makes one step of what was dragged or typed.
    fn settle(&mut self, workspace: &mut Workspace) {
        match self.draft.take() {
            Some(Draft::HitBox(hit_box)) => {
                let edits = hit_box.edits(&self.owner, workspace).unwrap_or_default();
                workspace.edit(&format!("Set the {}'s hit box", self.owner.name()), edits);
            }
            Some(Draft::Cut(index, sheet)) => _ = self.recut(workspace, index, sheet),
            None => {}
        }
    }

    fn recut(&mut self, workspace: &mut Workspace, index: usize, sheet: FrameSheet) -> Option<()> {
        const LABEL: &str = "Set the frame size";
        let level = workspace.level()?.clone();
        let (sprite, Some(mut art)) = self.art.clone()? else {
            return None;
        };
        if art.sheets.get(index)? == &sheet {
            return None;
        } else if !(1..=jumpline_level::edit::MAX_FRAMES).contains(&sheet.count()) {
            workspace.notices.warn(format!(
                "That would cut {} into {} frames.",
                sheet.image,
                sheet.count()
            ));
            return None;
        }
        let user = workspace
            .levels_beside(&level)
            .find(|it| has_tiles_of(it, &sprite));
        if let Some(user) = user {
            let user = user.path().file_name()?.display().to_string();
            workspace.notices.warn(format!(
                "{user} has tiles of this sprite, so its frames stay as they are."
            ));
            return None;
        }
        let first = sprite.tile(art.start_of(index))?;
        art.recut(
            index,
            sheet,
            first.picture()?.image.pixels()?,
            self.owner.cast(&level),
        );
        workspace.commit();
        workspace.extend(LABEL, art.edits(sprite.path()?))?;
        if art.sheets.len() == 1 {
            hit_box::start_from_pixels(workspace, &self.owner, LABEL);
        }
        workspace.commit();
        self.chosen = Some(art.start_of(index));
        Some(())
    }
}

fn has_tiles_of(level: &Level, sprite: &Tileset) -> bool {
    (level.tilesets().iter()).any(|slot| slot.tileset.path() == sprite.path())
}

fn part(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let mut part = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
    part.shrink_clip_rect(rect.expand(2.0));
    part
}
