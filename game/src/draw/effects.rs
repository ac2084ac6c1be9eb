//! Dust, sparks and squash. They only listen to events, and are a function of each one's age, so
//! they look the same in play and under a scrubber.

use std::f64::consts::{PI, TAU};

use jumpline_level::level::{Bounds, Point};

use super::player::Pose;
use super::{Color, Depth, DrawList, Play, moved, palette};
use crate::{Event, EventKind, Source, State};

/// A spring shows as fired for this many ticks.
const SPRUNG_TICKS: f64 = 12.0;
/// A squash or a stretch wears off in this many ticks.
const SQUASH_TICKS: f64 = 11.0;
/// However busy the game, no more events than this are remembered.
const MOST_ECHOES: usize = 64;

/// What the last second of play has left to see.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    echoes: Vec<(u32, Event)>,
    /// The player's pose, and the tick at which it began.
    pose: Option<(Pose, u32)>,
}

/// Specks that fly out from where an event happened. Lengths are in heights of the player.
#[derive(Clone, Copy)]
struct Burst {
    specks: u32,
    color: Color,
    ticks: f64,
    reach: [f64; 2],
    size: f64,
    /// The directions that specks take, in radians clockwise from the right.
    fan: [f64; 2],
    /// How far they have dropped by the end.
    sag: f64,
}

const DUST: Burst = Burst {
    specks: 6,
    color: palette::PALE,
    ticks: 20.0,
    reach: [0.7, 0.2],
    size: 0.13,
    fan: [-PI, 0.0],
    sag: -0.1,
};

const SPARKS: Burst = Burst {
    specks: 8,
    color: palette::COIN,
    ticks: 22.0,
    reach: [0.8, 0.8],
    size: 0.12,
    fan: [0.0, TAU],
    sag: 0.0,
};

impl Effects {
    /// No effect outlasts this many ticks, so hearing that many is enough to show any tick.
    pub const MEMORY: u32 = 60;

    /// Takes in one step: the state after it, and its events.
    pub fn hear(&mut self, state: &State, events: &[Event]) {
        let now = state.tick();
        self.echoes
            .retain(|&(tick, _)| tick <= now && now - tick < Self::MEMORY);
        self.echoes.extend(events.iter().map(|&event| (now, event)));
        self.echoes
            .drain(..self.echoes.len().saturating_sub(MOST_ECHOES));
        let pose = state.platformer().map(|rules| Pose::of(rules.controller()));
        if self.pose.map(|(pose, _)| pose) != pose {
            self.pose = pose.map(|pose| (pose, now));
        }
    }

    /// Ages every effect by a tick, for when the game's own time has stopped at a win.
    pub(crate) fn linger(&mut self) {
        self.echoes.retain_mut(|(tick, _)| {
            *tick = tick.saturating_sub(1);
            *tick > 0
        });
    }

    /// The tick at which the player took this pose.
    pub(super) fn pose_since(&self, pose: Pose) -> u32 {
        self.pose
            .filter(|(known, _)| *known == pose)
            .map_or(0, |(_, since)| since)
    }

    pub(super) fn is_sprung(&self, spring: Source, now: f64) -> bool {
        self.aged(now).any(|(age, event)| {
            age < SPRUNG_TICKS
                && matches!(event.kind, EventKind::Spring(source) if source == spring)
        })
    }

    /// How much shorter the player is than usual, as a share of its height. A stretch is negative.
    pub(super) fn squash(&self, now: f64, player_height: f64) -> f64 {
        let latest = self.aged(now).rev().find_map(|(age, event)| {
            let amount = match event.kind {
                EventKind::Landed { fall_distance } => {
                    0.42 * impact(fall_distance.px(), player_height)
                }
                EventKind::Jumped | EventKind::AirJumped | EventKind::WallJumped => -0.18,
                EventKind::Spring(_) | EventKind::Stomped(_) => -0.3,
                EventKind::Dashed => 0.25,
                EventKind::Respawned => 0.7,
                _ => return None,
            };
            Some(amount * (1.0 - age / SQUASH_TICKS).max(0.0).powi(2))
        });
        latest.unwrap_or(0.0)
    }

    fn aged(&self, now: f64) -> impl DoubleEndedIterator<Item = (f64, &Event)> {
        let age = move |tick: u32| (now - f64::from(tick)).max(0.0);
        self.echoes
            .iter()
            .map(move |(tick, event)| (age(*tick), event))
    }
}

/// How hard a landing is, from 0 towards 1.
fn impact(fall_distance: f64, player_height: f64) -> f64 {
    fall_distance / (fall_distance + 3.0 * player_height)
}

pub(super) fn draw(list: &mut DrawList, play: &Play) {
    list.set_depth(Depth::Effects);
    let height = play.stage.settings().movement.player_height.px();
    for (age, event) in play.effects.aged(play.tick()) {
        if let Some(burst) = Burst::of(event.kind, height) {
            burst.draw(list, event.at.px(), height, age);
        }
    }
}

impl Burst {
    fn of(event: EventKind, player_height: f64) -> Option<Self> {
        Some(match event {
            EventKind::Jumped | EventKind::DroppedThrough => Self { specks: 4, ..DUST },
            EventKind::Landed { fall_distance } => {
                let impact = impact(fall_distance.px(), player_height);
                Self {
                    specks: (impact * 16.0) as u32,
                    reach: [0.5 + impact * 1.2, 0.15 + impact * 0.25],
                    ..DUST
                }
            }
            EventKind::AirJumped => Self {
                fan: [0.0, PI],
                reach: [0.7, 0.35],
                ..DUST
            },
            EventKind::WallJumped | EventKind::Dashed => Self {
                fan: [0.0, TAU],
                reach: [0.5, 0.5],
                ..DUST
            },
            EventKind::Coin(_) => SPARKS,
            EventKind::Checkpoint(_) => SPARKS.grand(palette::CHECKPOINT, 1.4),
            EventKind::Spring(_) => Self {
                color: palette::SPRING,
                fan: [-PI * 0.8, -PI * 0.2],
                ..SPARKS
            },
            EventKind::Stomped(_) => SPARKS.grand(palette::ENEMY, 1.3),
            EventKind::Died(_) => SPARKS.grand(palette::HAZARD, 2.2),
            EventKind::Won => Self {
                ticks: 55.0,
                ..SPARKS.grand(palette::COIN, 3.2)
            },
            _ => return None,
        })
    }

    fn grand(self, color: Color, scale: f64) -> Self {
        Self {
            specks: (f64::from(self.specks) * scale) as u32,
            color,
            ticks: 30.0,
            reach: self.reach.map(|reach| reach * scale),
            size: self.size * 1.5,
            sag: 0.3 * scale,
            ..self
        }
    }

    fn draw(self, list: &mut DrawList, origin: Point, scale: f64, age: f64) {
        let life = age / self.ticks;
        if life >= 1.0 {
            return;
        }
        let mut dice = fastrand::Rng::with_seed(origin[0].to_bits() ^ origin[1].to_bits());
        for speck in 0..self.specks {
            let share = (f64::from(speck) + 0.2 + dice.f64() * 0.6) / f64::from(self.specks);
            let (sin, cos) = (self.fan[0] + (self.fan[1] - self.fan[0]) * share).sin_cos();
            let flown = (1.0 - (1.0 - life).powi(3)) * (0.55 + dice.f64() * 0.45) * scale;
            let drop = self.sag * life * life * scale;
            let [x, y] = moved(
                origin,
                [
                    cos * self.reach[0] * flown,
                    sin * self.reach[1] * flown + drop,
                ],
            );
            let side = self.size * scale * (1.0 - life * 0.7) * (0.7 + dice.f64() * 0.6);
            let color = self.color.faded((2.0 * (1.0 - life)).min(0.9) as f32);
            list.rect(Bounds::new(x - side / 2.0, y - side, side, side), color);
        }
    }
}
