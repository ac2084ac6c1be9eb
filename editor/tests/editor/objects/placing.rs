use egui::Key;
use jumpline_level::level::Role;

use super::*;
use jumpline::ActionId;

#[test]
fn every_card_of_the_palette_places_its_role() {
    let mut session = Session::new();
    let roles = Role::ALL
        .iter()
        .copied()
        .filter(|role| !matches!(role, Role::Blob | Role::Path | Role::Sensor | Role::None));
    for (index, role) in (1..).zip(roles) {
        let card = format!("Place {}", role.label());
        session.scroll_to(&card);
        session.click_label(&card);
        session.click([f64::from(index) * 96.0, 300.0]);
        assert_eq!(only_selected(&session).role, role);
    }
    assert!(!session.has_label("Place Blob"));

    session.action(ActionId::NEW_BLOB_LEVEL);
    assert!(!session.has_label("Place Spawn"));
    session.click_label("Place Blob");
    session.click(session.tab().camera.center);
    assert_eq!(only_selected(&session).role, Role::Blob);
}

#[test]
fn what_stands_is_put_on_the_ground_even_off_the_grid() {
    let mut session = solids(&[[0, 420, 640, 60]]);
    for card in ["Place Goal", "Place Spawn", "Place Hazard"] {
        session.click_label(card);
        session.click([210.0, 405.0]);
        assert_eq!(only_selected(&session).feet(), [208.0, 420.0], "{card}");
    }
}

#[test]
fn placing_the_spawn_again_moves_it() {
    let mut session = Session::new();
    session.click_label("Place Spawn");
    session.click([100.0, 100.0]);
    session.click([400.0, 300.0]);
    assert_eq!(
        (count(&session), session.level().spawn()),
        (1, Some([400.0, 320.0]))
    );
}

#[test]
fn a_drag_lays_a_row_of_coins_and_sizes_a_hazard() {
    let mut session = Session::new();
    session.click_label("Place Coin");
    session.drag([112.0, 112.0], [240.0, 112.0]);
    let middles: Vec<_> = session
        .tab()
        .selected()
        .map(|coin| coin.bounds.center())
        .collect();
    assert_eq!(
        middles,
        [112.0, 144.0, 176.0, 208.0, 240.0].map(|x| [x, 112.0])
    );

    session.click_label("Place Hazard");
    session.drag([320.0, 320.0], [480.0, 352.0]);
    assert_eq!(box_of(only_selected(&session)), [320.0, 320.0, 160.0, 32.0]);
    assert_eq!(session.steps().len(), 2);
}

#[test]
fn a_tile_with_a_class_is_placed_on_the_ground_whatever_its_alignment() {
    for alignment in ["bottomleft", "center", "topright"] {
        let tileset = format!(
            r#"<tileset firstgid="1" name="a" tilewidth="32" tileheight="32" tilecount="1" columns="1" objectalignment="{alignment}">
             <image source="a.png" width="32" height="32"/><tile id="0" type="spring"/></tileset><objectgroup"#
        );
        let mut session = Session::with_map(&map_with("").replace("<objectgroup", &tileset));
        session.click_label("Place Spring tile");
        session.click([110.0, 110.0]);
        let spring = only_selected(&session);
        assert_eq!(
            (spring.role, box_of(spring)),
            (Role::Spring, [96.0, 96.0, 32.0, 32.0]),
            "{alignment}"
        );
    }
}

fn save_the_mover_as_lift(session: &mut Session) {
    session.click([150.0, 270.0]);
    session.action(ActionId::SAVE_TO_PALETTE);
    session.type_text("Lift");
    session.key(Key::Enter);
}

#[test]
fn a_saved_selection_is_still_in_the_palette_after_a_restart() {
    let mut session = Session::with_map(&map_with(MOVER));
    save_the_mover_as_lift(&mut session);

    let mut session = Session::in_dir(session.into_dir(), Some("level.tmx"));
    session.wait_until(|session| session.has_label("Lift"));
    session.click_label("Lift");
    session.click([640.0, 416.0]);
    let lift = session.tab().selected().next().unwrap();
    assert!(session.level().travel(lift).is_some());
    assert_eq!((lift.bounds.min, count(&session)), ([448.0, 384.0], 4));
}

#[test]
fn a_damaged_palette_file_is_never_overwritten() {
    let map = map_with(MOVER);
    let files = [("level.tmx", &*map), (".data/palette.json", "{ damaged")];
    let mut session = Session::with_texts(&files, "level.tmx");
    save_the_mover_as_lift(&mut session);
    assert!(session.has_notice("palette.json"));
    let kept = std::fs::read_to_string(session.dir().join(files[1].0));
    assert_eq!(kept.unwrap(), files[1].1);
}
