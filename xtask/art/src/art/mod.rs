//! The pictures and their tilesets.

mod backdrop;
mod fittings;
mod ground;
mod items;
mod landmarks;
mod palette;
mod picture;
mod player;
mod scenery;
mod sheet;

use std::io;

use crate::Folder;
use palette::{MOODS, Mood};
use picture::{SCALE, TILE};
use sheet::Sheet;

pub fn write(folder: &Folder) -> io::Result<()> {
    for mood in MOODS {
        terrain(mood).write(folder)?;
        for (name, picture) in backdrop::layers(mood) {
            folder.write(
                &format!("art/backdrops/{}_{name}.png", mood.name),
                picture.png(SCALE)?,
            )?;
        }
    }
    for sheet in [
        player::sheet(),
        items::sheet(),
        landmarks::sheet(),
        landmarks::lift_sheet(),
    ] {
        sheet.write(folder)?;
    }
    folder.write("icon.png", player::icon().png(8)?)
}

/// Every mood has the same tiles in the same places, so a level can swap one for another.
fn terrain(mood: &Mood) -> Sheet {
    let mut sheet = Sheet::new(mood.name, [TILE, TILE], 12);
    ground::add(&mut sheet, mood);
    fittings::add(&mut sheet);
    scenery::add(&mut sheet, mood);
    sheet
}
