//! Small random rooms, of which nothing is known beforehand.

use fastrand::Rng;

use super::Case;
use super::chain::LEGEND;
use super::draft::Draft;

const WIDTH: usize = 10;
const HEIGHT: usize = 6;

/// The things that come together, with what blocks the way last.
const SETS: [&str; 7] = ["kL", "kL", "kLL", "sg", "sn", "sgn", "on"];

/// Two storeys under the classic preset, with the lower too deep to jump out of unless there is a step.
pub fn small_room(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    let mut rows = vec![vec!['#'; WIDTH + 2]; HEIGHT + 2];
    // The upper storey is rows 1 and 2, its floor is row 3, and the lower storey is rows 4 to 6.
    for y in [1, 2, 4, 5, 6] {
        rows[y][1..=WIDTH].fill('.');
    }
    let mut columns = Vec::from_iter(1..=WIDTH);
    rng.shuffle(&mut columns);
    let holes = columns.split_off(WIDTH - rng.usize(1..3));
    for &x in &holes {
        rows[3][x] = '.';
        rows[6][x] = ['.', '.', '#', 'g'][rng.usize(..4)];
    }
    let mut places = Vec::from_iter(columns.iter().flat_map(|&x| [(x, 2), (x, 6)]));
    rng.shuffle(&mut places[1..]);
    let extras = ["", "^", "^C", "^C", "r"][rng.usize(..5)];
    let [first, second] = [(); 2].map(|()| SETS[rng.usize(..SETS.len())]);
    let second = if rng.bool() { second } else { "" };
    for (letter, (x, y)) in format!("PG{first}{second}{extras}").chars().zip(places) {
        let top = match (letter, y) {
            ('L' | 'g' | 'n', 2) => 1,
            ('L' | 'g' | 'n', _) => 4,
            _ => y,
        };
        rows[top..=y].iter_mut().for_each(|row| row[x] = letter);
    }
    let own = "k: key, flag=red, required=true | L: lock, flag=red | s: switch, flag=@, required=true \
        | o: switch, flag=@, set=@ = 1 | r: npc, required=true";
    let legend = format!("{LEGEND} | {own}").replace('@', "blue");
    let mut draft = Draft::of(&rows, 32, &legend, "preset = \"classic\"");
    draft.has_objects = rng.bool();
    let form = if draft.has_objects {
        "objects"
    } else {
        "cells"
    };
    Case::new(&draft, format!("small room {seed} ({form})"))
}
