//! Makes a game of an LDtk project: a world for each of its worlds, and a room for each level.

mod fields;
mod layout;
mod pictures;
mod project;
mod room;
mod stacking;
mod tilesets;
mod tmx;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::draft::{Draft, LEVELS, safe_name};
use crate::Error;
use crate::document::limits::{MAX_CELLS, MAX_SIDE, exceeded};
use crate::document::xml::Fault;
use crate::document::{Map, reference};
use crate::files::stem_of;
use crate::game_file::{GameEdit, GameFile};
use crate::level::Role;
use crate::level::words::{self, Meaning, Of};
use crate::world::WorldFile;
use fields::{Address, Addresses};
use pictures::Pictures;
use project::{
    EntityDefinition, Layer, LayerDefinition, LayerKind, Level, Project, TilesetDefinition, World,
};
use room::Room;
use stacking::Grid;
use tilesets::{Atlas, Palette};

/// The tile size of a project that has no layers to go by.
const USUAL_TILE_SIZE: u16 = 16;

pub(super) fn import(
    path: &Path,
    draft: &mut Draft,
    tuning_keys: &[&str],
) -> Result<GameFile, Error> {
    let project = Project::load(&*draft.source, path)?;
    let game = GameFile::new(draft.game_path(), &stem_of(path));
    let mut game = game.apply(&GameEdit::SetMark { on: true })?;
    let places = Vec::from_iter(project.worlds.iter().map(|world| {
        // Levels of different worlds may have one name.
        let folder = match project.worlds.len() {
            1 => LEVELS.to_owned(),
            _ => format!("{LEVELS}/{}", safe_name(&world.identifier)),
        };
        let rooms = world
            .levels
            .iter()
            .map(|it| draft.reserve(&folder, &it.identifier, "tmx"));
        (
            Vec::from_iter(rooms),
            draft.reserve(&folder, &world.identifier, "world"),
        )
    }));
    let rooms = project
        .levels()
        .zip(places.iter().flat_map(|(rooms, _)| rooms));
    let mut importer = Importer::new(
        &project,
        path,
        addresses(&Vec::from_iter(rooms)),
        tuning_keys,
        draft,
    );
    for (world, (rooms, place)) in project.worlds.iter().zip(&places) {
        importer.world(world, rooms, place)?;
        let path = reference(game.path(), place);
        game = game.apply(&GameEdit::AddLevel { path, index: None })?;
    }
    importer.finish()?;
    Ok(game)
}

/// Why a level cannot be imported.
enum Refusal {
    /// Something in the level itself, which the error must name.
    OfLevel(String),
    OfFile(Error),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::OfLevel(fault.cause)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::OfFile(error)
    }
}

/// What all the rooms of a project share.
struct Importer<'p> {
    project: &'p Project,
    path: &'p Path,
    draft: &'p mut Draft,
    tuning_keys: &'p [&'p str],
    layers: BTreeMap<i64, &'p LayerDefinition>,
    entities: BTreeMap<i64, &'p EntityDefinition>,
    tilesets: BTreeMap<i64, &'p TilesetDefinition>,
    addresses: Addresses<'p>,
    /// The int grids that the player stands on.
    ground: BTreeSet<i64>,
    /// That of the ground, since it sets how large the player is.
    tile_size: u32,
    images: BTreeMap<i64, PathBuf>,
    atlases: BTreeMap<i64, Rc<Atlas>>,
    palettes: BTreeMap<i64, Rc<Palette>>,
    pictures: Pictures,
    /// Who has pictures from LDtk's own icons, which are not in the project.
    with_icons: BTreeSet<&'p str>,
    cells_left: u64,
}

impl<'p> Importer<'p> {
    fn new(
        project: &'p Project,
        path: &'p Path,
        addresses: Addresses<'p>,
        tuning_keys: &'p [&'p str],
        draft: &'p mut Draft,
    ) -> Self {
        let (definitions, ground) = (&project.defs, ground(project));
        let layers = || project.levels().flat_map(Level::layers);
        let model = (layers().find(|layer| ground.contains(&layer.layer_def_uid)))
            .or_else(|| layers().max_by_key(|layer| layer.tiles().count()));
        let tile_size = model
            .map(|layer| layer.grid_size)
            .or(project.default_grid_size);
        Self {
            layers: definitions.layers.iter().map(|it| (it.uid, it)).collect(),
            entities: definitions.entities.iter().map(|it| (it.uid, it)).collect(),
            tilesets: definitions.tilesets.iter().map(|it| (it.uid, it)).collect(),
            tile_size: tile_size.unwrap_or(USUAL_TILE_SIZE).max(1).into(),
            images: BTreeMap::new(),
            atlases: BTreeMap::new(),
            palettes: BTreeMap::new(),
            pictures: Pictures::default(),
            with_icons: BTreeSet::new(),
            cells_left: MAX_CELLS,
            project,
            path,
            draft,
            tuning_keys,
            addresses,
            ground,
        }
    }

    fn world(&mut self, world: &'p World, rooms: &[PathBuf], place: &Path) -> Result<(), Error> {
        let mut sizes = Vec::new();
        for (level, room) in world.levels.iter().zip(rooms) {
            self.room(level, room).map_err(|refusal| match refusal {
                Refusal::OfLevel(cause) => Error::new(
                    self.path,
                    format!("in the level {:.80}, {cause}", level.identifier),
                ),
                Refusal::OfFile(error) => error,
            })?;
            let Grid { size, tile_size } = self.grid_of(level);
            let size = size.map(|cells| i64::from(cells) * tile_size);
            if size != [level.px_wid, level.px_hei].map(i64::from) {
                let sentence = "Levels that end within a tile have grown to a whole one, and their neighbours have moved along.";
                self.draft.note_change(sentence);
            }
            sizes.push(size);
        }
        let positions = layout::positions(world, &sizes, self.tile_size.into(), self.draft);
        let names = Vec::from_iter(rooms.iter().map(|room| reference(place, room)));
        let in_pixels = |pair: [i64; 2]| pair.map(|along| along as f64);
        let rooms = names.iter().zip(positions).zip(sizes);
        let rooms =
            rooms.map(|((name, position), size)| (&**name, in_pixels(position), in_pixels(size)));
        let file =
            WorldFile::of_rooms(place, rooms).map_err(|it| Error::new(self.path, it.cause()))?;
        self.draft.add(place, file.to_bytes());
        Ok(())
    }

    fn room(&mut self, level: &'p Level, path: &Path) -> Result<(), Refusal> {
        if self.grid_of(level).size.iter().any(|side| *side > MAX_SIDE) {
            return Err(Refusal::OfLevel(exceeded(
                "the number of cells along a side",
                MAX_SIDE,
            )));
        }
        let text = Room::write(self, level, path)?;
        // The limits of TMX hold for what is imported too.
        Map::parse(text.as_bytes(), path).map_err(|it| Refusal::OfLevel(it.cause().into()))?;
        self.draft.add(path, text);
        Ok(())
    }

    fn grid_of(&self, level: &Level) -> Grid {
        Grid {
            size: [level.px_wid, level.px_hei].map(|side| side.div_ceil(self.tile_size).max(1)),
            tile_size: self.tile_size.into(),
        }
    }

    fn layer_definition(&self, layer: &Layer) -> Result<&'p LayerDefinition, Refusal> {
        let lacking = || format!("the layer {:.80} has no definition", layer.identifier);
        (self.layers.get(&layer.layer_def_uid).copied()).ok_or_else(|| Refusal::OfLevel(lacking()))
    }

    /// A tileset that `user` has pictures from, and its image, if it has one.
    fn tileset(
        &mut self,
        uid: Option<i64>,
        user: &'p str,
    ) -> Option<(&'p TilesetDefinition, PathBuf)> {
        let Some(definition) = uid.and_then(|uid| self.tilesets.get(&uid).copied()) else {
            (self.draft).leave_out(format!(
                "The pictures of {user}, whose tileset is not in the project."
            ));
            return None;
        };
        let Some(written) = &definition.rel_path else {
            self.with_icons.insert(user);
            return None;
        };
        let image = self.images.entry(definition.uid);
        let image = image.or_insert_with(|| self.draft.find(self.path, written));
        Some((definition, image.clone()))
    }

    fn atlas(&mut self, uid: Option<i64>, user: &'p str) -> Result<Option<Rc<Atlas>>, Error> {
        let Some((definition, image)) = self.tileset(uid, user) else {
            return Ok(None);
        };
        if !self.atlases.contains_key(&definition.uid) {
            let atlas = Atlas::add(definition, &image, self.draft)?;
            self.atlases.insert(definition.uid, Rc::new(atlas));
        }
        Ok(self.atlases.get(&definition.uid).cloned())
    }

    fn palette(&mut self, layer: &Layer) -> Result<Rc<Palette>, Refusal> {
        let definition = self.layer_definition(layer)?;
        if let Some(known) = self.palettes.get(&definition.uid) {
            return Ok(known.clone());
        }
        let all = self.project.levels().flat_map(Level::layers);
        let cells = all
            .filter(|it| it.layer_def_uid == definition.uid)
            .flat_map(Layer::values);
        let (used, side) = (cells.map(|(_, value)| value), layer.grid_size.max(1).into());
        let palette = Rc::new(Palette::add(definition, used, side, self.draft)?);
        Ok(self
            .palettes
            .entry(definition.uid)
            .or_insert(palette)
            .clone())
    }

    fn finish(self) -> Result<(), Error> {
        let layers = || self.project.defs.layers.iter();
        let with_rules = layers().filter(|it| !it.auto_rule_groups.is_empty());
        let is_scaled = |it: &&LayerDefinition| it.parallax_scaling && it.parallax_factor_x != 0.0;
        let lists = [
            (
                with_rules.map(|it| &*it.identifier).collect(),
                "The auto-layer rules of",
                "Their tiles are kept, but no longer follow the grid.",
            ),
            (
                layers()
                    .filter(is_scaled)
                    .map(|it| &*it.identifier)
                    .collect(),
                "The parallax scaling of",
                "They scroll at their own speed, at full size.",
            ),
            (
                Vec::from_iter(self.with_icons),
                "The pictures of",
                "They are LDtk's own icons, which a project does not hold.",
            ),
        ];
        for (names, what, why) in lists.into_iter().filter(|(names, ..)| !names.is_empty()) {
            self.draft
                .leave_out(format!("{what} {}. {why}", names.join(", ")));
        }
        self.pictures.finish(self.draft)
    }
}

/// The int grids that are named as ground, or else those with such a value, or else the first whose
/// name says nothing.
fn ground(project: &Project) -> BTreeSet<i64> {
    let instances = project.levels().flat_map(Level::layers);
    let uids = instances
        .filter(|it| it.kind == LayerKind::IntGrid)
        .map(|it| it.layer_def_uid);
    let uids = BTreeSet::from_iter(uids);
    let grids = || {
        project
            .defs
            .layers
            .iter()
            .filter(|it| uids.contains(&it.uid))
    };
    let meaning = |name: &str| words::meaning(name, Of::TileLayers);
    let is_ground = |name: &str| {
        matches!(
            meaning(name),
            Some(Meaning::Ground | Meaning::Is(Role::Solid))
        )
    };
    let unnamed =
        || grids().filter(|it| matches!(meaning(&it.identifier), None | Some(Meaning::Foreground)));
    let has_ground = |grid: &&LayerDefinition| {
        let values = grid.int_grid_values.iter();
        values
            .filter_map(|value| value.identifier.as_deref())
            .any(is_ground)
    };
    let choices = [
        Vec::from_iter(grids().filter(|it| is_ground(&it.identifier))),
        Vec::from_iter(unnamed().filter(has_ground)),
        Vec::from_iter(unnamed().take(1)),
    ];
    let chosen = choices.into_iter().find(|grids| !grids.is_empty());
    chosen.into_iter().flatten().map(|grid| grid.uid).collect()
}

fn addresses<'p>(rooms: &[(&'p Level, &PathBuf)]) -> Addresses<'p> {
    let mut addresses = Addresses::new();
    for (level, room) in rooms {
        addresses.extend((1..).zip(level.entities()).filter_map(|(id, entity)| {
            let address = Address {
                room: (*room).clone(),
                id,
                class: &entity.identifier,
                is_named: false,
            };
            Some((entity.iid.as_deref()?, address))
        }));
    }
    for (level, room) in rooms {
        let of_entities = level.entities().flat_map(|entity| &entity.field_instances);
        for iid in of_entities
            .chain(&level.field_instances)
            .flat_map(|field| field.targets())
        {
            if let Some(target) = addresses.get_mut(iid) {
                target.is_named |= target.room != **room;
            }
        }
    }
    addresses
}
