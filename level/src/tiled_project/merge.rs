//! Puts Jumpline's types into a project, among the designer's own.
//!
//! Tiled drops any key that it does not know, so a type cannot carry a label. Its id is the label:
//! a type is Jumpline's if its id is one that is made from its name.

use serde_json::{Value as Json, json};

use crate::class_defaults::own_ids;
use crate::vocabulary::{self, same_name};

/// What a designer may change about one of Jumpline's classes.
const APPEARANCE: [&str; 2] = ["color", "drawFill"];

/// `project` with just these types of Jumpline's. They have no ids yet.
pub(super) fn merged(project: &Json, wanted: Vec<Json>) -> Result<Json, &'static str> {
    let mut project = project.clone();
    let keys = project.as_object_mut().ok_or("it is not in braces")?;
    let types = keys.entry("propertyTypes").or_insert(json!([]));
    let types = (types.as_array_mut()).ok_or("`propertyTypes` is not a list")?;
    types.retain(|old| !is_ours(old) || wanted.iter().any(|new| name(new) == name(old)));
    for mut new in wanted {
        let is_namesake = |old: &&mut Json| same_name(name(old), name(&new));
        match types.iter_mut().find(is_namesake) {
            Some(old) if is_ours(old) => refresh(old, new),
            Some(_) => {}
            None => {
                let free =
                    own_ids(name(&new)).find(|id| types.iter().all(|other| other["id"] != *id));
                new["id"] = free.ok_or("its types have taken too many ids")?.into();
                new.sort_all_objects();
                types.push(new);
            }
        }
    }
    Ok(project)
}

fn refresh(old: &mut Json, mut new: Json) {
    new.sort_all_objects();
    if let Some(members) = new.get_mut("members").and_then(Json::as_array_mut) {
        let old_members = old["members"].as_array().into_iter().flatten();
        let is_designers = |member: &&Json| {
            vocabulary::definition(name(member)).is_none()
                && members.iter().all(|ours| name(ours) != name(member))
        };
        let added = Vec::from_iter(old_members.filter(is_designers).cloned());
        members.extend(added);
        members.sort_by(|a, b| name(a).cmp(name(b)));
    }
    for (key, value) in new.as_object().into_iter().flatten() {
        if old.get(key).is_none() || !APPEARANCE.contains(&key.as_str()) {
            old[key] = value.clone();
        }
    }
}

fn name(entry: &Json) -> &str {
    entry["name"].as_str().unwrap_or_default()
}

fn is_ours(entry: &Json) -> bool {
    own_ids(name(entry)).any(|id| entry["id"] == id)
}
