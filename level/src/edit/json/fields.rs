//! The fields of one edit, taken one by one so that an error can name its field.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use crate::edit::LayerRef;

/// Fills a struct or a variant from the fields of the same names. Before each group of names stands
/// the method of [`Fields`] that takes them.
macro_rules! take {
    ($fields:ident => $($kind:ident)::+ { $($method:ident: $($name:ident),+);+ }) => {
        $($kind)::+ { $($($name: $fields.$method(stringify!($name))?,)+)+ }
    };
}
pub(super) use take;

/// A JSON object whose keys are in lower case and appear once.
#[derive(Clone, Debug, Default)]
pub(super) struct Fields {
    unread: serde_json::Map<String, Value>,
    asked_for: Vec<&'static str>,
}

impl Fields {
    pub fn has(&self, name: &str) -> bool {
        self.unread.contains_key(name)
    }

    pub fn insert(&mut self, name: &str, value: impl Into<Value>) {
        self.unread.insert(name.into(), value.into());
    }

    /// A field that may be absent. A `null` is a value like any other.
    pub fn optional<T: DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, String> {
        self.asked_for.push(name);
        let read = |value: Value| {
            // Many programs write every number as a float.
            T::deserialize(&value)
                .or_else(|error| T::deserialize(with_whole_numbers(value)).map_err(|_| error))
        };
        let value = self.unread.shift_remove(name).map(read).transpose();
        value.map_err(|error| format!("`{name}`: {}", in_plain_words(&error)))
    }

    pub fn required<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<T, String> {
        self.optional(name)?
            .ok_or_else(|| format!("`{name}` is missing"))
    }

    pub fn or_default<T: DeserializeOwned + Default>(
        &mut self,
        name: &'static str,
    ) -> Result<T, String> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    /// A layer, given by its name or its id.
    pub fn optional_layer(&mut self, name: &'static str) -> Result<Option<LayerRef>, String> {
        match self.optional(name)? {
            None | Some(Value::Null) => Ok(None),
            Some(Value::String(name)) => Ok(Some(LayerRef::Name(name))),
            Some(id) => match id.as_u64().and_then(|id| id.try_into().ok()) {
                Some(id) => Ok(Some(LayerRef::Id(id))),
                None => Err(format!("`{name}`: expected a layer's name or id")),
            },
        }
    }

    pub fn layer(&mut self, name: &'static str) -> Result<LayerRef, String> {
        self.optional_layer(name)?
            .ok_or_else(|| format!("`{name}` is missing"))
    }

    /// Refuses a field that nothing asked for, which is most likely misspelt.
    pub fn finish(self) -> Result<(), String> {
        match self.unread.keys().next() {
            Some(name) => Err(format!(
                "unknown field `{name}`; it can have {}",
                self.asked_for.join(", ")
            )),
            None => Ok(()),
        }
    }

    /// All the fields as an enum that is tagged by `op`.
    pub fn into_tagged<T: DeserializeOwned>(mut self, op: &str) -> Result<T, String> {
        self.unread.insert("op".into(), op.into());
        T::deserialize(Value::Object(self.unread)).map_err(|error| in_plain_words(&error))
    }
}

fn with_whole_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        _ => match value.as_f64() {
            Some(number) if number.fract() == 0.0 => (number as i64).into(),
            _ => value,
        },
    }
}

/// The message of `error`, without the names of Rust's types.
fn in_plain_words(error: &serde_json::Error) -> String {
    let words = [
        ("expected f64", "expected a number"),
        ("expected u8", "expected a whole number from 0 to 255"),
        (
            "expected u32",
            "expected a whole number from 0 to 4294967295",
        ),
        ("expected usize", "expected a whole number from 0"),
        ("expected i32", "expected a whole number of 32 bits"),
        ("a sequence", "a list"),
    ];
    words
        .iter()
        .fold(error.to_string(), |message, (rust, plain)| {
            message.replace(rust, plain)
        })
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, Value>()? {
            if self.unread.insert(name.to_lowercase(), value).is_some() {
                return Err(de::Error::custom(format!("`{name}` is given twice")));
            }
        }
        Ok(self)
    }
}
