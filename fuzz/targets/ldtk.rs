//! An LDtk project is refused, or becomes a game that loads and keeps to its own folder.
#![no_main]

use std::sync::Arc;

use jumpline_level::files::Memory;
use jumpline_level::import::Import;
use jumpline_level::world::World;

const ATLAS: &[u8] = include_bytes!("../../level/src/built_in/automap-tiles.png");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = Arc::new(Memory::from_iter([("p.ldtk", bytes), ("atlas.png", ATLAS)]));
    let Ok(import) = Import::read(files, &["p.ldtk".into()], "out".as_ref(), &["health"]) else {
        return;
    };
    assert!(import.files.iter().all(|(path, _)| path.starts_with("out")));
    let files = Arc::new(import.files);
    for path in import.game.level_paths(&*files) {
        let world = World::load(files.clone(), &path, None).expect("the world loads");
        assert!(world.rooms().iter().all(|room| room.level.is_some()));
        world.problems();
    }
});
