//! Rapier's `move_shape` at its cheapest: a tile to a unit, no auto-step, and no gravity while grounded.

use jumpline_physics::Buttons;
use rapier2d::control::KinematicCharacterController;
use rapier2d::parry::query::DefaultQueryDispatcher;
use rapier2d::prelude::*;

use crate::Engine;
use crate::level::{self, Block, TILE};

const DT: f32 = 1.0 / 60.0;

pub struct Rapier {
    bodies: RigidBodySet,
    colliders: ColliderSet,
    tree: BroadPhaseBvh,
}

fn units(px: f64) -> f32 {
    (px / TILE) as f32
}

/// Rapier's y points up.
fn collider(block: &Block) -> Collider {
    let [x, y] = [0, 1].map(|axis| units(block.min[axis] + block.size[axis] / 2.0));
    let [half_x, half_y] = block.size.map(|side| units(side / 2.0));
    let shape = if block.is_ramp {
        ColliderBuilder::triangle(
            Vector::new(-half_x, -half_y),
            Vector::new(half_x, -half_y),
            Vector::new(half_x, half_y),
        )
    } else {
        ColliderBuilder::cuboid(half_x, half_y)
    };
    shape.translation(Vector::new(x, -y)).build()
}

impl Engine for Rapier {
    fn build(blocks: &[Block]) -> Self {
        let (bodies, mut tree) = (RigidBodySet::new(), BroadPhaseBvh::new());
        let mut colliders = ColliderSet::with_capacity(blocks.len());
        let handles: Vec<_> = blocks
            .iter()
            .map(|block| colliders.insert(collider(block)))
            .collect();
        tree.update(
            &IntegrationParameters::default(),
            &colliders,
            &bodies,
            &handles,
            &[],
            &mut Vec::new(),
        );
        Self {
            bodies,
            colliders,
            tree,
        }
    }

    fn play(&self, ticks: u32, mut watch: impl FnMut(f64, bool)) {
        let queries = self.tree.as_query_pipeline(
            &DefaultQueryDispatcher,
            &self.bodies,
            &self.colliders,
            QueryFilter::default(),
        );
        let controller = KinematicCharacterController::default();
        let shape = Cuboid::new(Vector::new(units(12.0), units(16.0)));
        let mut center = Vector::new(units(level::START[0]), units(17.0 - level::START[1]));
        let (mut rise, mut grounded, mut held) = (0.0, false, Buttons::NONE);
        for tick in 1..=ticks {
            let buttons = level::buttons(tick);
            let jumps = buttons
                .without(std::mem::replace(&mut held, buttons))
                .contains(Buttons::JUMP);
            rise = match (grounded && rise <= 0.0, jumps) {
                (true, true) => units(560.0),
                (true, false) => 0.0,
                (false, _) => rise - units(1500.0) * DT,
            };
            let run = units(240.0) * buttons.axis(Buttons::LEFT, Buttons::RIGHT) as f32;
            let wanted = Vector::new(run, rise) * DT;
            let moved = controller.move_shape(
                DT,
                &queries,
                &shape,
                &Pose::from_translation(center),
                wanted,
                |_| {},
            );
            if wanted.y > 0.0 && moved.translation.y < wanted.y / 2.0 {
                rise = 0.0;
            }
            center += moved.translation;
            grounded = moved.grounded;
            watch(f64::from(center.x) * TILE, grounded);
        }
    }
}
