//! The properties by which other engines make a tile a slope.

use super::words;
use crate::document::{Properties, Value};

/// The names for the heights of a tile's two sides, and whether those count down from its top.
const SIDES: [([&[&str]; 2], bool); 2] = [
    (
        [&["lefttop", "leftheight"], &["righttop", "rightheight"]],
        false,
    ),
    (
        [
            &["slopetopleft", "flooryleft"],
            &["slopetopright", "flooryright"],
        ],
        true,
    ),
];

/// How far the left and the right side of a tile rise from its bottom, if its properties say.
pub(in crate::level) fn slope_rises(properties: &Properties, height: f64) -> Option<[f64; 2]> {
    let value = |names: &[&str]| {
        let mut all = properties.iter();
        Some(&all.find(|it| words::is_among(&it.name, names))?.value)
    };
    let by_sides = SIDES.iter().find_map(|([left, right], is_from_top)| {
        let sides = [value(left)?.as_f64()?, value(right)?.as_f64()?];
        Some(sides.map(|side| if *is_from_top { height - side } else { side }))
    });
    // "0_1" rises from nothing to the whole height, and a 2 stands for half of it.
    let by_code = || {
        let (left, right) = value(&["slope"]).and_then(Value::as_str)?.split_once('_')?;
        let rise = |code: &str| match code.trim() {
            "0" => Some(0.0),
            "1" => Some(height),
            "2" => Some(height / 2.0),
            _ => None,
        };
        Some([rise(left)?, rise(right)?])
    };
    let rises = by_sides.or_else(by_code)?;
    Some(rises.map(|rise| rise.clamp(0.0, height)))
}
