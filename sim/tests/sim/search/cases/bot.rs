//! A player who follows a script, such as `walk 1, jump 2; pause, walk k`, through the real `step`.
//!
//! | Step | What the player does |
//! |---|---|
//! | `walk a`, `jump a`, `climb a` | Comes to stand in the cell with that letter. |
//! | `swim a`, `ride a` | Swims to the cell. Waits to be carried level with it. |
//! | `enter a`, `die a` | Heads for the cell until a portal has taken them, or they have died and are back. |
//! | `stomp` | Jumps on the nearest enemy. |
//! | `hold ahead jump 20` | Holds those keys for that many ticks. |
//! | `drop`, `use` | Drops through a platform. Presses up. |
//! | `pause` | Waits for as long as makes the steps up to the next `;` work unhurt. |

use jumpline_physics::{Buttons, Stance};
use jumpline_sim::{Event, EventKind, Run, Stage, State, Status, step};

use super::draft::{Cell, Draft};

/// The ticks that a step may take, and the longest pause.
const PATIENCE: u32 = 900;

#[derive(Clone)]
pub struct Bot<'a> {
    draft: &'a Draft,
    stage: &'a Stage,
    pub state: State,
    pub run: Run,
    /// What has happened in the present step.
    events: Vec<Event>,
}

impl<'a> Bot<'a> {
    pub fn new(draft: &'a Draft, stage: &'a Stage) -> Self {
        Self {
            draft,
            stage,
            state: State::start(stage),
            run: Run::default(),
            events: Vec::new(),
        }
    }

    /// Plays a script whose letters are those of `room`, or says which step failed.
    pub fn play(&mut self, room: usize, script: &str) -> Result<(), String> {
        script
            .split("; ")
            .try_for_each(|sentence| self.play_steps(room, &Vec::from_iter(sentence.split(", "))))
    }

    fn play_steps(&mut self, room: usize, steps: &[&str]) -> Result<(), String> {
        match steps {
            [] => Ok(()),
            ["pause", rest @ ..] => {
                let deadline = self.state.tick() + PATIENCE;
                loop {
                    let mut trial = self.clone();
                    let outcome = trial.play_steps(room, rest);
                    if outcome.is_ok() && trial.health() >= self.health() {
                        *self = trial;
                        return outcome;
                    } else if !self.hold(Buttons::NONE, 7) || self.state.tick() > deadline {
                        return outcome
                            .and(Err(format!("every pause in room {room} ends in a hit")));
                    }
                }
            }
            [first, rest @ ..] => {
                self.events.clear();
                if !self.act(room, first) {
                    let [x, y] = self.feet().map(|px| px / self.draft.tile as f64);
                    return Err(format!("`{first}` of room {room} ends at {x:.1}, {y:.1}"));
                }
                self.events.clear();
                self.play_steps(room, rest)
            }
        }
    }

    fn act(&mut self, room: usize, words: &str) -> bool {
        let (verb, rest) = words.split_once(' ').unwrap_or((words, ""));
        let draft = self.draft;
        let place = || {
            let letter = rest.parse().unwrap();
            draft.feet_at(Cell { letter, room })
        };
        match verb {
            "walk" => self.walk(place()),
            "jump" => self.jump(place()),
            "climb" => self.climb(place()),
            "swim" => self.swim(place()),
            "ride" => {
                let level = place()[1];
                self.until(|bot| (bot.feet()[1] > level + 0.5).then_some(Buttons::NONE))
            }
            "enter" => self.head_for(place(), |kind| matches!(kind, EventKind::Travelled { .. })),
            "die" => {
                self.head_for(place(), |_| false);
                self.hold(Buttons::NONE, 40);
                self.has_seen(|kind| kind == EventKind::Respawned)
            }
            "stomp" => self.stomp(),
            "drop" => self.hold(Buttons::DOWN | Buttons::JUMP, 1) && self.hold(Buttons::NONE, 25),
            "use" => self.hold(Buttons::UP, 1) && self.hold(Buttons::NONE, 2),
            "hold" => {
                let (keys, ticks) = rest.rsplit_once(' ').unwrap_or(("", rest));
                let keys = keys.split_whitespace().map(|name| self.key(name));
                self.hold(
                    keys.fold(Buttons::NONE, |all, key| all | key),
                    ticks.parse().unwrap(),
                )
            }
            _ => panic!("`{words}` is no step"),
        }
    }

    fn key(&self, name: &str) -> Buttons {
        match name {
            "ahead" if self.draft.is_mirrored => Buttons::LEFT,
            "ahead" => Buttons::RIGHT,
            _ => Buttons::NAMED.iter().find(|it| it.0 == name).unwrap().1,
        }
    }

    fn feet(&self) -> [f64; 2] {
        self.state.position().px()
    }

    fn health(&self) -> u16 {
        self.state.platformer().unwrap().health()
    }

    fn has_seen(&self, is_it: impl Fn(EventKind) -> bool) -> bool {
        self.events.iter().any(|event| is_it(event.kind))
    }

    /// Gives whether the player has lived through the step so far.
    fn hold(&mut self, keys: Buttons, ticks: u32) -> bool {
        self.run.push(keys.into(), ticks);
        (0..ticks).for_each(|_| step(self.stage, &mut self.state, keys.into(), &mut self.events));
        !self.events.iter().any(is_death)
    }

    /// Holds what `keys` gives until that is nothing. Gives whether that came to pass, or a win did.
    fn until(&mut self, mut keys: impl FnMut(&Self) -> Option<Buttons>) -> bool {
        for _ in 0..PATIENCE {
            match keys(self).filter(|_| self.state.status() != Status::Won) {
                None => return true,
                Some(keys) if !self.hold(keys, 1) => return false,
                Some(_) => {}
            }
        }
        false
    }

    /// The key that brings the player to rest at `x`.
    fn towards(&self, x: f64) -> Buttons {
        let has_inertia = !self.draft.game.contains("classic");
        let braking = if has_inertia {
            2.0 * self.state.velocity().px()[0]
        } else {
            0.0
        };
        match x - self.feet()[0] - braking {
            ..-2.5 => Buttons::LEFT,
            2.5.. => Buttons::RIGHT,
            _ => Buttons::NONE,
        }
    }

    fn rests_at(&self, x: f64) -> bool {
        let is_still = self.state.velocity().px()[0].abs() < 0.1;
        self.state.is_grounded() && is_still && (self.feet()[0] - x).abs() <= 3.0
    }

    fn is_level_with(&self, y: f64) -> bool {
        (self.feet()[1] - y).abs() < 1.0
    }

    fn walk(&mut self, [x, y]: [f64; 2]) -> bool {
        self.until(|bot| (!bot.rests_at(x)).then(|| bot.towards(x))) && self.is_level_with(y)
    }

    /// Jumps again for as long as it comes down too low.
    fn jump(&mut self, [x, y]: [f64; 2]) -> bool {
        let mut has_left = false;
        let has_landed = self.until(|bot| {
            let player = bot.state.platformer().unwrap().controller();
            let can_press = player.contacts().grounded() || player.stance() == Stance::Swimming;
            let is_there = has_left && player.contacts().grounded() && bot.feet()[1] < y + 1.0;
            let lets_go = can_press && player.held().contains(Buttons::JUMP);
            has_left |= !lets_go;
            (!is_there).then(|| bot.towards(x).with(Buttons::JUMP, !lets_go))
        });
        has_landed && self.walk([x, y])
    }

    fn climb(&mut self, [_, y]: [f64; 2]) -> bool {
        let key = if y < self.feet()[1] {
            Buttons::UP
        } else {
            Buttons::DOWN
        };
        self.until(|bot| (!bot.is_level_with(y) || !bot.state.is_grounded()).then_some(key))
    }

    fn swim(&mut self, [x, y]: [f64; 2]) -> bool {
        self.until(|bot| {
            let [dx, dy] = [x - bot.feet()[0], y - bot.feet()[1]];
            let key = if dy < 0.0 { Buttons::UP } else { Buttons::DOWN };
            (dx.abs().max(dy.abs()) > 6.0).then(|| bot.towards(x) | key)
        })
    }

    fn head_for(&mut self, [x, _]: [f64; 2], is_end: impl Fn(EventKind) -> bool) -> bool {
        self.until(|bot| (!bot.has_seen(&is_end)).then(|| bot.towards(x)))
    }

    fn stomp(&mut self) -> bool {
        let enemies = self.stage.entities().filter(|it| it.parts.is_enemy());
        let enemies = Vec::from_iter(enemies);
        let has_ended = self.until(|bot| {
            let (view, own) = (bot.state.view(bot.stage)?, bot.feet()[0]);
            let alive = enemies
                .iter()
                .map(|it| view.sight(it))
                .filter(|it| view.is_there(it));
            let places = alive.map(|it| it.bounds().center().px()[0]);
            let x = places.min_by(|a, b| (a - own).abs().total_cmp(&(b - own).abs()))?;
            let is_over = |kind| matches!(kind, EventKind::Stomped(_) | EventKind::Landed { .. });
            (!bot.has_seen(is_over)).then(|| bot.towards(x) | Buttons::JUMP)
        });
        has_ended && self.has_seen(|kind| matches!(kind, EventKind::Stomped(_)))
    }
}

fn is_death(event: &Event) -> bool {
    matches!(event.kind, EventKind::Died(_))
}
