//! The built things of a terrain tileset: planks, ladders and spikes.

use super::ground::{EAST, WEST};
use super::picture::{Picture, TILE};
use super::sheet::{Sheet, Tile};

const PLANK: &str = "
    kkkkkkkkkkkkkkkk
    tttttttBtttttttB
    bBbbbbbBbbbbbBbB
    bbbbBBbBbBBbbbbB
    kkkkkkkkkkkkkkkk";

const PLANK_END: &str = "
    .kkkkkkk
    kttttttB
    kbsbbbbB
    kbbbBBbB
    .kkkkkkk
    ..kBbk..
    ...kk...";

const LADDER: &str = "
    .ktbk......ktbk.
    .ktbkkkkkkkktbk.
    .ktbtttttttttbk.
    .ktbBBBBBBBBtbk.
    .ktBkkkkkkkktBk.
    .ktbk......ktbk.
    .kbbk......ktbk.
    .ktbk......kbbk.";

const SPIKE: &str = "
    ...kk...
    ..kwrk..
    ..kwrk..
    ..kwSk..
    .kwsSSk.
    .kwsSSk.
    .kwsSzk.
    kwssSSzk
    ksssSzzk";

/// Fills the right half of row 5.
pub fn add(sheet: &mut Sheet) {
    let blank = || Picture::new(TILE, TILE);
    let (plank, end) = (Picture::drawn(PLANK), Picture::drawn(PLANK_END));
    let (left, right) = (plank.cropped(0, 0, 8, 5), plank.cropped(8, 0, 8, 5));
    let right_end = end.mirrored();
    let halves = [
        (&end, &right, EAST),
        (&left, &right, EAST | WEST),
        (&left, &right_end, WEST),
        (&end, &right_end, 0),
    ];
    for (column, (left, right, neighbours)) in (6..).zip(halves) {
        let picture = blank().with(left, 0, 0).with(right, 8, 0);
        sheet.put(
            [column, 5],
            Tile::new(picture)
                .role("one_way")
                .terrain("Planks", neighbours)
                .rectangle([0, 0, TILE, 5]),
        );
    }

    let rung = Picture::drawn(LADDER);
    sheet.put(
        [10, 5],
        Tile::new(blank().with(&rung, 0, 0).with(&rung, 0, 8)).role("ladder"),
    );

    // The shape is smaller than the picture, so that a near miss is a miss.
    let spike = Picture::drawn(SPIKE);
    let spikes = blank().with(&spike, 0, 7).with(&spike, 8, 7);
    sheet.put(
        [11, 5],
        Tile::new(spikes).role("hazard").rectangle([3, 11, 10, 5]),
    );
}
