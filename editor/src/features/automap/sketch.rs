//! One small rule as the dialog has it, and its form as an ordinary rule map.

use std::collections::BTreeMap;
use std::path::Path;

use jumpline_level::Error;
use jumpline_level::automap::{DISABLED, IGNORED_FLIPS, OVERFLOW_BORDER, PROBABILITY, Special};
use jumpline_level::document::{CellRect, Gid, Map, Property, TilesetSource};
use jumpline_level::edit::{LayerRef, MapEdit, Owner};
use jumpline_level::files::AUTOMAP_TILES;

use super::palette::{Palette, Scratch};

pub(super) type Cell = [i32; 2];

/// The cells along each side of a pattern and of its result.
pub(super) const SIDE: u32 = 5;

/// What a pattern asks of a cell.
#[derive(Clone, PartialEq)]
pub(super) enum Demand {
    Filled,
    Empty,
    OneOf(Vec<Gid>),
    NoneOf(Vec<Gid>),
    /// As `NoneOf`, but an empty cell will not do.
    AnyBut(Vec<Gid>),
}

/// Its gids are those of a [`Palette`].
#[derive(Clone, Default, PartialEq)]
pub(super) struct Sketch {
    /// The names of the layers that it looks at and draws on.
    pub input: String,
    pub output: String,
    pub pattern: BTreeMap<Cell, Demand>,
    /// The tiles that each cell chooses between. An empty gid erases.
    pub result: BTreeMap<Cell, Vec<Gid>>,
    /// From 0 to 1.
    pub chance: f64,
    pub is_disabled: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Tile(Gid),
    Special(Special),
}

/// A rule map, less the way that it numbers its tiles.
#[derive(PartialEq)]
struct Drawing {
    properties: Vec<Property>,
    layers: Vec<DrawnLayer>,
}

#[derive(PartialEq)]
struct DrawnLayer {
    name: String,
    properties: Vec<Property>,
    marks: BTreeMap<Cell, Mark>,
}

impl Demand {
    pub fn tiles(&self) -> &[Gid] {
        match self {
            Self::OneOf(tiles) | Self::NoneOf(tiles) | Self::AnyBut(tiles) => tiles,
            Self::Filled | Self::Empty => &[],
        }
    }
}

/// In order of name, as Tiled saves them.
fn sorted(properties: impl IntoIterator<Item = Property>) -> Vec<Property> {
    let mut all = Vec::from_iter(properties);
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

impl Sketch {
    /// What it still lacks to be a rule.
    pub fn lack(&self) -> Option<&'static str> {
        let has_no_tiles =
            |it: &Demand| !matches!(it, Demand::Filled | Demand::Empty) && it.tiles().is_empty();
        if self.pattern.is_empty() {
            Some("Click a cell of the pattern, to say what the rule looks for.")
        } else if self.pattern.values().any(has_no_tiles) {
            Some("Choose the tiles that the pattern's marked cell asks about.")
        } else if self.result.is_empty() {
            Some("Click the tile that the rule puts down.")
        } else if self.output.trim().is_empty() {
            Some("Name the layer that the rule draws on.")
        } else {
            None
        }
    }

    /// The box around its pattern and its result.
    pub fn bounds(&self) -> CellRect {
        let cells = self.pattern.keys().chain(self.result.keys());
        let along = |axis: usize| cells.clone().map(move |cell| cell[axis]);
        CellRect::between(
            [0, 1].map(|axis| along(axis).min().unwrap_or(0)),
            [0, 1].map(|axis| along(axis).max().unwrap_or(0)),
        )
    }

    fn drawing(&self) -> Drawing {
        let mut wanted = vec![BTreeMap::from_iter(
            (self.bounds().cells()).map(|cell| (cell, Mark::Special(Special::Ignore))),
        )];
        let mut refused = Vec::new();
        for (&cell, demand) in &self.pattern {
            let tiles = Vec::from_iter(demand.tiles().iter().map(|gid| Mark::Tile(*gid)));
            let (layers, marks) = match demand {
                Demand::Filled => (&mut wanted, vec![Mark::Special(Special::NonEmpty)]),
                Demand::Empty => (&mut wanted, vec![Mark::Special(Special::Empty)]),
                Demand::OneOf(_) => (&mut wanted, tiles),
                Demand::NoneOf(_) => (&mut refused, tiles),
                Demand::AnyBut(_) => {
                    wanted[0].insert(cell, Mark::Special(Special::NonEmpty));
                    (&mut refused, tiles)
                }
            };
            layers.resize_with(layers.len().max(marks.len()), BTreeMap::new);
            (layers.iter_mut().zip(marks)).for_each(|(layer, mark)| _ = layer.insert(cell, mark));
        }
        let any_flip = sorted(
            IGNORED_FLIPS[..3]
                .iter()
                .map(|(name, _)| Property::new(*name, true)),
        );
        let inputs = [("input", wanted), ("inputnot", refused)]
            .into_iter()
            .flat_map(|(job, layers)| {
                let any_flip = &any_flip;
                layers.into_iter().map(move |marks| DrawnLayer {
                    name: format!("{job}_{}", self.input),
                    properties: any_flip.clone(),
                    marks,
                })
            });
        let choices = self.result.values().map(Vec::len).max().unwrap_or(0);
        let outputs = (0..choices).map(|choice| {
            let mark = |tiles: &[Gid]| match tiles[choice % tiles.len()] {
                Gid::EMPTY => Mark::Special(Special::Empty),
                gid => Mark::Tile(gid),
            };
            DrawnLayer {
                name: format!("output{}_{}", choice + 1, self.output),
                properties: Vec::new(),
                marks: self
                    .result
                    .iter()
                    .map(|(cell, tiles)| (*cell, mark(tiles)))
                    .collect(),
            }
        });
        // Ground at the edge of the map is taken to go on, so that it grows no rim there.
        let properties = [
            Some(Property::new(OVERFLOW_BORDER, true)),
            (self.chance < 1.0).then(|| Property::new(PROBABILITY, self.chance)),
            self.is_disabled.then(|| Property::new(DISABLED, true)),
        ];
        Drawing {
            properties: sorted(properties.into_iter().flatten()),
            layers: inputs.chain(outputs).collect(),
        }
    }

    /// The rule map for the file at `path`.
    pub fn to_map(&self, palette: &Palette, path: &Path) -> Result<Map, Error> {
        let (drawing, header) = (self.drawing(), palette.level().map().header());
        let blank = Map::new(path, [SIDE; 2], [header.tile_width, header.tile_height])?;
        let mut map = palette.scratch(blank);
        map.apply(MapEdit::RemoveLayer {
            layer: LayerRef::Id(1),
        })?;
        map.apply(MapEdit::AddTileset {
            source: AUTOMAP_TILES.into(),
        })?;
        let tiles = self
            .pattern
            .values()
            .flat_map(Demand::tiles)
            .chain(self.result.values().flatten());
        let own = map.bring(palette.level().map(), tiles.copied())?;
        let describe = |map: &mut Scratch, owner: Owner, properties: Vec<Property>| {
            properties.into_iter().try_for_each(|property| {
                let owner = owner.clone();
                map.apply(MapEdit::SetProperty { owner, property })
                    .map(drop)
            })
        };
        describe(&mut map, Owner::Map, drawing.properties)?;
        for layer in drawing.layers {
            let cells = layer.marks.into_iter().map(|(cell, mark)| match mark {
                Mark::Tile(gid) => (cell, own[&gid]),
                Mark::Special(special) => (cell, Gid(1 + special as u32)),
            });
            let key = map.add_layer(&layer.name, cells.collect())?;
            describe(&mut map, key.into(), layer.properties)?;
        }
        Ok(map.map().clone())
    }

    /// The rule that `map` holds, if saving that as a sketch would lose nothing. The palette gains
    /// the tilesets that it lacks.
    pub fn read(map: &Map, palette: &mut Palette) -> Option<Self> {
        let drawing = Drawing::read(map, palette)?;
        let property = |name| map.properties().get(name);
        let mut sketch = Self {
            chance: property(PROBABILITY).map_or(Some(1.0), |it| it.as_f64())?,
            is_disabled: property(DISABLED).is_some(),
            ..Self::default()
        };
        for layer in &drawing.layers {
            let (job, target) = layer.name.split_once('_')?;
            match job.starts_with("output") {
                true => target.clone_into(&mut sketch.output),
                false => target.clone_into(&mut sketch.input),
            }
            (layer.marks.iter()).for_each(|(cell, mark)| sketch.take_in(job, *cell, *mark));
        }
        (sketch.drawing() == drawing).then_some(sketch)
    }

    fn take_in(&mut self, job: &str, cell: Cell, mark: Mark) {
        if job.starts_with("output") {
            let tiles = self.result.entry(cell).or_default();
            let gid = if let Mark::Tile(gid) = mark {
                gid
            } else {
                Gid::EMPTY
            };
            return tiles.extend((!tiles.contains(&gid)).then_some(gid));
        }
        let earlier = self.pattern.get(&cell);
        let known = earlier.map_or(&[][..], Demand::tiles);
        let is_filled = matches!(earlier, Some(Demand::Filled | Demand::AnyBut(_)));
        let demand = match mark {
            Mark::Tile(gid) if job == "input" => Demand::OneOf([known, &[gid]].concat()),
            Mark::Tile(gid) if is_filled => Demand::AnyBut([known, &[gid]].concat()),
            Mark::Tile(gid) => Demand::NoneOf([known, &[gid]].concat()),
            Mark::Special(Special::NonEmpty) => Demand::Filled,
            Mark::Special(Special::Empty) => Demand::Empty,
            Mark::Special(_) => return,
        };
        self.pattern.insert(cell, demand);
    }
}

impl Drawing {
    fn read(map: &Map, palette: &mut Palette) -> Option<Self> {
        const SPECIALS: [Special; 3] = [Special::Ignore, Special::NonEmpty, Special::Empty];
        let (header, first) = (map.header(), map.tilesets().first()?);
        let has_specials =
            matches!(&first.source, TilesetSource::External(it) if it == AUTOMAP_TILES);
        if !has_specials || header.infinite || [header.width, header.height] != [SIDE; 2] {
            return None;
        }
        let special = |gid: Gid| {
            SPECIALS
                .into_iter()
                .find(|it| gid.0 == first.first_gid + *it as u32)
        };
        let grids = map.layers().iter().map(|layer| layer.tiles());
        let grids: Vec<_> = grids.collect::<Option<_>>()?;
        let gids = grids
            .iter()
            .flat_map(|grid| grid.cells())
            .map(|(_, gid)| gid);
        let own = palette
            .bring(map, gids.filter(|gid| special(*gid).is_none()))
            .ok()?;
        let mark = |gid| special(gid).map_or_else(|| Mark::Tile(own[&gid]), Mark::Special);
        let layers = map
            .layers()
            .iter()
            .zip(grids)
            .map(|(layer, grid)| DrawnLayer {
                name: layer.name.clone(),
                properties: sorted(layer.properties.iter().cloned()),
                marks: grid.cells().map(|(cell, gid)| (cell, mark(gid))).collect(),
            });
        Some(Self {
            properties: sorted(map.properties().iter().cloned()),
            layers: layers.collect(),
        })
    }
}
