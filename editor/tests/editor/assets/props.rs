//! Collections of images, and tile objects.

use jumpline_level::level::Bounds;

use super::*;

/// Has a 20x40 tree from (96, 56) to (116, 96), selected.
fn with_tree() -> Session {
    let mut s = game(&[("tree.png", &png(20, 40))]);
    s.drop_assets(&["tree.png"]);
    s.click_label("Add");
    s.take_first_tile("props");
    s.click([106.0, 76.0]);
    s.key(Key::S);
    assert_eq!(s.sole_object().bounds, Bounds::new(96.0, 56.0, 20.0, 40.0));
    s
}

fn shape(s: &Session) -> ([f64; 2], [f64; 2], f64) {
    let object = s.sole_object();
    let middle = object
        .bounds
        .center()
        .map(|it| (it * 100.0).round() / 100.0);
    (middle, object.size, object.rotation)
}

#[test]
fn a_folder_becomes_one_collection_that_grows_and_can_be_searched() {
    let images =
        Vec::from_iter((1..=8).map(|side| (format!("pack/bush-{side}.png"), png(side, 9))));
    let mut files = Vec::from_iter(images.iter().map(|(name, bytes)| (&**name, &**bytes)));
    let house = png(50, 70);
    files.push(("big house.png", &house));
    let mut s = game(&files);
    for (drop, label) in [
        (&["pack"][..], "8 images"),
        (&["big house.png", "pack/bush-1.png"], "50 × 70 px"),
    ] {
        s.drop_assets(drop);
        assert!(s.has_label(label));
        s.click_label("Add");
    }
    s.fill("Search props", "hou");
    s.take_first_tile("props");
    s.click([100.0, 100.0]);
    assert_eq!(s.sole_object().size, [50.0, 70.0]);
    assert_eq!(s.steps(), ["Add Props", "Add Props", "Place Tile Object"]);
    s.action(ActionId::SAVE);
    let saved = tiled::Loader::new()
        .load_tmx_map(s.dir().join("game/a.tmx"))
        .unwrap();
    let tileset = &saved.tilesets()[0];
    assert_eq!(
        (
            tileset.tiles().count(),
            tileset.tilecount,
            tileset.tile_width
        ),
        (9, 9, 50)
    );
}

#[test]
fn any_tile_is_placed_off_the_grid_as_it_was_turned_in_hand() {
    let mut s = game(&[]);
    s.click_label("Tilesets panel");
    s.take_first_tile("rock");
    s.chord(Modifiers::SHIFT, Key::I);
    s.key(Key::Z);
    s.with(Modifiers::COMMAND, |s| s.drag([50.0, 50.0], [103.0, 77.0]));
    assert_eq!(shape(&s), ([103.0, 77.0], [16.0; 2], 90.0));
    assert_eq!((s.sole_object().gid.unwrap().0, s.steps().len()), (1, 1));
}

#[test]
fn keys_flip_turn_and_scale_a_prop_where_it_stands() {
    let mut s = with_tree();
    s.key(Key::X);
    assert!(s.sole_object().gid.unwrap().flip_x());
    assert_eq!(shape(&s), ([106.0, 76.0], [20.0, 40.0], 0.0));
    s.key(Key::Z);
    assert_eq!(shape(&s), ([106.0, 76.0], [20.0, 40.0], 90.0));
    s.key(Key::Y);
    assert_eq!(shape(&s), ([106.0, 76.0], [20.0, 40.0], -90.0));
    s.key(Key::Z);
    s.chord(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(shape(&s), ([106.0, 71.0], [25.0, 50.0], 0.0));
    s.action(ActionId::RESET_PICTURE);
    assert_eq!(shape(&s), ([106.0, 76.0], [20.0, 40.0], 0.0));
}

#[test]
fn handles_turn_a_prop_in_steps_and_scale_it_in_proportion() {
    let mut s = with_tree();
    s.drag([106.0, 34.0], [160.0, 25.0]);
    assert_eq!(shape(&s), ([106.0, 76.0], [20.0, 40.0], 45.0));
    s.undo();
    s.with(Modifiers::SHIFT, |s| s.drag([116.0, 56.0], [118.0, 16.0]));
    assert_eq!(s.sole_object().bounds, Bounds::new(96.0, 16.0, 40.0, 80.0));
}

#[test]
fn a_slope_and_a_box_flip_about_their_shared_middle() {
    let level = map(r#"<objectgroup name="Things">
        <object id="1" x="0" y="32"><polygon points="0,0 32,0 32,-32"/></object>
        <object id="2" x="32" y="0" width="64" height="32"/></objectgroup>"#);
    let mut s = game(&[("game/a.tmx", level.as_bytes())]);
    s.action(ActionId::SELECT_ALL);
    s.key(Key::X);
    let outline = |id| s.level().object_by_id(id).unwrap().outline.clone();
    assert_eq!(
        outline(1).points(),
        [[96.0, 32.0], [64.0, 32.0], [64.0, 0.0]]
    );
    assert_eq!(outline(2).bounds(), Bounds::new(0.0, 0.0, 64.0, 32.0));
}

#[test]
fn the_right_click_menu_moves_a_prop_to_another_layer() {
    let mut s = with_tree();
    for (entry, layer) in [
        ("Move to A New Layer", "Objects"),
        ("Move to Things", "Things"),
    ] {
        s.right_click([106.0, 76.0]);
        let menu = s
            .harness
            .get_by_label_contains("Move to Layer")
            .rect()
            .center();
        s.point_at(menu);
        s.wait_for_label(entry);
        s.click_label(entry);
        assert_eq!(
            s.level()
                .layer(s.sole_object().layer)
                .unwrap()
                .source()
                .name,
            layer
        );
        assert_eq!(shape(&s).0, [106.0, 76.0]);
    }
}
