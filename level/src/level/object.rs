//! Objects with everything that they inherit, placed in the world.

use std::sync::Arc;

use super::context::{Context, scaled_offset, turned};
use super::geometry::{self, Bounds, Outline, Point, add};
use super::library::Library;
use super::roles::{self, Form, Reason, Subject, Thing};
use super::{FlagUse, ResolvedLayer, Role, Tile, Travel, mark, mistakes, wiring};
use crate::Problem;
use crate::class_defaults::{Bearer, ClassDefaults};
use crate::document::{
    Gid, LayerKey, Map, Object, ObjectKey, Properties, Property, Shape, Template, Value,
};
use crate::kinds::Kind;

/// An object as it is drawn and played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ResolvedObject {
    /// Which object it is.
    pub key: ObjectKey,
    /// The layer that it is on.
    pub layer: LayerKey,
    /// Its id in the file.
    pub id: u32,
    /// Its own name, or else its template's.
    pub name: String,
    /// Its own class, or else its template's, or else its tile's.
    pub class: String,
    /// The point that it turns about: its x and y, plus the offset of its layer.
    pub position: Point,
    /// Its width and height before rotation.
    pub size: [f64; 2],
    /// Degrees clockwise.
    pub rotation: f64,
    /// Whether it is shown, if its layer is.
    pub visible: bool,
    /// From 0, invisible, to 1.
    pub opacity: f64,
    /// Its shape, relative to `position` and before rotation.
    pub shape: Shape,
    /// A tile object's gid. The number is the map's own wherever the map has that tileset.
    pub gid: Option<Gid>,
    /// A tile object's tile.
    pub tile: Option<Tile>,
    /// Its own properties, over its template's, over its tile's, over its class's.
    pub properties: Properties,
    /// Its edge in the world. A tile object's is the box of its picture.
    pub outline: Outline,
    /// The box around `outline`.
    pub bounds: Bounds,
    /// What it is to the game.
    pub role: Role,
    /// Its kind, if it has one.
    pub kind: Option<Arc<Kind>>,
    /// Those of its properties that say what it does, over its kind's, and with its layers' `when`.
    pub parts: Properties,
    /// The flags that its parts set and read.
    pub flag_uses: Vec<FlagUse>,
    /// Why it has that role.
    pub reason: Reason,
    local_box: Bounds,
    pub(super) rank: i64,
    pub(super) is_marked_solid: bool,
    pub(super) is_bare: bool,
    pub(super) has_new_words: bool,
    pub(super) travel: Option<Box<Travel>>,
    pub(super) problems: Vec<Problem>,
}

impl ResolvedObject {
    pub(super) fn new(
        source: &Object,
        layer: &ResolvedLayer,
        map: &Map,
        context: &Context,
        library: &mut Library,
    ) -> Self {
        let loaded = source
            .template
            .as_ref()
            .map(|name| library.template(map.path(), name));
        let template = loaded.as_ref().and_then(|template| template.value.as_ref());
        let object = Inherited::new(source, template);
        let (gid, tile) = object.tile(context, library);
        let [width, height] = object.size();
        let (size, local_box) = extent([width, height], gid, tile.as_ref(), context);
        let gid = gid.map(|gid| mirrored(gid, [width, height]));
        let shape = if gid.is_some() {
            Shape::Rectangle
        } else {
            object.shape()
        };
        let position = add(object.position(), layer.offset);
        let outline = Outline::of_shape(&shape, turned(local_box, gid))
            .mapped(geometry::placed(position, object.rotation()));
        let own = object.with_defaults(tile.as_ref(), &library.class_defaults);
        let thing = Thing {
            name: object.name(),
            class: object.class(),
            form: Form::of(&shape, size, gid.is_some()),
            properties: &own,
        };
        let subject = Subject {
            layer: &layer.facts,
            object: Some(thing),
            tile: tile.as_ref(),
        };
        let rules = &context.role_rules;
        let ruling = rules.ruling(subject);
        let class = tile
            .as_ref()
            .filter(|_| thing.class.is_empty())
            .map_or(thing.class, Tile::class);
        let properties = tile
            .as_ref()
            .map_or_else(|| own.clone(), |tile| own.over(tile.properties()));
        let parts = rules.parts(subject, ruling.kind.as_deref(), &properties);
        let mut mistakes = mistakes::in_object(class, &properties, &ruling, rules);
        let mut flag_uses = Vec::new();
        if rules.kinds.has_mechanics() && ruling.role.is_tangible() {
            mistakes.extend(mistakes::in_parts(&parts, rules));
            flag_uses = wiring::uses_in(&parts, &rules.kinds);
        }
        let has_size = [width, height]
            .iter()
            .all(|side| side.is_some_and(|side| side != 0.0));
        mistakes.extend(gid.and_then(|gid| match &tile {
            None => Some(mistakes::stray_tile(
                gid,
                roles::stated_role(&own) == Some(Role::None),
            )),
            Some(tile) if has_size && tile.shapes().is_empty() => None,
            Some(tile) => mistakes::unmeasured(tile, ruling.role),
        }));
        let mut resolved = Self {
            key: source.key,
            layer: layer.key,
            id: source.id,
            name: thing.name.to_owned(),
            class: class.to_owned(),
            position,
            size,
            rotation: object.rotation(),
            visible: object.field(|object| object.visible).unwrap_or(true),
            opacity: object.field(|object| object.opacity).unwrap_or(1.0),
            has_new_words: mark::has_new_words(class, &properties),
            properties,
            parts,
            flag_uses,
            kind: ruling.kind,
            bounds: outline.bounds(),
            role: ruling.role,
            reason: ruling.reason,
            rank: source.rank,
            is_marked_solid: roles::is_marked_solid(&own),
            is_bare: roles::is_bare(thing.name, thing.class, thing.form),
            travel: None,
            problems: Vec::new(),
            shape,
            gid,
            tile,
            outline,
            local_box,
        };
        let unread = loaded
            .as_ref()
            .and_then(|template| template.problem("template"));
        resolved
            .problems
            .extend(unread.map(|problem| problem.at(position).on(source.key)));
        for mistake in mistakes {
            resolved.report(mistake);
        }
        resolved
    }

    /// Adds a problem whose message is the rest of a sentence about this object.
    pub(super) fn report(&mut self, problem: Problem) {
        let problem = mistakes::about(&self.title(), problem);
        (self.problems).push(problem.at(self.bounds.center()).on(self.key));
    }

    /// What a message calls it: `Object 7 (key)`.
    pub fn title(&self) -> String {
        let name = [&self.name, &self.class]
            .into_iter()
            .find(|name| !name.is_empty());
        let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
        format!("Object {}{name}", self.id)
    }

    /// Its box relative to `position`, before rotation, with alignment and tile offset applied.
    pub fn local_box(&self) -> Bounds {
        self.local_box
    }

    /// Where the top left, top right, bottom right and bottom left of its picture are in the world.
    pub fn corners(&self) -> [Point; 4] {
        self.picture_box()
            .corners()
            .map(geometry::placed(self.position, self.rotation))
    }

    pub(super) fn picture_box(&self) -> Bounds {
        let upright = match &self.tile {
            Some(tile) if tile.tileset().keeps_aspect() => self.local_box.fitted(tile.size()),
            _ => self.local_box,
        };
        turned(upright, self.gid)
    }

    /// Where a player's feet go: the middle of its bottom.
    pub fn feet(&self) -> Point {
        [self.bounds.center()[0], self.bounds.max[1]]
    }

    /// A property, in any letter case.
    pub fn property(&self, name: &str) -> Option<&Value> {
        self.properties.get(name)
    }

    /// A property that is a finite number.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.property(name)?.as_f64()
    }

    /// A property that is true or false.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.property(name)?.as_bool()
    }
}

/// An object's size, from the sides that it states, and its box around its own origin.
fn extent(
    [width, height]: [Option<f64>; 2],
    gid: Option<Gid>,
    tile: Option<&Tile>,
    context: &Context,
) -> ([f64; 2], Bounds) {
    let natural = gid.map(|_| tile.map_or(context.tile_size, |tile| context.size_of(tile)));
    // Old maps write a size of 0 for a tile object that has its tile's size.
    let side = |own: Option<f64>, axis: usize| match natural {
        Some(natural) => own.filter(|side| *side != 0.0).unwrap_or(natural[axis]),
        None => own.unwrap_or(0.0),
    };
    let size = [side(width, 0), side(height, 1)];
    let local_box = match natural {
        Some(natural) => tile_box(tile, natural, size),
        None => Bounds::new(0.0, 0.0, size[0], size[1]),
    };
    (
        size.map(f64::abs),
        Bounds::between(local_box.min, local_box.max),
    )
}

/// The gid of a tile object, flipped along each side whose length is negative.
fn mirrored(gid: Gid, size: [Option<f64>; 2]) -> Gid {
    let flips = size.into_iter().zip([Gid::FLIP_X, Gid::FLIP_Y]);
    let flips = flips.filter(|(side, _)| side.is_some_and(|side| side < 0.0));
    flips.fold(gid, |gid, (_, flip)| Gid(gid.0 ^ flip))
}

/// The box of a tile object of `size`, whose tile is `natural`, relative to its position.
fn tile_box(tile: Option<&Tile>, natural: [f64; 2], size: [f64; 2]) -> Bounds {
    let tileset = tile.map(Tile::tileset);
    let anchor = tileset.map_or([0.0, 1.0], super::Tileset::anchor);
    let area = Bounds::new(-anchor[0] * size[0], -anchor[1] * size[1], size[0], size[1]);
    area.translated(tileset.map_or([0.0; 2], |tileset| scaled_offset(tileset, natural, size)))
}

/// An object whose template fills in what it does not say itself.
#[derive(Clone, Copy)]
pub(super) struct Inherited<'a> {
    own: &'a Object,
    template: Option<&'a Template>,
}

impl<'a> Inherited<'a> {
    pub fn new(own: &'a Object, template: Option<&'a Template>) -> Self {
        Self { own, template }
    }

    fn field<T>(self, read: impl Fn(&'a Object) -> Option<T>) -> Option<T> {
        read(self.own).or_else(|| read(self.template?.object()))
    }

    fn name(self) -> &'a str {
        self.field(|object| object.name.as_deref().filter(|name| !name.is_empty()))
            .unwrap_or_default()
    }

    pub fn class(self) -> &'a str {
        self.field(|object| object.class.as_deref().filter(|class| !class.is_empty()))
            .unwrap_or_default()
    }

    pub fn position(self) -> Point {
        [self.own.x, self.own.y]
    }

    pub fn size(self) -> [Option<f64>; 2] {
        [
            self.field(|object| object.width),
            self.field(|object| object.height),
        ]
    }

    pub fn rotation(self) -> f64 {
        self.field(|object| object.rotation).unwrap_or(0.0)
    }

    pub fn shape(self) -> Shape {
        self.field(|object| object.shape.clone())
            .unwrap_or_default()
    }

    pub fn properties(self) -> Properties {
        match self.template {
            Some(template) => self.own.properties.over(&template.object().properties),
            None => self.own.properties.clone(),
        }
    }

    /// Its properties, with those defaults of its class that `tile` does not override.
    pub fn with_defaults(self, tile: Option<&Tile>, classes: &ClassDefaults) -> Properties {
        let own_class = Some(self.class()).filter(|class| !class.is_empty());
        let class = own_class.or(tile.map(Tile::class)).unwrap_or_default();
        let Some(defaults) = classes.of(class, Bearer::Object) else {
            return self.properties();
        };
        let is_open = |it: &&Property| tile.is_none_or(|tile| !tile.states(&it.name));
        (self.properties()).over(&defaults.iter().filter(is_open).cloned().collect())
    }

    /// A template numbers tiles by its own tileset, so its gid is translated to the map's.
    fn tile(self, context: &Context, library: &mut Library) -> (Option<Gid>, Option<Tile>) {
        let gid_of = |object: &Object| object.gid.filter(|gid| gid.number() != 0);
        if let Some(gid) = gid_of(self.own) {
            return (Some(gid), context.tile(gid));
        }
        let Some((template, gid)) = self.template.and_then(|t| Some((t, gid_of(t.object())?)))
        else {
            return (None, None);
        };
        let tile = template.tileset().and_then(|reference| {
            let id = gid.number().checked_sub(reference.first_gid)?;
            library.tileset(template.path(), reference).tile(id)
        });
        let translated = tile.as_ref().and_then(|tile| context.gid(tile, gid));
        (translated.or(Some(gid)), tile)
    }
}
