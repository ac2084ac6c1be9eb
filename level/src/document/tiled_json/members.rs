//! The members of a JSON object, which are taken out one by one.

use std::borrow::Cow;

use crate::document::limits::{MAX_ELEMENT_ATTRIBUTES, exceeded};
use crate::json::{Flaw, Json};

/// An object's members, without those that are null. Of two with one key, the last counts.
pub(super) struct Members<'a> {
    pub whole: Json<'a>,
    list: Vec<(Cow<'a, str>, Json<'a>)>,
}

impl<'a> Members<'a> {
    pub fn of(whole: Json<'a>) -> Result<Self, Flaw> {
        let list = Vec::with_capacity(16);
        let mut members = Self { whole, list };
        whole.each_member(|key, value| {
            let key = key.to_text()?;
            members.take(&key);
            if members.list.len() == MAX_ELEMENT_ATTRIBUTES {
                let what = "the number of members of one object";
                return Err(value.flaw(exceeded(what, MAX_ELEMENT_ATTRIBUTES)));
            } else if value.text != "null" {
                members.list.push((key, value));
            }
            Ok(())
        })?;
        Ok(members)
    }

    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        let (_, value) = self.list.iter().find(|(own, _)| own == key)?;
        Some(*value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn take(&mut self, key: &str) -> Option<Json<'a>> {
        let index = self.list.iter().position(|(own, _)| own == key)?;
        Some(self.list.remove(index).1)
    }

    pub fn take_text(&mut self, key: &str) -> Result<Option<Cow<'a, str>>, Flaw> {
        self.take(key).map(Json::to_text).transpose()
    }

    /// Takes the members called by the first of each pair, which the result calls by the second.
    pub fn take_as(&mut self, keys: &[(&str, &'static str)]) -> Self {
        let taken = (keys.iter()).filter_map(|(key, name)| Some(((*name).into(), self.take(key)?)));
        Self {
            list: taken.collect(),
            whole: self.whole,
        }
    }

    /// Leaves out the members that are spelt as their defaults, as TMX does.
    pub fn drop_defaults(&mut self, defaults: &[(&str, &str)]) {
        (self.list).retain(|(key, value)| !defaults.contains(&(key, value.text)));
    }

    /// Those whose keys can be names in XML, starting with the keys among the words of `order`.
    pub fn into_attributes(
        mut self,
        order: &str,
    ) -> impl Iterator<Item = (Cow<'a, str>, Json<'a>)> {
        let rank = |key: &str| order.split(' ').position(|known| known == key);
        (self.list).sort_by_cached_key(|(key, _)| rank(key).unwrap_or(usize::MAX));
        self.list.into_iter().filter(|(key, _)| is_xml_name(key))
    }
}

fn is_xml_name(key: &str) -> bool {
    key.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && (key.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
        && key != "xmlns"
}

/// Whether it is a list or an object with nothing in it.
pub(super) fn is_empty(value: Json) -> bool {
    (value.is_list() || value.is_object()) && value.text[1..].trim_ascii_start().len() == 1
}
