//! What the wiring proves is never contradicted by play, on seeded heaps of every part.

use crate::worlds::drawing::row;
use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;
use jumpline_physics::Buttons;
use jumpline_sim::search::{self, Options};
use jumpline_sim::{Recording, Stage, State, Status, step};

use super::scene::{Form, scene};

const LEGEND: &str = "k: key | L: lock | r: lock, return_after=1 | s: switch | g: gate | p: plate, hold_time=1 \
    | i: , role=solid, when=switch | B: crate | C: checkpoint | d: portal, to=#exit, needs=key | o: coin \
    | 2: , role=solid, when=coins != 1 | t: key, flag=torch | T: lock, flag=torch | c: crumble | W: walker \
    | e: , role=solid, when=enemies | m: solid, path=0 -32, move_when=switch | n: , set=key = switch";
const GAME: &str = "flag = { torch = { lasts = \"life\" } }";

/// A low corridor, so that its doors count.
fn heap(rng: &mut Rng) -> String {
    let letters = Vec::from_iter("kkLLrsgpiBCdo2tTcWemn^".chars().chain(['.'; 14]));
    let mut floor = Vec::from_iter((0..11).map(|_| letters[rng.usize(..letters.len())]));
    (floor[rng.usize(..4)], floor[4], floor[10]) = ('X', 'P', 'G');
    let above = floor
        .iter()
        .map(|it| if "LrgiT2e".contains(*it) { '#' } else { '.' });
    let (wall, above) = ("#".repeat(11), String::from_iter(above));
    format!("{wall} {above} {} {wall}", String::from_iter(floor))
}

fn one_map(picture: &str, _: &mut Rng) -> Stage {
    scene(picture, LEGEND).in_game(GAME).stage(Form::Cells)
}

/// The exit is in the first. Switches may last only for a room.
fn three_rooms(picture: &str, rng: &mut Rng) -> Stage {
    let cuts = [0, rng.usize(4..7), rng.usize(7..11), 11];
    let room = |&[from, to]: &[usize; 2]| {
        Vec::from_iter(picture.split(' ').map(|it| &it[from..to])).join(" ")
    };
    let rooms = Vec::from_iter(cuts.array_windows().map(room)).join(" / ");
    let game = [
        GAME.to_owned(),
        GAME.replace("torch", "switch.lasts = \"room\", torch"),
    ];
    row(&rooms, &LEGEND.replace("#exit", "a.tmx#exit"))
        .in_game(&game[rng.usize(..2)])
        .stage(Form::Cells)
}

fn is_won_at_random(stage: &Stage, start: &State, rng: &mut Rng) -> bool {
    let keys = [Buttons::LEFT, Buttons::RIGHT, Buttons::RIGHT, Buttons::NONE];
    (0..20).any(|_| {
        let mut state = start.clone();
        for _ in 0..100 {
            let held = keys[rng.usize(..keys.len())].with(Buttons::JUMP, rng.bool());
            (0..rng.u32(1..30)).for_each(|_| step(stage, &mut state, held.into(), &mut Vec::new()));
        }
        state.status() == Status::Won
    })
}

/// Gives how many levels were proved unwinnable, and how many softlocks were reported.
fn try_heaps(seeds: Range<u64>, build: fn(&str, &mut Rng) -> Stage) -> [usize; 2] {
    let mut options = Options::default();
    // Whatever is reported must be true, however soon the search is cut short.
    (options.budget, options.memory) = (Duration::from_secs(2), 16 << 20);
    let [mut proofs, mut softlocks] = [0; 2];
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let picture = heap(rng);
        let stage = build(&picture, rng);
        let report = search::check(&stage, &options, |_| {});
        if report.verdict.name() == "unreachable" {
            proofs += 1;
            let is_won = is_won_at_random(&stage, &State::start(&stage), rng);
            assert!(!is_won, "seed {seed}, {picture}: {}", report.verdict);
        }
        for softlock in &report.softlocks {
            softlocks += 1;
            let is_won =
                is_won_at_random(&stage, Recording::of(&stage, &softlock.route).last(), rng);
            assert!(!is_won, "seed {seed}, {picture}: {}", softlock.cause);
        }
    }
    [proofs, softlocks]
}

#[test]
fn random_play_never_wins_where_the_search_says_that_it_cannot() {
    let [proofs, _] = try_heaps(0..8, one_map);
    assert!(proofs > 0);
}

#[test]
fn nor_does_it_in_heaps_that_are_cut_into_rooms() {
    let [proofs, _] = try_heaps(0..8, three_rooms);
    assert!(proofs > 0);
}

#[test]
#[ignore = "the full count"]
fn nor_does_it_in_600_heaps() {
    for build in [one_map, three_rooms] {
        let [proofs, softlocks] = try_heaps(0..600, build);
        println!("{proofs} proofs and {softlocks} softlocks");
        assert!(proofs > 50 && softlocks > 10);
    }
}
