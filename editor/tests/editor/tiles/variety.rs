//! Probability, random mode and stored stamps.

use egui::{Key, Modifiers};

use super::*;

const CHANCES: &str = r#"<tile id="1" probability="0.2"/><tile id="2" probability="0"/>"#;

/// Fills the map, and counts the tiles `a` to `d`.
fn filled(s: &mut Session) -> [usize; 4] {
    s.key(Key::U);
    s.drag(at(0, 0), at(15, 7));
    ['a', 'b', 'c', 'd'].map(|tile| s.rows().concat().matches(tile).count())
}

#[test]
fn random_mode_and_terrain_both_go_by_probability() {
    let tiles = String::from_iter(
        (0..3).map(|id| format!(r#"<wangtile tileid="{id}" wangid="1,1,1,1,1,1,1,1"/>"#)),
    );
    let set = format!(
        r##"<wangsets><wangset name="s" type="mixed"><wangcolor name="Rock" color="#ff0000"/>{tiles}</wangset></wangsets>"##
    );
    let mut s = open(
        &map(&layer("Ground", &[])),
        &tileset(&(CHANCES.to_owned() + &set)),
    );
    let of_terrain = filled(&mut s);
    s.choose('a', 'c');
    s.key(Key::D);
    let (at_random, first) = (filled(&mut s), s.rows());
    for [a, b, c, d] in [of_terrain, at_random] {
        assert!(a + b == 128 && (10..35).contains(&b), "{a} {b} {c} {d}");
    }
    filled(&mut s);
    assert_ne!(s.rows(), first);
}

#[test]
fn a_random_brush_has_a_size_and_draws_none_of_a_stamps_holes() {
    let mut s = with_rows(&["a.d"]);
    s.key(Key::K);
    s.drag(at(0, 0), at(2, 0));
    for key in [Key::D, Key::Equals, Key::Equals] {
        s.key(key);
    }
    s.click(at(1, 2));
    let painted = s.rows()[1..].concat();
    assert!(
        painted.len() == 9
            && painted.contains('a')
            && painted.contains('d')
            && !painted.contains('.'),
        "{painted}"
    );
}

#[test]
fn a_stored_stamp_outlasts_the_editor_and_can_be_forgotten() {
    let mut s = with_rows(&[]);
    s.choose('a', 'f');
    s.key(Key::X);
    s.chord(Modifiers::COMMAND, Key::Num3);

    let mut s = Session::editing(s.into_dir(), "level.tmx");
    s.key(Key::E);
    s.key(Key::Num3);
    s.click(at(1, 1));
    assert_eq!(
        (s.rows(), s.gid(0, 0).flags()),
        (vec!["ba".into(), "fe".into()], Gid::FLIP_X)
    );

    s.click_label("Stored Stamps");
    s.click_label("Forget stamp 3");
    assert!(!s.has_label("Stamp 3"));
    s.key(Key::Escape);
    s.key(Key::Num3);
    assert!(s.has_notice("no stamp 3"));
}

#[test]
fn a_damaged_file_of_stamps_is_named_and_not_replaced() {
    let mut s = with_rows(&[]);
    crate::support::write(s.dir(), ".data/stamps.json", b"{ oops");
    s.choose('a', 'a');
    s.chord(Modifiers::COMMAND, Key::Num1);
    assert!(s.has_notice("stamps.json"));
    assert_eq!(
        std::fs::read(s.dir().join(".data/stamps.json")).unwrap(),
        b"{ oops"
    );
}
