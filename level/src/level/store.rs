//! A level's objects, by key and by place. A changed copy shares all but the parts that changed.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::places::Places;
use super::roles::Basis;
use super::{Bounds, ResolvedObject, Role};
use crate::document::{LayerKey, ObjectKey};

const PAGE_SIZE: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    pages: Vec<Arc<Page>>,
    places: Places<ObjectKey>,
    tallies: FxHashMap<LayerKey, Tally>,
    by_role: [i64; Role::ALL.len()],
}

/// How many of a layer's objects are of the kinds that show its habits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub marked_solid: i64,
    pub bare: i64,
    /// Solid for a better reason than that nothing else is.
    pub firmly_solid: i64,
    /// Weak guesses at a goal or a spawn, whether or not they have yielded.
    pub weak: i64,
    pub plain_goals: i64,
    pub plain_spawns: i64,
}

#[derive(Clone, Debug)]
struct Page {
    objects: [Option<Arc<ResolvedObject>>; PAGE_SIZE],
    summary: OnceLock<Summary>,
}

/// Lets a question about all objects skip a page, or be answered without visiting its objects.
#[derive(Clone, Debug, Default)]
struct Summary {
    has_role: [bool; Role::ALL.len()],
    bounds: Option<Bounds>,
    has_problems: bool,
}

impl Page {
    fn iter(&self) -> impl Iterator<Item = &ResolvedObject> {
        self.objects.iter().flatten().map(|object| &**object)
    }

    fn summary(&self) -> &Summary {
        self.summary.get_or_init(|| {
            let mut summary = Summary {
                bounds: self
                    .iter()
                    .map(|object| object.bounds)
                    .reduce(Bounds::union),
                ..Summary::default()
            };
            for object in self.iter() {
                summary.has_role[object.role as usize] = true;
                summary.has_problems |= !object.problems.is_empty();
            }
            summary
        })
    }
}

impl Store {
    pub fn get(&self, key: ObjectKey) -> Option<&ResolvedObject> {
        let index = key.index() as usize;
        self.pages.get(index / PAGE_SIZE)?.objects[index % PAGE_SIZE].as_deref()
    }

    /// Adds, replaces or removes an object.
    pub fn set(&mut self, key: ObjectKey, new: Option<ResolvedObject>) {
        let index = key.index() as usize;
        while self.pages.len() <= index / PAGE_SIZE {
            self.pages.push(Arc::new(Page {
                objects: [const { None }; PAGE_SIZE],
                summary: OnceLock::new(),
            }));
        }
        let page = Arc::make_mut(&mut self.pages[index / PAGE_SIZE]);
        page.summary.take();
        let new = new.map(Arc::new);
        let old = std::mem::replace(&mut page.objects[index % PAGE_SIZE], new.clone());
        let [from, to] = [&old, &new].map(|object| Some(object.as_ref()?.bounds));
        self.places.change(key, from, to);
        old.into_iter().for_each(|old| self.count(&old, -1));
        new.into_iter().for_each(|new| self.count(&new, 1));
    }

    fn count(&mut self, object: &ResolvedObject, sign: i64) {
        let firm = object.role == Role::Solid && object.reason.basis != Basis::LastResort;
        self.by_role[object.role as usize] += sign;
        let tally = self.tallies.entry(object.layer).or_default();
        tally.marked_solid += sign * i64::from(object.is_marked_solid);
        tally.bare += sign * i64::from(object.is_bare);
        tally.firmly_solid += sign * i64::from(firm);
        let is_weak = object.reason.is_weak;
        tally.weak += sign * i64::from(is_weak);
        tally.plain_goals += sign * i64::from(!is_weak && object.role == Role::Goal);
        tally.plain_spawns += sign * i64::from(!is_weak && object.role == Role::Spawn);
    }

    pub fn tally(&self, layer: LayerKey) -> Tally {
        self.tallies.get(&layer).copied().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = &ResolvedObject> {
        self.pages.iter().flat_map(|page| page.iter())
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &ResolvedObject> {
        let pages = self
            .pages
            .iter()
            .take_while(move |_| self.count_of(role) > 0)
            .filter(move |page| page.summary().has_role[role as usize]);
        pages
            .flat_map(|page| page.iter())
            .filter(move |object| object.role == role)
    }

    pub fn count_of(&self, role: Role) -> u64 {
        self.by_role[role as usize].unsigned_abs()
    }

    pub fn problems(&self) -> impl Iterator<Item = &crate::Problem> {
        let pages = self.pages.iter().filter(|page| page.summary().has_problems);
        pages
            .flat_map(|page| page.iter())
            .flat_map(|object| &object.problems)
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.pages
            .iter()
            .filter_map(|page| page.summary().bounds)
            .reduce(Bounds::union)
    }

    /// The objects whose bounds touch `area`, in no particular order.
    pub fn touching(&self, area: Bounds) -> impl Iterator<Item = &ResolvedObject> {
        let nearby = self
            .places
            .near(area)
            .into_iter()
            .filter_map(|key| self.get(key));
        nearby.filter(move |object| object.bounds.intersects(area))
    }

    /// The keys whose objects are not the very same in `other`.
    pub fn differences(&self, other: &Self) -> Vec<ObjectKey> {
        let mut keys = Vec::new();
        for page in 0..self.pages.len().max(other.pages.len()) {
            let pages = [self, other].map(|store| store.pages.get(page));
            if pages[0].map(Arc::as_ptr) == pages[1].map(Arc::as_ptr) {
                continue;
            }
            for slot in 0..PAGE_SIZE {
                let [a, b] = pages.map(|page| page?.objects[slot].as_ref().map(Arc::as_ptr));
                if a != b {
                    keys.push(ObjectKey::from_index((page * PAGE_SIZE + slot) as u32));
                }
            }
        }
        keys
    }
}
