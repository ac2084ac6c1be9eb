//! Wires to painted tiles and to layers.

use super::*;

/// In the cell at (0, 5), which is on a layer of its own.
const CELL: Point = [16.0, 176.0];

fn painted(class: &str, things: &[String]) -> Session {
    let layer = format!(
        r#"<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="1" columns="0">
        <tile id="0" type="{class}"/></tileset>
        <layer id="7" name="Wall" width="1" height="6"><data encoding="csv">0,0,0,0,0,1</data></layer><objectgroup"#
    );
    let map = map_with(&things.concat()).replace("<objectgroup", &layer);
    let mut session = Session::with_texts(&[("game.toml", GAME), ("level.tmx", &map)], "level.tmx");
    session.key(Key::W);
    session
}

fn when(session: &Session, layer: usize) -> Option<String> {
    let properties = &session.level().layers()[layer].source().properties;
    properties.get("when").map(ToString::to_string)
}

#[test]
fn a_wire_to_plain_tiles_is_their_layers_condition_until_it_is_cut() {
    let mut session = painted("solid", &[thing(1, "plate", "flag: east")]);
    session.drag(middle(1), CELL);
    assert_eq!(when(&session, 0).as_deref(), Some("east = 0"));
    // A wire that runs to the left arches less.
    let [from, to] = [middle(1), CELL].map(|at| session.editor().to_screen(at));
    let rise = (to - from).normalized().rot90() * (from.distance(to) * 0.25).min(70.0) * 0.75;
    let rise = if rise.y > 0.0 { rise * -0.6 } else { rise };
    session.point_at(from.lerp(to, 0.5) + rise);
    session.button(egui::PointerButton::Primary, true);
    session.release();
    assert_eq!(
        (when(&session, 0), session.steps()),
        (None, vec!["Add wire", "Cut wire"])
    );
}

#[test]
fn an_object_takes_the_flag_of_the_tiles_that_it_is_wired_to() {
    for (tile, class, property, value) in [
        ("lock", "switch", "flag", "key"),
        ("key", "goal", "needs", "key"),
        ("switch", "solid", "when", "switch = 0"),
    ] {
        for [from, to] in [[CELL, middle(1)], [middle(1), CELL]] {
            let mut session = painted(tile, &[thing(1, class, "")]);
            session.drag(from, to);
            assert_eq!(part(session.level(), 1, property), value, "{tile}");
            assert_eq!(when(&session, 0), None);
        }
    }
}

#[test]
fn a_cut_takes_a_flag_from_the_condition_of_an_objects_layer() {
    let group = r#"</objectgroup><objectgroup id="2"><properties><property name="when" value="east and west"/></properties>"#;
    let mut session = wiring(&[
        thing(1, "plate", "flag: east"),
        group.into(),
        thing(2, "solid", ""),
    ]);
    session.cut(1, 2);
    assert_eq!(when(&session, 1).as_deref(), Some("west"));
}
