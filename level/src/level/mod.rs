//! A map with everything that it refers to resolved: tilesets, templates, images, and the role of
//! every cell and object.
//!
//! ```
//! use std::sync::Arc;
//! use jumpline_level::files::Memory;
//! use jumpline_level::level::{Level, Role};
//!
//! let tmx = r#"<map orientation="orthogonal" width="20" height="10" tilewidth="32" tileheight="32">
//!   <objectgroup name="Collision"><object id="1" y="288" width="640" height="32"/></objectgroup>
//! </map>"#;
//! let level = Level::load(Arc::new(Memory::from_iter([("a.tmx", tmx)])), "a.tmx".as_ref(), None)?;
//! let floor = level.object_by_id(1).expect("the map has it");
//! assert_eq!(floor.role, Role::Solid);
//! assert_eq!(floor.reason.to_string(), r#"its layer is named "Collision" (built-in rule)"#);
//! # Ok::<(), jumpline_level::Error>(())
//! ```

mod build;
mod census;
mod changes;
mod clue;
mod colliders;
mod context;
mod face;
mod font_file;
mod geometry;
mod guess;
mod habits;
mod image;
mod layer;
mod library;
mod mark;
mod mistakes;
mod object;
mod places;
mod problems;
mod reading;
mod roles;
mod room;
mod sprite;
mod store;
mod summary;
mod survey;
mod tileset;
mod travel;
mod wiring;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use self::image::{Image, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE};
pub use crate::vocabulary::{Mode, Role};
pub use changes::Changes;
pub use clue::Clue;
pub use colliders::Collider;
pub use face::Face;
pub use font_file::{FontFile, MAX_FONT_BYTES};
pub use geometry::{Bounds, Outline, Point};
pub use guess::{Guess, Guessed};
pub use layer::ResolvedLayer;
pub use object::ResolvedObject;
pub use reading::{Certainty, Reading};
pub use roles::{Reason, Ruling};
pub use sprite::REPEATS;
pub use tileset::{
    Frame, Picture, Terrain, TerrainSet, Tile, TileShape, Tileset, TilesetSlot, Transformations,
};
pub use travel::Travel;
pub use wiring::{FlagUse, MAX_FLAGS, User};

pub(crate) use layer::VALUES;
pub(crate) use places::Places;
pub(crate) use roles::words;
pub(crate) use room::Shelf;
pub(crate) use summary::Arrivals;
pub(crate) use wiring::flag_problems;

use crate::class_defaults::ClassDefaults;
use crate::document::{DrawOrder, Gid, LayerKey, LayerKind, Map, ObjectKey, Properties};
use crate::edit::Documents;
use crate::files::Files;
use crate::game_file::{FlagTable, GameFile};
use crate::kinds::{Kind, Kinds};
use crate::{Error, Problem};
use library::Library;
use roles::LayerFacts;

/// A map, ready to draw and to play. It never changes: an edit derives a new level, which shares
/// all that the edit did not touch. Clones share everything.
#[derive(Clone)]
pub struct Level(Arc<Inner>);

struct Inner {
    map: Map,
    game: Option<GameFile>,
    context: Arc<context::Context>,
    library: Library,
    layers: layer::Layers,
    objects: store::Store,
    links: Arc<build::Links>,
    face: Face,
    player_tileset: Option<Tileset>,
    sprites: sprite::Sprites,
    /// `None` unless it is a room of a world.
    arrivals: Option<Arrivals>,
    summary: summary::Summary,
    bounds: OnceLock<Bounds>,
    spawn: OnceLock<Option<(Reason, Point)>>,
    guesses: OnceLock<Vec<Guess>>,
    problems: OnceLock<Vec<Problem>>,
}

impl Level {
    /// Reads the map at `path` with the game file at `game`, or else with the one that it
    /// [belongs to](GameFile::find).
    ///
    /// A tileset, template or image that is missing is one of the level's [problems](Self::problems).
    /// A tileset or template that is there but malformed is an error, like a malformed map.
    pub fn load(files: Arc<dyn Files>, path: &Path, game: Option<&Path>) -> Result<Self, Error> {
        if crate::world_file::is_world(path) {
            return Err(Error::new(path, "this is a world, and one map is needed"));
        }
        let (path, game) = GameFile::for_level(&*files, path, game)?;
        let map = Map::load(&*files, &path)?;
        let level = Self::new(files, &path, map, game)?;
        level.0.library.refusal().cloned().map_or(Ok(level), Err)
    }

    /// The level of a map that is already read, and is or will be saved at `path`.
    ///
    /// Fails if the map is not orthogonal.
    pub fn new(
        files: Arc<dyn Files>,
        path: &Path,
        map: Map,
        game: Option<GameFile>,
    ) -> Result<Self, Error> {
        let map = checked(map, path)?;
        Ok(build::level(
            map,
            game,
            Library::for_level(files, path),
            None,
            None,
        ))
    }

    /// The level with its map, game file and tilesets as `documents` has them, where it does.
    #[must_use]
    pub fn updated(&self, documents: &Documents) -> Self {
        let mut library = self.0.library.clone();
        library.follow(documents);
        let map = documents.map(self.path()).unwrap_or(self.map());
        let game = self
            .game()
            .map(|game| documents.game(game.path()).unwrap_or(game));
        self.derived(map, game, library)
    }

    /// The level with another version of its map.
    #[must_use]
    pub fn with_map(&self, map: Map) -> Self {
        self.derived(&map, self.game(), self.0.library.clone())
    }

    /// The level as part of another game, or of none.
    #[must_use]
    pub fn with_game(&self, game: Option<GameFile>) -> Self {
        self.derived(self.map(), game.as_ref(), self.0.library.clone())
    }

    /// The level with the `changed` images, templates and tilesets read again. One that cannot be
    /// read, as when it is half written, stays as it was and adds a problem.
    #[must_use]
    pub fn reloaded(&self, changed: &[PathBuf]) -> Self {
        let mut library = self.0.library.clone();
        library.reload(changed);
        self.derived(self.map(), self.game(), library)
    }

    fn derived(&self, map: &Map, game: Option<&GameFile>, library: Library) -> Self {
        if self.is_made_of(map, game, &library) {
            return self.clone();
        }
        let arrivals = self.0.arrivals.clone();
        build::level(map.clone(), game.cloned(), library, arrivals, Some(&self.0))
    }

    fn is_made_of(&self, map: &Map, game: Option<&GameFile>, library: &Library) -> bool {
        GameFile::are_same(game, self.game())
            && map.is_same(self.map())
            && library.generation == self.0.library.generation
    }

    /// Whether both are clones of one value.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Where the map is.
    pub fn path(&self) -> &Path {
        self.map().path()
    }

    /// The map as its file has it.
    pub fn map(&self) -> &Map {
        &self.0.map
    }

    /// The map's properties, over the defaults of its class.
    pub fn properties(&self) -> Properties {
        context::map_properties(self.map(), self.class_defaults())
    }

    /// The defaults that its Tiled project gives to classes.
    pub fn class_defaults(&self) -> &ClassDefaults {
        &self.0.library.class_defaults
    }

    /// The game that it belongs to.
    pub fn game(&self) -> Option<&GameFile> {
        self.0.game.as_ref()
    }

    /// Its game's font, colours, icons and words.
    pub fn face(&self) -> &Face {
        &self.0.face
    }

    /// Where its files come from.
    pub fn files(&self) -> &Arc<dyn Files> {
        &self.0.library.files
    }

    /// What kind of game it is.
    pub fn mode(&self) -> Mode {
        self.0.context.role_rules.mode
    }

    /// The kinds that its things can be of.
    pub fn kinds(&self) -> &Kinds {
        &self.0.context.role_rules.kinds
    }

    /// The flags that its game says something of.
    pub fn flag_tables(&self) -> &[FlagTable] {
        self.game().map_or(&[], GameFile::flags)
    }

    /// The size of a cell in pixels.
    pub fn tile_size(&self) -> [f64; 2] {
        self.0.context.tile_size
    }

    /// Every layer, back to front, with each group before its children.
    pub fn layers(&self) -> &[ResolvedLayer] {
        &self.0.layers.list
    }

    /// One layer.
    pub fn layer(&self, key: LayerKey) -> Option<&ResolvedLayer> {
        self.0.layers.get(key)
    }

    /// The role of a tile or a shape on this layer that says nothing about itself.
    pub fn layer_role(&self, layer: LayerKey) -> Ruling {
        self.cell_role(layer, Gid::EMPTY)
    }

    /// The role that a cell with `gid` has on this layer.
    pub fn cell_role(&self, layer: LayerKey, gid: Gid) -> Ruling {
        let nowhere = LayerFacts::default();
        let facts = self.layer(layer).map_or(&nowhere, |layer| &layer.facts);
        self.0.context.cell_ruling(facts, self.tile(gid).as_ref())
    }

    /// The [role](Self::cell_role) of cells that this layer has, which is known already and so is quick.
    pub fn painted_role(&self, layer: LayerKey, gid: Gid) -> Option<Role> {
        Some(self.layer(layer)?.census.get(gid)?.role)
    }

    /// The kind and the parts of the cells with `gid`, which this layer must use somewhere.
    pub fn cell_parts(
        &self,
        layer: LayerKey,
        gid: Gid,
    ) -> Option<(Option<&Arc<Kind>>, &Properties)> {
        let used = self.layer(layer)?.census.get(gid)?;
        Some((used.kind.as_ref(), &used.parts))
    }

    /// The map's tilesets, in its order.
    pub fn tilesets(&self) -> &[TilesetSlot] {
        &self.0.context.slots
    }

    /// The tileset that the game file names for the player's animations.
    pub fn player_tileset(&self) -> Option<&Tileset> {
        self.0.player_tileset.as_ref()
    }

    /// The tile that `gid` means, whatever its flags.
    pub fn tile(&self, gid: Gid) -> Option<Tile> {
        self.0.context.tile(gid)
    }

    /// Where the picture of `tile` goes in a cell, before its layer's offset.
    pub fn cell_box(&self, tile: &Tile, gid: Gid, x: i32, y: i32) -> Bounds {
        self.0
            .context
            .picture_box(tile, gid, self.0.context.cell(x, y))
    }

    /// How far any tile's picture or shapes can reach out of its cell.
    pub fn tile_overhang(&self) -> f64 {
        self.0.context.overhang()
    }

    /// One object.
    pub fn object(&self, key: ObjectKey) -> Option<&ResolvedObject> {
        self.0.objects.get(key)
    }

    /// The properties of an object's template, if it has one.
    pub fn template_properties(&self, key: ObjectKey) -> Option<Properties> {
        let reference = self.map().object(key)?.template.as_ref()?;
        let template = self.0.library.clone().template(self.path(), reference);
        Some(template.value.as_ref()?.object().properties.clone())
    }

    /// The first object that has this id in the file.
    pub fn object_by_id(&self, id: u32) -> Option<&ResolvedObject> {
        self.object(self.map().object_by_id(id)?.key)
    }

    /// Every object, by key.
    pub fn objects(&self) -> impl Iterator<Item = &ResolvedObject> {
        self.0.objects.iter()
    }

    /// The objects with a role, by key, without visiting most others.
    pub fn objects_with(&self, role: Role) -> impl Iterator<Item = &ResolvedObject> {
        self.0.objects.with_role(role)
    }

    /// The objects whose bounds touch `area`, hidden or not, back to front. Parallax is ignored.
    pub fn objects_in(&self, area: Bounds) -> Vec<&ResolvedObject> {
        self.in_draw_order(self.0.objects.touching(area))
    }

    /// As [`objects_in`](Self::objects_in), for one layer.
    pub fn layer_objects_in(&self, layer: LayerKey, area: Bounds) -> Vec<&ResolvedObject> {
        self.in_draw_order(
            self.0
                .objects
                .touching(area)
                .filter(|object| object.layer == layer),
        )
    }

    fn in_draw_order<'a>(
        &self,
        objects: impl Iterator<Item = &'a ResolvedObject>,
    ) -> Vec<&'a ResolvedObject> {
        let depth = |object: &ResolvedObject| {
            let index = self.0.layers.index(object.layer);
            let top_down = index.is_some_and(|index| {
                let kind = &self.layers()[index].source().kind;
                matches!(kind, LayerKind::Objects(own) if own.draw_order == DrawOrder::TopDown)
            });
            (
                index,
                if top_down { object.position[1] } else { 0.0 },
                object.rank,
            )
        };
        let mut objects: Vec<_> = objects.map(|object| (depth(object), object)).collect();
        objects.sort_unstable_by(|(a, _), (b, _)| {
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
        });
        objects.into_iter().map(|(_, object)| object).collect()
    }
}

/// `map` as it must read at `path`, unless it cannot be a level.
fn checked(map: Map, path: &Path) -> Result<Map, Error> {
    let header = map.header();
    if !header.is_orthogonal() {
        let cause = format!(
            "this map is {}, and only orthogonal maps can be played or edited",
            header.orientation
        );
        return Err(Error::new(path, cause));
    }
    mark::check(&map).map_err(|cause| Error::new(path, cause))?;
    let is_there = crate::files::normalize(map.path()) == crate::files::normalize(path);
    if is_there {
        Ok(map)
    } else {
        map.moved_to(path)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level({:?})", self.path())
    }
}
