//! Reads the values of the keys that [`keys`](super::keys) describes.

use super::keys::{Key, KeyType, KeyValue};
use super::read::{Contents, Entry};
use crate::{Error, Problem, spelling};

impl Contents {
    /// Reads one of the face's tables. A mistake here spoils only its own key, so the game still opens.
    pub(super) fn read_face(&mut self, table: &Entry) {
        // Text under one of these names is a designer's own note.
        if !table.item.is_table_like() {
            let note = table.error(format!(
                "is not read, since it is no table like [{}]",
                table.key
            ));
            return self
                .problems
                .push(Problem::warning(note.to_string()).shared());
        }
        let entries = table.table().unwrap_or_else(|error| {
            self.problems
                .push(Problem::error(error.to_string()).shared());
            Vec::new()
        });
        for entry in entries {
            let path = format!("{}.{}", table.key, entry.key);
            let key = Key::named(&path).ok_or_else(|| unknown(&entry, &table.key));
            match key.and_then(|key| value(&entry, &key)) {
                Ok(value) => self.values.extend(value.map(|value| (path, value))),
                Err(error) => self
                    .problems
                    .push(Problem::error(error.to_string()).shared()),
            }
        }
    }

    /// Lets the keys that have fields of their own be found by their paths too.
    pub(super) fn note_game_values(&mut self) {
        for (path, text) in [
            ("title", &self.title),
            ("id", &self.id),
            ("icon", &self.icon),
            ("music", &self.music),
            ("backdrop", &self.backdrop),
            ("ending", &self.ending),
            ("player.tileset", &self.player_tileset),
        ] {
            (self.values).extend(text.clone().map(|it| (path.into(), KeyValue::Text(it))));
        }
        for (path, list) in [
            ("levels", &self.levels),
            ("allowed_folders", &self.allowed_folders),
        ] {
            if !list.is_empty() {
                self.values
                    .insert(path.into(), KeyValue::List(list.clone()));
            }
        }
    }
}

fn unknown(entry: &Entry, table: &str) -> Error {
    let known = Key::names_in(table);
    if table != "words" {
        return entry.unknown(&known);
    }
    let advice = spelling::suggestion(&entry.key, known);
    let advice = advice.unwrap_or_else(|| "the editor's Game Settings lists them".to_owned());
    entry.error(format!("is none of the menus' words; {advice}"))
}

fn value(entry: &Entry, key: &Key) -> Result<Option<KeyValue>, Error> {
    let value = match key.holds {
        KeyType::Image | KeyType::Font => return Ok(entry.path()?.map(KeyValue::Text)),
        _ if entry.item.is_array() => KeyValue::List(
            entry
                .list()?
                .split_terminator(',')
                .map(str::to_owned)
                .collect(),
        ),
        _ => KeyValue::Text(entry.scalar()?),
    };
    key.check(&value).map_err(|cause| entry.error(cause))?;
    Ok(Some(value))
}
