//! Reads a rule map's cells, and cuts it into its rules.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Special;
use super::layers::{Input, Layers};
use super::limits::MAX_RULE_CELLS;
use super::region::{Cell, Region, grown, span};
use super::rule::{Content, RuleTile};
use crate::document::limits::exceeded;
use crate::document::{CellRect, Map, Object, Template, TileGrid, TilesetFile};
use crate::files::{Files, resolve};

/// What a cell of a rule map holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Gap,
    Tile(RuleTile),
    Special(Special),
}

/// A rule map, with what its gids mean.
pub(super) struct Source<'a> {
    pub map: &'a Map,
    pub layers: Layers<'a>,
    /// For each of its tilesets, the place in the program's, and the special tiles by id.
    pub tilesets: Vec<(usize, FxHashMap<u32, Special>)>,
    /// The cells that each object of an output layer takes up, in the order of the outputs.
    pub objects: Vec<Vec<(&'a Object, CellRect)>>,
}

/// The cells of one rule, row by row.
pub(super) struct Outline {
    pub input: Vec<Cell>,
    pub output: Vec<Cell>,
    pub bounds: CellRect,
}

/// The cells that an object takes up, as Tiled reckons them: none, for a point on a grid line.
pub(crate) fn cells_of(object: &Object, map: &Map, files: &dyn Files) -> CellRect {
    let template = (object.template.as_ref())
        .and_then(|name| Template::load(files, &resolve(files, map.path(), name)).ok());
    let base = template.as_ref().map_or(object, Template::object);
    let size = [object.width.or(base.width), object.height.or(base.height)];
    let [width, height] = size.map(Option::unwrap_or_default);
    let top = object.y - object.gid.or(base.gid).map_or(0.0, |_| height);
    let tile = [map.header().tile_width, map.header().tile_height].map(f64::from);
    span(
        [object.x / tile[0], top / tile[1]].map(|at| at.floor() as i32),
        [(object.x + width) / tile[0], (top + height) / tile[1]].map(|at| at.ceil() as i32),
    )
}

impl Source<'_> {
    pub fn mark(&self, grid: &TileGrid, [x, y]: Cell) -> Mark {
        let gid = grid.get(x, y);
        let Some(index) = self.map.tileset_index(gid) else {
            return Mark::Gap;
        };
        let (tileset, specials) = &self.tilesets[index];
        let id = gid.with_number(gid.number() - self.map.tilesets()[index].first_gid);
        let tile = Mark::Tile(RuleTile {
            tileset: *tileset,
            id,
        });
        (specials.get(&id.number())).map_or(tile, |special| Mark::Special(*special))
    }

    /// The rules, from the top left. `most` is the number of cells that they may have.
    pub fn outlines(&self, most: usize) -> Result<Vec<Outline>, String> {
        let Layers {
            inputs,
            outputs,
            regions,
            ..
        } = &self.layers;
        let (mut input, mut output, mut count) = (Region::default(), Region::default(), 0);
        let mut add = |region: &mut Region, cells: &mut dyn Iterator<Item = Cell>| {
            count += cells
                .filter(|cell| region.insert(*cell))
                .take(most + 1)
                .count();
            match count > most {
                true => Err(exceeded("the number of cells in rules", MAX_RULE_CELLS)),
                false => Ok(()),
            }
        };
        let drawn: [Vec<&TileGrid>; 2] = [
            inputs.iter().map(|it| it.grid).collect(),
            outputs.iter().filter_map(|it| it.layer.tiles()).collect(),
        ];
        for ((region, marked), drawn) in [&mut input, &mut output]
            .into_iter()
            .zip(regions)
            .zip(&drawn)
        {
            for grid in if marked.is_empty() { drawn } else { marked } {
                add(region, &mut grid.cells().map(|(cell, _)| cell))?;
            }
        }
        let objects = self
            .objects
            .iter()
            .flatten()
            .filter(|_| regions[1].is_empty());
        for (_, area) in objects.filter(|(_, area)| area.cell_count() > 0) {
            add(&mut output, &mut area.cells())?;
        }
        let (mut outlines, mut seen) = (Vec::new(), Region::default());
        for start in input.cells() {
            let (mut cells, mut done) = (Vec::from_iter(seen.insert(start).then_some(start)), 0);
            while let Some(&cell) = cells.get(done) {
                let near = grown(CellRect::new(cell, [1; 2]), 1).cells();
                let used = near.filter(|it| input.contains(*it) || output.contains(*it));
                cells.extend(used.filter(|it| seen.insert(*it)));
                done += 1;
            }
            cells.sort_unstable_by_key(|&[x, y]| [y, x]);
            let within = |region: &Region| {
                cells
                    .iter()
                    .copied()
                    .filter(|it| region.contains(*it))
                    .collect()
            };
            outlines.extend(
                CellRect::around(cells.iter().copied()).map(|bounds| Outline {
                    input: within(&input),
                    output: within(&output),
                    bounds,
                }),
            );
        }
        outlines.retain(|outline| !outline.output.is_empty());
        outlines.sort_by_key(|it| (it.bounds.y, it.bounds.x, it.input[0]));
        Ok(outlines)
    }

    /// What the input layers of one index and one target ask of `cell`, if anything. `named` is
    /// all that they ask for anywhere in the rule.
    pub fn demand(
        &self,
        layers: &[Input<'_>],
        cell: Cell,
        named: &[Content],
    ) -> Option<(Vec<Content>, bool)> {
        let (mut wanted, mut refused, mut is_turned) = (BTreeSet::new(), BTreeSet::new(), false);
        for layer in layers {
            let (like, unlike) = match layer.is_negated {
                false => (&mut wanted, &mut refused),
                true => (&mut refused, &mut wanted),
            };
            match self.mark(layer.grid, cell) {
                Mark::Special(Special::NonEmpty) => unlike.extend([Content::default()]),
                Mark::Special(Special::Other) => unlike.extend(named),
                Mark::Special(Special::Negate) => is_turned = true,
                Mark::Gap => like.extend(layer.auto_empty.then(Content::default)),
                mark => like.extend(content(mark, layer)),
            }
        }
        if self.layers.is_legacy() && wanted.is_empty() && !layers.iter().any(|it| it.is_negated) {
            refused.extend(named.iter().copied().chain([Content::default()]));
        }
        if is_turned {
            std::mem::swap(&mut wanted, &mut refused);
        }
        match wanted.is_empty() {
            true => (!refused.is_empty()).then(|| (Vec::from_iter(refused), true)),
            false => Some((wanted.difference(&refused).copied().collect(), false)),
        }
    }
}

pub(super) fn content(mark: Mark, layer: &Input<'_>) -> Option<Content> {
    match mark {
        Mark::Tile(tile) => Some(Content {
            tile: Some(tile),
            ignored_flips: layer.ignored_flips,
        }),
        Mark::Special(Special::Empty) => Some(Content::default()),
        _ => None,
    }
}

pub(super) fn specials(tileset: &TilesetFile) -> FxHashMap<u32, Special> {
    let special = |name: &str| match name {
        "Negate" => Some(Special::Negate),
        "Ignore" => Some(Special::Ignore),
        "NonEmpty" => Some(Special::NonEmpty),
        "Empty" => Some(Special::Empty),
        "Other" => Some(Special::Other),
        _ => None,
    };
    let tiles = tileset.tiles();
    tiles
        .filter_map(|it| Some((it.id, special(it.properties.get("MatchType")?.as_str()?)?)))
        .collect()
}
