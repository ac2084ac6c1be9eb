//! Finds the levels that a save knows among those of an updated game.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use jumpline_level::Digest;
use jumpline_level::files::Files;
use jumpline_level::world::{WorldFile, is_world};

use crate::pack::disguised;
use crate::program::game::Game;

/// A level of the game as it is now.
pub(super) struct Listed {
    /// Its path in `game.toml`.
    pub(super) key: String,
    /// That of its file, if it can be read.
    pub(super) digest: Option<String>,
    former_keys: Vec<String>,
    /// The file names of its rooms, if it is a world.
    rooms: BTreeSet<String>,
}

impl Listed {
    /// A level that is played alone says nothing of its game's list.
    pub(super) fn all_of(game: &Game) -> Option<Vec<Self>> {
        let file = game.file.as_ref().filter(|_| !game.is_lone_level)?;
        let levels = game.levels.iter().map(|level| Self {
            key: level.key.clone(),
            digest: (game.files.read(&level.path).ok()).map(|it| Digest::of(it).to_string()),
            former_keys: file.former_paths(&level.key).map(str::to_owned).collect(),
            rooms: rooms_of(&*game.files, &level.path).unwrap_or_default(),
        });
        Some(levels.collect())
    }

    /// Whether it has, or had, the number after that of `key`, as `03-cave.tmx` has for `02.tmx`.
    pub(super) fn is_numbered_after(&self, key: &str) -> bool {
        let next = numbered(key).map(|(start, number)| (start, number.saturating_add(1)));
        let mut keys = self.former_keys.iter().chain([&self.key]);
        next.is_some() && keys.any(|own| numbered(own) == next)
    }

    fn once_had(&self, key: &str) -> bool {
        let disguise = disguised(key);
        (self.former_keys.iter()).any(|former| former == key || *former == disguise)
    }
}

fn rooms_of(files: &dyn Files, path: &Path) -> Option<BTreeSet<String>> {
    let world = is_world(path).then(|| WorldFile::load(files, path))?.ok()?;
    let rooms = world.rooms(files).ok()?;
    Some(
        rooms
            .iter()
            .map(|it| file_name(&it.name).to_owned())
            .collect(),
    )
}

/// A level as the save last saw it.
pub(super) struct Known<'a> {
    pub(super) key: &'a str,
    /// None in a save of the first release.
    pub(super) digest: Option<&'a str>,
    /// The [`heir`] of its key even then. That rename was of an earlier level with the same path.
    pub(super) renamed_to: Option<&'a str>,
    /// Those that were visited, if it is a world that was begun.
    pub(super) rooms: Vec<&'a str>,
}

/// The level that `game.toml` says was renamed from `key`.
pub(super) fn heir<'a>(key: &str, levels: &'a [Listed]) -> Option<&'a Listed> {
    levels.iter().find(|level| level.once_had(key))
}

/// For the key of each known level, the key that it has now. One that is gone keeps a key that no
/// listed level has, in case it comes back.
pub(super) fn present_keys<'a>(
    known: &[Known<'a>],
    levels: &[Listed],
) -> BTreeMap<&'a str, String> {
    let has_contents =
        |old: &Known, level: &Listed| old.digest.is_some() && old.digest == level.digest.as_deref();
    let is_only_copy = |old: &Known, level: &Listed| {
        has_contents(old, level)
            && known.iter().filter(|it| it.digest == old.digest).count() == 1
            && levels.iter().filter(|it| has_contents(old, it)).count() == 1
    };
    let was_renamed = |old: &Known, level: &Listed| {
        let is_old_news = |heir: &str| heir == level.key || level.once_had(heir);
        level.once_had(old.key) && !old.renamed_to.is_some_and(is_old_news)
    };
    let has_name = |old: &Known, level: &Listed| file_name(old.key) == file_name(&level.key);
    let changed_folder = |old: &Known, level: &Listed| {
        old.digest.is_some()
            && has_name(old, level)
            && levels.iter().filter(|it| has_name(old, it)).count() == 1
    };
    let has_rooms = |old: &Known, level: &Listed| {
        let kept = old
            .rooms
            .iter()
            .filter(|it| level.rooms.contains(file_name(it)));
        kept.count() * 2 > old.rooms.len()
    };
    let is_only_home = |old: &Known, level: &Listed| {
        has_rooms(old, level) && levels.iter().filter(|it| has_rooms(old, it)).count() == 1
    };
    type Sign<'s> = &'s dyn Fn(&Known, &Listed) -> bool;
    // The surest first. Only the first two can show that two known levels are one.
    let signs: [(Sign, bool); 7] = [
        (&is_only_copy, true),
        (&was_renamed, true),
        (&|old, it| old.key == it.key && has_contents(old, it), false),
        (&has_contents, false),
        (&|old, it| old.key == it.key, false),
        (&changed_folder, false),
        (&is_only_home, false),
    ];

    let (mut keys, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for (sign, is_sure) in signs {
        for old in known {
            if keys.contains_key(old.key) {
                continue;
            }
            let is_free = |it: &Listed| is_sure || old.digest.is_none() || !taken.contains(&it.key);
            if let Some(level) = levels.iter().find(|it| sign(old, it) && is_free(it)) {
                keys.insert(old.key, level.key.clone());
                taken.extend(old.digest.map(|_| &level.key));
            }
        }
    }
    for old in known {
        keys.entry(old.key).or_insert_with(|| {
            match levels.iter().any(|level| level.key == old.key) {
                true => format!("{}#{}", old.key, old.digest.unwrap_or_default()),
                false => old.key.to_owned(),
            }
        });
    }
    keys
}

fn file_name(key: &str) -> &str {
    key.rsplit(['/', '\\']).next().unwrap_or(key)
}

/// The last number in a key, with all that comes before it.
fn numbered(key: &str) -> Option<(&str, u32)> {
    let head = key.trim_end_matches(|c: char| !c.is_ascii_digit());
    let start = head.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((start, head[start.len()..].parse().ok()?))
}
