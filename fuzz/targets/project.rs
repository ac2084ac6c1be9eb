//! The class defaults of any `.tiled-project` can be applied, and are the same once they are packed.
#![no_main]

use std::sync::Arc;

use jumpline_level::class_defaults::ClassDefaults;
use jumpline_level::files::Memory;
use jumpline_level::level::{Level, Reading};

const MAP: &str = r#"<map class="A" width="2" height="1" tilewidth="8" tileheight="8">
    <objectgroup class="A"><object id="1" type="A" width="8" height="8"/></objectgroup></map>"#;

fn level(project: &[u8]) -> Level {
    let files = Memory::from_iter([("p.tiled-project", project), ("a.tmx", MAP.as_bytes())]);
    Level::load(Arc::new(files), "a.tmx".as_ref(), None).expect("the map loads")
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let own = level(bytes);
    own.problems();
    Reading::all([&own]);
    let packed = level(&ClassDefaults::to_bytes(own.class_defaults()));
    assert_eq!(packed.counts(), own.counts());
});
