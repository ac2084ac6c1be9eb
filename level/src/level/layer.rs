//! Layers with the effects of their groups folded in.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Image;
use super::census::Census;
use super::geometry::{Point, add};
use super::library::Library;
use super::roles::{Label, LayerFacts, Twin};
use crate::class_defaults::{Bearer, ClassDefaults};
use crate::document::{Color, Layer, LayerKey, LayerKind, Map, TileGrid};

/// A layer as it is drawn and played: its own values combined with those of the groups around it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ResolvedLayer {
    /// Which layer it is.
    pub key: LayerKey,
    /// The group that it is in.
    pub parent: Option<LayerKey>,
    /// How many groups it is in.
    pub depth: usize,
    /// How far its contents are moved.
    pub offset: Point,
    /// How fast it scrolls, where 1 is with the camera.
    pub parallax: [f64; 2],
    /// From 0, invisible, to 1.
    pub opacity: f64,
    /// What its red, green, blue and alpha are multiplied by.
    pub tint: [f32; 4],
    /// Whether it and all its groups are shown.
    pub visible: bool,
    /// Whether it or any of its groups is locked.
    pub locked: bool,
    /// An image layer's image.
    pub image: Option<Image>,
    source: Layer,
    pub(super) facts: Arc<LayerFacts>,
    pub(super) census: Arc<Census>,
}

impl ResolvedLayer {
    /// The parts of each tile that its cells use.
    pub fn cell_parts(&self) -> impl Iterator<Item = &crate::document::Properties> {
        self.census.uses().map(|(_, used)| &used.parts)
    }

    /// The layer as the map has it.
    pub fn source(&self) -> &Layer {
        &self.source
    }

    /// A tile layer's cells.
    pub fn tiles(&self) -> Option<&TileGrid> {
        self.source.tiles()
    }

    fn new(
        layer: &Layer,
        group: Option<&Self>,
        before: Option<&Self>,
        classes: &ClassDefaults,
    ) -> Self {
        let tint = layer.tint.map_or([255; 4], Color::to_rgba);
        let mut resolved = Self {
            key: layer.key,
            parent: group.map(|group| group.key),
            depth: 0,
            offset: layer.offset,
            parallax: layer.parallax,
            opacity: layer.opacity,
            tint: tint.map(|channel| f32::from(channel) / 255.0),
            visible: layer.visible,
            locked: layer.locked,
            image: None,
            source: layer.clone(),
            facts: Arc::default(),
            census: before
                .map(|before| before.census.clone())
                .unwrap_or_default(),
        };
        let properties = classes.under(&layer.properties, &layer.class, Bearer::Layer);
        let known = before.and_then(|before| before.facts.labels.first());
        let known = known.filter(|label| label.describes(layer, &properties));
        let mut labels = vec![known.map_or_else(|| Label::of(layer, properties), Label::clone)];
        if let Some(group) = group {
            resolved.inherit(group);
            labels.extend_from_slice(&group.facts.labels);
        }
        resolved.facts = Arc::new(LayerFacts {
            labels,
            has_parallax: resolved.parallax != [1.0; 2],
            twin: None,
            habits: before.map(|before| before.facts.habits).unwrap_or_default(),
        });
        resolved
    }

    fn inherit(&mut self, group: &Self) {
        self.depth = group.depth + 1;
        self.offset = add(self.offset, group.offset);
        self.parallax = [0, 1].map(|axis| self.parallax[axis] * group.parallax[axis]);
        self.opacity *= group.opacity;
        self.tint = std::array::from_fn(|channel| self.tint[channel] * group.tint[channel]);
        self.visible &= group.visible;
        self.locked |= group.locked;
    }
}

/// All of a map's layers, back to front, each group before its children.
#[derive(Clone, Debug, Default)]
pub(super) struct Layers {
    pub list: Vec<ResolvedLayer>,
    indices: FxHashMap<LayerKey, usize>,
}

impl Layers {
    /// Each layer keeps the census and the habits that it had `before`.
    pub fn new(map: &Map, before: &Self, library: &mut Library) -> Self {
        let mut layers = Self::default();
        layers.add(map.layers(), None, before, &library.class_defaults);
        for layer in &mut layers.list {
            if let LayerKind::Image(own) = &layer.source.kind {
                layer.image = (own.image.as_ref()).map(|image| library.image(map.path(), image));
            }
        }
        let names = map.all_layers().map(|layer| &*layer.name);
        let value_layers = Vec::from_iter(names.filter(|name| name.ends_with(VALUES)));
        for index in 0..layers.list.len() {
            let layer = &layers.list[index];
            let twin = (layers.original_of(layer).map(Twin::Original))
                .or_else(|| values_of(layer, &value_layers).map(Twin::Values));
            if twin.is_some() {
                Arc::make_mut(&mut layers.list[index].facts).twin = twin;
            }
        }
        layers
    }

    fn add(
        &mut self,
        siblings: &[Layer],
        group: Option<usize>,
        before: &Self,
        classes: &ClassDefaults,
    ) {
        for layer in siblings {
            let index = self.list.len();
            let resolved = ResolvedLayer::new(
                layer,
                group.map(|group| &self.list[group]),
                before.get(layer.key),
                classes,
            );
            self.indices.insert(layer.key, index);
            self.list.push(resolved);
            self.add(layer.children(), Some(index), before, classes);
        }
    }

    /// "Ground", if `layer` is a hidden "Ground2" or "Ground (old)" beside it.
    fn original_of(&self, layer: &ResolvedLayer) -> Option<String> {
        if layer.visible || layer.tiles().is_none() || layer.source.name.ends_with(VALUES) {
            return None;
        }
        let name = layer.source.name.to_lowercase();
        let shown = self
            .list
            .iter()
            .filter(|other| other.visible && other.tiles().is_some());
        let mut names = shown
            .map(|other| &other.source.name)
            .filter(|other| !other.is_empty());
        names
            .find(|other| name.starts_with(&other.to_lowercase()))
            .cloned()
    }

    pub fn index(&self, key: LayerKey) -> Option<usize> {
        self.indices.get(&key).copied()
    }

    pub fn get(&self, key: LayerKey) -> Option<&ResolvedLayer> {
        self.list.get(self.index(key)?)
    }
}

/// How LDtk's export to TMX ends the name of the layer that has an int grid's values.
pub(crate) const VALUES: &str = "_values";

/// "Walls_values", if that is among `value_layers` and `layer` is its art: "Walls" or "Walls_2".
fn values_of(layer: &ResolvedLayer, value_layers: &[&str]) -> Option<String> {
    let name = &*layer.source.name;
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let stems = [Some(name), stem.strip_suffix('_')];
    let mut all = value_layers.iter().filter(|_| layer.tiles().is_some());
    all.find(|values| stems.contains(&values.strip_suffix(VALUES)))
        .map(|values| (*values).to_owned())
}
