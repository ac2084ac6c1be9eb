//! Reads the typed contents of a `game.toml` from its text.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashSet;
use toml_edit::{Document, Item, TableLike, Value};

use super::keys::FACE_TABLES;
use super::{FlagTable, KeyValue, KindTable, Rule, Setting};
use crate::vocabulary::{self, FORMAT};
use crate::{Error, Place, Problem, spelling};

const GAME_KEYS: &[&str] = &[
    "jumpline",
    "title",
    "id",
    "levels",
    "icon",
    "music",
    "backdrop",
    "ending",
    "allowed_folders",
    "tuning",
    "player",
    "sounds",
    "sprites",
    "renamed",
    "rule",
    "kind",
    "flag",
];
const PRESENTATION_KEYS: &[&str] = &[
    "title", "id", "icon", "music", "backdrop", "ending", "sounds", "sprites", "tileset",
];
const RULE_KEYS: &[&str] = &[
    "layer", "class", "name", "property", "value", "tileset", "tiles", "role", "foreign",
];

#[derive(Clone, Debug, Default)]
pub(super) struct Contents {
    pub format: u32,
    pub kinds: Vec<KindTable>,
    pub flags: Vec<FlagTable>,
    pub title: Option<String>,
    pub id: Option<String>,
    pub ending: Option<String>,
    pub icon: Option<String>,
    pub music: Option<String>,
    pub backdrop: Option<String>,
    pub player_tileset: Option<String>,
    pub levels: Vec<String>,
    pub allowed_folders: Vec<String>,
    /// Each former path of a level, and its present one.
    pub renamed: Vec<(String, String)>,
    pub tuning: Vec<Setting>,
    pub sounds: Vec<Setting>,
    pub sprites: Vec<Setting>,
    pub rules: Vec<Rule>,
    /// By the paths of their keys.
    pub values: BTreeMap<String, KeyValue>,
    pub problems: Vec<Problem>,
}

pub(super) fn contents(text: &str, path: &Path) -> Result<Contents, Error> {
    let after_line_ends = text.match_indices('\n').map(|(end, _)| end + 1);
    let line_starts = &Vec::from_iter(std::iter::once(0).chain(after_line_ends));
    let source = Source {
        text,
        path,
        line_starts,
    };
    let document = Document::parse(text).map_err(|error| {
        let conflict = line_starts
            .iter()
            .find(|&&at| text[at..].starts_with("<<<<<<<"));
        match conflict {
            Some(&at) => source.error(Some(at..at), "the file has an unresolved merge conflict"),
            None => source.error(error.span(), error.message()),
        }
    })?;
    let mut game = Contents::default();
    let entries = source.entries(document.as_table())?;
    if let Some(mark) = entries.iter().find(|entry| entry.key == "jumpline") {
        game.format = mark.format()?;
    }
    let has_mechanics = game.format >= FORMAT;
    for entry in entries {
        match &*entry.key {
            "jumpline" => {}
            "kind" | "flag" if !has_mechanics => {
                let error = entry.error("needs the line `jumpline = 2` at the top of the file");
                game.problems.push(Problem::gap(error.to_string()).shared());
            }
            "kind" => game.kinds = KindTable::read_all(&entry)?,
            "flag" => {
                let flags = entry.table()?.into_iter();
                game.flags = flags
                    .map(|it| FlagTable::read(&it))
                    .collect::<Result<_, _>>()?;
            }
            "title" => game.title = Some(entry.scalar()?),
            "id" => game.id = Some(entry.scalar()?),
            "ending" => game.ending = Some(entry.scalar()?),
            "icon" => game.icon = entry.path()?,
            "music" => game.music = entry.path()?,
            "backdrop" => game.backdrop = entry.path()?,
            "levels" => game.levels = entry.paths()?,
            "allowed_folders" => game.allowed_folders = entry.paths()?,
            "renamed" => game.renamed = entry.renames()?,
            "tuning" => game.tuning = entry.settings(Entry::scalar)?,
            "sounds" => game.sounds = entry.settings(|it| Ok(it.path()?.unwrap_or_default()))?,
            "sprites" => game.sprites = entry.settings(|it| Ok(it.path()?.unwrap_or_default()))?,
            "rule" => game.rules = entry.rules(has_mechanics)?,
            "player" => {
                for entry in entry.table()? {
                    match &*entry.key {
                        "tileset" => game.player_tileset = entry.path()?,
                        _ => game.problems.push(entry.ignored(&["tileset"]).shared()),
                    }
                }
            }
            table if FACE_TABLES.contains(&table) => game.read_face(&entry),
            _ => {
                let known = [GAME_KEYS, FACE_TABLES].concat();
                game.problems.push(entry.ignored(&known).shared());
            }
        }
    }
    game.note_game_values();
    Ok(game)
}

#[derive(Clone, Copy)]
struct Source<'a> {
    text: &'a str,
    path: &'a Path,
    /// Every key needs its line, and counting from the top each time would be quadratic.
    line_starts: &'a [usize],
}

impl<'a> Source<'a> {
    fn place(self, span: Option<Range<usize>>) -> Place {
        let offset = span.map_or(0, |span| span.start);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let start = self.line_starts[line - 1];
        Place {
            line,
            ..Place::of_offset(&self.text[start..], offset - start)
        }
    }

    fn error(self, span: Option<Range<usize>>, cause: impl Display) -> Error {
        Error::new(self.path, cause).at(self.place(span))
    }

    fn entry(self, table: &dyn TableLike, key: &'a str, item: &'a Item) -> Entry<'a> {
        Entry {
            source: self,
            written_key: key,
            key: key.to_lowercase(),
            span: table.key(key).and_then(toml_edit::Key::span),
            item,
        }
    }

    fn entries(self, table: &'a dyn TableLike) -> Result<Vec<Entry<'a>>, Error> {
        let (mut entries, mut seen) = (Vec::new(), FxHashSet::default());
        for (key, item) in table.iter() {
            let entry = self.entry(table, key, item);
            if !seen.insert(entry.key.clone()) {
                return Err(entry.error("is given twice; keys ignore letter case"));
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    fn rule(
        self,
        table: &'a dyn TableLike,
        span: Option<Range<usize>>,
        has_kinds: bool,
    ) -> Result<Rule, Error> {
        let (mut rule, mut role) = (Rule::default(), None);
        for entry in self.entries(table)? {
            let refuse = |cause: String| self.error(entry.item.span(), cause);
            match &*entry.key {
                "layer" => rule.layer = Some(entry.scalar()?),
                "class" => rule.class = Some(entry.scalar()?),
                "name" => rule.name = Some(entry.scalar()?),
                "property" => rule.property = Some(entry.scalar()?),
                "value" => rule.value = Some(entry.scalar()?),
                "tileset" => rule.tileset = Some(entry.scalar()?),
                "tiles" => rule.tiles = Some(entry.list()?.parse().map_err(refuse)?),
                "foreign" => {
                    let wrong = |_| entry.error("must be true or false");
                    rule.foreign = entry.scalar()?.parse().map_err(wrong)?;
                }
                "role" => match entry.scalar()?.parse() {
                    Err(_) if has_kinds => {
                        (role, rule.kind) = (Some(rule.role), Some(entry.scalar()?))
                    }
                    named => role = Some(named.map_err(refuse)?),
                },
                _ => return Err(entry.unknown(RULE_KEYS)),
            }
        }
        rule.role = role.ok_or_else(|| self.error(span.clone(), "this rule has no `role`"))?;
        rule.check().map_err(|cause| self.error(span, cause))?;
        Ok(rule)
    }
}

/// A key, in lower case, and what it is set to.
pub(super) struct Entry<'a> {
    source: Source<'a>,
    pub key: String,
    pub written_key: &'a str,
    span: Option<Range<usize>>,
    pub item: &'a Item,
}

impl<'a> Entry<'a> {
    pub fn place(&self) -> Place {
        self.source.place(self.span.clone())
    }

    fn format(&self) -> Result<u32, Error> {
        let format = self
            .scalar()?
            .parse()
            .ok()
            .filter(|&format: &u32| format > 0);
        let format = format.ok_or_else(|| self.error(format!("must be 1 or {FORMAT}")))?;
        let refuse = |cause| self.source.error(self.span.clone(), cause);
        vocabulary::check_format(format.into()).map_err(refuse)?;
        Ok(format)
    }

    pub fn error(&self, predicate: impl Display) -> Error {
        let cause = format!("`{}` {predicate}", self.key);
        self.source.error(self.span.clone(), cause)
    }

    /// Says that the key is none of those `known` in its table, and what was probably meant.
    pub fn unknown(&self, known: &[&str]) -> Error {
        let advice = if GAME_KEYS.contains(&&*self.key) {
            "it belongs at the top of the file, above the first [table]".to_owned()
        } else if ["logo", "font", "credits"].contains(&&*self.key) {
            "it belongs under [face]".to_owned()
        } else {
            spelling::suggestion(&self.key, known.iter().copied())
                .unwrap_or_else(|| format!("the keys here are {}", known.join(", ")))
        };
        self.error(format!("is unknown here; {advice}"))
    }

    /// An unknown key may have been meant to change play, unless it looks like one that cannot.
    /// One that looks like no key of ours, and holds only words, is the designer's own note.
    fn ignored(&self, known: &[&str]) -> Problem {
        let message = self.unknown(known).to_string();
        let is_like = |keys: &[&str]| spelling::slip_of(&self.key, keys.iter().copied()).is_some();
        if is_like(PRESENTATION_KEYS) {
            Problem::error(message)
        } else if is_like(GAME_KEYS) || is_like(RULE_KEYS) || could_tune(&self.key, self.item) {
            Problem::gap(message)
        } else {
            Problem::warning(message)
        }
    }

    pub fn scalar(&self) -> Result<String, Error> {
        let text = self.item.as_value().and_then(scalar_text);
        text.ok_or_else(|| self.error("must be text, a number, true or false"))
    }

    /// One value, or an array's values with commas between them.
    pub fn list(&self) -> Result<String, Error> {
        let Some(array) = self.item.as_array() else {
            return self.scalar();
        };
        let texts: Option<Vec<_>> = array.iter().map(scalar_text).collect();
        Ok(texts
            .ok_or_else(|| self.error("must be a flat list"))?
            .join(","))
    }

    pub fn path(&self) -> Result<Option<String>, Error> {
        let path = self.item.as_str();
        let path = path.ok_or_else(|| self.error("must be a path in quotes"))?;
        self.refuse_escapes(path)?;
        Ok((!path.is_empty()).then(|| path.to_owned()))
    }

    fn paths(&self) -> Result<Vec<String>, Error> {
        let wrong = || self.error("must be a list of paths in quotes, such as [\"01.tmx\"]");
        let values = self.item.as_array().ok_or_else(wrong)?.iter();
        values
            .map(|value| {
                let path = value.as_str().ok_or_else(wrong)?;
                self.refuse_escapes(path).map(|()| path.to_owned())
            })
            .collect()
    }

    /// TOML reads `"levels\two.tmx"` as having a tab in it.
    fn refuse_escapes(&self, path: &str) -> Result<(), Error> {
        if path.contains(char::is_control) {
            return Err(self.error(format!(
                "has the path {path:?}, where a backslash made a control character; write `/`"
            )));
        }
        Ok(())
    }

    pub fn table(&self) -> Result<Vec<Entry<'a>>, Error> {
        let table = self.item.as_table_like();
        let wrong = || self.error(format!("must be a table: write [{}]", self.key));
        self.source.entries(table.ok_or_else(wrong)?)
    }

    fn settings(
        &self,
        read: impl Fn(&Self) -> Result<String, Error>,
    ) -> Result<Vec<Setting>, Error> {
        let setting = |entry: Self| {
            let value = match read(&entry) {
                Err(_) if GAME_KEYS.contains(&&*entry.key) => Err(entry.unknown(&[])),
                value => value,
            }?;
            Ok(Setting {
                value,
                line: self.source.place(entry.span).line,
                key: entry.key,
            })
        };
        self.table()?.into_iter().map(setting).collect()
    }

    /// The keys are paths, so unlike all others they keep their letter case.
    fn renames(&self) -> Result<Vec<(String, String)>, Error> {
        let wrong = || self.error("must be a table: write [renamed]");
        let table = self.item.as_table_like().ok_or_else(wrong)?;
        table
            .iter()
            .map(|(former, present)| {
                let entry = self.source.entry(table, former, present);
                if GAME_KEYS.contains(&&*entry.key) {
                    return Err(entry.unknown(&[]));
                }
                Ok((former.to_owned(), entry.path()?.unwrap_or_default()))
            })
            .collect()
    }

    fn rules(&self, has_kinds: bool) -> Result<Vec<Rule>, Error> {
        let wrong = || self.error("must be a list of tables: start each with [[rule]]");
        if let Some(tables) = self.item.as_array_of_tables() {
            return tables
                .iter()
                .map(|t| self.source.rule(t, t.span(), has_kinds))
                .collect();
        }
        let inline = |value: &'a Value| {
            let table = value.as_inline_table().ok_or_else(wrong)?;
            self.source.rule(table, table.span(), has_kinds)
        };
        let values = self.item.as_array().ok_or_else(wrong)?;
        values.iter().map(inline).collect()
    }
}

/// Whether it could belong in `[tuning]`, whose keys this crate does not know: all of them but
/// `preset` take a number or a switch.
fn could_tune(key: &str, item: &Item) -> bool {
    match item.as_table_like() {
        Some(table) => table.iter().any(|(key, item)| could_tune(key, item)),
        None => {
            key.eq_ignore_ascii_case("preset")
                || item.is_integer()
                || item.is_float()
                || item.is_bool()
        }
    }
}

pub(super) fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(flag) => Some(flag.value().to_string()),
        Value::Datetime(_) | Value::Array(_) | Value::InlineTable(_) => None,
    }
}
