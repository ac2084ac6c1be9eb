//! The menu of objects that a `to` can lead to.

use egui::Ui;
use jumpline_level::document::{ObjectKey, Value};
use jumpline_level::edit::{Edit, MapEdit, ObjectFields};
use jumpline_level::level::{Level, ResolvedObject, Role};
use jumpline_level::vocabulary::{target_file, target_name};
use jumpline_level::world::{RoomId, World};

use crate::names::short_name;
use crate::object_edits::is_door;
use crate::widgets::inputs::{Changed, Shared};
use crate::widgets::picker::{Offer, picker};
use crate::workspace::Tab;

/// Gives the new `to`, and the edit that names its object if that has no name of its own.
pub(super) fn field(
    ui: &mut Ui,
    tab: &Tab,
    shared: &Shared<Option<Value>>,
) -> Changed<(Value, Option<Edit>)> {
    let current = match &shared.first {
        _ if shared.mixed => "Mixed".to_owned(),
        None => "Choose an object".to_owned(),
        Some(Value::Object(id)) => format!("Object {id}"),
        Some(to) => {
            let to = to.to_string();
            let room = target_file(&to).map(|file| format!(" in {}", short_name(file.as_ref())));
            target_name(&to).to_owned() + &room.unwrap_or_default()
        }
    };
    let picked = picker(ui, &current, || offers(tab));
    Changed {
        value: (picked.value).and_then(|(room, key)| leading_to(tab, room, key)),
        widget: picked.widget,
    }
}

/// The places of the current room, and then the doors and named objects of the others.
fn offers(tab: &Tab) -> Vec<Offer<(RoomId, ObjectKey)>> {
    let level = tab.level();
    let is_place = |object: &&ResolvedObject| {
        let is_scenery = matches!(object.role, Role::Solid | Role::OneWay | Role::Path);
        !is_scenery || !object.name.is_empty()
    };
    let mut objects = Vec::from_iter(level.objects().filter(is_place));
    objects.sort_by_key(|object| (object.name.is_empty(), object.role == Role::Coin));
    let own = objects.into_iter().map(|object| {
        let group = if object.name.is_empty() {
            "With no name yet"
        } else {
            "Named"
        };
        offer(level, tab.room_id(), object, group.into())
    });
    let mut offers = Vec::from_iter(own);
    let rooms = tab.world().into_iter().flat_map(World::rooms);
    for room in rooms.filter(|room| room.id != tab.room_id()) {
        let Some(level) = &room.level else { continue };
        let doors = level
            .objects()
            .filter(|it| is_door(it) || !it.name.is_empty());
        let group = || format!("In {}", short_name(&room.path));
        offers.extend(doors.map(|door| offer(level, room.id, door, group())));
    }
    // The menu is cut short, and a room may have hundreds of coins.
    offers.sort_by_key(|it| it.group == "With no name yet" && tab.world().is_some());
    offers
}

fn offer(
    level: &Level,
    room: RoomId,
    object: &ResolvedObject,
    group: String,
) -> Offer<(RoomId, ObjectKey)> {
    let [x, y] = [0, 1].map(|axis| object.bounds.center()[axis] / level.tile_size()[axis]);
    let label = match &*object.name {
        "" => format!("{} {}", noun(object), object.id),
        name => name.to_owned(),
    };
    Offer {
        value: (room, object.key),
        label: format!("{label} at {}, {}", x.floor(), y.floor()),
        group,
        help: String::new(),
    }
}

fn noun(object: &ResolvedObject) -> &str {
    match &*object.class {
        "" => "place",
        class => class,
    }
}

fn leading_to(tab: &Tab, room: RoomId, key: ObjectKey) -> Option<(Value, Option<Edit>)> {
    let level = tab.level_of(room)?;
    let object = level.object(key)?;
    let is_its_alone = |name: &String| {
        let mut others = level.objects().filter(|other| other.key != object.key);
        !name.is_empty() && others.all(|other| !other.name.trim().eq_ignore_ascii_case(name))
    };
    let numbered = (u64::from(object.id)..).map(|number| format!("{}_{number}", noun(object)));
    let mut names = [object.name.trim().to_owned()].into_iter().chain(numbered);
    let name = names.find(is_its_alone).unwrap_or_default();
    let to = Value::String(tab.address(tab.room_id(), room, &name));
    let naming = (name != object.name.trim()).then(|| MapEdit::SetObject {
        object: object.key.into(),
        fields: ObjectFields {
            name: Some(name),
            ..ObjectFields::default()
        },
    });
    Some((to, naming.map(|edit| Edit::new(level.path(), edit))))
}
