//! On a large map, what would hold the window is made behind it, with the same outcome.

use egui::Event;
use egui_kittest::kittest::NodeT;
use jumpline::ActionId;

use super::palette::tile;
use super::*;

const SIDE: usize = 520;

/// A level that has the tile `b` all along its top row, and a coin.
fn large() -> Session {
    let cells = [vec!["2"; SIDE], vec!["0"; SIDE * (SIDE - 1)]]
        .concat()
        .join(",");
    let size = format!(r#"width="{SIDE}" height="{SIDE}""#);
    let layers = format!(
        r#"<layer name="Ground" {size}><data encoding="csv">{cells}</data></layer>
        <objectgroup name="Things"><object id="1" type="coin" x="40" y="40" width="16" height="16"/></objectgroup>"#
    );
    let mut s = open(
        &map(&layers).replace(r#"width="16" height="8""#, &size),
        &tileset(""),
    );
    s.look(at(100, 100), 0.05);
    s
}

impl Session {
    /// One frame, which does not wait for what it begins.
    fn send_alone(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.step();
    }

    fn button_alone(&mut self, pos: Pos2, pressed: bool) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.send_alone(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
    }

    /// Clicks, and sees that the outcome is left to another thread.
    #[track_caller]
    fn click_and_wait(&mut self, pos: Pos2) {
        self.point_at(pos);
        self.button_alone(pos, true);
        self.button_alone(pos, false);
        assert!(self.workspace().is_preview_deferred());
        self.frames(2);
    }

    fn copy_corner(&mut self, modifiers: Modifiers) {
        self.key(Key::M);
        self.drag(at(0, 0), at(99, 99));
        self.chord(modifiers, Key::C);
        self.chord(Modifiers::COMMAND, Key::V);
    }
}

#[test]
fn an_imported_tileset_is_shown_when_the_map_has_it() {
    let mut s = large();
    s.action(ActionId::IMPORT_TILESET);
    s.select_field("Image or .tsx");
    s.type_text("u.png");
    s.frames(2);
    s.click_and_wait(s.position_of("Import"));
    assert_eq!(s.steps(), ["Import Tileset"]);
    assert!(s.has_label("Tiles of u"));
}

#[test]
fn the_level_follows_a_dragged_value_to_its_end() {
    let dragged = |mut s: Session| {
        s.choose('b', 'b');
        s.action(ActionId::EDIT_TILE);
        s.scroll_to("Probability");
        let is_input = |node: &egui_kittest::Node<'_>| {
            egui::accessibility::is_input(node.accesskit_node().role())
        };
        let from = s
            .harness
            .query_all_by_label("Probability")
            .find(is_input)
            .unwrap()
            .rect()
            .center();
        s.point_at(from);
        s.button_alone(from, true);
        let mut has_trailed = false;
        for right in [10.0, 20.0, 30.0] {
            s.send_alone(Event::PointerMoved(from + vec2(right, 0.0)));
            has_trailed |= s.workspace().is_preview_deferred();
        }
        s.button_alone(from + vec2(30.0, 0.0), false);
        s.frames(2);
        assert_eq!(s.steps(), ["Set Tile Probability"]);
        let probability = tile(&s, 1).probability();
        s.undo();
        assert_eq!(tile(&s, 1).probability(), 1.0);
        (probability, has_trailed)
    };
    let (probability, has_trailed) = dragged(with_rows(&[]));
    assert!(probability > 1.0 && !has_trailed);
    assert_eq!(dragged(large()), (probability, true));
}

#[test]
fn the_level_follows_a_typed_value_when_the_typing_ends() {
    for leaving in [Key::Enter, Key::Tab] {
        let mut s = large();
        s.choose('b', 'b');
        s.action(ActionId::EDIT_TILE);
        s.scroll_to("Probability");
        s.select_field("Probability");
        s.type_text("2");
        s.type_text("5");
        assert_eq!(tile(&s, 1).probability(), 1.0);
        s.key(leaving);
        s.frames(2);
        assert_eq!(tile(&s, 1).probability(), 25.0);
        assert_eq!(s.steps(), ["Set Tile Probability"]);
        s.undo();
        assert_eq!(tile(&s, 1).probability(), 1.0);
    }
}

#[test]
fn terrain_marks_reach_the_newest_set_when_the_drag_ends() {
    let mut s = large();
    s.action(ActionId::EDIT_TILE);
    for kind in ["Corners", "Edges"] {
        s.scroll_to("Add Terrain Set");
        s.click_label("Add Terrain Set");
        s.click_label(kind);
    }
    let marked = |s: &Session| s.level().tilesets()[0].tileset.terrains()[1].tiles.len();
    let [from, to] = ['a', 'c'].map(|tile| s.in_palette(tile, [0.5, 0.1]));
    s.point_at(from);
    s.button(PointerButton::Primary, true);
    s.point_at(to);
    assert_eq!(marked(&s), 0);
    s.button_alone(to, false);
    assert!(s.workspace().is_preview_deferred());
    s.frames(1);
    assert_eq!(
        (marked(&s), s.steps()),
        (
            3,
            vec!["Add Terrain Set", "Add Terrain Set", "Mark Terrain"]
        )
    );
}

#[test]
fn a_section_lands_in_one_step_with_its_objects_selected() {
    let mut s = large();
    s.copy_corner(Modifiers::COMMAND | Modifiers::SHIFT);
    s.click_and_wait(s.editor().to_screen(at(150, 150)));
    assert_eq!([99, 100, 199, 200].map(|x| s.gid(x, 100).0), [0, 2, 2, 0]);
    assert_eq!(
        (s.level().objects().count(), s.tab().selection.len()),
        (2, 1)
    );
    assert_eq!(s.steps(), ["Paste Section"]);
}

#[test]
fn a_stamp_of_thousands_of_cells_leaves_its_whole_trail() {
    let mut s = large();
    s.copy_corner(Modifiers::COMMAND);
    let [from, via, to] =
        [at(150, 150), at(150, 155), at(160, 155)].map(|it| s.editor().to_screen(it));
    s.point_at(from);
    s.button_alone(from, true);
    assert!(s.workspace().is_preview_deferred());
    s.send_alone(Event::PointerMoved(via));
    s.send_alone(Event::PointerMoved(to));
    s.button_alone(to, false);
    s.frames(1);
    assert_eq!([99, 100, 105, 106].map(|y| s.gid(100, y).0), [0, 2, 2, 0]);
    assert_eq!([104, 105].map(|y| s.gid(209, y).0), [0, 2]);
    assert_eq!(s.steps(), ["Paint Tiles"]);
}
