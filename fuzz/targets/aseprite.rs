//! An Aseprite file that parses has tags within its frames, and draws or is refused.
#![no_main]

use jumpline_level::aseprite::Aseprite;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = Aseprite::parse(bytes) else {
        return;
    };
    let count = file.frames().len() as u32;
    let tags = file.tags();
    assert!(
        tags.iter()
            .flat_map(|tag| &tag.frames)
            .all(|(index, _)| *index < count)
    );
    if let Ok(sheet) = file.sheet() {
        let [width, height] = file.size();
        assert!((sheet.width() / width) * (sheet.height() / height) >= count);
    }
});
