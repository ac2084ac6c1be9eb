//! How a platform, a hazard or an enemy moves.

use super::ResolvedObject;
use super::context::Context;
use super::geometry::{Outline, Point, add, subtract};
use crate::Problem;
use crate::document::{Properties, Value};
use crate::vocabulary::{LOOP, PATH, SPEED};

/// The way that a mover goes, at a constant speed from where it is drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Travel {
    /// The corners of the way, relative to its start. The first is `[0, 0]`.
    pub offsets: Vec<Point>,
    /// Pixels a second.
    pub speed: f64,
    /// Whether it goes on from the last corner to the first, rather than back the way it came.
    pub looped: bool,
}

/// The speed of a mover that has none, in tile heights a second.
const DEFAULT_SPEED: f64 = 2.0;

/// The id of the object that these properties name as their owner's path.
pub(super) fn path_id(properties: &Properties) -> Option<u32> {
    let value = PATH.get(properties)?;
    let id = value
        .as_object()
        .or_else(|| value.to_string().trim().parse().ok());
    id.filter(|id| *id != 0)
}

/// How `mover` moves, given the object that it names as its path. A problem's message is the
/// rest of a sentence about the mover.
pub(super) fn of(
    mover: &ResolvedObject,
    path: Option<&ResolvedObject>,
    context: &Context,
) -> Result<Option<Travel>, Problem> {
    // To another engine, a `path` that is text or a number may mean something else.
    let is_ours =
        !mover.reason.is_foreign() || matches!(PATH.get(&mover.properties), Some(Value::Object(_)));
    let broken = |cause: &str| {
        let problem = if is_ours {
            Problem::gap
        } else {
            Problem::warning
        };
        Err(problem(format!(
            "has a broken path, and stays still: {cause}"
        )))
    };
    match (path_id(&mover.properties), path) {
        (Some(id), None) => broken(&format!("there is no object {id}")),
        (_, Some(path)) if path.key == mover.key => broken("the path is the object itself"),
        (_, Some(path)) => match along(mover, path, context) {
            travel if !travel.goes_anywhere() => broken("the path has no length"),
            travel => Ok(Some(travel).filter(|travel| travel.speed > 0.0)),
        },
        (None, None) => match PATH.get(&mover.properties) {
            Some(value) if is_ours && value.to_string().trim() != "0" => {
                broken(&format!("it is \"{value}\", and a path must be an object"))
            }
            _ => {
                let travel =
                    between_boundaries(mover, context).or_else(|| by_tile_steps(mover, context));
                Ok(travel.filter(|travel| travel.goes_anywhere() && travel.speed > 0.0))
            }
        },
    }
}

impl Travel {
    fn goes_anywhere(&self) -> bool {
        self.offsets.iter().any(|offset| *offset != [0.0; 2])
    }
}

fn along(mover: &ResolvedObject, path: &ResolvedObject, context: &Context) -> Travel {
    // A speed that cannot be used is reported with the object's other properties.
    let speed = match SPEED.get(&mover.parts) {
        Some(_) => SPEED.number(&mover.parts).unwrap_or(0.0),
        None => DEFAULT_SPEED * context.tile_size[1],
    };
    let (points, closed) = match path.outline.clone().simplified() {
        // A lone point is where the mover goes to.
        Outline::Point(end) => (vec![mover.position, end], false),
        _ => (
            path.outline.points(),
            !matches!(path.outline, Outline::Polyline(_)),
        ),
    };
    Travel {
        offsets: points
            .iter()
            .map(|point| subtract(*point, points[0]))
            .collect(),
        speed,
        looped: (LOOP.bool(&mover.properties).or(LOOP.bool(&mover.parts))).unwrap_or(closed),
    }
}

/// Arcade's habit: pixels a frame, and edges to turn at, with y measured up from the map's bottom.
fn between_boundaries(mover: &ResolvedObject, context: &Context) -> Option<Travel> {
    let bounds = mover.bounds;
    let sideways = || {
        let change = mover.number("change_x").filter(|change| *change != 0.0)?;
        let right = mover.number("boundary_right")? - bounds.max[0];
        Some((
            change,
            [right, 0.0],
            [mover.number("boundary_left")? - bounds.min[0], 0.0],
        ))
    };
    let upright = || {
        let up = context.height - mover.number("boundary_top")? - bounds.min[1];
        let down = context.height - mover.number("boundary_bottom")? - bounds.max[1];
        Some((mover.number("change_y")?, [0.0, up], [0.0, down]))
    };
    let (change, ahead, behind) = sideways().or_else(upright)?;
    let turns = if change > 0.0 {
        [ahead, behind]
    } else {
        [behind, ahead]
    };
    Some(Travel {
        offsets: vec![[0.0; 2], turns[0], turns[1]],
        speed: change.abs() * 60.0,
        looped: true,
    })
}

/// Leap's habit: steps in tiles, like `0,-4;4,0`, at a speed in tiles a second.
fn by_tile_steps(mover: &ResolvedObject, context: &Context) -> Option<Travel> {
    let [width, height] = context.tile_size;
    let number = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    };
    let mut offsets = vec![[0.0; 2]];
    for step in mover.property("TilePath")?.as_str()?.split_terminator(';') {
        let (x, y) = step.split_once(',')?;
        offsets.push(add(
            *offsets.last()?,
            [number(x)? * width, number(y)? * height],
        ));
    }
    let speed = mover.number("MoveSpeedX").or(mover.number("MoveSpeedY"));
    Some(Travel {
        offsets,
        speed: speed.unwrap_or(DEFAULT_SPEED) * width,
        looped: false,
    })
}
