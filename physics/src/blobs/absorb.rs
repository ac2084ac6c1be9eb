//! Moves mass from smaller blobs to the larger ones that overlap them.

use super::disc::lens_area;
use super::pairs::{self, Disc};
use super::{Absorbed, Blob, Mass, Momentum, Tuning};

/// How many blobs can feed on one in a tick. Without a limit, a heap would need memory for every pair.
const MOST_EATERS: u8 = 64;

/// What one blob takes from another, each named by its place in the swarm.
struct Bite {
    prey: usize,
    eater: usize,
    mass: Mass,
    momentum: Momentum,
}

/// Judges every pair as things stand, and only then moves anything, so that order does not matter.
pub(super) fn absorb(blobs: &mut Vec<Blob>, tuning: &Tuning) -> Vec<Absorbed> {
    let mut bites = claims(blobs, tuning);
    // Each prey's largest bite comes first, and then the lowest id.
    bites.sort_unstable_by_key(|bite| (bite.prey, std::cmp::Reverse(bite.mass), bite.eater));
    let mut finishers = Vec::new();
    for bites in bites.chunk_by_mut(|a, b| a.prey == b.prey) {
        if share_out(&blobs[bites[0].prey], bites) {
            finishers.push((bites[0].prey, bites[0].eater));
        }
    }
    for bite in bites {
        blobs[bite.prey].mass -= bite.mass;
        blobs[bite.prey].momentum -= bite.momentum;
        blobs[bite.eater].mass += bite.mass;
        blobs[bite.eater].momentum += bite.momentum;
    }

    // One that was eaten whole lives on in what it ate in the same tick.
    let gone = finishers
        .into_iter()
        .filter(|&(prey, _)| blobs[prey].mass == Mass::ZERO);
    let absorbed: Vec<_> = gone
        .map(|(prey, eater)| Absorbed {
            blob: blobs[prey].id,
            at: blobs[prey].position,
            by: blobs[eater].id,
        })
        .collect();
    if !absorbed.is_empty() {
        blobs.retain(|blob| blob.mass > Mass::ZERO);
    }
    absorbed
}

/// The mass of each overlap. Blobs of equal mass pass through each other.
fn claims(blobs: &[Blob], tuning: &Tuning) -> Vec<Bite> {
    let disc = |(index, blob): (usize, &Blob)| Disc {
        center: blob.position,
        radius: blob.radius(tuning),
        index,
    };
    let discs: Vec<_> = blobs.iter().enumerate().map(disc).collect();
    let (mut bites, mut eaters) = (Vec::new(), vec![0; blobs.len()]);
    pairs::overlapping(&discs, |large, small, distance| {
        let (eater, prey) = (large.index, small.index);
        if eaters[prey] == MOST_EATERS {
            return;
        }
        let mass = Mass::of_area(lens_area(large.radius, small.radius, distance), tuning);
        if mass > Mass::ZERO {
            eaters[prey] += 1;
            bites.push(Bite {
                prey,
                eater,
                mass,
                momentum: Momentum::default(),
            });
        }
    });
    bites
}

/// Fits the bites to what `prey` has, and gives each its share of the momentum. True if they take it all.
fn share_out(prey: &Blob, bites: &mut [Bite]) -> bool {
    let claimed: Mass = bites.iter().map(|bite| bite.mass).sum();
    let takes_all = claimed + Mass::CRUMB > prey.mass;
    let (mut mass_left, mut momentum_left) = (prey.mass, prey.momentum);
    for bite in &mut *bites {
        if takes_all {
            bite.mass = prey.mass.share(bite.mass.over(claimed)).min(mass_left);
        }
        bite.momentum = prey.momentum.share(bite.mass.over(prey.mass));
        mass_left -= bite.mass;
        momentum_left -= bite.momentum;
    }
    if takes_all {
        bites[0].mass += mass_left;
        bites[0].momentum += momentum_left;
    }
    takes_all
}
