//! Crossing the edges that rooms share, and meeting those that they do not.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use fastrand::Rng;
use jumpline_physics::{Buttons, Vec2};
use jumpline_sim::{Entry, EventKind, OpeningFault, Stage, StageOptions, State, step};

use super::drawing::{Drawing, load, row, world};
use crate::level::{classic, events};
use crate::mechanics::scene::Form;

const LEGEND: &str = r"H: ladder | \: solid, slope=falling | i: ice | c: conveyor";
const SIZE: [usize; 2] = [12, 12];

/// Rock, platforms, ladders and hills, with the spawn near the middle.
fn random_picture(rng: &mut Rng) -> Vec<Vec<char>> {
    let mut rows = vec![vec!['.'; SIZE[0]]; SIZE[1]];
    rows[SIZE[1] - 1][1..].fill('#');
    for _ in 0..14 {
        let [x, y] = [rng.usize(..SIZE[0] - 3), rng.usize(1..SIZE[1] - 1)];
        match rng
            .choice(["###", "---", "/#\\", "iii", "cc", "H", "/", "#"])
            .unwrap_or("")
        {
            "H" => (y.saturating_sub(5)..=y).for_each(|y| rows[y][x] = 'H'),
            piece => piece
                .chars()
                .enumerate()
                .for_each(|(at, it)| rows[y][x + at] = it),
        }
    }
    rows[rng.usize(4..8)][rng.usize(4..8)] = 'P';
    rows
}

/// The picture in two to four rooms, whose corners may or may not meet, far from the world's origin.
fn cut(rows: &[Vec<char>], rng: &mut Rng) -> (Drawing, [i32; 2]) {
    let corner = [(); 2].map(|()| rng.i32(-500..500));
    let halves = |length: usize, at: usize| [0..at, at..length];
    let (first, is_upright) = (rng.usize(3..10), rng.bool());
    let mut parts = Vec::<[Range<usize>; 2]>::new();
    for half in halves(SIZE[0], first) {
        let at = rng.choice([0, 6, 6, 5, 8]).unwrap_or(0);
        let quarters = halves(SIZE[1], at).into_iter().filter(|it| !it.is_empty());
        parts.extend(quarters.map(|it| {
            if is_upright {
                [half.clone(), it]
            } else {
                [it, half.clone()]
            }
        }));
    }
    let room = |[xs, ys]: [Range<usize>; 2]| {
        let lines = rows[ys.clone()]
            .iter()
            .map(|row| String::from_iter(&row[xs.clone()]));
        let at = [corner[0] + xs.start as i32, corner[1] + ys.start as i32];
        (at, Vec::from_iter(lines).join(" "))
    };
    let mut drawing = world(&[], LEGEND);
    drawing.rooms.extend(parts.into_iter().map(room));
    (drawing, corner)
}

fn in_the_world(stage: &Stage, state: &State) -> Vec2 {
    let [x, y] = stage
        .rooms()
        .map_or([0.0; 2], |it| it.room(state.room()).position);
    state.position() + Vec2::from_px(x, y)
}

#[test]
fn a_run_across_edges_is_the_same_as_in_one_joined_map() {
    let (mut crossings, mut stances) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..240 {
        let mut rng = Rng::with_seed(seed);
        let rows = random_picture(&mut rng);
        let (parted, corner) = cut(&rows, &mut rng);
        let picture = Vec::from_iter(rows.iter().map(String::from_iter)).join("\n");
        let mut options = [classic(), StageOptions::default()][seed as usize % 2].clone();
        for key in ["wall_jump", "dash"].into_iter().filter(|_| seed % 3 == 0) {
            options.set.push((key.into(), "true".into()));
        }
        let form = [Form::Cells, Form::Rectangles][seed as usize / 2 % 2];
        let files = Arc::new(world(&[(corner, &picture)], LEGEND).files(form));
        let joined = Stage::load(files, "a.tmx".as_ref(), None, &options).expect("it loads");
        let rooms = load(parted.files(form), &options);
        let offset = Vec2::from_px(f64::from(corner[0] * 32), f64::from(corner[1] * 32));

        let [mut expected, mut state] = [&joined, &rooms].map(State::start);
        let (mut keys, mut events) = (Buttons::NONE, Vec::new());
        for tick in 1..=900 {
            if rng.u8(..14) == 0 {
                let held = Buttons::NAMED.iter().filter(|_| rng.u8(..5) < 2);
                keys = held.fold(Buttons::NONE, |all, (_, key)| all | *key);
            }
            let before = (state.room(), in_the_world(&rooms, &state));
            step(&joined, &mut expected, keys.into(), &mut Vec::new());
            events.clear();
            step(&rooms, &mut state, keys.into(), &mut events);
            let found = (
                in_the_world(&rooms, &state) - offset,
                state.velocity(),
                state.status(),
            );
            assert_eq!(
                found,
                (expected.position(), expected.velocity(), expected.status()),
                "seed {seed}, tick {tick}, in {:?}\n{picture}\n{:?}",
                state.room(),
                parted.rooms
            );
            if events.iter().any(|it| {
                matches!(
                    it.kind,
                    EventKind::Entered {
                        by: Entry::Edge,
                        ..
                    }
                )
            }) {
                let [from, to] = [before.0, state.room()]
                    .map(|it| rooms.rooms().expect("a world").room(it).bounds);
                let ways = [
                    to.min[0] >= from.max[0],
                    to.max[0] <= from.min[0],
                    to.min[1] >= from.max[1],
                    to.max[1] <= from.min[1],
                ];
                crossings.extend(ways.iter().position(|&it| it));
                let player = state.platformer().expect("a platformer").controller();
                let is_on_slope = state.is_grounded()
                    && found.0.y + offset.y != before.1.y
                    && !player.contacts().landed;
                stances.insert(if is_on_slope {
                    "on a slope".into()
                } else {
                    format!("{:?}", player.stance())
                });
            }
        }
    }
    assert_eq!(crossings.len(), 4, "every direction is tried");
    for stance in ["on a slope", "Climbing", "Standing", "Airborne", "Dashing"] {
        assert!(stances.contains(stance), "no edge was crossed {stance}");
    }
}

#[test]
fn the_room_changes_when_the_middle_crosses_and_positions_are_its_own() {
    let level = row("P. ## / .. ##", "")
        .expect("12 right", "room=0 x=64")
        .expect("13 right", "room=1 x=4 vx=240 clock=0")
        .expect("13 right, 1 left", "room=1 x=0")
        .expect("13 right, 5, 2 left", "room=0 x=60 clock=0");
    let stage = level.stage(Form::Cells);
    let entry = EventKind::Entered {
        from: stage.room_id(),
        by: Entry::Edge,
    };
    assert_eq!(events(&stage, "20 right"), [entry]);
}

#[test]
fn an_edge_that_is_not_shared_is_as_in_a_level() {
    let tall = ".. .. P. ##";
    world(&[([0, 0], tall), ([2, 0], ".. ..")], "").expect("40 right", "room=0 x=52");
    world(&[([0, 0], tall), ([3, 0], tall)], "").expect("40 right", "room=0 x=52");
    world(&[([0, 0], tall), ([2, 4], tall)], "").expect("40 right", "room=0 x=52");
    let over_a_pit = [([0, 0], "P... ...."), ([2, 2], ".. ##")];
    world(&over_a_pit, "").expect("40", "deaths=1");
    world(&over_a_pit, "").expect("60 right", "room=1 deaths=0 y=32");
    world(&[([0, 0], "P. .."), ([0, 3], ".. ##")], "").expect("40", "deaths=1 room=0");
}

#[test]
fn a_room_on_top_of_another_is_not_entered_from_the_side() {
    world(&[([0, 4], "P... ####"), ([2, 0], ".. .. .. ..")], "")
        .expect("12 jump, 12 jump right", "room=0 x=52")
        .expect("20 right, 20 jump", "room=1");
}

#[test]
fn rooms_that_overlap_are_joined_only_by_doors() {
    let rooms = [([0, 0], "Pd.. ####"), ([2, 0], "X.## ####")];
    world(&rooms, "d: door, to=b.tmx#exit")
        .expect("60 right", "room=0 x=116")
        .expect("8 right, 1 up", "room=1 x=16 y=32 clock=0");
}

#[test]
fn a_door_just_inside_the_next_room_stops_the_player_and_opens_at_their_touch() {
    let legend = "k: key | L: lock | g: gate | s: switch";
    row("P. ## / L. ##", legend).expect("40 right", "room=0 x=52");
    row("Pk ## / L. ##", legend)
        .expect("40 right", "room=1 key=0")
        .expect("40 right, 40 left, 40 right", "room=1");
    row("P. ## / g. ##", legend).expect("40 right", "room=0 x=52");
    row("Ps ## / g. ##", legend).expect("40 right", "room=1");
}

#[test]
fn what_moves_or_is_touched_in_the_next_room_does_not_count() {
    row("P. ## / ^. ##", "")
        .expect("12 right", "deaths=0")
        .expect("14 right", "deaths=1");
    row("P. ## / m. ##", "m: solid, path=0 -32, speed=1").expect("12 right", "x=64");
}

#[test]
fn openings_into_walls_and_into_nothing_are_found() {
    use OpeningFault::{IntoNothing, IntoWall};
    let faults = |level: Drawing| {
        let stage = level.stage(Form::Cells);
        Vec::from_iter(
            stage
                .openings(stage.room_id())
                .iter()
                .map(|it| (it.area.px(), it.fault)),
        )
    };
    let door = [96.0, 32.0, 0.0, 32.0];
    assert_eq!(faults(row("### #P. ### / ### ..# ###", "")), []);
    assert_eq!(
        faults(row("### #P. ### / ### #.. ###", "")),
        [(door, IntoWall)]
    );
    assert_eq!(faults(row("### #P. ###", "")), [(door, IntoNothing)]);
    assert_eq!(faults(row("#.# #P# ###", "")).len(), 1);
    assert_eq!(
        faults(row("... #P# ###", "")).len(),
        2,
        "the sides, and not the sky"
    );
}
