//! A plain exhaustive search, to judge the real one by. It is for small levels in which nothing runs on
//! a clock, under the classic preset, where the place and the speed of the fall are all of the movement.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

use rustc_hash::FxHashMap;

use jumpline_level::formula::Flag;
use jumpline_level::vocabulary::REQUIRED;
use jumpline_physics::{Buttons, Length, Vec2};
use jumpline_sim::{Entity, EventKind, Source, Stage, State, Status, step};

/// Longer than anything takes to vanish and return.
const LONG_WAIT: u32 = 200;

/// What is true of a level.
#[derive(Debug, Default)]
pub struct Truth {
    /// Whether it can be won without dying.
    pub is_winnable: bool,
    /// The feet in a state from which it cannot be won, even by dying.
    pub softlock: Option<Vec2>,
    /// The required things that a win without a death can leave out.
    pub skips: Vec<Source>,
    /// Those that any win can.
    pub skips_with_deaths: Vec<Source>,
}

pub fn required(stage: &Stage) -> impl Iterator<Item = &Entity> {
    (stage.entities()).filter(|it| REQUIRED.bool(&it.parts.properties) == Some(true))
}

/// A state, less the tick and the count of deaths.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    feet: Vec2,
    fall: Length,
    can_jump: bool,
    respawn: Vec2,
    health: u16,
    flags: Vec<(Flag, u32)>,
    /// Whether each thing is there, when it goes, and where it has been pushed to.
    things: Vec<(bool, Option<u32>, Vec2)>,
}

impl Key {
    fn of(stage: &Stage, things: &[&Entity], state: &State) -> Self {
        let (game, view) = (state.platformer().unwrap(), state.view(stage).unwrap());
        let things = things.iter().map(|it| view.sight(it));
        Self {
            feet: state.position(),
            fall: state.velocity().y,
            can_jump: game.controller().can_jump(),
            respawn: game.respawn_point().at,
            health: game.health(),
            flags: game.flags().to_vec(),
            things: Vec::from_iter(
                things.map(|it| (view.is_there(&it), view.goes_in(&it), it.offset())),
            ),
        }
    }
}

/// A move, as the state that it leads to knows it.
struct Arrival {
    from: usize,
    has_death: bool,
    fired: Vec<Source>,
}

/// Keys, and for how long they are held.
fn moves(stage: &Stage, state: &State, ticks: u32) -> Vec<(Buttons, u32)> {
    let sides = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
    let mut moves = Vec::from(sides.map(|keys| (keys, ticks)));
    let game = state.platformer().unwrap();
    if game.controller().can_jump() || game.controller().can_air_jump() {
        moves.extend(sides.map(|keys| (keys | Buttons::JUMP, ticks)));
    }
    if game.controller().can_jump() {
        let others = [Buttons::UP, Buttons::DOWN, Buttons::DOWN | Buttons::JUMP];
        moves.extend(others.map(|keys| (keys, ticks)));
        if stage
            .entities()
            .any(|it| it.parts.vanishes_after() > Some(0))
        {
            moves.push((Buttons::NONE, LONG_WAIT));
        }
    }
    moves
}

/// Plays a move, and any death in it to the end. Jump is only tapped, so that it can be pressed again.
fn play(stage: &Stage, state: &mut State, from: usize, (keys, ticks): (Buttons, u32)) -> Arrival {
    let (mut events, deaths) = (Vec::new(), state.deaths());
    step(stage, state, keys.into(), &mut events);
    for _ in 1..ticks {
        step(
            stage,
            state,
            keys.without(Buttons::JUMP).into(),
            &mut events,
        );
    }
    while state.status() == Status::Dead {
        step(stage, state, Buttons::NONE.into(), &mut events);
    }
    let fired = events.iter().filter_map(|event| match event.kind {
        EventKind::Fired(source) => Some(source),
        _ => None,
    });
    Arrival {
        from,
        has_death: state.deaths() > deaths,
        fired: fired.collect(),
    }
}

/// Tries every move from every state, with keys held for `ticks` at a time.
pub fn truth(stage: &Stage, ticks: u32) -> Truth {
    // Every win is one node, and the start is the next.
    const WON: usize = 0;
    const START: usize = 1;
    let is_changeable = |it: &&Entity| it.body.is_some() || it.parts.vanishes_after().is_some();
    let things = Vec::from_iter(stage.entities().filter(is_changeable));
    let mut states = vec![State::start(stage); 2];
    let mut numbers = FxHashMap::from_iter([(Key::of(stage, &things, &states[START]), START)]);
    let mut arrivals = vec![Vec::new(), Vec::new()];
    let mut from = START;
    while from < states.len() {
        for keys in moves(stage, &states[from], ticks) {
            let mut state = states[from].clone();
            let arrival = play(stage, &mut state, from, keys);
            let to = match state.status() {
                Status::Won => WON,
                _ => *numbers
                    .entry(Key::of(stage, &things, &state))
                    .or_insert(states.len()),
            };
            if to == states.len() {
                states.push(state);
                arrivals.push(Vec::new());
            }
            arrivals[to].push(arrival);
        }
        from += 1;
    }

    let can_win = |allows: &dyn Fn(&Arrival) -> bool| {
        let (mut wins, mut waiting) = (vec![false; states.len()], vec![WON]);
        wins[WON] = true;
        while let Some(node) = waiting.pop() {
            for arrival in arrivals[node].iter().filter(|it| allows(it)) {
                if !std::mem::replace(&mut wins[arrival.from], true) {
                    waiting.push(arrival.from);
                }
            }
        }
        wins
    };
    let skips = |may_die: bool| {
        let is_skipped = |thing: &Source| {
            can_win(&|it| (may_die || !it.has_death) && !it.fired.contains(thing))[START]
        };
        required(stage)
            .map(|it| it.source)
            .filter(is_skipped)
            .collect()
    };
    let stuck = can_win(&|_| true).iter().rposition(|wins| !wins);
    Truth {
        is_winnable: can_win(&|it| !it.has_death)[START],
        softlock: stuck.map(|node| states[node].position()),
        skips: skips(false),
        skips_with_deaths: skips(true),
    }
}
