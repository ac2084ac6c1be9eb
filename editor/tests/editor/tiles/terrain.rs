//! The terrain brush.

use egui::{Key, Modifiers};
use jumpline::ActionId;

use super::*;

const SLOPE: &str = r#"<tile id="0"><objectgroup><object><polygon points="0,32 32,0 32,32"/></object></objectgroup></tile>"#;

/// A set in which a tile's id has a bit for each corner or edge, clockwise from the top.
fn with_set(kind: &str) -> Session {
    let first = usize::from(kind == "corner");
    let tile = |id: usize| {
        let mark = |side: usize| (usize::from(side % 2 == first) & (id >> (side / 2))).to_string();
        format!(
            r#"<wangtile tileid="{id}" wangid="{}"/>"#,
            (0..8).map(mark).collect::<Vec<_>>().join(",")
        )
    };
    let tiles: String = (1..16).map(tile).collect();
    let set = format!(
        r##"<wangsets><wangset name="s" type="{kind}" tile="-1"><wangcolor name="Rock" color="#ff0000" tile="-1" probability="1"/>{tiles}</wangset></wangsets>"##
    );
    let mut s = open(
        &map(&layer("Ground", &[])),
        &tileset(&(SLOPE.to_owned() + &set)),
    );
    s.click_label("Terrain Rock");
    s
}

/// The bits of the tiles in a row of cells, or -1 where there is none.
fn bits<const N: usize>(s: &Session, x: i32, y: i32) -> [i32; N] {
    std::array::from_fn(|index| s.gid(x + index as i32, y).number() as i32 - 1)
}

const TOP: i32 = 1;
const RIGHT: i32 = 2;
const BOTTOM: i32 = 4;
const LEFT: i32 = 8;

#[test]
fn painted_cells_join_their_neighbours_and_part_when_erased() {
    let mut s = with_set("edge");
    s.drag(at(2, 2), at(6, 2));
    assert_eq!(
        bits(&s, 1, 2),
        [
            -1,
            RIGHT,
            LEFT | RIGHT,
            LEFT | RIGHT,
            LEFT | RIGHT,
            LEFT,
            -1
        ]
    );
    s.click(at(6, 3));
    assert_eq!([bits(&s, 6, 2), bits(&s, 6, 3)], [[LEFT | BOTTOM], [TOP]]);
    s.with(Modifiers::ALT, |s| s.click(at(4, 2)));
    assert_eq!(bits(&s, 2, 2), [RIGHT, LEFT, -1, RIGHT]);
    assert_eq!(s.steps(), ["Paint Terrain"; 3]);
}

#[test]
fn terrain_runs_into_a_slope_and_leaves_it_alone() {
    let mut s = with_set("edge");
    s.choose('a', 'a');
    s.click(at(2, 2));
    s.key(Key::T);
    s.drag(at(3, 2), at(4, 2));
    assert_eq!(bits(&s, 2, 2), [0, LEFT | RIGHT, LEFT]);
}

#[test]
fn a_corner_is_painted_in_all_four_tiles_that_share_it() {
    let [top_right, bottom_right, bottom_left, top_left] = [1, 2, 4, 8];
    let mut s = with_set("corner");
    s.click([66.0, 62.0]);
    assert_eq!(
        [bits(&s, 1, 1), bits(&s, 1, 2)],
        [[bottom_right, bottom_left], [top_right, top_left]]
    );
    s.click([96.0, 64.0]);
    assert_eq!(
        bits(&s, 1, 1),
        [bottom_right, bottom_left | bottom_right, bottom_left]
    );
    s.with(Modifiers::COMMAND, |s| s.click(at(8, 4)));
    assert_eq!(
        bits(&s, 7, 4),
        [top_right | bottom_right, 15, top_left | bottom_left]
    );
    s.click_label("Erase terrain");
    s.drag([64.0, 64.0], [96.0, 64.0]);
    assert_eq!(bits(&s, 1, 1), [-1; 3]);
}

#[test]
fn without_a_terrain_the_brush_says_what_it_needs() {
    let mut s = with_rows(&[]);
    s.key(Key::T);
    s.click(at(1, 1));
    assert!(s.steps().is_empty() && s.has_notice("terrain"));
}

#[test]
fn painting_over_the_ground_beside_the_samples_slopes_changes_nothing() {
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/levels/05.tmx");
    let mut s = Session::editing(tempfile::TempDir::new().unwrap(), level);
    s.tab_mut().look_at(at(27, 11));
    s.key(Key::T);
    for [x, y] in [[27, 11], [27, 10], [25, 12]] {
        s.click(at(x, y));
    }
    assert!(s.steps().is_empty());
    s.click(at(27, 7));
    assert_eq!(s.steps(), ["Paint Terrain"]);
}

#[test]
fn a_corner_set_fills_just_the_rectangle_and_mends_round_what_is_erased_or_moved() {
    let [top_right, bottom_right, bottom_left, top_left] = [1, 2, 4, 8];
    let top = [
        -1,
        bottom_right,
        bottom_left | bottom_right,
        bottom_left,
        -1,
    ];
    let mut s = with_set("corner");
    s.key(Key::U);
    s.drag(at(2, 2), at(6, 4));
    s.key(Key::M);
    s.drag(at(5, 2), at(6, 4));
    s.drag(at(5, 2), at(10, 2));
    assert_eq!([bits(&s, 1, 1), bits(&s, 1, 2)], [[-1; 5], top]);
    assert_eq!(bits(&s, 3, 3), [15, top_left | bottom_left, -1]);
    assert_eq!(
        bits(&s, 9, 3),
        [top_right | bottom_right, 15, top_left | bottom_left, -1]
    );
    s.key(Key::Escape);
    s.key(Key::E);
    s.click(at(2, 2));
    assert_eq!(bits(&s, 2, 2), [-1, bottom_right, bottom_left]);
}

#[test]
fn a_tile_with_no_holes_is_buried_in_the_ground_or_stands_beside_it_as_it_was_put() {
    let mut s = with_set("edge");
    s.drag(at(2, 2), at(6, 2));
    s.action(ActionId::IMPORT_TILESET);
    s.select_field("Image or .tsx");
    s.type_text("u.png");
    s.frames(2);
    s.click_label("Import");
    let stone = s.harness.get_by_label("Tiles of u").rect().min + vec2(4.0, 4.0);
    s.drag_in_window(stone, stone, PointerButton::Primary);
    s.click(at(4, 2));
    s.click(at(7, 2));
    assert_eq!([bits(&s, 4, 2), bits(&s, 7, 2)], [[16]; 2]);
    s.key(Key::T);
    s.right_click(at(2, 2));
    s.drag(at(5, 3), at(6, 3));
    assert_eq!(
        bits(&s, 3, 2),
        [LEFT | RIGHT, 16, LEFT | RIGHT | BOTTOM, LEFT | BOTTOM]
    );
}
