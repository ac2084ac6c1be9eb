//! Making a change to a `game.toml` that has had other changes since.

use serde_json::Value as Meaning;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::{GameFile, layout};
use crate::Error;

impl GameFile {
    /// This file with the change that leads from `from` to `to`, key by key. Where it has changed
    /// the same value itself, its own stays.
    pub fn with_change(&self, from: &Self, to: &Self) -> Result<Self, Error> {
        if self.0.text == from.0.text {
            return Ok(to.clone());
        }
        let fault = |cause: String| Error::new(self.path(), cause);
        let parse = |file: &Self| {
            let parsed = file.0.text.parse::<DocumentMut>();
            parsed.map_err(|error| fault(error.to_string()))
        };
        let (from, to, mut own) = (parse(from)?, parse(to)?, parse(self)?);
        merge_tables(from.as_table(), to.as_table(), own.as_table_mut()).map_err(fault)?;
        let text = layout::restore(&self.0.text, &own.to_string());
        if text == self.0.text {
            return Ok(self.clone());
        }
        Self::from_text(text, self.0.encoding, self.path())
    }

    /// This file with all that `other` has changed since they were both `base`, unless the two
    /// disagree about a value. This file's comments and layout stay.
    pub fn merged_with(&self, other: &Self, base: &Self) -> Option<Self> {
        let says = |file: &Self| Some(meaning(file.0.text.parse::<DocumentMut>().ok()?.as_item()));
        let merged = self.with_change(base, other).ok()?;
        let other_way = other.with_change(base, self).ok()?;
        (says(&merged)? == says(&other_way)?).then_some(merged)
    }
}

fn merge_tables(
    from: &dyn TableLike,
    to: &dyn TableLike,
    own: &mut dyn TableLike,
) -> Result<(), String> {
    let removed = from.iter().filter(|(key, _)| !to.contains_key(key));
    for (key, _) in to.iter().chain(removed) {
        let (old, new) = (from.get(key), to.get(key));
        let is_as_old = own.get(key).map(meaning) == old.map(meaning);
        match (own.get_mut(key), new) {
            _ if old.map(meaning) == new.map(meaning) => {}
            (_, None) if is_as_old => _ = own.remove(key),
            (None, Some(new)) if is_as_old => _ = own.insert(key, new.clone()),
            (Some(item), _) => merge_items(old, new, item)?,
            // The table or list was taken away, but what the change adds to it is still wanted.
            (None, Some(new)) => {
                if let Some(mut item) = emptied(new) {
                    let empty = meaning(&item);
                    merge_items(old, Some(new), &mut item)?;
                    if meaning(&item) != empty {
                        own.insert(key, item);
                    }
                }
            }
            (None, None) => {}
        }
    }
    Ok(())
}

fn merge_items(from: Option<&Item>, to: Option<&Item>, own: &mut Item) -> Result<(), String> {
    if let Some(own) = own.as_table_like_mut() {
        let empty = Table::new();
        let [from, to] = [from, to].map(|it| it.and_then(Item::as_table_like).unwrap_or(&empty));
        return merge_tables(from, to, own);
    }
    let [old, new, present] = [from, to, Some(&*own)].map(|item| item.map(meaning));
    let picks = merge_lists(entries(&old), entries(&new), entries(&present));
    match (own, to) {
        (Item::Value(Value::Array(own)), _) => layout::edit_array(own, |list, wrap| {
            let brought = |index| Some(wrap(to?.as_array()?.get(index)?.clone()));
            *list = gather(&picks, std::mem::take(list), brought);
            Ok(())
        })?,
        (Item::ArrayOfTables(own), _) => {
            let brought = |index| to?.as_array_of_tables()?.get(index).cloned();
            // Tables are written in order of position, and those of one position as listed.
            let place = own.iter().find_map(Table::position);
            for mut table in gather(&picks, std::mem::take(own), brought) {
                table.set_position(place);
                own.push(table);
            }
        }
        (Item::Value(own), Some(Item::Value(new))) if present == old => {
            let decor = own.decor().clone();
            *own = new.clone();
            *own.decor_mut() = decor;
        }
        _ => {}
    }
    Ok(())
}

fn emptied(item: &Item) -> Option<Item> {
    match item {
        Item::Table(_) => Some(toml_edit::table()),
        Item::ArrayOfTables(_) => Some(ArrayOfTables::new().into()),
        Item::Value(Value::Array(_)) => Some(toml_edit::Array::new().into()),
        _ => None,
    }
}

/// What an item says, however it is written.
fn meaning(item: &Item) -> Meaning {
    let of_table = |table: &dyn TableLike| {
        Meaning::from_iter(table.iter().map(|(key, item)| (key, meaning(item))))
    };
    match item {
        Item::None => Meaning::Null,
        Item::Table(table) => of_table(table),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| of_table(table)).collect(),
        Item::Value(Value::InlineTable(table)) => of_table(table),
        Item::Value(Value::Array(list)) => list.iter().map(|it| meaning(&it.into())).collect(),
        Item::Value(Value::String(text)) => text.value().as_str().into(),
        Item::Value(other) => other.clone().decorated("", "").to_string().into(),
    }
}

fn entries(list: &Option<Meaning>) -> &[Meaning] {
    let list = list.as_ref().and_then(Meaning::as_array);
    list.map_or(&[], Vec::as_slice)
}

/// Where an entry of a merged list comes from.
#[derive(Clone, Copy)]
enum Pick {
    Own(usize),
    Brought(usize),
}

fn gather<T>(
    picks: &[Pick],
    own: impl IntoIterator<Item = T>,
    brought: impl Fn(usize) -> Option<T>,
) -> Vec<T> {
    let mut own = Vec::from_iter(own.into_iter().map(Some));
    let take = |pick: &Pick| match *pick {
        Pick::Own(index) => own[index].take(),
        Pick::Brought(index) => brought(index),
    };
    picks.iter().filter_map(take).collect()
}

/// The list `own`, with the moves, replacements, removals and additions between `from` and `to`.
fn merge_lists(from: &[Meaning], to: &[Meaning], own: &[Meaning]) -> Vec<Pick> {
    let (to_origins, own_origins) = (origins(from, to), origins(from, own));
    let place =
        |origins: &[Option<usize>], origin| origins.iter().position(|it| *it == Some(origin));
    // The entries that all three lists have, in their new order: origin, and place in `to` and `own`.
    let common = to_origins.iter().enumerate().filter_map(|(in_to, origin)| {
        let origin = (*origin)?;
        Some((origin, in_to, place(&own_origins, origin)?))
    });
    let common = Vec::from_iter(common);
    let pick = |(index, origin): (usize, &Option<usize>)| match *origin {
        None => Some(Pick::Own(index)),
        Some(origin) if place(&to_origins, origin).is_none() => {
            (own[index] != from[origin]).then_some(Pick::Own(index))
        }
        Some(origin) => {
            // An entry gives way to the one that the change moves into its rank.
            let rank = common.iter().filter(|other| other.0 < origin).count();
            let (origin, in_to, in_own) = common[rank];
            let is_replaced = to[in_to] != from[origin] && own[in_own] == from[origin];
            Some(if is_replaced {
                Pick::Brought(in_to)
            } else {
                Pick::Own(in_own)
            })
        }
    };
    let mut picks = Vec::from_iter(own_origins.iter().enumerate().filter_map(pick));
    for index in 0..to.len() {
        let find = |entry: &Meaning| {
            picks.iter().position(|pick| match *pick {
                Pick::Own(index) => own[index] == *entry,
                Pick::Brought(index) => to[index] == *entry,
            })
        };
        if to_origins[index].is_none() && find(&to[index]).is_none() {
            let follows = to[..index].iter().rev().find_map(find);
            picks.insert(follows.map_or(0, |place| place + 1), Pick::Brought(index));
        }
    }
    picks
}

/// For each entry of `list`, the one of `from` that it is or replaces.
fn origins(from: &[Meaning], list: &[Meaning]) -> Vec<Option<usize>> {
    let mut free = Vec::from_iter(0..from.len());
    let claim = |entry: &Meaning| {
        let found = free.iter().position(|&index| from[index] == *entry)?;
        Some(free.remove(found))
    };
    let mut origins = Vec::from_iter(list.iter().map(claim));
    if from.len() == list.len() {
        let unknown = origins.iter_mut().filter(|origin| origin.is_none());
        unknown
            .zip(free)
            .for_each(|(origin, index)| *origin = Some(index));
    }
    origins
}
