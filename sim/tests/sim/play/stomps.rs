//! A good stomp is never punished, whichever way the player goes.

use fastrand::Rng;
use jumpline_sim::{Death, EventKind, Recording, Stage, StageOptions};

use crate::level::*;

const WIDTH: i32 = 640;
const FLOOR: i32 = 448;

fn field(things: &[(&str, [i32; 4])], preset: &str, start: [i32; 2], is_mirrored: bool) -> Stage {
    let flip = |x: i32, width: i32| if is_mirrored { WIDTH - x - width } else { x };
    let objects = (1..)
        .zip(things)
        .map(|(id, &(class, [x, y, width, height]))| {
            object(id, class, [flip(x, width), y, width, height], &[])
        });
    let picture = (".".repeat(20) + " ").repeat(14) + &"#".repeat(20);
    let mut options = StageOptions::default();
    options.set.push(("preset".into(), preset.into()));
    options.at = Some([flip(start[0], 0), start[1]].map(f64::from));
    Stage::new(&load(tmx(&picture, &String::from_iter(objects))), &options).expect("a stage")
}

/// The tick of each stomp and death, until the first death.
fn fates(stage: &Stage, keys: &str) -> Vec<(u32, bool)> {
    let recording = Recording::of(stage, &run(&format!("70 {keys}")));
    let fates = recording
        .marks()
        .iter()
        .filter_map(|mark| match mark.event.kind {
            EventKind::Stomped(_) => Some((mark.tick, true)),
            EventKind::Died(_) => Some((mark.tick, false)),
            _ => None,
        });
    let mut fates = Vec::from_iter(fates);
    let death = fates.iter().position(|(_, is_stomp)| !is_stomp);
    fates.truncate(death.map_or(usize::MAX, |index| index + 1));
    fates
}

#[test]
fn the_bounce_off_an_enemy_clears_its_neighbours_to_the_left_as_to_the_right() {
    let mut stomps = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut x = 200;
        let row = Vec::from_iter((0..5).map(|_| {
            let (width, is_enemy) = (rng.i32(8..40), rng.u8(..4) > 0);
            let height = if is_enemy {
                rng.i32(20..36)
            } else {
                rng.i32(4..20)
            };
            x += width;
            let class = if is_enemy { "enemy" } else { "hazard" };
            (class, [x - width, FLOOR - height, width, height])
        }));
        let preset = ["classic", "modern"][rng.usize(..2)];
        let start = [rng.i32(60..220), rng.i32(40..380)];
        let found = fates(&field(&row, preset, start, false), "right");
        assert_eq!(
            found,
            fates(&field(&row, preset, start, true), "left"),
            "seed {seed}"
        );
        for &[(stomp, is_stomp), (next, is_alive)] in found.array_windows() {
            assert!(
                !is_stomp || is_alive || next > stomp + 10,
                "seed {seed}: {found:?}"
            );
        }
        stomps += found.iter().filter(|(_, is_stomp)| *is_stomp).count();
    }
    assert!(stomps > 100, "{stomps}");
}

#[test]
fn what_is_above_the_enemy_still_kills_a_player_who_bounces_into_it() {
    for (class, death) in [("enemy", Death::Enemy), ("hazard", Death::Hazard)] {
        let things = [("enemy", [100, 424, 24, 24]), (class, [90, 340, 40, 16])];
        let found = events(&field(&things, "classic", [112, 400], false), "40");
        assert!(matches!(found[0], EventKind::Stomped(_)), "{found:?}");
        assert_eq!(found[1], EventKind::Died(death));
    }
}
