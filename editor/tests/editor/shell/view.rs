use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, Vec2, vec2,
};

use crate::support::{Session, map_with};

const SPOT: [f64; 2] = [300.0, 200.0];

fn scroll(session: &mut Session, delta: Vec2, modifiers: Modifiers) {
    let (unit, phase, source) = (
        MouseWheelUnit::Point,
        TouchPhase::Move,
        MouseWheelSource::Unknown,
    );
    session.send(Event::MouseWheel {
        unit,
        delta,
        phase,
        source,
        modifiers,
    });
    session.frames(30);
}

/// How far `act` moves the map across the screen, and how much it magnifies it.
fn effect_of(act: impl FnOnce(&mut Session)) -> (Vec2, f64) {
    let mut session = Session::new();
    session.key(Key::R);
    session.hover(SPOT);
    let (place, zoom) = (session.editor().to_screen(SPOT), session.tab().camera.zoom);
    act(&mut session);
    assert!(session.steps().is_empty());
    (
        (session.editor().to_screen(SPOT) - place).round(),
        session.tab().camera.zoom / zoom,
    )
}

fn drag_with(session: &mut Session, button: PointerButton) {
    session.button(button, true);
    session.point_at(session.editor().to_screen(SPOT) + vec2(40.0, 30.0));
    session.button(button, false);
}

#[test]
fn scrolling_the_middle_button_and_space_pan() {
    let panned = (vec2(40.0, 30.0), 1.0);
    assert_eq!(
        effect_of(|session| scroll(session, panned.0, Modifiers::NONE)),
        panned
    );
    assert_eq!(
        effect_of(|session| drag_with(session, PointerButton::Middle)),
        panned
    );
    let with_space = effect_of(|session| {
        session.hold(Key::Space);
        drag_with(session, PointerButton::Primary);
    });
    assert_eq!(with_space, panned);
}

#[test]
fn a_pinch_ctrl_scroll_and_keys_zoom_about_the_pointer() {
    let ways: [fn(&mut Session); 3] = [
        |session| session.send(Event::Zoom(1.5)),
        |session| scroll(session, vec2(0.0, 60.0), Modifiers::COMMAND),
        |session| session.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Plus),
    ];
    for way in ways {
        let (shift, factor) = effect_of(way);
        assert!(shift == Vec2::ZERO && factor > 1.1, "{shift:?} {factor}");
    }
}

#[test]
fn fit_shows_the_whole_level_and_ctrl_0_its_actual_size() {
    let mut session = Session::new();
    session.chord(Modifiers::COMMAND, Key::Num0);
    assert_eq!(session.tab().camera.zoom, 1.0);
    session.chord(Modifiers::COMMAND, Key::Slash);
    let editor = session.editor();
    assert!(
        [[0.0, 0.0], [1280.0, 640.0]]
            .iter()
            .all(|&corner| editor.canvas_rect().contains(editor.to_screen(corner)))
    );
}

#[test]
fn a_long_level_opens_at_its_spawn_and_the_minimap_goes_elsewhere() {
    let spawn = r#"<object id="1" type="spawn" x="6000" y="500"><point/></object>"#;
    let mut session =
        Session::with_map(&map_with(spawn).replace(r#"width="40""#, r#"width="200""#));
    assert!(
        session
            .editor()
            .canvas_rect()
            .contains(session.editor().to_screen([6000.0, 500.0]))
    );
    session.key(Key::R);
    session.click_label("Minimap");
    assert!((session.tab().camera.center[0] - 3200.0).abs() < 40.0);
    assert!(session.steps().is_empty());
}

#[test]
fn a_drag_past_the_edge_scrolls() {
    let mut session = Session::new();
    let before = session.tab().camera.center;
    session.press(SPOT);
    session.point_at(session.editor().canvas_rect().right_center() + vec2(50.0, 0.0));
    session.frames(10);
    assert!(session.tab().camera.center[0] > before[0] + 50.0);
}
