//! Changing a tileset's terrains, which TMX calls Wang sets and Wang colours.

use super::frames::BEFORE_TILES;
use crate::document::Color;
use crate::document::keyword::keywords;
use crate::document::limits::exceeded;
use crate::document::xml::{Element, Fault};

/// As in Tiled.
const MAX_COLORS: usize = 254;

keywords! {
    /// Which parts of its tiles a set of terrains matches.
    pub enum WangKind {
        /// The four corners.
        Corner = "corner",
        /// The four edges.
        Edge = "edge",
        /// Both.
        Mixed = "mixed",
    }
}

/// Where among the nodes of `parent` its `index`th child called `name` is.
fn nth(parent: &Element, name: &str, index: usize) -> Option<usize> {
    let nodes = parent.nodes().iter().enumerate();
    let named = nodes.filter(|(_, node)| node.element().is_some_and(|child| child.is(name)));
    named.map(|(position, _)| position).nth(index)
}

fn set_position(sets: &Element, index: usize) -> Result<usize, Fault> {
    nth(sets, "wangset", index)
        .ok_or_else(|| format!("there is no Wang set {index}, counted from 0").into())
}

fn color_position(set: &Element, index: u8) -> Result<usize, Fault> {
    let position = usize::from(index)
        .checked_sub(1)
        .and_then(|index| nth(set, "wangcolor", index));
    position.ok_or_else(|| format!("the Wang set has no colour {index}, counted from 1").into())
}

fn update_sets(
    tileset: &mut Element,
    change: impl FnOnce(&mut Element) -> Result<(), Fault>,
) -> Result<(), Fault> {
    tileset.update_child("wangsets", &[&BEFORE_TILES[..], &["tile"]].concat(), change)?;
    tileset.remove_children(|child| child.is("wangsets") && child.nodes().is_empty());
    Ok(())
}

pub(super) fn add_set(tileset: &mut Element, name: &str, kind: WangKind) -> Result<(), Fault> {
    let mut set = Element::new("wangset")
        .with("type", kind.name())
        .with("tile", -1);
    set.set_text("name", name)?;
    update_sets(tileset, |sets| {
        sets.push(set);
        Ok(())
    })
}

pub(super) fn remove_set(tileset: &mut Element, index: usize) -> Result<(), Fault> {
    update_sets(tileset, |sets| {
        sets.remove_at(set_position(sets, index)?);
        Ok(())
    })
}

pub(super) fn update_set(
    tileset: &mut Element,
    index: usize,
    change: impl FnOnce(&mut Element) -> Result<(), Fault>,
) -> Result<(), Fault> {
    update_sets(tileset, |sets| {
        sets.update_at(set_position(sets, index)?, |set| {
            if set
                .children()
                .any(|child| child.is("wangcornercolor") || child.is("wangedgecolor"))
            {
                return Err(
                    "the Wang set is in the format of Tiled 1.4; save it once in a newer Tiled"
                        .into(),
                );
            }
            change(set)
        })
    })
}

pub(super) fn add_color(set: &mut Element, name: &str, color: Color) -> Result<(), Fault> {
    if set.children_named("wangcolor").count() >= MAX_COLORS {
        return Err(exceeded("the number of colours in a Wang set", MAX_COLORS).into());
    }
    let mut element = Element::new("wangcolor")
        .with("color", opaque(color))
        .with("tile", -1)
        .with("probability", 1);
    element.set_text("name", name)?;
    set.insert(set.position_after(|child| child.is("wangcolor")), element);
    Ok(())
}

pub(super) fn set_color(
    set: &mut Element,
    index: u8,
    name: Option<&str>,
    color: Option<Color>,
    tile: Option<u32>,
) -> Result<(), Fault> {
    set.update_at(color_position(set, index)?, |element| {
        element
            .setter()
            .color("color", color.map(|color| Some(opaque(color))));
        tile.into_iter().for_each(|tile| element.set("tile", tile));
        name.map_or(Ok(()), |name| element.set_text("name", name))
    })
}

fn opaque(color: Color) -> Color {
    Color {
        alpha: u8::MAX,
        ..color
    }
}

pub(super) fn remove_color(set: &mut Element, index: u8) -> Result<(), Fault> {
    set.remove_at(color_position(set, index)?);
    let renumber = |color: &str| match color.trim().parse::<u8>() {
        Ok(color) if color == index => Ok(0),
        Ok(color) => Ok(color - u8::from(color > index)),
        Err(_) => Err(Fault::from(format!(
            "{color:?} in a wangid is not a colour"
        ))),
    };
    set.update_children(|tile| {
        if let Some(old) = tile.get("wangid") {
            let colors = old
                .split(',')
                .map(renumber)
                .collect::<Result<Vec<_>, _>>()?;
            tile.set("wangid", spell(&colors));
        }
        Ok(())
    })?;
    set.remove_children(|tile| {
        tile.get("wangid")
            .is_some_and(|colors| colors == spell(&[0; 8]))
    });
    Ok(())
}

pub(super) fn set_tile(set: &mut Element, id: u32, colors: [u8; 8]) -> Result<(), Fault> {
    let id_of = |tile: &Element| tile.attributes().id("tileid").ok().flatten();
    let Some(highest) = colors.into_iter().max().filter(|&highest| highest > 0) else {
        set.remove_children(|tile| id_of(tile) == Some(id));
        return Ok(());
    };
    color_position(set, highest)?;
    let position = set
        .position(|tile| id_of(tile) == Some(id))
        .unwrap_or_else(|| {
            let position = set.position_after(|child| {
                child.is("wangcolor") || id_of(child).is_some_and(|other| other < id)
            });
            set.insert(position, Element::new("wangtile").with("tileid", id));
            position
        });
    set.update_at(position, |tile| {
        tile.set("wangid", spell(&colors));
        Ok(())
    })
}

/// As Tiled does, writes all four switches, or nothing if they are all off.
pub(super) fn set_transformations(
    tileset: &mut Element,
    switches: [Option<bool>; 4],
) -> Result<(), Fault> {
    const NAMES: [&str; 4] = ["hflip", "vflip", "rotate", "preferuntransformed"];
    let mut is_any_on = false;
    let after = ["editorsettings", "tileoffset", "grid"];
    tileset.update_child("transformations", &after, |element| {
        for (name, wanted) in NAMES.into_iter().zip(switches) {
            let is_on = wanted.or(element.attributes().flag(name)?) == Some(true);
            element.set(name, u8::from(is_on));
            is_any_on |= is_on;
        }
        Ok(())
    })?;
    tileset.remove_children(|child| child.is("transformations") && !is_any_on);
    Ok(())
}

fn spell(colors: &[u8]) -> String {
    Vec::from_iter(colors.iter().map(u8::to_string)).join(",")
}
