//! Numbers as `replay` prints them.

use serde_json::{Value, json};

/// Four decimals tell any two lengths apart, and a whole number has none.
pub(crate) fn number(value: f64) -> Value {
    let rounded = (value * 1e4).round() / 1e4;
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 {
        json!(rounded as i64)
    } else {
        json!(rounded)
    }
}
