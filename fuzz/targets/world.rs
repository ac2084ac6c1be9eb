//! A `.world` that parses is saved byte for byte, loads, and reads back as it is held after an edit.
#![no_main]

use std::sync::Arc;

use jumpline_level::files::Memory;
use jumpline_level::world::{World, WorldEdit, WorldFile};

const ROOMS: [&str; 4] = ["a.tmx", "sub/b.tmx", "r_0_0.tmx", "r_1_0.tmx"];
const MAP: &str = r#"<map width="10" height="5" tilewidth="16" tileheight="16"/>"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = WorldFile::parse(bytes, "w.world".as_ref()) else {
        return;
    };
    assert!(file.to_bytes() == bytes, "saving changed the file");
    let files = Arc::new(Memory::from_iter(ROOMS.map(|name| (name, MAP))));
    let Ok(world) = World::new(files.clone(), file.clone(), None) else {
        return;
    };
    world.problems();
    for room in world.rooms().iter().take(4) {
        world.joins(room.id);
        assert!(world.rooms_in(room.bounds).contains(&room.id));
    }
    let (position, size) = ([16.0, -80.0], [160.0, 80.0]);
    for name in ROOMS {
        let (room, to) = (|| name.to_owned(), "r_2_2.tmx".into());
        let edits = [
            WorldEdit::Add {
                room: room(),
                position,
                size,
            },
            WorldEdit::Move {
                room: room(),
                position,
            },
            WorldEdit::SetSize { room: room(), size },
            WorldEdit::Rename { room: room(), to },
            WorldEdit::Remove { room: room() },
            WorldEdit::PutFirst { room: room() },
            WorldEdit::ListOnce { room: room() },
        ];
        for edited in edits.iter().filter_map(|edit| file.apply(edit).ok()) {
            let read = WorldFile::parse(&edited.to_bytes(), file.path());
            let read = read.expect("a saved file parses");
            assert_eq!(read.rooms(&*files), edited.rooms(&*files));
        }
    }
});
