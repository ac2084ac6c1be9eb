//! What tiles and objects are, and why.

use jumpline_level::level::{Level, Role};

use crate::support::*;

/// A floor elsewhere in the map, so that no layer is taken as the ground for want of one.
const FLOOR: &str =
    r#"<objectgroup><object id="99" type="solid" width="9" height="9"/></objectgroup>"#;

/// The role of a cell whose tile and layer have the given classes, names and properties.
fn cell_role(class: &str, on_tile: &str, name: &str, on_layer: &str, game: &str) -> Role {
    let tileset = tileset_with_tile(class, on_tile);
    let layer = layer(&format!(r#"name="{name}""#), &properties(on_layer), &[1]);
    let level = load_with(
        &(tileset + &layer + FLOOR),
        &[("game.toml", game.as_bytes())],
    );
    level
        .cell_role(level.layers()[0].key, jumpline_level::document::Gid(1))
        .role
}

fn with_object(layer: &str, attributes: &str, inside: &str, game: &str) -> Level {
    let object = format!(r#"<object id="1" width="8" height="8" {attributes}>{inside}</object>"#);
    load_with(
        &(tileset("") + &objects(layer, &object) + FLOOR),
        &[("game.toml", game.as_bytes())],
    )
}

#[test]
fn a_property_comes_before_a_class_before_a_rule_before_a_guess() {
    let rule = "[[rule]]\nlayer = 'lava'\nrole = 'ladder'\n[[rule]]\nlayer = 'Lava'\nrole = 'goal'";
    assert_eq!(
        cell_role("coin", "role=solid", "Lava", "role=spring", rule),
        Role::Solid
    );
    assert_eq!(
        cell_role("coin", "", "Lava", "Role=SPRING", rule),
        Role::Spring
    );
    assert_eq!(cell_role("Coin", "", "Lava", "", rule), Role::Coin);
    assert_eq!(cell_role("", "", "Lava", "", rule), Role::Ladder);
    assert_eq!(cell_role("", "", "Lava", "", ""), Role::Hazard);
}

#[test]
fn a_layer_whose_role_is_none_makes_all_its_tiles_art() {
    assert_eq!(
        cell_role("", "role=solid", "Ground", "role=none", ""),
        Role::None
    );
}

#[test]
fn all_of_a_rules_keys_must_match() {
    for (keys, matches) in [
        ("class = 'ICE'", true),
        ("class = 'ice'\nlayer = 'other'", false),
        ("name = 'a'", false),
        ("property = 'Slippery'", true),
        ("property = 'wet'", false),
        ("property = 'wet'\nvalue = false", true),
        ("property = 'depth'\nvalue = 2.0", true),
        ("property = 'depth'\nvalue = 3", false),
        ("tileset = 'T'\ntiles = '0-3, 9'", true),
        ("tileset = 't'\ntiles = [1, 2]", false),
        ("tileset = 'u'", false),
    ] {
        let game = format!("[[rule]]\n{keys}\nrole = 'goal'");
        let role = cell_role("Ice", "slippery=true wet=false", "a", "depth:int=2", &game);
        assert_eq!(role == Role::Goal, matches, "{keys}");
    }
}

#[test]
fn built_in_rules_read_other_games_tiles() {
    for (class, on_tile, layer, on_layer, expected) in [
        ("", "", "Platforms", "", Role::Solid),
        ("", "", "walls", "", Role::Solid),
        ("", "", "Anything", "collidable=true", Role::Solid),
        ("", "", "Ground", "collidable=false", Role::None),
        ("", "", "Anything", "", Role::None),
        ("", "", "Ground Decoration", "", Role::None),
        ("", "collides=true", "Anything", "", Role::Solid),
        ("", "Collidable:string=True", "Meta", "", Role::Solid),
        ("", "collides=false", "Ground", "", Role::None),
        ("", "collides=true", "Foreground", "", Role::None),
        ("", "collides=true", "Lava", "", Role::Hazard),
        ("", "collides=true isSpike=true", "Ground", "", Role::Hazard),
        ("", "collides=true isSpike=false", "Ground", "", Role::Solid),
        (
            "",
            "collides=true isLethal=true",
            "Background",
            "",
            Role::None,
        ),
        ("", "oneway=true", "background", "", Role::OneWay),
        ("", "type=ladder", "Anything", "", Role::Ladder),
        ("OneWayTopPlatform", "", "Ground", "", Role::OneWay),
        ("Door", "", "Background", "", Role::None),
        ("", "", "Ground", "one_way=true", Role::OneWay),
        ("", "", "Ground", "no_import=true", Role::None),
    ] {
        assert_eq!(
            cell_role(class, on_tile, layer, on_layer, ""),
            expected,
            "{class} {on_tile} {layer} {on_layer}"
        );
    }
}

#[test]
fn built_in_rules_read_other_games_objects() {
    let line = r#"<polyline points="0,0 9,0"/>"#.to_owned();
    for (layer, attributes, inside, expected) in [
        ("Collision", "", String::new(), Role::Solid),
        ("Collision", "", "<point/>".into(), Role::None),
        (
            "Collision",
            r#"type="platform""#,
            line.clone(),
            Role::OneWay,
        ),
        (
            "Collision",
            r#"type="platform""#,
            line + &properties("one_way=false"),
            Role::Solid,
        ),
        ("Collision", "", properties("sensor=true"), Role::None),
        ("Collision", r#"class="area""#, String::new(), Role::None),
        (
            "Collision",
            r#"name="KillZone""#,
            String::new(),
            Role::Hazard,
        ),
        (
            "Things",
            r#"type="MovingPlatform""#,
            String::new(),
            Role::Solid,
        ),
        (
            "Things",
            "",
            properties("bodyType=static floating="),
            Role::Solid,
        ),
        (
            "Things",
            "",
            properties("bodyType=static floating=true"),
            Role::OneWay,
        ),
        ("Things", "", properties("floating=true"), Role::None),
        (
            "Things",
            r#"name="block""#,
            properties("bodyType=dynamic"),
            Role::None,
        ),
        (
            "Things",
            r#"type="Solid""#,
            properties("One_Way=true"),
            Role::OneWay,
        ),
        ("Things", r#"type="blob""#, String::new(), Role::None),
        ("Things", r#"name="mainPlayer""#, String::new(), Role::Spawn),
        ("Things", "", "<text>Hello</text>".into(), Role::Sign),
        ("Spawn", "", "<point/>".into(), Role::Spawn),
        ("Player", r#"gid="1""#, String::new(), Role::None),
        ("bounds", "", String::new(), Role::None),
        ("Coins", r#"gid="1""#, String::new(), Role::Coin),
    ] {
        let level = with_object(layer, attributes, &inside, "");
        let object = level.object_by_id(1).unwrap();
        assert_eq!(
            object.role, expected,
            "{layer} {attributes} {inside}: {}",
            object.reason
        );
    }
}

#[test]
fn reasons_can_be_read() {
    let rule = "[[rule]]\nname = 'x'\nrole = 'goal'";
    for (attributes, inside, expected) in [
        (
            r#"type="solid""#,
            properties("one_way=true"),
            r#"its class is "solid", and one_way is true"#,
        ),
        (
            "",
            properties("role=coin"),
            r#"its role property is "coin""#,
        ),
        (
            r#"name="X""#,
            String::new(),
            r#"rule 1 of game.toml matches name "x""#,
        ),
        (
            r#"name="Spikes""#,
            String::new(),
            r#"its name is "Spikes" (built-in rule)"#,
        ),
        ("", String::new(), "no rule gives it a role"),
    ] {
        let level = with_object("o", attributes, &inside, rule);
        assert_eq!(level.object_by_id(1).unwrap().reason.to_string(), expected);
    }
}

#[test]
fn what_else_is_in_the_map_settles_doubts() {
    let tiles = tileset(&format!(
        r#"<tile id="0">{}</tile><tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>
           <tile id="2"><objectgroup><object width="16" height="8"/></objectgroup></tile>"#,
        properties("collides=true"),
    ));
    let named = |attributes: &str, gids: &[u32]| layer(attributes, "", gids);
    let ground = |gids: &[u32]| named(r#"name="Ground""#, gids);
    for (layers, expected) in [
        (ground(&[1, 9, 9]), "solid=1"),
        (ground(&[2, 2, 9]), "solid=2"),
        (ground(&[3, 3, 9]), "solid=3"),
        (
            ground(&[9]) + &named(r#"name="Ground2" visible="0""#, &[9]),
            "solid=1",
        ),
        (
            ground(&[9]) + &named(r#"name="Ground collision" visible="0""#, &[0, 9]),
            "solid=2",
        ),
        (named(r#"name="Ground" visible="0""#, &[9]), "solid=1"),
        (
            ground(&[9]) + &named(r#"name="Walls" parallaxx="0.5""#, &[9]),
            "solid=1",
        ),
        (
            ground(&[9]) + &format!(r#"<group name="Background">{}</group>"#, ground(&[9])),
            "solid=1",
        ),
        (
            format!(
                r#"<group name="Hazards">{}</group>"#,
                named(r#"name="a""#, &[9])
            ),
            "hazard=1",
        ),
    ] {
        assert_eq!(
            counts(&load(&(tiles.clone() + &layers))),
            expected,
            "{}",
            layers.replace(",0", "")
        );
    }
}

#[test]
fn ground_that_a_collision_layer_follows_is_art() {
    let ground = tileset("") + &layer(r#"name="Ground""#, "", &[9; 10]);
    let shape = |width: u32| {
        objects(
            "Collisions",
            &format!(r#"<object width="{width}" height="16"/>"#),
        )
    };
    let cells = |count: usize| layer(r#"name="Collisions""#, "", &vec![1; count]);
    for (collision, expected) in [
        (shape(160), "solid=1"),
        (shape(16), "solid=11"),
        (cells(9), "solid=9"),
        (cells(2), "solid=12"),
    ] {
        assert_eq!(counts(&load(&(ground.clone() + &collision))), expected);
    }
}

#[test]
fn a_map_with_nothing_marked_stands_on_its_likeliest_layer_and_says_so() {
    let named = |name: &str, cells: usize| layer(&format!(r#"name="{name}""#), "", &vec![9; cells]);
    let shapes = objects(
        "Object Layer 1",
        &r#"<object width="9" height="9"/>"#.repeat(3),
    );
    for (layers, chosen, expected) in [
        (
            named("Layer 1", 400) + &named("Layer 2", 30) + &named("Layer 3", 4),
            "Layer 2",
            "solid=30",
        ),
        (
            named("Background", 90) + &named("Foreground", 30),
            "Foreground",
            "solid=30",
        ),
        (named("Layer 1", 30) + &shapes, "Object Layer 1", "solid=3"),
    ] {
        let level = load(&(tileset("") + &layers));
        assert_eq!(counts(&level), expected);
        assert_problem(&level, &[chosen, "taken as the ground"]);
    }
}

#[test]
fn a_stated_spawn_wins_over_a_guessed_one_and_a_tile_can_be_one() {
    let both =
        r#"<object name="start" x="1" y="1"/><object type="spawn" x="2" y="2"><point/></object>"#;
    assert_eq!(load(&objects("o", both)).spawn(), Some([2.0, 2.0]));
    let tile = tileset(r#"<tile id="0" type="spawn"/>"#) + &layer(r#"name="a""#, "", &[0, 1]);
    assert_eq!(load(&tile).spawn(), Some([24.0, 16.0]));
}
