//! JSON as a tree that keeps its own text, so that one value can change and no other byte does.

use std::fmt;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::Place;

/// A value. Lists and objects below the depth that was asked for stay as text.
#[derive(Clone, Debug)]
pub(super) enum Json {
    Text(String),
    List(Items),
    Object(Items),
}

/// What stands between a pair of brackets.
#[derive(Clone, Debug, Default)]
pub(super) struct Items {
    pub all: Vec<Arc<Item>>,
    /// The white space before the closing bracket.
    pub closing: String,
}

/// An element of a list, or a member of an object.
#[derive(Clone, Debug)]
pub(super) struct Item {
    /// The white space after the comma or bracket before it.
    pub before: String,
    /// The key as written, with its colon and the space around that. Empty in a list.
    pub label: String,
    pub key: String,
    pub value: Json,
    /// The white space before its comma.
    pub after: String,
}

impl Json {
    /// Splits the text of one value, `depth` brackets deep.
    pub fn parse(text: &str, depth: usize) -> serde_json::Result<Self> {
        Ok(match text.as_bytes().first().filter(|_| depth > 0) {
            Some(b'[') => {
                let values: Vec<&RawValue> = serde_json::from_str(text)?;
                let items = values.into_iter().map(|value| (None, value));
                Self::List(Items::parse(text, items, depth)?)
            }
            Some(b'{') => {
                let Members(members) = serde_json::from_str(text)?;
                let items = members.into_iter().map(|(key, value)| (Some(key), value));
                Self::Object(Items::parse(text, items, depth)?)
            }
            _ => Self::Text(text.to_owned()),
        })
    }

    /// Gives all of its text to `out`, piece by piece.
    pub fn write(&self, out: &mut dyn FnMut(&str)) {
        let (open, items, close) = match self {
            Self::Text(text) => return out(text),
            Self::List(items) => ("[", items, "]"),
            Self::Object(items) => ("{", items, "}"),
        };
        out(open);
        for (index, item) in items.all.iter().enumerate() {
            item.write_start(index, out);
            item.write_rest(out);
        }
        out(&items.closing);
        out(close);
    }

    /// Whether both have the same text. What they share is not looked at.
    pub fn is_like(&self, other: &Self) -> bool {
        let alike = |(a, b): (&Arc<Item>, &Arc<Item>)| {
            Arc::ptr_eq(a, b)
                || [&a.before, &a.label, &a.after] == [&b.before, &b.label, &b.after]
                    && a.value.is_like(&b.value)
        };
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) | (Self::Object(a), Self::Object(b)) => {
                (a.all.len(), &a.closing) == (b.all.len(), &b.closing)
                    && a.all.iter().zip(&b.all).all(alike)
            }
            _ => false,
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut |piece| text.push_str(piece));
        text
    }

    pub fn items(&self) -> &[Arc<Item>] {
        match self {
            Self::Text(_) => &[],
            Self::List(items) | Self::Object(items) => &items.all,
        }
    }

    /// Where an object has `key`: the last that is spelt so, or else in another letter case.
    pub fn index_of(&self, key: &str) -> Option<usize> {
        let items = || self.items().iter();
        let exact = items().rposition(|item| item.key == key);
        exact.or_else(|| items().rposition(|item| item.key.eq_ignore_ascii_case(key)))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        Some(&self.items()[self.index_of(key)?].value)
    }

    pub fn as_string(&self) -> Option<String> {
        match self {
            Self::Text(text) => serde_json::from_str(text).ok(),
            _ => None,
        }
    }

    /// The place of each item's value, given the place of this one.
    pub fn places(&self, start: Place) -> Vec<Place> {
        let mut place = start.after("[");
        let place_of = |(index, item): (usize, &Arc<Item>)| {
            item.write_start(index, &mut |piece| place = place.after(piece));
            let own = place;
            item.write_rest(&mut |piece| place = place.after(piece));
            own
        };
        self.items().iter().enumerate().map(place_of).collect()
    }

    /// The place of the value of `key`, or else `start`, which is the place of this one.
    pub fn place_of(&self, key: &str, start: Place) -> Place {
        (self.index_of(key)).map_or(start, |index| self.places(start)[index])
    }
}

impl Item {
    fn write_start(&self, index: usize, out: &mut dyn FnMut(&str)) {
        out(if index == 0 { "" } else { "," });
        out(&self.before);
        out(&self.label);
    }

    fn write_rest(&self, out: &mut dyn FnMut(&str)) {
        self.value.write(out);
        out(&self.after);
    }
}

impl Items {
    /// The `keys` and values are slices of `text`.
    fn parse<'a>(
        text: &str,
        items: impl Iterator<Item = (Option<&'a RawValue>, &'a RawValue)>,
        depth: usize,
    ) -> serde_json::Result<Self> {
        let offset = |part: &RawValue| part.get().as_ptr().addr() - text.as_ptr().addr();
        let (mut all, mut end) = (Vec::<Item>::new(), 1);
        for (key, value) in items {
            let start = offset(key.unwrap_or(value));
            let gap = &text[end..start];
            let (after, before) = gap.split_once(',').unwrap_or(("", gap));
            if let Some(last) = all.last_mut() {
                last.after = after.to_owned();
            }
            all.push(Item {
                before: before.to_owned(),
                label: text[start..offset(value)].to_owned(),
                key: key.map_or(Ok(String::new()), |key| serde_json::from_str(key.get()))?,
                value: Json::parse(value.get(), depth - 1)?,
                after: String::new(),
            });
            end = offset(value) + value.get().len();
        }
        Ok(Self {
            all: all.into_iter().map(Arc::new).collect(),
            closing: text[end..text.len() - 1].to_owned(),
        })
    }
}

/// An object's keys and values as written, in order and with any repeats.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
