//! The settings in a save, each read and written on its own so that none costs another.

use serde::Deserialize;
use serde_json::{Value, json};

use super::stored::{Stored, Table};
use crate::controls::Control;
use crate::program::settings::Settings;

const SETTINGS: &str = "settings";
const BINDINGS: &str = "bindings";

impl Stored {
    /// A setting that this build cannot read has its default.
    pub(super) fn settings(&self) -> Settings {
        let mut stored = self.table(SETTINGS);
        let bindings = usable_bindings(&table(stored.get(BINDINGS)));
        stored.insert(BINDINGS.into(), bindings.into());
        stored.retain(|name, value| Settings::deserialize(json!({ name: value })).is_ok());
        Settings::deserialize(Value::Object(stored)).unwrap_or_default()
    }

    /// Takes in what the player changed between `before` and `now`, and whatever the save lacks.
    pub(super) fn merge_settings(&mut self, before: &Settings, now: &Settings) {
        let [before, now] = [before, now].map(|settings| table(Some(&json!(settings))));
        let mut stored = self.table(SETTINGS);
        for (name, value) in &now {
            if before.get(name) == Some(value) && stored.contains_key(name) {
                continue;
            }
            let [stored_part, before, now] = [&stored, &before, &now].map(|it| table(it.get(name)));
            let value = match &**name {
                BINDINGS => merged_bindings(stored_part, &before, &now).into(),
                _ => value.clone(),
            };
            stored.insert(name.clone(), value);
        }
        self.set_table(SETTINGS, stored);
    }
}

/// The known controls of the known actions. In place of an unknown key or button, an action gets
/// those of its defaults that are free, if it has no other.
fn usable_bindings(stored: &Table) -> Table {
    let is_free = |control| !stored.values().any(|it| list(it).contains(control));
    let defaults = table(Some(&json!(Settings::default().bindings)));
    let usable = defaults.iter().filter_map(|(action, defaults)| {
        let stored = stored.get(action)?.as_array()?;
        let known = Vec::from_iter(stored.iter().filter(|control| is_known(control)));
        let stands_in = |default: &&Value| {
            let is_alike = |control: &Value| device(control) == device(default);
            let has_none = !known.iter().any(|control| is_alike(control));
            has_none && (known.is_empty() || stored.iter().any(is_alike))
        };
        let stand_ins = list(defaults).iter().filter(stands_in);
        let controls = (known.iter().copied()).chain(stand_ins.filter(|it| is_free(*it)));
        Some((action.clone(), controls.cloned().collect()))
    });
    usable.collect()
}

fn merged_bindings(mut stored: Table, before: &Table, now: &Table) -> Table {
    let is_changed = |action: &str| before.get(action) != now.get(action);
    // If another window gave one of the same keys to another action, only one whole set makes sense.
    let changed = now.iter().filter(|(action, _)| is_changed(action));
    let clashes = changed.flat_map(|(_, it)| list(it)).any(|control| {
        let mut others = stored.iter().filter(|(action, _)| !is_changed(action));
        others.any(|(action, it)| now.contains_key(action) && list(it).contains(control))
    });
    for (action, controls) in now {
        if clashes || is_changed(action) || !stored.contains_key(action) {
            let old = stored.get(action).map_or(&[][..], list);
            let unknown = old.iter().filter(|control| !is_known(control));
            let merged = list(controls).iter().chain(unknown).cloned().collect();
            stored.insert(action.clone(), merged);
        }
    }
    stored
}

/// A key that cannot work here counts as unknown.
fn is_known(control: &Value) -> bool {
    Control::deserialize(control).is_ok_and(Control::can_be_bound)
}

/// The `key` of `{"key": "C"}`.
fn device(control: &Value) -> Option<&String> {
    control.as_object()?.keys().next()
}

fn table(value: Option<&Value>) -> Table {
    let table = value.and_then(Value::as_object);
    table.cloned().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
