//! Cuts outlines into trapezoids.

use std::collections::BTreeMap;

use super::{Length, Trapezoid, Vec2};

/// How many edges the sweep may cross, on average, at each of its stops.
const CROSSINGS_PER_CORNER: usize = 128;

/// An edge, from left to right.
#[derive(Clone, Copy)]
struct Edge {
    left: Vec2,
    right: Vec2,
}

impl Edge {
    fn new(a: Vec2, b: Vec2) -> Self {
        Self {
            left: a.min(b),
            right: a.max(b),
        }
    }

    /// Rounded upwards on the screen, which a mirror image agrees with.
    fn y_at(self, x: Length) -> Length {
        let size = self.right - self.left;
        let drop = size.y.times(x - self.left.x).div_euclid(size.x.0.into());
        self.left.y + Length(drop as i64)
    }
}

/// The segment from `a` to `b`, with no thickness.
pub(super) fn line(a: Vec2, b: Vec2) -> Trapezoid {
    let Edge { left, right } = Edge::new(a, b);
    Trapezoid::new([left.x, right.x], [left.y, right.y], [left.y, right.y])
}

/// The inside of a closed outline, by the even-odd rule.
///
/// A line sweeps from left to right and stops at each corner. The edges that it crosses pair up from
/// the top, and a trapezoid lasts for as long as its two edges stay a pair.
///
/// `None` if there is no inside, or the outline is such a tangle that the work would have no bound.
pub(super) fn fill(points: &[Vec2]) -> Option<Vec<Trapezoid>> {
    let next = points.iter().cycle().skip(1);
    let mut edges: Vec<Edge> = points
        .iter()
        .zip(next)
        .map(|(&a, &b)| Edge::new(a, b))
        .collect();
    edges.retain(|edge| edge.left.x < edge.right.x);
    edges.sort_by_key(|edge| edge.left.x);
    let mut stops: Vec<Length> = points.iter().map(|point| point.x).collect();
    stops.sort_unstable();
    stops.dedup();

    let mut parts = Vec::new();
    let mut budget = CROSSINGS_PER_CORNER * points.len();
    let mut waiting = (0..edges.len()).peekable();
    let mut crossed: Vec<usize> = Vec::new();
    let mut open: BTreeMap<[usize; 2], Length> = BTreeMap::new();
    for (index, &x) in stops.iter().enumerate() {
        crossed.retain(|&edge| edges[edge].right.x > x);
        crossed.extend(std::iter::from_fn(|| {
            waiting.next_if(|&edge| edges[edge].left.x == x)
        }));
        budget = budget.checked_sub(crossed.len())?;
        if let Some(&ahead) = stops.get(index + 1) {
            crossed.sort_by_cached_key(|&edge| edges[edge].y_at(x) + edges[edge].y_at(ahead));
        }
        let pairs = crossed.as_chunks().0.iter();
        let still_open = pairs
            .map(|pair| (*pair, open.remove(pair).unwrap_or(x)))
            .collect();
        for (pair, since) in std::mem::replace(&mut open, still_open) {
            between(pair.map(|edge| edges[edge]), [since, x], &mut parts);
        }
    }
    (!parts.is_empty()).then_some(parts)
}

/// Adds what lies between two edges: a trapezoid, or two triangles where an outline crosses itself.
fn between([a, b]: [Edge; 2], x: [Length; 2], parts: &mut Vec<Trapezoid>) {
    let part = |x: [Length; 2]| {
        let top = x.map(|x| a.y_at(x).min(b.y_at(x)));
        let bottom = x.map(|x| a.y_at(x).max(b.y_at(x)));
        Trapezoid::new(x, top, bottom)
    };
    let [left, right] = x.map(|x| b.y_at(x) - a.y_at(x));
    if left.signum() * right.signum() < 0 {
        let crossing = x[0] + (x[1] - x[0]).scaled(left, left - right);
        parts.extend([part([x[0], crossing]), part([crossing, x[1]])]);
    } else {
        parts.push(part(x));
    }
}
