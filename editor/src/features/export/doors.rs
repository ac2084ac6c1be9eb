//! Keeps each `to` leading to its room, whatever that is called in a pack.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jumpline_level::vocabulary::target_file;
use jumpline_level::world::World;

/// The name in the pack for each way in which a `to` spells a room. A spelling is listed under the
/// room that uses it, and under no room for the tilesets, templates and kinds that rooms share.
#[derive(Default)]
pub(super) struct Doors(BTreeMap<(Option<PathBuf>, String), Meaning>);

#[derive(PartialEq)]
enum Meaning {
    One(String),
    /// It stays as it is written, and the proof shows whether it still works.
    Several,
}

impl Doors {
    /// `names` has what each room of `world` is called in the pack.
    pub(super) fn add(&mut self, world: &World, names: &[String]) {
        for room in world.rooms() {
            for (file, _) in room.level.iter().flat_map(|level| level.exits()) {
                let Some(target) = world.target_room(room.id, file) else {
                    continue;
                };
                for user in [Some(room.path.clone()), None] {
                    let meaning = || Meaning::One(names[target.index()].clone());
                    let known = self.0.entry((user, file.clone())).or_insert_with(meaning);
                    if *known != meaning() {
                        *known = Meaning::Several;
                    }
                }
            }
        }
    }

    /// What the pack has for `to`, if it leads to a room. `map` is the map that has it, if any.
    pub(super) fn packed(&self, map: Option<&Path>, to: &str) -> Option<String> {
        let (file, (_, object)) = (target_file(to)?, to.split_once('#')?);
        Some(match self.0.get(&(map.map(Path::to_owned), file.into()))? {
            Meaning::One(name) => format!("{name}#{object}"),
            Meaning::Several => to.to_owned(),
        })
    }
}
