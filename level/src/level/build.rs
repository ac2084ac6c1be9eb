//! Derives a level from a map and from the level before, redoing only what the difference touches.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::context::Context;
use super::habits::Contents;
use super::layer::Layers;
use super::library::Library;
use super::object::Inherited;
use super::roles::{Basis, Habits};
use super::store::Store;
use super::summary::Summary;
use super::{Arrivals, Inner, Level, ResolvedLayer, ResolvedObject, Role, Ruling, sprite, travel};
use crate::document::{ChunkPos, LayerKey, Map, Object, ObjectKey, TileGrid};
use crate::game_file::GameFile;

/// Which objects name which as their path: pairs of a path's id and a follower.
#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    by_path: BTreeSet<(u32, ObjectKey)>,
    by_follower: FxHashMap<ObjectKey, u32>,
}

impl Links {
    fn followers(&self, path: u32) -> impl Iterator<Item = ObjectKey> {
        let from = self.by_path.range((path, ObjectKey::from_index(0))..);
        from.take_while(move |(id, _)| *id == path)
            .map(|(_, key)| *key)
    }

    fn set(&mut self, follower: ObjectKey, path: Option<u32>) {
        if let Some(old) = self.by_follower.remove(&follower) {
            self.by_path.remove(&(old, follower));
        }
        if let Some(path) = path {
            self.by_follower.insert(follower, path);
            self.by_path.insert((path, follower));
        }
    }
}

struct Builder<'a> {
    map: &'a Map,
    context: Arc<Context>,
    library: Library,
    layers: Layers,
    objects: Store,
    links: Arc<Links>,
    is_room: bool,
}

pub(super) fn level(
    map: Map,
    game: Option<GameFile>,
    mut library: Library,
    arrivals: Option<Arrivals>,
    before: Option<&Inner>,
) -> Level {
    let context = Context::new(&map, game.as_ref(), &mut library, arrivals.as_ref(), before);
    let before = before.filter(|old| old.context.is_like(&context) && old.map.path() == map.path());
    let player = game
        .as_ref()
        .and_then(|game| Some(game.resolve(&*library.files, game.player_tileset()?)));
    let player_tileset = player.map(|path| library.external_tileset(path));
    let sprites = sprite::load(game.as_ref(), &mut library);
    let face = super::Face::new(game.as_ref(), &mut library);
    let mut builder = Builder {
        map: &map,
        context: before.map_or_else(|| Arc::new(context), |old| old.context.clone()),
        layers: Layers::new(
            &map,
            before.map_or(&Layers::default(), |old| &old.layers),
            &mut library,
        ),
        objects: before.map(|old| old.objects.clone()).unwrap_or_default(),
        links: before.map(|old| old.links.clone()).unwrap_or_default(),
        is_room: arrivals.is_some(),
        library,
    };
    match before {
        Some(before) => builder.catch_up(before),
        None => builder.start(),
    }
    builder.learn_habits();
    let Builder {
        context,
        mut library,
        layers,
        objects,
        links,
        ..
    } = builder;
    library.shelf = None;
    Level(Arc::new(Inner {
        map,
        game,
        context,
        library,
        layers,
        objects,
        links,
        face,
        player_tileset,
        sprites,
        arrivals,
        summary: Summary::default(),
        bounds: OnceLock::new(),
        spawn: OnceLock::new(),
        guesses: OnceLock::new(),
        problems: OnceLock::new(),
    }))
}

impl Builder<'_> {
    fn start(&mut self) {
        for layer in self.map.all_layers() {
            for (position, _) in layer.tiles().into_iter().flat_map(TileGrid::chunks) {
                self.count_chunk(layer.key, position, None);
            }
        }
        self.resolve_objects(self.map.objects().map(|object| object.key).collect());
    }

    fn catch_up(&mut self, before: &Inner) {
        let changes = self.map.changes_since(&before.map);
        for (layer, position) in changes.chunks {
            self.count_chunk(layer, position, before.layers.get(layer));
        }
        self.resolve_objects(changes.objects);
        for index in 0..self.layers.list.len() {
            let layer = &self.layers.list[index];
            let differs =
                |old: &ResolvedLayer| old.facts != layer.facts || old.offset != layer.offset;
            if before.layers.get(layer.key).is_some_and(differs) {
                self.resolve_layer(index);
            }
        }
    }

    fn count_chunk(&mut self, key: LayerKey, position: ChunkPos, before: Option<&ResolvedLayer>) {
        let Some(layer) = self
            .layers
            .index(key)
            .map(|index| &mut self.layers.list[index])
        else {
            return;
        };
        let old = before.and_then(|layer| layer.tiles()?.chunk(position));
        let new = layer.tiles().and_then(|grid| grid.chunk(position)).cloned();
        Arc::make_mut(&mut layer.census).replace_chunk(
            old,
            new.as_ref(),
            &layer.facts,
            &self.context,
        );
    }

    fn resolve_layer(&mut self, index: usize) {
        let layer = &mut self.layers.list[index];
        Arc::make_mut(&mut layer.census).assign_roles(&layer.facts, &self.context);
        let objects = self.map.objects_of(layer.key);
        self.resolve_objects(objects.map(|object| object.key).collect());
    }

    /// Resolves the objects at `keys`, their paths, and whatever follows them.
    fn resolve_objects(&mut self, mut keys: Vec<ObjectKey>) {
        let mut ids = Vec::new();
        for &key in &keys {
            let object = self.map.object(key);
            let (old, new) = (
                self.links.by_follower.get(&key).copied(),
                object.and_then(|o| self.path_of(o)),
            );
            if old != new {
                Arc::make_mut(&mut self.links).set(key, new);
                ids.extend(old.into_iter().chain(new));
            }
            let own = self
                .objects
                .get(key)
                .map(|old| old.id)
                .into_iter()
                .chain(object.map(|new| new.id));
            ids.extend(own.filter(|id| self.links.followers(*id).next().is_some()));
        }
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            keys.extend(self.links.followers(id));
            keys.extend(self.map.object_by_id(id).map(|path| path.key));
        }
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            let resolved = self
                .map
                .object(key)
                .and_then(|object| self.resolve_object(object));
            self.objects.set(key, resolved);
        }
    }

    fn path_of(&mut self, object: &Object) -> Option<u32> {
        let template = object
            .template
            .as_ref()
            .map(|name| self.library.template(self.map.path(), name));
        let template = template.and_then(|template| template.value);
        travel::path_id(&Inherited::new(object, template.as_ref()).properties())
    }

    fn place(&mut self, object: &Object) -> Option<ResolvedObject> {
        let layer = self.layers.get(object.layer)?;
        Some(ResolvedObject::new(
            object,
            layer,
            self.map,
            &self.context,
            &mut self.library,
        ))
    }

    fn resolve_object(&mut self, object: &Object) -> Option<ResolvedObject> {
        let mut resolved = self.place(object)?;
        let is_followed = self.links.followers(object.id).any(|key| key != object.key)
            && self
                .map
                .object_by_id(object.id)
                .is_some_and(|first| first.key == object.key);
        if is_followed {
            let ruling = Ruling::new(Role::Path, Basis::Stated, "another object follows it");
            (resolved.role, resolved.reason, resolved.kind) = (ruling.role, ruling.reason, None);
        }
        if resolved.role.is_tangible() {
            let path = self
                .links
                .by_follower
                .get(&object.key)
                .and_then(|id| self.map.object_by_id(*id));
            let path = path.and_then(|path| self.place(path));
            match travel::of(&resolved, path.as_ref(), &self.context) {
                Ok(travel) => resolved.travel = travel.map(Box::new),
                Err(fault) => resolved.report(fault),
            }
        }
        Some(resolved)
    }

    /// Some rules depend on what else is on a layer or in the map, which is known only now.
    fn learn_habits(&mut self) {
        self.change_habits(|contents, layer| Habits {
            marks_solids: contents.marks_solids(layer),
            is_traced: contents.is_traced(layer),
            // A door in a room leads to another room, and the world's goal may be in any.
            has_plainer_goal: contents.has_weak_guess(layer)
                && (contents.is_room || contents.has_plain(Role::Goal)),
            has_plainer_spawn: contents.has_weak_guess(layer) && contents.has_plain(Role::Spawn),
            ..layer.facts.habits
        });
        let last_resort = self.contents().last_resort();
        self.change_habits(|_, layer| Habits {
            last_resort: Some(layer.key) == last_resort,
            ..layer.facts.habits
        });
    }

    fn contents(&self) -> Contents<'_> {
        Contents {
            header: self.map.header(),
            context: &self.context,
            layers: &self.layers.list,
            objects: &self.objects,
            is_room: self.is_room,
        }
    }

    fn change_habits(&mut self, habits_of: impl Fn(Contents, &ResolvedLayer) -> Habits) {
        for index in 0..self.layers.list.len() {
            let habits = habits_of(self.contents(), &self.layers.list[index]);
            let facts = &mut self.layers.list[index].facts;
            if facts.habits != habits {
                Arc::make_mut(facts).habits = habits;
                self.resolve_layer(index);
            }
        }
    }
}
