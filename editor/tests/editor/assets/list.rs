//! The Object List panel.

use super::*;

fn listing(count: u32) -> Session {
    let object = |id: u32| {
        let class = if id.is_multiple_of(2) {
            "coin"
        } else {
            "Éclair"
        };
        let (x, y) = (id % 100 * 16, id / 100 * 16);
        format!(r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="8" height="8"/>"#)
    };
    let objects = String::from_iter((1..=count).map(object));
    let level = map(&format!(
        r#"<objectgroup name="Things">{objects}</objectgroup>"#
    ));
    let mut s = game(&[("game/a.tmx", level.as_bytes())]);
    s.action(ActionId::SHOW_OBJECT_LIST);
    s
}

fn selected(s: &Session) -> Vec<u32> {
    s.tab().selected().map(|it| it.id).collect()
}

#[test]
fn rows_select_hide_and_rename_and_a_search_follows_each_edit() {
    let mut s = listing(6);
    s.fill("Search the object list", "éCL");
    assert!(!s.has_label("coin #2"));
    s.click_label("Éclair #1");
    s.with(Modifiers::SHIFT, |s| s.click_label("Éclair #5"));
    s.with(Modifiers::COMMAND, |s| s.click_label("Éclair #3"));
    assert_eq!(selected(&s), [1, 5]);
    s.key(Key::Delete);
    assert!(!s.has_label("Go to Éclair #1"));
    s.undo();
    s.click_label("Hide Éclair #1");
    assert!(!s.level().object_by_id(1).unwrap().visible);

    s.frames(40);
    (0..2).for_each(|_| s.click_label("Éclair #3"));
    s.type_text("bun");
    s.key(Key::Enter);
    assert!(s.has_label("Go to bun #3"));
    assert_eq!(s.steps(), ["Hide object", "Rename"]);
}

#[test]
fn a_long_list_shows_only_what_is_in_view_and_finds_the_rest() {
    let mut s = listing(3000);
    assert!(s.harness.query_all_by_label_contains("Go to ").count() < 20);
    s.click([20.0, 164.0]);
    s.frames(3);
    assert!(s.has_label("Go to Éclair #1001"));
    s.fill("Search the object list", "#2950");
    s.click_label("Go to coin #2950");
    assert_eq!(
        (selected(&s), s.tab().camera.center),
        (vec![2950], [804.0, 468.0])
    );
}
