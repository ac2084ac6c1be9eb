//! The pictures and their tilesets.

mod backdrop;
mod caves;
mod creatures;
mod fittings;
mod ground;
mod items;
mod landmarks;
mod machines;
mod palette;
mod pickups;
mod picture;
mod plants;
mod player;
mod scenery;
mod sheet;

use std::io;

use crate::Folder;
use palette::{CAVES, Mood, TIMES_OF_DAY};
use picture::{Picture, SCALE, TILE};
use sheet::Sheet;

pub fn write(folder: &Folder) -> io::Result<()> {
    for outdoors in TIMES_OF_DAY {
        terrain(&outdoors.mood).write(folder, "art")?;
        write_backdrop(folder, &outdoors.mood, &backdrop::layers(outdoors))?;
    }
    for cave in &CAVES {
        let mut sheet = terrain(&cave.mood);
        caves::add(&mut sheet, &cave.mood);
        sheet.write(folder, "art")?;
        write_backdrop(folder, &cave.mood, &backdrop::cave_layers(cave))?;
    }
    for sheet in [
        player::sheet(),
        items::sheet(),
        landmarks::sheet(),
        landmarks::lift_sheet(),
    ] {
        sheet.write(folder, "art")?;
    }
    let sprites = [
        creatures::sprites(),
        machines::sprites(),
        pickups::sprites(),
        plants::sprites(),
    ];
    for sprite in sprites.iter().flatten() {
        sprite.write(folder, "art/sprites")?;
    }
    for (name, icon) in pickups::icons() {
        folder.write(&format!("art/icons/{name}.png"), icon.png(SCALE)?)?;
    }
    folder.write("icon.png", player::icon().png(8)?)
}

fn write_backdrop(folder: &Folder, mood: &Mood, layers: &[(&str, Picture)]) -> io::Result<()> {
    layers.iter().try_for_each(|(name, picture)| {
        let path = format!("art/backdrops/{}_{name}.png", mood.name);
        folder.write(&path, picture.png(SCALE)?)
    })
}

/// Every mood has the same tiles in the same places, so a level can swap one for another.
fn terrain(mood: &Mood) -> Sheet {
    let mut sheet = Sheet::new(mood.name, [TILE, TILE], 12);
    ground::add(&mut sheet, mood);
    fittings::add(&mut sheet);
    scenery::add(&mut sheet, mood);
    sheet
}
