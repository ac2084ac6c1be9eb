//! Makes entities of things, by working out what depends on their surroundings.

use std::sync::Arc;

use jumpline_level::Problem;
use jumpline_level::formula::{Operand, Reading};
use jumpline_level::level::Level;
use jumpline_physics::{
    Extras, Grid, Length, Piece, Rect, Scene, Shape, SolidKind, Tuning, Vec2, World,
};

use super::entity::{Details, Exit, Way, cell_id};
use super::names::Names;
use super::stream::{MAX_LIVE_SHOTS, Stream, Walls};
use super::things::{Thing, solid_kind};
use super::{Address, Entity, Source, beat};
use crate::Parts;
use crate::parts::Emitter;

/// What things are placed among.
pub(super) struct Site<'a> {
    pub level: &'a Level,
    pub tuning: &'a Tuning,
    pub map: Rect,
    pub world: &'a World,
    pub bodies: &'a Grid<Entity>,
    pub address: Address<'a>,
    pub names: Names<'a>,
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
        let exit = self.exit(parts, faults);
        let is_plain = matches!(way, Way::Still) && object.is_none() && exit.is_none();
        (!is_plain || thing.shapes.len() > 1 && parts.is_joined).then(|| {
            Arc::new(Details {
                way,
                id: object.map_or_else(|| cell_id(thing.source), |object| object.id),
                feet: object.map_or_else(|| thing.bounds.feet(), |object| object.feet),
                exit,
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
                exit: self.exit(&how.shot, faults),
                behaviour: None,
            })),
        }
    }

    fn exit(&self, parts: &Parts, faults: &mut Vec<String>) -> Option<Exit> {
        let exit = (self.names).exit(self.level, self.address, parts.player.to.as_ref()?);
        exit.map_err(|cause| faults.push(format!("has a `to` that leads nowhere: {cause}")))
            .ok()
    }

    fn problem(&self, thing: &Thing, fault: &str) -> Problem {
        let problem = Problem::gap(format!(
            "{} {fault}",
            super::name_of(self.level, thing.source)
        ));
        let mut problem = problem.at((thing.bounds.center() - self.address.origin()).px());
        problem.object = thing.source.object();
        problem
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
