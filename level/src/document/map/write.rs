//! Puts tilesets, layers and objects back into the slots that they were taken from.

use super::Map;
use super::unnumbered::Unnumbered;
use crate::document::tiles::data;
use crate::document::xml::{Element, Node, Slot};
use crate::document::{Layer, LayerKind};

impl Map {
    /// The whole `<map>`, as it now stands.
    pub(super) fn assemble(&self) -> Element {
        let mut root = self.0.element.clone();
        let tilesets = self
            .tilesets()
            .iter()
            .map(|tileset| tileset.element.clone());
        fill(&mut root, Slot::Tileset, tilesets);
        self.fill_layers(&mut root, self.layers(), &self.implied_ids());
        root
    }

    fn fill_layers(&self, parent: &mut Element, layers: &[Layer], implied: &Unnumbered) {
        let assembled = layers.iter().map(|layer| {
            let mut element = layer.element.clone();
            match &layer.kind {
                LayerKind::Tiles(tiles) => data::write(&mut element, tiles, self.header().infinite),
                LayerKind::Objects(_) => self.fill_objects(&mut element, layer, implied),
                LayerKind::Image(_) => {}
                LayerKind::Group(children) => self.fill_layers(&mut element, children, implied),
            }
            element
        });
        fill(parent, Slot::Layer, assembled);
    }

    fn fill_objects(&self, group: &mut Element, layer: &Layer, implied: &Unnumbered) {
        let mut objects = self.objects_of(layer.key).peekable();
        let last_slot = group
            .nodes()
            .iter()
            .rposition(|node| matches!(node, Node::Slot(_)));
        if last_slot.is_none() && objects.peek().is_none() {
            return;
        }
        let mut nodes = Vec::new();
        let mut up_to = |last_rank: i64, nodes: &mut Vec<Node>| {
            let run = std::iter::from_fn(|| objects.next_if(|object| object.rank <= last_rank));
            nodes.extend(run.map(|object| Node::Element(implied.as_read(object))));
        };
        for (position, node) in group.nodes().iter().enumerate() {
            match node {
                Node::Slot(_) if Some(position) == last_slot => up_to(i64::MAX, &mut nodes),
                Node::Slot(Slot::Objects(last_rank)) => up_to(*last_rank, &mut nodes),
                other => nodes.push(other.clone()),
            }
        }
        up_to(i64::MAX, &mut nodes);
        group.set_nodes(nodes);
    }
}

/// Puts `children` into the slots of `parent`, of which there is one for each.
fn fill(parent: &mut Element, slot: Slot, children: impl ExactSizeIterator<Item = Element>) {
    if children.len() > 0 {
        let slots = parent
            .nodes_mut()
            .iter_mut()
            .filter(|node| node.is_slot(slot));
        for (node, child) in slots.zip(children) {
            *node = Node::Element(child);
        }
    }
}
