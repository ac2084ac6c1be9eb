//! The tree: elements, and what lies between them.

use std::sync::Arc;

use super::escape::{Position, escape, unescape};
use super::{Fault, Span};

/// An element with its text as written. Cloning one shares its children.
#[derive(Clone, Debug)]
pub(crate) struct Element {
    /// The white space before it. A new element has none, and is indented when it is written.
    pub(super) lead: Option<Span>,
    /// The start tag.
    pub(super) tag: Span,
    /// `None` for an element that closes itself.
    pub(super) body: Option<Arc<ElementBody>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ElementBody {
    pub nodes: Vec<Node>,
    /// The end tag and the white space before it, if they have been written before.
    pub end: Option<Span>,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Element(Element),
    /// Text, comments and processing instructions, as in the source.
    Source(Span),
    /// New, escaped text, whose line ends become the file's.
    Text(Span),
    /// The place of children that the document keeps elsewhere.
    Slot(Slot),
}

/// What a [`Node::Slot`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// The next tileset.
    Tileset,
    /// The next layer.
    Layer,
    /// The next objects, up to this rank.
    Objects(i64),
}

impl Node {
    pub fn element(&self) -> Option<&Element> {
        match self {
            Self::Element(element) => Some(element),
            _ => None,
        }
    }

    pub fn is_slot(&self, slot: Slot) -> bool {
        matches!(self, Self::Slot(own) if *own == slot)
    }
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self {
            lead: None,
            tag: format!("<{name}/>").into(),
            body: None,
        }
    }

    pub fn name(&self) -> &str {
        let name = &self.tag[1..];
        let ends = |byte| matches!(byte, 0..=b' ' | b'/' | b'>');
        &name[..name.bytes().position(ends).unwrap_or(name.len())]
    }

    pub fn is(&self, name: &str) -> bool {
        self.name() == name
    }

    /// Whether neither has been changed since one was cloned from the other.
    pub fn is_same(&self, other: &Self) -> bool {
        let body = |element: &Self| element.body.as_ref().map(Arc::as_ptr);
        self.tag.is_same(&other.tag)
            && body(self) == body(other)
            && self.lead.is_some() == other.lead.is_some()
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        self.tag.fault(0, cause)
    }

    pub fn nodes(&self) -> &[Node] {
        self.body.as_ref().map_or(&[], |body| &body.nodes)
    }

    pub fn nodes_mut(&mut self) -> &mut Vec<Node> {
        &mut Arc::make_mut(self.body.get_or_insert_default()).nodes
    }

    pub fn children(&self) -> impl Iterator<Item = &Element> {
        self.nodes().iter().filter_map(Node::element)
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children().filter(move |child| child.is(name))
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.children().find(|child| child.is(name))
    }

    /// Where among the nodes the first `wanted` child is.
    pub fn position(&self, mut wanted: impl FnMut(&Element) -> bool) -> Option<usize> {
        self.nodes()
            .iter()
            .position(|node| node.element().is_some_and(&mut wanted))
    }

    pub fn insert(&mut self, position: usize, child: Element) {
        self.nodes_mut().insert(position, Node::Element(child));
    }

    pub fn push(&mut self, child: Element) {
        self.nodes_mut().push(Node::Element(child));
    }

    /// Runs `change` on the child at `position`. If it changes nothing, this element stays the same.
    pub fn update_at(
        &mut self,
        position: usize,
        change: impl FnOnce(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if let Some(Node::Element(old)) = self.nodes().get(position) {
            let mut child = old.clone();
            change(&mut child)?;
            if !child.is_same(old) {
                self.nodes_mut()[position] = Node::Element(child);
            }
        }
        Ok(())
    }

    /// [`Self::update_at`] for every child.
    pub fn update_children(
        &mut self,
        mut change: impl FnMut(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        (0..self.nodes().len()).try_for_each(|position| self.update_at(position, &mut change))
    }

    /// [`Self::update_at`] for every child that is `wanted`.
    pub fn update_where(
        &mut self,
        wanted: impl Fn(&Element) -> bool,
        mut change: impl FnMut(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.update_children(|child| if wanted(child) { change(child) } else { Ok(()) })
    }

    /// Runs `change` on the child called `name`. If there is none, it is first added after the
    /// children that `after` names.
    pub fn update_child(
        &mut self,
        name: &str,
        after: &[&str],
        change: impl FnOnce(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let position = self.position(|child| child.is(name)).unwrap_or_else(|| {
            let position = self.position_after(|child| after.contains(&child.name()));
            self.insert(position, Element::new(name));
            position
        });
        self.update_at(position, change)
    }

    /// The position just after the last `earlier` child, or else the first position.
    pub fn position_after(&self, earlier: impl Fn(&Element) -> bool) -> usize {
        let last = self
            .nodes()
            .iter()
            .rposition(|node| node.element().is_some_and(&earlier));
        last.map_or(0, |last| last + 1)
    }

    pub fn remove_at(&mut self, position: usize) {
        let mut nodes = self.nodes().to_vec();
        nodes.remove(position);
        self.set_nodes(nodes);
    }

    pub fn remove_children(&mut self, mut unwanted: impl FnMut(&Element) -> bool) {
        let mut keep = |node: &Node| !node.element().is_some_and(&mut unwanted);
        let kept: Vec<Node> = self
            .nodes()
            .iter()
            .filter(|node| keep(node))
            .cloned()
            .collect();
        if kept.len() < self.nodes().len() {
            self.set_nodes(kept);
        }
    }

    /// Replaces the nodes. An element that is left with none closes itself.
    pub fn set_nodes(&mut self, nodes: Vec<Node>) {
        if !nodes.is_empty() {
            let end = self.body.as_ref().and_then(|body| body.end.clone());
            self.body = Some(Arc::new(ElementBody { nodes, end }));
        } else if self.body.take().is_some() && !self.tag.ends_with("/>") {
            self.tag = format!("{}/>", &self.tag[..self.tag.len() - 1]).into();
        }
    }

    /// The text within an element that has no children.
    pub fn content(&self) -> String {
        let mut spelled = String::new();
        for node in self.nodes() {
            if let Node::Source(span) | Node::Text(span) = node {
                spelled += span;
            }
        }
        if let Some(end) = self.body.as_ref().and_then(|body| body.end.as_ref()) {
            spelled += &end[..end.len() - end.trim_ascii_start().len()];
        }
        unescape(&spelled, Position::Content).into_owned()
    }

    /// Replaces all that is within the element by `text`.
    pub fn set_content(&mut self, text: &str) -> Result<(), Fault> {
        if self.content() != text {
            self.set_spelled_content(escape(text, Position::Content)?);
        }
        Ok(())
    }

    /// [`Self::set_content`] for text that needs no escaping.
    pub fn set_spelled_content(&mut self, text: String) {
        let end = Some(format!("</{}>", self.name()).into());
        self.body = Some(Arc::new(ElementBody {
            nodes: vec![Node::Text(text.into())],
            end,
        }));
    }

    /// Forgets how it was indented, so that it takes the indentation of its new place.
    #[must_use]
    pub fn unindented(mut self) -> Self {
        self.lead = None;
        let is_parent = |node: &Node| matches!(node, Node::Element(_) | Node::Slot(_));
        if let Some(body) = self
            .body
            .as_mut()
            .filter(|body| body.nodes.iter().any(is_parent))
        {
            let body = Arc::make_mut(body);
            body.end = None;
            for node in &mut body.nodes {
                if let Node::Element(child) = node {
                    *child = child.clone().unindented();
                }
            }
        }
        self
    }
}
