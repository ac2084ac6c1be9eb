//! What each layer of a rule map is for, which its name says.

use super::options::{PROBABILITY, Reader};
use crate::document::{Layer, LayerKind, Map, Object, Properties, TileGrid};

/// The layers of a rule map, by their jobs.
#[derive(Default)]
pub(super) struct Layers<'a> {
    /// In order of index and then of target.
    pub inputs: Vec<Input<'a>>,
    /// In order of index.
    pub outputs: Vec<Output<'a>>,
    /// The layers by which rules from before Tiled 1.9 mark their inputs, and their outputs.
    pub regions: [Vec<&'a TileGrid>; 2],
    pub option_areas: Vec<&'a Object>,
}

pub(super) struct Input<'a> {
    pub index: &'a str,
    pub target: &'a str,
    pub is_negated: bool,
    pub grid: &'a TileGrid,
    pub auto_empty: bool,
    pub ignored_flips: u32,
}

pub(super) struct Output<'a> {
    pub index: &'a str,
    pub target: &'a str,
    pub layer: &'a Layer,
    pub weight: Option<f64>,
    /// What its target is given.
    pub properties: Properties,
}

/// Whether `map` has both the input and the output layers that make rules.
pub fn is_rule_map(map: &Map) -> bool {
    let has = |word| {
        let mut rests = map.all_layers().filter_map(|it| after(&it.name, word));
        rests.any(|rest| rest.contains('_'))
    };
    has("input") && has("output")
}

/// The rest of `name`, if it begins with `word` in any letter case.
fn after<'a>(name: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

impl<'a> Layers<'a> {
    pub fn of(map: &'a Map, warnings: &mut Vec<String>) -> Result<Self, String> {
        let mut layers = Self::default();
        for layer in map.all_layers() {
            let holds_rules = matches!(layer.kind, LayerKind::Tiles(_) | LayerKind::Objects(_));
            if holds_rules && !layer.name.starts_with("//") {
                layers.add(map, layer, warnings)?;
            }
        }
        if layers.inputs.is_empty() {
            return Err("a rule map needs a layer called input_NAME or inputnot_NAME".into());
        } else if layers.outputs.is_empty() {
            return Err("a rule map needs a layer called output_NAME".into());
        }
        layers.inputs.sort_by_key(|it| (it.index, it.target));
        layers.outputs.sort_by_key(|it| it.index);
        Ok(layers)
    }

    /// Whether its rules follow the ways of Tiled before 1.9.
    pub fn is_legacy(&self) -> bool {
        !self.regions[0].is_empty()
    }

    fn add(
        &mut self,
        map: &'a Map,
        layer: &'a Layer,
        warnings: &mut Vec<String>,
    ) -> Result<(), String> {
        let (name, owner) = (&*layer.name, format!("the layer {:?}", layer.name));
        let grid = || (layer.tiles()).ok_or_else(|| format!("{owner} must be a tile layer"));
        let unknown = || format!("{owner} is ignored, since it is neither input nor output");
        if let Some(rest) = after(name, "regions").map(str::to_lowercase) {
            let marks = ["input", "output"].map(|side| rest.is_empty() || rest.ends_with(side));
            for (regions, _) in self
                .regions
                .iter_mut()
                .zip(marks)
                .filter(|(_, marks)| *marks)
            {
                regions.push(grid()?);
            }
            warnings.extend((marks == [false; 2]).then(unknown));
            return Ok(());
        } else if name.eq_ignore_ascii_case("rule_options") {
            if layer.tiles().is_some() {
                return Err(format!("{owner} must be an object layer"));
            }
            self.option_areas.extend(map.objects_of(layer.key));
            return Ok(());
        }
        let (job, target) = name.split_once('_').ok_or_else(|| {
            format!("{owner} needs a name like input_NAME or output_NAME, or // in front of it")
        })?;
        let (mut reader, negated) = (Reader::new(&layer.properties), after(job, "inputnot"));
        if let Some(index) = negated.or(after(job, "input")) {
            self.inputs.push(Input {
                index,
                target,
                is_negated: negated.is_some(),
                grid: grid()?,
                auto_empty: reader.auto_empty(),
                ignored_flips: reader.ignored_flips(),
            });
            reader.refuse_rest();
        } else if let Some(index) = after(job, "output") {
            self.outputs.push(Output {
                index,
                target,
                layer,
                weight: reader.number(PROBABILITY),
                properties: reader.rest(),
            });
        } else {
            warnings.push(unknown());
        }
        warnings.extend(reader.warnings(&owner));
        Ok(())
    }
}
