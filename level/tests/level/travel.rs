//! Movers and their paths.

use jumpline_level::level::Level;

use crate::support::*;

fn with_mover(pairs: &str, path: &str) -> Level {
    let mover = format!(
        r#"<object id="1" type="solid" x="100" y="100" width="32" height="16">{}</object>"#,
        properties(pairs)
    );
    load(&objects("Collision", &(mover + path)))
}

const LINE: &str = r#"<object id="2" x="7" y="7"><polyline points="5,5 45,5 45,-25"/></object>"#;

#[test]
fn a_mover_follows_offsets_from_where_it_is_drawn() {
    let corners = [[0.0, 0.0], [40.0, 0.0], [40.0, -30.0]];
    let point = r#"<object id="2" x="100" y="60"><point/></object>"#;
    for (pairs, path, offsets, speed, looped) in [
        (
            "path:object=2 speed:float=25",
            LINE,
            &corners[..],
            25.0,
            false,
        ),
        ("Path:int=2 loop=true", LINE, &corners, 32.0, true),
        (
            "path:object=2",
            &LINE.replace("polyline", "polygon"),
            &corners,
            32.0,
            true,
        ),
        (
            "path:object=2",
            point,
            &[[0.0, 0.0], [0.0, -40.0]],
            32.0,
            false,
        ),
        (
            "TilePath=0,-4;4,0; MoveSpeedX:float=3",
            "",
            &[[0.0, 0.0], [0.0, -64.0], [64.0, -64.0]],
            48.0,
            false,
        ),
        (
            "change_y=1 boundary_top=250 boundary_bottom=100",
            "",
            &[[0.0, 0.0], [0.0, -30.0], [0.0, 104.0]],
            60.0,
            true,
        ),
    ] {
        let level = with_mover(pairs, path);
        let travel = level.travel(level.object_by_id(1).unwrap()).unwrap();
        assert_eq!(
            (&travel.offsets[..], travel.speed, travel.looped),
            (offsets, speed, looped),
            "{pairs}"
        );
    }
}

#[test]
fn a_path_never_collides() {
    assert_eq!(counts(&with_mover("", LINE)), "solid=2");
    let level = with_mover("path:object=2", &LINE.replace("x=", r#"type="solid" x="#));
    assert_eq!(
        (counts(&level), pieces(&level).len()),
        ("solid=1 path=1".into(), 1)
    );
}

#[test]
fn a_broken_path_is_a_problem_and_the_mover_stays_still() {
    for (pairs, path, cause) in [
        ("path:object=3", LINE, "no object 3"),
        ("path:object=1", LINE, "itself"),
        ("path=left", LINE, "must be an object"),
        (
            "path:object=2",
            r#"<object id="2"><polyline points="1,1 1,1"/></object>"#,
            "no length",
        ),
        ("path:object=2 speed=fast", LINE, "\"fast\""),
    ] {
        let level = with_mover(pairs, path);
        assert_problem(&level, &["Object 1", cause]);
        assert_eq!(level.travel(level.object_by_id(1).unwrap()), None);
    }
}
