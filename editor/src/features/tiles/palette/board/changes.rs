//! The edits that a change on the board makes to each of the chosen tiles.

use jumpline_level::document::Shape;
use jumpline_level::edit::{ObjectFields, TilesetEdit};
use jumpline_level::level::{Outline, Tile, TileShape};

use super::outlines::{Likeness, moved};
use crate::Point;
use crate::geometry::{difference, rounded, size_of, sum};

/// A new shape goes to every chosen tile. The others act on those that have the selected shape.
pub(super) enum Change {
    Add { outline: Outline, one_way: bool },
    Move(Point),
    Reshape(Outline),
    SetOneWay(bool),
    Remove,
}

impl Change {
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Add { .. } => "Add Tile Shape",
            Self::Move(_) => "Move Tile Shape",
            Self::Reshape(_) => "Reshape Tile Shape",
            Self::SetOneWay(true) => "Make Tile Shape One-way",
            Self::SetOneWay(false) => "Make Tile Shape Solid",
            Self::Remove => "Delete Tile Shape",
        }
    }

    /// The shape that is selected afterwards.
    pub(super) fn outcome(&self, selected: Option<&Outline>) -> Option<Outline> {
        match self {
            Self::Add { outline, .. } | Self::Reshape(outline) => Some(outline.clone()),
            Self::Move(by) => selected.map(|outline| moved(outline, *by)),
            Self::SetOneWay(_) => selected.cloned(),
            Self::Remove => None,
        }
    }

    pub(super) fn edits(&self, tile: &Tile, selected: Option<&Likeness>) -> Vec<TilesetEdit> {
        let like = |likeness: &Likeness| {
            let mut shapes = tile.shapes().iter();
            shapes.rfind(|shape| Likeness::of(&shape.outline) == *likeness)
        };
        let edit = match (self, selected.and_then(like)) {
            (Self::Add { outline, one_way }, _) if like(&Likeness::of(outline)).is_none() => {
                addition(tile, outline, *one_way)
            }
            (Self::Add { .. }, _) | (_, None) => return Vec::new(),
            (Self::Move(by), Some(shape)) => setting(tile, shape, shifted(shape, *by), None),
            (Self::Reshape(outline), Some(shape)) => setting(tile, shape, fields(outline), None),
            (Self::SetOneWay(one_way), Some(shape)) => {
                setting(tile, shape, ObjectFields::default(), Some(*one_way))
            }
            (Self::Remove, Some(shape)) => TilesetEdit::RemoveTileShape {
                tile: tile.id(),
                index: shape.index,
            },
        };
        // A slope that only properties describe must first become an object.
        let unwritten = tile.shapes().iter().filter(|it| it.position.is_none());
        let written = unwritten.map(|shape| addition(tile, &shape.outline, false));
        written.chain([edit]).collect()
    }
}

fn addition(tile: &Tile, outline: &Outline, one_way: bool) -> TilesetEdit {
    TilesetEdit::AddTileShape {
        tile: tile.id(),
        shape: fields(outline),
        one_way,
    }
}

fn setting(
    tile: &Tile,
    old: &TileShape,
    shape: ObjectFields,
    one_way: Option<bool>,
) -> TilesetEdit {
    TilesetEdit::SetTileShape {
        tile: tile.id(),
        index: old.index,
        shape,
        one_way,
    }
}

/// Only its position changes, so an ellipse stays an ellipse.
fn shifted(shape: &TileShape, by: Point) -> ObjectFields {
    let Some(position) = shape.position else {
        return fields(&moved(&shape.outline, by));
    };
    let [x, y] = rounded(sum(position, by)).map(Some);
    ObjectFields {
        x,
        y,
        ..ObjectFields::default()
    }
}

/// As Tiled writes it: a box by its corner and size, and the rest from their first point.
fn fields(outline: &Outline) -> ObjectFields {
    let points = outline.points();
    let relative = || (points.iter().map(|&at| rounded(difference(at, points[0])))).collect();
    let (shape, size) = match outline {
        Outline::Rect(bounds) => (Shape::Rectangle, size_of(*bounds)),
        Outline::Polyline(_) => (Shape::Polyline(relative()), [0.0; 2]),
        _ => (Shape::Polygon(relative()), [0.0; 2]),
    };
    let [[x, y], [width, height]] = [points[0], size].map(|pair| rounded(pair).map(Some));
    ObjectFields {
        x,
        y,
        width,
        height,
        rotation: Some(0.0),
        shape: Some(shape),
        ..ObjectFields::default()
    }
}
