//! Discs that drift, absorb one another, and move only by throwing away part of themselves.
//!
//! Mass and momentum are integers that are only ever moved from one blob to another, so both are
//! conserved exactly, momentum away from walls. Geometry is `f64` with software trigonometry, which
//! is the same on every platform.
//!
//! ```
//! use jumpline_physics::blobs::{Blob, BlobId, Mass, Swarm, Tuning};
//! use jumpline_physics::{Rect, Vec2, World};
//!
//! let mut swarm = Swarm::new([
//!     Blob::new(BlobId(1), Mass::new(900.0), Vec2::from_px(100.0, 100.0), [30.0, 0.0]),
//!     Blob::new(BlobId(2), Mass::new(100.0), Vec2::from_px(150.0, 100.0), [0.0, 0.0]),
//! ]);
//! let arena = Rect::from_px(0.0, 0.0, 800.0, 480.0);
//! for tick in 1..=120 {
//!     swarm.tick(&World::default(), arena, &Tuning::default(), tick);
//! }
//! let [survivor] = swarm.blobs() else { panic!("one has eaten the other") };
//! assert_eq!((survivor.mass().get(), survivor.velocity()), (1000.0, [27.0, 0.0]));
//! ```

mod absorb;
mod blob;
mod disc;
mod pairs;
mod tuning;
mod walls;

pub use blob::{Blob, BlobId, Mass, Momentum};
pub use tuning::Tuning;

use crate::{Rect, Vec2, World};
use walls::Walls;

/// All the blobs of a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Swarm {
    /// In order of id.
    blobs: Vec<Blob>,
    next_id: u64,
}

/// The end of a blob.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Absorbed {
    /// The blob that is gone.
    pub blob: BlobId,
    /// Where it was.
    pub at: Vec2,
    /// The blob that took the most of what was left of it.
    pub by: BlobId,
}

/// What a blob can hope for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook {
    /// The mass of all that is smaller than it.
    pub edible: Mass,
    /// The smallest blob that it cannot eat. `None` if it is the largest.
    pub next_larger: Option<Blob>,
    /// Whether eating all that it can, smallest first, would make it the largest.
    pub can_become_largest: bool,
}

impl Swarm {
    /// A swarm of blobs, each with an id of its own. Those with no mass are left out.
    pub fn new(blobs: impl IntoIterator<Item = Blob>) -> Self {
        let mut blobs: Vec<_> = blobs
            .into_iter()
            .filter(|blob| blob.mass > Mass::ZERO)
            .collect();
        blobs.sort_by_key(|blob| blob.id);
        let next_id = blobs.last().map_or(0, |last| last.id.0.saturating_add(1));
        Self { blobs, next_id }
    }

    /// Every blob, in order of id.
    pub fn blobs(&self) -> &[Blob] {
        &self.blobs
    }

    /// The blob with this id, unless it has been absorbed.
    pub fn get(&self, id: BlobId) -> Option<&Blob> {
        self.index_of(id).map(|index| &self.blobs[index])
    }

    fn index_of(&self, id: BlobId) -> Option<usize> {
        self.blobs.binary_search_by_key(&id, |blob| blob.id).ok()
    }

    /// Plays the tick that ends at `tick`: each blob drifts, bouncing off the solids and the sides of
    /// `arena`, and then wherever two overlap the larger takes the overlap from the smaller.
    pub fn tick(
        &mut self,
        world: &World,
        arena: Rect,
        tuning: &Tuning,
        tick: u32,
    ) -> Vec<Absorbed> {
        let mut walls = Walls::new(world, tick);
        for blob in &mut self.blobs {
            let radius = blob.radius(tuning);
            walls.drift(blob, radius);
            walls::confine(blob, radius, arena);
        }
        absorb::absorb(&mut self.blobs, tuning)
    }

    /// Pushes a blob towards `degrees`, clockwise from the right, by throwing a new blob the other way.
    ///
    /// Gives the new blob, or `None` if the blob is gone or too small to divide.
    pub fn eject(
        &mut self,
        id: BlobId,
        degrees: f64,
        world: &World,
        tuning: &Tuning,
        tick: u32,
    ) -> Option<&Blob> {
        let index = self.index_of(id)?;
        let source = &mut self.blobs[index];
        let mass = source.mass.share(tuning.blob_eject_share.get());
        if mass < Mass::CRUMB {
            return None;
        }
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let behind = |distance: f64| [-cos * distance, -sin * distance];
        let exhaust = Momentum::of(mass, behind(tuning.blob_exhaust_speed.speed()));
        let momentum = source.momentum.share(mass.over(source.mass)) + exhaust;
        source.mass -= mass;
        source.momentum -= momentum;

        let mut ejected = Blob {
            id: BlobId(self.next_id),
            position: source.position,
            mass,
            momentum,
        };
        // It travels out from the middle, so that it cannot appear on the far side of a wall.
        let radius = ejected.radius(tuning);
        let [x, y] = behind(source.radius(tuning) + radius);
        Walls::new(world, tick).shove(&mut ejected, radius, Vec2::from_px(x, y));
        self.next_id = self.next_id.saturating_add(1);
        self.blobs.push(ejected);
        self.blobs.last()
    }

    /// Whether this blob is there, and larger than every other.
    pub fn is_largest(&self, id: BlobId) -> bool {
        self.get(id)
            .is_some_and(|blob| self.others(id).all(|other| other.mass < blob.mass))
    }

    /// What this blob can hope for, unless it has been absorbed.
    pub fn outlook(&self, id: BlobId) -> Option<Outlook> {
        let mass = self.get(id)?.mass;
        let mut others: Vec<_> = self.others(id).collect();
        others.sort_by_key(|other| other.mass);
        let (smaller, larger) = others.split_at(others.partition_point(|other| other.mass < mass));
        let edible = smaller.iter().map(|other| other.mass).sum();
        let eat = |grown: Mass, other: &&Blob| (other.mass < grown).then(|| grown + other.mass);
        Some(Outlook {
            edible,
            next_larger: larger.first().map(|&&blob| blob),
            can_become_largest: larger.iter().try_fold(mass + edible, eat).is_some(),
        })
    }

    fn others(&self, id: BlobId) -> impl Iterator<Item = &Blob> {
        self.blobs.iter().filter(move |blob| blob.id != id)
    }
}
