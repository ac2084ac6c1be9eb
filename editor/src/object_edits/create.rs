//! Adding objects, to a layer that can take them.

use jumpline_level::document::{
    Color, LayerKey, LayerKind, ObjectKey, Properties, Property, Shape, Text,
};
use jumpline_level::edit::{LayerFields, LayerRef, MapEdit, NewLayer, ObjectFields};
use jumpline_level::level::{Bounds, ResolvedLayer, Role};
use jumpline_level::vocabulary::ONE_WAY;

use crate::Point;
use crate::classes::{Class, Form};
use crate::geometry::{difference, rounded, sum, with_points};
use crate::names::numbered;
use crate::workspace::Workspace;

/// An object that is not on a map yet. Its position is in the world, whatever its layer will be.
#[derive(Clone, Default)]
pub(crate) struct NewObject {
    pub(crate) fields: ObjectFields,
    pub(crate) properties: Vec<Property>,
}

impl NewObject {
    /// An object that has a position and a shape, but no size.
    pub(crate) fn at(class: &str, position: Point, shape: Shape) -> Self {
        let fields = ObjectFields {
            class: (!class.is_empty()).then(|| class.to_owned()),
            x: Some(position[0]),
            y: Some(position[1]),
            shape: Some(shape),
            ..ObjectFields::default()
        };
        Self {
            fields,
            properties: Vec::new(),
        }
    }

    /// A rectangle.
    pub(crate) fn filling(class: &str, bounds: Bounds) -> Self {
        let mut object = Self::at(class, bounds.min, Shape::Rectangle);
        let [width, height] = rounded([bounds.width(), bounds.height()]);
        object.fields.width = Some(width);
        object.fields.height = Some(height);
        object
    }

    /// A polygon or a polyline, as `kind` is, through points of the world.
    pub(crate) fn through(class: &str, kind: &Shape, points: &[Point]) -> Self {
        let first = points.first().copied().unwrap_or_default();
        Self::at(
            class,
            first,
            with_points(kind, points.iter().map(|&point| difference(point, first))),
        )
    }

    pub(crate) fn shaped(mut self, shape: Shape) -> Self {
        self.fields.shape = Some(shape);
        self
    }

    pub(crate) fn with(mut self, property: Property) -> Self {
        self.properties.push(property);
        self
    }
}

/// The layer that new objects go to.
pub(crate) struct ObjectLayer {
    /// `None` if the map has no object layer that is visible and unlocked.
    layer: Option<LayerKey>,
    /// Where the canvas shows its origin.
    offset: Point,
    /// For the layer that has to be made, unlike the name of any other.
    spare_name: String,
}

/// The current layer if it can take objects, or else the topmost that can, or else a new one.
pub(crate) fn target_layer(workspace: &Workspace) -> ObjectLayer {
    let layers = workspace.level().map_or(&[][..], |level| level.layers());
    let mut target = layer_among(layers, workspace.tab().and_then(|tab| tab.layer));
    if let Some((tab, layer)) = workspace.tab().zip(target.layer) {
        target.offset = sum(target.offset, tab.drift(layer).map(f64::round));
    }
    target
}

/// As [`target_layer`], in any room, for points of the map that no parallax has moved.
pub(crate) fn layer_among(layers: &[ResolvedLayer], current: Option<LayerKey>) -> ObjectLayer {
    let usable = |layer: &&ResolvedLayer| {
        layer.visible && !layer.locked && matches!(layer.source().kind, LayerKind::Objects(_))
    };
    let chosen = layers
        .iter()
        .filter(usable)
        .max_by_key(|layer| Some(layer.key) == current);
    let is_free = |name: &String| {
        layers
            .iter()
            .all(|layer| !layer.source().name.eq_ignore_ascii_case(name))
    };
    ObjectLayer {
        layer: chosen.map(|layer| layer.key),
        offset: chosen.map_or([0.0; 2], |layer| layer.offset),
        spare_name: numbered("Objects", ' ').find(is_free).unwrap_or_default(),
    }
}

impl ObjectLayer {
    /// The edits that add these objects.
    pub(crate) fn adding(&self, objects: impl IntoIterator<Item = NewObject>) -> Vec<MapEdit> {
        let add = |NewObject {
                       mut fields,
                       properties,
                   }| {
            let world = [fields.x, fields.y].map(Option::unwrap_or_default);
            [fields.x, fields.y] = rounded(difference(world, self.offset)).map(Some);
            MapEdit::AddObject {
                layer: Some(self.reference()),
                fields,
                properties: Properties::from_iter(properties),
            }
        };
        self.making_layer()
            .chain(objects.into_iter().map(add))
            .collect()
    }

    /// The edits that paste copied objects, moved by `offset`.
    pub(crate) fn pasting(&self, tmx: &str, [dx, dy]: Point) -> Vec<MapEdit> {
        let paste = MapEdit::PasteObjects {
            layer: Some(self.reference()),
            tmx: tmx.to_owned(),
            dx,
            dy,
        };
        self.making_layer().chain([paste]).collect()
    }

    fn reference(&self) -> LayerRef {
        self.layer
            .map_or_else(|| LayerRef::Name(self.spare_name.clone()), LayerRef::from)
    }

    fn making_layer(&self) -> impl Iterator<Item = MapEdit> {
        let make = || MapEdit::AddLayer {
            kind: NewLayer::Objects,
            parent: None,
            index: None,
            fields: LayerFields {
                name: Some(self.spare_name.clone()),
                ..LayerFields::default()
            },
        };
        self.layer.is_none().then(make).into_iter()
    }
}

/// The box of a new object on the canvas, to the pixel.
pub(crate) fn landed(workspace: &Workspace, key: ObjectKey) -> Option<Bounds> {
    let (tab, object) = (workspace.tab()?, workspace.level()?.object(key)?);
    Some(
        object
            .bounds
            .translated(tab.drift(object.layer).map(f64::round)),
    )
}

/// Adds objects as one step, and selects them.
pub(crate) fn add_objects(
    workspace: &mut Workspace,
    label: &str,
    objects: impl IntoIterator<Item = NewObject>,
) -> Vec<ObjectKey> {
    let edits = target_layer(workspace).adding(objects);
    let keys = workspace
        .edit_map(label, edits)
        .map(|created| created.objects)
        .unwrap_or_default();
    workspace.select(keys.iter().copied());
    keys
}

/// Shows what `edits` add as a gesture's effect, and selects it.
pub(crate) fn preview_additions(workspace: &mut Workspace, label: &str, edits: Vec<MapEdit>) {
    if let Some(created) = workspace.preview_map(label, edits) {
        workspace.select(created.objects);
    }
}

impl Class {
    /// An object of this class that fills `bounds`.
    pub(crate) fn object(&self, bounds: Bounds) -> NewObject {
        let mut object = match self.form {
            Form::Feet => NewObject::at(
                &self.name,
                [bounds.center()[0], bounds.max[1]],
                Shape::Point,
            ),
            Form::Ellipse => NewObject::filling(&self.name, bounds).shaped(Shape::Ellipse),
            Form::Text => NewObject::filling(&self.name, bounds).shaped(sign(bounds)),
            Form::Block | Form::Standing | Form::Floating => NewObject::filling(&self.name, bounds),
        };
        if self.role == Role::OneWay && self.kind.is_none() {
            object = object.with(ONE_WAY.with(true));
        }
        object
    }
}

fn sign(bounds: Bounds) -> Shape {
    let mut text = Text::new("Write here");
    text.wrap = true;
    text.color = Color::rgb(0xff, 0xff, 0xff);
    text.pixel_size = (bounds.height() / 2.0).round().clamp(6.0, 32.0);
    Shape::Text(Box::new(text))
}
