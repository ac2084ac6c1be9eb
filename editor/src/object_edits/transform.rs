//! Flipping, turning and scaling objects.

use jumpline_level::document::Gid;
use jumpline_level::edit::{MapEdit, ObjectFields};
use jumpline_level::level::{Level, Outline, ResolvedObject};

use super::paths::with_own_paths;
use crate::Point;
use crate::geometry::{difference, points_of, rounded, sum, turned, with_points};
use crate::workspace::Workspace;

/// A change to the selection as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transform {
    /// Mirrors it along this axis.
    Flip(usize),
    /// Turns it clockwise by these degrees.
    Turn(f64),
    /// Multiplies its size.
    Scale(f64),
}

impl Transform {
    /// Applies it to the selection as one step. What is scaled keeps its feet where they are.
    pub(crate) fn apply(self, workspace: &mut Workspace, label: &str) {
        let Some((tab, all)) = workspace
            .tab()
            .and_then(|it| Some((it, it.selection_bounds()?)))
        else {
            return;
        };
        let pivot = match self {
            Self::Scale(_) => [all.center()[0], all.max[1]],
            Self::Flip(_) | Self::Turn(_) => all.center(),
        };
        let level = tab.level().clone();
        let objects = with_own_paths(tab)
            .into_iter()
            .filter_map(|it| level.object(it));
        workspace.edit_map(label, objects.flat_map(|it| self.edits(&level, it, pivot)));
    }

    /// The edits that do it to one object, about a point that stays where it is.
    pub(crate) fn edits(
        self,
        level: &Level,
        object: &ResolvedObject,
        pivot: Point,
    ) -> [MapEdit; 2] {
        let mut fields = ObjectFields::default();
        let (arm, points) = (difference(object.position, pivot), points_of(&object.shape));
        let reshaped = |change: &dyn Fn(Point) -> Point| {
            points.map(|points| with_points(&object.shape, points.iter().copied().map(change)))
        };
        let is_point = matches!(object.outline, Outline::Point(_)) && points.is_none();
        let arm = match self {
            Self::Turn(degrees) => {
                fields.rotation = (!is_point).then(|| angle(object.rotation + degrees));
                turned(arm, degrees.to_radians())
            }
            Self::Scale(factor) => {
                let scaled = |point: Point| point.map(|length| length * factor);
                fields.shape = reshaped(&scaled);
                if points.is_none() && !is_point {
                    [fields.width, fields.height] = rounded(scaled(object.size)).map(Some);
                }
                scaled(arm)
            }
            Self::Flip(axis) => {
                let mirrored = |mut point: Point| {
                    point[axis] = -point[axis];
                    point
                };
                fields.shape = reshaped(&mirrored);
                fields.rotation = (object.rotation != 0.0).then(|| angle(-object.rotation));
                // A template's tile may be from a tileset that the map has no number for.
                let has_own_gid = (object.tile.as_ref()).is_some_and(|it| level.gid(it).is_some());
                let flag = [Gid::FLIP_X, Gid::FLIP_Y][axis];
                fields.gid = (object.gid.filter(|_| has_own_gid)).map(|gid| Gid(gid.0 ^ flag));
                if points.is_some() || is_point {
                    mirrored(arm)
                } else {
                    // A box cannot be mirrored about its own position, so its middle leads.
                    let middle = mirrored(difference(object.bounds.center(), pivot));
                    let inward = difference(object.bounds.center(), object.position);
                    difference(middle, turned(inward, -2.0 * object.rotation.to_radians()))
                }
            }
        };
        let [dx, dy] = rounded(difference(sum(pivot, arm), object.position));
        let object = || object.key.into();
        [
            MapEdit::MoveObject {
                object: object(),
                dx,
                dy,
            },
            MapEdit::SetObject {
                object: object(),
                fields,
            },
        ]
    }
}

/// The same direction, above -180 degrees and up to 180.
fn angle(degrees: f64) -> f64 {
    rounded([180.0 - (180.0 - degrees).rem_euclid(360.0), 0.0])[0]
}
