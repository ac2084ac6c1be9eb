//! The fields of entities and levels, as properties.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::project::{Entity, Field};
use crate::document::{Property, Value, reference};
use crate::import::draft::Draft;
use crate::level::words;
use crate::spelling;
use crate::vocabulary::{
    self, Definition, JUMPLINE, MODE, MUSIC, PATH, PROPERTIES, ROLE, TO, Takes,
};

/// Words in the class of an entity that takes the player to another.
const PASSAGES: &[&str] = &["teleport", "teleporter", "portal", "warp", "door", "stairs"];
/// Words in the name of the field that says where to.
const DESTINATIONS: &[&str] = &["destination", "dest", "to", "exit"];
/// Words in the name of a field whose points the entity moves along.
const ROUTES: &[&str] = &["patrol", "path", "route", "waypoints"];

/// Where an entity is in the imported game.
pub(super) struct Address<'a> {
    pub room: PathBuf,
    pub id: u32,
    pub class: &'a str,
    /// Whether a field in another room refers to it, so that it needs a name.
    pub is_named: bool,
}

impl Address<'_> {
    pub fn name(&self) -> String {
        format!("{} {}", self.class, self.id)
    }
}

/// The address of each entity, by its `iid`.
pub(super) type Addresses<'a> = BTreeMap<&'a str, Address<'a>>;

/// Cells that a field lists, which become an object of their own.
pub(super) struct Points {
    pub id: u32,
    pub cells: Vec<[f64; 2]>,
    /// Whether its entity moves along them.
    pub is_route: bool,
}

/// Turns the fields of one room into properties.
pub(super) struct Fields<'a> {
    pub project: &'a Path,
    pub room: &'a Path,
    pub addresses: &'a Addresses<'a>,
    pub draft: &'a mut Draft,
    /// The id that the room's next object gets.
    pub next_id: &'a mut u32,
}

impl Field {
    /// The type of its value, or of its values if it is a list.
    fn item_type(&self) -> &str {
        let inner = self.type_name.strip_prefix("Array<");
        inner.map_or(&self.type_name, |inner| inner.trim_end_matches('>'))
    }

    fn items(&self) -> impl Iterator<Item = &Json> {
        let items = self
            .value
            .as_array()
            .map_or(std::slice::from_ref(&self.value), Vec::as_slice);
        items.iter().filter(|item| !item.is_null())
    }

    /// The `iid` of each entity that it refers to.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.items()
            .filter_map(|item| item.get("entityIid")?.as_str())
    }
}

impl Fields<'_> {
    pub fn of_level(&mut self, fields: &[Field], tuning_keys: &[&str]) -> Vec<Property> {
        let mut properties = Vec::from_iter(fields.iter().flat_map(|field| self.plain(field)));
        for property in &mut properties {
            let is_tuning = tuning_keys
                .iter()
                .any(|key| key.eq_ignore_ascii_case(&property.name));
            if property.name.eq_ignore_ascii_case(MUSIC.name)
                && let Value::File(written) = &property.value
            {
                let file = self.draft.find(self.project, written);
                property.value = Value::File(reference(self.room, &self.draft.copy_music(&file)));
            } else if is_tuning || clashes(property) {
                self.rename(property, "levels");
            }
        }
        properties
    }

    /// Its properties, and the points that some of those refer to.
    pub fn of_entity(&mut self, entity: &Entity) -> (Vec<Property>, Vec<Points>) {
        let (mut properties, mut ours, mut lines) = (Vec::new(), Vec::new(), Vec::<Points>::new());
        for field in &entity.field_instances {
            let cell = |item: &Json| Some([item.get("cx")?.as_f64()?, item.get("cy")?.as_f64()?]);
            let cells = Vec::from_iter(field.items().filter_map(cell));
            if cells.is_empty() {
                properties.extend(self.plain(field));
                continue;
            }
            let id = std::mem::replace(self.next_id, *self.next_id + 1);
            let is_route = says(&field.identifier, ROUTES) && ours.is_empty();
            ours.extend(is_route.then(|| PATH.with(Value::Object(id))));
            if !field.identifier.eq_ignore_ascii_case(PATH.name) {
                properties.push(Property::new(&field.identifier, Value::Object(id)));
            }
            lines.push(Points {
                id,
                cells,
                is_route,
            });
        }
        for property in properties.iter_mut().filter(|property| clashes(property)) {
            self.rename(property, &entity.identifier);
        }
        if let Some(to) = self.destination(entity) {
            let class = &entity.identifier;
            if !["door", "portal"].contains(&&*class.to_lowercase()) {
                self.draft
                    .note_change(format!("Each {class} with a destination is a door to it."));
                ours.push(ROLE.with("door"));
            }
            ours.push(TO.with(to));
        }
        properties.extend(
            (!entity.tags.is_empty()).then(|| Property::new("tags", entity.tags.join(", "))),
        );
        properties.extend(ours);
        (properties, lines)
    }

    /// Where an entity takes the player, if its class and a field say so.
    fn destination(&self, entity: &Entity) -> Option<Value> {
        let fields = entity.field_instances.iter();
        let mut fields = fields.filter(|_| says(&entity.identifier, PASSAGES));
        fields.find_map(|field| {
            let target = self.addresses.get(field.targets().next()?)?;
            let is_in_world = target.room.parent() == self.room.parent();
            let leads = says(&field.identifier, DESTINATIONS) || target.class == entity.identifier;
            (leads && is_in_world).then(|| self.value_for(target))
        })
    }

    fn value_for(&self, target: &Address) -> Value {
        match target.room == self.room {
            true => Value::Object(target.id),
            false => format!("{}#{}", reference(self.room, &target.room), target.name()).into(),
        }
    }

    /// A list of references becomes a property for each, and any other list one text.
    fn plain(&mut self, field: &Field) -> Vec<Property> {
        let name = &field.identifier;
        if field.item_type() != "EntityRef" {
            let values = Vec::from_iter(field.items().map(|item| scalar(field.item_type(), item)));
            let value = match field.value.is_array() {
                true => Some(joined(&values).into()),
                false => values.into_iter().next(),
            };
            return Vec::from_iter(value.map(|value| Property::new(name, value)));
        }
        let mut properties = Vec::new();
        for (number, iid) in (1..).zip(field.targets()) {
            let Some(target) = self.addresses.get(iid) else {
                let sentence =
                    format!("A `{name}` that refers to an entity which is not in the project.");
                self.draft.leave_out(sentence);
                continue;
            };
            let name = match field.value.is_array() {
                true => format!("{name}_{number}"),
                false => name.clone(),
            };
            properties.push(Property::new(name, self.value_for(target)));
        }
        properties
    }

    fn rename(&mut self, property: &mut Property, owner: &str) {
        let (old, new) = (&property.name, format!("ldtk_{}", property.name));
        self.draft.note_change(format!(
            "The field `{old}` of {owner} is called `{new}`, since its name means something else here."
        ));
        property.name = new;
    }
}

fn says(name: &str, known: &[&str]) -> bool {
    words::split(name)
        .iter()
        .any(|word| known.contains(&&**word))
}

fn scalar(type_name: &str, item: &Json) -> Value {
    match (type_name, item) {
        (_, Json::Bool(flag)) => Value::Bool(*flag),
        (_, Json::Number(number)) => match number.as_i64().filter(|_| type_name != "Float") {
            Some(whole) => Value::Int(whole),
            None => Value::Float(number.as_f64().unwrap_or_default()),
        },
        ("Color", Json::String(text)) => {
            Value::parse("color", text).unwrap_or_else(|| text.clone().into())
        }
        ("FilePath", Json::String(path)) => Value::File(path.clone()),
        (_, Json::String(text)) => text.clone().into(),
        (_, other) => other.to_string().into(),
    }
}

/// Tiled has had lists only since release 1.12, and earlier ones would drop them.
fn joined(values: &[Value]) -> String {
    let texts = Vec::from_iter(values.iter().map(Value::to_string));
    match texts.iter().any(|text| text.contains(',')) {
        true => Json::from(texts).to_string(),
        false => texts.join(", "),
    }
}

/// Whether a field would be read as one of our properties, or as a slip for one, and is not that.
/// A `damage` of 2 means here what it meant there, but an `on` that is true does not.
fn clashes(property: &Property) -> bool {
    let Some(known) = vocabulary::definition(&property.name) else {
        return spelling::slip_of(&property.name, PROPERTIES.iter().map(|it| it.name)).is_some();
    };
    let Definition { takes, .. } = known;
    let is_plain = matches!(
        takes,
        Takes::Bool | Takes::Number(..) | Takes::Choice(_) | Takes::Text
    );
    !is_plain || [&JUMPLINE, &MODE].contains(&known) || takes.check(&property.value).is_err()
}
