//! The spatial index under solids and triggers.
//!
//! Space is cut into chunks of 16x16 cells, and only chunks that hold something exist, so distance
//! costs nothing. An item larger than a chunk goes to a coarser tier, so size costs nothing either.
//! Chunks never change: an update rebuilds those that it touches and shares the rest.

mod shards;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::shards::Shards;
use crate::{Length, Rect, Vec2};

/// A cell of the finest tier is 2^18 units, or about 73 px, across.
const FINEST_CELL_BITS: u32 = 18;
const CHUNK_BITS: u32 = 4;
const CHUNK_SIDE: usize = 1 << CHUNK_BITS;
/// A chunk with no more items than this is searched without cells.
const FEW: usize = 8;

/// Something that keeps to a rectangle.
pub trait Bounded: Clone {
    /// All that it ever covers.
    fn bounds(&self) -> Rect;
}

/// Things found by where they are. A clone is cheap, and a change copies only what it touches.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    tiers: Vec<Tier<T>>,
}

#[derive(Clone, Debug)]
struct Tier<T> {
    cell_bits: u32,
    chunks: Shards<Arc<Chunk<T>>>,
}

/// The column and row of a cell or a chunk.
type Square = [i64; 2];

#[inline]
fn square_of(point: Vec2, bits: u32) -> Square {
    [point.x.0 >> bits, point.y.0 >> bits]
}

/// A block of cells or chunks, both ends included.
#[derive(Clone, Copy)]
struct Block {
    first: Square,
    last: Square,
}

impl Block {
    #[inline]
    fn under(area: Rect, bits: u32) -> Self {
        Self {
            first: square_of(area.min, bits),
            last: square_of(area.max, bits),
        }
    }

    /// The part of this block of cells that lies in `chunk`.
    #[inline]
    fn in_chunk(self, chunk: Square) -> Self {
        let start = chunk.map(|index| index << CHUNK_BITS);
        Self {
            first: [0, 1].map(|axis| self.first[axis].max(start[axis])),
            last: [0, 1].map(|axis| self.last[axis].min(start[axis] + CHUNK_SIDE as i64 - 1)),
        }
    }

    fn count(self) -> usize {
        let side = |axis: usize| {
            usize::try_from(self.last[axis] - self.first[axis] + 1).unwrap_or(usize::MAX)
        };
        side(0).saturating_mul(side(1))
    }

    fn contains(self, square: Square) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&square[axis]))
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(Square)) {
        for y in self.first[1]..self.last[1] + 1 {
            for x in self.first[0]..self.last[0] + 1 {
                visit([x, y]);
            }
        }
    }
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { tiers: Vec::new() }
    }
}

impl<T: Bounded> Grid<T> {
    /// Visits each item that touches `area`, once, in no particular order.
    #[inline]
    pub fn visit<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a T)) {
        for tier in &self.tiers {
            let cells = Block::under(area, tier.cell_bits);
            let [first, last] =
                [cells.first, cells.last].map(|[x, y]| [x >> CHUNK_BITS, y >> CHUNK_BITS]);
            if first != last {
                tier.visit_across_chunks(area, &mut visit);
            } else if let Some(chunk) = tier.chunks.get(first) {
                chunk.visit(cells, area, &mut visit);
            }
        }
    }

    /// Whether it holds nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tiers.is_empty()
    }

    /// Each item, once, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.tiers.iter().flat_map(|tier| {
            tier.chunks.iter().flat_map(|(at, chunk)| {
                chunk
                    .items
                    .iter()
                    .filter(|item| tier.block_under(item.bounds()).first == *at)
            })
        })
    }

    /// Removes the items that touch `area` and that `unwanted` picks.
    pub fn remove(&mut self, area: Rect, unwanted: impl Fn(&T) -> bool) {
        let goes = |item: &T| item.bounds().touches(area) && unwanted(item);
        for tier in &mut self.tiers {
            let mut homes = Vec::new();
            tier.chunks_under(area, |_, chunk| {
                for item in chunk.items.iter().filter(|item| goes(item)) {
                    tier.block_under(item.bounds())
                        .for_each(|at| homes.push(at));
                }
            });
            homes.sort_unstable();
            homes.dedup();
            for at in homes {
                let kept = tier
                    .items(at)
                    .iter()
                    .filter(|item| !goes(item))
                    .cloned()
                    .collect();
                tier.replace(at, kept);
            }
        }
        self.tiers.retain(|tier| tier.chunks.len() > 0);
    }

    /// Starts adding items.
    pub(crate) fn batch(&mut self) -> Batch<'_, T> {
        Batch {
            grid: self,
            arrivals: Vec::new(),
            index: FxHashMap::default(),
            latest: 0,
        }
    }

    fn tier(&mut self, cell_bits: u32) -> &mut Tier<T> {
        let found = self
            .tiers
            .binary_search_by_key(&cell_bits, |tier| tier.cell_bits);
        let index = found.unwrap_or_else(|index| {
            self.tiers.insert(
                index,
                Tier {
                    cell_bits,
                    chunks: Shards::default(),
                },
            );
            index
        });
        &mut self.tiers[index]
    }
}

impl<T: Bounded> Extend<T> for Grid<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let mut batch = self.batch();
        items.into_iter().for_each(|item| batch.add(item));
        batch.commit();
    }
}

/// A chunk, by its tier's `cell_bits` and its place.
type Address = (u32, Square);

/// Items on their way into a grid, so that each chunk that they touch is rebuilt only once.
#[must_use]
pub(crate) struct Batch<'a, T> {
    grid: &'a mut Grid<T>,
    arrivals: Vec<(Address, Vec<T>)>,
    /// Where each chunk is in `arrivals`.
    index: FxHashMap<Address, usize>,
    /// Items mostly come row by row, so the next is likely to go where the last one did.
    latest: usize,
}

impl<T: Bounded> Batch<'_, T> {
    #[inline(always)]
    pub fn add(&mut self, item: T) {
        let size = item.bounds().size();
        let cell_bits = cell_bits_for(size.x.max(size.y));
        let block = Block::under(item.bounds(), cell_bits + CHUNK_BITS);
        if block.first == block.last {
            self.bound_for((cell_bits, block.first)).push(item);
        } else {
            block.for_each(|at| self.bound_for((cell_bits, at)).push(item.clone()));
        }
    }

    #[inline(always)]
    fn bound_for(&mut self, address: Address) -> &mut Vec<T> {
        if self
            .arrivals
            .get(self.latest)
            .is_none_or(|(latest, _)| *latest != address)
        {
            self.turn_to(address);
        }
        let items = &mut self.arrivals[self.latest].1;
        // Neighbouring lists block each other's growth, so each step is a copy: take fewer of them.
        if items.len() == items.capacity() {
            items.reserve(items.len() * 7);
        }
        items
    }

    fn turn_to(&mut self, address: Address) {
        self.latest = *self.index.entry(address).or_insert_with(|| {
            self.arrivals.push((address, Vec::new()));
            self.arrivals.len() - 1
        });
    }

    pub fn commit(self) {
        for ((cell_bits, at), mut items) in self.arrivals {
            let tier = self.grid.tier(cell_bits);
            items.extend_from_slice(tier.items(at));
            tier.replace(at, items);
        }
    }
}

/// The finest tier whose chunks are at least `size` across, so that an item lies in four at most.
#[inline]
fn cell_bits_for(size: Length) -> u32 {
    let size_bits = i64::BITS - size.0.leading_zeros();
    FINEST_CELL_BITS
        + size_bits
            .saturating_sub(FINEST_CELL_BITS + CHUNK_BITS)
            .next_multiple_of(CHUNK_BITS)
}

impl<T: Bounded> Tier<T> {
    fn block_under(&self, area: Rect) -> Block {
        Block::under(area, self.cell_bits + CHUNK_BITS)
    }

    /// An item in several chunks is visited from the one where its overlap with `area` begins.
    #[inline(never)]
    fn visit_across_chunks<'a>(&'a self, area: Rect, visit: &mut dyn FnMut(&'a T)) {
        let cells = Block::under(area, self.cell_bits);
        self.chunks_under(area, |at, chunk| {
            chunk.visit(cells.in_chunk(at), area, &mut |item| {
                let start = item.bounds().min.max_each(area.min);
                if square_of(start, self.cell_bits + CHUNK_BITS) == at {
                    visit(item);
                }
            });
        });
    }

    /// Looks up each place or tries each chunk, whichever there are fewer of.
    fn chunks_under<'a>(&'a self, area: Rect, mut visit: impl FnMut(Square, &'a Chunk<T>)) {
        let block = self.block_under(area);
        if block.count() <= self.chunks.len() {
            block.for_each(|at| {
                if let Some(chunk) = self.chunks.get(at) {
                    visit(at, chunk);
                }
            });
        } else {
            let inside = self.chunks.iter().filter(|(at, _)| block.contains(**at));
            inside.for_each(|(at, chunk)| visit(*at, chunk));
        }
    }

    fn items(&self, at: Square) -> &[T] {
        self.chunks.get(at).map_or(&[], |chunk| &chunk.items)
    }

    fn replace(&mut self, at: Square, items: Vec<T>) {
        let chunk = (!items.is_empty()).then(|| Chunk::new(at, self.cell_bits, items));
        self.chunks.set(at, chunk.map(Arc::new));
    }
}

#[derive(Debug)]
struct Chunk<T> {
    items: Box<[T]>,
    /// `None` if there are so few items that it is quicker to try them all.
    cells: Option<Box<Cells>>,
}

/// Which of a chunk's items lie in each of its cells.
#[derive(Debug)]
struct Cells {
    /// Where each cell's stretch of `members` starts, row by row.
    starts: [u32; CHUNK_SIDE * CHUNK_SIDE + 1],
    members: Box<[Member]>,
}

/// An item's index, and whether the item carries on from the cell to the left or the cell above.
#[derive(Clone, Copy, Debug)]
struct Member(u32);

impl Member {
    const FROM_LEFT: u32 = 1;
    const FROM_ABOVE: u32 = 2;

    #[inline]
    fn index(self) -> usize {
        self.0 as usize >> 2
    }

    /// The ways in which `block` carries on into `cell`.
    #[inline]
    fn carried(block: Block, cell: Square) -> u32 {
        u32::from(cell[0] > block.first[0]) * Self::FROM_LEFT
            + u32::from(cell[1] > block.first[1]) * Self::FROM_ABOVE
    }
}

/// A cell's place among those of its chunk.
#[inline]
fn slot([x, y]: Square) -> usize {
    y as usize % CHUNK_SIDE * CHUNK_SIDE + x as usize % CHUNK_SIDE
}

impl Cells {
    /// A counting sort: each cell's end is found first, and moves to its start as it is filled.
    fn new(at: Square, blocks: impl Iterator<Item = Block> + Clone) -> Self {
        let mut starts = [0; CHUNK_SIDE * CHUNK_SIDE + 1];
        for block in blocks.clone() {
            block.in_chunk(at).for_each(|cell| starts[slot(cell)] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut members = vec![Member(0); total as usize].into_boxed_slice();
        for (index, block) in (0..).zip(blocks) {
            block.in_chunk(at).for_each(|cell| {
                starts[slot(cell)] -= 1;
                members[starts[slot(cell)] as usize] =
                    Member(index << 2 | Member::carried(block, cell));
            });
        }
        Self { starts, members }
    }
}

impl<T: Bounded> Chunk<T> {
    fn new(at: Square, cell_bits: u32, items: Vec<T>) -> Self {
        let blocks = items
            .iter()
            .map(|item| Block::under(item.bounds(), cell_bits));
        let cells = (items.len() > FEW).then(|| Box::new(Cells::new(at, blocks)));
        Self {
            items: items.into(),
            cells,
        }
    }

    /// `block` is its cells under `area`. An item in several of them is visited from the first.
    #[inline(always)]
    fn visit<'a>(&'a self, block: Block, area: Rect, visit: &mut impl FnMut(&'a T)) {
        let Some(cells) = &self.cells else {
            for item in &self.items {
                if item.bounds().touches(area) {
                    visit(item);
                }
            }
            return;
        };
        let [[left, top], [right, bottom]] = [block.first, block.last]
            .map(|[x, y]| [x as usize % CHUNK_SIDE, y as usize % CHUNK_SIDE]);
        let (items, mut seen_above) = (&*self.items, 0);
        for row in top..bottom + 1 {
            // The cells of a row have their members side by side.
            let starts = &cells.starts[row % CHUNK_SIDE * CHUNK_SIDE..][..=CHUNK_SIDE];
            let [start, second, end] =
                [left, left + 1, right + 1].map(|column| starts[column] as usize);
            for (index, member) in (start..).zip(cells.members.get(start..end).unwrap_or_default())
            {
                let seen = seen_above + u32::from(index >= second) * Member::FROM_LEFT;
                if member.0 & seen == 0 && items[member.index()].bounds().touches(area) {
                    visit(&items[member.index()]);
                }
            }
            seen_above = Member::FROM_ABOVE;
        }
    }
}
