use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::support::{Session, map_with};
use jumpline::{ActionId, ToolId};

fn draw_ledges(session: &mut Session, count: u8) {
    session.key(Key::R);
    for x in (1..=count).map(|index| f64::from(index) * 160.0) {
        session.drag([x, 256.0], [x + 96.0, 320.0]);
    }
}

#[test]
fn the_title_is_marked_until_the_changes_are_undone() {
    let mut session = Session::new();
    assert_eq!(session.editor().title(), "level.tmx - Jumpline");
    draw_ledges(&mut session, 1);
    assert_eq!(session.editor().title(), "level.tmx* - Jumpline");
    session.undo();
    assert_eq!(session.editor().title(), "level.tmx - Jumpline");
}

#[test]
fn the_history_panel_goes_back_to_any_step_and_both_redo_keys_return() {
    let mut session = Session::new();
    let before = session.bytes();
    draw_ledges(&mut session, 2);
    let after = session.bytes();
    session.action(ActionId::SHOW_HISTORY);
    session.click_label("As opened");
    assert_eq!(session.bytes(), before);
    session.chord(Modifiers::COMMAND, Key::Y);
    session.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(session.bytes(), after);
}

#[test]
fn the_command_palette_runs_an_action_by_a_few_letters() {
    let mut session = Session::new();
    session.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    session.type_text("polyg");
    session.key(Key::Enter);
    assert_eq!(session.workspace().tool(), ToolId::POLYGON);
    assert!(!session.has_label("Action to find"));
}

#[test]
fn a_spawn_in_a_wall_is_flagged_at_once_and_a_click_goes_there() {
    let wall = r#"<object id="1" type="solid" x="832" y="128" width="320" height="384"/>"#;
    let mut session = Session::with_map(&map_with(wall));
    session.click_label("Place Spawn");
    session.click([1000.0, 310.0]);
    let problem = session
        .editor()
        .problems()
        .find(|problem| problem.contains("inside"));
    let problem = problem.expect("the spawn is flagged").to_owned();
    session.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::M);
    session.click_label(&problem);
    assert_eq!(session.tab().camera.center, [1008.0, 320.0]);
}

#[test]
fn a_tuning_value_that_is_out_of_range_is_a_problem_that_undo_ends() {
    let mut session = Session::new();
    session.click_label("Add property");
    session.type_text("gravity");
    session.key(Key::Enter);
    assert!(session.workspace().stage().is_none());
    assert!(session.has_problem("gravity"));
    session.frames(2);
    session.undo();
    assert!(session.workspace().stage().is_some());
}

/// The harness itself refuses a control with no accessible name, and a glyph that no font has.
#[test]
fn every_menu_and_panel_opens_with_all_its_controls_named() {
    let mut session = Session::new();
    session.action(ActionId::SHOW_PROBLEMS);
    for suffix in [" menu", " panel"] {
        let nodes = session.harness.query_all_by_label_contains(suffix);
        let labels: Vec<_> = nodes
            .filter_map(|node| egui_kittest::kittest::NodeT::accesskit_node(&node).label())
            .collect();
        assert!(labels.len() >= 4, "{labels:?}");
        for label in labels.iter().filter(|label| !label.starts_with("Hide")) {
            session.click_label(label);
            session.harness.check_accessibility();
            session.key(Key::Escape);
        }
    }
}

#[test]
fn the_canvas_has_room_at_every_scale() {
    let mut session = Session::new();
    for (scale, least) in [
        (1.0, [580.0, 560.0]),
        (1.5, [300.0, 320.0]),
        (2.0, [200.0, 200.0]),
    ] {
        session.harness.set_size(egui::vec2(1280.0, 720.0) / scale);
        session.frames(3);
        let canvas = session.editor().canvas_rect();
        assert!(
            canvas.width() >= least[0] && canvas.height() >= least[1],
            "{canvas:?} at {scale}"
        );
    }
}

#[test]
fn reset_layout_brings_the_panels_back() {
    let mut session = Session::new();
    let canvas = session.editor().canvas_rect();
    session.action(ActionId::SHOW_SIDE_PANELS);
    session.action(ActionId::SHOW_BOTTOM_PANEL);
    let changed = session.editor().canvas_rect();
    assert_ne!(changed, canvas);
    session
        .harness
        .state_mut()
        .workspace_mut()
        .invoke(ActionId::RESET_LAYOUT);
    session.frames(1);
    assert_eq!(
        session.editor().canvas_rect(),
        changed,
        "until it is drawn again"
    );
    session.frames(2);
    assert_eq!(session.editor().canvas_rect(), canvas);
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut session = Session::new();
    draw_ledges(&mut session, 1);
    session.key(Key::F2);
    let mut quiet_frames = 0;
    session.wait_until(|session| {
        quiet_frames = if session.harness.ctx.has_requested_repaint() {
            0
        } else {
            quiet_frames + 1
        };
        quiet_frames == 120
    });
}

fn crowd(count: u32, inside: &str) -> Session {
    let object = |index| {
        let id = 1000 + index;
        format!(
            r#"<object id="{id}" type="coin" x="{}" width="8" height="8">{inside}</object>"#,
            2000 + 16 * index
        )
    };
    let spawn = r#"<object id="1" type="spawn" x="64" y="64"><point/></object>"#;
    Session::with_map(&map_with(
        &(String::from_iter((0..count).map(object)) + spawn),
    ))
}

#[test]
fn a_flood_of_problems_is_abridged() {
    let session = crowd(
        1200,
        r#"<properties><property name="role" value="cion"/></properties>"#,
    );
    let problems = Vec::from_iter(session.editor().problems());
    let misspelt = problems.iter().filter(|it| it.contains("cion"));
    assert_eq!(misspelt.count(), 1000);
    assert!(problems.iter().any(|it| it.starts_with("And 200 more")));
}

#[test]
fn a_huge_selection_has_its_fields_on_request() {
    let mut session = crowd(5000, "");
    session.action(ActionId::SELECT_ALL);
    assert!(!session.has_label("Name"));
    session.click_label("Show Fields");
    session.fill("Name", "all");
    assert!(session.level().objects().all(|object| object.name == "all"));
}

#[test]
fn resize_level_takes_a_size_and_keeps_the_ground_at_the_bottom() {
    let floor = r#"<object id="1" type="solid" x="0" y="608" width="64" height="32"/>"#;
    let mut s = Session::with_map(&map_with(floor));
    s.action(ActionId::RESIZE_LEVEL);
    s.type_into("Left", "2");
    s.type_into("Width", "50");
    s.type_into("Height", "25");
    s.click_label("Resize");
    let header = s.level().map().header();
    assert_eq!([header.width, header.height], [50, 25]);
    let floor = s.level().object_by_id(1).unwrap().bounds;
    assert_eq!(floor.min, [64.0, 768.0]);
}
