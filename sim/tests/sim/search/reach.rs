//! Surfaces, missed coins and traps.

use jumpline_level::world::RoomId;
use jumpline_physics::Vec2;
use jumpline_sim::search::Surface;

use super::support::{check, drawn};
use crate::level::mover;

const PIT: &str = "
    ..............
    P............G
    #####...######
    #####...######
    #####...######
    #####...######
    #####___######
    ##############";

fn traps(floor: &str, objects: &str, tuning: &str) -> Vec<[f64; 4]> {
    let report = check(&drawn(&PIT.replace("___", floor), objects, tuning));
    assert_eq!(report.verdict.name(), "solved");
    assert!(!report.reach.is_cut_short);
    report.reach.traps.iter().map(|trap| trap.at.px()).collect()
}

#[test]
fn finds_a_planted_pit() {
    for tuning in ["preset=classic", "preset=modern"] {
        let [[x, y, width, height]] = traps("...", "", tuning)[..] else {
            panic!("not one trap");
        };
        assert!(
            x >= 160.0 && x + width <= 256.0 && width > 64.0,
            "{x} {width}"
        );
        assert_eq!(y + height, 224.0);
    }
}

#[test]
fn a_pit_with_a_way_out_or_a_way_to_die_is_no_trap() {
    let slow_lift = mover("solid", [160, 48, 32, 8], [0, 130], 3);
    let ladder = crate::level::object(1, "ladder", [160, 64, 32, 160], &[]);
    let sound = [
        ("..^", "", ""),
        (".s.", "", ""),
        ("...", &ladder, ""),
        ("...", &slow_lift, ""),
        ("...", "", "air_jumps=1"),
        ("...", "", "wall_jump=true"),
    ];
    for (floor, objects, tuning) in sound {
        assert!(
            traps(floor, objects, tuning).is_empty(),
            "{floor} {objects} {tuning}"
        );
    }
}

#[test]
fn a_spring_that_is_too_weak_is_a_trap_with_no_floor() {
    assert_eq!(traps("sss", "", "spring_speed=200").len(), 1);
}

#[test]
fn shades_only_the_floors_that_can_be_stood_on() {
    let picture =
        "##...... ........ ........ ........ ........ ........ .....--. P....... ###.####";
    let stretch = |left, right, y| Surface {
        room: RoomId::default(),
        left: Vec2::from_px(left, y),
        right: Vec2::from_px(right, y),
    };
    let expected = [
        stretch(160.0, 224.0, 192.0),
        stretch(0.0, 96.0, 256.0),
        stretch(128.0, 256.0, 256.0),
    ];
    assert_eq!(check(&drawn(picture, "", "")).reach.surfaces, expected);
}

#[test]
fn marks_the_coins_with_no_route() {
    // Too high, at the top of a jump, walled in, and on the way to a death.
    let picture = "o......... .......... .......... ...o...... .......... .......### P.G....#o# ####.##### ####o#####";
    let report = check(&drawn(picture, "", ""));
    let missed: Vec<_> = report
        .reach
        .coins_missed
        .iter()
        .map(|coin| coin.at.px())
        .collect();
    assert_eq!(missed, [[16.0, 16.0], [272.0, 208.0]]);
    assert_eq!(report.reach.coins, 4);
    assert_eq!(report.problems().len(), 2);
}
