//! Questions about a level as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Bounds, Image, Level, Point, Reason, ResolvedLayer, Role, Tileset};
use crate::document::{Gid, Properties, Template, Value};

impl Level {
    /// The map's extent in pixels. An infinite map's is the box around its cells and objects.
    pub fn bounds(&self) -> Bounds {
        *self.0.bounds.get_or_init(|| {
            let (header, [width, height]) = (self.map().header(), self.tile_size());
            let cells = |x: i32, y: i32, columns: u32, rows: u32| {
                let [left, top] = self.0.context.cell(x, y).min;
                Bounds::new(
                    left,
                    top,
                    f64::from(columns) * width,
                    f64::from(rows) * height,
                )
            };
            let declared = cells(0, 0, header.width, header.height);
            if !header.infinite {
                return declared;
            }
            let layers = self.layers().iter().filter_map(|layer| {
                let used = layer.tiles()?.bounds()?;
                Some(cells(used.x, used.y, used.width, used.height).translated(layer.offset))
            });
            let contents = layers.chain(self.0.objects.bounds()).reduce(Bounds::union);
            contents
                .filter(|all| all.width() > 0.0 && all.height() > 0.0)
                .unwrap_or(declared)
        })
    }

    /// Where the player's feet start. Of several spawns, the one with the firmest reason, then the first.
    pub fn spawn(&self) -> Option<Point> {
        self.chosen_spawn().map(|(_, feet)| *feet)
    }

    pub(super) fn chosen_spawn(&self) -> Option<&(Reason, Point)> {
        let choose = || {
            let objects = self.objects_with(Role::Spawn);
            let objects = objects.map(|spawn| (spawn.reason.clone(), spawn.feet()));
            let cells = self.layers().iter().filter_map(|it| self.spawn_cell(it));
            objects.chain(cells).min_by_key(|(reason, _)| reason.basis)
        };
        self.0.spawn.get_or_init(choose).as_ref()
    }

    /// Whether it has a spawn that is more than a weak guess.
    pub(crate) fn has_plain_spawn(&self) -> bool {
        self.chosen_spawn()
            .is_some_and(|(reason, _)| !reason.is_weak)
    }

    fn spawn_cell(&self, layer: &ResolvedLayer) -> Option<(Reason, Point)> {
        let spawns = layer
            .census
            .uses()
            .filter(|(_, used)| used.role == Role::Spawn);
        let (_, number) = spawns.map(|(number, used)| (used.basis, number)).min()?;
        let cell = self.first_cell(layer, number)?;
        let reason = self.cell_role(layer.key, Gid(number)).reason;
        Some((reason, [cell.center()[0], cell.max[1]]))
    }

    pub(super) fn first_cell(&self, layer: &ResolvedLayer, number: u32) -> Option<Bounds> {
        let ([x, y], _) = layer
            .tiles()?
            .cells()
            .find(|(_, gid)| gid.number() == number)?;
        Some(self.0.context.cell(x, y).translated(layer.offset))
    }

    /// How many cells and objects have each role, leaving out `none` and roles that nothing has.
    pub fn counts(&self) -> BTreeMap<Role, u64> {
        let count = |role: Role| {
            let layers = self.layers().iter();
            let cells: u64 = layers
                .map(|layer| layer.census.cells(|used| used.role == role))
                .sum();
            (role, cells + self.0.objects.count_of(role))
        };
        let roles = Role::ALL.iter().copied().filter(|role| *role != Role::None);
        roles.map(count).filter(|(_, count)| *count > 0).collect()
    }

    /// How many cells and objects are of each kind, by its name.
    pub fn kind_counts(&self) -> BTreeMap<String, u64> {
        let tiles = self.layers().iter().flat_map(|layer| layer.census.uses());
        let cells = tiles.map(|(_, used)| (&used.kind, used.cells));
        let mut counts = BTreeMap::new();
        for (kind, count) in cells.chain(self.objects().map(|object| (&object.kind, 1))) {
            if let Some(kind) = kind {
                *counts.entry(kind.name.clone()).or_default() += count;
            }
        }
        counts
    }

    /// Every file that the level uses, but for the map and the `game.toml`. A tileset, template or
    /// image is listed even if it is missing; a file property only if its file is there.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        let mut paths = BTreeSet::new();
        let (map, tilesets) = (self.map(), self.all_tilesets());
        self.add_files(map.path(), map.properties(), &mut paths);
        for layer in map.all_layers() {
            self.add_files(map.path(), &layer.properties, &mut paths);
        }
        for object in map.objects() {
            self.add_files(map.path(), &object.properties, &mut paths);
        }
        for (path, template) in self.0.library.templates() {
            paths.insert(path.clone());
            if let Some(template) = template {
                self.add_files(path, &template.object().properties, &mut paths);
            }
        }
        for tileset in &tilesets {
            paths.extend(tileset.path().map(Path::to_owned));
            let Some(home) = tileset.home() else { continue };
            self.add_files(home, tileset.properties(), &mut paths);
            for tile in tileset.described_tiles() {
                self.add_files(home, tile.properties(), &mut paths);
            }
        }
        let images = self.images(&tilesets).filter(|image| !image.is_embedded());
        paths.extend(images.map(|image| image.path().to_owned()));
        paths.extend(self.class_defaults().project().map(Path::to_owned));
        paths.into_iter().collect()
    }

    fn add_files(&self, home: &Path, properties: &Properties, paths: &mut BTreeSet<PathBuf>) {
        let mut pending: Vec<_> = properties.iter().collect();
        while let Some(property) = pending.pop() {
            match &property.value {
                Value::File(name) if !name.is_empty() => {
                    let path = self.0.library.resolve(home, name);
                    paths.extend(Some(path).filter(|path| self.files().exists(path)));
                }
                Value::Class(members) => pending.extend(members.iter()),
                Value::List(items) => pending.extend(items),
                _ => {}
            }
        }
    }

    /// The templates that it uses and that can be read.
    pub(crate) fn templates(&self) -> impl Iterator<Item = &Template> {
        (self.0.library.templates()).filter_map(|(_, template)| template)
    }

    /// The map's tilesets, its templates' and the sprites. Some may be there twice.
    pub(crate) fn all_tilesets(&self) -> Vec<Tileset> {
        let mut library = self.0.library.clone();
        let of_templates = self
            .0
            .library
            .templates()
            .filter_map(|(path, template)| Some(library.tileset(path, template?.tileset()?)));
        let own = self.tilesets().iter().map(|slot| slot.tileset.clone());
        own.chain(of_templates)
            .chain(self.sprites().cloned())
            .collect()
    }

    pub(super) fn images<'a>(&'a self, tilesets: &'a [Tileset]) -> impl Iterator<Item = &'a Image> {
        let of_layers = self
            .layers()
            .iter()
            .filter_map(|layer| layer.image.as_ref());
        tilesets.iter().flat_map(Tileset::images).chain(of_layers)
    }
}
