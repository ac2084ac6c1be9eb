//! Works out which solids can become terrain, and on which layer, and checks the outcome.

use std::collections::BTreeMap;

use jumpline_level::document::{Gid, LayerKey, LayerKind, ObjectKey};
use jumpline_level::edit::{Change, Documents, Edit, LayerFields, MapEdit, NewLayer, ObjectFields};
use jumpline_level::level::{Level, ResolvedObject, Role};
use jumpline_level::vocabulary::{ONE_WAY, ROLE, TO};
use rustc_hash::FxHashSet;

use super::layout::{Layout, Obstacle};
use crate::features::tiles::TileLayer;
use crate::features::tiles::terrain::{Neighbour, Surface, TerrainId};

const ART_LAYER: &str = "Terrain Art";

pub struct Request {
    pub level: Level,
    /// The level, or every room of its world.
    pub rooms: Vec<Level>,
    pub neighbours: Vec<Neighbour>,
    pub documents: Documents,
    /// The edit that gives the map the terrain's tileset, if it lacks it.
    pub joining: Option<MapEdit>,
    /// The layer that the tile tools would paint on.
    pub layer: Option<LayerKey>,
    pub selected: Vec<ObjectKey>,
    pub terrain: TerrainId,
}

pub struct Plan {
    pub edits: Vec<Edit>,
    /// About how many cells' worth of work the edits are.
    pub cost: u64,
    pub converted: usize,
    /// The solids that stay as they are.
    pub left: Vec<(ObjectKey, Obstacle)>,
    is_art: bool,
}

/// Where the tiles go.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Existing(LayerKey),
    NewSolidLayer,
    /// A layer that does not collide, for a terrain that cannot stand in for the solids.
    Art,
}

/// A level with some edits tried on it.
struct Trial {
    documents: Documents,
    level: Level,
    edits: Vec<Edit>,
}

impl Trial {
    /// Gives the layers that the edits have added.
    fn apply(&mut self, changes: impl IntoIterator<Item = MapEdit>) -> Option<Vec<LayerKey>> {
        let edits = changes
            .into_iter()
            .map(|change| Edit::new(self.level.path(), change));
        let edits = Vec::from_iter(edits);
        let created = self.documents.apply(&edits).ok()?;
        self.level = self.level.updated(&self.documents);
        self.edits.extend(edits);
        Some(created.layers)
    }

    /// Adds a tile layer just behind the objects.
    fn add_layer(&mut self, name: &str, role: Role) -> Option<LayerKey> {
        let map = self.level.map();
        let behind =
            (map.layers().iter()).take_while(|it| !matches!(it.kind, LayerKind::Objects(_)));
        let add = MapEdit::AddLayer {
            kind: NewLayer::Tiles,
            parent: None,
            index: Some(behind.count()),
            fields: LayerFields {
                name: Some(map.unused_layer_name(name)),
                // Unlike a `role`, a class leaves a spike that is painted there later a hazard.
                class: (role == Role::Solid).then(|| role.name().into()),
                ..LayerFields::default()
            },
        };
        let key = *self.apply([add])?.first()?;
        if role != Role::Solid {
            self.apply([MapEdit::property(key, &ROLE, Some(role.name()))])?;
        }
        Some(key)
    }

    fn layer_for(&mut self, home: Home) -> Option<LayerKey> {
        let level = &self.level;
        let is_open = |key: &LayerKey| {
            let layer = level.layer(*key);
            layer.is_some_and(|it| it.visible && !it.locked && it.parallax == [1.0; 2])
        };
        match home {
            Home::Existing(key) => Some(key).filter(is_open),
            Home::NewSolidLayer => self.add_layer("Ground", Role::Solid),
            Home::Art => {
                let named = level
                    .layers()
                    .iter()
                    .find(|it| it.source().name == ART_LAYER && it.tiles().is_some());
                let known = named.map(|it| it.key).filter(is_open);
                known.or_else(|| self.add_layer(ART_LAYER, Role::None))
            }
        }
    }
}

impl Request {
    pub fn plan(&self) -> Result<Plan, &'static str> {
        let selected = self
            .selected
            .iter()
            .filter_map(|key| self.level.object(*key));
        let solids =
            Vec::from_iter(selected.filter(|it| matches!(it.role, Role::Solid | Role::OneWay)));
        if solids.is_empty() {
            return Err("Nothing that is selected is a solid");
        }
        let is_solid = |key: &LayerKey| self.level.layer_role(*key).role == Role::Solid;
        let tile_layers = self.level.layers().iter().filter(|it| it.tiles().is_some());
        let others = tile_layers
            .map(|it| it.key)
            .filter(|key| Some(*key) != self.layer);
        let existing = self
            .layer
            .into_iter()
            .chain(others)
            .filter(is_solid)
            .map(Home::Existing);
        let mut homes = existing.chain([Home::NewSolidLayer, Home::Art]);
        let plan = homes.find_map(|home| self.attempt(home, &solids));
        plan.ok_or("Nothing was changed, since painting these solids would change what else collides. Give the level's layers roles, and try again.")
    }

    /// The plan for one layer, unless the level would not play the same with it.
    fn attempt(&self, home: Home, solids: &[&ResolvedObject]) -> Option<Plan> {
        let mut trial = Trial {
            documents: self.documents.clone(),
            level: self.level.clone(),
            edits: Vec::new(),
        };
        trial.documents.insert_unsaved(self.level.map().clone());
        trial.apply(self.joining.clone())?;
        let (key, is_art) = (trial.layer_for(home)?, home == Home::Art);
        let level = trial.level.clone();
        let layer = TileLayer::of(level.layer(key)?, &level, None)?;
        let surface = Surface::new(&level, layer, &self.neighbours, self.terrain.set);
        let mut layout = Layout::new(&surface, self.terrain, is_art)?;

        let wanted = self.wanted_elsewhere(solids);
        let (plain, busy) = solids
            .iter()
            .partition::<Vec<_>, _>(|it| is_plain(it) && !wanted.contains(&it.key));
        let (converted, mut left) = layout.add_all(plain);
        left.extend(
            busy.iter()
                .map(|it: &&ResolvedObject| (it.key, Obstacle::DoesMore)),
        );

        let mut edits = surface.edits(|draft| layout.paint(draft));
        let Change::Map(painting @ MapEdit::SetTiles { cells, .. }) = &edits.pop()?.change else {
            return None;
        };
        let gids = FxHashSet::from_iter(cells.iter().map(|(_, gid)| *gid));
        let retire = |&key: &ObjectKey| match is_art {
            true => hiding(key),
            false => MapEdit::RemoveObject { object: key.into() },
        };
        trial.apply(
            [painting.clone()]
                .into_iter()
                .chain(converted.iter().map(retire)),
        )?;
        let plays_its_part = |gid: &Gid| layout.plays_its_part(*gid, &trial.level);
        let is_sound = gids.iter().all(plays_its_part) && has_same_roles(&self.level, &trial.level);
        is_sound.then(|| Plan {
            edits: trial.edits.into_iter().chain(edits).collect(),
            // Removing an object costs about as much as painting this many cells.
            cost: (cells.len() + 256 * converted.len()) as u64,
            converted: converted.len(),
            left,
            is_art,
        })
    }

    /// The solids that a property of something else refers to.
    fn wanted_elsewhere(&self, solids: &[&ResolvedObject]) -> FxHashSet<ObjectKey> {
        let properties = self.level.objects().flat_map(|it| &it.properties);
        let ids = FxHashSet::from_iter(properties.filter_map(|it| it.value.as_object()));
        let targets =
            (self.rooms.iter().flat_map(Level::objects)).filter_map(|it| TO.text(&it.parts));
        let names = FxHashSet::from_iter(
            targets.filter_map(|to| Some(to.rsplit('#').next()?.trim().to_lowercase())),
        );
        let is_wanted = |it: &&&ResolvedObject| {
            it.id != 0 && ids.contains(&it.id) || names.contains(&it.name.trim().to_lowercase())
        };
        solids.iter().filter(is_wanted).map(|it| it.key).collect()
    }
}

/// Whether a solid is a shape and nothing more, so that nothing is lost with it.
fn is_plain(solid: &ResolvedObject) -> bool {
    let mut names = solid.properties.iter().map(|it| &it.name);
    names.all(|name| {
        [ROLE.name, ONE_WAY.name]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(name))
    }) && solid.parts.is_empty()
        && solid.kind.is_none()
        && solid.tile.is_none()
        && solid.visible
}

fn hiding(key: ObjectKey) -> MapEdit {
    let fields = ObjectFields {
        visible: Some(false),
        ..ObjectFields::default()
    };
    MapEdit::SetObject {
        object: key.into(),
        fields,
    }
}

/// Roles that are guessed depend on what else the map has, so adding tiles can change them.
fn has_same_roles(old: &Level, new: &Level) -> bool {
    let mut used = old.layers().iter().filter(|it| {
        it.tiles()
            .is_some_and(|grid| grid.chunks().next().is_some())
    });
    used.all(|it| old.layer_role(it.key).role == new.layer_role(it.key).role)
        && (new.objects()).all(|it| old.object(it.key).is_some_and(|was| was.role == it.role))
}

impl Plan {
    pub fn summary(&self) -> String {
        let solids = |count: usize| match count {
            1 => "1 solid".to_owned(),
            _ => format!("{count} solids"),
        };
        let done = match self.converted {
            0 => None,
            count if self.is_art => Some(format!(
                "Painted over {} on the layer \"{ART_LAYER}\". This terrain does not collide as whole tiles, so the solids are hidden and still collide.",
                solids(count)
            )),
            count => Some(format!("Turned {} into terrain.", solids(count))),
        };
        let mut counts = BTreeMap::<Obstacle, usize>::new();
        self.left
            .iter()
            .for_each(|(_, why)| *counts.entry(*why).or_default() += 1);
        let causes = Vec::from_iter(
            counts
                .iter()
                .map(|(why, count)| format!("{count} {}", why.phrase())),
        );
        let left = (!causes.is_empty()).then(|| {
            format!(
                "Left {} selected: {}.",
                solids(self.left.len()),
                causes.join("; ")
            )
        });
        Vec::from_iter(done.into_iter().chain(left)).join(" ")
    }
}
