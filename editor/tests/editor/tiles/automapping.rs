//! Automapping rules in the window: making them, and painting with them.

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use jumpline::ActionId;

use super::{at, layer, map, tileset, with_rows};
use crate::support::{Session, png, write};

/// A rule map that puts `tile` on the layer `Deco`, in each empty cell above an `a`.
fn grass(tile: char) -> String {
    let layers = [
        layer("input_Ground", &[".", "a"]),
        layer("inputnot_Ground", &["a"]),
        layer("output_Deco", &[&tile.to_string()]),
    ];
    map(&layers.concat())
}

fn open(tmx: &str, rule_files: &[(&str, &str)]) -> Session {
    let (tsx, image) = (tileset(""), png(128, 128));
    let mut files = vec![
        ("level.tmx", tmx.as_bytes()),
        ("t.tsx", tsx.as_bytes()),
        ("t.png", &image),
    ];
    files.extend(
        rule_files
            .iter()
            .map(|(name, text)| (*name, text.as_bytes())),
    );
    let mut session = Session::with_files(&files, "level.tmx");
    session.click_label("Tilesets panel");
    session
}

fn with_grass(rows: &[&str]) -> Session {
    let rules = [("rules.txt", "grass.tmx"), ("grass.tmx", &grass('g'))];
    open(&map(&layer("Ground", rows)), &rules)
}

impl Session {
    /// The cells of a layer, as text such as `g1,2`.
    fn dressing(&self, name: &str) -> String {
        let layers = self.level().map().all_layers().filter(|it| it.name == name);
        let cells = layers
            .filter_map(|it| it.tiles())
            .flat_map(|grid| grid.cells());
        let each =
            cells.map(|([x, y], gid)| format!("{}{x},{y}", char::from(b'`' + gid.number() as u8)));
        Vec::from_iter(each).join(" ")
    }

    fn choose_for_rule(&mut self, tile: char) {
        let sheet = self.harness.get_by_label("Tiles for the rule").rect();
        let index = tile as u8 - b'a';
        let place = vec2(f32::from(index % 4) + 0.5, f32::from(index / 4) + 0.5);
        self.point_at(sheet.min + place * sheet.size() / 4.0);
        self.button(PointerButton::Primary, true);
        self.release();
    }

    fn add_rule(&mut self, preset: &str, tile: char) {
        self.action(ActionId::NEW_AUTOMAP_RULE);
        self.click_label(preset);
        self.choose_for_rule(tile);
        self.click_label("Add Rule");
    }
}

#[test]
fn a_stroke_and_its_dressing_are_one_step_and_the_eraser_takes_both() {
    let mut session = with_grass(&[]);
    let bare = session.bytes();
    session.choose('a', 'a');
    session.drag(at(2, 4), at(4, 4));
    assert_eq!(session.dressing("Deco"), "g2,3 g3,3 g4,3");
    session.key(Key::E);
    session.click(at(3, 4));
    assert_eq!(session.dressing("Deco"), "g2,3 g4,3");
    assert_eq!(session.steps().len(), 2);
    session.undo();
    session.undo();
    assert_eq!(session.bytes(), bare);
}

#[test]
fn a_line_is_dressed_while_it_is_dragged() {
    let mut session = with_grass(&[]);
    session.choose('a', 'a');
    session.key(Key::L);
    session.press(at(2, 4));
    session.move_to(at(4, 4));
    assert_eq!(session.dressing("Deco"), "g2,3 g3,3 g4,3");
    session.move_to(at(2, 2));
    assert_eq!(session.dressing("Deco"), "g2,1");
}

#[test]
fn with_following_off_only_the_action_applies_rules() {
    let mut session = with_grass(&["", "a"]);
    session.action(ActionId::AUTOMAP_WHILE_DRAWING);
    session.choose('a', 'a');
    session.click(at(5, 5));
    assert_eq!(session.dressing("Deco"), "");
    session.chord(Modifiers::COMMAND, Key::M);
    assert_eq!(session.dressing("Deco"), "g0,0 g5,4");
}

#[test]
fn a_bad_rule_file_is_a_problem_until_it_is_mended_on_disk() {
    let rules = [
        ("rules.txt", "rules.txt\nlate.tmx\ngrass.tmx"),
        ("grass.tmx", &grass('g')),
    ];
    let mut session = open(&map(&layer("Ground", &[])), &rules);
    assert!(
        session.has_problem("includes itself") && session.has_problem("late.tmx: file not found")
    );
    session.choose('a', 'a');
    session.click(at(1, 1));
    assert_eq!(session.dressing("Deco"), "g1,0");

    // Long enough for the files to be watched.
    std::thread::sleep(std::time::Duration::from_millis(400));
    write(session.dir(), "rules.txt", "late.tmx");
    write(session.dir(), "late.tmx", grass('h'));
    session.wait_until(|it| !it.has_problem("rules.txt") && !it.has_problem("late.tmx"));
    session.click(at(5, 5));
    assert_eq!(session.dressing("Deco"), "g1,0 h5,4");
}

#[test]
fn rules_are_made_changed_reordered_and_removed_in_the_window() {
    const LAYER: &str = "Auto Decoration";
    let mut session = with_rows(&["", ".a", "", ".a"]);
    session.add_rule("On top", 'g');
    assert_eq!(session.dressing(LAYER), "g1,0 g1,2");
    session.add_rule("Below", 'h');
    assert_eq!(session.dressing(LAYER), "g1,0 h1,2 h1,4");
    session.click_label("Move Below up");
    assert_eq!(session.dressing(LAYER), "g1,0 g1,2 h1,4");

    session.click_label("On top");
    session.click_label("Pattern 3, 1");
    session.click_label("Result 3, 2");
    session.choose_for_rule('i');
    session.type_into("Name", "Gaps");
    session.click_label("Change Rule");
    assert_eq!(session.dressing(LAYER), "i1,2 h1,4");

    session.click_label("Remove Below");
    assert_eq!(session.dressing(LAYER), "i1,2");
    assert_eq!(session.steps().len(), 5);
    session.action(ActionId::SAVE);
    let list = std::fs::read_to_string(session.dir().join("rules.txt")).unwrap();
    assert_eq!(list, "rules/Gaps.tmx\n");
    assert_eq!(
        std::fs::read_dir(session.dir().join("rules"))
            .unwrap()
            .count(),
        1
    );

    (0..5).for_each(|_| session.undo());
    assert_eq!(session.dressing(LAYER), "");
    assert!(!session.has_label("Remove Gaps") && !session.has_label("Remove On top"));
}

#[test]
fn presets_put_nothing_in_the_air_beside_slopes_planks_and_spikes() {
    let tiles = r#"<tile id="1"><objectgroup><object><polygon points="0,32 32,0 32,32"/></object></objectgroup></tile>
        <tile id="2" type="oneway"/><tile id="3" type="hazard"/>"#;
    let tmx = map(&layer("Ground", &["", ".a.b.c.d"]));
    for (preset, output, dressed) in [
        ("On top", "Auto Decoration", "g1,0 g5,0"),
        ("Below", "Auto Decoration", "g1,2 g3,2"),
        ("Left of walls", "Auto Shadows", "g0,1"),
    ] {
        let mut session = super::open(&tmx, &tileset(tiles));
        session.add_rule(preset, 'g');
        assert_eq!(session.dressing(output), dressed, "{preset}");
        session.click_label(preset);
        session.click_label("Change Rule");
        assert_eq!(session.dressing(output), dressed, "{preset}, made again");
    }
}

#[test]
fn a_saved_rule_opens_as_it_was_made() {
    let mut session = with_rows(&["", "abc"]);
    session.action(ActionId::NEW_AUTOMAP_RULE);
    session.click_label("Add Rule");
    assert!(session.has_label("Click the tile that the rule puts down."));
    session.choose_for_rule('g');
    session.with(Modifiers::COMMAND, |it| it.choose_for_rule('h'));
    session.click_label("Pattern 3, 3");
    session.click_label("Not these");
    session.choose_for_rule('b');
    session.click_label("Add Rule");
    let dressed = session.dressing("Auto Decoration");
    assert_eq!(
        dressed
            .replace('h', "g")
            .split(' ')
            .filter(|it| it.ends_with(",0"))
            .count(),
        15
    );
    assert!(
        dressed.contains('g')
            && dressed.contains('h')
            && !dressed.contains("g1,0")
            && !dressed.contains("h1,0")
    );

    session.click_label("On top");
    session.click_label("Change Rule");
    assert_eq!(session.dressing("Auto Decoration"), dressed);
}

#[test]
fn a_rule_map_from_tiled_opens_as_a_map_that_needs_no_spawn() {
    let mut session = with_grass(&[]);
    session.action(ActionId::SHOW_AUTOMAPPING);
    session.click_label("grass");
    session.wait_until(|it| it.tab().name() == "grass.tmx");
    session.frames(2);
    assert!(
        !session
            .level()
            .problems()
            .iter()
            .any(|it| it.message.contains("spawn"))
    );
    assert!(!session.has_problem("own rule map"));
}

#[test]
fn a_large_map_is_dressed_and_undressed_behind_the_window() {
    let large = map(&layer("Ground", &["", "a"])).replacen(
        r#"width="16" height="8""#,
        r#"width="600" height="600""#,
        1,
    );
    let mut session = open(
        &large,
        &[("rules.txt", "grass.tmx"), ("grass.tmx", &grass('g'))],
    );
    session.harness.state_mut().run(ActionId::AUTOMAP);
    assert!(session.workspace().is_preview_deferred());
    assert_eq!(session.dressing("Deco"), "");
    session.frames(1);
    assert_eq!(
        (session.dressing("Deco"), session.steps()),
        ("g0,0".into(), vec!["Automap"])
    );

    // The next action waits for the one before.
    session.harness.state_mut().run(ActionId::REMOVE_TILESET);
    session.harness.state_mut().run(ActionId::UNDO);
    assert!(session.workspace().is_preview_deferred());
    session.frames(1);
    assert_eq!(
        (session.dressing("Deco"), session.steps()),
        ("g0,0".into(), vec!["Automap"])
    );
}

#[test]
fn a_fill_that_is_made_on_another_thread_is_dressed_too() {
    let cells = [vec!["2"; 128], vec!["0"; 128 * 127]].concat().join(",");
    let ground = format!(
        r#"<layer name="Ground" width="128" height="128"><data encoding="csv">{cells}</data></layer>"#
    );
    let tmx = map(&ground).replace(r#"width="16" height="8""#, r#"width="128" height="128""#);
    let mut session = open(
        &tmx,
        &[("rules.txt", "grass.tmx"), ("grass.tmx", &grass('g'))],
    );
    session.tab_mut().look_at(at(5, 5));
    session.choose('a', 'a');
    session.key(Key::F);
    session.click(at(5, 5));
    assert_eq!(session.dressing("Deco").matches('g').count(), 128);
    assert_eq!(session.steps().len(), 1);
}
