//! Docking, splitting, resizing and closing panels, and the layout between runs.

use eframe::App;
use egui::{Key, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use egui_kittest::kittest::Queryable;
use jumpline::{ActionId, PanelId};

use crate::support::{Memory, Session, map_with, png};

const TOGETHER: [PanelId; 4] = [
    PanelId::LAYERS,
    PanelId::TILESETS,
    PanelId::OBJECTS,
    PanelId::INSPECTOR,
];

impl Session {
    fn canvas(&self) -> Rect {
        self.editor().canvas_rect()
    }

    fn shows(&self, panel: PanelId) -> bool {
        self.editor().shows(panel)
    }

    fn tab_of(&self, panel: PanelId) -> Pos2 {
        self.position_of(&format!("{} panel", panel.label))
    }

    fn has_tab_of(&self, panel: PanelId) -> bool {
        self.has_label(&format!("{} panel", panel.label))
    }

    fn move_panel(&mut self, panel: PanelId, to: Pos2) {
        self.drag_in_window(self.tab_of(panel), to, PointerButton::Primary);
    }

    fn are_grouped(&self, a: PanelId, b: PanelId) -> bool {
        let [a, b] = [a, b].map(|panel| self.tab_of(panel));
        a.y == b.y && (a.x < self.canvas().left()) == (b.x < self.canvas().left())
    }

    fn stored_layout(&mut self) -> String {
        let mut memory = Memory::default();
        self.harness.state_mut().save(&mut memory);
        memory.0["layout"].clone()
    }
}

fn restarted_with(layout: &str) -> Session {
    let mut session = Session::new();
    let memory = Memory([("layout".into(), layout.into())].into());
    session.harness.state_mut().restore(&memory);
    session.frames(3);
    session
}

#[test]
fn a_laptop_shows_layers_objects_and_a_whole_sheet_together() {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="575" columns="25">
        <image source="t.png" width="400" height="368"/></tileset><objectgroup"#;
    let tmx = map_with("").replacen("<objectgroup", tileset, 1);
    let files = [("a.tmx", tmx.as_bytes()), ("t.png", &png(400, 368))];
    let mut s = Session::with_files(&files, "a.tmx");
    s.harness.set_size(vec2(1366.0, 768.0));
    s.frames(3);
    assert!(TOGETHER.into_iter().all(|panel| s.shows(panel)));
    let sheet = s.harness.get_by_label("Tiles of t").rect();
    assert!(sheet.right() < s.canvas().left() && sheet.bottom() < s.canvas().bottom());
    assert!(s.canvas().width() > 660.0, "{:?}", s.canvas());
}

#[test]
fn a_panel_dropped_on_a_group_joins_it_and_the_tool_brings_its_palette_forward() {
    let mut s = Session::new();
    s.move_panel(
        PanelId::OBJECTS,
        s.tab_of(PanelId::TILESETS) + vec2(30.0, 0.0),
    );
    assert!(s.are_grouped(PanelId::OBJECTS, PanelId::TILESETS));
    for (key, objects_in_front) in [(Key::B, false), (Key::I, true)] {
        s.key(key);
        assert_eq!(s.has_label("Place Coin"), objects_in_front);
    }
}

#[test]
fn a_panel_dropped_beside_the_canvas_splits_it_and_one_dropped_in_its_middle_stays() {
    let mut s = Session::new();
    let (canvas, tab) = (s.canvas(), s.tab_of(PanelId::TUNING));
    s.move_panel(PanelId::TUNING, canvas.center());
    assert_eq!((s.canvas(), s.tab_of(PanelId::TUNING)), (canvas, tab));

    s.move_panel(PanelId::TUNING, canvas.lerp_inside([0.75, 0.48]));
    assert!(s.shows(PanelId::TUNING) && s.shows(PanelId::INSPECTOR));
    assert!((s.canvas().right()..canvas.right()).contains(&s.tab_of(PanelId::TUNING).x));
    assert!(s.steps().is_empty());
}

#[test]
fn esc_lets_go_of_a_panel() {
    let mut s = Session::new();
    let canvas = s.canvas();
    s.point_at(s.tab_of(PanelId::TUNING));
    s.button(PointerButton::Primary, true);
    s.point_at(canvas.lerp_inside([0.75, 0.5]));
    s.frames(1);
    s.key(Key::Escape);
    s.release();
    assert_eq!(s.canvas(), canvas);
}

#[test]
fn wherever_panels_are_dropped_each_keeps_a_tab_and_the_layout_can_be_stored() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut s = Session::new();
    let (first, mut moves) = (s.canvas(), 0);
    let panels = [&TOGETHER[..], &[PanelId::TUNING, PanelId::LEVELS]].concat();
    for turn in 0..40 {
        let panel = *rng.choice(&panels).unwrap();
        let (before, to) = (
            s.tab_of(panel),
            pos2(rng.f32() * 1440.0, 70.0 + rng.f32() * 800.0),
        );
        s.move_panel(panel, to);
        moves += usize::from(s.tab_of(panel) != before);
        assert!(panels.iter().all(|&it| s.has_tab_of(it)), "{turn}");
        assert!(s.canvas().is_positive(), "{turn}");
    }
    assert!(moves > 25, "{moves}");
    let again = restarted_with(&s.stored_layout());
    assert_eq!(again.canvas(), s.canvas());
    assert!(panels.iter().all(|&it| again.tab_of(it) == s.tab_of(it)));
    s.action(ActionId::RESET_LAYOUT);
    assert_eq!(s.canvas(), first);
}

#[test]
fn a_dragged_edge_stays_put_whatever_the_window_does() {
    let mut s = Session::new();
    let edge = s.canvas().left_center() - vec2(1.0, 0.0);
    s.drag_in_window(edge, pos2(300.0, edge.y), PointerButton::Primary);
    let left = s.canvas().left();
    assert!((left - 300.0).abs() < 2.0, "{left}");
    for (size, is_kept) in [
        ([1920.0, 1080.0], true),
        ([720.0, 440.0], false),
        ([1440.0, 900.0], true),
    ] {
        s.harness.set_size(size.into());
        s.frames(3);
        assert_eq!(s.canvas().left() == left, is_kept, "{size:?}");
    }
}

#[test]
fn a_closed_panel_stays_closed_until_it_is_asked_for_and_comes_back_to_its_place() {
    let mut s = Session::new();
    let (canvas, tab) = (s.canvas(), s.tab_of(PanelId::TILESETS));
    s.click_label("Close Tilesets");
    s.key(Key::B);

    let mut s = restarted_with(&s.stored_layout());
    assert!(!s.has_tab_of(PanelId::TILESETS));
    for label in ["View menu", "Panels", "Tilesets"] {
        s.click_label(label);
    }
    assert_eq!((s.canvas(), s.tab_of(PanelId::TILESETS)), (canvas, tab));
    s.click_label("Close Tilesets");
    s.click_label("Close Objects");
    assert_eq!(s.canvas().left(), 0.0);
}

#[test]
fn the_keys_that_hide_panels_go_by_where_they_are_now() {
    let mut s = Session::new();
    s.move_panel(PanelId::LAYERS, s.canvas().lerp_inside([0.5, 0.75]));
    s.chord(Modifiers::COMMAND, Key::B);
    assert!(s.shows(PanelId::LAYERS) && !s.shows(PanelId::INSPECTOR));
    s.chord(Modifiers::COMMAND, Key::J);
    assert!(!s.shows(PanelId::LAYERS));
}

#[test]
fn a_stored_layout_loses_a_panel_that_is_gone_and_gains_a_new_one_beside_its_like() {
    let mut s = Session::new();
    let beside_objects = s.tab_of(PanelId::OBJECTS) + vec2(60.0, 0.0);
    s.move_panel(PanelId::INSPECTOR, beside_objects);
    let s = restarted_with(&s.stored_layout().replace("TUNING", "GONE"));
    assert_eq!(s.editor().notices().next(), None);
    assert!(s.are_grouped(PanelId::INSPECTOR, PanelId::OBJECTS));
    assert!(s.are_grouped(PanelId::TUNING, PanelId::KINDS));
}

#[test]
fn a_damaged_layout_gives_the_first_one_and_says_so() {
    let mut s = Session::new();
    let (canvas, good) = (s.canvas(), s.stored_layout());
    let tree =
        |tiles: &str| format!("(tree:Some(((1),(next_tile_id:9,tiles:{{{tiles}}},invisible:[]))))");
    for damaged in [
        "()".to_owned(),
        good[..good.len() / 2].to_owned(),
        good.replace("Canvas", "Panel(\"CANVAS\")"),
        good.replace("TUNING", "KINDS"),
        good.replace("children:[", "children:[(999),"),
        tree("(1):Container(Linear((children:[(1)],dir:Vertical,shares:(shares:{}))))"),
        tree("(1):Pane(Canvas)"),
    ] {
        let s = restarted_with(&damaged);
        assert!(s.has_notice("layout is damaged"), "{damaged}");
        assert_eq!(s.canvas(), canvas, "{damaged}");
    }
    for size in ["NaN", "-416.0", "1e38"] {
        let s = restarted_with(&good.replace("416.0", size));
        assert!((100.0..400.0).contains(&s.canvas().left()), "{size}");
    }
}

#[test]
fn the_layout_of_the_first_release_keeps_its_front_panels() {
    let s = restarted_with(
        r#"(front:("Levels","Tilesets","Tuning","History"),sides_open:true,bottom_open:true,generation:2)"#,
    );
    let front = [PanelId::LEVELS, PanelId::TUNING, PanelId::HISTORY];
    assert!(front.into_iter().all(|panel| s.shows(panel)));
}

#[test]
fn a_playtest_can_fill_the_window_until_it_pauses() {
    let mut s = Session::with_map(&map_with(
        r#"<object id="1" type="solid" x="0" y="480" width="1280" height="64"/>
        <object id="2" type="spawn" x="64" y="480"><point/></object>"#,
    ));
    let (canvas, window) = (s.canvas(), s.harness.ctx.content_rect());
    s.chord(Modifiers::SHIFT, Key::F4);
    assert_eq!(s.canvas(), canvas);
    s.key(Key::F5);
    assert_eq!(s.canvas(), window);
    s.frames(2);
    s.click_label("Pause or Resume");
    assert!(s.shows(PanelId::TIMELINE) && s.shows(PanelId::INSPECTOR));
    s.key(Key::F5);
    assert_eq!(s.canvas(), window);
    s.key(Key::Escape);
    assert_eq!(s.canvas().x_range(), canvas.x_range());
}

#[test]
fn the_panel_in_front_of_a_full_group_keeps_its_name_on_a_laptop() {
    let mut s = Session::new();
    s.harness.set_size(vec2(1366.0, 768.0));
    s.action(ActionId::SHOW_AUTOMAPPING);
    let tab = s.harness.get_by_label("Automapping panel").rect();
    assert!(tab.width() > 70.0 && tab.right() < 1366.0, "{tab:?}");
}
