//! What things did in one tick that is worth seeing or hearing.
//!
//! The simulation reports only what the player does. The rest is found by comparing two states.

use std::sync::Arc;

use jumpline_level::vocabulary::WIN;
use jumpline_physics::{Length, Rect, Vec2};

use crate::look::{Look, has};
use crate::{Event, EventKind, Parts, Sighting, Source, Stage, State, View};

/// Something that one thing did.
#[derive(Clone, Debug)]
pub(crate) struct Cue {
    pub(crate) deed: Deed,
    pub(crate) source: Source,
    pub(crate) parts: Arc<Parts>,
    pub(crate) look: Option<Look>,
    /// Where it happened.
    pub(crate) bounds: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    /// It was the cause of this event.
    Caused(EventKind),
    Appeared,
    Vanished,
    /// It sent out a shot.
    Emitted,
    /// The player came into it, or onto it.
    Entered,
    /// The player came out of it.
    Left,
    /// It is a crate, and scrapes along the floor.
    Slid,
}

/// A crate that is being pushed scrapes once in this many ticks.
const SCRAPE_TICKS: u32 = 12;

impl Cue {
    fn new(deed: Deed, thing: &Sighting<'_>) -> Self {
        Self {
            deed,
            source: thing.entity.source,
            parts: thing.entity.parts.clone(),
            look: Look::of_parts(&thing.entity.parts),
            bounds: thing.bounds(),
        }
    }

    /// The cues of the tick between two states, for the things in `sight` and those that the player met.
    pub(crate) fn all(
        stage: &Stage,
        states: [&State; 2],
        events: &[Event],
        sight: Rect,
    ) -> Vec<Self> {
        let ([Some(before), Some(now)], [Some(was), Some(is)]) = (
            states.map(|state| state.view(stage)),
            states.map(|state| Some(state.platformer()?.controller().rect())),
        ) else {
            return Vec::new();
        };
        let tick = states[1].tick();
        let has_mechanics = |state: &&State| stage.room_of(state).level().kinds().has_mechanics();
        if !states.iter().any(has_mechanics) || states[0].tick() == tick {
            return Vec::new();
        }
        let has_stayed = states[0].room() == states[1].room();
        let mut cues = Vec::from_iter(events.iter().filter_map(|event| {
            // A door is in the room that the player has just left.
            let cause = match event.room == states[1].room() {
                true => cause(now, *event, if has_stayed { was.union(is) } else { is }),
                false => cause(before, *event, was),
            };
            Some(Self::new(Deed::Caused(event.kind), &cause?))
        }));
        // A respawn puts everything back at once, unseen, and so does entering a room.
        if has_stayed && events.iter().all(|it| it.kind != EventKind::Respawned) {
            comings_and_goings([before, now], tick, sight, &mut cues);
            crossings([(before, was), (now, is)], Deed::Entered, &mut cues);
            crossings([(now, is), (before, was)], Deed::Left, &mut cues);
        }
        cues
    }
}

/// The first thing in `area` that is `wanted`.
fn find<'s>(
    view: View<'s, '_>,
    area: Rect,
    wanted: impl Fn(&Sighting<'s>) -> bool,
) -> Option<Sighting<'s>> {
    let mut found = None;
    view.things_in(area.expanded(Length::PIXEL), |thing| {
        found = found.or_else(|| wanted(&thing).then_some(thing));
    });
    found
}

/// An emitter and its shots have one source, and are told apart by where the event was.
fn cause<'s>(view: View<'s, '_>, event: Event, player: Rect) -> Option<Sighting<'s>> {
    use EventKind::{Checkpoint, Coin, Fired, Held, Spring, Stomped, Won};
    match event.kind {
        Coin(source) | Checkpoint(source) | Spring(source) | Stomped(source) | Fired(source)
        | Held(source) => find(view, Rect::new(event.at, Vec2::ZERO), |thing| {
            thing.entity.source == source && thing.bounds().center() == event.at
        }),
        Won => find(view, player, |it| has(&it.entity.parts.properties, &WIN)),
        _ => None,
    }
}

fn comings_and_goings(
    [before, now]: [View<'_, '_>; 2],
    tick: u32,
    sight: Rect,
    cues: &mut Vec<Cue>,
) {
    let is_in = |view: View<'_, '_>, shot: &Sighting<'_>, way: Vec2| {
        let is_same = |it: &Sighting<'_>| {
            (it.entity.source, it.shot) == (shot.entity.source, shot.shot) && view.is_there(it)
        };
        find(view, shot.bounds().swept(way), is_same).is_some()
    };
    now.things_in(sight, |thing| {
        let is_there = now.is_there(&thing);
        if thing.shot > 0 {
            if is_there && !is_in(before, &thing, -thing.velocity()) {
                let fired =
                    |it: &Sighting<'_>| it.entity.source == thing.entity.source && it.shot == 0;
                let emitter = find(now, thing.bounds(), fired);
                cues.extend(emitter.map(|emitter| Cue::new(Deed::Emitted, &emitter)));
            }
        } else if is_there != before.is_there(&before.sight(thing.entity)) {
            let deed = if is_there {
                Deed::Appeared
            } else {
                Deed::Vanished
            };
            cues.push(Cue::new(deed, &thing));
        } else if thing.velocity().x != Length::ZERO
            && tick.is_multiple_of(SCRAPE_TICKS)
            && Look::of_parts(&thing.entity.parts) == Some(Look::Crate)
        {
            cues.push(Cue::new(Deed::Slid, &thing));
        }
    });
    before.things_in(sight, |shot| {
        if shot.shot > 0 && before.is_there(&shot) && !is_in(now, &shot, shot.velocity()) {
            cues.push(Cue::new(Deed::Vanished, &shot));
        }
    });
}

/// Notes the surfaces and zones that the player is at in the second view, and not in the first.
/// They are compared by look, so that a pool made of cells is entered only once.
fn crossings(views: [(View<'_, '_>, Rect); 2], deed: Deed, cues: &mut Vec<Cue>) {
    let [first, second] = views.map(|(view, player)| {
        let (mut touched, reach) = (Vec::new(), player.swept(Vec2::from_px(0.0, 0.5)));
        view.things_in(reach, |thing| {
            let feeler = if thing.entity.body.is_some() {
                reach
            } else {
                player
            };
            if thing.overlaps(feeler) && view.is_there(&thing) {
                touched.push(Cue {
                    bounds: player,
                    ..Cue::new(deed, &thing)
                });
            }
        });
        touched
    });
    let mut known = Vec::from_iter(first.iter().map(|cue| cue.look));
    for cue in second {
        if !known.contains(&cue.look) {
            known.push(cue.look);
            cues.push(cue);
        }
    }
}
