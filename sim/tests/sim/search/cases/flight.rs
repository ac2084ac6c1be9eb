//! Precision rooms that grow round a random flight. Each leg is given the refill, the wall or the
//! crumbling block that it needs, and then all but a narrow margin round the way is filled with spikes.

use fastrand::Rng;
use jumpline_physics::Buttons;
use jumpline_sim::{EventKind, Replay, Run, Stage, State, Status, replay, step};

use super::Case;
use super::chain::Winnable;
use super::precision::{TILE, draft};

const WIDTH: usize = 40;
const HEIGHT: usize = 23;
/// How near the feet must come to a waypoint, in px.
const NEAR: f64 = 28.0;

/// Left, top, right and bottom, in px.
type Area = [f64; 4];

/// Each way that a spike faces, as a letter, a step out from its rock, and its shape in its cell.
const SPIKES: [(char, [isize; 2], Area); 4] = [
    ('^', [0, -1], [0.0, 5.0, 8.0, 8.0]),
    ('v', [0, 1], [0.0, 0.0, 8.0, 3.0]),
    ('<', [-1, 0], [5.0, 0.0, 8.0, 8.0]),
    ('>', [1, 0], [0.0, 0.0, 3.0, 8.0]),
];
const WHOLE_CELL: Area = [0.0, 0.0, 8.0, 8.0];

/// Across the screen, up or down its far side, and back, with a margin of 2 to 5 px.
pub fn flown_room(seed: u64) -> Winnable {
    let mut rng = Rng::with_seed(seed);
    let margin = rng.u8(2..6);
    loop {
        let Some(flight) = Flight::whole(&mut rng) else {
            continue;
        };
        let description = format!("flight {seed}, with a margin of {margin} px");
        let case = Case::new(&draft(&flight.walled_in(margin.into())), description);
        // The rock that has been added can change a wall jump.
        if replay(&case.stage, &flight.run).status() == Status::Won {
            return Winnable {
                case,
                win: flight.run,
            };
        }
    }
}

#[derive(Clone)]
struct Flight {
    rows: Vec<Vec<char>>,
    run: Run,
    stage: Stage,
    state: State,
    /// The player's box after each tick.
    way: Vec<Area>,
}

impl Flight {
    fn whole(rng: &mut Rng) -> Option<Self> {
        let (first, second) = if rng.bool() { (19, 6) } else { (7, 19) };
        let (near, far) = if rng.bool() { (2, 36) } else { (37, 3) };
        let mut rows = vec![vec!['.'; WIDTH]; HEIGHT];
        rows[first - 1][near] = 'P';
        rows[first][near - 1..=near + 1].fill('#');
        let mut flight = Self::played(rows, Run::default())?;
        for waypoint in [
            [20, first],
            [far, first],
            [far, second],
            [20, second],
            [near, second],
        ] {
            let waypoint = waypoint.map(|cells| (cells * TILE) as f64);
            while distance(&flight.state, waypoint) > NEAR {
                flight = (0..400).find_map(|_| flight.with_leg(rng, waypoint))?;
            }
        }
        let [x, y] = cell_of(&flight.state);
        flight.rows[y][x] = 'G';
        Some(flight)
    }

    fn played(rows: Vec<Vec<char>>, run: Run) -> Option<Self> {
        let stage = draft(&rows).stage();
        let (mut replay, mut way) = (Replay::new(&stage, &run), Vec::new());
        while let Some(state) = replay.advance() {
            way.push(area_of(state));
        }
        let state = replay.state().clone();
        (state.status() == Status::Playing).then_some(Self {
            rows,
            run,
            stage,
            state,
            way,
        })
    }

    /// Flies on at random. That counts if it ends nearer to `waypoint`, at something to go on from.
    fn with_leg(&self, rng: &mut Rng, waypoint: [f64; 2]) -> Option<Self> {
        let (mut state, mut events, mut run) = (self.state.clone(), Vec::new(), self.run.clone());
        for (keys, ticks) in self.random_leg(rng) {
            run.push(keys.into(), ticks);
            for _ in 0..ticks {
                step(&self.stage, &mut state, keys.into(), &mut events);
                let [left, top, right, bottom] = area_of(&state);
                if left < 16.0 || top < 16.0 || right > 304.0 || bottom > 168.0 {
                    return None;
                }
            }
        }
        let has_landed = events
            .iter()
            .any(|it| matches!(it.kind, EventKind::Landed { .. }));
        let is_nearer = distance(&state, waypoint) < distance(&self.state, waypoint) - 16.0;
        if has_landed || !is_nearer {
            return None;
        }
        let ([x, y], [vx, vy]) = (cell_of(&state), state.velocity().px());
        let (mut rows, held) = (self.rows.clone(), state.platformer()?.controller().held());
        let aid = ['r', 'r', '#', '#', '#', 'c'][rng.usize(..6)];
        let cells = match aid {
            'r' if state.platformer()?.controller().spent() > 0 => vec![[x, y]],
            '#' if vx != 0.0 => {
                let x = if vx < 0.0 { x - 2 } else { x + 2 };
                vec![[x, y], [x, y + 1]]
            }
            'c' if vy > 0.0 => vec![[x, y + 2]],
            _ => return None,
        };
        for [x, y] in cells {
            let cell = rows.get_mut(y)?.get_mut(x)?;
            (std::mem::replace(cell, aid) == '.').then_some(())?;
        }
        let mut next = Self::played(rows, run)?;
        if next.state.position() != state.position() || !next.way.starts_with(&self.way) {
            return None;
        }
        next.close_in(aid, held).then_some(next)
    }

    /// Plays on until the aid that has just been placed can be used.
    fn close_in(&mut self, aid: char, held: Buttons) -> bool {
        let sides = Buttons::LEFT | Buttons::RIGHT;
        let keys = if aid == '#' {
            held & sides
        } else {
            Buttons::NONE
        };
        for _ in 0..14 {
            self.run.push(keys.into(), 1);
            step(&self.stage, &mut self.state, keys.into(), &mut Vec::new());
            self.way.push(area_of(&self.state));
            let player = self.state.platformer().unwrap().controller();
            let is_ready = match aid {
                'r' => player.can_dash(),
                '#' => player.can_wall_jump(),
                _ => self.state.is_grounded(),
            };
            if is_ready {
                return true;
            }
        }
        false
    }

    /// A jump if there is anything to jump off, and a dash if there is one left.
    fn random_leg(&self, rng: &mut Rng) -> Vec<(Buttons, u32)> {
        let player = self.state.platformer().unwrap().controller();
        let side = [Buttons::LEFT, Buttons::RIGHT][rng.usize(..2)];
        let can_jump = player.can_jump() || player.can_wall_jump();
        let mut leg = vec![match can_jump {
            true => (side | Buttons::JUMP, rng.u32(8..34)),
            false => (side, rng.u32(0..10)),
        }];
        if player.can_dash() && (!can_jump || rng.u8(..3) > 0) {
            let aims = [
                side,
                side,
                side | Buttons::UP,
                Buttons::UP,
                side | Buttons::DOWN,
            ];
            leg.push((aims[rng.usize(..aims.len())] | Buttons::DASH, 9));
        }
        let side = if rng.u8(..4) == 0 {
            (Buttons::LEFT | Buttons::RIGHT).without(side)
        } else {
            side
        };
        leg.push((side, rng.u32(2..26)));
        leg
    }

    fn walled_in(&self, margin: f64) -> Vec<Vec<char>> {
        let is_clear = |[x, y]: [usize; 2], shape: Area| {
            let [left, top, right, bottom] =
                [0, 1, 2, 3].map(|i| shape[i] + ([x, y][i % 2] * TILE) as f64);
            let gap = |it: &Area| {
                (left - it[2])
                    .max(it[0] - right)
                    .max(top - it[3])
                    .max(it[1] - bottom)
            };
            self.way.iter().all(|it| gap(it) >= margin)
        };
        let cells = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| [x, y]));
        let rock = Vec::from_iter(
            cells.filter(|&[x, y]| self.rows[y][x] == '.' && is_clear([x, y], WHOLE_CELL)),
        );
        let mut rows = self.rows.clone();
        rock.iter().for_each(|&[x, y]| rows[y][x] = '#');
        for [x, y] in rock {
            let beside = |[dx, dy]: [isize; 2]| {
                let [x, y] = [x.checked_add_signed(dx)?, y.checked_add_signed(dy)?];
                (x < WIDTH && y < HEIGHT).then_some([x, y])
            };
            let faces = SPIKES
                .iter()
                .filter_map(|&(letter, out, shape)| Some((letter, beside(out)?, shape)));
            let faces = Vec::from_iter(faces.filter(|&(_, [x, y], _)| !"#*".contains(rows[y][x])));
            if faces
                .iter()
                .all(|&(_, [x, y], shape)| rows[y][x] == '.' && is_clear([x, y], shape))
            {
                faces
                    .iter()
                    .for_each(|&(letter, [x, y], _)| rows[y][x] = letter);
            } else {
                // With no room for spikes on it, the cell is itself the hazard.
                rows[y][x] = '*';
            }
        }
        rows
    }
}

fn area_of(state: &State) -> Area {
    let rect = state.platformer().unwrap().controller().rect();
    let ([left, top], [right, bottom]) = (rect.min.px(), rect.max.px());
    [left, top, right, bottom]
}

/// The cell that the middle of the player is in.
fn cell_of(state: &State) -> [usize; 2] {
    let middle = state.platformer().unwrap().controller().rect().center();
    middle.px().map(|px| px as usize / TILE)
}

fn distance(state: &State, [x, y]: [f64; 2]) -> f64 {
    let [own_x, own_y] = state.position().px();
    // Height counts double, to keep the way there apart from the way back.
    ((x - own_x).powi(2) + (2.0 * (y - own_y)).powi(2)).sqrt()
}
