//! Puts down the results of rules, or takes them away.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::board::Board;
use super::options::{Border, RuleOptions};
use super::region::{
    Cell, Region, by_block, difference, ends, overlapping, shifted, span, sum, union,
};
use super::rule::{Deletion, Matching, Part, Pass, Program, Rule, RuleTile, Target};
use super::scan::{Lattice, scan};
use crate::document::limits::{MAX_CELLS, MAX_OBJECTS, exceeded};
use crate::document::{
    CellRect, Gid, LayerKey, Map, Object, ObjectKey, Properties, TileGrid, TilesetIdentity,
};
use crate::files::Files;

/// Why a run did not end.
pub(crate) enum Halt<'a> {
    /// The map must first be given a gid for this tile of this tileset of a rule map.
    Lacks {
        rule_map: &'a Map,
        tileset: &'a TilesetIdentity,
        id: u32,
    },
    Refused(String),
}

/// What a run does to each layer that rules know of.
pub(crate) type Outcome<'a> = Vec<LayerOutcome<'a>>;

pub(crate) struct LayerOutcome<'a> {
    pub target: &'a Target,
    /// `None` for one that the map lacks.
    pub key: Option<LayerKey>,
    /// The cells that end up changed.
    pub cells: Vec<(Cell, Gid)>,
    /// The objects that touch these cells go.
    pub cleared: Region,
    /// So do those that are just as these would be.
    pub lifted: Vec<Placement<'a>>,
    pub placed: Vec<Placement<'a>>,
    pub properties: Vec<&'a Properties>,
}

/// Objects of a rule map, moved by so many cells.
pub(crate) struct Placement<'a> {
    pub rule_map: &'a Map,
    objects: &'a [ObjectKey],
    pub shift: Cell,
}

impl<'a> Placement<'a> {
    pub fn objects(&self) -> impl Iterator<Item = &'a Object> {
        (self.objects.iter()).filter_map(|key| self.rule_map.object(*key))
    }
}

/// What keeps a pass to the surroundings of a stroke.
#[derive(Clone, Copy)]
pub(super) struct Mending<'m, 'a> {
    pub before: &'m Board<'a>,
    /// For each layer, the only cells that may change.
    pub open: &'m [Region],
}

pub(super) struct Run<'a> {
    pub board: Board<'a>,
    pub start: Board<'a>,
    /// For each layer, the cells that have changed, while that is of interest.
    pub changed: Option<Vec<Region>>,
    outcome: Outcome<'a>,
}

/// The cells of each layer that the results of one rule take up.
type Claims = FxHashMap<usize, Region>;

impl<'a> Run<'a> {
    pub fn new(program: &'a Program, files: &dyn Files, map: &Map) -> Self {
        let board = Board::new(program, files, map);
        let outcome =
            (program.targets.iter().zip(&board.layers)).map(|(target, layer)| LayerOutcome {
                target,
                key: layer.key,
                cells: Vec::new(),
                cleared: Region::default(),
                lifted: Vec::new(),
                placed: Vec::new(),
                properties: Vec::new(),
            });
        Self {
            outcome: outcome.collect(),
            start: board.clone(),
            changed: None,
            board,
        }
    }

    pub fn finish(mut self) -> Outcome<'a> {
        let versions = self.board.layers.iter().zip(&self.start.layers);
        for (outcome, (new, old)) in self.outcome.iter_mut().zip(versions) {
            outcome.cells = new.grid.cells_unlike(&old.grid).collect();
        }
        self.outcome
    }

    pub fn apply_everywhere(&mut self, map: &Map) -> Result<(), Halt<'a>> {
        for pass in &self.board.program.passes {
            let extent = self.extent(map)?;
            if let Some(deletion) = &pass.deletion {
                let mut cells = Region::default();
                for &target in &deletion.under {
                    cells.extend(self.board.layers[target].grid.cells().map(|(cell, _)| cell));
                }
                self.delete(deletion, &cells, true);
            }
            self.apply(
                pass,
                &by_block([overlapping(extent, pass.sight)]),
                extent,
                None,
            )?;
        }
        Ok(())
    }

    pub fn lift_everywhere(&mut self, map: &Map) -> Result<(), Halt<'a>> {
        let extent = self.extent(map)?;
        for pass in self.board.program.passes.iter().rev() {
            let blocks = by_block([overlapping(extent, pass.sight)]);
            let found = scan(&self.board, pass, &blocks, extent, Matching::Settled);
            for (rule, anchors) in pass.rules.iter().zip(found).rev() {
                for anchor in anchors.iter() {
                    self.lift(rule, anchor, pass.border, |_, _| true);
                }
            }
        }
        Ok(())
    }

    /// The cells that Tiled takes for the whole map: of an infinite one, whole chunks of its own.
    fn extent(&self, map: &Map) -> Result<CellRect, Halt<'a>> {
        const TILED_CHUNK: i32 = 16;
        let in_use = || {
            let own = self.board.layers.iter().map(|layer| &layer.grid);
            let grids = map.all_layers().filter_map(|it| it.tiles()).chain(own);
            let (start, end) = ends(grids.filter_map(TileGrid::bounds).reduce(union)?);
            let down = |at: i32| at - at.rem_euclid(TILED_CHUNK);
            Some(span(
                start.map(down),
                end.map(|at| down(at + TILED_CHUNK - 1)),
            ))
        };
        let extent = self.board.frame.or_else(in_use).unwrap_or_default();
        match extent.cell_count() > MAX_CELLS {
            true => Err(Halt::Refused(exceeded(
                "the area to apply rules to, in cells,",
                MAX_CELLS,
            ))),
            false => Ok(extent),
        }
    }

    fn may_change(&self, target: usize, options: &RuleOptions) -> bool {
        options.ignores_lock || !self.board.layers[target].is_locked
    }

    /// Gives false if the cell had that already.
    fn set(&mut self, target: usize, cell: Cell, gid: Gid) -> bool {
        let differs = self.board.get(target, cell) != gid;
        if differs {
            self.board.layers[target].grid.set(cell, gid);
            if let Some(changed) = &mut self.changed {
                changed[target].insert(cell);
            }
        }
        differs
    }

    pub fn delete(&mut self, deletion: &Deletion, cells: &Region, takes_objects: bool) {
        for &target in BTreeSet::from_iter(&deletion.targets) {
            if !self.may_change(target, &deletion.options) {
                continue;
            } else if !self.outcome[target].target.holds_objects {
                cells
                    .cells()
                    .for_each(|cell| _ = self.set(target, cell, Gid::EMPTY));
            } else if takes_objects {
                self.outcome[target].cleared.extend(cells.cells());
            }
        }
    }

    /// Applies the rules of `pass` at those anchors in `blocks` where they match.
    pub fn apply(
        &mut self,
        pass: &'a Pass,
        blocks: &[CellRect],
        extent: CellRect,
        mending: Option<Mending<'_, 'a>>,
    ) -> Result<(), Halt<'a>> {
        let (border, found) = (
            pass.border,
            scan(&self.board, pass, blocks, extent, Matching::Fresh),
        );
        for (rule, anchors) in pass.rules.iter().zip(found) {
            let mut claims = Claims::default();
            if let Some(mending) = mending.filter(|_| rule.options.avoids_overlap) {
                for anchor in anchors.iter() {
                    if let Some(choice) = standing(mending.before, rule, anchor, border) {
                        claim(&mut claims, rule.result(choice), anchor);
                    }
                }
            }
            if !pass.is_serial {
                for anchor in anchors.iter() {
                    self.fire(rule, anchor, border, &mut claims, mending)?;
                }
                continue;
            }
            // A result may make a match, or spoil one, at any later anchor that sees it.
            let lattice = Lattice::of(rule, &self.board, border, extent);
            let mut waiting = BTreeSet::from_iter(anchors.iter().map(|[x, y]| [y, x]));
            while let Some(turn @ [y, x]) = waiting.pop_first() {
                if self.board.matches(rule, [x, y], border, Matching::Fresh)
                    && self.fire(rule, [x, y], border, &mut claims, mending)?
                {
                    let seeing = overlapping(shifted(pass.output, [x, y]), rule.input);
                    let seeing = self.board.images(seeing, border).flat_map(CellRect::cells);
                    let tried = seeing.filter(|cell| lattice.contains(*cell));
                    waiting.extend(tried.map(|[x, y]| [y, x]).filter(|it| *it > turn));
                }
            }
        }
        Ok(())
    }

    /// Puts down the result of a match, if chance and the options allow. Says whether that changed
    /// any cell.
    fn fire(
        &mut self,
        rule: &'a Rule,
        anchor: Cell,
        border: Border,
        claims: &mut Claims,
        mending: Option<Mending<'_, 'a>>,
    ) -> Result<bool, Halt<'a>> {
        let is_open = |board: &Board<'_>, target, cell| {
            let cell = board.landing(target, sum(anchor, cell), border)?;
            Some((
                cell,
                mending.is_none_or(|it| it.open[target].contains(cell)),
            ))
        };
        let is_closed =
            |part: &Part, cell| is_open(&self.board, part.target, cell).is_some_and(|it| !it.1);
        if mending.is_some()
            && rule
                .parts()
                .all(|part| part.covers.iter().all(|it| is_closed(part, *it)))
        {
            return Ok(false);
        }
        let kept = mending.and_then(|it| standing(it.before, rule, anchor, border));
        let Some(choice) = kept.or_else(|| rule.choose(anchor)) else {
            return Ok(false);
        };
        if rule.options.avoids_overlap && kept.is_none() {
            let is_blocked = |part: &Part| {
                let taken = claims.get(&part.target);
                let is_taken = |cell| taken.is_some_and(|it| it.contains(sum(anchor, cell)));
                (part.covers.iter()).any(|&cell| is_taken(cell) || is_closed(part, cell))
            };
            if rule.result(choice).any(is_blocked) {
                return Ok(false);
            }
            claim(claims, rule.result(choice), anchor);
        }
        let mut has_changed = false;
        for part in rule.result(choice) {
            if !self.may_change(part.target, &rule.options) {
                continue;
            }
            for &(cell, tile) in &part.tiles {
                if let Some((cell, true)) = is_open(&self.board, part.target, cell) {
                    let gid = self.gid_for(rule, tile)?;
                    has_changed |= self.set(part.target, cell, gid);
                }
            }
            let outcome = &mut self.outcome[part.target];
            if !part.properties.is_empty() && outcome.properties.last() != Some(&&part.properties) {
                outcome
                    .properties
                    .retain(|known| **known != part.properties);
                outcome.properties.push(&part.properties);
            }
            // The objects of an old match may have been moved or removed on purpose.
            let is_new = || {
                mending.is_none_or(|it| !it.before.matches(rule, anchor, border, Matching::Settled))
            };
            if !part.objects.is_empty() && is_new() {
                outcome.placed.push(placement(rule, part, anchor));
            }
            if outcome.placed.len() > MAX_OBJECTS {
                return Err(Halt::Refused(exceeded(
                    "the number of objects",
                    MAX_OBJECTS,
                )));
            }
        }
        Ok(has_changed)
    }

    fn gid_for(&self, rule: &'a Rule, tile: Option<RuleTile>) -> Result<Gid, Halt<'a>> {
        match (self.board.gid(tile), tile) {
            (None, Some(tile)) => Err(Halt::Lacks {
                rule_map: &rule.rule_map,
                tileset: &self.board.program.tilesets[tile.tileset],
                id: tile.id.number(),
            }),
            (gid, _) => Ok(gid.unwrap_or_default()),
        }
    }

    /// Takes away whatever `rule` can have put down at `anchor`, from each cell of a layer that
    /// `agrees` to it. A tile that it replaced comes back, if the pattern says which that was.
    pub fn lift(
        &mut self,
        rule: &'a Rule,
        anchor: Cell,
        border: Border,
        mut agrees: impl FnMut(usize, Cell) -> bool,
    ) {
        for part in rule.parts() {
            if !self.may_change(part.target, &rule.options) {
                continue;
            }
            for &(place, tile) in &part.tiles {
                if let Some(cell) = self.board.landing(part.target, sum(anchor, place), border)
                    && self.board.gid(tile) == Some(self.board.get(part.target, cell))
                    && let Some(gid) = tile.map_or(Some(Gid::EMPTY), |_| {
                        self.replaced(rule, part.target, place)
                    })
                    && agrees(part.target, cell)
                {
                    self.set(part.target, cell, gid);
                }
            }
            if !part.objects.is_empty() {
                (self.outcome[part.target].lifted).push(placement(rule, part, anchor));
            }
        }
    }

    /// What a cell held before `rule` put a tile there, as far as its pattern tells.
    fn replaced(&self, rule: &Rule, target: usize, place: Cell) -> Option<Gid> {
        let conditions = rule.patterns.iter().flatten().filter(|it| it.cell == place);
        let mut tests = conditions.map(|it| &self.board.program.tests[it.test]);
        match tests.find(|test| test.target == target) {
            Some(test) if !self.board.passes(test, Gid::EMPTY) => match test.contents[..] {
                [only] if !test.is_negated => self.board.gid(only.tile),
                _ => None,
            },
            _ => Some(Gid::EMPTY),
        }
    }
}

/// The choice whose tiles `board` has at `anchor`, whoever threw the dice for it.
fn standing(board: &Board<'_>, rule: &Rule, anchor: Cell, border: Border) -> Option<usize> {
    let stands = |choice: &usize| {
        let tiles = rule.result(*choice).flat_map(|part| {
            part.tiles.iter().filter_map(|&(cell, tile)| {
                let cell = board.landing(part.target, sum(anchor, cell), border)?;
                Some((board.gid(tile), board.get(part.target, cell)))
            })
        });
        tiles.clone().all(|(own, found)| own == Some(found)) && { tiles }
            .any(|(_, found)| !found.is_empty())
    };
    let mut choices = (rule.choose(anchor).into_iter()).chain(0..rule.choices.len().max(1));
    choices.find(stands)
}

fn claim<'a>(claims: &mut Claims, parts: impl Iterator<Item = &'a Part>, anchor: Cell) {
    for part in parts {
        let cells = part.covers.iter().map(|cell| sum(anchor, *cell));
        claims.entry(part.target).or_default().extend(cells);
    }
}

fn placement<'a>(rule: &'a Rule, part: &'a Part, anchor: Cell) -> Placement<'a> {
    Placement {
        rule_map: &rule.rule_map,
        objects: &part.objects,
        shift: difference(anchor, rule.origin),
    }
}
