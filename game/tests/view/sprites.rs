//! Things and the player, drawn with the game's own sprites.

use image::RgbaImage;
use jumpline_game::draw::{Moment, RenderOptions, render};
use jumpline_level::level::Level;

use crate::mechanics::{Game, leftmost, thing};
use crate::screen::count;
use crate::support::{BLUE, GREEN, RED, WHITE, level_with};

/// A sprite of `tiles.png`: tile 0 is blue with a red mark at its top left, and then come green,
/// red and white. Each of `states` is a tile's class. The last plays red and then white.
fn sprite(head: &str, states: [&str; 3]) -> String {
    let [first, second, last] = states;
    format!(
        r#"<tileset name="s" tilewidth="16" tileheight="16" tilecount="4" columns="4">{head}
        <image source="tiles.png" width="64" height="16"/><tile id="0" type="{first}"/><tile id="1" type="{second}"/>
        <tile id="2" type="{last}"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="100"/></animation></tile>
        </tileset>"#
    )
}

fn saying(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// A floor at y = 128 with the spawn at x = 24. `s.tsx` is also the map's tileset.
fn level(game: &str, sprite: &str, things: &[String]) -> Level {
    let ground = [
        thing("solid", [0, 128, 960, 32], ""),
        thing("spawn", [24, 128, 0, 0], ""),
    ];
    let objects = ground.concat() + &things.concat();
    let body =
        format!(r#"<tileset firstgid="1" source="s.tsx"/><objectgroup>{objects}</objectgroup>"#);
    let game = format!("levels = ['level.tmx']\n{game}");
    level_with(
        r#"width="60" height="10""#,
        &body,
        &[("game.toml", game.as_bytes()), ("s.tsx", sprite.as_bytes())],
    )
}

fn of_kind(kind: &str) -> String {
    format!("jumpline = 2\n[sprites]\n{kind} = 's.tsx'\n")
}

fn is_mirrored(picture: &RgbaImage) -> bool {
    leftmost(picture, RED).expect("the mark shows") > leftmost(picture, BLUE).expect("it shows")
}

#[test]
fn every_stock_kind_is_drawn_with_its_sprite_and_plays_as_it_did() {
    let still = sprite("", ["", "idle", ""]);
    let kinds = level("jumpline = 2", &still, &[]);
    for kind in kinds.kinds().iter() {
        let things = [thing(&kind.name, [64, 104, 24, 24], "")];
        let [mut plain, mut game] =
            ["jumpline = 2", &of_kind(&kind.name)].map(|it| Game::new(&level(it, &still, &things)));
        let picture = game.picture_at(&Moment::default());
        assert_eq!(
            (count(&picture, GREEN), leftmost(&picture, GREEN)),
            (256, Some(68)),
            "{}",
            kind.name
        );
        assert_eq!(plain.play("90 right").x(), game.play("90 right").x());
    }
}

#[test]
fn a_sprite_needs_no_mark_and_is_passed_on_with_the_look() {
    let still = sprite(r#"<tileoffset x="3" y="0"/>"#, ["", "idle", ""]);
    for (game, class, expected) in [
        ("[sprites]\ncoin = 's.tsx'".to_owned(), "coin", Some(67)),
        (
            of_kind("coin") + "[kind.gem]\nlike = 'coin'",
            "gem",
            Some(67),
        ),
        (
            of_kind("gem") + "[kind.gem]\nlike = 'coin'\n[kind.ruby]\nlike = 'gem'",
            "ruby",
            Some(67),
        ),
        (of_kind("enemy"), "walker", None),
    ] {
        let level = level(&game, &still, &[thing(class, [64, 112, 16, 16], "")]);
        assert_eq!(
            leftmost(&render(&level, &RenderOptions::default()).unwrap(), GREEN),
            expected,
            "{game}"
        );
        assert!(
            level
                .problems()
                .iter()
                .all(|it| !it.message.contains("sprites"))
        );
    }
    let misspelt = level(&of_kind("walkr"), &still, &[]);
    assert!(
        misspelt
            .problems()
            .iter()
            .any(|it| it.message.contains("\"walkr\" is not a kind"))
    );
}

#[test]
fn nothing_walks_backwards_whichever_way_its_art_faces() {
    for (art, way) in [
        ("left", "left"),
        ("left", "right"),
        ("right", "left"),
        ("right", "right"),
    ] {
        let art_set = sprite(&saying("art_faces", art), ["idle", "", ""]);
        let own = format!("facing={way}");
        let as_tile = |gid: u32| {
            thing("walker", [100, 128, 16, 16], &own)
                .replace("<object ", &format!(r#"<object gid="{gid}" "#))
        };
        for (game, walker) in [
            (of_kind("walker"), thing("walker", [100, 112, 16, 16], &own)),
            ("jumpline = 2".into(), as_tile(1)),
            ("jumpline = 2".into(), as_tile(0x8000_0001)),
        ] {
            let picture = Game::new(&level(&game, &art_set, &[walker]))
                .play("10")
                .picture();
            assert_eq!(is_mirrored(&picture), art != way, "{art} {way} {game}");
        }
        let mut player = Game::new(&level("[player]\ntileset = 's.tsx'", &art_set, &[]));
        assert_eq!(
            is_mirrored(&player.play(&format!("2 {way}")).picture()),
            art != way
        );
    }
}

#[test]
fn a_kind_shows_on_off_and_fired() {
    let states = sprite("", ["off", "on", "fired"]);
    let shows = |game: &Game| [BLUE, GREEN, WHITE].map(|it| count(&game.picture(), it) > 50);
    let switch = thing("switch", [48, 112, 16, 16], "");
    let mut game = Game::new(&level(
        &of_kind("switch"),
        &states,
        std::slice::from_ref(&switch),
    ));
    assert_eq!(shows(&game), [true, false, false]);
    assert_eq!(shows(game.walk_to(44.0).play("8")), [false, false, true]);
    assert_eq!(shows(game.play("30")), [false, true, false]);

    let mut game = Game::new(&level(
        &of_kind("gate"),
        &states,
        &[switch, thing("gate", [112, 112, 16, 16], "")],
    ));
    assert_eq!(shows(&game), [false, true, false]);
    assert_eq!(shows(game.walk_to(44.0).play("8")), [true, false, false]);

    let mut game = Game::new(&level(
        "[sprites]\ncoin = 's.tsx'",
        &states,
        &[thing("coin", [48, 112, 16, 16], "")],
    ));
    assert_eq!(shows(game.walk_to(44.0).play("8")), [false, false, true]);
    assert_eq!(shows(game.play("30")), [false; 3]);
}

#[test]
fn shots_have_their_sprite_and_a_sprite_that_repeats_fills_its_box() {
    let cannon = thing("cannon", [140, 60, 16, 16], "emit_every=1");
    let mut game = Game::new(&level(
        &of_kind("shot"),
        &sprite("", ["", "moving", ""]),
        &[cannon],
    ));
    assert!(count(&game.play("100").picture(), GREEN) >= 256);

    let tiled = sprite(&saying("repeats", "true"), ["", "idle", ""]);
    let game = Game::new(&level(
        &of_kind("ice"),
        &tiled,
        &[thing("ice", [60, 40, 41, 21], "")],
    ));
    assert_eq!(count(&game.picture(), GREEN), 41 * 21);
}

#[test]
fn the_player_dies_is_hurt_and_wins_once_and_pushes() {
    for (state, other, health) in [
        ("death", "hazard", 1),
        ("hurt", "hazard", 2),
        ("win", "goal", 1),
    ] {
        let game = format!(
            "jumpline = 2\n[player]\ntileset = 's.tsx'\n[tuning]\nhealth = {health}\ninvulnerable_time = 0.02"
        );
        let things = [thing(other, [20, 120, 8, 8], "vanish_after=0")];
        let mut game = Game::new(&level(&game, &sprite("", ["", "idle", state]), &things));
        let shows = |game: &Game| [RED, WHITE, GREEN].map(|it| count(&game.picture(), it) > 100);
        assert_eq!(shows(game.play("5")), [true, false, false], "{state}");
        // A loop would be red again by now.
        assert_eq!(shows(game.play("10")), [false, true, false], "{state}");
        assert_eq!(
            shows(game.play("10")),
            [false, state != "hurt", state == "hurt"],
            "{state}"
        );
    }
    for ahead in ["crate", "solid"] {
        let things = [thing(ahead, [48, 112, 16, 16], "")];
        let mut game = Game::new(&level(
            "jumpline = 2\n[player]\ntileset = 's.tsx'",
            &sprite("", ["idle", "push", ""]),
            &things,
        ));
        assert_eq!(count(&game.play("2 right").picture(), GREEN), 0);
        assert!(
            count(&game.play("30 right").picture(), GREEN) > 100,
            "{ahead}"
        );
        assert_eq!(count(&game.play("10").picture(), GREEN), 0);
    }
}
