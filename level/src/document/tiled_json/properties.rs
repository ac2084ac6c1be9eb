//! Custom properties, in the form of any release of Tiled.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Translator;
use super::members::{Members, is_empty};
use crate::json::{Flaw, Json};

/// The properties of something, which are taken from it before its attributes are written.
#[derive(Clone, Copy, Default)]
pub(super) struct Properties<'a> {
    /// A list, or before Tiled 1.2 an object of names and values.
    pub values: Option<Json<'a>>,
    /// The types of the values in such an object.
    pub types: Option<Json<'a>>,
}

impl<'a> Properties<'a> {
    pub fn take_from(owner: &mut Members<'a>) -> Self {
        Self {
            values: owner.take("properties"),
            types: owner.take("propertytypes"),
        }
    }
}

impl Translator {
    pub(super) fn properties(&mut self, properties: Properties) -> Result<(), Flaw> {
        let Some(values) = properties.values.filter(|values| values.is_object()) else {
            return self.each_within("properties", properties.values, |this, property| {
                this.typed_value("property", property)
            });
        };
        if is_empty(values) {
            return Ok(());
        }
        let mut types = by_key(properties.types)?;
        self.open("properties", values)?;
        values.each_member(|name, value| {
            self.open("property", name)?;
            self.set("name", name)?;
            let stated = types.remove(&name.to_text()?).map(Json::to_text);
            self.value(stated.transpose()?, None, Some(value))
        })?;
        self.close()
    }

    /// A property, or an item of a list.
    fn typed_value(&mut self, element: &'static str, mut property: Members) -> Result<(), Flaw> {
        let stated = property.take_text("type")?;
        // Tiled 1.8 wrote the second spelling.
        let custom = (property.take("propertytype")).or(property.take("propertyType"));
        let value = property.take("value");
        self.open_with(element, property, "name")?;
        self.value(stated, custom, value)
    }

    /// Writes the type and the value of the open element, and closes it.
    fn value(
        &mut self,
        stated: Option<Cow<str>>,
        custom: Option<Json>,
        value: Option<Json>,
    ) -> Result<(), Flaw> {
        let Some(value) = value else {
            return self.close();
        };
        let type_name = match stated {
            Some(stated) if !value.is_list() && !value.is_object() => stated,
            _ => type_of(value).into(),
        };
        if type_name != "string" {
            self.set_text("type", &type_name, value)?;
        }
        custom.map_or(Ok(()), |custom| self.set("propertytype", custom))?;
        if value.is_object() {
            let values = Some(value);
            self.properties(Properties {
                values,
                types: None,
            })?;
        } else if value.is_list() {
            value.each_item(|item| self.item(item))?;
        } else {
            self.set_text("value", &value.to_text()?, value)?;
        }
        self.close()
    }

    fn item(&mut self, item: Json) -> Result<(), Flaw> {
        let members = item.is_object().then(|| Members::of(item)).transpose()?;
        match members.filter(|members| members.has("type") && members.has("value")) {
            Some(typed) => self.typed_value("item", typed),
            None => {
                self.open("item", item)?;
                self.value(None, None, Some(item))
            }
        }
    }
}

/// The type of a value whose file does not say, such as a member of a class.
fn type_of(value: Json) -> &'static str {
    match value.text {
        "true" | "false" => "bool",
        _ if value.is_object() => "class",
        _ if value.is_list() => "list",
        text if text.parse::<i64>().is_ok() => "int",
        text if text.parse::<f64>().is_ok() => "float",
        _ => "string",
    }
}

/// The members of an object that may have any number of them.
pub(super) fn by_key(object: Option<Json<'_>>) -> Result<FxHashMap<Cow<'_, str>, Json<'_>>, Flaw> {
    let mut members = FxHashMap::default();
    if let Some(object) = object.filter(|object| !is_empty(*object)) {
        object.each_member(|key, value| {
            members.insert(key.to_text()?, value);
            Ok(())
        })?;
    }
    Ok(members)
}
