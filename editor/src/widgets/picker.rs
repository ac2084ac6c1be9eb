//! A long menu, under headings, that typing narrows.

use egui::{Button, Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, Ui};
use jumpline_level::level::Level;

use super::inputs::Changed;
use crate::classes::{self, Class};
use crate::theme::{Icon, ROW_HEIGHT};

/// A level can have thousands of objects. Typing finds the rest.
const MOST_LISTED: usize = 200;

/// One entry of the menu.
pub(crate) struct Offer<T> {
    pub(crate) value: T,
    pub(crate) label: String,
    pub(crate) group: String,
    pub(crate) help: String,
}

impl From<Class> for Offer<String> {
    fn from(class: Class) -> Self {
        Self {
            group: class.group().to_owned(),
            value: class.name.into(),
            label: class.label.into(),
            help: class.help.into(),
        }
    }
}

/// The entries of a menu of kinds, each with the kind's name.
pub(crate) fn kind_offers(level: &Level) -> Vec<Offer<String>> {
    let classes = classes::offered(level, &[]);
    classes.into_iter().map(Offer::from).collect()
}

/// Whether each word of `search` starts a word in one of the `texts`.
pub(crate) fn is_found(search: &str, texts: &[&str]) -> bool {
    let is_gap = |letter: char| !letter.is_alphanumeric();
    let (search, text) = (search.to_lowercase(), texts.join(" ").to_lowercase());
    (search.split(is_gap)).all(|start| text.split(is_gap).any(|word| word.starts_with(start)))
}

/// The menu of `button`. Gives the entry that was clicked, or the best one at Enter.
pub(crate) fn pick<T>(button: &Response, offers: impl FnOnce() -> Vec<Offer<T>>) -> Option<T> {
    let id = button.id.with("search");
    if button.clicked() {
        button.ctx.data_mut(|data| data.remove::<String>(id));
    }
    let menu = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = menu.show(|ui| {
        ui.set_width(220.0);
        let mut search: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let field = ui.add(TextEdit::singleline(&mut search).id(id).hint_text("Search"));
        let field = field.accessible_name("Search the menu");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !field.has_focus() && !ui.input(|input| input.pointer.any_down()) {
            field.request_focus();
        }
        let mut offers = offers();
        offers.retain(|it| is_found(&search, &[&it.label, &it.group, &it.help]));
        if !search.trim().is_empty() {
            let is_named = |it: &Offer<T>| it.label.eq_ignore_ascii_case(search.trim());
            offers.sort_by_key(|it| (!is_named(it), !is_found(&search, &[&it.label])));
        }
        offers.truncate(MOST_LISTED);
        ui.data_mut(|data| data.insert_temp(id, search));
        let list = ScrollArea::vertical()
            .max_height(320.0)
            .min_scrolled_height(320.0);
        let clicked = list.show(ui, |ui| entries(ui, &offers)).inner;
        let index = clicked.or(is_entered.then_some(0))?;
        ui.close();
        offers.into_iter().nth(index)
    });
    Some(shown?.inner?.value)
}

fn entries<T>(ui: &mut Ui, offers: &[Offer<T>]) -> Option<usize> {
    let (mut group, mut clicked) = ("", None);
    for (index, offer) in offers.iter().enumerate() {
        if std::mem::replace(&mut group, &offer.group) != offer.group {
            ui.label(RichText::new(group.to_uppercase()).small().weak());
        }
        let mut entry = ui.add(Button::new(&offer.label).truncate());
        if !offer.help.is_empty() {
            entry = entry.on_hover_text(offer.help.replace('`', ""));
        }
        clicked = clicked.or(entry.clicked().then_some(index));
    }
    if offers.is_empty() {
        ui.weak("Nothing is found.");
    }
    clicked
}

/// A field that shows `current`, and opens such a menu.
pub(crate) fn picker<T>(
    ui: &mut Ui,
    current: &str,
    offers: impl FnOnce() -> Vec<Offer<T>>,
) -> Changed<T> {
    let button = Button::new(current)
        .right_text(Icon::ChevronDown.unicode().to_string())
        .truncate();
    let widget = ui.add_sized([ui.available_width(), ROW_HEIGHT], button);
    Changed {
        value: pick(&widget, offers),
        widget,
    }
}
