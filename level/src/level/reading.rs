//! How each layer, class and property of some levels is read, for the designer to confirm or correct.

use std::collections::{BTreeMap, BTreeSet};

use super::clue::Bearer;
use super::roles::{Basis, Evidence, is_truthy};
use super::{Clue, Level, Reason, Role, Tile};
use crate::document::{Gid, Value};
use crate::game_file::{GameEdit, Rule};
use crate::kinds::Kind;
use crate::vocabulary;

/// What a [`Clue`] is taken to mean.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// What it is a reading of.
    pub clue: Clue,
    /// The name of the kind or the role that most of the things which it decides have.
    pub meaning: String,
    /// Their role.
    pub role: Role,
    /// Why they have it, unless it decides nothing.
    pub reason: Option<Reason>,
    /// How sure that is.
    pub certainty: Certainty,
    /// How many cells have the clue.
    pub cells: u64,
    /// How many objects have it.
    pub objects: u64,
    /// Whether the things that it decides differ.
    is_mixed: bool,
}

/// How sure a [`Reading`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// A built-in rule decided.
    Guessed,
    /// It means nothing to us, and its things have no role.
    Unknown,
    /// A rule of the game or one of our own classes decided.
    Settled,
    /// It means nothing to us, and something else decides what its things are.
    Unused,
}

/// What some things that bear a clue are.
#[derive(Clone, Copy)]
struct Outcome<'a> {
    role: Role,
    kind: Option<&'a Kind>,
    reason: &'a Reason,
    cells: u64,
    objects: u64,
}

/// The things that have one clue.
struct Tally {
    clue: Clue,
    cells: u64,
    objects: u64,
    /// Of those that it decides: how many have each meaning how surely, with their role and a reason.
    meanings: BTreeMap<(Certainty, String), (u64, Role, Reason)>,
}

#[derive(Default)]
struct Tallies(BTreeMap<(u8, String), Tally>);

impl Reading {
    /// The readings of the layers, classes, object names, tile properties and collision shapes
    /// of `levels`, in that order.
    pub fn all<'a>(levels: impl IntoIterator<Item = &'a Level>) -> Vec<Self> {
        let mut tallies = Tallies::default();
        levels
            .into_iter()
            .for_each(|level| tallies.add_level(level));
        tallies.0.into_values().map(Tally::reading).collect()
    }

    /// The edits that make its clue mean the role or the kind called `meaning`, in a game with `rules`.
    pub fn answer(&self, meaning: &str, rules: &[Rule]) -> Vec<GameEdit> {
        // Whoever makes art of a layer of tiles means all of them, marked as solid or not.
        let overrides = matches!(self.clue, Clue::Layer(_))
            && self.objects == 0
            && meaning == Role::None.name()
            && (self.meaning != meaning || self.certainty != Certainty::Guessed);
        self.clue.answer(meaning, overrides, &mut rules.to_vec())
    }

    /// Whether it is a guess that one rule can confirm, with nothing changed.
    pub fn can_be_confirmed(&self) -> bool {
        self.certainty == Certainty::Guessed && !self.is_mixed
    }

    /// The edits that confirm all of `readings` that can be, in a game with `rules`.
    pub fn confirm_all(readings: &[Self], rules: &[Rule]) -> Vec<GameEdit> {
        let mut rules = rules.to_vec();
        let guesses = readings.iter().filter(|it| it.can_be_confirmed());
        (guesses.flat_map(|it| it.clue.answer(&it.meaning, false, &mut rules))).collect()
    }
}

impl Tallies {
    fn add_level(&mut self, level: &Level) {
        for layer in level.layers() {
            // In order, so that the same level always gives the same reasons.
            for (number, used) in BTreeMap::from_iter(layer.census.uses()) {
                let ruling = level.cell_role(layer.key, Gid(number));
                let outcome = Outcome {
                    role: ruling.role,
                    kind: ruling.kind.as_deref(),
                    reason: &ruling.reason,
                    cells: used.cells,
                    objects: 0,
                };
                self.add(
                    Bearer::cell(&layer.source().name, used.tile.as_ref()),
                    outcome,
                );
            }
        }
        for object in level.objects() {
            let layer = level.layer(object.layer).map_or("", |it| &it.source().name);
            let outcome = Outcome {
                role: object.role,
                kind: object.kind.as_deref(),
                reason: &object.reason,
                cells: 0,
                objects: 1,
            };
            self.add(Bearer::object(layer, object), outcome);
        }
    }

    fn add(&mut self, bearer: Bearer, outcome: Outcome) {
        // No rule could change what a layer's `role` property says.
        let Reason {
            basis, evidence, ..
        } = outcome.reason;
        if (*basis, evidence) == (Basis::Stated, &Some(Evidence::Layer)) {
            return;
        }
        let decisive = match &outcome.reason.evidence {
            Some(evidence) => bearer.clue(evidence),
            None if outcome.reason.is_absent() => {
                let likeliest = [Evidence::Class, Evidence::Name, Evidence::Layer];
                likeliest.iter().find_map(|evidence| bearer.clue(evidence))
            }
            None => None,
        };
        let of_tile = bearer
            .tile
            .into_iter()
            .flat_map(Tile::properties)
            .filter(|it| {
                let is_word = matches!(it.value, Value::Bool(_) | Value::String(_) | Value::Int(_));
                is_word && is_truthy(&it.value) && vocabulary::definition(&it.name).is_none()
            });
        let listed = [Evidence::Layer, Evidence::Class].map(|evidence| bearer.clue(&evidence));
        let listed = listed
            .into_iter()
            .flatten()
            .chain(of_tile.map(Clue::of_property));
        let decisive_key = decisive.as_ref().map(Clue::key);
        let clues = BTreeMap::from_iter(listed.chain(decisive).map(|clue| (clue.key(), clue)));
        for (key, clue) in clues {
            let decides = decisive_key.as_ref() == Some(&key);
            let tally = self
                .0
                .entry(key)
                .or_insert_with(|| Tally::new(clue, bearer));
            tally.add(outcome, decides);
        }
    }
}

impl Tally {
    fn new(mut clue: Clue, first: Bearer) -> Self {
        if let (Clue::Shapes(_, ids), Some(tile)) = (&mut clue, first.tile) {
            let shaped = tile
                .tileset()
                .described_tiles()
                .filter(|it| !it.shapes().is_empty());
            *ids = BTreeSet::from_iter(shaped.map(|it| it.id()))
                .into_iter()
                .collect();
        }
        Self {
            clue,
            cells: 0,
            objects: 0,
            meanings: BTreeMap::new(),
        }
    }

    fn add(&mut self, outcome: Outcome, decides: bool) {
        self.cells += outcome.cells;
        self.objects += outcome.objects;
        if !decides {
            return;
        }
        let certainty = match outcome.reason.basis {
            Basis::Nothing => Certainty::Unknown,
            basis if basis.is_guess() => Certainty::Guessed,
            _ => Certainty::Settled,
        };
        let meaning = outcome.kind.map_or(outcome.role.name(), |kind| &kind.name);
        let first = || (0, outcome.role, outcome.reason.clone());
        let (count, ..) = (self.meanings.entry((certainty, meaning.into()))).or_insert_with(first);
        *count += outcome.cells + outcome.objects;
    }

    /// What is least sure counts, since that is what the designer has to look at.
    fn reading(self) -> Reading {
        let names = BTreeSet::from_iter(self.meanings.keys().map(|(_, meaning)| meaning));
        let is_mixed = names.len() > 1;
        let all = self.meanings.into_iter();
        let chosen = all.min_by_key(|((certainty, _), (count, ..))| (*certainty, u64::MAX - count));
        let ((certainty, meaning), role, reason) = match chosen {
            Some((key, (_, role, reason))) => (key, role, Some(reason)),
            None => (
                (Certainty::Unused, Role::None.name().into()),
                Role::None,
                None,
            ),
        };
        Reading {
            clue: self.clue,
            cells: self.cells,
            objects: self.objects,
            meaning,
            role,
            reason,
            certainty,
            is_mixed,
        }
    }
}

impl Level {
    /// How many cells and objects there are of each class that means nothing to us, and has no role.
    pub fn unknown_classes(&self) -> BTreeMap<String, u64> {
        let uses = self.layers().iter().flat_map(|layer| layer.census.uses());
        let cells = uses.filter(|(_, used)| used.basis == Basis::Nothing);
        let cells = cells.filter_map(|(_, used)| Some((used.tile.as_ref()?.class(), used.cells)));
        let objects = self
            .objects_with(Role::None)
            .filter(|it| it.reason.is_absent());
        let mut counts = BTreeMap::new();
        for (class, count) in cells.chain(objects.map(|object| (&*object.class, 1))) {
            if !class.trim().is_empty() {
                *counts.entry(class.to_owned()).or_default() += count;
            }
        }
        counts
    }
}
