//! Changes to a `game.toml`.

use std::path::Path;

use serde::{Deserialize, Serialize};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::renaming::rename_kind;
use super::spelling::{quoted, replace, spelling};
use super::{Key, KeyValue, Lasts, Rule, layout};
use crate::vocabulary::{FORMAT, JUMPLINE};
use crate::{document, files};

/// One change to a `game.toml`. A `None` removes the key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum GameEdit {
    /// Sets any key that holds a plain value, named by its [path](Key::path).
    SetKey {
        key: String,
        value: Option<KeyValue>,
    },
    /// Renames the game.
    SetTitle { title: String },
    /// Sets the name under which players' progress is saved.
    SetId { id: String },
    /// Sets the map that is drawn behind menus.
    SetBackdrop { path: Option<String> },
    /// Lets an export ship files from a folder outside the game's own.
    AllowFolder { path: String },
    /// Sets a key in `[tuning]`.
    SetTuning { key: String, value: Option<Scalar> },
    /// Sets the window's icon.
    SetIcon { path: Option<String> },
    /// Sets the default music.
    SetMusic { path: Option<String> },
    /// Sets the tileset with the player's animations.
    SetPlayerTileset { path: Option<String> },
    /// Sets the tileset with a kind's animations.
    SetSprite { kind: String, path: Option<String> },
    /// Sets the sound of an event.
    SetSound { event: String, path: Option<String> },
    /// Lists a level at `index`, or last.
    AddLevel { path: String, index: Option<usize> },
    /// Takes a level off the list. Its file stays.
    RemoveLevel { index: usize },
    /// Moves a level so that it ends at index `to`.
    MoveLevel { from: usize, to: usize },
    /// Points an entry of the list at another file. The backdrop follows, and `[renamed]` keeps
    /// the former path, so that players keep their progress.
    RenameLevel { index: usize, path: String },
    /// Keeps the former path of a world's room in `[renamed]`, so that players keep what they did there.
    NoteRenamedRoom { from: String, to: String },
    /// Adds a rule at `index`, or last.
    AddRule { rule: Rule, index: Option<usize> },
    /// Replaces a rule's keys.
    SetRule { index: usize, rule: Rule },
    /// Removes a rule.
    RemoveRule { index: usize },
    /// Moves a rule so that it ends at index `to`.
    MoveRule { from: usize, to: usize },
    /// Adds or removes the mark `jumpline = 2`, which gives the game the words for mechanics.
    SetMark { on: bool },
    /// Sets a key of one of the game's kinds, which is added if it is new.
    SetKindKey {
        kind: String,
        key: String,
        value: Option<Scalar>,
    },
    /// Removes one of the game's kinds.
    RemoveKind { kind: String },
    /// Renames one of the game's kinds, in its other kinds, its rules and its sprites too. Maps are not changed.
    RenameKind { kind: String, to: String },
    /// Sets all that is said of a flag.
    SetFlag {
        flag: String,
        #[serde(default)]
        start: u32,
        #[serde(default)]
        lasts: Lasts,
        #[serde(default)]
        show: bool,
    },
    /// Removes what is said of a flag.
    RemoveFlag { flag: String },
}

/// The value of a tuning key, or of a kind's key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Scalar {
    /// `true` or `false`.
    Bool(bool),
    /// A number. A whole one is written without a point.
    Number(f64),
    /// Text in quotes.
    Text(String),
}

impl Scalar {
    /// The number or boolean that `text` spells, or else the text.
    pub fn from_text(text: &str) -> Self {
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        let typed = number
            .map(Self::Number)
            .or(text.parse().ok().map(Self::Bool));
        typed.unwrap_or_else(|| text.into())
    }

    fn to_value(&self) -> Value {
        match *self {
            Self::Bool(flag) => flag.into(),
            Self::Number(number) if number as i32 as f64 == number => (number as i64).into(),
            Self::Number(number) => number.into(),
            Self::Text(ref text) => quoted(text),
        }
    }
}

impl From<bool> for Scalar {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<f64> for Scalar {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Scalar {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&document::Value> for Scalar {
    fn from(value: &document::Value) -> Self {
        match *value {
            document::Value::Bool(flag) => flag.into(),
            document::Value::Int(number) => (number as f64).into(),
            document::Value::Float(number) => number.into(),
            _ => Self::Text(value.to_string()),
        }
    }
}

impl GameEdit {
    /// The `op` of every variant.
    pub const OPS: &[&str] = &[
        "set_key",
        "set_title",
        "set_id",
        "set_backdrop",
        "allow_folder",
        "set_tuning",
        "set_icon",
        "set_music",
        "set_player_tileset",
        "set_sprite",
        "set_sound",
        "add_level",
        "remove_level",
        "move_level",
        "rename_level",
        "add_rule",
        "set_rule",
        "remove_rule",
        "move_rule",
        "set_mark",
        "set_kind_key",
        "remove_kind",
        "rename_kind",
        "set_flag",
        "remove_flag",
    ];

    pub(super) fn applied_to(&self, text: &str) -> Result<String, String> {
        let mut document: DocumentMut = text.parse().map_err(|error| format!("{error}"))?;
        self.change(document.as_table_mut())?;
        Ok(layout::restore(text, &document.to_string()))
    }

    fn change(&self, root: &mut Table) -> Result<(), String> {
        let text = |path: &Option<String>| path.as_deref().map(quoted);
        match self {
            Self::SetKey { key, value } => set_key(root, key, value.as_ref())?,
            Self::SetTitle { title } => set(root, "title", Some(quoted(title))),
            Self::SetId { id } => set(root, "id", Some(quoted(id))),
            Self::SetBackdrop { path } => set(root, "backdrop", text(path)),
            Self::AllowFolder { path } => allow_folder(root, path)?,
            Self::SetIcon { path } => set(root, "icon", text(path)),
            Self::SetMusic { path } => set(root, "music", text(path)),
            Self::SetPlayerTileset { path } => set_in(root, "player", "tileset", text(path)),
            Self::SetSprite { kind, path } => set_in(root, "sprites", kind, text(path)),
            Self::SetSound { event, path } => set_in(root, "sounds", event, text(path)),
            Self::SetTuning { key, value } => {
                set_in(root, "tuning", key, value.as_ref().map(Scalar::to_value));
            }
            Self::AddLevel { path, index } => {
                edit_levels(root, Reorder::Insert(*index, quoted(path)))?;
            }
            Self::RemoveLevel { index } => edit_levels(root, Reorder::Remove(*index))?,
            Self::MoveLevel { from, to } => edit_levels(root, Reorder::Move(*from, *to))?,
            Self::RenameLevel { index, path } => rename_level(root, *index, path)?,
            Self::NoteRenamedRoom { from, to } => note_renaming(root, from, to)?,
            Self::AddRule { rule, index } => {
                let mut table = Table::new();
                write_rule(&mut table, rule)?;
                edit_rules(root, Reorder::Insert(*index, table))?;
            }
            Self::SetRule { index, rule } => {
                let key = spelling(root, "rule");
                let table = root.get_mut(&key).and_then(|rules| rules.get_mut(*index));
                let table = table.and_then(Item::as_table_like_mut);
                write_rule(table.ok_or_else(|| no_such("rule", *index))?, rule)?;
            }
            Self::RemoveRule { index } => edit_rules(root, Reorder::Remove(*index))?,
            Self::MoveRule { from, to } => edit_rules(root, Reorder::Move(*from, *to))?,
            Self::SetMark { on } => set(root, JUMPLINE.name, on.then(|| i64::from(FORMAT).into())),
            Self::SetKindKey { kind, key, value } => {
                let value = value.as_ref().map(|value| kind_value(key, value));
                set(named_table(root, "kind", kind)?, key, value);
            }
            Self::RemoveKind { kind } => set_in(root, "kind", kind, None),
            Self::RenameKind { kind, to } => rename_kind(root, kind, to)?,
            Self::SetFlag {
                flag,
                start,
                lasts,
                show,
            } => {
                let table = named_table(root, "flag", flag)?;
                set(
                    table,
                    "start",
                    (*start > 0).then(|| i64::from(*start).into()),
                );
                set(
                    table,
                    "lasts",
                    (*lasts != Lasts::default()).then(|| lasts.name().into()),
                );
                set(table, "show", show.then(|| true.into()));
            }
            Self::RemoveFlag { flag } => set_in(root, "flag", flag, None),
        }
        Ok(())
    }
}

/// A change to the order or the length of a list.
enum Reorder<T> {
    Insert(Option<usize>, T),
    Remove(usize),
    Move(usize, usize),
}

impl<T> Reorder<T> {
    fn apply<U>(self, list: &mut Vec<U>, noun: &str, wrap: impl Fn(T) -> U) -> Result<(), String> {
        let below = |index, end| (index < end).then_some(index).ok_or(no_such(noun, index));
        let count = list.len();
        match self {
            Self::Insert(index, item) => {
                list.insert(below(index.unwrap_or(count), count + 1)?, wrap(item));
            }
            Self::Remove(index) => _ = list.remove(below(index, count)?),
            Self::Move(from, to) => {
                let item = list.remove(below(from, count)?);
                list.insert(below(to, count)?, item);
            }
        }
        Ok(())
    }
}

fn no_such(noun: &str, index: usize) -> String {
    format!("there is no {noun} at index {index}; indices count from 0")
}

fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let key = spelling(table, key);
    match (table.get_mut(&key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(new)) => replace(old, new),
        (None, Some(new)) => _ = table.insert(&key, new.into()),
        (_, None) => _ = table.remove(&key),
    }
}

fn set_in(root: &mut Table, table: &str, key: &str, value: Option<Value>) {
    let name = spelling(root, table);
    if value.is_some() {
        root.entry(&name).or_insert_with(toml_edit::table);
    }
    if let Some(table) = root.get_mut(&name).and_then(Item::as_table_like_mut) {
        set(table, key, value);
    }
}

fn set_key(root: &mut Table, path: &str, value: Option<&KeyValue>) -> Result<(), String> {
    let key = Key::named(path).ok_or_else(|| format!("`{path}` is no key with a plain value"))?;
    let checked = value.map_or(Ok(()), |value| key.check(value));
    checked.map_err(|cause| format!("`{path}` {cause}"))?;
    let value = value.map(|value| match value {
        KeyValue::Text(text) => quoted(text),
        KeyValue::List(list) => Array::from_iter(list.iter().map(|it| quoted(it))).into(),
    });
    let Some((table, name)) = key.path.split_once('.') else {
        set(root, &key.path, value);
        return Ok(());
    };
    if root
        .get(&spelling(root, table))
        .is_some_and(|it| !it.is_table_like())
    {
        return Err(format!("`{table}` is not a table"));
    }
    set_in(root, table, name, value);
    Ok(())
}

/// The table `[group.name]`, which is added if the file lacks it.
fn named_table<'a>(
    root: &'a mut Table,
    group: &str,
    name: &str,
) -> Result<&'a mut dyn TableLike, String> {
    let mut headless = Table::new();
    headless.set_implicit(true);
    let tables = root
        .entry(&spelling(root, group))
        .or_insert(headless.into());
    let empty = match tables.is_inline_table() {
        true => InlineTable::new().into(),
        false => toml_edit::table(),
    };
    let tables = tables.as_table_like_mut();
    let tables = tables.ok_or_else(|| format!("`{group}` is not a table"))?;
    let table = tables.entry(&spelling(tables, name)).or_insert(empty);
    (table.as_table_like_mut()).ok_or_else(|| format!("`{group}.{name}` is not a table"))
}

/// A kind's `size`, given as "1, 2", is written as a list.
fn kind_value(key: &str, value: &Scalar) -> Value {
    match value {
        Scalar::Text(sides) if key == "size" => {
            let sides = sides
                .split(',')
                .map(|side| Scalar::from_text(side.trim()).to_value());
            Array::from_iter(sides).into()
        }
        _ => value.to_value(),
    }
}

fn list<'a>(root: &'a mut Table, key: &str) -> Result<&'a mut Array, String> {
    let spelt = spelling(root, key);
    let list = root.entry(&spelt).or_insert(Array::new().into());
    list.as_array_mut()
        .ok_or_else(|| format!("`{key}` is not a list"))
}

fn edit_levels(root: &mut Table, change: Reorder<Value>) -> Result<(), String> {
    let levels = list(root, "levels")?;
    layout::edit_array(levels, |list, wrap| change.apply(list, "level", wrap))
}

/// Whether `value` is `path`, however each of them is written.
fn is_path(value: &Value, path: &str) -> bool {
    let plain = |path: &str| files::normalize(Path::new(&path.replace('\\', "/")));
    value.as_str().map(plain) == Some(plain(path))
}

fn allow_folder(root: &mut Table, path: &str) -> Result<(), String> {
    let folders = list(root, "allowed_folders")?;
    if folders.iter().any(|folder| is_path(folder, path)) {
        return Ok(());
    }
    layout::edit_array(folders, |list, wrap| {
        list.push(wrap(quoted(path)));
        Ok(())
    })
}

fn rename_level(root: &mut Table, index: usize, path: &str) -> Result<(), String> {
    let level = list(root, "levels")?.get_mut(index);
    let level = level.ok_or_else(|| no_such("level", index))?;
    let former = level.as_str().unwrap_or_default().to_owned();
    if former == path {
        return Ok(());
    }
    replace(level, quoted(path));
    note_renaming(root, &former, path)
}

fn note_renaming(root: &mut Table, former: &str, path: &str) -> Result<(), String> {
    let follow = |item: &mut Item| {
        if let Some(value) = item.as_value_mut().filter(|value| is_path(value, former)) {
            replace(value, quoted(path));
        }
    };
    let (backdrop, renamed) = (spelling(root, "backdrop"), spelling(root, "renamed"));
    if let Some(backdrop) = root.get_mut(&backdrop) {
        follow(backdrop);
    }
    let renamed = root.entry(&renamed).or_insert_with(toml_edit::table);
    let renamed = renamed.as_table_like_mut();
    let renamed = renamed.ok_or("`renamed` is not a table")?;
    renamed.iter_mut().for_each(|(_, present)| follow(present));
    let present = renamed.get(path).and_then(Item::as_value);
    if present.is_some_and(|present| is_path(present, path)) {
        renamed.remove(path);
    }
    renamed.insert(former, quoted(path).into());
    Ok(())
}

fn write_rule(table: &mut dyn TableLike, rule: &Rule) -> Result<(), String> {
    rule.check()?;
    for (key, value) in rule.conditions() {
        set(table, key, value.as_deref().map(quoted));
    }
    set(table, "role", Some(quoted(rule.meaning())));
    set(table, "foreign", rule.foreign.then(|| true.into()));
    Ok(())
}

fn edit_rules(root: &mut Table, change: Reorder<Table>) -> Result<(), String> {
    let key = spelling(root, "rule");
    let rules = root.entry(&key).or_insert(ArrayOfTables::new().into());
    if let Some(inline) = rules.as_array_mut() {
        return layout::edit_array(inline, |list, wrap| {
            change.apply(list, "rule", |table| wrap(table.into_inline_table().into()))
        });
    }
    let rules = rules.as_array_of_tables_mut();
    let rules = rules.ok_or("`rule` is not a list")?;
    // Tables are written in order of position, so the places stay while the rules move.
    let mut places: Vec<_> = rules.iter().map(Table::position).collect();
    if let Reorder::Remove(index) = change
        && index < places.len()
    {
        places.remove(index);
    }
    let mut list: Vec<_> = std::mem::take(rules).into_iter().collect();
    change.apply(&mut list, "rule", |table| table)?;
    for (index, mut table) in list.into_iter().enumerate() {
        table.set_position(places.get(index).or(places.last()).copied().flatten());
        rules.push(table);
    }
    Ok(())
}
