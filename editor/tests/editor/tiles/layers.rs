//! The Layers panel.

use egui::{Key, Modifiers};
use jumpline_level::document::Layer;
use jumpline_level::level::Role;

use super::*;
use jumpline::ActionId;

/// Back to front, with a group's layers in brackets.
fn stack(s: &Session) -> String {
    fn names(layers: &[Layer]) -> String {
        let name = |layer: &Layer| match layer.children() {
            [] => layer.name.clone(),
            children => format!("{}[{}]", layer.name, names(children)),
        };
        layers.iter().map(name).collect::<Vec<_>>().join(" ")
    }
    names(s.level().map().layers())
}

fn three() -> Session {
    let [a, b, c] = ["A", "B", "C"].map(|name| layer(name, &[]));
    with_layers(&format!(r#"{a}<group name="G">{b}</group>{c}"#))
}

#[test]
fn each_kind_of_layer_is_added_where_it_belongs() {
    let mut s = with_rows(&[]);
    for entry in [
        "Add Tile Layer",
        "Add Object Layer",
        "Add Group",
        "Add Image Layer…",
    ] {
        s.click_label("Add Layer");
        s.click_label(entry);
        s.frames(2);
    }
    s.fill("Image", "t.png");
    s.frames(2);
    assert_eq!(stack(&s), "t Ground Tiles Objects Group");
    assert_eq!(
        s.level().layers()[0].image.as_ref().unwrap().size(),
        [128, 128]
    );
}

#[test]
fn a_layer_is_renamed_in_place_unless_that_is_cancelled() {
    let mut s = with_rows(&[]);
    for (name, key) in [("A & <b>", Key::Enter), ("no", Key::Escape)] {
        s.action(ActionId::RENAME_LAYER);
        s.type_text(name);
        s.key(key);
        assert_eq!(stack(&s), "A & <b>");
    }
}

#[test]
fn lowering_a_layer_takes_it_through_groups() {
    let mut s = three();
    for expected in ["A G[B C]", "A G[C B]", "A C G[B]", "C A G[B]", "C A G[B]"] {
        s.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::ArrowDown);
        assert_eq!(stack(&s), expected);
    }
}

#[test]
fn dragging_a_row_reorders_it_but_never_into_itself() {
    for (from, to, height, expected) in [
        ("A", "C", 0.2, "G[B] C A"),
        ("C", "A", 0.8, "C A G[B]"),
        ("A", "G", 0.6, "G[B A] C"),
        ("G", "B", 0.8, "A G[B] C"),
    ] {
        let mut s = three();
        let [from, to] = [from, to].map(|name| s.harness.get_by_label(name).rect());
        s.drag_in_window(
            from.center(),
            to.lerp_inside([0.5, height]),
            PointerButton::Primary,
        );
        assert_eq!(stack(&s), expected);
    }
}

#[test]
fn one_menu_sets_the_role_and_automatic_takes_it_back() {
    let mut s = with_rows(&["aa"]);
    let before = s.bytes();
    s.key(Key::C);
    s.hover(at(0, 0));
    assert!(s.editor().tiles().shows_collision());
    s.click_label("Role of Ground");
    s.click_label("One-way");
    assert_eq!(Vec::from_iter(s.level().counts()), [(Role::OneWay, 2)]);
    s.click_label("Role of Ground");
    s.click_label("Automatic");
    assert_eq!(s.bytes(), before);
}

#[test]
fn looks_are_set_from_the_row_and_the_inspector() {
    let mut s = with_rows(&[]);
    s.click_label("Hide Ground");
    s.click_label("Ground");
    s.fill("Parallax x", "0.5");
    s.fill("Offset y", "-8");
    let layer = &s.level().layers()[0];
    assert_eq!(
        (layer.visible, layer.parallax, layer.offset),
        (false, [0.5, 1.0], [0.0, -8.0])
    );
}

#[test]
fn the_collision_overlay_waits_for_a_closer_look_at_a_huge_map() {
    let chunk = |index: i32| {
        let [x, y] = [index % 40 * 32, index / 40 * 32];
        format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>"#)
    };
    let chunks = String::from_iter((0..1600).map(chunk));
    let layer = format!(
        r#"<layer name="Ground" width="16" height="8"><data encoding="csv">{chunks}</data></layer>"#
    );
    let mut s = infinite_with(&layer);
    let says = |s: &Session, words: &str| {
        s.harness.output().shapes.iter().any(|clipped| {
            matches!(&clipped.shape, egui::Shape::Text(text) if text.galley.text().contains(words))
        })
    };
    s.action(ActionId::SHOW_COLLISION);
    s.action(ActionId::FIT_LEVEL);
    assert!(says(&s, "Zoom in") && !says(&s, "Solid 1600"));
    s.action(ActionId::ACTUAL_SIZE);
    assert!(!says(&s, "Zoom in") && says(&s, "Solid 1600"));
}

#[test]
fn a_new_picture_goes_in_front_of_a_group_of_backdrops() {
    let backdrop = r#"<group name="Backdrop"><imagelayer name="Sky"/></group>"#;
    let mut s = with_layers(&(backdrop.to_owned() + &layer("Ground", &[])));
    s.action(ActionId::ADD_IMAGE_LAYER);
    s.fill("Image", "t.png");
    s.frames(2);
    let names = s.level().layers().iter().map(|layer| &*layer.source().name);
    assert_eq!(Vec::from_iter(names), ["Backdrop", "Sky", "t", "Ground"]);
}

#[test]
fn the_panel_the_tools_and_the_inspector_share_one_current_layer() {
    let layers = layer("Ground", &[]) + &layer("Vines", &[]) + r#"<objectgroup name="Things"/>"#;
    let mut s = open(&map(&layers), &tileset(""));
    let set_opacity = |s: &mut Session, percent| {
        s.fill("Opacity", percent);
        let current = s.level().layer(s.tab().layer.unwrap()).unwrap();
        let all = s.level().layers().iter().map(|layer| layer.opacity);
        (current.source().name.clone(), Vec::from_iter(all))
    };
    s.click_label("Things");
    s.choose('a', 'a');
    s.click(at(2, 2));
    assert_eq!(
        set_opacity(&mut s, "50"),
        ("Ground".into(), vec![0.5, 1.0, 1.0])
    );

    s.click_label("Vines");
    s.key(Key::R);
    s.drag(at(4, 2), at(6, 4));
    s.key(Key::Escape);
    assert_eq!(
        set_opacity(&mut s, "25"),
        ("Things".into(), vec![0.5, 1.0, 0.25])
    );

    s.key(Key::B);
    s.click(at(1, 1));
    assert_eq!(
        set_opacity(&mut s, "75"),
        ("Vines".into(), vec![0.5, 0.75, 0.25])
    );
}
