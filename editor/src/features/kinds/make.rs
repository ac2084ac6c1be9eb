//! Object > Make a Kind.

use egui::{Context, TextEdit};
use jumpline_level::document::Value;
use jumpline_level::edit::{Edit, MapEdit, ObjectFields};
use jumpline_level::game_file::Scalar;
use jumpline_level::kinds::Kinds;
use jumpline_level::level::{Level, ResolvedObject, Role};
use jumpline_level::vocabulary::{BOUNCE, Definition, ONE_WAY, PROPERTIES, ROLE, SPEED, TO, WALK};

use super::{setting, size_value};
use crate::ids::PanelId;
use crate::object_edits::can_have_parts;
use crate::widgets::parts::{Source, Thing};
use crate::workspace::{Tab, Workspace};
use crate::{theme, widgets};

/// Whether the selection is of things that are alike enough to be one kind.
pub(super) fn is_possible(tab: &Tab) -> bool {
    let is_like = |first: &ResolvedObject| {
        let name = |it: &ResolvedObject| it.kind.as_ref().map(std::sync::Arc::as_ptr);
        (tab.selected()).all(|other| other.role == first.role && name(other) == name(first))
    };
    let first = tab.selected().next();
    first.is_some_and(|first| can_have_parts(tab.level(), first) && is_like(first))
}

/// The dialog that asks for the name.
#[derive(Default)]
pub(super) struct Naming {
    typed: String,
}

impl Naming {
    /// Gives whether it stays open.
    pub(super) fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let Some(tab) = workspace.tab().filter(|tab| is_possible(tab)) else {
            return false;
        };
        let (level, objects) = (tab.level(), Vec::from_iter(tab.selected()));
        let pressed = widgets::dialog(ctx, "Make a kind", |ui| {
            let field = widgets::field(ui, "Kind name", |ui| {
                ui.add(TextEdit::singleline(&mut self.typed).hint_text("bounce pad"))
                    .accessible_name("Kind name")
            });
            if self.typed.is_empty() && !field.lost_focus() {
                field.request_focus();
            }
            widgets::note(ui, &summary(level, &objects));
            if let Some(cause) = new_name(&self.typed, level)
                .err()
                .filter(|_| !self.typed.is_empty())
            {
                ui.colored_label(theme::DANGER, cause);
            }
            widgets::dialog_buttons(ui, &["Make", "Cancel"])
        });
        match (pressed, new_name(&self.typed, level)) {
            (Some(Some(0)), Ok(name)) => make(workspace, &name),
            (Some(Some(0) | None), _) => return true,
            _ => {}
        }
        false
    }
}

/// A name for a kind as it is written in files, if it is free.
pub(super) fn new_name(typed: &str, level: &Level) -> Result<String, String> {
    let name = Vec::from_iter(typed.split_whitespace()).join("_");
    let name = name.to_lowercase();
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) {
        Err("A name starts with a letter, and has only letters, digits and spaces.".into())
    } else if name.parse::<Role>().is_ok()
        || Kinds::stock_name(&name).is_some()
        || level.kinds().get(&name).is_some()
    {
        Err(format!("The name {name} is taken."))
    } else {
        Ok(name)
    }
}

/// The parts that all the objects have alike, and not from their kind. Each keeps its own `to`.
fn shared_parts<'a>(objects: &[&'a ResolvedObject]) -> Vec<(&'static Definition, &'a Value)> {
    let Some(first) = objects.first() else {
        return Vec::new();
    };
    let has_speed = [&WALK, &BOUNCE]
        .iter()
        .any(|it| it.get(&first.parts).is_some());
    let parts = (PROPERTIES.iter().copied())
        .filter(|it| it.part.is_some() && **it != TO || has_speed && **it == SPEED);
    let shared = |part: &'static Definition| {
        let value = part.get(&first.properties)?;
        let is_alike = |other: &&ResolvedObject| part.get(&other.properties) == Some(value);
        objects.iter().all(is_alike).then_some((part, value))
    };
    parts.filter_map(shared).collect()
}

fn summary(level: &Level, objects: &[&ResolvedObject]) -> String {
    let parts = Vec::from_iter(shared_parts(objects).iter().map(|(part, _)| part.label));
    let parts = match parts.is_empty() {
        true => String::new(),
        false => format!(" It takes these from the selection: {}.", parts.join(", ")),
    };
    let home = match level.game() {
        Some(_) => "game.toml",
        None => "a new game.toml beside this level",
    };
    format!("The kind is kept in {home}, and gets a card in the Objects panel.{parts}")
}

fn make(workspace: &mut Workspace, name: &str) {
    workspace.start_game();
    let Some(tab) = workspace.tab().filter(|tab| tab.level().game().is_some()) else {
        return;
    };
    let edits = edits(tab.level(), &Vec::from_iter(tab.selected()), name);
    if workspace.edit(&format!("Make {name}"), edits).is_some() {
        workspace.layout.reveal(PanelId::OBJECTS);
    }
}

fn edits(level: &Level, objects: &[&ResolvedObject], name: &str) -> Vec<Edit> {
    let (first, parts) = (objects[0], shared_parts(objects));
    let kind = first.kind.as_deref();
    let body = Some(first.role)
        .filter(|role| role.is_body() && kind.is_none_or(|kind| kind.role != *role));
    let size = [0, 1].map(|axis| first.size[axis] / level.tile_size()[axis]);
    let has_size = size.iter().all(|side| *side > 0.0);
    let keys = [
        ("like", kind.map(|kind| Scalar::from(&*kind.name))),
        (ROLE.name, body.map(|role| role.name().into())),
        ("size", has_size.then(|| size_value(size))),
    ];
    let of_parts = (parts.iter()).map(|(part, value)| (part.name, Some((*value).into())));
    let mut edits = setting(level, name, keys.into_iter().chain(of_parts));

    for object in objects {
        let fields = ObjectFields {
            class: Some(name.to_owned()),
            ..ObjectFields::default()
        };
        let mut changes = vec![MapEdit::SetObject {
            object: object.key.into(),
            fields,
        }];
        let moved = parts.iter().map(|(part, _)| *part).chain([&ROLE, &ONE_WAY]);
        changes.extend(moved.map(|it| MapEdit::RemoveProperty {
            owner: object.key.into(),
            name: it.name.into(),
        }));
        // A tile's or a template's role would outrank the class.
        let thing = Thing::object(level, object);
        if let Some((Source::Template | Source::Tile, _)) = thing.inherited(&ROLE) {
            changes.push(MapEdit::SetProperty {
                owner: object.key.into(),
                property: ROLE.with(name),
            });
        }
        edits.extend(changes.into_iter().map(|it| Edit::new(level.path(), it)));
    }
    edits
}
