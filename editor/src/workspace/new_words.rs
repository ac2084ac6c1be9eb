//! The words in an edit or a level that mean something only with the mark `jumpline = 2`.

use std::collections::BTreeSet;

use jumpline_game::tuning;
use jumpline_level::document::{Map, Properties, Property};
use jumpline_level::edit::{Change, Edit, MapEdit, Owner, TilesetEdit};
use jumpline_level::game_file::GameEdit;
use jumpline_level::kinds::Kinds;
use jumpline_level::level::{Level, Role};
use jumpline_level::vocabulary::{self, ROLE};

pub(super) fn in_level(level: &Level) -> BTreeSet<&'static str> {
    let of_map = level.map().properties().iter();
    let mut words = level.new_words();
    words.extend(of_map.filter_map(|property| tuning_key(&property.name)));
    words
}

pub(super) fn in_edit(edit: &Edit, level: &Level) -> Vec<String> {
    let words = match &edit.change {
        Change::Map(edit) => in_map_edit(edit, level),
        Change::Tileset(edit) => Vec::from_iter(in_tileset_edit(edit)),
        Change::Game(edit) => Vec::from_iter(in_game_edit(edit)),
        _ => Vec::new(),
    };
    words.into_iter().map(str::to_owned).collect()
}

fn in_map_edit(edit: &MapEdit, level: &Level) -> Vec<&'static str> {
    let word = match edit {
        MapEdit::AddObject {
            fields, properties, ..
        } => return in_object(fields.class.as_deref(), properties).collect(),
        MapEdit::PasteObjects { tmx, .. } => return in_pasted(tmx, level),
        MapEdit::SetObject { fields, .. } => fields.class.as_deref().and_then(class),
        MapEdit::SetProperty {
            owner: Owner::Map,
            property: Property { name, .. },
        }
        | MapEdit::RenameProperty {
            owner: Owner::Map,
            to: name,
            ..
        } => tuning_key(name),
        MapEdit::SetProperty { property, .. } => in_property(property),
        MapEdit::RenameProperty { to, .. } => part(to),
        MapEdit::EditTileset { edit, .. } => in_tileset_edit(edit),
        _ => None,
    };
    Vec::from_iter(word)
}

/// A copy of what the level has already is no first use.
fn in_pasted(tmx: &str, level: &Level) -> Vec<&'static str> {
    let pasted = Map::parse(tmx.as_bytes(), level.path());
    let objects = pasted.iter().flat_map(Map::objects);
    let mut words =
        Vec::from_iter(objects.flat_map(|it| in_object(it.class.as_deref(), &it.properties)));
    if !words.is_empty() && !level.has_mechanics() {
        let known = level.new_words();
        words.retain(|word| !known.contains(word));
    }
    words
}

fn in_tileset_edit(edit: &TilesetEdit) -> Option<&'static str> {
    match edit {
        TilesetEdit::SetTileClass { class: name, .. } => class(name),
        TilesetEdit::SetTileProperty { property, .. } => in_property(property),
        _ => None,
    }
}

fn in_game_edit(edit: &GameEdit) -> Option<&str> {
    match edit {
        GameEdit::SetTuning { key, value } => value.as_ref().and(tuning_key(key)),
        GameEdit::AddRule { rule, .. } | GameEdit::SetRule { rule, .. } => {
            (rule.kind.as_deref()).or(class(rule.role.name()))
        }
        GameEdit::SetKindKey { kind: name, .. } | GameEdit::SetFlag { flag: name, .. } => {
            Some(name)
        }
        _ => None,
    }
}

fn in_object(name: Option<&str>, properties: &Properties) -> impl Iterator<Item = &'static str> {
    let of_class = name.and_then(class).into_iter();
    of_class.chain(properties.iter().filter_map(in_property))
}

fn in_property(Property { name, value, .. }: &Property) -> Option<&'static str> {
    match name.eq_ignore_ascii_case(ROLE.name) {
        true => class(value.as_str()?),
        false => part(name),
    }
}

fn class(name: &str) -> Option<&'static str> {
    match name.parse() {
        Ok(Role::Sensor) => Some(Role::Sensor.name()),
        Ok(_) => None,
        Err(_) => Kinds::stock_name(name),
    }
}

fn part(name: &str) -> Option<&'static str> {
    let known = vocabulary::definition(name)?;
    known.part.and(Some(known.name))
}

fn tuning_key(name: &str) -> Option<&'static str> {
    let key = tuning::key(name)?;
    tuning::needs_mark(key).then_some(key.name)
}
