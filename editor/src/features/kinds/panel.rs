//! The Kinds panel, where a change to a kind changes all of its things.

use egui::{Response, ScrollArea, Ui};
use jumpline_game::audio;
use jumpline_level::document::Properties;
use jumpline_level::edit::Edit;
use jumpline_level::game_file::{GameEdit, KindTable, Scalar};
use jumpline_level::kinds::{Kind, Kinds};
use jumpline_level::level::{Level, Role};
use jumpline_level::vocabulary::{Owner, ROLE};

use super::{GameKinds, setting, size_value, uses};
use crate::theme::Icon;
use crate::widgets::inputs::{self, Changed, Shared, labelled};
use crate::widgets::parts::{Parts, Thing};
use crate::widgets::{self, Offer, kind_offers, picker};
use crate::workspace::{Broadcast, Workspace};

pub(super) fn show(kinds: &mut GameKinds, workspace: &mut Workspace, ui: &mut Ui) {
    let Some(level) = workspace.level().cloned() else {
        return;
    };
    let mut offered = level.kinds().offered();
    let chosen = (offered.clone()).find(|kind| Some(&kind.name) == kinds.chosen.as_ref());
    let kind = chosen.or_else(|| offered.find(|kind| kind.is_own));
    let current = kind.map_or("Choose one", |kind| &kind.name);
    let picked = labelled(ui, "Kind", |ui| picker(ui, current, || kind_offers(&level)));
    kinds.chosen = picked.value.or(kind.map(|kind| kind.name.clone()));
    let Some(kind) = kind else {
        let text = "Give an object some parts in the Inspector, and choose Make a Kind. \
                    Or choose a stock kind above, to change it for the whole game.";
        return widgets::empty(ui, Icon::Puzzle, text);
    };
    let Some(game) = level.game() else {
        widgets::note(ui, "Kinds are kept in game.toml, and this level has none.");
        if ui.button("Start a Game Here").clicked() {
            workspace.start_game();
        }
        return;
    };
    let form = Form {
        level: &level,
        kind,
        table: game.kinds().iter().find(|table| table.name == kind.name),
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.push_id(&kind.name, |ui| {
            widgets::section(ui, "Card", |ui| {
                if Kinds::stock_name(&kind.name).is_none() {
                    let renamed = kinds.renaming.field(ui, workspace, &level, kind);
                    kinds.chosen = renamed.or(kinds.chosen.take());
                }
                form.card(ui, workspace);
            });
            widgets::section(ui, "Parts", |ui| form.parts(ui, workspace));
            form.deletion(ui, workspace);
        });
    });
}

/// The game's own sounds, and then the built-in ones.
fn sounds(level: &Level) -> Vec<Offer<String>> {
    let offer = |name: &str, group: &str| Offer {
        value: name.to_owned(),
        label: name.to_owned(),
        group: group.to_owned(),
        help: String::new(),
    };
    let mut offers = vec![Offer {
        label: "Usual".into(),
        help: "The sound of the kind that it is like, or else of its look.".into(),
        ..offer("", "")
    }];
    let own = level.game().into_iter().flat_map(|game| game.sounds());
    let own = own.filter(|sound| audio::built_in_names().all(|name| name != sound.key));
    offers.extend(own.map(|sound| offer(&sound.key, "The game's own")));
    offers.extend(audio::built_in_names().map(|name| offer(name, "Built in")));
    offers
}

struct Form<'a> {
    level: &'a Level,
    kind: &'a Kind,
    /// A stock kind has none until it is changed.
    table: Option<&'a KindTable>,
}

impl Form<'_> {
    /// The first change to a stock kind gives the game one of that name, which is like it.
    fn setting(&self, key: &str, value: Option<Scalar>) -> Vec<Edit> {
        let Kind {
            name, group, help, ..
        } = self.kind;
        let stock = [
            ("like", Some(name)),
            ("group", group.as_ref()),
            ("help", help.as_ref()),
        ];
        let stock = stock.into_iter().filter(|_| self.table.is_none());
        let stock = stock.map(|(key, text)| (key, text.map(|text| Scalar::from(&**text))));
        setting(self.level, name, stock.chain([(key, value)]))
    }

    fn set(&self, workspace: &mut Workspace, widget: &Response, key: &str, value: Option<Scalar>) {
        let label = format!("Set {key} of {}", self.kind.name);
        workspace.adjust(widget, &label, self.setting(key, value));
    }

    fn set_text(&self, workspace: &mut Workspace, key: &str, field: Changed<String>) {
        if let Some((widget, text)) = field.get() {
            let value = (!text.is_empty()).then_some(Scalar::Text(text));
            self.set(workspace, &widget, key, value);
        }
    }

    fn card(&self, ui: &mut Ui, workspace: &mut Workspace) {
        let kind = self.kind;
        let looks = || {
            let mut offers = kind_offers(self.level);
            offers.retain(|offer| Kinds::stock_name(&offer.value).is_some());
            let usual = Offer {
                value: String::new(),
                label: "Usual".into(),
                group: String::new(),
                help: "The look of the kind that it is like, or else a plain one.".into(),
            };
            [usual].into_iter().chain(offers).collect()
        };
        let look = kind.look.as_deref().unwrap_or("Plain");
        let look = labelled(ui, "Look", |ui| picker(ui, look, looks));
        look.widget.clone().accessible_name("Look");
        self.set_text(workspace, "look", look);
        if widgets::field(ui, "Sprite", |ui| ui.button("Edit…")).clicked() {
            workspace.broadcast(Broadcast::EditSprite(Some(kind.name.clone())));
        }
        let sound = kind.sound.as_deref().unwrap_or("Usual");
        let sound = labelled(ui, "Sound", |ui| picker(ui, sound, || sounds(self.level)));
        sound.widget.clone().accessible_name("Sound");
        self.set_text(workspace, "sound", sound);

        let size = labelled(ui, "Size in tiles", |ui| {
            let sides = kind.size.map(Shared::from);
            inputs::pair(ui, ["Kind width", "Kind height"], sides, 0.05..=64.0, "")
        });
        if let Some((widget, (axis, side))) = size.get() {
            let mut size = kind.size;
            size[axis] = side;
            self.set(workspace, &widget, "size", Some(size_value(size)));
        }
        for (label, key, text) in [
            ("Group", "group", &kind.group),
            ("Help", "help", &kind.help),
        ] {
            let text = text.as_deref().unwrap_or_default();
            let field = labelled(ui, label, |ui| inputs::text(ui, key, text.into()));
            self.set_text(workspace, key, field);
        }
    }

    fn parts(&self, ui: &mut Ui, workspace: &mut Workspace) {
        let (level, kind) = (self.level, self.kind);
        let like = match self.table {
            Some(table) => table.like.as_deref().or(table.role.as_deref()),
            None => Some(&*kind.name),
        };
        let stock = Kinds::stock(level.tile_size()[1]);
        let model = like.and_then(|like| {
            let own = level.kinds().get(like).filter(|it| it.name != kind.name);
            own.or(stock.get(like))
        });
        if let Some(model) = model.filter(|model| model.name != kind.name) {
            widgets::note(ui, &format!("It is like the kind {}.", model.name));
        }
        let bodies = Role::ALL.iter().filter(|role| role.is_body());
        let bodies = bodies.map(|role| (role.name().to_owned(), role.label()));
        let body = labelled(ui, "Body", |ui| {
            inputs::choice(ui, "body", kind.role.label(), bodies)
        });
        if let Some((widget, role)) = body.get() {
            // Its `role` may have been what named the kind that it is like.
            let like = model.map(|model| Scalar::from(&*model.name));
            let mut edits = self.setting(ROLE.name, Some(Scalar::Text(role)));
            edits.extend(setting(level, &kind.name, [("like", like)]));
            workspace.adjust(&widget, &format!("Set role of {}", kind.name), edits);
        }
        let own = self.table.iter().flat_map(|table| &table.parts);
        let own = Properties::from_iter(own.map(|(part, _)| part.clone()));
        let parts = Parts {
            level,
            things: &[Thing::kind(&own, model.map(|model| &**model))],
            owner: Owner::Thing,
            elsewhere: &[],
        };
        parts.show(ui, workspace, &|part, value| {
            self.setting(part.name, value.map(Scalar::from))
        });
    }

    fn deletion(&self, ui: &mut Ui, workspace: &mut Workspace) {
        let (Some(table), Some(game)) = (self.table, self.level.game()) else {
            return;
        };
        let is_stock = Kinds::stock_name(&table.name).is_some();
        let label = if is_stock {
            "Restore the Stock Kind"
        } else {
            "Delete Kind"
        };
        ui.separator();
        if !ui.button(label).clicked() {
            return;
        }
        let levels = [self.level.clone()].into_iter();
        let mut levels = levels.chain(workspace.levels_beside(self.level));
        let user = levels.find_map(|level| uses::first(&level, self.kind));
        drop(levels);
        let kind = table.name.clone();
        match user.filter(|_| !is_stock) {
            Some(user) => (workspace.notices).warn(format!("{user} uses {kind}, so it stays.")),
            None => {
                let sprite = GameEdit::SetSprite {
                    kind: kind.clone(),
                    path: None,
                };
                let edits = [GameEdit::RemoveKind { kind }]
                    .into_iter()
                    .chain((!is_stock).then_some(sprite));
                workspace.edit(label, edits.map(|it| Edit::new(game.path(), it)).collect());
            }
        }
    }
}
