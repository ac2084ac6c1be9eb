//! The whole of a controller's tick, with the modern preset.

use jumpline_physics::{Controller, Rect, Shape, Solid, SolidId, Tuning, Vec2, World};

use crate::Engine;
use crate::level::{self, Block};

pub struct Jumpline(World);

fn shape(block: &Block) -> Shape {
    let rect = Rect::from_px(block.min[0], block.min[1], block.size[0], block.size[1]);
    if block.is_ramp {
        Shape::polygon(&[
            Vec2::new(rect.min.x, rect.max.y),
            Vec2::new(rect.max.x, rect.min.y),
            rect.max,
        ])
    } else {
        rect.into()
    }
}

impl Engine for Jumpline {
    fn build(blocks: &[Block]) -> Self {
        Self(
            (0..)
                .zip(blocks)
                .map(|(id, block)| Solid::new(SolidId(id), shape(block)))
                .collect(),
        )
    }

    fn play(&self, ticks: u32, mut watch: impl FnMut(f64, bool)) {
        let tuning = Tuning::default();
        let mut player = Controller::new(Vec2::from_px(level::START[0], level::START[1]), &tuning);
        for tick in 1..=ticks {
            std::hint::black_box(&player.tick(&self.0, &tuning, tick, level::buttons(tick)));
            watch(player.feet().x.px(), player.contacts().grounded());
        }
    }
}
