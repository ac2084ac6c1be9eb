//! Ground tiles. One painter makes them all from a shape, so that they meet without seams.

use super::palette::{Color, Mood};
use super::picture::{Picture, TILE};
use super::sheet::{Sheet, Tile};

const NORTH: u8 = 1;
pub const EAST: u8 = 4;
const SOUTH: u8 = 16;
pub const WEST: u8 = 64;
const ALL: u8 = u8::MAX;

/// The way to each neighbour, in the order of a Wang id: clockwise from the top.
const AROUND: [[i32; 2]; 8] = [
    [0, -1],
    [1, -1],
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
];

/// The middles of the stones in a tile. The pattern repeats.
const STONES: [[i32; 2]; 6] = [[3, 2], [11, 1], [7, 7], [15, 7], [3, 12], [11, 12]];

/// How deep the grass hangs in each column of a tile.
const GRASS: [i32; 16] = [4, 5, 5, 4, 3, 4, 5, 6, 6, 5, 4, 3, 4, 4, 3, 3];

/// Each slope's height at its left and right edges, from the top of the tile.
const SLOPES: [[i32; 2]; 6] = [[16, 0], [0, 16], [16, 8], [8, 0], [0, 8], [8, 16]];

/// What lies buried here and there.
const BURIED: [&str; 4] = [
    ".77........ 7776....... .66........ ........... ........77. ........66.",
    "......7 ....... ....... 77..... 66..... ....... ....7..",
    "..777.. .77777. 7777776 .66666. ..555..",
    ".7777.. 7....7. 7.77..7 7.7.7.7 7...7.7 .777..7",
];

const CRACK: &str = "5..... .5.... .55... ..545. ..5..5 .5.... .54... 5.....";

/// Fills rows 0 to 4 and the left half of row 5.
pub fn add(sheet: &mut Sheet, mood: &Mood) {
    let solid = |picture| Tile::new(picture).role("solid");
    let block = |neighbours| paint(mood, |x, y| is_in_block(neighbours, x, y));
    for (place, neighbours) in wang_layout() {
        sheet.put(
            place,
            solid(block(neighbours)).terrain("Ground", neighbours),
        );
    }
    for (column, rows) in (6..).zip(BURIED) {
        let find = Picture::drawn_in(rows, |letter| mood.letter(letter));
        let rarity = if column == 9 { 0.01 } else { 0.1 };
        sheet.put(
            [column, 4],
            solid(block(ALL).with(&find, 3, 5))
                .terrain("Ground", ALL)
                .probability(rarity),
        );
    }
    for (column, [left, right]) in (0..).zip(SLOPES) {
        let is_under = |x: i32, y: i32| {
            (2 * y + 1) * TILE >= 2 * left * TILE + (right - left) * (2 * x.clamp(-1, TILE) + 1)
        };
        let mut corners = vec![[0, TILE], [0, left], [TILE, right], [TILE, TILE]];
        corners.dedup();
        sheet.put([column, 4], solid(paint(mood, is_under)).polygon(&corners));
        // The grass of a slope carries on into the tile below.
        sheet.put(
            [column, 5],
            solid(paint(mood, |x, y| is_under(x, y + TILE))),
        );
    }
}

/// Ground that only looks solid: its middle, its two faces and its four hollow corners. A crack
/// in each face gives it away.
pub fn false_ground(mood: &Mood) -> [Picture; 7] {
    let crack = Picture::drawn_in(CRACK, |letter| mood.letter(letter));
    let without = |gone: u8| paint(mood, |x, y| is_in_block(!gone, x, y));
    let face = |side: u8| without(side | side.rotate_left(1) | side.rotate_right(1));
    [
        without(0),
        face(WEST).with(&crack, 2, 3),
        face(EAST).with(&crack.mirrored(), 8, 3),
        without(2),
        without(8),
        without(32),
        without(128),
    ]
}

/// The back of a cave: the same stones, in the dark. Only those whose middle passes `keep`.
pub fn wall(mood: &Mood, keep: impl Fn([i32; 2]) -> bool) -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| {
        let (stone, shade) = stone_at(x, y);
        keep(stone).then_some(mood.wall[shade / 2])
    })
}

/// The 47 ways to have neighbours, and where each goes: the common 16 as a square, then the rest.
fn wang_layout() -> Vec<([i32; 2], u8)> {
    // A corner counts only between two sides.
    let corners = |sides: u8| sides.rotate_left(1) & sides.rotate_right(1) & 0b1010_1010;
    let mut layout = Vec::new();
    for (row, vertical) in (0..).zip([SOUTH, NORTH | SOUTH, NORTH, 0]) {
        for (column, horizontal) in (0..).zip([EAST, EAST | WEST, WEST, 0]) {
            let sides = vertical | horizontal;
            layout.push(([column, row], sides | corners(sides)));
        }
    }
    let notched = (0..=ALL).filter(|&neighbours| {
        let (has, may_have) = (neighbours & 0b1010_1010, corners(neighbours));
        has & !may_have == 0 && has != may_have
    });
    layout.extend((0..).map(|index| [4 + index % 8, index / 8]).zip(notched));
    layout
}

/// Whether a dot in or near a square tile is ground. Corners that stick out are rounded.
fn is_in_block(neighbours: u8, x: i32, y: i32) -> bool {
    let has = |way| {
        AROUND
            .iter()
            .position(|other| *other == way)
            .is_none_or(|bit| neighbours >> bit & 1 == 1)
    };
    let cell = [x, y].map(|at| at.div_euclid(TILE));
    if cell != [0, 0] {
        return has(cell);
    }
    let [way_x, way_y] = [x, y].map(|at| if at < TILE / 2 { -1 } else { 1 });
    let from_corner = x.min(TILE - 1 - x) + y.min(TILE - 1 - y);
    from_corner >= 2 || has([way_x, 0]) || has([0, way_y])
}

fn paint(mood: &Mood, is_ground: impl Fn(i32, i32) -> bool) -> Picture {
    let air_within = |[x, y]: [i32; 2], reach: i32| {
        let ways = (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy)));
        ways.filter(|(dx, dy)| dx * dx + dy * dy <= reach * reach)
            .any(|(dx, dy)| !is_ground(x + dx, y + dy))
    };
    let color = |x: i32, y: i32| -> Color {
        let grass = GRASS[x as usize];
        let depth = (0..=grass + 1).find(|depth| !is_ground(x, y - depth - 1));
        let on_edge = air_within([x, y], 1);
        match depth {
            Some(depth) if depth <= grass && on_edge => mood.leaf[0],
            Some(1) => mood.leaf[3],
            Some(depth) if depth < grass => mood.leaf[2],
            Some(depth) if depth == grass => mood.leaf[1],
            Some(_) => mood.rock[0],
            None if on_edge => mood.rock[0],
            // Stones line the surface, and fade into plain earth.
            None => match stone_at(x, y) {
                (stone, shade) if air_within(stone, 9) => mood.rock[1 + shade],
                (stone, shade) if air_within(stone, 13) => mood.rock[1 + shade / 2],
                _ => mood.rock[1],
            },
        }
    };
    Picture::from_fn(TILE, TILE, |x, y| is_ground(x, y).then(|| color(x, y)))
}

/// The middle of the stone at a dot, and its shade there: 0 in a crack, and 3 where the light falls.
fn stone_at(x: i32, y: i32) -> ([i32; 2], usize) {
    let nearest = |x: i32, y: i32| {
        let closest =
            |middle: i32, at: i32| at + (middle - at + TILE / 2).rem_euclid(TILE) - TILE / 2;
        let middles = STONES.map(|[stone_x, stone_y]| [closest(stone_x, x), closest(stone_y, y)]);
        let distance = |middle: &[i32; 2]| 2 * (middle[0] - x).pow(2) + 3 * (middle[1] - y).pow(2);
        middles.into_iter().min_by_key(distance).unwrap_or([x, y])
    };
    let stone = nearest(x, y);
    let ends = |dx, dy| nearest(x + dx, y + dy) != stone;
    let shade = if ends(1, 0) || ends(0, 1) {
        0
    } else if ends(0, 2) || ends(1, 1) {
        1
    } else if ends(0, -1) {
        3
    } else {
        2
    };
    (stone, shade)
}
