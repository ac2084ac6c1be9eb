//! What is printed on the player's keys, which can be learnt only as they are pressed.

use std::collections::BTreeMap;

use egui::Key;
use serde::{Deserialize, Serialize};

/// From the name of a place on a US keyboard to that of the key which is there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeyCaps(BTreeMap<String, String>);

impl KeyCaps {
    pub(super) fn on(&self, place: Key) -> Key {
        let cap = self.0.get(place.name());
        cap.and_then(|name| Key::from_name(name)).unwrap_or(place)
    }

    pub(super) fn learn(&mut self, place: Key, cap: Key) {
        if self.on(place) != cap {
            self.0.insert(place.name().into(), cap.name().into());
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
