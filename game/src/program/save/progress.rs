//! The scores in a save, and which levels are open.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Value, json};

use super::bookmark::visited_rooms;
use super::matching::{self, Known, Listed};
use super::stored::{SCORES, SEEN, Stored, Table, UNOWNED_SCORES};

/// How a level was won. In a save, each figure is the best of any win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(in crate::program) struct Score {
    pub(in crate::program) ticks: u32,
    pub(in crate::program) coins: u32,
    /// How many coins the level has.
    pub(in crate::program) coin_count: u32,
    pub(in crate::program) deaths: u32,
}

impl Score {
    /// Only the time is needed: any other figure that cannot be read is 0.
    fn read(entry: &Value) -> Option<Self> {
        let figure = |name| u32::try_from(entry.get(name)?.as_u64()?).ok();
        Some(Self {
            ticks: figure("ticks")?,
            coins: figure("coins").unwrap_or(0),
            coin_count: figure("coin_count").unwrap_or(0),
            deaths: figure("deaths").unwrap_or(0),
        })
    }

    /// Puts the best of each figure into a level's entry.
    fn improve(self, entry: &mut Value) {
        let best = Self::read(entry).map_or(self, |old| Self {
            ticks: old.ticks.min(self.ticks),
            coins: old.coins.max(self.coins).min(self.coin_count),
            coin_count: self.coin_count,
            deaths: old.deaths.min(self.deaths),
        });
        set_fields(entry, json!(best));
    }
}

impl Stored {
    pub(super) fn scores(&self) -> BTreeMap<String, Score> {
        let entries = self.table(SCORES).into_iter();
        let scores = entries.filter_map(|(key, entry)| Some((key, Score::read(&entry)?)));
        scores.collect()
    }

    pub(super) fn open_levels(&self) -> BTreeSet<String> {
        let seen = self.table(SEEN).into_iter();
        let open = seen.filter(|(_, note)| note["open"] == true);
        open.map(|(key, _)| key).collect()
    }

    pub(super) fn record(&mut self, level: &str, score: Score) {
        let mut scores = self.table(SCORES);
        score.improve(scores.entry(level).or_insert(Value::Null));
        self.set_table(SCORES, scores);
    }

    pub(super) fn erase_progress(&mut self) {
        for name in [SCORES, SEEN, UNOWNED_SCORES] {
            self.set_table(name, Table::new());
        }
    }

    /// Moves what is stored of each level to the path that the level has in `levels`.
    pub(super) fn follow(&mut self, levels: &[Listed]) {
        let (scores, seen) = (self.table(SCORES), self.table(SEEN));
        let unseen = Vec::from_iter(scores.keys().filter(|key| !seen.contains_key(*key)));
        let known = seen.keys().chain(unseen.iter().copied()).map(|key| {
            let text = |field| seen.get(key)?.get(field)?.as_str();
            Known {
                key,
                digest: text("digest"),
                renamed_to: text("renamed_to"),
                rooms: seen.get(key).map(visited_rooms).unwrap_or_default(),
            }
        });
        let keys = matching::present_keys(&Vec::from_iter(known), levels);

        let (mut new_scores, mut new_seen) = (Table::new(), Table::new());
        for (old, new) in &keys {
            let note = new_seen.entry(new).or_insert(json!({}));
            let was_open = note["open"] == true;
            set_fields(note, seen.get(*old).cloned().unwrap_or_default());
            note["open"] = (was_open || note["open"] == true).into();
            if let Some(entry) = scores.get(*old) {
                let merged = new_scores.entry(new).or_insert_with(|| entry.clone());
                if let (Some(score), true) = (Score::read(entry), merged != entry) {
                    score.improve(merged);
                }
            }
        }
        // The first release noted only wins. One that nothing identifies may be a level under a new
        // name, but levels are won in order, so their count still tells how far the player had come.
        // And the level that was next may no longer be, but its number tells which it was.
        let is_lost = |key: &&String| !levels.iter().any(|level| level.key == keys[key.as_str()]);
        let has_lost = unseen.iter().any(is_lost);
        for (index, level) in levels.iter().enumerate() {
            let was_next = unseen.iter().any(|key| level.is_numbered_after(key));
            if was_next || (has_lost && index <= unseen.len()) {
                new_seen.entry(&level.key).or_insert(json!({}))["open"] = true.into();
            }
        }
        self.set_table(SCORES, new_scores);
        self.set_table(SEEN, new_seen);
    }

    /// Notes each level as it is now. One that was ever open stays so, wherever it moves.
    pub(super) fn note(&mut self, levels: &[Listed]) {
        let (scores, mut seen) = (self.table(SCORES), self.table(SEEN));
        let mut follows_a_win = true;
        for level in levels {
            let is_won = scores.contains_key(&level.key);
            let note = seen.entry(&level.key).or_insert(Value::Null);
            let fields = json!({
                "open": is_won || follows_a_win || note["open"] == true,
                "digest": level.digest,
                "renamed_to": matching::heir(&level.key, levels).map(|heir| &heir.key),
            });
            set_fields(note, fields);
            follows_a_win = is_won;
        }
        self.set_table(SEEN, seen);
    }
}

/// Sets some fields of an entry, and keeps the rest.
fn set_fields(entry: &mut Value, fields: Value) {
    match (entry, fields) {
        (Value::Object(entry), Value::Object(fields)) => entry.extend(fields),
        (entry, fields @ Value::Object(_)) => *entry = fields,
        _ => {}
    }
}
