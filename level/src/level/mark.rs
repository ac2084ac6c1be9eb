//! The mark `jumpline = 2`, which gives a map the words for mechanics.

use std::collections::BTreeSet;

use super::{Level, ResolvedObject, Tile, TilesetSlot};
use crate::document::{Map, Properties, Value};
use crate::game_file::GameFile;
use crate::kinds::Kinds;
use crate::vocabulary::{self, FORMAT, JUMPLINE, Role, TO};
use crate::{Problem, ProblemKind};

/// Whether the map or its game has the mark.
pub(super) fn is_on(map: &Map, game: Option<&GameFile>) -> bool {
    let of_map = JUMPLINE
        .number(map.properties())
        .map(|format| format as u32);
    of_map.max(game.map(GameFile::format)) >= Some(FORMAT)
}

/// Refuses a map that is marked for a later release.
pub(super) fn check(map: &Map) -> Result<(), String> {
    let format = JUMPLINE.get(map.properties()).and_then(|it| it.as_f64());
    format.map_or(Ok(()), vocabulary::check_format)
}

/// The names that some `to` leads to, in lower case.
pub(super) fn targets(map: &Map, kinds: &Kinds, slots: &[TilesetSlot]) -> BTreeSet<String> {
    let tiles = Vec::from_iter(slots.iter().flat_map(|slot| slot.tileset.described_tiles()));
    let of_objects = map.objects().map(|object| &object.properties);
    let all = of_objects.chain(tiles.iter().map(Tile::properties));
    let all = all.chain(kinds.iter().map(|kind| &kind.parts));
    let name = |properties| Some(vocabulary::target_name(TO.text(properties)?).to_lowercase());
    all.filter_map(name).collect()
}

/// Whether an edit may have changed the [`targets`].
pub(super) fn changes_targets(old: &Map, new: &Map) -> bool {
    let mut changed = new.changes_since(old).objects.into_iter();
    changed.any(|key| {
        let [from, to] = [old, new].map(|map| TO.text(&map.object(key)?.properties));
        from != to
    })
}

impl Level {
    /// Whether some `to` leads to an object.
    pub fn is_led_to(&self, object: &ResolvedObject) -> bool {
        let by_id = Some(&Value::Object(object.id));
        let name = object.name.trim().to_lowercase();
        self.0.context.role_rules.targets.contains(&name)
            || self.objects().any(|door| TO.get(&door.parts) == by_id)
    }

    /// Whether the map or its game has the mark `jumpline = 2`, and so the words for mechanics.
    pub fn has_mechanics(&self) -> bool {
        self.kinds().has_mechanics()
    }

    /// The classes and properties that the level has, and that the mark gives a meaning.
    pub fn new_words(&self) -> BTreeSet<&'static str> {
        let mut words = BTreeSet::new();
        let mut note = |class: &str, properties: &Properties| {
            words.extend(Kinds::stock_name(class).filter(|name| Role::named(name).is_none()));
            let known = properties.iter().filter_map(|property| {
                let known = vocabulary::definition(&property.name)?;
                (known.part.is_some() && known.takes.check(&property.value).is_ok())
                    .then_some(known.name)
            });
            words.extend(known);
        };
        for object in self.objects().filter(|object| object.has_new_words) {
            note(&object.class, &object.properties);
        }
        for layer in self.layers() {
            note("", &layer.source().properties);
            for tile in layer
                .census
                .uses()
                .filter_map(|(_, used)| used.tile.as_ref())
            {
                note(tile.class(), tile.properties());
            }
        }
        words
    }

    pub(super) fn mark_problem(&self) -> Option<Problem> {
        if self.has_mechanics() {
            return None;
        }
        // Other engines' maps say these of hazards and checkpoints, and are read rightly as they are.
        let words = self.new_words().into_iter();
        let words = words.filter(|word| !["damage", "checkpoint"].contains(word));
        let words = Vec::from_iter(words.take(5)).join("`, `");
        (!words.is_empty()).then(|| {
            Problem::warning(format!(
                "The level uses `{words}`. For Jumpline's mechanics of that name, add `jumpline = 2` \
                 at the top of game.toml, or as an int property of the map"
            ))
            .of_kind(ProblemKind::Unmarked)
        })
    }
}

/// Whether a class or any of these properties is a word for mechanics.
pub(super) fn has_new_words(class: &str, properties: &Properties) -> bool {
    let is_part = |name| vocabulary::definition(name).is_some_and(|known| known.part.is_some());
    properties.iter().any(|property| is_part(&property.name))
        || Role::named(class).is_none() && Kinds::stock_name(class).is_some()
}
