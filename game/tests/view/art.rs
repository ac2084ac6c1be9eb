//! The map's art, as `render` draws it.

use image::RgbaImage;
use jumpline_game::draw::{RenderOptions, render};
use jumpline_level::level::Level;

use crate::support::{BLUE, GREEN, RED, SOLID, TILESET, WHITE, layer, level_with, object, png};

fn picture(level: &Level) -> RgbaImage {
    render(level, &RenderOptions::default()).expect("a picture")
}

fn draw(size: &str, body: &str) -> RgbaImage {
    picture(&level_with(size, &format!("{TILESET}{body}"), &[]))
}

/// Left, top, right and bottom of the pixels of one colour.
fn extent(image: &RgbaImage, color: [u8; 4]) -> Option<[u32; 4]> {
    let pixels = image
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel.0 == color);
    pixels.map(|(x, y, _)| [x, y, x + 1, y + 1]).reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    })
}

#[test]
fn each_flip_moves_the_mark_where_tiled_does() {
    let marks = [
        [0, 0, 4, 2],
        [0, 0, 2, 4],
        [0, 14, 4, 16],
        [0, 12, 2, 16],
        [12, 0, 16, 2],
        [14, 0, 16, 4],
        [12, 14, 16, 16],
        [14, 12, 16, 16],
    ];
    for (flags, mark) in (0_u32..).zip(marks) {
        let image = draw(
            r#"width="1" height="1""#,
            &layer("", &(flags << 29 | 1).to_string()),
        );
        assert_eq!(extent(&image, RED), Some(mark), "flags {flags:03b}");
    }
}

#[test]
fn an_oversized_tile_stands_on_its_cell_and_render_order_decides_what_is_in_front() {
    let tileset = r#"<tileset firstgid="1" name="big" tilewidth="32" tileheight="32"><image source="big.png"/></tileset>"#;
    let big = png(64, 32, |x, _| if x < 32 { GREEN } else { RED });
    let green = |order: &str, cells: &str| {
        let attributes = format!(r#"width="3" height="3" renderorder="{order}""#);
        let level = level_with(
            &attributes,
            &format!("{tileset}{}", layer("", cells)),
            &[("big.png", &big)],
        );
        extent(&picture(&level), GREEN)
    };
    let (beside, below) = ("0,0,0\n1,2,0\n0,0,0", "0,0,0\n1,0,0\n2,0,0");
    assert_eq!(green("right-down", beside), Some([0, 0, 16, 32]));
    assert_eq!(green("left-down", beside), Some([0, 0, 32, 32]));
    assert_eq!(green("right-down", below), Some([0, 0, 32, 16]));
    assert_eq!(green("right-up", below), Some([0, 0, 32, 32]));
}

#[test]
fn groups_pass_on_offset_opacity_tint_and_visibility() {
    let body = format!(
        r##"<group offsetx="-3" offsety="5" opacity="0.5" tintcolor="#ff8000">{}</group><group visible="0">{}</group>"##,
        layer(r#"offsetx="-1""#, "4"),
        layer("", "2"),
    );
    let image = draw(r#"width="1" height="1""#, &body);
    assert_eq!(image.dimensions(), (20, 21));
    assert_eq!(extent(&image, [255, 128, 0, 128]), Some([0, 5, 16, 21]));
    assert_eq!(extent(&image, GREEN), None);
}

#[test]
fn a_translucent_pixel_is_tinted_as_tmxrasterizer_does_it() {
    let body = r##"<imagelayer tintcolor="#8040c0"><image source="veil.png"/></imagelayer>"##;
    let veil = png(16, 16, |_, _| [200, 100, 50, 128]);
    let pixel = picture(&level_with(
        r#"width="1" height="1""#,
        body,
        &[("veil.png", &veil)],
    ))[(3, 3)]
        .0;
    let tileds = [114, 44, 114, 128];
    assert!(
        pixel
            .into_iter()
            .zip(tileds)
            .all(|(ours, theirs)| ours.abs_diff(theirs) <= 2),
        "{pixel:?}"
    );
}

#[test]
fn a_tile_object_is_anchored_at_its_bottom_left_and_turns_about_it() {
    let green = |rotation: u32| {
        let object = format!(
            r#"<objectgroup><object gid="2" x="32" y="48" width="32" height="16" rotation="{rotation}"/></objectgroup>"#
        );
        extent(&draw(r#"width="6" height="6""#, &object), GREEN)
    };
    assert_eq!(green(0), Some([32, 32, 64, 48]));
    assert_eq!(green(90), Some([32, 48, 48, 80]));
}

#[test]
fn an_image_layer_repeats_only_along_the_axes_that_say_so() {
    let body =
        r#"<imagelayer offsetx="5" offsety="4" repeatx="1"><image source="dot.png"/></imagelayer>"#;
    let dot = png(4, 3, |x, _| if x == 0 { WHITE } else { BLUE });
    let image = picture(&level_with(
        r#"width="1" height="1""#,
        body,
        &[("dot.png", &dot)],
    ));
    assert_eq!(extent(&image, BLUE), Some([0, 4, 21, 7]));
    assert_eq!(extent(&image, WHITE), Some([1, 4, 18, 7]));
}

#[test]
fn an_infinite_map_is_framed_in_chunks_of_sixteen() {
    let body = r#"<layer><data encoding="csv"><chunk x="-3" y="20" width="1" height="1">2</chunk></data></layer>"#;
    let image = draw(r#"width="4" height="3" infinite="1""#, body);
    assert_eq!(image.dimensions(), (256, 256));
    assert_eq!(extent(&image, GREEN), Some([208, 64, 224, 80]));
}

#[test]
fn a_tile_with_no_tileset_is_a_placeholder() {
    let body = format!(
        r#"<tileset firstgid="1" source="gone.tsx"/>{}"#,
        layer("", "7,0")
    );
    let image = picture(&level_with(r#"width="2" height="1""#, &body, &[]));
    assert!(image[(8, 4)][3] > 0 && image[(24, 4)][3] == 0);
}

#[test]
fn a_level_with_no_art_gets_the_built_in_look() {
    let objects = [
        object("solid", [0, 0, 32, 16]),
        object("one_way", [32, 0, 32, 16]),
    ]
    .concat();
    let body = format!("<objectgroup>{objects}</objectgroup>");
    let image = picture(&level_with(r#"width="4" height="2""#, &body, &[]));
    assert_eq!(extent(&image, SOLID), Some([0, 0, 32, 16]));
    assert_eq!(image[(5, 20)].0, [0x10, 0x14, 0x18, 255]);
    // A one-way is open underneath.
    assert!(image[(40, 1)][2] > 150 && image[(40, 14)][2] < 60);
}

#[test]
fn another_engines_collision_shapes_stay_invisible_over_art() {
    let shapes = format!(
        r#"<objectgroup name="Collision">{}{}</objectgroup>"#,
        object("", [0, 0, 16, 16]),
        object("solid", [16, 0, 16, 16])
    );
    let level = level_with(
        r#"width="2" height="1""#,
        &format!("{TILESET}{}{shapes}", layer("", "2,2")),
        &[],
    );
    let mut options = RenderOptions::default();
    options.as_played = true;
    assert_eq!(
        extent(&render(&level, &options).unwrap(), GREEN),
        Some([0, 0, 16, 16])
    );
    assert_eq!(extent(&picture(&level), GREEN), Some([0, 0, 32, 16]));
}

#[test]
fn a_text_object_is_drawn_where_its_alignment_says() {
    let ink = |align: &str| {
        let text = format!(
            r##"<objectgroup><object x="0" y="0" width="160" height="64"><text color="#ff0000" bold="1" {align}>HI</text></object></objectgroup>"##
        );
        extent(&draw(r#"width="10" height="4""#, &text), RED).unwrap()
    };
    let (first, last) = (ink(""), ink(r#"halign="right" valign="bottom""#));
    assert!(
        first[2] < 24 && first[3] < 20 && last[0] > 136 && last[1] > 44,
        "{first:?} {last:?}"
    );
}

#[test]
fn a_picture_over_the_limit_is_refused_by_name() {
    let level = level_with(r#"width="2000" height="1000""#, "", &[]);
    let error = render(&level, &RenderOptions::default())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("32000 x 16000") && error.contains("16384 x 16384"),
        "{error}"
    );
}

#[test]
fn every_frame_has_the_size_of_the_animated_tile() {
    let body = r#"<tileset firstgid="1" name="c" tilewidth="32" tileheight="32">
        <tile id="0"><image source="small.png"/><animation><frame tileid="1" duration="9"/></animation></tile>
        <tile id="1"><image source="large.png"/></tile></tileset>"#;
    let [small, large] = [png(8, 8, |_, _| RED), png(32, 32, |_, _| GREEN)];
    let files = [("small.png", &small[..]), ("large.png", &large)];
    let body = body.to_owned() + &layer("", "0,0\n1,0");
    let image = picture(&level_with(r#"width="2" height="2""#, &body, &files));
    assert_eq!(extent(&image, GREEN), Some([0, 24, 8, 32]));
}

#[test]
fn the_diagonal_flag_turns_a_tile_object_about_its_bottom_left() {
    let gid = 2 | 1 << 29;
    let body = format!(
        r#"<objectgroup><object gid="{gid}" x="8" y="56" width="40" height="16"/></objectgroup>"#
    );
    let image = draw(r#"width="4" height="4""#, &body);
    assert_eq!(extent(&image, GREEN), Some([8, 16, 24, 56]));
}
