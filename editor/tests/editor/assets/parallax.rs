//! Parallax while editing, and backdrops.

use super::*;

const HALF: &str = r#"parallaxx="0.5""#;

/// With the camera in the middle of the level, both layers are shown 480 px to the right.
fn at_half_speed() -> Session {
    let level = map(&format!(
        r#"<tileset firstgid="1" source="art/rock.tsx"/>{}
        <objectgroup name="Far" {HALF}><object id="1" gid="1" x="400" y="116" width="16" height="16"/></objectgroup>"#,
        ground(HALF, &[])
    ));
    let mut s = game(&[("game/a.tmx", level.as_bytes())]);
    s.look_from([960.0, 120.0]);
    s
}

#[test]
fn tiles_are_painted_where_their_layer_is_shown_unless_parallax_is_off() {
    let mut s = at_half_speed();
    s.click_label("Tilesets panel");
    s.take_first_tile("rock");
    s.click([968.0, 8.0]);
    s.action(ActionId::SHOW_PARALLAX);
    s.frames(30);
    s.click([968.0, 8.0]);
    let cells = s.level().layers()[0].tiles().unwrap().cells();
    let mut cells = Vec::from_iter(cells.map(|(cell, _)| cell));
    cells.sort();
    assert_eq!(cells, [[30, 0], [60, 0]]);
}

#[test]
fn objects_are_picked_dragged_and_placed_where_they_are_shown() {
    let mut s = at_half_speed();
    s.drag([888.0, 108.0], [920.0, 108.0]);
    assert_eq!(s.sole_object().bounds.min, [432.0, 100.0]);
    s.key(Key::Delete);
    s.click_label("Tilesets panel");
    s.take_first_tile("rock");
    s.chord(Modifiers::SHIFT, Key::I);
    s.click([968.0, 104.0]);
    assert_eq!(s.sole_object().bounds.min, [480.0, 96.0]);
}

#[test]
fn the_camera_stops_at_the_levels_edge_as_the_games_does() {
    let mut s = at_half_speed();
    s.look_from([-500.0, 120.0]);
    let half_view = s.tab().stage().unwrap().settings().view.px()[0] / 2.0;
    assert_eq!(
        s.tab().drift(s.level().layers()[0].key),
        [half_view / 2.0, 0.0]
    );
}

#[test]
fn dropped_backdrops_repeat_scroll_by_depth_and_reach_the_foot_of_the_view() {
    let hills = png_from_fn(64, 100, |_, y| [0, 90, 0, if y < 50 { 0 } else { 255 }]);
    let mut s = game(&[("bg/hills.png", &hills), ("bg/sky.png", &png(64, 120))]);
    s.drop_assets(&["bg"]);
    s.click_label("Add");
    assert_eq!(s.steps(), ["Add Backdrop"]);
    s.look_from([0.0, 5000.0]);
    for (layer, (name, speed)) in s
        .level()
        .layers()
        .iter()
        .zip([("sky", 0.2), ("hills", 0.5)])
    {
        assert_eq!((&*layer.source().name, layer.parallax[0]), (name, speed));
        let height = f64::from(layer.image.as_ref().unwrap().size()[1]);
        let foot = layer.offset[1] + s.tab().drift(layer.key)[1] + height;
        assert!((640.0..641.0).contains(&foot), "{name} ends at {foot}");
    }
    assert_eq!(s.text().matches(r#"repeatx="1""#).count(), 2);
    assert!(s.text().contains(r##"backgroundcolor="#5a783c""##));
}
