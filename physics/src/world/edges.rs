//! The walls at a world's left and right, and the openings in them.

use std::sync::Arc;

use super::{Piece, SolidId, SolidKind};
use crate::{Length, Rect, Vec2};

#[derive(Clone, Debug, Default)]
pub(super) struct Edges {
    /// Where the left wall ends and the right one begins.
    pub at: Option<[Length; 2]>,
    /// For each wall, the top and the bottom of its openings, in order and apart.
    openings: Option<Arc<[Vec<[Length; 2]>; 2]>>,
}

impl Edges {
    pub fn open(&mut self, mut openings: [Vec<[Length; 2]>; 2]) {
        for wall in &mut openings {
            wall.sort_unstable();
            wall.dedup_by(|next, kept| {
                let joins = next[0] <= kept[1];
                if joins {
                    kept[1] = kept[1].max(next[1]);
                }
                joins
            });
        }
        self.openings = Some(Arc::new(openings));
    }

    /// Visits the pieces of the walls that `window` reaches.
    #[inline]
    pub fn pieces_by(&self, window: Rect, visit: impl FnMut(Piece)) {
        if let Some([left, right]) = self.at
            && (window.min.x <= left || window.max.x >= right)
        {
            self.cut([left, right], window, visit);
        }
    }

    fn cut(&self, [left, right]: [Length; 2], window: Rect, mut visit: impl FnMut(Piece)) {
        let far = window.expanded(Length::LIMIT);
        let walls = [
            (window.min.x <= left, [far.min.x, left]),
            (window.max.x >= right, [right, far.max.x]),
        ];
        for (index, (is_reached, [from, to])) in walls.into_iter().enumerate() {
            let openings = self.openings.as_ref().map_or(&[][..], |it| &it[index]);
            let tops = [far.min.y]
                .into_iter()
                .chain(openings.iter().map(|it| it[1]));
            let bottoms = openings.iter().map(|it| it[0]).chain([far.max.y]);
            for (top, bottom) in tops.zip(bottoms) {
                if is_reached && top < bottom && top <= window.max.y && bottom >= window.min.y {
                    let (min, max) = (Vec2::new(from, top), Vec2::new(to, bottom));
                    let wall = Rect { min, max };
                    visit(Piece::fixed(SolidId::EDGE, SolidKind::Solid, wall.into()));
                }
            }
        }
    }
}
