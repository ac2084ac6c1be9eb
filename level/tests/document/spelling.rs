//! What we write is spelt so that every release of Tiled reads it alike.

use crate::support::*;

#[test]
fn an_offset_is_written_whole_or_not_at_all() {
    for kind in ["tiles", "objects", "image", "group"] {
        let add = format!(r#"{{"op":"add_layer","kind":"{kind}","name":"a","offset":[0,5]}}"#);
        let moved = text(&edited(&map_with("", ""), &format!("[{add}]")));
        assert!(moved.contains(r#"offsetx="0" offsety="5""#), "{moved}");
        let back = text(&edited(
            &moved,
            r#"[{"op":"set_layer","layer":"a","offset":[0,0]}]"#,
        ));
        assert!(!back.contains("offset"), "{back}");
    }
}

#[test]
fn any_edit_completes_half_an_offset() {
    let old = map_with("", r#"<group offsetx="3"/>"#);
    let new = text(&edited(
        &old,
        r#"[{"op":"set_property","name":"a","value":1}]"#,
    ));
    assert!(new.contains(r#"offsetx="3" offsety="0""#), "{new}");
}

#[test]
fn the_first_new_id_brings_both_counters() {
    let old = map_with("", r#"<objectgroup id="4"><object id="6"/></objectgroup>"#);
    for (json, counters) in [
        (
            r#"[{"op":"add_object","x":0,"y":0}]"#,
            r#"nextlayerid="5" nextobjectid="8""#,
        ),
        (
            r#"[{"op":"add_layer","kind":"group"}]"#,
            r#"nextlayerid="6" nextobjectid="7""#,
        ),
    ] {
        let new = text(&edited(&old, json));
        assert!(new.contains(counters), "{new}");
    }
}

#[test]
fn the_parallax_origin_goes_into_the_offsets() {
    let layers = r#"<group parallaxx="0.5"><imagelayer parallaxx="0.5" parallaxy="0"/><objectgroup/></group><imagelayer/>"#;
    for (origin, json, offsets) in [
        (
            "",
            r#"[{"op":"set_map","parallax_origin":[40,8]}]"#,
            [[-30.0, -8.0], [-20.0, 0.0], [0.0; 2]],
        ),
        (
            "",
            r#"[{"op":"resize_map","left":2,"top":1}]"#,
            [[8.0, 0.0], [-16.0, 0.0], [32.0, 16.0]],
        ),
        (
            "parallaxoriginx='8'",
            r#"[{"op":"resize_map","left":2}]"#,
            [[2.0, 0.0], [-20.0, 0.0], [32.0, 0.0]],
        ),
    ] {
        let map = edited(&map_with(origin, layers), json);
        assert_eq!(
            Vec::from_iter(map.all_layers().skip(1).map(|it| it.offset)),
            offsets
        );
        assert!(!text(&map).contains("parallaxorigin"));
    }
}

#[test]
fn an_instance_gets_both_sides_of_its_size() {
    let map = edited(EVERYTHING, r#"[{"op":"set_object","id":5,"width":40}]"#);
    let coin = map.object_by_id(5).unwrap();
    assert_eq!([coin.width, coin.height], [Some(40.0), Some(16.0)]);
}

#[test]
fn what_tiled_would_drop_is_refused() {
    for (json, cause) in [
        (r#"[{"op":"set_object","id":5,"width":0}]"#, "a side of 0"),
        (
            r#"[{"op":"set_object","id":5,"text":"Hi"}]"#,
            "cannot have text",
        ),
        (
            r#"[{"op":"set_property","name":"a","value":3000000000}]"#,
            "make it a float",
        ),
    ] {
        let error = run(&mut documents(EVERYTHING), json).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_blend_mode_that_is_not_drawn_is_a_problem() {
    let problems = |mode| {
        parse(map_with("", &format!("<group mode='{mode}'/>")))
            .unwrap()
            .problems()
            .to_vec()
    };
    assert_eq!(["add", "multiply", "screen"].map(problems).concat(), []);
    assert!(problems("overlay")[0].message.contains("overlay"));
}
