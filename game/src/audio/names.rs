//! Which sound goes with what happened.

use crate::cue::{Cue, Deed};
use crate::look::Look;
use crate::{Event, EventKind};

/// The names under `[sounds]` for one tick's events and cues.
pub(crate) fn names(events: &[Event], cues: &[Cue]) -> Vec<String> {
    let has_own_sound = |event: &Event| {
        let mut causes = cues.iter().filter(|it| it.deed == Deed::Caused(event.kind));
        causes.any(|cue| own_sound(cue).is_some())
    };
    let plain = events.iter().filter(|event| !has_own_sound(event));
    (plain.filter_map(|event| of_event(event.kind)))
        .chain(cues.iter().filter_map(of_cue))
        .map(str::to_owned)
        .collect()
}

fn own_sound(cue: &Cue) -> Option<&str> {
    cue.parts.kind.as_ref()?.sound.as_deref()
}

fn of_cue(cue: &Cue) -> Option<&str> {
    use Look::{Blink, Conveyor, Crumble, Gate, Ice, Npc, Secret, Shot, Sign, Water, Wind};
    let of_look = cue.look.and_then(Look::name);
    let usual = match (cue.deed, cue.look) {
        (Deed::Caused(EventKind::Fired(_)), Some(Crumble)) => Some("crack"),
        (Deed::Caused(EventKind::Fired(_)), Some(Sign)) => Npc.name(),
        (
            Deed::Caused(EventKind::Fired(_)),
            Some(Look::Goal | Look::Hazard | Look::Enemy | Look::Walker),
        ) => None,
        (Deed::Caused(EventKind::Fired(_) | EventKind::Held(_)), _) => of_look.or(Some("trigger")),
        // These events have sounds of their own.
        (Deed::Caused(_), _) => None,
        (Deed::Emitted, _) => Look::Cannon.name(),
        (Deed::Vanished, Some(Crumble)) => return of_look,
        (Deed::Vanished, Some(Gate | Blink | Shot))
        | (Deed::Appeared, Some(Gate | Blink))
        | (Deed::Entered, Some(Conveyor | Ice | Water | Wind | Secret))
        | (Deed::Left, Some(Water))
        | (Deed::Slid, _) => of_look,
        _ => return None,
    };
    own_sound(cue).or(usual)
}

/// A step down is not a landing worth hearing.
const QUIETEST_FALL_PX: f64 = 6.0;

/// The name under `[sounds]` for an event, if it makes a sound.
fn of_event(event: EventKind) -> Option<&'static str> {
    Some(match event {
        EventKind::Jumped => "jump",
        EventKind::AirJumped => "air_jump",
        EventKind::WallJumped => "wall_jump",
        EventKind::Dashed => "dash",
        EventKind::Landed { fall_distance } if fall_distance.px() >= QUIETEST_FALL_PX => "land",
        EventKind::Swam => "swim",
        EventKind::Hurt(_) => "hurt",
        EventKind::Coin(_) => "coin",
        EventKind::Checkpoint(_) => "checkpoint",
        EventKind::Spring(_) => "spring",
        EventKind::Stomped(_) => "stomp",
        EventKind::Died(_) => "die",
        EventKind::Respawned => "respawn",
        EventKind::Won => "win",
        EventKind::Ejected => "eject",
        EventKind::Absorbed => "absorb",
        EventKind::Custom(name) => name,
        _ => return None,
    })
}
