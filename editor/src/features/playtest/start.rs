//! Where a playtest starts, and the flags and grants that it can start with.

use std::collections::{BTreeMap, BTreeSet};

use egui::Context;
use jumpline_game::Stage;
use jumpline_level::formula::{Flag, TuningChange};
use jumpline_level::vocabulary::GRANT;
use jumpline_level::world::RoomId;

use crate::Point;
use crate::widgets::{self, inputs};
use crate::workspace::same_room;

/// Only a run from the spawn, which has no head start, can show that a level is winnable.
#[derive(Clone)]
pub(super) enum Start {
    Spawn,
    In {
        room: RoomId,
        /// With none, at the room's own spawn or on its first floor.
        feet: Option<Point>,
        head_start: HeadStart,
    },
}

/// What the player would have gathered on the way to somewhere.
#[derive(Clone, Default)]
pub(super) struct HeadStart {
    flags: BTreeMap<Flag, u32>,
    /// Each as its `grant` is written.
    grants: BTreeSet<String>,
}

/// What there is to gather in a level.
pub(super) struct Offer {
    /// Each with the value that it starts with, in the order of their names.
    flags: Vec<(Flag, u32)>,
    grants: BTreeSet<String>,
    is_world: bool,
}

impl Start {
    pub(super) fn on(&self, stage: &Stage) -> Stage {
        let Self::In {
            room,
            feet,
            head_start: HeadStart { flags, grants },
        } = self
        else {
            return stage.clone();
        };
        let grants = (grants.iter()).filter_map(|text| TuningChange::parse_list(text).ok());
        stage
            .starting_in(*room, *feet)
            .starting_with(flags.clone().into_iter().collect(), grants.collect())
    }

    /// The same start after an edit has made one stage of the other, unless its room is gone or
    /// cannot be played.
    pub(super) fn carried(&self, from: &Stage, to: &Stage) -> Option<Self> {
        let mut start = self.clone();
        if let Self::In { room, .. } = &mut start {
            *room = same_room(from, *room, to.rooms()).filter(|&it| to.room(it).room_id() == it)?;
        }
        Some(start)
    }

    /// The head start in words, if there is one.
    pub(super) fn advantage(&self) -> Option<String> {
        let Self::In {
            head_start: HeadStart { flags, grants },
            ..
        } = self
        else {
            return None;
        };
        let flags = (flags.iter()).map(|(flag, value)| format!("{} = {value}", flag.name()));
        let all = Vec::from_iter(flags.chain(grants.iter().cloned()));
        (!all.is_empty()).then(|| all.join("; "))
    }
}

impl HeadStart {
    /// Without what edits have taken out of the level, and so out of the dialog.
    pub(super) fn within(mut self, stage: &Stage) -> Self {
        if !(self.flags.is_empty() && self.grants.is_empty()) {
            let offer = Offer::of(stage);
            (self.flags).retain(|flag, _| offer.flags.iter().any(|(other, _)| other == flag));
            self.grants.retain(|grant| offer.grants.contains(grant));
        }
        self
    }

    /// Gives false once the dialog is closed.
    pub(super) fn dialog(&mut self, offer: &Offer, ctx: &Context) -> bool {
        let pressed = widgets::dialog(ctx, "Head Start", |ui| {
            ui.label("Play from Pointer (Shift+F5) starts with these flags and grants.");
            if offer.is_world {
                ui.label("So does Play (F5), in any room but the one that the world starts in.");
            }
            if offer.flags.is_empty() && offer.grants.is_empty() {
                widgets::note(ui, "Nothing here uses a flag or grants anything.");
            }
            for (flag, start) in &offer.flags {
                let value = f64::from(*self.flags.get(flag).unwrap_or(start));
                let typed = inputs::labelled(ui, flag.name(), |ui| {
                    inputs::number(ui, value.into(), 0.0..=f64::from(u32::MAX), "")
                });
                match typed.value.map(|value| value.round() as u32) {
                    Some(value) if value == *start => _ = self.flags.remove(flag),
                    Some(value) => _ = self.flags.insert(flag.clone(), value),
                    None => {}
                }
            }
            for grant in &offer.grants {
                let mut is_had = self.grants.contains(grant);
                if ui.checkbox(&mut is_had, grant).changed() && !self.grants.remove(grant) {
                    self.grants.insert(grant.clone());
                }
            }
            widgets::dialog_buttons(ui, &["Done", "Clear"])
        });
        if pressed == Some(Some(1)) {
            *self = Self::default();
        }
        pressed.is_some_and(|button| button != Some(0))
    }
}

impl Offer {
    pub(super) fn of(stage: &Stage) -> Self {
        let uses = stage.each_room().flat_map(|room| room.level().flag_uses());
        let mut flags = BTreeMap::from_iter(uses.map(|(_, it)| (it.flag, 0)));
        for table in stage.level().flag_tables() {
            flags.insert(table.flag.clone(), table.start);
        }
        let mut flags = Vec::from_iter(flags);
        flags.sort_by_cached_key(|(flag, _)| flag.name().to_lowercase());
        let grants = stage
            .each_room()
            .flat_map(Stage::entities)
            .filter_map(|it| GRANT.text(&it.parts.properties));
        let grants = BTreeSet::from_iter(grants).into_iter().map(str::to_owned);
        Self {
            flags,
            grants: grants.collect(),
            is_world: stage.rooms().is_some(),
        }
    }
}
