//! A frame's work on the processor, tessellation included, in a window of 1920 x 1080.

use std::error::Error;
use std::hint::black_box;

use egui::{Context, Painter, Pos2, RawInput, Rect, vec2};
use jumpline_game::draw::Moment;
use jumpline_game::view::{LevelView, Scene};
use jumpline_game::{Stage, StageOptions, State, step};
use jumpline_level::level::Level;

use crate::{playtest, time};

pub fn run(level: &Level) -> Result<(), Box<dyn Error>> {
    let (ctx, mut view, moment) = (Context::default(), LevelView::default(), Moment::default());
    let [x, y] = level.bounds().center();
    frame(&ctx, |painter, rect| {
        view.paint(painter, rect, [x, y], 4.0, level, &moment)
    });
    // Each zoom starts with nothing cached for it, and pans 8 screen pixels a frame.
    for zoom in [2.0, 1.0, 0.7, 0.5, 0.25, 0.125, 0.0625, 0.02] {
        time(
            &format!("editor frame, panning at {}%", zoom * 100.0),
            120,
            |round| {
                let center = [x + (f64::from(round) - 60.0) * 8.0 / zoom, y];
                frame(&ctx, |painter, rect| {
                    view.paint(painter, rect, center, zoom, level, &moment)
                });
            },
        );
    }

    let stage = Stage::new(level, &StageOptions::default())?;
    let mut state = State::start(&stage);
    let (mut scene, mut events) = (Scene::new(&stage, &state), Vec::new());
    time("game frame, with its tick", 600, |tick| {
        events.clear();
        step(&stage, &mut state, playtest::keys(tick), &mut events);
        scene.tick(&stage, &state, &events);
        frame(&ctx, |painter, rect| {
            scene.paint(painter, rect, &stage, 0.5);
        });
    });
    Ok(())
}

fn frame(ctx: &Context, mut paint: impl FnMut(&Painter, Rect)) {
    let rect = Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0));
    let input = RawInput {
        screen_rect: Some(rect),
        ..RawInput::default()
    };
    let mut output = ctx.run_ui(input, |ui| paint(ui.painter(), rect));
    output.textures_delta.clear();
    black_box(ctx.tessellate(output.shapes, 1.0));
}
