//! How each thing in one picture is to be shown: where it is, whether it is there, and in what state.

use jumpline_level::document::{LayerKey, Properties};
use jumpline_level::formula::{Condition, Flag, Operand};
use jumpline_level::level::{Bounds, Level, ResolvedLayer};
use jumpline_level::vocabulary::{FADE, HOLD_TIME, HOLDS, JOINED, PUSHABLE, SET, WHEN};
use jumpline_physics::{Length, Vec2};
use rustc_hash::FxHashMap;

use super::cell_range::CellRange;
use super::showing::Showing;
use super::{Moment, Play, Viewport, area, between, rect, sprites};
use crate::look::{flag_of, has};
use crate::{Sighting, Source, View};

/// A thing on a cycle warns this many ticks before it comes or goes.
const WARNING_TICKS: u32 = 30;

/// The things of one picture.
pub(super) struct Cast<'a> {
    level: &'a Level,
    moment: &'a Moment,
    /// Only a level with mechanics has one.
    view: Option<View<'a, 'a>>,
    /// Each thing by its object, or by each of its cells.
    things: FxHashMap<Source, (Sighting<'a>, Showing)>,
    pub(super) shots: Vec<Sighting<'a>>,
}

impl<'a> Cast<'a> {
    pub(super) fn new(level: &'a Level, moment: &'a Moment, viewport: Viewport) -> Self {
        let play = moment.state().filter(|_| level.kinds().has_mechanics());
        let mut cast = Self {
            level,
            moment,
            view: play.and_then(|play| play.current.view(&play.stage)),
            things: FxHashMap::default(),
            shots: Vec::new(),
        };
        if let Some((play, view)) = play.zip(cast.view) {
            let margin =
                3.0 * level.tile_size()[1] + level.tile_overhang().max(sprites::overhang(level));
            let sight = rect(viewport.area().expanded(margin));
            // What has left the picture is needed too, or it would be drawn where the map has it.
            play.stage.entities_in(sight, |entity| {
                if entity.line_of_fire().is_none() && entity.source.room() == moment.room() {
                    cast.add(play, view, view.sight(entity));
                }
            });
            view.things_in(sight, |thing| match thing.shot {
                0 if thing.entity.moves() => cast.add(play, view, thing),
                1.. if view.is_there(&thing) => cast.shots.push(thing),
                _ => {}
            });
        }
        cast
    }

    fn add(&mut self, play: &'a Play, view: View<'a, 'a>, thing: Sighting<'a>) {
        let (source, parts) = (thing.entity.source, &thing.entity.parts.properties);
        let known = self.things.get(&source).map(|(_, showing)| *showing);
        let showing = known.unwrap_or_else(|| self.show(play, view, &thing));
        self.things.insert(source, (thing, showing));
        if let Source::Cell { room, layer, .. } = source
            && has(parts, &JOINED)
            && let Some(resolved) = self.level.layer(layer)
            && let Some(grid) = resolved.tiles()
        {
            let back = resolved.offset.map(|length| -length);
            let covered = area(thing.entity.bounds).translated(back).expanded(-0.01);
            let (level, order) = (self.level, self.level.map().header().render_order);
            CellRange::under(level, covered).visit(grid, order, |[x, y], gid| {
                if level
                    .cell_parts(layer, gid)
                    .is_some_and(|(_, own)| own == parts)
                {
                    let cell = Source::Cell { room, layer, x, y };
                    self.things.insert(cell, (thing, showing));
                }
            });
        }
    }

    fn show(&self, play: &'a Play, view: View<'a, 'a>, thing: &Sighting<'a>) -> Showing {
        let (source, parts) = (thing.entity.source, &thing.entity.parts);
        let before = play.previous.view(&play.stage).unwrap_or(view);
        let from = before.sight(thing.entity).offset().px();
        let left = view.goes_in(thing).zip(parts.vanishes_after());
        let warning = parts.cycle().and_then(|cycle| {
            let at = cycle.at(play.current.clock());
            let [start, end] = if at < cycle.on {
                [0, cycle.on]
            } else {
                [cycle.on, cycle.period]
            };
            let notice = WARNING_TICKS.min((end - start) / 2);
            let changes = (1..cycle.period).contains(&cycle.on);
            (changes && end - at <= notice).then(|| 1.0 - f64::from(end - at) / f64::from(notice))
        });
        Showing {
            offset: between(from, thing.offset().px(), play.alpha.into()),
            is_absent: !view.is_there(thing),
            is_active: self.moment.is_active(source)
                || self.is_on(&parts.properties) && is_pressed(play, view, thing),
            heading: thing.velocity().x.px(),
            is_moving: thing.velocity() != Vec2::ZERO,
            decay: left.map(|(left, all)| 1.0 - f64::from(left) / f64::from(all.max(1))),
            warning,
            fade: has(&parts.properties, &FADE).then(|| play.effects.fade(source)),
            recoil: play.effects.recoil(source, play.tick()),
        }
    }

    /// How to show an object or a cell that has these parts.
    pub(super) fn showing(&self, source: Source, parts: &Properties) -> Showing {
        let Some((_, showing)) = self.things.get(&source) else {
            let (offset, velocity) = self.moment.on_path(source);
            let is_wired = !parts.is_empty() && self.level.kinds().has_mechanics();
            let can_go = !parts.is_empty();
            return Showing {
                offset,
                heading: velocity[0],
                is_moving: velocity != [0.0; 2],
                is_absent: can_go && self.moment.is_gone(source) || is_wired && !self.allows(parts),
                is_active: can_go && self.moment.is_active(source) || is_wired && self.is_on(parts),
                ..Showing::default()
            };
        };
        *showing
    }

    /// The things of a layer that are not where the map has them, each with the box that it left.
    pub(super) fn strays(&self, layer: LayerKey) -> Vec<(Source, Bounds)> {
        let is_in_layer = |source| match source {
            Source::Cell { layer: own, .. } => own == layer,
            Source::Object { key, .. } => {
                self.level.object(key).is_some_and(|it| it.layer == layer)
            }
        };
        let things = self.things.iter();
        let strays =
            things.filter(|(source, (_, it))| it.offset != [0.0; 2] && is_in_layer(**source));
        let mut strays =
            Vec::from_iter(strays.map(|(source, (it, _))| (*source, area(it.entity.bounds))));
        strays.sort_unstable_by_key(|(source, _)| *source);
        strays
    }

    /// Whether a shot has yet to come out of the solid that sent it.
    pub(super) fn is_in_barrel(&self, shot: &Sighting<'_>) -> bool {
        let emitter = self.things.get(&shot.entity.source);
        emitter.is_some_and(|(it, _)| {
            it.entity.body.is_some() && it.bounds().contains(shot.bounds().center())
        })
    }

    /// Whether the `when` of a layer, and those of its groups, hold.
    pub(super) fn has_layer(&self, layer: &ResolvedLayer) -> bool {
        let mut lineage = std::iter::successors(Some(layer), |it| self.level.layer(it.parent?));
        !self.level.kinds().has_mechanics()
            || lineage.all(|it| self.allows(&it.source().properties))
    }

    fn allows(&self, properties: &Properties) -> bool {
        WHEN.condition(properties)
            .is_none_or(|when| self.holds(&when))
    }

    /// With no game to ask, a condition on anything but flags is taken to hold.
    fn holds(&self, condition: &Condition) -> bool {
        let is_reading = |it: &&Operand| matches!(it, Operand::Reading(_));
        match self.view {
            Some(view) => view.holds(condition),
            None if condition.operands().iter().any(is_reading) => true,
            None => condition.holds(&|operand| match operand {
                Operand::Flag(flag) => self.value(flag),
                _ => 0,
            }),
        }
    }

    fn value(&self, flag: &Flag) -> u32 {
        match self.moment.state().and_then(|it| it.current.platformer()) {
            Some(game) => game.flag(flag),
            None => (self.level.flag_tables().iter())
                .find(|it| it.flag == *flag)
                .map_or(0, |it| it.start),
        }
    }

    /// Whether the flag that a thing sets or holds is on.
    fn is_on(&self, parts: &Properties) -> bool {
        (has(parts, &SET) || has(parts, &HOLDS))
            && flag_of(parts).is_some_and(|it| self.value(&it) > 0)
    }
}

/// Several plates may hold one flag, and only those with something on them look held.
fn is_pressed(play: &Play, view: View<'_, '_>, thing: &Sighting<'_>) -> bool {
    let parts = &thing.entity.parts.properties;
    if !has(parts, &HOLDS) || has(parts, &HOLD_TIME) || has(parts, &JOINED) {
        return true;
    }
    let reach = thing.bounds().expanded(Length::PIXEL);
    let mut is_pressed =
        (play.current.platformer()).is_some_and(|it| it.controller().rect().overlaps(reach));
    view.things_in(reach, |other| {
        is_pressed |= has(&other.entity.parts.properties, &PUSHABLE) && other.overlaps(reach);
    });
    is_pressed
}
