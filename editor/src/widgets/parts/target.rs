//! The menu of objects that a `to` can lead to.

use egui::Ui;
use jumpline_level::document::{ObjectKey, Value};
use jumpline_level::edit::{MapEdit, ObjectFields};
use jumpline_level::level::{Level, ResolvedObject, Role};
use jumpline_level::vocabulary::target_name;

use crate::widgets::inputs::{Changed, Shared};
use crate::widgets::picker::{Offer, picker};

/// Gives the new `to`, and the edit that names its object if that has no name of its own.
pub(super) fn field(
    ui: &mut Ui,
    level: &Level,
    shared: &Shared<Option<Value>>,
) -> Changed<(Value, Option<MapEdit>)> {
    let current = match &shared.first {
        _ if shared.mixed => "Mixed".to_owned(),
        None => "Choose an object".to_owned(),
        Some(Value::Object(id)) => format!("Object {id}"),
        Some(to) => target_name(&to.to_string()).to_owned(),
    };
    let picked = picker(ui, &current, || offers(level));
    Changed {
        value: (picked.value).and_then(|key| Some(leading_to(level, level.object(key)?))),
        widget: picked.widget,
    }
}

fn offers(level: &Level) -> Vec<Offer<ObjectKey>> {
    let is_place = |object: &&ResolvedObject| {
        let is_scenery = matches!(object.role, Role::Solid | Role::OneWay | Role::Path);
        !is_scenery || !object.name.is_empty()
    };
    let mut objects = Vec::from_iter(level.objects().filter(is_place));
    objects.sort_by_key(|object| (object.name.is_empty(), object.role == Role::Coin));
    let offer = |object: &ResolvedObject| {
        let [x, y] = [0, 1].map(|axis| object.bounds.center()[axis] / level.tile_size()[axis]);
        let (label, group) = match &*object.name {
            "" => (
                format!("{} {}", noun(object), object.id),
                "With no name yet",
            ),
            name => (name.to_owned(), "Named"),
        };
        Offer {
            value: object.key,
            label: format!("{label} at {}, {}", x.floor(), y.floor()),
            group: group.into(),
            help: String::new(),
        }
    };
    objects.into_iter().map(offer).collect()
}

fn noun(object: &ResolvedObject) -> &str {
    match &*object.class {
        "" => "place",
        class => class,
    }
}

fn leading_to(level: &Level, object: &ResolvedObject) -> (Value, Option<MapEdit>) {
    let is_its_alone = |name: &String| {
        let mut others = level.objects().filter(|other| other.key != object.key);
        !name.is_empty() && others.all(|other| !other.name.trim().eq_ignore_ascii_case(name))
    };
    let numbered = (u64::from(object.id)..).map(|number| format!("{}_{number}", noun(object)));
    let mut names = [object.name.trim().to_owned()].into_iter().chain(numbered);
    let name = names.find(is_its_alone).unwrap_or_default();
    let to = Value::String(format!("#{name}"));
    let naming = (name != object.name.trim()).then(|| MapEdit::SetObject {
        object: object.key.into(),
        fields: ObjectFields {
            name: Some(name),
            ..ObjectFields::default()
        },
    });
    (to, naming)
}
