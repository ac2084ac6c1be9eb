//! The Game Settings window: its pages, its search and its last row.

use egui::{
    Align, Color32, Context, Frame, Id, Key, Label, Layout, Modal, Modifiers, Rect, RichText,
    ScrollArea, TextEdit, Ui, UiBuilder, Vec2, vec2,
};
use jumpline_level::game_file::KeyGroup;

use super::chooser::Chooser;
use super::fields::{Complaint, Form};
use super::rows::{self, Page, Row};
use super::{Media, previews};
use crate::ids::ActionId;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::{Tone, Workspace};

const LARGEST: Vec2 = vec2(820.0, 680.0);
const PAGES_WIDTH: f32 = 184.0;
/// Of the first row and of the last.
const BAR_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub(super) struct Window {
    page: Page,
    search: String,
    new_sound: String,
    complaint: Option<Complaint>,
}

impl Window {
    /// Gives false once it is closed.
    pub fn show(
        &mut self,
        ctx: &Context,
        workspace: &mut Workspace,
        media: &mut Media,
        chooser: &mut Option<Chooser>,
    ) -> bool {
        let Some(game) = workspace.level().and_then(|level| level.game()).cloned() else {
            return false;
        };
        // Esc and undo are a field's own while it is being typed in.
        let was_typing = ctx.data(|data| data.get_temp(typing())).unwrap_or(false);
        let mut form = Form {
            workspace,
            game,
            media,
            chooser,
            new_sound: std::mem::take(&mut self.new_sound),
            complaint: self.complaint.take(),
            closes: false,
        };
        let shown = Modal::new(Id::unique("game settings"))
            .frame(Frame::window(&ctx.global_style()))
            .backdrop_color(Color32::from_black_alpha(130))
            .show(ctx, |ui| self.contents(ui, &mut form));
        let is_typing = ctx.text_edit_focused();
        ctx.data_mut(|data| data.insert_temp(typing(), is_typing));
        if shown.is_top_modal && !shown.any_popup_open {
            form.closes |= take_keys(ctx, form.workspace, was_typing);
        }
        if form.closes {
            self.search.clear();
        } else {
            (self.new_sound, self.complaint) = (form.new_sound, form.complaint);
        }
        !form.closes
    }

    fn contents(&mut self, ui: &mut Ui, form: &mut Form<'_>) {
        let size = LARGEST.min(ui.ctx().content_rect().size() - vec2(60.0, 70.0));
        let (all, _) = ui.allocate_exact_size(size.max(vec2(400.0, 160.0)), egui::Sense::hover());
        let (top, rest) = all.split_top_bottom_at_y(all.top() + BAR_HEIGHT);
        let (middle, bottom) = rest.split_top_bottom_at_y(all.bottom() - BAR_HEIGHT);
        let (left, right) = middle.split_left_right_at_x(all.left() + PAGES_WIDTH);
        let line = (1.0, theme::BORDER);
        ui.painter().hline(all.x_range(), middle.top(), line);
        ui.painter().hline(all.x_range(), middle.bottom(), line);
        ui.painter().vline(left.right(), middle.y_range(), line);

        let (row, column) = (
            Layout::left_to_right(Align::Center),
            Layout::top_down(Align::Min),
        );
        let mut part = |name: &str, area: Rect, layout| {
            ui.new_child(UiBuilder::new().id_salt(name).max_rect(area).layout(layout))
        };
        self.heading(&mut part(
            "heading",
            top.with_max_y(top.bottom() - 8.0),
            row,
        ));
        self.pages(&mut part(
            "pages",
            left.shrink2(vec2(4.0, 8.0)).translate(vec2(-4.0, 0.0)),
            column,
        ));
        self.rows(
            &mut part(
                "rows",
                right
                    .with_min_x(right.left() + 14.0)
                    .shrink2(vec2(0.0, 1.0)),
                column,
            ),
            form,
        );
        last_row(
            &mut part("buttons", bottom.with_min_y(bottom.top() + 8.0), row),
            form,
        );
    }

    fn heading(&mut self, ui: &mut Ui) {
        ui.heading("Game Settings");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let hint = format!("{}  Search", Icon::Search.unicode());
            let field = TextEdit::singleline(&mut self.search).hint_text(hint);
            ui.add(field.margin(vec2(6.0, 3.0)).desired_width(220.0))
                .accessible_name("Search the settings");
        });
    }

    fn pages(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        for page in Page::all() {
            let is_shown = self.search.is_empty() && self.page == page;
            let row = widgets::row(ui, page.icon(), page.label(), is_shown);
            let name = format!("{} settings", page.label());
            if row.accessible_name(name).clicked() {
                self.page = page;
                self.search.clear();
            }
        }
    }

    fn rows(&self, ui: &mut Ui, form: &mut Form<'_>) {
        let page = Some(self.page).filter(|_| self.search.trim().is_empty());
        let mut rows = rows::of(&form.game);
        rows.retain(|row| page.map_or_else(|| row.is_found(&self.search), |it| it == row.page));
        let area = ScrollArea::vertical().id_salt((page.map(Page::label), &self.search));
        area.auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 14.0);
            ui.add_space(10.0);
            if let Some(introduction) = page.and_then(Page::introduction) {
                ui.weak(introduction);
                ui.add_space(4.0);
            }
            if page == Some(Page::Keys(KeyGroup::Colors)) {
                previews::menu(ui, &form.game);
                ui.add_space(6.0);
            }
            if rows.is_empty() {
                widgets::empty(ui, Icon::Search, "No setting is found.");
            }
            let heading = |row: &Row| match (page, row.heading) {
                (Some(_), heading) => heading.map(str::to_owned),
                (None, Some(heading)) => Some(format!("{}: {heading}", row.page.label())),
                (None, None) => Some(row.page.label().to_owned()),
            };
            for group in rows.chunk_by(|a, b| (a.page, a.heading) == (b.page, b.heading)) {
                let mut show = |ui: &mut Ui| group.iter().for_each(|row| form.row(ui, row));
                match heading(&group[0]) {
                    Some(heading) => widgets::section(ui, &heading, show),
                    None => show(ui),
                }
            }
            ui.add_space(6.0);
        });
    }
}

/// Where egui keeps whether a field had the keyboard at the end of the last frame.
fn typing() -> Id {
    Id::unique("typing in game settings")
}

/// A dialog keeps all keys from the editor, so this passes on a few. Says whether Esc closes it.
fn take_keys(ctx: &Context, workspace: &mut Workspace, is_typing: bool) -> bool {
    let pressed = |modifiers, key| ctx.input_mut(|input| input.consume_key(modifiers, key));
    let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
    for (modifiers, key, action, is_for_fields) in [
        (command | Modifiers::SHIFT, Key::Z, ActionId::REDO, true),
        (command, Key::Y, ActionId::REDO, true),
        (command, Key::Z, ActionId::UNDO, true),
        (command, Key::S, ActionId::SAVE, false),
        (plain, Key::F4, ActionId::PLAY_WHOLE_GAME, false),
    ] {
        if !(is_typing && is_for_fields) && pressed(modifiers, key) {
            workspace.invoke(action);
        }
    }
    !is_typing && pressed(plain, Key::Escape)
}

fn last_row(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::action_button(ui, form.workspace, ActionId::UNDO);
    widgets::action_button(ui, form.workspace, ActionId::REDO);
    let is_unsaved = form.workspace.documents().is_modified(form.game.path());
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 5.0);
        form.closes |= widgets::primary_button(ui, "Close").clicked();
        if ui
            .add_enabled(is_unsaved, egui::Button::new("Save"))
            .clicked()
        {
            form.workspace.invoke(ActionId::SAVE);
        }
        if ui.button(ActionId::PLAY_WHOLE_GAME.label).clicked() {
            form.workspace.invoke(ActionId::PLAY_WHOLE_GAME);
        }
        // Notices are behind this window.
        let notices = &form.workspace.notices.showing;
        let status = match notices.iter().rfind(|notice| notice.tone == Tone::Error) {
            Some(failure) => RichText::new(&failure.text).color(theme::DANGER),
            None => RichText::new(if is_unsaved { "Unsaved changes" } else { "" }).weak(),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(status).truncate());
        });
    });
}
