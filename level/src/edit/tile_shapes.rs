//! A tile's collision shapes, which Tiled keeps as the objects of a layer inside the tile.

use super::{ObjectFields, properties};
use crate::document::Object;
use crate::document::xml::{Element, Fault};
use crate::vocabulary::ONE_WAY;

pub(super) fn replace(tile: &mut Element, shapes: &[ObjectFields]) -> Result<(), Fault> {
    if shapes.is_empty() {
        tile.remove_children(is_group);
        return Ok(());
    }
    update_group(tile, |group| {
        group.remove_children(|child| child.is("object"));
        for (id, shape) in (1..).zip(shapes) {
            group.push(shape.element(id)?);
        }
        Ok(())
    })
}

pub(super) fn add(tile: &mut Element, shape: &ObjectFields, one_way: bool) -> Result<(), Fault> {
    update_group(tile, |group| {
        let objects = group.children_named("object");
        let ids = objects.filter_map(|object| object.attributes().id("id").ok().flatten());
        let mut object = shape.element(ids.max().unwrap_or(0).saturating_add(1))?;
        if one_way {
            set_one_way(&mut object, true)?;
        }
        group.push(object);
        Ok(())
    })
}

pub(super) fn set(
    tile: &mut Element,
    index: usize,
    shape: &ObjectFields,
    one_way: Option<bool>,
) -> Result<(), Fault> {
    let (group, object) = find(tile, index)?;
    tile.update_at(group, |group| {
        group.update_at(object, |object| {
            shape.write(object)?;
            one_way.map_or(Ok(()), |one_way| set_one_way(object, one_way))
        })
    })
}

pub(super) fn remove(tile: &mut Element, index: usize) -> Result<(), Fault> {
    let (group, object) = find(tile, index)?;
    tile.update_at(group, |group| {
        group.remove_at(object);
        Ok(())
    })?;
    tile.remove_children(|child| is_group(child) && child.children().next().is_none());
    Ok(())
}

fn set_one_way(object: &mut Element, one_way: bool) -> Result<(), Fault> {
    if !one_way {
        properties::remove(object, ONE_WAY.name)?;
        // A class, a template or another engine's property may still say that it is one-way.
        let rest = Object::read(object.clone(), &mut Vec::new())?;
        if rest.class.is_none() && rest.template.is_none() && rest.properties.is_empty() {
            return Ok(());
        }
    }
    properties::set(object, &ONE_WAY.with(one_way))
}

fn is_group(element: &Element) -> bool {
    element.is("objectgroup")
}

fn update_group(
    tile: &mut Element,
    change: impl FnOnce(&mut Element) -> Result<(), Fault>,
) -> Result<(), Fault> {
    tile.update_child("objectgroup", &["properties", "image"], |group| {
        group.set("draworder", "index");
        change(group)
    })
}

/// The position of a shape's group in the tile, and its own in that group.
fn find(tile: &Element, index: usize) -> Result<(usize, usize), Fault> {
    fn placed<'a>(parent: &'a Element, name: &str) -> impl Iterator<Item = (usize, &'a Element)> {
        let nodes = parent.nodes().iter().enumerate();
        nodes.filter_map(move |(at, node)| Some((at, node.element().filter(|it| it.is(name))?)))
    }
    let mut shapes = placed(tile, "objectgroup")
        .flat_map(|(at, group)| placed(group, "object").map(move |(within, _)| (at, within)));
    (shapes.nth(index)).ok_or_else(|| format!("the tile has no shape {index}").into())
}
