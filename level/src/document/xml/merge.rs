//! Making a change to an element that has had other changes since.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Element, Fault};

/// How the children of one element are told apart from version to version.
pub(crate) struct ChildKeys {
    /// The attribute that names such an element among its siblings. Others go by their order.
    pub key: fn(&Element) -> Option<&'static str>,
    /// Whether the parts of an element depend on one another in a change between these versions.
    pub is_one_fragment: fn(&Element, &Element) -> bool,
}

/// A child's name, its key, and how many siblings before it have both the same.
type Identity = (String, Option<String>, usize);

impl Element {
    /// Makes the change that leads from `from` to `to`. Where this element has changed the same
    /// attribute or fragment itself, its own stays.
    pub fn merge(&mut self, from: &Self, to: &Self, outline: &ChildKeys) -> Result<(), Fault> {
        if from.means_same(to) {
            return Ok(());
        } else if self.means_same(from) {
            *self = to.clone();
            return Ok(());
        } else if (outline.is_one_fragment)(from, to) {
            return Ok(());
        }
        for name in from.scan().chain(to.scan()).map(|it| it.name) {
            match to.get(name) {
                _ if self.get(name) != from.get(name) => {}
                Some(text) => self.set_text(name, &text)?,
                None => self.unset(name),
            }
        }
        self.merge_children(from, to, outline)
    }

    fn merge_children(&mut self, from: &Self, to: &Self, outline: &ChildKeys) -> Result<(), Fault> {
        let (old, new) = (from.identified(outline), to.identified(outline));
        let mut own = self.identified(outline);
        let mut gone = Vec::new();
        let mut added = Vec::new();
        let removed = old.iter().filter(|(it, _)| !new.contains_key(it));
        for (identity, (_, model)) in new.iter().chain(removed) {
            let bare = model.bare(outline);
            let [from, to] = [&old, &new].map(|all| all.get(identity).map(|(_, child)| child));
            let (before, after) = (from.unwrap_or(&bare), to.unwrap_or(&bare));
            match own.remove(identity) {
                Some((place, child)) if to.is_none() && child.means_same(before) => {
                    gone.push(place)
                }
                Some((place, _)) => {
                    self.update_at(place, |child| child.merge(before, after, outline))?;
                }
                None if to.is_none() => {}
                None if from.is_none() => added.push((new[identity].0, after.clone())),
                // It was taken away, but what the change adds to it is still wanted.
                None => {
                    let mut child = bare.clone();
                    child.merge(before, after, outline)?;
                    if !child.means_same(&bare) {
                        added.push((new[identity].0, child));
                    }
                }
            }
        }
        gone.sort_unstable();
        gone.into_iter()
            .rev()
            .for_each(|place| self.remove_at(place));
        added.sort_by_key(|(place, _)| *place);
        for (place, child) in added {
            let own = self.identified(outline);
            let earlier = new.iter().filter(|(_, (other, _))| *other < place);
            let follows = earlier.filter_map(|(it, _)| Some(own.get(it)?.0)).max();
            self.insert(follows.map_or(0, |place| place + 1), child);
        }
        Ok(())
    }

    /// The children, each with its place among the nodes.
    fn identified(&self, outline: &ChildKeys) -> BTreeMap<Identity, (usize, Self)> {
        let mut children = BTreeMap::new();
        for (place, node) in self.nodes().iter().enumerate() {
            if let Some(child) = node.element() {
                let key = (outline.key)(child).and_then(|name| child.get(name));
                let mut identity = (child.name().to_owned(), key.map(Cow::into_owned), 0);
                while children.contains_key(&identity) {
                    identity.2 += 1;
                }
                children.insert(identity, (place, child.clone()));
            }
        }
        children
    }

    /// The element with nothing but its name and its key.
    fn bare(&self, outline: &ChildKeys) -> Self {
        let mut bare = self.clone();
        bare.set_nodes(Vec::new());
        let unwanted = self
            .scan()
            .filter(|it| Some(it.name) != (outline.key)(self));
        unwanted.for_each(|attribute| bare.unset(attribute.name));
        bare
    }

    /// Whether both say the same, however they are written.
    fn means_same(&self, other: &Self) -> bool {
        let mut names = self.scan().chain(other.scan()).map(|it| it.name);
        let mut pairs = self.children().zip(other.children());
        self.is_same(other)
            || self.name() == other.name()
                && names.all(|name| self.get(name) == other.get(name))
                && self.content().trim() == other.content().trim()
                && self.children().count() == other.children().count()
                && pairs.all(|(a, b)| a.means_same(b))
    }
}
