//! The `[kind.NAME]` and `[flag.NAME]` tables, as they are written.

use serde::{Deserialize, Serialize};
use toml_edit::Value as Toml;

use super::read::Entry;
use crate::document::{Property, Value};
use crate::formula::Flag;
use crate::vocabulary::Role;
use crate::{Error, Place};

/// The most kinds that a game can define.
const MAX_KINDS: usize = 1024;

/// A kind, without what it inherits.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KindTable {
    /// Its name, in lower case.
    pub name: String,
    /// The kind that it takes its defaults from.
    pub like: Option<String>,
    /// A role, or a kind that it is like.
    pub role: Option<String>,
    /// The stock kind whose look and sound it has.
    pub look: Option<String>,
    /// The name of the sound that it makes on firing.
    pub sound: Option<String>,
    /// The heading that the editor lists it under.
    pub group: Option<String>,
    /// A sentence on what it does.
    pub help: Option<String>,
    /// The size at which the editor places it, in tiles.
    pub size: Option<[f64; 2]>,
    /// Its other keys, each with its place in the file.
    pub parts: Vec<(Property, Place)>,
    /// Where it is in the file.
    pub place: Place,
}

/// What is said of a flag that differs from the usual.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FlagTable {
    /// The flag.
    pub flag: Flag,
    /// Its value when the level starts.
    pub start: u32,
    /// How long it keeps a value.
    pub lasts: Lasts,
    /// Whether the game shows it during play.
    pub show: bool,
}

/// When a flag goes back to its starting value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lasts {
    /// Only when the level starts again.
    #[default]
    Level,
    /// At a death.
    Life,
    /// At a death, or on leaving the room.
    Room,
}

impl Lasts {
    /// Every way to last.
    pub const ALL: [Self; 3] = [Self::Level, Self::Life, Self::Room];

    /// How it is written.
    pub fn name(self) -> &'static str {
        ["level", "life", "room"][self as usize]
    }
}

impl KindTable {
    /// The keys of a kind that are not its things' properties.
    pub const KEYS: [&str; 7] = ["like", "role", "look", "sound", "group", "help", "size"];

    pub(super) fn read_all(kinds: &Entry<'_>) -> Result<Vec<Self>, Error> {
        let entries = kinds.table()?;
        if entries.len() > MAX_KINDS {
            return Err(kinds.error(format!("has more than the limit of {MAX_KINDS} kinds")));
        }
        entries.iter().map(Self::read).collect()
    }

    fn read(table: &Entry<'_>) -> Result<Self, Error> {
        if Role::named(&table.key).is_some_and(|role| !role.is_kind()) {
            return Err(table.error("is a role, so a kind cannot have that name"));
        }
        let mut kind = Self {
            name: table.key.clone(),
            like: None,
            role: None,
            look: None,
            sound: None,
            group: None,
            help: None,
            size: None,
            parts: Vec::new(),
            place: table.place(),
        };
        for entry in table.table()? {
            match &*entry.key {
                "like" => kind.like = Some(entry.scalar()?),
                "role" => kind.role = Some(entry.scalar()?),
                "look" => kind.look = Some(entry.scalar()?),
                "sound" => kind.sound = Some(entry.scalar()?),
                "group" => kind.group = Some(entry.scalar()?),
                "help" => kind.help = Some(entry.scalar()?),
                "size" => kind.size = Some(size(&entry)?),
                name => (kind.parts).push((Property::new(name, value(&entry)?), entry.place())),
            }
        }
        Ok(kind)
    }
}

fn value(entry: &Entry<'_>) -> Result<Value, Error> {
    Ok(match entry.item.as_value() {
        Some(Toml::Boolean(flag)) => Value::Bool(*flag.value()),
        Some(Toml::Integer(number)) => Value::Int(*number.value()),
        Some(Toml::Float(number)) if number.value().is_finite() => Value::Float(*number.value()),
        _ => Value::String(entry.list()?),
    })
}

fn size(entry: &Entry<'_>) -> Result<[f64; 2], Error> {
    let side = |text: &str| {
        text.parse()
            .ok()
            .filter(|side| (0.01..=1000.0).contains(side))
    };
    let sides = entry.list()?;
    let size = sides
        .split_once(',')
        .and_then(|(x, y)| Some([side(x)?, side(y)?]));
    size.ok_or_else(|| entry.error("must be a width and a height in tiles, such as [1, 2]"))
}

impl FlagTable {
    pub(super) fn read(table: &Entry<'_>) -> Result<Self, Error> {
        let unnamed = |mistake| table.error(format!("cannot be a flag: {mistake}"));
        let mut flag = Self {
            flag: Flag::parse(table.written_key).map_err(unnamed)?,
            start: 0,
            lasts: Lasts::default(),
            show: false,
        };
        for entry in table.table()? {
            let text = entry.scalar()?.trim().to_lowercase();
            let wrong = |what: &str| entry.error(format!("must be {what}"));
            match (&*entry.key, &*text) {
                ("start", "true" | "false") => flag.start = u32::from(text == "true"),
                ("start", _) => {
                    flag.start = text
                        .parse()
                        .map_err(|_| wrong("a whole number from 0 up"))?;
                }
                ("lasts", _) => {
                    let named = Lasts::ALL.into_iter().find(|lasts| lasts.name() == text);
                    flag.lasts = named.ok_or_else(|| wrong("\"level\", \"life\" or \"room\""))?;
                }
                ("show", _) => flag.show = text.parse().map_err(|_| wrong("true or false"))?,
                _ => return Err(entry.unknown(&["start", "lasts", "show"])),
            }
        }
        Ok(flag)
    }
}
