//! Picks the tile of a Wang set that best fits a cell.

use std::cell::RefCell;
use std::collections::BTreeMap;

use jumpline_level::document::Gid;
use jumpline_level::edit::WangKind;
use jumpline_level::level::{TerrainSet, TilesetSlot, Transformations};
use rustc_hash::FxHashMap;

use super::marks::{self, Marks};
use crate::features::tiles::cells::Cell;
use crate::features::tiles::chance::Lottery;

/// How much it shows if a tile is wrong at each edge and corner. The top is what is walked on.
const MISMATCH: [u32; 8] = [11, 1, 5, 1, 5, 1, 5, 1];
/// More than all of those together.
const OUT_OF_PLACE: u32 = 100;

/// What a tile is in its set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Member {
    /// The terrain that it has most of.
    pub terrain: u8,
    pub marks: Marks,
}

/// What a cell needs of its tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Want {
    /// To be of this terrain, and to reach toward just these neighbours.
    Joined(Member),
    /// To have the marks that have just been painted, and to keep the others if it can.
    Marked { marks: Marks, painted: [bool; 8] },
}

impl Want {
    fn cost(self, kind: WangKind, tile: Member) -> u32 {
        let (Self::Joined(Member { marks, .. }) | Self::Marked { marks, .. }) = self;
        let wrong = marks::sides(kind).filter(|side| tile.marks[*side] != marks[*side]);
        match self {
            Self::Joined(Member { terrain, .. }) => {
                let foreign = OUT_OF_PLACE * u32::from(tile.terrain != terrain);
                foreign + wrong.map(|side| MISMATCH[side]).sum::<u32>()
            }
            Self::Marked { painted, .. } => {
                let is_painted =
                    |terrain| (0..8).any(|side| painted[side] && marks[side] == terrain);
                let cost = |side: usize| match painted[side] {
                    true => OUT_OF_PLACE,
                    false if is_painted(tile.marks[side]) => 2,
                    false => 3,
                };
                wrong.map(cost).sum()
            }
        }
    }
}

/// A Wang set, with its tiles as one level numbers them.
pub struct WangSet {
    pub kind: WangKind,
    /// Whether it is of ground against air, in tiles that fill their cells. In any other set, it is
    /// edges and corners that have a terrain.
    pub joins_cells: bool,
    /// Whether its terrains can end, with nothing beyond them.
    pub has_air: bool,
    members: FxHashMap<u32, Member>,
    /// The tiles that fit alike, flipped ones included.
    shapes: Vec<Shape>,
    /// The index of the shape that best meets each need so far.
    closest: RefCell<FxHashMap<Want, Option<usize>>>,
}

struct Shape {
    member: Member,
    tiles: Lottery,
    /// Whether all its tiles have a probability of 0, so that it is a last resort.
    is_shunned: bool,
}

impl WangSet {
    pub fn new(
        slot: &TilesetSlot,
        kind: WangKind,
        members: impl IntoIterator<Item = (u32, Member)>,
        allowed: Transformations,
    ) -> Self {
        let (mut by_number, mut alike) = (FxHashMap::default(), BTreeMap::<_, Vec<_>>::new());
        let flips = allowed_flags(allowed);
        for (id, member) in members {
            let Some((number, tile)) = slot.first_gid.checked_add(id).zip(slot.tileset.tile(id))
            else {
                continue;
            };
            by_number.insert(number, member);
            for gid in flips.iter().map(|flags| Gid(number | flags)) {
                let tiles = alike.entry(member.flipped(gid)).or_default();
                tiles.push((gid, tile.probability()));
            }
        }
        let shape = |(member, mut tiles): (Member, Vec<(Gid, f64)>)| {
            let is_as_drawn = |(gid, chance): &(Gid, f64)| gid.flags() == 0 && *chance > 0.0;
            if allowed.prefer_untransformed && tiles.iter().any(is_as_drawn) {
                tiles.retain(is_as_drawn);
            }
            Shape {
                member,
                is_shunned: tiles.iter().all(|(_, chance)| *chance == 0.0),
                tiles: Lottery::new(tiles),
            }
        };
        let has_air = |it: &Member| marks::sides(kind).any(|side| it.marks[side] == 0);
        Self {
            kind,
            joins_cells: joins_cells(kind, by_number.values().map(|it| it.marks)),
            has_air: by_number.values().any(has_air),
            members: by_number,
            shapes: alike.into_iter().map(shape).collect(),
            closest: RefCell::default(),
        }
    }

    /// What `gid` is in this set, as it is flipped.
    pub fn member(&self, gid: Gid) -> Option<Member> {
        Some(self.members.get(&gid.number())?.flipped(gid))
    }

    /// The tiles of a terrain, unflipped.
    pub fn tiles_of(&self, terrain: u8) -> impl Iterator<Item = Gid> {
        let own = self
            .members
            .iter()
            .filter(move |(_, it)| it.terrain == terrain);
        own.map(|(number, _)| Gid(*number))
    }

    /// One of the tiles that fit best, drawn by probability and always the same for this cell.
    pub fn pick(&self, want: Want, cell: Cell) -> Option<Gid> {
        Some(self.closest(want)?.tiles.draw(cell, 0))
    }

    /// How well `gid` fits, beside the tile that would be picked. Better is greater.
    pub fn compare(&self, want: Want, gid: Gid) -> Option<std::cmp::Ordering> {
        let [own, best] = [self.member(gid)?, self.closest(want)?.member];
        Some(want.cost(self.kind, best).cmp(&want.cost(self.kind, own)))
    }

    fn closest(&self, want: Want) -> Option<&Shape> {
        let cost = |index: &usize| {
            let shape = &self.shapes[*index];
            want.cost(self.kind, shape.member) + OUT_OF_PLACE / 2 * u32::from(shape.is_shunned)
        };
        let mut known = self.closest.borrow_mut();
        let index = known.entry(want);
        let index = index.or_insert_with(|| (0..self.shapes.len()).min_by_key(cost));
        Some(&self.shapes[(*index)?])
    }
}

impl Member {
    fn flipped(self, gid: Gid) -> Self {
        let marks = marks::flipped(self.marks, gid);
        Self { marks, ..self }
    }
}

fn joins_cells(kind: WangKind, mut tiles: impl Iterator<Item = Marks>) -> bool {
    let is_plain = |marks: Marks| {
        let main = marks::main_terrain(marks);
        marks.iter().all(|mark| [0, main].contains(mark))
    };
    kind != WangKind::Corner && tiles.all(is_plain)
}

/// The tiles of a set, by id.
///
/// The tile for a cell on its own has no marks, and Tiled keeps no such tile in a set. So it is
/// stored as the tile that stands for its terrain.
pub fn members(set: &TerrainSet) -> BTreeMap<u32, Member> {
    let marked = set.tiles.iter().map(|(id, marks)| {
        let marks = marks::of_kind(set.kind, *marks);
        let terrain = marks::main_terrain(marks).max(1);
        (*id, Member { terrain, marks })
    });
    let mut members = BTreeMap::from_iter(marked);
    if joins_cells(set.kind, members.values().map(|it| it.marks)) {
        for (terrain, id) in (1..=u8::MAX).zip(set.terrains.iter().map(|it| it.tile)) {
            let marks = Marks::default();
            let is_lone = |id: &u32| members.get(id).is_none_or(|it| it.marks == marks);
            members.extend(id.filter(is_lone).map(|id| (id, Member { terrain, marks })));
        }
    }
    members
}

/// The flags of each way that a tile may lie, beginning with none.
pub fn allowed_flags(allowed: Transformations) -> Vec<u32> {
    let (x, y, diagonal) = (Gid::FLIP_X, Gid::FLIP_Y, Gid::FLIP_DIAGONAL);
    let mut flags = match allowed.rotate {
        true => vec![0, x | diagonal, x | y, y | diagonal],
        false => vec![0],
    };
    for (is_allowed, flip) in [(allowed.flip_x, x), (allowed.flip_y, y)] {
        if is_allowed && !flags.contains(&flip) {
            flags.extend(flags.clone().into_iter().map(|flags| flags ^ flip));
        }
    }
    flags
}
