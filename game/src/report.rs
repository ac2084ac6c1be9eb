//! A state as the line of JSON that `replay` prints.

use jumpline_physics::Side;
use jumpline_physics::blobs::Blob;
use serde_json::{Value, json};

use crate::{Blobs, Mode, Platformer, State};

/// One line of JSON: `tick`, `status`, the fields of the level's mode, `coins` and `hash`.
pub fn report(state: &State) -> String {
    let head = json!({ "tick": state.tick(), "status": state.status() });
    let body = match state.mode() {
        Mode::Platformer(game) => body_fields(game),
        Mode::Blobs(game) => blob_fields(game),
    };
    let tail = json!({ "coins": state.coins(), "hash": format!("{:016x}", state.hash()) });
    let fields = [head, body, tail].into_iter().flat_map(|part| match part {
        Value::Object(fields) => fields,
        _ => serde_json::Map::new(),
    });
    Value::Object(fields.collect()).to_string()
}

fn body_fields(game: &Platformer) -> Value {
    let player = game.controller();
    let ([x, y], [vx, vy]) = (player.rect().min.px(), player.velocity().speed());
    let contacts = player.contacts();
    json!({
        "x": number(x),
        "y": number(y),
        "vx": number(vx),
        "vy": number(vy),
        "grounded": contacts.grounded(),
        "landed": contacts.landed,
        "wall": contacts.wall.map(|side| match side {
            Side::Left => "left",
            Side::Right => "right",
        }),
        "ceiling": contacts.ceiling(),
        "fall_distance": number(contacts.fall_distance.px()),
    })
}

/// Mass and momentum are not rounded, so that their totals can be checked exactly.
fn blob_fields(game: &Blobs) -> Value {
    let player = game.player().map(Blob::id);
    let blobs = game.swarm().blobs().iter().map(|blob| {
        let ([x, y], [px, py]) = (blob.position().px(), blob.momentum().get());
        json!({
            "id": blob.id().0,
            "player": Some(blob.id()) == player,
            "x": number(x),
            "y": number(y),
            "mass": blob.mass().get(),
            "px": px,
            "py": py,
        })
    });
    json!({ "blobs": blobs.collect::<Value>() })
}

/// Four decimals tell any two lengths apart, and a whole number has none.
fn number(value: f64) -> Value {
    let rounded = (value * 1e4).round() / 1e4;
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 {
        json!(rounded as i64)
    } else {
        json!(rounded)
    }
}
