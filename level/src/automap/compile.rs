//! Cuts a rule map into its rules, and works out what each asks for and puts down.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Special;
use super::layers::{Input, Layers, Output};
use super::limits::{MAX_PATTERN_SIDE, MAX_RULE_CELLS, MAX_RULES};
use super::options::{Reader, RuleOptions};
use super::region::{Cell, Region, common, difference, grown, span};
use super::rule::{
    Choice, Condition, Content, Deletion, Part, Program, Rule, RuleTile, Target, Test,
};
use crate::Error;
use crate::document::limits::exceeded;
use crate::document::{
    CellRect, Map, Object, Shape, Template, TileGrid, TilesetFile, TilesetIdentity, TilesetSource,
};
use crate::files::{Files, resolve};

/// Gathers rule maps into one program.
pub(super) struct Compiler<'a> {
    files: &'a dyn Files,
    pub program: Program,
    pub warnings: Vec<Error>,
    pub tileset_files: BTreeMap<PathBuf, Result<TilesetFile, Error>>,
    test_ids: FxHashMap<Test, usize>,
    rule_count: usize,
    cell_count: usize,
}

/// What a cell of a rule map holds.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Gap,
    Tile(RuleTile),
    Special(Special),
}

/// A rule map, with what its gids mean.
struct Source<'a> {
    map: &'a Map,
    layers: Layers<'a>,
    /// For each of its tilesets, the place in the program's, and the special tiles by id.
    tilesets: Vec<(usize, FxHashMap<u32, Special>)>,
    /// The cells that each object of an output layer takes up, in the order of the outputs.
    objects: Vec<Vec<(&'a Object, CellRect)>>,
}

/// The cells of one rule, row by row.
struct Outline {
    input: Vec<Cell>,
    output: Vec<Cell>,
    bounds: CellRect,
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
    fn mark(&self, grid: &TileGrid, [x, y]: Cell) -> Mark {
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
    fn outlines(&self, most: usize) -> Result<Vec<Outline>, String> {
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
    fn demand(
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

fn content(mark: Mark, layer: &Input<'_>) -> Option<Content> {
    match mark {
        Mark::Tile(tile) => Some(Content {
            tile: Some(tile),
            ignored_flips: layer.ignored_flips,
        }),
        Mark::Special(Special::Empty) => Some(Content::default()),
        _ => None,
    }
}

fn specials(tileset: &TilesetFile) -> FxHashMap<u32, Special> {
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

/// The place of `item` in `list`, to which it is added if need be.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|it| *it == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl<'a> Compiler<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            program: Program::default(),
            warnings: Vec::new(),
            tileset_files: BTreeMap::new(),
            test_ids: FxHashMap::default(),
            rule_count: 0,
            cell_count: 0,
        }
    }

    /// Adds the rules of the map at `path`, and says how many it has.
    pub fn add(&mut self, path: &Path) -> Result<usize, Error> {
        let (map, mut warnings) = (Map::load(self.files, path)?, Vec::new());
        let count = (self.add_map(&map, &mut warnings)).map_err(|cause| Error::new(path, cause))?;
        (self.warnings).extend(warnings.into_iter().map(|cause| Error::new(path, cause)));
        Ok(count)
    }

    fn add_map(&mut self, map: &Map, warnings: &mut Vec<String>) -> Result<usize, String> {
        let source = self.source(map, warnings)?;
        let mut reader = Reader::new(map.properties());
        let options = reader.map_options();
        reader.refuse_rest();
        warnings.extend(reader.warnings("the map"));
        let areas = self.option_areas(&source, options.rules, warnings);

        let Layers {
            inputs, outputs, ..
        } = &source.layers;
        let depth = inputs.len() + outputs.len();
        let outlines = source.outlines((MAX_RULE_CELLS - self.cell_count) / depth)?;
        if self.rule_count + outlines.len() > MAX_RULES {
            return Err(exceeded("the number of rules", MAX_RULES));
        }
        let targets = Vec::from_iter(outputs.iter().map(|it| self.target_of(it)));
        let mut rules = Vec::new();
        for outline in &outlines {
            let around = areas
                .iter()
                .filter(|(_, area)| common(*area, outline.bounds) == outline.bounds);
            let options = around.fold(options.rules, |options, (object, _)| {
                Reader::new(&object.properties).rule_options(options)
            });
            if !options.is_disabled {
                rules.push(self.rule(&source, outline, options)?);
            }
        }
        self.rule_count += outlines.len();
        self.cell_count += depth
            * outlines
                .iter()
                .map(|it| it.input.len() + it.output.len())
                .sum::<usize>();
        let deletion = options.deletes.then(|| Deletion {
            under: inputs
                .iter()
                .map(|it| self.target(it.target, false))
                .collect(),
            targets,
            options: options.rules,
        });
        let is_in_order = options.in_order.unwrap_or(source.layers.is_legacy());
        (self.program).push(rules, options.border, is_in_order, deletion);
        Ok(outlines.len())
    }

    fn source<'m>(
        &mut self,
        map: &'m Map,
        warnings: &mut Vec<String>,
    ) -> Result<Source<'m>, String> {
        let (files, layers, mut tilesets) = (self.files, Layers::of(map, warnings)?, Vec::new());
        for tileset in map.tilesets() {
            let file = match &tileset.source {
                TilesetSource::Embedded(file) => file,
                TilesetSource::External(name) => (self.tileset_files)
                    .entry(resolve(files, map.path(), name))
                    .or_insert_with_key(|path| TilesetFile::load(files, path))
                    .as_ref()
                    .map_err(|error| format!("its tileset cannot be read: {error}"))?,
            };
            let identity = TilesetIdentity::of(&tileset.element, files, map.path());
            tilesets.push((
                place_in(&mut self.program.tilesets, identity),
                specials(file),
            ));
        }
        let objects = layers.outputs.iter().map(|output| {
            let objects = map.objects_of(output.layer.key);
            objects.map(|it| (it, cells_of(it, map, files))).collect()
        });
        Ok(Source {
            map,
            objects: objects.collect(),
            layers,
            tilesets,
        })
    }

    /// The rectangles that set options for the rules inside them.
    fn option_areas<'m>(
        &self,
        source: &Source<'m>,
        base: RuleOptions,
        warnings: &mut Vec<String>,
    ) -> Vec<(&'m Object, CellRect)> {
        let mut areas = Vec::new();
        for &object in &source.layers.option_areas {
            let (owner, mut reader) = (
                format!("object {}", object.id),
                Reader::new(&object.properties),
            );
            let is_plain =
                matches!(object.shape, None | Some(Shape::Rectangle)) && object.gid.is_none();
            if is_plain && object.rotation.unwrap_or(0.0) == 0.0 {
                reader.rule_options(base);
                reader.refuse_rest();
                warnings.extend(reader.warnings(&owner));
                areas.push((object, cells_of(object, source.map, self.files)));
            } else {
                warnings.push(format!(
                    "{owner} is ignored, since only an upright rectangle sets options"
                ));
            }
        }
        areas
    }

    fn target(&mut self, name: &str, holds_objects: bool) -> usize {
        let name = name.to_owned();
        place_in(
            &mut self.program.targets,
            Target {
                name,
                holds_objects,
            },
        )
    }

    fn target_of(&mut self, output: &Output<'_>) -> usize {
        self.target(output.target, output.layer.tiles().is_none())
    }

    fn test(&mut self, target: usize, contents: Vec<Content>, is_negated: bool) -> usize {
        let tests = &mut self.program.tests;
        let test = Test {
            target,
            contents,
            is_negated,
        };
        *self.test_ids.entry(test).or_insert_with_key(|test| {
            tests.push(test.clone());
            tests.len() - 1
        })
    }

    fn rule(
        &mut self,
        source: &Source<'_>,
        outline: &Outline,
        options: RuleOptions,
    ) -> Result<Rule, String> {
        let input = CellRect::around(outline.input.iter().copied()).unwrap_or_default();
        let origin @ [x, y] = [input.x, input.y];
        if input.width.max(input.height) > MAX_PATTERN_SIDE {
            return Err(exceeded(
                &format!("the side of the pattern at cell {x},{y}"),
                MAX_PATTERN_SIDE,
            ));
        }
        let mut rule = Rule {
            rule_map: source.map.clone(),
            origin,
            input: CellRect::new([0; 2], [input.width, input.height]),
            patterns: Vec::new(),
            always: Vec::new(),
            choices: Vec::new(),
            options,
            seed: 0,
        };
        let is_legacy = source.layers.is_legacy();
        let outputs = Vec::from_iter(source.layers.outputs.iter().zip(&source.objects));
        for layers in outputs.chunk_by(|a, b| a.0.index == b.0.index) {
            let parts = layers
                .iter()
                .map(|(layer, objects)| self.part(source, layer, objects, outline, origin));
            let parts = Vec::from_iter(parts.filter(|part| !part.covers.is_empty()));
            let weight = layers
                .iter()
                .rev()
                .find_map(|it| it.0.weight)
                .unwrap_or(1.0);
            if layers[0].0.index.is_empty() && !is_legacy {
                rule.always = parts;
            } else if weight > 0.0 && (is_legacy || !parts.is_empty()) {
                rule.choices.push(Choice { weight, parts });
            }
        }
        for layers in source.layers.inputs.chunk_by(|a, b| a.index == b.index) {
            let is_drawn = |layer: &Input<'_>| {
                layer.auto_empty
                    || outline
                        .input
                        .iter()
                        .any(|&it| source.mark(layer.grid, it) != Mark::Gap)
            };
            if is_legacy || layers.iter().any(is_drawn) {
                let pattern = self.pattern(source, layers, outline, &rule);
                rule.patterns.push(pattern);
            }
        }
        rule.seed = rule.seed(&self.program.tests);
        Ok(rule)
    }

    fn part(
        &mut self,
        source: &Source<'_>,
        output: &Output<'_>,
        objects: &[(&Object, CellRect)],
        outline: &Outline,
        origin: Cell,
    ) -> Part {
        let mut part = Part {
            target: self.target_of(output),
            tiles: Vec::new(),
            objects: Vec::new(),
            covers: Vec::new(),
            properties: output.properties.clone(),
        };
        for &cell in &outline.output {
            let place = difference(cell, origin);
            match output
                .layer
                .tiles()
                .map_or(Mark::Gap, |grid| source.mark(grid, cell))
            {
                Mark::Gap => continue,
                Mark::Tile(tile) => part.tiles.push((place, Some(tile))),
                Mark::Special(Special::Empty) => part.tiles.push((place, None)),
                Mark::Special(_) => {}
            }
            part.covers.push(place);
        }
        for (object, area) in objects {
            let area = CellRect::new([area.x, area.y], [area.width.max(1), area.height.max(1)]);
            if common(area, outline.bounds).cell_count() > 0 {
                let (own, known) = (
                    outline.output.iter().filter(|it| area.contains(**it)),
                    part.covers.len(),
                );
                part.covers
                    .extend(own.map(|cell| difference(*cell, origin)));
                part.objects
                    .extend((part.covers.len() > known).then_some(object.key));
            }
        }
        part
    }

    /// The conditions of the input layers of one index.
    fn pattern(
        &mut self,
        source: &Source<'_>,
        layers: &[Input<'_>],
        outline: &Outline,
        rule: &Rule,
    ) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for layers in layers.chunk_by(|a, b| a.target == b.target) {
            let target = self.target(layers[0].target, false);
            let named = layers.iter().filter(|it| !it.is_negated).flat_map(|layer| {
                (outline.input.iter())
                    .filter_map(|&cell| content(source.mark(layer.grid, cell), layer))
            });
            let named = Vec::from_iter(BTreeSet::from_iter(named));
            let mut results = FxHashMap::<Cell, Vec<Content>>::default();
            let own = rule.parts().filter(|part| part.target == target);
            for &(cell, tile) in own.flat_map(|it| &it.tiles).filter(|it| it.1.is_some()) {
                results.entry(cell).or_default().push(Content {
                    tile,
                    ignored_flips: 0,
                });
            }
            for &place in &outline.input {
                if let Some((contents, is_negated)) = source.demand(layers, place, &named) {
                    let cell = difference(place, rule.origin);
                    conditions.push(Condition {
                        cell,
                        test: self.test(target, contents, is_negated),
                        own_result: (results.remove(&cell)).map(|it| self.test(target, it, false)),
                    });
                }
            }
        }
        // A named tile is rarer than the lack of one, so asking for it first ends most tries sooner.
        conditions.sort_by_key(|it| {
            let test = &self.program.tests[it.test];
            test.is_negated || test.contents.contains(&Content::default())
        });
        conditions
    }
}
