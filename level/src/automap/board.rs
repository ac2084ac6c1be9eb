//! The layers of a map that rules read and write, as they are in the course of a run.

use std::ops::Range;

use super::options::Border;
use super::region::{Cell, grown, shifted, sum};
use super::rule::{Content, Matching, Program, Rule, RuleTile, Test};
use crate::document::limits::MAX_SIDE;
use crate::document::{CellRect, Gid, LayerKey, LayerKind, Map, TileGrid, TilesetIdentity};
use crate::files::Files;

#[derive(Clone)]
pub(super) struct Board<'a> {
    pub program: &'a Program,
    /// One for each of the program's targets.
    pub layers: Vec<BoardLayer>,
    /// The map's cells, unless it is infinite.
    pub frame: Option<CellRect>,
    /// The gids that the map has for each of the program's tilesets.
    numbers: Vec<Range<u32>>,
}

#[derive(Clone)]
pub(super) struct BoardLayer {
    /// `None` for one that the map lacks.
    pub key: Option<LayerKey>,
    pub grid: TileGrid,
    pub is_locked: bool,
    extent: CellRect,
}

impl<'a> Board<'a> {
    pub fn new(program: &'a Program, files: &dyn Files, map: &Map) -> Self {
        let identities = (map.tilesets().iter()).map(|it| {
            (
                TilesetIdentity::of(&it.element, files, map.path()),
                it.first_gid,
            )
        });
        let identities = Vec::from_iter(identities);
        let numbers = program.tilesets.iter().map(|wanted| {
            let &(_, first) = identities.iter().find(|(own, _)| own == wanted)?;
            let later = identities.iter().map(|it| it.1).filter(|it| *it > first);
            Some(first..later.min().unwrap_or(Gid::MAX_NUMBER + 1))
        });
        let mut board = Self {
            program,
            layers: Vec::new(),
            frame: (!map.header().infinite).then(|| CellRect::new([0; 2], map.header().size())),
            numbers: numbers.map(Option::unwrap_or_default).collect(),
        };
        board.take_layers(map);
        board
    }

    /// Holds the layers of `map`, which must number its tiles as the board's own map does.
    pub fn take_layers(&mut self, map: &Map) {
        let layers = self.program.targets.iter().map(|target| {
            let layer = map.all_layers().find(|layer| match layer.kind {
                LayerKind::Tiles(_) => !target.holds_objects && layer.name == target.name,
                LayerKind::Objects(_) => target.holds_objects && layer.name == target.name,
                _ => false,
            });
            let key = layer.map(|layer| layer.key);
            BoardLayer {
                key,
                grid: layer.and_then(|it| it.tiles()).cloned().unwrap_or_default(),
                is_locked: key.is_some_and(|key| map.lineage(key).any(|it| it.locked)),
                extent: match (self.frame, layer.map(|layer| &layer.kind)) {
                    (None, _) => grown(CellRect::default(), MAX_SIDE),
                    (_, Some(LayerKind::Tiles(it))) => CellRect::new([0; 2], [it.width, it.height]),
                    (Some(frame), _) => frame,
                },
            }
        });
        self.layers = layers.collect();
    }

    /// The map's gid for `tile`, unless it has none for it yet.
    pub fn gid(&self, tile: Option<RuleTile>) -> Option<Gid> {
        let Some(RuleTile { tileset, id }) = tile else {
            return Some(Gid::EMPTY);
        };
        let numbers = &self.numbers[tileset];
        let number = numbers.start + id.number();
        numbers.contains(&number).then(|| id.with_number(number))
    }

    /// The cell that is seen in place of `cell`, which may be beyond the edge.
    fn seen_at(&self, cell: Cell, border: Border) -> Cell {
        let Some(frame) = self.frame else { return cell };
        let size = [frame.width as i32, frame.height as i32];
        match border {
            Border::Wrap => [0, 1].map(|axis| cell[axis].rem_euclid(size[axis])),
            Border::Overflow => [0, 1].map(|axis| cell[axis].clamp(0, size[axis] - 1)),
            Border::Closed | Border::Empty => cell,
        }
    }

    /// Where a result that is aimed at `cell` lands, if that is on the layer.
    pub fn landing(&self, target: usize, cell: Cell, border: Border) -> Option<Cell> {
        let cell = match border {
            Border::Wrap => self.seen_at(cell, border),
            _ => cell,
        };
        self.layers[target].extent.contains(cell).then_some(cell)
    }

    /// `area`, and where the map wraps round, the same cells as they are seen beyond each edge.
    pub fn images(&self, area: CellRect, border: Border) -> impl Iterator<Item = CellRect> + use<> {
        let frame = self.frame.filter(|_| border == Border::Wrap);
        let [width, height] = frame.map_or([0; 2], |it| [it.width as i32, it.height as i32]);
        let laps = grown(CellRect::new([0; 2], [1; 2]), frame.is_some().into());
        (laps.cells()).map(move |[x, y]| shifted(area, [x * width, y * height]))
    }

    pub fn get(&self, target: usize, [x, y]: Cell) -> Gid {
        self.layers[target].grid.get(x, y)
    }

    /// Fills `row` with what is seen from `start` rightwards.
    pub fn read_row(&self, target: usize, start: Cell, border: Border, row: &mut [Gid]) {
        let [_, y] = self.seen_at(start, border);
        self.layers[target].grid.read_row([start[0], y], row);
        if let (Some(frame), Border::Wrap | Border::Overflow) = (self.frame, border) {
            for (x, gid) in (start[0]..).zip(row) {
                if !frame.columns().contains(&x) {
                    *gid = self.get(target, self.seen_at([x, y], border));
                }
            }
        }
    }

    pub fn passes(&self, test: &Test, gid: Gid) -> bool {
        let is_it = |content: &Content| {
            self.gid(content.tile)
                .is_some_and(|own| content.accepts(own, gid))
        };
        test.contents.iter().any(is_it) != test.is_negated
    }

    /// Whether the pattern of `rule` is at `anchor`.
    pub fn matches(&self, rule: &Rule, anchor: Cell, border: Border, matching: Matching) -> bool {
        rule.patterns.iter().any(|pattern| {
            pattern.iter().all(|condition| {
                let cell = self.seen_at(sum(anchor, condition.cell), border);
                let mut tests = condition.tests(matching).map(|it| &self.program.tests[it]);
                tests.any(|test| self.passes(test, self.get(test.target, cell)))
            })
        })
    }
}
