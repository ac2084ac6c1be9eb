//! Dust, sparks and squash. They only listen to events, and are a function of each one's age, so
//! they look the same in play and under a scrubber.

use jumpline_level::level::Point;
use jumpline_level::vocabulary::FADE;

use super::pose::Pose;
use crate::cue::{Cue, Deed};
use crate::look::has;
use crate::{Event, EventKind, Source, Stage, State, Status};

/// A spring shows as fired for this many ticks.
const SPRUNG_TICKS: f64 = 12.0;
/// A squash or a stretch wears off in this many ticks.
const SQUASH_TICKS: f64 = 11.0;
/// A cannon is back in place this many ticks after a shot.
const RECOIL_TICKS: f64 = 14.0;
/// How much more faded a thing is after each tick with the player behind it.
const FADE_STEP: f32 = 1.0 / 12.0;
/// However busy the game, no more events than this are remembered.
const MOST_ECHOES: usize = 64;

/// What the last second of play has left to see.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    echoes: Vec<(u32, Event)>,
    cues: Vec<(u32, Cue)>,
    /// The things that have faded, and how far, from 0 to 1.
    fades: Vec<(Source, f32)>,
    /// The player's pose, and the tick at which it began.
    pose: Option<(Pose, u32)>,
    /// The ticks that have gone by since the game's own time stopped at a win.
    since_win: u32,
}

impl Effects {
    /// No effect outlasts this many ticks, so hearing that many is enough to show any tick.
    pub const MEMORY: u32 = 60;

    /// Takes in one step: the state after it, its events and its cues.
    pub(crate) fn hear(&mut self, stage: &Stage, state: &State, events: &[Event], cues: Vec<Cue>) {
        let (now, room) = (state.tick(), state.room());
        let events = events.iter().filter(|event| event.room == room);
        remember(&mut self.echoes, now, events.copied());
        let cues = cues.into_iter().filter(|cue| cue.source.room() == room);
        remember(&mut self.cues, now, cues);
        self.fade_for_player(stage.room_of(state), state);
        if state.status() != Status::Won {
            self.since_win = 0;
        }
        let pose = state.platformer().map(|rules| Pose::of(rules.controller()));
        if self.pose.map(|(pose, _)| pose) != pose {
            self.pose = pose.map(|pose| (pose, now));
        }
    }

    /// Forgets all that has a place, which would be the wrong one in the next room.
    pub(crate) fn leave_room(&mut self) {
        *self = Self {
            pose: self.pose,
            ..Self::default()
        };
    }

    /// Ages every effect by a tick, for when the game's own time has stopped at a win.
    pub(crate) fn linger(&mut self) {
        self.since_win = self.since_win.saturating_add(1);
        let age = |tick: &mut u32| {
            *tick = tick.saturating_sub(1);
            *tick > 0
        };
        self.echoes.retain_mut(|(tick, _)| age(tick));
        self.cues.retain_mut(|(tick, _)| age(tick));
    }

    fn fade_for_player(&mut self, stage: &Stage, state: &State) {
        let mut covers = Vec::new();
        if let Some((view, game)) = state.view(stage).zip(state.platformer())
            && stage.level().kinds().has_mechanics()
        {
            let player = game.controller().rect();
            view.things_in(player, |thing| {
                if has(&thing.entity.parts.properties, &FADE) && thing.overlaps(player) {
                    covers.push(thing.entity.source);
                }
            });
        }
        for &cover in &covers {
            if self.fades.iter().all(|(known, _)| *known != cover) {
                self.fades.push((cover, 0.0));
            }
        }
        self.fades.retain_mut(|(source, fade)| {
            let step = if covers.contains(source) {
                FADE_STEP
            } else {
                -FADE_STEP
            };
            *fade = (*fade + step).min(1.0);
            *fade > 0.0
        });
    }

    /// How far a thing has faded for the player behind it, from 0 to 1.
    pub(super) fn fade(&self, thing: Source) -> f32 {
        let fade = self.fades.iter().find(|(source, _)| *source == thing);
        fade.map_or(0.0, |(_, fade)| *fade)
    }

    /// From 1 as an emitter sends out a shot, to 0 soon after.
    pub(super) fn recoil(&self, emitter: Source, now: f64) -> f64 {
        let shot = self
            .aged_cues(now)
            .rfind(|(_, it)| it.deed == Deed::Emitted && it.source == emitter);
        shot.map_or(0.0, |(age, _)| (1.0 - age / RECOIL_TICKS).max(0.0))
    }

    /// The tick at which the player took this pose.
    pub(super) fn pose_since(&self, pose: Pose) -> u32 {
        self.pose
            .filter(|(known, _)| *known == pose)
            .map_or(0, |(_, since)| since)
    }

    pub(super) fn since_win(&self) -> f64 {
        self.since_win.into()
    }

    /// The age of the last event of this sort, in ticks.
    pub(super) fn age_of(&self, now: f64, is_it: fn(EventKind) -> bool) -> Option<f64> {
        Some(self.aged(now).rfind(|(_, it)| is_it(it.kind))?.0)
    }

    /// How many ticks ago a thing fired, or sent out a shot if it `emits`, and where its middle was.
    pub(super) fn last_firing(&self, thing: Source, emits: bool, now: f64) -> Option<(f64, Point)> {
        use EventKind::{Checkpoint, Coin, Fired, Held, Spring, Stomped, Won};
        // An emitter's shots have its source, so what they cause is not its own doing.
        let deed = if emits {
            Deed::Emitted
        } else {
            Deed::Caused(Won)
        };
        let cue = (self.aged_cues(now)).rfind(|(_, it)| (it.deed, it.source) == (deed, thing));
        let event = self.aged(now).rfind(|(_, event)| {
            matches!(event.kind, Checkpoint(it) | Coin(it) | Fired(it) | Held(it) | Spring(it) | Stomped(it)
                if it == thing && !emits)
        });
        let cue = cue.map(|(age, cue)| (age, cue.bounds.center().px()));
        cue.or(event.map(|(age, event)| (age, event.at.px())))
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
                EventKind::Dashed | EventKind::Hurt(_) => 0.25,
                EventKind::Swam => -0.12,
                EventKind::Respawned => 0.7,
                _ => return None,
            };
            Some(amount * (1.0 - age / SQUASH_TICKS).max(0.0).powi(2))
        });
        latest.unwrap_or(0.0)
    }

    pub(super) fn aged(&self, now: f64) -> impl DoubleEndedIterator<Item = (f64, &Event)> {
        with_ages(&self.echoes, now)
    }

    pub(super) fn aged_cues(&self, now: f64) -> impl DoubleEndedIterator<Item = (f64, &Cue)> {
        with_ages(&self.cues, now)
    }
}

fn remember<T>(memory: &mut Vec<(u32, T)>, now: u32, news: impl IntoIterator<Item = T>) {
    memory.retain(|&(tick, _)| tick <= now && now - tick < Effects::MEMORY);
    memory.extend(news.into_iter().map(|it| (now, it)));
    memory.drain(..memory.len().saturating_sub(MOST_ECHOES));
}

fn with_ages<T>(memory: &[(u32, T)], now: f64) -> impl DoubleEndedIterator<Item = (f64, &T)> {
    (memory.iter()).map(move |(tick, it)| ((now - f64::from(*tick)).max(0.0), it))
}

/// How hard a landing is, from 0 towards 1.
pub(super) fn impact(fall_distance: f64, player_height: f64) -> f64 {
    fall_distance / (fall_distance + 3.0 * player_height)
}
