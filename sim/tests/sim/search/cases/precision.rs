//! One-screen rooms of 8 px tiles that ask for exact wall jumps and dashes.

use std::sync::LazyLock;

use fastrand::Rng;
use jumpline_sim::Run;

use super::Case;
use super::chain::Winnable;
use super::draft::Draft;
use super::puzzle::Puzzle;

pub static ROOMS: LazyLock<Vec<Puzzle>> = LazyLock::new(|| Puzzle::all_in("precision.txt"));

pub(super) const TILE: usize = 8;

const LEGEND: &str = "#: solid | P: spawn | G: goal | r: refill | *: hazard \
    | c: crumble, vanish_after=0.3 \
    | ^: hazard, facing=up, box=0 5 8 3 | v: hazard, facing=down, box=0 0 8 3 \
    | <: hazard, facing=left, box=5 0 3 8 | >: hazard, facing=right, box=0 0 3 8";

const TUNING: &str = "player_width = 8\nplayer_height = 11\nrun_speed = 90\n\
    jump_height = 27\njump_time = 0.32\nmax_fall_speed = 160\n\
    corner_correction = 4\nstep_up = 0\n\
    wall_slide = true\nwall_slide_speed = 40\nwall_jump = true\nwall_jump_speed = 130\n\
    dash = true\ndash_directions = 8\ndash_speed = 240\ndash_cooldown = 0.05";

pub(super) fn draft(rows: &[Vec<char>]) -> Draft {
    Draft::of(rows, TILE, LEGEND, TUNING)
}

/// The room with this index in `ROOMS`, and the run that is stored with it.
pub fn drawn_room(index: usize) -> Winnable {
    let room = &ROOMS[index];
    let rows = room.drawn(&mut Rng::with_seed(0));
    let lines = room.field("run", ",").replace(',', "\n");
    Winnable {
        case: Case::new(&draft(&rows), format!("room {index}: {}", room.name)),
        win: Run::parse(lines.as_bytes(), "precision.txt".as_ref()).unwrap(),
    }
}
