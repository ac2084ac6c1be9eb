//! Decoration: plants, stones and signposts, none of which collides.

use super::ground;
use super::palette::{Color, INK, Mood, letter};
use super::picture::{Picture, TILE, from_middle};
use super::sheet::Sheet;

/// Things that stand on the ground.
const STANDING: [&str; 9] = [
    "
    ..4.........
    ..3..4....4.
    3.3.3.....3.
    2.232...3.2.
    .222....22..",
    "
    ......4...
    .4....3...
    .3..4.3..4
    ..3.3.2.3.
    ..2.232.2.
    ...22222..",
    "
    ..w........
    .wyw.......
    ..w.....p..
    ..2....pcp.
    3.2.....p..
    .22.3...2..
    ..22...32..",
    "
    ....u.u.
    ....vuv.
    .u..VvV.
    uvu..2..
    .V...2.3
    .2.3.22.
    .2..22..",
    "
    ..kkkk.......
    .kupuuk......
    kuwuuvvk.kkk.
    kvvvvwVkkuwvk
    .kkwskk.kvvVk
    ..kwsk...ksk.
    ..kwsk...ksk.",
    "
    ...5555......
    ..599985.....
    .59888875.55.
    .588887755985
    5888777765875",
    "
    ..bB......bB....
    .tbbB....tbbB...
    ttbbBttttbbbBttt
    BtbbBBBBBtbbBBBB
    .tbbB....tbbB...
    ttbbBttttbbbBttt
    BtbbBBBBBtbbBBBB
    .tbbB....tbbB...
    .bbBB....bbBB...",
    "
    .kkkkkkkkkkkk.
    kttttttttttttk
    ktBBBbBBBBbbbk
    ktbbbbbbbbbbbk
    ktBBbBBBbBBbbk
    kbbbbbbbbbbbBk
    .kkkkkkkkkkkk.
    .....kBBk.....
    .....ktbk.....
    .....ktbk.....
    .....ktbk.....",
    "
    .kkkkkkkkkk...
    kttttttttttk..
    ktbbbbbwbbbbk.
    ktbwwwwwwbbbbk
    ktbbbbbwbbbBk.
    kbbbbbbbbbBk..
    .kkkkkkkkkk...
    ....kBBk......
    ....ktbk......
    ....ktbk......
    ....ktbk......",
];

/// Things that hang from the top of a tile.
const HANGING: [&str; 3] = [
    "
    ...2......2.....
    ...23....32.....
    ..32......2.....
    ...2......23....
    ...23.....2.....
    ...2......4.....
    ..32............
    ...2............
    ...23...........
    ...2............
    ...4............",
    "
    .....2.......2..
    ....32.......23.
    .....2.......2..
    .....23......4..
    .....2..........
    .....4..........",
    "
    1111111111111111
    4444444444444444
    3333333333333333
    3333233333323322
    2332.2333322222.
    .22...2332......
    .......22.......",
];

/// The rail that a saw runs along: a length of it, and its left end.
const RAILS: [&str; 2] = [
    ". zzzzzzzzzzzzzzzz ZZZZZZZZZZZZZZZZ",
    "
    .......ZZ.......
    ......ZsSZzzzzzz
    ......ZSzZZZZZZZ
    .......ZZ.......",
];

/// The balls of leaves of a tree, from back to front: left, top and side.
const CROWN: [[i32; 3]; 7] = [
    [13, 1, 22],
    [2, 11, 20],
    [26, 10, 20],
    [0, 23, 17],
    [30, 22, 17],
    [12, 13, 24],
    [20, 26, 15],
];

const BUSH: [[i32; 3]; 3] = [[8, 1, 16], [1, 7, 13], [18, 6, 13]];

/// Fills rows 6 to 9.
pub fn add(sheet: &mut Sheet, mood: &Mood) {
    let drawn = |rows| Picture::drawn_in(rows, |letter| mood.letter(letter));
    let mut put = |place, picture: Picture| sheet.put_scenery(place, &picture);
    put([0, 6], tree(mood));
    put([6, 7], Picture::from_fn(TILE, TILE, post));
    put([7, 7], ground::wall(mood, |_| true));
    put([8, 7], ground::wall(mood, |[x, _]| x > 8));
    put([9, 7], ground::wall(mood, |[x, _]| x < 6));
    put(
        [10, 7],
        ground::wall(mood, |[x, y]| y > 8 || [x, y] == [7, 7]),
    );
    put([3, 8], sapling(mood));
    put(
        [5, 9],
        leaves(mood, Picture::new(30, 15), &BUSH)
            .outlined(mood.leaf[0])
            .cropped(0, 0, 32, 16),
    );
    for (column, rows) in (3..).zip(STANDING) {
        put([column, 6], drawn(rows).standing_in(TILE, TILE));
    }
    for (column, rows) in (5..).zip(RAILS) {
        put(
            [column, 8],
            Picture::new(TILE, TILE).with(&drawn(rows), 0, 6),
        );
    }
    for (column, rows) in (3..).zip(HANGING) {
        put(
            [column, 7],
            Picture::new(TILE, TILE).with(&drawn(rows), 0, 0),
        );
    }
}

/// A dot of a post that holds up planks.
fn post(x: i32, y: i32) -> Option<Color> {
    let row = if y % 8 == 6 {
        "......kBBk"
    } else {
        "......kbBk"
    };
    row.chars().nth(x as usize).and_then(letter)
}

fn tree(mood: &Mood) -> Picture {
    let crown = leaves(mood, Picture::new(47, 42), &CROWN).cropped(0, 0, 46, 42);
    trunk(mood, 3 * TILE, 4 * TILE, 3).with(&crown.outlined(mood.leaf[0]), 0, 0)
}

fn sapling(mood: &Mood) -> Picture {
    let crown = leaves(
        mood,
        Picture::new(24, 22),
        &[[5, 0, 14], [0, 7, 13], [10, 7, 14]],
    );
    trunk(mood, 2 * TILE, 2 * TILE, 1).with(&crown.outlined(mood.leaf[0]), 3, 0)
}

/// A trunk in the lower half of a picture, which spreads into roots.
fn trunk(mood: &Mood, width: i32, height: i32, radius: i32) -> Picture {
    Picture::from_fn(width, height, |x, y| {
        let reach = radius + (y + radius + 2 - height).max(0).pow(2) / 4;
        let across = x - width / 2;
        let in_shadow = y < height * 3 / 4 || across > 0 || (across == -1 && y % 7 < 3);
        match across {
            _ if y < height / 2 || across.abs() > reach + 1 => None,
            _ if across.abs() > reach => Some(INK),
            _ if in_shadow => Some(mood.rock[1]),
            _ => Some(mood.rock[2]),
        }
    })
}

fn leaves(mood: &Mood, onto: Picture, balls: &[[i32; 3]]) -> Picture {
    balls.iter().fold(onto, |picture, &[left, top, side]| {
        picture.with(
            &Picture::from_fn(side, side, |x, y| leaf(mood, side, x, y)),
            left,
            top,
        )
    })
}

/// A dot of a ball of leaves that is lit from the top left.
fn leaf(mood: &Mood, side: i32, x: i32, y: i32) -> Option<Color> {
    let [dx, dy] = from_middle(side, x, y).map(|offset| offset * 2.0 / side as f32);
    let ruffle = 0.05 * (dy.atan2(dx) * 9.0).cos();
    // Rows of scallops break up the bands of light.
    let scallop = [0.0, 0.09, 0.09, 0.0][(x + y / 3 * 2) as usize % 4] + (y % 3) as f32 * 0.04;
    let shade = match (dx + 0.3).hypot(dy + 0.5) + scallop {
        ..0.42 => 3,
        ..1.02 => 2,
        ..1.52 => 1,
        _ => 0,
    };
    (dx.hypot(dy) < 0.95 + ruffle).then_some(mood.leaf[shade])
}
