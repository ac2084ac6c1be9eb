//! Makes entities of things, by working out what depends on their surroundings.

use std::cell::OnceCell;
use std::sync::Arc;

use jumpline_level::formula::{Operand, Reading};
use jumpline_level::level::{Level, ResolvedObject};
use jumpline_level::vocabulary::target_name;
use jumpline_level::{Problem, spelling};
use jumpline_physics::{
    Extras, Grid, Length, Motion, Piece, Rect, Scene, Shape, SolidKind, Tuning, Vec2, World,
};
use rustc_hash::FxHashMap;

use super::entity::{Details, Way, cell_id};
use super::stream::Walls;
use super::stream::{MAX_LIVE_SHOTS, Stream};
use super::things::{Thing, solid_kind};
use super::{Entity, Source, beat, geometry};
use crate::Parts;
use crate::parts::{Emitter, Target};

/// What things are placed among.
pub(super) struct Site<'a> {
    pub level: &'a Level,
    pub tuning: &'a Tuning,
    pub map: Rect,
    pub world: &'a World,
    pub bodies: &'a Grid<Entity>,
    /// The objects of each name, in lower case.
    pub names: OnceCell<FxHashMap<String, Vec<&'a ResolvedObject>>>,
}

/// What comes of placing some things.
#[derive(Default)]
pub(super) struct Placed {
    pub entities: Vec<Entity>,
    pub faults: Vec<(Source, Problem)>,
}

impl Site<'_> {
    /// Gives the thing as one entity if it is an emitter, whose shots are yet to be placed.
    pub fn place(
        &self,
        thing: &Thing,
        shapes: &[(Option<SolidKind>, Shape)],
        placed: &mut Placed,
    ) -> Option<Entity> {
        let mut faults = thing.parts.faults.clone();
        let details = self.details(thing, &mut faults);
        let way = details.as_ref().map_or(&Way::Still, |details| &details.way);
        let entity = |body, shape: Shape| Entity {
            source: thing.source,
            parts: thing.parts.clone(),
            bounds: shape.bounds(),
            reach: way.reach(shape.bounds()),
            body,
            shape,
            has_siblings: shapes.len() > 1,
            details: details.clone(),
        };
        // A crate is one box, whatever its shapes.
        if thing.parts.motion.is_pushable {
            let body = solid_kind(thing.parts.role).unwrap_or_default();
            placed
                .entities
                .push(entity(Some(body), thing.bounds.into()));
        } else {
            let entities = shapes
                .iter()
                .map(|(body, shape)| entity(*body, shape.clone()));
            placed.entities.extend(entities);
        }
        self.report(thing, faults, placed);
        (thing.parts.emitter.is_some()).then(|| entity(None, thing.bounds.into()))
    }

    pub fn place_shots(&self, thing: &Thing, emitter: Entity, placed: &mut Placed) {
        let mut faults = Vec::new();
        if let Some(how) = &thing.parts.emitter {
            placed.entities.push(self.shots(emitter, how, &mut faults));
        }
        self.report(thing, faults, placed);
    }

    fn report(&self, thing: &Thing, faults: Vec<String>, placed: &mut Placed) {
        let problems = faults.into_iter().map(|fault| self.problem(thing, &fault));
        placed
            .faults
            .extend(problems.map(|problem| (thing.source, problem)));
    }

    fn details(&self, thing: &Thing, faults: &mut Vec<String>) -> Option<Arc<Details>> {
        let (parts, object) = (&thing.parts, thing.object.as_deref());
        let path = object.and_then(|object| object.path.clone());
        let ways = [
            path.is_some(),
            parts.motion.walk.is_some(),
            parts.motion.is_pushable,
        ];
        if ways.into_iter().filter(|&has| has).count() > 1 {
            faults.push("can have only one of `path`, `walk` and `pushable`".to_owned());
        }
        let way = match (path, parts.motion.walk) {
            _ if parts.motion.is_pushable => Way::Pushed,
            (Some(path), _) => Way::Along(path),
            (None, Some(walk)) => {
                let (nothing, start) = (
                    World::default(),
                    Start {
                        site: self,
                        own: thing.source,
                    },
                );
                let scene = Scene {
                    extras: Some(&start),
                    ..nothing.at(0)
                };
                Way::Along(beat::of(thing.bounds, walk, scene, self.tuning, self.map))
            }
            (None, None) => Way::Still,
        };
        let destination = self.destination(parts, faults);
        let is_plain = matches!(way, Way::Still) && object.is_none() && destination.is_none();
        (!is_plain || thing.shapes.len() > 1 && parts.is_joined).then(|| {
            Arc::new(Details {
                way,
                id: object.map_or_else(|| cell_id(thing.source), |object| object.id),
                feet: object.map_or_else(|| thing.bounds.feet(), |object| object.feet),
                destination,
                behaviour: object.and_then(|object| object.behaviour.clone()),
            })
        })
    }

    fn shots(&self, emitter: Entity, how: &Emitter, faults: &mut Vec<String>) -> Entity {
        // A shot that hurts fits inside its emitter, so that it does not scrape the floor beneath.
        let [width, height] = how.shot.kind.as_ref().map_or([0.5; 2], |kind| kind.size);
        let [across, down] = self.level.tile_size();
        let (size, room) = (
            Vec2::from_px(width * across, height * down),
            emitter.bounds.size(),
        );
        let size = Vec2::new(
            size.x.min(room.x.max(Length::PIXEL)),
            size.y.min(room.y.max(Length::PIXEL)),
        );
        let below = Vec2::new(Length::ZERO, size.y / 2);
        let bounds = Rect::from_feet(emitter.bounds.center() + below, size);
        let (source, id) = (emitter.source, emitter.solid_id());
        let walls = Walls {
            world: self.world,
            bodies: self.bodies,
        };
        let stream = Stream::new(emitter, how, bounds, walls, self.map);
        if stream.most_live() > MAX_LIVE_SHOTS {
            let live = stream.most_live();
            faults.push(format!(
                "would have {live} shots in flight, which is past the limit of {MAX_LIVE_SHOTS}"
            ));
        }
        Entity {
            source,
            parts: how.shot.clone(),
            bounds,
            body: solid_kind(how.shot.role),
            shape: bounds.into(),
            reach: stream.reach,
            has_siblings: false,
            details: Some(Arc::new(Details {
                way: Way::Shots(Box::new(stream)),
                id,
                feet: bounds.feet(),
                destination: self.destination(&how.shot, faults),
                behaviour: None,
            })),
        }
    }

    fn destination(
        &self,
        parts: &Parts,
        faults: &mut Vec<String>,
    ) -> Option<(Vec2, Option<Motion>)> {
        let target = self.find(parts.player.to.as_ref()?);
        let object = target
            .map_err(|cause| faults.push(format!("has a `to` that leads nowhere: {cause}")))
            .ok()?;
        let pace = Parts::read(self.level, object.role, None, &object.parts)
            .motion
            .pace;
        let path = self
            .level
            .travel(object)
            .map(|travel| geometry::motion(&travel, pace));
        Some((geometry::point(object.feet()), path))
    }

    fn find(&self, target: &Target) -> Result<&ResolvedObject, String> {
        let text = match target {
            Target::Id(id) => {
                return self
                    .level
                    .object_by_id(*id)
                    .ok_or(format!("there is no object {id}"));
            }
            Target::Named(text) => text,
        };
        let room = text.split_once('#').map_or("", |(room, _)| room.trim());
        let own = self.level.path().file_name().unwrap_or_default();
        if !room.is_empty() && !own.eq_ignore_ascii_case(room) {
            return Err(format!("\"{room:.80}\" is another map"));
        }
        let names = self.names.get_or_init(|| {
            let mut names = FxHashMap::<_, Vec<_>>::default();
            for object in self
                .level
                .objects()
                .filter(|object| !object.name.is_empty())
            {
                names
                    .entry(object.name.trim().to_lowercase())
                    .or_default()
                    .push(object);
            }
            names
        });
        let name = target_name(text);
        match names.get(&name.to_lowercase()).map(Vec::as_slice) {
            Some([object]) => Ok(object),
            Some([one, other, ..]) => Err(format!(
                "objects {} and {} are both named \"{name:.80}\"; rename one of them",
                one.id, other.id
            )),
            _ => {
                let mut known = Vec::from_iter(names.values().map(|all| &*all[0].name));
                known.sort_unstable();
                let advice = spelling::suggestion(name, known).map(|advice| format!("; {advice}"));
                let advice = advice.unwrap_or_default();
                Err(format!("no object is named \"{name:.80}\"{advice}"))
            }
        }
    }

    fn problem(&self, thing: &Thing, fault: &str) -> Problem {
        let problem = Problem::gap(format!(
            "{} {fault}",
            super::name_of(self.level, thing.source)
        ));
        let problem = problem.at(thing.bounds.center().px());
        match thing.source {
            Source::Object(key) => problem.on(key),
            Source::Cell { .. } => problem,
        }
    }
}

/// The solids that are there as the level starts, and that stay put.
struct Start<'a, 'l> {
    site: &'a Site<'l>,
    own: Source,
}

impl Extras for Start<'_, '_> {
    fn pieces_in(&self, area: Rect, visit: &mut dyn FnMut(Piece)) {
        let Site {
            level, tuning, map, ..
        } = self.site;
        let value = |operand: &Operand| match operand {
            Operand::Flag(flag) => (level.flag_tables().iter())
                .find(|it| it.flag == *flag)
                .map_or(0, |it| it.start),
            Operand::Reading(Reading::Health) => tuning.health.into(),
            // The walker is one.
            Operand::Reading(Reading::Enemies) => 1,
            _ => 0,
        };
        self.site.world.pieces_in(area, 0, |piece| {
            if !piece.is_moving() {
                visit(piece);
            }
        });
        self.site.bodies.visit(area, |entity| {
            let presence = &entity.parts.presence;
            if let Some(kind) = entity.body
                && matches!(entity.way(), Way::Still | Way::Pushed)
                && entity.source != self.own
                && presence.when.as_ref().is_none_or(|when| when.holds(&value))
                && presence.cycle.is_none_or(|cycle| cycle.is_on(0))
            {
                entity
                    .shape
                    .as_pieces(entity.solid_id(), kind, None)
                    .for_each(&mut *visit);
            }
        });
        // The map's sides are walls.
        let sides = [
            (map.min.x - Length::PIXEL, map.min.x),
            (map.max.x, map.max.x + Length::PIXEL),
        ];
        for (left, right) in sides {
            let wall = Rect::from_corners(
                Vec2::new(left, -Length::LIMIT),
                Vec2::new(right, Length::LIMIT),
            );
            Shape::rect(wall)
                .as_pieces(jumpline_physics::SolidId::EDGE, SolidKind::Solid, None)
                .for_each(&mut *visit);
        }
    }
}
