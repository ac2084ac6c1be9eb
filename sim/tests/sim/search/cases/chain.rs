//! Levels with state: rooms from the text files, stretched at random and joined in a row.

use std::sync::LazyLock;

use fastrand::Rng;
use jumpline_sim::Run;

use super::Case;
use super::bot::Bot;
use super::draft::{Cell, Draft};
use super::puzzle::Puzzle;

pub static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| Puzzle::all_in("puzzles.txt"));
pub static PLANTS: LazyLock<Vec<Puzzle>> = LazyLock::new(|| Puzzle::all_in("plants.txt"));
static HALLS: LazyLock<Vec<Puzzle>> = LazyLock::new(|| Puzzle::all_in("halls.txt"));

/// What letters mean unless a room says otherwise. A digit only marks a place for the script.
pub const LEGEND: &str = "#: solid | -: one_way | H: ladder | ^: hazard, box=0 16 32 16 | P: spawn \
    | G: goal | C: checkpoint | k: key, flag=@, box=4 8 24 24 | L: lock, flag=@ \
    | s: switch, flag=@, box=4 8 24 24 | g: gate, flag=@ | n: gate, when=@ | B: crate \
    | _: plate, flag=@, box=0 24 32 8 | X: point, name=@_x | Y: point, name=@_y";

const COLOURS: [&str; 10] = [
    "red", "blue", "green", "gold", "pink", "teal", "grey", "amber", "plum", "lime",
];

/// A level, and a run that wins it without dying.
pub struct Winnable {
    pub case: Case,
    pub win: Run,
}

/// What is wrong with a planted level.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// A softlock, whose cause must use one of these words.
    Softlock(Vec<String>),
    /// A win without the required thing whose cell has the middle of its bottom edge here.
    Skip([f64; 2]),
}

/// A level with one fault, and a sound one that differs from it in one thing.
pub struct Pair {
    pub kind: &'static str,
    pub fault: Fault,
    pub planted: Winnable,
    /// The run in the planted level that ends in the softlock, or that wins by the skip.
    pub showing: Run,
    pub twin: Winnable,
}

/// Two to five puzzles in a row. Seeds in a row have each puzzle in turn.
pub fn winnable(seed: u64) -> Winnable {
    let mut rng = Rng::with_seed(seed);
    let mut rooms = vec![&PUZZLES[seed as usize % PUZZLES.len()]];
    for _ in 0..rng.usize(1..5) {
        rooms.push(another(&mut rng, &rooms, |_| true));
    }
    rng.shuffle(&mut rooms);
    Chain::new(seed, &mut rng, rooms).winnable("")
}

/// A fault among one to three sound puzzles. Seeds in a row have each kind of fault in turn.
pub fn pair(seed: u64) -> Pair {
    let mut rng = Rng::with_seed(seed);
    let plant = &PLANTS[seed as usize % PLANTS.len()];
    let mut rooms = vec![plant];
    for _ in 0..rng.usize(1..4) {
        // A way to die or an ability could undo the fault, so those come only after it.
        if rng.bool() {
            rooms.insert(0, another(&mut rng, &rooms, |it| it.is("calm")));
        } else {
            rooms.push(another(&mut rng, &rooms, |it| {
                it.is("calm") || it.is("sound")
            }));
        }
    }
    Chain::new(seed, &mut rng, rooms).pair(plant)
}

/// The fault with this index in `PLANTS` and nothing else, under the classic preset.
pub fn pair_alone(index: usize) -> Pair {
    let (seed, plant) = (index as u64, &PLANTS[index]);
    let mut chain = Chain::new(seed, &mut Rng::with_seed(seed), vec![plant]);
    chain.preset = "classic";
    chain.pair(plant)
}

/// 200 by 30 cells, with four keys, four switches, movers, and a drop before the last key.
pub fn large(seed: u64) -> Pair {
    let plant = PLANTS
        .iter()
        .find(|it| it.name.ends_with("no ladder back"))
        .unwrap();
    let rooms = HALLS.iter().chain([plant]).collect();
    let mut chain = Chain::new(seed, &mut Rng::with_seed(seed), rooms);
    let rock = chain.draft.rows[0][0];
    chain
        .draft
        .rows
        .iter_mut()
        .for_each(|row| row.resize(200, rock));
    chain.preset = "modern";
    chain.pair(plant)
}

/// A puzzle that shares neither its name nor what it `uses` with any of `rooms`.
fn another(rng: &mut Rng, rooms: &[&Puzzle], suits: fn(&Puzzle) -> bool) -> &'static Puzzle {
    let is_new = |it: &&Puzzle| {
        let uses = it.field("uses", "");
        let clashes = |room: &&Puzzle| !uses.is_empty() && room.field("uses", "") == uses;
        !rooms
            .iter()
            .any(|room| room.name == it.name || clashes(room))
    };
    let choices = PUZZLES.iter().filter(|it| suits(it)).filter(is_new);
    rng.choice(Vec::from_iter(choices)).unwrap()
}

/// Rooms that have been laid out. The passages between them count as one more room, the last.
struct Chain {
    seed: u64,
    rooms: Vec<&'static Puzzle>,
    preset: &'static str,
    draft: Draft,
}

impl Chain {
    fn new(seed: u64, rng: &mut Rng, rooms: Vec<&'static Puzzle>) -> Self {
        let passages = rooms.len();
        // Each open cell, with `y` counted from the spawn's row.
        let mut open = Vec::<(usize, isize, Cell)>::new();
        let (mut left, mut level, mut cuts) = (1, 0, Vec::new());
        for room in 0..=passages {
            let middle = match room {
                0 => 'P',
                _ if room == passages => 'G',
                _ => ['.', '.', 'C'][rng.usize(..3)],
            };
            for (x, letter) in ['.', middle, '.'].into_iter().enumerate() {
                let cells = [(level - 1, '.'), (level, letter)];
                open.extend(cells.map(|(y, letter)| {
                    (
                        left + x,
                        y,
                        Cell {
                            letter,
                            room: passages,
                        },
                    )
                }));
            }
            cuts.push(left + 2);
            left += 3;
            let Some(rows) = rooms.get(room).map(|it| it.drawn(rng)) else {
                break;
            };
            let row_of = |mark| rows.iter().position(|row| row.contains(&mark)).unwrap() as isize;
            for (y, row) in (level - row_of('<')..).zip(&rows) {
                let cells = row.iter().map(|&letter| Cell { letter, room });
                open.extend((left..).zip(cells).map(|(x, cell)| (x, y, cell)));
            }
            (left, level) = (left + rows[0].len(), level + row_of('>') - row_of('<'));
        }
        let top = open.iter().map(|it| it.1).min().unwrap() - 1;
        let height = open.iter().map(|it| it.1).max().unwrap() + 2 - top;
        let rock = Cell {
            letter: '#',
            room: passages,
        };
        let mut draft = Draft {
            tile: 32,
            rows: vec![vec![rock; left + 1]; height as usize],
            legends: Vec::new(),
            game: String::new(),
            has_objects: rng.bool(),
            is_mirrored: rng.bool(),
            cuts,
        };
        if draft.is_mirrored {
            draft.cuts = draft.cuts.iter().rev().map(|x| left + 1 - x).collect();
        }
        for (x, y, cell) in open {
            draft.rows[(y - top) as usize][if draft.is_mirrored { left - x } else { x }] = cell;
        }
        let preset = ["classic", "modern"][rng.usize(..2)];
        Self {
            seed,
            rooms,
            preset,
            draft,
        }
    }

    /// The level in its `planted` or its `twin` version, or in the only one.
    fn version(&self, version: &str) -> (Draft, Case) {
        let mut draft = self.draft.clone();
        let (mut tuning, mut tables) = (format!("preset = \"{}\"\n", self.preset), String::new());
        for (room, colour) in self.rooms.iter().zip(COLOURS) {
            let (own, changed) = (room.field("legend", " | "), room.field(version, " | "));
            let legend = format!("{LEGEND} | {own} | {changed}");
            draft.legends.push(legend.replace('@', colour));
            tuning += &(room.field("tuning", "\n") + "\n");
            tables += &room
                .field(&format!("{version} game"), "\n")
                .replace('@', colour);
        }
        draft.legends.push(LEGEND.into());
        draft.game = tuning + &tables;
        let names = Vec::from_iter(self.rooms.iter().map(|room| &*room.name)).join("; ");
        let form = if draft.has_objects {
            "objects"
        } else {
            "cells"
        };
        let way = if draft.is_mirrored {
            "leftwards"
        } else {
            "rightwards"
        };
        let title = format!("seed {} {version}", self.seed);
        let description = format!("{} ({}, {form}, {way}): {names}", title.trim(), self.preset);
        let case = Case::new(&draft, description);
        (draft, case)
    }

    /// Plays to the goal. In a room that has the script `special` it plays that, and stops if it is
    /// the way into a softlock.
    fn play(&self, draft: &Draft, case: &Case, special: &str) -> Run {
        let mut bot = Bot::new(draft, &case.stage);
        for (index, room) in self.rooms.iter().enumerate() {
            let own = room.field(special, "; ");
            let script = match special {
                "softlock" if !own.is_empty() => own.clone(),
                "skip" if !own.is_empty() => format!("{own}; walk >"),
                _ => format!("{}; walk >", room.field("win", "; ")),
            };
            let outcome = bot.play(index, &format!("walk <; {script}"));
            outcome.unwrap_or_else(|step| panic!("{step} in {case}"));
            if special == "softlock" && !own.is_empty() {
                return bot.run;
            }
        }
        let outcome = bot.play(self.rooms.len(), "walk G");
        outcome.unwrap_or_else(|step| panic!("{step} in {case}"));
        bot.run
    }

    fn winnable(&self, version: &str) -> Winnable {
        let (draft, case) = self.version(version);
        let win = self.play(&draft, &case, "win");
        Winnable { case, win }
    }

    fn pair(&self, plant: &'static Puzzle) -> Pair {
        let room = self
            .rooms
            .iter()
            .position(|it| it.name == plant.name)
            .unwrap();
        let (draft, case) = self.version("planted");
        let blame = plant.field("blame", " ").replace('@', COLOURS[room]);
        let (fault, script) = if blame.is_empty() {
            (
                Fault::Skip(draft.feet_at(Cell { letter: 'r', room })),
                "skip",
            )
        } else {
            (
                Fault::Softlock(blame.split(' ').map(String::from).collect()),
                "softlock",
            )
        };
        let [win, showing] = ["win", script].map(|script| self.play(&draft, &case, script));
        Pair {
            kind: &plant.name,
            fault,
            planted: Winnable { case, win },
            showing,
            twin: self.winnable("twin"),
        }
    }
}
