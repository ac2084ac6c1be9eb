//! Triggers, along whole moves.

use jumpline_physics::{Body, BodyOptions, Motion, Rect, Repeat, Trigger, Triggers, Vec2};

use crate::scene::*;

/// The names of the triggers that a body with its top left at the origin meets in one tick, in order.
fn met(solids: &[Part], velocity: Vec2, triggers: &[(&'static str, Part)]) -> Vec<&'static str> {
    let trigger = |(name, part): &(&'static str, Part)| {
        let solid = part.solid(0);
        Trigger {
            shape: solid.shape,
            motion: solid.motion,
            payload: *name,
        }
    };
    let mut body = Body::new(BodyOptions::default());
    body.set_velocity(velocity);
    let mut met = Vec::new();
    let triggers: Triggers<_> = triggers.iter().map(trigger).collect();
    triggers.along(&body.advance(&world(solids), 1), 1, |name, progress| {
        met.push((progress, *name));
    });
    met.sort();
    met.into_iter().map(|(_, name)| name).collect()
}

#[test]
fn a_fast_body_meets_thin_triggers_in_order_along_x_and_then_y() {
    let triggers = [
        ("third", block(1000, 500, 24, 0)),
        ("second", block(700, 0, 0, 10)),
        ("first", block(300, 0, 1, 10)),
        ("on the diagonal", block(500, 500, 24, 24)),
        ("only touched", block(0, 32, 900, 10)),
    ];
    assert_eq!(
        met(&[], at(1000, 1000), &triggers),
        ["first", "second", "third"]
    );
}

#[test]
fn the_path_follows_the_ground_over_a_hill() {
    let hill = polyline(&[(0, 32), (100, 32), (300, -168), (500, 32), (900, 32)]);
    let triggers = [
        ("summit", block(298, -190, 4, 4)),
        ("buried", block(250, 0, 100, 30)),
    ];
    assert_eq!(met(&[hill], at(800, 0), &triggers), ["summit"]);
}

#[test]
fn a_polygon_is_met_by_its_outline_and_not_its_bounds() {
    let spike = [("spike", ramp(30, 0, 64, 64))];
    assert_eq!(met(&[], at(38, 0), &spike), [""; 0]);
    assert_eq!(met(&[], at(38.01, 0), &spike), ["spike"]);
}

#[test]
fn a_mover_is_swept_too_but_does_not_catch_what_keeps_pace() {
    let bullet = [("bullet", block(-5, 10, 4, 4).moving(100, 0))];
    assert_eq!(met(&[], at(0, 0), &bullet), ["bullet"]);
    assert_eq!(met(&[], at(100, 0), &bullet), [""; 0]);
}

#[test]
fn a_mover_is_found_where_it_is_and_removed_from_where_it_was_drawn() {
    let drawn = Rect::from_px(0.0, 0.0, 8.0, 8.0);
    let motion = Some(Motion::new(
        &[at(0, 0), at(-1000, 0)],
        px(100),
        Repeat::BackAndForth,
    ));
    let mut triggers = Triggers::from_iter([Trigger {
        shape: drawn.into(),
        motion,
        payload: (),
    }]);
    let count = |triggers: &Triggers<()>, tick| {
        let mut count = 0;
        triggers.in_area(drawn.translated(at(-1000, 0)), tick, |()| count += 1);
        count
    };
    assert_eq!(
        (
            count(&triggers, 0),
            count(&triggers, 10),
            triggers.iter().count()
        ),
        (0, 1, 1)
    );
    triggers.remove(drawn, |()| true);
    assert_eq!((count(&triggers, 10), triggers.iter().count()), (0, 0));
}
