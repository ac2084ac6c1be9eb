//! What is typed goes to what it was typed for, whatever ends the typing.

use egui::{Key, Modifiers, PointerButton};
use jumpline_level::document::Shape;
use jumpline_level::edit::Document;

use crate::support::{Session, png};
use jumpline::{ActionId, ToolId};

const GAME: &str = r#"title = "Old"
levels = ["a.tmx", "b.tmx"]

[[rule]]
tileset = "t"
tiles = "3"
role = "hazard"
"#;
const TILESET: &str = r##"<tileset name="t" tilewidth="32" tileheight="32" tilecount="4" columns="2">
 <image source="t.png" width="64" height="64"/>
 <wangsets><wangset name="Set" type="edge" tile="-1">
  <wangcolor name="Rock" color="#ff0000" tile="-1" probability="1"/>
 </wangset></wangsets>
</tileset>"##;
const LEVEL: &str = r#"<map orientation="orthogonal" width="16" height="10" tilewidth="32" tileheight="32" nextlayerid="2" nextobjectid="9">
 <tileset firstgid="1" source="t.tsx"/>
 <objectgroup id="1" name="Things">
  <object id="1" type="solid" x="64" y="64" width="64" height="64">
   <properties><property name="note" value="old"/></properties>
  </object>
  <object id="2" type="solid" x="192" y="64" width="64" height="64"/>
  <object id="3" x="64" y="192" width="96" height="64"><text>Old</text></object>
  <object id="4" type="solid" x="256" y="192"><polygon points="0,0 37,64 100,0"/></object>
 </objectgroup>
</map>"#;
const FIRST: [f64; 2] = [96.0, 96.0];
const SECOND: [f64; 2] = [224.0, 96.0];

/// `a.tmx` on show, and `b.tmx` in a second tab.
fn session() -> Session {
    let files = [
        ("game.toml", GAME.as_bytes()),
        ("a.tmx", LEVEL.as_bytes()),
        ("b.tmx", LEVEL.as_bytes()),
        ("t.tsx", TILESET.as_bytes()),
        ("t.png", &png(64, 64)),
    ];
    let mut s = Session::with_files(&files, "a.tmx");
    s.click_label("Levels panel");
    s.click_label("2.  b.tmx");
    s.wait_until(|s| s.workspace().tabs().len() == 2);
    s.frames(2);
    s.click_label("a.tmx tab");
    s.click_label("Layers panel");
    s.click_label("Tilesets panel");
    s.tab_mut().look_at([256.0, 160.0]);
    s.frames(2);
    s
}

fn click_tile(s: &mut Session, column: f32) {
    s.point_at(s.position_of("Tiles of t") + egui::vec2(column * 20.0 - 10.0, -10.0));
    s.button(PointerButton::Primary, true);
    s.release();
}

fn edit_tile(s: &mut Session) {
    click_tile(s, 0.0);
    s.action(ActionId::EDIT_TILE);
}

/// Everything that Save All would write.
fn unsaved(s: &Session) -> String {
    let modified = s.workspace().documents().modified().map(Document::to_bytes);
    String::from_utf8(modified.flatten().collect()).unwrap()
}

/// How to reach a field, its label, what to type, and what one file then has in one place.
type Field = (fn(&mut Session), &'static str, &'static str, &'static str);

#[rustfmt::skip]
const FIELDS: [Field; 13] = [
    (|_| {}, "Title", "Cave", r#"value="Cave""#),
    (|s| s.click(FIRST), "Name", "Cave", r#"id="1" name="Cave""#),
    (|s| s.click(FIRST), "Class", "spring", r#"id="1" type="spring""#),
    (|s| s.click(FIRST), "X", "12.5", r#"x="12.5" y="64""#),
    (|s| s.click(FIRST), "note", "Cave", r#"value="Cave""#),
    (|s| s.click([96.0, 224.0]), "Sign text", "Cave", ">Cave<"),
    (|s| s.click_label("Things"), "Name", "Cave", r#"id="1" name="Cave""#),
    (|s| s.action(ActionId::RENAME_LAYER), "Layer name", "Cave", r#"id="1" name="Cave""#),
    (edit_tile, "Tile class", "lava", r#"<tile id="0" type="lava""#),
    (edit_tile, "Name of terrain 1", "Cave", r#"<wangcolor name="Cave""#),
    (|s| s.action(ActionId::EDIT_RULES), "Tile ids", "0-2", r#""0-2""#),
    (|s| s.click_label("Tuning panel"), "Run speed", "321", "run_speed = 321"),
    (|s| s.click_label("Levels panel"), "Game title", "Cave", r#"title = "Cave""#),
];

/// Checks, for each field, that its text is in place once and is one step after `end`.
fn type_everywhere_and(end: fn(&mut Session)) {
    for (reach, label, text, written) in FIELDS {
        let mut s = session();
        reach(&mut s);
        s.frames(2);
        s.type_into(label, text);
        // This is also what the recovery copy is made of.
        assert!(unsaved(&s).contains(written), "{label}: {}", unsaved(&s));
        let typed = unsaved(&s);
        end(&mut s);
        s.frames(3);
        assert_eq!(unsaved(&s), typed, "{label}");
        let steps = s.workspace().tabs()[0].history().position();
        assert_eq!((label, steps), (label, 1));
        assert_eq!(s.editor().notices().next(), None, "{label}");
    }
}

#[test]
fn typing_is_kept_when_another_object_is_clicked() {
    type_everywhere_and(|s| {
        s.action(ToolId::SELECT.into());
        s.click(SECOND);
    });
}

#[test]
fn typing_is_kept_when_the_next_tile_is_clicked() {
    type_everywhere_and(|s| click_tile(s, 1.0));
}

#[test]
fn typing_is_kept_when_another_tab_is_shown() {
    type_everywhere_and(|s| s.click_label("b.tmx tab"));
}

#[test]
fn typing_is_kept_when_a_shortcut_hides_the_field() {
    type_everywhere_and(|s| s.chord(Modifiers::COMMAND, Key::B));
}

#[test]
fn closing_the_window_asks_about_typing() {
    type_everywhere_and(|s| {
        s.try_to_close();
        s.wait_until(|s| s.has_label("Don't Save"));
    });
}

#[test]
fn save_and_close_level_see_the_typing() {
    let mut s = session();
    s.type_into("Title", "Cave");
    s.chord(Modifiers::COMMAND, Key::S);
    let saved = std::fs::read_to_string(s.dir().join("a.tmx")).unwrap();
    assert!(saved.contains(r#"value="Cave""#), "{saved}");
    s.type_into("Title", "Mine");
    s.chord(Modifiers::COMMAND, Key::W);
    s.wait_until(|s| s.has_label("Don't Save"));
}

#[test]
fn escape_abandons_a_line_or_a_number_and_keeps_a_paragraph() {
    for (reach, label, text, written) in FIELDS {
        let mut s = session();
        reach(&mut s);
        s.frames(2);
        s.type_into(label, text);
        s.key(Key::Escape);
        s.frames(3);
        let is_kept = label == "Sign text";
        assert_eq!(unsaved(&s).contains(written), is_kept, "{label}");
        assert_eq!(s.steps().len(), usize::from(is_kept), "{label}");
    }
}

#[test]
fn the_first_digits_of_a_number_leave_no_trace() {
    let mut s = session();
    s.click([296.0, 210.0]);
    s.type_into("Width", "150");
    s.key(Key::Enter);
    assert!(unsaved(&s).contains("0,0 55.5,64 150,0"), "{}", unsaved(&s));
    s.type_into("Width", "7x");
    s.key(Key::Enter);
    assert_eq!(s.steps(), ["Set size"]);
}

#[test]
fn a_number_that_is_only_visited_is_not_rounded() {
    let object = r#"<object id="1" type="solid" x="64.12345" y="64" width="64" height="64"/>"#;
    let mut s = Session::with_map(&crate::support::map_with(object));
    let key = s.level().object_by_id(1).unwrap().key;
    s.tab_mut().selection.set([key]);
    s.frames(2);
    for leave in [Key::Enter, Key::Tab] {
        s.type_into("X", "");
        s.key(leave);
        s.frames(3);
        assert_eq!(unsaved(&s), "");
    }
}

#[test]
fn text_that_is_refused_says_why_only_once_it_is_finished() {
    let mut s = session();
    s.action(ActionId::EDIT_RULES);
    s.type_into("Tile ids", "1-x");
    assert_eq!(s.editor().notices().count(), 0);
    s.click_label("Levels panel");
    assert_eq!(s.editor().notices().count(), 1);
    assert_eq!(unsaved(&s), "");
}

#[test]
fn a_property_is_renamed_through_names_that_have_fields_of_their_own() {
    let mut s = session();
    s.click(FIRST);
    s.scroll_to("More for note");
    s.click_label("More for note");
    s.type_into("Property name", "one_way_note");
    s.click(SECOND);
    assert!(unsaved(&s).contains(r#"name="one_way_note" value="old""#));
    assert_eq!(s.steps(), ["Rename note"]);
}

#[test]
fn a_sign_that_is_placed_takes_the_typing() {
    let mut s = Session::new();
    s.click_label("Tuning panel");
    s.click_label("Place Sign");
    s.press([200.0, 200.0]);
    s.button(PointerButton::Primary, false);
    for (key, letter) in [(Key::B, "b"), (Key::E, "e")] {
        s.key(key);
        s.type_text(letter);
    }
    s.key(Key::Escape);
    let sign = s.tab().selected().next().unwrap();
    assert!(matches!(&sign.shape, Shape::Text(text) if text.text == "be"));
    assert_eq!(s.workspace().tool(), ToolId::PLACE);
    assert_eq!(s.steps(), ["Place sign", "Edit sign"]);
}
