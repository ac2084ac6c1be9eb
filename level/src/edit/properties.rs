//! Writing properties into the element that owns them.

use crate::document::limits::{MAX_NESTING, exceeded};
use crate::document::properties::same_name;
use crate::document::xml::{Element, Fault};
use crate::document::{Property, Value};

pub(super) fn set(owner: &mut Element, property: &Property) -> Result<(), Fault> {
    set_nested(owner, property, 0)
}

pub(super) fn remove(owner: &mut Element, name: &str) -> Result<(), Fault> {
    match spelling(owner, name) {
        Some(name) => retain(owner, |other| other != name),
        None => Ok(()),
    }
}

pub(super) fn rename(owner: &mut Element, name: &str, to: &str) -> Result<(), Fault> {
    let name = spelling(owner, name).ok_or_else(|| format!("there is no property {name:?}"))?;
    check_name(to)?;
    if spelling(owner, to).is_some_and(|other| other != name) {
        return Err(format!("there is a property {to:?} already").into());
    }
    update_named(owner, &name, |element| element.set_text("name", to))
}

fn check_name(name: &str) -> Result<(), Fault> {
    match name {
        "" => Err("a property needs a name".into()),
        _ => Ok(()),
    }
}

/// How `owner` spells the property `name`, if it has one of that name in any letter case.
fn spelling(owner: &Element, name: &str) -> Option<String> {
    let lists = owner.children_named("properties");
    let names = lists
        .flat_map(|list| list.children_named("property"))
        .filter_map(|property| property.get("name"));
    names
        .filter(|other| same_name(other, name))
        .max_by_key(|other| other == name)
        .map(String::from)
}

fn is_list(element: &Element) -> bool {
    element.is("properties")
}

fn update_named(
    owner: &mut Element,
    name: &str,
    change: impl Fn(&mut Element) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let is_it =
        |element: &Element| element.is("property") && element.get("name").as_deref() == Some(name);
    owner.update_where(is_list, |list| list.update_where(is_it, &change))
}

/// Removes the properties whose names are not `wanted`, and a list that this leaves empty.
fn retain(owner: &mut Element, wanted: impl Fn(&str) -> bool) -> Result<(), Fault> {
    let before = owner.clone();
    owner.update_where(is_list, |list| {
        list.remove_children(|element| {
            element.is("property") && !wanted(&element.get("name").unwrap_or_default())
        });
        Ok(())
    })?;
    if !owner.is_same(&before) {
        owner.remove_children(|list| list.is("properties") && list.nodes().is_empty());
    }
    Ok(())
}

fn set_nested(owner: &mut Element, property: &Property, depth: usize) -> Result<(), Fault> {
    check_name(&property.name)?;
    if let Some(name) = spelling(owner, &property.name) {
        return update_named(owner, &name, |element| write(element, property, depth));
    }
    let mut element = Element::new("property");
    element.set_text("name", &property.name)?;
    write(&mut element, property, depth)?;
    let after = ["editorsettings", "tileoffset", "grid", "transformations"];
    owner.update_child("properties", &after, |list| {
        // Tiled sorts by name, so this is where its next save would put it.
        let position = list.position_after(|other| {
            other
                .get("name")
                .is_some_and(|other| *other < *property.name)
        });
        list.insert(position, element);
        Ok(())
    })
}

/// Makes a `<property>` or an `<item>` hold the value of `property`.
fn write(element: &mut Element, property: &Property, depth: usize) -> Result<(), Fault> {
    if depth > MAX_NESTING {
        return Err(exceeded("the nesting of properties", MAX_NESTING).into());
    }
    let Property {
        name,
        value,
        custom_type,
    } = property;
    let old = Property::read(element, depth, &mut Vec::new())?;
    element.setter().text(
        "propertytype",
        Some(custom_type.as_deref().unwrap_or("")),
        "",
    )?;
    let has_value = element.has("value") || !element.nodes().is_empty();
    if old.value == *value && has_value {
        return Ok(());
    }
    element
        .setter()
        .word("type", Some(value.type_name()), "string");
    if old.value.type_name() != value.type_name() {
        element.set_nodes(Vec::new());
    }
    match value {
        Value::Class(members) => {
            element.unset("value");
            retain(element, |name| members.get(name).is_some())?;
            members
                .iter()
                .try_for_each(|member| set_nested(element, member, depth + 1))
        }
        Value::List(items) => {
            element.unset("value");
            write_items(element, items, depth + 1)
        }
        Value::Int(number) if i32::try_from(*number).is_err() => Err(format!(
            "property {name:?} is too large for an int, which Tiled would read as 0; make it a float"
        )
        .into()),
        Value::Float(number) if !number.is_finite() => {
            Err(format!("property {name:?} must be a finite number").into())
        }
        // Tiled takes white space between two tags for nothing at all.
        Value::String(text) if text.trim().is_empty() && !element.has("value") => {
            element.set_nodes(Vec::new());
            element.set_text("value", text)
        }
        _ if !element.has("value") && has_value && !element.nodes().is_empty() => {
            element.set_content(&value.to_string())
        }
        _ => element.set_text("value", &value.to_string()),
    }
}

fn write_items(list: &mut Element, items: &[Property], depth: usize) -> Result<(), Fault> {
    let mut count = 0;
    list.remove_children(|child| {
        count += usize::from(child.is("item"));
        child.is("item") && count > items.len()
    });
    (count..items.len()).for_each(|_| list.push(Element::new("item")));
    let mut items = items.iter();
    list.update_where(
        |child| child.is("item"),
        |child| {
            items
                .next()
                .map_or(Ok(()), |item| write(child, item, depth))
        },
    )
}
