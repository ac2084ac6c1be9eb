//! From a map's bytes to the step function: whatever loads, plays.
#![no_main]

use std::sync::Arc;

use jumpline_game::{Recording, Run, Stage, StageOptions, report};
use jumpline_level::files::Memory;
use jumpline_level::level::Level;

const RUN: &[u8] = b"8 right\n12 right jump\n4 dash\n6 up\n3 down jump\n12 left";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = Arc::new(Memory::from_iter([("level.tmx", bytes)]));
    let stage = Level::load(files, "level.tmx".as_ref(), None)
        .and_then(|level| Stage::new(&level, &StageOptions::default()));
    let Ok(stage) = stage else {
        return;
    };
    let run = Run::parse(RUN, "fuzz.run".as_ref()).expect("the run is valid");
    let line = report(Recording::of(&stage, &run).last());
    std::hint::black_box((
        line,
        stage.problems(),
        stage.level().problems(),
        stage.coin_count(),
    ));
});
