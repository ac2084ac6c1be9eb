//! A save as it is stored, with all that any build has put in it.

use std::path::Path;

use jumpline_level::{Error, text};
use serde_json::{Map, Value};

/// A score for each level that was won, by its path.
pub(super) const SCORES: &str = "levels";
/// For every level that the game had, whether it is open and how to know it after an update.
pub(super) const SEEN: &str = "seen_levels";

/// The first release refuses a larger number, and ignores fields that it does not know.
const VERSION: u32 = 1;
/// The id of the game that the save belongs to.
const OWNER: &str = "game_id";
/// The scores from before it had an owner, which may be any game's that shares its folder.
pub(super) const UNOWNED_SCORES: &str = "levels_before_id";

pub(super) type Table = Map<String, Value>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stored(Table);

impl Stored {
    pub(super) fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let (text, _) = text::decode(bytes, path)?;
        let damaged = |line| Error::new(path, "the save is damaged").at_line(line);
        let table = serde_json::from_str(&text).map_err(|cause| damaged(cause.line()))?;
        Ok(Self(table))
    }

    pub(super) fn to_json(&self) -> String {
        let mut table = Table::from_iter([("version".to_owned(), VERSION.into())]);
        table.extend(self.0.clone());
        format!("{:#}", Value::Object(table))
    }

    pub(super) fn table(&self, name: &str) -> Table {
        let table = self.0.get(&self.place_of(name)).and_then(Value::as_object);
        table.cloned().unwrap_or_default()
    }

    pub(super) fn set_table(&mut self, name: &str, table: Table) {
        self.0.insert(self.place_of(name), table.into());
    }

    /// Where a later build keeps something else under a table's name, the table goes beside that.
    fn place_of(&self, name: &str) -> String {
        match self.0.get(name) {
            None | Some(Value::Object(_) | Value::Null) => name.to_owned(),
            Some(_) => format!("{name}_{VERSION}"),
        }
    }

    pub(super) fn owner(&self) -> Option<&str> {
        self.0.get(OWNER)?.as_str()
    }

    pub(super) fn claim(&mut self, id: &str) {
        if self.owner().is_none() {
            self.0.insert(OWNER.into(), id.into());
            self.set_table(UNOWNED_SCORES, self.table(SCORES));
        }
    }

    /// What another game with the same folder starts from: the part that was once shared.
    pub(super) fn unowned(&self) -> Self {
        let mut shared = Self::default();
        shared.set_table(SCORES, self.table(UNOWNED_SCORES));
        shared.merge_settings(&self.settings(), &self.settings());
        shared
    }
}
