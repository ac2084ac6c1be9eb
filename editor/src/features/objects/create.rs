//! Adding objects, to a layer that can take them.

use jumpline_level::document::{LayerKey, LayerKind, ObjectKey, Properties, Property, Shape};
use jumpline_level::edit::{LayerFields, LayerRef, MapEdit, NewLayer, ObjectFields};
use jumpline_level::level::{Bounds, ResolvedLayer};

use super::geometry::{difference, rounded, with_points};
use crate::Point;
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
    pub(super) fn through(class: &str, kind: &Shape, points: &[Point]) -> Self {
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
pub(crate) struct Target {
    /// `None` if the map has no object layer that is visible and unlocked.
    layer: Option<LayerKey>,
    offset: Point,
    /// For the layer that has to be made, unlike the name of any other.
    spare_name: String,
}

/// The current layer if it can take objects, or else the topmost that can, or else a new one.
pub(crate) fn target_layer(workspace: &Workspace) -> Target {
    let layers = workspace.level().map_or(&[][..], |level| level.layers());
    let current = workspace.tab().and_then(|tab| tab.layer);
    let usable = |layer: &&ResolvedLayer| {
        layer.visible && !layer.locked && matches!(layer.source().kind, LayerKind::Objects(_))
    };
    let chosen = layers
        .iter()
        .filter(usable)
        .max_by_key(|layer| Some(layer.key) == current);
    let mut names = ["Objects".to_owned()]
        .into_iter()
        .chain((2..).map(|number| format!("Objects {number}")));
    let is_free = |name: &String| {
        layers
            .iter()
            .all(|layer| !layer.source().name.eq_ignore_ascii_case(name))
    };
    Target {
        layer: chosen.map(|layer| layer.key),
        offset: chosen.map_or([0.0; 2], |layer| layer.offset),
        spare_name: names.find(is_free).unwrap_or_default(),
    }
}

impl Target {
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
    super::select(workspace, keys.iter().copied());
    keys
}

/// Shows what `edits` add as a gesture's effect, and selects it.
pub(crate) fn preview_additions(workspace: &mut Workspace, label: &str, edits: Vec<MapEdit>) {
    if let Some(created) = workspace.preview_map(label, edits) {
        super::select(workspace, created.objects);
    }
}
