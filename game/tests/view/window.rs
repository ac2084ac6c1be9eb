//! The map's art, as a window paints it.

use image::RgbaImage;
use jumpline_game::draw::{Moment, RenderOptions, render};
use jumpline_game::view::LevelView;
use jumpline_level::document::Gid;
use jumpline_level::edit::MapEdit;
use jumpline_level::level::{Level, Point};

use crate::screen::{Screen, count};
use crate::support::{BLUE, GREEN, RED, SOLID, TILESET, layer, level_with, object, png};

fn filled(side: usize, attributes: &str, gid: impl Fn(usize, usize) -> u32) -> Level {
    let row = |y| {
        (0..side)
            .map(|x| gid(x, y).to_string())
            .collect::<Vec<_>>()
            .join(",")
    };
    let csv = (0..side).map(row).collect::<Vec<_>>().join("\n");
    level_with(
        &format!(r#"width="{side}" height="{side}""#),
        &format!("{TILESET}{}", layer(attributes, &csv)),
        &[],
    )
}

fn look(
    screen: &mut Screen,
    view: &mut LevelView,
    level: &Level,
    center: Point,
    zoom: f64,
) -> RgbaImage {
    screen.frame(|painter, rect| view.paint(painter, rect, center, zoom, level, &Moment::default()))
}

#[test]
fn tiles_meet_with_no_seam_at_any_zoom_or_display_scale() {
    // Green lies between blue and red in the sheet, so a gap or a bleed is another colour.
    let level = filled(60, r#"offsetx="0.5""#, |x, y| {
        2 | ((x + y) as u32 % 8) << 29
    });
    let mut dice = fastrand::Rng::with_seed(7);
    for density in [1.0, 1.25, 1.5, 2.0] {
        let (mut screen, mut view) = (Screen::new([90, 60], density), LevelView::default());
        for _ in 0..25 {
            let (center, zoom) = (
                [400.0 + dice.f64() * 99.0, 400.0 + dice.f64() * 99.0],
                0.2 * 40_f64.powf(dice.f64()),
            );
            let picture = look(&mut screen, &mut view, &level, center, zoom);
            assert_eq!(
                count(&picture, GREEN),
                90 * 60,
                "{center:?} at {zoom} x {density}"
            );
        }
    }
}

#[test]
fn a_window_at_one_to_one_shows_what_render_draws() {
    let level = filled(6, "", |x, y| {
        (1 + (x * y) as u32 % 2) | ((x + y) as u32 % 8) << 29
    });
    let picture = look(
        &mut Screen::new([96, 96], 1.5),
        &mut LevelView::default(),
        &level,
        [48.0; 2],
        1.0 / 1.5,
    );
    assert!(picture == render(&level, &RenderOptions::default()).unwrap());
}

#[test]
fn an_image_larger_than_the_graphics_card_takes_is_drawn_whole() {
    let wide = png(2496, 16, |x, y| {
        [(x % 251) as u8, y as u8, (x / 251) as u8, 255]
    });
    let body = r#"<imagelayer><image source="wide.png"/></imagelayer>"#;
    let level = level_with(r#"width="156" height="1""#, body, &[("wide.png", &wide)]);
    let mut screen = Screen::new([2496, 16], 1.0);
    screen.max_texture_side = 1024;
    let picture = look(
        &mut screen,
        &mut LevelView::default(),
        &level,
        [1248.0, 8.0],
        1.0,
    );
    assert!(picture == render(&level, &RenderOptions::default()).unwrap());
}

#[test]
fn from_far_away_a_large_map_is_a_few_images_that_follow_edits() {
    let level = filled(300, "", |x, _| if x < 100 { 3 } else { 2 });
    let (mut screen, mut view) = (Screen::new([300, 300], 1.0), LevelView::default());
    let mut settled = |level: &Level| {
        let frames = (0..3).map(|_| look(&mut screen, &mut view, level, [2400.0; 2], 1.0 / 16.0));
        let picture = frames.reduce(|_, later| later).unwrap();
        assert!(screen.triangles < 20);
        [RED, GREEN].map(|color| count(&picture, color))
    };
    assert_eq!(settled(&level), [100 * 300, 200 * 300]);
    let cells = vec![([255, 256], Gid(3)), ([256, 10], Gid::EMPTY)];
    let edit = MapEdit::SetTiles {
        layer: level.layers()[0].key.into(),
        cells,
    };
    let edited = level.with_map(level.map().apply(&edit).unwrap());
    assert_eq!(settled(&edited), [100 * 300 + 1, 200 * 300 - 2]);
}

#[test]
fn from_far_away_a_crowd_of_objects_is_a_few_images_that_follow_edits() {
    let solid = |index: i32| object("solid", [index % 60 * 64, index / 60 * 64, 32, 32]);
    let body = format!(
        r#"<objectgroup offsetx="64">{}</objectgroup>"#,
        (0..3000).map(solid).collect::<String>()
    );
    let level = level_with(r#"width="256" height="256""#, &body, &[]);
    let (mut screen, mut view) = (Screen::new([256, 256], 1.0), LevelView::default());
    let mut solid_at = |level: &Level, places: [(u32, u32); 2]| {
        let frames = (0..6).map(|_| look(&mut screen, &mut view, level, [2048.0; 2], 1.0 / 16.0));
        let picture = frames.reduce(|_, later| later).unwrap();
        // Five by four pages, and the backdrop.
        assert!(screen.triangles <= 2 * (20 + 1), "{}", screen.triangles);
        assert_eq!(count(&picture, SOLID), 3000 * 4);
        places.map(|place| picture[place].0 == SOLID)
    };
    assert_eq!(solid_at(&level, [(4, 0), (4, 250)]), [true, false]);
    let object = level.objects().next().unwrap().key.into();
    let edited = level.with_map(
        level
            .map()
            .apply(&MapEdit::MoveObject {
                object,
                dx: 0.0,
                dy: 4000.0,
            })
            .unwrap(),
    );
    assert_eq!(solid_at(&edited, [(4, 0), (4, 250)]), [false, true]);
}

#[test]
fn a_parallax_layer_keeps_half_the_cameras_pace() {
    let level = filled(1, r#"parallaxx="0.5""#, |_, _| 2);
    let (mut screen, mut view) = (Screen::new([100, 16], 1.0), LevelView::default());
    let mut left_edge = |x: f64| {
        let picture = look(&mut screen, &mut view, &level, [x, 8.0], 1.0);
        picture.pixels().position(|pixel| pixel.0 == GREEN)
    };
    assert_eq!([left_edge(0.0), left_edge(40.0)], [Some(50), Some(30)]);
}

#[test]
fn an_animated_tile_shows_the_frame_of_the_moment() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="50"/></animation></tile></tileset>"#;
    let body = TILESET.replace("</tileset>", frames) + &layer("", "1");
    let level = level_with(r#"width="1" height="1""#, &body, &[]);
    let (mut screen, mut view) = (Screen::new([16, 16], 1.0), LevelView::default());
    for (seconds, color) in [(0.0, GREEN), (0.12, BLUE), (0.16, GREEN)] {
        let moment = Moment::animated(seconds);
        let picture =
            screen.frame(|painter, rect| view.paint(painter, rect, [8.0; 2], 1.0, &level, &moment));
        assert_eq!(picture[(8, 8)].0, color, "at {seconds} s");
    }
}
