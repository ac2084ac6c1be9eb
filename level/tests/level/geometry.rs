//! Where tiles and objects are, and the shapes that they collide as.

use jumpline_level::document::Gid;
use jumpline_level::level::{Bounds, Outline, Role};

use crate::support::*;

const X: u32 = Gid::FLIP_X;
const Y: u32 = Gid::FLIP_Y;
const DIAGONAL: u32 = Gid::FLIP_DIAGONAL;
const RAMP: &str = r#"<object><polygon points="0,16 16,0 16,16"/></object>"#;

fn shaped_tileset(shape: &str) -> String {
    tileset(&format!(
        r#"<tile id="0"><objectgroup>{shape}</objectgroup></tile>"#
    ))
}

#[test]
fn a_tiles_shape_flips_with_it_diagonal_first() {
    let mark = r#"<object width="4" height="2"/>"#;
    assert_eq!(1 | X | DIAGONAL, 2_684_354_561);
    for (shape, flags, expected) in [
        (mark, 0, rect(0.0, 0.0, 4.0, 2.0)),
        (mark, X, rect(12.0, 0.0, 4.0, 2.0)),
        (mark, Y, rect(0.0, 14.0, 4.0, 2.0)),
        (mark, X | DIAGONAL, rect(14.0, 0.0, 2.0, 4.0)),
        (mark, Y | DIAGONAL, rect(0.0, 12.0, 2.0, 4.0)),
        (mark, Gid::ROTATE_HEX, rect(0.0, 0.0, 4.0, 2.0)),
        (
            RAMP,
            X,
            Outline::Polygon(vec![[16.0, 16.0], [0.0, 0.0], [0.0, 16.0]]),
        ),
    ] {
        let level = load(&(shaped_tileset(shape) + &layer(r#"name="Ground""#, "", &[1 | flags])));
        assert_eq!(outlines(&level), [expected], "{flags:x}");
    }
}

#[test]
fn a_tile_object_stands_on_its_position_unless_aligned_otherwise() {
    for (alignment, size, expected) in [
        (
            "",
            r#"width="32" height="16""#,
            rect(32.0, 32.0, 32.0, 16.0),
        ),
        ("", "", rect(32.0, 32.0, 16.0, 16.0)),
        (
            "",
            r#"width="32" height="16" rotation="90""#,
            rect(32.0, 48.0, 16.0, 32.0),
        ),
        (
            r#"objectalignment="topleft""#,
            r#"width="32" height="16""#,
            rect(32.0, 48.0, 32.0, 16.0),
        ),
        (
            r#"objectalignment="center""#,
            r#"width="32" height="16""#,
            rect(16.0, 40.0, 32.0, 16.0),
        ),
    ] {
        let tileset = tileset("").replace("firstgid", &format!("{alignment} firstgid"));
        let object = format!(r#"<object id="1" type="solid" gid="1" x="32" y="48" {size}/>"#);
        assert_eq!(
            outlines(&load(&(tileset + &objects("o", &object)))),
            [expected],
            "{alignment} {size}"
        );
    }
}

#[test]
fn a_tile_object_stretches_flips_and_turns_its_tiles_shapes() {
    let object = format!(
        r#"<object type="solid" gid="{}" x="100" y="100" width="32" height="16" rotation="180"/>"#,
        1 | X
    );
    let level = load(&(shaped_tileset(RAMP) + &objects("o", &object)));
    assert_eq!(
        outlines(&level),
        [Outline::Polygon(vec![
            [68.0, 100.0],
            [100.0, 116.0],
            [100.0, 100.0]
        ])]
    );
}

#[test]
fn every_shape_of_object_collides() {
    let line = |points: &[[f64; 2]]| Outline::Polyline(points.into());
    for (object, expected) in [
        (r#"width="8" height="4"/>"#, rect(10.0, 20.0, 8.0, 4.0)),
        (r#"width="8"/>"#, rect(10.0, 20.0, 8.0, 0.0)),
        (
            r#"width="8" height="4" rotation="-90"/>"#,
            rect(10.0, 12.0, 4.0, 8.0),
        ),
        (
            r#"><polyline points="0,0 5,-5"/></object>"#,
            line(&[[10.0, 20.0], [15.0, 15.0]]),
        ),
        (
            r#"><polyline points="0,0 8,0 8,4 0,4 0,0"/></object>"#,
            rect(10.0, 20.0, 8.0, 4.0),
        ),
        (r#"><point/></object>"#, rect(2.0, 4.0, 16.0, 16.0)),
    ] {
        let level = load(&objects(
            "o",
            &format!(r#"<object type="hazard" x="10" y="20" {object}"#),
        ));
        assert_eq!(outlines(&level), [expected], "{object}");
    }
}

#[test]
fn round_and_slanted_shapes_become_polygons() {
    for (object, inside, outside) in [
        (
            r#"width="40" height="20"><ellipse/></object>"#,
            [20.0, 0.5],
            [8.0, 1.0],
        ),
        (
            r#"width="40" height="20"><capsule/></object>"#,
            [11.0, 0.5],
            [1.0, 1.0],
        ),
        (
            r#"width="40" height="2" rotation="45"/>"#,
            [20.0, 21.0],
            [20.0, 1.0],
        ),
    ] {
        let outline = &outlines(&load(&objects(
            "o",
            &format!(r#"<object type="solid" {object}"#),
        )))[0];
        assert!(matches!(outline, Outline::Polygon(_)), "{object}");
        assert!(
            outline.contains(inside, 0.0) && !outline.contains(outside, 0.0),
            "{object}"
        );
    }
}

#[test]
fn groups_pass_on_their_offset_and_looks() {
    let ground = layer(r#"name="Ground" offsetx="1" opacity="0.5""#, "", &[1]);
    let spawn = objects(
        "o",
        r#"<object type="spawn" x="4" y="4" width="10" height="20"/>"#,
    );
    let group = format!(
        r#"<group offsetx="100" offsety="50" opacity="0.5" visible="0">{ground}{spawn}</group>"#
    );
    let level = load(&(tileset("") + &group));
    assert_eq!(outlines(&level), [rect(101.0, 50.0, 16.0, 16.0)]);
    assert_eq!(level.spawn(), Some([109.0, 74.0]));
    let ground = &level.layers()[1];
    assert_eq!(
        (ground.depth, ground.opacity, ground.visible),
        (1, 0.25, false)
    );
}

#[test]
fn an_infinite_map_is_as_large_as_its_contents() {
    let body = r#"<layer name="Ground"><data encoding="csv"><chunk x="0" y="-16" width="2" height="1">1,1</chunk></data></layer>"#;
    let tmx = map(&(tileset("") + body)).replace("<map", r#"<map infinite="1""#);
    let level = try_load(&tmx, &[]).unwrap();
    assert_eq!(outlines(&level)[0], rect(0.0, -256.0, 16.0, 16.0));
    assert_eq!(level.bounds(), Bounds::new(0.0, -256.0, 32.0, 16.0));
}

#[test]
fn heights_in_properties_make_a_slope() {
    let tile = format!(
        r#"<tile id="0" type="Slope">{}</tile>"#,
        properties("LeftTop:int=0 RightTop:int=8")
    );
    let level = load(&(tileset(&tile) + &layer(r#"name="Ground""#, "", &[1])));
    assert_eq!(
        outlines(&level),
        [Outline::Polygon(vec![
            [0.0, 16.0],
            [16.0, 8.0],
            [16.0, 16.0]
        ])]
    );
}

#[test]
fn one_of_a_tiles_shapes_can_be_one_way() {
    let ledge = format!(
        r#"<object width="16" height="2">{}</object>"#,
        properties("one_way=true")
    );
    let level = load(&(shaped_tileset(&(ledge + RAMP)) + &layer(r#"name="a""#, "", &[1])));
    let roles: Vec<_> = pieces(&level).iter().map(|piece| piece.role).collect();
    assert_eq!(roles, [Role::OneWay, Role::Solid]);
}

#[test]
fn a_large_tile_grows_up_and_right_and_stays_within_its_chunks_bounds() {
    for (size, expected) in [
        (32, rect(0.0, -16.0, 32.0, 32.0)),
        (20, rect(0.0, 0.0, 16.0, 16.0)),
    ] {
        let tileset = tileset(r#"<tileoffset x="-3" y="5"/>"#).replace("16", &size.to_string());
        let level = load(&(tileset + &layer(r#"name="Ground""#, "", &[1])));
        let (size, tile) = (f64::from(size), level.tile(Gid(1)).unwrap());
        assert_eq!(
            level.cell_box(&tile, Gid(1), 0, 0),
            Bounds::new(-3.0, 21.0 - size, size, size)
        );
        let (layer, chunk) = level.chunks().next().unwrap();
        assert!(
            level
                .chunk_bounds(layer, chunk)
                .unwrap()
                .contains(expected.bounds().min)
        );
        assert_eq!(outlines(&level), [expected]);
    }
}

#[test]
fn a_search_by_area_finds_what_a_scan_finds_in_draw_order() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut area = move || {
        let [x, y] = [(); 2].map(|()| f64::from(random.i32(-9000..9000)));
        let [width, height] = [(); 2].map(|()| f64::from(1 << random.u8(..16)));
        [x, y, width, height]
    };
    let object =
        |[x, y, w, h]: [f64; 4]| format!(r#"<object x="{x}" y="{y}" width="{w}" height="{h}"/>"#);
    let level = load(&objects(
        "o",
        &(0..500).map(|_| object(area())).collect::<String>(),
    ));
    for [x, y, width, height] in (0..100).map(|_| area()) {
        let area = Bounds::new(x, y, width, height);
        let mut scanned: Vec<_> = level
            .objects()
            .filter(|object| object.bounds.intersects(area))
            .collect();
        scanned.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        assert!(
            level
                .objects_in(area)
                .iter()
                .map(|o| o.key)
                .eq(scanned.iter().map(|o| o.key))
        );
    }
}
