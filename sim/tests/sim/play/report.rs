use jumpline_sim::report;
use serde_json::{Value, json};

use crate::level::*;

#[test]
fn the_first_tick_of_a_fall_reads_as_documented() {
    let stage = stage(&"... ".repeat(15), "").starting_at(Some([60.0, 252.0]));
    let state = end(&stage, "1");
    let expected = concat!(
        r#"{"tick":1,"status":"playing","x":48,"y":220.4167,"vx":0,"vy":25,"grounded":false,"#,
        r#""landed":false,"wall":null,"ceiling":false,"fall_distance":0.4167,"#,
        r#""health":1,"flags":{},"coins":0,"hash":"#
    );
    assert_eq!(
        report(&state),
        format!("{expected}\"{:016x}\"}}", state.hash())
    );
}

#[test]
fn contacts_are_reported() {
    let stage = stage("##. ... P.# ###", "");
    for (lines, field, expected) in [
        ("20 right", "wall", json!("right")),
        ("20 left", "wall", json!("left")),
        ("4 jump", "ceiling", json!(true)),
        ("16 jump", "landed", json!(true)),
        ("16 jump", "fall_distance", json!(32)),
        ("17 jump", "landed", json!(false)),
        ("17 jump", "grounded", json!(true)),
    ] {
        let line: Value = serde_json::from_str(&report(&end(&stage, lines))).unwrap();
        assert_eq!(line[field], expected, "{field} after {lines}");
    }
}
