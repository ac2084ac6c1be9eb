//! The field for a condition or a list of changes: it completes names, and points at its mistake.

use jumpline_level::world::World;
use std::collections::BTreeSet;
use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{
    Area, Button, EventFilter, Frame, Key, Label, Order, Rect, Response, RichText, TextEdit,
    TextStyle, Ui, vec2,
};
use jumpline_game::{check_tuning, tuning};
use jumpline_level::formula::{Assignment, Condition, Flag, Mistake, Reading, TuningChange};
use jumpline_level::level::Level;
use jumpline_level::vocabulary::{Definition, FLAG, GRANT, Takes};

use super::entry::{Escape, enter};
use super::inputs::{Changed, Shared};
use crate::theme;

const MOST_SUGGESTED: usize = 8;

/// One property's formula.
pub(super) struct Formula<'a> {
    pub(super) definition: &'a Definition,
    pub(super) level: &'a Level,
    /// The world that the level is a room of, whose other rooms have flags too.
    pub(super) world: Option<&'a World>,
    /// What `$flag` stands for.
    pub(super) own_flag: Option<&'a str>,
}

/// A word that could be meant, and what it does.
type Suggestion = (String, &'static str);

impl Formula<'_> {
    pub(super) fn field(&self, ui: &mut Ui, shared: Shared<&str>) -> Changed<String> {
        let (current, hint) = match shared.mixed {
            true => ("", "Mixed"),
            false => (shared.first, self.example()),
        };
        let id = ui.make_persistent_id("formula");
        let widget = |ui: &mut Ui, draft: &mut String| {
            // It wraps, but is one line, which Enter ends.
            let edit = TextEdit::multiline(draft).desired_rows(1).return_key(None);
            let edit = edit.id(id).font(TextStyle::Monospace).hint_text(hint);
            let edit = edit.margin(vec2(6.0, 3.0)).desired_width(f32::INFINITY);
            let output = edit.show(ui);
            if let Some(mistake) = self.mistake(draft) {
                point_at(ui, &output, &mistake);
            }
            let response = self.complete(ui, output, draft);
            if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                response.surrender_focus();
            }
            response
        };
        let field = |ui: &mut Ui| enter(ui, id, &current.to_owned(), Escape::Abandons, widget);
        ui.vertical(field).inner.into()
    }

    fn example(&self) -> &'static str {
        match self.definition.takes {
            Takes::Condition => "gems >= 3",
            Takes::Assignments => "gems += 1",
            Takes::Tuning => "air_jumps += 1",
            _ => "a name",
        }
    }

    fn mistake(&self, text: &str) -> Option<Mistake> {
        match self.definition.takes {
            _ if text.trim().is_empty() => None,
            Takes::Condition => Condition::parse(text, self.own_flag).err(),
            Takes::Assignments => Assignment::parse_list(text, self.own_flag).err(),
            Takes::Tuning => TuningChange::parse_list(text)
                .and_then(|changes| check_tuning(&changes, *self.definition == GRANT))
                .err(),
            _ if *self.definition == FLAG => Flag::parse(text).err(),
            _ => Flag::parse_with(text, self.own_flag).err(),
        }
    }

    fn words(&self) -> Vec<Suggestion> {
        let level = self.level;
        if self.definition.takes == Takes::Tuning {
            let keys = tuning::keys_in(level.mode());
            let keys = keys.filter(|key| self.mistake(&format!("{} += 1", key.name)).is_none());
            return keys.map(|key| (key.name.into(), key.help)).collect();
        }
        let rooms = self.world.iter().flat_map(|world| world.rooms());
        let levels = rooms.filter_map(|room| room.level.as_ref()).chain([level]);
        let used = levels.flat_map(Level::flag_uses).map(|(_, it)| it.flag);
        let flags = used.chain(level.flag_tables().iter().map(|table| table.flag.clone()));
        let names = BTreeSet::from_iter(flags.map(|flag| flag.name().to_owned()));
        let mut words = Vec::from_iter(names.into_iter().map(|name| (name, "A flag")));
        if self.own_flag.is_some() && *self.definition != FLAG {
            words.push(("$flag".into(), "The thing's own flag"));
        }
        if self.definition.takes == Takes::Condition {
            words.extend(Reading::ALL.map(|it| (it.name().into(), "Counted by the game")));
        } else if self.definition.takes == Takes::Assignments {
            words.push(("toggle".into(), "Turns the next flag on or off"));
        }
        words
    }

    /// The words that go on from `word`, which comes after `before`.
    fn suggestions(&self, before: &str, word: &str) -> Vec<Suggestion> {
        let starts_afresh = before
            .rsplit(';')
            .next()
            .unwrap_or(before)
            .trim()
            .is_empty();
        if word.is_empty() && !starts_afresh {
            return Vec::new();
        }
        let (word, mut words) = (word.to_lowercase(), self.words());
        words.retain(|(name, _)| name.contains(&word) && *name != word);
        words.sort_by_key(|(name, _)| !name.starts_with(&word));
        words.truncate(MOST_SUGGESTED);
        words
    }

    /// Lists the words that the one at the cursor could be. Tab takes the first.
    fn complete(&self, ui: &Ui, output: TextEditOutput, draft: &mut String) -> Response {
        let (mut response, mut state) = (output.response.response, output.state);
        let (id, list_id) = (response.id, response.id.with("suggestions"));
        let list: Option<Rect> = ui.data_mut(|data| data.remove_temp(list_id)).flatten();
        // A press on the list takes the keyboard from the field before it becomes a click.
        let is_being_clicked = ui.input(|input| {
            let pointer = &input.pointer;
            let over = list.zip(pointer.interact_pos());
            (pointer.any_down() || pointer.any_released())
                && over.is_some_and(|(list, at)| list.contains(at))
        });
        if !response.has_focus() && !is_being_clicked {
            return response;
        }
        let cursor = state.cursor.char_range().map(|it| it.primary.index.0);
        let word = word_at(draft, cursor.unwrap_or(usize::MAX));
        let suggestions = self.suggestions(&draft[..word.start], &draft[word.clone()]);
        if suggestions.is_empty() {
            return response;
        }
        let area = Area::new(list_id).order(Order::Foreground);
        let shown = (area.fixed_pos(ui.min_rect().left_bottom())).show(ui.ctx(), |ui| {
            let frame = Frame::menu(ui.style());
            frame.show(ui, |ui| clicked_in(ui, &suggestions)).inner
        });
        ui.data_mut(|data| data.insert_temp(list_id, Some(shown.response.rect)));
        let filter = EventFilter {
            tab: !word.is_empty(),
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: false,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
        let is_tabbed = filter.tab && list.is_some() && ui.input(|it| it.key_pressed(Key::Tab));
        if let Some(index) = shown.inner.or(is_tabbed.then_some(0)) {
            let (name, _) = &suggestions[index];
            let end = draft[..word.start].chars().count() + name.chars().count();
            draft.replace_range(word, name);
            (state.cursor).set_char_range(Some(CCursorRange::one(CCursor::new(end))));
            state.store(ui.ctx(), id);
            response.request_focus();
            response.mark_changed();
        }
        response
    }
}

fn clicked_in(ui: &mut Ui, suggestions: &[Suggestion]) -> Option<usize> {
    let mut clicked = None;
    for (index, (name, help)) in suggestions.iter().enumerate() {
        let entry = Button::selectable(index == 0, RichText::new(name).monospace());
        let entry = ui.add(entry.wrap_mode(egui::TextWrapMode::Extend));
        let entry = entry.accessible_name(format!("Complete {name}"));
        clicked = clicked.or(entry.on_hover_text(*help).clicked().then_some(index));
    }
    clicked
}

/// The bytes of the name that the cursor, counted in characters, is in or just after.
fn word_at(text: &str, cursor: usize) -> Range<usize> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_$".contains(letter);
    let at = text.char_indices().nth(cursor);
    let (before, after) = text.split_at(at.map_or(text.len(), |(at, _)| at));
    before.trim_end_matches(is_in_name).len()
        ..text.len() - after.trim_start_matches(is_in_name).len()
}

/// Underlines the place of the mistake, and says what it is.
fn point_at(ui: &mut Ui, output: &TextEditOutput, mistake: &Mistake) {
    let place = CCursor::new(mistake.character.saturating_sub(1));
    let start = output.galley_pos + output.galley.pos_from_cursor(place).left_bottom().to_vec2();
    (ui.painter()).hline(start.x..=start.x + 8.0, start.y, (2.0, theme::DANGER));
    let Mistake { character, cause } = mistake;
    let text = format!("At character {character}, {cause}").replace('`', "");
    ui.add(Label::new(RichText::new(text).small().color(theme::DANGER)).wrap());
}
