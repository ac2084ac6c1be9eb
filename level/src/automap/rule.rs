//! Rules as they are run. Their cells count from the *anchor*: the top left of the pattern.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use twox_hash::XxHash64;

use super::options::{Border, RuleOptions};
use super::region::{Cell, grown, union};
use crate::document::{CellRect, Gid, Map, ObjectKey, Properties, TilesetIdentity};

/// All the rules for a map. They name layers, tilesets and tests by their places in these lists.
#[derive(Default)]
pub(super) struct Program {
    pub targets: Vec<Target>,
    pub tilesets: Vec<TilesetIdentity>,
    pub tests: Vec<Test>,
    pub passes: Vec<Pass>,
}

/// A layer of the map that rules read or write.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Target {
    pub name: String,
    pub holds_objects: bool,
}

/// A tile, whichever gids a map gives it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RuleTile {
    pub tileset: usize,
    /// Its id in the tileset, with its flips.
    pub id: Gid,
}

/// What a cell may hold: a tile, or with none, nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Content {
    pub tile: Option<RuleTile>,
    pub ignored_flips: u32,
}

/// Whether a cell of a layer holds one of some contents, or holds none of them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Test {
    pub target: usize,
    pub contents: Vec<Content>,
    pub is_negated: bool,
}

pub(super) struct Condition {
    pub cell: Cell,
    pub test: usize,
    /// The test for the tiles that the rule itself puts in this cell, if it puts any.
    pub own_result: Option<usize>,
}

/// What one output layer has for a rule.
pub(super) struct Part {
    pub target: usize,
    pub tiles: Vec<(Cell, Option<RuleTile>)>,
    pub objects: Vec<ObjectKey>,
    /// The cells that it takes up, even with a tile that puts nothing there.
    pub covers: Vec<Cell>,
    pub properties: Properties,
}

/// One of the results that a rule chooses between.
pub(super) struct Choice {
    pub weight: f64,
    pub parts: Vec<Part>,
}

pub(super) struct Rule {
    pub rule_map: Map,
    /// Where its anchor is in that map.
    pub origin: Cell,
    /// The box around its input.
    pub input: CellRect,
    /// It matches if all the conditions of any one of these hold.
    pub patterns: Vec<Vec<Condition>>,
    /// What it puts down whichever choice it makes.
    pub always: Vec<Part>,
    pub choices: Vec<Choice>,
    pub options: RuleOptions,
    pub seed: u64,
}

/// Rules that all look at the map before any of them changes it.
#[derive(Default)]
pub(super) struct Pass {
    pub rules: Vec<Rule>,
    pub border: Border,
    /// Whether it is one rule, whose every match sees what the earlier ones did.
    pub is_serial: bool,
    pub deletion: Option<Deletion>,
    pub reads: BTreeSet<usize>,
    pub writes: BTreeSet<usize>,
    /// The boxes around the patterns, their surroundings, and the results of all its rules.
    pub input: CellRect,
    pub sight: CellRect,
    pub output: CellRect,
}

/// Empties some layers wherever others have a tile.
pub(super) struct Deletion {
    pub under: Vec<usize>,
    pub targets: Vec<usize>,
    pub options: RuleOptions,
}

/// Which places count as a match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Matching {
    /// Those that hold the pattern.
    Fresh,
    /// Also those that would, if the rule had not put its result over some of the pattern.
    Settled,
}

impl Content {
    /// Whether it is what a cell holds, given its `own` gid in that cell's map.
    pub fn accepts(&self, own: Gid, found: Gid) -> bool {
        own.is_empty() && found.is_empty() || (own.0 ^ found.0) & !self.ignored_flips == 0
    }
}

impl Condition {
    /// It holds if any of these is passed.
    pub fn tests(&self, matching: Matching) -> impl Iterator<Item = usize> + use<> {
        let excuse = self.own_result.filter(|_| matching == Matching::Settled);
        std::iter::once(self.test).chain(excuse)
    }
}

impl Rule {
    /// Every part of every result.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        (self.always.iter()).chain(self.choices.iter().flat_map(|choice| &choice.parts))
    }

    /// The parts that it puts down, having made this choice.
    pub fn result(&self, choice: usize) -> impl Iterator<Item = &Part> + Clone {
        let chosen = self.choices.get(choice).map_or(&[][..], |it| &it.parts);
        self.always.iter().chain(chosen)
    }

    /// The cells whose painting makes it look again.
    pub fn sight(&self) -> CellRect {
        grown(self.input, self.options.radius)
    }

    /// What sets its chances apart from those of other rules, wherever it is in its list.
    pub fn seed(&self, tests: &[Test]) -> u64 {
        let mut hasher = XxHash64::with_seed(0);
        let id = |tile: Option<RuleTile>| tile.map_or(u32::MAX, |tile| tile.id.0);
        for condition in self.patterns.iter().flatten() {
            let first = tests[condition.test].contents.first();
            let [x, y] = condition.cell;
            (x, y, id(first.and_then(|content| content.tile))).hash(&mut hasher);
        }
        for &([x, y], tile) in self.parts().flat_map(|part| &part.tiles) {
            (x, y, id(tile)).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The choice that it makes at `anchor`, unless chance has it pass that place by.
    pub fn choose(&self, [x, y]: Cell) -> Option<usize> {
        let place = u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned());
        let dice = XxHash64::oneshot(self.seed, &place.to_le_bytes());
        let [luck, pick] = [dice as u32, (dice >> 32) as u32]
            .map(|die| f64::from(die) / (f64::from(u32::MAX) + 1.0));
        let mut left = pick * self.choices.iter().map(|it| it.weight).sum::<f64>();
        let chosen = self.choices.iter().position(|choice| {
            left -= choice.weight;
            left < 0.0
        });
        (luck < self.options.chance).then_some(chosen.unwrap_or(0))
    }
}

impl Program {
    /// Adds the rules of one rule map. They share a pass with earlier ones where that makes no
    /// difference, since each pass must read the map afresh.
    pub fn push(
        &mut self,
        rules: Vec<Rule>,
        border: Border,
        is_in_order: bool,
        deletion: Option<Deletion>,
    ) {
        if let Some(deletion) = deletion {
            self.passes.push(Pass {
                border,
                reads: deletion.under.iter().copied().collect(),
                deletion: Some(deletion),
                ..Pass::default()
            });
        }
        if is_in_order {
            (rules.into_iter()).for_each(|rule| self.push_together(vec![rule], border, true));
        } else if !rules.is_empty() {
            self.push_together(rules, border, false);
        }
    }

    fn push_together(&mut self, rules: Vec<Rule>, border: Border, is_in_order: bool) {
        let conditions = rules.iter().flat_map(|it| it.patterns.iter().flatten());
        let reads = BTreeSet::from_iter(conditions.map(|it| self.tests[it.test].target));
        let writes = BTreeSet::from_iter(rules.iter().flat_map(Rule::parts).map(|it| it.target));
        let is_serial = is_in_order && !reads.is_disjoint(&writes);
        let can_join = |last: &mut Pass| {
            last.border == border
                && !(is_serial || last.is_serial)
                && last.writes.is_disjoint(&reads)
        };
        let mut pass = self.passes.pop_if(can_join).unwrap_or_default();
        for rule in &rules {
            let covered = rule.parts().flat_map(|part| &part.covers).copied();
            pass.output = union(pass.output, CellRect::around(covered).unwrap_or_default());
            pass.input = union(pass.input, rule.input);
            pass.sight = union(pass.sight, rule.sight());
        }
        (pass.border, pass.is_serial) = (border, is_serial);
        pass.rules.extend(rules);
        pass.reads.extend(reads);
        pass.writes.extend(writes);
        self.passes.push(pass);
    }
}
