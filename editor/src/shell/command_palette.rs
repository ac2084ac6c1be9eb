//! The command palette: every action, found by a few letters of its name.

use std::cmp::Reverse;

use egui::{
    Align2, Color32, Context, FontId, Frame, Id, Key, Modal, Modifiers, ScrollArea, TextEdit, Ui,
    vec2,
};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use crate::ids::ActionId;
use crate::theme;
use crate::widgets;
use crate::workspace::{ActionInfo, Workspace};

const LIST_HEIGHT: f32 = 312.0;

#[derive(Default)]
pub(super) struct CommandPalette {
    query: String,
    highlighted: usize,
}

impl CommandPalette {
    /// Gives false once it is closed.
    pub(super) fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let id = Id::unique("command palette");
        let shown = Modal::new(id)
            .area(Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 76.0)))
            .frame(Frame::window(&ctx.global_style()).inner_margin(8))
            .backdrop_color(Color32::from_black_alpha(70))
            .show(ctx, |ui| self.contents(ui, &workspace.actions.all));
        if let Some(action) = shown.inner {
            workspace.invoke(action);
        }
        shown.inner.is_none() && !shown.should_close()
    }

    /// Gives the action that was chosen.
    fn contents(&mut self, ui: &mut Ui, actions: &[ActionInfo]) -> Option<ActionId> {
        ui.set_width(460.0);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = TextEdit::singleline(&mut self.query)
            .hint_text("Type an action")
            .margin(vec2(8.0, 6.0))
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Action to find");
        field.request_focus();
        if field.changed() {
            self.highlighted = 0;
            ui.ctx().request_repaint();
        }
        let found = search(actions, &self.query);
        if found.is_empty() {
            widgets::note(ui, "No action has such a name.");
            return None;
        }
        self.highlighted = (self.highlighted + down)
            .saturating_sub(up)
            .min(found.len() - 1);

        let mut chosen = (enter > 0).then(|| found[self.highlighted]);
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical()
            .min_scrolled_height(LIST_HEIGHT)
            .max_height(LIST_HEIGHT)
            .show(ui, |ui| {
                for (index, action) in found.iter().enumerate() {
                    ui.set_opacity(if action.enabled { 1.0 } else { 0.45 });
                    let row = widgets::row(
                        ui,
                        action.id.icon,
                        action.id.label,
                        index == self.highlighted,
                    );
                    let menu = action.place.map_or("", |(menu, _)| menu.title());
                    for (text, inset) in [
                        (action.shortcut_text(ui.ctx()).as_str(), 70.0),
                        (menu, 12.0),
                    ] {
                        let at = row.rect.right_center() - vec2(inset, 0.0);
                        ui.painter().text(
                            at,
                            Align2::RIGHT_CENTER,
                            text,
                            FontId::proportional(11.5),
                            theme::TEXT_DIM,
                        );
                    }
                    if index == self.highlighted && (up + down > 0 || field.changed()) {
                        row.scroll_to_me(None);
                    }
                    chosen = chosen.or(row.clicked().then_some(*action));
                }
            });
        chosen
            .filter(|action| action.enabled)
            .map(|action| action.id)
    }
}

/// The actions that match, best first. Those that cannot run now are listed too, to be found.
fn search<'a>(actions: &'a [ActionInfo], query: &str) -> Vec<&'a ActionInfo> {
    let mut closeness = closeness_to(query);
    let mut found: Vec<_> = actions
        .iter()
        .filter_map(|action| Some((closeness(action.id.label)?, action)))
        .collect();
    found.sort_by_key(|&(closeness, action)| {
        (
            Reverse(closeness),
            !action.enabled,
            action.place.is_none(),
            action.place,
        )
    });
    found.into_iter().map(|(_, action)| action).collect()
}

/// Scores labels that have the letters of each word of `query`. The very label typed comes first.
fn closeness_to(query: &str) -> impl FnMut(&str) -> Option<(bool, u32)> {
    let pattern = Pattern::new(
        query,
        CaseMatching::Ignore,
        Normalization::Smart,
        AtomKind::Fuzzy,
    );
    let mut matcher = Matcher::default();
    matcher.config.prefer_prefix = true;
    move |label| {
        let score = pattern.score(Utf32Str::new(label, &mut Vec::new()), &mut matcher)?;
        Some((label.eq_ignore_ascii_case(query.trim()), score))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closer_matches_rank_first() {
        for (query, better, worse) in [
            ("save", "Save", "Save As"),
            ("sa", "Save As", "Open Sample"),
            ("as save", "Save As", "Save"),
            ("svas", "Save As", "Undo"),
        ] {
            let mut closeness = closeness_to(query);
            assert!(closeness(better) > closeness(worse), "{query}");
        }
        assert_eq!(closeness_to("asv")("Save As"), None);
    }
}
