//! What only a cave's tileset has: false ground, water and its own scenery.

use std::f32::consts::TAU;

use super::ground;
use super::palette::{INK, Mood, letter};
use super::picture::{Picture, TILE, from_middle};
use super::sheet::{Sheet, Tile};

/// Things that stand on the ground.
const STANDING: [&str; 5] = [
    "
    ......4.....
    .....443....
    .....432....
    .4...432....
    .43..432..4.
    .432.432.43.
    ..32.332.32.
    ..322322322.",
    "
    .....8......
    .....87.....
    ....887.....
    ....877.....
    ....8776....
    ...88776..8.
    ...87776..87
    ..887766.877
    .88777666876",
    "
    .444.........
    43332........
    22222...443..
    ..9....43332.
    ..9.....292..
    ..98.....9...",
    "
    ..kkkkkkkk..
    .ktbbBtbbBk.
    kzSSSzzzzzZk
    ktbbbBtbbbBk
    ktbbbBtbbbBk
    ktbbbBtbbbBk
    ktbbbBtbbbBk
    kzSSSzzzzzZk
    .kbbbBbbbBk.
    ..kkkkkkkk..",
    "
    ...g........
    ...G........
    ..Gg.....g..
    ..G......G..
    ..Gg....gG..
    ...G....G...
    ...Gg...Gg..
    g...G....G..
    G..gG....Gg.
    Gg.G....gG..
    .G.Gg...G...
    .GG.G..GG...",
];

/// Things that hang from the top of a tile.
const HANGING: [&str; 4] = [
    "
    .88777666.8776..
    ..887766...876..
    ..87776....87...
    ...8776.....7...
    ...877..........
    ...876..........
    ....7...........
    ....7...........",
    "
    ..8776...887766.
    ...87.....8776..
    ...87.....876...
    ....7......7....",
    "
    ...87......87...
    ...87.....877...
    ....87....87....
    ....87...87.7...
    ...877...8...7..
    ...8.7...8......
    ..8..7....7.....
    ..8.......7.....
    ..7......7......
    ...7............",
    "
    .......z........
    .......Z........
    .......z........
    .......Z........
    ......kkk.......
    .....kSSzk......
    ....kzzzzZk.....
    ....kycwyok.....
    ....kycwcok.....
    ....kyccyok.....
    ....koyyook.....
    ....kzzzzZk.....
    .....kkkkk......",
];

/// Fills rows 10 to 13.
pub fn add(sheet: &mut Sheet, mood: &Mood) {
    for (column, picture) in (0..).zip(ground::false_ground(mood)) {
        sheet.put([column, 10], Tile::new(picture).class("secret"));
    }
    let water = |tile: Tile| tile.class("water").property("joined", "bool", true);
    let deep = Picture::from_fn(TILE, TILE, |_, _| letter('A'));
    sheet.put([7, 10], water(Tile::new(deep)));
    sheet.animate([8, 10], (0..4).map(|step| (waves(step), 180)), water);

    let drawn = |rows| Picture::drawn_in(rows, |letter| mood.letter(letter));
    for (column, rows) in (0..).zip(STANDING) {
        sheet.put_scenery([column, 11], &drawn(rows).standing_in(TILE, TILE));
    }
    for (column, rows) in (5..).zip(HANGING) {
        sheet.put_scenery([column, 11], &drawn(rows).cropped(0, 0, TILE, TILE));
    }
    sheet.put_scenery([0, 12], &toadstool(mood));
    let shaft = column(mood, false);
    let capital = column(mood, true);
    sheet.put_scenery([2, 12], &capital);
    sheet.put_scenery([3, 12], &shaft);
    sheet.put_scenery([2, 13], &capital.upside_down());
}

fn waves(step: i32) -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| {
        let crest = 1.5 + (TAU * (x as f32 / TILE as f32 + step as f32 / 4.0)).sin();
        letter(match y as f32 - crest {
            ..-0.5 => '.',
            ..0.5 => 'i',
            ..2.5 => 'a',
            ..4.5 if (x + y) % 2 == 0 => 'a',
            _ => 'A',
        })
    })
}

/// Two tiles by two, and dim, so that nobody takes it for something to stand on.
fn toadstool(mood: &Mood) -> Picture {
    let stalk = Picture::from_fn(6, 19, |x, _| Some(mood.rock[if x < 3 { 2 } else { 1 }]));
    let cap = Picture::from_fn(28, 13, |x, y| {
        let [dx, dy] = from_middle(28, x, y);
        let is_spot = (x + y / 4 * 3) % 7 < 2 && y % 4 > 1 && y < 10;
        let shade = usize::from(y < 11) + usize::from(is_spot);
        (dx.hypot(dy) < 13.8).then_some(mood.leaf[shade])
    });
    let toadstool = Picture::new(30, 31).with(&stalk, 12, 12).with(&cap, 1, 1);
    toadstool.outlined(INK).cropped(0, 0, 2 * TILE, 2 * TILE)
}

/// A length of a fluted column, or its top.
fn column(mood: &Mood, is_top: bool) -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| {
        let inset = if is_top { (y / 2).min(3) } else { 3 };
        let is_groove = if inset < 3 { y % 2 == 1 } else { x % 3 == 2 };
        let color = match is_groove || x > 10 {
            true => mood.rock[0],
            false => mood.rock[1],
        };
        (inset..TILE - inset).contains(&x).then_some(color)
    })
}
