//! Works out what each rule of a rule map asks for and puts down.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Special;
use super::layers::{Input, Layers, Output};
use super::limits::{MAX_PATTERN_SIDE, MAX_RULE_CELLS, MAX_RULES};
use super::options::{Reader, RuleOptions};
use super::region::{Cell, common, difference};
use super::rule::{Choice, Condition, Content, Deletion, Part, Program, Rule, Target, Test};
use super::source::{Mark, Outline, Source, cells_of, content, specials};
use crate::Error;
use crate::document::limits::exceeded;
use crate::document::{CellRect, Map, Object, Shape, TilesetFile, TilesetIdentity, TilesetSource};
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
