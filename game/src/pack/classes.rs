//! The stock runtime plays a pack with the stock classes and the game's kinds alone.

use std::collections::BTreeSet;

use jumpline_level::Problem;
use jumpline_level::document::{Shape, Value};
use jumpline_level::game_file::FILE_NAME;
use jumpline_level::level::{Level, ResolvedObject, Role};

/// An error on the first object of each class that seems to need code of the game's own.
pub fn unknown_classes(level: &Level) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    let objects = level.objects_with(Role::None).filter(|it| needs_code(it));
    let firsts = objects.filter(|object| {
        let class = object.class.to_lowercase();
        // A place that a `to` leads to has done its job by being there.
        !seen.contains(&class) && !level.is_led_to(object) && seen.insert(class)
    });
    let problem = |object: &ResolvedObject| {
        let ResolvedObject { id, class, .. } = object;
        let message = format!(
            "Object {id} has the class \"{class}\", which an exported game does not know, so it \
             would do nothing. If that is meant, set its `role` property to `none`, or give the \
             class a role with a [[rule]] in {FILE_NAME}, or make it a kind there. If the class \
             is written in Rust, export with your own program as the runtime"
        );
        Problem::error(message)
            .at(object.bounds.center())
            .on(object.key)
    };
    firsts.map(problem).collect()
}

/// A class on a mere picture or marker is a label, and words on it are notes. On an unseen area, or
/// with settings for something to read, it is there to do something.
fn needs_code(object: &ResolvedObject) -> bool {
    let is_marker = object.size == [0.0; 2] && !matches!(object.shape, Shape::Polygon(_));
    let is_note = |value: &Value| {
        value.as_str().is_some() && value.as_f64().is_none() && value.as_bool().is_none()
    };
    let has_settings = !object.properties.iter().all(|it| is_note(&it.value));
    let is_label = (object.gid.is_some() || is_marker) && !has_settings;
    !object.class.trim().is_empty() && object.reason.is_absent() && !is_label
}
