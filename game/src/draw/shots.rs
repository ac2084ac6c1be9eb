//! The shots that are in flight.

use jumpline_level::level::{Level, Outline};

use super::cast::Cast;
use super::showing::Showing;
use super::sprites::{self, Actor};
use super::stand_ins::{self, Thing};
use super::{Depth, DrawList, Moment, area};
use crate::look::Look;

pub(super) fn draw(list: &mut DrawList, level: &Level, moment: &Moment, cast: &Cast) {
    let Some(play) = moment.play() else {
        return;
    };
    list.set_depth(Depth::Actors);
    for shot in cast.shots.iter().filter(|shot| !cast.is_in_barrel(shot)) {
        let (parts, velocity) = (&shot.entity.parts, shot.velocity().px());
        let shift = velocity.map(|length| length * f64::from(play.alpha - 1.0));
        let outline = Outline::Rect(area(shot.bounds()).translated(shift));
        let thing = Thing {
            velocity,
            showing: Showing {
                heading: velocity[0],
                is_moving: true,
                ..Showing::default()
            },
            ..Thing::new(level, moment, &outline, parts.role, &parts.properties)
        };
        // Spikes do not fly, and a shot must never be invisible.
        let look = Look::of_parts(parts).filter(|look| *look != Look::Hazard);
        let look = look.unwrap_or(Look::Shot);
        match sprites::of(level, parts.kind.as_deref(), Some(look)) {
            Some(sprite) => Actor::upright(thing).draw(list, sprite),
            None => stand_ins::draw(list, look, &thing),
        }
    }
}
