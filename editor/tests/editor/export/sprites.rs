//! Sprites and Aseprite files in an export.

use jumpline_level::files::Files;

use super::*;
use crate::made::figures;

#[test]
fn a_kinds_sprite_ships_and_an_aseprite_image_ships_as_a_png() {
    let desk = Desk::new();
    desk.write(
        "game/game.toml",
        format!("{GAME}[sprites]\ngoal = 'flag.tsx'\n"),
    );
    assert!(desk.refused(DESKTOP).contains("flag.tsx"));
    desk.write("game/flag.tsx", TILESET.replace("t.png", "flag.aseprite"));
    desk.write("game/flag.aseprite", figures(&[[9, 8, 7, 255]], &[]));
    desk.export(DESKTOP);
    let pack = desk.pack();
    assert!(pack.exists("flag.tsx".as_ref()));
    let png = pack.read("flag.aseprite".as_ref()).unwrap();
    let picture = image::load_from_memory_with_format(&png, image::ImageFormat::Png).unwrap();
    assert_eq!(picture.into_rgba8()[(8, 8)].0, [9, 8, 7, 255]);
}
