use crate::level::*;

#[test]
fn a_map_with_no_spawn_starts_on_a_safe_floor() {
    for (picture, feet) in [
        ("...... ...... ...... ######", [48.0, 96.0]),
        ("###### #....# #....# ######", [48.0, 96.0]),
        ("...... ...... ^^^... ######", [120.0, 96.0]),
        ("...... ...... ....-- ......", [144.0, 64.0]),
    ] {
        let stage = stage(picture, "");
        assert_eq!(stage.spawn().px(), feet, "{picture}");
        assert_eq!(end(&stage, "60").position(), stage.spawn(), "{picture}");
    }
}

#[test]
fn a_start_that_cannot_be_played_is_a_problem() {
    let stage = stage("P..### ...### .^.### ######", "");
    for (feet, fault) in [
        ([16.0, 96.0], None),
        ([16.0, 98.0], None),
        ([144.0, 80.0], Some("inside a wall")),
        ([48.0, 96.0], Some("on a hazard")),
        ([-50.0, 96.0], Some("outside the map")),
    ] {
        let stage = stage.starting_at(Some(feet));
        let expected = fault.map(|f| format!("The spawn at ({}, {}) is {f}.", feet[0], feet[1]));
        let found = stage.problems().first().map(|p| p.message.clone());
        assert_eq!(found, expected);
    }
}
